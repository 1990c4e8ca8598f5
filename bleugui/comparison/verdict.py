"""The result in a sentence or two."""

from collections.abc import Sequence
from dataclasses import dataclass

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.standings import Standing
from bleugui.wording import counted, listed, ordinal, signed


@dataclass(frozen=True)
class Verdict:
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}".strip()


def _names(standings: Sequence[Standing]) -> str:
    return listed((standing.name for standing in standings), most=3)


def _lead(leaders: Sequence[Standing]) -> str:
    return f"{_names(leaders)} {'leads' if len(leaders) == 1 else 'share the lead'}"


def _headline(standings: Sequence[Standing]) -> str:
    if len(standings) == 1:
        [only] = standings
        return f"{only.name} scores {only.score.raw:.2f} as delivered and {only.score.normalized:.2f} normalized."
    raw, normalized = ([s for s in standings if s.rank.pick(side) == 1] for side in (False, True))
    if raw == normalized:
        return f"{_lead(raw)} either way."
    return (
        f"Quotation marks decide the winner: {_lead(raw)} as delivered, but {_lead(normalized)} normalized."
    )


def _movement(standings: Sequence[Standing]) -> str:
    moved = [standing for standing in standings if standing.places_gained]
    if not moved:
        most = max(standings, key=lambda standing: abs(standing.gain))
        if abs(most.gain) < 0.005:
            return "Normalizing quotes changes no score."
        opening = "No rank changes; normalizing" if len(standings) > 1 else "Normalizing"
        return (
            f"{opening} moves {most.name} by {signed(most.gain)}{', the most' if len(standings) > 1 else ''}."
        )
    mover = max(moved, key=lambda standing: (abs(standing.places_gained), -standing.rank.raw))
    verb = "climbs" if mover.places_gained > 0 else "drops"
    places = f"from {ordinal(mover.rank.raw)} to {ordinal(mover.rank.normalized)}"
    return f"{mover.name} {verb} {places} once quotes are normalized."


def verdict_of(comparison: Comparison, standings: Sequence[Standing], rows: int | None = None) -> Verdict:
    """`rows` is how many segments were scored, where a filter left out some."""
    if not comparison.corpus.systems:
        return Verdict("Nothing to compare yet.", "Add the systems' outputs.")
    if not comparison.systems:
        return Verdict("Every system is hidden.", "Show them again from the Systems menu.")
    if not comparison.corpus.references:
        return Verdict("No reference, so no BLEU.", "Add a reference translation to rank the systems.")
    if rows == 0:
        return Verdict("No sentence passes the filter,", "so there is nothing to score.")
    scope = "" if rows is None else f"On the {counted(rows, 'filtered sentence')} only: "
    return Verdict(scope + _headline(standings), _movement(standings))
