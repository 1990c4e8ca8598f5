"""An engine's loop: the same words again and again."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import eq
from typing import NamedTuple

from bleugui.checks.base import SegmentCheck
from bleugui.checks.gross.words import UNSPACED, prose_words, size_of
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.wording import excerpt

LOOP = Kind(
    "repetition",
    "loop",
    "Repeated words",
    "The same words come again and again, and do not in the source.",
    Severity.CRITICAL,
    is_gross=True,
)
_LONGEST_UNIT = 1000  # characters, which keeps the time linear
_SHORTEST_LOOP = 10
_FAR_EASTERN = re.compile("[\u0e00-\u1fff\u2e80-\U0003ffff]")  # a quicker sign of a script without spaces


class _Repetition(NamedTuple):
    start: int
    end: int
    unit: str

    @property
    def times(self) -> int:
        """The last time may lack its space or comma."""
        return (self.end - self.start + min(2, len(self.unit) // 3)) // len(self.unit)


def _runs(text: str, step: int, width: int) -> Iterator[_Repetition]:
    """Stretches that say something twice or more in a row, found by seeking a few characters at every step."""
    done = 0
    for probe in range(0, len(text) - width, step):
        again = text.find(text[probe : probe + width], probe + 1, probe + _LONGEST_UNIT) if probe >= done else -1
        if again < 0 or not text.startswith(unit := text[probe:again], again):
            continue
        start, end, period = probe, again, len(unit)
        while end < len(text) and text[end] == text[end - period]:
            end += 1
        while start > max(done - period, 0) and text[start - 1] == text[start - 1 + period]:
            start -= 1
        done = end - period
        yield _Repetition(start, end, text[start : start + period])


def _may_loop(text: str) -> bool:
    """A loop has the same pairs of words again, or one word twice in a row, or makes one long word."""
    words = text.split()
    if len(words) - len(set(words)) >= 2 and (
        len(set(pairwise(words))) < len(words) - 2 or any(map(eq, words, words[1:]))
    ):
        return True
    return max(map(len, words), default=0) >= 20


def _is_loop(run: _Repetition, has_source: bool) -> bool:
    """People repeat themselves too, so the shorter the words, the more often they must come."""
    if run.times < 3:
        return False
    size, letters = size_of(run.unit), "".join(prose_words(run.unit))
    if not letters:  # rules, leaders, digits and markup
        return has_source and run.times >= (5 if size >= 6 and "<" not in run.unit else 20) and not run.unit.isspace()
    if run.unit.isalpha() and size <= 3:  # a cry or a laugh, which only the source can show to be wrong
        return run.times >= (20 if has_source else 60)
    least = 3 if size >= 20 else 4 if size >= 10 else 5
    return run.times >= (least if has_source else least + 1)


class RepetitionCheck(SegmentCheck):
    kinds = (LOOP,)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if len(target) < _SHORTEST_LOOP:
            return
        is_unspaced = _FAR_EASTERN.search(target, 0, 40) and UNSPACED.search(target, 0, 40)
        if not is_unspaced and not _may_loop(target):
            return
        runs = _runs(target, 4, 4) if is_unspaced else _runs(target, 8, 6)
        loops = [run for run in runs if _is_loop(run, bool(source))]
        if not loops:
            return
        run = max(loops, key=lambda run: run.end - run.start)
        if run.times > 2 * _times_in(source, run):
            words = excerpt(run.unit, 0, 40).strip()[:80]
            message = f"“{words}” comes {run.times:,} times in a row. Please translate the segment again."
            yield Defect(LOOP, run.start, run.end, message)


def _is_cry(run: _Repetition) -> bool:
    """Nooooo may rightly become "no no no no"."""
    return len(run.unit) == 1 and run.unit.isalpha() and run.times >= 5


def _times_in(source: str, loop: _Repetition) -> int:
    """How often the source repeats something that the loop may stand for."""
    size = size_of(loop.unit)
    bare = " ".join(word.strip('.,;:!?…"“”') for word in source.lower().split()) + " "
    runs = (run for text in (source, bare) for width in (2, 6) for run in _runs(text, 1, width))
    is_word = loop.unit.count(" ") <= 1
    return max((run.times for run in runs if 4 * size_of(run.unit) >= size or (is_word and _is_cry(run))), default=1)
