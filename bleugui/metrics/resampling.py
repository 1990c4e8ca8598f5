"""The paired bootstrap as sacreBLEU defines it, with its seed. Each resample is a matrix product."""

from collections.abc import Sequence

import numpy as np

from bleugui.metrics.base import Metric
from bleugui.metrics.engine.counting import Scores, Statistics
from bleugui.progress import SILENT, Progress

RESAMPLES = 1000
SEED = 12345
LEVEL = 0.05
_DRAWS_AT_ONCE = 12_500_000  # a byte each
_ROWS_AT_ONCE = 8192  # so that the statistics are never all copied


def resampled_scores(metric: Metric, statistics: Sequence[Statistics], progress: Progress = SILENT) -> list[Scores]:
    """Every array sees the same resamples, also in a later call, which is what pairs the test."""
    count, generator = len(statistics[0]), np.random.default_rng(SEED)
    sums = np.zeros((RESAMPLES, sum(array.shape[1] for array in statistics)), np.float32)
    weights = np.empty((min(max(1, _DRAWS_AT_ONCE // count), RESAMPLES), count), np.uint8)  # how often a row is drawn
    for chunk in progress.chunks(RESAMPLES, len(weights)):
        batch = weights[: chunk.stop - chunk.start]
        for weight in batch:
            progress.check_in()
            weight[:] = np.bincount(generator.integers(count, size=count), minlength=count)
        for rows in SILENT.chunks(count, _ROWS_AT_ONCE):
            progress.check_in()
            sums[chunk] += batch[:, rows] @ np.concatenate([array[rows] for array in statistics], 1, dtype=np.float32)
    return [metric.scores(part) for part in np.split(sums, len(statistics), axis=1)]


def interval(scores: Scores) -> tuple[float, float]:
    """95 %."""
    ordered, tail = np.sort(scores), len(scores) // 40
    return float(ordered[tail]), float(ordered[-tail - 1])


def p_value(first: Scores, second: Scores, difference: float) -> float:
    if difference == 0:
        return 1.0  # sacreBLEU's formula would call two identical outputs different, with p = 0.001
    gaps = np.abs(first - second)
    return (int((gaps - gaps.mean() > abs(difference)).sum()) + 1) / (len(gaps) + 1)
