"""TSV and CSV."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bleugui.formats.base import Content, Edit, InputFile, Patched, WritableFormat
from bleugui.formats.catalog import CSV, TSV
from bleugui.formats.limits import Unreadable
from bleugui.formats.role_words import is_id_heading
from bleugui.formats.tables.cells import (
    Quoting,
    StoredTable,
    TableReading,
    always,
    as_before,
    never,
    read_quoted,
    read_raw,
    split_cells,
    where_needed,
)
from bleugui.formats.tables.columns import columns_of
from bleugui.formats.tables.guard import guarded, unguarded
from bleugui.formats.tables.headings import MOST_TITLE_ROWS, is_header
from bleugui.formats.tables.sheet_marks import place_of
from bleugui.formats.text import split_lines, wrapped_by_excel
from bleugui.formats.text_patch import encoded

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "none": ""}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE)
_SAMPLE_LINES = 400
_CANNOT_HOLD = "The file does not quote its cells, so a cell cannot hold a separator or a line break."
_OTHER_QUOTING = "With this text, it would no longer be clear which quotation marks of the file belong to the cells."


def _choose_separator(lines: Sequence[str], file: InputFile) -> str:
    def merit(separator: str) -> tuple[bool, float]:
        readings = [parse(lines[:_SAMPLE_LINES], separator) for parse in (read_raw, read_quoted)]
        # Commas inside properly quoted cells are no separators.
        if separator != "\t" and not readings[1].error and readings[1].width == 1:
            return False, 0
        tables = [reading for reading in readings if reading.width > 1 and reading.rows]
        rows = (row for table in tables for row in table.rows[:MOST_TITLE_ROWS])
        has_header = any(len(row) > 1 and is_header(row, file.wanted) for row in rows)
        return has_header, max((table.regularity for table in tables), default=0)

    if file.suffix not in (".csv", ".txt", "") and any("\t" in line for line in lines[:_SAMPLE_LINES]):
        return "\t"
    merits = {separator: merit(separator) for separator in "\t;,|"}
    best = max(merits, key=merits.__getitem__)
    has_header, regularity = merits[best]
    # A .tsv without tabs is a single column, unless a header says otherwise.
    return best if has_header or (regularity >= 0.75 and file.suffix not in (".tsv", ".tab")) else ""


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
    return len(whole) > 1 and all("\t" in line.strip() for line in whole) and not read_raw(whole, "\t").odd_rows


def _check_widths(reading: TableReading) -> list[tuple[str, str]]:
    """A row that is too long is refused; the first that is too short gets a remark."""
    notices = []
    for place in reading.odd_rows:
        counts = f"line {reading.lines[place]} has {len(reading.rows[place])} cells where the table has {reading.width}"
        if len(reading.rows[place]) > reading.width:
            raise Unreadable(f"{counts}. A segment may hold the separator, or the quoting may be broken.")
        notices.append(("short_rows", f"{counts}; the missing ones count as empty. Was the file cut short?"))
    return notices[:1]


def _trimmed(rows: Sequence[list[str]]) -> list[list[str]]:
    """Without empty cells at their ends, which are the same as none."""
    return [row[: max((place + 1 for place, cell in enumerate(row) if cell), default=0)] for row in rows]


def _quotings(table: StoredTable) -> list[Quoting]:
    """In the order in which they are tried."""
    if table.quoted is not None:
        return [as_before, where_needed, always] if table.quoted else [never]
    return [never, where_needed] if table.separator in ("\t", "") else [where_needed, never]


class Csv(WritableFormat):
    can_be_utf8 = True

    def _table(self, text: str, file: InputFile) -> StoredTable:
        lines, options = split_lines(text), file.options
        stored = list(lines)
        declared = _DECLARED.match(lines[0]) if lines else None
        if declared:
            lines[0] = ""
        elif text.startswith("```") and "```" in (ends := [line.strip() for line in lines[1:]]):
            lines[0] = lines[1 + ends.index("```")] = ""  # the fence around a table from a chatbot
        if options.separator is not None:
            separator = SEPARATORS.get(options.separator, options.separator)
        else:
            separator = declared[1] if declared else _choose_separator(lines, file)
        if len(separator) > 1 or separator in ('"', "\r", "\n"):
            raise Unreadable(f"{separator!r} cannot separate cells. Use {', '.join(SEPARATORS)} or one character.")
        reading, quoted = split_cells(lines, separator, options.quoted)
        if reading.error:
            raise Unreadable(reading.error)
        if reading.header and all(cell.startswith(" ") for cell in reading.header[1:]):  # a space after each separator
            reading = replace(reading, rows=[[cell.removeprefix(" ") for cell in row] for row in reading.rows])
        return StoredTable(stored, reading, separator, quoted)

    def read(self, file: InputFile) -> Content:
        table, options = self._table(file.decoded.text, file), file.options
        reading, separator, quoted = table.reading, table.separator, table.quoted
        notices = _check_widths(reading)
        if quoted is False and options.quoted is None and separator != "\t":
            notices.append(("quoting", "quotation marks at the start of a cell were kept as part of the text."))
        has_guards = "'" in file.decoded.text
        content = columns_of([list(map(unguarded, row)) for row in reading.rows] if has_guards else reading.rows, file)
        name = next((name for name, known in SEPARATORS.items() if known == separator), separator)
        choices = replace(content.choices, separator=name, quoted=bool(quoted))
        return replace(content, choices=choices, notices=[*content.notices, *notices]).decoded_as(file.decoded)

    def _rows_afresh(self, text: str, file: InputFile) -> list[list[str]] | None:
        """What a file with this text would be read as, by someone who does not know where it came from."""
        is_named = file.suffix in (*CSV.suffixes, *TSV.suffixes) or file.options.separator is not None
        try:
            return _trimmed(self._table(text, file).reading.rows) if is_named or looks_like_table(text) else None
        except Unreadable:
            return None

    def _written(self, file: InputFile, table: StoredTable, column: int, texts: Mapping[int, str]) -> str | None:
        """Quoting is recognised by evidence, which an edit can add or take away, so each spelling is read again."""
        rows, old = list(table.reading.rows), file.decoded.text
        for row, text in texts.items():
            rows[row] = [*(rows[row] + [""] * column)[:column], text, *rows[row][column + 1 :]]
        expected = _trimmed(rows)
        line_end = "\r" if "\r" in old and "\n" not in old else "\n"
        attempts = [(texts, quoting) for quoting in _quotings(table)]
        if table.quoted and not table.separator:  # a single column needs no quoting once its evidence is gone
            attempts.append(({row: "".join(cells) for row, cells in enumerate(rows)}, never))
        for cells, quoting in attempts:
            lines = table.respelled(cells, column, quoting)
            new = ("\n".join(lines) + "\n" * (old.endswith(line_end) or not lines[-1])).replace("\n", line_end)
            if self._rows_afresh(new, file) == expected:
                return new
        return None

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        table, place = self._table(file.decoded.text, file), place_of(content.columns[column].letter)
        unplaced: dict[int, str] = {}
        segments = content.columns[column].segments
        stored = {}
        for row, edit in edits.items():
            old = "".join(table.reading.rows[content.table_rows[row]][place : place + 1])
            stored[row] = edit.text if unguarded(old) == old else guarded(edit.text)
        breaking = [row for row, edit in edits.items() if not set(edit.text).isdisjoint("\n" + table.separator)]
        with_marks = [row for row, edit in edits.items() if '"' in edit.text + segments[row]]
        # All the edits, or else those that the quoting can hold, or else those that leave its evidence alone.
        stages = [([], ""), ([] if table.quoted else breaking, _CANNOT_HOLD), (with_marks, _OTHER_QUOTING)]
        for left_out, reason in stages:
            unplaced = dict.fromkeys(left_out, reason) | unplaced
            texts = {content.table_rows[row]: stored[row] for row in edits if row not in unplaced}
            if texts and (text := self._written(file, table, place, texts)) is not None:
                return Patched(encoded(text, file.decoded), unplaced)
        return Patched(file.data, dict.fromkeys(edits, _OTHER_QUOTING) | unplaced)

    def stored_rows(self, file: InputFile) -> list[list[str]]:
        """All the file's cells, with its titles and headings."""
        return self._table(file.decoded.text, file).reading.rows

    def with_rows(self, file: InputFile, rows: Sequence[list[str]]) -> bytes:
        """The file with these in place of its stored rows, in its encoding and with its separator."""
        table, line_end = self._table(file.decoded.text, file), "\r\n" if "\r\n" in file.decoded.text else "\n"
        for quoting in (*_quotings(table), always):
            lines = [table.spelled(row, quoting) for row in rows]
            if _DECLARED.match(table.lines[0]):
                lines[0] = f"sep={table.separator}"
            text = "".join(line + line_end for line in lines)
            if self._rows_afresh(text, file) == _trimmed(rows):
                break
        return ("\ufeff" * file.decoded.bom + text).encode(file.decoded.codec)


