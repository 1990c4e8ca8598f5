"""Files that were handed over, read before anyone knows what they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bleugui.errors import InputError
from bleugui.formats.base import ParsedFile
from bleugui.formats.reading import Request, read_together
from bleugui.formats.role_words import role_of_heading
from bleugui.importing.given import Given, expand
from bleugui.importing.name_parts import mentions_in
from bleugui.importing.samples import TextSample
from bleugui.model.column import GUIDES, Column, ReadOptions, Role
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress

_MOST_UNNAMED_SHEETS = 40


@dataclass(frozen=True)
class Incoming:
    given: Given  # with the options that it was read with
    result: ParsedFile | InputError | None  # there is none if it was passed over

    @property
    def parsed(self) -> ParsedFile | None:
        return self.result if isinstance(self.result, ParsedFile) else None

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.parsed.columns if self.parsed else ()


def _requests(givens: Sequence[Given]) -> list[Request]:
    """A file that several flags name is read once, with all the headings that they ask for."""
    wanted: dict[object, set[str]] = {}
    for given in givens:
        names = wanted.setdefault((given.path, given.options), set())
        if given.column and not given.column.isdecimal():  # a number is a position, whatever a cell may hold
            names.add(given.column.casefold())
    return [
        Request(each.path, each.options, frozenset(wanted[each.path, each.options]), each.pasted) for each in givens
    ]


def read_given(givens: Sequence[Given], progress: Progress = SILENT) -> list[Incoming]:
    """Returns one for each."""
    files = [each for each in givens if each.segments is None and not each.passed_over]
    requests = _requests(files)
    unique = list(dict.fromkeys(requests))
    results = dict(zip(unique, read_together(unique, progress), strict=True))
    read = {id(given): results[request] for given, request in zip(files, requests, strict=True)}
    incoming = []
    for given in givens:
        if id(given) in read:
            request, result = read[id(given)]
            incoming.append(Incoming(replace(given, options=request.options), result))
        elif given.segments is not None:
            column = Column(given.vendor, Text(given.segments))
            incoming.append(Incoming(given, ParsedFile(given.path, "text", (column,), ReadOptions())))
        else:
            incoming.append(Incoming(given, None))
    return incoming


def _read_sheets(file: Incoming, sheets: Sequence[str], progress: Progress) -> list[Incoming]:
    given = file.given
    return read_given([replace(given, options=replace(given.options, sheet=sheet)) for sheet in sheets], progress)


def _named_sheets(parsed: ParsedFile) -> list[str]:
    """Returns those of a workbook with a sheet per language, and its sheet of the source. Of any other, none."""
    named = [sheet for sheet in parsed.sheets if mentions_in(sheet)]
    languages = {(mention.source, mention.target) for sheet in named for mention in mentions_in(sheet)[-1:]}
    if len(languages) < 2:
        return []
    return [sheet for sheet in parsed.sheets if sheet in named or role_of_heading(sheet, strict=True) is Role.SOURCE]


def _guides_in(file: Incoming) -> set[Role]:
    return {column.role for column in file.columns if column.role in GUIDES}


def _unnamed_sheets(file: Incoming, first: ParsedFile, progress: Progress) -> list[Incoming]:
    """Returns those that are headed like the one that was read, if their headings or words show several languages."""
    has_others = any(notice.code == "several_sheets" for notice in first.notices)
    if len(first.sheets) > _MOST_UNNAMED_SHEETS or not has_others or not _guides_in(file):
        return []
    alike = [each for each in _read_sheets(file, first.sheets, progress) if _guides_in(each) == _guides_in(file)]
    texts = [each.parsed.translations[0] for each in alike if each.parsed]
    samples = [TextSample(text.segments) for text in texts]
    languages = {text.language for text in texts} - {None}
    if not languages and len(texts) > 1:
        languages = {sample.language for sample in samples if not sample.is_short}
    return alike if len(languages) > 1 else []


def _by_language(file: Incoming, is_alone: bool, progress: Progress) -> list[Incoming]:
    """Returns each language's sheet of a workbook, or each language's part of an XLIFF, as a file of its own."""
    parsed, given = file.parsed, file.given
    if not parsed or given.column:
        return [file]
    if len(parts := parsed.by_language()) > 1:
        return [Incoming(given, part) for part in parts]
    if given.options.sheet or (given.is_listed and not is_alone) or len(parsed.sheets) < 2:
        return [file]
    return _read_sheets(file, _named_sheets(parsed), progress) or _unnamed_sheets(file, parsed, progress) or [file]


def read_incoming(givens: Sequence[Given], progress: Progress = SILENT) -> list[Incoming]:
    """Returns the files of these folders and archives too."""
    files = read_given(expand(givens), progress)
    has_flags = any(each.role in GUIDES for each in givens)
    split = []
    for place, file in enumerate(files):
        split += _by_language(file, not has_flags, progress.part(place, len(files)))
    return split
