"""Passages in another language, such as a note in English in a Japanese text. They keep their own marks."""

import re
from functools import lru_cache

from bleugui.locales import known_locale
from bleugui.model.spans import Span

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
    return (locale := known_locale(language)) is not None and locale.split("-")[0] != "en"
