"""Tokenizing many words at once, each as if it stood between spaces."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from bleugui.metrics import sacre

# intl and zh do not pad the segment, so punctuation beside a digit splits otherwise at its two edges.
FIRST, LAST = 1, 2
_EDGES = {FIRST: regex.compile(r"^\p{P}+\p{N}"), LAST: regex.compile(r"\p{N}\p{P}+$")}
_SEPARATOR = "\0"  # every word-local tokenizer leaves it a token of its own
_LETTERS = regex.compile(r"([\p{L}\p{M}]+)")


class _Shape(NamedTuple):
    template: str  # the tokens, with %s for each run of letters
    size: int
    edges: int


class WordSplitter:
    """intl and 13a treat all letters alike, so they need only see each *shape* once: „Haus“, has the shape „a“,."""

    def __init__(self, tokenizer: str) -> None:
        self._name, self._tokenize = tokenizer, sacre.tokenizer(tokenizer)
        self._shapes: dict[str, _Shape] = {}
        rules: dict[str, Callable[[str], bool]] = {"none": bool, "zh": lambda word: word.isascii() and word.isalpha()}
        self.stays_whole = rules.get(tokenizer, str.isalpha)

    def split(self, words: list[str]) -> tuple[list[str], list[int], list[int]]:
        """All the tokens end to end; and per word, how many it has and at which edges it would split otherwise."""
        if self._name == "zh":
            split = self._tokens_of(words)
            return (
                [token for tokens in split for token in tokens],
                list(map(len, split)),
                list(map(self._edges_of, words)),
            )
        joined = " ".join(words)
        if self._name == "13a" and ("&" in joined or "<" in joined):
            # It knows &quot; and <skipped> by their letters, so such words have no shape.
            return self._split_with_exceptions(words)
        parts = _LETTERS.split(joined)
        outlines = "a".join(parts[::2]).split(" ")
        if new := [outline for outline in dict.fromkeys(outlines) if outline not in self._shapes]:
            for outline, tokens in zip(new, self._tokens_of(new), strict=True):
                template = " ".join(tokens).replace("%", "%%").replace("a", "%s")
                self._shapes[outline] = _Shape(template, len(tokens), self._edges_of(outline))
        templates, sizes, edges = zip(*map(self._shapes.__getitem__, outlines), strict=True)
        return (" ".join(templates) % tuple(parts[1::2])).split(), list(sizes), list(edges)

    def _split_with_exceptions(self, words: list[str]) -> tuple[list[str], list[int], list[int]]:
        odd = {place: word for place, word in enumerate(words) if "&" in word or "<" in word}
        tokens, sizes, edges = self.split(["a" if place in odd else word for place, word in enumerate(words)])
        for place, own in reversed(list(zip(odd, self._tokens_of(list(odd.values())), strict=True))):
            start = sum(sizes[:place])
            tokens[start : start + 1], sizes[place] = own, len(own)
        return tokens, sizes, edges

    def _edges_of(self, word: str) -> int:
        return 0 if self._name == "13a" else sum(edge for edge, pattern in _EDGES.items() if pattern.search(word))

    def _tokens_of(self, words: Sequence[str]) -> list[list[str]]:
        parts = self._tokenize(f" {_SEPARATOR} ".join(["", *words, ""])).split(_SEPARATOR)[1:-1]
        if len(parts) == len(words):
            return [part.split() for part in parts]
        return [self._tokenize(f"x {word} x").split()[1:-1] for word in words]
