"""TER's statistics per segment: edits and reference length."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bleugui.metrics import sacre
from bleugui.metrics.base import SacreMetric, Setup
from bleugui.metrics.engine.band import CheckIn
from bleugui.metrics.engine.counting import Scores, Segments, Statistics, present
from bleugui.metrics.engine.shifts import count_edits
from bleugui.progress import Progress

Known = dict[tuple[str, ...], tuple[float, float]]


class TerCounter:
    chunk_characters = 10_000
    shares_cores = False

    def __init__(self, known: Known, check_in: CheckIn) -> None:
        """`known` outlives a cancel, and spares the sentences on which systems agree."""
        self._known, self._check_in = known, check_in

    def count(self, references: Sequence[Segments], outputs: Sequence[Segments]) -> list[Statistics]:
        counts = present(references).T.tolist()
        rows = [
            [segment for segment, counted in zip(segments, flags, strict=True) if counted]
            for *segments, flags in zip(*references, counts, strict=True)
        ]
        return [np.array(list(map(self._segment, output, rows)), np.float64) for output in outputs]

    def _segment(self, output: str, references: list[str]) -> tuple[float, float]:
        """The fewest edits, and the references' mean length."""
        if (key := (output, *references)) not in self._known:
            words, *wanted = (segment.lower().split() for segment in key)
            edits = min(count_edits(words, reference, self._check_in) for reference in wanted)
            self._known[key] = edits, sum(map(len, wanted)) / len(wanted)
        return self._known[key]


class Ter(SacreMetric):
    id = "ter"
    label = "TER"
    meaning = "TER: the edits needed per 100 words to reach the reference. Lower is closer."
    direction = -1
    needs = "slow"
    splits_at_spaces = True

    def counter(self, setup: Setup, progress: Progress) -> TerCounter:
        known: Known = setup.cache.remember(setup.corpus.references[0].text, "ter segments", None, dict)
        return TerCounter(known, progress.check_in)

    def score(self, sums: Sequence[Any]) -> float:
        return sacre.ter(sums)

    def scores(self, sums: Statistics) -> Scores:
        edits, length = sums.T.astype(np.float64)
        scores: Scores = 100 * np.where(length > 0, edits / np.where(length > 0, length, 1), edits > 0)
        return scores

    def options(self, setup: Setup) -> str:
        return "case:lc|tok:tercom|norm:no|punct:yes|asian:no"
