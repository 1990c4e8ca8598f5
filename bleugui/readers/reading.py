"""Reading one file."""

import codecs
import hashlib
from pathlib import Path

from bleugui.corpus import Column, Origin, ReadOptions, Text
from bleugui.errors import InputError
from bleugui.readers.document import Document


def read_file(path: Path, options: ReadOptions | None = None) -> Document:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"{path}: this is a binary file, or text that is not UTF-8 or UTF-16.") from error
    if "\0" in text:
        raise InputError(f"{path}: this is a binary file, not text.")
    if not text.strip():
        raise InputError(f"{path}: the file is empty.")
    end = "\n" if "\n" in text else "\r"
    segments = tuple(line.removesuffix("\r") for line in text.removesuffix(end).split(end))
    origin = Origin(path, "text", "text", hashlib.sha256(data).hexdigest())
    return Document(path, "text", (Column(path.stem, Text(segments), origin=origin),), ReadOptions(encoding))
