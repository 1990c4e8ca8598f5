"""Reading columns again from where they came."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bleugui.corpus import Column
from bleugui.errors import InputError
from bleugui.progress import SILENT, Progress
from bleugui.readers.reading import read_file


def reread(columns: Sequence[Column], progress: Progress = SILENT) -> list[Column]:
    """The same keys, names and roles, with the text that the files now hold."""
    read = cache(read_file)
    fresh = []
    for index, column in enumerate(columns):
        assert column.origin is not None
        origin = column.origin
        progress.named(f"Reading {origin.path.name}").report(index / len(columns))
        offered = read(origin.path, origin.options).columns
        found = [new for new in offered if new.origin and new.origin.selector == origin.selector]
        if not found and not (len(offered) == 1 and origin.format == "text"):
            raise InputError(f"{origin.path}: it no longer has the column “{origin.selector}”.")
        new = (found or offered)[0]
        notices = tuple(replace(notice, column=column.key) for notice in new.notices)
        fresh.append(replace(new, key=column.key, name=column.name, role=column.role, notices=notices))
    return fresh
