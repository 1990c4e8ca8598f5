"""A finding as a row that someone can act on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bleugui.analysis.findings import Findings
from bleugui.checks.repair import with_suggestions
from bleugui.exports.sheets import Value
from bleugui.model.annotation import Status
from bleugui.model.finding import Defect
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.tags import Tags, tags_in
from bleugui.presentation.faults import status_in_words
from bleugui.presentation.highlights import show_alone, show_marks
from bleugui.presentation.marked_text import MarkedText
from bleugui.presentation.places import document_and_line
from bleugui.quotes.marks import unicode_numbers
from bleugui.quotes.purposes import read_prose_marks

# Programs read these by their place, so new ones go at the end.
DEFECT_HEADERS = (
    *("Line", "Segment id", "Kind", "Source", "Output", "Reason", "Code point", "Suggested fix", "Note"),
    *("Severity", "Status", "Words", "Source words"),
)


def _with_tags(shown: MarkedText, tags: Tags) -> MarkedText:
    """Without them, a suggestion would seem to drop the file's placeholders."""
    return replace(shown, tags=tags).with_tags_spelled() if tags else shown


def _repairs(check: str, in_sentence: Sequence[Defect]) -> list[Defect]:
    """Where two checks would rewrite the same characters, this one goes first. Half of a pair's repair is no use."""
    fixable, taken = [defect for defect in in_sentence if defect.suggestion is not None], list[Defect]()
    for name in dict.fromkeys((check, *(defect.kind.check for defect in fixable))):
        own = [defect for defect in fixable if defect.kind.check == name]
        if not any(one.start < other.end and other.start < one.end for one in own for other in taken):
            taken += own
    return taken


@lru_cache(maxsize=1)  # the rows of one sentence follow each other
def _repaired(segment: str, tags: Tags, check: str, in_sentence: tuple[Defect, ...]) -> Value:
    repaired = with_suggestions(segment, _repairs(check, in_sentence))
    return _with_tags(show_marks(repaired, read_prose_marks(repaired)), tags_in(repaired, tags, segment))


def defect_row(findings: Findings, found: ReviewedFinding, only: Defect | None = None) -> dict[str, Value]:
    """Returns its cells by their headers. Only its own marks are underlined, or `only` that one.

    The suggestion has all the sentence's repairs, so that it can be pasted in as it is.
    """
    corpus, row, source = findings.corpus, found.row, findings.corpus.source
    cells: dict[str, Value] = dict.fromkeys(DEFECT_HEADERS, "")
    system = findings.delivered.system if found.status is Status.FIXED else findings.system
    tags = corpus.tags_at(system, row)
    if found.finding and found.is_there:
        defects = (only,) if only else found.finding.defects
        shown = show_marks(found.text, findings.quotes.usage.marks.at(row), defects)
        marks = (spot.mark.text for spot in shown.highlights if spot.defects)
        cells["Code point"] = ", ".join(dict.fromkeys(map(unicode_numbers, marks)))
        cells["Kind"] = defects[0].kind.label
        if any(defect.suggestion is not None for defect in defects):
            cells["Suggested fix"] = _repaired(found.text, tags, found.check, tuple(findings.defects_at(row)))
    else:
        shown, cells["Kind"] = show_alone(found.text), found.label
    if source:
        cells["Source"] = _with_tags(MarkedText(source.segments[row]), source.tags.get(row, ())).text
    request = "Correct the words under “Words”." if found.words else "Correct this segment."
    return cells | {
        "Line": document_and_line(corpus, findings.system, row)[1],
        "Segment id": corpus.ids[row] if corpus.ids else "",
        "Output": _with_tags(shown, tags),
        "Reason": findings.advice(found) or request,
        "Note": found.note,
        "Severity": str(found.severity),
        "Status": status_in_words(found),
        "Words": found.words,
        "Source words": findings.source_words(found),
    }
