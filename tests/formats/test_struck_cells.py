"""Cells are read without their struck-out words, which a corrected copy keeps. The texts are model-written."""

import io

import openpyxl
import pytest
import xlsxwriter

from bleugui.formats.base import Edit
from bleugui.formats.patching import patch_file
from bleugui.formats.reading import Request, read_file
from tests.formats.libreoffice import converted
from tests.support import ROOT

# Struck words stand between tildes.
CELLS = {
    'Er sagte ~"nein"~ "ja" dazu.': 'Er sagte "ja" dazu.',
    "~Damals~ Heute 😀 geht es ~nicht~.": "Heute 😀 geht es.",
    "Das Haus~tor~tür  ist zu ~gewesen~": "Das Haustür  ist zu",
    "Oben\n~Mitte ~unten": "Oben\nunten",
    "~Alles falsch.~": "",
    "Nichts ist gestrichen.": "Nichts ist gestrichen.",
}


def workbook(path, **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["Source", "Target"])
        for row, cell in enumerate(CELLS, 1):
            sheet.write(row, 0, f"This is the sentence of row {row}.")
            runs = [(struck, text) if place % 2 else (text,) for place, text in enumerate(cell.split("~")) if text]
            if len(runs) > 1:
                sheet.write_rich_string(row, 1, *(each for run in runs for each in run))
            else:
                sheet.write(row, 1, *reversed(runs[0]))
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_cell_reads_without_its_struck_words(tmp_path, suffix):
    path = workbook(tmp_path / "a.xlsx")
    parsed = read_file(Request(converted(path, suffix)))
    assert list(parsed.columns[1].segments) == list(CELLS.values())
    assert [notice.code for notice in parsed.notices] == ["struck_text"]


def with_tildes(cell):
    runs = [cell.value] if isinstance(cell.value, str) else cell.value
    looks = [(str(run), (cell if isinstance(run, str) else run).font.strike) for run in runs]
    return "".join(f"~{text}~" if is_struck else text for text, is_struck in looks)


@pytest.mark.parametrize("is_inline", [False, True])
def test_a_corrected_cell_keeps_its_struck_words(tmp_path, is_inline):
    column = read_file(Request(workbook(tmp_path / "a.xlsx", constant_memory=is_inline))).columns[1]
    texts = {0: "Er sagte „ja“ dazu.", 1: "Morgen 😀 geht es!", 2: "Die Haustür ist zu", 4: "Alles richtig."}
    patched = patch_file(column, {row: Edit(text) for row, text in texts.items()})
    assert patched.unplaced == {}
    sheet = openpyxl.load_workbook(io.BytesIO(patched.data), rich_text=True).active
    assert [with_tildes(sheet.cell(row + 2, 2)) for row in texts] == [
        'Er sagte ~"nein"~ „ja“ dazu.',
        "~Damals~ Morgen 😀 geht es ~nicht~!",
        "Die Haus~tor~tür ist zu ~gewesen~",
        "~Alles falsch.~Alles richtig.",
    ]


def test_a_character_in_two_escapes_is_written_back(tmp_path):
    column = read_file(Request(ROOT / "tests" / "fixtures" / "office" / "xlsx_surrogate.xlsx")).columns[1]
    (tmp_path / "a.xlsx").write_bytes(patch_file(column, {0: Edit("Er sagte 😀 „ja“.")}).data)
    assert read_file(Request(tmp_path / "a.xlsx")).columns[1].segments == ("Er sagte 😀 „ja“.",)
