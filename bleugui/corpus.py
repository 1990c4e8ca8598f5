"""Aligned, immutable columns of text."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Role(StrEnum):
    SOURCE = "source"
    REFERENCE = "reference"
    SYSTEM = "system"
    LABEL = "label"


@dataclass(frozen=True)
class Notice:
    """Something about the input that the user should know before trusting a score."""

    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: str | None = None  # the key of the column that it is about
    minor: bool = False  # it hardly moves a score, so it comes after the others


@dataclass(frozen=True, eq=False)
class Text:
    """The segments of one column. Compared by identity, so that results can be cached against it."""

    segments: tuple[str, ...] = field(repr=False)
    edited_from: "Text | None" = None
    edits: Mapping[int, str] = field(default_factory=dict, repr=False)
    serial: int = field(default_factory=count().__next__)  # names this text without keeping it alive

    def __len__(self) -> int:
        return len(self.segments)

    @property
    def delivered(self) -> "Text":
        return self if self.edited_from is None else self.edited_from

    def with_edits(self, edits: Mapping[int, str]) -> "Text":
        """The delivered text with these rows replaced."""
        if not edits:
            return self.delivered
        segments = list(self.delivered.segments)
        for row, segment in edits.items():
            segments[row] = segment
        return Text(tuple(segments), self.delivered, edits)


@dataclass(frozen=True)
class ReadOptions:
    """The user's overrides for reading one file. `None` leaves the choice to the reader."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    quoted: bool | None = None
    header: bool | None = None


@dataclass(frozen=True)
class Layout:
    """How a text file was spelled, so that a corrected copy can be spelled alike."""

    codec: str = "utf-8"
    bom: bool = False
    line_end: str = "\n"
    other_ends: tuple[int, ...] = ()  # rows that end in CRLF among LF lines, or the reverse
    final_line_end: bool = True


@dataclass(frozen=True)
class Origin:
    """Where a column came from, and how to read it again."""

    path: Path
    selector: str
    format: str
    checksum: str
    options: ReadOptions = ReadOptions()
    layout: Layout | None = None
    on_disk: bool = True  # false for pasted text, and for the texts inside a saved comparison


@dataclass(frozen=True)
class Column:
    name: str
    text: Text
    role: Role | None = None
    language: str | None = None
    ids: tuple[str, ...] | None = field(default=None, repr=False)
    origin: Origin | None = None
    notices: tuple[Notice, ...] = ()
    key: str = field(default_factory=lambda: secrets.token_hex(6))  # survives renaming and reloading

    @property
    def segments(self) -> tuple[str, ...]:
        return self.text.segments

    @property
    def title(self) -> str:
        """The name, and a word of warning if the text is no longer what was delivered."""
        return f"{self.name} (edited)" if self.text.edits else self.name

    @property
    def file(self) -> str:
        """How a message names this column's file."""
        if self.origin is None:
            return self.name
        path = str(self.origin.path)
        return path if self.origin.selector == "text" else f"{path}#{self.origin.selector}"

    @property
    def short_file(self) -> str:
        return self.file.replace(str(self.origin.path), self.origin.path.name, 1) if self.origin else self.name

    def shares_file_with(self, other: "Column") -> bool:
        return self is other or bool(self.origin and other.origin and self.origin.path == other.origin.path)

    def with_new_key(self, role: Role) -> "Column":
        """A column of its own, even if the same text is given twice."""
        return replace(self, role=role, key=secrets.token_hex(6))

    def notice(self, code: str, cause: str, line: int | None = None) -> Notice:
        where = str(self.origin.path) if self.origin else self.name
        return Notice(code, f"{self.short_file}: {cause}", where, line, self.key)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Columns of equal length. `lines` gives each row's line number, which skips rows that were left out."""

    columns: tuple[Column, ...]
    lines: Rows
    ids: tuple[str, ...] | None = None
    notices: tuple[Notice, ...] = ()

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

    def line(self, row: int) -> int:
        return int(self.lines[row])

    def rows_near(self, lines: list[int]) -> list[int]:
        """The row of each line or, where it was left out, of a line beside it."""
        rows: list[int] = np.searchsorted(self.lines, lines).clip(max=len(self) - 1).tolist()
        return rows

    def row_of(self, line: int) -> int | None:
        row = int(np.searchsorted(self.lines, line))
        return row if row < len(self) and self.lines[row] == line else None
