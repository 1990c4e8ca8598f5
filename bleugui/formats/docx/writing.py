"""Putting a passage's new text where its old text is stored."""

import re
from copy import deepcopy

from bleugui.formats.base import Edit, Unplaceable
from bleugui.formats.docx.body import Passage
from bleugui.formats.docx.paragraphs import CHARACTERS, ENCLOSING, RunPlace, Storage
from bleugui.formats.pieces import Run, placed, tags_of
from bleugui.formats.xml import XML, Element, children, name_of
from bleugui.formats.xml_patch import Slot, XmlPatch, escaped, require_storable
from bleugui.model.tags import moved_offsets, replacements

_NO_CELL = "This row has no cell of its own in that column, as when cells are merged."
_NEW_LINE = "The edit adds a line break, which has to be made in Word."
_EMPTIED = "Without any text, this paragraph would no longer count as a segment. Delete it in Word."
_ELEMENTS = {character: name for name, character in CHARACTERS.items()}
_OWN_ELEMENT = re.compile(f"([{''.join(_ELEMENTS)}])")
_REVISIONS = ("ins", "del", "moveFrom", "moveTo", "rPrChange")


def _paragraph_of(element: Element) -> Element:
    return element if name_of(element) == "p" else next(element.iterancestors("{*}p"))


def _is_drawn(element: Element) -> bool:
    """Text in DrawingML has one element to a run, and keeps its spaces unasked."""
    return "/drawingml/" in str(element.tag)


def _prefix(element: Element) -> str:
    prefix = _paragraph_of(element).prefix
    return f"{prefix}:" if prefix else ""


def _content(text: str, beside: Element) -> str:
    """What a run holds for this text."""
    w = _prefix(beside)
    if _is_drawn(beside):
        return f"<{w}t>{escaped(text)}</{w}t>"
    return "".join(
        f"<{w}{_ELEMENTS[part]}/>" if part in _ELEMENTS else f'<{w}t xml:space="preserve">{escaped(part)}</{w}t>'
        for part in _OWN_ELEMENT.split(text)
        if part
    )


def _formatting(passage: Passage, paragraph: Element) -> str:
    """For a new run: that of the paragraph's own words, or else of its end, which is what typing in Word takes."""
    from lxml import etree

    words = (
        (len(piece.text), run)
        for piece in passage.pieces
        if isinstance(piece, Run) and isinstance(piece.place, RunPlace) and piece.text
        for run in piece.place.element.iterancestors("{*}r")
        if run.getparent() is paragraph
    )
    _, model = max(words, key=lambda found: found[0], default=(0, paragraph.find("{*}pPr")))
    properties = None if model is None else deepcopy(model.find("{*}rPr"))
    if properties is None:
        return ""
    for revision in list(children(properties, *_REVISIONS)):
        properties.remove(revision)
    return etree.tostring(properties, encoding="unicode", with_tail=False)


def _markup(text: str, place: RunPlace, passage: Passage) -> str:
    """New text at this place, in a run of its own unless the place is inside one."""
    element, parent = place.element, place.element.getparent()
    if not text or (parent is not None and name_of(parent) == "r"):
        return _content(text, element)
    w = _prefix(element)
    return f"<{w}r>{_formatting(passage, _paragraph_of(element))}{_content(text, element)}</{w}r>"


def _write_text(patch: XmlPatch, element: Element, text: str) -> None:
    if not _is_drawn(element):
        # Word shows a tab only if it is an element.
        if "\t" in text and "\t" not in (element.text or ""):
            patch.insert_after(element, _content(text[text.index("\t") :], element))
            text = text[: text.index("\t")]
        if (text != text.strip(" \t\r\n") or "  " in text) and element.get(f"{XML}space") != "preserve":
            patch.set_attribute(element, "xml:space", "preserve")
    patch.write({Slot(element): text})


def _write(patch: XmlPatch, passage: Passage, place: RunPlace, old: str, new: str) -> None:
    element, storage = place
    if storage is Storage.TEXT:
        _write_text(patch, element, new)
    elif storage is Storage.WORD_ART:
        patch.set_attribute(element, "string", new)
    elif storage is Storage.CHARACTER:
        before, kept, after = new.partition(old) if old else (new, "", "")
        patch.insert_before(element, _markup(before, place, passage))
        patch.insert_after(element, _markup(after, place, passage))
        if old and not kept:
            patch.remove(element)
    else:
        add = {Storage.BEFORE: patch.insert_before, Storage.AFTER: patch.insert_after, Storage.INSIDE: patch.append_to}
        add[storage](element, _markup(new, place, passage))


def _outside_links(passage: Passage, segment: str, edit: Edit) -> Edit:
    """As in Word, what is added at the edge of a link or a field does not become part of it."""
    tags = tags_of(passage.pieces, segment)
    if edit.tag_offsets is not None or not tags:
        return edit
    added, shift = dict[int, tuple[int, int]](), 0  # by its old offset, where an insertion starts and ends
    for start, end, text in replacements(segment, edit.text):
        if start == end:
            added[start] = start + shift, start + shift + len(text)
        shift += len(text) - (end - start)
    at_edges = {tag for tag in tags if tag.offset in added and tag.label.removeprefix("/") in ENCLOSING.values()}
    others = moved_offsets([tag.offset for tag in tags if tag not in at_edges], segment, edit.text)
    if others is None:
        return edit
    moved, offsets = iter(others), []
    for tag in tags:
        offsets.append(added[tag.offset][0 if tag.label.startswith("/") else 1] if tag in at_edges else next(moved))
    return Edit(edit.text, tuple(offsets)) if offsets == sorted(offsets) else edit


def write_edit(patch: XmlPatch, passage: Passage, segment: str, edit: Edit) -> None:
    """Into the passage and each copy of it, or into none of them."""
    if not passage.pieces:
        raise Unplaceable(_NO_CELL)
    if passage.needs_text and not edit.text.strip():
        raise Unplaceable(_EMPTIED)
    if any(edit.text.count(end) > segment.count(end) for end in "\r\n"):
        raise Unplaceable(_NEW_LINE)
    require_storable(edit.text)
    edit = _outside_links(passage, segment, edit)
    changes = [(each, placed(each.pieces, segment, edit)) for each in (passage, *passage.copies)]
    for each, texts in changes:
        for piece in each.pieces:
            if isinstance(piece, Run) and isinstance(piece.place, RunPlace) and piece.place in texts:
                _write(patch, each, piece.place, piece.text, texts[piece.place])
