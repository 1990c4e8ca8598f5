"""TSV and CSV. Quotation marks are the data here, so cells count as quoted only on evidence."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bleugui.readers import limits
from bleugui.readers.document import Content, Payload
from bleugui.readers.formats.text import split_lines
from bleugui.readers.limits import Unreadable
from bleugui.readers.role_words import is_id_heading
from bleugui.readers.tables import MOST_TITLE_ROWS, columns_of, is_header

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "none": ""}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE)
_SAMPLE_LINES = 400


@dataclass(frozen=True)
class _Reading:
    rows: list[list[str]]
    lines: Sequence[int]  # where each row starts
    error: str = ""

    @cached_property
    def width(self) -> int:
        """The header's if there is one, or else the commonest."""
        header = next((row for row in self.rows[:MOST_TITLE_ROWS] if len(row) > 1 and is_header(row)), None)
        widths = Counter(len(row) for row in self.rows if any(row))
        return len(header) if header else max(widths, key=lambda width: (widths[width], width), default=1)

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


def _raw(lines: Sequence[str], separator: str) -> _Reading:
    bare = (line.removesuffix("\r") for line in lines)
    return _Reading([line.split(separator) if separator else [line] for line in bare], range(1, len(lines) + 1))


def _quoted(lines: Sequence[str], separator: str) -> _Reading:
    csv.field_size_limit(limits.FILE_BYTES)
    # A lone CR inside a line is text, which the csv module would refuse.
    ended = (line.removesuffix("\r").replace("\r", "\0") + "\n" for line in lines)
    spaced = (
        bool(separator)
        and separator != "\t"
        and any(is_header(line.split(f"{separator} ")) and f"{separator} " in line for line in lines[:1])
    )
    reader = csv.reader(ended, delimiter=separator or "\x1f", strict=True, skipinitialspace=spaced)
    rows, starts = [], [1]
    try:
        for row in reader:
            rows.append([cell.replace("\0", "\r") for cell in row])
            starts.append(reader.line_num + 1)
    except csv.Error:
        return _Reading(rows, starts, f"the quoted cell that starts in line {starts[-1]} is not closed properly.")
    return _Reading(rows, starts)


def _is_quoted(lines: Sequence[str], raw: _Reading, quoted: _Reading, separator: str) -> bool:
    if quoted.error or quoted.regularity < raw.regularity:
        return False
    if quoted.regularity > raw.regularity:
        return True
    cells = [cell for row in raw.rows for cell in row if cell and not cell.isdigit()]
    wrapped = [cell for cell in cells if len(cell) > 1 and cell[0] == cell[-1] == '"']
    if len(wrapped) == len(cells):
        return len(cells) > 3 or is_header(quoted.rows[0]) or any('""' in cell[1:-1] for cell in wrapped)
    # A program that quotes cells quotes every one that holds a mark.
    if any('"' in cell and not (cell[0] == '"' or cell[-1] == '"') for cell in cells) and len(raw.rows) == len(
        quoted.rows
    ):
        return quoted.width != raw.width
    doubled = any(
        '"' in cell and line.count('""')
        for row, at in zip(quoted.rows, quoted.lines, strict=False)
        for line in [lines[at - 1]]
        for cell in row
    )
    has_comma = not separator and any("," in cell or ";" in cell for cell in wrapped)
    bare_comma = not separator and any("," in cell and '"' not in cell for cell in cells)
    return doubled or quoted.width != raw.width or (has_comma and not bare_comma)


def _parse(lines: Sequence[str], separator: str, quoted: bool | None) -> tuple[_Reading, bool | None]:
    """The rows, and whether they were read as quoted; `None` if that makes no difference."""
    if separator:
        limits.require(sum(line.count(separator) + 1 for line in lines), limits.CELLS, "cells")
    raw = _raw(lines, separator)
    if quoted is False or not any(cell.startswith(('"', ' "')) for row in raw.rows for cell in row):
        return raw, quoted
    strict = _quoted(lines, separator)
    # Raw rows that do not line up, after rows that were properly quoted: the file is damaged.
    is_damaged = (
        strict.error
        and not strict.odd_rows
        and (raw.odd_rows or (separator != "\t" and strict.rows != raw.rows[: len(strict.rows)]))
    )
    if quoted or (is_damaged and separator and (separator != "\t" or strict.rows != raw.rows[: len(strict.rows)])):
        return strict, True
    return (strict, True) if _is_quoted(lines, raw, strict, separator) else (raw, False)


