"""A quicker way to the same marks, for the many segments in which each has a commonplace position."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from bleugui.quotes.hints import Hints
from bleugui.quotes.marks import Marks, Purpose
from bleugui.quotes.positions import Positions, Starts
from bleugui.quotes.purposes import FAR, MOST_MARKS, best_marks, moved_marks, unpaired

_MOST_IN_A_PATTERN = 4  # marks; more seldom stand alike twice
Told = tuple[frozenset[str], str, frozenset[Purpose], bool]  # the hints that matter: pairs, awaited, unbalanced, flat


@dataclass(frozen=True, eq=False)
class _Pattern:
    """A reading that holds however far apart the marks are. Its marks have their numbers in place of starts."""

    marks: Marks


_shared = lru_cache(maxsize=4096)(_Pattern)


def _read(starts: Sequence[int], positions: Positions, told: Told) -> Marks | None:
    """`None` if a space follows an opening mark, which calls for a look at the words."""
    pairs, awaited, unbalanced, flat = told
    hints = Hints(pairs, awaited=awaited, unbalanced=unbalanced, flat=flat)
    placed = {(start, start + 1, each.text): each for start, each in zip(starts, positions, strict=True)}
    marks = [unpaired(*span, Purpose.APOSTROPHE) for span, position in placed.items() if not position.choices]
    if options := {span: position.choices for span, position in placed.items() if position.choices}:
        marks += best_marks(list(options), tuple(options.values()), hints)
    marks.sort()
    is_doubtful = (mark.purpose is Purpose.OPENING and placed[mark[:3]].is_before_space for mark in marks)
    return None if any(is_doubtful) else tuple(marks)


@lru_cache(maxsize=8192)
def _pattern(positions: Positions, told: Told) -> _Pattern | None:
    def numbered(gaps: list[int]) -> Marks | None:
        starts = list(accumulate((gap + 1 for gap in gaps[:-1]), initial=0))
        marks = _read(starts, positions, told)
        return marks and tuple(moved_marks(marks, {start: number for number, start in enumerate(starts)}))

    if not (marks := numbered([1] * len(positions))) or any(mark.depth for mark in marks):
        return None
    # Length counts against a quotation, so a reading is weakest where its own are long and the other gaps are short.
    quoted = {number for mark in marks if mark.mate_at for number in range(mark.start, mark.mate_at[1])}
    return _shared(marks) if marks == numbered([FAR if each in quoted else 1 for each in range(len(marks))]) else None


@lru_cache(maxsize=16384)
def _placed(pattern: _Pattern, starts: Starts) -> Marks:
    return tuple(moved_marks(pattern.marks, starts))  # rows then share their marks, which saves memory too


def plain_marks(starts: Starts, positions: Positions, told: Told) -> Marks | None:
    """What `read_prose_marks` gives for a segment without syntax, or `None` if it takes that function to tell."""
    if len(positions) > MOST_MARKS:
        return None
    pattern = len(positions) <= _MOST_IN_A_PATTERN and _pattern(positions, told)
    return _placed(pattern, starts) if pattern else _read(starts, positions, told)
