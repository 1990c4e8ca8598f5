"""What a translator may rightly do: set dialogue with dashes, drop or add marks, and leave foreign prose as it is."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bleugui.locales import base_of, known_locale
from bleugui.model.spans import Span
from bleugui.model.style import Style
from bleugui.quotes.marks import Purpose
from bleugui.quotes.runs import ColumnMarks
from bleugui.quotes.titles import has_title_mark

_TAGS = r"(?:</?\w[^<>]{0,200}>|[*_\s]|&nbsp;){0,12}"
_BREAK = re.compile(r"[\n\r\u2028\u2029]|\\n|<(?:br|p)\b[^<>]{0,200}>")
# Speech starts a paragraph, or follows a colon or a whole sentence. A list's bullets look just the same.
_DASH = re.compile(
    rf"(?:^|{_BREAK.pattern}|[:：.!?…。！？؟։।]){_TAGS}"
    rf"(?P<dash>[—–―‒]{{1,2}}|--|&[mn]dash;|[-−](?!\d)|[•*](?=\s))(?P<gap>{_TAGS})[¿¡….(\[{{%]{{0,4}}\s?(?P<first>\w)"
)
_ANY_DASH = re.compile("[—–―‒&−-]")


def _starts_speech(match: re.Match[str]) -> bool:
    is_capital = match["first"].title() == match["first"]  # or of a script that has no capitals
    is_hyphen = match["dash"] in ("-", "--") and not match["gap"]
    if match.start() == 0 or _BREAK.search(match[0]):
        return is_capital or not is_hyphen
    if is_hyphen and not re.search(r"\s", match[0]):
        return False  # as in St.-Georg
    return is_capital or match[0][0] in ":："


def has_dialogue_dash(segment: str, other: str) -> bool:
    """Whether a dash opens speech here, beyond the dashes and bullets that `other`, in another version, has too."""
    if not _ANY_DASH.search(segment):
        return False
    own = sum(_starts_speech(match) and match["dash"] not in "•*" for match in _DASH.finditer(segment))
    return own > 0 and own > sum(map(_starts_speech, _DASH.finditer(other)))


_MOST_WORDS = 5  # of an idiom, such as "skip to the good part"
_NEAR = 12  # characters in which to look for the word before a mark
# A sentence's start, a reporting colon and the comma of `he said, "…"` all lack this.
_FOLLOWS_A_WORD = re.compile(r"\w[\s(]*$")
# A stop or a comma at the very end may be the outer sentence's, as American usage has it.
_OWN_SENTENCE = re.compile(r"[!?！？。…]|[.:;]\s+\w")


def _quoted(column: ColumnMarks, row: int) -> list[tuple[str, str]]:
    """What precedes each quotation, and what it holds. One that does not end in this segment holds nothing."""
    segment = column.segments[row]
    return [
        (segment[max(mark.start - _NEAR, 0) : mark.start], segment[mark.end : mark.mate_start or 0].strip())
        for mark in column.quotations(row)
        if mark.purpose is Purpose.OPENING
    ]


def _is_turn_of_phrase(before: str, words: str) -> bool:
    return words[:1].islower() and len(words.split()) <= _MOST_WORDS and bool(_FOLLOWS_A_WORD.search(before))


def is_matter_of_taste(guides: Sequence[ColumnMarks], row: int) -> bool:
    """Whether only a few words within a sentence were quoted, as for irony. `guides` has the source first."""
    if any(has_title_mark(guide.segments[row]) for guide in guides):
        return False
    versions = [_quoted(guide, row) for guide in guides]
    for before, words in (each for version in versions for each in version):
        if before.rstrip().endswith((":", "：")) or _OWN_SENTENCE.search(words):
            return False
    # Only a script with capitals tells a phrase from a title, so a Japanese source leaves that to the reference.
    telling = (version for version in versions if any(words.title() != words.lower() for _, words in version))
    version = next(telling, [])
    return bool(version) and all(_is_turn_of_phrase(*each) for each in version)


# Most languages may quote the title of a work. These also quote the names of companies, teams, ships and products.
_QUOTE_NAMES = frozenset(
    ("az", "ba", "be", "bg", "hy", "ka", "kk", "ky", "lt", "lv", "mk", "mn", "ru", "sr", "tg", "tk", "tt", "uk", "uz")
)
_LONGEST_TITLE = 150  # characters
_ITALICS = re.compile(r"<(?:i|em|cite)[\s>]|(?<![\w*])\*[^\s*][^*]{0,150}\*(?![\w*])|(?<!\w)_[^\s_][^_]{0,150}_(?!\w)")
_EMPHASIS = re.compile(rf"{_ITALICS.pattern}|<(?:b|strong)[\s>]|\*\*[^*]{{1,150}}\*\*")  # italics may become bold
_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?…:\n。])\W*$")
_SENTENCE_END = re.compile(r"[。！？]|[^\W\d]{3}[.,]$")
_SPEAKER_FOLLOWS = re.compile(r"[,.!?]?\s?[—–-]\s|,|と[言い思]")
_JOINS_A_NAME = re.compile(r"[ -](?:[a-z]{1,3} ){0,2}")  # Lord of the Rings


def _starts_sentence(text: str, place: int) -> bool:
    return bool(_SENTENCE_START.search(text[max(place - 12, 0) : place]))


def _has_capitals(text: str) -> bool:
    """Whether its script has them. Georgian's are not used for names."""
    return any(letter.title() != letter.lower() for letter in text)


