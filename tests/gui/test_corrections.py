"""Tags in the editor, and Save corrected file."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog

from bleugui.analysis.editing import Editor
from bleugui.gui.view_state import Page
from tests.cli.test_fix_formats import FIXED, XLIFF
from tests.formats import samples


@pytest.fixture
def tagged(app, write):
    app.drop(write("job/manual.xlf", XLIFF))
    if app.dialog:
        app.agree()
    return app


def corrected_text(app, save_as):
    path = save_as("corrected.xlf")
    app.trigger("export_corrected")
    return path.read_text(encoding="utf-8")


def test_fixes_go_back_into_the_file_after_reopening(tagged, launch, save_as):
    tagged.fix_all()
    saved = save_as("work.bleugui")
    tagged.trigger("save")
    again = launch()
    again.drop(saved)
    assert again.grid.segments.shown(0, 1).with_chips().text == "Öffne „\u202f1\u202f“ jetzt."
    assert corrected_text(again, save_as) == FIXED


def test_typing_stays_on_its_side_of_a_tag_and_never_removes_one(tagged, qtbot, save_as):
    tagged.select(2, "manual")
    tagged.start("edit")
    tagged.field.selectAll()
    qtbot.keyClicks(tagged.field, "Das ")
    qtbot.keyClick(tagged.field, Qt.Key.Key_Right)
    qtbot.keyClicks(tagged.field, "blaue")
    tagged.field.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClick(tagged.field, Qt.Key.Key_Backspace)
    tagged.field.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(tagged.field, " Dach")
    tagged.enter()
    tagged.settle()
    assert corrected_text(tagged, save_as) == XLIFF.replace(
        "Ein <g id='2'>rotes</g> Haus", "Das <g id='2'>blaue</g> Dach"
    )


def test_an_edit_that_cannot_be_placed_is_listed(tagged, save_as):
    results = tagged.view_state.results
    tagged.document.change("editing", Editor(results.corpus, results.systems[0]).rewrite({1: "Gebäude"}))
    tagged.settle()
    tagged.fix_all()
    assert corrected_text(tagged, save_as) == FIXED
    tagged.click("Show them")
    assert "Line 2. The edit runs across a tag" in tagged.dialog.page.toPlainText()
    assert "Gebäude" in tagged.dialog.page.toPlainText()


def test_a_file_that_has_moved_is_asked_for(tagged, launch, write, save_as, monkeypatch, tmp_path):
    tagged.fix_all()
    saved = save_as("work.bleugui")
    tagged.trigger("save")
    (tmp_path / "job").rename(tmp_path / "moved")
    again, target = launch(), save_as("corrected.xlf")
    again.drop(saved)
    for name, outcome in (("other.xlf", "this is not the file"), ("moved/manual.xlf", "Wrote")):
        write("other.xlf", samples.xliff([("a", "Good.", "Gut.")]))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, name=name: (str(tmp_path / name), ""))
        again.trigger("export_corrected")
        again.click("Choose the file…")
        assert outcome in again.messages
    assert target.read_text(encoding="utf-8") == FIXED


def test_another_format_is_offered_as_a_table(app, write, save_as):
    app.drop(write("job/test.xml", samples.WMT_XML))
    if app.dialog:
        app.agree()
    table = save_as("table.csv")
    app.trigger("export_corrected")
    assert "cannot write corrections back" in app.messages
    app.click("Save them as a table…")
    assert table.read_text(encoding="utf-8-sig").startswith('"id","translation"')


def test_a_first_translation_gets_the_chips_of_its_source(app, write, qtbot, save_as):
    app.drop(write("job/manual.xlf", XLIFF.replace("Ein <g id='2'>rotes</g> Haus", "")))
    if app.dialog:
        app.agree()
    app.select(2, "manual")
    app.trigger("edit")
    for words in ("Ein ", "rotes", " Haus"):
        qtbot.keyClicks(app.field, words)
        qtbot.keyClick(app.field, Qt.Key.Key_Right)
    app.enter()
    app.settle()
    assert app.field.segment() == ("Ein rotes Haus", (4, 9))
    app.turn_to(Page.SENTENCES)
    assert [tag.offset for tag in app.grid.segments.shown(1, 1).tags] == [4, 9]
    assert '<target>Ein <g id="2">rotes</g> Haus</target>' in corrected_text(app, save_as)


def test_the_preview_of_a_fix_keeps_the_tags(tagged):
    tagged.click("Review them")
    before, after = tagged.workspace.review.sentence.card.change.toPlainText().splitlines()
    assert "\u202f1\u202f" in before
    assert after == "→ " + before.replace('"', "„", 1).replace('"', "“")


def test_a_confirmed_fault_is_counted_as_not_fixed_before_saving(app, write):
    app.drop(write("Acme.de.txt", ['Er sagte "ja".', 'Sie sagte "nein".']))
    app.click("Review them")
    app.press("C")
    app.press("F")
    assert app.workspace.review.done.text() == "1 confirmed, not fixed"
