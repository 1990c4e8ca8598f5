"""XLIFF 1.2, with the Trados, memoQ and Phrase flavours, XLIFF 2.x, and Trados packages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bleugui.formats import limits
from bleugui.formats.archives import Archive
from bleugui.formats.base import Content, Edit, FileColumn, InputFile, Patched, WritableFormat
from bleugui.formats.inline import MISSING, column_of
from bleugui.formats.limits import Unreadable
from bleugui.formats.xliff_rows import Row, rows_of, unread_units
from bleugui.formats.xliff_writing import write_rows
from bleugui.formats.xml import Element, children, document_of, language_code, parse
from bleugui.formats.xml_patch import XmlPatch
from bleugui.model.column import Role

_NOT_TEXT = "This column names the documents, and is no text of the file."
_PACKAGE_SOURCE = "The source of a package is not changed, because each language has its own copy of it."
_UNREAD = (
    "some units have words in a second target or between their segments ({count:,} in all, the first is unit {unit}). "
    "These words were not read, so they are neither scored nor checked."
)


@dataclass(frozen=True, eq=False)
class _Xml:
    """A parsed XLIFF file, which may be a member of a package."""

    file: InputFile
    root: Element
    member: str = ""

    @cached_property
    def has_limits(self) -> bool:
        """Most files set none, which spares asking each unit."""
        return bool(self.root.xpath("boolean(//@maxwidth | //@maxbytes | //@*[local-name() = 'sizeRestriction'])"))


class _Found(NamedTuple):
    """A row, and where it was found."""

    row: Row
    xml: _Xml
    id: str
    document: str
    source_language: str | None
    language: str | None


def _language_of(own: str | None, declared: str | None, source: str | None) -> str | None:
    """A target's own language wins, unless it only repeats the file's, or was copied along with the source."""
    if not own or not declared:
        return own or declared
    code, general = f"{language_code(own)}-", f"{language_code(declared)}-"
    is_repeated = code.startswith(general) or general.startswith(code)
    return declared if is_repeated or language_code(own) == language_code(source or "") else own


def _rows_in(xml: _Xml) -> list[_Found]:
    root, found = xml.root, list[_Found]()
    parts = list(children(root, "file"))
    for number, part in enumerate(parts, 1):
        # A tool may store the original's whole path.
        document = part.get("original", part.get("id", str(number))).replace("\\", "/").rpartition("/")[2]
        source = root.get("srcLang") or part.get("source-language")
        rows = list(rows_of(root, part))
        named = [row.language for row in rows]
        declared = root.get("trgLang") or part.get("target-language")
        usual = (
            declared or next((own for own in named if own and own != source), None) or next(filter(None, named), None)
        )
        languages = {own: _language_of(own, usual, source) for own in set(named)}
        for row, own in zip(rows, named, strict=True):
            found.append(_Found(row, xml, row.id, document, source, languages[own]))
        xml.file.progress.report(number / len(parts))
    return found


def _by_language(rows: Sequence[_Found]) -> dict[str, list[_Found]]:
    """Rows that name no language join the others, if those have only one."""
    codes = {language: language_code(language) for language in {found.language for found in rows} if language}
    unnamed = next(iter(codes.values())) if len(set(codes.values())) == 1 else "target"
    groups: dict[str, list[_Found]] = {}
    for found in rows:
        groups.setdefault(codes.get(found.language or "", unnamed), []).append(found)
    return groups or {unnamed: []}


def _with_documents(rows: Sequence[_Found]) -> list[_Found]:
    """Unit ids are unique within a document only, so among several they start with its name."""
    if len({found.document for found in rows}) < 2:
        return list(rows)
    return [found._replace(id=f"{found.document}:{found.id}") for found in rows]


def _columns(rows: Sequence[_Found], part: str, needs_source: bool) -> list[FileColumn]:
    """Those of one target language. `part` names it, if the file has others."""
    sources = [found.row.source if needs_source else MISSING for found in rows]
    source_language = next((found.source_language for found in rows if found.source_language), None)
    language = next((found.language for found in rows if found.language), None)
    target = column_of(part or "target", [found.row.target for found in rows], None, language)
    locked = target.locked | {at for at, found in enumerate(rows) if found.row.is_locked}
    limited = (at for at, found in enumerate(rows) if found.xml.has_limits)
    entries = {at: entry for at in limited if any(entry := rows[at].row.limits)}
    columns = [
        column_of(f"{part} source".strip(), sources, Role.SOURCE, source_language),
        replace(target, locked=locked, entries=entries),
    ]
    documents = [found.document for found in rows]
    if len(set(documents)) > 1:
        columns.append(FileColumn(f"{part} document".strip(), documents, Role.LABEL))
    ids = [found.id for found in _with_documents(rows)]
    return [replace(column, part=part, ids=ids if all(ids) else None) for column in columns]


def _content(files: Sequence[_Xml], rows: Sequence[_Found], needs_source: bool = True) -> Content:
    groups, columns, rows_by_part = _by_language(rows), list[FileColumn](), {}
    if files[0].file.options.mixed:
        groups = {"": list(rows)}
    for language, own in groups.items():
        part = language if len(groups) > 1 else ""
        columns += _columns(own, part, needs_source)
        rows_by_part[part] = own
    unread = [unit for xml in files for part in children(xml.root, "file") for unit in unread_units(part)]
    notices = [("unread_parts", _UNREAD.format(count=len(unread), unit=unread[0]))] if unread else []
    return Content(columns, notices=notices, parsed=rows_by_part)


def _patched(
    content: Content, column: FileColumn, edits: Mapping[int, Edit]
) -> tuple[dict[str, bytes], dict[int, str]]:
    """The new bytes of each XLIFF file that has an edit, by its member's name, and why other edits are left out."""
    if column.role is Role.LABEL:
        return {}, dict.fromkeys(edits, _NOT_TEXT)
    assert isinstance(content.parsed, dict)
    by_file: dict[_Xml, dict[int, Row]] = {}
    for number in edits:
        found = content.parsed[column.part][number]
        by_file.setdefault(found.xml, {})[number] = found.row
    members, unplaced = dict[str, bytes](), dict[int, str]()
    for xml, rows in by_file.items():
        patch = XmlPatch(xml.file.decoded, xml.root)
        unplaced |= write_rows(patch, rows, edits, column.role is Role.SOURCE)
        members[xml.member] = patch.result()
    return members, unplaced


