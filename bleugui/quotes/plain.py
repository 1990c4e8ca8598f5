"""A quicker way to the same marks, for the many segments in which each stands in a commonplace position.

Such a mark is read alike whatever the words around it are. So a small example is read once, and stands for them all.
"""

import re
from functools import lru_cache

from bleugui.quotes.elisions import writes_okina
from bleugui.quotes.hints import Hints
from bleugui.quotes.marks import CANDIDATE, Mark, Marks, Purpose, belong_together
from bleugui.quotes.purposes import FAR, mate_place, read_prose_marks, unpaired
from bleugui.quotes.syntax import syntax_spans

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏΑ-ΡΣ-ώЀ-ҁҊ-ԯ]"
_MARK = '["„“”«»]'
# An example of each position, and what shows it once the mark has been passed.
_POSITIONS = {
    "a{}a": f"(?<={_LETTER}['’])(?={_LETTER})",
    "a {}a": f"(?<={_LETTER} {_MARK})(?={_LETTER})",
    "{}a": f"(?<=^{_MARK})(?={_LETTER})",
    "a: {}a": f"(?<=: {_MARK})(?={_LETTER})",
    "a, {}a": f"(?<=, {_MARK})(?={_LETTER})",
    "a. {}a": f"(?<=[.!?] {_MARK})(?={_LETTER})",
    "a{} a": f"(?<={_LETTER}{_MARK})(?= {_LETTER})",
    "a{}, a": f"(?<={_LETTER}{_MARK})(?=[,;] )",
    "a{}. a": rf"(?<={_LETTER}{_MARK})(?=[.!?](?: |\Z))",
    "a{}": rf"(?<={_LETTER}{_MARK})\Z",
    "a.{}": rf"(?<={_LETTER}[.!?]{_MARK})\Z",
    "a.{} a": f"(?<={_LETTER}[.!?]{_MARK})(?= {_LETTER})",
    "a.{}, a": f"(?<={_LETTER}[.!?]{_MARK})(?=, )",
    "a,{} a": f"(?<={_LETTER},{_MARK})(?= {_LETTER})",
}
_EXAMPLES = dict(enumerate(_POSITIONS, 1))  # by the number of the pattern's group
_WITHIN_A_WORD = 1
_PLACED = re.compile(f"(?:{CANDIDATE.pattern})(?:{'|'.join(f'{pattern}()' for pattern in _POSITIONS.values())})?")

Placed = tuple[str, int]  # a mark, and the number of its position


def _starts_quotation(placed: Placed) -> bool:
    return _EXAMPLES[placed[1]].endswith("{}a")


def _read_example(placed: tuple[Placed, ...], gap: int, hints: Hints) -> Marks:
    """With 0 for each start, as it is the same for all."""
    example = ("a" * gap).join(_EXAMPLES[position].format(text) for text, position in placed)
    marks = read_prose_marks(example, hints)
    return tuple(mark._replace(start=0, end=0, mate_at=mark.mate_at and (0, 0)) for mark in marks)


@lru_cache(maxsize=8192)
def _reading(
    placed: tuple[Placed, ...],
    has_others: bool,
    pairs: frozenset[str],
    awaited: str,
    unbalanced: frozenset[Purpose],
    flat: bool,
) -> Marks | None:
    """Of one or two marks. `None` if the distance between them, their words or the other marks could change it."""
    hints = Hints(pairs, awaited=awaited, unbalanced=unbalanced, flat=flat)
    marks = _read_example(placed, 0, hints)
    faces_its_word = [mark.purpose is Purpose.OPENING for mark in marks] == list(map(_starts_quotation, placed))
    if not faces_its_word or marks != _read_example(placed, FAR, hints):
        return None
    if has_others and not all(mark.mate and belong_together(*mark.pair) for mark in marks):
        return None
    return marks


def _plain_marks(segment: str, hints: Hints) -> list[Mark] | None:
    marks, starts, placed = list[Mark](), list[int](), list[Placed]()
    for match in _PLACED.finditer(segment):
        position, start = match.lastindex, match.start()
        if position is None:
            return None
        if position != _WITHIN_A_WORD:
            starts.append(start)
            placed.append((match[0], position))
        elif writes_okina(hints.language):
            return None
        else:
            marks.append(unpaired(start, start + 1, match[0], Purpose.APOSTROPHE))
    has_others = len(placed) > 2
    for index in range(0, len(placed), 2):
        two = tuple(placed[index : index + 2])
        if not (reading := _reading(two, has_others, hints.pairs, hints.awaited, hints.unbalanced, hints.flat)):
            return None
        for side, (_, _, text, purpose, family, depth, link, mate, _, _, _) in enumerate(reading):
            start = starts[index + side]
            if mate:
                mate_at = mate_place(0, starts[index + 1 - side])
                marks.append(Mark(start, start + 1, text, purpose, family, depth, link, mate, mate_at))
            else:
                marks.append(unpaired(start, start + 1, text, purpose))
    return marks


def read_quickly(segment: str, hints: Hints, source: str) -> Marks:
    """What `read_prose_marks` gives."""
    marks = None if "{" in segment else _plain_marks(segment, hints)
    if marks is None or (marks and syntax_spans(segment, source)):
        return read_prose_marks(segment, hints, source)
    marks.sort()
    return tuple(marks)
