"""The marks of a whole column: quotations that run over several segments are joined up here.

Each segment is read on its own first, so one stray mark cannot flip the purposes after it.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeVar

from bleugui.locales import base_of
from bleugui.model.sieve import notable_rows
from bleugui.model.text import Rows
from bleugui.progress import SILENT, Progress
from bleugui.quotes.evidence import number_before
from bleugui.quotes.marks import CANDIDATE, NO_HINTS, QUOTING, Hints, Link, Mark, Marks, Purpose, is_single
from bleugui.quotes.purposes import paired, pairing_cost, read_prose_marks
from bleugui.quotes.syntax import fenced_rows

LONGEST_RUN = 12  # segments between a quotation's two marks
_LONGEST_PARAGRAPH = 5  # segments before a quotation is opened again

T = TypeVar("T")
Place = tuple[int, int]  # row, index among the row's marks
Shapes = tuple[tuple[str, Purpose], ...]  # of a row's quotation marks, sorted
Starts = tuple[int, ...]  # the first row of each document


def _start_of(row: int, starts: Starts) -> int:
    return starts[bisect_right(starts, row) - 1]


@dataclass(frozen=True, eq=False)
class ColumnMarks:
    segments: Sequence[str] = field(repr=False)
    by_row: dict[int, Marks] = field(default_factory=dict)
    runs_over: frozenset[int] = frozenset()  # rows at whose end a quotation is still open
    measures: dict[int, frozenset[str]] = field(default_factory=dict)  # numbers that carry a unit sign
    fenced: frozenset[int] = frozenset()  # rows inside a block of code, which have no marks
    starts: Starts = (0,)

    @cached_property
    def _blank_starts(self) -> frozenset[int]:
        bounds = pairwise([*self.starts, len(self.segments)])
        return frozenset(start for start, end in bounds if not any(self.segments[start:end]))

    def lacks(self, row: int) -> bool:
        """Whether this column has no text in the row's document, as a source that only other documents have."""
        return bool(self._blank_starts) and _start_of(row, self.starts) in self._blank_starts

    def at(self, row: int) -> Marks:
        return self.by_row.get(row, ())

    def quotations(self, row: int) -> list[Mark]:
        return [mark for mark in self.by_row.get(row, ()) if mark.purpose in QUOTING]

    def is_never_closed(self, row: int) -> bool:
        """Whether the quotation that runs over from this row ends in a mark that has no partner."""
        while row in self.runs_over:
            row += 1
        return any(mark.link is Link.LONE and mark.purpose is Purpose.OPENING for mark in self.at(row))

    def outermost(self, row: int, mark: Mark) -> Mark:
        """The opening mark of the outermost quotation around this mark, or the mark itself if there is none."""
        if not mark.depth:
            return mark
        for earlier in range(row, -1, -1):
            for other in reversed(self.at(earlier)):
                is_before = (earlier, other.start) < (row, mark.start)
                if is_before and other.purpose is Purpose.OPENING and not other.depth:
                    return other
        return mark

    @cached_property
    def shapes(self) -> dict[int, Shapes]:
        """By row, for a text that every output is held against."""
        known: dict[Shapes, Shapes] = {}  # there are few, so rows share them
        return {row: known.setdefault(found := shapes_of(marks), found) for row, marks in self.by_row.items()}

    @cached_property
    def hints(self) -> dict[int, Hints]:
        """By row, what a source tells the reader of each translation. `flat` is yet to be held against that."""
        known: dict[Hints, Hints] = {}  # shared likewise
        return {row: known.setdefault(found := self._hints_at(row), found) for row in self.by_row}

    def _hints_at(self, row: int) -> Hints:
        marks, measures = self.quotations(row), self.measures.get(row, frozenset())
        unbalanced = frozenset([mark.purpose for mark in marks if mark.mate_start is None])
        flat = bool(marks) and not (unbalanced or measures or any(mark.depth for mark in marks))
        quoted = sum(not mark.is_doubtful for mark in marks)
        return Hints(measures=measures, unbalanced=unbalanced, flat=flat, quoted=quoted)

    @cached_property
    def strays(self) -> dict[Purpose, set[int]]:
        """By their purpose, the rows of the quotation marks that have no partner anywhere."""
        found = {purpose: set[int]() for purpose in QUOTING}
        for row, marks in self.by_row.items():
            for mark in marks:
                if mark.mate_at is None and mark.purpose in QUOTING:
                    found[mark.purpose].add(row)
        return found


def shapes_of(marks: Iterable[Mark]) -> Shapes:
    return tuple(sorted([(mark.text, mark.purpose) for mark in marks if mark.purpose in QUOTING]))


# Lone marks and hints recur throughout a large comparison, and so are shared.
_changed = lru_cache(maxsize=8192)(Mark._replace)
_completed = lru_cache(maxsize=1024)(Hints._replace)


