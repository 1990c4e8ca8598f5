"""What the user hands over, and the files that a folder or a ZIP archive stands for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice
from os.path import lexists
from pathlib import Path, PurePosixPath

from bleugui.errors import InputError
from bleugui.formats.archives import Archive
from bleugui.formats.limits import Unreadable
from bleugui.formats.reading import read_bytes
from bleugui.model.column import ReadOptions, Role

MOST_FILES = 5000
_DEPTH = 10
_WMT_FOLDERS = ("references", "sources", "system-outputs")
_SYSTEM_FILES = re.compile(r"(?i)\..*|~\$.*|__macosx|__pycache__|thumbs\.db|desktop\.ini")
_NOTES = re.compile(r"(?i)(read[-_ ]?me|licen[cs]e|copying)(\.\w+)*")
_FOR_TRANSLATORS = re.compile(r"(?i).*\.(\w*xliff|xlf|mqxlz|po|tmx|docx|srt|vtt)")  # a licence may be the job
_NEVER_TEXT = re.compile(r"(?i).*\.(png|jpe?g|gif|svg|mp[34]|wav|mo|ini|db|lnk|tmp|bak|bleugui)")
_OTHER_DOCUMENTS = re.compile(r"(?i).*\.(pdf|html?|md|rtf|odt|pptx?)")


class Attachment(StrEnum):
    """A file that goes with the translations, but is none of them. Each names a module in `attachments/`."""

    RATINGS = "ratings"
    GLOSSARY = "glossary"
    REPLY = "reply"


@dataclass(frozen=True)
class Given:
    """A file, a folder or some text, and whatever the user has said about it."""

    path: Path
    role: Role | None = None
    column: str | None = None  # as in PATH#COLUMN
    vendor: str = ""
    attachment: Attachment | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    is_listed: bool = False  # it was named to a command, so it is used as it is, or the command fails
    is_rival: bool = False  # the command says that it translates the same text as the others
    pasted: str | None = field(default=None, repr=False)
    segments: tuple[str, ...] | None = field(default=None, repr=False)  # from a program, in place of a file
    folder: Path | None = None  # the one that was given, if this file was found in it
    passed_over: str = ""  # why it is not read
    may_be_text: bool = False  # it is passed over, although it may hold a translation

    @property
    def is_file(self) -> bool:
        return self.pasted is None and self.segments is None


def listed_file(address: str, role: Role | None, options: ReadOptions) -> Given:
    """From `PATH` or `PATH#COLUMN`. A file whose name really has a # wins, and a column's name may have one too."""
    cuts = [place for place, character in enumerate(address) if character == "#"]
    if lexists(address) or not cuts:
        return Given(Path(address), role, options=options, is_listed=True)
    cut = next((place for place in reversed(cuts) if lexists(address[:place])), cuts[-1])
    return Given(Path(address[:cut]), role, address[cut + 1 :] or None, options=options, is_listed=True)


def _sifted(found: Given) -> Given:
    name = found.path.name
    if _NOTES.fullmatch(name) and not _FOR_TRANSLATORS.fullmatch(name):
        return replace(found, passed_over="It is named like a note about the other files, so it was not read.")
    if found.path.suffix.lower() == ".pot":
        return replace(found, passed_over="It is a template, which holds no translation.")
    if _NEVER_TEXT.fullmatch(name):
        return replace(found, passed_over="It holds no text to compare.")
    if _OTHER_DOCUMENTS.fullmatch(name):
        reason = (
            f"It was not read, because bleugui cannot read {found.path.suffix} files. Ask for it in another format."
        )
        return replace(found, passed_over=reason, may_be_text=True)
    return found


def _natural(name: str) -> list[str | int]:
    """Returns a key that puts chapter2 before chapter10, as a file manager does."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d{1,18})", name.casefold())]


def _members(archive: Path) -> list[Path]:
    """Returns paths that go on inside the archive, as `read_bytes` takes them. Nothing is unpacked to disk."""
    try:
        names = Archive(read_bytes(archive)).names
    except (InputError, Unreadable):
        return []  # reading it will say what is wrong
    members = []
    paths = sorted(PurePosixPath(name.replace("\\", "/").lstrip("/")).parts for name in names)
    for parts in sorted(paths, key=lambda parts: list(map(_natural, parts))):
        if parts and not any(map(_SYSTEM_FILES.fullmatch, parts)):
            members.append(archive.joinpath(*parts))
    return members


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _in_archive(found: Given) -> Iterator[Given]:
    members = _members(found.path)
    if len(members) <= 1:  # it reads as that file does, and a corrected copy is an archive again
        yield found
        return
    for path in members:
        member = replace(found, path=path, is_listed=False, folder=found.folder or found.path)
        if _is_archive(path):
            reason = "It is an archive inside an archive, so it was not read. Unpack it first."
            member = replace(member, passed_over=reason, may_be_text=True)
        yield _sifted(member)


def _in_folder(found: Given, depth: int) -> Iterator[Given]:
    try:
        entries = sorted(found.path.iterdir(), key=lambda path: (path.is_dir(), _natural(path.name), path.name))
    except OSError as error:
        reason = f"The folder cannot be read: {error.strerror}."
        yield replace(found, passed_over=reason, may_be_text=True)
        return
    # Beside its texts, WMT has their scores, the same texts as XML, and the names of their documents.
    wmt = next((each for each in (found.path / "txt", found.path) if _has_wmt_layout(each)), None)
    for path in (each for each in entries if not _SYSTEM_FILES.fullmatch(each.name)):
        inner = replace(found, path=path)
        if wmt and path != wmt and not (wmt == found.path and path.name in _WMT_FOLDERS):
            yield replace(inner, passed_over="It lies beside the texts of WMT's layout.")
        elif path.is_dir() and depth == _DEPTH:
            yield replace(inner, passed_over=f"It lies over {_DEPTH} folders deep.", may_be_text=True)
        elif path.is_dir():
            yield from _in_folder(inner, depth + 1)
        elif path.is_file():
            yield from _in_archive(inner) if _is_archive(path) else [_sifted(inner)]


def _has_wmt_layout(folder: Path) -> bool:
    return all((folder / name).is_dir() for name in _WMT_FOLDERS)


def _files_of(given: Given) -> Iterable[Given]:
    if given.is_file and given.path.is_dir():
        return _in_folder(replace(given, is_listed=False, folder=given.path), 0)
    return _in_archive(given) if given.is_file and _is_archive(given.path) and not given.column else [given]


def expand(givens: Iterable[Given]) -> list[Given]:
    """Returns one for each file. Those that are not to be read say why."""
    files: list[Given] = []
    seen: set[Path] = set()
    for given in givens:
        found = list(islice(_files_of(given), MOST_FILES + 1))
        if len(found) > MOST_FILES:
            raise InputError(f"{given.path}: it holds over {MOST_FILES:,} files. Choose the ones to compare.")
        if not found:
            raise InputError(f"{given.path}: the folder holds no files to compare.")
        files += (file for file in found if file.is_listed or file.path not in seen)
        seen.update(file.path for file in found)
    return files
