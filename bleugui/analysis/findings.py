"""One system's findings, with what the reviewer made of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

import numpy as np

from bleugui.analysis.reviewing import reviewed_in
from bleugui.checks.base import Checked, Context
from bleugui.checks.catalog import gross_rows, run_checks, without_small_faults
from bleugui.metrics.engine.counting import column_sums
from bleugui.model.annotation import Annotation, Status
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Finding, Kind, Severity
from bleugui.model.review import Review, SegmentReview
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.text import Mask, Rows, mask_of
from bleugui.progress import SILENT, Progress
from bleugui.quotes.kinds import CHECK_ID, IN_THE_TOTAL
from bleugui.quotes.score import QuoteScore, quote_score
from bleugui.quotes.usage import MarkUsage

if TYPE_CHECKING:
    from bleugui.checks.quotes import CheckedQuotes


def dismisses_delivered(review: Review, corpus: Corpus, finding: Finding) -> bool:
    """Whether a finding in the delivered text is dismissed."""
    own = review.segments.get(corpus.line(finding.row))
    return own is not None and own.with_text(own.delivered).dismisses(finding)


@dataclass(frozen=True, eq=False)
class Findings:
    """Those that the reviewer dismissed are in no count, filter or list."""

    system: Column
    corpus: Corpus
    by_check: Mapping[str, Checked]
    review: Review
    as_delivered: Mapping[str, Checked]

    @property
    def quotes(self) -> "CheckedQuotes":
        return cast("CheckedQuotes", self.by_check[CHECK_ID])

    def review_at(self, row: int) -> SegmentReview | None:
        return self.review.segments.get(self.corpus.line(row)) if self.review else None

    def is_dismissed(self, finding: Finding) -> bool:
        review = self.review_at(finding.row)
        return review is not None and review.dismisses(finding)

    def advice(self, found: ReviewedFinding) -> str:
        """Returns what is wrong and what to do about it, if a check found it."""
        if found.finding is None:
            return ""
        checks = self.as_delivered if found.status is Status.FIXED else self.by_check
        return checks[found.check].advice(found.finding)

    def source_at(self, row: int) -> str:
        return self.corpus.source.segments[row] if self.corpus.source else ""

    def source_words(self, found: ReviewedFinding) -> str:
        return " … ".join(span.of(self.source_at(found.row)) for span in found.in_source)

    def own_annotations(self, row: int) -> list[Annotation]:
        review = self.review_at(row)
        return [annotation for annotation in review.annotations if annotation.is_own] if review else []

    def at(self, row: int) -> list[Finding]:
        """With the dismissed ones."""
        return [finding for checked in self.by_check.values() for finding in checked.findings_at(row)]

    def open_at(self, row: int) -> list[Finding]:
        return [finding for finding in self.at(row) if not self.is_dismissed(finding)]

    def defects_at(self, row: int) -> list[Defect]:
        review = self.review_at(row)
        if review and review.annotations:
            return [
                each for checked in self.by_check.values() for each in checked.defects_without(row, review.dismisses)
            ]
        return [defect for checked in self.by_check.values() for defect in checked.defects.get(row, ())]

    @cached_property
    def rows(self) -> list[int]:
        """Those that have a finding, even a dismissed one."""
        return sorted(set[int]().union(*(checked.defects for checked in self.by_check.values())))

    def __iter__(self) -> Iterator[tuple[int, Defect]]:
        return ((row, defect) for row in self.rows for defect in self.defects_at(row))

    def quote_defects(self) -> Iterator[tuple[int, Defect]]:
        return ((row, defect) for row, defect in self if defect.kind.check == CHECK_ID)

    @cached_property
    def _annotated(self) -> dict[int, SegmentReview]:
        return self.corpus.by_row({line: own for line, own in self.review.segments.items() if own.annotations})

    def rows_annotated(self, takes: Callable[[Annotation], object]) -> list[int]:
        return [row for row, review in self._annotated.items() if any(map(takes, review.annotations))]

    def reviewed_at(self, row: int) -> list[ReviewedFinding]:
        """Returns all of them, with the fixed and the dismissed ones, and with the ends of those that start earlier."""
        present = delivered = self.at(row)
        if self.by_check is not self.as_delivered:
            delivered = [finding for checked in self.as_delivered.values() for finding in checked.findings_at(row)]
        review = self.review_at(row) or SegmentReview(self.system.segments[row])
        found = reviewed_in(row, review, present, present if delivered == present else delivered)
        return list(map(self._with_lock, found)) if self.system.locked or self.system.locked_words else found

    def _with_lock(self, found: ReviewedFinding) -> ReviewedFinding:
        if found.finding and found.is_there:
            return replace(found, is_locked=self.system.locks(found.finding, self.system.text))
        return replace(found, is_locked=found.row in self.system.locked)

    @property
    def reviewed_rows(self) -> list[int]:
        """Those for which `reviewed_at` may have something."""
        delivered = (checked.defects for checked in self.as_delivered.values())
        return sorted(set(self.rows).union(self._annotated, *delivered))

    def listed(
        self, progress: Progress = SILENT, *, with_dismissed: bool = False, with_ends: bool = False
    ) -> list[ReviewedFinding]:
        """Returns those that are in the text, with the hints, the gravest first. A wrong pair of marks is one."""
        found = []
        for row in sorted({*self.rows, *self._annotated}):
            progress.check_in()
            for each in self.reviewed_at(row):
                is_wanted = each.is_there or (with_dismissed and each.status is Status.DISMISSED)
                if is_wanted and (with_ends or each.starts_here):
                    found.append(each)
        return sorted(found, key=lambda each: each.severity.order)

    def confirmed(self) -> list[ReviewedFinding]:
        """Returns the faults that the reviewer stands behind, even if they have fixed them, in the text's order."""
        found = (each for row in sorted(self._annotated) for each in self.reviewed_at(row) if each.starts_here)
        return [each for each in found if each.annotation and each.annotation.outlasts_its_text]

    @cached_property
    def _counted(self) -> tuple[Rows, Rows]:
        """The row of each finding that counts, and of each that also awaits a decision.

        The findings are made only where the reviewer has had a say, since a long text may have a million.
        """
        rows = [checked.counted_after(self.as_delivered[name]) for name, checked in self.by_check.items()]
        plain = np.concatenate(rows)
        plain = plain[~np.isin(plain, list(self._annotated))]
        reviewed = [each for row in self._annotated for each in self.reviewed_at(row) if each.counts]
        return (
            np.append(plain, np.array([each.row for each in reviewed], np.intp)),
            np.append(plain, np.array([each.row for each in reviewed if each.needs_decision], np.intp)),
        )

    def count(self, rows: Rows | None = None) -> int:
        """Returns the one number of findings that every page and report gives, for these rows or for all."""
        counted = self._counted[0]
        return len(counted) if rows is None else int(mask_of(rows, len(self.corpus))[counted].sum())

    @property
    def left_to_check(self) -> int:
        """How many of them await a decision."""
        return len(self._counted[1])

    def mask_to_check(self) -> Mask:
        return mask_of(self._counted[1], len(self.corpus))

    @cached_property
    def delivered(self) -> "Findings":
        """Those that the vendor answers for, whatever the reviewer has mended since."""
        system = replace(self.system, text=self.system.text.delivered)
        return Findings(system, self.corpus, self.as_delivered, self.review.as_delivered(), self.as_delivered)

    def _delivered_count(self, severity: Severity) -> int:
        rows = set(self._annotated)
        for checked in self.as_delivered.values():
            rows.update(*(own.tolist() for kind, own in checked.rows.items() if kind.severity is severity))
        found = (each for row in rows for each in self.delivered.reviewed_at(row))
        return sum(each.counts and each.severity is severity for each in found)

    @cached_property
    def critical_count(self) -> int:
        """In the text as it was delivered."""
        return self._delivered_count(Severity.CRITICAL)

    @cached_property
    def major_count(self) -> int:
        """In the text as it was delivered."""
        return self._delivered_count(Severity.MAJOR)

    @cached_property
    def _open_rows(self) -> dict[Kind, Rows]:
        rows = {kind: found for checked in self.by_check.values() for kind, found in checked.rows.items()}
        for row in self._annotated:
            for finding in filter(self.is_dismissed, self.at(row)):
                for defect in finding.defects:
                    kind = defect.told_as
                    rows[kind] = np.delete(rows[kind], np.searchsorted(rows[kind], row))
        return rows

    @property
    def dismissed_count(self) -> int:
        found = (each for row in self._annotated for each in self.reviewed_at(row))
        return sum(each.status is Status.DISMISSED and each.starts_here for each in found)

    def counts(self, rows: Rows | None = None) -> dict[Kind, int]:
        """Returns how many faulty places there are of each kind, so a wrong pair of marks counts twice."""
        if rows is None:
            return {kind: len(found) for kind, found in self._open_rows.items()}
        wanted = mask_of(rows, len(self.corpus))
        return {kind: int(wanted[found].sum()) for kind, found in self._open_rows.items()}

    def mask(self, kind: Kind | None = None) -> Mask:
        """The rows with this kind of defect, or with any in quotation marks that is not counted apart."""
        found = (self._open_rows[each] for each in ([kind] if kind else IN_THE_TOTAL) if each in self._open_rows)
        return mask_of(np.concatenate([np.zeros(0, np.intp), *found]), len(self.corpus))

    def delivered_quote_score(self) -> QuoteScore:
        return replace(self, by_check=self.as_delivered).quote_score()

    def quote_score(self, rows: Rows | None = None) -> QuoteScore:
        sums = self.quotes.sums if rows is None else column_sums(self.quotes.statistics, rows)
        return quote_score(sums.tolist(), has_style=self.quotes.style is not None)


@dataclass(frozen=True)
class AllFindings:
    by_system: Mapping[str, Findings]
    usages: Mapping[str, MarkUsage]  # by column, the source and the references too
    is_complete: bool  # otherwise only the quotation marks have been checked

    def __getitem__(self, key: str) -> Findings:
        return self.by_system[key]


def findings_in(system: Column, review: Review, context: Context, off: frozenset[str], progress: Progress) -> Findings:
    corpus, text = context.corpus, system.text
    present, delivered = run_checks(context, text, off, progress), run_checks(context, text.delivered, off, SILENT)
    unread = dict.fromkeys(corpus.refused_rows(system), "")  # nobody knows what the vendor wrote there
    gross = gross_rows(delivered, partial(dismisses_delivered, review, corpus)) | unread
    # Kept, because each result remembers its own count.
    key = context.key, context.glossary, off, frozenset(gross.items())
    delivered = context.cache.remember(text.delivered, "listed", key, partial(without_small_faults, delivered, gross))
    if not text.edits:
        return Findings(system, corpus, delivered, review, delivered)
    gross = gross_rows(present, Findings(system, corpus, present, review, delivered).is_dismissed) | unread
    return Findings(system, corpus, without_small_faults(present, gross), review, delivered)
