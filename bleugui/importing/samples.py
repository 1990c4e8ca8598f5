"""Telling a text's language: cheaply by its likeness to another, and by the identifier only where that fails."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from bleugui import identifier
from bleugui.formats.tables.cell_texts import cell_size
from bleugui.locales import base_of, known_locale
from bleugui.model.text import sample_of

_ROWS, _ROW_LENGTH = 12, 120
_ALIKE = 0.3  # the share of wording from which two translations of one text are in one language
_UNLIKE = {5: 0.125, 2: 0.16}  # by the length of a stretch; under 5 in 100 passages of WMT24 share less
_SAME_RHYTHM = 0.8  # how closely the lengths of the segments of two translations rise and fall together
_SOME_RHYTHM = 0.4
_LABEL = 50  # letters
_FEW_ROWS = 7  # which may rise and fall together by chance
_ENOUGH = 200  # letters
_FEWEST = 20  # letters
_SURE = 0.8  # of 750 software messages in 26 languages, 654 reached this, and none of those was wrong
_MOSTLY = 0.7
_VOTES = 7
_IN_ANY_LANGUAGE = re.compile(r"%(?:\(\w+\)|\d+\$)?\w|\{[^{}]*\}|<[^<>]*>|https?://\S+|\d+")


def bare_words(segment: str) -> str:
    """Without placeholders, tags, links and numbers, which make texts of two languages look alike."""
    return _IN_ANY_LANGUAGE.sub("", segment[:1000])


class TextSample:
    def __init__(self, segments: Sequence[str]) -> None:
        self._segments = segments

    @cached_property
    def _head(self) -> str:
        rows = (bare_words(segment)[:_ROW_LENGTH] for segment in islice(filter(None, self._segments), _ROWS))
        return " ".join(rows).casefold()

    @property
    def is_blank(self) -> bool:
        return not self._head.strip()

    @cached_property
    def _rhythm(self) -> NDArray[np.float64]:
        """How the lengths of its first segments rise and fall. The product of two is their correlation."""
        lengths = np.log1p(np.array([len(segment) for segment in self._segments[:100]], np.float64))
        lengths -= lengths.mean()
        return lengths / (np.linalg.norm(lengths) or 1)

    @cached_property
    def _stretch_length(self) -> int:
        return 2 if cell_size(self._head) > 1.5 * len(self._head[:500]) else 5  # Chinese says more in a character

    @cached_property
    def _stretches(self) -> set[str]:
        length = self._stretch_length
        return {self._head[start : start + length] for start in range(len(self._head) - length + 1)}

    def likeness(self, other: "TextSample") -> float:
        own, theirs = self._stretches, other._stretches
        return len(own & theirs) / max(len(own), len(theirs), 1)

    def is_like(self, other: "TextSample") -> bool:
        return self.likeness(other) >= _ALIKE

    def may_be_like(self, other: "TextSample") -> bool:
        """Two free translations of one text may share far less than `is_like` asks for."""
        if len(self._segments) != len(other._segments) or self.likeness(other) < _UNLIKE[self._stretch_length]:
            return False
        # So do two texts on one subject. Lengths tell those apart, unless there are few, or all are short labels.
        longest = max(map(cell_size, self._segments[:_ROWS]), default=0)
        return len(self._rhythm) <= _FEW_ROWS or longest < _LABEL or float(self._rhythm @ other._rhythm) > _SOME_RHYTHM

    def is_parallel_to(self, other: "TextSample") -> bool:
        """Whether the two are as long, and may say the same row by row, in whatever languages."""
        if len(self._segments) != len(other._segments):
            return False
        return len(self._rhythm) > _FEW_ROWS and float(self._rhythm @ other._rhythm) > _SAME_RHYTHM

    @cached_property
    def _passages(self) -> list[str]:
        """From all over the text, so that an untranslated opening does not decide."""
        spread = sample_of(self._segments, 4 * _VOTES)
        rows = [bare_words(segment)[:200] for segment in spread if segment]
        return [" ".join(rows[start : start + 4]) for start in range(0, len(rows), 4)]

    @cached_property
    def _letters(self) -> int:
        return cell_size("".join(filter(str.isalpha, "".join(self._passages))))

    @property
    def is_short(self) -> bool:
        return self._letters < _ENOUGH

    @cached_property
    def language(self) -> str:
        """The likeliest, or nothing if there is none."""
        votes = Counter[str]()
        for passage in self._passages:
            votes[identifier.likeliest_language(passage)] += len(passage)
        return known_locale(max(votes, key=votes.__getitem__, default="")) or ""

    @cached_property
    def sure_language(self) -> str:
        """Nothing where there is room for doubt, since the language decides which marks a repair writes."""
        if self._letters < _FEWEST:
            return ""
        if self.is_short:
            return self.language if identifier.probability(" ".join(self._passages), self.language) > _SURE else ""
        agreeing = sum(len(passage) for passage in self._passages if identifier.is_in(passage, self.language))
        return self.language if agreeing > _MOSTLY * sum(map(len, self._passages)) else ""

    def may_be_in(self, locale: str) -> bool:
        if base_of(locale) == self.language:
            return True
        against = sum(bool(identifier.other_language(passage, locale)) for passage in self._passages)
        return 2 * against <= len(self._passages)

    def reads_as(self, locale: str) -> bool | None:
        """Whether the words are of this language, or `None` where that cannot be told."""
        if base_of(self.sure_language) == base_of(locale):
            return True
        # English is what programs write when nobody chose a language, so it never gets the benefit of the doubt.
        is_possible = self.language == "en" if base_of(locale) == "en" else self.may_be_in(locale)
        return None if is_possible else False
