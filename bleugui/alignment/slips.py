"""Finding where a file slips against another, as when a line was dropped or split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

_SHIFTS = (1, 2, 3, 4, 5)
_SMALL = 200  # up to this many segments, lengths say too little to skip the closer look
_LENGTH_EVIDENCE = 2.5
_MARGIN = 10  # by which a shifted segment must be more alike, out of 100
_EVIDENCE = 75
_LOOK = 150
# Where a line may be cut, the best kind first: after a sentence, after a clause, after a word, anywhere.
_BOUNDARIES = (
    r"[.!?…؟।։።](?:\s?[»›](?=\s)|[\"'“”‘’«‹)\]])*\s+|[。！？]+[」』”’）]*\s*|\n",
    r"[,;:،]\s+|[，、；：]",
    r"\s+",
    r".",
)


@dataclass(frozen=True)
class Slip:
    row: int
    shift: int  # below zero, the file lacks lines here; above, it has lines too many


def _likeness(anchor: Sequence[str], other: Sequence[str], rows: range, shift: int) -> Values:
    from rapidfuzz.fuzz import ratio

    def alike(row: int) -> float:
        inside = row < len(anchor) and 0 <= row + shift < len(other) and other[row + shift] and anchor[row]
        return ratio(anchor[row][:300], other[row + shift][:300]) if inside else 30.0

    return np.fromiter(map(alike, rows), np.float64, len(rows))


def _best_stretch(gains: Values) -> tuple[int, int, float]:
    """Where the sum of consecutive gains is largest: start, end and that sum."""
    running = np.concatenate(([0.0], np.cumsum(gains)))
    end = int(np.argmax(running - np.minimum.accumulate(running)))
    start = int(np.argmin(running[: end + 1]))
    return start, end, float(running[end] - running[start])


def _log_lengths(segments: Sequence[str], count: int) -> Values:
    logs = np.log(np.fromiter(map(len, segments), np.intp, count) + 8)
    return logs - logs.mean()  # type: ignore[no-any-return]


def length_gap(one: Sequence[str], other: Sequence[str]) -> float:
    """How little the lengths of two texts rise and fall together. It is small for a text and its translation."""
    count = min(len(one), len(other))
    return float(np.abs(_log_lengths(one, count) - _log_lengths(other, count)).mean()) if count else 0.0


def propose_cut(text: str, others: Sequence[str]) -> int:
    """The boundary that divides a line most nearly as the other file's two lines are divided."""
    share = len(others[0]) / sum(map(len, others)) if len(others) == 2 and all(others) else 0.5
    for boundary in _BOUNDARIES:
        ends = (match.end() for match in re.finditer(boundary, text.rstrip()))
        if cuts := [end for end in ends if text[:end].strip() and text[end:].strip()]:
            # A small letter after a full stop mostly follows an abbreviation.
            likely = [cut for cut in cuts if not text[cut].islower()] if boundary == _BOUNDARIES[0] else cuts
            return min(likely or cuts, key=lambda cut: abs(cut - share * len(text)))
    return 0


def _changeover(anchor: Sequence[str], other: Sequence[str], rows: range, shift: int) -> Slip:
    """The row among these before which the files match in place, and after which they match shifted."""
    skipped = -min(shift, 0)
    before = _likeness(anchor, other, rows, 0)
    after = _likeness(anchor, other, range(rows.start + skipped, rows.stop + skipped), shift)
    running = np.concatenate(([0.0], np.cumsum(before - after + 1e-6)))
    row = rows.start + int(np.argmax(running))
    # Short sentences may hide the exact place, but a blank line nearby is most likely the one too many.
    nearby = range(max(row - 2, 0), min(row + 3, len(anchor), len(other))) if shift > 0 else ()
    return Slip(next((at for at in nearby if anchor[at].strip() and not other[at].strip()), row), shift)


def find_slip(anchor: Sequence[str], other: Sequence[str]) -> Slip | None:
    """The first place from which several segments match the anchor's neighbours far better than its own."""
    count = min(len(anchor), len(other))
    if count < 3:
        return None
    ours, theirs = _log_lengths(anchor, count), _log_lengths(other, count)
    in_place = np.minimum(np.abs(ours - theirs), 0.7)
    padding = next((n for n, segment in enumerate(reversed(other)) if segment.strip()), 0)
    slips = []
    for size in {*_SHIFTS, padding, abs(len(other) - len(anchor))}:
        for shift in (-size, size) if 0 < size < count - 1 else ():
            rows = range(max(0, -shift), count - max(0, shift))
            if count > _SMALL:
                # Lengths are cheap to compare, and say where to look at the words.
                shifted = np.minimum(
                    np.abs(ours[rows.start : rows.stop] - theirs[rows.start + shift : rows.stop + shift]), 0.7
                )
                start, _, evidence = _best_stretch(in_place[rows.start : rows.stop] - shifted - 0.08)
                if evidence >= _LENGTH_EVIDENCE:
                    rows = rows[max(start - _LOOK // 3, 0) : start + _LOOK]
                elif padding and shift == -padding:
                    rows = rows[-_LOOK // 3 :]
                else:
                    continue
            gains = _likeness(anchor, other, rows, shift) - _likeness(anchor, other, rows, 0) - _MARGIN
            start, end, evidence = _best_stretch(gains)
            if evidence >= _EVIDENCE and (end - start >= 3 or (shift == -padding and rows[end - 1] == count - 1)):
                near = rows[start] + min(shift, 0)
                slip = _changeover(anchor, other, range(max(near - 10, 0), min(near + 10, count)), shift)
                if slip.row < max(len(anchor), len(other)):  # otherwise every row matches in place after all
                    slips.append(slip)
    return min(slips, key=lambda slip: (slip.row, abs(slip.shift)), default=None)


def locate_difference(anchor: Sequence[str], other: Sequence[str]) -> Slip:
    """For files of unequal length: the first slip or, failing that, the best place for the whole difference."""
    if slip := find_slip(anchor, other):
        return slip
    count, shift = min(len(anchor), len(other)), len(other) - len(anchor)
    return _changeover(anchor, other, range(max(count - 2000, 0), count), shift)
