"""The tables that a report and a workbook have in common."""

from collections import Counter
from dataclasses import replace
from functools import cache

from bleugui.analysis.results import Results
from bleugui.analysis.word_count import counted_segments, which_words, word_count
from bleugui.checks import catalog
from bleugui.model.finding import Severity
from bleugui.model.reviewed import REVIEWER
from bleugui.model.sides import Side
from bleugui.presentation.entry import SYSTEM, Field, entries_of, table_of
from bleugui.presentation.quote_table import DEFECTS, kind_fields, score_fields
from bleugui.presentation.scoreboard import BLEU_PARTS, cause_fields, metric_fields
from bleugui.presentation.scorecard import WEIGHED
from bleugui.presentation.table import Cell, Figure, Table
from bleugui.progress import SILENT, Progress

# For figures of the delivered text, which "(edited)" after the name would belie.
_VENDOR = replace(SYSTEM, value=lambda entry: entry.system.name)


def _rank(side: Side) -> Field:
    return Field("rank", f"Rank {side.label.lower()}", "", lambda entry: entry.standing.rank[side])


def per_thousand(count: int, words: int) -> Figure:
    return Figure(1000 * count / words if words else None)


class Summary:
    """Of all visible systems in one language."""

    def __init__(self, results: Results, progress: Progress = SILENT) -> None:
        self.results, self.standings = results, results.standings()
        self.entries = entries_of(results, self.standings, Side.RAW)
        in_order = map(results.known_findings, results.comparison.systems_by_merit)
        self.by_system = [(findings, findings.listed(progress)) for findings in in_order]

    def scores(self) -> Table:
        return table_of([_VENDOR, *map(_rank, Side), *metric_fields(self.results)], self.entries)

    def precisions(self, side: Side) -> Table:
        entries = [replace(each, side=side) for each in self.entries]
        return table_of([_VENDOR, *BLEU_PARTS], entries)

    def causes(self) -> Table:
        return table_of([_VENDOR, *cause_fields(self.results)], self.entries)

    def quote_scores(self, by_kind: bool = False) -> Table:
        kinds = kind_fields() if by_kind else []
        return table_of([SYSTEM, *score_fields(bool(self.results.corpus.references)), *kinds, DEFECTS], self.entries)

    def defects(self) -> Table:
        return table_of([SYSTEM, *kind_fields(self.entries)], self.entries)

    def how_findings_count(self) -> str:
        sentences = [
            which_words(self.results.corpus),
            "A wrong pair of marks is one finding, and so is each error that the reviewer marked.",
            "Hints may well be right, so they are counted apart.",
            "Where a whole segment must be done again, its smaller findings are not counted.",
        ]
        if any(system.text.edits for system in self.results.systems):
            sentences.append("What the reviewer has fixed is not counted here, though the verdict warns of it.")
        return " ".join(sentences)

    def finding_counts(self) -> Table:
        corpus, rows = self.results.corpus, list[list[Cell]]()
        count_words = cache(word_count)  # systems mostly share them
        for findings, found in self.by_system:
            words = count_words(tuple(counted_segments(corpus, findings.system)))
            counts = Counter(each.severity for each in found)
            rated = (cell for each in WEIGHED for cell in (counts[each], per_thousand(counts[each], words)))
            rows.append([findings.system.title, words, findings.count(), *rated, counts[Severity.HINT]])
        titles = (title for each in WEIGHED for title in (each.capitalize(), f"{each.capitalize()} per 1,000 words"))
        return Table(["Vendor", "Words", "Findings", *titles, "Hints"], rows)

    def counts_by_check(self) -> Table:
        """Without hints, and with a column for each check that has run or has a confirmed finding."""
        counts = [Counter(each.check for each in found if each.counts) for _, found in self.by_system]
        ran = {name for findings, _ in self.by_system for name in findings.by_check}
        labels = {check.id: check.label for check in catalog.CHECKS} | {REVIEWER: "Marked by the reviewer"}
        shown = [name for name in labels if name in ran.union(*counts)]
        rows: list[list[Cell]] = []
        for (findings, _), own in zip(self.by_system, counts, strict=True):
            rows.append([findings.system.title, *(own[name] for name in shown)])
        return Table(["Vendor", *(labels[name] for name in shown)], rows)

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
