"""XLSX, XLS and ODS, through calamine."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from bleugui.formats import limits
from bleugui.formats.archives import Archive
from bleugui.formats.base import Content, Edit, Format, InputFile, Patched, WritableFormat
from bleugui.formats.catalog import is_mqm_header
from bleugui.formats.limits import Unreadable
from bleugui.formats.mqm import mqm_content
from bleugui.formats.tables.columns import columns_of
from bleugui.formats.tables.headings import MOST_TITLE_ROWS, is_header
from bleugui.formats.tables.number_formats import shown
from bleugui.formats.tables.ods import ods_extents, ods_marks
from bleugui.formats.tables.sheet_marks import Address, SheetMarks
from bleugui.formats.tables.xlsx import WORKBOOK, XlsxSheet, xlsx_extent
from bleugui.formats.tables.xlsx_patch import patch_workbook
from bleugui.wording import listed

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


@contextmanager
def _damage_reported(place: str) -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError as error:
        raise Unreadable("it is protected by a password. Save a copy without one.") from error
    except BaseException as error:
        # calamine's errors share no base class, and a panic of its Rust code is not even an Exception.
        if not type(error).__module__.startswith(("python_calamine", "pyo3")) and not isinstance(
            error, OSError | ValueError | OverflowError
        ):
            raise
        raise Unreadable(f"{place} is damaged, or not a spreadsheet ({error}).") from error


def _check_extent(archive: Archive) -> None:
    """calamine fills in the whole rectangle up to a sheet's last cell, however empty it is.

    Reading every member also catches one that understates its size, before calamine unpacks it.
    """
    for name in archive.names:
        data = archive.read(name)
        if name == "content.xml":
            extents = list(ods_extents(data))
        else:
            extents = [xlsx_extent(data)] if b"sheetData" in data[:100_000] else []
        for rows, columns in extents:
            limits.require(rows * columns, limits.CELLS, "cells, counting up to the last one used")


def _number_formats(file: InputFile, sheet: str) -> dict[Address, str]:
    return XlsxSheet(file.archive, sheet).number_formats() if file.archive and file.has_part(WORKBOOK) else {}


def _rows(
    book: "CalamineWorkbook", name: str, file: InputFile
) -> tuple[list[list[str]], list[tuple[Address, Address]]]:
    """The sheet's cells as text, and its merged ranges."""
    has_merges = not file.has_part("content.xml")  # calamine refuses to look for those of ODS
    with _damage_reported(f"the sheet “{name}”"):
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if sheet.start is None:
            return [], []
        limits.require(sheet.total_height, limits.SEGMENTS + MOST_TITLE_ROWS, "segments")
        left = sheet.start[1]
        formats: dict[Address, str] | None = None
        rows = []
        for place, values in enumerate(sheet.iter_rows()):
            if place % 1000 == 0:
                file.progress.report(place / (sheet.total_height + 1))
            cells = [""] * left
            for column, value in enumerate(values, left):
                if isinstance(value, str):
                    cells.append(value.replace("\r\n", "\n"))
                else:
                    if formats is None:
                        formats = _number_formats(file, name)
                    cells.append(shown(value, formats.get((place, column), "General")))
            rows.append(cells)
        return rows, sheet.merged_cell_ranges if has_merges else []


def _xls_marks(data: bytes, name: str) -> SheetMarks:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
        sheet = book.sheet_by_name(name)
    except Exception as error:  # on damage, xlrd raises errors of every kind
        raise Unreadable(f"the sheet “{name}” is damaged ({error}). Save it again as .xlsx.") from error
    fonts = {number for number, font in enumerate(book.font_list) if font.struck_out}
    marks = SheetMarks(
        hidden_rows=[range(row, row + 1) for row, info in sheet.rowinfo_map.items() if info.hidden],
        hidden_columns=[range(column, column + 1) for column, info in sheet.colinfo_map.items() if info.hidden],
    )
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind == xlrd.XL_CELL_ERROR:
                marks.errors.append((row, column))
            elif fonts:
                own_font = book.xf_list[sheet.cell_xf_index(row, column)].font_index
                changes = [(0, own_font), *sheet.rich_text_runlist_map.get((row, column), ())]
                marks.note_struck((row, column), _xls_runs(str(sheet.cell_value(row, column)), changes, fonts))
    return marks


