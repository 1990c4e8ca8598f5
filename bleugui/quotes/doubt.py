"""Whether two marks that pair up are a quotation. Where that is open, they are reported and left."""

import re
from enum import Enum, auto

import regex

from bleugui.quotes.elisions import knows_elisions, lost_its_end, lost_its_start
from bleugui.quotes.lookalikes import GUILLEMETS, is_among_signs, is_named_as_mark, polynesian_word, stands_free
from bleugui.quotes.marks import Hints, Mark, character_for

_NEAR = 30  # characters in which to look for the word beside a mark
_ELIDING_SCRIPT = regex.compile(r"[\p{Latin}\p{Greek}\d]")
_POSSESSIVE = regex.compile(r"(?<=[sxzß]).\s\w")
_SHORT_YEAR = re.compile(r"\d\d(?!\w|[.,:]\d| ?%)")
_DECADE = re.compile(r"\d0(?:-?(?:tal|luv|luk)|['’]?er)")
# Words that come before a year: "year" or "years", and "since".
_YEARS = re.compile(
    "a[nñ]os?|anys?|an[in]i|anno|anul|années?|years?|jahre?|jaar|jaren|år(?:et)?|árið|vuonna|aastal|lata|latach|roku|"
    "roce|godin[ae]|leta|vitet|vitin|tahun|class|since|seit|sinds|sedan|siden|depuis|desde",
    re.I,
)
_CENTURY = re.compile(r"[2-9]00(?!\w|[.,:]\d)")  # the Italian '400
_AFTER_HYPHEN = re.compile(r"(?<=\w-)")  # as in al-'Alaq
_TWO_DIGITS = re.compile(r"\d\d(?!\d)")
_LAST_WORD = re.compile(r"(\w+) ?$")
_FIRST_WORD = re.compile(r" ?(\w+)")
_JOINS_IN_FRENCH = re.compile("et|ou|ni|puis|par|de|le|les|un|du|des|chaque")  # no phrase ends in one
_INCHES = re.compile(r"\d{1,2}(?:[.,]\d)?")
_MENU = re.compile(r"\s[|·•/–—-]\s|\||\S\s{2,}\S|\t|\d \d+ \d")
# English words that stand beside the name of a letter, and never beside the 'n' of rock 'n' roll.
_BESIDE_A_LETTER = re.compile(
    "letter|character|press|type|enter|key|an?|the|is|was|are|to|for|or|and|in|of|if|as|with|means|stands", re.I
)
_NAMES_A_LETTER = re.compile(
    r"lett?e?r\w+|liter\w|buchstaben?|bo[kg]sta\w+|písmen\w+|harfi?|t[ae]st[eo]|touche|tecla", re.I
)


class PairRuling(Enum):
    QUOTATION = auto()
    APOSTROPHES = auto()
    NO_MARKS = auto()
    OPEN = auto()


def _word_before(prose: str, start: int) -> str:
    return found[1] if (found := _LAST_WORD.search(prose[max(start - _NEAR, 0) : start])) else ""


def _word_after(prose: str, end: int) -> str:
    return found[1] if (found := _FIRST_WORD.match(prose, end)) else ""


