"""Putting the columns of one document in one order: by id or by source text where they have them, else by position."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from bleugui.alignment.row_order import RowOrder, filled_length, order_by_id, order_by_source
from bleugui.alignment.slips import length_gap
from bleugui.cache import Cache
from bleugui.model.alignment import Alignment, Move, Step, halves
from bleugui.model.column import Column, Role
from bleugui.model.notice import Notice
from bleugui.model.text import Text

# Files are tried before they are added, and that work is not done again for the corpus.
_ORDERS = Cache()
# Chinese and Japanese put no space between sentences.
_UNSPACED_END = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60][”’]?$")
_CLEARLY = 0.8  # lengths must fit this much better to outweigh the order in which files were given
_BESIDE_BODY = re.compile(r"(header|footer|footnote|endnote) \d+\.\d+")
_BODY_ONLY = (
    "its headers, footers and notes have no partners in the other files, so they are neither scored nor checked here. "
    "Open the file alone to check them."
)

Sources = tuple[str, ...]


@dataclass(frozen=True)
class _CommonOrder:
    ids: tuple[str, ...] | None
    orders: list[RowOrder]  # for each column


def _is_beside_translation(column: Column, columns: Sequence[Column]) -> bool:
    return any(other.role in (Role.REFERENCE, Role.SYSTEM) and other.shares_file_with(column) for other in columns)


def _sources_of(column: Column, source: Column | None) -> Sources | None:
    """Those that its file names or, failing that, the column of its file that the user made the source."""
    if column.sources is None and source and source.shares_file_with(column) and len(source.text) == len(column.text):
        return source.segments
    return column.sources


def _lent_sources(ranked: Sequence[Column], sources: dict[str, Sources]) -> Sources | None:
    """For a first column with no source of its own: a source that was given by itself, or else the best fit."""
    anchor, best = ranked[0], None
    offers: list[Sources] = []
    for column in (each for each in ranked if each.key in sources):
        offer, rows = sources[column.key], order_by_id(column, anchor.ids).rows
        if rows is not None:
            offer = tuple(offer[row] for row in rows if row is not None)
        elif column.role is Role.SOURCE and not _is_beside_translation(column, ranked):
            return offer[: max(filled_length(offer), len(anchor.text))]
        if filled_length(anchor.segments) <= len(offer) <= len(anchor.text) and offer not in offers:
            offers.append(offer)
    for offer in offers:
        if best is None or _fits_better(anchor, offer, best):
            best = offer
    return best


def _fits_better(column: Column, sources: Sources, others: Sources) -> bool:
    return length_gap(column.segments, sources) < _CLEARLY * length_gap(column.segments, others)


def _lent_ids(lender: Column, own: Sources | None, common: Sources | None) -> tuple[str, ...] | None:
    """In the common order, which need not be the lender's."""
    if not (own and common and lender.ids) or (rows := order_by_source(common, own, RowOrder()).rows) is None:
        return lender.ids
    return None if None in rows else tuple(lender.ids[row] for row in rows if row is not None)


def _follows(column: Column, source: Column, common: Sources, columns: Sequence[Column]) -> bool:
    """Whether a plain text is in the order of the source's file rather than in the common one."""
    texts = column.segments, source.segments
    if column.ids is not None or max(map(filled_length, texts)) > min(map(len, texts)):
        return False
    if _is_beside_translation(source, columns):
        return _fits_better(column, source.segments, common)
    return not _fits_better(column, common, source.segments)


def _own_orders(
    ranked: Sequence[Column], sources: dict[str, Sources], common: Sources | None
) -> tuple[tuple[str, ...] | None, dict[str, RowOrder]]:
    """Returns the common ids and, by each column's key, the order that its own ids and sources give it."""
    anchor = ranked[0]
    # A plain reference has no ids, but the source or an output of its length can lend them.
    lender = next((column for column in ranked if column.ids and len(column.ids) == len(anchor.text)), anchor)
    ids = anchor.ids if lender is anchor else _lent_ids(lender, sources.get(lender.key), common)
    orders, known = {anchor.key: RowOrder()}, dict[tuple[int, int], RowOrder]()
    for column in ranked[1:]:
        own = sources.get(column.key)
        file = id(column.ids), id(own)  # the columns of one file share both
        if file not in known:
            usual = RowOrder() if column.ids is lender.ids else order_by_id(column, ids)
            known[file] = order_by_source(common, own, usual) if common and own else usual
        orders[column.key] = known[file]
    return ids, orders


def _order_of_rows(ranked: Sequence[Column]) -> _CommonOrder:
    source = next((column for column in ranked if column.role is Role.SOURCE), None)
    sources = {column.key: own for column in ranked if (own := _sources_of(column, source)) and filled_length(own)}
    common = sources.get(ranked[0].key) or _lent_sources(ranked, sources)
    ids, orders = _own_orders(ranked, sources, common)
    if source and common and (moved := orders[source.key]).by_source:
        for column in ranked[1:]:
            if column.key not in sources and _follows(column, source, common, ranked):
                cause = "it has no source text of its own, so its rows were moved as the source's were."
                orders[column.key] = replace(moved, causes=(("lined_up_by_source", cause, None),))
    return _CommonOrder(ids, [orders[column.key] for column in ranked])


def _body_length(column: Column) -> int:
    """The number of its rows before the headers, footers and notes of a Word file."""
    if not column.ids or not _BESIDE_BODY.fullmatch(column.ids[-1]):
        return len(column.text)
    return next(row for row, name in enumerate(column.ids) if _BESIDE_BODY.fullmatch(name))


def _common_order(ranked: Sequence[Column]) -> _CommonOrder:
    """The order of the first of these columns.

    Headers and notes pair up by id only among Word files whose bodies match. Otherwise the bodies alone are lined
    up, and by position: their ids merely count, and would hide a missing paragraph.
    """
    lengths = list(map(_body_length, ranked))
    longer = [place for place, column in enumerate(ranked) if lengths[place] < len(column.text)]
    if not longer or (len(longer) == len(ranked) and len(set(lengths)) == 1):
        return _order_of_rows(ranked)
    bodies = list(ranked)
    for place in longer:
        bodies[place] = replace(ranked[place], text=Text(ranked[place].segments[: lengths[place]]), ids=None)
    common = _order_of_rows(bodies)
    for place in longer:
        order = common.orders[place]
        rows = range(lengths[place]) if order.rows is None else order.rows
        common.orders[place] = replace(order, rows=rows, causes=(*order.causes, ("unread_parts", _BODY_ONLY, None)))
    return common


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
    is_told = column.role is Role.SOURCE and _is_beside_translation(column, columns)
    return [
        column.notice(code, cause, line and line - bisect_right(continuing, line - 1))
        for code, cause, line in order.causes
        if not (is_told and (order.by_source or code == "sources_differ"))
    ]


def _remembered_order(ranked: Sequence[Column]) -> _CommonOrder:
    key = tuple((column.role, column.text.serial, column.sources is None) for column in ranked)
    return _ORDERS.remember(ranked[0].text, "order", key, partial(_common_order, ranked))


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
    anchor, common = ranked[0], _remembered_order(ranked)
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
