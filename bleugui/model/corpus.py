"""Aligned, immutable columns of text."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bleugui.model.column import Column, Role
from bleugui.model.notice import Notice
from bleugui.model.tags import Tag, Tags, tags_in
from bleugui.model.text import Rows, Text

T = TypeVar("T")


class Document(NamedTuple):
    """One text of a language, such as a chapter, and where it lies in the corpus."""

    key: str  # as `Column.document` has it
    name: str
    rows: range
    lines: range


class RowMap(NamedTuple):
    """Where each row of one column came from."""

    documents: Mapping[str, Column]  # as they were read, by `Document.key`
    own_rows: NDArray[np.int32]  # the place in its document's `all_segments`; -1 for a gap, or a joined or split row
    own_lines: NDArray[np.int32]  # the line of its file where it starts


class Place(NamedTuple):
    """Where a vendor would look for a segment."""

    file: str
    line: int


@dataclass(frozen=True, eq=False)
class Corpus:
    """Columns of equal length. `lines` gives each row's line number, which skips rows that were left out."""

    columns: tuple[Column, ...]
    lines: Rows
    ids: tuple[str, ...] | None = None
    notices: tuple[Notice, ...] = ()
    documents: tuple[Document, ...] = ()
    row_maps: Mapping[str, RowMap] = field(default_factory=dict)  # by the column's key

    def __len__(self) -> int:
        return len(self.lines)

    def _having(self, role: Role) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.role is role)

    @cached_property
    def references(self) -> tuple[Column, ...]:
        return self._having(Role.REFERENCE)

    @cached_property
    def systems(self) -> tuple[Column, ...]:
        return self._having(Role.SYSTEM)

    @cached_property
    def labels(self) -> tuple[Column, ...]:
        return self._having(Role.LABEL)

    @cached_property
    def source(self) -> Column | None:
        return next(iter(self._having(Role.SOURCE)), None)

    @cached_property
    def guides(self) -> tuple[Column, ...]:
        """What an output is held against: the source, if there is one, and then the references."""
        return (*self._having(Role.SOURCE)[:1], *self.references)

    @cached_property
    def by_key(self) -> dict[str, Column]:
        return {column.key: column for column in self.columns}

    def document_at(self, row: int) -> Document:
        return self.documents[bisect_right(self.documents, row, key=lambda document: document.rows.start) - 1]

    def file_at(self, column: Column, row: int) -> Column | None:
        """Returns the column as it was read from this row's file, or `None` if it lacks that document."""
        return self.row_maps[column.key].documents.get(self.document_at(row).key)

    def own_row(self, column: Column, row: int) -> int | None:
        own = int(self.row_maps[column.key].own_rows[row])
        return own if own >= 0 else None

    def place_of(self, column: Column, row: int) -> Place:
        own = self.file_at(column, row)
        line = int(self.row_maps[column.key].own_lines[row])
        return Place(own.file_name if own else self.document_at(row).name, line)

    def line_in_words(self, column: Column, row: int) -> str:
        """Returns the line's number for a message. Among several documents it is its own file's, as in "3 of b.po"."""
        file, line = self.place_of(column, row)
        return f"{line} of {file}" if len(self.documents) > 1 else str(self.line(row))

    def refused_rows(self, column: Column) -> list[int]:
        """Returns those that are empty only because its file for their document could not be used."""
        lines = [each.line for each in self.notices if each.code == "document_refused" and each.column == column.key]
        return [row for document in self.documents if document.lines.start in lines for row in document.rows]

    def is_locked(self, column: Column, row: int) -> bool:
        return row in self.by_key[column.key].locked

    def tags_to_keep(self, column: Column, row: int) -> Tags:
        """Those that an edit must place: the delivered ones, or the source's if its own file has no translation yet."""
        own, source = column.tags.get(row, ()), self.source
        if own or column.text.delivered.segments[row] or source is None:
            return own
        file, source_file = self.file_at(column, row), self.file_at(source, row)
        if not (file and source_file and file.shares_file_with(source_file)):
            return own
        return tuple(Tag(0, tag.label) for tag in source.tags.get(row, ()))

    def tags_at(self, column: Column, row: int) -> Tags:
        """A segment's inline tags, where they are in its text as it now reads."""
        if row not in column.text.edits:
            return column.tags.get(row, ())
        _, offsets = column.text.typed.get(row, ("", None))
        return tags_in(
            column.segments[row], self.tags_to_keep(column, row), column.text.delivered.segments[row], offsets
        )

    def column_with(self, text: Text) -> Column | None:
        """The one that this text is, or is an edited form of."""
        return next((column for column in self.columns if column.text.delivered is text.delivered), None)

    def line(self, row: int) -> int:
        return int(self.lines[row])

    def rows_near(self, lines: list[int]) -> list[int]:
        """The row of each line or, where it was left out, of a line beside it."""
        rows: list[int] = np.searchsorted(self.lines, lines).clip(max=len(self) - 1).tolist()
        return rows

    def by_row(self, by_line: Mapping[int, T]) -> dict[int, T]:
        return dict(zip(self.rows_near(list(by_line)), by_line.values(), strict=True))

    def row_of(self, line: int) -> int | None:
        row = int(np.searchsorted(self.lines, line))
        return row if row < len(self) and self.lines[row] == line else None
