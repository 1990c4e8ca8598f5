"""Finding defects. A false one goes to a vendor, so where the marks leave doubt, none is reported."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bleugui.progress import SILENT, Progress
from bleugui.quotes.defects import Defect, Defects, Kind
from bleugui.quotes.evidence import Neighbour, kind_of
from bleugui.quotes.marks import (
    Link,
    Mark,
    MarkRole,
    belong_together,
    character_for,
    family_of,
    inner_space,
    is_single,
    is_stand_in,
    with_inner_space,
)
from bleugui.quotes.runs import ColumnMarks
from bleugui.quotes.style import SPACE_NAMES, Style
from bleugui.wording import counted

_TITLE_MARKS = "《〈"  # not quotation marks, but they rightly stand where the source has some
_SENTENCE_PUNCTUATION = re.compile("[。、]")
_FOREIGN_NAME = re.compile("[ -~ァ-ヿ：]+")  # Latin letters and katakana
_ENDS_A_NAME = (".", ",", ";", "!", "?", "…", " –", " —", " -")


def _spelled(pair: Sequence[str]) -> str:
    return f"{pair[0]}…{pair[1]}"


def _stand_in_message(text: str) -> str:
    return f"{'The entity' if text.startswith('&') else 'The typed stand-in'} {text} in place of a mark."


@lru_cache(maxsize=4096)
def _check_other(mark: Mark, index: int, apostrophe: str) -> Defect | None:
    """An apostrophe or a unit sign."""
    wanted = apostrophe if mark.role is MarkRole.APOSTROPHE else ""
    if is_stand_in(mark.text):
        if mark.role is MarkRole.UNIT and not mark.text.startswith("&"):
            return None
        suggestion = wanted or character_for(mark.text)
        return Defect(Kind.ESCAPED, index, mark.start, mark.end, _stand_in_message(mark.text), suggestion)
    if wanted and mark.text != wanted:
        message = f"The apostrophe {mark.text} where the style takes {wanted}."
        return Defect(Kind.APOSTROPHE, index, mark.start, mark.end, message, wanted)
    return None


class _Checker:
    def __init__(
        self, column: ColumnMarks, style: Style | None, source: ColumnMarks | None, references: Sequence[ColumnMarks]
    ) -> None:
        self.column, self.style, self.source = column, style, source
        self.references = references

    def check(self, row: int) -> Iterator[Defect]:
        for index, mark in enumerate(self.column.at(row)):
            if not mark.is_quotation:
                defect = _check_other(mark, index, self.style.apostrophe if self.style else "")
            elif mark.link is Link.LONE and not self.shares_closing(row, mark):
                defect = self.lone(row, index, mark)
            else:
                defect = self.misshapen(row, index, mark)
            if defect:
                yield defect
        yield from self.against_the_others(row)

    def shares_closing(self, row: int, mark: Mark) -> bool:
        """In Russian, «a «b» is complete when both quotations end at the same place."""
        if not (self.style and self.style.shares_closing and mark.role is MarkRole.OPENING):
            return False
        later = [other for other in self.column.quotations(row) if other.start > mark.start]
        if len(later) < 2 or later[-2].text != mark.text or later[-1].link is not Link.PAIRED:
            return False
        if self.source is not None:
            # Then the inner quotation is a name that the translator quoted, and not one of the source's.
            in_source = [m for m in self.source.quotations(row) if m.role is MarkRole.OPENING and not m.depth]
            if len(in_source) > sum(m.role is MarkRole.OPENING for m in self.column.quotations(row)) - 1:
                return False
        rest = self.column.segments[row][later[-1].end :]
        return not rest or rest.startswith(_ENDS_A_NAME)

    def lone(self, row: int, index: int, mark: Mark) -> Defect:
        opening = mark.role is MarkRole.OPENING
        message = (
            f"Opening mark {mark.text} with no closing one."
            if opening
            else f"Closing mark {mark.text} with no opening one."
        )
        # It is certainly one too many only if the rest of the segment has all the source's quotations.
        others = [other for other in self.column.quotations(row) if other != mark]
        in_source = self.source.quotations(row) if self.source else []
        surplus = bool(others) and [(m.role, m.link) for m in others] == [(m.role, m.link) for m in in_source]
        segment = self.column.segments[row]
        at_edge = not segment[: mark.start].strip() if opening else not segment[mark.end :].strip(" .")
        start, end = with_inner_space(segment, mark) if surplus and at_edge else (mark.start, mark.end)
        kind = Kind.UNCLOSED if opening else Kind.UNOPENED
        return Defect(kind, index, start, end, message, "" if surplus and at_edge else None)

    def may_be_title(self, row: int, mark: Mark, style: Style) -> bool:
        """Japanese marks titles like nested quotations, so at the outer level 『…』 needs a closer look."""
        if mark.mate_at is None or mark.mate_at[0]:
            return False
        first, last = sorted((mark.start, mark.mate_at[1]))
        inside = self.column.segments[row][first + 1 : last]
        if _SENTENCE_PUNCTUATION.search(inside):
            return False
        quoted_there = any(style.around(inside) in reference.segments[row] for reference in self.references)
        return not quoted_there or bool(_FOREIGN_NAME.fullmatch(inside))

    def accepted_pairs(self, row: int, style: Style, mark: Mark) -> list[str]:
        """Those that would be right here, the best first."""
        nested = [style.nested, *style.also_nested]
        if mark.depth_is_certain and mark.link is Link.PAIRED:
            titles = [pair for pair in style.titles if pair != style.nested or self.may_be_title(row, mark, style)]
            return [*(nested if mark.depth % 2 else [style.outer]), *titles]
        # Without a known depth, the mark's own weight tells the level.
        inner = is_single(mark.text) != is_single(style.outer[0]) and is_single(mark.text) == is_single(style.nested[0])
        inner = inner or (is_single(mark.text) and not is_single(style.outer[0]) and mark.link is Link.PAIRED)
        if mark.link is not Link.PAIRED and not mark.depth:
            inner = False  # a quotation that runs on is an outer one, whatever its marks
        return [*([*nested, style.outer] if inner else [style.outer, *nested]), *style.titles]

    def misshapen(self, row: int, index: int, mark: Mark) -> Defect | None:
        style, paired, side = self.style, mark.link is Link.PAIRED, int(mark.role is MarkRole.CLOSING)
        own = "".join(mark.pair)
        mismatched = paired and not belong_together(*mark.pair) and not (style and own in style.pairs)
        away = mark.mate_at[0] if mark.mate_at else 0
        where = f" (the other is {counted(abs(away), 'line')} {'later' if away > 0 else 'earlier'})" if away else ""
        mismatch = f"The marks {_spelled(mark.pair)} do not belong together{where}."
        if style is None:
            if is_stand_in(mark.text):
                return Defect(
                    Kind.ESCAPED, index, mark.start, mark.end, _stand_in_message(mark.text), character_for(mark.text)
                )
            flagged = mismatched and side and not is_stand_in(mark.mate)
            return Defect(Kind.MISMATCHED_PAIR, index, mark.start, mark.end, mismatch) if flagged else None
        accepted = self.accepted_pairs(row, style, mark)
        fitting = [pair for pair in accepted if (pair == own if paired else pair[side] == mark.text)]
        wanted = (fitting or accepted)[0]
        if mark.text == wanted[side]:
            problem = self.spacing(row, mark, style, wanted)
        elif is_stand_in(mark.text):
            problem = Kind.ESCAPED, _stand_in_message(mark.text)
        elif mismatched:
            problem = Kind.MISMATCHED_PAIR, f"{mismatch} The style takes {_spelled(wanted)}."
        elif paired and own in (style.outer, style.nested):
            level = "inside another quotation" if mark.depth % 2 else "for a quotation at the outer level"
            problem = Kind.NESTING, f"{_spelled(own)} {level}, where the style takes {_spelled(wanted)}."
        else:
            family = family_of(mark.text, mark.role, mark.mate).capitalize()
            found = _spelled(mark.pair) if paired else mark.text
            noun = "" if family.endswith("s") else " marks" if paired else " mark"
            problem = Kind.WRONG_STYLE, f"{family}{noun} {found} where the style takes {_spelled(wanted)}."
        if problem is None:
            return None
        start, end, suggestion = self.rewritten(row, mark, style, wanted)
        doubtful = mismatched and is_single(mark.text) != is_single(mark.mate)
        return Defect(problem[0], index, start, end, problem[1], None if doubtful else suggestion)

    def encloses_nothing(self, row: int, mark: Mark) -> bool:
        start, end = with_inner_space(self.column.segments[row], mark)
        marks = self.column.quotations(row)
        if mark.role is MarkRole.OPENING:
            return end == len(self.column.segments[row]) or any(m.start == end and m.role != mark.role for m in marks)
        return start == 0 or any(m.end == start and m.role != mark.role for m in marks)

    def spacing(self, row: int, mark: Mark, style: Style, pair: str) -> tuple[Kind, str] | None:
        space, wanted = inner_space(self.column.segments[row], mark), style.space_in(pair)
        if style.accepts_space(pair, space) or self.encloses_nothing(row, mark):
            return None
        found = (
            "No space"
            if not space
            else "Several spaces"
            if len(space) > 1
            else "A breaking space"
            if wanted
            else "A space"
        )
        return Kind.SPACING, f"{found} inside {_spelled(pair)}, where the style takes {SPACE_NAMES[wanted]}."

    def rewritten(self, row: int, mark: Mark, style: Style, pair: str) -> tuple[int, int, str | None]:
        """The span of a mark with its inner space, and what the style has there."""
        segment, opening = self.column.segments[row], mark.role is MarkRole.OPENING
        text, space = pair[not opening], inner_space(segment, mark)
        if style.accepts_space(pair, space) or self.encloses_nothing(row, mark):
            return mark.start, mark.end, text
        start, end = with_inner_space(segment, mark)
        outside = segment[max(start - 1, 0) : start] if opening else segment[end : end + 1]
        if space and outside and kind_of(outside) is Neighbour.LETTER:
            return start, end, None  # the space is on the wrong side, and removing it would join two words
        return start, end, text + style.space_in(pair) if opening else style.space_in(pair) + text

    def against_the_others(self, row: int) -> Iterator[Defect]:
        # A further reference that is blank here has no say.
        others = [*filter(None, [self.source]), *(other for other in self.references if other.segments[row].strip())]
        if not others:
            return
        names = " and ".join(["the source"] * bool(self.source) + ["the reference"] * (len(others) > bool(self.source)))
        own = [(index, mark) for index, mark in enumerate(self.column.at(row)) if mark.is_quotation]
        if not own:
            if all(_opens(other, row) for other in others) and not _has_title(self.column, row):
                verb = "have" if " and " in names else "has"
                yield Defect(Kind.MISSING, -1, 0, 0, f"No quotation marks, though {names} {verb} a quotation.")
        elif not any(other.quotations(row) or _has_title(other, row) for other in others):
            for index, mark in own:
                if mark.role is MarkRole.OPENING and mark.mate_at and not mark.mate_at[0] and not mark.depth:
                    end = mark.mate_at[1] + len(mark.mate)
                    verb = "do" if " and " in names else "does"
                    yield Defect(Kind.ADDED, index, mark.start, end, f"A quotation that {names} {verb} not have.")


def _has_title(column: ColumnMarks, row: int) -> bool:
    return any(mark in column.segments[row] for mark in _TITLE_MARKS)


def _opens(column: ColumnMarks, row: int) -> bool:
    """Whether a quotation starts here."""
    opening = any(mark.role is MarkRole.OPENING and mark.link is not Link.LONE for mark in column.at(row))
    return opening or _has_title(column, row)


def find_defects(
    column: ColumnMarks,
    style: Style | None,
    source: ColumnMarks | None = None,
    references: Sequence[ColumnMarks] = (),
    progress: Progress = SILENT,
    rows: Sequence[int] | None = None,
) -> Defects:
    """In these rows, or in all."""
    checker = _Checker(column, style, source, references)
    guide = source or next(iter(references), None)
    if rows is None:
        rows = sorted(column.by_row.keys() | (guide.by_row.keys() if guide else ()))
    found: Defects = {}
    for chunk in progress.chunks(len(rows), 500):
        for row in rows[chunk]:
            if defects := tuple(checker.check(row)):
                found[row] = defects
    return found
