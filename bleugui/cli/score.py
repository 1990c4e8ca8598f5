"""`bleugui score`."""

from argparse import Namespace

from bleugui.cli.loading import load
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table, progress_bar
from bleugui.comparison.comparison import Comparison
from bleugui.comparison.verdict import verdict_of
from bleugui.errors import InputError
from bleugui.reports.entry import SYSTEM, Entry, table_of
from bleugui.reports.records import score_record, score_rows
from bleugui.reports.scoreboard import cause_fields, fields_of
from bleugui.reports.table import as_tsv
from bleugui.wording import counted


def require_scores(comparison: Comparison) -> None:
    if not comparison.corpus.references:
        names = ", ".join(f"{column.file}" for column in comparison.corpus.columns[:12])
        raise InputError(f"Scoring needs a reference, and none of these says that it is one: {names}. Use --ref FILE.")
    if not comparison.systems:
        raise InputError("There is no output to score. Name one or more files after the reference.")


def print_scores(comparison: Comparison) -> None:
    standings = comparison.standings()
    entries = [Entry(comparison, standing.system, standing) for standing in standings]
    print_table(table_of(fields_of(comparison, with_quotes=False), entries))
    if comparison.causes:
        print_line("\nWhat the gain in BLEU comes from:")
        print_table(table_of([SYSTEM, *cause_fields(comparison)], entries))
    print_line(f"\n{verdict_of(comparison, standings)}\n")
    print_line(f"{counted(len(comparison.corpus), 'segment')}; p1 to p4, BP and length are as delivered.")
    print_line(f"As delivered: {comparison.signature.raw}\nNormalized:   {comparison.signature.normalized}")


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        comparison = Comparison(load(arguments, progress), progress=progress)
        require_scores(comparison)
        comparison.inspect(progress)
        if arguments.causes:
            comparison.explain(progress)
    print_notices(comparison.notices)
    if arguments.format == "json":
        print_json(score_record(comparison))
    elif arguments.format == "tsv":
        print(as_tsv(score_rows(comparison)), end="")
    else:
        print_scores(comparison)
    return 0
