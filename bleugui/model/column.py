"""A column of text, with its role and where it came from."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from bleugui.model.finding import Finding
from bleugui.model.notice import Notice
from bleugui.model.review import NO_REVIEW, Review
from bleugui.model.spans import Span, carried
from bleugui.model.tags import Tags
from bleugui.model.text import Text


class Role(StrEnum):
    SOURCE = "source"
    REFERENCE = "reference"
    SYSTEM = "system"
    LABEL = "label"

    @property
    def label(self) -> str:
        """The word that users read. The value is the one that is saved."""
        return "vendor" if self is Role.SYSTEM else self.value


GUIDES = (Role.SOURCE, Role.REFERENCE)  # what a vendor's text is held against


@dataclass(frozen=True)
class ReadOptions:
    """The user's overrides for reading one file. `None` leaves the choice to the reader."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    quoted: bool | None = None
    header: bool | None = None
    mixed: bool | None = None  # an XLIFF file's languages are one text, as a saved comparison of version 2 has them


@dataclass(frozen=True)
class Origin:
    """Where a column came from, and how to read it again."""

    path: Path
    selector: str
    format: str
    checksum: str
    options: ReadOptions = ReadOptions()
    on_disk: bool = True  # false for pasted text, and for the texts inside a saved comparison
    data: bytes | None = field(default=None, repr=False)  # the file itself, if corrections can be written into it
    is_held: bool = False  # `data` came from a saved comparison, which may have the only copy

    @property
    def has_place(self) -> bool:
        """Whether `path` says where the file was. A saved comparison from elsewhere gives only its name."""
        return self.on_disk or self.path.is_absolute()


class Plural(NamedTuple):
    """What a plural form translates."""

    singular: str
    plural: str
    is_for_one_number: bool  # so it may spell that number out, as the Hebrew for "two days" does


class FileEntry(NamedTuple):
    """What a file says about a translation that may keep it from shipping. A limit of 0 is none."""

    is_fuzzy: bool = False
    missing_forms: int = 0  # of a plural
    most_characters: int = 0
    most_bytes: int = 0


class PluralForm(NamedTuple):
    """One of an entry's plural forms after the first."""

    row: int  # the entry's, in its own file
    id: str
    text: str
    plural: Plural | None = None


@dataclass(frozen=True)
class Column:
    """All that one source, reference, system or label has in a language.

    With several documents, `text` is theirs joined. What belongs to a file, such as `origin`, is then in `parts`.
    """

    name: str
    text: Text
    role: Role | None = None
    language: str | None = None
    ids: tuple[str, ...] | None = field(default=None, repr=False)
    origin: Origin | None = None
    notices: tuple[Notice, ...] = ()
    tags: Mapping[int, Tags] = field(default_factory=dict, repr=False)  # by row, in the text as delivered
    key: str = field(default_factory=lambda: secrets.token_hex(6))  # survives renaming and reloading
    proofing_language: str | None = None  # of a Word file, where it is often the template's
    sources: tuple[str, ...] | None = field(default=None, repr=False)  # what its own file has as the source, by row
    has_namesake: bool = False  # another file of the corpus has the same name
    further_forms: tuple[PluralForm, ...] = field(default=(), repr=False)  # those that are not among its rows
    locked: frozenset[int] = field(default=frozenset(), repr=False)  # the rows that its file does not let us change
    locked_words: Mapping[int, tuple[Span, ...]] = field(default_factory=dict, repr=False)  # the like in other rows
    plurals: Mapping[int, Plural] = field(default_factory=dict, repr=False)  # by row, for those that are plural forms
    entries: Mapping[int, FileEntry] = field(default_factory=dict, repr=False)  # by row, where the file says any of it
    times: tuple[str, ...] = field(default=(), repr=False)  # when each subtitle is shown, by the row of its own file
    document: str = ""  # which one it is, in every column of its pair. The first of a language needs no name.
    review: Review = field(default=NO_REVIEW, repr=False, compare=False)  # its file's, with which its delivery starts
    parts: "tuple[Column, ...]" = field(default=(), repr=False)
    whole: "Column | None" = field(default=None, repr=False)  # as its file reads, if corrections were laid over that
    corrections: tuple[Origin, ...] = ()  # the files that those came from

    @property
    def as_in_file(self) -> "Column":
        """Without the corrections that came later."""
        if self.whole is None:
            return self
        return replace(self.whole, name=self.name, role=self.role, key=self.key, origin=self.origin)

    @cached_property
    def _named_parts(self) -> "tuple[Column, ...]":
        shared = {"name": self.name, "role": self.role, "key": self.key, "has_namesake": self.has_namesake}
        return tuple(replace(part, **shared) for part in self.parts)  # type: ignore[arg-type]

    @property
    def documents(self) -> "tuple[Column, ...]":
        """Each as a column of its own, with this one's name, role and key."""
        return self._named_parts or (self,)

    def locks_span(self, row: int, start: int, end: int, text: Text) -> bool:
        """Whether its file forbids a change of this place. `text` is its own, or an edited form of that."""
        for delivered in self.locked_words.get(row, ()):
            span = carried(delivered, text.delivered.segments[row], text.segments[row])
            if span and span.start < end and start < span.end:
                return True
        return row in self.locked

    def locks(self, finding: Finding, text: Text) -> bool:
        """Whether its file forbids the fix of this finding."""
        for piece in finding.pieces:
            for defect in piece.defects:
                if self.locks_span(piece.row, defect.start, defect.end, text):
                    return True
        return False

    def document_named(self, name: str) -> "Column | None":
        return next((each for each in self.documents if each.document == name), None)

    def with_documents(self, new: "Sequence[Column]") -> "Column":
        """With these in place of its documents of the same names, or after the others."""
        documents = {each.document: each for each in (*self.documents, *new)}
        return self.made_of(list(documents.values()))

    def made_of(self, documents: "Sequence[Column]") -> "Column":
        """Under the same name, role and key."""
        language = next((each.language for each in documents if each.language), self.language)
        if len(documents) == 1:
            return replace(documents[0], name=self.name, role=self.role, key=self.key, language=language)
        text = Text(tuple(chain.from_iterable(each.segments for each in documents)))
        return Column(self.name, text, self.role, language, key=self.key, parts=tuple(documents))

    @property
    def paths(self) -> list[Path]:
        return [each.origin.path for each in self.parts or (self,) if each.origin]

    @property
    def segments(self) -> tuple[str, ...]:
        return self.text.segments

    @property
    def all_segments(self) -> tuple[str, ...]:
        """With the further plural forms at the end, as edits to its file are numbered."""
        return (*self.segments, *(form.text for form in self.further_forms))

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

    @property
    def file_name(self) -> str:
        return self.origin.path.name if self.origin else self.name

    def shares_file_with(self, other: "Column") -> bool:
        return self is other or not set(self.paths).isdisjoint(other.paths)

    def with_new_key(self, role: Role) -> "Column":
        """A column of its own, even if the same text is given twice."""
        return replace(self, role=role, key=secrets.token_hex(6))

    def notice(self, code: str, cause: str, line: int | None = None) -> Notice:
        where = str(self.origin.path) if self.origin else self.name
        file = f"{self.short_file} ({self.name})" if self.has_namesake and self.origin else self.short_file
        return Notice(code, f"{file}: {cause}", where, line, self.key)
