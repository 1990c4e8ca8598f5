"""Parsing XML safely, and finding its elements in any namespace."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from bleugui.formats import limits
from bleugui.formats.decoding import Decoded, as_declared, decode
from bleugui.formats.limits import Unreadable

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"
XML = "{http://www.w3.org/XML/1998/namespace}"

_DECLARATION = re.compile(r"""\s*+<\?xml\s(?:[^>]*?encoding\s*=\s*["']([\w.:-]+))?""")
_TOO_DEEP = f"boolean({'/*' * (limits.XML_DEPTH + 1)})"


def document_of(stored: bytes | Decoded) -> Decoded:
    """The text of an XML file, in the encoding that it declares."""
    decoded = decode(stored) if isinstance(stored, bytes) else stored
    declaration = _DECLARATION.match(decoded.text)
    return as_declared(decoded, declaration[1] or "utf-8") if declaration else decoded


def parse(stored: bytes | Decoded) -> Element:
    """No DTD is loaded, no entity expanded, and the network is never opened."""
    from lxml import etree

    data = document_of(stored).text.lstrip(" \t\r\n").encode("utf-8", "replace")
    limits.require(data.count(b"<"), limits.XML_TAGS, "XML tags")
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=True,  # Trados embeds the original document as one long text
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8",
    )
    try:
        root = etree.fromstring(data, parser)
    except (etree.XMLSyntaxError, LookupError, ValueError) as error:
        if "depth" in str(error):
            raise limits.exceeded(limits.XML_DEPTH, "levels of XML") from error
        cause = str(getattr(error, "msg", error)).strip()
        raise Unreadable(f"the XML is damaged or cut short: {cause}.") from error
    if root.xpath(_TOO_DEEP):
        raise limits.exceeded(limits.XML_DEPTH, "levels of XML")
    for entity in root.iter(etree.Entity):
        raise Unreadable(
            f"line {entity.sourceline} uses the entity {entity.text}, which is never expanded, for safety."
        )
    return root


def language_code(language: str) -> str:
    """The usual spelling of a code, which may come in any letter case: `FR-ca` is fr-CA."""
    first, *rest = language.strip().replace("_", "-").lower().split("-")
    return "-".join([first, *(part.upper() if len(part) == 2 else part.capitalize() for part in rest)])


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def children(element: Element, *names: str) -> Iterator[Element]:
    return (child for child in element if name_of(child) in names)


def child(element: Element, name: str) -> Element | None:
    return next(children(element, name), None)


def descendants(element: Element, name: str) -> Iterator[Element]:
    return element.iter(f"{{*}}{name}")
