"""Translations with their marks in one style, so that no judge can tell a vendor by them."""

import re
import unicodedata

from bleugui.model.style import Style
from bleugui.model.tags import Replacement
from bleugui.quotes.languages import STRAIGHT
from bleugui.quotes.marks import CANDIDATE, SPACE_ENTITY, Purpose, straight, with_inner_space
from bleugui.quotes.normalize import apply_changes
from bleugui.quotes.purposes import read_prose_marks

_MARKS = re.compile(f'(?: |{SPACE_ENTITY.pattern})*"(?:[ "]|{SPACE_ENTITY.pattern})*')
_BLANKS = re.compile(r"[\s\x00-\x1f]+")


def in_style(segment: str, style: Style | None) -> str:
    """Returns it with every mark of its prose replaced. Unlike a repair, this leaves none that is in doubt."""
    style, changes = style or STRAIGHT, []
    for mark in read_prose_marks(segment):
        pair = style.pair_at(mark.depth)
        written = {
            Purpose.OPENING: pair[0] + style.space_in(pair),
            Purpose.CLOSING: style.space_in(pair) + pair[1],
            Purpose.APOSTROPHE: style.apostrophe or "'",
            Purpose.UNIT: straight(mark.text),
        }
        changes.append(Replacement(*with_inner_space(segment, mark), written[mark.purpose]))
    return apply_changes(segment, changes).strip()


def wording_of(segment: str) -> str:
    """Returns what texts have in common that differ only in their marks, or in blanks that a spreadsheet may change."""
    text = _BLANKS.sub(" ", unicodedata.normalize("NFC", segment)).strip()
    return _MARKS.sub('"', CANDIDATE.sub('"', text))
