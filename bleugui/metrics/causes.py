"""A system's gain from normalizing, split into causes by Shapley values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import factorial

import numpy as np

from bleugui.metrics import sacre
from bleugui.metrics.engine.counting import (
    MetricCounter,
    Segments,
    Statistics,
    chunks_by_size,
    column_sums,
    differing,
    pick_rows,
    recount,
)
from bleugui.model.characters import STANDARD_SINGLE
from bleugui.model.rules import STANDARD, Rules
from bleugui.model.sides import BySide, Side
from bleugui.model.sieve import rows_with
from bleugui.model.tags import Replacement
from bleugui.model.text import Rows
from bleugui.progress import SILENT, Progress
from bleugui.quotes.normalize import Cause, apply_changes, causes_of, changes_by_cause, normalize_all
from bleugui.quotes.purposes import read_marks

Coalition = frozenset[Cause]
_SINGLE_MARK = re.compile(f"[{STANDARD_SINGLE}]")
_BITS = {cause: 1 << place for place, cause in enumerate(Cause)}


def coalitions(rules: Rules) -> list[Coalition]:
    causes = causes_of(rules)
    return [frozenset(some) for size in range(len(causes) + 1) for some in combinations(causes, size)]


def _bits(causes: Iterable[Cause]) -> int:
    return sum(_BITS[cause] for cause in set(causes))


class _Column:
    """Some segments, and what normalizing changes in them."""

    def __init__(self, segments: Segments, rules: Rules) -> None:
        self._segments, self._rules = segments, rules
        self._changes: dict[int, list[tuple[Replacement, Cause]]] = {}
        self.causes = np.zeros(len(segments), np.int64)  # per row, as bits
        for row in np.flatnonzero(differing(segments, normalize_all(segments, rules))).tolist():
            if rules <= STANDARD and not _SINGLE_MARK.search(segments[row]):
                self.causes[row] = _BITS[Cause.DOUBLE]
            else:
                self.causes[row] = _bits(cause for _, cause in self._changes_in(row))

    def _changes_in(self, row: int) -> list[tuple[Replacement, Cause]]:
        if row not in self._changes:
            segment = self._segments[row]
            marks = read_marks(segment) if _SINGLE_MARK.search(segment) else ()
            self._changes[row] = changes_by_cause(segment, self._rules, marks)
        return self._changes[row]

    def normalized_for(self, coalition: Coalition, rows: list[int]) -> Segments:
        segments = pick_rows(self._segments, rows)
        for place in np.flatnonzero(self.causes[rows] & _bits(coalition)).tolist():
            changes = (change for change, cause in self._changes_in(rows[place]) if cause in coalition)
            segments[place] = apply_changes(segments[place], changes)
        return segments


def _rows_to_split(columns: Sequence[Segments], rules: Rules, progress: Progress) -> Rows:
    """Those in which normalizing may change more than double quotes."""
    if not rules <= STANDARD:
        return np.arange(len(columns[0]))
    is_picked = np.zeros(len(columns[0]), bool)
    for column in columns:
        progress.check_in()
        is_picked[rows_with(STANDARD_SINGLE, column)] = True
    return np.flatnonzero(is_picked)


def gains_by_coalition(
    counter: MetricCounter,
    references: Sequence[Segments],
    outputs: Sequence[Segments],
    known: Sequence[BySide[Statistics]],
    rules: Rules,
    progress: Progress = SILENT,
) -> Statistics:
    """Per output and coalition, how the summed statistics change when just those causes are normalized."""
    every = coalitions(rules)
    every_bits = np.array([_bits(coalition) for coalition in every])
    gains = np.zeros((len(outputs), len(every), known[0].raw.shape[1]), np.int64)
    texts = [*references, *outputs]
    picked = _rows_to_split(texts, rules, progress)
    # In all the others, the whole gain is that of the double quotes.
    for gain, sides in zip(gains, known, strict=True):
        raw, normalized = sides.map(lambda array: column_sums(array) - column_sums(array, picked))
        gain[every_bits & _BITS[Cause.DOUBLE] > 0] = normalized - raw
    if len(picked) < len(texts[0]):
        texts = [pick_rows(text, picked.tolist()) for text in texts]
    for chunk in chunks_by_size(texts, counter.chunk_characters, progress):
        delivered = [column[chunk] for column in texts]
        columns = []
        for segments in delivered:
            progress.check_in()
            columns.append(_Column(segments, rules))
        occurring = np.bitwise_or.reduce([column.causes for column in columns])
        raw, normalized = (np.array([sides[side][picked[chunk]] for sides in known]) for side in Side)
        # With all the causes that occur in it, a row is the normalized one. Most have only one, and need no counting.
        gains += (every_bits[:, None] & occurring == occurring).astype(np.int64) @ (normalized - raw)
        # Any other is counted only for the coalitions of causes that occur in it: of up to 128, these are few.
        for coalition, bits in zip(every, every_bits, strict=True):
            if not bits or not (rows := np.flatnonzero((occurring & bits == bits) & (occurring != bits)).tolist()):
                continue
            progress.check_in()
            before = [pick_rows(segments, rows) for segments in delivered]
            after = [column.normalized_for(coalition, rows) for column in columns]
            gained = np.array(recount(counter, list(raw[:, rows]), before, after, len(references))) - raw[:, rows]
            acts_alike = every_bits[:, None] & occurring[rows] == bits  # by coalition and row
            gains += acts_alike.astype(np.int64) @ gained
    return gains


def shapley(raw_sums: Statistics, gains: Statistics, rules: Rules) -> dict[Cause, float]:
    """Each cause's gain in BLEU, averaged over all orders of switching the causes on. The parts add up."""
    score = {members: sacre.bleu(raw_sums + gain).bleu for members, gain in zip(coalitions(rules), gains, strict=True)}
    count = len(causes_of(rules))

    def weight(size: int) -> float:
        return factorial(size) * factorial(count - size - 1) / factorial(count)

    return {
        cause: sum(weight(len(rest)) * (score[rest | {cause}] - score[rest]) for rest in score if cause not in rest)
        for cause in causes_of(rules)
    }


Causes = Mapping[str, Mapping[Cause, float]]
