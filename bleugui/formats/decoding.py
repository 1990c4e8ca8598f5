"""Bytes to text, for every format.

chardet is asked only about a file that says nothing of itself. It would read UTF-8 with one damaged byte as another
encoding, and it does not know the charset in a PO header.
"""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bleugui.formats.limits import Unreadable

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# What a file that is not Unicode may be taken for. Any other encoding has to be named.
LEGACY = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "gb18030": "Simplified Chinese",
    "cp932": "Japanese (Shift-JIS)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp874": "Thai (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "shift_jis": "Japanese (Shift-JIS, strict)",
    "euc_jp": "Japanese (EUC)",
    "iso8859-2": "Central European (ISO)",
    "iso8859-15": "Western European (ISO)",
    "koi8-r": "Cyrillic (KOI8)",
    "mac-roman": "Western European (Mac)",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x80-\x84\x86-\x9f]")
_XML_DECLARATION = re.compile(rb"""\s*+<\?xml\s(?:[^>]*?encoding\s*=\s*["']([\w.:-]+))?""")
_PO_HEADER = re.compile(rb'msgid\s*+""\s*+msgstr((?:\s*+"(?:[^"\\]++|\\.)*+")++)')


@dataclass(frozen=True)
class Decoded:
    data: bytes = field(repr=False)
    text: str = field(repr=False)
    codec: str
    bom: bool = False
    guessed: bool = False
    mislabelled_as: str | None = None  # the encoding that a file in UTF-8 wrongly declares

    @property
    def name(self) -> str:
        name = re.sub(r"^cp(125\d)$", r"windows-\1", self.codec)
        return name[:6] if self.bom else name


def codec_named(name: str) -> str:
    """Python's name for this encoding."""
    try:
        b" ".decode(name, "ignore")  # rejects codecs that are no text encodings, such as hex
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise Unreadable(f"the encoding {name!r} is unknown. Try utf-8, utf-16, windows-1252 or shift_jis.") from error
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(codec, codec)


def _declared(data: bytes) -> str | None:
    """The encoding that an XML declaration or a PO header names, if Python knows it."""
    name = b""
    if declaration := _XML_DECLARATION.match(data):
        name = declaration[1] or b"utf-8"
    elif (header := _PO_HEADER.search(data)) and (
        charset := re.search(rb"charset=([\w.:-]+)", re.sub(rb'"\s*"', b"", header[1]))
    ):
        name = charset[1]
    with suppress(Unreadable):
        codec = codec_named(name.decode())
        # The name was found in single bytes, so the file is not UTF-16, whatever it says.
        return "utf-8" if codec.startswith(("utf-16", "utf-32")) else codec
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    """Other encodings seldom give valid UTF-8 letters, so no other would read such a file rightly."""
    text = data.decode("utf-8", "surrogateescape")
    broken = len(data) - len(text.encode("utf-8", "ignore"))
    letters = len(text) - len(text.encode("ascii", "ignore")) - broken
    return letters > 1.5 * broken


def _binary(text: str) -> Unreadable:
    if "\0" not in text:
        return Unreadable("this is a binary file, not text.")
    line = text.count("\n", 0, text.index("\0")) + 1
    return Unreadable(
        f"this is a binary file, or a damaged one: line {line} has a zero byte. If it is UTF-16, choose that encoding."
    )


def _decoded(data: bytes, codec: str, bom: bytes = b"") -> Decoded:
    try:
        text = data[len(bom) :].decode(codec)
    except UnicodeError as error:
        start, end = len(bom) + getattr(error, "start", 0), len(bom) + getattr(error, "end", 0)
        line = data[:start].decode(codec, "ignore").count("\n") + 1
        cause = "ends in the middle of a character" if end >= len(data) else f"is not valid {codec}"
        raise Unreadable(f"line {line} {cause}. The file is damaged, or has another encoding.") from error
    head = text[:4096]
    if "\0" in text or len(_CONTROL.findall(head)) > max(0.05 * len(head), 4):
        raise _binary(text)
    return Decoded(data, text, codec, bool(bom))


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text, in the encoding that is given, or else in the one that the bytes show, declare or suggest."""
    codec = codec_named(encoding) if encoding else None
    for bom, marked in _BOMS.items():
        if data.startswith(bom) and (codec is None or codec.startswith("utf")):
            return _decoded(data, marked, bom)
    if codec:
        return _decoded(data, codec)
    if b"\0" in data:  # UTF-16 can pass for UTF-8 with zero bytes
        return _guessed(data)
    declared = _declared(data)
    if data.isascii():
        return _decoded(data, declared or "utf-8")
    try:
        return replace(_decoded(data, "utf-8"), mislabelled_as=None if declared == "utf-8" else declared)
    except Unreadable:
        if _is_mostly_utf8(data):
            raise
    return _decoded(data, declared) if declared else _guessed(data)


def _guessed(data: bytes) -> Decoded:
    import chardet

    # Most Windows files are valid ISO-8859-15 too, which has no curly marks to write back.
    candidates = [*_BOMS.values(), *(codec for codec in LEGACY if codec != "iso8859-15")]
    name = chardet.detect(data, max_bytes=len(data), include_encodings=candidates, compat_names=False)["encoding"]
    if name is None:
        raise _binary(data.decode("latin-1"))
    codec = codec_named(name)
    return replace(_decoded(data, codec), guessed=not codec.startswith("utf"))