def is_from_excel(text: str, file: InputFile) -> bool:
    """Whether the quoting shows one column that Excel saved as text."""
    wrapped, is_wide = wrapped_by_excel(text), file.decoded.codec.startswith("utf-16")
    # Speech is wrapped in marks too, but nobody doubles them. "Unicode Text" is UTF-16, which is evidence itself.
    doubled = sum(cell.count('""') for cell in wrapped)
    if file.options.quoted is not None:  # it may be meant for another file, so it needs some evidence too
        return file.options.quoted and bool(doubled or (wrapped and is_wide))
    return doubled >= (2 if is_wide else 6)


class ExcelText(Csv):
    """One column that Excel saved as text. It has no tab to show that it is a table, only its quoting."""

    def _table(self, text: str, file: InputFile) -> StoredTable:
        lines = split_lines(text)
        return StoredTable(lines, read_quoted(lines, ""), "", quoted=True)

    def _rows_afresh(self, text: str, file: InputFile) -> list[list[str]] | None:
        if looks_like_table(text):
            return None
        table = self._table(text, file)
        if not is_from_excel(text, file):
            table = replace(table, reading=read_raw(table.lines, ""))
        return _trimmed(table.reading.rows)

    def read(self, file: InputFile) -> Content:
        table = self._table(file.decoded.text, file)
        if not is_from_excel(file.decoded.text, file):  # a corrected copy may be plain text
            table = replace(table, reading=read_raw(table.lines, ""))
        content = columns_of(table.reading.rows, file)
        [column] = content.columns
        named = column if content.choices.header else replace(column, name="text")
        return replace(content, columns=[named], choices=replace(content.choices, quoted=True)).decoded_as(file.decoded)
