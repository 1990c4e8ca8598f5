"""The parts of a Word file that hold text."""

from collections.abc import Collection

from bleugui.formats.archives import Archive
from bleugui.formats.limits import Unreadable
from bleugui.formats.package import Relationship, attribute, links_of
from bleugui.formats.xml import Element, parse

_USUAL_MAIN_PART = "word/document.xml"
_SIDE_KINDS = ("header", "footer", "footnotes", "endnotes")
_EMBEDDED = ("aFChunk", "package", "oleObject")
# What users call the parts that hold text, by the kind of their relationship.
_CALLED = {
    "footnotes": "footnotes",
    "endnotes": "endnotes",
    "header": "headers",
    "footer": "footers",
    "comments": "comments",
    "diagramData": "SmartArt graphics",
    "chart": "charts",
    "chartEx": "charts",
    **dict.fromkeys(_EMBEDDED, "embedded documents"),
}


def main_part(archive: Archive) -> str | None:
    for _, kind, name in links_of(archive, ""):
        # Workbooks and slides have a main part of the same kind.
        if kind == "officeDocument" and (name.startswith("word/") or b"wordprocessingml" in archive.read(name)[:2000]):
            return name
    return _USUAL_MAIN_PART if _USUAL_MAIN_PART in archive.names else None


def styles_part(archive: Archive, main: str) -> str:
    return next((link.part for link in links_of(archive, main) if link.kind == "styles"), "word/styles.xml")


def side_parts(archive: Archive, main: str, root: Element) -> list[Relationship]:
    """The headers, footers, footnotes and endnotes, each kind in the order of the document's sections."""
    used = [attribute(each, "id") for each in root.iter("{*}headerReference", "{*}footerReference")]
    order = {name: place for place, name in enumerate(dict.fromkeys(used))}
    links = {link.part: link for link in links_of(archive, main) if link.kind in _SIDE_KINDS and link.part != main}
    return sorted(links.values(), key=lambda link: (_SIDE_KINDS.index(link.kind), order.get(link.id, len(order))))


def has_letters(text: str) -> bool:
    """A page number has none."""
    return any(map(str.isalpha, text))


def _has_words(archive: Archive, name: str) -> bool:
    try:
        root = parse(archive.read(name))
    except Unreadable:  # nobody can tell that it has none
        return True
    return any(has_letters(element.text or "") for element in root.iter("{*}t", "{*}v"))


def unread_parts(archive: Archive, read: Collection[str]) -> list[str]:
    """What users call the parts with text that those which were read refer to."""
    kinds = set()
    for link in {link._replace(id="") for part in read for link in links_of(archive, part)}:
        if link.kind not in _CALLED or link.part in read:
            continue
        if link.kind in _EMBEDDED or _has_words(archive, link.part):
            kinds.add(link.kind)
    return list(dict.fromkeys(called for kind, called in _CALLED.items() if kind in kinds))


def describes_pictures(root: Element) -> bool:
    """Whether a picture has alternative text. Word used to put a file's name or path there."""
    texts = (each.get("descr", "") for each in root.iter("{*}docPr"))
    return any(has_letters(text) and "\\" not in text and "." not in text[-5:-1] for text in texts)
