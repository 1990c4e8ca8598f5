"""Whether a mark is the right character, with the right space inside, for its place."""

import re
import sys
from collections.abc import Hashable, Sequence
from functools import lru_cache

from bleugui.model.characters import CHARACTERS
from bleugui.model.finding import Defect, Kind
from bleugui.model.style import SPACE_NAMES, Style
from bleugui.quotes import kinds
from bleugui.quotes.evidence import Neighbour, kind_of
from bleugui.quotes.marks import (
    SPACES,
    Link,
    Mark,
    Purpose,
    character_for,
    is_single,
    is_stand_in,
    space_beside,
    with_inner_space,
)
from bleugui.quotes.runs import ColumnMarks
from bleugui.wording import counted

_SENTENCE_PUNCTUATION = re.compile("[。、]")
_FOREIGN_NAME = re.compile("[ -~ァ-ヿ：]+")  # Latin letters and katakana

# The first and last characters of a space, which may be written as &nbsp; or \u00a0.
_STARTS_A_SPACE, _ENDS_A_SPACE = frozenset(SPACES + "&\\"), frozenset(SPACES + ";09fF")
# What may touch a mark from outside, apart from other marks and the letters of scripts without spaces.
_BEFORE_OPENING, _AFTER_CLOSING = frozenset("([{¿¡>`"), frozenset(".,;:!?…)]}<")
_shared_defect = lru_cache(maxsize=8192)(Defect)  # a habit recurs many thousand times

Problem = tuple[Kind, str]


def _spelled(pair: Sequence[str]) -> str:
    return f"{pair[0]}…{pair[1]}"


def _stand_in_message(text: str) -> str:
    return f"{'The entity' if text.startswith('&') else 'The typed stand-in'} {text} in place of a mark."


def _doubt_message(mark: Mark) -> str:
    if character_for(mark.text) in "'‘’":
        return f"The mark {mark.text} may be a quotation mark or an apostrophe, so repair leaves it."
    return f"The mark {mark.text} may be a quotation mark or stand for itself, so repair leaves it."


@lru_cache(maxsize=4096)
def apostrophe_or_unit_defect(mark: Mark, apostrophe: str) -> Defect | None:
    wanted = apostrophe if mark.purpose is Purpose.APOSTROPHE else ""
    if is_stand_in(mark.text):
        if mark.purpose is Purpose.UNIT and not mark.text.startswith("&"):
            return None
        suggestion = wanted or character_for(mark.text)
        return Defect(kinds.ESCAPED, mark.start, mark.end, _stand_in_message(mark.text), suggestion)
    if wanted and mark.text != wanted:
        message = f"The apostrophe {mark.text} where the style takes {wanted}."
        return Defect(kinds.APOSTROPHE, mark.start, mark.end, message, wanted)
    return None


