"""Where each column has quotation marks, and where they are not the reference's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bleugui.corpus import Mask, Rows
from bleugui.progress import Progress
from bleugui.quotes.marks import Family, Link, Mark, MarkRole, Marks
from bleugui.quotes.runs import ColumnMarks

Shape = tuple[str, MarkRole]


@dataclass(frozen=True)
class FamilyUse:
    count: int
    example: str  # its commonest pair
    rows: Mask


@dataclass(frozen=True, eq=False)
class Survey:
    marks: ColumnMarks
    families: dict[Family, FamilyUse]
    has_quotes: Mask
    differs: Mask


def mask_of(rows: list[int] | Rows, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask


def _shapes(marks: Iterable[Mark]) -> list[Shape]:
    return sorted((mark.text, mark.role) for mark in marks if mark.is_quotation)


def unlike_reference(marks: Marks, references: Sequence[Marks]) -> set[int]:
    """The starts of the marks that the closest reference does not have."""

    def surplus(reference: Marks) -> set[int]:
        available = Counter(_shapes(reference))
        apostrophes = {mark.text for mark in reference if mark.role is MarkRole.APOSTROPHE}
        starts = set()
        for mark in marks:
            if mark.is_quotation:
                available[mark.text, mark.role] -= 1
                if available[mark.text, mark.role] < 0:
                    starts.add(mark.start)
            elif mark.role is MarkRole.APOSTROPHE and apostrophes and mark.text not in apostrophes:
                starts.add(mark.start)
        return starts

    return min(map(surplus, references), key=len, default=set())


def survey(marks: ColumnMarks, size: int, references: Sequence[Survey], progress: Progress) -> Survey:
    rows: dict[Family, list[int]] = {family: [] for family in Family}
    examples: dict[Family, Counter[str]] = {family: Counter() for family in Family}
    for number, (row, found) in enumerate(marks.by_row.items()):
        if number % 2000 == 0:
            progress.report(row / size)
        for mark in found:
            if mark.is_quotation:
                rows[mark.family].append(row)
                sound = mark.link is Link.PAIRED and mark.role is MarkRole.OPENING
                examples[mark.family][" ".join(mark.pair) if sound else mark.text] += 2 if sound else 1
    families = {
        family: FamilyUse(len(found), examples[family].most_common(1)[0][0], mask_of(found, size))
        for family, found in rows.items()
        if found
    }
    has_quotes = mask_of([row for found in rows.values() for row in found], size)
    differs = np.zeros(size, bool)
    if references:
        candidates = np.flatnonzero(np.any([has_quotes, *(other.has_quotes for other in references)], axis=0))
        for chunk in progress.chunks(len(candidates), 2000):
            for row in candidates[chunk].tolist():
                own = _shapes(marks.at(row))
                differs[row] = all(own != _shapes(other.marks.at(row)) for other in references)
    return Survey(marks, families, has_quotes, differs)
