"""The whole comparison as an Excel workbook, and the shown sentences as a table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, starmap

from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import scorecards_of
from bleugui.analysis.significance import Significance
from bleugui.analysis.standings import Standing
from bleugui.checks.catalog import find_check
from bleugui.exports.defect_list import DEFECT_HEADERS, defect_row
from bleugui.exports.sheets import Sheet, Value, Written, workbook
from bleugui.model.column import Column
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.sides import Side
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.faults import status_in_words
from bleugui.presentation.highlights import show, show_marks
from bleugui.presentation.interventions import interventions, what_is_scored
from bleugui.presentation.judged import judged_table
from bleugui.presentation.places import document_and_line
from bleugui.presentation.scorecard import category_table, contract_terms, explanation, vendor_table
from bleugui.presentation.summary import Summary
from bleugui.presentation.table import Cell, Figure, Table, stacked
from bleugui.presentation.verdict import verdict_of
from bleugui.progress import Progress
from bleugui.quotes.kinds import CHECK_ID
from bleugui.wording import distinct

_SHEETS = (
    *("Scorecard", "MQM errors", "Judges", "Scores", "Quote scores", "Significance"),
    *("Segments", "Faulty marks", "Confirmed", "Finding counts", "Findings", "About"),
)
_NOT_IN_TITLES = re.compile(r"[^\w -]")
_FINDING_HEADERS = (
    *("Severity", "Line", "Segment id", "Check", "Kind", "Words", "Source words", "Message"),
    *("Output", "Source", "Status", "Note"),
)


def _sentence(results: Results, column: Column, row: int, side: Side) -> Value:
    if side is Side.NORMALIZED:
        return show(results, column, row, side)
    if not (marks := results.marks(column, row)):
        return column.segments[row]
    return show_marks(column.segments[row], marks, results.defects(column, row))


def segment_sheet(results: Results, rows: Sequence[int], side: Side, progress: Progress) -> Sheet:
    corpus = results.corpus
    columns: list[Column] = [*corpus.guides, *results.comparison.systems_by_merit]
    headers = ["Line", *(["Id"] if corpus.ids else []), *(column.title for column in (*columns, *corpus.labels))]
    table: Iterator[list[Value]] = (
        [
            corpus.line(row),
            *([corpus.ids[row]] if corpus.ids else []),
            *(_sentence(results, column, row, side) for column in columns),
            *(label.segments[row] for label in corpus.labels),
        ]
        for chunk in progress.chunks(len(rows), 100)
        for row in rows[chunk]
    )
    return Sheet(headers, table)


def _side_by_side(*tables: tuple[Table, str]) -> Sheet:
    """Joins tables that have a row for each vendor. Each comes with a suffix for its headers."""
    headers = ["Vendor", *(header + suffix for table, suffix in tables for header in table.headers[1:])]
    joined = zip(*(table.rows for table, _ in tables), strict=True)
    return Sheet(headers, [[parts[0][0], *(cell for part in parts for cell in part[1:])] for parts in joined])


def _scores(summary: Summary) -> Sheet:
    precisions = ((summary.precisions(side), f" {side.label.lower()}") for side in Side)
    return _side_by_side((summary.scores(), ""), *precisions, (summary.causes(), ": gain"))


def _pairs(standings: Sequence[Standing], significance: Significance) -> Table:
    rows: list[list[Cell]] = []
    for first, second in combinations(standings, 2):
        p_values = (*significance.p(first, second), *significance.adjusted_p(first, second))
        rows.append([first.name, second.name, *(Figure(p, 4) for p in p_values)])
    plain = ["p as delivered", "p normalized"]
    return Table(["Vendor", "Against", *plain, *(f"{p}, allowing for the number of pairs" for p in plain)], rows)


def _file(findings: Findings, row: int) -> list[str]:
    """Returns the cell under "File", which is there only if there are several documents."""
    document, _ = document_and_line(findings.corpus, findings.system, row)
    return [document] if document else []


def _defect_rows(results: Results) -> Iterator[list[Value]]:
    """A row per mark, as the counts have them."""
    for system in results.comparison.systems_by_merit:
        findings = results.known_findings(system)
        for row in sorted(findings.quotes.defects):
            for found in findings.reviewed_at(row):
                if found.finding and found.is_there and found.check == CHECK_ID:
                    for defect in found.finding.defects:
                        yield [system.title, *_file(findings, row), *defect_row(findings, found, defect).values()]


def _finding_row(findings: Findings, found: ReviewedFinding) -> list[Cell]:
    corpus, row = findings.corpus, found.row
    return [
        *(findings.system.title, *_file(findings, row), str(found.severity)),
        *(document_and_line(corpus, findings.system, row)[1], corpus.ids[row] if corpus.ids else ""),
        *(find_check(found.check).label if found.kind else "Reviewer", found.label),
        *(found.words, findings.source_words(found), found.message),
        *(found.text, findings.source_at(row), status_in_words(found), found.note),
    ]


def _about(summary: Summary) -> list[Sequence[Cell]]:
    results = summary.results
    return [
        ["Verdict", str(verdict_of(results, summary.standings, for_others=True))],
        *(["Round", sentence] for sentence in rounds_in_words(results)),
        ["Ranked by", results.metric.label],
        ["Style", results.style.description if results.style else "none"],
        *(["Notice", notice.message] for notice in results.notices or ()),
        *(["Changed", sentence] for sentence in interventions(results)),
        *(["Edits", sentence] for sentence in what_is_scored(results)),
        ["Finding counts", summary.how_findings_count()],
        *(["Not checked", sentence] for sentence in not_checked(results)),
        *summary.signatures().rows,
        *([name, f"{file}, SHA-256 {checksum}"] for name, _, file, checksum in summary.files().rows),
    ]


def _scorecards(results: Results) -> dict[str, Table]:
    if not (cards := scorecards_of(results)):
        return {}
    table = vendor_table(cards)
    rows = [
        [*row, " ".join(explanation(card)), contract_terms(card.contract)]
        for row, card in zip(table.rows, cards.values(), strict=True)
    ]
    by_category = stacked("Vendor", {name: category_table(card) for name, card in cards.items()})
    return {"Scorecard": Table([*table.headers, "In words", "Contract"], rows), "MQM errors": by_category}


def _sheets(results: Results, progress: Progress) -> dict[str, Sheet]:
    """One language's, by name. Their rows are made only as they are written."""
    summary = Summary(results, progress)
    tables = {"Quote scores": summary.quote_scores(by_kind=True), **_scorecards(results)}
    if results.judgement:
        tables["Judges"] = judged_table(results.judgement)
    if results.significance and len(results.systems) > 1:
        tables["Significance"] = _pairs(summary.standings, results.significance)
    sheets = {name: Sheet(table.headers, table.rows) for name, table in tables.items()}
    if results.metrics:
        sheets["Scores"] = _scores(summary)
    sheets["Segments"] = segment_sheet(results, range(len(results.corpus)), Side.RAW, progress)
    whose = ["Vendor", "File"] if len(results.corpus.documents) > 1 else ["Vendor"]
    sheets["Faulty marks"] = Sheet([*whose, *DEFECT_HEADERS], _defect_rows(results), frozen=len(whose) + 1)
    confirmed = []
    for findings, _ in summary.by_system:
        for fault in findings.confirmed():
            confirmed.append([findings.system.name, *_file(findings, fault.row), *defect_row(findings, fault).values()])
    if confirmed:
        sheets["Confirmed"] = Sheet([*whose, *DEFECT_HEADERS], confirmed, frozen=len(whose) + 1, hide_empty=True)

    sheets["Finding counts"] = _side_by_side((summary.finding_counts(), ""), (summary.counts_by_check(), ""))
    found = [(findings, each) for findings, own in summary.by_system for each in own]
    found.sort(key=lambda pair: pair[1].severity.order)
    sheets["Findings"] = Sheet(
        [*whose, *_FINDING_HEADERS], starmap(_finding_row, found), frozen=len(whose) + 2, hide_empty=bool(found)
    )
    sheets["About"] = Sheet(["What", "Detail"], _about(summary))
    return sheets


