"""The words of a segment that a translator is meant to translate."""

import unicodedata

import regex

from bleugui.checks.base import Context
from bleugui.model.tags import Replacement
from bleugui.model.text import Text
from bleugui.quotes.normalize import apply_changes
from bleugui.quotes.syntax import syntax_spans

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(rf"(?V1)[[{_UNSPACED}]&&[\p{{L}}\p{{M}}]]+|\p{{L}}[[\p{{L}}\p{{M}}'’]--[{_UNSPACED}]]*")
_DENSE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_TAG = regex.compile(r"<[^<>]{1,300}>")
_HASHTAG = regex.compile(r"[#@]\w+")
_ASCII_RUN = regex.compile(r"[!-~]+")
_TECHNICAL = regex.compile(r"[@_=\\]|://|[a-z]\.[a-z]{2}|^/\w|^--?[a-z]|/\w+/|[a-z]\d|[a-z]\(")


def prose_words(segment: str) -> list[str]:
    """Without code, tags, addresses, paths and handles. Where a script has no spaces, a whole run is one word."""
    text = _TAG.sub(" ", apply_changes(segment, [Replacement(*span, " ") for span in syntax_spans(segment)]))
    text = _ASCII_RUN.sub(lambda run: " " if _TECHNICAL.search(run[0]) else run[0], text)
    return words_in(unicodedata.normalize("NFC", _HASHTAG.sub(" ", text)))


def words_in(text: str) -> list[str]:
    return [word.replace("’", "'").rstrip("'") for word in _WORD.findall(text)]


def size_of(text: str) -> int:
    """A length that compares across scripts: a Chinese, Japanese or Korean character says as much as three letters."""
    return len(text) if text.isascii() else len(text) + 2 * len(_DENSE.findall(text))


def other_references(context: Context, delivered: Text) -> list[Text]:
    """A reference that is being checked cannot vouch for itself."""
    return [column.text for column in context.corpus.references if column.text.delivered is not delivered]
