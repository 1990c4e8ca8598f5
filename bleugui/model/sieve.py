"""Finding the few rows of a long text that are worth a closer look."""

from collections.abc import Iterable, Sequence

import numpy as np

_BLOCK = 1000  # rows; a block's arrays then stay in the processor's cache


class Sieve:
    """Keeps the rows that have one of these characters, or `doubled` twice in a row.

    It is several times as quick as a search in each row, and may keep a row too many.
    """

    def __init__(self, characters: Iterable[str], doubled: str = "") -> None:
        codes = [ord(character) for character in characters]
        self._is_wanted = np.zeros(max(codes, default=0) + 2, bool)  # the last stands for all higher characters
        self._is_wanted[codes] = True
        self._doubled = doubled

    def rows(self, segments: Sequence[str], among: slice = slice(None)) -> list[int]:
        first, stop, _ = among.indices(len(segments))
        found: list[int] = []
        for start in range(first, stop, _BLOCK):
            block = segments[start : min(start + _BLOCK, stop)]
            codes = np.frombuffer("".join(block).encode("utf-32-le", "surrogatepass"), "<u4")
            hits = self._is_wanted.take(codes, mode="clip")
            if self._doubled:
                alike = codes == ord(self._doubled)
                hits[1:] |= alike[1:] & alike[:-1]
            ends = np.cumsum(np.fromiter(map(len, block), np.intp, len(block)))
            found += dict.fromkeys((start + np.searchsorted(ends, np.flatnonzero(hits), "right")).tolist())
        return found
