"""`bleugui study`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from bleugui.analysis.study import Study, run_study
from bleugui.cli.loading import load
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table, progress_bar, warn
from bleugui.errors import InputError
from bleugui.exports.records import flat_table, study_record
from bleugui.model.rules import BEYOND_QUOTES, parse_rules
from bleugui.model.sides import Side
from bleugui.presentation import judged
from bleugui.presentation.analysis_tables import gain_table
from bleugui.presentation.decision import agreement_in, conclusion, second_tries
from bleugui.presentation.table import Cell, Figure, Table, as_tsv
from bleugui.wording import counted, listed


def _print_vendors(study: Study) -> None:
    rows: list[list[Cell]] = []
    for vendor in study.vendors(Side.RAW):
        if vendor.mean_rank:
            name = vendor.name if vendor.is_full_bid else f"{vendor.name} (partial bid)"
            rows.append([name, len(vendor.pairs), *map(Figure, vendor.mean_rank)])
    if len(rows) > 1 and len(study.pairs) > 1:
        print_line(f"\nMean rank in closeness to the reference, over {counted(len(study.common_pairs), 'pair')}:")
        print_table(Table(["Vendor", "Pairs", *(side.label for side in Side)], rows))


def _print_scores(study: Study, rules: str | None) -> None:
    print_table(gain_table(study))
    what = "typography" if parse_rules(rules or "standard") & BEYOND_QUOTES else "quotes"
    print_line(
        f"\n{counted(len(study.pairs), 'pair')}, {counted(len(study.outcomes), 'score')}. With {what} normalized:"
    )
    for figure, words in study.figures:
        print_line(f"{figure:>7} {words}")
    if unsound := [pair.name for pair in study.pairs if not pair.is_comparable]:
        print_line(f"\nThere is no overall order yet, since the scores for {listed(unsound)} cannot be trusted.")
    else:
        _print_vendors(study)
    if agreement := agreement_in(study):
        print_line(f"\n{agreement}")


def _print_judges(study: Study) -> None:
    for pair in study.pairs:
        if pair.judgement:
            print_line(f"\n== {pair.name} ==")
            print_table(judged.judged_table(pair.judgement))
            print_line(judged.in_full(pair))
    if len(study.pairs) > 1:
        print_line("\n" + " ".join(conclusion(study)).strip())


def run(arguments: Namespace) -> int:
    folder = Path(arguments.folder)
    if not folder.exists():
        raise InputError(f"{folder}: this is not a folder.")
    with progress_bar() as progress:
        project = load(Namespace(**vars(arguments), outputs=[arguments.folder], ref=[], src=None), progress.part(0, 2))
        if len(project.pairs) == 1 and {path.parent for path in project.input_paths} == {folder}:
            raise InputError(f"{folder}: no language pairs were found, only one set of files. Use bleugui score.")
        study = run_study(project, progress.part(1, 2))
    if not study.pairs:
        raise InputError(f"{folder}: no pair could be scored. {' '.join(study.failures.values())}")
    print_notices(dict.fromkeys(notice for pair in study.pairs for notice in pair.notices))
    for name, cause in study.failures.items():
        warn(f"{name} was left out: {cause}")
    record = study_record(study)
    if arguments.format == "json":
        print_json(record)
    elif arguments.format == "tsv":
        rows = ({"pair": pair["pair"], **system} for pair in record["by_pair"] for system in pair["systems"])
        print(as_tsv(flat_table(rows)), end="")
    else:
        if study.scored:
            _print_scores(replace(study, pairs=study.scored), arguments.rules)
        if study.judged:
            _print_judges(study)
        for line in second_tries(study):
            print_line(f"\n{line}")
    return 0
