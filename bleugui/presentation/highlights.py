"""From a segment and what was found in it to the text that is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.model.annotation import Status
from bleugui.model.column import Column, Role
from bleugui.model.finding import Defect
from bleugui.model.sides import Side
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement, Tags
from bleugui.presentation.marked_text import Flag, Highlight, MarkedText
from bleugui.quotes import kinds
from bleugui.quotes.kinds import mark_of
from bleugui.quotes.marks import Mark, Marks
from bleugui.quotes.normalize import changes_in
from bleugui.quotes.purposes import read_prose_marks
from bleugui.quotes.syntax import syntax_spans
from bleugui.quotes.usage import unlike_reference


def _sorted_defects(defects: Iterable[Defect], marks: Marks) -> tuple[dict[Mark, tuple[Defect, ...]], list[Defect]]:
    """Those that are about one mark, by that mark, and the others."""
    on_marks, others = dict[Mark, tuple[Defect, ...]](), []
    for defect in defects:
        if defect.kind in kinds.KINDS and (mark := mark_of(defect, marks)):
            on_marks[mark] = (*on_marks.get(mark, ()), defect)
        else:
            others.append(defect)
    return on_marks, others


def _flags(findings: Findings | None, row: int, defects: list[Defect]) -> list[Flag]:
    flags = [Flag(each.start, each.end, each.kind.severity, f"{each.kind.label}: {each.message}") for each in defects]
    for own in findings.own_annotations(row) if findings else ():
        if own.span and own.status is not Status.DISMISSED:
            flags.append(Flag(*own.span, own.severity, f"{own.category}: {own.note}" if own.note else own.category))
    return [flag for flag in flags if flag.start < flag.end]


def _source_flags(results: Results, systems: Iterable[Column], row: int) -> list[Flag]:
    return [
        Flag(*defect.in_source, defect.kind.severity, f"{system.name}: {defect.message}")
        for system in systems
        if (findings := results.findings_of(system))
        for defect in findings.defects_at(row)
        if defect.in_source
    ]


def _syntax(results: Results, column: Column, row: int) -> tuple[Span, ...]:
    segment, source = column.segments[row], results.corpus.source
    if segment and results.is_in_code_block(column, row):
        return (Span(0, len(segment)),)
    return syntax_spans(segment, source.segments[row] if source and column is not source else "")


def _normalized(shown: MarkedText, changes: Sequence[Replacement]) -> MarkedText:
    # Two marks may become one, as ‘‘ does. The first then stands for both.
    ends = {change.start: change.end for change in changes if change.text}
    spots = (
        replace(spot, end=max(spot.end, ends[spot.start]), replaced=True) if spot.start in ends else spot
        for spot in shown.highlights
    )
    return replace(shown, highlights=tuple(spots)).changed(changes)


def show(
    results: Results, column: Column, row: int, side: Side = Side.RAW, against: Iterable[Column] = ()
) -> MarkedText:
    """In the source, the words are flagged that findings in the systems `against` are about."""
    corpus, segment, marks = results.corpus, column.segments[row], results.marks(column, row)
    on_marks, others = _sorted_defects(results.defects(column, row), marks)
    flags = _flags(results.findings_of(column), row, others)
    if column.role is Role.SOURCE:
        flags += _source_flags(results, against, row)
    references = corpus.references if marks and column.role is Role.SYSTEM else ()
    unlike = unlike_reference(marks, [results.marks(reference, row) for reference in references])
    shown = MarkedText(
        segment,
        tuple(
            Highlight(mark.start, mark.end, mark, mark.start in unlike, False, on_marks.get(mark, ())) for mark in marks
        ),
        missing=next((defect for defect in others if defect.start == defect.end), None),
        syntax=_syntax(results, column, row),
        tags=corpus.tags_at(column, row),
        flags=tuple(flags),
    )
    if side is Side.RAW or column.role is Role.SOURCE:
        return shown
    return _normalized(shown, changes_in(segment, results.comparison.settings.rules))


def show_alone(segment: str, tags: Tags = ()) -> MarkedText:
    """With nothing to compare it to, as in a preview."""
    return replace(show_marks(segment, read_prose_marks(segment)), syntax=syntax_spans(segment), tags=tags)


def show_delivered(column: Column, row: int) -> MarkedText:
    return show_alone(column.text.delivered.segments[row], column.tags.get(row, ()))


def show_marks(segment: str, marks: Marks, defects: Iterable[Defect] = ()) -> MarkedText:
    """Only the marks and their defects, which is all that a spreadsheet shows."""
    on_marks, _ = _sorted_defects(defects, marks)
    highlights = [Highlight(mark.start, mark.end, mark, False, False, on_marks.get(mark, ())) for mark in marks]
    return MarkedText(segment, tuple(highlights))
