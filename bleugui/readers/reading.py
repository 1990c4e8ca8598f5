"""Reading files, whatever their format."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from bleugui.corpus import Column, Notice, Origin, ReadOptions, Text
from bleugui.errors import InputError
from bleugui.progress import SILENT, Progress
from bleugui.readers import limits
from bleugui.readers.decoding import alphabet_of
from bleugui.readers.detect import MODULES, detect
from bleugui.readers.document import Content, Document, Payload
from bleugui.readers.limits import Unreadable
from bleugui.readers.names import distinct


@dataclass(frozen=True)
class Request:
    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    wanted: frozenset[str] = frozenset()  # column names, folded to lower case
    pasted: str | None = field(default=None, repr=False)  # text from the clipboard, in place of a file


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable("this is a folder, not a file.")
        size = path.stat().st_size
        limits.require(size, limits.FILE_BYTES, "bytes")
        with path.open("rb") as stream:
            # A pipe has no size, so the limit applies to what comes out of it.
            data = stream.read(size + 1 if size else limits.FILE_BYTES + 1)
        limits.require(len(data), limits.FILE_BYTES, "bytes")
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from error
    except (OSError, ValueError) as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot be read: {cause}.") from error
    return data


def _check(content: Content) -> None:
    limits.require(len(content.columns), limits.COLUMNS, "columns")
    for found in content.columns:
        limits.require(len(found.segments), limits.SEGMENTS, "segments")
        if max(map(len, found.segments), default=0) > limits.SEGMENT_CHARACTERS:
            line = next(n for n, text in enumerate(found.segments, 1) if len(text) > limits.SEGMENT_CHARACTERS)
            raise Unreadable(f"segment {line} is over the limit of {limits.SEGMENT_CHARACTERS:,} characters.")
    if not any(segment.strip() for found in content.columns for segment in found.segments):
        raise Unreadable("the file is empty: it holds no text.")


def read_file(request: Request, alphabet: frozenset[str] = frozenset(), progress: Progress = SILENT) -> Document:
    path, on_disk = request.path, request.pasted is None
    data = read_bytes(path) if request.pasted is None else request.pasted.encode("utf-8", "replace")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if request.pasted is not None:
        suffix = ".tsv" if "\t" in request.pasted else ".txt"
    try:
        format, payload = detect(Payload(data, suffix, request.options, request.wanted, alphabet, progress))
        content: Content = import_module(f"bleugui.readers.formats.{MODULES[format]}").read(payload)
        _check(content)
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from error
    if content.choices.separator in ("tab", "comma", "semicolon", "bar"):
        format = "tsv" if content.choices.separator == "tab" else "csv"
    # Reading it again must find the same header and sheet, even with no name to look for.
    options = (
        replace(request.options, header=content.choices.header, sheet=content.choices.sheet)
        if request.wanted
        else request.options
    )
    origin = Origin(path, "", format, hashlib.sha256(data).hexdigest(), options, content.layout, on_disk)
    notices = tuple(Notice(code, f"{path.name}: {cause}", str(path)) for code, cause in content.remarks)
    ids = None if content.ids is None else tuple(distinct(content.ids))
    columns = tuple(
        Column(
            name, Text(tuple(found.segments)), found.role, found.language, ids, replace(origin, selector=name), notices
        )
        for found, name in zip(content.columns, distinct(found.name for found in content.columns), strict=True)
    )
    letters = tuple(found.letter for found in content.columns)
    return Document(path, format, columns, content.choices, tuple(content.sheets), letters)


def read_files(
    requests: Sequence[Request], loaded: Iterable[Column] = (), progress: Progress = SILENT
) -> list[Document | InputError]:
    """Each file, or why it cannot be read. An unknown encoding is guessed from the letters of the others."""

    def attempt(place: int, alphabet: frozenset[str] = frozenset()) -> Document | InputError:
        part = progress.named(f"Reading {requests[place].path.name}").part(place, len(requests))
        part.report(0)
        try:
            return read_file(requests[place], alphabet, part)
        except InputError as error:
            return error

    results = [attempt(place) for place in range(len(requests))]
    documents = {place: result for place, result in enumerate(results) if isinstance(result, Document)}
    if guessed := [place for place, document in documents.items() if document.encoding_is_guessed]:
        columns = (*loaded, *(column for document in documents.values() for column in document.columns))
        certain = (column for column in columns if all(notice.code != "encoding_guessed" for notice in column.notices))
        if alphabet := alphabet_of(column.segments for column in certain):
            for place in guessed:
                results[place] = attempt(place, alphabet)
    return results


def or_raise(results: Iterable[Document | InputError]) -> list[Document]:
    documents = []
    for result in results:
        if isinstance(result, InputError):
            raise result
        documents.append(result)
    return documents
