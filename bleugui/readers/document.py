"""What a reader is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from bleugui.corpus import Column, Layout, Notice, ReadOptions, Role
from bleugui.progress import SILENT, Progress
from bleugui.readers.decoding import Decoded, decode


@dataclass(frozen=True)
class Payload:
    """A file's bytes, and what may help to read them."""

    data: bytes = field(repr=False)
    suffix: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)
    wanted: frozenset[str] = frozenset()  # names that the caller asked for: a row that has one is a header
    alphabet: frozenset[str] = frozenset()  # the characters of the other files
    progress: Progress = SILENT

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.data, self.options.encoding, self.alphabet)


@dataclass(frozen=True)
class Found:
    """A column as a reader finds it."""

    name: str
    segments: Sequence[str]
    role: Role | None = None
    language: str | None = None
    letter: str = ""  # where it stands in a table


@dataclass(frozen=True)
class Content:
    columns: Sequence[Found]
    ids: Sequence[str] | None = None
    remarks: Sequence[tuple[str, str]] = ()  # (code, cause) of notices
    choices: ReadOptions = field(default_factory=ReadOptions)  # those that were made, by the user or the reader
    sheets: Sequence[str] = ()
    layout: Layout | None = None

    def decoded_as(self, decoded: Decoded) -> "Content":
        remarks = list(self.remarks)
        if decoded.guessed:
            remarks.append(
                ("encoding_guessed", f"it is not UTF-8, and was read as {decoded.name}. Check that it reads correctly.")
            )
        return replace(self, remarks=remarks, choices=replace(self.choices, encoding=decoded.name))


@dataclass(frozen=True)
class Document:
    path: Path
    format: str
    columns: tuple[Column, ...]
    choices: ReadOptions
    sheets: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.columns[0].notices

    @property
    def encoding_is_guessed(self) -> bool:
        return any(notice.code == "encoding_guessed" for notice in self.notices)

    @property
    def translations(self) -> list[Column]:
        """The columns that could be a reference or a system's output."""
        found = [column for column in self.columns if column.role not in (Role.SOURCE, Role.LABEL)]
        return found or [column for column in self.columns if column.role is Role.SOURCE] or list(self.columns)
