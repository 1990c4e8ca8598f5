"""The same number for equal stretches of a text, and only for those, without making a string of each."""

import numpy as np
from numpy.typing import NDArray

from bleugui.model.sieve import Places, Points

Blocks = NDArray[np.uint64]  # eight bytes of text each

SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def _narrowed(points: Points) -> NDArray[np.unsignedinteger]:
    """Each character by its place in this text's own alphabet, which mostly takes one byte. Zeros follow."""
    codes = points.astype(np.intp)
    is_used = np.zeros(codes.max() + 1, bool)
    is_used[codes] = True
    alphabet = np.flatnonzero(is_used)
    letters = np.zeros(len(is_used), np.min_scalar_type(len(alphabet)))
    letters[alphabet] = np.arange(1, len(alphabet) + 1)
    return np.append(letters.take(codes), np.zeros(8, letters.dtype))


def _blocks(points: Points, starts: Places, ends: Places) -> tuple[Blocks, Places, Places]:
    """The stretches in blocks, the last of each padded with zeros; whose each block is; and its place in there."""
    data = _narrowed(points)
    width = data.itemsize
    sizes = (ends - starts) * width
    counts = (sizes + 7) >> 3
    owners, lasts = np.repeat(np.arange(len(starts)), counts), np.cumsum(counts) - 1
    places = np.arange(len(owners)) - (lasts + 1 - counts).take(owners)
    from_each_character = np.ndarray(len(points), "<u8", data, strides=width)
    blocks: Blocks = from_each_character[starts.take(owners) + places * (8 // width)]
    blocks[lasts] <<= ((-sizes & 7) << 3).astype(np.uint64)
    return blocks, owners, places


def _hashes(blocks: Blocks, places: Places, firsts: Places) -> Blocks:
    mixed = blocks + places.astype(np.uint64) * SCRAMBLE
    for _ in range(2):
        mixed ^= mixed >> np.uint64(32)
        mixed *= SCRAMBLE
    hashes: Blocks = np.add.reduceat(mixed, firsts)
    return hashes


def _representatives(hashes: Blocks) -> Places:
    """For each hash, the place of one that equals it. A table settles nearly all, and sorting the rest."""
    bits = len(hashes).bit_length()
    slots, table = (hashes >> np.uint64(64 - bits)).astype(np.intp), np.empty(1 << bits, np.intp)
    table[slots] = np.arange(len(hashes))
    chosen = table.take(slots)
    displaced = np.flatnonzero(hashes.take(chosen) != hashes)
    _, first, group = np.unique(hashes[displaced], return_index=True, return_inverse=True)
    chosen[displaced] = displaced[first][group]
    return chosen


def number_stretches(points: Points, starts: Places, ends: Places) -> Places:
    if not len(starts):
        return starts
    lengths, (blocks, owners, places) = ends - starts, _blocks(points, starts, ends)
    firsts = np.flatnonzero(places == 0)
    numbers = _representatives(_hashes(blocks, places, firsts))
    # A hash only proposes: each stretch is compared in full with the one whose number it takes.
    counterparts = firsts.take(numbers).take(owners) + places
    if np.array_equal(lengths.take(numbers), lengths) and np.array_equal(blocks.take(counterparts), blocks):
        return numbers
    seen: dict[bytes, int] = {}
    stretches = (points[start:end].tobytes() for start, end in zip(starts, ends, strict=True))
    return np.array([seen.setdefault(stretch, len(seen)) for stretch in stretches])
