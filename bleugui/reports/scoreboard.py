"""The scoreboard's columns, defined once for the window, the terminal and every export."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.standings import Standing, ranked
from bleugui.corpus import Column
from bleugui.metrics.bleu import ORDERS
from bleugui.metrics.sacre import Bleu
from bleugui.quotes.marks import Family
from bleugui.reports.table import Cell, Figure, Table
from bleugui.wording import counted, ordinal


@dataclass(frozen=True)
class Entry:
    """One system's row. Without a reference it has no standing."""

    comparison: Comparison
    system: Column
    found: Standing | None
    normalized: bool

    @property
    def standing(self) -> Standing:
        assert self.found is not None
        return self.found

    @property
    def bleu(self) -> Bleu:
        return self.standing.bleu.pick(self.normalized)

    @property
    def families(self) -> list[tuple[Family, int, str]]:
        """(family, count, example), the commonest first."""
        survey = self.comparison.surveys.get(self.system.key)
        uses = [(family, use.count, use.example) for family, use in survey.families.items()] if survey else []
        return sorted(uses, key=lambda use: -use[1])


@dataclass(frozen=True)
class Field:
    key: str
    title: str
    meaning: str
    value: Callable[[Entry], Cell]
    detail: Callable[[Entry], str] | None = None


def entries_of(comparison: Comparison, standings: Sequence[Standing], normalized: bool) -> list[Entry]:
    if not standings:
        return [Entry(comparison, system, None, normalized) for system in comparison.systems]
    return [Entry(comparison, each.system, each, normalized) for each in ranked(standings, normalized)]


def _rank(entry: Entry) -> str:
    raw, normalized = entry.standing.rank
    if raw == normalized:
        return str(raw)
    return f"{normalized} ← {raw}" if entry.normalized else f"{raw} → {normalized}"


def _precision(order: int) -> Field:
    what = "tokens (words and punctuation marks)" if order == 0 else f"runs of {order + 1} tokens"
    return Field(
        f"p{order + 1}",
        f"p{order + 1}",
        f"{order + 1}-gram precision: the percentage of the output's {what} that the reference has too.",
        lambda entry: Figure(entry.bleu.precisions[order], 1),
        lambda entry: f"{entry.bleu.matches[order]:,} of {entry.bleu.totals[order]:,} match.",
    )


def _lengths(entry: Entry) -> str:
    return f"{counted(entry.bleu.hyp_len, 'token')}, against {entry.bleu.ref_len:,} in the reference."


RANK = Field(
    "rank",
    "Rank",
    "The place among the systems. An arrow points from the place as delivered to the place once normalized.",
    _rank,
    lambda entry: "{} as delivered, {} normalized.".format(*map(ordinal, entry.standing.rank)),
)
SYSTEM = Field(
    "system", "System", "The vendor or engine.", lambda entry: entry.system.name, lambda e: e.system.file
)
MARKS = Field(
    "marks",
    "Marks used",
    "The families of quotation marks in the output. Click one to see its sentences.",
    lambda entry: ", ".join(f"{family} {count}" for family, count, _ in entry.families),
    lambda entry: "\n".join(f"{pair}  {family}: {counted(n, 'mark')}" for family, n, pair in entry.families),
)
_BLEU_PARTS = (
    *map(_precision, range(ORDERS)),
    Field(
        "bp",
        "BP",
        "Brevity penalty: BLEU is multiplied by this. It is below 1 if the output is shorter than the reference.",
        lambda entry: Figure(entry.bleu.bp, 3),
        _lengths,
    ),
    Field(
        "ratio",
        "Length",
        "The output's length divided by the reference's. Far from 1, text was left out or added.",
        lambda entry: Figure(entry.bleu.ratio, 3),
        _lengths,
    ),
)


def _scores() -> list[Field]:
    what = "BLEU, from 0 to 100: how much of the wording the reference has too."
    return [
        Field(
            "raw",
            "As delivered",
            f"{what} Here a different quotation mark counts as a different word.",
            lambda entry: Figure(entry.standing.score.raw),
        ),
        Field(
            "normalized",
            "Normalized",
            f"{what} Here the quotation marks are first made straight in every file.",
            lambda entry: Figure(entry.standing.score.normalized),
        ),
        Field(
            "delta",
            "Δ",
            "What normalizing changes: the points that typography alone decided. Click for the sentences.",
            lambda entry: Figure(entry.standing.gain, signed=True),
        ),
    ]


def fields_of(comparison: Comparison) -> list[Field]:
    if not comparison.is_scored:
        return [SYSTEM, MARKS]
    return [RANK, SYSTEM, *_scores(), *_BLEU_PARTS, MARKS]


def table_of(fields: Sequence[Field], entries: Sequence[Entry]) -> Table:
    return Table(
        [field.title for field in fields], [[field.value(entry) for field in fields] for entry in entries]
    )
