"""Clipped n-gram matches per segment, counted without making an object of each n-gram.

An n-gram of the references is numbered by (the number of its first n-1 tokens, its last token), starting from
the segment's index. An output's n-gram can only match if its first n-1 tokens did, so only hits are carried on.
"""

from collections.abc import Sequence

import numpy as np

from bleugui.metrics.engine.numbering import SCRAMBLE
from bleugui.metrics.engine.tokens import Numbers, Tokens

_TOKEN_BITS = 31
_END = (1 << _TOKEN_BITS) - 1  # stands after each segment, and is in no n-gram
_SHARED = -1


def _terminated(tokens: Tokens) -> tuple[Numbers, Numbers, Numbers]:
    """The tokens with an end marker after each segment, their places there, and their segments."""
    segments = np.repeat(np.arange(len(tokens.lengths)), tokens.lengths)
    places = np.arange(len(segments)) + segments
    stream = np.full(len(segments) + len(tokens.lengths), _END, np.int64)
    stream[places] = tokens.ids
    return stream, places, segments


class _Order:
    """The references' n-grams of one length, sorted by their keys."""

    def __init__(self, keys: Numbers, most: Numbers, bounds: Numbers) -> None:
        self.most = most  # how often each may match
        self.bounds = bounds  # where those of each segment start
        self.keys = np.append(keys, np.iinfo(np.int64).max)  # the last keeps every look-up inside the array
        self._bits = len(keys).bit_length() + 3
        self._table = np.full(1 << self._bits, len(keys), np.int32)
        slots, numbers = self._slots(keys), np.arange(len(keys))
        self._table[slots] = numbers
        self._table[slots[self._table.take(slots) != numbers]] = _SHARED

    def _slots(self, keys: Numbers) -> Numbers:
        return (keys.view(np.uint64) * SCRAMBLE >> np.uint64(64 - self._bits)).view(np.int64)

    def candidates(self, wanted: Numbers) -> Numbers:
        """For each key, the only n-gram that may have it. A table settles nearly all, and a search the rest."""
        found = self._table.take(self._slots(wanted)).astype(np.int64)
        unsettled = np.flatnonzero(found == _SHARED)
        found[unsettled] = np.searchsorted(self.keys, wanted[unsettled])
        return found

    def clipped(self, found: Numbers, segments: Numbers, rows: Numbers) -> Numbers:
        """How many of the n-grams found count in each segment. It has its own tally for each n-gram of its row."""
        firsts = self.bounds[rows]
        edges = np.append(0, np.cumsum(self.bounds[rows + 1] - firsts))
        tallies = found + (edges[:-1] - firsts).take(segments)
        counts = np.bincount(tallies).take(tallies)
        most = self.most.take(found)
        too_often = np.flatnonzero(counts > most)
        # Each occurrence takes its share of the surplus.
        shares = 1 - most[too_often] / counts[too_often]
        surplus = np.bincount(segments[too_often], shares, len(rows)).round().astype(np.int64)
        return np.bincount(segments, minlength=len(rows)) - surplus


class ReferenceNgrams:
    def __init__(self, references: Sequence[Tokens], orders: int) -> None:
        self._count = len(references[0].lengths)
        joined = Tokens(
            np.concatenate([tokens.ids for tokens in references]),
            np.concatenate([tokens.lengths for tokens in references]),
        )
        stream, places, segments = _terminated(joined)
        prefixes = segments % self._count
        owner = np.repeat(np.arange(len(references)), [len(tokens.ids) for tokens in references])
        rows = np.arange(self._count)
        self._orders: list[_Order] = []
        for _ in range(orders):
            keys, prefixes = np.unique(prefixes << _TOKEN_BITS | stream[places], return_inverse=True)
            rows = rows[keys >> _TOKEN_BITS]
            counts = np.bincount(owner * len(keys) + prefixes, minlength=len(references) * len(keys))
            most = counts.reshape(len(references), len(keys)).max(axis=0)
            self._orders.append(_Order(keys, most, np.searchsorted(rows, np.arange(self._count + 1))))
            goes_on = np.flatnonzero(stream[places + 1] != _END)
            places, prefixes, owner = places[goes_on] + 1, prefixes[goes_on], owner[goes_on]

    def matches(self, output: Tokens, rows: Numbers | None = None) -> Numbers:
        """Matches per segment and order. `rows` has the references' row for each segment, if that is not its own."""
        rows = np.arange(self._count) if rows is None else rows
        stream, places, segments = _terminated(output)
        prefixes = rows.take(segments)
        matches = np.empty((len(rows), len(self._orders)), np.int64)
        for number, order in enumerate(self._orders):
            wanted = prefixes << _TOKEN_BITS | stream.take(places)
            found = order.candidates(wanted)
            hits = np.flatnonzero(order.keys.take(found) == wanted)
            places, prefixes, segments = places.take(hits) + 1, found.take(hits), segments.take(hits)
            matches[:, number] = order.clipped(prefixes, segments, rows)
        return matches


def totals(lengths: Numbers, orders: int) -> Numbers:
    """How many n-grams of each order segments of these lengths have."""
    return (lengths[:, None] - np.arange(orders)).clip(min=0)