class Pair:
    """Two marks, given at their places in the text that `prose` gives."""

    def __init__(self, prose: str, opening: Mark, closing: Mark, hints: Hints, is_in_source: bool) -> None:
        self._prose, self._opening, self._closing = prose, opening, closing
        self._hints, self._is_in_source = hints, is_in_source
        self._inside = prose[opening.end : closing.start]
        self._before, self._after = _word_before(prose, opening.start), _word_after(prose, closing.end)
        self._follows_colon = prose[max(opening.start - 3, 0) : opening.start].rstrip().endswith((":", "："))

    def ruling(self) -> PairRuling:
        opening, closing, inside = self._opening, self._closing, self._inside
        if stands_free(self._prose, opening.start, opening.end) and inside[-1:].isspace():
            return self._of_free_marks()
        shapes = character_for(opening.text) + character_for(closing.text)
        if shapes == "''" and not inside:  # or one typed double mark
            return PairRuling.OPEN
        starts_two_years = all(_TWO_DIGITS.match(self._prose, mark.end) for mark in (opening, closing))
        if starts_two_years and shapes in ("''", "’’", "‘‘", "’'", "'’"):  # '98年と'02年
            return PairRuling.APOSTROPHES
        if shapes in ("’’", "’'") and inside[:1].isalnum():
            return self._of_apostrophe_shapes()
        touch_words = inside[-1:].isalpha() and _ELIDING_SCRIPT.match(inside[0]) and _ELIDING_SCRIPT.match(inside[-1])
        if shapes in ("''", "'’", "‘’") and touch_words:
            return self._of_marks_at_words(shapes)
        return PairRuling.QUOTATION

    def _of_apostrophe_shapes(self) -> PairRuling:
        """The first is already an apostrophe in shape. Only a style that opens with it leaves the question open."""
        if "’’" not in self._hints.pairs:
            return PairRuling.APOSTROPHES if self._inside[-1].isalpha() else PairRuling.OPEN
        return PairRuling.APOSTROPHES if self._of_single_marks() is PairRuling.APOSTROPHES else PairRuling.OPEN

    def _of_marks_at_words(self, shapes: str) -> PairRuling:
        may_be_okina = polynesian_word(self._prose, self._opening.start) and " " in self._inside
        if may_be_okina and _POSSESSIVE.match(self._prose, self._closing.start):
            return PairRuling.OPEN
        ruling = self._of_single_marks()
        if shapes == "‘’" and self._inside != "n":  # the shapes are evidence, though word processors make ‘em of 'em
            return PairRuling.OPEN if ruling is PairRuling.APOSTROPHES else PairRuling.QUOTATION
        return PairRuling.OPEN if shapes == "'’" and ruling is PairRuling.QUOTATION else ruling

    def _of_free_marks(self) -> PairRuling:
        """French and tokenized text space their quotations, but arrows and named marks stand free as well."""
        if self._is_in_source or self._follows_colon:
            return PairRuling.QUOTATION
        if character_for(self._opening.text) in GUILLEMETS:
            return self._of_free_guillemets()
        words = self._inside.split()
        if not any(character.isalnum() for character in self._inside):
            return PairRuling.OPEN if len(words) > 1 else PairRuling.QUOTATION
        if self._before and len(words) > 1 and self._before.lower() == words[-1].lower():
            return PairRuling.NO_MARKS  # each " with a backslash, and each " in
        if is_among_signs(self._prose, self._opening.start) or is_among_signs(self._prose, self._closing.start):
            return PairRuling.OPEN
        if _INCHES.fullmatch(self._before) and _INCHES.fullmatch(words[-1]):  # from 15 " to 17 "
            return PairRuling.OPEN
        is_in_clause = self._before and words[-1][-1].isalnum() and not words[0][0].isupper()
        return PairRuling.OPEN if is_in_clause and not self._is_phrase(words) else PairRuling.QUOTATION

    def _is_phrase(self, words: list[str]) -> bool:
        """Whether these words between two free marks are likelier to be quoted than to join two named marks."""
        if len(words) == 1 and len(words[0]) <= 3 and self._opening.text != self._closing.text:
            return False
        ends_clause = self._prose[self._closing.end : self._closing.end + 2].strip()[:1] in ("", *".,;:!?")
        if self._hints.is_french:
            is_named = is_named_as_mark(self._prose, self._opening.start)
            return not _JOINS_IN_FRENCH.fullmatch(words[-1]) or (ends_clause and len(words) == 1 and not is_named)
        return ends_clause or (not self._hints.pairs and (len(words) == 1 or len(words[-1]) > 2))

    def _of_free_guillemets(self) -> PairRuling:
        fills_segment = self._opening.start < 2 and len(self._prose) - self._closing.end < 2
        if not (fills_segment and self._inside.rstrip()[-1:].isalnum()):
            return PairRuling.QUOTATION
        if _MENU.search(self._inside.strip()):
            return PairRuling.NO_MARKS
        may_be_spaced = "«»" in self._hints.pairs or not self._hints.pairs
        return PairRuling.QUOTATION if may_be_spaced or len(self._inside.split()) < 2 else PairRuling.OPEN

    def _of_letter_n(self) -> PairRuling:
        before, after = self._before, self._after
        if not (before and after) or any(map(_BESIDE_A_LETTER.fullmatch, (before, after))):
            return PairRuling.QUOTATION
        if _NAMES_A_LETTER.fullmatch(before) or not _ELIDING_SCRIPT.match(before):
            return PairRuling.QUOTATION
        is_english = self._hints.language in ("en", "") or after.lower() == "roll"
        if is_english or (before.istitle() and after.istitle()):
            return PairRuling.APOSTROPHES
        return PairRuling.QUOTATION if self._is_in_source else PairRuling.OPEN

    def _of_single_marks(self) -> PairRuling:
        """Each touches a word as an apostrophe would."""
        prose, inside, language = self._prose, self._inside, self._hints.language
        if inside in ("n", "N"):
            return self._of_letter_n()
        if not any(character.isspace() for character in inside):
            return PairRuling.QUOTATION
        is_clipped = lost_its_end(prose, self._closing.start, language)
        may_end_word = is_clipped or bool(_POSSESSIVE.match(prose, self._closing.start))
        if self._starts_with_date(is_clipped) and not self._is_in_source:
            return PairRuling.APOSTROPHES
        if _SHORT_YEAR.match(inside) or lost_its_start(prose, self._opening.end, language):
            return self._of_shortened_start(is_clipped, may_end_word)
        is_name = inside[0].isupper() and bool(self._before)
        if self._is_in_source or self._follows_colon or is_name:
            return PairRuling.QUOTATION
        if is_clipped or _AFTER_HYPHEN.match(prose, self._opening.start):
            return PairRuling.OPEN
        cannot_be_elided = knows_elisions(language) and not may_end_word
        return PairRuling.QUOTATION if cannot_be_elided or self._stands_as_quotation() else PairRuling.OPEN

    def _starts_with_date(self, is_clipped: bool) -> bool:
        """Whether the first mark surely shortens a century, a decade or a year."""
        inside = self._inside
        if self._hints.language == "it" and is_clipped and _CENTURY.match(inside):
            return True
        is_year = _DECADE.match(inside) or (_SHORT_YEAR.match(inside) and _YEARS.fullmatch(self._before))
        return bool(is_year and self._after)

    def _of_shortened_start(self, is_clipped: bool, may_end_word: bool) -> PairRuling:
        """The first word may be a year, or have lost its first letters."""
        if self._is_in_source:
            return PairRuling.OPEN if is_clipped else PairRuling.QUOTATION
        # A year follows a preposition; '20 years' is a count.
        may_count = _SHORT_YEAR.match(self._inside) and not is_clipped
        is_count = may_count and (len(self._inside.split()) <= 3 or not 0 < len(self._before) <= 3)
        return PairRuling.APOSTROPHES if may_end_word and not is_count else PairRuling.OPEN

    def _stands_as_quotation(self) -> bool:
        """Whether it is nested, looks like a title, or ends its clause."""
        words = self._inside.split()
        # Any sentence starts with a capital, also the Gaelic 'S e and the Neapolitan 'O sole.
        is_title = self._inside[0].isupper() and (len(words[0]) > 2 or words[-1][0].isupper())
        return bool(self._opening.depth) or is_title or not self._after


def may_be_no_quotation(prose: str, opening: str, start: int) -> bool:
    """A quick test that spares most pairs a closer look."""
    end = start + len(opening)
    return character_for(opening) in "'‘’" or prose[end : end + 1].isspace()
