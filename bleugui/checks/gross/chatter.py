"""What a language model says besides its translation, or instead of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise

from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.gross import talk
from bleugui.checks.gross.words import size_of, words_in
from bleugui.locales import cldr
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import Span
from bleugui.model.text import Text, sample_of
from bleugui.quotes.syntax import syntax_spans

REFUSAL = Kind("chatter", "refusal", "Refusal", "The engine declined to translate.", Severity.CRITICAL, is_gross=True)
COMMENT = Kind(
    "chatter",
    "comment",
    "Comment instead of a translation",
    "The engine talks about the source instead of translating it.",
    Severity.CRITICAL,
    is_gross=True,
)
PREAMBLE = Kind("chatter", "preamble", "Added preamble", "Words that introduce the translation.", Severity.MAJOR)
NOTE = Kind("chatter", "note", "Added note", "A note or other versions follow the translation.", Severity.MAJOR)
FENCE = Kind("chatter", "fence", "Added code fence", "Three backticks that the source does not have.", Severity.MAJOR)
_MESSAGES = {
    REFUSAL: "This is a refusal, not a translation. Please translate the segment.",
    COMMENT: "This is a comment on the source, not a translation. Please deliver the translation alone.",
    PREAMBLE: "These words introduce the translation and are not in the source. Please remove them.",
    NOTE: "This note or alternative is not in the source. Please deliver one translation, without comments.",
    FENCE: "These backticks are not part of the text. Please remove them.",
}
_TICKS = "```"
_OPENING_FENCE = re.compile(r"\s*```+(?:[a-z]{1,12}\n)?\s*")
_BREAK = re.compile(
    r"(?<=[.!?:…])[\"”“»*]{0,2}\s+|(?<=[。！？：])[」”]?\s*|\n\s*|\s\s+|(?=[(（\[])|(?<=[)）\]])\s+"
    r"|(?<!please) (?=i hope this|let me know|alternatively,|note:)"
)
_ADDRESS = re.compile(r"https?://[!-~]++")
_LAST_BRACKETS = re.compile(r"[(（\[][^()（）\[\]]++[)）\]]\s*")
_HEADING = re.compile(r"([^:：]{2,160})[:：](?!//|(?<=\d.)\d)\**\s*")
_LABEL = re.compile(r"[(（\[*\s]*+([^:：]{1,20}?)\** ?[:：]")


def _colons(text: str) -> int:
    return text.count(":") + text.count("：") - text.count("://")


def _sentences(text: str, start: int, end: int) -> list[Span]:
    cuts = [start, *(match.end() for match in _BREAK.finditer(text, start, end)), end]
    return [Span(*pair) for pair in pairwise(cuts) if pair[0] < pair[1]]


def _defect(kind: Kind, start: int, end: int, is_certain: bool = False) -> Defect:
    return Defect(kind, start, end, _MESSAGES[kind], "" if is_certain else None)


class _Answer:
    """Takes a segment with a sign of chatter apart: its translation, and what is said around it. Both are folded."""

    def __init__(self, source: str, target: str, is_english: bool, names: frozenset[str]) -> None:
        self.source, self.target, self.is_english, self.names = source, target, is_english, names
        self.source_size, self.size = size_of(source), size_of(target)
        self.has_added_colon = _colons(target) > _colons(source)
        self.has_added_fence = _TICKS in target and _TICKS not in source and (bool(source) or self._fences_prose())

    @cached_property
    def source_pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(words_in(self.source)))

    @cached_property
    def is_topic(self) -> bool:
        """Whether the source itself speaks of translating."""
        return talk.TRANSLATING.search(self.source) is not None

    @cached_property
    def _has_more_sentences(self) -> bool:
        return len(_BREAK.findall(self.target.strip())) > len(_BREAK.findall(self.source.strip()))

    @cached_property
    def _source_has_note(self) -> bool:
        return talk.NOTE_LABEL.search(self.source) is not None

    def _fences_prose(self) -> bool:
        code = (span.of(self.target) for span in syntax_spans(self.target))
        return self.target.count(_TICKS) % 2 == 1 or not any(_TICKS in text and text.strip("`") for text in code)

    def defects(self) -> Iterator[Defect]:
        target, end = self.target, len(self.target)
        if self._refuses():
            yield _defect(REFUSAL, 0, end)
            return
        preamble = start = self._preamble_end()
        opening = _OPENING_FENCE.match(target, start) if self.has_added_fence else None
        start = opening.end() if opening else start
        closing = target.find(_TICKS, start) if self.has_added_fence else -1
        stop = closing if closing >= 0 else end
        note = self._note_start(start, stop)
        if note is None and target[stop:].strip("` \n"):
            note = stop
        if note is None:
            note = self._own_language_note_start(start, stop)
        if note is not None and self._is_only_talk(preamble, Span(start, note)):
            yield _defect(COMMENT, 0, end)
            return
        if preamble:
            yield _defect(PREAMBLE, 0, preamble, note is None and self._is_bare_introduction(preamble))
        if opening:
            yield _defect(FENCE, preamble, start, bool(self.source))
        if note is not None:
            yield _defect(NOTE, len(target[:note].rstrip()), end)
        elif closing >= 0:
            yield _defect(FENCE, max(start, len(target[:closing].rstrip())), end, bool(self.source))

    def _is_only_talk(self, preamble: int, rest: Span) -> bool:
        """Whether what lies between the preamble and the note is no translation that could be used."""
        text = rest.of(self.target).strip(' \n*"“„«([')
        if not text or (preamble > 60 and 4 * len(text) < len(self.target)):
            return True
        return not self.is_english and text.startswith(("the ", "this ")) and self._is_new(text)

    def _is_bare_introduction(self, end: int) -> bool:
        text = self.target[:end]
        return bool(self.source) and not _colons(self.source) and end <= 80 and "translat" in text and ":" in text

    def _is_new(self, text: str) -> bool:
        pairs = list(pairwise(words_in(text)))
        return 2 * sum(pair in self.source_pairs for pair in pairs) < max(len(pairs), 1)

    def _is_spare(self, size: int, share: float = 0.6) -> bool:
        """Whether the rest is long enough to be the whole translation without a part of this size."""
        return bool(self.source) and self.size - size >= share * self.source_size

    def _refuses(self) -> bool:
        head = self.target[:300]
        if found := talk.REFUSING_IN_OTHER_LANGUAGES.search(head):
            return bool(self.source) and not self.is_topic and found.start() < 80
        found = talk.REFUSING.search(head)
        if not found or found[0] in self.source:
            return False
        if not self.is_english:
            before = head[: found.end()]
            return talk.is_english(before) or (found.start() < 30 and before.isascii())
        if found.start() > 100 or self.is_topic:
            return False
        if self.source and talk.ABOUT_THE_REQUEST.search(head):
            return True
        if talk.ABOUT_TRANSLATING.search(head):
            return (
                bool(self.source) or re.search(r"(?:this|that|the) (?:text|phrase|passage|content)", head) is not None
            )
        return bool(self.source) and not 0.5 < len(self.target) / self.source_size < 2

    def _preamble_end(self) -> int:
        heading = _HEADING.match(self.target)
        if heading and heading.end() < len(self.target) and self.has_added_colon and self._introduces(heading[1]):
            return heading.end()
        if self.is_english:
            return self._english_preamble_end()
        # Or whole English sentences, if all that follows is the translation.
        assent, end = talk.ASSENT.match(self.target), 0
        start = assent.end() if assent else 0
        for sentence in _sentences(self.target, start, min(len(self.target), 300))[:-1]:
            if not self._is_talk(sentence.of(self.target)):
                break
            end = sentence.end
        if end and talk.ABOUT_THE_TASK.search(self.target, 0, end):
            return end if self._note_start(end, len(self.target)) is None else 0
        return 0

    def _english_preamble_end(self) -> int:
        found = talk.INTRODUCTION.match(self.target)
        return found.end() if found and not self.is_topic and self._is_spare(found.end()) else 0

    def _introduces(self, heading: str) -> bool:
        words = words_in(heading)
        is_name = " ".join(words).removeprefix("in ") in self.names
        if not (is_name or "english" in words or talk.TRANSLATING.search(heading) or talk.is_english(heading)):
            return False
        if _TICKS in heading or not self._is_new(heading):
            return False
        if is_name:
            return self._is_spare(len(heading), 0.3)
        if len(_sentences(heading, 0, len(heading))) > 3 or self._has_later_talk(len(heading) + 1):
            return False
        if not self.is_english and talk.is_english(heading):
            first = _sentences(heading, 0, len(heading))[0].of(heading)
            if not (talk.is_english(first) or talk.ASSENT.match(first)):
                return False  # the translation came first
            return bool(talk.ABOUT_THE_TASK.search(heading)) or self._is_spare(len(heading))
        return self._announces_translation(heading, words)

    def _announces_translation(self, heading: str, words: list[str]) -> bool:
        if not self.source:
            return len(words) <= 8 and "translation" in words
        is_about = talk.TRANSLATING.search(heading) or (
            "english" in words and self.is_english and talk.ABOUT_THE_TASK.search(heading)
        )
        return (
            bool(is_about)
            and not self.is_topic
            and size_of(heading) <= 100
            and self._is_spare(size_of(heading), 0.3 if len(words) <= 2 else 0.6)
        )

    def _has_later_talk(self, start: int) -> bool:
        """Whether the talk goes straight on, so that what came before introduces no translation."""
        return self._note_start(start, len(self.target)) in range(start, start + 4)

    def _is_talk(self, sentence: str) -> bool:
        return talk.is_english(sentence) and self._is_new(sentence)

    def _is_about_task(self, start: int) -> bool:
        return any(subject not in self.source for subject in set(talk.ABOUT_THE_TASK.findall(self.target, start)))

    def _note_start(self, start: int, stop: int) -> int | None:
        target = self.target
        is_about_task = cache(partial(self._is_about_task, start))
        for sentence in _sentences(target, start, stop):
            text, rest = sentence.of(target), stop - sentence.start
            is_first = sentence.start == start
            label = _LABEL.match(text)
            if label and not is_first and self.has_added_colon and self._is_labelled_note(label[1], sentence, rest):
                return sentence.start
            if self.is_english:
                if self._is_english_note(text, is_first, rest):
                    return sentence.start
            elif self._is_talk(text):
                if "translat" in text or is_about_task():
                    return sentence.start
                if not is_first and sentence.end == stop and len(text.split()) >= 6 and self._is_spare(rest):
                    return sentence.start
        return None

    def _own_language_note_start(self, start: int, stop: int) -> int | None:
        """Talk in any language: its subject is translating, the source's is not, and it doubles the length."""
        text = self.target[start:stop]
        if not self.source or size_of(_ADDRESS.sub("", text)) < 2 * size_of(_ADDRESS.sub("", self.source)) + 20:
            return None
        if talk.HEDGING.search(self.source) or not (subject := talk.HEDGING.search(text)):
            return None
        size = 0
        for sentence in _sentences(self.target, start, stop):
            if size >= 0.8 * self.source_size or sentence.end > start + subject.start():
                return sentence.start
            size += size_of(sentence.of(self.target))
        return None

    def _is_labelled_note(self, label: str, sentence: Span, rest: int) -> bool:
        text = self.target[sentence.start : sentence.start + 200]
        if not talk.NOTE_LABEL.fullmatch(label):
            # Under any label, brackets at the end that speak of translating.
            is_aside = _LAST_BRACKETS.fullmatch(text) and talk.TRANSLATING.search(text)
            return bool(is_aside) and not self.is_topic and self._is_spare(rest, 0.5)
        if not self.is_topic and talk.TRANSLATING.search(text):
            return True
        if not self.is_english and talk.is_english(text) and self._is_new(text):
            return True
        # "Note that…" may have become "Note: …", which leaves the segment no longer than usual.
        return bool(self.source) and not self._source_has_note and self._is_spare(rest, 0.9)

    def _is_english_note(self, text: str, is_first: bool, rest: int) -> bool:
        """In an English translation, where only the subject and the added length tell."""
        if self.is_topic or not self._is_new(text):
            return False
        is_about = talk.ABOUT_TRANSLATING.search(text) is not None
        if is_first:
            return is_about and bool(self.source) and rest > 2 * self.source_size + 40
        if is_about:
            return self._is_spare(rest) and rest >= 25
        return talk.OFFER.search(text) is not None and self._is_spare(rest, 0.8) and self._has_more_sentences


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
        return _Answer(talk.folded(source), text, self.is_english, self.names).defects()

    def _shows_a_sign(self, source: str, text: str) -> bool:
        if _TICKS in text or ((":" in text or "：" in text) and _colons(text) > _colons(source)):
            return True
        if source and len(text) > 1.8 * len(source) and talk.HEDGING.search(text):
            return True
        if self.is_english:
            return any(map(text.__contains__, talk.ENGLISH_SIGNS))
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
