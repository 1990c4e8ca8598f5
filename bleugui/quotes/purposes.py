"""The purposes of the marks in one segment: the reading with the lowest total cost."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bleugui.quotes.doubt import Pair, PairRuling, may_be_no_quotation
from bleugui.quotes.evidence import LONE, Choice, choices, purpose_inside_word
from bleugui.quotes.lookalikes import ends_elision, is_no_mark, prose_choices, stands_between_sentences, starts_suffix
from bleugui.quotes.marks import (
    CANDIDATE,
    NO_HINTS,
    Candidate,
    Hints,
    Link,
    Mark,
    Marks,
    Purpose,
    belong_together,
    family_of,
    is_single,
)
from bleugui.quotes.prose import as_prose, branches_of, with_signs_as_words
from bleugui.quotes.syntax import syntax_spans

MOST_MARKS = 400  # per segment: no sentence has more, and pairing thousands would take minutes
_BEAM = 10
_MOST_READINGS = 3  # of one segment; what is still unsettled then is doubtful
_DEEPEST = 5
_FAR = 100  # characters; beyond this, a quotation's length makes no difference
_MOST_REMEMBERED = 4  # marks; more seldom stand alike twice
_AWAITED = 1.2  # a lone closing mark while an earlier segment's quotation is open
_MIRRORED = 0.4  # a lone mark where the source has one too
_AGAINST_THE_SOURCE = 7.0  # a nested or lone mark where it has plain pairs; outweighs two misplaced spaces
_FREE_SINGLE = re.compile(r"(?<![\w'])'(?!')\w")

OpenMarks = tuple[int, ...]
Options = tuple[tuple[Choice, ...], ...]  # for each candidate

_SETTLED: dict[PairRuling, tuple[Choice, ...]] = {
    PairRuling.APOSTROPHES: ((Purpose.APOSTROPHE, 0.0),),
    PairRuling.NO_MARKS: ((None, 0.0),),
}


class _Step(NamedTuple):
    earlier: "_Step | None"
    purpose: Purpose | None
    partner: int | None


def candidates_in(segment: str) -> Iterator[Candidate]:
    """Yields whatever may be a mark, before its purpose is known."""
    has_singles = "''" in segment and _FREE_SINGLE.search(segment)
    for match in CANDIDATE.finditer(segment):
        (start, end), text = match.span(), sys.intern(match[0])  # or each mark would keep a string of its own
        if text == "''" and has_singles:
            # Among single quotations these are two marks that touch, not a typed double one.
            yield start, start + 1, "'"
            yield start + 1, end, "'"
        elif (
            text not in ("<<", ">>", ",,", "``")
            or text[0] not in segment[max(start - 1, 0) : start] + segment[end : end + 1]
        ):
            yield start, end, text


def pairing_cost(opening: str, closing: str, pairs: frozenset[str]) -> float:
    if opening + closing in pairs or belong_together(opening, closing):
        return 0.0
    return 0.8 if is_single(opening) == is_single(closing) else 3.5


def _lone_closing_cost(spans: Sequence[Candidate], index: int, hints: Hints) -> float:
    text = spans[index][2]
    if Purpose.CLOSING in hints.unbalanced and not is_single(text):
        return _MIRRORED
    is_awaited = bool(hints.awaited) and is_single(hints.awaited) == is_single(text)
    # A straight mark closes the earlier quotation once, and not at each turn.
    if is_awaited and (text != '"' or sum(span[2] == text for span in spans[:index]) % 2 == 0):
        return _AWAITED
    return _AGAINST_THE_SOURCE if hints.flat and text == '"' else LONE


def _moves(
    spans: Sequence[Candidate],
    index: int,
    purpose: Purpose | None,
    stack: OpenMarks,
    hints: Hints,
    branches: tuple[int, ...],
) -> Iterator[tuple[OpenMarks, int | None, float]]:
    """What taking this purpose does to the open quotations: (those now open, the partner, the extra cost)."""
    start, _, text = spans[index]
    if purpose is Purpose.OPENING:
        repeats = bool(stack) and spans[stack[-1]][2] == text
        overflow = LONE if len(stack) == _DEEPEST else 0.0
        repeating = _AGAINST_THE_SOURCE if hints.flat and text == '"' else 2.0 if text in "\"'" else 0.9
        yield (*stack[-_DEEPEST + 1 :], index), None, repeating * repeats + overflow
    elif purpose is Purpose.CLOSING:
        for level, partner in enumerate(stack):
            if branches and branches[partner] != branches[index]:
                continue
            _, opened_at, opening = spans[partner]
            # Of two readings that are otherwise alike, the shorter quotation wins; an empty one is unlikely.
            length = 2.0 if opened_at == start else min(start - opened_at, _FAR) * 0.002
            skipped = LONE * (len(stack) - level - 1)
            yield stack[:level], partner, pairing_cost(opening, text, hints.pairs) + length + skipped
        yield stack, None, _lone_closing_cost(spans, index, hints) + (0.5 if stack else 0.0)
    else:
        yield stack, None, 0.0


def _cheapest(spans: Sequence[Candidate], options: Options, hints: Hints, branches: tuple[int, ...]) -> list[Mark]:
    readings: dict[OpenMarks, tuple[float, _Step | None]] = {(): (0.0, None)}
    for index, own_options in enumerate(options):
        following: dict[OpenMarks, tuple[float, _Step | None]] = {}
        for purpose, role_cost in own_options:
            for stack, (cost, step) in readings.items():
                for after, partner, extra in _moves(spans, index, purpose, stack, hints, branches):
                    total = cost + role_cost + extra
                    if after not in following or total < following[after][0]:
                        following[after] = total, _Step(step, purpose, partner)
        ranked = sorted(following.items(), key=lambda reading: reading[1][0])
        readings = {stack: found for stack, found in ranked[:_BEAM] if found[0] < ranked[0][1][0] + 3 * LONE}

    def left_open(stack: OpenMarks) -> float:
        mirrored = bool(stack) and Purpose.OPENING in hints.unbalanced and not is_single(spans[stack[0]][2])
        return LONE * len(stack) - (LONE - _MIRRORED if mirrored else 0)

    _, (_, last) = min(readings.items(), key=lambda reading: reading[1][0] + left_open(reading[0]))
    steps = []
    while last is not None:
        steps.append(last)
        last = last.earlier
    return _pair_up(spans, steps[::-1])


@lru_cache(maxsize=4096)
def _unpaired(start: int, end: int, text: str, purpose: Purpose) -> Mark:
    # Shared between segments: French has a million apostrophes in a large comparison.
    return Mark(start, end, text, purpose, family_of(text, purpose))


@lru_cache(maxsize=4096)
def _place(row_offset: int, start: int) -> tuple[int, int]:
    return row_offset, start  # shared likewise


def paired(mark: Mark, mate: Mark, row_offset: int = 0) -> Mark:
    start, end, text, purpose, _, depth, _, _, _, depth_is_certain, _ = mark
    family, mate_at = family_of(text, purpose, mate.text), _place(row_offset, mate.start)
    return Mark(start, end, text, purpose, family, depth, Link.PAIRED, mate.text, mate_at, depth_is_certain)


def _pair_up(spans: Sequence[Candidate], steps: list[_Step]) -> list[Mark]:
    marks = {index: _unpaired(*spans[index], step.purpose) for index, step in enumerate(steps) if step.purpose}
    partners = {step.partner: index for index, step in enumerate(steps) if step.partner is not None}
    for opening, closing in partners.items():
        marks[opening] = paired(marks[opening], marks[closing])
        marks[closing] = paired(marks[closing], marks[opening])
    depth = 0
    for index, mark in marks.items():
        if mark.link is Link.PAIRED and mark.purpose is Purpose.CLOSING:
            depth -= 1
        if depth and mark.is_quotation:
            marks[index] = mark._replace(depth=depth)
        if mark.link is Link.PAIRED and mark.purpose is Purpose.OPENING:
            depth += 1
    return list(marks.values())


_remembered = lru_cache(maxsize=8192)(_cheapest)


def _moved_marks(marks: Iterable[Mark], starts: dict[int, int]) -> list[Mark]:
    """`starts` gives each mark's new start for its present one."""
    moved = []
    for place, _, text, purpose, family, depth, link, mate, mate_at, _, _ in marks:
        start, mate_at = starts[place], mate_at and _place(0, starts[mate_at[1]])
        if mate_at or depth:
            moved.append(Mark(start, start + len(text), text, purpose, family, depth, link, mate, mate_at))
        else:
            moved.append(_unpaired(start, start + len(text), text, purpose))
    return moved


