"""`bleugui score`."""

import sys
from argparse import Namespace
from functools import partial
from typing import Any

from bleugui.analysis.assessment import pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.matches import delivered_spans
from bleugui.analysis.ngrams import Advantage, advantages
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Basis, Failure, Scorecard, has_scorecards, scorecards_of
from bleugui.analysis.slices import QUOTES, Slice, slices_of
from bleugui.cli.languages import Printout, print_each_language
from bleugui.cli.loading import load, measured, require_scores
from bleugui.cli.terminal import print_line, print_table, progress_bar
from bleugui.errors import CometError, SettingsError
from bleugui.exports.records import ngram_records, score_record, score_rows, slice_records
from bleugui.model.column import Column
from bleugui.model.project import Project
from bleugui.model.sides import Side
from bleugui.presentation import judged
from bleugui.presentation.analysis_tables import MATRIX_KEY, matrix_table, ngram_table, slice_table
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.entry import SYSTEM, Entry, table_of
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


def _record(results: Results, extra: dict[str, Any], matched_row: int | None) -> dict[str, Any]:
    record = score_record(results) | {key: value for key, value in extra.items() if value}
    if matched_row is not None:
        for system, own in zip(results.systems, record["systems"], strict=True):
            own["matched"] = {side: delivered_spans(results.comparison, system, matched_row, side) for side in Side}
    return record


def _further_tables(
    results: Results, slices: dict[str, list[Slice]], ngrams: dict[Side, list[Advantage]]
) -> list[tuple[str, Table]]:
    standings, tables = results.standings(), []
    if significance := results.significance:
        tables += [(MATRIX_KEY, matrix_table(significance, standings, side)) for side in Side]
    tables += [("As delivered → normalized:", slice_table(parts, by)) for by, parts in slices.items()]
    heading = "N-grams that the first vendor matches and the second misses:"
    return tables + [(heading, ngram_table(found[:_NGRAMS_PRINTED], side)) for side, found in ngrams.items()]


def _print_scorecards(cards: dict[str, Scorecard]) -> None:
    print_table(vendor_table(cards))
    print_line()
    for name, card in cards.items():
        if card.basis is not Basis.WHOLE or card.failure is Failure.CRITICAL:
            print_line(f"{name}: {' '.join(explanation(card))}")
    print_line(f"{contract_terms(next(iter(cards.values())).contract)}\n")


def _print_tables(results: Results, further: list[tuple[str, Table]], matches: list[Table]) -> None:
    standings = results.standings()
    if rounds := rounds_in_words(results):
        print_line(" ".join(rounds) + "\n")
    if cards := scorecards_of(results):
        _print_scorecards(cards)
    if not (results.judgement or results.metrics):
        return
    if results.judgement:
        print_table(judged.judged_table(results.judgement))
        if not results.metrics:
            print_line(f"\n{judged.in_full(pair_result(results))}")
            return
        print_line()
    entries = [Entry(results, standing) for standing in standings]
    print_table(table_of(fields_of(results, with_quotes=False), entries))
    if results.causes:
        further = [
            ("What the gain in BLEU comes from:", table_of([SYSTEM, *cause_fields(results)], entries)),
            *further,
        ]
    for heading, table in further:
        print_line(f"\n{heading}")
        print_table(table)
    for table in matches:  # as lines, since a paragraph's n-grams are too wide for a column
        print_line("\nThe n-grams that BLEU counts in this line:")
        for vendor, text, order, count, ngrams in table.rows:
            print_line(f"{vendor}, {str(text).lower()}, {order}-grams ({count}): {ngrams}")
    print_line(f"\n{verdict_of(results, standings)}\n")
    segments = counted(len(results.corpus), "segment")
    print_line(f"{segments}, ranked by {results.metric.label}; p1 to p4, BP and length are as delivered.")
    for metric in results.metrics:
        for side in Side:
            print_line(f"{metric.label} {side.label.lower()}: {results.comparison.signature_of(metric)[side]}")


def _printout(
    arguments: Namespace, failures: list[CometError], outcomes: list[bool | None], project: Project
) -> Printout:
    """If COMET fails, that is added to `failures`, and the other scores are still there.

    Whether each vendor passed is added to `outcomes`.
    """
    with progress_bar() as progress:
        results = Results.first(Comparison(project, progress=progress))
        results = results.with_findings(progress) if has_scorecards(results) else results
    cards = scorecards_of(results)
    outcomes += (card.passed for card in cards.values())
    if not (results.judgement or cards) or arguments.slices or arguments.ngrams or arguments.matches is not None:
        require_scores(results.comparison)
    matched_row = _row_of(results, arguments.matches)
    results, failure = measured(results)
    failures += [failure] if failure else []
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
        slices = {by: slices_of(results, by, progress) for by in arguments.slices}
        ngrams = _ngrams(results, arguments.ngrams, progress)
    further = _further_tables(results, slices, ngrams)
    matches = [] if matched_row is None else [_matches_table(results, matched_row)]
    extra = {"slices": slice_records(results, slices), "ngrams": ngram_records(results, ngrams)}
    return Printout(
        notices=list(results.notices or ()),
        record=partial(_record, results, extra, matched_row),
        tables=lambda: [score_rows(results), *(table for _, table in further), *matches],
        print_text=partial(_print_tables, results, further, matches),
    )


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        project = load(arguments, progress)
    failures: list[CometError] = []
    outcomes: list[bool | None] = []
    left_out = print_each_language(project, arguments.format, partial(_printout, arguments, failures, outcomes))
    for message in dict.fromkeys(map(str, failures)):
        print(f"bleugui: {message}", file=sys.stderr)
    is_asked = arguments.pass_mark is not None or bool(arguments.contract)
    is_gate = is_asked and project.settings.contract.pass_mark is not None
    if is_gate and None in outcomes:
        deliveries = counted(outcomes.count(None), "delivery", "deliveries")
        print(f"bleugui: For {deliveries}, too little has been read for a pass or a fail.", file=sys.stderr)
    # A script reads 0 as a pass, so whatever has no result must not give that.
    all_pass = outcomes and all(outcomes) and not (left_out or any(pair.refused for pair in project.pairs))
    return 2 if failures else int(is_gate and not all_pass)
