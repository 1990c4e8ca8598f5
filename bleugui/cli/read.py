"""`bleugui read`."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bleugui.cache import Cache
from bleugui.checks.warnings.inputs import symptom_notices
from bleugui.cli.loading import read_options, with_flags
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table
from bleugui.exports.records import notice_records
from bleugui.formats.base import ParsedFile
from bleugui.formats.cleanup import cleaned
from bleugui.importing.given import listed_file
from bleugui.importing.incoming import read_given
from bleugui.importing.roles import select
from bleugui.model.column import Column
from bleugui.model.text import Text
from bleugui.presentation.table import Cell, Table, as_tsv


def _language_of(column: Column) -> str | None:
    return column.language or column.proofing_language


def _print_summary(columns: Sequence[Column]) -> None:
    rows: list[list[Cell]] = []
    for column in columns:
        first = next(filter(None, column.segments), "").replace("\n", " ")
        rows.append([column.name, column.role or "", _language_of(column) or "", len(column.text), first[:60]])
    print_table(Table(["Column", "Role", "Language", "Segments", "First segment"], rows))


def _read(arguments: Namespace) -> tuple[ParsedFile, list[Column]]:
    given = listed_file(arguments.file, None, read_options(arguments))
    cleanups = with_flags(arguments).settings.cleanups
    parsed = read_given([given])[0].result
    if not isinstance(parsed, ParsedFile):
        raise parsed or AssertionError
    columns = []
    for column in [select(parsed, given.column)] if given.column else parsed.columns:
        columns.append(replace(column, text=Text(tuple(cleaned(segment, cleanups) for segment in column.segments))))
    return parsed, columns


def run(arguments: Namespace) -> int:
    parsed, columns = _read(arguments)
    notices = list(parsed.notices)
    for column in columns:
        notices += symptom_notices(column, None, Cache())
    print_notices(notices)
    choices = {name: value for name, value in vars(parsed.choices).items() if value is not None}
    if arguments.format == "json":
        described = [
            {"name": column.name, "role": column.role, "language": _language_of(column), "segments": column.segments}
            for column in columns
        ]
        record = {"format": parsed.format, "encoding": None, **choices, "notices": notice_records(notices)}
        print_json(record | {"sheets": parsed.sheets, "ids": columns[0].ids, "columns": described})
    elif arguments.format == "tsv":
        rows = list(zip_longest(*(column.segments for column in columns), fillvalue=""))
        print(as_tsv(Table([column.name for column in columns], rows)), end="")
    else:
        print_line(", ".join(f"{name}: {value}" for name, value in {"format": parsed.format, **choices}.items()) + "\n")
        _print_summary(columns)
    return 0
