"""The rows within a table that are no segments: repeated headers, section titles and totals."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import isclose

from bleugui.formats.base import FileColumn
from bleugui.formats.tables.cell_texts import are_sentences, cell_size, is_value
from bleugui.formats.tables.sheet_marks import SheetMarks, place_of
from bleugui.model.column import Role

_MOST_TOTALS = 5
_TOTAL = re.compile(
    r"(?i)\b(?:(?:sub)?tota+l\w{0,2}|totaux|sum|summ[ae]|som+[ae]|suma|gesamt\w*|insgesamt|razem|celkem|toplam|összesen"
    r"|yhteensä|count|anzahl|average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia|bleu|chrf"
    r"|итого|всего|среднее|разом|المجموع|합계|평균)\b|合[计計]|[总總][计計]|総計|平均|[Σ∑]"
)
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _stands_apart(row: int, above: Sequence[int]) -> bool:
    """Whether the table's only blank rows are just above this one."""
    return row - 1 != above[-1] and above[-1] - above[0] + 1 == len(above)


@dataclass(frozen=True)
class _Body:
    """Rows of one width. `body` are the places of those below the header that are not blank."""

    rows: Sequence[Sequence[str]]
    body: Sequence[int]
    texts: Sequence[int]  # the places of the source and the translations

    def is_prose(self) -> bool:
        return any(are_sentences([self.rows[row][place] for row in self.body[:40]]) for place in self.texts[:2])

    def repeats_of(self, header: Sequence[str]) -> list[int]:
        names = [(place, name.casefold().split()) for place, name in enumerate(header) if name.strip()]
        if len(names) < 2:
            return []
        first, longest = names[0][0], len(header[names[0][0]]) + 4
        short = (row for row in self.body if len(self.rows[row][first]) <= longest)
        return [row for row in short if all(self.rows[row][place].casefold().split() == name for place, name in names)]

    def sections(self, spanning: Collection[int], has_reference: bool) -> list[int]:
        """A source without translations looks much the same, so it takes more than a cell that stands alone."""
        found, rows, last, is_prose = [], self.rows, self.texts[-1], self.is_prose()
        for row in (row for row in self.body if not rows[row][last]):
            filled = [(place, cell.strip()) for place, cell in enumerate(rows[row]) if cell.strip()]
            if len(filled) != 1 or filled[0][0] > self.texts[0]:
                continue
            [(place, cell)] = filled
            is_title = cell_size(cell) <= 60 and not is_value(cell) and cell[-1] not in ".!?…。！？\"'“”«»」"
            if place < self.texts[0]:  # among ids or labels
                is_title = is_title and " " in cell
            else:
                is_title = is_title and is_prose and has_reference and len(self.texts) > 2
            if row in spanning or (is_title and row != self.body[-1]):
                found.append(row)
        return found

    def _sums_up(self, row: int, place: int, above: Sequence[int]) -> bool:
        total = _number(self.rows[row][place].strip())
        if total is None:
            return False
        numbers = [number for each in above if (number := _number(self.rows[each][place].strip())) is not None]
        return len(numbers) > 1 and any(isclose(total, sum(numbers) / by, abs_tol=0.051) for by in (1, len(numbers)))

    def _is_total(self, row: int, above: Sequence[int]) -> bool:
        """It has figures where the translations should be. "Total | Summe" and "Twelve | 12" are segments."""
        cells = {place: cell.strip() for place, cell in enumerate(self.rows[row]) if cell.strip()}
        words = [place for place, cell in cells.items() if not is_value(cell)]
        if len(words) > 1 or max(words, default=0) > self.texts[0] or len(above) < 2:
            return False
        label = cells[words[0]] if words else ""
        is_named, has_source = cell_size(label) <= 40 and bool(_TOTAL.search(label)), self.texts[0] in cells
        figures = {place: cells[place] for place in cells.keys() & self.texts[1:]}
        if not figures:
            return (is_named or not has_source) and any(self._sums_up(row, place, above) for place in cells)
        if any(figure in label or self._holds_values(place, above[:40]) for place, figure in figures.items()):
            return False
        counts_rows = set(figures.values()) == {str(len(above))}
        is_among_prose = bool(label) and self.is_prose()
        signs = _stands_apart(row, above), counts_rows, not has_source, label.endswith(":"), is_among_prose
        return is_named or sum(signs) >= 2

    def _holds_values(self, place: int, rows: Sequence[int]) -> bool:
        return 2 * sum(is_value(self.rows[row][place]) for row in rows) > len(rows)

    def totals(self) -> list[int]:
        for count in range(min(_MOST_TOTALS, len(self.body)), 0, -1):
            above, last = self.body[:-count], self.body[-count:]
            if all(self._is_total(row, above) for row in last):
                return list(last)
        return []


def furniture_of(
    rows: Sequence[Sequence[str]],
    header_rows: Sequence[int],
    body: Sequence[int],
    columns: Sequence[FileColumn],
    marks: SheetMarks,
) -> dict[str, list[int]]:
    """The rows below the first header that are no segments, by the code of their notice."""
    texts = [place_of(column.letter) for column in columns if column.role is not Role.LABEL]
    table = _Body(rows, body, texts)
    repeats = [row for header in header_rows for row in table.repeats_of(rows[header])]
    sections, totals = list[int](), list[int]()
    if len(texts) > 1:
        spanning = {top for (top, left), (_, right) in marks.merged if left <= min(texts) and right >= max(texts)}
        sections = table.sections(spanning, any(column.role is Role.REFERENCE for column in columns))
        skipped = {*repeats, *sections}
        totals = replace(table, body=[row for row in body if row not in skipped]).totals()
    if len({*repeats, *sections, *totals}) == len(body):  # then they are the segments after all
        return {"header_rows": list(header_rows[1:])}
    return {"header_rows": [*header_rows[1:], *repeats], "section_rows": sections, "total_rows": totals}
