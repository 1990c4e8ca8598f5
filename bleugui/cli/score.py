"""`bleugui score`."""

from argparse import Namespace

from bleugui.cli.loading import load
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table, progress_bar
from bleugui.comparison.comparison import Comparison
from bleugui.comparison.verdict import verdict_of
from bleugui.errors import InputError
from bleugui.reports.records import score_record, score_rows
from bleugui.reports.scoreboard import MARKS, entries_of, fields_of, table_of
from bleugui.reports.table import as_tsv
from bleugui.wording import counted


def require_scores(comparison: Comparison) -> None:
    if not comparison.corpus.references:
        raise InputError("Scoring needs a reference. Name it with --ref FILE.")
    if not comparison.systems:
        raise InputError("There is no output to score. Name one or more files after the reference.")


def print_scores(comparison: Comparison) -> None:
    standings = comparison.standings()
    fields = [field for field in fields_of(comparison) if field is not MARKS]
    entries = entries_of(comparison, standings, normalized=False)
    print_table(table_of(fields, sorted(entries, key=lambda entry: comparison.systems.index(entry.system))))
    print_line(f"\n{verdict_of(comparison, standings)}\n")
    print_line(f"{counted(len(comparison.corpus), 'segment')}; p1 to p4, BP and length are as delivered.")
    print_line(f"As delivered: {comparison.signature.raw}\nNormalized:   {comparison.signature.normalized}")


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        comparison = Comparison(load(arguments, progress), progress=progress)
        require_scores(comparison)
        comparison.inspect(progress)
    print_notices(comparison.notices)
    if arguments.format == "json":
        print_json(score_record(comparison))
    elif arguments.format == "tsv":
        print(as_tsv(score_rows(comparison)), end="")
    else:
        print_scores(comparison)
    return 0
