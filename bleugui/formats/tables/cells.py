"""Lines of CSV and TSV to cells, and back. Quotation marks are the data here, so quoting needs evidence."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from bleugui.formats import limits
from bleugui.formats.tables.headings import MOST_TITLE_ROWS, header_below_facts, is_header


@dataclass(frozen=True)
class TableReading:
    rows: list[list[str]]
    lines: Sequence[int]  # where each row starts
    error: str = ""

    @cached_property
    def header(self) -> list[str] | None:
        if place := header_below_facts(self.rows):
            return self.rows[place]
        return next((row for row in self.rows[:MOST_TITLE_ROWS] if len(row) > 1 and is_header(row)), None)

    @cached_property
    def width(self) -> int:
        """The header's if there is one, or else the commonest."""
        widths = Counter(len(row) for row in self.rows if any(row))
        return len(self.header) if self.header else max(widths, key=lambda width: (widths[width], width), default=1)

    @cached_property
    def odd_rows(self) -> list[int]:
        """Those of another width, apart from titles above the table and empty cells beside it."""
        width = self.width
        first = next((place for place, row in enumerate(self.rows[:MOST_TITLE_ROWS]) if len(row) == width), 0)
        rows = enumerate(self.rows[first:], first)
        return [place for place, row in rows if any(row[width:]) or (len(row) < width and "".join(row).strip())]

    @property
    def regularity(self) -> float:
        return 1 - len(self.odd_rows) / max(len(self.rows), 1)


def read_raw(lines: Sequence[str], separator: str) -> TableReading:
    bare = (line.removesuffix("\r") for line in lines)
    return TableReading([line.split(separator) if separator else [line] for line in bare], range(1, len(lines) + 1))


def is_spaced(lines: Sequence[str], separator: str) -> bool:
    """Whether a space follows each separator, before any quotation mark."""
    first, padded = next(iter(lines), ""), f"{separator} "
    return separator not in ("", "\t") and padded in first and is_header(first.split(padded))


def read_quoted(lines: Sequence[str], separator: str) -> TableReading:
    csv.field_size_limit(limits.FILE_BYTES)
    # A lone CR inside a line is text, which the csv module would refuse.
    ended = (line.removesuffix("\r").replace("\r", "\0") + "\n" for line in lines)
    spaced = is_spaced(lines, separator)
    reader = csv.reader(ended, delimiter=separator or "\x1f", strict=True, skipinitialspace=spaced)
    rows, starts = [], [1]
    try:
        for row in reader:
            rows.append([cell.replace("\0", "\r") for cell in row])
            starts.append(reader.line_num + 1)
    except csv.Error:
        return TableReading(rows, starts, f"the quoted cell that starts in line {starts[-1]} is not closed properly.")
    return TableReading(rows, starts)


def _has_doubled_marks(lines: Sequence[str], quoted: TableReading) -> bool:
    rows = zip(quoted.rows, quoted.lines, strict=False)
    return any('""' in lines[line - 1] and any('"' in cell for cell in row) for row, line in rows)


