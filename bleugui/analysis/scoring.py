"""Each system's statistics, counting only what the cache lacks."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any, TypeVar

import numpy as np

from bleugui.metrics.base import Metric, SacreMetric, Setup
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.causes import gains_by_coalition, shapley
from bleugui.metrics.engine.counting import (
    Segments,
    Statistics,
    column_sums,
    count_sides,
    pick_rows,
    sums_under,
)
from bleugui.metrics.resampling import Interval, Luck, intervals, luck_between
from bleugui.model.rules import Rules
from bleugui.model.sides import BySide, Side
from bleugui.model.text import Rows, Text
from bleugui.progress import Progress
from bleugui.quotes.normalize import Cause

T = TypeVar("T")
# (the rows to count or None for all, each output's segments in those rows) -> statistics per output
Count = Callable[[Sequence[int] | None, Sequence[Segments]], list[BySide[Statistics]]]


class Scorer:
    def __init__(self, setup: Setup) -> None:
        self.setup, self._cache, self._rules = setup, setup.cache, setup.settings.rules
        self.key = BLEU.key(setup)

    def is_quick(self, metric: Metric, texts: Sequence[Text]) -> bool:
        """Whether at most edited rows are left to count, and no model need be loaded for them."""
        is_counted = all(self._cache.get(text.delivered, metric.id, metric.key(self.setup)) for text in texts)
        return is_counted and not (metric.needs_model and any(text.edits for text in texts))

    def statistics(self, metric: Metric, texts: Sequence[Text], progress: Progress) -> list[BySide[Statistics]]:
        count = partial(metric.count, self.setup, progress=progress)
        return self._statistics(texts, metric.id, metric.key(self.setup), count)

    def _remembered(
        self, texts: Sequence[Text], name: str, key: Hashable, work_out: Callable[[list[Text]], Iterable[T]]
    ) -> list[T]:
        """Returns a result for each text. Those that the cache lacks are worked out together, which is quicker."""
        known = {text: self._cache.get(text, name, key) for text in texts}
        if missing := [text for text, result in known.items() if result is None]:
            for text, result in zip(missing, work_out(missing), strict=True):
                known[text] = result
                self._cache.put(text, name, key, result)
        return [known[text] for text in texts]

    def _statistics(self, texts: Sequence[Text], name: str, key: Hashable, count: Count) -> list[BySide[Statistics]]:
        def count_whole(missing: list[Text]) -> list[BySide[Statistics]]:
            return count(None, [text.segments for text in missing])

        def redo(text: Text, earlier: BySide[Statistics], rows: list[int]) -> BySide[Statistics]:
            [new] = count(rows, [pick_rows(text.segments, rows)])
            statistics = earlier.map(lambda array: array.astype(np.promote_types(array.dtype, new.raw.dtype)))
            statistics.raw[rows], statistics.normalized[rows] = new
            return statistics

        delivered = self._remembered([text.delivered for text in texts], name, key, count_whole)
        pairs = zip(texts, delivered, strict=True)
        return [self._cache.follow_edits(text, name, key, own, partial(redo, text)) for text, own in pairs]

    def alone(self, place: int, texts: Sequence[Text], progress: Progress) -> list[BySide[float]]:
        """BLEU against one of several references, on the rows where it is not blank."""

        def count(rows: Sequence[int] | None, outputs: Sequence[Segments]) -> list[BySide[Statistics]]:
            reference = self.setup.references(rows)[place]
            return count_sides(BLEU.counter(self.setup, progress), [reference], outputs, self._rules, progress)

        filled = np.flatnonzero([bool(segment.strip()) for segment in self.setup.references()[place]])
        counted = self._statistics(texts, f"bleu against {place}", self.key, count)
        return [sides.map(lambda array: BLEU.score(column_sums(array, filled).tolist())) for sides in counted]

    def reference_lengths(self, progress: Progress) -> Statistics:
        """In tokens, of the first reference."""
        return self.statistics(BLEU, [self.setup.corpus.references[0].text], progress)[0].raw[:, 0]

    def intervals(self, metric: Metric, texts: Sequence[Text], progress: Progress) -> list[BySide[Interval]]:
        def resample(missing: list[Text]) -> Iterable[BySide[Interval]]:
            arrays = [array for sides in self.statistics(metric, missing, progress) for array in sides]
            found = intervals(metric, arrays, progress)
            return map(BySide, found[::2], found[1::2])

        return self._remembered(texts, "interval", (metric.id, metric.key(self.setup)), resample)

    def luck(self, metric: Metric, texts: Sequence[Text], progress: Progress) -> list[BySide[Luck]]:
        """The test of each pair of texts, in the order of `combinations`."""
        key = metric.id, metric.key(self.setup)
        # For each text, its tests by the other text's serial.
        known: list[dict[int, BySide[Luck]]] = [self._cache.remember(text, "luck", key, dict) for text in texts]
        pairs = list(combinations(range(len(texts)), 2))
        if missing := [(first, second) for first, second in pairs if texts[second].serial not in known[first]]:
            counted = self.statistics(metric, texts, progress)
            raw = luck_between(metric, [sides.raw for sides in counted], missing, progress.part(0, 2))
            normalized = luck_between(metric, [sides.normalized for sides in counted], missing, progress.part(1, 2))
            for (first, second), test in zip(missing, map(BySide, raw, normalized), strict=True):
                known[first][texts[second].serial] = test
        return [known[first][texts[second].serial] for first, second in pairs]

    def scores_under(self, wider: Rules, metric: SacreMetric, texts: Sequence[Text], progress: Progress) -> list[float]:
        """The normalized scores under other rules. Only the segments in which they differ are counted again."""

        def score(missing: list[Text]) -> Iterable[float]:
            known = [sides.normalized for sides in self.statistics(metric, missing, progress)]
            columns = [*self.setup.references(), *(text.segments for text in missing)]
            counted = sums_under(wider, metric.counter(self.setup, progress), columns, known, self._rules, progress)
            return map(metric.score, counted.tolist())

        return self._remembered(texts, "under wider rules", (metric.id, metric.key(self.setup), wider), score)

    def causes(self, texts: Sequence[Text], progress: Progress) -> list[dict[Cause, float]]:
        """Each text's gain in BLEU, split by what was normalized."""

        def split(missing: list[Text]) -> Iterable[dict[Cause, float]]:
            counted, counter = self.statistics(BLEU, missing, progress), BLEU.counter(self.setup, progress)
            outputs = [text.segments for text in missing]
            gains = gains_by_coalition(counter, self.setup.references(), outputs, counted, self._rules, progress)
            for sides, gained in zip(counted, gains, strict=True):
                yield shapley(column_sums(sides.raw), gained, self._rules)

        return self._remembered(texts, "causes", self.key, split)


