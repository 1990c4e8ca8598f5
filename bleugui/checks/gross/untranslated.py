"""The source, copied."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import regex
from rapidfuzz.distance import Indel

from bleugui import identifier
from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.gross.scripts import script_of
from bleugui.checks.gross.words import UNSPACED, other_references, prose_words
from bleugui.checks.prose import masked
from bleugui.locales import base_of
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import Span
from bleugui.model.text import Text, sample_of

COPIED = Kind(
    "untranslated",
    "copied",
    "Not translated",
    "The source was copied instead of translated.",
    Severity.CRITICAL,
    is_gross=True,
)
PARTLY = Kind("untranslated", "partly", "Partly translated", "A part of the source was left as it is.", Severity.MAJOR)
_FILLER = re.compile(r"(?i)\blorem ipsum\b")
_WORD = re.compile(r"[A-Za-zÀ-ɏͰ-\u0dff\d][\w'’−‑-]*+")
_SEARCHED = 5000  # characters from the start
_QUOTED = re.compile(r"""["“„«「『‘‚‹][^"“”„«»「」]*+["”“»」』’›]?|[(（][^()（）]*+""")
# Words in lower case, or in a script without capitals. Names and titles have capitals, and may stay.
_SMALL_WORDS = regex.compile(r"(?<![\w'’-])\p{Ll}[\p{Ll}'’]*+(?![\w-])")
_CASELESS = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Arabic}\p{Hebrew}\p{Devanagari}ー]{2,}|\p{Cyrillic}{4,}"
)
_PROBE = 10  # characters
# What makes a label of English words in title case, which would otherwise pass for a name.
_LABEL = re.compile(
    r"(?:Add|Cancel|Change|Choose|Close|Confirm|Create|Delete|Edit|Enter|Forgot|Hide|Manage|Remove|Rename|Save|Select"
    r"|Send|Show|View) [A-Za-z]{2}|(?:Copy|Download|Print|Reset|Search|Share|Update|Upload) \w+ \w"
    r"|.*\b(?i:your|this|these)\b"
)
_COMPARED = 1000  # characters from the start, which keeps the time linear
_ENOUGH_ROWS = 5  # to say something of a whole text


def _is_alike(source: str, target: str) -> bool:
    """A quick test that nearly every translation fails."""
    if abs(len(source) - len(target)) > 6 + len(source) // 6:
        return False
    return Indel.normalized_similarity(source[:64], target[:64], score_cutoff=0.7) > 0


def _is_copy(source: list[str], target: list[str]) -> bool:
    one, other = ([word.casefold() for word in words] for words in (source, target))
    return Indel.normalized_similarity(one[:_COMPARED], other[:_COMPARED]) >= 0.9


def _needs_translating(words: list[str], source: str) -> bool:
    """False of what may be a name, a title, a list of names or a word that many languages share."""
    if sum(len(word) for word in words if UNSPACED.match(word)) >= 8:
        return True
    words = [word for word in words if len(word) > 1]  # not those of p.m.
    small = [word for word in words if not any(map(str.isupper, word))]
    is_sentence = source.rstrip("\"'”“»’) ").endswith((".", "!", "?", "…", "。", "।", "؟"))
    if is_sentence and small and len(words) >= 2:
        return True
    # Names have small words too, but short ones: Bank of the West, Ludwig van Beethoven.
    if len(words) >= 3 and (any(len(word) > 3 for word in small) or 2 * len(small) > len(words)):
        return True
    return len(words) >= (4 if is_sentence else 7) and source.count(",") < len(words) / 4


def _is_one_language(context: Context, delivered: Text) -> bool:
    """As in editing, or in adapting to a region, where a copy is often right."""
    source, language = context.source, context.language
    if source.language and language:
        return base_of(source.language) == context.base_language
    references = other_references(context, delivered)
    pairs = zip(sample_of(source.segments, 200), sample_of([*references, delivered][0].segments, 200), strict=True)
    long = [(one[:_COMPARED], other[:_COMPARED]) for one, other in pairs if len(one) >= 20]
    alike = [(one, other) for one, other in long if Indel.normalized_similarity(one.split(), other.split()) >= 0.6]
    if 2 * len(alike) <= len(long):
        return False
    if references:
        return True
    if language:
        return identifier.is_in(" ".join(one[:80] for one, _ in alike), language)
    # A file that nobody has touched is all exact copies.
    return sum(one != other for one, other in alike) >= max(_ENOUGH_ROWS, len(alike) / 10)


def _common_words(segments: Sequence[str]) -> frozenset[str]:
    return frozenset(word for segment in sample_of(segments, 5000) for word in segment.split() if word.islower())


def _unquoted(segment: str) -> str:
    return _QUOTED.sub(lambda quoted: " " * len(quoted[0]), masked(segment))


