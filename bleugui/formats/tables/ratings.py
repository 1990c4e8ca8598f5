"""Tables of ratings: a judge's workbook, or one from another tool."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bleugui.errors import InputError
from bleugui.formats.reading import read_sheets
from bleugui.formats.tables.cell_texts import unified
from bleugui.model.column import ReadOptions

INSTRUCTIONS = "Instructions"  # the second sheet of a judge's workbook
YOUR_NAME = "Your name"
_MOST_TITLE_ROWS = 30
_SYNONYMS = {
    "vendor": "system",
    "rater": "judge",
    "annotator": "judge",
    "language": "pair",
    "language pair": "pair",
    "lp": "pair",
    "file": "document",
}
_NO_TABLE = (
    "{path}: it is no table of ratings. That has the headings system, line and score, "
    "or Line, Translation and Score as in a judge's workbook."
)


class ScoredRow(NamedTuple):
    number: int  # as a spreadsheet counts
    cells: Mapping[str, str]  # by heading, in lower case


def _heading(cell: str) -> str:
    name = unified(cell)
    return _SYNONYMS.get(name, name)


def _is_header(cells: Iterable[str]) -> bool:
    headings = set(map(_heading, cells))
    return {"line", "score"} <= headings and not headings.isdisjoint(("system", "translation"))


def holds_ratings(columns: Mapping[str, Sequence[str]], sheets: Sequence[str]) -> bool:
    """A delivery may have a score beside each translation too, but it has each line only once."""
    cells = {_heading(name): own for name, own in columns.items()}
    if not _is_header(cells):
        return False
    return "system" in cells or INSTRUCTIONS in sheets or len(set(cells["line"])) < len(cells["line"])


def _judge_named_in(rows: Iterable[Sequence[str]]) -> str:
    return next((" ".join(row[1:]) for row in rows if row and row[0] == YOUR_NAME), "")


def read_scored_rows(path: Path, options: ReadOptions) -> list[ScoredRow]:
    """Returns the rows that have anything under Score. Raises `InputError` if it is no table of ratings."""
    sheets = read_sheets(path, options)
    judge = _judge_named_in(sheets.get(INSTRUCTIONS, ()))
    scored, is_table = [], False
    for rows in sheets.values():
        top = next((place for place, row in enumerate(rows[:_MOST_TITLE_ROWS]) if _is_header(row)), None)
        if top is None:
            continue
        is_table, headings = True, list(map(_heading, rows[top]))
        for number, row in enumerate(rows[top + 1 :], top + 2):
            cells = dict.fromkeys(headings, "") | dict(zip(headings, map(str.strip, row), strict=False))
            if cells["score"] and not _is_header(row):
                # One name must not become two judges by how its spaces and accents are stored.
                name = unicodedata.normalize("NFC", " ".join((cells.get("judge") or judge).split()))
                scored.append(ScoredRow(number, cells | {"judge": name}))
    if not is_table:
        raise InputError(_NO_TABLE.format(path=path))
    return scored
