"""Where one incoming text is to go: its role, its vendor, its language pair and its document."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bleugui.importing.given import Attachment, Given
from bleugui.importing.incoming import Incoming
from bleugui.importing.name_parts import stem_of
from bleugui.importing.samples import TextSample
from bleugui.locales import base_of, locales
from bleugui.model.column import Column, Role


class Languages(NamedTuple):
    """Those of one pair. The target is empty while it is unknown."""

    target: str = ""
    source: str | None = None

    @property
    def base(self) -> str:
        """The target without its script and region."""
        return base_of(self.target)

    @property
    def title(self) -> str:
        return locales().get(self.target, "Unknown language")

    def may_share_source(self, other: "Languages") -> bool:
        return self.source == other.source or not (self.source and other.source)


UNKNOWN = Languages()


class Repeat(Enum):
    """What to do with a reference, or a vendor's text, where its pair already has one."""

    NEW_ROUND = "new round"
    REPLACE = "replace"
    OTHER_VENDOR = "other vendor"


@dataclass(eq=False)
class Placement:
    """It is a proposal, which the steps of sorting and then the user put right."""

    incoming: Incoming  # its file
    column: Column | None = None  # there is none if the file was not read
    role: Role | None = None  # without one it is left out
    vendor: str = ""
    languages: Languages = UNKNOWN  # a source with no target serves every pair that has none of its own
    document: str = ""
    heading: str = ""  # where a file holds several translations
    sheet: str = ""  # where a workbook has one for each language
    beside: tuple[Column, ...] = ()  # the source and the labels of its own file
    folders: tuple[str, ...] = ()  # those that tell it from other files, the outermost first
    shared_folders: tuple[str, ...] = ()  # those above, which hold all the new files and count only as a last resort
    attachment: Attachment | None = None  # what it is, if it is no text to compare
    is_loaded: bool = False  # it is in the open project already
    is_forgotten: bool = False  # it is the source of a document that nobody has translated
    error: str = ""
    doubt: str = ""  # the window asks about it, and it stays with the comparison
    question: str = ""  # the window asks about it, but a command has no need to say it
    remark: str = ""  # it stays with the comparison, but nobody is asked
    spelled: str = ""  # the vendor's name as this file has it, such as "Bravo v2"
    repeat: Repeat = Repeat.NEW_ROUND
    order: int = 0  # among the rounds that come together, from the first
    rounds: tuple[tuple[str, ...], ...] = ()  # the earlier texts of one that is loaded
    corrections: frozenset[str] = frozenset()  # the checksums of the files of corrections that went over those

    @property
    def given(self) -> Given:
        return self.incoming.given

    @property
    def path(self) -> Path:
        return self.given.path

    @cached_property
    def stem(self) -> str:
        return stem_of(self.path)

    @property
    def names(self) -> list[str]:
        """All that may say what it is, the closest first."""
        return [self.heading, self.sheet, self.stem, *reversed(self.folders)]

    @property
    def file(self) -> str:
        """With the folders that tell it apart, since vendors send back files of one name."""
        return "/".join((*self.folders, self.path.name))

    @property
    def title(self) -> str:
        return " › ".join(filter(None, (self.file, self.sheet, self.heading)))

    @property
    def name(self) -> str:
        """The one that its column gets."""
        if self.role in (Role.SYSTEM, None):
            return self.vendor
        own, title = self.column.name if self.column else "", str(self.role).capitalize()
        return own if self.role is Role.LABEL or (self.heading and own.startswith(title)) else title

    @property
    def cell(self) -> tuple[Role | None, str, Languages, str]:
        """Two texts with the same are rounds of one another, or one is too many."""
        return self.role, self.vendor if self.role is Role.SYSTEM else "", self.languages, self.document

    @property
    def is_translation(self) -> bool:
        return self.role in (Role.REFERENCE, Role.SYSTEM)

    @property
    def is_asked_about(self) -> bool:
        return self.column is not None and bool(self.doubt or self.question)

    @property
    def segments(self) -> tuple[str, ...]:
        return self.column.segments if self.column else ()

    @property
    def own_source(self) -> tuple[str, ...]:
        """The source text that its file holds, if any."""
        if self.role is Role.SOURCE:
            return self.segments
        beside = next((each.segments for each in self.beside if each.role is Role.SOURCE), ())
        source = beside or (self.column and self.column.sources) or ()
        return source if any(source) else ()

    @property
    def companions(self) -> Iterator[Column]:
        """The columns beside it, as they go into its document."""
        for column in self.beside:
            yield replace(column, name="Source" if column.role is Role.SOURCE else column.name, document=self.document)

    @cached_property
    def sample(self) -> TextSample:
        return TextSample(self.segments)

    def turn_to(self, translation: Column) -> None:
        """From the source of a bilingual file to its translation."""
        self.beside = (*self.beside, *filter(None, [self.column]))
        self.column, self.role = replace(translation, role=Role.SYSTEM), Role.SYSTEM
        self.sample = TextSample(translation.segments)

    def leave_out(self, doubt: str) -> None:
        self.role, self.doubt = None, f"{self.doubt} {doubt}".strip()
