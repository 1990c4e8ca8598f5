"""Finding defects. A false one goes to a vendor, so where the marks leave doubt, none is reported."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bleugui.locales import base_of
from bleugui.model.finding import Defect, Defects
from bleugui.model.spans import Span
from bleugui.model.style import Style
from bleugui.progress import SILENT, Progress
from bleugui.quotes import kinds
from bleugui.quotes.caution import Caution, in_whole_pairs, shares_closing
from bleugui.quotes.freedoms import (
    has_dialogue_dash,
    has_title_case,
    is_in_foreign_prose,
    is_matter_of_taste,
    looks_like_a_name,
    unexplained,
)
from bleugui.quotes.kinds import mark_of
from bleugui.quotes.languages import other_styles
from bleugui.quotes.marks import (
    CANDIDATE,
    QUOTING,
    Link,
    Mark,
    Marks,
    Purpose,
    character_for,
    is_single,
    with_inner_space,
)
from bleugui.quotes.runs import ColumnMarks
from bleugui.quotes.shapes import Quotation, Quotations, apostrophe_or_unit_defect
from bleugui.quotes.titles import has_title_mark, lone_title_marks, rows_with_title_marks

_STRAIGHT = frozenset("\"'")
_NEXT_SENTENCE = re.compile(r"(?:[。！？]|[.!?] )[^\w\s]\w")
_FURTHER_SENTENCE = re.compile(r"(?:[。！？]|[.!?]\W)\W{0,3}\w")
_LONE = {
    Purpose.OPENING: (kinds.UNCLOSED, "Opening mark {mark} with no closing one."),
    Purpose.CLOSING: (kinds.UNOPENED, "Closing mark {mark} with no opening one."),
}
# By whether there is a source, and whether there is a reference.
_MISSING = {
    (True, True): "No quotation marks, though the source and the reference have a quotation.",
    (True, False): "No quotation marks, though the source has a quotation.",
    (False, True): "No quotation marks, though the reference has a quotation.",
}
# By whether there is a reference.
_OTHER_STYLE = {
    True: "The language accepts {found}, but the style that goes with the reference takes {usual}.",
    False: "The language accepts {found}, but the style of this comparison takes {usual}.",
}
_OF_TASTE = "This is only a hint, as a few words within a sentence may do without them."
_ADDED = {
    (True, True): "A quotation that the source and the reference do not have.",
    (True, False): "A quotation that the source does not have.",
    (False, True): "A quotation that the reference does not have.",
}


@lru_cache(maxsize=4096)
def _lone_defect(purpose: Purpose, start: int, end: int, text: str, suggestion: str | None = None) -> Defect:
    kind, message = _LONE[purpose]
    return Defect(kind, start, end, sys.intern(message.format(mark=text)), suggestion)


class _Checker:
    def __init__(
        self,
        column: ColumnMarks,
        style: Style | None,
        source: ColumnMarks | None,
        references: Sequence[ColumnMarks],
        language: str,
        is_own_habit: bool,
    ) -> None:
        self.column, self.style, self.source = column, style, source
        self.references, self.language, self.is_own_habit = references, language, is_own_habit
        self.base_language = base_of(language)
        self.quotations = Quotations(column, style, references)
        self.other_styles = other_styles(style) if style else []
        self.only_opens = style.outer[0] if style and style.outer[0] != style.outer[1] else ""

    def safe_defects(self, row: int) -> tuple[Defect, ...]:
        segment, marks = self.column.segments[row], self.column.by_row.get(row, ())
        defects = [defect for mark in marks if (defect := self.of_mark(row, mark))]
        if has_title_mark(segment):
            defects += self.lone_titles(row)
        if self.may_differ_from_source(row, marks):
            defects += self.against_the_others(row)
        if not (marks and any(defect.suggestion is not None for defect in defects)):
            return tuple(defects)
        return tuple(Caution(self.column, row, self.source, self.style).safe(defects, self.base_language))

    def of_mark(self, row: int, mark: Mark) -> Defect | None:
        if mark.purpose not in QUOTING:
            return apostrophe_or_unit_defect(mark, self.style.apostrophe if self.style else "")
        if mark.link is Link.LONE and not shares_closing(self.column, row, mark, self.source, self.style):
            return None if self.breaks_off(row, mark) else self.lone(row, mark)
        if mark.text == self.only_opens == mark.mate and self.opens_again(row, mark):
            return _lone_defect(Purpose.OPENING, mark.start, mark.end, mark.text)
        return self.misshapen(row, mark)

    def opens_again(self, row: int, mark: Mark) -> bool:
        """「a。「b is two unclosed quotations, and no mismatched pair, where the source has two."""
        if self.source is None or mark.mate_start is None:
            return False
        second = max(mark.start, mark.mate_start)
        if not _NEXT_SENTENCE.search(self.column.segments[row], max(second - 2, 0), second + 2):
            return False
        in_source = sum(other.purpose is Purpose.OPENING for other in self.source.quotations(row))
        return in_source >= self.column.segments[row].count(mark.text)

    def misshapen(self, row: int, mark: Mark) -> Defect | None:
        defect = self.quotations.defect(row, mark)
        if self.other_styles and (defect or mark.depth) and (styles := self.other_styles_around(row, mark)):
            defect = self.against_other_styles(row, mark, styles, defect)
        if self.is_own_habit and self.style and set(character_for(mark.text) + character_for(mark.mate)) - _STRAIGHT:
            # Straight marks are what a keyboard gives, so a habit of them says nothing against typographic ones.
            is_nested = mark.depth % 2 or is_single(mark.text)
            wanted = self.style.outer + (self.style.nested if is_nested else "")
            if _STRAIGHT.intersection(wanted + ((defect and defect.suggestion) or "")):
                return Quotation(self.column, row, mark, self.references).defect(None)
        if defect and defect.kind is kinds.WRONG_STYLE and self.is_foreign(row, mark):
            return None
        if defect and defect.kind is kinds.NESTING and (self.is_title(row, mark) or self.repeats_outer_pair(row, mark)):
            return None
        return defect

    def other_styles_around(self, row: int, mark: Mark) -> list[Style]:
        """The other accepted styles that have the marks of the outermost quotation here."""
        outer = self.column.outermost(row, mark)
        if outer.link is Link.PAIRED:
            return [style for style in self.other_styles if style.outer == "".join(outer.pair)]
        side = int(outer.purpose is Purpose.CLOSING)
        return [style for style in self.other_styles if style.outer[side] == outer.text]

    def against_other_styles(self, row: int, mark: Mark, styles: list[Style], defect: Defect | None) -> Defect | None:
        """Marks that the language accepts are a hint, and what they enclose is held to their style."""
        assert self.style
        quotation = Quotation(self.column, row, mark, self.references)
        is_own = styles[0].outer == self.style.outer
        faults = [quotation.defect(style) for style in styles]
        if all(faults):
            return defect if is_own else faults[0]
        if defect is None or (mark.depth and not is_own):
            return None
        if defect.kind not in (kinds.WRONG_STYLE, kinds.NESTING):
            return defect
        if mark.is_doubtful:
            return defect._replace(kind=kinds.OTHER_STYLE)
        found = "…".join(mark.pair) if mark.mate else mark.text
        usual = "…".join(self.style.pair_at(mark.depth))
        message = _OTHER_STYLE[bool(self.references)].format(found=found, usual=usual)
        return Defect(kinds.OTHER_STYLE, mark.start, mark.end, sys.intern(message))

    def is_foreign(self, row: int, mark: Mark) -> bool:
        if mark.mate_start is None or not self.references:
            return False
        first, last = sorted((mark.start, mark.mate_start))
        segment, reference = self.column.segments[row], self.references[0].segments[row]
        return is_in_foreign_prose(segment, Span(first, last + 1), reference, self.language)

    def repeats_outer_pair(self, row: int, mark: Mark) -> bool:
        """A style that allows «a «b» allows «a «b» c» too. It never sets the same mark twice in a row."""
        if not (self.style and self.style.shares_closing) or mark.mate_start is None:
            return False
        segment, (opening, closing), (start, end) = self.column.segments[row], mark.pair, mark.quotation
        is_doubled = segment.endswith(opening, 0, start) or segment.startswith(closing, end)
        return opening + closing == self.style.outer and not is_doubled

    def is_title(self, row: int, mark: Mark) -> bool:
        """Title marks where the source has only capitals are right, whichever marks the reference chose."""
        if not (self.style and self.source) or mark.mate_start is None or "".join(mark.pair) not in self.style.titles:
            return False
        is_name = looks_like_a_name(self.column.segments[row], mark.quotation)
        return is_name and not self.source.quotations(row) and has_title_case(self.source.segments[row])

    def lone_titles(self, row: int) -> Iterator[Defect]:
        segment, source = self.column.segments[row], self.source.segments[row] if self.source else ""
        if not (places := lone_title_marks(segment, source)):
            return
        # The source may be cut off in the same place.
        excused = set(lone_title_marks(source).values())
        if self.source:
            excused.update(mark.purpose for mark in self.source.quotations(row) if mark.mate_start is None)
        for place, purpose in places.items():
            if purpose not in excused:
                yield _lone_defect(purpose, place, place + 1, segment[place])

    def crowding(self, row: int, found: tuple[Defect, ...], style: Style) -> list[Defect]:
        """Of the marks that are otherwise right."""
        faulty = {mark_of(defect, self.column.at(row)) for defect in found if defect.kind is not kinds.ADDED}
        sound = (mark for mark in self.column.quotations(row) if mark not in faulty)
        return list(filter(None, (Quotation(self.column, row, mark, ()).crowding(style) for mark in sound)))

    def breaks_off(self, row: int, mark: Mark) -> bool:
        """A source that was cut off after a mark leaves the translator nothing to close."""
        if not self.source or self.column.segments[row][mark.end :].strip():
            return False
        source = self.source.segments[row].rstrip()
        is_closed = any(other.end == len(source) and other.link is Link.PAIRED for other in self.source.at(row))
        return not is_closed and bool(CANDIDATE.fullmatch(source.rpartition(" ")[2]))

    def lone(self, row: int, mark: Mark) -> Defect:
        if self.is_surplus(row, mark):
            return _lone_defect(mark.purpose, *with_inner_space(self.column.segments[row], mark), mark.text, "")
        return _lone_defect(mark.purpose, mark.start, mark.end, mark.text)

    def is_surplus(self, row: int, mark: Mark) -> bool:
        """A lone mark is certainly one too many only if the rest of the segment has all the source's quotations."""
        segment, others = self.column.segments[row], [other for other in self.column.quotations(row) if other != mark]
        if not (self.source and others and _is_at_edge(segment, mark)):
            return False
        in_source = self.source.quotations(row)
        if [(m.purpose, m.link) for m in others] != [(m.purpose, m.link) for m in in_source]:
            return False
        # If the source quotes up to this edge, removing the mark could leave a whole sentence out of the quotation.
        side = 0 if mark.purpose is Purpose.OPENING else -1
        first, last = sorted((mark.start, others[side].start))
        has_sentence = _FURTHER_SENTENCE.search(segment, max(first - 1, 0), last + 2)
        return not (has_sentence and _is_at_edge(self.source.segments[row], in_source[side]))

    def may_differ_from_source(self, row: int, marks: Marks) -> bool:
        if self.source is None:
            return True
        for mark in marks:
            if mark.purpose in QUOTING:
                return not self.source.shapes.get(row)
        return _opens(self.source, row)

    def against_the_others(self, row: int) -> Iterator[Defect]:
        own = self.column.quotations(row)
        # A further reference that is blank here has no say.
        others = [*filter(None, [self.source]), *(other for other in self.references if other.segments[row].strip())]
        if not others:
            return
        guides = (self.source is not None, len(others) > (self.source is not None))
        if not own:
            yield from self.missing(row, others, _MISSING[guides])
        elif not any(other.quotations(row) or _has_title(other, row) for other in others):
            yield from self.added(row, others[0].segments[row], _ADDED[guides])

    def missing(self, row: int, others: list[ColumnMarks], message: str) -> Iterator[Defect]:
        segment = self.column.segments[row]
        is_dropped = all(_opens(other, row) for other in others) and not _has_title(self.column, row)
        if is_dropped and segment.strip() and not has_dialogue_dash(segment, others[0].segments[row]):
            if is_matter_of_taste(others, row):
                yield Defect(kinds.MISSING, 0, 0, sys.intern(f"{message} {_OF_TASTE}"), hint=kinds.MISSING_HINT)
            else:
                yield Defect(kinds.MISSING, 0, 0, message)

    def added(self, row: int, guide: str, message: str) -> Iterator[Defect]:
        segment, quoted = self.column.segments[row], []
        for mark in self.column.quotations(row):
            if mark.purpose is Purpose.OPENING and mark.mate_start is not None and not mark.depth:
                quoted.append(mark.quotation)
        # A dash that the output kept, even inside its marks, is a bullet.
        if quoted and not has_dialogue_dash(guide, CANDIDATE.sub("", segment)):
            for span in unexplained(segment, quoted, guide, self.style, self.language):
                yield Defect(kinds.ADDED, *span, message)


