"""`bleugui check`."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.checks import catalog
from bleugui.checks.warnings.reference_marks import describe_habits
from bleugui.checks.warnings.settings import no_style
from bleugui.cli.languages import Printout, print_each_language
from bleugui.cli.loading import load, warn
from bleugui.cli.terminal import print_line, print_table, progress_bar
from bleugui.errors import InputError
from bleugui.exports.finding_list import severity_counts
from bleugui.exports.finding_records import (
    FINDING_COLUMNS,
    finding_cells,
    finding_record,
    marks_record,
    reference_records,
)
from bleugui.exports.records import notice_records, round_record
from bleugui.model.column import Column
from bleugui.model.finding import Severity
from bleugui.model.notice import Notice
from bleugui.model.project import Project
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.entry import SYSTEM, Entry, table_of
from bleugui.presentation.quote_table import kind_fields, score_fields
from bleugui.presentation.table import Cell, Table
from bleugui.progress import Progress
from bleugui.quotes.kinds import CHECK_ID

_LISTED_PER_KIND = 10


def not_run_notices(results: Results) -> list[Notice]:
    assert results.context is not None
    reasons = catalog.obstacles(results.context, results.comparison.settings.checks_off)
    return [Notice("check_not_run", f"The check “{check.id}” did not run. {why}") for check, why in reasons.items()]


@dataclass(frozen=True)
class _Outcome:
    """What was found in one language."""

    results: Results
    marks_only: Results  # without the further checks, so that a gross fault hides no mark from the JSON's `defects`
    found: list[tuple[Column, list[ReviewedFinding]]]
    shows_marks: bool

    @property
    def has_findings(self) -> bool:
        return any(each.counts for _, found in self.found for each in found)

    @property
    def notices(self) -> list[Notice]:
        # What the rules leave alone matters to BLEU only.
        notices = [notice for notice in self.results.notices or () if notice.code != "marks_remain"]
        if self.results.style is None and no_style() not in notices:
            notices.append(no_style())
        return [*notices, *not_run_notices(self.results)]


def _checked(project: Project, named: frozenset[str] | None, progress: Progress) -> _Outcome:
    """Without `named` checks, those run that the window would run."""
    unwanted = frozenset[str]()
    if named is not None:
        project = project.configured(checks_off=catalog.further_checks() - named)
        unwanted = frozenset(check.id for check in catalog.CHECKS) - named
    results = Results.first(Comparison(project, progress=progress, all_forms=True))
    if not results.systems:
        raise InputError("There is no translation to check. Name one or more files.")
    marks_only = results.with_quote_findings(progress)
    results, found = marks_only.with_findings(progress).with_first_attempts(progress), []
    for system in results.systems:
        listed = results.known_findings(system).listed(progress)
        found.append((system, [each for each in listed if each.check not in unwanted]))
    return _Outcome(results, marks_only, found, CHECK_ID not in unwanted)


def _record(outcome: _Outcome) -> dict[str, Any]:
    results, systems = outcome.results, []
    for system, found in outcome.found:
        findings = results.known_findings(system)
        records = [finding_record(findings, each) for each in found]
        marks = marks_record(outcome.marks_only.known_findings(system))
        attempt = round_record(system.name, results.rounds[system.name], results.first_attempts)
        systems.append({"name": system.name, **attempt, **marks, "findings": records})
    return {
        "style": results.style.name if results.style else None,
        "notices": notice_records(outcome.notices),
        "not_checked": not_checked(results),
        "references": list(reference_records(results)),
        "systems": systems,
    }


def _rows(outcome: _Outcome) -> Iterator[list[Cell]]:
    for system, found in outcome.found:
        for each in found:
            yield [system.name, *finding_cells(outcome.results.known_findings(system), each)]


def _print_findings(results: Results, system: Column, found: list[ReviewedFinding]) -> None:
    findings, shown = results.known_findings(system), Counter[str]()
    for each in found:
        shown[each.category] += 1
        if shown[each.category] <= _LISTED_PER_KIND:
            record = finding_record(findings, each)
            place = f"{_name_at(results, system, each.row)}:{record['line']}:{record['start'] + 1}"
            lock = " The segment is locked." if each.is_locked else ""
            print_line(f"{place}: {each.severity}: {each.category}: {each.message}{lock}")
    for category, count in shown.items():
        if count > _LISTED_PER_KIND:
            print_line(f"{system.name}: {count - _LISTED_PER_KIND:,} more {category} (--format tsv lists all)")


def _name_at(results: Results, system: Column, row: int) -> str:
    """Returns what tells this row's file from the others: its document, its system, or both."""
    if len(results.corpus.documents) < 2:
        return system.name
    document = results.corpus.document_at(row).name
    return f"{system.name}/{document}" if len(results.systems) > 1 else document