class Quotation:
    """One quotation mark where it stands."""

    def __init__(self, column: ColumnMarks, row: int, mark: Mark, references: Sequence[ColumnMarks]) -> None:
        self._column, self._row, self._references = column, row, references
        self._segment, self._mark = column.segments[row], mark
        self._is_paired, self._side = self._mark.link is Link.PAIRED, int(self._mark.purpose is Purpose.CLOSING)

    def defect(self, style: Style | None) -> Defect | None:
        if style is None:
            return self._defect_in_any_style()
        mark, wanted = self._mark, self._wanted_pair(style)
        is_right = mark.text == wanted[self._side]
        if (problem := self._spacing(style, wanted) if is_right else self._wrong_character(style, wanted)) is None:
            return None
        start, end, suggestion = self._rewritten(style, wanted)
        kind, message = problem
        if mark.is_doubtful:
            return Defect(kind, mark.start, mark.end, _doubt_message(mark))
        message += " A space seems to be on the wrong side of a mark." if suggestion is None else ""
        message = sys.intern(message)  # a habit repeats its message many thousand times
        mixes_levels = self._is_mismatched(style) and is_single(mark.text) != is_single(mark.mate)
        doubtful = mixes_levels or self._pairs_within_words()
        return Defect(kind, start, end, message, None if doubtful or suggestion is None else sys.intern(suggestion))

    def crowding(self, style: Style) -> Defect | None:
        """Where a style spaces its marks, « oui »dit is never right. Repair leaves what is outside them alone."""
        mark, opening = self._mark, self._mark.purpose is Purpose.OPENING
        outside = self._outside(mark.start, mark.end)
        if not (self._is_paired and outside and style.space_in("".join(mark.pair))):
            return None
        if kind_of(outside) in (Neighbour.LETTER, Neighbour.DIGIT) or (opening and outside == ","):
            message = f"No space {'before' if opening else 'after'} {mark.text}."
            return Defect(kinds.SPACING, mark.start, mark.end, message)
        return None

    def _outside(self, start: int, end: int) -> str:
        """The character next to this span, on the side away from the quotation."""
        if self._mark.purpose is Purpose.OPENING:
            return self._segment[max(start - 1, 0) : start]
        return self._segment[end : end + 1]

    def _defect_in_any_style(self) -> Defect | None:
        mark = self._mark
        place = mark.start, mark.end
        if is_stand_in(mark.text) and mark.is_doubtful:
            return Defect(kinds.ESCAPED, *place, _doubt_message(mark))
        if is_stand_in(mark.text):
            return Defect(kinds.ESCAPED, *place, _stand_in_message(mark.text), character_for(mark.text))
        if mark.is_mismatched and mark.purpose is Purpose.CLOSING and not is_stand_in(mark.mate):
            return Defect(kinds.MISMATCHED_PAIR, *place, self._mismatch_message())
        return None

    def _is_mismatched(self, style: Style) -> bool:
        return self._mark.is_mismatched and "".join(self._mark.pair) not in style.pairs

    def _pairs_within_words(self) -> bool:
        """As in d"eux ne l"admettra, where they are more likely garbled apostrophes."""
        mark = self._mark
        if (mate := mark.mate_start) is None:
            return False
        segment = self._segment
        return all(
            start > 0 and segment[end : end + 1].islower() and kind_of(segment[start - 1]) is Neighbour.LETTER
            for start, end in ((mark.start, mark.end), (mate, mate + len(mark.mate)))
        )

    def _mismatch_message(self) -> str:
        away = self._mark.mate_at[0] if self._mark.mate_at else 0
        where = f" (the other is {counted(abs(away), 'line')} {'later' if away > 0 else 'earlier'})" if away else ""
        return f"The marks {_spelled(self._mark.pair)} do not belong together{where}."

    def _may_be_title(self, style: Style) -> bool:
        """Japanese marks titles like nested quotations, so at the outer level 『…』 needs a closer look."""
        mark = self._mark
        if mark.mate_start is None:
            return False
        first, last = sorted((mark.start, mark.mate_start))
        inside = self._segment[first + 1 : last]
        if _SENTENCE_PUNCTUATION.search(inside):
            return False
        if mark.text in "'`" and inside.isascii() and not inside[:1].isupper():
            return False  # a placeholder, a command or a sign
        quoted_there = any(style.around(inside) in reference.segments[self._row] for reference in self._references)
        return not quoted_there or bool(_FOREIGN_NAME.fullmatch(inside))

    def _looks_nested(self, style: Style) -> bool:
        """Without a known depth, the mark's own weight tells the level."""
        if not self._is_paired and not self._mark.depth:
            return False  # a quotation that runs on is an outer one, whatever its marks
        own, outer, nested = map(is_single, (self._mark.text, style.outer[0], style.nested[0]))
        return own != outer and (own == nested or (own and self._is_paired))

    def _accepted_pairs(self, style: Style) -> list[str]:
        """Those that would be right here, the best first."""
        nested = [style.nested, *style.also_nested]
        if self._mark.depth_is_certain and self._is_paired:
            titles = [pair for pair in style.titles if pair != style.nested or self._may_be_title(style)]
            return [*(nested if self._mark.depth % 2 else [style.outer]), *titles]
        return [*([*nested, style.outer] if self._looks_nested(style) else [style.outer, *nested]), *style.titles]

    def _wanted_pair(self, style: Style) -> str:
        mark = self._mark
        if self._is_paired and not mark.depth and "".join(mark.pair) == style.outer:
            return style.outer
        accepted = self._accepted_pairs(style)
        if self._is_paired:
            if style.nested in accepted and is_single(style.nested[0]) and all(map(is_single, mark.pair)):
                accepted.insert(0, style.nested)  # a Korean term in '…' stays a term
            return own if (own := "".join(mark.pair)) in accepted else accepted[0]
        return next((pair for pair in accepted if pair[self._side] == mark.text), accepted[0])

    def _wrong_character(self, style: Style, wanted: str) -> Problem:
        mark, own = self._mark, "".join(self._mark.pair)
        if is_stand_in(mark.text):
            return kinds.ESCAPED, _stand_in_message(mark.text)
        if self._is_mismatched(style):
            return kinds.MISMATCHED_PAIR, f"{self._mismatch_message()} The style takes {_spelled(wanted)}."
        if self._is_paired and own in (style.outer, style.nested):
            level = "inside another quotation" if mark.depth % 2 else "for a quotation at the outer level"
            return kinds.NESTING, f"{_spelled(own)} {level}, where the style takes {_spelled(wanted)}."
        family = mark.family.capitalize()
        noun, found = (" marks", _spelled(mark.pair)) if self._is_paired else (" mark", mark.text)
        name = family if family.endswith("s") else family + noun
        return kinds.WRONG_STYLE, f"{name} {found} where the style takes {_spelled(wanted)}."

    def _encloses_nothing(self) -> bool:
        start, end = with_inner_space(self._segment, self._mark)
        others = [other for other in self._column.quotations(self._row) if other.purpose is not self._mark.purpose]
        if self._mark.purpose is Purpose.OPENING:
            return end == len(self._segment) or any(other.start == end for other in others)
        return start == 0 or any(other.end == start for other in others)

    def _with_space(self, style: Style, pair: str) -> tuple[int, int]:
        """The span of the mark with the space that sets it off. In ", " the space is what is quoted."""
        mark, (start, end) = self._mark, with_inner_space(self._segment, self._mark)
        if mark.mate_start is None or end - start == len(mark.text):
            return start, end
        inside = mark.inside(self._segment)
        if inside.isspace() or any(map(str.isalnum, inside)):
            return start, end
        may_be_spaced = bool(style.space_in(pair)) or mark.text in "«»‹›"
        if may_be_spaced and inside[0] in SPACES and inside[-1] in SPACES:
            return max(start, mark.start - 1), min(end, mark.end + 1)
        is_typeset = self._segment[start:end].strip(" ") != mark.text  # nobody quotes a no-break space
        return (start, end) if is_typeset else (mark.start, mark.end)

    def _space(self, style: Style, pair: str) -> str:
        return space_beside(self._segment, self._mark, *self._with_space(style, pair))

    def _is_spaced_rightly(self, style: Style, pair: str) -> bool:
        return style.accepts_space(pair, self._space(style, pair)) or self._encloses_nothing()

    def _spacing(self, style: Style, pair: str) -> Problem | None:
        if self._is_spaced_rightly(style, pair):
            return None
        spaces, wanted = len(self._space(style, pair)), style.space_in(pair)
        found = {0: "No space", 1: "A breaking space" if wanted else "A space"}.get(spaces, "Several spaces")
        return kinds.SPACING, f"{found} inside {_spelled(pair)}, where the style takes {SPACE_NAMES[wanted]}."

    def _rewritten(self, style: Style, pair: str) -> tuple[int, int, str | None]:
        """The span of the mark with its inner space, and what the style has there."""
        mark, text = self._mark, pair[self._side]
        if self._is_spaced_rightly(style, pair):
            return mark.start, mark.end, text
        (start, end), opening = self._with_space(style, pair), mark.purpose is Purpose.OPENING
        outside = self._outside(start, end)
        stays_apart = bool(style.space_in(pair)) and not outside.isalnum()  # a sign may touch a spaced mark
        if self._space(style, pair) and _needs_space(outside, opening) and not stays_apart:
            return start, end, None  # the space is on the wrong side, and removing it would join two words
        return start, end, text + style.space_in(pair) if opening else style.space_in(pair) + text