def _best_marks(spans: list[Candidate], options: Options, hints: Hints, branches: tuple[int, ...] = ()) -> list[Mark]:
    """The cheapest reading. It depends on the gaps between the marks and not on their places, so most recur."""
    if branches or len(spans) > _MOST_REMEMBERED:
        return _cheapest(spans, options, hints, branches)
    moved, origins, shift, last = [], {}, spans[0][0], spans[0][0]
    for start, end, text in spans:
        if start - last > _FAR:
            shift += start - last - _FAR
        moved.append((start - shift, end - shift, text))
        origins[start - shift], last = start, end
    return _moved_marks(_remembered(tuple(moved), options, hints, ()), origins)


def read_marks(segment: str) -> Marks:
    """The marks of one segment, in order, as normalization sees them. Scores depend on this, so it never changes."""
    marks: list[Mark] = []
    unsettled: list[Candidate] = []
    for span in candidates_in(segment):
        if purpose := purpose_inside_word(segment, *span):
            marks.append(_unpaired(*span, purpose))
        elif len(unsettled) < MOST_MARKS:
            unsettled.append(span)
    if unsettled:
        options = tuple(choices(segment, *span, frozenset(), frozenset()) for span in unsettled)
        marks += _best_marks(unsettled, options, NO_HINTS)
        marks.sort()
    return tuple(marks)


