"""The report as one HTML page that needs no network. The PDF is printed from the same page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from bleugui.analysis.assessment import pair_result
from bleugui.analysis.filters import Filter, Selection, filter_mask
from bleugui.analysis.results import Results
from bleugui.analysis.study import study_from
from bleugui.checks.warnings.reference_marks import describe_habits
from bleugui.exports.shortlist import Excerpt, excerpts_of, shortlist
from bleugui.exports.templates import rendered
from bleugui.locales import locales
from bleugui.metrics.bleu import MATCHES
from bleugui.model.column import Column
from bleugui.model.finding import Severity
from bleugui.model.notice import Notice
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.sides import Side
from bleugui.presentation import judged
from bleugui.presentation.analysis_tables import MATRIX_KEY, matrix_table
from bleugui.presentation.attempts import rounds_in_words
from bleugui.presentation.charts import Frame, cause_chart, precision_chart, ranking_chart
from bleugui.presentation.colours import LIGHT
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.drawing import Chart
from bleugui.presentation.excerpts import points_of, stretches_for
from bleugui.presentation.faults import fault_lines
from bleugui.presentation.highlights import show
from bleugui.presentation.interventions import interventions, what_is_scored
from bleugui.presentation.markup import is_right_to_left, marked
from bleugui.presentation.overview import overview_of_study, pair_title
from bleugui.presentation.places import short_place
from bleugui.presentation.sentence import sentence_bleu_text
from bleugui.presentation.summary import Summary
from bleugui.presentation.table import Table
from bleugui.presentation.verdict import Verdict, verdict_of
from bleugui.quotes import kinds
from bleugui.quotes.marks import Family
from bleugui.wording import counted, listed

_CHART_WIDTH = 680
_BY_GAIN, _BY_DEFECT = 5, 3
_READABLE = 400  # characters: a longer sentence is shown only if there is no other
_EXCERPT = 220  # characters, which is about three lines
_WIDEST_MATRIX = 9
_GRAVEST = 9  # findings on the second page, less one for each language
_MOST_FAULTS = 15  # lines for one vendor


@dataclass(frozen=True)
class _Line:
    name: str
    text: Markup
    direction: str
    scores: str
    defects: list[str]


class _Grave(NamedTuple):
    """A vendor's gravest finding in one language."""

    vendor: str
    language: str
    place: str
    found: ReviewedFinding
    words: Excerpt
    direction: str


@dataclass(frozen=True)
class _Chapter:
    title: str
    extent: str
    verdict: Verdict
    gravest: list[_Grave]
    body: Markup
    particulars: list[Table]  # what it takes to reproduce the figures
    notices: list[Notice]


def telling_rows(results: Results) -> list[int]:
    """Where normalizing adds the most matches, and where a system broke a quotation."""
    corpus, rows = results.corpus, list[int]()
    if results.comparison.is_scored:
        counts = [results.comparison.statistics[system.key] for system in results.systems]
        gains = np.sum([(each.normalized[:, MATCHES] - each.raw[:, MATCHES]).sum(axis=1) for each in counts], axis=0)
        best = [row for row in np.argsort(-gains, kind="stable")[:200].tolist() if gains[row] > 0]
        best = list({corpus.references[0].segments[row]: row for row in best}.values())  # test sets repeat sentences
        rows = sorted(best, key=lambda row: len(corpus.references[0].segments[row]) > _READABLE)[:_BY_GAIN]
    for kind in (kinds.MISMATCHED_PAIR, kinds.UNCLOSED, kinds.UNOPENED, kinds.MISSING, kinds.WRONG_STYLE):
        found = np.flatnonzero(filter_mask(results, Selection(kind=kind), Filter.QUOTE_DEFECTS))[:50].tolist()
        rows += [row for row in found if row not in rows][:1]
    return sorted(rows[: _BY_GAIN + _BY_DEFECT])


def _direction(column: Column) -> str:
    return "rtl" if is_right_to_left(column.segments) else "ltr"


def _lines(results: Results, row: int) -> list[_Line]:
    corpus, lines = results.corpus, []
    for column in (*corpus.guides, *results.comparison.systems_by_merit):
        findings = results.findings_of(column)
        # Wrong shapes are plain to see; the rest needs words.
        defects = findings.defects_at(row) if findings else []
        said = [d.message for d in defects if d.kind is not kinds.WRONG_STYLE and not d.told_as.is_counted_apart]
        notes = [each.note for each in findings.reviewed_at(row) if each.is_there] if findings else []
        said += [f"Note: {note}" for note in notes if note]
        messages = list(dict.fromkeys(said))
        shown = show(results, column, row)
        excerpt = shown.only(stretches_for(shown.text, points_of(shown, marks_first=True), _EXCERPT))
        text = Markup(marked(excerpt, LIGHT))
        name = column.title if row in column.text.edits else column.name
        lines.append(_Line(name, text, _direction(column), sentence_bleu_text(results, column, row), messages))
    return lines


def _fitted(matrix: Table) -> Table:
    """Many systems leave room for the signs only."""
    if len(matrix.rows) <= _WIDEST_MATRIX:
        return matrix
    rows = [[*row[:2], *(str(cell)[:1] for cell in row[2:])] for row in matrix.rows]
    return Table([header.removeprefix("vs ") for header in matrix.headers], rows)


