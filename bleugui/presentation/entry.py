"""A table of systems: each row is an entry, and each column a field that reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bleugui.analysis.results import Results
from bleugui.analysis.standings import Standing, ranked
from bleugui.metrics.sacre import Bleu
from bleugui.model.column import Column
from bleugui.model.finding import Kind
from bleugui.model.sides import Side
from bleugui.model.text import Rows
from bleugui.presentation.table import Cell, Table
from bleugui.quotes.kinds import KINDS
from bleugui.quotes.marks import Family
from bleugui.quotes.score import QuoteScore


@dataclass(frozen=True)
class ScoreEntry:
    """One system's row."""

    results: Results
    standing: Standing
    side: Side = Side.RAW
    rows: Rows | None = None  # those that are scored, if not all

    @cached_property
    def quote_score(self) -> QuoteScore | None:
        findings = self.results.findings_of(self.system)
        return findings.quote_score(self.rows) if findings else None

    @cached_property
    def defect_counts(self) -> dict[Kind, int]:
        findings = self.results.findings_of(self.system)
        counts = findings.counts(self.rows) if findings else {}
        return {kind: count for kind, count in counts.items() if kind in KINDS}

    @property
    def system(self) -> Column:
        return self.standing.system

    @property
    def bleu(self) -> Bleu:
        return self.standing.bleu[self.side]

    @property
    def families(self) -> list[tuple[Family, int, str]]:
        """(family, count, example), the commonest first."""
        usage = self.results.usages.get(self.system.key)
        uses = [(family, use.count, use.example) for family, use in usage.families.items()] if usage else []
        return sorted(uses, key=lambda use: -use[1])


@dataclass(frozen=True)
class Field:
    key: str
    title: str
    meaning: str
    value: Callable[[ScoreEntry], Cell]
    detail: Callable[[ScoreEntry], str] | None = None


def entries_of(
    results: Results, standings: Sequence[Standing], side: Side, rows: Rows | None = None
) -> list[ScoreEntry]:
    return [ScoreEntry(results, each, side, rows) for each in ranked(standings, side)]


SYSTEM = Field(
    "system",
    "Vendor",
    "Who made the translation: an agency, a translator or an engine.",
    lambda entry: entry.system.title,
    lambda e: e.system.file,
)


def table_of(fields: Sequence[Field], entries: Sequence[ScoreEntry]) -> Table:
    return Table([field.title for field in fields], [[field.value(entry) for field in fields] for entry in entries])
