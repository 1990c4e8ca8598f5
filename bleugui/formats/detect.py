"""Which format a file has: by its content first, and by its name where the content cannot tell."""

import gzip
import re
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from bleugui.formats.archives import Archive, gunzip
from bleugui.formats.base import InputFile
from bleugui.formats.catalog import CSV, FORMATS, TEXT, TSV, XLIFF, FormatEntry
from bleugui.formats.limits import Unreadable
from bleugui.formats.refusals import refuse_binary, refuse_text

# A cell that could be a heading: up to four words that end no sentence, and perhaps more in brackets.
_HEADING = re.compile(
    r'(?<![^,;])"?\s*+(?:[^\s,;.!?(\[“”„«»]++\s*+){1,4}+(?:[(\[][^,;]*+|(?<=\b[Nn][or])\."?)?(?![^,;])'
)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _recognised(file: InputFile) -> FormatEntry | None:
    return next((format for format in FORMATS if format.sign and format.sign(file)), None)


def _is_table(head: str) -> bool:
    """For a file whose name does not say so. Most texts are told by their first line, without the reader of tables."""
    line = next((line[0] for line in re.finditer("[^\r\n]+", head) if line[0].strip()), "")
    if "\t" not in line and "sep=" not in line.lower() and len(_HEADING.findall(line)) < 2:
        return False
    from bleugui.formats.delimited import looks_like_table

    return looks_like_table(head)


def _only_member(archive: Archive, file: InputFile) -> InputFile:
    members = [name for name in archive.names if not name.startswith("__MACOSX")]
    inner = [name for name in members if name.lower().endswith(XLIFF.suffixes)] or members
    if len(inner) != 1:
        raise Unreadable(f"this archive holds {len(inner)} files. Unpack it, then add the files or their folder.")
    [name] = inner

    def wrap(data: bytes) -> bytes:
        return file.wrap(archive.replacing({name: data}))

    return replace(file, data=archive.read(name), suffix=PurePosixPath(name).suffix.lower(), wrap=wrap)


def _require_text(file: InputFile, named: FormatEntry | None) -> None:
    """Refuses what would give nonsense if it were read as lines."""
    if not file.data or file.data.isspace():
        raise Unreadable("the file is empty.")
    head, lacks_signature = file.head.lstrip(), named is not None and named.has_signature
    is_xml = head.startswith("<?xml") or (head.startswith("<") and (lacks_signature or file.suffix == ".xml"))
    if is_xml and file.options.separator != "none":
        if file.root_tag:
            raise Unreadable(
                f"this is XML of an unknown kind (<{file.root_tag}>). TMX, XLIFF, WMT and NIST XML can be read."
            )
        raise Unreadable("this is XML that is damaged or cut short in its first lines.")
    if lacks_signature:
        raise Unreadable(f"it is damaged from its first line on, or is no {file.suffix} file at all.")


def detect(file: InputFile) -> tuple[FormatEntry, InputFile]:
    """The format, and the file with any wrapping taken off."""
    if file.data.startswith(b"\x1f\x8b"):
        file = replace(file, data=gunzip(file.data, file.progress), wrap=partial(gzip.compress, mtime=0))
    if file.archive:
        refuse_binary(file)
    if file.archive and not _recognised(file):
        file = _only_member(file.archive, file)
    recognised = _recognised(file)
    if recognised and recognised.has_signature:
        return recognised, file
    named = next((format for format in FORMATS if file.suffix in format.suffixes), None)
    refuse_binary(file)
    if file.options.separator is None:
        refuse_text(file, is_claimed=bool(recognised or named))
    _require_text(file, named)
    if file.options.separator is not None:
        is_table = file.options.separator != "none" or named in (CSV, TSV)
        return CSV if is_table else TEXT, file
    return recognised or named or (CSV if _is_table(file.head) else TEXT), file
