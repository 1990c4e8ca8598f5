"""Changing text in an XML file, and not one byte else. A serializer would respell quotes, entities and line ends."""

import re
from collections.abc import Iterator, Mapping
from html import escape, unescape
from typing import NamedTuple

from bleugui.formats.base import Unplaceable
from bleugui.formats.decoding import Decoded
from bleugui.formats.text_patch import encoded, lacking, spliced
from bleugui.formats.xml import Element, document_of
from bleugui.model.tags import replacements

# Only the last alternative has a group. The others hold what merely looks like a tag.
_START_TAG = re.compile(
    r"<(?!/)(?:!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>|!DOCTYPE(?:[^\[>]|\[.*?\]\s*(?=>))*+>"
    r"|(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+(>))",
    re.DOTALL,
)
_STORED = re.compile(r"(<!--.*?-->|<\?.*?\?>)|<!\[CDATA\[(.*?)\]\]>|&[^;]+;|\r\n?|.", re.DOTALL)
_NAME = re.compile(r"<([^\s/>]+)")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Slot(NamedTuple):
    """Where text is stored: at the start of an element, or after it."""

    element: Element
    is_tail: bool = False

    @property
    def text(self) -> str:
        return (self.element.tail if self.is_tail else self.element.text) or ""


class Extent(NamedTuple):
    """Where an element's start tag and its end tag are. They are one and the same in `<a/>`."""

    start_tag: tuple[int, int]
    end_tag: tuple[int, int]


def require_storable(text: str) -> None:
    if forbidden := _FORBIDDEN.search(text):
        raise Unplaceable(f"The edit has the character U+{ord(forbidden[0]):04X}, which this format cannot store.")


def escaped(text: str) -> str:
    return escape(text, quote=False).replace("\r", "&#13;")


def _characters(stored: str) -> Iterator[tuple[str, str]]:
    """Each character with its spelling. A comment spells no character, and a CDATA section several."""
    for match in _STORED.finditer(stored):
        if match[1]:
            yield "", match[0]
        elif match[2] is not None:
            yield re.sub(r"\r\n?", "\n", match[2]), match[0]
        elif match[0].startswith("&#"):
            yield chr(int(match[0][3:-1], 16) if match[0][2] == "x" else int(match[0][2:-1])), match[0]
        else:
            yield "\n" if match[0][0] == "\r" else unescape(match[0]), match[0]


def _respelled(stored: str, new: str) -> str:
    """`new`, with the spelling that `stored` has for all that stays."""
    if not ("<" in stored or "&" in stored or "\r" in stored or ">" in stored) or escaped(unescape(stored)) == stored:
        return escaped(new)
    parts = list(_characters(stored))
    old = "".join(text for text, _ in parts)
    becomes = [*old, ""]  # what stands for each character, and what is added at the end
    for start, end, text in reversed(list(replacements(old, new))):
        becomes[start:end] = [""] * (end - start)
        becomes[start] = text + becomes[start]
    spelled, position = [], 0
    for text, spelling in parts:
        now = "".join(becomes[position : position + len(text)])
        position += len(text)
        if now != text and spelling.startswith("<![CDATA["):
            spelling = f"<![CDATA[{now.replace(']]>', ']]]]><![CDATA[>')}]]>"
        elif now != text:
            spelling = escaped(now.removesuffix(text)) + spelling if now.endswith(text) else escaped(now)
        spelled.append(spelling)
    return "".join(spelled) + escaped(becomes[-1])


