"""The text and the inline tags of a segment in XLIFF or TMX. One walk serves reading and writing."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html import unescape
from typing import NamedTuple, cast

from bleugui.formats.base import FileColumn
from bleugui.formats.pieces import Code, Piece, Run, locked_spans, tags_of
from bleugui.formats.xml import XML, Element, name_of
from bleugui.formats.xml_patch import Slot
from bleugui.model.characters import CHARACTERS
from bleugui.model.column import Role
from bleugui.model.tags import Tags

# Tags that hold the original file's codes, not text.
CODES = frozenset({"bpt", "ept", "ph", "it", "ut", "x", "bx", "ex", "sc", "ec"})
PAIRED = frozenset({"g", "pc", "hi"})
_CLOSING = frozenset({"ept", "ex", "ec"})
_HINTS = ("ctype", "type", "subType", "equiv", "equiv-text", "disp")
_BREAK = re.compile(
    r"(?i)<\W*(br|p|li|div|tab|w:br|w:tab|mq:ch)\b|\b(lb|br|x-br|line-?break|tab)\b|\\(n|line|par|tab)\b|\n"
)
_ENTITY = re.compile(r"&#?\w+;")
_PHRASE_TAG = re.compile(r"\{(\d+|[biu_^]{1,4})>|<(\d+|[biu_^]{1,4})\}|\{(\d+|j)\}")
_INDENT = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")

# What is left of a code until its neighbours are known: a break, or perhaps a break.
_SURE, _UNSURE = Run("\0", None), Run("\x01", None)
_SPACED_SCRIPT = r"[^\W\u0e00-\u0eff\u3000-\u9fff]"
# Compiled on first use: its large ranges would slow every start.
_UNSURE_BETWEEN_WORDS = rf"\x01(?:(?<={_SPACED_SCRIPT}.)|(?<=[.,;:!?].))(?=\x01*{_SPACED_SCRIPT})"
_SURE_IN_TEXT = re.compile(r"[\0\x01](?<=[^\s\0\x01].)(?:(?<=\0)|(?=\x01*\0))(?=[\0\x01]*[^\s\0\x01])")


class SlotPart(NamedTuple):
    """Some of a slot's text, between tags that are themselves written as text."""

    slot: Slot
    start: int
    end: int


@dataclass(frozen=True)
class Dialect:
    """What a file says elsewhere about its inline tags."""

    codes: Mapping[str | None, Element] = field(default_factory=dict)  # Trados: by the id of an `x`
    data: Mapping[str | None, Element] = field(default_factory=dict)  # XLIFF 2: by `dataRef`
    locked: Mapping[str | None, str] = field(default_factory=dict)  # Trados: locked text, by `xid`
    is_phrase: bool = False
    # The annotations that are open where the segment starts, each with whether it locks. The last one holds.
    annotations: tuple[tuple[Hashable, bool], ...] = ()


PLAIN = Dialect()


def is_deleted(element: Element) -> bool:
    kind = element.get("mtype", "")
    if kind == "x-mq-tc":
        return any(str(name).endswith("tctype") and value == "del" for name, value in element.items())
    return kind.endswith(("-deleted", "x-mq-tc-del"))


def _locks(annotation: Element) -> bool | None:
    """Whether it forbids changes or allows them. `None` if it leaves that as it is."""
    if annotation.get("mtype") == "protected":
        return True
    return {"no": True, "yes": False}.get(annotation.get("translate", ""))


def _character(code: str, equivalent: str | None) -> str:
    """The character that a placeholder holds, if any. Other equivalents are mostly names, such as `amp` or `{0}`."""
    if _ENTITY.fullmatch(code) and len(character := unescape(code)) == 1 and character not in "\0\x01\xad\r\n\t":
        return character
    return next((text for text in (equivalent, code) if text and len(text) == 1 and _is_text(text)), "")


def _is_text(character: str) -> bool:
    return character in CHARACTERS or character in "\xa0\u202f\u2011–—…&©®™°"


