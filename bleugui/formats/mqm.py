"""Google's table of MQM ratings: a row for each error, or for a segment that a rater found sound."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bleugui.formats import limits
from bleugui.formats.base import Content, FileColumn, Format, InputFile
from bleugui.formats.catalog import is_mqm_header
from bleugui.formats.delimited import Csv
from bleugui.formats.limits import Unreadable
from bleugui.formats.tables.guard import unguarded
from bleugui.model.annotation import Annotation, Status
from bleugui.model.column import Role
from bleugui.model.finding import Severity
from bleugui.model.review import Reading, Review, SegmentReview
from bleugui.model.spans import WHOLE_SEGMENT, Span, carried
from bleugui.wording import counted

HEADINGS = ("system", "doc", "doc_id", "seg_id", "rater", "source", "target", "category", "severity", "comment")
NO_ERROR = "No-error"
SPOT_CHECK = "spot-check"  # the rater of segments that are no fair sample, so that they never look like one
_SPELLINGS = {"docid": "doc_id", "docsegid": "doc_id", "segid": "seg_id", "globalsegid": "seg_id"}
_SEVERITIES = {"neutral": Severity.HINT, **{each.value: each for each in Severity}}
_NO_ERRORS = (NO_ERROR.lower(), "hotw-test")  # the second tests the rater's attention
_MARKER = re.compile("</?v>")


class _Row(NamedTuple):
    system: str
    doc: str
    doc_id: str
    seg_id: str
    rater: str
    source: str
    target: str
    category: str
    severity: str
    comment: str

    @property
    def id(self) -> str:
        number = self.seg_id or self.doc_id
        return f"{self.doc}:{number}" if self.doc else number


def _rows(table: Sequence[list[str]]) -> Iterator[_Row]:
    top = next((place for place, cells in enumerate(table) if is_mqm_header("\t".join(cells))), 0)
    names = [_SPELLINGS.get(name, name) for name in (re.sub(r"[\W_]", "", cell.lower()) for cell in table[top])]
    for number, cells in enumerate(table[top + 1 :], top + 2):
        if not "".join(cells).strip() or cells == table[top]:
            continue
        named = dict(zip(names, map(unguarded, cells), strict=False))
        texts = {name: named.get(name, "") for name in ("source", "target")}
        row = _Row(*(named.get(name, "").strip() for name in HEADINGS))._replace(**texts)
        if not (row.system and (row.seg_id or row.doc_id)):
            raise Unreadable(f"row {number} of this MQM table lacks its system or its seg_id.")
        if row.severity.lower() not in (*_SEVERITIES, *_NO_ERRORS):
            raise Unreadable(
                f"row {number} of this MQM table has the severity “{row.severity}”. "
                f"Use Critical, Major, Minor, Neutral or {NO_ERROR}."
            )
        yield row


def _annotation(row: _Row, text: str, raters: int) -> Annotation:
    """An omission is marked in the source, so here it is about the whole segment."""
    before, *rest = _MARKER.split(row.target)
    span = Span(len(before), len(before) + len(rest[0])) if rest and rest[0] else WHOLE_SEGMENT
    span = carried(span, "".join([before, *rest]), text) or WHOLE_SEGMENT
    category = row.category[:1].upper() + row.category[1:] or "Other"
    # A fault of the source is none of the vendor's.
    severity = Severity.HINT if category.lower().startswith("source") else _SEVERITIES[row.severity.lower()]
    return Annotation(category, severity, span, span, Status.CONFIRMED, row.comment, share=1 / raters)


def _segment(rows: Sequence[_Row]) -> SegmentReview:
    text, raters = _MARKER.sub("", rows[0].target), {row.rater for row in rows}
    errors = tuple(_annotation(row, text, len(raters)) for row in rows if row.severity.lower() not in _NO_ERRORS)
    return SegmentReview(text, None, errors, reading=Reading.PICKED if SPOT_CHECK in raters else Reading.READ)


def _system(name: str, rated: dict[str, list[_Row]], ids: Sequence[str]) -> FileColumn:
    segments = {line: _segment(rated[key]) for line, key in enumerate(ids, 1) if key in rated}
    texts = [segments[line].delivered if line in segments else "" for line in range(1, len(ids) + 1)]
    return FileColumn(name, texts, Role.SYSTEM, review=Review(segments))


def mqm_content(table: Sequence[list[str]], file: InputFile) -> Content:
    """Human translations are rated like the others, so they are systems too, and there is no reference."""
    firsts, rated = dict[str, _Row](), defaultdict[str, dict[str, list[_Row]]](dict)
    for row in _rows(table):
        file.progress.check_in()
        firsts.setdefault(row.id, row)
        rated[row.system].setdefault(row.id, []).append(row)
    limits.require(len(rated) * len(firsts), limits.CELLS, "cells")
    ids, documents = list(firsts), [row.doc for row in firsts.values()]
    if all(row.seg_id.isdecimal() for row in firsts.values()):
        places = {name: place for place, name in enumerate(dict.fromkeys(documents))}
        ids.sort(key=lambda key: (places[firsts[key].doc], float(firsts[key].seg_id)))
    columns = [_system(name, own, ids) for name, own in rated.items()]
    if any(sources := [_MARKER.sub("", firsts[key].source) for key in ids]):
        columns.insert(0, FileColumn("Source", sources, Role.SOURCE))
    if any(documents):
        columns.append(FileColumn("document", [firsts[key].doc for key in ids], Role.LABEL))
    notices = [
        ("missing_segments", f"{name} lacks {counted(len(ids) - len(own), 'segment')}, which count as empty.")
        for name, own in rated.items()
        if len(own) < len(ids)
    ]
    return Content(columns, ids, notices)


class MqmTable(Format):
    def read(self, file: InputFile) -> Content:
        return mqm_content(Csv().stored_rows(file), file).decoded_as(file.decoded)
