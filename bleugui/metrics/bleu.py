"""BLEU's statistics per segment: output length, reference length, four match counts, four totals."""

from collections.abc import Sequence

import numpy as np

from bleugui.corpus import Rows
from bleugui.metrics.counting import Scores, Segments, Statistics, count_distinct, present
from bleugui.metrics.ngrams import ReferenceNgrams, totals
from bleugui.metrics.tokens import Vocabulary

ORDERS = 4
MATCHES = slice(2, 2 + ORDERS)
TOTALS = slice(2 + ORDERS, 2 + 2 * ORDERS)
_CHUNK_CHARACTERS = 600_000
_LARGEST_VOCABULARY = 600_000


class BleuCounter:
    def __init__(self, tokenizer: str, lowercase: bool) -> None:
        self._vocabulary = Vocabulary(tokenizer, lowercase)
        self.chunk_characters = _CHUNK_CHARACTERS // (6 if tokenizer in ("zh", "ja-mecab", "ko-mecab") else 1)

    def count(self, references: Sequence[Segments], outputs: Sequence[Segments]) -> list[Statistics]:
        if len(self._vocabulary) > _LARGEST_VOCABULARY:  # in text without spaces, every segment is a new word
            self._vocabulary.forget()
        encoded = [self._vocabulary.encode(reference) for reference in references]
        ngrams = ReferenceNgrams(encoded, ORDERS)
        lengths = np.where(present(references), [tokens.lengths for tokens in encoded], 1 << 40)
        lengths.sort(axis=0)  # so that the shorter one wins a tie

        def count_rows(segments: Segments, rows: Rows) -> Statistics:
            tokens, options = self._vocabulary.encode(segments), lengths[:, rows]
            closest = options[np.abs(options - tokens.lengths).argmin(axis=0), np.arange(len(rows))]
            parts = (tokens.lengths, closest, ngrams.matches(tokens, rows), totals(tokens.lengths, ORDERS))
            return np.column_stack(parts).astype(np.int32)

        return count_distinct(outputs, count_rows)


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
