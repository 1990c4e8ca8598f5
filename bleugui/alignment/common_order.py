"""The order of rows that all columns are put in, and each column's way into it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bleugui.alignment.row_order import RowOrder, filled_length, order_by_id, order_by_source
from bleugui.alignment.slips import length_gap
from bleugui.model.column import Column, Role
from bleugui.model.text import Text

_CLEARLY = 0.8  # lengths must fit this much better to outweigh the order in which files were given
_BESIDE_BODY = re.compile(r"(header|footer|footnote|endnote) \d+\.\d+")
_BODY_ONLY = (
    "its headers, footers and notes have no partners in the other files, so they are neither scored nor checked here. "
    "Open the file alone to check them."
)

Sources = tuple[str, ...]


@dataclass(frozen=True)
class CommonOrder:
    ids: tuple[str, ...] | None
    orders: list[RowOrder]  # for each column


def is_beside_translation(column: Column, columns: Sequence[Column]) -> bool:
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
        elif column.role is Role.SOURCE and not is_beside_translation(column, ranked):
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
    if is_beside_translation(source, columns):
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


def _order_of_rows(ranked: Sequence[Column]) -> CommonOrder:
    source = next((column for column in ranked if column.role is Role.SOURCE), None)
    sources = {column.key: own for column in ranked if (own := _sources_of(column, source)) and filled_length(own)}
    common = sources.get(ranked[0].key) or _lent_sources(ranked, sources)
    ids, orders = _own_orders(ranked, sources, common)
    if source and common and (moved := orders[source.key]).by_source:
        for column in ranked[1:]:
            if column.key not in sources and _follows(column, source, common, ranked):
                cause = "it has no source text of its own, so its rows were moved as the source's were."
                orders[column.key] = replace(moved, causes=(("lined_up_by_source", cause, None),))
    return CommonOrder(ids, [orders[column.key] for column in ranked])


def _body_length(column: Column) -> int:
    """The number of its rows before the headers, footers and notes of a Word file."""
    if not column.ids or not _BESIDE_BODY.fullmatch(column.ids[-1]):
        return len(column.text)
    return next(row for row, name in enumerate(column.ids) if _BESIDE_BODY.fullmatch(name))


def common_order(ranked: Sequence[Column]) -> CommonOrder:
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
