"""Where sacreBLEU's tokenizer cuts a long text, found without passing the whole text through it.

It treats the letters of a word alike, so it need only see each *knot* once: a run of characters that are neither
letters nor spaces, with a neighbour on either side. `Haus“, ` and `Boot“, ` share the knot `a“, `.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bleugui.metrics import sacre
from bleugui.model.sieve import Places, Points, text_of

# The kinds of character. A syllable is a letter that the tokenizer sets apart, as zh does with 中.
_UNSEEN, _EDGE, _SPACE, _LETTER, _SYLLABLE, _KNOT = range(6)
_NEIGHBOURS = np.array([ord(character) for character in "?\n a ?"], np.uint32)  # how each kind is written beside a knot
_BETWEEN_KNOTS = "\t"


class Boundaries:
    def __init__(self, tokenizer: str) -> None:
        self._tokenize = sacre.tokenizer(tokenizer)
        self._kinds = np.zeros(0x110000, np.uint8)  # by code point
        self._cuts_in = lru_cache(maxsize=50_000)(self._ask_for_cuts)

    def find(self, points: Points, edges: Places, uncut: Iterable[int]) -> tuple[Places, Places]:
        """The start and end of each token. `edges` stand around the segments; `uncut` ones are cut at spaces only."""
        kinds = self._kinds_of(points)
        kinds[edges] = _EDGE
        for row in uncut:
            own = kinds[edges[row] : edges[row + 1]]
            np.minimum(own, _LETTER, out=own)
        apart = (kinds <= _SPACE) | (kinds == _SYLLABLE)
        cut_after = apart[:-1] | apart[1:]
        knotted = np.flatnonzero(kinds == _KNOT)
        cuts = np.frombuffer("".join(map(self._cuts_in, _knots(points, kinds, knotted))).encode(), np.uint8)
        cut_after[knotted[cuts & 1 > 0] - 1] = True
        cut_after[knotted[cuts & 2 > 0]] = True
        solid = kinds > _SPACE
        return np.flatnonzero(cut_after & solid[1:]) + 1, np.flatnonzero(cut_after & solid[:-1]) + 1

    def _kinds_of(self, points: Points) -> NDArray[np.uint8]:
        kinds = self._kinds.take(points)
        if kinds.all():
            return kinds
        new = list(map(chr, np.flatnonzero(np.bincount(points[kinds == _UNSEEN])).tolist()))
        letters = {character for character in new if unicodedata.category(character)[0] in "LM"}
        tokens = set(self._tokenize(" ".join(f"a{letter}a" for letter in letters)).split())
        for character in new:
            if character in letters:
                self._kinds[ord(character)] = _LETTER if f"a{character}a" in tokens else _SYLLABLE
            else:
                self._kinds[ord(character)] = _SPACE if character.isspace() else _KNOT
        return self._kinds.take(points)

    def _ask_for_cuts(self, knot: str) -> str:
        """Per character between the two neighbours: 1 for a cut before it, plus 2 for a cut after it."""
        before, after = {"\n": "", " ": "a "}.get(knot[0], "a"), {"\n": "", " ": " a"}.get(knot[-1], "a")
        cuts, place = {-bool(before)}, -bool(before)
        for token in self._tokenize(before + knot[1:-1] + after).split():
            cuts.add(place := place + len(token))
        return "".join(chr((place in cuts) + 2 * (place + 1 in cuts)) for place in range(len(knot) - 2))


def _knots(points: Points, kinds: NDArray[np.uint8], knotted: Places) -> list[str]:
    before, after, own = kinds[knotted - 1], kinds[knotted + 1], points[knotted]
    own[(own >= ord("0")) & (own <= ord("9"))] = ord("0")  # or every number would be a new knot
    written = np.column_stack([_NEIGHBOURS[before], own, _NEIGHBOURS[after], np.full_like(own, ord(_BETWEEN_KNOTS))])
    wanted = np.column_stack([before != _KNOT, np.ones(len(own), bool), after != _KNOT, after != _KNOT])
    return text_of(written[wanted]).split(_BETWEEN_KNOTS)[:-1]
