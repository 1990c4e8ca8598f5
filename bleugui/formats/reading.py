"""Reading files, whatever their format."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bleugui.errors import InputError
from bleugui.files import file_holding
from bleugui.formats import limits
from bleugui.formats.archives import member_of
from bleugui.formats.base import Content, FileColumn, InputFile, ParsedFile, WritableFormat
from bleugui.formats.detect import detect, suffix_of
from bleugui.formats.limits import Unreadable
from bleugui.model.column import Column, Origin, ReadOptions, Role
from bleugui.model.notice import Notice
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.wording import distinct

_LARGE = 1_000_000  # bytes


@dataclass(frozen=True)
class Request:
    path: Path
    options: ReadOptions = field(default_factory=ReadOptions)
    wanted: frozenset[str] = frozenset()  # column names, folded to lower case
    pasted: str | None = field(default=None, repr=False)  # text from the clipboard, in place of a file


def read_bytes(path: Path) -> bytes:
    """A path may go on inside a ZIP archive, as in `Cora.zip/de.txt`."""
    try:
        if (archive := file_holding(path)) != path:
            return member_of(archive, path.relative_to(archive).as_posix())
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


def _source_place(columns: Sequence[FileColumn], part: str) -> int | None:
    """The column that is named as the source or, where columns are named by language, the first language."""
    named = [place for place, found in enumerate(columns) if found.role is Role.SOURCE and found.part == part]
    languages = {place: found.language[:2].lower() for place, found in enumerate(columns) if found.language}
    return next(iter(named or (languages if len(set(languages.values())) > 1 else ())), None)


def _columns(content: Content, origin: Origin) -> list[Column]:
    path = origin.path
    notices = tuple(Notice(code, f"{path.name}: {cause}", str(path)) for code, cause in content.notices)
    texts = [tuple(found.segments) for found in content.columns]
    names = distinct(found.name for found in content.columns)
    # The columns of a part share one tuple of ids and one of sources, which are then saved once.
    ids: dict[str, tuple[str, ...] | None] = {}
    sources: dict[str, tuple[str, ...] | None] = {}
    columns = []
    for found, name, segments in zip(content.columns, names, texts, strict=True):
        part = found.part
        if part not in ids:
            own_ids, source = found.ids or content.ids, _source_place(content.columns, part)
            ids[part] = None if own_ids is None else tuple(distinct(own_ids))
            sources[part] = None if source is None else tuple(found.sources or texts[source])
        column = Column(
            name=name,
            text=Text(segments),
            role=found.role,
            language=found.language,
            ids=ids[part],
            origin=replace(origin, selector=name),
            notices=notices,
            proofing_language=found.proofing_language,
            tags=found.tags,
            sources=sources[part],
            further_forms=found.further_forms,
            plurals=found.plurals,
            entries=found.entries,
            locked=found.locked,
            locked_words=found.locked_words,
            times=found.times,
            review=found.review,
        )
        columns.append(column)
    return columns


def read_file(request: Request, progress: Progress = SILENT) -> ParsedFile:
    """The file's columns. Raises `InputError` with its name and the cause."""
    data = read_bytes(request.path) if request.pasted is None else request.pasted.encode("utf-8", "replace")
    # Write-back reads a large file from disk again. The bytes of a small one are kept, in case it is gone by then.
    is_left_on_disk = len(data) > _LARGE and request.pasted is None and request.path.is_file()
    return read_data(data, request, progress, keep=not is_left_on_disk)


def read_data(data: bytes, request: Request, progress: Progress = SILENT, *, keep: bool = True) -> ParsedFile:
    """As `read_file`, for bytes that are at hand."""
    path, on_disk = request.path, request.pasted is None
    suffix = suffix_of(path)
    if request.pasted is not None:
        suffix = ".tsv" if "\t" in request.pasted else ".txt"
    try:
        entry, file = detect(InputFile(data, suffix, request.options, request.wanted, progress))
        reader = entry.load()
        content = reader.read(file)
        _check(content)
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from error
    # In a workbook too, an MQM table has a row for each error, so nothing can be written back into it.
    format = "mqm" if any(found.review for found in content.columns) else entry.id
    if content.choices.separator in ("tab", "comma", "semicolon", "bar"):
        format = "tsv" if content.choices.separator == "tab" else "csv"
    # Reading it again must find the same header and sheet, even with no name to look for.
    options = (
        replace(request.options, header=content.choices.header, sheet=content.choices.sheet)
        if request.wanted
        else request.options
    )
    original = data if keep and isinstance(reader, WritableFormat) else None
    origin = Origin(path, "", format, hashlib.sha256(data).hexdigest(), options, on_disk=on_disk, data=original)
    letters, parts = tuple(found.letter for found in content.columns), tuple(found.part for found in content.columns)
    columns = tuple(_columns(content, origin))
    hidden = frozenset(columns[number].name for number in content.hidden)
    return ParsedFile(path, format, columns, content.choices, tuple(content.sheets), letters, parts, hidden)


def read_sheets(path: Path, options: ReadOptions) -> dict[str, list[list[str]]]:
    """Returns a table's cells as they stand, by sheet, with no guess at what they are. Any other file has none."""
    from bleugui.formats.delimited import Csv
    from bleugui.formats.spreadsheet import Workbook

    try:
        entry, file = detect(InputFile(read_bytes(path), suffix_of(path), options))
        reader = entry.load()
        if isinstance(reader, Workbook):
            return reader.stored_sheets(file)
        return {"": reader.stored_rows(file)} if isinstance(reader, Csv) else {}
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from error


def read_files(requests: Sequence[Request], progress: Progress = SILENT) -> list[ParsedFile | InputError]:
    """Each file, or why it cannot be read."""
    results: list[ParsedFile | InputError] = []
    for place, request in enumerate(requests):
        part = progress.named(f"Reading {request.path.name}").part(place, len(requests))
        part.report(0)
        try:
            results.append(read_file(request, part))
        except InputError as error:
            results.append(error)
    return results


def read_together(
    requests: Sequence[Request], progress: Progress = SILENT
) -> list[tuple[Request, ParsedFile | InputError]]:
    """Each file, with the request that read it.

    An encoding that is given for several files applies to those that need one: the others may well be UTF-8.
    """
    tries = list(requests)
    if len(requests) > 1 and len({request.options for request in requests}) == 1:
        tries = [replace(request, options=replace(request.options, encoding=None)) for request in requests]
    results = read_files(tries, progress)
    for place, (request, result) in enumerate(zip(requests, results, strict=True)):
        if request != tries[place] and (isinstance(result, InputError) or result.encoding_is_guessed):
            tries[place], [results[place]] = request, read_files([request])
    return list(zip(tries, results, strict=True))
