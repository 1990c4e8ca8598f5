import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from bleugui.analysis.comparison import Comparison
from bleugui.gui.view_state import Page
from bleugui.metrics.bleu import BleuCounter
from bleugui.storage import saved_file
from tests.gui.driver import cells
from tests.support import REFERENCE, SOURCE, STRAIGHT, lines


def test_scoreboard_verdict_and_defect_table(loaded):
    assert [loaded.board["Straight"][title] for title in ("Quote F1", "Any shape", "In style", "Findings")] == [
        "0",
        "100",
        "0",
        "3",
    ]
    assert "came from double quotes" in loaded.verdict
    loaded.view("Faulty marks")
    assert cells(loaded.table("defects").model())[1]["Wrong style"] == "4"
    loaded.click_cell("defects", "Straight", "Apostrophe")
    assert loaded.lines == [4]
    assert "Write ’ in place of ' here." in loaded.inspector
    loaded.click("Fix “apostrophe” in Straight…")
    loaded.agree()
    loaded.click("All")
    assert [row["Straight (edited)"] for row in loaded.sentences] == [*STRAIGHT[:3], REFERENCE[3]]


def test_fixing_one_defect_recounts_one_row_and_can_be_undone(loaded, monkeypatch):
    delivered, sizes, count = loaded.board["Straight"]["As delivered"], [], BleuCounter.count
    monkeypatch.setattr(
        BleuCounter, "count", lambda own, refs, outs: sizes.append(len(refs[0])) or count(own, refs, outs)
    )
    loaded.click_cell("scoreboard", "Straight", "Findings")
    loaded.turn_to(Page.REVIEW)
    loaded.click("Fix")
    loaded.turn_to(Page.SENTENCES)
    edited = loaded.board["Straight"]
    assert (edited["As delivered"], edited["Findings"], loaded.lines) == (delivered, "2", [3, 4])
    assert float(edited["With edits"]) > float(delivered)
    assert max(sizes) <= 2
    loaded.trigger("undo")
    assert loaded.board["Straight"]["Findings"] == "3"
    loaded.trigger("redo")
    assert loaded.board["Straight"] == edited


def test_fixing_a_system_and_exporting_it(loaded, files, save_as):
    loaded.click_cell("scoreboard", "Straight", "Vendor")
    loaded.fix_all()
    assert loaded.board["Straight"]["With edits"] == "100.00"
    target = save_as("corrected.txt")
    loaded.trigger("export_corrected")
    assert target.read_bytes() == files["reference"].read_bytes()
    save_as(files["Straight"])
    loaded.trigger("export_corrected")
    assert "input file" in loaded.messages
    assert files["Straight"].read_text(encoding="utf-8").splitlines() == STRAIGHT


def test_dismissing_and_annotating(loaded):
    loaded.click_cell("scoreboard", "Straight", "Findings")
    loaded.turn_to(Page.REVIEW)
    loaded.click("Note")
    loaded.dialog.setTextValue("<i>see</i> the guide")
    loaded.dialog.accept()
    loaded.settle()
    loaded.view_state.reveal(1)
    assert "Note: <i>see</i> the guide" in loaded.inspector
    loaded.click("Dismiss")
    assert (loaded.board["Straight"]["Findings"], loaded.lines) == ("2", [3, 4])
    loaded.view_state.reveal(1)
    loaded.click("Reopen")
    assert loaded.board["Straight"]["Findings"] == "3"


def test_editing_keeps_no_break_spaces(loaded, qtbot):
    loaded.trigger("edit")
    field = loaded.field
    field.insertPlainText("\u00a0!")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    loaded.settle()
    assert loaded.sentences[0]["Typeset (edited)"] == REFERENCE[0] + "\u00a0!"
    loaded.follow("Revert")
    loaded.settle()
    assert "Typeset" in loaded.board


def test_a_reload_never_discards_edits(loaded, write, qtbot):
    loaded.click_cell("scoreboard", "Straight", "Vendor")
    loaded.fix_all()
    write("job/Straight.txt", [STRAIGHT[0], STRAIGHT[2], "Neu.", "Ganz anders."])
    qtbot.waitUntil(lambda: "no longer fit" in loaded.messages, timeout=20_000)
    assert [row["Straight (edited)"] for row in loaded.sentences] == [
        REFERENCE[0],
        REFERENCE[2],
        "Neu.",
        "Ganz anders.",
    ]
    loaded.trigger("show_messages")
    loaded.click("Copy them")
    assert REFERENCE[3] in QApplication.clipboard().text()


def test_a_house_style_is_previewed_used_and_kept(loaded, launch):
    loaded.trigger("styles")
    dialog = loaded.dialog
    dialog.parts["outer"].setCurrentText("»…«")
    assert "»It’s the" in dialog.preview.text()
    dialog.name.setText("Acme")
    loaded.click("Save as house style", dialog)
    loaded.click("Use this style", dialog)
    assert loaded.board["Typeset"]["Findings"] == "2"
    other = launch()
    other.trigger("styles")
    assert other.dialog.list.findItems("Acme", Qt.MatchFlag.MatchStartsWith)


