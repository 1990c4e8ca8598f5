"""TER's greedy search for phrases to move, with sacreBLEU's limits and its order among equal moves."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bleugui.metrics.engine.band import Band, CheckIn, Distances, checking_in

Shift = tuple[int, int, int]  # minus the phrase's length, its start and its target: of equal gains, the least wins

_LONGEST_PHRASE = 10
_FARTHEST_MATCH = 50
_MOST_SHIFTS_TRIED = 1000
_MOST_CELLS_FOR_A_BOUND = 1_000_000  # a bound's time grows with the whole table, and it cannot be cancelled


def count_edits(output: Sequence[str], reference: Sequence[str], check_in: CheckIn) -> int:
    """Words inserted, deleted or replaced, and phrases moved."""
    if not output or not reference:
        return len(output) + len(reference)
    # A character per word makes a shift a matter of slicing. Words that the reference lacks can all share one.
    letters = {word: chr(number) for number, word in enumerate(dict.fromkeys(reference), 1)}
    band = Band("".join([letters[word] for word in reference]), len(output), check_in)
    table = band.table("".join([letters.get(word, "\0") for word in output]))
    made, allowed = 0, _MOST_SHIFTS_TRIED
    while True:
        check_in()
        shifts = list(islice(_shifts(band, table), allowed))
        allowed -= len(shifts)
        # sacreBLEU throws away the round that reaches its limit, so that one need not be tried.
        if not allowed or (better := _best(band, table, set(shifts))) is None:
            return made + table.distance
        made, table = made + 1, better


def _shifts(band: Band, table: Distances) -> Iterator[Shift]:
    """Phrases with an error, to wherever the reference has them with an error. Repeats count towards the limit."""
    output, reference = table.output, band.reference
    places, output_errors, reference_errors = band.align(table)
    for start in checking_in(range(len(output)), band.check_in):
        word = output[start]
        if word == "\0" or (error := output_errors.find(1, start, start + _LONGEST_PHRASE)) < 0:
            continue
        shortest = output[start : error + 1]
        stop = start + _FARTHEST_MATCH + len(shortest)
        match = reference.find(shortest, start - _FARTHEST_MATCH if start > _FARTHEST_MATCH else 0, stop)
        while match >= 0:
            for length in range(len(shortest), min(_LONGEST_PHRASE, len(output) - start) + 1):
                end = match + length
                if output[start + length - 1] != reference[end - 1 : end] or start < places[match] <= start + length:
                    break
                if 1 in reference_errors[match:end]:
                    for target in dict.fromkeys(places[match - 1 : end] if match else [0, *places[:end]]):
                        yield -length, start, target
            match = reference.find(shortest, match + 1, stop)


def _shifted(output: str, shift: Shift) -> tuple[str, int, int]:
    """The new output, and the stretch of it that changed."""
    length, start, target = -shift[0], shift[1], shift[2]
    end = start + length
    if target < start:
        return output[:target] + output[start:end] + output[target:start] + output[end:], target, end
    stop = target if target > end else target + length
    return output[:start] + output[end:stop] + output[start:end] + output[stop:], start, stop


def _best(band: Band, table: Distances, shifts: set[Shift]) -> Distances | None:
    """The table after the shift that gains most, if any gains.

    The band can only add to a distance. So the quick distance without it is a bound, and rules out most shifts.
    """
    from rapidfuzz.distance import Levenshtein

    output, reference, distance = table.output, band.reference, table.distance
    if len(output) * len(reference) > _MOST_CELLS_FOR_A_BOUND:
        bounds = [(0, shift) for shift in shifts]
    else:
        bounds = [
            (Levenshtein.distance(_shifted(output, shift)[0], reference), shift)
            for shift in checking_in(list(shifts), band.check_in)
        ]
    best = None
    to_beat: tuple[int, tuple[int, ...]] = distance, ()
    for bound, shift in sorted(bounds):
        if (bound, shift) > to_beat:
            break
        band.check_in()
        tried = band.changed(table, *_shifted(output, shift))
        if (tried.distance, shift) < to_beat:
            best, to_beat = tried, (tried.distance, shift)
    return best
