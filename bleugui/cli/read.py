"""`bleugui read`."""

from argparse import Namespace
from dataclasses import replace

from bleugui.cli.loading import read_options, settings_from
from bleugui.cli.terminal import print_json, print_line, print_notices, print_table
from bleugui.comparison.cache import Cache
from bleugui.comparison.health import symptom_notices
from bleugui.comparison.settings import Settings
from bleugui.corpus import Text
from bleugui.readers.inputs import parse_address, read_addressed, select
from bleugui.readers.repairs import repaired
from bleugui.reports.records import notice_records
from bleugui.reports.table import Table, as_tsv


def run(arguments: Namespace) -> int:
    address, repairs = parse_address(arguments.file), settings_from(arguments, Settings()).repairs
    document = read_addressed([address], read_options(arguments))[address.path]
    columns = [
        replace(column, text=Text(tuple(repaired(segment, repairs) for segment in column.segments)))
        if repairs
        else column
        for column in ([select(document, address.selector)] if address.selector else document.columns)
    ]
    notices = [
        *document.notices,
        *(n for column in columns for n in symptom_notices(column, lambda row: row + 1, Cache())),
    ]
    print_notices(notices)
    choices = {name: value for name, value in vars(document.choices).items() if value is not None}
    if arguments.format == "json":
        described = [
            {"name": column.name, "role": column.role, "language": column.language, "segments": column.segments}
            for column in columns
        ]
        record = {"format": document.format, "encoding": None, **choices, "notices": notice_records(notices)}
        print_json(record | {"sheets": document.sheets, "ids": columns[0].ids, "columns": described})
    elif arguments.format == "tsv":
        rows = list(zip(*(column.segments for column in columns), strict=True))
        print(as_tsv(Table([column.name for column in columns], rows), for_spreadsheet=False), end="")
    else:
        print_line(
            ", ".join(f"{name}: {value}" for name, value in {"format": document.format, **choices}.items()) + "\n"
        )
        summary = [
            [column.name, column.role or "", column.language or "", len(column.text), first[:60]]
            for column in columns
            for first in [next(filter(None, column.segments), "").replace("\n", " ")]
        ]
        print_table(Table(["Column", "Role", "Language", "Segments", "First segment"], summary))
    return 0
