"""Where one file's rows go among the common rows: by id, by source text or by position."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from bleugui.alignment.source_matching import Matcher, RowLink, gist, is_revision, link
from bleugui.model.column import Column
from bleugui.wording import counted, excerpt

Cause = tuple[str, str, int | None]  # a notice's code, cause and line


@dataclass(frozen=True)
class RowOrder:
    rows: Sequence[int | None] | None = None  # the file's own row for each common row; `None` keeps its own order
    causes: tuple[Cause, ...] = ()
    joins: Mapping[int, RowLink] = field(default_factory=dict)  # by first common row, where a side has several rows
    by_source: bool = False


def filled_length(segments: Sequence[str]) -> int:
    return next((row + 1 for row in reversed(range(len(segments))) if segments[row].strip()), 0)


def _counts_up(ids: Sequence[str]) -> bool:
    return len(ids[0]) < 12 and list(ids) == list(map(str, range(int(ids[0]), int(ids[0]) + len(ids))))


def order_by_id(column: Column, ids: tuple[str, ...] | None) -> RowOrder:
    if ids is None or column.ids is None or column.ids == ids:
        return RowOrder()
    own = {name: row for row, name in enumerate(column.ids)}
    absent = [row for row, name in enumerate(ids) if name not in own]
    matched = len(ids) - len(absent)
    # Ids of another scheme, such as counting from 0 instead of 1, must not shift the text.
    renumbered = (
        len(own) == len(ids)
        and absent
        and all(map(str.isdecimal, (*ids, *own)))
        and _counts_up(ids)
        and _counts_up(column.ids)
    )
    if renumbered or 2 * matched < min(len(own), len(ids)):
        cause = "its segment ids are not the others', so it is lined up by position."
        return RowOrder(causes=(("ids_differ", cause, None),))
    causes: list[Cause] = []
    if absent:
        cause = f"it lacks {counted(len(absent), 'segment')} (first id: {ids[absent[0]][:60]}), which count as empty."
        causes.append(("missing_segments", cause, absent[0] + 1))
    if len(own) > matched:
        cause = f"{counted(len(own) - matched, 'segment')} with unknown ids were left out."
        causes.append(("extra_segments", cause, None))
    return RowOrder(list(map(own.get, ids)), tuple(causes))


def _opening(source: str) -> str:
    return excerpt(" ".join(source.split()), 0, 50)


def _unpaired(sources: Sequence[str], paired: set[int]) -> list[int]:
    return [row for row, source in enumerate(sources) if row not in paired and source.strip()]


def _unpaired_causes(links: Sequence[RowLink], common: Sequence[str], own: Sequence[str]) -> Iterator[Cause]:
    if absent := _unpaired(common, {row for each in links for row in each.common}):
        cause = (
            f"it has no partner for {counted(len(absent), 'segment')} of the source "
            f"(first: “{_opening(common[absent[0]])}”). Such rows count as empty."
        )
        yield "missing_segments", cause, absent[0] + 1
    if extra := _unpaired(own, {row for each in links for row in each.own}):
        cause = (
            f"the others have no partner for {counted(len(extra), 'segment')} of it "
            f"(first: its row {extra[0] + 1}, “{_opening(own[extra[0]])}”). Such rows were left out."
        )
        yield "extra_segments", cause, None


def _order_of(links: Sequence[RowLink], common: Sequence[str], own: Sequence[str]) -> RowOrder:
    rows: list[int | None] = [None] * len(common)
    for each in links:
        rows[each.common.start] = each.own.start
    joins = {each.common.start: each for each in links if len(each.common) > 1 or len(each.own) > 1}
    starts, causes = [row for row in rows if row is not None], list[Cause]()
    if not joins or starts != sorted(starts):
        causes.append(("lined_up_by_source", "its rows were lined up with the others by their source text.", None))
    if joins:
        cause = (
            f"it is split into segments otherwise than the others in {counted(len(joins), 'place')} "
            f"(first: “{_opening(common[min(joins)])}”), so rows were joined to match."
        )
        causes.append(("rows_joined", cause, min(joins) + 1))
    return RowOrder(rows, (*causes, *_unpaired_causes(links, common, own)), joins, by_source=True)


def _with_revisions(links: list[RowLink], common: Sequence[str], own: Sequence[str]) -> list[RowLink]:
    """With the rows whose source was touched up, where they stand between the same neighbours in both files."""
    starts = {(each.common.start, each.own.start) for each in links} | {(len(common), len(own))}
    taken = {row for each in links for row in each.common}, {row for each in links for row in each.own}
    revised = (
        link(row, own_row)
        for row, own_row in [(0, 0), *((each.common.stop, each.own.stop) for each in links)]
        if (row + 1, own_row + 1) in starts
        and row not in taken[0]
        and own_row not in taken[1]
        and is_revision(gist(common[row]), gist(own[own_row]))
    )
    return [*links, *revised]


def _doubted(usual: RowOrder, rows: Sequence[int]) -> RowOrder:
    if not rows:
        return usual
    cause = (
        f"its source text is not the others' in {counted(len(rows), 'row')} (first: line {rows[0] + 1}). "
        "Its rows were not moved by their source, so check that it translates the same text."
    )
    return replace(usual, causes=(*usual.causes, ("sources_differ", cause, rows[0] + 1)))


def _are_related(
    common: Sequence[str], own: Sequence[str], agreeing: Mapping[int, int], found: Sequence[RowLink]
) -> bool:
    """Whether half the rows of either file have found a partner."""
    shared = sum(bool(common[row].strip()) for row in agreeing)
    matched = shared + sum(len(each.common) for each in found), shared + sum(len(each.own) for each in found)
    filled = (sum(bool(source.strip()) for source in sources) for sources in (common, own))
    return any(2 * count >= total for count, total in zip(matched, filled, strict=True))


def _differing(
    pairs: Mapping[int, int], common: Sequence[str], own: Sequence[str], gist_of: Callable[[str], str]
) -> dict[int, int]:
    return {row: at for row, at in pairs.items() if common[row] != own[at] and gist_of(common[row]) != gist_of(own[at])}


def _usual_pairs(usual: RowOrder, common: Sequence[str], own: Sequence[str]) -> dict[int, int]:
    rows = range(len(own)) if usual.rows is None else usual.rows
    return {row: own_row for row, own_row in enumerate(rows[: len(common)]) if own_row is not None}


def _agreeing(pairs: Mapping[int, int], differing: Container[int], compared: Sequence[int]) -> dict[int, int]:
    """Where most rows disagree, the few that agree do so by chance."""
    return {} if 2 * len(compared) > len(pairs) else {row: at for row, at in pairs.items() if row not in differing}


def order_by_source(common: Sequence[str], own: Sequence[str], usual: RowOrder) -> RowOrder:
    """`usual` is the order by id or by position. It stands unless the sources show a better one."""
    if usual.rows is None and own == common:
        return usual
    pairs, gist_of = _usual_pairs(usual, common, own), cache(gist)
    differing = _differing(pairs, common, own, gist_of)
    if not differing and len(pairs) == len(common) == len(own):
        return usual
    compared = [row for row, own_row in differing.items() if common[row].strip() and own[own_row].strip()]
    agreeing = _agreeing(pairs, differing, compared)
    links = Matcher(common, own, agreeing, gist_of).links()
    found = [each for each in links if common[each.common.start].strip()]
    fits = usual.rows is not None or max(filled_length(common), filled_length(own)) <= min(len(common), len(own))
    if not _are_related(common, own, agreeing, found) or (fits and not found):
        others = [row for row in compared if not is_revision(gist_of(common[row]), gist_of(own[pairs[row]]))]
        return _doubted(usual, others)
    if usual.rows is not None and 2 * len(agreeing) > len(pairs):
        # The ids are mostly right, so they tell the copies of a repeated source apart.
        links = [*map(link, agreeing, agreeing.values()), *links]
    elif agreeing:
        links = Matcher(common, own, {}, gist_of).links()
    return _order_of(_with_revisions(links, common, own), common, own)
