"""The one repair loop, for the window and for `bleugui fix`."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from bleugui.cache import Cache
from bleugui.checks.base import Checked, Context
from bleugui.checks.catalog import CHECKS, find_check, gross_rows, hidden_rows, run_check, run_checks
from bleugui.model.column import Column, Role
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Defects, Finding, Kind
from bleugui.model.review import NO_REVIEW, Review, SegmentReview
from bleugui.model.style import Style
from bleugui.model.tags import Replacement
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.quotes.kinds import CHECK_ID, NESTING, UNPAIRED, WRONG_STYLE
from bleugui.quotes.normalize import apply_changes

_MOST_PASSES = 6
_DOUBLE_MARK = re.compile('["“”„«»「」『』]')
_MISREAD = (*UNPAIRED, WRONG_STYLE, NESTING)
Takes = Callable[[Finding], bool]  # whether a finding is to be repaired


class Fix(NamedTuple):
    """The defects that one pass repaired in a segment, which then read like this."""

    row: int
    segment: str
    defects: tuple[Defect, ...]


@dataclass(frozen=True)
class Repair:
    text: Text
    changed: dict[int, str]  # the new segments, by row
    fixes: list[Fix]
    left: Defects  # what has no certain fix, without what the reviewer dismissed


def of_kinds(kinds: Collection[Kind]) -> Takes:
    return lambda finding: any(defect.kind in kinds for piece in finding.pieces for defect in piece.defects)


def with_suggestions(segment: str, defects: Iterable[Defect]) -> str:
    changes = sorted(
        Replacement(each.start, each.end, each.suggestion) for each in defects if each.suggestion is not None
    )
    return apply_changes(segment, changes)


def _wanted(context: Context, text: Text, checked: Checked, review: Review, takes: Takes | None) -> Defects:
    """By row, the defects that are wanted, and neither dismissed nor locked. A pair is taken or left whole."""
    column = context.corpus.column_with(text)
    has_locks = column is not None and bool(column.locked or column.locked_words)

    def is_unwanted(own: SegmentReview | None, finding: Finding) -> bool:
        if column is not None and column.locks(finding, text):
            return True
        return (takes is not None and not takes(finding)) or (own is not None and own.dismisses(finding))

    found: Defects = {}
    for row, defects in checked.defects.items():
        own = review.segments.get(context.corpus.line(row)) if review else None
        if takes is not None or has_locks or (own and own.annotations):
            defects = checked.defects_without(row, partial(is_unwanted, own and own.with_text(text.segments[row])))
        if defects:
            found[row] = defects
    return found


def _count_unpaired(checked: Checked, row: int) -> int:
    return sum(defect.kind in UNPAIRED for defect in checked.defects.get(row, ()))


def _unsettled_rows(fixes: list[Fix], checked: Checked) -> set[int]:
    """The rows in which what a pass wrote is changed again, makes a mark seem surplus, or has a defect in the end."""
    rows, traces = set(), dict[int, str]()  # a trace is a segment with NUL for each character that was written
    for row, segment, defects in fixes:
        removes = any(defect.suggestion == "" for defect in defects)
        if row in traces and (removes or _touch_written(defects, traces[row])):
            rows.add(row)
        written = [defect._replace(suggestion="\0" * len(defect.suggestion or "")) for defect in defects]
        traces[row] = with_suggestions(traces.get(row, segment), written)
    for row, trace in traces.items():
        if _touch_written((defect for defect in checked.defects.get(row, ()) if defect.kind in _MISREAD), trace):
            rows.add(row)
    return rows


def _touch_written(defects: Iterable[Defect], trace: str) -> bool:
    return any("\0" in trace[defect.start : defect.end] for defect in defects)


def _tears_a_pair(before: str, after: str) -> bool:
    """Whether marks that plainly took turns to open and close were changed without their partners."""
    old, new = _DOUBLE_MARK.findall(before), _DOUBLE_MARK.findall(after)
    if len(old) != len(new) or len(set(old)) != 2 or '"' in old or old != old[:2] * (len(old) // 2):
        return False
    is_changed = list(map(str.__ne__, old, new))
    return new != new[:2] * (len(new) // 2) and is_changed[::2] != is_changed[1::2]


def _explained_rows(context: Context, text: Text, check: str, progress: Progress) -> set[int]:
    """Returns those where a fix would hide a graver fault, as a full stop would after a text that breaks off."""
    if check == CHECK_ID:
        return set()
    graver = {"untranslated", "chatter", "language", "repetition", *find_check(check).yields_to}
    results = run_checks(context, text, {each.id for each in CHECKS} - graver, progress)
    return hidden_rows(check, results, gross_rows(results, lambda _: False))


def repair(
    context: Context,
    text: Text,
    review: Review = NO_REVIEW,
    takes: Takes | None = None,
    progress: Progress = SILENT,
    check: str = CHECK_ID,
) -> Repair:
    """Make every certain fix of one check, or those that `takes` picks, except those that the reviewer dismissed.

    Clear marks can settle a doubtful one beside them, so this goes on until nothing changes: repairing twice then
    equals repairing once. A segment is left as it was if its reading changes, or it would end up less well paired.
    """
    left_alone = _explained_rows(context, text, check, progress)
    before = run_check(context, text, check, progress)
    while True:
        current, checked, changed, fixes = text, before, dict[int, str](), list[Fix]()
        for _ in range(_MOST_PASSES):
            found, new = _wanted(context, current, checked, review, takes), dict[int, str]()
            for row, defects in found.items():
                progress.check_in()
                segment = current.segments[row]
                if row not in left_alone and (repaired := with_suggestions(segment, defects)) != segment:
                    new[row] = repaired
                    fixes.append(Fix(row, segment, tuple(each for each in defects if each.suggestion is not None)))
            if not new:
                break
            changed |= new
            current = text.with_edits({**text.edits, **changed})
            checked = run_check(context, current, check, progress)
        harmed = {row for row in changed if _count_unpaired(checked, row) > _count_unpaired(before, row)}
        harmed |= {row for row, segment in changed.items() if _tears_a_pair(text.segments[row], segment)}
        harmed |= new.keys() | _unsettled_rows(fixes, checked)
        if not harmed:
            return Repair(current, changed, fixes, dict(sorted(found.items())))
        left_alone |= harmed | _rows_of_partners(before, harmed)


def _rows_of_partners(checked: Checked, rows: set[int]) -> set[int]:
    """Where the quotations end or start that run over from these rows."""
    return {piece.row for row in rows for finding in checked.findings_at(row) for piece in finding.pieces}


def repair_alone(segments: Sequence[str], style: Style) -> Repair:
    """With no source or reference to go by, as in a preview."""
    column = Column("", Text(tuple(segments)), Role.SYSTEM)
    corpus = Corpus((column,), np.arange(1, len(segments) + 1))
    return repair(Context(corpus, None, style, Cache()), column.text)
