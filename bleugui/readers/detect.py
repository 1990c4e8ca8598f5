"""Which format a file has: by its content first, and by its name where the content cannot tell."""

import json
import re
from dataclasses import replace
from pathlib import PurePosixPath

from bleugui.readers.archives import Archive, gunzip
from bleugui.readers.decoding import decode
from bleugui.readers.document import Payload
from bleugui.readers.formats.delimited import looks_like_table
from bleugui.readers.formats.srt import TIMING
from bleugui.readers.limits import Unreadable

# Each format's module under `formats`, imported when it is first needed.
MODULES = {
    "text": "text", "tsv": "delimited", "csv": "delimited", "xlsx": "spreadsheet", "xls": "spreadsheet",
    "ods": "spreadsheet", "jsonl": "jsonl", "tmx": "tmx", "xliff": "xliff", "wmt-xml": "wmt_xml",
    "nist-xml": "nist_xml", "sgml": "sgml", "po": "po", "srt": "srt", "docx": "docx",
}  # fmt: skip
_BY_ROOT = {"tmx": "tmx", "xliff": "xliff", "dataset": "wmt-xml", "mteval": "nist-xml"} | dict.fromkeys(
    ("srcset", "refset", "tstset"), "sgml"
)
_BY_SUFFIX = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".srt": "srt", ".po": "po", ".pot": "po"} | dict.fromkeys(
    (".jsonl", ".ndjson", ".json"), "jsonl"
)
_XML_SUFFIXES = (".xml", ".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
_ROOT = re.compile(r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)\s*)*+<(?:\w+:)?([\w-]+)", re.DOTALL)
_PO = re.compile(r'\A(?:\s*#.*\n)*+\s*(?:msgctxt|msgid)\s+"')
_UNSUPPORTED = {b"%PDF-": "a PDF", b"{\\rtf": "an RTF"}


def _unzipped(payload: Payload) -> tuple[str | None, Payload]:
    archive = Archive(payload.data)
    for part, name in (
        ("word/document.xml", "docx"),
        ("xl/workbook.xml", "xlsx"),
        ("xl/workbook.bin", "xlsx"),
        ("content.xml", "ods"),
    ):
        if part in archive.names:
            return name, payload
    members = [name for name in archive.names if not name.startswith("__MACOSX")]
    inner = [name for name in members if name.lower().endswith((".mqxliff", ".xlf", ".xliff"))] or members
    if len(inner) != 1:
        raise Unreadable(f"this archive holds {len(inner)} files. Unpack it, then add the files or their folder.")
    return None, replace(payload, data=archive.read(inner[0]), suffix=PurePosixPath(inner[0]).suffix.lower())


def _head(data: bytes) -> str:
    """Enough text to recognise a format by, whatever its encoding turns out to be."""
    head = data[:60_000]
    if b"\0" not in head:
        return head.decode("utf-8-sig", "replace")
    for cut in range(4):  # the head may end inside a character
        try:
            return decode(head[: len(head) - cut]).text
        except Unreadable:
            continue
    return ""


def _is_json_record(line: str) -> bool:
    try:
        return line.lstrip().startswith('{"') and bool(json.loads(line))
    except (ValueError, RecursionError):
        return False


def _text_format(payload: Payload) -> str:
    head, suffix = _head(payload.data), payload.suffix
    root = _ROOT.match(head)
    if root and root[1].lower() in _BY_ROOT:
        return _BY_ROOT[root[1].lower()]
    if head.lstrip().startswith("<?xml") or (suffix in _XML_SUFFIXES and head.lstrip().startswith("<")):
        what = f"of an unknown kind (<{root[1]}>)" if root else "that is damaged or cut short in its first lines"
        raise Unreadable(f"this is XML {what}. TMX, XLIFF, WMT and NIST XML can be read.")
    if suffix in (*_XML_SUFFIXES[1:], ".xlsx", ".ods", ".docx", ".mqxlz"):
        raise Unreadable(f"it is damaged from its first line on, or is no {suffix} file at all.")
    first = head.lstrip().split("\n", 2)[:2]
    if payload.options.separator is not None:
        return "text" if payload.options.separator == "none" and suffix not in (".csv", ".tsv") else "csv"
    if _PO.match(head):
        return "po"
    if len(first) == 2 and first[0].strip().isdecimal() and TIMING.match(first[1]):
        return "srt"
    if _is_json_record(first[0]):
        return "jsonl"
    return _BY_SUFFIX.get(suffix) or ("csv" if looks_like_table(head) else "text")


def detect(payload: Payload) -> tuple[str, Payload]:
    """The format, and the payload with any wrapping taken off."""
    if payload.data.startswith(b"\x1f\x8b"):
        payload = replace(payload, data=gunzip(payload.data, payload.progress))
    if payload.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        name, payload = _unzipped(payload)
        if name:
            return name, payload
    if payload.data.startswith(b"\xd0\xcf\x11\xe0"):
        if payload.suffix == ".doc":
            raise Unreadable("this is Word's old format. Save it as .docx.")
        return "xls", payload
    for start, kind in _UNSUPPORTED.items():
        if payload.data.startswith(start):
            raise Unreadable(f"this is {kind} file, a binary format that cannot be read. Save it as .docx or as text.")
    if not payload.data or payload.data.isspace():
        raise Unreadable("the file is empty.")
    return _text_format(payload), payload