def _xls_runs(text: str, changes: list[tuple[int, int]], struck_fonts: set[int]) -> list[tuple[str, bool]]:
    """Each run, and whether it is struck out. `changes` give the offset, in UTF-16, at which each font starts."""
    units, runs = text.encode("utf-16-le", "replace"), []
    for (start, font), (end, _) in pairwise([*changes, (len(units), 0)]):
        runs.append((units[2 * start : 2 * end].decode("utf-16-le", "replace"), font in struck_fonts))
    return runs


def _marks(file: InputFile, sheet: str) -> SheetMarks:
    if file.archive is None:
        return _xls_marks(file.data, sheet)
    if file.has_part("content.xml"):
        return ods_marks(file.archive.read("content.xml"), sheet)
    return XlsxSheet(file.archive, sheet).marks() if file.has_part(WORKBOOK) else SheetMarks()


def _candidates(book: "CalamineWorkbook", wanted: str | None) -> tuple[list[str], list[str]]:
    """The names of the sheets that may be the one to read, and those of all the sheets."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if not wanted:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names, names
    for number, name in enumerate(names, 1):
        if wanted.casefold() in (name.casefold(), str(number)):
            return [name], names
    raise Unreadable(f"there is no sheet “{wanted}”. It has {listed(f'“{name}”' for name in names)}.")


def _is_mqm(rows: list[list[str]]) -> bool:
    return any(is_mqm_header("\t".join(row)) for row in rows[:MOST_TITLE_ROWS])


def _likeliest(tables: Mapping[str, list[list[str]]], wanted: frozenset[str]) -> str:
    """The name of the sheet that holds the segments. A cover sheet or a legend often comes first."""
    longest = max(map(len, tables.values()))

    def merit(name: str) -> tuple[bool, ...]:
        head = tables[name][:MOST_TITLE_ROWS]
        has_wanted = any(cell.strip().casefold() in wanted for row in head for cell in row)
        return has_wanted, _is_mqm(head), any(map(is_header, head)), 2 * len(tables[name]) > longest

    return max(tables, key=merit)


def _opened(file: InputFile) -> "CalamineWorkbook":
    from python_calamine import CalamineWorkbook

    if file.archive:
        _check_extent(file.archive)
    with _damage_reported("the workbook"):
        return CalamineWorkbook.from_filelike(io.BytesIO(file.data))


class Workbook(Format):
    def stored_sheets(self, file: InputFile) -> dict[str, list[list[str]]]:
        """Returns all the cells of each visible sheet, with its titles and headings."""
        book = _opened(file)
        return {name: _rows(book, name, file)[0] for name in _candidates(book, None)[0]}

    def read(self, file: InputFile) -> Content:
        book = _opened(file)
        candidates, names = _candidates(book, file.options.sheet)
        tables, merged = {}, {}
        for name in candidates:
            rows, merged[name] = _rows(book, name, file)
            if rows:
                tables[name] = rows
        if not tables:
            raise Unreadable("the sheet is empty.")
        chosen = _likeliest(tables, file.wanted)
        rows, marks = tables[chosen], _marks(file, chosen)
        marks.merged += merged[chosen]
        for (row, column), text in marks.struck.items():
            if row < len(rows) and 0 <= column < len(rows[row]):
                rows[row][column] = text
        content = mqm_content(rows, file) if _is_mqm(rows) else columns_of(rows, file, marks)
        notices = list(content.notices)
        if others := [f"“{name}”" for name in tables if name != chosen]:
            notices.append(
                ("several_sheets", f"the sheet “{chosen}” was read, and not {listed(others, 'or', most=4)}.")
            )
        return replace(content, notices=notices, sheets=names, choices=replace(content.choices, sheet=chosen))


class Xlsx(Workbook, WritableFormat):
    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        assert file.archive is not None
        return patch_workbook(file.archive, content, column, edits)
