"""Segments in another language or script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import regex

from bleugui import identifier
from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.gross.chatter import ChatterCheck
from bleugui.checks.gross.scripts import script_of, stray_characters, usual_script_of
from bleugui.checks.gross.words import other_references, prose_words, size_of, words_in
from bleugui.locales import base_of, cldr
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text, sample_of
from bleugui.wording import listed

OTHER_LANGUAGE = Kind(
    "language",
    "other",
    "Wrong language",
    "The segment is in another language or script than the one that was asked for.",
    Severity.CRITICAL,
    is_gross=True,
)
OTHER_CHARACTERS = Kind(
    "language",
    "characters",
    "Wrong Chinese script",
    "The segment has simplified characters for traditional ones, or the reverse.",
    Severity.MAJOR,
)
_LEAST_SIZE = 40  # below this the model is wrong one time in five
_LEAST_SIZE_FOR_SCRIPT = 20
_JUDGED = 2000  # characters from the start
_GLANCE = 80  # characters that are enough to let a segment pass, though not to fault it
_FAMILIAR = 0.55  # the share of known words that spares asking the model
_PUNCTUATION = '.,:;!?…"«»„“”()-–—'
_SURE = 0.9  # the probability from which the other language is named
# Where a script is nearly one language's own, a few letters of it in a row settle the matter.
_SIGNS = {
    "Jpan": r"[\p{Hiragana}\p{Katakana}]",
    "Kore": r"\p{Hangul}{2}",
    "Hans": r"^(?=[^\p{Hiragana}\p{Katakana}]*+$)(?s:.*?)\p{Han}{2}",
    **{
        code: rf"\p{{{code}}}{{3}}"
        for code in ("Armn", "Geor", "Grek", "Gujr", "Khmr", "Knda", "Laoo", "Mlym", "Mymr", "Taml", "Telu", "Thai")
    },
}


def _vocabulary(segments: Sequence[str]) -> frozenset[str]:
    words = {word for segment in segments for word in segment[:_JUDGED].lower().split()}
    return frozenset(words | {word.strip(_PUNCTUATION) for word in words})


def _chinese(context: Context, delivered: Text) -> str:
    """Returns the script that the code names, or else the one that the reference or most of the text is in."""
    language = context.language or ""
    if context.base_language != "zh":
        return ""
    column = context.corpus.column_with(delivered)
    if language != "zh" or (column and (column.language or "").upper().endswith(("CN", "SG"))):
        return "Hant" if "Hant" in language else "Hans"
    sample = "".join(sample_of([*other_references(context, delivered), delivered][0].segments, 200))
    return min(("Hans", "Hant"), key=lambda script: len(stray_characters("", sample, script, share=0)))


def _name(code: str) -> str | None:
    locale = cldr().get(code.lower())
    return locale.name if locale else None


@dataclass(frozen=True, eq=False)
class LanguageCheck(SegmentCheck):
    kinds = (OTHER_LANGUAGE, OTHER_CHARACTERS)

    language: str = ""
    chatter: ChatterCheck = field(default_factory=ChatterCheck)
    sign: regex.Pattern[str] | None = None
    chinese: str = ""  # the script, if the language is Chinese
    vocabulary: frozenset[str] = field(default=frozenset(), repr=False)  # words known to be of the language

    def prepared(self, context: Context, delivered: Text) -> "LanguageCheck":
        language = context.language
        assert language is not None
        chatter, codes = self.chatter.prepared(context, delivered), script_of(language).codes
        if signs := [sign for code, sign in _SIGNS.items() if code in codes]:
            return LanguageCheck(language, chatter, regex.compile("|".join(signs)), _chinese(context, delivered))
        vocabulary = frozenset[str]()
        if references := other_references(context, delivered):
            learn = partial(_vocabulary, sample_of(references[0].segments, 20_000))
            vocabulary = context.cache.remember(references[0], "vocabulary", None, learn)
        elif len(delivered) > 200:  # in a shorter text, asking about every segment is as quick
            sample = sample_of(delivered.segments, min(len(delivered) // 3, 20_000))
            long = (segment for segment in sample if len(segment) >= _LEAST_SIZE)
            vocabulary = _vocabulary([segment for segment in long if identifier.is_in(segment[:_GLANCE], language)])
        return LanguageCheck(language, chatter, vocabulary=vocabulary)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if self._looks_right(target):
            if self.chinese and (strays := stray_characters(source, target, self.chinese)):
                wanted = "traditional" if self.chinese == "Hant" else "simplified"
                message = f"The translation should have {wanted} characters, but has {listed(strays, most=5)}."
                yield Defect(OTHER_CHARACTERS, target.index(strays[0]), target.index(strays[-1]) + 1, message)
            return
        start, end = self.chatter.translation_in(source, target)
        if message := self._fault(source[:_JUDGED], target[start:end][:_JUDGED]):
            yield Defect(OTHER_LANGUAGE, start, end, message)

    def _looks_right(self, target: str) -> bool:
        if len(target) < _LEAST_SIZE_FOR_SCRIPT and size_of(target) < _LEAST_SIZE_FOR_SCRIPT:
            return True
        if self.sign:
            return self.sign.search(target, 0, _JUDGED) is not None
        words = target[:240].lower().split()
        if sum(map(self.vocabulary.__contains__, words)) > _FAMILIAR * len(words):
            return True
        words = [bare for word in words if (bare := word.strip(_PUNCTUATION))]
        if sum(map(self.vocabulary.__contains__, words)) > _FAMILIAR * len(words):
            return True
        if script_of(self.language).letters.search(target, 0, _GLANCE) is None:
            return False
        return len(target) < _LEAST_SIZE or identifier.is_in(target[:_GLANCE], self.language)

    def _fault(self, source: str, target: str) -> str:
        words, in_source, script = prose_words(target), set(words_in(source)), script_of(self.language)
        # Names are kept from the source, and say nothing of the language.
        text = " ".join(word for word in words if not (word in in_source and word[0].isupper()))
        new = " ".join(word for word in words if word not in in_source)
        expected = _name(base_of(self.language)) or self.language
        if not new or (words and all(word[0].isupper() for word in words) and not target.isupper()):
            return ""  # a copy, which has a check of its own, or only names
        if script.share_of(text) < 0.1 and script.share_of(new) < 0.3:
            if size_of(text) < (_LEAST_SIZE_FOR_SCRIPT if source else _LEAST_SIZE):
                return ""
            return f"The segment is not in the script of {expected}. Please translate it into {expected}."
        return self._other_language(text, new, expected)

    def _other_language(self, text: str, new: str, expected: str) -> str:
        """`new` is `text` without the words of the source."""
        if size_of(text) < _LEAST_SIZE or len(set(text)) < 12:
            return ""
        found = identifier.other_language(text, self.language)
        if found is None or (new != text and identifier.is_in(new, self.language)):
            return ""
        other, probability = found
        # The model may not know the language in its second script, such as Hindi in Latin letters.
        is_doubtful = probability < _SURE or any(len(part) == 4 for part in self.language.split("-"))
        if is_doubtful and other != "en" and self.sign is None and usual_script_of(self.language).share_of(text) < 0.1:
            return ""
        request = f"Please translate it into {expected}."
        if probability >= _SURE and (name := _name(other)):
            return f"The segment seems to be in {name}. {request}"
        return f"The segment does not seem to be in {expected}. {request}" if probability >= 0.5 else ""
