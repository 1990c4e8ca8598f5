"""The tables that a report and a workbook have in common."""

from collections.abc import Sequence
from dataclasses import replace

from bleugui.analysis.results import Results
from bleugui.model.sides import Side
from bleugui.presentation.entry import SYSTEM, Field, entries_of, table_of
from bleugui.presentation.quote_table import DEFECTS, kind_fields, score_fields
from bleugui.presentation.scoreboard import BLEU_PARTS, cause_fields, metric_fields
from bleugui.presentation.table import Table

# For figures of the delivered text, which "(edited)" after the name would belie.
_VENDOR = replace(SYSTEM, value=lambda entry: entry.system.name)


def _rank(side: Side) -> Field:
    return Field("rank", f"Rank {side.label.lower()}", "", lambda entry: entry.standing.rank[side])


class Summary:
    def __init__(self, results: Results) -> None:
        self.results, self.standings = results, results.standings()
        self.entries = entries_of(results, self.standings, Side.RAW)

    def _table(self, fields: Sequence[Field]) -> Table:
        return table_of([SYSTEM, *fields], self.entries)

    def scores(self) -> Table:
        return table_of([_VENDOR, *map(_rank, Side), *metric_fields(self.results)], self.entries)

    def precisions(self, side: Side) -> Table:
        entries = [replace(each, side=side) for each in self.entries]
        return table_of([_VENDOR, *BLEU_PARTS], entries)

    def causes(self) -> Table:
        return table_of([_VENDOR, *cause_fields(self.results)], self.entries)

    def quote_scores(self, by_kind: bool = False) -> Table:
        kinds = kind_fields() if by_kind else []
        return self._table([*score_fields(bool(self.results.corpus.references)), *kinds, DEFECTS])

    def defects(self) -> Table:
        return self._table(kind_fields(self.entries))

    def signatures(self) -> Table:
        results = self.results
        rows = [
            [f"{metric.label} {side.label.lower()}", results.comparison.signature_of(metric)[side]]
            for metric in results.metrics
            for side in Side
        ]
        return Table(["Score", "Signature"], rows)

    def files(self) -> Table:
        results = self.results
        shown = [column for column in results.corpus.columns if column.key not in results.comparison.pair.hidden]
        documents = (each for column in shown for each in column.documents)
        rows = [
            [c.name, c.role.label if c.role else "", c.short_file, c.origin.checksum if c.origin else ""]
            for c in documents
        ]
        return Table(["Name", "Role", "File", "SHA-256 of the file"], rows)
