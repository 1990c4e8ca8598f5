"""Where each column has quotation marks, and where they are not the reference's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from bleugui.model.text import Mask
from bleugui.progress import Progress
from bleugui.quotes.marks import QUOTING, Family, Link, Marks, Purpose
from bleugui.quotes.runs import ColumnMarks, shapes_of

Looks = tuple[tuple[Family, str, Purpose, Link, str], ...]
_LOOK = attrgetter("family", "text", "purpose", "link", "mate")
_BITS = {family: 1 << place for place, family in enumerate(Family)}


@dataclass(frozen=True)
class FamilyUse:
    family: Family
    count: int
    example: str  # its commonest pair
    uses: NDArray[np.uint8]  # those of its column

    @property
    def rows(self) -> Mask:
        return (self.uses & _BITS[self.family]).astype(bool)


@dataclass(frozen=True, eq=False)
class MarkUsage:
    marks: ColumnMarks
    uses: NDArray[np.uint8]  # by row, a bit for each family that it has
    differs: Mask
    counts: Counter[Family]
    examples: Counter[tuple[Family, str]]  # a sound pair counts for both its marks

    @property
    def has_quotes(self) -> Mask:
        return self.uses.astype(bool)

    @cached_property
    def families(self) -> dict[Family, FamilyUse]:
        commonest = dict(sorted(self.examples, key=lambda entry: (self.examples[entry], entry)))
        used = (family for family in Family if self.counts[family])
        return {family: FamilyUse(family, self.counts[family], commonest[family], self.uses) for family in used}


def unlike_reference(marks: Marks, references: Sequence[Marks]) -> set[int]:
    """The starts of the marks that the closest reference does not have."""

    def surplus(reference: Marks) -> set[int]:
        available = Counter(shapes_of(reference))
        apostrophes = {mark.text for mark in reference if mark.purpose is Purpose.APOSTROPHE}
        starts = set()
        for mark in marks:
            if mark.is_quotation:
                available[mark.text, mark.purpose] -= 1
                if available[mark.text, mark.purpose] < 0:
                    starts.add(mark.start)
            elif mark.purpose is Purpose.APOSTROPHE and apostrophes and mark.text not in apostrophes:
                starts.add(mark.start)
        return starts

    return min(map(surplus, references), key=len, default=set())


def _rows_by_looks(marks: ColumnMarks, rows: list[int], progress: Progress) -> dict[Looks, list[int]]:
    """Few rows differ in more than the places of their marks."""
    alike = defaultdict[Looks, list[int]](list)
    for chunk in progress.chunks(len(rows), 2000):
        for row in rows[chunk]:
            alike[tuple(map(_LOOK, marks.by_row.get(row, ())))].append(row)
    return alike


def _tally(alike: dict[Looks, list[int]]) -> tuple[Counter[Family], Counter[tuple[Family, str]]]:
    counts, examples = Counter[Family](), Counter[tuple[Family, str]]()
    for looks, rows in alike.items():
        for family, text, purpose, link, mate in looks:
            if purpose in QUOTING:
                is_sound = link is Link.PAIRED and purpose is Purpose.OPENING
                counts[family] += len(rows)
                examples[family, f"{text} {mate}" if is_sound else text] += 2 * len(rows) if is_sound else len(rows)
    return counts, examples


def usage_of(marks: ColumnMarks, references: Sequence[ColumnMarks], progress: Progress) -> MarkUsage:
    size = len(marks.segments)
    blank = MarkUsage(ColumnMarks(()), np.zeros(size, np.uint8), np.zeros(size, bool), Counter(), Counter())
    rows = sorted(set(marks.by_row).union(*(reference.by_row for reference in references)))
    return updated_usage(blank, marks, references, rows, progress)


def updated_usage(
    earlier: MarkUsage, marks: ColumnMarks, references: Sequence[ColumnMarks], rows: list[int], progress: Progress
) -> MarkUsage:
    """`marks` differ from the earlier ones in these rows only."""
    uses, differs = earlier.uses.copy(), earlier.differs.copy()
    alike = _rows_by_looks(marks, rows, progress)
    for looks, own in alike.items():
        uses[own] = sum({_BITS[family] for family, _, purpose, _, _ in looks if purpose in QUOTING})
        shapes = shapes_of(marks.at(own[0]))
        unlike = [[other.shapes.get(row, ()) != shapes for row in own] for other in references]
        differs[own] = bool(references) and np.all(unlike, axis=0)
    old_counts, old_examples = _tally(_rows_by_looks(earlier.marks, rows, progress) if earlier.counts else {})
    counts, examples = _tally(alike)
    counts, examples = earlier.counts + counts - old_counts, earlier.examples + examples - old_examples
    return MarkUsage(marks, uses, differs, counts, examples)
