"""Segments to token numbers, tokenizing each distinct word only once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, islice
from operator import itemgetter

import numpy as np
import regex
from numpy.typing import NDArray

from bleugui.metrics import sacre
from bleugui.metrics.words import FIRST, LAST, WordSplitter

Numbers = NDArray[np.int64]

_BATCH = 4000
_END = "\x01"

_SCRIPTS = {
    "kana": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "han": regex.compile(r"\p{Han}"),
    "unspaced": regex.compile(r"[\p{Thai}\p{Khmer}\p{Lao}\p{Myanmar}]"),
    "letters": regex.compile(r"[\p{L}\p{M}]"),
}
_BY_LANGUAGE = {
    **dict.fromkeys(("zh", "yue"), "zh"),
    **dict.fromkeys(("ja", "th", "km", "lo", "my"), "char"),
}


def choose_tokenizer(language: str | None, segments: Sequence[str]) -> str:
    """What `auto` means: going by the language or else by the script of these segments."""
    if language:
        return _BY_LANGUAGE.get(language.replace("_", "-").split("-")[0].lower(), "intl")
    sample = "".join(segment[:200] for segment in segments[:: max(1, len(segments) // 150)])
    found = {script: len(pattern.findall(sample)) for script, pattern in _SCRIPTS.items()}
    # One ideograph says as much as a few Latin letters, and product names stay Latin.
    if found["kana"] + found["han"] + found["unspaced"] <= 0.25 * found["letters"]:
        return "intl"
    return "char" if found["kana"] + found["unspaced"] > 0.1 * found["han"] else "zh"


@dataclass(frozen=True)
class Tokens:
    """The tokens of some segments, end to end, and how many each segment has."""

    ids: Numbers
    lengths: Numbers


def _lengths(lists: Sequence[Sequence[str]]) -> Numbers:
    return np.fromiter(map(len, lists), np.int64, len(lists))


def numbered(lists: Sequence[Sequence[str]], numbers: defaultdict[str, int]) -> Tokens:
    lengths = _lengths(lists)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int64, int(lengths.sum()))
    return Tokens(ids, lengths)


def characters(segments: Sequence[str]) -> Tokens:
    """Each character that is no space, numbered by its code point."""
    packed = ["".join(segment.split()) for segment in segments]
    points = np.frombuffer("".join(packed).encode("utf-32-le", "surrogatepass"), np.uint32)
    return Tokens(points.astype(np.int64), _lengths(packed))


class _Growing:
    """An array that is appended to without being copied each time."""

    def __init__(self) -> None:
        self.values: Numbers = np.zeros(1024, np.int64)
        self.size = 0

    def extend(self, values: Numbers | Sequence[int]) -> None:
        end = self.size + len(values)
        if end > len(self.values):
            self.values = np.resize(self.values, 2 * end)
        self.values[self.size : end] = values
        self.size = end


class Vocabulary:
    """Numbers tokens alike in all the columns that it encodes."""

    def __init__(self, tokenizer: str, lowercase: bool) -> None:
        self._name, self._lowercase = tokenizer, lowercase
        self._tokenize = sacre.tokenizer(tokenizer)
        self.forget()

    def forget(self) -> None:
        """Start a new numbering. Tokens encoded before can no longer be compared with later ones."""
        self._splitter = WordSplitter(self._name)
        self._tokens: defaultdict[str, int] = defaultdict(count().__next__)
        self._words: defaultdict[str, int] = defaultdict(count().__next__)
        # Per word: where its tokens start in the pool, how many they are, and at which edges it splits otherwise.
        self._pool, self._starts, self._sizes, self._edges = _Growing(), _Growing(), _Growing(), _Growing()

    def __len__(self) -> int:
        return len(self._words) + len(self._tokens)

    def split(self, segment: str) -> list[str]:
        """The tokens of one segment, exactly as sacreBLEU makes them."""
        return self._tokenize((segment.lower() if self._lowercase else segment).rstrip()).split()

    def encode(self, segments: Sequence[str]) -> Tokens:
        if self._name == "char":
            return characters([segment.lower() for segment in segments] if self._lowercase else segments)
        if self._name.endswith("mecab"):
            return numbered([self.split(segment) for segment in segments], self._tokens)
        words = self._number_words(segments)
        self._learn_new_words()
        ends = np.cumsum(words.lengths)
        starts, sizes = self._starts.values[words.ids], self._sizes.values[words.ids]
        pool_size = self._pool.size
        if rows := self._not_word_local(segments, words, ends):
            # The first word stands for the whole segment, and the others for nothing.
            whole = numbered([self.split(segments[row]) for row in rows], self._tokens)
            is_whole = np.zeros(len(segments), bool)
            is_whole[rows] = True
            sizes[np.repeat(is_whole, words.lengths)] = 0
            first = (ends - words.lengths)[rows]
            starts[first], sizes[first] = pool_size + np.cumsum(whole.lengths) - whole.lengths, whole.lengths
            self._pool.extend(whole.ids)
        offsets = np.concatenate(([0], np.cumsum(sizes)))
        ids = self._pool.values[np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])]
        self._pool.size = pool_size
        return Tokens(ids, offsets[ends] - offsets[ends - words.lengths])

    def _number_words(self, segments: Sequence[str]) -> Tokens:
        # One long split, with a marker after each segment, is quicker than a split per segment.
        words = f" {_END} ".join([*segments, ""]).split()
        ids = np.fromiter(itemgetter(*words, _END)(self._words), np.int64, len(words) + 1)
        is_end = ids[:-1] == ids[-1]
        if len(ends := np.flatnonzero(is_end)) != len(segments):  # the text has such a word itself
            return numbered(list(map(str.split, segments)), self._words)
        return Tokens(ids[:-1][~is_end], np.diff(ends, prepend=-1) - 1)

    def _not_word_local(self, segments: Sequence[str], words: Tokens, ends: Numbers) -> list[int]:
        if self._name == "13a":  # it joins a word that was hyphenated over a line break
            return [row for row, segment in enumerate(segments) if "\n" in segment and words.lengths[row]]
        rows = np.flatnonzero(words.lengths)
        first, last = words.ids[(ends - words.lengths)[rows]], words.ids[ends[rows] - 1]
        return list(rows[(self._edges.values[first] & FIRST | self._edges.values[last] & LAST) > 0])

    def _learn_new_words(self) -> None:
        new = list(islice(reversed(self._words), len(self._words) - self._sizes.size))[::-1]
        for start in range(0, len(new), _BATCH):
            words = new[start : start + _BATCH]
            words = [word.lower() for word in words] if self._lowercase else words
            # Most words are letters alone, and are their own token.
            whole = np.fromiter(map(self._splitter.stays_whole, words), bool, len(words))
            tokens, mixed = list(compress(words, whole.tolist())), list(compress(words, (~whole).tolist()))
            starts, sizes, edges = np.cumsum(whole) - 1, whole.astype(np.int64), np.zeros(len(words), np.int64)
            if mixed:
                pieces, sizes[~whole], edges[~whole] = self._splitter.split(mixed)
                starts[~whole] = len(tokens) + np.cumsum(sizes[~whole]) - sizes[~whole]
                tokens += pieces
            self._starts.extend(self._pool.size + starts)
            self._pool.extend(np.fromiter(map(self._tokens.__getitem__, tokens), np.int64, len(tokens)))
            self._sizes.extend(sizes)
            self._edges.extend(edges)