def _joined(sheets: Mapping[str, Sheet]) -> Sheet:
    """Several languages' sheets of one kind as one, with the language in a first column."""
    headers = list(dict.fromkeys(header for sheet in sheets.values() for header in sheet.headers))

    def rows() -> Iterator[list[Value]]:
        for language, sheet in sheets.items():
            for row in sheet.rows:
                cells = dict(zip(sheet.headers, row, strict=True))
                yield [language, *(cells.get(header, "") for header in headers)]

    frozen = 1 + max(sheet.frozen for sheet in sheets.values())
    hide_empty = any(sheet.hide_empty for sheet in sheets.values())
    return Sheet(["Language pair", *headers], rows(), frozen=frozen, hide_empty=hide_empty)


def comparison_workbook(pairs: Iterable[Results], progress: Progress) -> Written:
    """From each language's complete results. Languages share their sheets, apart from those of the sentences."""
    by_kind: dict[str, dict[str, Sheet]] = {}
    for results in pairs:
        for name, sheet in _sheets(results, progress).items():
            by_kind.setdefault(name, {})[results.comparison.pair.name] = sheet
    sheets: dict[str, Sheet] = {}
    for name in sorted(by_kind, key=_SHEETS.index):
        by_language = by_kind[name]
        if len(results.comparison.project.pairs) == 1:
            [sheets[name]] = by_language.values()
        elif name != "Segments":
            sheets[name] = _joined(by_language)
        else:  # Excel takes 31 characters, and no two titles that differ only in case
            titles = distinct(f"{name} {_NOT_IN_TITLES.sub('_', language)[:12].lower()}" for language in by_language)
            sheets.update(zip(titles, by_language.values(), strict=True))
    return workbook(sheets, progress)