def _partly(source: str, target: str, span: Span) -> Defect:
    start = source.find(span.of(target))
    in_source = Span(start, start + span.end - span.start) if start >= 0 else None
    return Defect(PARTLY, *span, "This part of the source was left as it is. Please translate it.", in_source=in_source)


@dataclass(frozen=True, eq=False)
class UntranslatedCheck(SegmentCheck):
    kinds = (COPIED, PARTLY)

    language: str | None = None
    is_one_language: bool = False
    kept: frozenset[str] = frozenset()  # the source segments that a reference also leaves as they are
    common_words: frozenset[str] = field(default=frozenset(), repr=False)  # that the source has in lower case
    has_other_script: bool = False  # than the source, unless that is in Latin letters, which names keep everywhere

    def prepared(self, context: Context, delivered: Text) -> "UntranslatedCheck":
        source = context.source
        kept = frozenset(
            one
            for reference in other_references(context, delivered)
            for one, other in zip(source.segments, reference.segments, strict=True)
            if one == other
        )
        sample = " ".join(segment[:60] for segment in sample_of(source.segments, 50))
        has_other_script = context.language is not None and script_of(context.language).share_of(sample) < 0.3
        is_latin = has_other_script and _CASELESS.search(sample) is None
        common = context.from_source("common words", _common_words) if has_other_script else frozenset[str]()
        return UntranslatedCheck(
            context.language, _is_one_language(context, delivered), kept, common, has_other_script and not is_latin
        )

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if self.is_one_language:
            return ()
        if _is_alike(source, target) and _is_copy(words := prose_words(source), prose_words(target)):
            is_prose = (_needs_translating(words, source) or self._is_label(words)) and not _FILLER.search(source)
            if source in self.kept or not (is_prose and self._is_foreign(words)):
                return ()
            message = "The segment repeats the source. Please translate it."
            return [Defect(COPIED, 0, len(target), message, in_source=Span(0, len(source)))]
        if self.has_other_script and not target.isascii() and (left := self._left_in_script(source, target)):
            return left
        for start in range(0, len(source) - _PROBE + 1, _PROBE):  # a quick sign that most translations fail
            if (probe := source[start : start + _PROBE]) in target and " " in probe and probe.islower():
                return self._copied_passage(source, target)
        return ()

    def _is_label(self, words: list[str]) -> bool:
        """Whether a few words are an order or a phrase, which no language borrows as it may a name or a term."""
        if len(words) < 2:
            return False
        if _LABEL.match(" ".join(words)):
            return True
        is_phrase = words[0].istitle() and all(word.islower() and len(word) > 3 for word in words[1:])
        is_phrase = is_phrase or self.common_words.issuperset(map(str.lower, words))
        return is_phrase and self.language is not None and script_of(self.language).share_of("".join(words)) == 0

    def _left_in_script(self, source: str, target: str) -> list[Defect]:
        """Words in the source's script. In brackets or quotation marks, they are shown on purpose."""
        assert self.language is not None
        for run in _CASELESS.finditer(_unquoted(target)) if _CASELESS.search(target) else ():
            if run[0] in source and script_of(self.language).share_of(run[0]) == 0:
                return [_partly(source, target, Span(*run.span()))]
        return []

    def _copied_passage(self, source: str, target: str) -> list[Defect]:
        """The longest stretch of the source that stands in the translation, if it reads as prose."""
        theirs, own = list(_WORD.finditer(source, 0, _SEARCHED)), list(_WORD.finditer(_unquoted(target), 0, _SEARCHED))
        blocks = Indel.opcodes([word[0] for word in theirs], [word[0] for word in own])
        for block in (each for each in blocks if each.tag == "equal" and each.dest_end - each.dest_start >= 4):
            span = Span(own[block.dest_start].start(), own[block.dest_end - 1].end())
            words = prose_words(span.of(target))
            small = _SMALL_WORDS.findall(" ".join(words))
            is_sentence = bool(words) and words[0].istitle() and target.startswith((".", "!", "?"), span.end)
            is_long = len(set(small)) >= (3 if is_sentence else 4) and (is_sentence or len(words) >= 5)
            is_prose = is_long and 3 * len(small) >= 2 * len(words) and not _FILLER.search(source)
            if is_prose and span.of(target).count(",") < len(words) / 3 and self._is_foreign(words):
                return [_partly(source, target, span)]
        return []

    def _is_foreign(self, words: list[str]) -> bool:
        """A source may quote a sentence that is in the target language already."""
        text = " ".join(words)
        if self.language is None or len(text) < 20 or script_of(self.language).share_of(text) < 0.5:
            return True
        return not identifier.is_in(text, self.language)
