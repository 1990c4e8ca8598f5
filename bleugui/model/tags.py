"""Inline tags, which are kept apart from a segment's text so that they change no score."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bleugui.model.characters import CHARACTERS, NO_BREAK_SPACES

# A guillemet takes its inner space along, and an entity or a typed mark is one token, because repair treats them so.
_TOKEN = re.compile(r"[«‹][ \u00a0\u202f]|[ \u00a0\u202f][»›]|&#?\w+;|''|,,|``|<<|>>|\w+|.", re.DOTALL)
_MARK = re.compile(f"[{CHARACTERS}]")
LINE_BREAKS = frozenset({"br", "¶"})  # the labels of such tags


class Tag(NamedTuple):
    offset: int  # in the segment's text
    label: str  # what its chip shows, such as `b`, `/b` or `1`


Tags = tuple[Tag, ...]


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def _without_marks(tokens: Sequence[str]) -> list[str]:
    """Any mark stands for any other, so that a repaired mark is matched with the one that it replaces."""
    return ['"' if _MARK.search(token) else token for token in tokens]


def replacements(old: str, new: str) -> Iterator[Replacement]:
    """What turns `old` into `new`, in whole words and marks, from left to right."""
    from rapidfuzz.distance import Indel

    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    position, pending = 0, None
    for block in Indel.opcodes(_without_marks(before), _without_marks(after)):
        gone, come = before[block.src_start : block.src_end], after[block.dest_start : block.dest_end]
        if block.tag != "equal":  # a deletion and the insertion beside it are one replacement
            pending = pending or Replacement(position, position, "")
            position += sum(map(len, gone))
            pending = Replacement(pending.start, position, pending.text + "".join(come))
            continue
        if pending:
            yield from _token_by_token(old, pending)
            pending = None
        for was, now in zip(gone, come, strict=True):
            if was != now:
                yield Replacement(position, position + len(was), now)
            position += len(was)
    if pending:
        yield from _token_by_token(old, pending)


def _token_by_token(old: str, whole: Replacement) -> Iterator[Replacement]:
    before, after = _TOKEN.findall(old[whole.start : whole.end]), _TOKEN.findall(whole.text)
    if len(before) != len(after):
        yield whole
        return
    position = whole.start
    for was, now in zip(before, after, strict=True):
        yield Replacement(position, position + len(was), now)
        position += len(was)


def _place_within(offset: int, old: str, change: Replacement) -> int | None:
    """Of a tag that stands in what is replaced, from the start of the new text."""
    before, after = old[change.start : offset], old[offset : change.end]
    if not change.text or len(change.text) == change.end - change.start:
        return min(len(before), len(change.text))
    if not before and not after:  # an insertion, which could belong on either side of the tag
        return None
    if not after.strip():
        return len(change.text)
    return None if before.strip() else 0


def _among_spaces(offset: int, offsets: Sequence[int], old: str, new: str, ends: list[int]) -> int | None:
    """The place of a tag where only marks and spaces have changed. It stays with the word beside it.

    `ends` says where the first so many characters of `new` end, not counting spaces.
    """
    before, after = old[:offset].rstrip(), old[offset:].lstrip()
    start = ends[len("".join(before.split()))]
    left, right = offset - len(before), len(old) - offset - len(after)
    room = len(new) - start - len(new[start:].lstrip())
    if new[start : start + room] == old[offset - left : offset + right] or not _MARK.match(before[-1:]):
        return start + min(left, room)
    if not _MARK.match(after):
        return start + (min(left, room) if room == left + right else max(room - right, 0))
    # Between two marks, the tags keep the spaces that part them. The others belong to the marks.
    first, last = offsets[bisect_left(offsets, offset - left)], offsets[bisect_right(offsets, offset + right) - 1]
    spare, place = room - (last - first), start + offset - first
    opens, closes = new[start - 1] in "«‹", new[start + room] in "»›"
    if spare >= 0 and spare % 2 == 0:
        return place + spare // 2
    if spare == 1 and opens != closes and new[start if opens else start + room - 1] in NO_BREAK_SPACES:
        return place + opens
    return start + left if room == left + right else None


def _skeleton(text: str) -> str:
    return _MARK.sub('"', "".join(text.split()))


def moved_offsets(offsets: Sequence[int], old: str, new: str) -> tuple[int, ...] | None:
    """Where the tags of `old` are in `new`, or `None` if that would be a guess."""
    if not offsets or old == new or (len(old) == len(new) and _MARK.sub('"', old) == _MARK.sub('"', new)):
        return tuple(offsets)
    if _skeleton(old) == _skeleton(new):
        ends = [0, *(found.end() for found in re.finditer(r"\S", new))]
        places = [place for at in offsets if (place := _among_spaces(at, offsets, old, new, ends)) is not None]
        return tuple(places) if len(places) == len(offsets) and places == sorted(places) else None
    changes, moved, passed, shift = list(replacements(old, new)), list[int](), 0, 0
    for offset in offsets:
        while passed < len(changes) and changes[passed].start < offset >= changes[passed].end:
            shift += len(changes[passed].text) - (changes[passed].end - changes[passed].start)
            passed += 1
        change = changes[passed] if passed < len(changes) else None
        if change is None or offset < change.start or change.start == offset < change.end:
            moved.append(offset + shift)
        elif (within := _place_within(offset, old, change)) is None:
            return None
        else:
            moved.append(change.start + shift + within)
    return tuple(moved)


def tags_in(text: str, tags: Tags, old: str, offsets: Sequence[int] | None = None) -> Tags:
    """The tags of `old` as they are shown in `text`. Where their places are in doubt, they keep their offsets."""
    if offsets is None or len(offsets) != len(tags):
        offsets = moved_offsets([tag.offset for tag in tags], old, text) or [tag.offset for tag in tags]
    return tuple(Tag(min(offset, len(text)), tag.label) for offset, tag in zip(offsets, tags, strict=True))
