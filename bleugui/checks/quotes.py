"""The check of quotation marks. It reads whole columns, because a quotation may run over several segments."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bleugui.checks.base import Check, Checked, Context
from bleugui.metrics.engine.counting import Statistics, column_sums
from bleugui.model.column import Column, Role
from bleugui.model.finding import Defect, Finding, Severity
from bleugui.model.spans import Span
from bleugui.model.style import Style
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.quotes import kinds
from bleugui.quotes.defects import find_defects
from bleugui.quotes.habits import habits_of, own_style
from bleugui.quotes.kinds import ABOUT_A_PAIR, KINDS, MISSING_HINT, advice_on, mark_of, title_of
from bleugui.quotes.marks import Mark
from bleugui.quotes.placeholders import FullText, tags_of, written_out
from bleugui.quotes.runs import ColumnMarks, read_column, reread_column
from bleugui.quotes.score import no_quote_statistics, quote_statistics
from bleugui.quotes.titles import has_title_mark, rows_with_title_marks
from bleugui.quotes.usage import MarkUsage, updated_usage, usage_of


@dataclass(frozen=True, eq=False)
class CheckedQuotes(Checked):
    usage: MarkUsage
    style: Style | None
    statistics: Statistics  # for the quote score
    sums: Statistics
    in_full: "tuple[FullText, CheckedQuotes] | None" = None  # what it was made from, which an edit goes on with

    def _partner_of(self, row: int, mark: Mark) -> tuple[int, Mark, Defect] | None:
        """The row, the mark and the defect of its partner, if that has one too."""
        if mark.mate_at is None:
            return None
        row, start = row + mark.mate_at[0], mark.mate_at[1]
        for defect in self.defects.get(row, ()):
            if defect.start <= start < defect.end and defect.kind in ABOUT_A_PAIR:
                partner = mark_of(defect, self.usage.marks.at(row))
                return (row, partner, defect) if partner else None
        return None

    def findings_at(self, row: int) -> list[Finding]:
        findings, joined = list[Finding](), set[Defect]()
        for defect in self.defects.get(row, ()):
            if defect not in joined:
                findings.append(self._finding(row, defect))
                joined.update(findings[-1].defects)
        return findings

    def count_at(self, row: int) -> int:
        """Without making the findings: a pair counts at its first mark."""
        count, marks = 0, self.usage.marks.at(row)
        for defect in self.defects.get(row, ()):
            if defect.told_as.severity is not Severity.HINT:
                mark = mark_of(defect, marks) if defect.kind in ABOUT_A_PAIR else None
                count += not (mark and mark.mate_at and mark.mate_at < (0, mark.start) and self._partner_of(row, mark))
        return count

    def advice(self, finding: Finding) -> str:
        return advice_on(finding, self.usage.marks.segments)

    def _finding(self, row: int, defect: Defect) -> Finding:
        mark = mark_of(defect, self.usage.marks.at(row))
        finding = partial(Finding, row, habit=title_of(defect.told_as, mark))
        if mark is None or defect.kind is kinds.ADDED:
            return finding(Span(defect.start, defect.end), (defect,))
        if defect.kind not in ABOUT_A_PAIR:
            return finding(Span(mark.start, mark.end), (defect,))
        if (found := self._partner_of(row, mark)) is None:
            return finding(mark.quotation, (defect,))
        other_row, partner, other = found
        if other_row == row:
            return finding(mark.quotation, (defect, other))
        return finding(mark.quotation, (defect,), Finding(other_row, partner.quotation, (other,)))


class _Guide(NamedTuple):
    """The marks of the source or a reference."""

    in_full: ColumnMarks  # with the placeholders written out
    usage: MarkUsage  # in the bare text
    quoting: list[int]  # the rows that matter even to an output without marks


class _Guides:
    """The marks of the source and the references, and how an output is read and judged against them."""

    def __init__(self, context: Context, progress: Progress) -> None:
        self.context, corpus = context, context.corpus
        # A built-in style's name starts with its language.
        self.locale = context.language or (context.style.name if context.style else "")
        self.starts = (0, *(document.rows.start for document in corpus.documents[1:]))
        self.source: ColumnMarks | None = None
        self.by_key: dict[str, _Guide] = {}
        for index, column in enumerate(corpus.guides):
            read = partial(self._read_guide, column, progress.part(index, len(corpus.guides)))
            self.by_key[column.key] = context.cache.remember(column.text, "usage", (column.role, context.key), read)
            if column.role is Role.SOURCE:
                self.source = self.by_key[column.key].in_full
        self.references = [self.by_key[reference.key].in_full for reference in corpus.references]

    def read(self, text: Text, full: FullText, progress: Progress, is_source: bool = False) -> ColumnMarks:
        # The style is the translation's; the source is in another language.
        pairs, locale = (frozenset[str](), "") if is_source else (self.context.pairs, self.locale)
        return read_column(full.segments, pairs, self.source, progress, locale, text.notable_rows, self.starts)

    def _read_guide(self, column: Column, progress: Progress) -> _Guide:
        full = written_out(column.text, column.tags)
        marks = self.read(column.text, full, progress.part(0, 2), column.role is Role.SOURCE)
        usage = usage_of(full.bare_marks(marks, marks, marks.by_row), [], progress.part(1, 2))
        quoting = [row for row, shapes in marks.shapes.items() if shapes or has_title_mark(full.segments[row])]
        return _Guide(marks, usage, quoting)

    def style_for(self, marks: ColumnMarks) -> Style | None:
        """With no style to go by, a text is held to its own most frequent marks."""
        return self.context.style or own_style(habits_of([marks]), "own", "Its own")

    def judged(self, earlier: CheckedQuotes, rows: list[int], progress: Progress) -> CheckedQuotes:
        """With the defects and statistics of these rows worked out anew."""
        marks, style, references = earlier.usage.marks, earlier.style, self.references
        language, is_own_habit = self.context.language, self.context.style is None
        found = find_defects(marks, style, self.source, references, progress.part(0, 2), rows, language, is_own_habit)
        statistics = earlier.statistics.copy()
        statistics[rows] = quote_statistics(marks, references, found, style, rows, progress.part(1, 2))
        sums = earlier.sums - column_sums(earlier.statistics[rows]) + column_sums(statistics[rows])
        return replace(earlier.with_rows(rows, found), statistics=statistics, sums=sums)


def guide_usages(context: Context, progress: Progress) -> dict[str, MarkUsage]:
    """The marks of the source and the references, by the column's key."""
    return {key: guide.usage for key, guide in _Guides(context, progress).by_key.items()}


