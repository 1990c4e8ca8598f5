"""A segment as its file stores it, in pieces, and which of them an edit changes.

A format's walker gives the pieces. `read` takes the text and the tags from them, and `patch` the places to write to.
"""

from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from bleugui.formats.base import Edit, Unplaceable
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement, Tag, Tags, moved_offsets, replacements

_ACROSS_A_TAG = "The edit runs across a tag, so it is not clear where the tag belongs."
_FIXED = "The edit changes text that the file holds in a tag, or has locked."
_ACROSS_FORMATS = "The edit runs across a change of formatting, so it is not clear how the new words should look."


class Run(NamedTuple):
    """Text as it is stored. Yield one for an empty place too, so that text can be put there."""

    text: str
    place: Hashable | None  # what the format needs to write it; `None` if it cannot be changed
    look: Hashable = None  # its formatting, where that differs between runs with no tag between them


class Code(NamedTuple):
    """An inline tag. If it stands for a character, a `Run` with no place follows it."""

    label: str


Piece = Run | Code


def _alignment(first: str, second: str) -> list[int]:
    """For each character of `first`, where it is in `second`, or where it would be. Then the end."""
    if first == second:
        return list(range(len(first) + 1))
    places: list[int] = []
    for block in Indel.opcodes(first, second):
        count = block.src_end - block.src_start
        places += range(block.dest_start, block.dest_end) if block.tag == "equal" else [block.dest_start] * count
    return [*places, len(second)]


def _stretches(pieces: Sequence[Piece]) -> list[list[Run]]:
    """The runs before the first tag, between each two, and after the last."""
    stretches: list[list[Run]] = [[]]
    for piece in pieces:
        if isinstance(piece, Code):
            stretches.append([])
        else:
            stretches[-1].append(piece)
    return stretches


def tags_of(pieces: Sequence[Piece], segment: str) -> Tags:
    """`segment` is the text as it is read, which may differ from the stored one in its spaces."""
    whole, ends, labels = "", list[int](), list[str]()
    for piece in pieces:
        if isinstance(piece, Code):
            ends.append(len(whole))
            labels.append(piece.label)
        else:
            whole += piece.text
    if not ends:
        return ()
    if whole != segment:
        places = _alignment(whole, segment)
        ends = [places[end] for end in ends]
    return tuple(map(Tag, ends, labels))


def locked_spans(pieces: Sequence[Piece], segment: str) -> tuple[Span, ...]:
    """Where the segment has words or marks that cannot be changed."""
    whole, spans = "", list[Span]()
    for run in (piece for piece in pieces if isinstance(piece, Run)):
        if run.place is None and run.text.strip():
            spans.append(Span(len(whole), len(whole) + len(run.text)))
        whole += run.text
    if spans and whole != segment:
        places = _alignment(whole, segment)
        spans = [Span(places[start], places[end]) for start, end in spans]
    return tuple(spans)


def narrowed(change: Replacement, old: str) -> Replacement:
    """Without what stays the same at its two ends."""
    start, end, text = change
    while start < end and text and old[start] == text[0]:
        start, text = start + 1, text[1:]
    while start < end and text and old[end - 1] == text[-1]:
        end, text = end - 1, text[:-1]
    return Replacement(start, end, text)


def _touched(runs: Sequence[Run], spans: Sequence[tuple[int, int]], start: int, end: int) -> list[int]:
    """The runs that a change of this stretch goes into."""
    if start < end:
        return [at for at, (left, right) in enumerate(spans) if max(left, start) < min(right, end)]
    # As in a word processor, an insertion joins the text before it.
    beside = [at for at, (left, right) in enumerate(spans) if left <= start <= right and runs[at].place is not None]
    return [at for at in beside if runs[at].text][:1] or beside[:1]


def _apply(runs: Sequence[Run], texts: list[str], change: Replacement) -> None:
    """`change` counts stored characters. Changes come from right to left, so the runs' own offsets still hold."""
    spans = list(pairwise(accumulate((len(run.text) for run in runs), initial=0)))
    start, end, text = change
    touched = _touched(runs, spans, start, end)
    if not touched or any(runs[at].place is None for at in touched):
        raise Unplaceable(_FIXED)
    is_one_for_one = len(text) == end - start
    if text and not is_one_for_one and len({runs[at].look for at in touched}) > 1:
        raise Unplaceable(_ACROSS_FORMATS)
    for at in touched:
        left, right = spans[at]
        first, last = max(start, left), min(end, right)
        own = text[first - start : last - start] if is_one_for_one else text if at == touched[0] else ""
        texts[at] = texts[at][: first - left] + own + texts[at][last - left :]


def _rewritten(runs: Sequence[Run], old: str, new: str) -> dict[Hashable, str]:
    if len(runs) == 1 and runs[0].text == old and runs[0].place is not None:
        return {runs[0].place: new}
    places, texts = _alignment(old, "".join(run.text for run in runs)), [run.text for run in runs]
    for change in reversed(list(replacements(old, new))):
        start, end, text = narrowed(change, old)
        after_last = places[start - 1] + 1 if start else places[0] if old else 0
        first, last = (places[start], places[end - 1] + 1) if start < end else (after_last, after_last)
        _apply(runs, texts, Replacement(min(first, places[-1]), min(last, places[-1]), text))
    return {run.place: text for run, text in zip(runs, texts, strict=True) if text != run.text}


def placed(pieces: Sequence[Piece], segment: str, edit: Edit) -> dict[Hashable, str]:
    """The new stored text of each run that changes, by its place. Raises `Unplaceable` rather than guess."""
    old_offsets = [tag.offset for tag in tags_of(pieces, segment)]
    offsets = edit.tag_offsets
    if offsets is None or len(offsets) != len(old_offsets):
        offsets = moved_offsets(old_offsets, segment, edit.text)
    if offsets is None:
        raise Unplaceable(_ACROSS_A_TAG)
    old_spans, new_spans = pairwise([0, *old_offsets, len(segment)]), pairwise([0, *offsets, len(edit.text)])
    changes: dict[Hashable, str] = {}
    for runs, old_span, new_span in zip(_stretches(pieces), old_spans, new_spans, strict=True):
        old, new = segment[slice(*old_span)], edit.text[slice(*new_span)]
        if old != new:
            changes |= _rewritten(runs, old, new)
    return changes
