"""What a language model says besides its translation, or instead of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.gross import talk
from bleugui.checks.gross.answer import COMMENT, FENCE, NOTE, PREAMBLE, REFUSAL, TICKS, Answer, colons
from bleugui.locales import cldr
from bleugui.model.finding import Defect
from bleugui.model.spans import Span
from bleugui.model.text import Text, sample_of

# Quick signs of what `talk` looks for in an English translation.
_HINTS = (
    "translat",
    "let me know",
    "helps",
    "feel free",
    "like me to",
    "an ai",
    "can't",
    "won't",
    "unable",
    "guidelines",
    "source text",
    "original text",
    "comfortable",
    "decline",
    "cannot",
    "not able",
    "will not",
)


@dataclass(frozen=True, eq=False)
class ChatterCheck(SegmentCheck):
    kinds = (REFUSAL, COMMENT, PREAMBLE, NOTE, FENCE)

    is_english: bool = False  # the translations are meant to be
    names: frozenset[str] = frozenset()  # of their language, which a model puts first as a label

    def prepared(self, context: Context, delivered: Text) -> "ChatterCheck":
        if context.language is None:
            guide = [*(column.text for column in context.corpus.references), delivered][0]
            return ChatterCheck(talk.is_english(talk.folded(" ".join(s[:300] for s in sample_of(guide.segments, 100)))))
        base = context.base_language
        return ChatterCheck(base == "en", frozenset([cldr()[base].name.lower()] if base in cldr() else []))

    def check(self, source: str, target: str) -> Iterable[Defect]:
        text = talk.folded(target)
        if not self._shows_a_sign(source, text):
            return ()
        return Answer(talk.folded(source), text, self.is_english, self.names).defects()

    def _shows_a_sign(self, source: str, text: str) -> bool:
        if TICKS in text or ((":" in text or "：" in text) and colons(text) > colons(source)):
            return True
        if source and len(text) > 1.8 * len(source) and talk.HEDGING.search(text):
            return True
        if self.is_english:
            return any(map(text.__contains__, _HINTS))
        if "translat" in text or not talk.PLAINLY_ENGLISH.isdisjoint(text.split()):
            return True
        return any(map(text.__contains__, talk.NATIVE_SIGNS))

    def translation_in(self, source: str, target: str) -> Span:
        """What is left of the segment without its chatter."""
        start, end = 0, len(target)
        for defect in self.check(source, target):
            if defect.start == start:
                start = defect.end
            else:
                end = defect.start
        return Span(start, max(start, end))
