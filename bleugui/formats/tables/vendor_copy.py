"""A copy of a table of several vendors that one of them may see.

A workbook repeats its cells in many places, such as charts and pivot caches. So the copy is not searched for
secrets: it gets only the parts and elements that are named here.
"""

import io
import zipfile
from bisect import bisect_left
from collections.abc import Collection

from bleugui.formats.base import Content, FileColumn, InputFile
from bleugui.formats.delimited import Csv
from bleugui.formats.detect import detect
from bleugui.formats.limits import Unreadable
from bleugui.formats.package import links_of, links_part
from bleugui.formats.patching import NotWritten
from bleugui.formats.role_words import is_id_heading, role_of_heading, words_in
from bleugui.formats.tables.headings import language_in
from bleugui.formats.tables.sheet_marks import Address, letter_of, place_of
from bleugui.formats.tables.xlsx import WORKBOOK, XlsxSheet, area_of
from bleugui.formats.xml import Element, children, descendants, name_of, parse
from bleugui.model.column import ReadOptions, Role
from bleugui.wording import distinct

_QUOTATION = 12  # characters from which a rival's text counts as quoted within a longer cell
_CONTENT_TYPES = "[Content_Types].xml"
_IN_SHEET = (
    "sheetPr sheetViews sheetFormatPr cols sheetData sheetProtection autoFilter mergeCells printOptions pageMargins "
    "pageSetup"
)
_IN_STYLES = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles colors"


def _name_words(column: FileColumn) -> set[str]:
    """The words of a heading that say whose the column is."""
    words = set() if column.name == column.letter else words_in(column.name)
    return {word for word in words if len(word) > 1 and not (role_of_heading(word, strict=True) or language_in(word))}


class _Secrets:
    """Which columns go, and which of the other cells would give a rival away."""

    def __init__(self, content: Content, own: str, others: Collection[str]) -> None:
        columns = dict(zip(distinct(column.name for column in content.columns), content.columns, strict=True))
        if missing := {own, *others} - columns.keys():
            raise NotWritten(f"the original no longer has the column “{min(missing)}”")
        self._rivals = [columns.pop(name) for name in set(others) - {own}]
        self._names = set().union(*map(_name_words, self._rivals)) - words_in(own)
        self._headings = {column.name for column in columns.values()}
        self.segment_of = {row: segment for segment, row in enumerate(content.table_rows)}
        self.own = place_of(columns[own].letter)
        self.removed = {place_of(rival.letter) for rival in self._rivals}
        self._known: dict[int, FileColumn] = {}  # the columns that cannot have come from a rival's
        for name, column in columns.items():
            if name == own or column.role in (Role.SOURCE, Role.REFERENCE) or is_id_heading(name):
                self._known[place_of(column.letter)] = column
            elif self.names_rival(name):
                self.removed.add(place_of(column.letter))

    def names_rival(self, text: str) -> bool:
        return not self._names.isdisjoint(words_in(text) | words_in(text.casefold()))

    def is_heading(self, text: str) -> bool:
        return " ".join(text.split()) in self._headings

    def may_be_worked_out(self, address: Address) -> bool:
        """Whether a formula's result may stay here. Elsewhere it could repeat any cell of the workbook."""
        column = self._known.get(address[1])
        is_needed = address[1] == self.own or (column is not None and column.role is not Role.REFERENCE)
        return is_needed and address[0] in self.segment_of

    def betrays(self, address: Address, text: str) -> bool:
        """Whether a cell of a column that stays names a rival, or quotes one."""
        segment = self.segment_of.get(address[0])
        if not text or (segment is not None and address[1] in self._known):
            return False
        if segment is None:
            return self.names_rival(text)
        theirs = {rival.segments[segment].strip() for rival in self._rivals}
        theirs -= {column.segments[segment].strip() for column in self._known.values()}
        is_quoted = text.strip() in theirs or any(len(each) >= _QUOTATION and each in text for each in theirs)
        return is_quoted or self.names_rival(text)


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _keep_only(parent: Element, names: str) -> None:
    for element in list(parent):
        if name_of(element) not in names.split():
            parent.remove(element)


def _forget(element: Element, *names: str) -> None:
    for name in names:
        element.attrib.pop(name, "")