def _counts(name: str, found: list[ReviewedFinding]) -> list[Cell]:
    return [name, sum(each.counts for each in found), *severity_counts(each.severity for each in found).values()]


def _print_counts(outcome: _Outcome) -> None:
    """A job has a row for each document."""
    headers = ["Findings", *(severity.capitalize() for severity in Severity)]
    corpus = outcome.results.corpus
    if rounds := rounds_in_words(outcome.results):
        print_line(f"\n{' '.join(rounds)}")
    print_line()
    if len(outcome.found) > 1 or len(corpus.documents) < 2:
        print_table(Table(["Vendor", *headers], [_counts(system.name, found) for system, found in outcome.found]))
        return
    [(_, found)] = outcome.found
    by_document = defaultdict[str, list[ReviewedFinding]](list)
    for each in found:
        by_document[corpus.document_at(each.row).key].append(each)
    rows = [_counts(document.name, by_document[document.key]) for document in corpus.documents]
    print_table(Table(["Document", *headers], [*rows, _counts("All documents", found)]))


def _print_quote_scores(results: Results) -> None:
    entries = [Entry(results, standing) for standing in results.standings()]
    print_line()
    print_table(table_of([SYSTEM, *score_fields(bool(results.corpus.references))], entries))
    print_line("\nFaulty marks, where a wrong pair is two:")
    print_table(table_of([SYSTEM, *kind_fields()], entries))
    print_line(f"\nStyle: {results.style.description if results.style else 'none'}")
    for reference, habits in zip(results.corpus.references, results.habits or (), strict=True):
        print_line(f"{reference.name}: {describe_habits(habits)}")


def _print_text(outcome: _Outcome) -> None:
    for system, found in outcome.found:
        _print_findings(outcome.results, system, found)
    _print_counts(outcome)
    for sentence in not_checked(outcome.results):
        print_line(sentence)
    if outcome.shows_marks:
        _print_quote_scores(outcome.results)


def _printout(named: frozenset[str] | None, faulty: list[str], project: Project) -> Printout:
    """The pair's name is added to `faulty` if it has findings, or a file that could not be checked."""
    with progress_bar() as progress:
        outcome = _checked(project, named, progress)
    is_refused = any(notice.code == "file_refused" for notice in outcome.notices)
    faulty += [project.pair.name] if outcome.has_findings or is_refused else []
    return Printout(
        notices=list(outcome.notices),
        record=partial(_record, outcome),
        tables=lambda: [Table(["system", *FINDING_COLUMNS], list(_rows(outcome)))],
        print_text=partial(_print_text, outcome),
    )


def run(arguments: Namespace) -> int:
    named = None if arguments.checks is None else catalog.named_checks(arguments.checks)
    with progress_bar() as progress:
        project = load(arguments, progress, needs_outputs=True)
    if "terms" in (arguments.checks or "").lower() and not project.settings.glossary:
        warn("The check “terms” did not run. It needs a glossary: add --glossary FILE.")
    faulty: list[str] = []
    left_out = print_each_language(project, arguments.format, partial(_printout, named, faulty))
    return int(arguments.strict and bool(faulty or left_out))
