"""Placeholders that a file keeps beside the text. Without them, "<x/>" is an empty string and '<x/>' one mark.

So the marks are read with each placeholder written out, and what is found is moved back to the bare text.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from bleugui.model.characters import NO_BREAK_SPACES
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Defects
from bleugui.model.tags import LINE_BREAKS, Tags, moved_offsets
from bleugui.model.text import Text
from bleugui.quotes.marks import CANDIDATE, Mark
from bleugui.quotes.purposes import read_prose_marks
from bleugui.quotes.runs import ColumnMarks, patched

T = TypeVar("T")
_WRITTEN = "{0}"
_FRENCH_SPACE = re.compile(f"(?<=[«‹])[{NO_BREAK_SPACES}]")  # some tools store it as a tag
_SUFFIX = re.compile(r"['’][a-zçğıöşü]{1,3}\s")  # as in the English 's and the Turkish 'in


def tags_of(corpus: Corpus, text: Text) -> Mapping[int, Tags]:
    """With the source's, where a first translation was typed around them."""
    if (column := corpus.column_with(text)) is None:
        return {}
    first = {row: corpus.tags_to_keep(column, row) for row in text.typed if row not in column.tags}
    return {**column.tags, **first} if first else column.tags


def lone_labels(tags: Tags) -> set[str]:
    """Returns the labels of the tags that stand alone. A pair only formats words."""
    # TMX numbers placeholders and pairs apart, so a label that opens more often than it closes may be either.
    counts = Counter(tag.label for tag in tags)
    return {label for label in counts if not label.startswith("/") and counts[label] > counts[f"/{label}"]}


def placeholders_in(text: Text, row: int, tags: Tags) -> list[int] | None:
    """The offsets of the tags that stand alone, or `None` if an edit left them in doubt."""
    segment = text.segments[row]
    if not (tags and CANDIDATE.search(segment)):
        return []
    labels = lone_labels(tags) - LINE_BREAKS
    known, places = text.typed.get(row, ("", ()))
    if len(places) != len(tags):
        known, places = text.delivered.segments[row], tuple(tag.offset for tag in tags)
    alone = [place for place, tag in zip(places, tags, strict=True) if tag.label in labels]
    if (offsets := moved_offsets(alone, known, segment)) is None:
        return None
    return _without_outer(segment, sorted({offset for offset in offsets if not _FRENCH_SPACE.match(segment, offset)}))


def with_placeholders(segment: str, places: Sequence[int], written: str = _WRITTEN) -> str:
    return written.join(segment[a:b] for a, b in pairwise([0, *places, len(segment)]))


def _without_outer(segment: str, places: list[int]) -> list[int]:
    """A segment is read without the spaces at its ends, so a placeholder there only seems to touch a quotation."""
    inner = [place for place in places if 0 < place < len(segment)]
    if inner == places:
        return places
    written = with_placeholders(segment, inner)
    paired = [mark for mark in read_prose_marks(written) if mark.mate and not mark.is_doubtful]
    starts = any(mark.start == 0 for mark in paired) and not _SUFFIX.match(segment)
    ends = any(mark.end == len(written) for mark in paired)
    return [place for place in places if not ((starts and place == 0) or (ends and place == len(segment)))]


@dataclass(frozen=True, eq=False)
class FullText:
    """A text with its placeholders written out."""

    segments: Sequence[str]
    bare: Sequence[str]
    ends: dict[int, list[int]]  # by row, of each placeholder. It is empty where their places are in doubt.

    def following(self, text: Text, tags: Mapping[int, Tags], rows: Iterable[int]) -> "FullText":
        """`text` differs from this one in these rows only."""
        if not tags:
            return FullText(text.segments, text.segments, {})
        segments, ends, rows = list(self.segments), dict[int, list[int]](), list(rows)
        for row in rows:
            segments[row] = segment = text.segments[row]
            if (places := placeholders_in(text, row, tags.get(row, ()))) is None:
                ends[row] = []
            elif places:
                segments[row] = with_placeholders(segment, places)
                ends[row] = [place + count * len(_WRITTEN) for count, place in enumerate(places, 1)]
        return FullText(segments, text.segments, patched(self.ends, rows, ends))

    def _back(self, row: int, offset: int) -> int:
        return offset - len(_WRITTEN) * bisect_right(self.ends.get(row, ()), offset)

    def _bare_mark(self, row: int, mark: Mark) -> Mark:
        mate_at = mark.mate_at and (mark.mate_at[0], self._back(row + mark.mate_at[0], mark.mate_at[1]))
        return mark._replace(start=self._back(row, mark.start), end=self._back(row, mark.end), mate_at=mate_at)

    def _bare_defect(self, row: int, defect: Defect) -> Defect:
        if self.ends.get(row) == []:  # a space beside a mark may then be the one that parts a word from a placeholder
            return defect._replace(suggestion=None)
        return defect._replace(start=self._back(row, defect.start), end=self._back(row, defect.end))

    def bare_marks(self, marks: ColumnMarks, earlier: ColumnMarks, rows: Iterable[int]) -> ColumnMarks:
        """`earlier` are those of the bare text, right in all but these rows."""
        if not self.ends:
            return marks
        return replace(marks, segments=self.bare, by_row=_moved(marks.by_row, earlier.by_row, rows, self._bare_mark))

    def bare_defects(self, defects: Defects, earlier: Defects, rows: Iterable[int]) -> Defects:
        return _moved(defects, earlier, rows, self._bare_defect) if self.ends else defects


def _moved(
    found: dict[int, tuple[T, ...]], earlier: dict[int, tuple[T, ...]], rows: Iterable[int], move: Callable[[int, T], T]
) -> dict[int, tuple[T, ...]]:
    rows = list(rows)
    return patched(earlier, rows, {row: tuple(move(row, each) for each in found[row]) for row in rows if row in found})


def written_out(text: Text, tags: Mapping[int, Tags]) -> FullText:
    return FullText(text.segments, text.segments, {}).following(text, tags, tags)
