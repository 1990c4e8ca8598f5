"""Everything about the quotation marks of a corpus: where they are, the style, and each system's defects."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from bleugui.comparison.cache import Cache
from bleugui.comparison.review import Review
from bleugui.comparison.survey import Survey, mask_of, survey
from bleugui.corpus import Column, Corpus, Mask, Role, Rows
from bleugui.metrics.counting import Statistics, column_sums
from bleugui.metrics.quote_score import QuoteScore, quote_score, quote_statistics
from bleugui.progress import Progress
from bleugui.quotes.check import find_defects
from bleugui.quotes.defects import Defect, Defects, Kind
from bleugui.quotes.habits import Habits, habits_of, own_style, style_for_language
from bleugui.quotes.runs import read_column
from bleugui.quotes.style import Style


@dataclass(frozen=True, eq=False)
class _Checked:
    style: Style | None
    defects: Defects
    rows: dict[Kind, Rows]  # the row of each defect
    statistics: Statistics


@dataclass(frozen=True, eq=False)
class Findings:
    """One system's defects. Those that the reviewer dismissed are in no count, filter or list."""

    system: Column
    corpus: Corpus
    checked: _Checked
    review: Review

    def is_dismissed(self, row: int, defect: Defect) -> bool:
        remark = self.review.remarks.get(self.corpus.line(row)) if self.review.remarks else None
        return remark is not None and defect.id in remark.dismissed

    def note(self, row: int, defect: Defect) -> str:
        remark = self.review.remarks.get(self.corpus.line(row))
        return remark.notes.get(defect.id, "") if remark else ""

    def all_at(self, row: int) -> tuple[Defect, ...]:
        return self.checked.defects.get(row, ())

    def at(self, row: int) -> list[Defect]:
        return [defect for defect in self.all_at(row) if not self.is_dismissed(row, defect)]

    def __iter__(self) -> Iterator[tuple[int, Defect]]:
        return ((row, defect) for row in self.checked.defects for defect in self.at(row))

    @cached_property
    def _rows(self) -> dict[Kind, Rows]:
        rows = dict(self.checked.rows)
        lines = [line for line, remark in self.review.remarks.items() if remark.dismissed]
        for row in self.corpus.rows_near(lines):
            for defect in self.all_at(row):
                if self.is_dismissed(row, defect):
                    rows[defect.kind] = np.delete(rows[defect.kind], np.searchsorted(rows[defect.kind], row))
        return rows

    def counts(self, rows: Rows | None = None) -> dict[Kind, int]:
        if rows is None:
            return {kind: len(found) for kind, found in self._rows.items()}
        wanted = mask_of(rows, len(self.corpus))
        return {kind: int(wanted[found].sum()) for kind, found in self._rows.items()}

    def mask(self, kind: Kind | None = None) -> Mask:
        """The rows with this kind of defect, or with any kind that is not counted apart."""
        kinds = [kind] if kind else [each for each in Kind if not each.is_counted_apart]
        return mask_of(np.concatenate([self._rows[each] for each in kinds]), len(self.corpus))

    @cached_property
    def _sums(self) -> Statistics:
        return column_sums(self.checked.statistics)

    def score(self, rows: Rows | None = None) -> QuoteScore:
        sums = self._sums if rows is None else column_sums(self.checked.statistics, rows)
        return quote_score(sums.tolist(), has_style=self.checked.style is not None)


def reference_habits(corpus: Corpus, cache: Cache, progress: Progress) -> list[Habits]:
    def look(reference: Column) -> Habits:
        return habits_of([read_column(reference.segments, progress=progress)])

    return [cache.remember(each.text, "habits", None, partial(look, each)) for each in corpus.references]


def choose_style(chosen: Style | None, locale: str | None, references: list[Habits]) -> Style | None:
    habits = references[0] if references else None
    if chosen or locale:
        return chosen or style_for_language(locale or "", habits)
    return own_style(habits, "reference", "The reference's own") if habits else None


class Diagnostician:
    def __init__(self, corpus: Corpus, style: Style | None, cache: Cache) -> None:
        self._corpus, self._style, self._cache = corpus, style, cache
        self._guides = [*filter(None, [corpus.source]), *corpus.references]
        self._key = tuple((guide.role, guide.text.serial) for guide in self._guides)
        self._pairs = style.pairs if style else frozenset()
        self.surveys: dict[str, Survey] = {}

    @property
    def _source(self) -> Survey | None:
        return self.surveys.get(self._corpus.source.key) if self._corpus.source else None

    @property
    def _references(self) -> list[Survey]:
        return [self.surveys[reference.key] for reference in self._corpus.references]

    def survey_all(self, progress: Progress) -> dict[str, Survey]:
        columns = [*self._guides, *self._corpus.systems]
        for index, column in enumerate(columns):
            look = partial(self._survey, column, progress.part(index, len(columns)))
            self.surveys[column.key] = self._cache.remember(
                column.text, "survey", (column.role, self._key, self._pairs), look
            )
        return self.surveys

    def _survey(self, column: Column, progress: Progress) -> Survey:
        # The style is the translation's; the source is in another language.
        pairs = frozenset() if column.role is Role.SOURCE else self._pairs
        marks = read_column(column.segments, pairs, self._source.marks if self._source else None, progress.part(0, 2))
        references = self._references if column.role is Role.SYSTEM else []
        return survey(marks, len(self._corpus), references, progress.part(1, 2))

    def findings(self, system: Column, review: Review, progress: Progress) -> Findings:
        check = partial(self._check, system, progress)
        return Findings(
            system, self._corpus, self._cache.remember(system.text, "check", (self._key, self._style), check), review
        )

    def _check(self, system: Column, progress: Progress) -> _Checked:
        marks, references = self.surveys[system.key].marks, [each.marks for each in self._references]
        # With no style to go by, a text is held to its own most frequent marks.
        style = self._style or own_style(habits_of([marks]), "own", "Its own")
        defects = find_defects(
            marks, style, self._source.marks if self._source else None, references, progress.part(0, 2)
        )
        rows: dict[Kind, list[int]] = {kind: [] for kind in Kind}
        for row, found in defects.items():
            for defect in found:
                rows[defect.kind].append(row)
        statistics = quote_statistics(marks, references, defects, style, progress.part(1, 2))
        return _Checked(style, defects, {kind: np.array(found, np.intp) for kind, found in rows.items()}, statistics)