def _names_in(source: str) -> list[str]:
    """Runs of capitalised words. A sentence's first word and an abbreviation are no evidence on their own."""
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(source):
        if len(word[0]) > 1 and word[0][0].isupper():
            if runs and _JOINS_A_NAME.fullmatch(source, runs[-1][-1].end(), word.start()):
                runs[-1].append(word)
            else:
                runs.append([word])
    return [
        source[run[0].start() : run[-1].end()]
        for run in runs
        if any(not word[0].isupper() and not _starts_sentence(source, word.start()) for word in run)
    ]


def has_title_case(source: str) -> bool:
    """Whether it has a name with a small word between capitalised ones, as the titles of works do."""
    return any(word.islower() for name in _names_in(source) for word in name.split())


def looks_like_a_name(segment: str, span: Span) -> bool:
    inside = segment[span.start + 1 : span.end - 1].strip()
    first = next((letter for letter in inside if letter.isalnum()), "")
    if not first or first.title() != first or len(inside) > _LONGEST_TITLE or _SENTENCE_END.search(inside):
        return False
    is_alone = not _WORD.search(segment, 0, span.start) and not _WORD.search(segment, span.end)
    is_speech = _starts_sentence(segment, span.start) and _SPEAKER_FOLLOWS.match(segment, span.end)
    return not is_alone and not is_speech


def unexplained(segment: str, quoted: Sequence[Span], source: str, style: Style | None, language: str) -> list[Span]:
    """Those of the quotations that are not likely to be a title or a name. The source has no quotation."""
    starts, ends = (0, *(span.end for span in quoted)), (*(span.start for span in quoted), len(segment))
    outside = " ".join(segment[start:end] for start, end in zip(starts, ends, strict=True))
    bare_words = set(_WORD.findall(outside))
    # Each name or stretch of italics explains one quotation, but not a name that was copied without marks.
    names = sum(not bare_words.issuperset(_WORD.findall(name)) for name in _names_in(source))
    italics = min(len(_ITALICS.findall(source)), len(_EMPHASIS.findall(source)) - len(_EMPHASIS.findall(segment)))
    language, source_shows_names, left = base_of(language), _has_capitals(source), []
    for span in quoted:
        if style and segment[span.start] + segment[span.end - 1] in style.titles:
            continue
        if italics > 0:
            italics -= 1
        elif not looks_like_a_name(segment, span):
            left.append(span)
        elif names:
            names -= 1
        else:
            inside = segment[span.start : span.end]
            is_bare_name = language in _QUOTE_NAMES and len(inside.split()) <= 3
            # German capitalises every noun, and a source without capitals cannot confirm a name.
            has_own_capital = _has_capitals(inside) and not _starts_sentence(segment, span.start) and language != "de"
            if not is_bare_name and not (has_own_capital and not inside.isupper() and not source_shows_names):
                left.append(span)
    return left


_REACH = 40  # characters on each side of a quotation
_LATIN = "A-Za-zÀ-ɏḀ-ỿ"
_OTHER_LETTER = re.compile(rf"[^\W\d_{_LATIN}]")
_SMALL_WORD = re.compile(r"(?<!\S)[a-z]+(?=[\s,.:])")
# Engines write their notes in English. These words are frequent there, and hardly occur in other languages.
_ENGLISH = "the|and|that|this|which|with|from|you|your|would|could|should|been|there|they|translat(?:e|ed|ion)|means"
_ENGLISH_WORD = re.compile(rf"\b(?:{_ENGLISH})\b")
# Two quick searches, which spare most quotations the slow ones. Punctuation and signs for money are no letters.
_ENGLISH_LETTERS = re.compile(rf"(?:{_ENGLISH})\b")
_BEYOND_LATIN = re.compile("[\u0250-\u1dff\u1f00-\u1fff\u20d0-\U0010ffff]")


@lru_cache(maxsize=1)  # both marks of a quotation ask
def is_in_foreign_prose(segment: str, quotation: Span, reference: str, language: str) -> bool:
    """Whether English surrounds it in a text of another language, or Latin letters in a text of another script."""
    before = segment[max(quotation.start - _REACH, 0) : quotation.start]
    after = segment[quotation.end : quotation.end + _REACH]
    sample = reference[:500]
    if not _ENGLISH_LETTERS.search(f"{before} {after}") and not _BEYOND_LATIN.search(sample):
        return False
    around = f"{_OTHER_LETTER.split(before)[-1]} {_OTHER_LETTER.split(after)[0]}"
    if len(_SMALL_WORD.findall(around)) < 4:
        return False
    is_english = len(set(_ENGLISH_WORD.findall(around))) >= 2
    if is_english and sample.strip() and not _ENGLISH_WORD.search(sample) and _is_other_than_english(language):
        return True
    return 2 * len(_OTHER_LETTER.findall(sample)) > sum(map(str.isalpha, sample))


def _is_other_than_english(language: str) -> bool:
    return (locale := known_locale(language)) is not None and base_of(locale) != "en"
