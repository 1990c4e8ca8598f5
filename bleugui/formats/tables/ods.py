"""What calamine does not tell of an ODS sheet: its extent and its marks."""

from collections.abc import Iterable, Iterator
from itertools import product

from bleugui.formats import limits
from bleugui.formats.package import attribute
from bleugui.formats.tables.sheet_marks import SheetMarks
from bleugui.formats.xml import Element, children, descendants, name_of, parse

_SIGNS = (b"visibility=", b"-spanned=", b"formula=", b'"error"', b"line-through-")
_HIDDEN = ("collapse", "filter")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


def _count(element: Element, name: str) -> int:
    count = attribute(element, name)
    return int(count) if count.isdecimal() and len(count) < 19 else 1


def _stretches(parts: Iterable[Element], what: str) -> Iterator[tuple[Element, range]]:
    """Each row, column or cell with the places that it is repeated over."""
    end = 0
    for part in parts:
        start, end = end, end + _count(part, f"number-{what}-repeated")
        yield part, range(start, end)


def _cells(table: Element) -> Iterator[tuple[Element, range, range]]:
    for row, down in _stretches(descendants(table, "table-row"), "rows"):
        for cell, across in _stretches(children(row, "table-cell", "covered-table-cell"), "columns"):
            yield cell, down, across


def _types(cell: Element) -> list[str]:
    return [str(value) for key, value in cell.items() if str(key).endswith("}value-type")]


def ods_extents(data: bytes) -> Iterator[tuple[int, int]]:
    """For each sheet, the number of rows and of columns up to the last cell that is used."""
    for table in descendants(parse(data), "table"):
        rows = columns = 0
        for cell, down, across in _cells(table):
            if len(cell) or _types(cell):
                rows, columns = down.stop, max(columns, across.stop)
        yield rows, columns


def _strikes(root: Element) -> dict[str, bool]:
    """For each style that says so, whether its text is struck out."""
    strikes = {}
    for look in root.iterfind(".//{*}style/{*}text-properties"):
        if lines := {attribute(look, "text-line-through-style"), attribute(look, "text-line-through-type")} - {""}:
            strikes[attribute(next(look.iterancestors()), "name")] = "none" not in lines
    return strikes


def _runs(element: Element, is_struck: bool, strikes: dict[str, bool]) -> list[tuple[str, bool]]:
    """Each text in a paragraph or a part of one, and whether it is struck out."""
    is_struck = strikes.get(attribute(element, "style-name"), is_struck)
    spaces = _SPACES.get(name_of(element), "") * min(_count(element, "c"), limits.SEGMENT_CHARACTERS)
    runs = [(spaces or element.text or "", is_struck)]
    for inner in element:
        runs += [*_runs(inner, is_struck, strikes), (inner.tail or "", is_struck)]
    return runs


def _add_cell(
    marks: SheetMarks, cell: Element, down: range, across: range, style: str, strikes: dict[str, bool]
) -> None:
    height, width, types = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned"), _types(cell)
    if height * width > 1:
        marks.merged.append(((down.start, across.start), (down.start + height - 1, across.start + width - 1)))
    if "error" in types:
        marks.errors += product(down, across)
    elif attribute(cell, "formula") and not types and not len(cell):
        limits.require(len(marks.uncalculated) + len(down) * len(across), limits.CELLS, "cells")
        marks.uncalculated += product(down, across)
    elif len(cell) and any(strikes.values()):
        runs = []
        for paragraph in children(cell, "p"):
            runs += [("\n", False), *_runs(paragraph, strikes.get(style, False), strikes)]
        for address in product(down, across):
            marks.note_struck(address, runs[1:])


def ods_marks(data: bytes, sheet: str) -> SheetMarks:
    """Those of one sheet in a content.xml."""
    marks = SheetMarks()
    if not any(sign in data for sign in _SIGNS):
        return marks
    root = parse(data)
    table = next((table for table in descendants(root, "table") if attribute(table, "name") == sheet), None)
    if table is None:
        return marks
    strikes, struck_columns = _strikes(root), []
    for column, across in _stretches(descendants(table, "table-column"), "columns"):
        if attribute(column, "visibility") in _HIDDEN:
            marks.hidden_columns.append(across)
        if strikes.get(style := attribute(column, "default-cell-style-name")):
            struck_columns.append((across, style))
    for row, down in _stretches(descendants(table, "table-row"), "rows"):
        if attribute(row, "visibility") in _HIDDEN:
            marks.hidden_rows.append(down)
    for cell, down, across in _cells(table):
        of_column = next((style for places, style in struck_columns if across.start in places), "")
        _add_cell(marks, cell, down, across, attribute(cell, "style-name") or of_column, strikes)
    return marks