def test_marks_are_checked_without_a_reference(loaded):
    loaded.document.change(
        "removing", lambda project: project.without(loaded.view_state.results.corpus.references[0].key)
    )
    loaded.document.configure(language="de")
    loaded.settle()
    assert loaded.board["Straight"]["Findings"] == "3"
    assert "no BLEU" in loaded.verdict


def type_into_editor(app, text):
    app.trigger("edit")
    field = app.field
    field.insertPlainText(text)
    return field


@pytest.mark.parametrize(("action", "name"), [("export_corrected", "out.txt"), ("save", "out.bleugui")])
def test_what_is_being_typed_is_written_too(loaded, save_as, action, name):
    type_into_editor(loaded, " Danke")
    target = save_as(name)
    loaded.trigger(action)
    written = (
        Comparison(saved_file.load(target).project).corpus.systems[1].segments if action == "save" else lines(target)
    )
    assert written[0] == REFERENCE[0] + " Danke"


def test_what_is_being_typed_counts_as_unsaved_work(loaded):
    type_into_editor(loaded, " Danke")
    loaded.trigger("new")
    assert "Save this comparison first?" in loaded.dialog.text()


def test_a_second_edit_builds_on_the_first_before_the_scores_have_followed(loaded):
    editor = loaded.workspace.review.sentence.editor
    for word in (" eins", " zwei"):
        loaded.action("edit").trigger()
        editor.field.insertPlainText(word)
        loaded.action("edit").trigger()
        assert editor.field.toPlainText().endswith(word)
        editor.apply()
    loaded.settle()
    assert loaded.sentences[0]["Typeset (edited)"] == REFERENCE[0] + " eins zwei"


def test_marks_are_inserted_and_the_editor_is_left_by_keyboard(loaded, qtbot):
    field = type_into_editor(loaded, " ")
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Tab):
        qtbot.keyClick(loaded.window.focusWidget(), key)
    assert field.toPlainText().endswith(" „")
    qtbot.keyClick(loaded.window.focusWidget(), Qt.Key.Key_Escape)
    assert (field.toPlainText(), loaded.window.focusWidget()) == (REFERENCE[0], loaded.workspace.review.queue)


def test_fixes_can_be_reviewed(loaded):
    loaded.click_cell("scoreboard", "Straight", "Vendor")
    loaded.fix_all()
    loaded.click("Edited")
    assert loaded.lines == [1, 3, 4]
    assert f"As delivered · Revert\n{STRAIGHT[0]}" in loaded.inspector
    assert "The ranking is of what was delivered, without your edits." in loaded.verdict


def test_an_export_says_what_is_left_to_correct(loaded, save_as):
    loaded.click_cell("scoreboard", "Straight", "Findings")
    loaded.trigger("fix_sentence")
    save_as("corrected.txt")
    loaded.trigger("export_corrected")
    assert "still has 2 findings" in loaded.messages  # a pair of marks and an apostrophe


def test_the_editor_inserts_a_mark_with_its_space(loaded):
    loaded.document.configure(language="fr")
    loaded.settle()
    field = type_into_editor(loaded, " ")
    loaded.click("«")
    assert field.document().toRawText().endswith(" «\u00a0")


def test_fixing_all_counts_what_is_left(app, write):
    reference = ["Il dit «\u00a0oui\u00a0» et part.", "C'est un «\u00a0progrès\u00a0», dit-il."]
    output = ['Il dit "oui"et part.', """C'est un" progrès", dit-il."""]
    app.drop(write("job/reference.txt", reference), write("job/Acme.txt", output))
    app.fix_all()
    assert "Left for you to decide: 3 marks" in app.messages
    assert app.board["Acme"]["Findings"] == "2"  # two of the marks are a pair
    assert "No space after »" in app.inspector
    app.view_state.reveal(2)
    assert "A space seems to be on the wrong side" in app.inspector


def test_the_sentence_being_edited_stays_in_view_until_the_user_moves_on(loaded):
    field = type_into_editor(loaded, " Danke")
    loaded.trigger("lowercase")
    assert SOURCE[0] in loaded.inspector
    assert field.toPlainText() == REFERENCE[0] + " Danke"
    loaded.view_state.reveal(3)
    loaded.settle()
    assert SOURCE[2] in loaded.inspector
    assert loaded.texts["Typeset"][0] == REFERENCE[0] + " Danke"


def test_saved_work_is_told_from_its_files_and_found_again(loaded, launch, save_as, monkeypatch):
    loaded.click_cell("scoreboard", "Straight", "Vendor")
    loaded.fix_all()
    path, starts = save_as("job.bleugui"), []
    loaded.trigger("save")
    loaded.window.close()
    again = launch()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda _, __, start, ___: starts.append(start) or ("", ""))
    again.trigger("open")
    assert starts == [str(path.parent)]
    again.click("job.bleugui (saved work)")
    assert "Straight (edited)" in again.sentences[0]
