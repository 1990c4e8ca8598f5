"""A stretch of a segment, and where it is after the segment has been edited."""

import re
from typing import NamedTuple

from bleugui.model.characters import CHARACTERS

_CONTEXT = 40  # characters on each side that tell one occurrence from another
_LEAST_LIKENESS = 0.6
_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_WORD = re.compile(r"\w{1,12}")
_SPACED_WORD = re.compile(r"\s?\w{0,12}")
_MARK = re.compile(rf"\s?[{CHARACTERS}]\s?")


class Span(NamedTuple):
    """Offsets count code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


WHOLE_SEGMENT = Span(0, 0)


def _with_words(span: Span, text: str) -> Span:
    """A mark alone looks like every other, so it is known by the words that it touches."""
    if _WORD.search(span.of(text)):
        return span
    before, after = text[: span.start][::-1], text[span.end :]
    pattern = _WORD if _WORD.match(before) or _WORD.match(after) else _SPACED_WORD
    left, right = (match.end() if (match := pattern.match(side)) else 0 for side in (before, after))
    return Span(span.start - left, span.end + right)


def _best_occurrence(span: Span, old: str, new: str) -> Span | None:
    """Of the places in `new` that read the same, the one whose surroundings are most alike."""
    from rapidfuzz.distance import Prefix

    def surroundings(place: Span, text: str) -> tuple[str, str]:
        return text[max(place.start - _CONTEXT, 0) : place.start][::-1], text[place.end : place.end + _CONTEXT]

    def likeness(place: Span) -> tuple[int, int]:
        sides = zip(surroundings(span, old), surroundings(place, new), strict=True)
        return sum(Prefix.similarity(*side) for side in sides), -abs(place.start - span.start)

    starts = (match.start() for match in re.finditer(f"(?={re.escape(span.of(old))})", new))
    return max((Span(start, start + span.end - span.start) for start in starts), key=likeness, default=None)


def _reworded(span: Span, old: str, new: str) -> Span | None:
    """Where both its ends are still there, with the same marks and much the same words."""
    from rapidfuzz.distance import Indel

    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    start = end = None
    for block in Indel.opcodes([token[0] for token in before], [token[0] for token in after]):
        if block.tag == "equal":
            first, last = before[block.src_start].start(), before[block.src_end - 1].end()
            shift = after[block.dest_start].start() - first
            start = span.start + shift if first <= span.start < last else start
            end = span.end + shift if first < span.end <= last else end
    if start is None or end is None:
        return None
    found = Span(start, end)
    was, now = _with_words(span, old).of(old), _with_words(found, new).of(new)
    is_alike = _MARK.findall(was) == _MARK.findall(now) and Indel.normalized_similarity(was, now) >= _LEAST_LIKENESS
    return found if is_alike else None


def carried(span: Span, old: str, new: str) -> Span | None:
    """Where a span of `old` is in `new`. In doubt it is nowhere: a dismissal must never pass to another defect."""
    if old == new or span == WHOLE_SEGMENT:
        return span
    words = _with_words(span, old)
    found = _best_occurrence(words, old, new)
    # If it leads back to another place, this one was changed and its twin stayed.
    if found is None or _best_occurrence(found, new, old) != words:
        reworded = _reworded(span, old, new)
        is_twin = reworded and _with_words(reworded, new) == found
        return None if is_twin else reworded
    shift = found.start - words.start
    return Span(span.start + shift, span.end + shift)
