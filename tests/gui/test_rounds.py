"""A vendor delivers again, and the Changes page."""

import pytest
import sacrebleu
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QFileDialog

from bleugui.analysis.editing import Editor
from bleugui.gui.decision.table import placed
from bleugui.gui.view_state import Page
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.model.spans import WHOLE_SEGMENT
from tests.tender import SECOND_ROUND, SOURCE, TEXTS, put

FIRST_ROUND, REFERENCE = TEXTS["Felmor", "de"], TEXTS["reference", "de"]
LINK, PRICE, HOURS = 13, 6, 18  # lines: a fault that remains, one that is fixed, and a new one


@pytest.fixture
def job(app, tmp_path):
    texts = {"source": SOURCE, "reference.de": REFERENCE, "Felmor": FIRST_ROUND, "Dravik": TEXTS["Dravik", "de"]}
    app.drop(*(put(tmp_path / "job" / f"{name}.txt", text) for name, text in texts.items()))
    return app


def felmor(app):
    return next(system for system in app.view_state.results.systems if system.name == "Felmor")


def dismiss(app, line):
    results, system = app.view_state.results, felmor(app)
    found = results.known_findings(system).at(line - 1)
    app.document.change("dismissing", Editor(results.corpus, system).decide(found, Status.DISMISSED))
    app.settle()


def deliver(app, path, text=SECOND_ROUND, answer="It is a &new round"):
    app.drop(put(path, text))
    app.click(answer, app.dialog)
    app.click("Add", app.dialog)
    app.settle()


def counts(app):
    return [int(chip.text().split()[-1]) for chip in app.workspace.changes.chips.values()]


def tiles(app):
    return [tile.accessibleName() for tile in app.workspace.changes.tiles]


def bleu(text):
    return f"{sacrebleu.corpus_bleu(text, [REFERENCE], tokenize='intl').score:.2f}"


def ter(old, new):
    return f"TER {sacrebleu.TER(case_sensitive=True).corpus_score(old, [new]).score:.2f}"


@pytest.mark.parametrize("name", ["job/Felmor v2.txt", "mail/Felmor.txt", "mail/felmor (1).txt", "Felmor/en-de.txt"])
def test_a_new_round_shows_what_changed(job, tmp_path, name):
    assert Page.CHANGES not in job.view_state.pages
    deliver(job, tmp_path / name)
    assert (job.view_state.page, job.texts["Felmor"], len(job.texts)) == (Page.CHANGES, SECOND_ROUND, 2)
    verdict = job.workspace.changes.verdict.accessibleName()
    gain = "The gain in BLEU is significant, but only if quotation marks count."
    assert verdict == f"Felmor changed 11 of 24 segments. {gain} 1 finding is new."
    assert counts(job) == [11, 10, 1, 1]
    assert f"{bleu(FIRST_ROUND)} → {bleu(SECOND_ROUND)}" in tiles(job)[0]
    assert ter(FIRST_ROUND, SECOND_ROUND) in tiles(job)[2]
    assert "13 segments untouched" in tiles(job)[2]


def test_the_lists_lead_to_the_review_and_undo_takes_the_round_back(job, tmp_path):
    deliver(job, tmp_path / "Felmor v2.txt")
    job.click("New")
    shown = job.workspace.changes.sentences
    assert [words in shown.toPlainText() for words in ("von 48 Stunden", "von 84 Stunden", "Euro")] == [1, 1, 0]
    shown.anchorClicked.emit(QUrl(f"#{HOURS}"))
    assert (job.view_state.page, job.field.toPlainText()) == (Page.REVIEW, SECOND_ROUND[HOURS - 1])
    job.turn_to(Page.CHANGES)
    job.trigger("undo")
    assert (job.view_state.page, job.texts["Felmor"]) == (Page.SENTENCES, FIRST_ROUND)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("It &replaces the earlier file", {"Felmor": SECOND_ROUND}),
        ("It is another &vendor", {"Felmor": FIRST_ROUND, "Felmor v2": SECOND_ROUND}),
    ],
)
def test_the_other_answers_keep_no_round(job, tmp_path, answer, expected):
    deliver(job, tmp_path / "Felmor v2.txt", answer=answer)
    assert job.texts == expected | {"Dravik": TEXTS["Dravik", "de"]}
    assert Page.CHANGES not in job.view_state.pages


