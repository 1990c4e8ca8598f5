"""Cells as other programs read them."""

import io

import openpyxl
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from bleugui.exports import sheets
from bleugui.exports.sheets import Sheet, workbook
from bleugui.presentation.highlights import show_alone
from bleugui.presentation.table import Figure

PIECES = [*"„“\"' \t\n\r\x00\x07<>&_=😀\uffff", "Wort", "_x000D_", "_x0041", "x005F_", "&amp;", "</t>", "]]>"]


def written(*arguments, **options):
    return io.BytesIO(workbook({"One": Sheet(*arguments, **options)}).data)


def as_excel_reads(text):
    """calamine decodes only the codes below 256."""
    return text.replace("_xFFFF_", "\uffff")


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join))
def test_any_text_comes_back_with_or_without_coloured_marks(text):
    book = CalamineWorkbook.from_filelike(written(["Plain", "Marked"], [[text, show_alone(text)]]))
    assert list(map(as_excel_reads, book.get_sheet_by_name("One", load_merged_cells=False).to_python()[1])) == [
        text,
        text,
    ]


def test_each_cell_has_its_own_format():
    row = ["=1+1", 7, Figure(-1 / 3, signed=True), Figure(0.5, 3), Figure(None), ""]
    sheet = openpyxl.load_workbook(written(list("abcdef"), iter([row]), ["Title", "Remark"], hide_empty=True))["One"]
    assert [(cell.value, cell.number_format) for cell in sheet[5]] == [
        ("=1+1", "@"),
        (7, "0"),
        (-1 / 3, "+0.00;-0.00;+0.00"),
        (0.5, "0.000"),
        *[(None, "General")] * 2,
    ]
    assert [sheet[name].font.b for name in ("A1", "A2", "A4", "A5")] == [True, False, True, False]
    assert (sheet["A5"].data_type, sheet.auto_filter.ref, sheet.row_dimensions[2].height) == ("s", "A4:F5", 17)
    assert [letter for letter, column in sheet.column_dimensions.items() if column.hidden] == ["F"]


def test_rows_that_just_fit_need_no_further_sheet(monkeypatch):
    monkeypatch.setattr(sheets, "ROW_LIMIT", 4)
    for count, sizes in {0: [1], 3: [4], 4: [4, 2, 2], 6: [4, 4, 2]}.items():
        book = openpyxl.load_workbook(written(["Line"], ([line] for line in range(count))), read_only=True)
        assert [sheet.max_row for sheet in book] == sizes
