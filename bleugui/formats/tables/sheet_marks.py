"""What a sheet holds beside its values: hidden, merged, struck-out and failed cells, and the notices of them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from bleugui.formats.base import FileColumn
from bleugui.model.column import Role
from bleugui.wording import listed

Address = tuple[int, int]  # a cell's row and column, from 0

# As a spreadsheet writes them into CSV, in its commonest languages.
_ERRORS = frozenset(
    "#N/A #REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #SPILL! #CALC! #ERROR! #NV #BEZUG! #WERT! #NOM? #VALEUR! "  # noqa: SIM905
    "#N/D #¡REF! #¡VALOR! #¿NOMBRE? #Н/Д #ИМЯ?".split()
)
_STOP = re.compile(r" *[.,]|[!?:;)]")  # French keeps a space of its own before the others
_NOTICES = {
    "error_cells": "there are errors such as #N/A in place of text ({places}).",
    "formulas": "there are formulas with no stored text ({places}). Recalculate the sheet and save it again.",
    "struck_text": "struck-out text was left out ({places}).",
    "merged_cells": "the text of a merged cell counts for each cell that it covers ({places}).",
    "hidden_rows": "hidden rows were read like the others ({places}).",
}


@dataclass
class SheetMarks:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[Address, Address]] = field(default_factory=list)  # the first and the last cell
    errors: list[Address] = field(default_factory=list)
    uncalculated: list[Address] = field(default_factory=list)
    struck: dict[Address, str] = field(default_factory=dict)  # what is left to read of each

    def hides_column(self, place: int) -> bool:
        return any(place in run for run in self.hidden_columns)

    def hidden_among(self, rows: Sequence[int]) -> set[int]:
        """Those of these rows, which are in order, that are hidden."""
        hidden = {row for run in self.hidden_rows for row in range(run.start, min(run.stop, rows[-1] + 1))}
        return hidden.intersection(rows) if hidden else hidden

    def note_struck(self, address: Address, runs: Sequence[tuple[str, bool]]) -> None:
        """Keeps what is left of a cell if any of it is struck out. Each run is a text, and whether it is."""
        if not any(is_struck and text for text, is_struck in runs):
            return
        left, after_gap = "", False
        for text, is_struck in runs:
            if is_struck or not text:
                after_gap |= is_struck
                continue
            # A word that is gone leaves one of the spaces beside it, and none at an end or before a stop.
            if after_gap and (not left or left[-1].isspace()):
                left = left.rstrip(" ") if _STOP.match(text) else left
                text = text.lstrip()
            left, after_gap = left + text, after_gap and not text.strip()
        self.struck[address] = (left.rstrip() if after_gap else left).replace("\r\n", "\n")


def letter_of(place: int) -> str:
    return (letter_of(place // 26 - 1) if place >= 26 else "") + chr(65 + place % 26)


def place_of(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def row_numbers(rows: Iterable[int]) -> str:
    return listed((str(row + 1) for row in sorted(rows)), most=5)


def _addresses(cells: Iterable[Address]) -> str:
    return listed((f"{letter_of(column)}{row + 1}" for row, column in sorted(cells)), most=5)


def _spelled_errors(texts: dict[int, FileColumn], rows: Sequence[int]) -> list[Address]:
    found = []
    for place, column in texts.items():
        if not _ERRORS.isdisjoint(column.segments):
            found += [(row, place) for row, cell in zip(rows, column.segments, strict=True) if cell in _ERRORS]
    return found


def cell_notices(
    marks: SheetMarks, shared: Collection[Address], columns: Sequence[FileColumn], rows: Sequence[int]
) -> list[tuple[str, str]]:
    """`rows` are those of the segments, and `shared` cells got a merged cell's text."""
    labels = {place_of(column.letter) for column in columns if column.role is Role.LABEL}
    texts = {place_of(column.letter): column for column in columns if column.role is not Role.LABEL}

    def outside_labels(cells: Iterable[Address]) -> str:
        # A row or a column of nothing but such cells looks blank, and is not among those that were read.
        return _addresses({cell for cell in cells if cell[1] not in labels})

    places = {
        "error_cells": outside_labels([*marks.errors, *_spelled_errors(texts, rows)]),
        "formulas": outside_labels(marks.uncalculated),
        "struck_text": outside_labels(marks.struck),
        "merged_cells": _addresses(cell for cell in shared if cell[1] in texts),
        "hidden_rows": row_numbers(marks.hidden_among(rows)),
    }
    return [(code, _NOTICES[code].format(places=found)) for code, found in places.items() if found]
