"""`bleugui check`."""

from argparse import Namespace
from collections import Counter

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.checks import catalog
from bleugui.checks.warnings.reference_marks import describe_habits
from bleugui.checks.warnings.settings import no_style
from bleugui.cli.languages import print_each_language
from bleugui.cli.loading import load
from bleugui.cli.terminal import print_line, print_table, progress_bar, warn
from bleugui.errors import InputError
from bleugui.exports import records
from bleugui.grouping import grouped
from bleugui.model.column import Column
from bleugui.model.finding import Severity
from bleugui.model.notice import Effect, Notice
from bleugui.model.project import Project
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.entry import SYSTEM, ScoreEntry, table_of
from bleugui.presentation.quote_table import kind_fields, score_fields
from bleugui.presentation.table import Cell, Table
from bleugui.progress import Progress
from bleugui.quotes.kinds import CHECK_ID

SEVERITY_HEADERS = [severity.capitalize() for severity in Severity]
_LISTED_PER_KIND = 10


def not_run_notices(results: Results) -> list[Notice]:
    assert results.context is not None
    reasons = catalog.obstacles(results.context, results.comparison.settings.checks_off)
    return [Notice("check_not_run", f"The check “{check.id}” did not run. {why}") for check, why in reasons.items()]


def severity_counts(found: list[ReviewedFinding]) -> list[int]:
    counts = Counter(each.severity for each in found)
    return [counts[severity] for severity in Severity]


def _print_findings(results: Results, findings: Findings, found: list[ReviewedFinding]) -> None:
    system, shown = findings.system, Counter[str]()
    for each in found:
        shown[each.category] += 1
        if shown[each.category] <= _LISTED_PER_KIND:
            record = records.finding_record(findings, each)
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
    return [name, sum(each.counts for each in found), *severity_counts(found)]


def _print_quote_scores(results: Results) -> None:
    entries = [ScoreEntry(results, standing) for standing in results.standings()]
    print_line()
    print_table(table_of([SYSTEM, *score_fields(bool(results.corpus.references))], entries))
    print_line("\nFaulty marks, where a wrong pair is two:")
    print_table(table_of([SYSTEM, *kind_fields()], entries))
    print_line(f"\nStyle: {results.style.description if results.style else 'none'}")
    for reference, habits in zip(results.corpus.references, results.habits or (), strict=True):
        print_line(f"{reference.name}: {describe_habits(habits)}")


class _Checked:
    """What was found in one language. Without `named` checks, those run that the window would run."""

    def __init__(self, project: Project, named: frozenset[str] | None, progress: Progress) -> None:
        self._unwanted = frozenset[str]()
        if named is not None:
            project = project.configured(checks_off=catalog.further_checks() - named)
            self._unwanted = frozenset(check.id for check in catalog.CHECKS) - named
        results = Results.first(Comparison(project, progress=progress, all_forms=True))
        if not results.systems:
            raise InputError("There is no translation to check. Name one or more files.")
        # Without the further checks, so that a gross fault hides no mark from the JSON's `defects`.
        self._marks_only = results.with_quote_findings(progress)
        self._results = results = self._marks_only.with_findings(progress).with_first_attempts(progress)
        self._found: list[tuple[Findings, list[ReviewedFinding]]] = []
        for findings in map(results.known_findings, results.systems):
            wanted = [each for each in findings.listed(progress) if each.check not in self._unwanted]
            self._found.append((findings, wanted))
        # What the rules leave alone matters to BLEU only.
        self.notices = [notice for notice in results.notices or () if notice.code != "marks_remain"]
        if results.style is None and no_style() not in self.notices:
            self.notices.append(no_style())
        self.notices += not_run_notices(results)

    @property
    def is_faulty(self) -> bool:
        """Whether it has findings, or a file that could not be checked."""
        is_left_out = any(notice.has(Effect.LEFT_OUT) for notice in self.notices)
        return is_left_out or any(each.counts for _, found in self._found for each in found)

    def record(self) -> records.Record:
        results, systems = self._results, []
        for findings, found in self._found:
            name = findings.system.name
            listed = [records.finding_record(findings, each) for each in found]
            marks = records.marks_record(self._marks_only.known_findings(findings.system))
            attempt = records.round_record(name, results.rounds[name], results.first_attempts)
            systems.append({"name": name, **attempt, **marks, "findings": listed})
        return {
            "style": results.style.name if results.style else None,
            "notices": records.notice_records(self.notices),
            "not_checked": not_checked(results),
            "references": list(records.reference_records(results)),
            "systems": systems,
        }

    def tables(self) -> list[Table]:
        rows: list[list[Cell]] = []
        for findings, found in self._found:
            rows += ([findings.system.name, *records.finding_cells(findings, each)] for each in found)
        return [Table(["system", *records.FINDING_COLUMNS], rows)]

    def _count_table(self) -> Table:
        """A job has a row for each document."""
        corpus, headers = self._results.corpus, ["Findings", *SEVERITY_HEADERS]
        if len(self._found) > 1 or len(corpus.documents) < 2:
            return Table(["Vendor", *headers], [_counts(each.system.name, found) for each, found in self._found])
        [(_, found)] = self._found
        by_document = grouped(found, lambda each: corpus.document_at(each.row).key)
        rows = [_counts(document.name, by_document[document.key]) for document in corpus.documents]
        return Table(["Document", *headers], [*rows, _counts("All documents", found)])

    def print_text(self) -> None:
        for findings, found in self._found:
            _print_findings(self._results, findings, found)
        if rounds := rounds_in_words(self._results):
            print_line(f"\n{' '.join(rounds)}")
        print_line()
        print_table(self._count_table())
        for sentence in not_checked(self._results):
            print_line(sentence)
        if CHECK_ID not in self._unwanted:
            _print_quote_scores(self._results)


def run(arguments: Namespace) -> int:
    named = None if arguments.checks is None else catalog.named_checks(arguments.checks)
    with progress_bar() as progress:
        project = load(arguments, progress, needs_outputs=True)
    if "terms" in (arguments.checks or "").lower() and not project.settings.glossary:
        warn("The check “terms” did not run. It needs a glossary: add --glossary FILE.")
    faulty: list[bool] = []

    def check(one: Project) -> _Checked:
        with progress_bar() as progress:
            checked = _Checked(one, named, progress)
        faulty.append(checked.is_faulty)
        return checked

    left_out = print_each_language(project, arguments.format, check)
    return int(arguments.strict and bool(any(faulty) or left_out))
