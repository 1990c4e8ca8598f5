"""Writing Excel workbooks in which text stays text, and nothing is cut without a word."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import Any

from bleugui.exports.cells import Cells, Ink
from bleugui.presentation.colours import LIGHT
from bleugui.presentation.marked_text import MarkedText
from bleugui.presentation.table import Cell, Figure
from bleugui.progress import SILENT, Progress
from bleugui.wording import counted, listed

CELL_LIMIT = 32_767  # UTF-16 units
ROW_LIMIT = 1_048_576
_CUT = " […cut]"
_WIDEST = 60

Value = Cell | MarkedText


@dataclass(frozen=True)
class Sheet:
    """A table with filters. Its rows are taken one at a time, so that a long one need never be whole in memory."""

    headers: Sequence[str]
    rows: Iterable[Sequence[Value]]
    preface: Sequence[str] = ()  # lines above the table, of which the first is a title
    frozen: int = 1  # columns. They and the header stay in view, unless there is a preface
    hide_empty: bool = False  # columns
    asked: Mapping[str, Sequence[str]] = field(default_factory=dict)  # columns to fill in, with any answers to offer


@dataclass(frozen=True)
class Written:
    data: bytes
    warnings: tuple[str, ...] = ()  # what did not fit


def _units(text: str) -> int:
    return len(text) if len(text) < CELL_LIMIT // 2 else len(text.encode("utf-16-le", "replace")) // 2


def _width(value: Value) -> int:
    return len(value.text if isinstance(value, MarkedText) else str(value))


def _inks(shown: MarkedText) -> list[Ink]:
    return [
        (spot.start, spot.end, LIGHT.family_ink(spot.mark.family), bool(spot.defects))
        for spot in shown.highlights
        if spot.defects or spot.mark.is_quotation
    ]


class _Book:
    def __init__(self, progress: Progress) -> None:
        import xlsxwriter

        self._frame, self._cells, self._progress = io.BytesIO(), Cells(), progress
        self._book = xlsxwriter.Workbook(self._frame, {"in_memory": True})
        self._cut: list[str] = []
        self._remarks: list[str] = []
        self._formats: list[Any] = []
        self._style = cache(self._add_style)
        # The text format keeps =1+1 a text even after someone has edited the cell.
        self._plain = self._style(text_wrap=True, num_format="@")
        self._title = self._style(bold=True, text_wrap=True, num_format="@")
        self._header = self._style(bold=True, bg_color=LIGHT.shade(0.08), bottom=1, text_wrap=True, num_format="@")

    def _add_style(self, **look: object) -> int:
        self._formats.append(self._book.add_format({"valign": "top", **look}))
        return len(self._formats)

    def add(self, name: str, table: Sheet) -> None:
        """Too many rows go on in further sheets."""
        waiting, count = iter(table.rows), 0
        room = ROW_LIMIT - len(table.preface) - bool(table.preface) - 1
        while (first := list(islice(waiting, 1))) or not count:
            count += 1
            sheet = self._book.add_worksheet(name if count == 1 else f"{name} {count}")
            self._fill(sheet, table, chain(first, islice(waiting, room - 1)))
            if not table.preface:
                sheet.freeze_panes(1, table.frozen)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
        if count > 1:
            self._remarks.append(f"“{name}” has more rows than Excel allows, so it goes on over {count} sheets.")

    def _fill(self, sheet: Any, table: Sheet, rows: Iterator[Sequence[Value]]) -> None:
        from xlsxwriter.utility import xl_col_to_name

        headers, preface = table.headers, table.preface
        sample, letters = list(islice(rows, 300)), list(map(xl_col_to_name, range(len(headers))))
        widths = [
            min(max(len(header) + 3, *(_width(row[place]) for row in sample), 4) + 2, _WIDEST)
            for place, header in enumerate(headers)
        ]
        written, top = self._preface(sheet, preface, widths), len(preface) + bool(preface)
        line, unused = top + 1, list(range(len(headers))) if table.hide_empty else []
        titles = zip(letters, headers, strict=True)
        written.append(self._cells.row(line, [self._text(sheet, f"{a}{line}", self._header, b) for a, b in titles]))
        for line, row in enumerate(chain(sample, rows), top + 2):
            self._progress.check_in()
            cells = [self._cell(sheet, f"{letter}{line}", value) for letter, value in zip(letters, row, strict=True)]
            written.append(self._cells.row(line, cells))
            unused = [place for place in unused if row[place] == ""]
        self._cells.add_sheet(written, f"{letters[-1]}{line}")
        for place, width in enumerate(widths):
            if (choices := table.asked.get(headers[place])) is None:
                sheet.set_column(place, place, width, None, {"hidden": place in unused})
                continue
            sheet.set_column(place, place, width if choices else _WIDEST, self._formats[self._plain - 1])
            if choices:
                offered = {"validate": "list", "source": list(choices), "show_error": False}
                sheet.data_validation(top + 1, place, line - 1, place, offered)
        sheet.autofilter(top, 0, line - 1, len(headers) - 1)
        sheet.repeat_rows(top)

    def _preface(self, sheet: Any, lines: Sequence[str], widths: Sequence[int]) -> list[bytes]:
        rows = []
        for line, text in enumerate(lines, 1):
            sheet.merge_range(line - 1, 0, line - 1, max(len(widths) - 1, 1), "")
            cell = self._text(sheet, f"A{line}", self._title if line == 1 else self._plain, text)
            rows.append(self._cells.row(line, [cell], height=15 * (1 + len(text) // max(sum(widths) - 8, 20)) + 2))
        return rows

    def _cell(self, sheet: Any, name: str, value: Value) -> str:
        if isinstance(value, str):
            return self._text(sheet, name, self._plain, value)
        if isinstance(value, MarkedText):
            return self._text(sheet, name, self._plain, value.text, _inks(value))
        if not isinstance(value, Figure):
            return self._cells.number(name, self._style(num_format="0"), value)
        if value.value is None:
            return ""
        digits = f"0.{'0' * value.decimals}".rstrip(".")
        pattern = f"+{digits};-{digits};+{digits}" if value.signed else digits
        return self._cells.number(name, self._style(num_format=pattern), value.value)

    def _text(self, sheet: Any, name: str, style: int, text: str, inks: Sequence[Ink] = ()) -> str:
        if _units(text) > CELL_LIMIT:
            self._cut.append(f"{sheet.name}!{name}")
            kept = text.encode("utf-16-le", "replace")[: 2 * (CELL_LIMIT - len(_CUT))]
            text, inks = kept.decode("utf-16-le", "ignore") + _CUT, ()
        return self._cells.text(name, style, text, inks) if text else ""

    def finish(self) -> Written:
        if self._cut:
            where = listed(self._cut, most=5)
            limit = f"Excel holds {CELL_LIMIT:,} characters in a cell"
            self._remarks.append(f"{limit}, so {counted(len(self._cut), 'cell')} had to be cut: {where}.")
        if warnings := list(self._remarks):
            self.add("Limits", Sheet(["What did not fit"], [[remark] for remark in warnings], frozen=0))
        # XlsxWriter lists only the formats that cells use, in their order, and has no table of texts without a text.
        for place, look in enumerate(self._formats):
            self._book.worksheets()[0].write_string(0, place, "replaced", look)
        self._book.close()
        return Written(self._cells.put_into(self._frame, self._progress), tuple(warnings))


def workbook(sheets: Mapping[str, Sheet], progress: Progress = SILENT) -> Written:
    book = _Book(progress)
    for name, sheet in sheets.items():
        book.add(name, sheet)
    return book.finish()
