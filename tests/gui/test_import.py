from PySide6.QtWidgets import QApplication

from tests.formats import samples
from tests.importing.test_inputs import LONG
from tests.support import REFERENCE, SOURCE, STRAIGHT, TYPESET


def test_a_folder_or_one_sheet_is_one_step(app, files, write):
    app.drop(files["reference"].parent)
    board = app.board
    assert (app.dialog, sorted(board)) == (None, ["Straight", "Typeset"])
    app.trigger("new")
    rows = [["Source", "Reference", "Straight", "Typeset"], *zip(SOURCE, REFERENCE, STRAIGHT, TYPESET, strict=True)]
    app.drop(write("all.xlsx", samples.xlsx(Texts=rows)))
    assert (app.dialog, app.board) == (None, board)


def test_vendors_xliff_files_bring_source_and_language(app, write):
    texts = {"reference": REFERENCE, "Acme": STRAIGHT, "Brio": TYPESET}
    app.drop(
        *(write(f"{name}.xlf", samples.xliff(zip("abcd", SOURCE, text, strict=True))) for name, text in texts.items())
    )
    assert sorted(app.board) == ["Acme", "Brio"]
    assert SOURCE[0] in app.inspector
    assert app.view_state.results.style.name == "de"


def test_the_dialog_asks_when_roles_are_in_doubt(app, write):
    app.drop(write("one.txt", STRAIGHT), write("two.txt", REFERENCE))
    dialog = app.dialog
    assert STRAIGHT[0] in dialog.preview.page.toPlainText()
    assert [dialog.table.cellWidget(line, 2).currentText() for line in (0, 1)] == ["Vendor", "Vendor"]
    dialog.table.cellWidget(1, 2).setCurrentText("Reference")
    app.click("Compare", dialog)
    assert app.sentences[0] == {"Reference": REFERENCE[0], "one": STRAIGHT[0]}


def test_an_encoding_is_previewed_and_can_be_overridden(app, write):
    app.drop(write("ref.txt", REFERENCE), write("a.txt", "\n".join(REFERENCE).encode("cp1252")))
    box = app.dialog.preview.options["encoding"]
    app.dialog.table.setCurrentCell(1, 0)
    assert "fährt" in app.dialog.preview.page.toPlainText()
    box.setCurrentIndex(box.findData("cp1251"))
    app.settle()
    assert "fдhrt" in app.dialog.preview.page.toPlainText()
    app.click("Compare", app.dialog)
    assert "enc:cp1251" in app.signature
    app.trigger("revise")
    app.dialog.table.setCurrentCell(1, 0)
    app.dialog.preview.options["encoding"].setCurrentIndex(0)
    app.settle()
    app.click("Compare", app.dialog)
    assert app.board["a"]["As delivered"] == "100.00"


def test_cells_are_pasted(app):
    QApplication.clipboard().setText(
        samples.delimited([["reference", "Acme"], *zip(REFERENCE, STRAIGHT, strict=True)], "\t")
    )
    app.trigger("paste")
    app.click("Compare", app.dialog)
    assert [row["Acme"] for row in app.sentences] == STRAIGHT


def test_a_notice_is_repaired_with_one_click(app, write):
    app.drop(write("ref.txt", STRAIGHT), write("a.txt", [line.replace('"', "&quot;") for line in STRAIGHT]))
    app.click("Unescape them")
    assert (app.board["a"]["As delivered"], app.messages) == ("100.00", "")
    assert "repair:entities" in app.signature


def test_a_short_file_is_lined_up_without_touching_it(app, write):
    short = [*LONG["Reference"][:20], *LONG["Reference"][21:]]
    app.drop(write("ref.txt", LONG["Reference"]), path := write("a.txt", short))
    assert "probably slips at line 21" in app.messages
    app.click("Line it up…")
    dialog = app.dialog
    assert dialog.table.currentIndex().row() == 20
    app.click("Insert a gap", dialog)
    app.click("Do not score this row", dialog)
    app.click("Apply", dialog)
    assert app.board["a"]["As delivered"] == "100.00"
    assert app.lines[19:21] == [20, 22]
    assert "align:manual" in app.signature
    assert path.read_text(encoding="utf-8").splitlines() == short


def test_a_split_line_is_joined(app, write):
    text = LONG["Reference"]
    app.drop(write("ref.txt", text), write("a.txt", [*text[:10], *text[10].split(" ", 1), *text[11:]]))
    app.click("Line it up…")
    app.dialog.table.selectRow(10)
    app.click("Join with the next line", app.dialog)
    app.click("Apply", app.dialog)
    assert app.board["a"]["As delivered"] == "100.00"


def test_a_slip_in_a_later_document_is_named_by_its_own_line(app, write):
    text, opening = LONG["Reference"], ["Guten Tag.", "Bis bald."]
    for who, manual in {"reference": text, "Acme": [*text[:30], *text[31:], ""]}.items():
        write(f"tender/{who}/cover.de.txt", opening)
        path = write(f"tender/{who}/manual.de.txt", manual)
    app.drop(path.parent.parent)
    assert "from line 31 of manual.de.txt on" in app.messages
    assert "From line 31 of manual.de.txt on" in app.verdict
    app.click("Show the line")
    assert app.view_state.row == 32


def test_a_padded_file_is_noticed_and_lined_up(app, write):
    text = LONG["Reference"]
    app.drop(write("ref.txt", text), write("a.txt", [*text[:30], *text[31:], ""]))
    assert "from line 31 on" in app.messages
    assert app.verdict.startswith("No verdict yet: a does not line up")
    app.click("Line it up…")
    app.click("Insert a gap", app.dialog)
    app.click("Apply", app.dialog)
    assert (app.board["a"]["p4"], app.messages) == ("100.0", "")