def test_decisions_on_unchanged_sentences_carry_over_and_are_saved(job, tmp_path, save_as, launch):
    dismiss(job, LINK)
    editor = Editor(job.view_state.results.corpus, felmor(job))
    note = editor.annotate(19, FIRST_ROUND[19], WHOLE_SEGMENT, "Terminology", Severity.MAJOR, "No <b>horses</b>.")
    job.document.change("noting", note)
    deliver(job, tmp_path / "Felmor v2.txt")
    path = save_as("work.bleugui")
    job.trigger("save")
    (later := launch()).drop(path)
    later.settle()
    for app in (job, later):
        findings = app.view_state.results.known_findings(felmor(app))
        assert [row + 1 for row in findings.rows if findings.open_at(row)] == [HOURS]
        assert (app.view_state.page, counts(app)) == (Page.CHANGES, [11, 10, 1, 1])  # the annotation remains
        assert "Terminology: No <b>horses</b>." in app.workspace.changes.sentences.toPlainText()
        assert "no longer fit" not in app.messages


def test_a_finding_that_is_dismissed_later_was_not_fixed(job, tmp_path):
    deliver(job, tmp_path / "Felmor v2.txt")
    dismiss(job, LINK)
    assert counts(job) == [11, 10, 0, 1]


def test_any_two_of_three_rounds_can_be_compared(job, tmp_path, monkeypatch):
    deliver(job, tmp_path / "Felmor v2.txt")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(put(tmp_path / "x.txt", REFERENCE)), ""))
    job.trigger("add_round")
    job.settle()
    assert f"{bleu(SECOND_ROUND)} → 100.00" in tiles(job)[0]
    job.workspace.changes.step.setCurrentText("Round 1 to round 3")
    job.settle()
    assert f"{bleu(FIRST_ROUND)} → 100.00" in tiles(job)[0]


def test_a_round_that_does_not_fit_leaves_the_old_one(job, tmp_path):
    deliver(job, tmp_path / "Felmor v2.txt", SECOND_ROUND[1:])
    assert (job.texts["Felmor"], job.document.pair.refused) == (FIRST_ROUND, {})
    assert "Felmor v2.txt: it has 23 segments" in job.messages


def test_a_file_that_changed_on_disk_can_be_a_new_round(job, tmp_path):
    dismiss(job, PRICE)
    put(tmp_path / "job/Felmor.txt", SECOND_ROUND)
    job.until(lambda: "no longer fit" in job.messages)
    job.click("It is a new round")
    job.turn_to(Page.CHANGES)
    job.settle()
    assert counts(job) == [11, 9, 1, 1]
    assert "no longer fit" not in job.messages


def test_a_translator_sees_the_effort_of_her_own_edits(app, tmp_path):
    app.drop(put(tmp_path / "Felmor.de.txt", FIRST_ROUND))
    app.view_state.move(PRICE - 1)
    app.retype("Die Jahreskarte kostet 149 Euro und enthält eine Versicherung.")
    app.settle()
    app.trigger("page_changes")
    verdict = app.workspace.changes.verdict.accessibleName()
    assert verdict == "You changed 1 of 24 segments. The text now has 1 critical finding."
    assert ter(FIRST_ROUND, next(iter(app.texts.values()))) in tiles(app)[2]
    assert "2 of 265 words changed, 23 segments untouched" in tiles(app)[2]


def test_the_round_in_a_cell_of_the_overview_leads_to_its_changes(app):
    app.window.contents.opener.open_example("tender")
    app.settle()
    app.view_state.show_pair(1, Page.DECISION)
    app.settle()
    table = app.workspace.decision.table
    index = table.model().index([each.title for each in table.overview.vendors].index("Felmor"), 0)
    [link] = (
        area
        for note, area in placed(table.cell(index).lines, table.visualRect(index), table.font())
        if note.page == "CHANGES"
    )
    app.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=link.center())
    app.settle()
    assert (app.view_state.page, app.document.pair.name, counts(app)) == (Page.CHANGES, "en-de", [11, 10, 1, 1])


REVISED = [*TEXTS["Dravik", "de"][:12], *REFERENCE[12:]]


@pytest.mark.parametrize(
    ("answer", "references"),
    [("It &replaces the earlier reference", [REVISED]), ("It is a &second reference", [REFERENCE, REVISED])],
)
def test_another_reference_is_asked_about(job, tmp_path, answer, references):
    deliver(job, tmp_path / "mail/reference.de.txt", REVISED, answer)
    expected = sacrebleu.corpus_bleu(FIRST_ROUND, references, tokenize="intl").score
    assert job.board["Felmor"]["As delivered"] == f"{expected:.2f}"
    job.trigger("undo")
    assert job.board["Felmor"]["As delivered"] == bleu(FIRST_ROUND)


def test_a_revised_reference_and_a_new_round_may_come_together(job, tmp_path):
    job.drop(put(tmp_path / "mail/reference.de.txt", REVISED), put(tmp_path / "mail/Felmor.txt", SECOND_ROUND))
    job.agree()
    job.agree()
    assert [list(each.segments) for each in job.document.pair.references] == [REVISED]
    assert (job.view_state.page, job.texts["Felmor"]) == (Page.CHANGES, SECOND_ROUND)
