"""Reading columns again from where they came."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bleugui.corpus import Column
from bleugui.errors import InputError
from bleugui.progress import SILENT, Progress
from bleugui.readers.document import Document
from bleugui.readers.reading import Request, or_raise, read_files


def successor(column: Column, document: Document) -> Column | None:
    """The same key, name and role, with the text that the document now has for it."""
    selector = column.origin.selector if column.origin else ""
    for new in document.columns:
        if new.name == selector:
            return replace(
                new, key=column.key, name=column.name, role=column.role, language=new.language or column.language
            )
    return None


def reread(columns: Sequence[Column], loaded: Iterable[Column] = (), progress: Progress = SILENT) -> list[Column]:
    requests = {column.key: Request(column.origin.path, column.origin.options) for column in columns if column.origin}
    unique = list(dict.fromkeys(requests.values()))
    documents = dict(zip(unique, or_raise(read_files(unique, loaded, progress)), strict=True))
    fresh = []
    for column in columns:
        if (new := successor(column, documents[requests[column.key]])) is None:
            raise InputError(f"{column.file}: the file no longer has this column.")
        fresh.append(new)
    return fresh
