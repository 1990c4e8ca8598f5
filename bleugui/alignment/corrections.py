"""Laying a delivery of corrections only over the round before it, by id or by source text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bleugui.alignment.documents import Misfit, by_document
from bleugui.alignment.ordering import place
from bleugui.alignment.source_matching import gist, is_revision
from bleugui.grouping import grouped
from bleugui.model.alignment import Alignment
from bleugui.model.column import Column, Role
from bleugui.model.notice import Notice
from bleugui.model.tags import tags_in
from bleugui.model.text import Text
from bleugui.wording import counted, listed

_NEARLY_ALL = 0.9
_ALIKE = 0.5  # a segment and its correction
_FOREIGN = "it is too short for a whole delivery, and no ids or source texts show what it corrects in {other}."


class _Slot(NamedTuple):
    """A segment of the round before."""

    document: str
    row: int | None  # of the vendor's file, which may have left the segment out
    line: int
    id: str
    source: str
    text: str


def _slot_at(old: Column, row: int, name: str = "", source: str = "") -> _Slot:
    """The id and the source that are given count only if its file has none."""
    name = old.ids[row] if old.ids else name
    source = old.sources[row] if old.sources else source
    return _Slot(old.document, row, row + 1, name, source, old.segments[row])


def _slots(old: Column, others: Sequence[Column], alignment: Alignment) -> list[_Slot]:
    """A plain text has the ids and the source of the files that it is lined up with."""
    ordered, slots = place([*others, old], alignment, join=False), []
    sources = next((ordered.texts[each.key] for each in others if each.role is Role.SOURCE), ())
    ids = () if alignment.steps_of(ordered.anchor) else ordered.ids or ()
    rows = ordered.own_rows(old.key)
    has_keys = bool(old.ids or old.sources)
    may_grow = has_keys and not (old.further_forms or alignment.steps_of(old))
    for at, row in enumerate(rows):
        name = ids[at] if at < len(ids) else ""
        source = sources[at] if at < len(sources) else ""
        if row is not None:
            slots.append(_slot_at(old, row, name, source))
        elif may_grow and (name or not old.ids) and at not in ordered.continuing:
            slots.append(_Slot(old.document, None, at + 1, name, source, ""))
    if has_keys:  # rows that were joined to line up are still there to be corrected
        slots += (_slot_at(old, row) for row in sorted(set(range(len(old.text))).difference(rows)))
    return slots


def _is_alike(slot: _Slot, text: str) -> bool:
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(slot.text[:1000], text[:1000]) > _ALIKE


class _Finder:
    def __init__(self, slots: Sequence[_Slot], new: Column) -> None:
        self._new = new
        self._by_id = grouped(slots, lambda slot: slot.id or str(slot.line))
        self._by_source = grouped(slots, lambda slot: gist(slot.source))

    def _candidates(self, row: int) -> list[_Slot]:
        """An id counts only where the source does not speak against it."""
        new = self._new
        source = gist(new.sources[row]) if new.sources else ""
        named = self._by_id.get(new.ids[row], []) if new.ids else []
        if not source:
            return named
        same = self._by_source.get(source, [])
        revised = [each for each in named if not each.source or is_revision(gist(each.source), source)]
        return [each for each in named if each in same] or same or revised

    def _only(self, row: int) -> _Slot | None:
        """A repeated source, or an id that several documents have, is never settled by chance."""
        slots, text = self._candidates(row), self._new.segments[row]
        if len(slots) > 1 and not self._new.sources:
            slots = [each for each in slots if _is_alike(each, text)] or slots
        slots = [each for each in slots if each.document == self._new.document] or slots
        slots = [each for each in slots if each.text != text] or slots[:1]
        return slots[0] if len(slots) == 1 else None

    def _trusted(self, found: dict[int, _Slot]) -> dict[int, _Slot]:
        """Where no source confirms an id, it may merely count the file's rows. Then the text must be alike."""
        new, ids = self._new, self._new.ids or ()
        if new.sources and any(slot.source for slot in found.values()):
            return found
        alike = {row: slot for row, slot in found.items() if _is_alike(slot, new.segments[row])}
        counts_up = any(ids == tuple(map(str, range(first, first + len(ids)))) for first in (0, 1))
        if counts_up or (new.origin and new.origin.format == "docx"):
            return alike
        are_lines = not any(slot.id for slot in found.values())
        return alike if are_lines and 2 * len(alike) < len(found) else found

    def places(self, rows: Sequence[int]) -> dict[int, _Slot]:
        """Returns the segment that each of these rows corrects, where that is certain."""
        found: dict[int, _Slot] = {}
        for slots, own in grouped(rows, lambda row: tuple(self._candidates(row))).items():
            if len(own) == len(slots):  # every copy of a repeated source is there
                found.update(zip(own, slots, strict=True))
            elif len({self._new.segments[row] for row in own}) == 1 and (slot := self._only(own[0])):
                found.update(dict.fromkeys(own, slot))
        return self._trusted(found)