def _choose_separator(lines: Sequence[str], payload: Payload) -> str:
    def merit(separator: str) -> tuple[bool, float]:
        readings = [parse(lines[:_SAMPLE_LINES], separator) for parse in (_raw, _quoted)]
        # Commas inside properly quoted cells are no separators.
        if separator != "\t" and not readings[1].error and readings[1].width == 1:
            return False, 0
        tables = [reading for reading in readings if reading.width > 1 and reading.rows]
        rows = (row for table in tables for row in table.rows[:MOST_TITLE_ROWS])
        has_header = any(len(row) > 1 and is_header(row, payload.wanted) for row in rows)
        return has_header, max((table.regularity for table in tables), default=0)

    if payload.suffix not in (".csv", ".txt", "") and any("\t" in line for line in lines[:_SAMPLE_LINES]):
        return "\t"
    merits = {separator: merit(separator) for separator in "\t;,|"}
    best = max(merits, key=merits.__getitem__)
    has_header, regularity = merits[best]
    # A .tsv without tabs is a single column, unless a header says otherwise.
    return best if has_header or (regularity >= 0.75 and payload.suffix not in (".tsv", ".tab")) else ""


def looks_like_table(text: str) -> bool:
    """For a file whose name does not say so."""
    lines = [line for line in split_lines(text[:50_000])[:_SAMPLE_LINES] if line.strip()]
    if not lines:
        return False
    if _DECLARED.match(lines[0]):
        return True
    for separator in "\t;,":
        names = [cell.strip('"\r') for cell in lines[0].split(separator)]
        if sum(is_header([name]) or is_id_heading(name) for name in names) > 1 and len(lines) > 1:
            return True
    whole = lines[:-1] if len(text) > 50_000 else lines
    return len(whole) > 1 and all("\t" in line.strip() for line in whole) and not _raw(whole, "\t").odd_rows


def read(payload: Payload) -> Content:
    lines, options = split_lines(payload.decoded.text), payload.options
    declared = _DECLARED.match(lines[0]) if lines else None
    if declared:
        lines[0] = ""
    if options.separator is not None:
        separator = SEPARATORS.get(options.separator, options.separator)
    else:
        separator = declared[1] if declared else _choose_separator(lines, payload)
    if len(separator) > 1 or separator in ('"', "\r", "\n"):
        raise Unreadable(f"{separator!r} cannot separate cells. Use {', '.join(SEPARATORS)} or one character.")
    reading, quoted = _parse(lines, separator, options.quoted)
    if reading.error:
        raise Unreadable(reading.error)
    header = next((row for row in reading.rows[:MOST_TITLE_ROWS] if len(row) > 1 and is_header(row)), None)
    if header and all(cell.startswith(" ") for cell in header[1:]):  # typed with a space after each separator
        reading = replace(reading, rows=[[cell.removeprefix(" ") for cell in row] for row in reading.rows])
    remarks: list[tuple[str, str]] = []
    for place in reading.odd_rows:
        counts = f"line {reading.lines[place]} has {len(reading.rows[place])} cells where the table has {reading.width}"
        if len(reading.rows[place]) > reading.width:
            raise Unreadable(f"{counts}. A sentence may hold the separator, or the quoting may be broken.")
        remarks = remarks or [("short_rows", f"{counts}; the missing ones count as empty. Was the file cut short?")]
    if quoted is False and options.quoted is None and separator != "\t":
        remarks.append(("quoting", "quotation marks at the start of a cell were kept as part of the text."))
    content = columns_of(reading.rows, payload)
    name = next((name for name, known in SEPARATORS.items() if known == separator), separator)
    choices = replace(content.choices, separator=name, quoted=bool(quoted))
    return replace(content, choices=choices, remarks=[*content.remarks, *remarks]).decoded_as(payload.decoded)