def _is_at_edge(segment: str, mark: Mark) -> bool:
    if mark.purpose is Purpose.OPENING:
        return not segment[: mark.start].strip()
    return not segment[mark.end :].strip(" .")


def _has_title(column: ColumnMarks, row: int) -> bool:
    """Title marks rightly stand where another language has quotation marks."""
    return has_title_mark(column.segments[row])


def _opens(column: ColumnMarks, row: int) -> bool:
    """Whether a quotation starts here."""
    for mark in column.by_row.get(row, ()):
        if mark.purpose is Purpose.OPENING and mark.link is not Link.LONE:
            return True
    return _has_title(column, row)


def find_defects(
    column: ColumnMarks,
    style: Style | None,
    source: ColumnMarks | None = None,
    references: Sequence[ColumnMarks] = (),
    progress: Progress = SILENT,
    rows: Sequence[int] | None = None,
    language: str | None = None,
    is_own_habit: bool = False,
) -> Defects:
    """In these rows, or in all. `is_own_habit` says that the style is only what this column mostly uses."""
    language = language or (style.name if style else "")  # a built-in style is named after its locale
    checker = _Checker(column, style, source, references, language, is_own_habit)
    unguided = _Checker(column, style, None, references, language, is_own_habit)
    guide = source or next(iter(references), None)
    if rows is None:
        rows = sorted({*column.by_row, *(guide.by_row if guide else ()), *rows_with_title_marks(column.segments)})
    found: Defects = {}
    for chunk in progress.chunks(len(rows), 500):
        for row in rows[chunk]:
            if defects := (unguided if source and source.lacks(row) else checker).safe_defects(row):
                found[row] = defects
    found = in_whole_pairs(found, column)
    if style and style.space:
        for row in rows:
            if crowded := checker.crowding(row, found.get(row, ()), style):
                found[row] = (*found.get(row, ()), *crowded)
        found = dict(sorted(found.items()))
    return found