def _stands_for(element: Element, name: str, dialect: Dialect) -> Run | None:
    attributes = cast("dict[str, str]", dict(element.items()))
    if locked := dialect.locked.get(attributes.get("xid")):
        return Run(locked, None)
    code, equivalent = (element.text or "").strip(), attributes.get("equiv-text", attributes.get("equiv"))
    is_alone = name in ("x", "ph")
    is_nothing = equivalent == ""
    if name == "x" and (defined := dialect.codes.get(attributes.get("id"))) is not None:
        code += "".join(map(str, defined.itertext())).strip()
        equivalent = equivalent or next((inner.get("equiv-text") for inner in defined), None)
    elif (data := dialect.data.get(attributes.get("dataRef"))) is not None:
        code += data.text or ""
    if is_alone and (code or equivalent) and (character := _character(code, equivalent)):
        return Run(character, None)
    if _BREAK.search(" ".join([code, *[attributes[hint] for hint in _HINTS if hint in attributes]])):
        return _SURE
    return _UNSURE if is_alone and not code and not is_nothing else None


def _label(element: Element, name: str) -> str:
    """The number that pairs it. An id too long for a chip gives way to the kind of tag."""
    get = element.get
    number = get("copyOf") or get("startRef") or get("rid") or get("i") or get("id") or get("x") or name
    closes = name in _CLOSING or (name == "it" and get("pos") in ("end", "close"))
    return "/" * closes + (number if len(number) <= 8 else name)


class Walk:
    """The pieces of an element's content, with the breaks that its codes leave still undecided."""

    def __init__(self, element: Element, dialect: Dialect) -> None:
        self.pieces: list[Piece] = []
        self.marks: list[tuple[int, int]] = []  # which pieces lie in each of XLIFF 1.2's segment markers
        self._dialect = dialect
        self.annotations = dict(dialect.annotations)  # in the end, those that are still open
        self._content(element)

    def _text(self, text: str, slot: Slot) -> None:
        is_locked = next(reversed(self.annotations.values()), False)
        if not (self._dialect.is_phrase and _PHRASE_TAG.search(text)):
            self.pieces.append(Run(text, None if is_locked else slot))
            return
        start = 0
        for tag in _PHRASE_TAG.finditer(text):
            self.pieces.append(
                Run(text[start : tag.start()], None if is_locked else SlotPart(slot, start, tag.start()))
            )
            self.pieces.append(Code(f"/{tag[2]}" if tag[2] else tag[1] or tag[3]))
            if tag[3]:
                self.pieces.append(_UNSURE)
            start = tag.end()
        self.pieces.append(Run(text[start:], None if is_locked else SlotPart(slot, start, len(text))))

    def _content(self, element: Element) -> None:
        pieces = self.pieces
        self._text(element.text or "", Slot(element))
        for inner in element:
            name = name_of(inner)
            if name in PAIRED:
                label = _label(inner, name)
                pieces.append(Code(label))
                self._content(inner)
                pieces.append(Code(f"/{label}"))
            elif name in CODES:
                pieces.append(Code(_label(inner, name)))
                if run := _stands_for(inner, name, self._dialect):
                    pieces.append(run)
            else:
                self._other(inner, name)
            self._text(inner.tail or "", Slot(inner, True))

    def _open(self, annotation: Element, key: Hashable) -> None:
        if (locks := _locks(annotation)) is not None:
            self.annotations[key] = locks

    def _other(self, element: Element, name: str) -> None:
        if name == "br":
            self.pieces += [Code(name), _SURE]
        elif name == "cp":
            with suppress(ValueError, OverflowError):
                self.pieces.append(Run(chr(int(element.get("hex", ""), 16)).encode().decode(), None))
        elif name == "sm":
            self._open(element, element.get("id"))
        elif name == "em":
            self.annotations.pop(element.get("startRef"), None)
        elif not is_deleted(element):
            start, kind = len(self.pieces), element.get("mtype")
            self._open(element, element)
            self._content(element)
            self.annotations.pop(element, None)
            if kind == "seg":
                self.marks.append((start, len(self.pieces)))


def _with_breaks(pieces: Sequence[Piece], text: str) -> list[Piece]:
    """A code that parts two words leaves one space."""
    if "\x01" in text:
        text = re.sub(_UNSURE_BETWEEN_WORDS, " ", text)
    if "\0" in text:
        text = _SURE_IN_TEXT.sub(" ", text)
    decided, position = list[Piece](), 0
    for piece in pieces:
        if isinstance(piece, Code):
            decided.append(piece)
            continue
        if piece.text not in ("\0", "\x01"):
            decided.append(piece)
        elif text[position] == " ":
            decided.append(Run(" ", None))
        position += len(piece.text)
    return decided


