"""Putting the columns of one document in one order: by id or by source text where they have them, else by position."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from bleugui.alignment.common_order import CommonOrder, common_order, is_beside_translation
from bleugui.alignment.row_order import RowOrder, filled_length
from bleugui.cache import Cache
from bleugui.model.alignment import Alignment, Move, Step, halves
from bleugui.model.column import Column, Role
from bleugui.model.notice import Notice

# Files are tried before they are added, and that work is not done again for the corpus.
_ORDERS = Cache()
# Chinese and Japanese put no space between sentences.
_UNSPACED_END = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60][”’]?$")


@dataclass(frozen=True)
class PlacedRows:
    segments: tuple[str, ...]
    own_rows: Sequence[int | None]  # none for a gap, or for a row that was joined or split
    first_rows: Sequence[int | None]  # where each row's text starts in the file; none for a gap


def _one_text(column: Column, sentences: Sequence[str]) -> str:
    if column.role is Role.LABEL:
        return sentences[0]
    text = ""
    for sentence in filter(None, map(str.strip, sentences)):
        text += sentence if not text or _UNSPACED_END.search(text[-2:]) else f" {sentence}"
    return text


def _in_order(column: Column, order: RowOrder) -> PlacedRows:
    """Where the file has one row for several common rows, its text is in the first of them."""
    own = column.segments
    if order.rows is None:
        return PlacedRows(own, range(len(own)), range(len(own)))
    first_rows = [row if row is not None and row < len(own) else None for row in order.rows]
    segments, own_rows = ["" if row is None else own[row] for row in first_rows], list(first_rows)
    for row, join in order.joins.items():
        if len(join.own) > 1:
            segments[row], own_rows[row] = _one_text(column, own[join.own.start : join.own.stop]), None
    return PlacedRows(tuple(segments), own_rows, first_rows)


def _joined(column: Column, placed: PlacedRows, continuing: Collection[int]) -> PlacedRows:
    """With each row of `continuing` in the row before it."""
    count = len(placed.segments)
    segments, own_rows, first_rows = list[str](), list[int | None](), list[int | None]()
    for start, end in pairwise([*(row for row in range(count) if row not in continuing), count]):
        filled = [row for row in range(start, end) if placed.first_rows[row] is not None] or [start]
        sentences = [placed.segments[row] for row in filled]
        segments.append(sentences[0] if len(filled) == 1 else _one_text(column, sentences))
        own_rows.append(placed.own_rows[filled[0]] if len(filled) == 1 else None)
        first_rows.append(placed.first_rows[filled[0]])
    return PlacedRows(tuple(segments), own_rows, first_rows)


def _stepped(placed: PlacedRows, steps: Iterable[Step]) -> PlacedRows:
    """After the user's corrections."""
    segments, own_rows, first_rows = list(placed.segments), list(placed.own_rows), list(placed.first_rows)
    for move, row, cut, _ in steps:
        old = slice(row, row + {Move.GAP: 0, Move.JOIN: 2, Move.DROP: 1, Move.SPLIT: 1}[move])
        text = " ".join(filter(None, segments[old]))
        new = () if move is Move.DROP else halves(text, cut) if move is Move.SPLIT else (text,)
        first = next((own for own in first_rows[old] if own is not None), None)
        segments[old], own_rows[old], first_rows[old] = new, [None] * len(new), [first] * len(new)
    return PlacedRows(tuple(segments), own_rows, first_rows)


@dataclass(frozen=True)
class OrderedTexts:
    """Each column's segments in the common order, before their counts are compared."""

    anchor: Column
    texts: dict[str, tuple[str, ...]]
    ids: tuple[str, ...] | None
    notices: list[Notice]
    rows: dict[str, PlacedRows]
    by_source: frozenset[str]  # the columns that were lined up by their source text
    continuing: Sequence[int]  # of the rows before joining, those that belong to the row before them

    def line_of(self, row: int) -> int:
        """The line that a row from before the joining is on."""
        return row + 1 - bisect_right(self.continuing, row)

    def own_rows(self, key: str) -> Sequence[int | None]:
        """For each row, the row of the column's own file. There is none for a gap, or for a joined or split row."""
        return self.rows[key].own_rows

    def own_lines(self, key: str) -> Sequence[int]:
        """For each row, the line of the column's own file where it starts. A gap has that of the row after it."""
        first_rows = self.rows[key].first_rows
        if isinstance(first_rows, range):
            return range(1, len(first_rows) + 1)
        line, lines = max((row for row in first_rows if row is not None), default=-1) + 2, []
        for row in reversed(first_rows):
            line = line if row is None else row + 1
            lines.append(line)
        return lines[::-1]

    def common_length(self) -> int:
        """The anchor's, less any blank lines at its end that another column lacks."""
        anchor = self.texts[self.anchor.key]
        filled = filled_length(anchor)
        return min(len(text) for text in self.texts.values() if len(text) >= filled)


def _order_notices(
    column: Column, order: RowOrder, columns: Sequence[Column], continuing: Sequence[int]
) -> list[Notice]:
    """With their lines as they are once the rows are joined. What the sources show is said once for a file."""
    if column.role is Role.LABEL:
        return []
    is_told = column.role is Role.SOURCE and is_beside_translation(column, columns)
    return [
        column.notice(code, cause, line and line - bisect_right(continuing, line - 1))
        for code, cause, line in order.causes
        if not (is_told and (order.by_source or code == "sources_differ"))
    ]


def _common_order(ranked: Sequence[Column]) -> CommonOrder:
    key = tuple((column.role, column.text.serial, column.sources is None) for column in ranked)
    return _ORDERS.remember(ranked[0].text, "order", key, partial(common_order, ranked))


def _later_rows(orders: Sequence[RowOrder]) -> set[int]:
    """Returns the common rows that some file has in one unit with the row before."""
    return {row for order in orders for link in order.joins.values() for row in link.common[1:]}


def place(
    columns: Sequence[Column], alignment: Alignment, first: Column | None = None, *, join: bool = True
) -> OrderedTexts:
    """In the order of the reference, or in the very rows of `first`, which are never joined.

    The user's steps count the rows before they are joined, so that they hold whatever files are added later.
    """
    roles = (Role.REFERENCE, Role.SOURCE, Role.SYSTEM, Role.LABEL, None)
    ranked = sorted(columns, key=lambda column: (column is not first, roles.index(column.role)))
    anchor, common = ranked[0], _common_order(ranked)
    orders = dict(zip((column.key for column in ranked), common.orders, strict=True))
    rows = {}
    for column in columns:
        placed, steps = _in_order(column, orders[column.key]), alignment.steps_of(column)
        rows[column.key] = _stepped(placed, steps) if steps else placed
    # Where one file has a unit whole, its translation cannot be divided, so the others' sentences are joined.
    later = _later_rows(common.orders)
    continuing, ids = [], common.ids
    if later and first is None:
        continuing = [row for row, own in enumerate(rows[anchor.key].first_rows) if row and own in later]
    if continuing and join:
        rows = {column.key: _joined(column, rows[column.key], set(continuing)) for column in columns}
        ids = ids and tuple(name for row, name in enumerate(ids) if row not in later)
    notices = [each for column in columns for each in _order_notices(column, orders[column.key], columns, continuing)]
    texts = {key: placed.segments for key, placed in rows.items()}
    by_source = frozenset(key for key, order in orders.items() if order.by_source)
    return OrderedTexts(anchor, texts, ids, notices, rows, by_source, continuing)
