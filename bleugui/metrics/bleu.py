"""BLEU's statistics per segment: output length, reference length, four match counts, four totals."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from bleugui.metrics import sacre
from bleugui.metrics.base import SacreMetric, Setup, case_option
from bleugui.metrics.engine.counting import DistinctSegments, Scores, Segments, Statistics, present
from bleugui.metrics.engine.ngrams import ReferenceNgrams, totals
from bleugui.metrics.engine.tokens import Tokenizer
from bleugui.progress import Progress

ORDERS = 4
MATCHES = slice(2, 2 + ORDERS)
TOTALS = slice(2 + ORDERS, 2 + 2 * ORDERS)
_CHUNK_CHARACTERS = 500_000


class BleuCounter:
    def __init__(self, tokenizer: str, lowercase: bool) -> None:
        self._tokenizer = Tokenizer(tokenizer, lowercase)
        self.chunk_characters = _CHUNK_CHARACTERS // (8 if tokenizer.endswith("mecab") else 1)
        self.shares_cores = not tokenizer.endswith("mecab")

    def count(self, references: Sequence[Segments], outputs: Sequence[Segments]) -> list[Statistics]:
        distinct = DistinctSegments(outputs)
        columns = [*references, distinct.segments]
        *expected, tokens = self._tokenizer.encode(list(chain.from_iterable(columns))).parts(list(map(len, columns)))
        matches = ReferenceNgrams(expected, ORDERS).matches(tokens, distinct.rows)
        lengths = np.where(present(references), [each.lengths for each in expected], 1 << 40)
        lengths.sort(axis=0)  # so that the shorter one wins a tie
        options = lengths[:, distinct.rows]
        closest = options[np.abs(options - tokens.lengths).argmin(axis=0), np.arange(len(distinct.rows))]
        parts = (tokens.lengths, closest, matches, totals(tokens.lengths, ORDERS))
        return distinct.spread(np.column_stack(parts).astype(np.int32))


def bleu_of_rows(statistics: Statistics, *, sentence: bool = False) -> Scores:
    """sacreBLEU's formula for many rows at once, for sorting and resampling. Shown scores use `sacre.bleu`."""
    columns = np.ascontiguousarray(statistics.T, np.float64)
    length, reference_length, matches, counts = columns[0], columns[1], columns[MATCHES], columns[TOTALS]
    product, smoothing, orders = np.ones(len(length)), np.ones(len(length)), np.zeros(len(length))
    for matched, total in zip(matches, counts, strict=True):
        exists = total > 0
        smoothing[exists & (matched == 0)] /= 2
        product *= np.where(exists, np.where(matched > 0, matched, smoothing) / np.maximum(total, 1), sentence)
        orders += exists
    mean = product ** (1 / (np.maximum(orders, 1) if sentence else ORDERS))
    penalty = np.exp(np.minimum(0, 1 - reference_length / np.maximum(length, 1)))
    return np.where(matches[0] > 0, 100 * penalty * mean, 0.0)


class BleuMetric(SacreMetric):
    id = "bleu"
    label = "BLEU"
    meaning = "BLEU, from 0 to 100: how much of the wording the reference has too."
    judges_agree = ((0, 51), (1, 60), (2, 74), (5, 82), (8, 95))

    def counter(self, setup: Setup, progress: Progress) -> BleuCounter:
        return BleuCounter(setup.tokenizer, setup.settings.lowercase)

    def score(self, sums: Sequence[Any]) -> float:
        return sacre.bleu(sums).bleu

    def scores(self, sums: Statistics) -> Scores:
        return bleu_of_rows(sums)

    def options(self, setup: Setup) -> str:
        return f"{case_option(setup)}|eff:no|tok:{sacre.tokenizer_signature(setup.tokenizer)}|smooth:exp"


BLEU = BleuMetric()
