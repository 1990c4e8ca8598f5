"""The paragraphs, table cells and text boxes of a document, in their order."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from bleugui.formats import limits
from bleugui.formats.docx.paragraphs import Paragraph, RunPlace, Seen, Storage, is_bound, locked, text_in
from bleugui.formats.docx.styles import Styles, attributes
from bleugui.formats.pieces import Code, Piece, Run
from bleugui.formats.xml import Element, children, name_of

_WIDEST_SPAN = 64


@dataclass(eq=False)
class Passage:
    """A paragraph or a cell. A cell that is merged into another, or that its row lacks, has no pieces."""

    pieces: list[Piece] = field(default_factory=list)
    boxes: list[Passage] = field(default_factory=list)  # the paragraphs of text boxes that are anchored in it
    copies: list[Passage] = field(default_factory=list)  # as it is stored again for older programs
    is_merged: bool = False
    needs_text: bool = False  # to count as a segment
    is_note: bool = False  # the space after a note's number is no part of its text

    @cached_property
    def _stored_text(self) -> str:
        return text_in(self.pieces)

    @property
    def text(self) -> str:
        return self._stored_text.lstrip() if self.is_note else self._stored_text

    @property
    def is_locked(self) -> bool:
        """Whether it has words, and none of them can be changed."""
        places = [piece.place for piece in self.pieces if isinstance(piece, Run) and piece.text.strip()]
        return bool(places) and not any(places)


Row = list[Passage]
NO_CELL = Passage()


def blocks_in(parent: Element, *names: str) -> Iterator[Element]:
    """Looking through content controls."""
    for element in children(parent, *names, "sdt", "sdtContent", "customXml"):
        if name_of(element) in names:
            yield element
        else:
            yield from blocks_in(element, *names)


def with_boxes(passages: Iterable[Passage]) -> list[Passage]:
    """A text box follows its paragraph, and stands in for one that is there only to hold it."""
    ordered = []
    for passage in passages:
        if passage.text.strip() or not passage.boxes:
            ordered.append(passage)
        ordered += passage.boxes
    return ordered


def filled_cells(rows: Iterable[Row]) -> list[Passage]:
    return [cell for row in rows for cell in row if cell.text or cell.boxes]


def _count(element: Element, path: str, default: int) -> int:
    count = attributes(element, path).get("val", "")
    return max(default, min(int(count), _WIDEST_SPAN)) if count.isdecimal() and len(count) < 20 else default


def _is_merged(cell: Element) -> bool:
    """Whether it continues the cell above or before it. Word does not show what it holds."""
    merges = (merge for properties in children(cell, "tcPr") for merge in children(properties, "vMerge", "hMerge"))
    return any(attributes(merge).get("val") != "restart" for merge in merges)


def _grid_lines(rows: list[Element]) -> list[list[int]]:
    """For each row, the column that each of its cells starts in, and then its width."""
    lines, whole = [], []
    for row in rows:
        before, after = (_count(row, f"{{*}}trPr/{{*}}{name}", 0) for name in ("gridBefore", "gridAfter"))
        spans = (_count(cell, "{*}tcPr/{*}gridSpan", 1) for cell in blocks_in(row, "tc"))
        lines.append(list(accumulate(spans, initial=before)))
        lines[-1][-1] += after
        whole.append(not before and not after)
    # Where a border was dragged in one row, its cells span other grid columns and still belong under the others.
    fullest = max(lines, key=len, default=[])
    return [
        fullest if is_whole and len(own) == len(fullest) else own for own, is_whole in zip(lines, whole, strict=True)
    ]


class Walker:
    """Reads the blocks of one part. `instructions` are its elements that `in_instructions` gives."""

    def __init__(self, styles: Styles, seen: Seen, instructions: set[Element]) -> None:
        self._styles, self._seen, self._instructions, self._cells = styles, seen, instructions, 0

    def passages(self, blocks: Iterable[Element]) -> list[Passage]:
        passages, carried = list[Passage](), Passage()
        for block in blocks:
            if name_of(block) == "tbl":
                passages += filled_cells(self.rows(block))
                continue
            paragraph = Paragraph(block, self._styles, self._seen, self._instructions)
            boxes = [passage for drawing in paragraph.drawings for passage in self._boxes(drawing)]
            stands_alone = not boxes and not carried.pieces
            if paragraph.is_unseen and stands_alone and next(block.iterancestors("{*}tc"), None) is None:
                continue
            pieces = locked(paragraph.pieces) if any(map(is_bound, block.iterancestors("{*}sdt"))) else paragraph.pieces
            carried.pieces += pieces
            carried.boxes += boxes
            if not paragraph.runs_on:
                passages.append(carried)
                carried = Passage()
        return [*passages, carried] if carried.text or carried.boxes else passages

    def rows(self, table: Element) -> list[Row]:
        elements = [row for row in blocks_in(table, "tr") if row.find("{*}trPr/{*}del") is None]
        rows = []
        for element, lines in zip(elements, _grid_lines(elements), strict=True):
            self._cells += lines[-1]
            limits.require(self._cells, limits.CELLS, "cells")
            cells = dict(zip(lines, map(self._cell, blocks_in(element, "tc")), strict=False))
            rows.append([cells.get(column, NO_CELL) for column in range(lines[-1])])
        return rows

    def _cell(self, cell: Element) -> Passage:
        if _is_merged(cell):
            return Passage(is_merged=True)
        passages, pieces = self.passages(blocks_in(cell, "p", "tbl")), list[Piece]()
        for passage in [passage for passage in passages if passage.text] or passages[:1]:
            if pieces:
                pieces += [Code("¶"), Run(" ", None)]
            pieces += passage.pieces
        return Passage(pieces, [box for passage in passages for box in passage.boxes])

    def _boxes(self, element: Element) -> list[Passage]:
        """The paragraphs that have text, in a drawing or a part of one."""
        name = name_of(element)
        if name in ("txbxContent", "txBody"):
            return [box for box in with_boxes(self.passages(blocks_in(element, "p", "tbl"))) if box.text.strip()]
        if name == "textpath" and element.get("string", "").strip():
            return [Passage([Run(element.get("string", ""), RunPlace(element, Storage.WORD_ART))])]
        if name == "AlternateContent":
            return self._boxes_with_copies(element)
        return [box for inner in element for box in self._boxes(inner)]

    def _boxes_with_copies(self, alternatives: Element) -> list[Passage]:
        boxes: list[Passage] = []
        for branch in alternatives:
            if not boxes:
                boxes = self._boxes(branch)
                continue
            copies = defaultdict[str, deque[Passage]](deque)
            for copy in Walker(self._styles, Seen(), self._instructions)._boxes(branch):
                copies[copy.text].append(copy)
            for box in boxes:
                if copies[box.text]:
                    copy = copies[box.text].popleft()
                    box.copies += [copy, *copy.copies]
        return boxes
