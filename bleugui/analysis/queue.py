"""One system's findings as a list to work through, the gravest first."""

from collections.abc import Iterator
from typing import NamedTuple

from bleugui.analysis.findings import Findings
from bleugui.grouping import grouped
from bleugui.model.finding import Kind, Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.quotes.kinds import KINDS


class Group(NamedTuple):
    title: str
    severity: Severity
    kind: Kind | None = None  # the reviewer's own annotations have none


def group_of(found: ReviewedFinding) -> Group:
    """A check's finding stays in its group when the reviewer gives it another severity, so the list does not jump."""
    if found.kind:
        return Group(found.title, found.kind.severity, found.kind)
    is_fault = found.annotation is not None and (found.annotation.is_own or found.is_there)
    return Group(found.title, found.severity if is_fault else Severity.HINT)


def _rank(group: Group) -> tuple[int, bool, bool, str]:
    """Among equally grave groups, those about quotation marks come first."""
    kind = group.kind
    return group.severity.order, bool(kind and kind.is_counted_apart), kind not in KINDS, group.title.casefold()


def _inputs(findings: Findings, row: int) -> object:
    defects = [checked.defects.get(row) for checked in findings.by_check.values()]
    return findings.system.segments[row], findings.review_at(row), defects


class Queue:
    """`earlier` spares the rows that are as they were, so that one decision does not cost the whole text."""

    def __init__(self, findings: Findings, earlier: "Queue | None" = None) -> None:
        self.findings = findings
        is_same_text = earlier and earlier.findings.system.text.delivered is findings.system.text.delivered
        known = earlier._by_row if earlier and is_same_text else {}
        self._by_row: dict[int, tuple[object, list[ReviewedFinding]]] = {}
        changed = []
        for row in findings.reviewed_rows:
            inputs, old = _inputs(findings, row), known.get(row)
            if old and old[0] == inputs and not any(each.related_rows for each in old[1]):
                self._by_row[row] = old
            else:
                self._by_row[row] = inputs, findings.reviewed_at(row)
                changed.append(row)
        # A changed row may have become the other end of a finding.
        related = {other for row in changed for each in self._by_row[row][1] for other in each.related_rows}
        for row in related.difference(changed).intersection(self._by_row):
            self._by_row[row] = self._by_row[row][0], findings.reviewed_at(row)
        listed = (each for _, found in self._by_row.values() for each in found if each.starts_here)
        groups = grouped(listed, group_of)
        self.groups = {group: groups[group] for group in sorted(groups, key=_rank)}

    def __iter__(self) -> Iterator[ReviewedFinding]:
        return (each for found in self.groups.values() for each in found)

    def at(self, row: int) -> list[ReviewedFinding]:
        found = [each for each in self._by_row[row][1] if each.starts_here] if row in self._by_row else []
        return sorted(found, key=lambda each: _rank(group_of(each)))
