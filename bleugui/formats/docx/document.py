"""What is read of a Word file: its paragraphs, or the rows of a table that may be bilingual."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from bleugui.formats.archives import Archive
from bleugui.formats.docx.body import Passage, Row, Walker, blocks_in, filled_cells, with_boxes
from bleugui.formats.docx.paragraphs import Seen, in_instructions
from bleugui.formats.docx.parts import describes_pictures, has_letters, main_part, side_parts, styles_part, unread_parts
from bleugui.formats.docx.styles import Styles, attributes
from bleugui.formats.limits import Unreadable
from bleugui.formats.xml import Element, child, name_of, parse
from bleugui.wording import listed


class LocatedPassage(NamedTuple):
    id: str
    part: str
    passage: Passage


def _length(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _start_of(texts: Iterable[str]) -> str:
    return next((text.strip()[:60] for text in texts if text.strip()), "")


def _without_spacing(paragraphs: list[Passage]) -> list[Passage]:
    while paragraphs and not paragraphs[-1].text.strip() and not paragraphs[-1].boxes:
        paragraphs.pop()
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    # Blank paragraphs between all the others are spacing; an odd one is an empty translation.
    is_spacing = len(filled) > 2 and len(paragraphs) >= 2 * len(filled) - 1
    kept = [passage for passage in with_boxes(paragraphs) if passage.text.strip() or not is_spacing]
    for passage in kept:
        passage.needs_text |= is_spacing or passage is kept[-1] or bool(passage.boxes)
    return kept


def _stories(root: Element, kind: str) -> list[Element]:
    """Each note of a part, without the lines that set the notes off; or else the one header or footer."""
    if kind in ("header", "footer"):
        return [root]
    return [note for note in root if attributes(note).get("type", "normal") == "normal"]


class WordFile:
    def __init__(self, archive: Archive) -> None:
        part = main_part(archive)
        if part is None:
            raise Unreadable("the archive holds no Word document.")
        self.archive, self.part, self.seen = archive, part, Seen()
        self.roots = {part: parse(archive.read(part))}  # of the parts that have been read
        self._styles = Styles(archive, styles_part(archive, part))
        body = child(self.roots[part], "body")
        if body is None:
            raise Unreadable("the document has no body.")
        walker = Walker(self._styles, self.seen, in_instructions(body))
        self._passages, self._prose, self._tables = list[Passage](), list[Passage](), list[list[Row]]()
        for name, blocks in groupby(blocks_in(body, "p", "tbl"), name_of):
            if name == "p":
                passages = walker.passages(blocks)
                self._prose += passages
                self._passages += passages
                continue
            for rows in filter(None, map(walker.rows, blocks)):
                self._tables.append(rows)
                self._passages += filled_cells(rows)

    def main_table(self) -> list[Row]:
        """The rows of a table of several columns that holds more text than the paragraphs do, if there is one."""
        width = len(max(self._tables, key=len)[-1]) if self._tables else 0
        # A long table is often split into several, each with the same header.
        rows = [row for table in self._tables if len(table[-1]) == width for row in table]
        if len(self._tables) > 1:
            header = _texts(rows[0])
            rows[1:] = [row for row in rows[1:] if _texts(row) != header]
        return rows if width > 1 and _length(filled_cells(rows)) >= _length(with_boxes(self._prose)) else []

    def segments(self) -> list[LocatedPassage]:
        """The whole file as one text: the body, then the headers, footers, footnotes and endnotes."""
        body, prose = _without_spacing(self._passages), set(self._prose)
        for passage in body:
            passage.needs_text |= passage not in prose  # an empty cell or text box is not read
        segments = [LocatedPassage(str(line), self.part, passage) for line, passage in enumerate(body, 1)]
        return segments + list(self._side_segments())

    def _side_segments(self) -> Iterator[LocatedPassage]:
        """The id of the first paragraph of the second footnote is "footnote 2.1"."""
        counts = Counter[str]()
        for _, kind, part in side_parts(self.archive, self.part, self.roots[self.part]):
            try:
                root = self.roots[part] = parse(self.archive.read(part))
            except Unreadable:  # it is then named among the parts that were not read
                continue
            walker, is_note = Walker(self._styles, self.seen, in_instructions(root)), kind.endswith("notes")
            for story in _stories(root, kind):
                counts[kind] += 1
                passages = with_boxes(walker.passages(blocks_in(story, "p", "tbl")))
                filled = [each for each in passages if (each.text.strip() if is_note else has_letters(each.text))]
                for number, passage in enumerate(filled, 1):
                    passage.needs_text, passage.is_note = True, is_note
                    yield LocatedPassage(f"{kind.removesuffix('s')} {counts[kind]}.{number}", part, passage)

    def notices(self) -> Iterator[tuple[str, str]]:
        """Of the text that was left out."""
        if start := _start_of(self.seen.hidden):
            yield "hidden_text", f"hidden text was left out (“{start}”). To have it checked, unhide it in Word."
        if start := _start_of(self.seen.struck):
            yield "struck_text", f"struck-out text was left out (“{start}”)."
        parts = unread_parts(self.archive, self.roots)
        if any(map(describes_pictures, self.roots.values())):
            parts.append("descriptions of pictures")
        if parts:
            yield "unread_parts", f"its {listed(parts)} were not read, so their text is neither scored nor checked."

    def table_notices(self, rows: list[Row]) -> Iterator[tuple[str, str]]:
        """The further ones, when only the main table is read."""
        others = filled_cells(row for table in self._tables if len(table[-1]) != len(rows[-1]) for row in table)
        beside = [*with_boxes([*self._prose, *others]), *(box for cell in filled_cells(rows) for box in cell.boxes)]
        if start := _start_of(passage.text for passage in beside):
            yield "beside_table", f"only the table was read. Text outside its cells is not checked (“{start}”)."
        if any(cell.is_merged for row in rows for cell in row):
            yield "merged_cells", "the table has merged cells. Their text is read once, and the rest counts as empty."