class _SheetCopy:
    """Changes the sheet's parsed parts into those of the copy."""

    def __init__(self, sheet: XlsxSheet, secrets: _Secrets) -> None:
        self._sheet, self._secrets, self._marks = sheet, secrets, sheet.marks()
        self._cells = dict(sheet.cells())
        if len(self._cells) != sum(1 for _ in descendants(sheet.root, "c")):
            raise NotWritten("its sheet is damaged: two cells have the same address")
        hidden = {column for column in {column for _, column in self._cells} if self._marks.hides_column(column)}
        self._removed = (secrets.removed | hidden) - {secrets.own}
        self._in_order = sorted(self._removed)

    def _moved(self, column: int) -> int:
        """Where a column is in the copy, or where the next one that stays is."""
        return column - bisect_left(self._in_order, column)

    def _move_area(self, element: Element, least: int) -> None:
        """Narrows its `ref`, and removes it if fewer cells than this are left."""
        rows, columns = area_of(element.get("ref", ""))
        left, end = self._moved(columns.start), self._moved(columns.stop)
        if len(rows) * (end - left) < least:
            _remove(element)
        else:
            element.set("ref", f"{letter_of(left)}{rows.start + 1}:{letter_of(end - 1)}{rows.stop}")

    def _keep_merged_text(self) -> None:
        """A merged cell's text is stored in its first column, which may go while the vendor's own stays."""
        for merge in descendants(self._sheet.root, "mergeCell"):
            rows, columns = area_of(merge.get("ref", ""))
            first = rows.start, columns.start
            if self._secrets.own in columns and columns.start in self._removed and first in self._cells:
                kept = rows.start, next(column for column in columns if column not in self._removed)
                if kept in self._cells:
                    _remove(self._cells[kept])
                self._cells[kept] = self._cells.pop(first)

    def _worked_out(self) -> set[Address]:
        """The cells that hold a formula's result. An array formula stands only in the first of its cells."""
        found, arrays = set[Address](), []
        for address, cell in self._cells.items():
            for formula in children(cell, "f"):
                found.add(address)
                if formula.get("ref") and formula.get("t") != "shared":
                    arrays.append(area_of(formula.get("ref", "")))
        for rows, columns in arrays:
            if len(rows) * len(columns) > 1:
                found.update(address for address in self._cells if address[0] in rows and address[1] in columns)
        return found

    def _is_secret(self, address: Address, is_worked_out: bool) -> bool:
        secrets, row = self._secrets, address[0]
        text = "".join(text for text, _ in self._sheet.texts_of(self._cells[address]))
        if secrets.betrays(address, text):
            return True
        if row not in secrets.segment_of and secrets.is_heading(text):
            return False
        is_unseen = row not in secrets.segment_of and self._sheet.rows[row].get("hidden") in ("1", "true")
        return is_unseen or (is_worked_out and not secrets.may_be_worked_out(address))

    def _copy_cells(self) -> None:
        self._keep_merged_text()
        worked_out, strings = self._worked_out(), dict[Element, int]()
        for (row, column), cell in self._cells.items():
            if column in self._removed:
                _remove(cell)
                continue
            if self._is_secret((row, column), (row, column) in worked_out):
                _keep_only(cell, "")
                _forget(cell, "t")
            _keep_only(cell, "v is")
            _forget(cell, "cm", "vm")
            cell.set("r", f"{letter_of(self._moved(column))}{row + 1}")
            if cell.get("t") == "s" and (string := self._sheet.string_of(cell)) is not None:
                cell[0].text = str(strings.setdefault(string, len(strings)))
        for element in self._sheet.rows.values():
            _forget(element, "spans")
        self._sheet.strings[:] = list(strings)
        _forget(self._sheet.strings, "count", "uniqueCount")

    def _copy_widths(self, widths: Element) -> None:
        for span in list(widths):
            bounds = span.get("min", ""), span.get("max", "")
            first, last = map(int, bounds) if all(map(str.isdecimal, bounds)) else (1, 0)
            span.set("min", str(self._moved(first - 1) + 1))
            span.set("max", str(self._moved(last)))
            if self._marks.hides_column(first - 1) or self._moved(first - 1) >= self._moved(last):
                _remove(span)

    def _copy_views(self) -> None:
        for view in self._sheet.root.iterfind("{*}sheetViews/{*}sheetView"):
            _forget(view, "topLeftCell")
            view.set("workbookViewId", "0")
            frozen = [pane for pane in children(view, "pane") if pane.get("state", "").startswith("frozen")]
            view[:] = frozen
            for pane in frozen:
                splits = (pane.get(name, "").partition(".")[0] for name in ("xSplit", "ySplit"))
                across, down = (int(split) if split.isdecimal() else 0 for split in splits)
                pane.set("xSplit", str(self._moved(across)))
                pane.set("topLeftCell", f"{letter_of(self._moved(across))}{down + 1}")
                if across and not self._moved(across):
                    pane.set("activePane", "bottomLeft")

    def _copy_layout(self) -> None:
        root = self._sheet.root
        _keep_only(root, _IN_SHEET)
        self._copy_views()
        for element in list(root):
            links = [str(name) for name in element.attrib if str(name).endswith("}id")]
            _forget(element, "codeName", "filterMode", *links)
            name = name_of(element)
            if name == "autoFilter":
                _keep_only(element, "")  # its criteria quote cells
                self._move_area(element, least=1)
            elif name == "cols":
                self._copy_widths(element)
            elif name == "mergeCells":
                _forget(element, "count")
                for merge in list(element):
                    self._move_area(merge, least=2)
            if name in ("cols", "mergeCells") and not len(element):
                _remove(element)

    def _copy_styles(self) -> None:
        styles = self._sheet.styles
        _keep_only(styles, _IN_STYLES)
        for code in descendants(styles, "numFmt"):
            if self._secrets.names_rival(code.get("formatCode", "")):
                code.set("formatCode", "General")
        for number, style in enumerate(descendants(styles, "cellStyle")):
            if self._secrets.names_rival(style.get("name", "")):
                style.set("name", f"Style {number}")

    def _copy_workbook(self) -> None:
        workbook, entry = self._sheet.workbook, self._sheet.entry
        _keep_only(workbook, "workbookPr bookViews sheets")
        for element in workbook:
            _forget(element, "codeName")
            element[:] = [entry] if name_of(element) == "sheets" else list(element)[:1]
        for view in descendants(workbook, "workbookView"):
            _forget(view, "activeTab", "firstSheet")
        _forget(entry, "state")
        if self._secrets.names_rival(entry.get("name", "")):
            entry.set("name", "Sheet1")

    def parts(self) -> dict[str, Element]:
        """Each part of the copy by its name, with the lists of parts that make them a package."""
        self._copy_cells()
        self._copy_layout()
        self._copy_styles()
        self._copy_workbook()
        sheet, archive = self._sheet, self._sheet.archive
        parts = {WORKBOOK: sheet.workbook, sheet.part: sheet.root}
        parts |= {sheet.strings_part: sheet.strings, sheet.styles_part: sheet.styles}
        for link in sheet.links:
            if link.kind == "theme" and not links_of(archive, link.part):  # the styles' colours and fonts
                parts[link.part] = parse(archive.read(link.part))
        for owner in ("", WORKBOOK):
            if links_part(owner) in archive.names:
                kept = {link.id for link in links_of(archive, owner) if link.part in parts}
                links = parts[links_part(owner)] = parse(archive.read(links_part(owner)))
                links[:] = [link for link in links if link.get("Id") in kept]
        if _CONTENT_TYPES in archive.names:
            names = {"", *(f"/{name}".casefold() for name in parts)}
            types = parts[_CONTENT_TYPES] = parse(archive.read(_CONTENT_TYPES))
            types[:] = [each for each in types if each.get("PartName", "").casefold() in names]
        return {name: parts[name] for name in archive.names if name in parts}


