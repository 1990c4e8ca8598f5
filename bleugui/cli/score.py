"""`bleugui score`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from bleugui.analysis.assessment import pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.matches import delivered_spans
from bleugui.analysis.ngrams import Advantage, advantages
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Basis, Failure, Scorecard, has_scorecards, scorecards_of
from bleugui.analysis.slices import QUOTES, slices_of
from bleugui.cli.languages import print_each_language
from bleugui.cli.loading import load, measured, require_scores
from bleugui.cli.terminal import print_line, print_table, progress_bar
from bleugui.errors import CometError, SettingsError
from bleugui.exports.records import Record, ngram_record, score_record, score_rows, slice_record
from bleugui.model.column import Column
from bleugui.model.project import Project
from bleugui.model.sides import Side
from bleugui.presentation import judged
from bleugui.presentation.analysis_tables import MATRIX_KEY, matrix_table, ngram_table, slice_table
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.entry import SYSTEM, ScoreEntry, table_of
from bleugui.presentation.scoreboard import cause_fields, fields_of
from bleugui.presentation.scorecard import contract_terms, explanation, vendor_table
from bleugui.presentation.table import Cell, Table
from bleugui.presentation.verdict import verdict_of
from bleugui.progress import Progress
from bleugui.wording import counted, listed

_NGRAMS_PRINTED = 15


def _system(results: Results, name: str) -> Column:
    for system in results.systems:
        if system.name.casefold() == name.casefold():
            return system
    raise SettingsError(f"There is no vendor {name!r}. They are {listed(each.name for each in results.systems)}.")


def _ngrams(results: Results, names: list[str] | None, progress: Progress) -> dict[Side, list[Advantage]]:
    if not names:
        return {}
    first, second = (_system(results, name) for name in names)
    return {side: advantages(results.comparison, first, second, side, progress=progress) for side in Side}


def _row_of(results: Results, line: int | None) -> int | None:
    if line is None:
        return None
    first, last = results.corpus.line(0), results.corpus.line(-1)
    row = results.corpus.row_of(line) if first <= line <= last else None
    if row is None:
        raise SettingsError(f"--matches: line {line} is not among those that are scored, from {first} to {last}.")
    return row


def _matches_table(results: Results, row: int) -> Table:
    lines: list[list[Cell]] = []
    for system in results.systems:
        text = system.text.delivered.segments[row]
        for side in Side:
            for order, spans in enumerate(delivered_spans(results.comparison, system, row, side), 1):
                lines.append([system.name, side.label, order, len(spans), " | ".join(span.of(text) for span in spans)])
    return Table(["Vendor", "Text", "n", "Matches", "N-grams"], lines)


def _print_scorecards(cards: dict[str, Scorecard]) -> None:
    print_table(vendor_table(cards))
    print_line()
    for name, card in cards.items():
        if card.basis is not Basis.WHOLE or card.failure is Failure.CRITICAL:
            print_line(f"{name}: {' '.join(explanation(card))}")
    print_line(f"{contract_terms(next(iter(cards.values())).contract)}\n")


class _Scored:
    """The scores of one language. If COMET fails, that is its `failure`, and the other scores are still there."""

    def __init__(self, results: Results, arguments: Namespace) -> None:
        self._cards = scorecards_of(results)
        needs_scores = arguments.slices or arguments.ngrams or arguments.matches is not None
        if needs_scores or not (results.judgement or self._cards):
            require_scores(results.comparison)
        self._matched_row = _row_of(results, arguments.matches)
        results, self.failure = measured(results)
        with progress_bar() as progress:
            results = results.with_notices(progress).with_unused_rules(progress).with_first_attempts(progress)
            if results.judgement and arguments.format == "table":
                results = results.with_findings(progress)  # no vendor is named without its critical findings
            if arguments.causes:
                results = results.with_causes(progress)
            if arguments.significance:
                results = results.with_significance(progress)
            if QUOTES in arguments.slices:
                results = results.with_quote_findings(progress)  # the verdict names marks that the rules leave alone
            self._slices = {by: slices_of(results, by, progress) for by in arguments.slices}
            self._ngrams = _ngrams(results, arguments.ngrams, progress)
        self._results, self.notices = results, list(results.notices or ())

    def record(self) -> Record:
        results, row, record = self._results, self._matched_row, score_record(self._results)
        if slices := [slice_record(by, part) for by, parts in self._slices.items() for part in parts]:
            record["slices"] = slices
        if ngrams := {side: [ngram_record(results, each) for each in own] for side, own in self._ngrams.items()}:
            record["ngrams"] = ngrams
        if row is not None:
            for system, own in zip(results.systems, record["systems"], strict=True):
                own["matched"] = {side: delivered_spans(results.comparison, system, row, side) for side in Side}
        return record

    def _further_tables(self) -> Iterator[tuple[str, Table]]:
        """Each with its heading."""
        if significance := self._results.significance:
            for side in Side:
                yield MATRIX_KEY, matrix_table(significance, self._results.standings(), side)
        for by, parts in self._slices.items():
            yield "As delivered → normalized:", slice_table(parts, by)
        heading = "N-grams that the first vendor matches and the second misses:"
        for side, found in self._ngrams.items():
            yield heading, ngram_table(found[:_NGRAMS_PRINTED], side)

    def tables(self) -> list[Table]:
        matches = [] if self._matched_row is None else [_matches_table(self._results, self._matched_row)]
        return [score_rows(self._results), *(table for _, table in self._further_tables()), *matches]

    def print_text(self) -> None:
        results = self._results
        if rounds := rounds_in_words(results):
            print_line(" ".join(rounds) + "\n")
        if self._cards:
            _print_scorecards(self._cards)
        if results.judgement:
            print_table(judged.judged_table(results.judgement))
            print_line("" if results.metrics else f"\n{judged.in_full(pair_result(results))}")
        if not results.metrics:
            return
        standings = results.standings()
        entries = [ScoreEntry(results, standing) for standing in standings]
        print_table(table_of(fields_of(results, with_quotes=False), entries))
        if results.causes:
            print_line("\nWhat the gain in BLEU comes from:")
            print_table(table_of([SYSTEM, *cause_fields(results)], entries))
        for heading, table in self._further_tables():
            print_line(f"\n{heading}")
            print_table(table)
        if self._matched_row is not None:  # as lines, since a paragraph's n-grams are too wide for a column
            print_line("\nThe n-grams that BLEU counts in this line:")
            for vendor, text, order, count, ngrams in _matches_table(results, self._matched_row).rows:
                print_line(f"{vendor}, {str(text).lower()}, {order}-grams ({count}): {ngrams}")
        print_line(f"\n{verdict_of(results, standings)}\n")
        segments = counted(len(results.corpus), "segment")
        print_line(f"{segments}, ranked by {results.metric.label}; p1 to p4, BP and length are as delivered.")
        for metric in results.metrics:
            for side in Side:
                print_line(f"{metric.label} {side.label.lower()}: {results.comparison.signature_of(metric)[side]}")


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        project = load(arguments, progress)
    failures: list[CometError] = []
    outcomes: list[bool | None] = []

    def score(one: Project) -> _Scored:
        with progress_bar() as progress:
            results = Results.first(Comparison(one, progress=progress))
            results = results.with_findings(progress) if has_scorecards(results) else results
        outcomes.extend(card.passed for card in scorecards_of(results).values())
        scored = _Scored(results, arguments)
        failures.extend(filter(None, [scored.failure]))
        return scored

    left_out = print_each_language(project, arguments.format, score)
    for message in dict.fromkeys(map(str, failures)):
        print(f"bleugui: {message}", file=sys.stderr)
    is_asked = arguments.pass_mark is not None or bool(arguments.contract)
    is_gate = is_asked and project.settings.contract.pass_mark is not None
    if is_gate and None in outcomes:
        deliveries = counted(outcomes.count(None), "delivery", "deliveries")
        print(f"bleugui: For {deliveries}, too little has been read for a pass or a fail.", file=sys.stderr)
    # A script reads 0 as a pass, so whatever has no result must not give that.
    all_pass = outcomes and all(outcomes) and not (left_out or any(pair.refusals for pair in project.pairs))
    return 2 if failures else int(is_gate and not all_pass)