def _overlaid(old: Column, new: Column, found: Mapping[int, _Slot]) -> Column:
    """Returns `old` with the rows of `new` in these places. A segment that it lacked comes at its end."""
    segments, ids, sources, tags = list(old.segments), list(old.ids or ()), list(old.sources or ()), dict(old.tags)
    has_tags = bool(new.tags) or bool(new.origin and old.origin and new.origin.format == old.origin.format)
    new_forms, forms = grouped(new.further_forms, lambda form: form.row), dict[int, list[str]]()
    for own_row, slot in found.items():
        row, text = len(segments) if slot.row is None else slot.row, new.segments[own_row]
        if slot.row is None:
            ids.append(slot.id)
            sources.append(slot.source)
        segments[row : row + 1], forms[row] = [text], [form.text for form in new_forms[own_row]]
        tags[row] = new.tags.get(own_row, ()) if has_tags else tags_in(text, tags.get(row, ()), slot.text)
    return replace(
        old,
        text=Text(tuple(segments)),
        ids=old.ids and tuple(ids),
        sources=old.sources and tuple(sources),
        tags={row: own for row, own in tags.items() if own},
        further_forms=tuple(
            form._replace(text=forms[form.row].pop(0)) if forms.get(form.row) else form for form in old.further_forms
        ),
        whole=old.whole or old,
        corrections=(*old.corrections, *filter(None, [new.origin])),
    )


def _notices(new: Column, placed: int, unplaced: Sequence[int]) -> list[Notice]:
    cause = f"it holds corrections only, so its {counted(placed, 'segment')} went over the round before."
    notices = [new.notice("corrections_only", cause)]
    if unplaced:
        names = listed((f"id {new.ids[row][:40]}" if new.ids else f"row {row + 1}" for row in unplaced), most=6)
        cause = (
            f"{counted(len(unplaced), 'correction')} could not be placed ({names}), since no id or source text "
            "names exactly one segment. The earlier text stands there."
        )
        notices.append(new.notice("corrections_unplaced", cause))
    return [*notices, *(each for each in new.notices if each.is_grave)]


def _share(new: Column, rows: Sequence[int], old: Column) -> float:
    """Returns how much of a document these rows amount to, however either is split into segments."""
    length = sum(len(new.segments[row]) for row in rows) / max(sum(map(len, old.segments)), 1)
    return max(len(rows) / max(len(old.text), 1), length)


def _is_whole(new: Column, rows: Sequence[int], found: Mapping[int, _Slot], home: Column) -> bool:
    """Whether it has nearly all of its document, or over half of it with many segments that correct nothing."""
    at_home = [row for row in rows if row not in found or found[row].document == home.document]
    changed = sum(new.segments[row] != slot.text for row, slot in found.items())
    share = _share(new, at_home, home)
    return share > _NEARLY_ALL or (share > 0.5 and changed < _NEARLY_ALL * len(rows))


def _corrected_documents(old: Column, new: Column, rows: Sequence[int], found: Mapping[int, _Slot]) -> list[Column]:
    notices, documents = _notices(new, len(found), [row for row in rows if row not in found]), []
    for document in old.documents:
        if own := {row: slot for row, slot in found.items() if slot.document == document.document}:
            told = (*(document.whole or document).notices, *notices)
            documents.append(replace(_overlaid(document, new, own), notices=told))
    return documents


def laid_over(new: Column, old: Column, others: Sequence[Column], alignment: Alignment) -> list[Column]:
    """Returns the documents of `old` that `new` corrects, with the corrections. If `new` is whole, returns none.

    `others` are the pair's other columns. Raises `Misfit` if `new` is too short to be whole, and corrects nothing.
    """
    home, rows = old.document_named(new.document), [row for row, text in enumerate(new.segments) if text.strip()]
    if home is None or not (new.ids or new.sources):
        return []
    # A file with most of the segments is a whole one that lacks some, and must be held to that.
    is_long = _share(new, rows, home) > _NEARLY_ALL
    if is_long and (not old.parts or len(new.text) == len(home.text)):
        return []
    guides = by_document(others)
    slots = [slot for each in old.documents for slot in _slots(each, guides[each.document], alignment)]
    found = _Finder(slots, new).places(rows)
    if _is_whole(new, rows, found, home):
        return []
    if 2 * len(found) < len(rows):
        raise Misfit(_FOREIGN, new, home)
    return _corrected_documents(old, new, rows, found)


def corrected_like(fresh: Column, old: Column) -> Column:
    """Returns a file that was read again, with the corrections that `old` has of the segments that are as they were."""
    from rapidfuzz.distance import Indel

    if old.whole is None:
        return fresh
    if fresh.all_segments == old.whole.all_segments:
        return replace(old, origin=fresh.origin)
    found = {}
    for block in Indel.opcodes(old.whole.segments, fresh.segments):
        for row in range(block.src_start, block.src_end) if block.tag == "equal" else ():
            now = row - block.src_start + block.dest_start
            found[row] = _Slot(old.document, now, now + 1, "", "", fresh.segments[now])
    for row in range(len(old.whole.text), len(old.text)):
        added = _slot_at(old, row)._replace(row=None, text="")
        if added.id not in fresh.ids if fresh.ids else fresh.sources and added.source not in fresh.sources:
            found[row] = added
    notices = (*fresh.notices, *(each for each in old.notices if each not in old.whole.notices))
    return replace(_overlaid(fresh, old, found), corrections=old.corrections, notices=notices)