def _workbook_without(sheet: XlsxSheet, secrets: _Secrets) -> bytes:
    from lxml import etree

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name, root in _SheetCopy(sheet, secrets).parts().items():
            data = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            copy.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _text_without(format: Csv, file: InputFile, secrets: _Secrets) -> bytes:
    rows = []
    for row, cells in enumerate(format.stored_rows(file)):
        kept = [(column, cell) for column, cell in enumerate(cells) if column not in secrets.removed]
        rows.append(["" if secrets.betrays((row, column), cell) else cell for column, cell in kept])
    return format.with_rows(file, rows)


def without_columns(data: bytes, suffix: str, options: ReadOptions, *, own: str, others: Collection[str]) -> bytes:
    """An XLSX, CSV or TSV file for the vendor of the column `own`, with nothing of the columns `others`.

    Columns are named as they were read. Of a workbook, only the visible cells of that sheet stay, with their looks.
    Raises `NotWritten` for a file of any other format.
    """
    try:
        entry, file = detect(InputFile(data, suffix, options))
        format = entry.load()
        if not isinstance(format, Csv) and not file.has_part(WORKBOOK):
            raise NotWritten("the other vendors' texts cannot be taken out of a file of this format")
        content = format.read(file)
        secrets = _Secrets(content, own, others)
        if isinstance(format, Csv):
            copy = _text_without(format, file, secrets)
        else:
            assert file.archive is not None
            copy = _workbook_without(XlsxSheet(file.archive, content.choices.sheet or ""), secrets)
    except Unreadable as error:
        raise NotWritten(f"it could not be read again: {str(error).rstrip('.')}") from error
    if file.data is not data and not data.startswith(b"\x1f\x8b"):
        raise NotWritten("the table is in an archive, which may hold other files")
    return file.wrap(copy)
