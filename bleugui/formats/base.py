"""What a format is, what its reader is given, and what it gives back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bleugui.formats.archives import Archive
from bleugui.formats.decoding import Decoded, decode
from bleugui.formats.limits import Unreadable
from bleugui.model.column import Column, FileEntry, Plural, PluralForm, ReadOptions, Role
from bleugui.model.notice import Notice
from bleugui.model.review import NO_REVIEW, Review
from bleugui.model.spans import Span
from bleugui.model.tags import Tags
from bleugui.progress import SILENT, Progress

_HEAD = 60_000
_ROOT = re.compile(r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)\s*)*+<(?:\w+:)?([\w-]+)", re.DOTALL)
_MISLABELLED = (
    "it declares the encoding {declared}, but is UTF-8, and was read as that. "
    "Change the declaration to UTF-8, or other programs will garble its letters."
)


@dataclass(frozen=True)
class InputFile:
    """A file's bytes, and what may help to read them."""

    data: bytes = field(repr=False)
    suffix: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)
    wanted: frozenset[str] = frozenset()  # names that the caller asked for: a row that has one is a header
    progress: Progress = SILENT
    wrap: Callable[[bytes], bytes] = bytes  # puts new bytes into the archive that these were taken from

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.data, self.options.encoding)

    @cached_property
    def archive(self) -> Archive | None:
        return Archive(self.data) if self.data.startswith((b"PK\x03\x04", b"PK\x05\x06")) else None

    def has_part(self, name: str) -> bool:
        return self.archive is not None and name in self.archive.names

    @cached_property
    def head(self) -> str:
        """Enough text to recognise a format by, even if the file is damaged. An archive has none."""
        if self.archive:
            return ""
        with suppress(Unreadable):
            return self.decoded.text[:_HEAD]
        return self.data[:_HEAD].decode("utf-8-sig", "replace")  # its reader says what is wrong with it

    @cached_property
    def root_tag(self) -> str:
        """The name of the first XML or SGML element, in lower case."""
        root = _ROOT.match(self.head)
        return root[1].lower() if root else ""


@dataclass(frozen=True)
class FileColumn:
    """A column as a reader finds it."""

    name: str
    segments: Sequence[str]
    role: Role | None = None
    language: str | None = None
    letter: str = ""  # where it stands in a table
    tags: Mapping[int, Tags] = field(default_factory=dict)  # by row, for the rows that have some
    proofing_language: str | None = None
    further_forms: tuple[PluralForm, ...] = ()
    plurals: Mapping[int, Plural] = field(default_factory=dict)  # by row, for the first form of a plural entry
    locked: frozenset[int] = frozenset()  # the rows that the file forbids to change
    locked_words: Mapping[int, tuple[Span, ...]] = field(default_factory=dict)  # the like in other rows
    entries: Mapping[int, FileEntry] = field(default_factory=dict)  # by row, where the file says any of it
    sources: Sequence[str] | None = None  # what lines it up with other files, if not the file's source column
    part: str = ""  # where each target language of the file has rows of its own, the one that it belongs to
    ids: Sequence[str] | None = None  # those of its part
    times: tuple[str, ...] = ()  # when each subtitle is shown
    review: Review = NO_REVIEW  # the errors that the file marks

    @property
    def all_segments(self) -> tuple[str, ...]:
        """With the further plural forms at the end, as edits are numbered."""
        return (*self.segments, *(form.text for form in self.further_forms))


@dataclass(frozen=True)
class Content:
    columns: Sequence[FileColumn]
    ids: Sequence[str] | None = None
    notices: Sequence[tuple[str, str]] = ()  # (code, cause) of notices
    choices: ReadOptions = field(default_factory=ReadOptions)  # those that were made, by the user or the reader
    sheets: Sequence[str] = ()
    hidden: Sequence[int] = ()  # for a sheet, which of the columns it hides
    table_rows: Sequence[int] = ()  # for a table, the row of its sheet that each segment is in, from 0
    parsed: object = field(default=None, repr=False, compare=False)  # what spares `patch` a second parse

    @property
    def is_guessed(self) -> bool:
        return any(code == "encoding_guessed" for code, _ in self.notices)

    def decoded_as(self, decoded: Decoded) -> "Content":
        """With the encoding among its choices, and a notice if that was in doubt."""
        notices = list(self.notices)
        if decoded.guessed:
            notices.append(
                ("encoding_guessed", f"it is not UTF-8, and was read as {decoded.name}. Check that it reads correctly.")
            )
        if decoded.mislabelled_as:
            notices.append(("encoding_mislabelled", _MISLABELLED.format(declared=decoded.mislabelled_as)))
        return replace(self, notices=notices, choices=replace(self.choices, encoding=decoded.name))


class Format(ABC):
    """The reader of a kind of file. `catalog.FORMATS` names it."""

    @abstractmethod
    def read(self, file: InputFile) -> Content:
        """The file's columns. Raises `Unreadable` with the cause."""


class Edit(NamedTuple):
    """A segment's new text. `tag_offsets` say where its tags are in it, if the user has seen them there."""

    text: str
    tag_offsets: tuple[int, ...] | None = None


class Unplaceable(Exception):
    """One edit cannot be written without a guess. The message is a sentence that tells the user why."""


class LacksCharacter(Exception):
    """The file's encoding cannot store a character of an edit."""

    def __init__(self, character: str, line: int, codec: str) -> None:
        super().__init__(character, line, codec)
        self.character, self.line, self.codec = character, line, codec


@dataclass(frozen=True)
class Patched:
    data: bytes
    unplaced: Mapping[int, str]  # by row, why an edit is not in it


class WritableFormat(Format):
    can_be_utf8 = False  # its files declare no encoding, so a copy may be given another
    is_plain = False  # a segment is a line, with nothing around it

    def read_to_patch(self, file: InputFile, column: str) -> Content:
        """As `read`. To save time it may leave blank the columns that a patch of this one cannot reach."""
        return self.read(file)

    @abstractmethod
    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        """The file with these rows of one column changed, and all else as it was. `content` is what `read` gave.

        `patching.py` reads the result again, and makes sure of that.
        """


@dataclass(frozen=True)
class ParsedFile:
    path: Path
    format: str
    columns: tuple[Column, ...]
    choices: ReadOptions
    sheets: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()  # each column's `FileColumn.part`
    hidden: frozenset[str] = frozenset()  # the names of the columns that its sheet hides

    def by_language(self) -> list["ParsedFile"]:
        """A file for each target language that has rows of its own here. Any other file gives itself."""
        if not any(self.parts):
            return [self]
        files = []
        for part in dict.fromkeys(self.parts):
            columns = tuple(column for column, own in zip(self.columns, self.parts, strict=True) if own == part)
            files.append(replace(self, columns=columns, letters=("",) * len(columns), parts=()))
        return files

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