class Segment(NamedTuple):
    """One side of a row."""

    text: str
    element: Element | None  # what holds it, if the file has that yet
    pieces: Sequence[Piece] = ()  # none where the element holds only text

    @property
    def tags(self) -> Tags:
        return tags_of(self.pieces, self.text) if self.pieces else ()

    @property
    def has_free_text(self) -> bool:
        """Whether some of its pieces hold text that may be changed."""
        return any(isinstance(piece, Run) and piece.place is not None and piece.text.strip() for piece in self.pieces)


MISSING = Segment("", None)


def _tidy(text: str, element: Element) -> str:
    if "\n" in text:
        rules = (space for outer in (element, *element.iterancestors()) if (space := outer.get(f"{XML}space")))
        text = text if next(rules, "") == "preserve" else _INDENT.sub(" ", text)
    return text.strip(" \t\r\n")


def segment_from(pieces: Sequence[Piece], element: Element) -> Segment:
    text = "".join([piece.text for piece in pieces if isinstance(piece, Run)])
    if "\0" in text or "\x01" in text:
        pieces = _with_breaks(pieces, text)
        text = "".join([piece.text for piece in pieces if isinstance(piece, Run)])
    return Segment(_tidy(text, element), element, pieces)


def segment_in(element: Element | None, dialect: Dialect = PLAIN) -> Segment:
    if element is None:
        return MISSING
    if len(element) or dialect.is_phrase or dialect.annotations:
        return segment_from(Walk(element, dialect).pieces, element)
    return Segment(_tidy(element.text or "", element), element)


def sub_flows(element: Element | None) -> list[Element]:
    """The texts that a segment holds inside its codes, such as a footnote or a picture's description."""
    if element is None or not len(element):
        return []
    return [flow for flow in element.iter("{*}sub") if not any(map(is_deleted, flow.iterancestors()))]


def sub_flow(flow: Element | None, dialect: Dialect = PLAIN) -> Segment:
    if flow is not None and any(map(_locks, flow.iterancestors("{*}mrk"))):
        dialect = replace(dialect, annotations=((None, True),))
    return segment_in(flow, dialect)


def _code_number(flow: Element) -> str | None:
    """What pairs a code with its translation's: `id` in XLIFF, and `x` in TMX."""
    code = next(flow.iterancestors())
    return code.get("id") or code.get("x")


def matched_flows(models: Sequence[Element], flows: Sequence[Element]) -> list[Element | None]:
    """For each of `models`, the flow that translates it, if any. Then come those that translate none."""
    left = list(flows)
    matched: list[Element | None] = []
    for model in models:
        number = _code_number(model)
        same = next((flow for flow in left if number and _code_number(flow) == number), None)
        matched.append(same)
        if same is not None:
            left.remove(same)
    # Those without a common number keep their order.
    return [left.pop(0) if flow is None and left else flow for flow in matched] + [*left]


def text_of(element: Element | None) -> str:
    """The words of a segment, without native codes and tracked deletions."""
    return segment_in(element).text


def column_of(name: str, segments: Sequence[Segment], role: Role | None, language: str | None) -> FileColumn:
    """With the segments' tags, and with what is locked in them."""
    tags, locked, locked_words = {}, set(), {}
    for row, segment in enumerate(segments):
        if not segment.pieces:
            continue
        if own := segment.tags:
            tags[row] = own
        if spans := locked_spans(segment.pieces, segment.text):
            if segment.has_free_text:
                locked_words[row] = spans
            else:
                locked.add(row)
    texts = [segment.text for segment in segments]
    return FileColumn(name, texts, role, language, tags=tags, locked=frozenset(locked), locked_words=locked_words)


def slot_texts(texts: Mapping[Hashable, str]) -> dict[Slot, str]:
    """The whole new text of each slot, from that of a walk's places."""
    slots = {place: text for place, text in texts.items() if isinstance(place, Slot)}
    if len(slots) < len(texts):
        for part in sorted((place for place in texts if isinstance(place, SlotPart)), key=lambda part: -part.start):
            old = slots.get(part.slot, part.slot.text)
            slots[part.slot] = old[: part.start] + texts[part] + old[part.end :]
    return slots
