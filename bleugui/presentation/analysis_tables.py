"""Tables for significance, slices, n-grams and studies, shared by the window, the terminal and the reports."""

from collections.abc import Sequence

from bleugui.analysis.ngrams import Advantage
from bleugui.analysis.significance import Significance
from bleugui.analysis.slices import Slice
from bleugui.analysis.standings import Standing, leaders, ranked
from bleugui.analysis.study import Study
from bleugui.model.sides import Side
from bleugui.presentation.table import Cell, Figure, Table
from bleugui.wording import listed

_ROOM_FOR_NAMES = 48  # characters
MATRIX_KEY = (
    "▲ the row is closer to the reference than the column, ▼ it is further, ≈ too close to call. "
    "The figure (p) is the chance of so large a gap by luck alone, allowing for the number of pairs."
)


def duel(significance: Significance, first: Standing, second: Standing, side: Side) -> str:
    if first is second:
        return ""
    ahead = first.rank[side] < second.rank[side]
    sign = "≈" if significance.too_close(first, second, side) else "▲" if ahead else "▼"
    p = significance.adjusted_p(first, second)[side]
    return f"{sign} {p:.3f}" if p >= 0.001 else f"{sign} <0.001"


def matrix_table(significance: Significance, standings: Sequence[Standing], side: Side) -> Table:
    """Where names would make it too wide, the columns have the rows' numbers."""
    order = ranked(standings, side)
    names = [each.name for each in order]
    if sum(max(len(name), 8) for name in names) > _ROOM_FOR_NAMES:
        names = [f"vs {number}" for number in range(1, len(order) + 1)]
    rows = [
        [
            f"{number}. {first.name}",
            "{:.2f} to {:.2f}".format(*significance.intervals[first.system.key][side]),
            *(duel(significance, first, second, side) for second in order),
        ]
        for number, first in enumerate(order, 1)
    ]
    return Table([side.label, "95 % interval", *names], rows)


def _leaders(standings: Sequence[Standing]) -> str:
    raw, normalized = (listed((each.name for each in leaders(standings, side)), most=2) for side in Side)
    return raw if raw == normalized else f"{raw} → {normalized}"


def slice_table(slices: Sequence[Slice], by: str) -> Table:
    names = [standing.system.name for standing in slices[0].standings]
    rows: list[list[Cell]] = [
        [
            part.name,
            len(part.rows),
            _leaders(part.standings),
            *("{:.2f} → {:.2f}".format(*s.score) for s in part.standings),
        ]
        for part in slices
    ]
    return Table([by.capitalize(), "Segments", "Closest", *names], rows)


def ngram_table(found: Sequence[Advantage], side: Side) -> Table:
    rows: list[list[Cell]] = [[" ".join(each.ngram), each.won - each.lost, each.won, each.lost] for each in found]
    return Table([side.label, "Net", "Won", "Lost"], rows)


def gain_table(study: Study) -> Table:
    """A column per pair; who is closest to the reference, then a row of gains per system."""
    gains = [{outcome.name: outcome.gain for outcome in pair.outcomes} for pair in study.pairs]
    names = sorted({name for known in gains for name in known}, key=lambda n: (-sum(n in known for known in gains), n))
    rows: list[list[Cell]] = [
        [f"Closest {side.label.lower()}", *(listed(pair.closest(side), most=2) or "no verdict" for pair in study.pairs)]
        for side in Side
    ]
    rows += [[name, *(Figure(known[name], signed=True) if name in known else "" for known in gains)] for name in names]
    return Table([f"Gain in {study.metric.label}", *(pair.name for pair in study.pairs)], rows)