def _bare(full: FullText, checked: CheckedQuotes, earlier: CheckedQuotes, rows: list[int]) -> CheckedQuotes:
    """What was found in the full text, at its places in the bare one. `earlier` is right in all but these rows."""
    usage = replace(checked.usage, marks=full.bare_marks(checked.usage.marks, earlier.usage.marks, rows))
    defects = full.bare_defects(checked.defects, earlier.defects, rows)
    return replace(checked, defects=defects, usage=usage, in_full=(full, checked))


class QuoteCheck(Check[CheckedQuotes]):
    kinds = (*KINDS, MISSING_HINT)

    def run(self, context: Context, text: Text, progress: Progress) -> CheckedQuotes:
        guides, full = _Guides(context, progress.part(0, 4)), written_out(text, tags_of(context.corpus, text))
        usage = usage_of(guides.read(text, full, progress.part(1, 4)), guides.references, progress.part(2, 4))
        return self._judge_all(full, usage, guides, progress.part(3, 4))

    def rerun(
        self, context: Context, text: Text, progress: Progress, earlier: CheckedQuotes, edited: list[int]
    ) -> CheckedQuotes:
        assert earlier.in_full
        guides, (full, before) = _Guides(context, progress), earlier.in_full
        full = full.following(text, tags_of(context.corpus, text), edited)
        marks, rows = reread_column(
            before.usage.marks, full.segments, edited, context.pairs, guides.source, progress, guides.locale
        )
        usage = updated_usage(before.usage, marks, guides.references, rows, progress)
        if guides.style_for(marks) != earlier.style:
            return self._judge_all(full, usage, guides, progress)
        return _bare(full, guides.judged(replace(before, usage=usage), rows, progress), earlier, rows)

    def _judge_all(self, full: FullText, usage: MarkUsage, guides: _Guides, progress: Progress) -> CheckedQuotes:
        statistics, style = no_quote_statistics(len(full.segments)), guides.style_for(usage.marks)
        blank = CheckedQuotes({}, self.nothing_found().rows, usage, style, statistics, column_sums(statistics[:0]))
        quoting = (guide.quoting for guide in guides.by_key.values())
        rows = sorted(set(usage.marks.by_row).union(*quoting, rows_with_title_marks(full.segments)))
        checked = guides.judged(blank, rows, progress)
        return _bare(full, checked, checked, rows)