class _Linker:
    def __init__(
        self, segments: Sequence[str], pairs: frozenset[str], source: ColumnMarks | None, locale: str, starts: Starts
    ) -> None:
        self.segments, self.pairs, self.source, self.starts = segments, pairs, source, starts
        self.language = base_of(locale)
        self.fenced = frozenset(self.rows_of_code())
        self.by_row: dict[int, Marks] = {}
        self.runs_over: set[int] = set()
        self.measures: dict[int, frozenset[str]] = {}
        self.waiting: list[Place] = []  # opening marks that a later segment may close
        self.unbalanced: list[int] = []

    def source_at(self, row: int) -> ColumnMarks | None:
        return None if self.source is None or self.source.lacks(row) else self.source

    def rows_of_code(self) -> Iterator[int]:
        for start, end in pairwise([*self.starts, len(self.segments)]):
            # A fence that the source lacks is one that a model put around its answer.
            if (source := self.source_at(start)) is None or any(start <= row < end for row in source.fenced):
                yield from (start + row for row in fenced_rows(self.segments[start:end]))

    def mark(self, place: Place) -> Mark:
        return self.by_row[place[0]][place[1]]

    def put(self, place: Place, mark: Mark) -> None:
        row, index = place
        marks = list(self.by_row[row])
        marks[index] = mark
        self.by_row[row] = tuple(marks)

    def awaited_at(self, row: int) -> str:
        """The latest opening mark that this row may close. Those that are out of reach wait no longer."""
        awaited, waiting = "", []
        for place in self.waiting[-4:]:
            if is_in_reach := self.may_run(place[0], row):
                awaited = self.mark(place).text
            if is_in_reach or row - place[0] <= LONGEST_RUN:
                waiting.append(place)
        self.waiting = waiting
        return awaited

    def marks_in(self, row: int) -> Marks:
        segment, source = self.segments[row], self.source
        told = source.hints.get(row, NO_HINTS) if source else NO_HINTS
        awaited = self.awaited_at(row) if self.waiting else ""
        flat = source is not None and told.flat and len(source.shapes[row]) == segment.count('"')
        hints = _completed(told, pairs=self.pairs, awaited=awaited, flat=flat, language=self.language)
        if source is None:
            return read_prose_marks(segment, hints)
        return read_prose_marks(segment, hints, source.segments[row], source.at(row))

    def read(self, row: int) -> None:
        if row in self.fenced or not CANDIDATE.search(self.segments[row]) or not (marks := self.marks_in(row)):
            return
        self.by_row[row], is_unbalanced = marks, False
        for index, mark in enumerate(marks):
            if mark.purpose in QUOTING:
                is_lone = mark.mate_at is None
                is_unbalanced |= is_lone
                if not (is_lone or self.waiting):
                    continue
                if mark.purpose is Purpose.OPENING:
                    self.open((row, index), mark)
                elif is_lone:
                    self.close((row, index), mark)
            elif mark.purpose is Purpose.UNIT and (number := number_before(self.segments[row], mark.start)):
                self.measures[row] = self.measures.get(row, frozenset()) | {number[2].replace(",", ".")}
        if is_unbalanced:
            self.unbalanced.append(row)

    def finish(self) -> ColumnMarks:
        for row in self.unbalanced:
            self.settle_strays(row)
        return ColumnMarks(
            self.segments, self.by_row, frozenset(self.runs_over), self.measures, self.fenced, self.starts
        )

    def may_run(self, first: int, last: int) -> bool:
        """Whether a quotation may span these rows of one document. A loaded source decides."""
        if _start_of(last, self.starts) > first:
            return False
        if (source := self.source_at(first)) is None:
            return last - first <= LONGEST_RUN
        if source.runs_over.issuperset(range(first, last)):
            return True
        # Where the source has lost one of its marks, a translator may rightly supply it.
        incomplete = first in source.strays[Purpose.OPENING] or last in source.strays[Purpose.CLOSING]
        return incomplete and last - first <= LONGEST_RUN

    def open(self, place: Place, mark: Mark) -> None:
        row = place[0]
        if self.waiting and self.waiting[-1][0] < row and not self.segments[row][: mark.start].strip():
            earlier = self.waiting[-1]
            before = self.mark(earlier)
            near = self.may_run(earlier[0], row) and (self.source_at(row) or row - earlier[0] <= _LONGEST_PARAGRAPH)
            if near and is_single(before.text) == is_single(mark.text) and self.opens_speech(earlier):
                self.put(earlier, _changed(before, link=Link.REOPENED))
                self.runs_over.update(range(earlier[0], row))
                self.deepen(self.waiting.pop(), place)
        if mark.link is Link.LONE:
            self.waiting.append(place)

    def opens_speech(self, place: Place) -> bool:
        """Only reported speech is reopened at a new paragraph, never a quoted label."""
        lead = self.segments[place[0]][: self.mark(place).start].rstrip()
        return self.source_at(place[0]) is not None or not lead[-1:].isalnum()

    def close(self, place: Place, mark: Mark) -> None:
        for level in reversed(range(len(self.waiting))):
            earlier = self.waiting[level]
            opening = self.mark(earlier)
            reachable = earlier[0] < place[0] and self.may_run(earlier[0], place[0])
            if reachable and pairing_cost(opening.text, mark.text, self.pairs) < 1:
                distance = place[0] - earlier[0]
                self.put(earlier, paired(opening, mark, distance))
                self.put(place, paired(mark, opening, -distance))
                self.runs_over.update(range(earlier[0], place[0]))
                self.deepen(earlier, place)
                del self.waiting[level:]
                return

    def between(self, first: Place, last: Place) -> list[Place]:
        rows = range(first[0], last[0] + 1)
        return [
            (row, index)
            for row in rows
            for index, mark in enumerate(self.by_row.get(row, ()))
            if mark.purpose in QUOTING and first < (row, index) < last
        ]

    def deepen(self, first: Place, last: Place) -> None:
        """Nest what a run encloses. Marks like the run's own may as well follow a forgotten closing mark."""
        outer = self.mark(first).text
        for place in self.between(first, last):
            inner = self.mark(place)
            if is_single(inner.text) != is_single(outer) or (inner.mate and outer not in inner.pair):
                self.put(place, inner._replace(depth=inner.depth + 1))
            else:
                self.put(place, inner._replace(depth_is_certain=False))

    def settle_strays(self, row: int) -> None:
        """Excuse a lone mark that mirrors the source's, and doubt the depth of what it may enclose."""
        lone = [(i, m) for i, m in enumerate(self.by_row[row]) if m.link is Link.LONE and m.purpose in QUOTING]
        for index, mark in lone:
            if self.source is not None and row in self.source.strays[mark.purpose]:
                self.put((row, index), _changed(mark, link=Link.EXCUSED))
        if not lone or len(self.by_row[row]) == 1:
            return
        opening = [index for index, mark in lone if mark.purpose is Purpose.OPENING]
        closing = [index for index, mark in lone if mark.purpose is Purpose.CLOSING]
        enclosed = self.between((row, min(opening)), (row + 1, 0)) if opening else []
        enclosed += self.between((row, -1), (row, max(closing))) if closing else []
        for place in enclosed:
            self.put(place, self.mark(place)._replace(depth_is_certain=False))


