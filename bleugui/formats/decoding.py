"""Bytes to text, for every format. chardet says which encoding they have."""

import codecs
import re
from dataclasses import dataclass, field, replace

import chardet

from bleugui.formats.limits import Unreadable

_WITH_BOM = ("utf-8-sig", "utf-16", "utf-32")
_OTHER_ORDER = {"utf-16-le": "utf-16-be", "utf-16-be": "utf-16-le", "utf-32-le": "utf-32-be", "utf-32-be": "utf-32-le"}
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
# Most Windows files are valid ISO-8859-15 too, which has no curly marks to write back.
_CANDIDATES = ("ascii", "utf-8", *_WITH_BOM, *_OTHER_ORDER, *(codec for codec in LEGACY if codec != "iso8859-15"))
END_OF_FILE = "\x1a"  # as old Windows programs mark it


@dataclass(frozen=True)
class Decoded:
    data: bytes = field(repr=False)
    text: str = field(repr=False)
    codec: str
    bom: bool = False
    chosen: bool = False  # by the user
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


def _read(data: bytes, codec: str) -> Decoded:
    if codec in _OTHER_ORDER and data.startswith("\ufeff".encode(_OTHER_ORDER[codec])):
        codec = _OTHER_ORDER[codec]  # chardet does not name the byte order, which a corrected copy has to keep
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].decode(codec, "ignore").count("\n") + 1
        is_cut = getattr(error, "end", 0) >= len(data)
        cause = "ends in the middle of a character" if is_cut else f"is not valid {codec}"
        raise Unreadable(f"line {line} {cause}. The file is damaged, or has another encoding.") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(
            f"this is a binary file, or a damaged one: line {line} has a zero byte. "
            "If it is UTF-16, choose that encoding."
        )
    return Decoded(data, text.removeprefix("\ufeff"), codec, bom=text.startswith("\ufeff"))


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes chardet guess another encoding, which would garble every other letter of the file."""
    text = data.decode("utf-8", "ignore")
    broken, letters = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return not broken or letters > 1.5 * broken or text.startswith("\ufeff")


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in the encoding that chardet finds, or in the one that is given if the file has no byte order mark."""
    body = data.removesuffix(END_OF_FILE.encode())
    found = chardet.detect(body, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, compat_names=False)["encoding"]
    if encoding and found not in _WITH_BOM:
        return replace(_read(data, codec_named(encoding)), chosen=True)
    if found is None:
        raise Unreadable("this is a binary file, or a damaged one. If it is sound text, choose its encoding.")
    if not found.startswith("utf") and _is_mostly_utf8(data):  # ASCII too
        found = "utf-8"
    return replace(_read(data, codec_named(found)), guessed=not found.startswith("utf"))


def as_declared(decoded: Decoded, encoding: str) -> Decoded:
    """The file as its own header says to read it. The user's choice, and bytes that are plainly Unicode, count more."""
    try:
        codec = codec_named(encoding)
    except Unreadable:  # such as the word CHARSET in a template
        return decoded
    if codec.startswith(("utf-16", "utf-32")):  # had it been so, chardet would have found it
        codec = "utf-8"
    if decoded.chosen or decoded.bom or (codec == decoded.codec and not decoded.guessed):
        return decoded
    if decoded.guessed or (decoded.codec == "utf-8" and decoded.text.isascii()):
        return _read(decoded.data, codec)
    return replace(decoded, mislabelled_as=codec if decoded.codec == "utf-8" else None)
