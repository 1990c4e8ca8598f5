"""Reading documents again from where they came."""

from collections.abc import Sequence
from dataclasses import replace

from bleugui.alignment.corrections import corrected_like
from bleugui.alignment.documents import by_document
from bleugui.errors import InputError
from bleugui.formats.base import ParsedFile
from bleugui.formats.reading import Request, read_files
from bleugui.grouping import grouped
from bleugui.importing.assembly import try_adding
from bleugui.model.column import Column
from bleugui.model.delivery import Delivery, Round
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.progress import SILENT, Progress


def successor(document: Column, file: ParsedFile) -> Column | None:
    """Returns it with the same key, name and role, and the text that the file now has for it."""
    selector = document.origin.selector if document.origin else ""
    new = next((each for each in file.columns if each.name == selector), None)
    if new is None:  # its heading may have changed, or the way in which this format is read
        own = set(document.segments) - {""}
        new = next((each for each in file.columns if 2 * len(own.intersection(each.segments)) > len(own)), None)
    if new is None:
        return None
    language = new.language or document.language
    new = replace(
        new, key=document.key, name=document.name, role=document.role, language=language, document=document.document
    )
    return corrected_like(new, document)


def _read_again(documents: Sequence[Column], progress: Progress) -> list[Column | InputError]:
    requests = [Request(each.origin.path, each.origin.options) for each in documents if each.origin]
    unique = list(dict.fromkeys(requests))
    files = dict(zip(unique, read_files(unique, progress), strict=True))
    fresh: list[Column | InputError] = []
    for document, request in zip(documents, requests, strict=True):
        if isinstance(file := files[request], InputError):
            fresh.append(file)
        elif new := successor(document, file):
            fresh.append(new)
        else:
            fresh.append(InputError(f"{document.file}: the file no longer has this column."))
    return fresh


def reread(documents: Sequence[Column], progress: Progress = SILENT) -> list[Column]:
    fresh = []
    for result in _read_again(documents, progress):
        if isinstance(result, InputError):
            raise result
        fresh.append(result)
    return fresh


def _with_rounds_reread(delivery: Delivery) -> Delivery:
    """An earlier round that has lost a file is left out."""
    earlier = []
    for old in delivery.earlier:
        fresh = [each for each in _read_again(old.column.documents, SILENT) if isinstance(each, Column)]
        if len(fresh) == len(old.column.documents):
            earlier.append(Round(old.number, delivery.column.made_of(fresh)))
    return replace(delivery, earlier=tuple(earlier))


def _with_what_fits(pair: LanguagePair, progress: Progress, *, is_strict: bool) -> LanguagePair:
    documents = [each for column in pair.columns for each in column.documents]
    readable, refused = [], {}
    for old, new in zip(documents, _read_again(documents, progress), strict=True):
        if isinstance(new, Column):
            readable.append(new)
        elif is_strict:
            raise new
        else:
            refused[old.name, old.document] = str(new).replace(str(old.paths[0]), old.file_name)
    fitting = []
    for name, columns in by_document(readable).items():
        fit, misfits = (columns, []) if is_strict else try_adding([], columns, pair)
        refused |= {(together[0].name, name): misfit.without_folders for together, misfit in misfits}
        fitting += fit
    by_key = grouped(fitting, lambda each: each.key)
    pair = pair.with_columns(each.made_of(by_key[each.key]) for each in pair.columns if each.key in by_key)
    return replace(pair.refusing(refused), deliveries=tuple(map(_with_rounds_reread, pair.deliveries)))


def reread_project(project: Project, progress: Progress = SILENT) -> Project:
    """Among several pairs, a file that is gone or no longer fits is missing from its own pair only."""
    count = len(project.pairs)
    pairs = [
        _with_what_fits(pair, progress.part(index, count), is_strict=count == 1)
        for index, pair in enumerate(project.pairs)
    ]
    if not any(pair.columns for pair in pairs):
        raise InputError(next(iter(pairs[0].refused.values()), "There are no files to read."))
    return replace(project, pairs=tuple(pair for pair in pairs if pair.columns))
