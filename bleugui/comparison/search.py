"""Text search that ignores case and the kind of space, but tells marks apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bleugui.comparison.cache import Cache
from bleugui.corpus import Mask, Rows, Text
from bleugui.progress import SILENT, Progress
from bleugui.quotes.marks import NO_BREAK_SPACES


@dataclass(frozen=True)
class _Index:
    folded: bytes  # every segment, each followed by a NUL
    ends: Rows


def _fold(text: str) -> str:
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text.casefold()


def _encoded(text: str) -> bytes:
    return _fold(text).encode("utf-8", "surrogatepass")


def index_of(text: Text, cache: Cache, progress: Progress = SILENT) -> _Index:
    def build() -> _Index:
        blocks, lengths = list[bytes](), list[int]()
        for chunk in progress.chunks(len(text), 2000):
            lines = [_encoded(segment) for segment in text.segments[chunk]]
            blocks.append(b"\0".join([*lines, b""]))
            lengths += map(len, lines)
        return _Index(b"".join(blocks), np.cumsum(np.array(lengths, np.intp) + 1))

    return (
        cache.remember(text.delivered, "search", None, build)
        if not text.edits
        else index_of(text.delivered, cache, progress)
    )


def is_quick_to_search(text: Text, cache: Cache) -> bool:
    return len(text) <= 3000 or cache.get(text.delivered, "search", None) is not None


def rows_containing(texts: Sequence[Text], query: str, among: Mask, cache: Cache) -> Mask:
    needle = _encoded(query.replace("\0", ""))
    found = np.zeros(len(among), bool)
    for text in texts:
        index = index_of(text, cache)
        hits = np.zeros(len(among), bool)
        open_rows = np.flatnonzero(among & ~found)
        if len(open_rows) < len(among) // 4:
            ends = index.ends[open_rows].tolist()
            starts = np.where(open_rows > 0, index.ends[open_rows - 1], 0).tolist()
            hits[open_rows] = [index.folded.find(needle, *span) >= 0 for span in zip(starts, ends, strict=True)]
        else:
            places, find, place = [], index.folded.find, 0
            while (place := find(needle, place)) >= 0:
                places.append(place)
                place = find(b"\0", place) + 1 or len(index.folded) + 1
            hits[np.searchsorted(index.ends, places, side="right").clip(max=len(hits) - 1)] = True
        for row, segment in text.edits.items():
            hits[row] = needle in _encoded(segment)
        found |= hits & among
    return found


def spans_in(segment: str, query: str) -> list[tuple[int, int]]:
    """Where to highlight a search."""
    pattern = re.escape(query).replace("\\ ", f"[ {NO_BREAK_SPACES}]")
    return [match.span() for match in re.finditer(pattern, segment, re.IGNORECASE)] if query else []