def _in_words(counts: Table) -> Table:
    """A page has no room for a column per check."""
    rows = []
    for name, *figures in counts.rows:
        found = (f"{label}: {count}" for label, count in zip(counts.headers[1:], figures, strict=True) if count)
        rows.append([name, " · ".join(found) or "None"])
    return Table(["Vendor", "Findings"], rows)


def _extent(results: Results) -> str:
    words = f"{counted(len(results.systems), 'vendor')}, {counted(len(results.corpus), 'segment')}"
    if results.comparison.language:
        words += f" in {locales()[results.comparison.language]}"
    references = listed((reference.short_file for reference in results.corpus.references), most=3)
    return f"{words}, against {references}" if references else words


def _inline(chart: Chart) -> str:
    return chart.svg.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)


def _gravest(summary: Summary, language: str) -> list[_Grave]:
    gravest = []
    for findings, found in summary.by_system:
        if found and found[0].severity in (Severity.CRITICAL, Severity.MAJOR):
            system, first = findings.system, found[0]
            place, words = short_place(findings.corpus, system, first.row), excerpts_of(first, "")[0]
            gravest.append(_Grave(system.name, language, place, first, words, _direction(system)))
    return gravest


def _for_the_manager(chapters: list[_Chapter], order: list[str]) -> list[_Grave]:
    """Vendors take turns, the leading ones first, so that each is shown at its worst."""
    found = sorted(
        (each for chapter in chapters for each in chapter.gravest), key=lambda each: each.found.severity.order
    )
    own = ([each for each in found if each.vendor == vendor] for vendor in order)
    chosen = [each for turn in zip_longest(*own) for each in turn if each][: max(_GRAVEST - len(chapters), 3)]
    return sorted(chosen, key=lambda each: order.index(each.vendor))


def _body(summary: Summary, embed: Callable[[Chart], str], font: str) -> str:
    """One of several languages has no room for how its BLEU comes about."""
    results = summary.results
    languages = len(results.comparison.project.pairs)
    frame, corpus = Frame(_CHART_WIDTH, font=font), results.corpus
    standings, significance = summary.standings, results.significance
    charts = {
        "ranking": lambda: ranking_chart(standings, significance, frame),
        "precisions": lambda: precision_chart(standings, frame),
        "causes": lambda: cause_chart(standings, results.causes or {}, frame),
    }
    used = {family for usage in results.usages.values() for family in usage.families}
    shortlists = []
    for findings, found in summary.by_system:
        if found:
            shown, hints = shortlist(found, len(summary.by_system) * languages), len(found) - findings.count()
            shortlists.append((findings, _direction(findings.system), shown, hints))
    return rendered(
        "language.html",
        embed is not _inline,
        results=results,
        summary=summary,
        in_depth=languages == 1,
        judged=judged.judged_table(results.judgement) if results.judgement else None,
        model_label=judged.model_label(results.judgement.judges if results.judgement else ()),
        most_faults=_MOST_FAULTS,
        chart=lambda name: Markup(embed(charts[name]())),
        sides=Side,
        matrices=[_fitted(matrix_table(significance, standings, side)) for side in Side] if significance else [],
        matrix_key=MATRIX_KEY,
        reference_habits=[
            (each.name, describe_habits(habits))
            for each, habits in zip(corpus.references, results.habits or (), strict=True)
        ],
        sentences=[(corpus.line(row), _lines(results, row)) for row in telling_rows(results) if languages == 1],
        families=[(family, LIGHT.family(family)) for family in Family if family in used],
        rounds=rounds_in_words(results),
        interventions=interventions(results),
        what_is_scored=what_is_scored(results),
        faults=[
            (system.name, _direction(system), lines)
            for system in results.comparison.systems_by_merit
            if (lines := fault_lines(results.known_findings(system)))
        ],
        by_check=_in_words(summary.counts_by_check()),
        shortlists=shortlists,
        excerpts_of=excerpts_of,
        short_place=short_place,
        source_direction=_direction(corpus.source) if corpus.source else None,
        not_checked=not_checked(results),
    )


def _chapter(results: Results, embed: Callable[[Chart], str], font: str) -> _Chapter:
    summary, title = Summary(results), pair_title(results.comparison.pair)
    return _Chapter(
        title,
        _extent(results),
        verdict_of(results, summary.standings, for_others=True),
        _gravest(summary, title),
        Markup(_body(summary, embed, font)),
        [summary.signatures(), summary.files()] if results.metrics else [summary.files()],
        sorted(results.notices or (), key=lambda notice: not notice.is_grave),
    )


def report_html(pairs: Iterable[Results], embed: Callable[[Chart], str] = _inline, font: str = "sans-serif") -> str:
    """Two pages for a manager, and a chapter for each pair's complete results. `embed` gives a chart's markup."""
    chapters, figures = [], []
    for results in pairs:
        chapters.append(_chapter(results, embed, font))
        figures.append(pair_result(results))
    study = study_from(results.comparison.project, figures, {})
    return rendered(
        "report.html",
        embed is not _inline,
        extent=counted(len(chapters), "language pair") if len(chapters) > 1 else chapters[0].extent,
        overview=overview_of_study(results.comparison.project, study) if len(study.order) > 1 else None,
        gravest=_for_the_manager(chapters, study.order),
        chapters=chapters,
    )
