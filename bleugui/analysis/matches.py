"""Which n-grams of one segment BLEU counts, and where they stand in its text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain
from operator import or_

from bleugui.analysis.comparison import Comparison
from bleugui.metrics.bleu import ORDERS
from bleugui.metrics.engine.tokens import Tokenizer
from bleugui.model.column import Column
from bleugui.model.sides import Side
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement
from bleugui.quotes.normalize import apply_changes, changes_in, spans_before

Ngram = tuple[str, ...]

# What 13a replaces before it cuts, in its own order.
_REWRITES_OF_13A = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_tokenizer = cache(Tokenizer)


def ngrams_of(tokens: Sequence[str], order: int) -> list[Ngram]:
    return list(zip(*(tokens[start:] for start in range(order)), strict=False))


@dataclass(frozen=True, eq=False)
class Words:
    """A segment as BLEU reads it."""

    tokens: Ngram
    spans: list[Span]  # of each token, in the text as it is scored, which may be normalized
    origins: list[Span]  # the like in the segment itself

    @cached_property
    def ngrams(self) -> dict[int, list[Ngram]]:
        """By their order."""
        return {order: ngrams_of(self.tokens, order) for order in range(1, ORDERS + 1)}

    def span(self, places: range) -> Span:
        return Span(self.spans[places[0]].start, self.spans[places[-1]].end)

    def origin(self, places: range) -> Span:
        return Span(self.origins[places[0]].start, self.origins[places[-1]].end)

    def find(self, wanted: Ngram) -> list[range]:
        """Returns the places of these tokens, wherever they stand in a row."""
        starts = (start for start, token in enumerate(self.tokens) if token == wanted[0])
        size = len(wanted)
        return [range(start, start + size) for start in starts if self.tokens[start : start + size] == wanted]


def _located(tokens: Ngram, text: str, tokenizer: str, lowercase: bool) -> list[Span]:
    """Returns each token's span. The text is first rewritten as the tokenizer does it, so that all are found."""
    rewrites = {"İ": "İ".lower()} if lowercase else {}  # the one letter that grows longer
    rewrites |= _REWRITES_OF_13A if tokenizer == "13a" else {}
    steps, text = [], text.rstrip()
    for old, new in rewrites.items():
        if old in text:
            steps.append(([Replacement(*match.span(), new) for match in re.finditer(old, text)], len(text)))
            text = text.replace(old, new)
        text = text.lower() if old == "İ" else text
    spans, end = [], 0
    for token in tokens:
        start = text.index(token, end)
        end = start + len(token)
        spans.append(Span(start, end))
    for changes, length in reversed(steps):
        spans = spans_before(changes, length, spans)
    return spans


@lru_cache(maxsize=256)
def _words(segment: str, changes: tuple[Replacement, ...], tokenizer: str, lowercase: bool) -> Words:
    text = apply_changes(segment, changes)
    tokens = tuple(_tokenizer(tokenizer, lowercase).split(text))
    spans = _located(tokens, text, tokenizer, lowercase)
    return Words(tokens, spans, spans_before(changes, len(segment), spans))


def words_of(comparison: Comparison, segment: str, side: Side) -> Words:
    settings = comparison.settings
    changes = changes_in(segment, settings.rules) if side is Side.NORMALIZED else ()
    return _words(segment, tuple(changes), comparison.tokenizer, settings.lowercase)


@dataclass(frozen=True, eq=False)
class Matches:
    words: Words
    counted: dict[int, list[range]]  # by order, the tokens of each n-gram that BLEU counts, from left to right

    @cached_property
    def chains(self) -> dict[int, list[range]]:
        """The same, with n-grams that overlap joined."""
        chains: dict[int, list[range]] = {order: [] for order in self.counted}
        for order, own in chains.items():
            for places in self.counted[order]:
                own.append(range(own.pop().start, places.stop) if own and places.start < own[-1].stop else places)
        return chains

    @cached_property
    def longest(self) -> list[int]:
        """For each token, the order of the longest counted n-gram that holds it, or else 0."""
        longest = [0] * len(self.words.tokens)
        for order in sorted(self.counted):
            for places in self.chains[order]:
                longest[places.start : places.stop] = [order] * len(places)
        return longest


@lru_cache(maxsize=64)
def _allowed(references: tuple[Words, ...]) -> Counter[Ngram]:
    """Returns how often each n-gram may count: as often as any one reference has it."""
    return reduce(or_, (Counter(chain.from_iterable(each.ngrams.values())) for each in references))


@lru_cache(maxsize=256)
def _matches(words: Words, references: tuple[Words, ...]) -> Matches:
    left, counted, in_longer = dict(_allowed(references)), {}, set[int]()
    for order in range(ORDERS, 0, -1):
        ngrams, starts = words.ngrams[order], []
        found = [start for start, ngram in enumerate(ngrams) if ngram in left]
        # BLEU does not say which of too many repeats count. Here it is those inside a longer match.
        for start in sorted(found, key=in_longer.__contains__, reverse=True):
            if left[ngrams[start]]:
                left[ngrams[start]] -= 1
                starts.append(start)
        counted[order] = [range(start, start + order) for start in sorted(starts)]
        in_longer = {*starts, *(start + 1 for start in starts)}
    return Matches(words, counted)


def matches_of(comparison: Comparison, segment: str, row: int, side: Side) -> Matches:
    """Returns those of this translation of a row."""
    references = (words_of(comparison, each.segments[row], side) for each in comparison.corpus.references)
    return _matches(words_of(comparison, segment, side), tuple(references))


def delivered_spans(comparison: Comparison, system: Column, row: int, side: Side) -> list[list[Span]]:
    """Returns, for each order from 1 up, the span in the delivered text of each n-gram that BLEU counts."""
    matches = matches_of(comparison, system.text.delivered.segments[row], row, side)
    return [list(map(matches.words.origin, matches.counted[order])) for order in range(1, ORDERS + 1)]
