"""Writing edits back into a copy of the file that they came from, and making sure that they arrived."""

from collections.abc import Container, Mapping
from dataclasses import replace

from bleugui.formats.base import Content, Edit, FileColumn, InputFile, Patched, WritableFormat
from bleugui.formats.catalog import FORMATS
from bleugui.formats.detect import detect, suffix_of
from bleugui.formats.limits import Unreadable
from bleugui.model.column import Column, Origin
from bleugui.progress import SILENT, Progress
from bleugui.wording import distinct

_CHANGED = "the original no longer reads as it did when it was added"
_READS_OTHERWISE = "The file would not read back with this text, as when it starts or ends with a space."


class NotWritten(Exception):
    """The copy would differ from the original in more than the edits. The message says how."""


def can_write_back(origin: Origin | None) -> bool:
    return origin is not None and any(
        entry.id == origin.format and isinstance(entry.load(), WritableFormat) for entry in FORMATS
    )


def _shape(content: Content) -> list[object]:
    columns = [(column.name, len(column.all_segments), list(column.ids or ())) for column in content.columns]
    return [*columns, list(content.ids or ())]


def _require_same_but(old: FileColumn, new: FileColumn, edited: Container[int]) -> None:
    for row, (was, now) in enumerate(zip(old.all_segments, new.all_segments, strict=True)):
        if now != was and row not in edited:
            raise NotWritten(f"segment {row + 1} of “{old.name}” would change too")
    # A target that was empty may have been given the source's tags, so only those that were there count.
    for row, tags in old.tags.items():
        if [tag.label for tag in tags] != [tag.label for tag in new.tags.get(row, ())]:
            raise NotWritten(f"the tags of segment {row + 1} would change")


def _wrong_rows(before: Content, after: Content, place: int, edits: Mapping[int, Edit]) -> list[int]:
    """The edited rows that did not arrive. Any other difference raises `NotWritten`."""
    # A language of a TMX file may move forward when an early unit gains it.
    order = {column.name: number for number, column in enumerate(before.columns)}
    if len(order) == len(before.columns):
        after = replace(after, columns=sorted(after.columns, key=lambda column: order.get(column.name, -1)))
    if _shape(before) != _shape(after):
        raise NotWritten("its rows or columns would change")
    for number, (old, new) in enumerate(zip(before.columns, after.columns, strict=True)):
        if old != new:
            _require_same_but(old, new, edits if number == place else ())
    written = after.columns[place].all_segments
    return [row for row, edit in edits.items() if written[row] != edit.text]


def _read_again(format: WritableFormat, file: InputFile, data: bytes, before: Content, column: str) -> Content:
    # The choices that were made for the original hold for the copy, whatever its new text would suggest.
    options = replace(before.choices, encoding=before.choices.encoding if before.is_guessed else file.options.encoding)
    options = replace(options, quoted=file.options.quoted, mixed=file.options.mixed)  # a cell may now need quoting
    try:
        return format.read_to_patch(replace(file, data=data, options=options), column)
    except Unreadable as error:
        raise NotWritten(f"it could not be read again: {str(error).rstrip('.')}") from error


def _verified(
    format: WritableFormat, file: InputFile, before: Content, place: int, edits: Mapping[int, Edit]
) -> Patched:
    """The file with those of the edits that read back as they were written."""
    unplaced: dict[int, str] = {}
    while edits:
        patched = format.patch(file, before, place, edits)
        unplaced |= patched.unplaced
        edits = {row: edit for row, edit in edits.items() if row not in unplaced}
        after = _read_again(format, file, patched.data, before, before.columns[place].name)
        wrong = _wrong_rows(before, after, place, edits)
        if edits and not wrong:
            return Patched(patched.data, unplaced)
        unplaced |= dict.fromkeys(wrong, _READS_OTHERWISE)
        edits = {row: edit for row, edit in edits.items() if row not in unplaced}
    return Patched(file.data, unplaced)


def _in_utf8(file: InputFile, format: WritableFormat) -> InputFile:
    if file.decoded.codec == "utf-8":
        return file
    # Without a byte order mark, Excel and many players would go on assuming the old encoding.
    codec = "utf-8" if format.is_plain and not file.decoded.bom else "utf-8-sig"
    return replace(file, data=file.decoded.text.encode(codec), options=replace(file.options, encoding=None))


def patch_file(
    column: Column, edits: Mapping[int, Edit], progress: Progress = SILENT, *, utf8: bool = False
) -> Patched:
    """A copy of the column's file. `column` is as this release reads it, and `edits` are by its rows.

    The file may have gained edits to its other columns since, so that several patches can follow one another.
    """
    origin = column.origin
    assert origin is not None and origin.data is not None
    if not edits and not utf8:
        return Patched(origin.data, {})
    entry, file = detect(InputFile(origin.data, suffix_of(origin.path), origin.options, progress=progress))
    format = entry.load()
    if not isinstance(format, WritableFormat):
        raise NotWritten(_CHANGED)
    stored = file.data
    if utf8 and format.can_be_utf8:
        file = _in_utf8(file, format)
    if format.is_plain:
        edits = {row: Edit(edit.text.replace("\n", " ")) for row, edit in edits.items()}
    before = format.read_to_patch(file, origin.selector)
    names = distinct(found.name for found in before.columns)
    place = names.index(origin.selector) if origin.selector in names else None
    if place is None or tuple(before.columns[place].segments) != column.segments:
        raise NotWritten(_CHANGED)
    patched = _verified(format, file, before, place, edits)
    return Patched(origin.data if patched.data == stored else file.wrap(patched.data), patched.unplaced)
