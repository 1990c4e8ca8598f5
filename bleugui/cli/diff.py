"""`bleugui diff`."""

from argparse import Namespace
from pathlib import Path

from bleugui.analysis.changes import Changes, Fate, changes_in
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.words import Difference, word_differences
from bleugui.checks.warnings.settings import needs_spaces
from bleugui.cli.check import SEVERITY_HEADERS, not_run_notices, severity_counts
from bleugui.cli.loading import load
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table, progress_bar, warn
from bleugui.errors import InputError
from bleugui.exports import records
from bleugui.exports.change_report import write_changes
from bleugui.metrics.catalog import find_metric
from bleugui.model.notice import Notice
from bleugui.model.sides import Side
from bleugui.presentation.places import short_place
from bleugui.presentation.table import Cell, Figure, Table, as_tsv
from bleugui.wording import counted, signed

_MOST_LISTED = 20
_MOST_FINDINGS = 10
_BRACKETS = {Difference.SAME: "{}", Difference.DROPPED: "[-{}-]", Difference.ADDED: "{{+{}+}}"}


def _print_changes(changes: Changes) -> None:
    results, rows = changes.results, changes.rows
    old, new = (system.segments for system in results.systems)
    for row in rows[:_MOST_LISTED]:
        pieces = (_BRACKETS[kind].format(words) for words, kind in word_differences(new[row], [old[row]]))
        print_line(f"{short_place(results.corpus, results.systems[1], row)}: {''.join(pieces)}")
    if len(rows) > _MOST_LISTED:
        print_line(f"{counted(len(rows) - _MOST_LISTED, 'more changed segment')} not shown.")


def _print_findings(changes: Changes, fate: Fate) -> None:
    findings, found = changes.findings_with(fate), changes.to_check(fate)
    if found:
        print_line(f"\n{fate.capitalize()} findings:")
    for each in found[:_MOST_FINDINGS]:
        place = short_place(findings.corpus, findings.system, each.row)
        print_line(f"{place}: {each.severity}: {findings.advice(each) or each.message}")
    if len(found) > _MOST_FINDINGS:
        print_line(f"{len(found) - _MOST_FINDINGS:,} more not shown. --format tsv lists them all.")


def _print_scores(changes: Changes) -> None:
    results = changes.results
    if results.significance is None:
        return
    old, new = changes.standings
    p, rows = results.significance.p(old, new), list[list[Cell]]()
    for side in Side:
        before, after = old.score[side], new.score[side]
        is_real = "yes" if changes.is_real(side) else "no"
        rows.append([side.label, Figure(before), Figure(after), signed(after - before), Figure(p[side], 3), is_real])
    print_line()
    print_table(Table([results.metric.label, "Old", "New", "Change", "p", "Significant"], rows))


def _print_summary(changes: Changes) -> None:
    rows: list[list[Cell]] = [[fate.capitalize(), *severity_counts(own)] for fate, own in changes.fates.items()]
    print_line()
    print_table(Table(["Findings", *SEVERITY_HEADERS], rows))
    effort = changes.effort
    print_line(f"\n{effort.untouched:,} of {counted(len(changes.results.corpus), 'segment')} untouched.")
    print_line(f"TER {effort.ter:.2f}: {counted(effort.edits, 'edit')} for {counted(effort.words, 'word')}.")


def _record(changes: Changes, notices: list[Notice]) -> records.Record:
    results = changes.results
    scores: records.Record = dict.fromkeys(("old", "new", "p_raw", "p_normalized"))
    if results.significance:
        old, new = results.standings()
        scores |= {"old": records.system_record(results, old), "new": records.system_record(results, new)}
        scores["p_raw"], scores["p_normalized"] = results.significance.p(old, new)
    by_fate = {}
    for fate, found in changes.fates.items():
        by_fate[fate] = [records.finding_record(changes.findings_with(fate), each) for each in found]
    return {
        "segments": len(results.corpus),
        "changed": len(results.corpus) - changes.effort.untouched,
        "notices": records.notice_records(notices),
        **scores,
        "findings": by_fate,
        "effort": vars(changes.effort),
    }


def _table(changes: Changes) -> Table:
    rows: list[list[Cell]] = []
    for fate, found in changes.fates.items():
        rows += ([fate, *records.finding_cells(changes.findings_with(fate), each)] for each in found)
    return Table(["fate", *records.FINDING_COLUMNS], rows)


def run(arguments: Namespace) -> int:
    arguments.outputs = [arguments.old, arguments.new]
    with progress_bar() as progress:
        results = Results.first(Comparison(load(arguments, progress, as_rivals=True), progress=progress))
        if len(results.systems) != 2:
            files = f"{arguments.old} and {arguments.new}"
            raise InputError(f"{files}: each must hold one translation. Name a column as FILE#COLUMN.")
        changes = changes_in(results, progress)
        if arguments.output:
            names, inputs = [each.name for each in results.systems], results.comparison.project.input_paths
            path = Path(arguments.output)
            for warning in write_changes(changes, " to ".join(names), names[1], path, inputs, progress):
                warn(warning)
    results = changes.results
    notices = [*(results.notices or ()), *not_run_notices(results)]
    if results.comparison.automatic_tokenizer != "intl":
        notices.append(needs_spaces(find_metric("ter")))
    print_notices(notices)
    if arguments.format == "json":
        print_json(_record(changes, notices))
    elif arguments.format == "tsv":
        print(as_tsv(_table(changes)), end="")
    else:
        _print_changes(changes)
        _print_findings(changes, Fate.NEW)
        _print_findings(changes, Fate.REMAINING)
        _print_scores(changes)
        _print_summary(changes)
    return 0
