"""Which rows of two files translate the same source text."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bleugui.grouping import grouped

_QUOTATION_MARKS = re.compile("[\"'`«»‘’‚‛“”„‟‹›′ʼ「」『』〝〞〟]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_MOST_SENTENCES = 200  # in one unit
_REVISED = 80  # how alike a source and its revision are at least, out of 100


class RowLink(NamedTuple):
    """Rows of the two files that have the same source between them."""

    common: range
    own: range


def link(common: int, own: int) -> RowLink:
    return RowLink(range(common, common + 1), range(own, own + 1))


def gist(source: str) -> str:
    """Without what tools change in passing: spaces, case and the shape of quotation marks."""
    if not source.isascii():
        source = _INVISIBLE.sub("", unicodedata.normalize("NFKC", source.replace("´", "'")))
    return _QUOTATION_MARKS.sub('"', "".join(source.split())).casefold()


def is_revision(one: str, other: str) -> bool:
    from rapidfuzz.fuzz import ratio

    return ratio(one[:1000], other[:1000]) >= _REVISED


class _Sources:
    def __init__(self, sources: Sequence[str], paired: Container[int], gist_of: Callable[[str], str]) -> None:
        self.sources = sources
        # The rows with no partner yet, in order.
        self.free = {row: gist_of(source) for row, source in enumerate(sources) if row not in paired}

    def rows_by(self, *, exact: bool) -> dict[str, list[int]]:
        return grouped(self.free, (self.sources if exact else self.free).__getitem__)


def _sentences_of_units(units: _Sources, sentences: _Sources) -> Iterator[tuple[range, range]]:
    """Rows of one side whose source the other side has in several rows running."""
    wanted = Counter(units.free.values()) - Counter(sentences.free.values())
    wholes, rows = sorted(filter(None, wanted)), units.rows_by(exact=False)
    if not wholes:
        return
    # A sentence that is also a unit of its own must keep enough copies for that.
    spare = Counter(sentences.free.values()) - Counter(units.free.values())
    for start in list(sentences.free):
        text, used = "", Counter[str]()
        for row in range(start, start + _MOST_SENTENCES):
            piece = sentences.free.get(row, "")
            if not piece or used[piece] >= spare[piece]:
                break
            text += piece
            used[piece] += 1
            if row > start and wanted[text]:
                wanted[text] -= 1
                spare.subtract(used)
                unit = rows[text].pop(0)
                yield range(unit, unit + 1), range(start, row + 1)
                break
            nearest = bisect_left(wholes, text)
            if nearest == len(wholes) or not wholes[nearest].startswith(text):
                break


class Matcher:
    """Pairs up the rows of two files, the surest first. `known` are paired already, and say where to look."""

    def __init__(
        self, common: Sequence[str], own: Sequence[str], known: Mapping[int, int], gist_of: Callable[[str], str]
    ) -> None:
        self._common, self._own = _Sources(common, known, gist_of), _Sources(own, set(known.values()), gist_of)
        self._known, self._links = known, list[RowLink]()

    def links(self) -> list[RowLink]:
        self._pair_repeated_alike(exact=True)
        self._pair_repeated_alike(exact=False)
        for unit, sentences in _sentences_of_units(self._common, self._own):
            self._take(RowLink(unit, sentences))
        for unit, sentences in _sentences_of_units(self._own, self._common):
            self._take(RowLink(sentences, unit))
        if self._common.free and self._own.free:
            self._follow_neighbours()
        own = self._own.rows_by(exact=False)
        for text, rows in self._common.rows_by(exact=False).items():
            self._take_in_order(rows, own.get(text, ()))
        return self._links

    def _take(self, found: RowLink) -> None:
        self._links.append(found)
        for row in found.common:
            del self._common.free[row]
        for row in found.own:
            del self._own.free[row]

    def _take_in_order(self, common: Iterable[int], own: Iterable[int]) -> None:
        for found in map(link, common, own):
            self._take(found)

    def _pair_repeated_alike(self, *, exact: bool) -> None:
        """Sources that both files have equally often, which is mostly once."""
        own = self._own.rows_by(exact=exact)
        for text, rows in self._common.rows_by(exact=exact).items():
            if len(rows) == len(own.get(text, ())):
                self._take_in_order(rows, own[text])

    def _follow_neighbours(self) -> None:
        """Where a file lacks one copy of a repeated source, the row before it tells which."""
        starts = [(0, 0), *((common + 1, own + 1) for common, own in self._known.items())]
        starts += ((each.common.stop, each.own.stop) for each in self._links)
        for common, own in sorted(starts):
            while found := self._same_text_from(common, own):
                self._take(found)
                common, own = found.common.stop, found.own.stop

    def _same_text_from(self, common: int, own: int) -> RowLink | None:
        """The fewest rows from these on that read alike. Two tools may have split one unit at different places."""
        if common not in self._common.free or own not in self._own.free:
            return None
        sides, ends = (self._common, self._own), [common + 1, own + 1]
        texts = [self._common.free[common], self._own.free[own]]
        while texts[0] != texts[1]:
            shorter = int(len(texts[1]) < len(texts[0]))
            piece = sides[shorter].free.get(ends[shorter])
            is_start = texts[shorter] and texts[1 - shorter].startswith(texts[shorter])
            if not piece or not is_start or ends[0] - common > _MOST_SENTENCES:
                return None
            texts[shorter] += piece
            ends[shorter] += 1
        return RowLink(range(common, ends[0]), range(own, ends[1]))
