"""Finding the few places of a long text that are worth a closer look, several times as fast as a pattern would."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.uint32]
Places = NDArray[np.intp]
BLOCK = 1000  # rows; a block's arrays then stay in the processor's cache
_BEYOND = 0x10000  # in a table, it stands for all higher characters too
# Œ, Š, Ž, Ÿ and ƒ are left out, as they occur in garbled text.
_ORDINARY = re.compile(r"[\n !#$%(-;=?-_a-}À-őŔ-şŢ-ŷŹ-żſ-ƑƓ-ɏΑ-ώЀ-ҁҊ-ԯ、。ぁ-ゖァ-ー一-鿿가-힣]+")


def code_points(text: str) -> Points:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: Points) -> str:
    return str(points.tobytes(), "utf-32-le", "surrogatepass")


class Block:
    """Some segments as one array of code points. A line break follows each."""

    def __init__(self, segments: Sequence[str]) -> None:
        self.segments, self.text = segments, "\n".join([*segments, ""])

    @cached_property
    def codes(self) -> Points:
        return code_points(self.text)

    @cached_property
    def starts(self) -> Places:
        """Of each segment, and of the one that would follow."""
        return np.append(0, np.cumsum(np.fromiter(map(len, self.segments), np.intp, len(self.segments)) + 1))

    def rows_at(self, places: Places) -> Places:
        return np.searchsorted(self.starts, places, "right") - 1


class Sieve:
    """Finds these characters, and the `pairs`: one of the first characters that one of the second follows."""

    def __init__(self, characters: str = "", pairs: Sequence[tuple[str, str]] = ()) -> None:
        # A bit for the lone characters and one for each pair.
        self._first, self._second = np.zeros(_BEYOND + 1, np.uint8), np.ones(_BEYOND + 1, np.uint8)
        for bit, (first, second) in enumerate([(characters, ""), *pairs]):
            self._first[code_points(first)] |= 1 << bit
            self._second[code_points(second)] |= 1 << bit
        self._is_first = self._first > 0

    def places(self, block: Block) -> Places:
        places = np.flatnonzero(self._is_first.take(block.codes, mode="clip"))
        following = self._second.take(block.codes[places + 1], mode="clip")
        return places[self._first.take(block.codes[places], mode="clip") & following > 0]

    def rows(self, block: Block) -> Places:
        return np.flatnonzero(np.bincount(block.rows_at(self.places(block))))


def rows_with(characters: str, segments: Sequence[str]) -> list[int]:
    """For a few characters that most texts lack."""
    sieve, rows = Sieve(characters), list[int]()
    for start in range(0, len(segments), BLOCK):
        block = Block(segments[start : start + BLOCK])
        if any(character in block.text for character in characters):
            rows += (start + sieve.rows(block)).tolist()
    return rows


@cache
def _notable() -> Sieve:
    everything = text_of(np.arange(_BEYOND + 1, dtype=np.uint32))
    return Sieve(_ORDINARY.sub("", everything), [(",", ",")])


def notable_rows(segments: Sequence[str]) -> Places:
    """Those with more than letters, digits and everyday punctuation. No other has a quotation mark, or damage."""
    starts = range(0, len(segments), BLOCK)
    found = (start + _notable().rows(Block(segments[start : start + BLOCK])) for start in starts)
    return np.concatenate([np.zeros(0, np.intp), *found])
