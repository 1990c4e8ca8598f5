"""Each system's statistics, counting only what the cache lacks."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from bleugui.comparison.cache import Cache
from bleugui.comparison.settings import Settings
from bleugui.corpus import Corpus, Text
from bleugui.metrics.bleu import BleuCounter
from bleugui.metrics.causes import gains_by_coalition, shapley
from bleugui.metrics.counting import Both, Segments, Statistics, column_sums, count_both, pick_rows, present
from bleugui.progress import Progress
from bleugui.quotes.normalize import Cause

# (the rows to count or None for all, each output's segments in those rows) -> statistics per output
Count = Callable[[Sequence[int] | None, Sequence[Segments]], list[Both[Statistics]]]


class Scorer:
    def __init__(self, corpus: Corpus, settings: Settings, tokenizer: str, cache: Cache) -> None:
        self._corpus, self._settings, self._tokenizer, self._cache = corpus, settings, tokenizer, cache
        self._reference_key = tuple(reference.text.serial for reference in corpus.references)
        # Stands for everything that a system's statistics depend on, apart from its own text.
        self.key = (self._reference_key, tokenizer, settings.lowercase, settings.rules)

    @cached_property
    def _bleu_counter(self) -> BleuCounter:
        return BleuCounter(self._tokenizer, self._settings.lowercase)

    def references(self, rows: Sequence[int] | None = None) -> list[Segments]:
        columns = [reference.segments for reference in self._corpus.references]
        return [column if rows is None else pick_rows(column, rows) for column in columns]

    def reference_count(self) -> str:
        """As sacreBLEU's signature has it."""

        def count() -> str:
            counts = np.unique(present(self.references()).sum(axis=0))
            return str(counts[0]) if len(counts) == 1 else "var"

        references = self._corpus.references
        return self._cache.remember(references[0].text, "nrefs", self._reference_key, count) if references else "0"

    def bleu(self, texts: Sequence[Text], progress: Progress) -> list[Both[Statistics]]:
        def count(rows: Sequence[int] | None, outputs: Sequence[Segments]) -> list[Both[Statistics]]:
            return count_both(self._bleu_counter, self.references(rows), outputs, self._settings.rules, progress)

        return self._statistics(texts, "bleu", self.key, count)

    def _statistics(self, texts: Sequence[Text], kind: str, key: Hashable, count: Count) -> list[Both[Statistics]]:
        cache = self._cache
        delivered: dict[Text, Both[Statistics]] = {
            text.delivered: cache.get(text.delivered, kind, key) for text in texts
        }
        if missing := [text for text, known in delivered.items() if known is None]:
            for text, counted in zip(missing, count(None, [text.segments for text in missing]), strict=True):
                cache.put(text, kind, key, counted)
                delivered[text] = counted

        def edited(text: Text) -> Both[Statistics]:
            # Start from the latest edited version, so that one more edit is one more row.
            latest: tuple[Mapping[int, str], Both[Statistics]] | None = cache.get(text.delivered, f"{kind} edited", key)
            edits, statistics = latest or ({}, delivered[text.delivered])
            if edits is not text.edits and (rows := sorted({row for row, _ in edits.items() ^ text.edits.items()})):
                statistics = statistics.map(np.copy)
                [(statistics.raw[rows], statistics.normalized[rows])] = count(rows, [pick_rows(text.segments, rows)])
                cache.put(text.delivered, f"{kind} edited", key, (text.edits, statistics))
            return statistics

        return [edited(text) if text.edits else delivered[text] for text in texts]

    def causes(self, texts: Sequence[Text], progress: Progress) -> list[dict[Cause, float]]:
        rules, cache = self._settings.rules, self._cache

        def raw(text: Text) -> Statistics:
            return self.bleu([text], progress)[0].raw

        def gains(some: Sequence[Text], rows: list[int] | None = None) -> Statistics:
            outputs = [text.segments if rows is None else pick_rows(text.segments, rows) for text in some]
            known = [raw(text) if rows is None else raw(text)[rows] for text in some]
            return gains_by_coalition(self._bleu_counter, self.references(rows), outputs, known, rules, progress)

        if missing := [text.delivered for text in texts if cache.get(text.delivered, "causes", self.key) is None]:
            for text, found in zip(missing, gains(missing), strict=True):
                cache.put(text, "causes", self.key, found)

        def split(text: Text) -> dict[Cause, float]:
            total = cache.get(text.delivered, "causes", self.key)
            if text.edits:
                before, after = gains([text.delivered, text], sorted(text.edits))
                total = total - before + after
            return shapley(column_sums(raw(text)), total, rules)

        return [cache.remember(text, "shapley", self.key, partial(split, text)) for text in texts]
