"""Saving and opening a comparison, which is a ZIP archive of JSON."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from bleugui.errors import BleuguiError, InputError, OutputError
from bleugui.files import write_atomically
from bleugui.model.project import Project
from bleugui.progress import SILENT, Progress
from bleugui.storage import version_1, version_2
from bleugui.storage.archive import archive_of, project_in
from bleugui.storage.records import LARGEST, VERSION, Manifest, unpacked_size
from bleugui.storage.signs import MANIFEST

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, TypeError, ValueError,
    AttributeError, OverflowError, msgspec.MsgspecError, BleuguiError,
)  # fmt: skip


class ChangedOnDisk(OutputError):
    """Someone else has written the file since it was opened or saved here."""


@dataclass(frozen=True)
class SavedFile:
    """A file as it was opened or saved."""

    path: Path
    project: Project
    checksum: str


def _has_changed(path: Path, known: Collection[str]) -> bool:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() not in known
    except OSError:
        return False  # if it is gone, nothing is lost; if it cannot be written either, that will be reported


def save(
    project: Project,
    path: Path,
    scores: Mapping[str, float] | None = None,
    progress: Progress = SILENT,
    known: Collection[str] = (),
) -> SavedFile:
    """`scores` are the slow metrics'. With `known` checksums, a file that has another is not replaced."""
    data = archive_of(replace(project, saved_scores=scores or project.saved_scores), path, progress.named("Saving"))
    if known and _has_changed(path, known):
        raise ChangedOnDisk(f"{path} has changed on disk since you opened or saved it, so it was not replaced.")
    write_atomically(path, data, project.input_paths)
    return SavedFile(path, project, hashlib.sha256(data).hexdigest())


def load(path: Path, progress: Progress = SILENT) -> SavedFile:
    try:
        # Read once, so that the checksum is that of the very bytes that were opened.
        data = path.read_bytes() if path.stat().st_size <= LARGEST else b""
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if unpacked_size(archive) > LARGEST:
                raise ValueError(f"it is over the limit of {LARGEST:,} bytes unpacked")
            record = json.loads(archive.read(MANIFEST))
            if (version := record["version"]) <= VERSION:
                record = version_1.migrated(record) if version < 2 else record
                record = version_2.migrated(record, archive.read) if version < 3 else record
                manifest = msgspec.convert(record, Manifest)
                project = project_in(archive, manifest, path.parent, progress.named(f"Opening {path.name}"))
                return SavedFile(path, project, hashlib.sha256(data).hexdigest())
    except _DAMAGE as error:
        raise InputError(f"{path}: this saved comparison is damaged, or is none at all ({error}).") from error
    raise InputError(f"{path}: it was saved by a newer bleugui (format {version}). Please upgrade to open it.")