def _rulings(prose: str, places: dict[int, int], marks: list[Mark], hints: Hints) -> dict[int, PairRuling]:
    """By start, on the marks that were read as a quotation and may be none. `places` are their starts in `prose`."""
    in_prose = {
        mark.start: mark
        if (at := places[mark.start]) == mark.start
        else mark._replace(start=at, end=at + len(mark.text))
        for mark in marks
        if mark.is_quotation
    }
    rulings: dict[int, PairRuling] = {}
    for start, mark in in_prose.items():
        if mark.purpose is not Purpose.OPENING or not may_be_no_quotation(prose, mark.text, mark.start):
            continue
        if mark.mate_start is not None:
            is_in_source = hints.quoted >= len(in_prose)
            ruling = Pair(prose, mark, in_prose[mark.mate_start], hints, is_in_source).ruling()
            if ruling is not PairRuling.QUOTATION:
                rulings[start] = rulings[mark.mate_start] = ruling
        elif mark.text in "'’" and prose[mark.end : mark.end + 1].isalnum():
            rulings[start] = PairRuling.OPEN  # unless a later segment closes it
    return rulings


def _misread_openings(segment: str, marks: list[Mark], source: str, in_source: Marks) -> Iterator[int]:
    """In "a。"b。" a mark is lost. If the source opens a quotation near the second, the first is the lone one."""
    for mark, following in pairwise(each for each in marks if each.text == '"' and each.is_quotation):
        closes_twice = mark.purpose is following.purpose is Purpose.CLOSING and following.link is Link.LONE
        if closes_twice and stands_between_sentences(segment, mark.start):
            place = mark.start / len(segment)
            near = [(abs(each.start / len(source) - place), each.purpose) for each in in_source if each.is_quotation]
            if near and min(near)[1] is Purpose.OPENING:
                yield mark.start


def _needs_closer_look(prose: str, unsettled: dict[Candidate, int], marks: list[Mark]) -> bool:
    for mark in marks:
        if mark.purpose is Purpose.OPENING:
            if may_be_no_quotation(prose, mark.text, unsettled[mark.start, mark.end, mark.text]):
                return True
        elif mark.text == '"' and mark.link is Link.LONE and len(marks) > 1:
            return True
    return False


def _weighed(
    segment: str, prose: str, unsettled: dict[Candidate, int], hints: Hints, source: str, in_source: Marks
) -> list[Mark]:
    """The cheapest reading, without the pairs that prove to be no quotations."""
    spans = list(unsettled)
    options = tuple([prose_choices(prose, place, span[2], hints, source) for span, place in unsettled.items()])
    branches = branches_of(segment, spans)
    for _ in range(_MOST_READINGS):
        marks = _best_marks(spans, options, hints, branches)
        if not _needs_closer_look(prose, unsettled, marks):
            return marks
        rulings = _rulings(prose, {span[0]: place for span, place in unsettled.items()}, marks, hints)
        settled = {start: _SETTLED[ruling] for start, ruling in rulings.items() if ruling in _SETTLED}
        settled |= dict.fromkeys(_misread_openings(segment, marks, source, in_source), ((Purpose.OPENING, 0.0),))
        if not settled:
            break
        options = tuple(settled.get(span[0], own) for span, own in zip(spans, options, strict=True))
    return [mark._replace(is_doubtful=True) if mark.start in rulings else mark for mark in marks]


def read_prose_marks(segment: str, hints: Hints = NO_HINTS, source: str = "", in_source: Marks = ()) -> Marks:
    """The marks that checks, repair and highlights see: none in syntax, and none that only look like marks."""
    if not (candidates := list(candidates_in(segment))):
        return ()
    if (worded := with_signs_as_words(segment)) != segment:
        segment, candidates = worded, list(candidates_in(worded))
    prose, places = as_prose(segment, syntax_spans(segment, source), candidates)
    marks: list[Mark] = []
    unsettled: dict[Candidate, int] = {}
    for span, start in places.items():
        end = start + len(span[2])
        if is_no_mark(prose, start, end, hints.language):
            continue
        if purpose := purpose_inside_word(prose, start, end, span[2]):
            marks.append(_unpaired(*span, purpose))
        elif starts_suffix(prose, start) or ends_elision(prose, start, hints.language):
            marks.append(_unpaired(*span, Purpose.APOSTROPHE))
        elif len(unsettled) < MOST_MARKS:
            unsettled[span] = start
    if unsettled:
        marks += _weighed(segment, prose, unsettled, hints, source, in_source)
        marks.sort()
    return tuple(marks)
