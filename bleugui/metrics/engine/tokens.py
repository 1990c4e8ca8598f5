"""Segments to token numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from bleugui.metrics import sacre
from bleugui.metrics.engine.boundaries import Boundaries
from bleugui.metrics.engine.numbering import number_stretches
from bleugui.model.sieve import code_points

Numbers = NDArray[np.int64]

_REWRITTEN_BY_13A = re.compile("&(?:quot|amp|lt|gt);|<skipped>|\n")

_boundaries = cache(Boundaries)  # what a tokenizer does holds for every text


@dataclass(frozen=True)
class Tokens:
    """The tokens of some segments, end to end, and how many each segment has."""

    ids: Numbers
    lengths: Numbers

    def parts(self, sizes: Sequence[int]) -> list["Tokens"]:
        """Cut into runs of so many segments each."""
        rows, places = np.cumsum([0, *sizes]), np.concatenate(([0], np.cumsum(self.lengths)))
        return [Tokens(self.ids[places[a] : places[b]], self.lengths[a:b]) for a, b in pairwise(rows)]


def _lengths(lists: Sequence[Sequence[str]]) -> Numbers:
    return np.fromiter(map(len, lists), np.int64, len(lists))


def numbered(lists: Sequence[Sequence[str]], numbers: defaultdict[str, int]) -> Tokens:
    lengths = _lengths(lists)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int64, int(lengths.sum()))
    return Tokens(ids, lengths)


def characters(segments: Sequence[str]) -> Tokens:
    """Each character that is no space, numbered by its code point."""
    packed = ["".join(segment.split()) for segment in segments]
    return Tokens(code_points("".join(packed)).astype(np.int64), _lengths(packed))


class Tokenizer:
    def __init__(self, name: str, lowercase: bool) -> None:
        self._name, self._lowercase = name, lowercase
        self._tokenize = sacre.tokenizer(name)
        self._boundaries = _boundaries("none" if name.endswith("mecab") else name)

    def split(self, segment: str) -> list[str]:
        """The tokens of one segment, exactly as sacreBLEU makes them."""
        return self._tokenize((segment.lower() if self._lowercase else segment).rstrip()).split()

    def encode(self, segments: Sequence[str]) -> Tokens:
        """The same tokens for many segments. Their numbers can be compared within one call only."""
        segments = list(map(str.lower, segments)) if self._lowercase else segments
        if self._name == "char":
            return characters(segments)
        trimmed = list(map(str.strip if self._name == "zh" else str.rstrip, segments))
        whole = self._tokenized_whole(trimmed)
        for row in whole:
            trimmed[row] = self._tokenize(trimmed[row])
        points = code_points(" ".join(["", *trimmed, ""]))
        edges = np.concatenate(([0], np.cumsum(_lengths(trimmed) + 1)))
        starts, ends = self._boundaries.find(points, edges, whole)
        return Tokens(number_stretches(points, starts, ends), np.diff(np.searchsorted(starts, edges)))

    def _tokenized_whole(self, segments: Sequence[str]) -> Sequence[int]:
        """The rows in which the tokenizer does more than cut beside punctuation."""
        if self._name.endswith("mecab"):
            return range(len(segments))
        if self._name != "13a":
            return ()
        suspects = (row for row, segment in enumerate(segments) if "&" in segment or "<" in segment or "\n" in segment)
        return [row for row in suspects if _REWRITTEN_BY_13A.search(segments[row])]
