"""Rows of cells to columns, for every format that is a table."""

from collections.abc import Sequence

from bleugui.formats import limits
from bleugui.formats.base import Content, FileColumn, InputFile
from bleugui.formats.limits import Unreadable
from bleugui.formats.role_words import is_id_heading, role_of_heading
from bleugui.formats.tables.column_roles import with_roles_by_content
from bleugui.formats.tables.furniture import furniture_of
from bleugui.formats.tables.headings import (
    MOST_TITLE_ROWS,
    Row,
    filled_in,
    heading_languages,
    is_lower_tier,
    languages_below,
    looks_like_header,
    table_start,
)
from bleugui.formats.tables.sheet_marks import Address, SheetMarks, cell_notices, letter_of, row_numbers
from bleugui.model.column import ReadOptions, Role

_LEFT_OUT = {
    "header_rows": "further rows of headings were left out ({rows}).",
    "section_rows": "rows that hold only a section's title were left out ({rows}).",
    "total_rows": "rows of totals were left out ({rows}).",
}
# What the CSV of Translate Toolkit and Weblate has beside "source" and "target".
_TOOLKIT_LABELS = ("location", "fuzzy", "translator_comments", "developer_comments")


def _spread_merged(rows: list[Row], body: Sequence[int], marks: SheetMarks) -> list[Address]:
    """Gives a merged cell's text to the cells of the body that it covers, and returns those."""
    kept, shared, area = set(body) if marks.merged else set(), [], 0
    for (top, left), (bottom, right) in marks.merged:
        if top not in kept or left >= len(rows[top]):
            continue
        down, across = range(top, min(bottom + 1, len(rows))), range(left, min(right + 1, len(rows[top])))
        area += len(down) * len(across)
        limits.require(area, limits.CELLS, "merged cells")
        text = rows[top][left]
        for row in filter(kept.__contains__, down if text else ()):
            rows[row] = [*rows[row][:left], *[text] * len(across), *rows[row][across.stop :]]
            shared += [(row, place) for place in across if (row, place) != (top, left)]
    return shared


def _column(place: int, heading: str, cells: list[str], language: str | None, is_alone: bool) -> FileColumn:
    counts_rows = not is_alone and len(cells) > 1 and all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)
    is_label = is_id_heading(heading) or heading.casefold().replace(" ", "_") in _TOOLKIT_LABELS
    role = role_of_heading(heading) or (Role.LABEL if is_label else None)
    # Numbers under any other heading may be counts, which the user is told of.
    if role is None and counts_rows and (not heading or place == 0):
        role = Role.LABEL
    return FileColumn(heading or letter_of(place), cells, role, language, letter_of(place))


def _ids(columns: Sequence[FileColumn]) -> list[str] | None:
    for column in columns:
        if is_id_heading(column.name) and all(column.segments) and len(set(column.segments)) == len(column.segments):
            return [cell.strip() for cell in column.segments]
    return None


class _Table:
    """Where a table's headings and segments are, and the columns that this gives."""

    def __init__(self, rows: Sequence[Row], start: int, has_header: bool) -> None:
        width = max(map(len, rows), default=0)
        limits.require(width * len(rows), limits.CELLS, "cells")
        self.grid = grid = [row if len(row) == width else [*row, *[""] * (width - len(row))] for row in rows]
        self.header_rows = [start] if has_header else []
        self.body: Sequence[int] = range(start + has_header, len(grid))  # the rows of the segments
        self._names = names = [" ".join(cell.split()) for cell in grid[start]] if has_header and grid else [""] * width
        # The places of the columns that are not blank.
        self.used = [at for at in range(width) if names[at] or any(grid[row][at].strip() for row in self.body)]
        limits.require(len(self.used), limits.COLUMNS, "columns")
        if len(self.used) != 1:  # in a single column, a blank row is an empty translation
            self.body = [row for row in self.body if any(map(str.strip, grid[row]))]
        self._languages = heading_languages(names, is_alone=len(self.used) == 1)

    def add_lower_headings(self) -> None:
        """Moves a second tier of names, and a row of languages, from the body to the header."""
        grid, body = self.grid, self.body
        if len(body) > 1 and is_lower_tier(self._names, grid[body[0]]):
            tiers = zip(self._names, grid[body[0]], strict=True)
            self._names = [" ".join(lower.split()) or upper for upper, lower in tiers]
            self._languages = heading_languages(self._names, is_alone=False)
            self.header_rows.append(body[0])
            body = body[1:]
        if len(body) > 1 and (below := languages_below(grid[body[0]], [grid[row] for row in body[1:20]])):
            self._languages = [lower or upper for upper, lower in zip(self._languages, below, strict=True)]
            self.header_rows.append(body[0])
            body = body[1:]
        self.body = body

    def columns(self, file: InputFile, marks: SheetMarks) -> tuple[list[FileColumn], list[tuple[str, str]]]:
        """Returns those of the body as it now stands, and notices of their roles and their cells."""
        spread, found, is_alone = list(self.grid), [], len(self.used) == 1
        shared = _spread_merged(spread, self.body, marks)
        rows = [spread[row] for row in self.body]
        for place in self.used:
            file.progress.report(place / len(self._names))
            cells = [row[place] for row in rows]
            found.append(_column(place, self._names[place], cells, self._languages[place], is_alone))
        hidden = {letter_of(place) for place in self.used if marks.hides_column(place)}
        columns, notices = with_roles_by_content(found, hidden, file.wanted)
        return columns, notices + cell_notices(marks, shared, columns, self.body)


def _why_empty(marks: SheetMarks) -> str:
    if marks.errors or marks.uncalculated:
        return "its cells hold only errors, or formulas with no stored text. Recalculate and save it."
    return "all of its text is struck out." if marks.struck else "the table is empty."


def columns_of(rows: Sequence[Row], file: InputFile, marks: SheetMarks | None = None) -> Content:
    """The table's columns with their roles, without the rows that are no segments."""
    limits.require(len(rows), limits.SEGMENTS + MOST_TITLE_ROWS, "segments")
    marks, notices = marks or SheetMarks(), []
    start, has_header = table_start(rows, file)
    if titles := [cell for row in rows[:start] for cell in filled_in(row)]:
        notices.append(("title_rows", f"the rows above the table were skipped (“{titles[0][:60]}”)."))
    if not has_header and file.options.header is None and looks_like_header(rows[start : start + 20]):
        has_header = True
        notices.append(("header_guessed", f"row {start + 1} seems to hold the columns' names, so it is not scored."))
    table = _Table(rows, start, has_header)
    if not table.body or not table.used:
        raise Unreadable(_why_empty(marks))
    if has_header:
        table.add_lower_headings()

    # The roles show which rows are no segments, and are worked out again without those.
    columns, told = table.columns(file, marks)
    furniture = furniture_of(table.grid, table.header_rows, table.body, columns, marks)
    if skipped := set().union(*furniture.values()).intersection(table.body):
        table.body = [row for row in table.body if row not in skipped]
        columns, told = table.columns(file, marks)
    notices += [(code, _LEFT_OUT[code].format(rows=row_numbers(each))) for code, each in furniture.items() if each]
    hidden = [number for number, place in enumerate(table.used) if marks.hides_column(place)]
    choices = ReadOptions(header=has_header)
    return Content(columns, _ids(columns), notices + told, choices, hidden=hidden, table_rows=table.body)