def _needs_space(outside: str, opening: bool) -> bool:
    """Whether a space belongs between a quotation and this character beside it."""
    if not outside.strip() or outside in CHARACTERS or outside in (_BEFORE_OPENING if opening else _AFTER_CLOSING):
        return False
    if "가" <= outside <= "힣":
        return opening  # Korean sets a space before a quotation, though a particle may touch its end
    return outside.isascii() or kind_of(outside) is Neighbour.LETTER


class Quotations:
    """The quotation marks of one column. Most look like an earlier one, and then have the same defect."""

    def __init__(self, column: ColumnMarks, style: Style | None, references: Sequence[ColumnMarks]) -> None:
        self._column, self._style, self._references = column, style, references
        # Other styles ask for a space inside, or for a look at the words to tell a title.
        self._goes_by_looks = style is not None and not style.space and style.nested not in style.titles
        self._known: dict[Hashable, Defect | None] = {}

    def defect(self, row: int, mark: Mark) -> Defect | None:
        start, end, text, purpose, _, depth, link, mate, mate_at, depth_is_certain, is_doubtful = mark
        segment = self._column.segments[row]
        before, after = segment[start - 1 : start], segment[end : end + 1]
        is_spaced = after in _STARTS_A_SPACE if purpose is Purpose.OPENING else before in _ENDS_A_SPACE
        if is_spaced or (after.islower() and before.strip()) or not self._goes_by_looks:
            return Quotation(self._column, row, mark, self._references).defect(self._style)
        look = text, purpose, depth, link, mate, mate_at and mate_at[0], depth_is_certain, is_doubtful
        if look not in self._known:
            self._known[look] = Quotation(self._column, row, mark, self._references).defect(self._style)
        known = self._known[look]
        return known and _shared_defect(known.kind, start, end, known.message, known.suggestion)