def _is_wrapped(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def _wraps_commas(cells: Sequence[str]) -> bool:
    """In a single column, a program that quotes cells quotes those, and only those, that hold a comma."""
    has_bare_comma = any("," in cell and '"' not in cell for cell in cells)
    return not has_bare_comma and any("," in cell or ";" in cell for cell in filter(_is_wrapped, cells))


def _is_quoted(lines: Sequence[str], raw: TableReading, quoted: TableReading, separator: str) -> bool:
    if quoted.error or quoted.regularity != raw.regularity:
        return not quoted.error and quoted.regularity > raw.regularity
    cells = [cell for cell in chain.from_iterable(raw.rows) if cell and not cell.isdigit()]
    if all(map(_is_wrapped, cells)):
        return len(cells) > 3 or is_header(quoted.rows[0]) or any('""' in cell[1:-1] for cell in cells)
    if quoted.width != raw.width:
        return True
    # A program that quotes cells quotes every one that holds a mark.
    has_bare_mark = any('"' in cell and '"' not in (cell[0], cell[-1]) for cell in cells)
    if has_bare_mark and len(raw.rows) == len(quoted.rows):
        return False
    return _has_doubled_marks(lines, quoted) or (not separator and _wraps_commas(cells))


def _is_damaged(raw: TableReading, quoted: TableReading, separator: str) -> bool:
    """Whether proper quoting breaks off, so that reading the marks as text would hide the damage."""
    if not (separator and quoted.error) or quoted.odd_rows:
        return False
    was_quoted = quoted.rows != raw.rows[: len(quoted.rows)]
    # In TSV, a mark that opens a cell is usually just text.
    return was_quoted and bool(raw.odd_rows) if separator == "\t" else was_quoted or bool(raw.odd_rows)


def split_cells(lines: Sequence[str], separator: str, quoted: bool | None) -> tuple[TableReading, bool | None]:
    """The rows, and whether they were read as quoted; `None` if that makes no difference."""
    if separator:
        limits.require(sum(line.count(separator) + 1 for line in lines), limits.CELLS, "cells")
    raw = read_raw(lines, separator)
    if quoted is False or not any(cell.startswith(('"', ' "')) for row in raw.rows for cell in row):
        return raw, quoted
    strict = read_quoted(lines, separator)
    if quoted or _is_damaged(raw, strict, separator) or _is_quoted(lines, raw, strict, separator):
        return strict, True
    return raw, False


class CellChange(NamedTuple):
    old: str
    new: str
    was_quoted: bool


# Says whether a changed cell is put in quotation marks. The second argument has the characters that call for it.
Quoting = Callable[[CellChange, str], bool]


def never(change: CellChange, special: str) -> bool:
    return False


def always(change: CellChange, special: str) -> bool:
    return True


def where_needed(change: CellChange, special: str) -> bool:
    return any(character in change.new for character in special)


def as_before(change: CellChange, special: str) -> bool:
    gained = set(change.new) - set(change.old)
    return change.was_quoted or change.new.startswith('"') or not gained.isdisjoint(special)


@dataclass(frozen=True)
class StoredTable:
    """A file's lines, and how they were read."""

    lines: Sequence[str]
    reading: TableReading
    separator: str
    quoted: bool | None  # `None` if it makes no difference

    def _cell_pattern(self) -> re.Pattern[str]:
        separator = re.escape(self.separator or "\0")
        padding = " *" if is_spaced(self.lines, self.separator) else ""
        wrapped = rf'{padding}"(?:[^"]++|"")*+"' if self.quoted else "(?!)"
        return re.compile(rf"(?:\A|(?<={separator}))(?:({wrapped})|[^{separator}]*)")

    @property
    def _special(self) -> str:
        return '"\r\n' + (self.separator or ",;\t")

    def spelled(self, row: Sequence[str], quoting: Quoting) -> str:
        """A whole row as a line of this file."""
        cells = []
        for cell in row:
            is_quoted = quoting(CellChange("", cell, was_quoted=False), self._special)
            cells.append('"' + cell.replace('"', '""') + '"' if is_quoted else cell)
        return self.separator.join(cells)

    def respelled(self, texts: Mapping[int, str], column: int, quoting: Quoting) -> list[str]:
        """The lines with new text in these rows of a column. One of them may now hold line breaks."""
        lines, pattern = dict(enumerate(self.lines)), self._cell_pattern()
        for row, text in texts.items():
            first = self.reading.lines[row] - 1
            end = self.reading.lines[row + 1] - 1 if self.quoted else first + 1
            whole = "\n".join([lines[first], *(lines.pop(line) for line in range(first + 1, end))])
            record = whole.removesuffix("\r")
            cells = self.reading.rows[row] or [""]
            line_end, old = whole[len(record) :], cells[column] if column < len(cells) else ""
            record += self.separator * (column + 1 - len(cells))
            cell = next(islice(pattern.finditer(record), column, None))
            padding = cell[0].index('"') if cell[1] else len(cell[0]) - len(old)
            if quoting(CellChange(old, text, bool(cell[1])), self._special):
                text = '"' + text.replace('"', '""').replace("\n", "\r\n" if "\r\n" in cell[0] else "\n") + '"'
            lines[first] = record[: cell.start() + padding] + text + record[cell.end() :] + line_end
        return list(lines.values())