def read_column(
    segments: Sequence[str],
    pairs: frozenset[str] = frozenset(),
    source: ColumnMarks | None = None,
    progress: Progress = SILENT,
    locale: str = "",
    notable: Rows | None = None,
    starts: Starts = (0,),
) -> ColumnMarks:
    """Every mark of a column. `pairs` are the style's, which settle marks that the neighbours leave open.

    It is quicker if the text's `notable` rows are given.
    """
    linker = _Linker(segments, pairs, source, locale, starts)
    rows = (notable_rows(segments) if notable is None else notable).tolist()
    for chunk in progress.chunks(len(rows), 500):
        for row in rows[chunk]:
            linker.read(row)
    return linker.finish()


def _is_fresh_start(row: int, by_row: Mapping[int, Marks], source: ColumnMarks | None) -> bool:
    """Whether no earlier quotation can reach this row, so that the text before and after it can be read apart."""
    nearby = (mark for earlier in range(row - LONGEST_RUN, row) for mark in by_row.get(earlier, ()))
    left_open = any(mark.purpose is Purpose.OPENING and mark.mate_start is None for mark in nearby)
    return not left_open and not (source and row - 1 in source.runs_over)


def reread_column(
    earlier: ColumnMarks,
    segments: Sequence[str],
    changed: Sequence[int],
    pairs: frozenset[str],
    source: ColumnMarks | None,
    progress: Progress = SILENT,
    locale: str = "",
) -> tuple[ColumnMarks, list[int]]:
    """What `read_column` would give once these rows have changed, and the rows that had to be read again."""
    linker, rows = _Linker(segments, pairs, source, locale, earlier.starts), list[int]()
    for edited in sorted({*changed, *(linker.fenced ^ earlier.fenced)}):
        progress.report(edited / len(segments))
        row, unread = edited, rows[-1] + 1 if rows else 0
        if edited < unread:
            continue
        while row > unread and not _is_fresh_start(row, earlier.by_row, source):
            row -= 1
        while row < len(segments) and (
            row <= edited or not all(_is_fresh_start(row, marks.by_row, source) for marks in (earlier, linker))
        ):
            progress.check_in()
            linker.read(row)
            rows.append(row)
            row += 1
    new = linker.finish()
    by_row, measures = patched(earlier.by_row, rows, new.by_row), patched(earlier.measures, rows, new.measures)
    runs_over = earlier.runs_over.difference(rows) | new.runs_over
    return ColumnMarks(segments, by_row, runs_over, measures, new.fenced, new.starts), rows


def patched(by_row: dict[int, T], rows: Iterable[int], new: dict[int, T]) -> dict[int, T]:
    """With `new` in place of what these rows had, still in the order of the rows."""
    merged = by_row | new
    for row in rows:
        if row not in new:
            merged.pop(row, None)
    return merged if new.keys() <= by_row.keys() else {row: merged[row] for row in sorted(merged)}