class Xliff(WritableFormat):
    def read(self, file: InputFile) -> Content:
        return self.read_to_patch(file, "source")

    def read_to_patch(self, file: InputFile, column: str) -> Content:
        xml = _Xml(file, parse(file.decoded))
        return _content([xml], _rows_in(xml), column.endswith("source")).decoded_as(document_of(file.decoded))

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        members, unplaced = _patched(content, content.columns[column], edits)
        return Patched(members.get("", file.data), unplaced)


def _package_files(file: InputFile, archive: Archive) -> list[_Xml]:
    members = sorted(n for n in archive.names if n.lower().endswith(".sdlxliff") and not n.startswith("__MACOSX"))
    if not members:
        raise Unreadable("this Trados package holds no SDLXLIFF file.")
    files, tags = [], 0
    for number, member in enumerate(members):
        own = replace(file, data=archive.read(member), progress=file.progress.part(number, len(members)))
        tags += own.data.count(b"<")
        limits.require(tags, limits.XML_TAGS, "XML tags")
        try:
            files.append(_Xml(own, parse(own.decoded), member))
        except Unreadable as error:
            raise Unreadable(f"in {member}, {error}") from error
    return files


class TradosPackage(WritableFormat):
    """A project or return package: an archive of SDLXLIFF files, in a folder for each language."""

    def read(self, file: InputFile) -> Content:
        assert file.archive is not None
        files = _package_files(file, file.archive)
        translations, copies = list[_Found](), list[_Found]()
        for xml in files:
            folder, slash, name = xml.member.replace("\\", "/").partition("/")
            folder, document = (folder, name) if slash else ("", folder)
            rows = [
                found._replace(document=document.rpartition(".")[0], language=found.language or folder or None)
                for found in _with_documents(_rows_in(xml))
            ]
            # The source language's folder has the same documents once more, untranslated.
            is_copy = all(
                folder.lower() == (found.source_language or "-").lower() and not found.row.target.text for found in rows
            )
            (copies if is_copy else translations).extend(rows)
        return _content(files, translations or copies)

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        assert file.archive is not None
        if content.columns[column].role is Role.SOURCE:
            return Patched(file.data, dict.fromkeys(edits, _PACKAGE_SOURCE))
        members, unplaced = _patched(content, content.columns[column], edits)
        return Patched(file.archive.replacing(members), unplaced)
