"""Per-segment statistics of any metric, as delivered and normalized."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from operator import ne
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from bleugui.model.rules import Rules
from bleugui.model.sides import BySide
from bleugui.model.text import Mask, Rows
from bleugui.parallel import map_on_cores
from bleugui.progress import SILENT, Progress
from bleugui.quotes.normalize import normalize_all

Segments = Sequence[str]
Statistics = NDArray[Any]  # a row per segment
Scores = NDArray[np.float64]
_SMALL = 1 << 13  # four counts below this still add up within 16 bits


class MetricCounter(Protocol):
    chunk_characters: int  # of all columns together: bounds memory, and the wait for a cancel
    shares_cores: bool  # whether its work is NumPy's, which other threads can do alongside

    def count(self, references: Sequence[Segments], outputs: Sequence[Segments]) -> list[Statistics]: ...


def present(references: Sequence[Segments]) -> Mask:
    """Per reference and segment, whether it counts: a blank one is absent, unless all of them are blank."""
    filled = np.ones((len(references), len(references[0])), bool)
    if len(references) > 1:
        filled[:] = [[bool(segment.strip()) for segment in reference] for reference in references]
        filled[0] |= ~filled.any(axis=0)
    return filled


def pick_rows(segments: Segments, rows: Sequence[int]) -> list[str]:
    return [segments[row] for row in rows]


def chunks_by_size(columns: Sequence[Segments], characters: int, progress: Progress) -> Iterator[slice]:
    """Slices of rows that each hold about so many characters, however long the segments are."""
    count = len(columns[0])
    for block in progress.chunks(count, 4096):
        sizes = sum(np.fromiter(map(len, column[block]), np.int64) + 8 for column in columns)
        cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // characters)) + 1 + block.start
        for start, stop in zip([block.start, *cuts], [*cuts, block.stop], strict=True):
            progress.report(start / count)
            yield slice(int(start), int(stop))


class DistinctSegments:
    """Systems often agree word for word. Such a segment is counted for the first of them only."""

    def __init__(self, outputs: Sequence[Segments]) -> None:
        # Per output and row, the first output that has this segment there.
        firsts = chain.from_iterable(map(row.index, row) for row in zip(*outputs, strict=True))
        origins = np.fromiter(firsts, np.intp).reshape(-1, len(outputs)).T
        is_first = origins == np.arange(len(outputs))[:, None]
        self.segments = list(compress(chain.from_iterable(outputs), is_first.ravel().tolist()))
        self.rows = np.nonzero(is_first)[1]  # of each of them
        places = np.cumsum(is_first).reshape(is_first.shape) - 1
        self._places = np.take_along_axis(places, origins, axis=0)

    def spread(self, counted: Statistics) -> list[Statistics]:
        """From the statistics of `segments` to those of each output."""
        return list(counted[self._places])


def differing(before: Segments, after: Segments) -> Mask:
    return np.zeros(len(before), bool) if before is after else np.fromiter(map(ne, before, after), bool)


def recount(
    counter: MetricCounter,
    known: list[Statistics],
    before: Sequence[Segments],
    after: Sequence[Segments],
    references: int,
) -> list[Statistics]:
    """Statistics for `after`, counting only the rows that differ from `before`. References come first."""
    changed = [differing(old, new) for old, new in zip(before, after, strict=True)]
    for_all = np.any(changed[:references], axis=0)
    statistics = [array.astype(np.promote_types(array.dtype, np.int32)) for array in known]
    if rows := np.flatnonzero(for_all).tolist():
        picked = [pick_rows(column, rows) for column in after]
        for array, new in zip(statistics, counter.count(picked[:references], picked[references:]), strict=True):
            array[rows] = new
    # Rows where only an output changed are stacked, so that all outputs are counted in one go.
    own = [np.flatnonzero(mask & ~for_all).tolist() for mask in changed[references:]]
    if stacked := [row for rows in own for row in rows]:
        output = [column[row] for column, rows in zip(after[references:], own, strict=True) for row in rows]
        [new] = counter.count([pick_rows(column, stacked) for column in after[:references]], [output])
        parts = np.split(new, np.cumsum([len(rows) for rows in own])[:-1])
        for array, rows, part in zip(statistics, own, parts, strict=True):
            array[rows] = part
    return statistics


def count_sides(
    counter: MetricCounter,
    references: Sequence[Segments],
    outputs: Sequence[Segments],
    rules: Rules,
    progress: Progress = SILENT,
) -> list[BySide[Statistics]]:
    columns = [*references, *outputs]

    def count(chunk: slice) -> tuple[slice, list[Statistics], list[Statistics]]:
        progress.check_in()  # the chunk may have been queued before a cancel
        delivered = [column[chunk] for column in columns]
        raw = counter.count(delivered[: len(references)], delivered[len(references) :])
        progress.check_in()
        rewritten = [normalize_all(column, rules) for column in delivered]
        progress.check_in()
        return chunk, raw, recount(counter, raw, delivered, rewritten, len(references))

    results = np.empty(0)  # by side, output and row
    chunks = chunks_by_size(columns, counter.chunk_characters, progress) if outputs else ()
    for chunk, raw, normalized in (map_on_cores if counter.shares_cores else map)(count, chunks):
        counted = np.array([raw, normalized])
        # Counts are nearly always small, and 16 bits halve their memory.
        kind = np.dtype(np.int16) if counted.dtype.kind == "i" and counted.max() < _SMALL else counted.dtype
        if not results.size:
            results = np.empty((2, len(outputs), len(columns[0]), counted.shape[-1]), kind)
        results = results.astype(np.promote_types(results.dtype, kind), copy=False)
        results[:, :, chunk] = counted
    return list(map(BySide, *results)) if results.size else []


def sums_under(
    wider: Rules,
    counter: MetricCounter,
    columns: Sequence[Segments],
    known: Sequence[Statistics],
    rules: Rules,
    progress: Progress = SILENT,
) -> Statistics:
    """Each output's sums under `wider` rules, from its statistics under `rules`. The references come first."""

    def count(chunk: slice) -> list[Statistics]:
        progress.check_in()  # the chunk may have been queued before a cancel
        before, after = ([normalize_all(column[chunk], each) for column in columns] for each in (rules, wider))
        counted = recount(counter, [array[chunk] for array in known], before, after, len(columns) - len(known))
        return [column_sums(array) for array in counted]

    sums = np.zeros((len(known), known[0].shape[1]), np.result_type(known[0], np.int64))
    chunks = chunks_by_size(columns, counter.chunk_characters, progress)
    for counted in (map_on_cores if counter.shares_cores else map)(count, chunks):
        sums += counted
    return sums


def column_sums(statistics: Statistics, rows: Rows | None = None) -> Statistics:
    chosen = statistics if rows is None else statistics.take(rows, axis=0)
    # Several times quicker than sum(axis=0) on an array this narrow.
    sums: Statistics = np.einsum("ij->j", chosen, dtype=np.result_type(chosen, np.int64))
    return sums