class XmlPatch:
    """Collects changes to a file that `xml.parse` has read as `root`."""

    def __init__(self, stored: bytes | Decoded, root: Element) -> None:
        self._decoded = document_of(stored)
        self._root, self.text = root, self._decoded.text
        self.line_end = "\r\n" if "\r\n" in self.text else "\n"
        self._texts: dict[Slot, str] = {}
        self._markup: list[tuple[Element, str, str]] = []

    def write(self, texts: Mapping[Slot, str]) -> None:
        """One segment's changes: all of them, or none if one cannot be stored."""
        for text in texts.values():
            require_storable(text)
        self._texts.update(texts)

    def insert_before(self, element: Element, markup: str) -> None:
        self._markup.append((element, "before", markup))

    def insert_after(self, element: Element, markup: str) -> None:
        self._markup.append((element, "after", markup))

    def remove(self, element: Element) -> None:
        self._markup.append((element, "instead", ""))

    def replace(self, element: Element, markup: str) -> None:
        """With all that is in it, which must have no other changes."""
        self._markup.append((element, "instead", markup))

    def append_to(self, element: Element, markup: str) -> None:
        """As its last content."""
        self._markup.append((element, "inside", markup))

    def set_attribute(self, element: Element, name: str, value: str) -> None:
        """`name` is spelled as in the file, such as `xml:space`."""
        self._markup.append((element, name, escape(value)))

    def _start_tags(self, wanted: set[Element]) -> dict[Element, tuple[int, int]]:
        """The file's start tags come in the order of the parsed elements."""
        tags = (match for match in _START_TAG.finditer(self.text) if match.lastindex)
        return {
            element: tag.span() for element, tag in zip(self._root.iter("*"), tags, strict=True) if element in wanted
        }

    def _end_tag(self, element: Element, start_tags: Mapping[Element, tuple[int, int]]) -> tuple[int, int]:
        """It is the next tag after the last child. In `<a/>` it is the start tag."""
        start, end = start_tags[element]
        if self.text[end - 2] == "/":
            return start, end
        start = self._text_end(self._end_tag(element[-1], start_tags)[1] if len(element) else end)
        return start, self.text.index(">", start) + 1

    def _text_end(self, start: int) -> int:
        """Where the next tag is, past any comments."""
        end = self.text.find("<", start)
        while end >= 0 and self.text[end + 1] in "!?" and (skipped := _START_TAG.match(self.text, end)):
            end = self.text.find("<", skipped.end())
        return end if end >= 0 else len(self.text)

    def _splices(self) -> list[tuple[int, int, str]]:
        wanted = {slot.element for slot in self._texts} | {element for element, *_ in self._markup}
        for element in [element for element in wanted if len(element)]:
            while len(element):  # an end tag is found from the last child's
                element = element[-1]
                wanted.add(element)
        start_tags = self._start_tags(wanted)
        splices, filled = list[tuple[int, int, str]](), dict[Extent, str]()  # what goes into an empty element
        for (element, is_tail), text in self._texts.items():
            tag = self._end_tag(element, start_tags) if is_tail else start_tags[element]
            start = tag[1]
            if self.text[start - 2] == "/" and not is_tail:
                filled[Extent(tag, tag)] = escaped(text)
            else:
                end = self._text_end(start)
                splices.append((start, end, _respelled(self.text[start:end], text)))
        for element, what, markup in self._markup:
            extent = Extent(start_tags[element], self._end_tag(element, start_tags))
            if what == "after":
                splices.append((extent.end_tag[1], extent.end_tag[1], markup))
            elif what == "before":
                splices.append((extent.start_tag[0], extent.start_tag[0], markup))
            elif what == "instead":
                splices.append((extent.start_tag[0], extent.end_tag[1], markup))
            elif what == "inside" and extent.start_tag == extent.end_tag:
                filled[extent] = filled.get(extent, "") + markup
            elif what == "inside":
                splices.append((extent.end_tag[0], extent.end_tag[0], markup))
            else:
                splices.append(self._attribute(extent, what, markup))
        for ((start, end), _), content in filled.items():
            splices.append((end - 2, end, f">{content}</{self._name_at(start)}>"))
        return splices

    def _name_at(self, start: int) -> str:
        name = _NAME.match(self.text, start)
        assert name is not None
        return name[1]

    def _attribute(self, extent: Extent, name: str, value: str) -> tuple[int, int, str]:
        for match in re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""").finditer(self.text, *extent.start_tag):
            if match[1] == name:
                return match.start(2) + 1, match.end(2) - 1, value
        place = extent.start_tag[0] + 1 + len(self._name_at(extent.start_tag[0]))
        return place, place, f' {name}="{value}"'

    def result(self) -> bytes:
        """A character that the file's encoding lacks is written as a number."""
        text = spliced(self.text, (((start, end), new) for start, end, new in self._splices()))
        for character in lacking(text, self._decoded.codec):
            text = text.replace(character, f"&#{ord(character)};")
        return encoded(text, self._decoded)
