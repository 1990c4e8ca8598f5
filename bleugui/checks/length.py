"""Translations that are far shorter or longer than is usual for their language pair."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from math import exp, inf, log, sqrt
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.branches import general_form
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import WHOLE_SEGMENT, Span
from bleugui.model.text import Text, sample_of
from bleugui.wording import whole_words

CUT_OFF = Kind("length", "cut_off", "Cut off", "The translation stops before the source does.", Severity.MAJOR)
SHORT = Kind("length", "short", "Too short", "Part of the source seems to be left out.", Severity.MAJOR)
LONG = Kind("length", "long", "Too long", "The translation seems to say more than the source.", Severity.MAJOR)
_NO_WORDS = "The source has no words to translate, so this text seems to be added."

# How many letters more than one a character stands for: Han, Hangul and Ethiopic syllables, kana.
_DENSE = ((0x3400, 0x9FFF, 2.3), (0xAC00, 0xD7A3, 1.3), (0x1200, 0x137F, 1.3), (0x3041, 0x30FF, 0.5))
_HAS_DENSE = re.compile("[\u1200-\u137f\u3041-\ud7a3]")
_COPIED = re.compile(r"https?://[!-~]++|</?[A-Za-z][^<>]{0,300}+>")
_KEY = re.compile(r"[A-Za-z\d]++(?:[_.-][A-Za-z\d]++)++")  # the name of a message, in place of its text
_CLOSERS = " \t\r\n\u00a0\u202f\u3000\u200e\u200f\"'“”‘’«»‹›)]）*_"
_STOPS = ".!?…。！？．｡؟۔।॥։።။។།"
_ENDINGS = (*_STOPS, "」", "』")  # Japanese has no full stop at the end of a quotation
_COMMAS = (",", "，", "、", "،")
_GLOSS = re.compile(r"[(（][^()（）.。]{1,50}+[)）]")
_SENTENCE_END = re.compile(
    rf"[{_STOPS}](?:(?<=[。！？｡])|(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)[\"'“”‘’«»)]{{0,2}}\s++(?![a-zа-я\d]))"
)

_SAMPLE = 400  # segments from which the usual ratio is learnt
_PRIOR = [0.05] * 2  # with only a few segments, it leans towards a translation as long as its source
_MUCH = 1.33  # times the usual length. Even a whole paragraph may differ by less in style alone.
_SHORTEST = 20  # letters. Labels and exclamations have no usual length.
_LONG_SENTENCE = 78  # letters. A shorter one is often rendered freely, and without its full stop.


@cache
def _weights() -> NDArray[np.float64]:
    """By UTF-16 code unit."""
    weights = np.zeros(0x10000)
    for first, last, more in _DENSE:
        weights[first : last + 1] = more
    return weights


def _size(segment: str) -> float:
    """In letters of an alphabet, so that it means the same in every script, and in a mixture of them."""
    if segment.isascii() or not _HAS_DENSE.search(segment):
        return len(segment)
    units = np.frombuffer(segment.encode("utf-16-le", "surrogatepass"), "<u2")
    return len(segment) + float(_weights().take(units).sum())


def _prose(segment: str) -> str:
    segment = general_form(segment)
    return " ".join((_COPIED.sub("", segment) if "://" in segment or "<" in segment else segment).split())


def _spread(size: float) -> float:
    """The standard deviation of the log of the ratio, among professional translations of a source of this size."""
    return sqrt(0.09**2 + 1.6 / size)


def _freedom(size: float) -> float:
    """From 0 for a long sentence to 1 for one of half its length or less."""
    return min(max(2 - 2 * size / _LONG_SENTENCE, 0), 1)


def _has_stop(segment: str) -> bool:
    return segment.rstrip(_CLOSERS).endswith(_ENDINGS)


def _sentences(segment: str) -> int:
    return 1 + len(_SENTENCE_END.findall(segment.rstrip(_CLOSERS + _STOPS)))


def _glosses(segment: str) -> float:
    return sum(map(_size, _GLOSS.findall(segment)))


def _references_by_source(context: Context) -> Mapping[str, str]:
    if not context.corpus.references:
        return {}
    source, reference = context.source.text, context.corpus.references[0].text
    pairs = zip(source.segments, reference.segments, strict=True)
    return context.cache.remember(reference, "by source", source.serial, partial(dict, pairs))


class _Proportions(NamedTuple):
    """What one translation shows of the habits of its text."""

    ratio: float  # of its size to the source's
    plain_ratio: float  # of characters, were the sizes equal
    keeps_stop: bool | None  # None if the source has none


def _sampled(sources: Sequence[str], targets: Sequence[str]) -> list[_Proportions]:
    sources, targets, samples = sample_of(sources, _SAMPLE), sample_of(targets, _SAMPLE), []
    for source, target in zip(map(_prose, sources), map(_prose, targets), strict=True):
        if target and target != source and (expected := _size(source)) >= _SHORTEST:
            ratio, keeps_stop = _size(target) / expected, _has_stop(target) if _has_stop(source) else None
            samples.append(_Proportions(ratio, len(target) / len(source) / ratio, keeps_stop))
    return samples


class LengthCheck(SegmentCheck):
    kinds = (CUT_OFF, SHORT, LONG)

    def __init__(
        self,
        usual: float = _PRIOR[0],
        plain_ratio: float = 1.0,
        uses_stops: bool = True,
        references: Mapping[str, str] | None = None,
    ) -> None:
        self._references = references or {}  # by their source
        self._usual = usual  # the log of the ratio of sizes
        self._least, self._most = 0.85 * plain_ratio, 1.2 * plain_ratio  # of characters: surely fine in between
        self._uses_stops = uses_stops  # Thai has none, and subtitles often drop them

    def prepared(self, context: Context, delivered: Text) -> SegmentCheck:
        sources = context.source.segments
        samples = _sampled(sources, delivered.segments)
        for reference in context.corpus.references[:1]:
            learn = partial(_sampled, sources, reference.text.segments)
            samples += context.cache.remember(reference.text, "lengths", context.key, learn)
        if not samples:
            return self
        usual = median(_PRIOR + [log(sample.ratio) for sample in samples])
        plain = exp(usual) * median(sample.plain_ratio for sample in samples)
        stops = [sample.keeps_stop for sample in samples if sample.keeps_stop is not None]
        return LengthCheck(usual, plain, sum(stops) + 1 >= 0.75 * len(stops), _references_by_source(context))

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if self._least * len(source) <= len(target) <= self._most * len(source) and not target[-1:].isalpha():
            return ()
        defect = self._judged(source, target)
        return (defect,) if defect else ()

    def _judged(self, source: str, target: str) -> Defect | None:
        original, translation = _prose(source), _prose(target)
        if not translation or not source.strip() or original == translation or _KEY.fullmatch(source):
            return None
        if not original:  # only addresses and tags
            is_added = _size(translation) >= 3 * _SHORTEST and len(target) > len(source) + _SHORTEST
            return Defect(LONG, *WHOLE_SEGMENT, _NO_WORDS) if is_added else None
        expected, size = _size(original), _size(translation)
        if max(expected, size / 3) < _SHORTEST:
            return None
        excess = log(size / expected) - self._usual
        if -1 < excess / _spread(expected) < 1.8:
            return None
        # A sentence that a professional renders about as tersely, or as fully, lends itself to that.
        reference = _prose(self._references.get(source, ""))
        from_reference = abs(log(size / _size(reference))) / _spread(expected) if reference else inf
        if from_reference < 2:
            return None
        deviation = min(abs(excess) / _spread(expected), 1.3 * from_reference)
        further = self._further_sentences(original, translation)
        if excess > 0:
            defect = _too_long(original, translation, exp(excess), deviation, further)
        else:
            defect = self._too_short(source, target, exp(excess), deviation, further)
        # Unless the text breaks off, it must differ much from the reference too.
        is_style = defect and defect.kind is not CUT_OFF and from_reference * _spread(expected) < log(_MUCH)
        return None if is_style else defect

    def _too_short(self, source: str, target: str, share: float, deviation: float, further: int) -> Defect | None:
        """A second sign, such as a lost full stop or a lost sentence, lets less be asked of the length."""
        original, translation = _prose(source), _prose(target)
        freedom = _freedom(_size(original))
        lacks_stop = self._uses_stops and _has_stop(original) and not _has_stop(translation)
        is_open = translation[-1].isalnum() or translation.endswith(_COMMAS)
        if lacks_stop and deviation - 3.2 * freedom > (1 if is_open else 2.4):
            message = f"The translation breaks off at about {share:.0%} of its expected length."
            return Defect(CUT_OFF, *_last_words(target), message, in_source=_rest(source, share))
        least = 2.4 if further < 0 else 3 if is_open and not freedom else 4.6
        if share < 1 / _MUCH and deviation - 1.4 * freedom > least:
            message = f"The translation has only {share:.0%} of its expected length, so something may be left out."
            return Defect(SHORT, *WHOLE_SEGMENT, message)
        return None

    def _further_sentences(self, original: str, translation: str) -> int:
        """Negative if the translation has fewer, which only a text with full stops can show."""
        further = _sentences(translation) - _sentences(original)
        if further > 0:
            return max(further - original.count(";"), 0)  # a semicolon often becomes a full stop
        return further if self._uses_stops else 0


def _too_long(original: str, translation: str, share: float, deviation: float, further: int) -> Defect | None:
    expected, size = _size(original), _size(translation)
    # A translator may spell out an abbreviation, or add a name in the source's spelling.
    glosses = max(_glosses(translation) - _glosses(original), 0)
    allowed = log(size / max(size - glosses, 1)) / _spread(expected) + 1.4 * _freedom(expected)
    # One further sentence shows little unless the text has grown by half, since translators split long ones.
    least = 1.8 if further > 1 else 2.2 if further == 1 and share > 1.5 else 4
    if share > _MUCH and deviation - allowed > least:
        message = f"The translation is {share:.1f} times as long as expected, so text may have been added."
        return Defect(LONG, *WHOLE_SEGMENT, message)
    return None


def _last_words(target: str) -> Span:
    end = len(target.rstrip())
    return Span(*whole_words(target, end - 10, end))


def _rest(source: str, share: float) -> Span:
    return Span(*whole_words(source, int(share * len(source)), len(source)))
