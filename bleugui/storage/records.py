"""The manifest of a saved comparison, which msgspec checks against these types. docs/saved-files.md describes it.

Every later release must open what this one writes: give a new field a default, or raise VERSION and migrate.
"""

import re
from pathlib import Path
from zipfile import ZipFile

from msgspec import Struct, field

from bleugui.model.alignment import Move
from bleugui.model.annotation import Annotation
from bleugui.model.column import FileEntry, Plural, PluralForm, ReadOptions, Role
from bleugui.model.contract import Contract
from bleugui.model.judging import Judging
from bleugui.model.review import Reading, Sample
from bleugui.model.settings import Cleanup
from bleugui.model.spans import Span
from bleugui.model.style import Style

VERSION = 3
LARGEST = 2_000_000_000  # bytes unpacked
BLOCK = 2000  # lines that are written or read at a time


class OriginRecord(Struct, omit_defaults=True):
    path: str  # from the saved file's folder, or the name alone of a file that lies elsewhere
    selector: str
    format: str
    sha256: str
    options: ReadOptions
    is_elsewhere: bool = False
    key: str = ""  # by which this computer finds the file again
    file: str | None = None  # the member that holds the file itself, which only version 2 put there
    data: bytes | None = None  # never written: a plain text that a migration has put together again


class NoticeRecord(Struct):
    code: str
    message: str
    file: str | None = None


class SegmentRecord(Struct):
    line: int
    delivered: str
    edit: str | None
    annotations: tuple[Annotation, ...]
    tag_offsets: tuple[int, ...] | None = None
    reading: Reading | None = None


class DocumentRecord(Struct, omit_defaults=True):
    name: str
    text: str  # this, `ids`, `tags` and `sources` name members of the archive
    origin: OriginRecord | None
    language: str | None = None
    proofing_language: str | None = None
    ids: str | None = None
    tags: str | None = None
    sources: str | None = None  # the source text of its own file
    further_forms: tuple[PluralForm, ...] = ()
    plurals: tuple[tuple[int, Plural], ...] = ()
    entries: tuple[tuple[int, FileEntry], ...] = ()
    times: tuple[str, ...] = ()
    locked: tuple[int, ...] = ()
    locked_words: tuple[tuple[int, tuple[Span, ...]], ...] = ()
    notices: list[NoticeRecord] = field(default_factory=list)
    steps: tuple[tuple[Move, int, int], ...] = ()
    whole: "DocumentRecord | None" = None  # as its file reads, if corrections were laid over that
    corrections: list[OriginRecord] = field(default_factory=list)


class RoundRecord(Struct):
    round: int
    documents: list[DocumentRecord]
    reviewed: list[SegmentRecord]
    stranded: list[SegmentRecord]
    inherited: list[SegmentRecord]
    sample: Sample | None = None


class ColumnRecord(Struct):
    name: str
    role: Role
    hidden: bool
    rounds: list[RoundRecord]  # the oldest first


class PairRecord(Struct):
    language: str | None
    style: Style | None
    tokenize: str
    left_out: list[int]
    columns: list[ColumnRecord]
    name: str = ""
    refused: dict[str, str] = field(default_factory=dict)  # of a file that had no document's name, by its column's
    refused_documents: list[tuple[str, str, str]] = field(default_factory=list)  # the column, the document and why
    remarks: list[NoticeRecord] = field(default_factory=list)
    first_lines: dict[str, int] = field(default_factory=dict)
    judging: Judging = field(default_factory=Judging)


class GlossaryRecord(Struct):
    entries: str  # names a member of the archive
    is_edited: bool = False


class SettingsRecord(Struct):
    lowercase: bool
    rules: str
    cleanups: list[Cleanup]
    rank_by: str
    metrics: list[str]
    comet_model: str
    checks_off: list[str] = field(default_factory=list)
    check_options: dict[str, dict[str, bool | int | float | str]] = field(default_factory=dict)
    contract: Contract = field(default_factory=Contract)


class Manifest(Struct):
    format: str
    version: int
    written_by: str
    settings: SettingsRecord
    pairs: list[PairRecord]
    current: int
    comet: dict[str, float]
    place: dict[str, str | int] = field(default_factory=dict)
    glossary: GlossaryRecord | None = None


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def model_name(model: str) -> str:
    """Returns a local checkpoint without its folders. It can run code, so a saved file must not get to choose one."""
    if re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model) and not model.endswith(".ckpt") and not Path(model).exists():
        return model
    return "(saved)/" + re.split(r"[\\/]", model)[-1].removesuffix(".ckpt") + ".ckpt"
