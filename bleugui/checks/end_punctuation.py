"""A final mark that was lost or doubled, and a question that became a statement or the reverse."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

import regex

from bleugui.checks.base import Context
from bleugui.checks.gross.words import size_of
from bleugui.checks.prose import TAG, THING, ProseCheck, masked
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text, sample_of

LOST = Kind("end_punctuation", "lost", "Final mark lost", "The source's final mark is missing.", Severity.MINOR)
QUESTION = Kind(
    "end_punctuation", "question", "Question changed", "Only one of the two texts is a question.", Severity.MINOR
)
DOUBLED = Kind("end_punctuation", "doubled", "Final mark doubled", "The segment ends in two marks.", Severity.MINOR)


class End(Enum):
    STOP = "full stop"
    QUESTION = "question mark"
    EXCLAMATION = "exclamation mark"
    COLON = "colon"
    WORD = "word"
    OTHER = "other"


_ASKS = "?？؟\u037e՞፧‽⁇⁈⁉"
_CLOSERS = " \t\r\n\u00a0\u202f\u3000\u200b\u200e\u200f\"'“”‘’«»‹›)]）*_" + TAG
_ENDS = {
    End.OTHER: r"\.\.\.|\.\s\.|。。。",
    End.QUESTION: rf"[{_ASKS}][!！]*",
    End.EXCLAMATION: "[!！]",
    End.COLON: "[:：]",
    End.STOP: r"\p{Sentence_Terminal}",
    End.WORD: rf"[\p{{L}}\p{{M}}\d%{THING}]",
}
_END = regex.compile("(?r)(?:{})\\Z".format("|".join(f"(?P<{end.name}>{pattern})" for end, pattern in _ENDS.items())))
# In a script without spaces, twelve letters stand for the word.
_LAST_WORD = regex.compile(rf"(?r)[\p{{Cased}}\p{{M}}]{{13,}}|[\p{{L}}\p{{M}}\d]{{1,12}}|[%{THING}]+")
# Its dot may be all that ends the source: Order No., approx., 5 p.m., Acme Inc., and the German 3.
_ABBREVIATION = regex.compile(
    r"(?:^\W*\w{1,6}|^\S+ (?:\w{1,3}|\p{Lu}\w{1,3})|\w\.\w{1,2}|\b\p{L}|\b[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,4}"
    r"|\b(?i:etc|inc|ca|co|corp|approx|max|min|usw|др)|^\W*\w+ \d{1,2})\.\Z"
)
_ADDRESS = regex.compile(r"(?:[/@#][!-~]*|\w\.[a-z]{2,6})\Z")
_TAG_QUESTION = regex.compile(r"(?r), (?:\S+ ){0,2}\S+\Z")  # as in "…, okay?", which other languages leave out
_REQUEST = regex.compile(r"(?i)\b(?:can|could|would|will|are|do) you\b|please")  # which may end either way
_POLITE = regex.compile(r"(?i)\b(?:can|could|would) you (?:please|kindly)|\bwould you be so")
_QUOTE_ENTITY = regex.compile(r"&(?:quot|apos|[lr][ads]quo|#3[49]);")
_SEVERAL_SENTENCES = regex.compile(r"\p{Sentence_Terminal}\W* \w")
_TWO_MARKS = regex.compile(
    r"(?<=[\w)])(?:(?P<mark>[.。।:])(?P=mark)|(?P<mark>[?!？！])[.。]|(?P<mark>。)\.|[,，](?P<mark>[.。]))\Z"
)
_ASKS_IN_WORDS = {"ja": r"[かのねうな][。」]|っけ", "el": ";", "zh": "[吗嗎呢]。", "ko": r"[까요]\."}
_WITHOUT_STOPS = frozenset({"th", "lo", "bo", "dz"})
_STOP_BY_SCRIPT = (
    (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"), "。："),
    (regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Hebrew}\p{Hangul}]"), ".:"),
)
_ENOUGH_ROWS = 20  # to show a habit
_PLAIN_ENDS = {".": ".。।", "。": ".。", "?": "?？؟", "!": "!！", ":": ":："}


def _bare(segment: str) -> str:
    """Returns its prose up to the final mark, without the quotation marks, brackets and tags after that."""
    return masked(_QUOTE_ENTITY.sub(lambda entity: '"' * len(entity[0]), segment)).rstrip(_CLOSERS)


def _end_of(text: str) -> End:
    match = _END.search(text)
    return End[match.lastgroup] if match and match.lastgroup else End.OTHER


@dataclass(frozen=True, eq=False)
class EndPunctuationCheck(ProseCheck):
    """A full stop for an exclamation mark, or one that was added, is the translator's choice."""

    kinds = (LOST, QUESTION, DOUBLED)

    language: str = ""
    uses_stops: bool = True

    def prepared(self, context: Context, delivered: Text) -> "EndPunctuationCheck":
        language = context.base_language
        pairs = zip(sample_of(context.source.segments, 400), sample_of(delivered.segments, 400), strict=True)
        lost = [target[-1].isalnum() for source, target in pairs if target and source.endswith((".", "。"))]
        drops_stops = len(lost) >= _ENOUGH_ROWS and sum(lost) > 0.75 * len(lost)  # as subtitles do in some languages
        return EndPunctuationCheck(language, not drops_stops and language not in _WITHOUT_STOPS)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        last = source[-1:]
        if last.isalnum() or (target[-1:] in _PLAIN_ENDS.get(last, "") and target[-2:-1].isalnum()):
            return ()
        original, prose = _bare(source), _bare(target)
        was, now = _end_of(original), _end_of(prose)
        if was in (End.WORD, End.OTHER) or original == prose or source.startswith(":)", len(original) - 1):
            return ()
        if now is End.WORD:
            return self._lost(original, target, prose, was)
        if (two := _TWO_MARKS.search(prose, max(len(prose) - 2, 0))) and original[-2:-1].isalnum():
            is_certain = _end_of(two["mark"]) is was and not (self.language in ("ru", "uk") and "." not in two["mark"])
            return [Defect(DOUBLED, *two.span(), "One mark is enough here.", two["mark"] if is_certain else None)]
        return self._changed(original, prose, was, now)

    def _asks(self, text: str) -> bool:
        in_words = _ASKS_IN_WORDS.get(self.language)
        return any(map(text.__contains__, _ASKS)) or bool(in_words and regex.search(in_words, text))

    def _changed(self, original: str, prose: str, was: End, now: End) -> list[Defect]:
        if _TAG_QUESTION.search(original if was is End.QUESTION else prose.replace("\u00a0", "")):
            return []
        if was is End.QUESTION and now in (End.STOP, End.EXCLAMATION) and not self._asks(prose):
            if _POLITE.search(original):
                return []
            message = "The source is a question, but the translation has no question mark."
        elif was is End.STOP and now is End.QUESTION and not _may_ask(original):
            message = "The translation is a question, but the source is not."
        else:
            return []
        return [Defect(QUESTION, len(prose) - 1, len(prose), message)]

    def _lost(self, original: str, target: str, prose: str, was: End) -> list[Defect]:
        if was is not End.COLON and (not self.uses_stops or (was is End.QUESTION and self._asks(prose))):
            return []
        if was is End.STOP and _ABBREVIATION.search(original, max(len(original) - 40, 0)):
            return []
        if self.language in _WITHOUT_STOPS or _ADDRESS.search(target, max(len(prose) - 200, 0), len(prose)):
            return []
        if self.language == "ja" and target[len(prose) :].strip(" \n" + TAG)[:1] not in ("", "<"):
            return []  # Japanese has no full stop before a closing bracket or quotation mark
        if was is End.COLON and (":" in prose or "：" in prose):
            return []  # the words changed places
        word = _LAST_WORD.search(prose)
        assert word is not None
        # A mark at the end of a text that breaks off would hide the fault, and one at a quotation has two places.
        is_certain = size_of(prose) >= 0.8 * size_of(original) and not target[len(prose) :].strip()
        mark = self._mark_after(word[0], was) if is_certain else ""
        message = f"The source ends with its {was.value}, but the translation has none."
        return [Defect(LOST, *word.span(), message, target[slice(*word.span())] + mark if mark else None)]

    def _mark_after(self, word: str, end: End) -> str:
        """Returns nothing unless the mark is certain."""
        marks = next((marks for letters, marks in _STOP_BY_SCRIPT if letters.match(word[-1])), "")
        if self.language in ("ja", "zh", "yue"):
            marks = "。："
        elif marks == "。：" or not self.language:
            return ""
        if end is End.COLON:
            return "\u00a0:" if self.language == "fr" else marks[1:]
        return marks[:1] if end is End.STOP else ""


def _may_ask(source: str) -> bool:
    if _REQUEST.search(source) or _SEVERAL_SENTENCES.search(source):
        return True
    return any(map(source.__contains__, _ASKS)) or any(regex.search(each, source) for each in _ASKS_IN_WORDS.values())
