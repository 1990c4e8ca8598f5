"""The test sets of WMT and NIST, in XML and in the older SGML. Their texts are stored document by document."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bleugui.formats import limits
from bleugui.formats.base import Content, FileColumn, Format, InputFile
from bleugui.formats.cleanup import unescape
from bleugui.formats.inline import text_of
from bleugui.formats.limits import Unreadable
from bleugui.formats.tables.headings import language_in
from bleugui.formats.xml import Element, children, descendants, document_of, name_of, parse
from bleugui.model.column import Role
from bleugui.wording import counted

Segments = Iterable[tuple[str, str]]  # each with its id

_SET_ROLES = {"srcset": Role.SOURCE, "refset": Role.REFERENCE, "tstset": Role.SYSTEM}
_ROLES = {"src": Role.SOURCE, "ref": Role.REFERENCE, "hyp": Role.SYSTEM}
_TAG = re.compile(r"(?i)<(/?)(srcset|refset|tstset|doc|seg)(\s[^<>]{0,2000})?>")
_NEVER_CLOSED = "has a segment or a document that is never closed"
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")


class _Collector:
    def __init__(self) -> None:
        self._texts: dict[tuple[Role, str, str | None], dict[str, str]] = {}
        self._labels: dict[str, tuple[str, str]] = {}  # id -> document, domain

    def add(
        self,
        role: Role,
        name: str,
        language: str | None,
        document: str,
        domain: str,
        segments: Segments,
    ) -> None:
        texts = self._texts.setdefault((role, name, language), {})
        for number, text in segments:
            key = f"{document}:{number}"
            while key in texts:
                key += "+"
                limits.require(len(key), limits.SEGMENT_CHARACTERS // 100, "repeats of one segment id")
            texts[key] = text
            self._labels.setdefault(key, (document, domain))

    def content(self) -> Content:
        limits.require(len(self._texts) * len(self._labels), limits.CELLS, "cells")
        ids, notices = list(self._labels), []
        references = [texts for (role, *_), texts in self._texts.items() if role is Role.REFERENCE]
        covered = {self._labels[key][0] for texts in references for key in texts}
        if covered and len(kept := [key for key in ids if self._labels[key][0] in covered]) < len(ids):
            left = counted(len(ids) - len(kept), "segment")
            notices.append(("no_reference", f"{left} in documents without a reference (test suites) were left out."))
            ids = kept
        columns = []
        for (role, name, language), texts in self._texts.items():
            title = {Role.SOURCE: "Source", Role.REFERENCE: f"Reference {name}".strip()}.get(role, name or "Output")
            columns.append(FileColumn(title, [texts.get(key, "") for key in ids], role, language))
            if role is Role.SYSTEM and (absent := sum(key not in texts for key in ids)):
                notices.append(
                    ("missing_segments", f"{title} lacks {counted(absent, 'segment')}, which count as empty.")
                )
        for place, label in enumerate(("document", "domain")):
            if any(values := [self._labels[key][place] for key in ids]):
                columns.append(FileColumn(label, values, Role.LABEL))
        return Content(columns, ids, notices)


def _segments(element: Element) -> Segments:
    return [(seg.get("id", str(at)), text_of(seg)) for at, seg in enumerate(descendants(element, "seg"), 1)]


class WmtXml(Format):
    """The source, the references and the systems stand side by side in each document."""

    def read(self, file: InputFile) -> Content:
        root, collector = parse(file.decoded), _Collector()
        documents = list(descendants(root, "doc"))
        for number, document in enumerate(documents):
            file.progress.report(number / len(documents))
            for side in children(document, *_ROLES):
                role = _ROLES[name_of(side)]
                name = "" if role is Role.SOURCE else side.get("system") or side.get("translator") or ""
                language = side.get("lang") or side.get("language")
                collector.add(
                    role, name, language, document.get("id", str(number)), document.get("domain", ""), _segments(side)
                )
        return collector.content().decoded_as(document_of(file.decoded))


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    # Reversed, so that the first of a repeated attribute wins.
    return {name.lower(): "".join(values) for name, *values in reversed(_ATTRIBUTE.findall(tag[3] or ""))}


def _add_to_set(
    collector: _Collector, kind: str, group: Mapping[str, str], document: Mapping[str, str], segments: Segments
) -> None:
    """NIST's XML and the SGML have a set of documents for the source, for each reference and for each system."""
    role = _SET_ROLES[kind]
    name = "" if role is Role.SOURCE else group.get("refid") or group.get("sysid") or document.get("sysid", "")
    language = language_in(group.get("srclang" if role is Role.SOURCE else "trglang", ""))
    collector.add(role, name, language, document.get("docid", ""), document.get("genre", ""), segments)


class NistXml(Format):
    def read(self, file: InputFile) -> Content:
        root, collector = parse(file.decoded), _Collector()
        for group in children(root, *_SET_ROLES):
            for document in children(group, "doc", "DOC"):
                file.progress.report(0)
                _add_to_set(
                    collector, name_of(group), _attributes_of(group), _attributes_of(document), _segments(document)
                )
        return collector.content().decoded_as(document_of(file.decoded))


def _attributes_of(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


def _broken(text: str, place: int, cause: str) -> Unreadable:
    line = text.count("\n", 0, place) + 1
    return Unreadable(f"line {line} {cause}. The file is damaged or cut short.")


def _sgml_tags(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """The start tag of each set, document and segment, with a segment's words."""
    tags, is_complete = _TAG.finditer(text), False
    for tag in tags:
        is_complete, words = bool(tag[1]), ""
        if tag[2].lower() == "seg" and tag[1]:
            raise _broken(text, tag.start(), "closes a segment that was not opened")
        if tag[2].lower() == "seg" and not tag[0].endswith("/>"):
            end = next(tags, None)
            if end is None or not end[1] or end[2].lower() != "seg":
                raise _broken(text, tag.start(), _NEVER_CLOSED)
            words = re.sub(r"\s*\n\s*", " ", text[tag.end() : end.start()].strip(" \t\r\n"))
        if not tag[1]:
            yield tag, unescape(words)
    if not is_complete:
        raise _broken(text, len(text), _NEVER_CLOSED)


class Sgml(Format):
    """Real files are not well-formed XML, so only the tags that matter are looked for."""

    def read(self, file: InputFile) -> Content:
        text, collector = file.decoded.text, _Collector()
        kind, group, document, count = "tstset", dict[str, str](), dict[str, str](), 0
        for tag, words in _sgml_tags(text):
            name = tag[2].lower()
            if name == "seg":
                count += 1
                _add_to_set(collector, kind, group, document, [(_attributes(tag).get("id", str(count)), words)])
            elif name == "doc":
                document, count = _attributes(tag), 0
                file.progress.report(tag.start() / len(text))
            else:
                kind, group = name, _attributes(tag)
        return collector.content().decoded_as(file.decoded)