@dataclass(frozen=True, eq=False)
class Measurement:
    """One metric's statistics for every system, as delivered and with its edits."""

    metric: Metric
    setup: Setup
    statistics: dict[Text, BySide[Statistics]]

    def sums(self, text: Text, rows: Rows | None = None) -> BySide[list[Any]]:
        if rows is not None:
            return self._added_up(text, rows).map(np.ndarray.tolist)
        name, key = f"{self.metric.id} sums", self.metric.key(self.setup)
        return self.setup.cache.remember(text, name, key, lambda: self._total(text).map(np.ndarray.tolist))

    def _added_up(self, text: Text, rows: Rows | None) -> BySide[Statistics]:
        return self.statistics[text].map(lambda array: column_sums(array, rows))

    def _total(self, text: Text) -> BySide[Statistics]:
        # Fractions are added up afresh, or their last digits would depend on the way there.
        if not text.edits or self.statistics[text].raw.dtype.kind != "i":
            return self._added_up(text, None)
        edited = np.fromiter(text.edits, np.intp)
        whole = self.sums(text.delivered)
        old, new = self._added_up(text.delivered, edited), self._added_up(text, edited)
        return BySide(*(whole[side] - old[side] + new[side] for side in Side))

    def score(self, text: Text, rows: Rows | None = None) -> BySide[float]:
        return self.sums(text, rows).map(self.metric.score)
