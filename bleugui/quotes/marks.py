"""The table of marks, and what is known of one mark in a segment."""

import html
import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bleugui.model.characters import CHARACTERS, NO_BREAK_SPACES, OTHER_SINGLE, STANDARD_SINGLE
from bleugui.model.spans import Span

# What each typed stand-in imitates.
TYPED = {"''": '"', ",,": "„", "``": "“", "´´": "”", "<<": "«", ">>": "»", "`": "‘", "´": "’"}
_ENTITY_NAMES = "quot|QUOT|apos|[lr][ds]quo|bdquo|sbquo|[lr]s?aquo"
_ENTITY_NUMBERS = "|".join(f"0*{ord(mark)}|[xX]0*(?i:{ord(mark):x})" for mark in CHARACTERS)
ENTITY = re.compile(f"&(?:{_ENTITY_NAMES}|#(?:{_ENTITY_NUMBERS}));")
ONE_CHARACTER_MARKS = frozenset(f"`´{CHARACTERS}")
# When each alternative starts with one fixed character, a search skips the letters several times as fast.
CANDIDATE = re.compile("|".join(["''|,,|``|´´|<<|>>", *sorted(ONE_CHARACTER_MARKS), ENTITY.pattern]))

SPACES = " \u2009\u200a" + NO_BREAK_SPACES
SPACE_ENTITY = re.compile(
    "&(?:nbsp|NonBreakingSpace|thinsp|#0{0,4}(?:160|8239|8201)|#[xX]0{0,4}(?i:a0|202f|2009));"
    r"|\\u(?i:00a0|202f|2009)"  # as Android's and Java's resources write them
)
_LONGEST_ENTITY = len("&NonBreakingSpace;")

_SINGLE = "'" + STANDARD_SINGLE + OTHER_SINGLE
_PAIRS = "\"\" '' “” ”” ”“ „“ „” «» »« »» ‘’ ’’ ’‘ ‚‘ ‚’ ‹› ›‹ ››"
_RARE_PAIRS = "「」 『』 ｢｣ ﹁﹂ ﹃﹄ 〝〞 〝〟 ＂＂ ＇＇ ‟” ‛’ ⹂‟ ⹂“"
_TYPED_PAIRS = {("``", "''"), (",,", "''"), (",,", "``"), ("`", "'"), ("`", "`")}
_SOUND_PAIRS = frozenset(f"{_PAIRS} {_RARE_PAIRS}".split())


class Purpose(StrEnum):
    OPENING = "opening"
    CLOSING = "closing"
    APOSTROPHE = "apostrophe"
    UNIT = "unit sign"


QUOTING = frozenset({Purpose.OPENING, Purpose.CLOSING})


class Family(StrEnum):
    STRAIGHT = "straight"
    LOW_HIGH = "low-high"
    CURLY = "curly"
    GUILLEMETS = "guillemets"
    CORNER = "corner brackets"
    STAND_IN = "stand-ins"


class Link(StrEnum):
    """How a quotation mark is accounted for."""

    LONE = "lone"
    PAIRED = "paired"
    REOPENED = "reopened"  # the quotation goes on in a new paragraph, which opens it again
    EXCUSED = "excused"  # lone, but so is the source's, or the style shares a closing mark


class Mark(NamedTuple):
    """Offsets count code points. `mate` is the partner's text, `mate_at` its (row offset, start)."""

    start: int
    end: int
    text: str
    purpose: Purpose
    family: Family
    depth: int = 0
    link: Link = Link.LONE
    mate: str = ""
    mate_at: tuple[int, int] | None = None
    depth_is_certain: bool = True
    is_doubtful: bool = False  # it may as well be no quotation mark, so repair leaves it

    @property
    def is_quotation(self) -> bool:
        return self.purpose in QUOTING

    @property
    def mate_start(self) -> int | None:
        """Where its partner starts, if that is in the same segment."""
        return self.mate_at[1] if self.mate_at and not self.mate_at[0] else None

    @property
    def pair(self) -> tuple[str, str]:
        return (self.text, self.mate) if self.purpose is Purpose.OPENING else (self.mate, self.text)

    @property
    def is_mismatched(self) -> bool:
        """Whether it has a partner, and no language pairs the two."""
        return bool(self.mate) and not belong_together(*self.pair)

    @property
    def quotation(self) -> Span:
        """From mark to mark, or this one alone if it has no partner in its segment."""
        if (mate_start := self.mate_start) is None:
            return Span(self.start, self.end)
        return Span(min(self.start, mate_start), max(self.end, mate_start + len(self.mate)))

    def inside(self, segment: str) -> str:
        """What stands between it and its partner, which is in the same segment."""
        (start, end), (opening, closing) = self.quotation, self.pair
        return segment[start + len(opening) : end - len(closing)]


