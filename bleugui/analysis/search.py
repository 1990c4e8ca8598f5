"""Text search that ignores case and the kind of space, but tells marks apart.

The translations of a row share most of their words, so the index lists each row's words once. It says which rows
are worth reading, and takes a quarter of the memory that a copy of the texts would.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from bleugui.cache import Cache
from bleugui.model.characters import NO_BREAK_SPACES
from bleugui.model.spans import Span
from bleugui.model.text import Mask, Text, mask_of
from bleugui.progress import SILENT, Progress

_BLOCK = 1000  # rows: small enough to stay in the processor's cache
_QUICK = 3000  # rows, for which nobody notices the wait for an index
_WORD = re.compile(rb" ?[^ ]+ ?")  # with the spaces that say where it must start or end
_COMPARED_EVERYWHERE = 3  # bytes of the query; the rest is compared only where those match


@dataclass(frozen=True)
class _IndexPart:
    folded: NDArray[np.uint8]  # for each row, its words between spaces, and a NUL
    ends: NDArray[np.uint32]

    def rows_with(self, needle: bytes) -> Mask:
        room = max(len(self.folded) - len(needle), 0)
        starts_here = np.ones(room, bool)
        for offset, byte in enumerate(needle[:_COMPARED_EVERYWHERE]):
            starts_here &= self.folded[offset : offset + room] == byte
        places = np.flatnonzero(starts_here)
        for offset, byte in enumerate(needle[_COMPARED_EVERYWHERE:], _COMPARED_EVERYWHERE):
            places = places[self.folded[places + offset] == byte]
        return np.diff(np.searchsorted(places, self.ends), prepend=0) > 0


def _fold(text: str) -> str:
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text.casefold()


def _encoded(text: str) -> bytes:
    return _fold(text).encode("utf-8", "surrogatepass")


def _key(texts: Sequence[Text]) -> tuple[int, ...]:
    return tuple(text.delivered.serial for text in texts)


def index_of(texts: Sequence[Text], cache: Cache, progress: Progress = SILENT) -> list[_IndexPart]:
    """Of the texts as delivered."""

    def block(rows: slice) -> _IndexPart:
        segments = zip(*(text.delivered.segments[rows] for text in texts), strict=True)
        words = (" ".join(set(" ".join(row).split(" "))) for row in segments)
        lines = [_encoded(f" {line} \0") for line in words]
        return _IndexPart(np.frombuffer(b"".join(lines), np.uint8), np.cumsum([*map(len, lines)], dtype=np.uint32))

    chunks = progress.chunks(len(texts[0]), _BLOCK)
    return cache.remember(texts[0].delivered, "search", _key(texts), lambda: list(map(block, chunks)))


def is_quick_to_search(texts: Sequence[Text], cache: Cache) -> bool:
    return len(texts[0]) <= _QUICK or cache.get(texts[0].delivered, "search", _key(texts)) is not None


def rows_containing(texts: Sequence[Text], query: str, among: Mask, index: Sequence[_IndexPart]) -> Mask:
    """`index` is that of these texts, and perhaps of others."""
    wanted, worth_reading = _fold(query), among.copy()
    for word in set(_WORD.findall(_encoded(query).replace(b" ", b"  "))):
        worth_reading &= np.concatenate([block.rows_with(word) for block in index])
    found = np.zeros(len(among), bool)
    for text in texts:
        unsettled = (worth_reading | among & mask_of(list(text.edits), len(among))) & ~found
        rows = np.flatnonzero(unsettled).tolist()
        found[rows] = [wanted in _fold(text.segments[row]) for row in rows]
    return found


def spans_in(segment: str, query: str) -> list[Span]:
    """Where to highlight a search. As in the index, "strasse" finds "Straße"."""
    if not query:
        return []
    pattern = f"[ {NO_BREAK_SPACES}]".join(map(regex.escape, _fold(query).split(" ")))
    return [Span(*match.span()) for match in regex.finditer(pattern, segment, regex.IGNORECASE | regex.FULLCASE)]
