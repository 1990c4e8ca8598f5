"""The faults that the reviewer stands behind: confirmed findings, and annotations of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bleugui.analysis.findings import Findings
from bleugui.grouping import grouped
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.places import short_place
from bleugui.wording import excerpt

HABIT = 5  # times
_LINES_NAMED = 5
_LONGEST_WORDS = 120
_AROUND_A_MARK = 15  # characters


def status_in_words(found: ReviewedFinding) -> str:
    if found.has_changed:
        return f"{found.status} (its text has changed since)"
    return str(found.status) if found.is_delivered else f"{found.status} (the reviewer's own words)"


def first_lines(lines: Sequence[object]) -> str:
    return ", ".join(map(str, lines[:_LINES_NAMED])) + (", …" if len(lines) > _LINES_NAMED else "")


@dataclass(frozen=True)
class FaultLine:
    """A line of a report: one fault, or a habit with its first fault as the example."""

    first: ReviewedFinding
    advice: str
    count: int
    lines: str
    status: str

    @property
    def words(self) -> str:
        """Both ends of a long stretch, because a quotation's marks are there. A lone mark gets its neighbours."""
        words, half, (start, end) = self.first.words, _LONGEST_WORDS // 2, self.first.span
        if words and not any(map(str.isalnum, words)):
            return excerpt(self.first.text, start - _AROUND_A_MARK, end + _AROUND_A_MARK)
        return words if len(words) <= _LONGEST_WORDS else f"{words[:half]} … {words[-half:]}"


def _line(findings: Findings, faults: Sequence[ReviewedFinding]) -> FaultLine:
    lines = list(dict.fromkeys(short_place(findings.corpus, findings.system, fault.row) for fault in faults))
    statuses = Counter(map(status_in_words, faults))
    status = ", ".join(f"{count:,} {name}" if len(statuses) > 1 else name for name, count in statuses.items())
    return FaultLine(faults[0], findings.advice(faults[0]), len(faults), first_lines(lines), status)


def fault_lines(findings: Findings) -> list[FaultLine]:
    """The gravest first. No note is lost in a habit, and neither are the words that the reviewer picked."""
    alike = grouped(
        findings.confirmed(), lambda each: (each.title, each.severity, each.note, "" if each.kind else each.words)
    )
    parts: list[list[ReviewedFinding]] = []
    for faults in alike.values():
        parts += [faults] if len(faults) >= HABIT else ([fault] for fault in faults)
    parts.sort(key=lambda part: (part[0].severity.order, part[0].row))
    return [_line(findings, part) for part in parts]