Marks = tuple[Mark, ...]
Candidate = tuple[int, int, str]  # the start, end and text of what may be a mark


@lru_cache(maxsize=512)
def character_for(text: str) -> str:
    """The mark that an entity or a typed stand-in stands for; a real mark is itself."""
    return TYPED.get(text) or html.unescape(text)


def is_stand_in(text: str) -> bool:
    return len(text) > 1 or text in TYPED


@lru_cache(maxsize=512)
def is_single(text: str) -> bool:
    return character_for(text) in _SINGLE


def straight(text: str) -> str:
    return "'" if is_single(text) else '"'


@lru_cache(maxsize=1024)
def belong_together(opening: str, closing: str) -> bool:
    return character_for(opening) + character_for(closing) in _SOUND_PAIRS or (opening, closing) in _TYPED_PAIRS


@lru_cache(maxsize=1024)
def family_of(text: str, purpose: Purpose, mate: str = "") -> Family:
    if is_stand_in(text):
        return Family.STAND_IN
    if text in "\"'＂＇":
        return Family.STRAIGHT
    if text in "«»‹›":
        return Family.GUILLEMETS
    if text in "「」『』｢｣﹁﹂﹃﹄":
        return Family.CORNER
    if text in "„‚⹂":
        return Family.LOW_HIGH
    if purpose is Purpose.CLOSING:
        if mate and belong_together(mate, text):
            return Family.LOW_HIGH if character_for(mate) in "„‚⹂" else Family.CURLY
        return Family.LOW_HIGH if text in "“‘" else Family.CURLY
    return Family.CURLY


def unicode_numbers(text: str) -> str:
    return " ".join(f"U+{ord(character):04X}" for character in text)


def name_of(text: str) -> str:
    if text.startswith("&"):
        return f"HTML entity for {character_for(text)}"
    if len(text) > 1:
        return f"{unicode_numbers(text)}, typed in place of {character_for(text)}"
    return f"{unicode_numbers(text)} {unicodedata.name(text, '')}".strip()


def describe_purpose(mark: Mark) -> str:
    if not mark.is_quotation:
        return mark.purpose.value.capitalize()
    words = f"{mark.purpose.value.capitalize()} mark, {mark.family}"
    if mark.depth:
        words += ", nested"
    if mark.link is Link.REOPENED:
        return f"{words}; the quotation goes on in a later segment"
    if mark.mate_at is None:
        return f"{words}; it has no partner"
    if mark.mate_at[0]:
        return f"{words}; its partner is in {'a later' if mark.mate_at[0] > 0 else 'an earlier'} segment"
    return words


def with_inner_space(segment: str, mark: Mark, *, entities: bool = True) -> tuple[int, int]:
    """The span of a quotation mark together with the spaces just inside it, which may be written as &nbsp;."""
    start, end = mark.start, mark.end
    while mark.purpose is Purpose.OPENING and end < len(segment):
        if segment[end] in SPACES:
            end += 1
        elif entities and (entity := SPACE_ENTITY.match(segment, end)):
            end = entity.end()
        else:
            break
    while mark.purpose is Purpose.CLOSING and start > 0:
        if segment[start - 1] in SPACES:
            start -= 1
        elif entities and segment[start - 1] in ";09fF" and (entity := _entity_before(segment, start)):
            start = entity.start()
        else:
            break
    return start, end


def _entity_before(segment: str, end: int) -> re.Match[str] | None:
    start = max(segment.rfind(first, max(end - _LONGEST_ENTITY, 0), end) for first in "&\\")
    return SPACE_ENTITY.fullmatch(segment, start, end) if start >= 0 else None


def space_for(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[0][0] == "&" else chr(int(entity[0][2:], 16))


def space_beside(segment: str, mark: Mark, start: int, end: int) -> str:
    """Returns the spaces that a span has apart from its mark, as characters."""
    space = segment[start : mark.start] + segment[mark.end : end]
    return space and SPACE_ENTITY.sub(space_for, space)


class Hints(NamedTuple):
    """What is known from outside the segment."""

    pairs: frozenset[str] = frozenset()  # the style's
    measures: frozenset[str] = frozenset()  # numbers that carry a unit sign in the source
    awaited: str = ""  # a quotation that an earlier segment left open
    unbalanced: frozenset[Purpose] = frozenset()  # purposes of the source's marks that have no partner in its segment
    flat: bool = False  # the source has as many marks as this segment has straight ones, and nests none
    quoted: int = 0  # how many quotation marks the source has, doubtful ones aside
    language: str = ""  # without region or script

    @property
    def is_french(self) -> bool:
        """Whether a space inside a mark is the rule. A house style has no language, so its guillemets decide."""
        return self.language == "fr" or ("«»" in self.pairs and not 2 <= len(self.language) <= 3)


NO_HINTS = Hints()
