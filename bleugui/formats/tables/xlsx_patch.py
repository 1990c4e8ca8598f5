"""Writing text into the cells of an XLSX sheet. Every other cell and part stays as it is."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property

from bleugui.formats import xml_patch
from bleugui.formats.archives import Archive
from bleugui.formats.base import Content, Edit, Patched, Unplaceable
from bleugui.formats.pieces import Run, narrowed, placed
from bleugui.formats.tables.sheet_marks import letter_of, place_of
from bleugui.formats.tables.xlsx import WORKBOOK, Area, XlsxSheet, area_of, escaped, numbered, runs_of
from bleugui.formats.xml import XML, Element, child, children, descendants, name_of
from bleugui.formats.xml_patch import Slot, XmlPatch
from bleugui.model.tags import replacements

_MOST_CHARACTERS = 32_767
_BINARY = "The workbook is in Excel's binary format. Save it as an ordinary .xlsx file first."
_FORMULA = "The cell {cell} is worked out by a formula, which the text would replace."
_NO_TEXT = "The cell {cell} holds a number, a date or another value that is not text."
_MERGED = "The cell {cell} is merged with others, which would change too."
_TOO_LONG = "The text is longer than the 32,767 characters that the cell {cell} can hold."


def _excel_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _add(parent: Element, name: str) -> Element:
    """A new child, after the texts and before any phonetic guides."""
    element = parent.makeelement(str(parent.tag).removesuffix(name_of(parent)) + name)
    parent.insert(len(list(children(parent, "t", "r", "rPr"))), element)
    return element


def _add_run(string: Element, cell_is_struck: bool) -> Element:
    """The `t` element of a new run that is not struck out, at the end of the text."""
    for plain in list(children(string, "t")):  # Excel takes either plain text or runs
        _add(string, "r").append(plain)
    run = _add(string, "r")
    if cell_is_struck:
        _add(_add(run, "rPr"), "strike").set("val", "0")
    return _add(run, "t")


def _move_guides(string: Element, old: str, new: str) -> None:
    """A phonetic guide (furigana) follows its characters, and goes if they are changed."""
    for guide in list(children(string, "rPh")):
        bounds = guide.get("sb", ""), guide.get("eb", "")
        if not all(map(str.isdecimal, bounds)):
            continue
        first, last = map(int, bounds)
        shift, is_changed = 0, False
        for change in replacements(old, new):
            start, end, text = narrowed(change, old)  # words of Japanese are not spaced, so a change may span several
            if _excel_length(old[:end]) <= first:
                shift += _excel_length(text) - _excel_length(old[start:end])
            elif _excel_length(old[:start]) < last:
                is_changed = True
        if is_changed:
            string.remove(guide)
        else:
            guide.set("sb", str(first + shift))
            guide.set("eb", str(last + shift))


def _markup(element: Element, parent: Element | None) -> str:
    """Without the namespaces that its place in the file declares already."""
    from lxml import etree

    markup = etree.tostring(element, encoding="unicode", with_tail=False)
    start_tag, bracket, rest = markup.partition(">")
    for prefix, name in ({} if parent is None else parent.nsmap).items():
        start_tag = start_tag.replace(f' xmlns:{prefix}="{name}"' if prefix else f' xmlns="{name}"', "")
    return start_tag + bracket + rest


def _rewritten(string: Element, cell_is_struck: bool, segment: str, edit: Edit) -> str:
    """The markup of an `si` or `is` element with the edit in it. Struck-out words stay. Raises `Unplaceable`."""
    copy = deepcopy(string)
    stored = runs_of(copy, cell_is_struck)
    runs = []
    for run in stored:
        if not run.is_struck:
            look = None if run.font is None else tuple((part.tag, *part.items()) for part in run.font)
            runs.append(Run(run.text, run.element, look or None))
    texts = placed(runs or [Run("", _add_run(copy, cell_is_struck))], segment, edit)
    for element in copy.iter("{*}t"):
        if element in texts:
            element.text = escaped(texts[element])
            if texts[element] != texts[element].strip() or "\n" in texts[element]:
                element.set(f"{XML}space", "preserve")
    if child(copy, "rPh") is not None:
        _move_guides(copy, "".join(run.text for run in stored), "".join(run.text for run in runs_of(copy)))
    return _markup(copy, string.getparent())


class _ColumnWriter:
    def __init__(self, sheet: XlsxSheet, column: int, filled_rows: set[int]) -> None:
        self._sheet, self._column, self._filled_rows = sheet, column, filled_rows
        self._root, self._rows = sheet.root, sheet.rows
        self._patch = XmlPatch(sheet.data, self._root)
        self._prefix = f"{self._root.prefix}:" if self._root.prefix else ""
        self._row_places = sorted(self._rows)
        self._merged = self._areas("mergeCell")
        self._formulas = self._areas("f")  # an array formula stands only in the first of its cells
        self._added: dict[str, int] = {}  # a shared string is never changed, because other cells may use it

    def _areas(self, name: str) -> dict[int, Area]:
        """Those that this column crosses, by each of their rows."""
        elements = (element for element in descendants(self._root, name) if element.get("t") != "shared")
        areas = (area_of(element.get("ref", "")) for element in elements)
        end = max(self._row_places[-1], max(self._filled_rows, default=0)) + 1
        return {
            row: area
            for area in areas
            if self._column in area.columns
            for row in range(area.rows.start, min(area.rows.stop, end))
        }

    @cached_property
    def _column_style(self) -> str | None:
        for span in descendants(self._root, "col"):
            first, last = span.get("min", ""), span.get("max", "")
            if first.isdecimal() and last.isdecimal() and int(first) <= self._column + 1 <= int(last):
                return span.get("style")
        return None

    def _element(self, name: str, content: str, attributes: str = "") -> str:
        return f"<{self._prefix}{name}{attributes}>{content}</{self._prefix}{name}>"

    def _inline(self, text: str, style: str | None) -> str:
        content = self._element("t", xml_patch.escaped(escaped(text)), ' xml:space="preserve"')
        if style in self._sheet.struck_styles:
            content = self._element("r", self._element("rPr", self._element("strike", "", ' val="0"')) + content)
        return self._element("is", content)

    def _insert(self, markup: str, place: int, places: list[int], siblings: Mapping[int, Element]) -> None:
        if before := bisect(places, place):
            self._patch.insert_after(siblings[places[before - 1]], markup)
        else:
            self._patch.insert_before(siblings[places[0]], markup)

    def _add_cell(self, row: int, cells: Mapping[int, Element], address: str, text: str) -> None:
        """It looks as the empty place did: in the style of its row, or else of its column."""
        holder = self._rows.get(row)
        has_row_style = holder is not None and holder.get("customFormat") in ("1", "true")
        style = holder.get("s") if holder is not None and has_row_style else self._column_style
        styled = f' s="{style}"' if style and style.isdecimal() else ""
        markup = self._element("c", self._inline(text, style), f' r="{address}"{styled} t="inlineStr"')
        if holder is None:
            self._insert(self._element("row", markup, f' r="{row + 1}"'), row, self._row_places, self._rows)
        elif cells:
            self._insert(markup, self._column, sorted(cells), cells)
        else:
            self._patch.append_to(holder, markup)

    def _is_shared_by_merging(self, row: int) -> bool:
        area = self._merged.get(row)
        if area is None:
            return False
        return len(area.columns) > 1 or row != area.rows.start or not self._filled_rows.isdisjoint(area.rows[1:])

    def write(self, row: int, segment: str, edit: Edit) -> None:
        address = f"{letter_of(self._column)}{row + 1}"
        cells = dict(numbered(self._rows[row], "c")) if row in self._rows else {}
        cell = cells.get(self._column)
        if row in self._formulas or (cell is not None and child(cell, "f") is not None):
            raise Unplaceable(_FORMULA.format(cell=address))
        if self._is_shared_by_merging(row):
            raise Unplaceable(_MERGED.format(cell=address))
        if _excel_length(edit.text) > _MOST_CHARACTERS:
            raise Unplaceable(_TOO_LONG.format(cell=address))
        if cell is None:
            self._add_cell(row, cells, address, edit.text)
            return
        string, value = self._sheet.string_of(cell), child(cell, "v")
        if string is not None:
            markup = _rewritten(string, cell.get("s", "0") in self._sheet.struck_styles, segment, edit)
            if name_of(string) == "is" or value is None:
                self._patch.replace(string, markup)
            else:
                number = self._added.setdefault(markup, len(self._sheet.shared) + len(self._added))
                self._patch.write({Slot(value): str(number)})
        elif value is None:
            self._patch.set_attribute(cell, "t", "inlineStr")
            self._patch.append_to(cell, self._inline(edit.text, cell.get("s")))
        elif not value.text or cell.get("t") == "str":
            self._patch.set_attribute(cell, "t", "inlineStr")
            self._patch.replace(value, self._inline(edit.text, cell.get("s")))
        else:
            raise Unplaceable(_NO_TEXT.format(cell=address))

    def result(self) -> bytes:
        sheet = self._sheet
        parts = {sheet.part: self._patch.result()}
        if self._added:
            strings = XmlPatch(sheet.archive.read(sheet.strings_part), sheet.strings)
            strings.insert_after(sheet.shared[-1], "".join(self._added))
            if "uniqueCount" in sheet.strings.attrib:
                strings.set_attribute(sheet.strings, "uniqueCount", str(len(sheet.shared) + len(self._added)))
            parts[sheet.strings_part] = strings.result()
        return sheet.archive.replacing(parts)


def patch_workbook(archive: Archive, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
    if WORKBOOK not in archive.names:
        return Patched(archive.replacing({}), dict.fromkeys(edits, _BINARY))
    found, unplaced = content.columns[column], {}
    filled_rows = {row for row, segment in zip(content.table_rows, found.segments, strict=True) if segment}
    writer = _ColumnWriter(XlsxSheet(archive, content.choices.sheet or ""), place_of(found.letter), filled_rows)
    for row in sorted(edits):  # new rows must come in their order
        try:
            writer.write(content.table_rows[row], found.segments[row], edits[row])
        except Unplaceable as error:
            unplaced[row] = str(error)
    return Patched(writer.result(), unplaced)
