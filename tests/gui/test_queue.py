"""The Review page, by real key presses. The sentences are model-written."""

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox

from bleugui.analysis.filters import Filter
from bleugui.gui.view_state import Page
from bleugui.model.reviewed import ReviewedFinding
from tests.exports.test_reports import sheets_of

RIGHT = [
    "Klicken Sie auf „Speichern“ und dann auf „Fenster schließen“.",
    "Das Wetter bleibt die ganze Woche trocken.",
    "Sie sagte: „Der Zug fährt um neun.“",
    "Er nennt es „Fortschritt“ und lacht.",
    "So geht’s schon immer.",
]
ACME = [line.translate(str.maketrans("„“’", '""\'')) for line in RIGHT]
OPEN, FIXED, CONFIRMED, DISMISSED = "open", "fixed", "confirmed", "dismissed"


@pytest.fixture
def start(app, write):
    def start(reference, output):
        texts = {"reference": reference, "Acme": output, "Brio": reference}
        app.drop(*(write(f"job/{name}.de.txt", text) for name, text in texts.items()))
        app.select(1, "Acme")
        app.view_state.turn_to(Page.REVIEW)
        app.settle()
        return app

    return start


@pytest.fixture
def review(start):
    return start(RIGHT, ACME)


def press(app, *keys):
    for key in keys:
        app.press(key)


def write_keys(app, text):
    """Letter by letter, through the window, so that a shortcut would take them if it could."""
    for letter in text:
        app.start_press("Space" if letter == " " else f"Shift+{letter}" if letter.isupper() else letter.upper())
    app.settle()


def listed(app):
    return [entry for entry in app.workspace.review.queue.entries if isinstance(entry, ReviewedFinding)]


def lines_listed(app):
    return [task.row + 1 for task in listed(app)]


def current(app):
    queue = app.workspace.review.queue
    return queue.entries[queue.currentIndex().row()] if queue.currentIndex().isValid() else None


def words(app, task=None):
    task = task or current(app)
    queue = app.workspace.review.queue
    return queue.span_of(task).of(queue.text_of(task).text)


def outcomes(app):
    return [task.status for task in app.workspace.review.state.queue]


def progress(app):
    return app.workspace.review.done.text()


def note(app, text):
    app.press("N")
    app.answer_text(text)
    app.settle()


def go_to(app, line):
    app.view_state.reveal(line)
    app.settle()


# Deciding


def test_each_decision_moves_on(review):
    assert (words(review), progress(review)) == ('"Speichern"', "5 left")
    review.press("F")
    assert words(review) == '"Fenster schließen"'
    review.press("C")
    assert words(review) == '"Der Zug fährt um neun."'
    review.press("D")
    assert words(review) == '"Fortschritt"'
    note(review, "Ask the client")
    assert current(review).row == 4
    assert outcomes(review) == [FIXED, CONFIRMED, DISMISSED, OPEN, OPEN]
    assert review.texts["Acme"] == ['Klicken Sie auf „Speichern“ und dann auf "Fenster schließen".', *ACME[1:]]
    assert progress(review) == "2 left, 1 confirmed"
    review.press("F")
    assert (words(review), current(review).note) == ('"Fortschritt"', "Ask the client")


def test_arrows_and_letters_step_and_a_decision_can_be_reopened(review):
    press(review, "Down", "J", "D", "K")
    assert (current(review).row, current(review).status) == (2, DISMISSED)
    press(review, "O", "Up")
    assert (words(review), outcomes(review)) == ('"Fenster schließen"', [OPEN] * 5)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("F F F F F", [FIXED] * 5),
        ("F D C", [FIXED, DISMISSED, CONFIRMED, OPEN, OPEN]),
        ("D F F", [DISMISSED, FIXED, FIXED, OPEN, OPEN]),
        ("F C J D", [FIXED, CONFIRMED, OPEN, DISMISSED, OPEN]),
        ("C F Down D", [CONFIRMED, FIXED, OPEN, DISMISSED, OPEN]),
    ],
)
def test_quick_keys_do_what_slow_ones_would(review, hold, keys, expected):
    gate = hold("Scoring")
    for key in keys.split():
        review.start_press(key)
    gate.release()
    review.settle()
    assert outcomes(review) == expected
    assert review.texts["Acme"][0].count("„") == expected[:2].count(FIXED)


@pytest.mark.parametrize("move", ["sentence", "page"])
def test_a_key_that_waits_never_decides_another_finding(review, hold, move):
    gate = hold("Scoring")
    review.start_press("F")
    review.start_press("D")
    if move == "page":
        review.turn_to(Page.SENTENCES)
    review.view_state.reveal(4)
    gate.release()
    review.settle()
    review.turn_to(Page.REVIEW)
    review.settle()
    assert outcomes(review)[2:] == [OPEN] * 3


@pytest.mark.parametrize(("key", "outcome"), [("Shift+F", FIXED), ("Shift+C", CONFIRMED), ("Shift+D", DISMISSED)])
def test_a_habit_is_decided_once_and_undone_in_one_step(review, key, outcome):
    review.press(key)
    if outcome == FIXED:
        review.agree()
    assert outcomes(review) == [outcome] * 4 + [OPEN]
    assert (current(review).row, progress(review)) == (4, "1 left, 4 confirmed" if outcome == CONFIRMED else "1 left")
    review.press("Ctrl+Z")
    assert (outcomes(review), review.texts["Acme"]) == ([OPEN] * 5, ACME)


def test_fixing_a_habit_spares_what_was_dismissed(review):
    press(review, "D", "Shift+F")
    review.agree()
    assert outcomes(review) == [DISMISSED, FIXED, FIXED, FIXED, OPEN]
    assert review.texts["Acme"][0] == 'Klicken Sie auf "Speichern" und dann auf „Fenster schließen“.'


def test_a_severity_confirms_and_stays(review):
    review.press("1")
    task = current(review)
    assert (words(review), task.status, task.severity) == ('"Speichern"', CONFIRMED, "critical")
    assert review.workspace.review.sentence.card.severity.text().startswith("critical")


OVER_TWO = ["Sie sagte: „Der Zug fährt um neun.", "Danach fährt keiner mehr.“", *RIGHT[1:2]]


@pytest.fixture
def over_two(start):
    return start(OVER_TWO, [line.replace("„", '"').replace("“", '"') for line in OVER_TWO])


def test_a_pair_over_two_sentences_is_one_finding(over_two):
    assert (lines_listed(over_two), progress(over_two)) == ([1], "1 left")
    over_two.press("D")
    assert over_two.board["Acme"]["Findings"] == "0"
    press(over_two, "Ctrl+Z", "F")
    assert (over_two.texts["Acme"], progress(over_two)) == (OVER_TWO, "0 left")


def test_such_a_pair_is_fixed_where_its_second_mark_now_is(over_two):
    go_to(over_two, 2)
    over_two.retype('Danach fährt heute leider keiner mehr."')
    go_to(over_two, 1)
    over_two.press("F")
    assert over_two.texts["Acme"][:2] == [OVER_TWO[0], "Danach fährt heute leider keiner mehr.“"]


# Finding things again


def test_a_fixed_row_shows_and_copies_the_mended_text(review):
    review.press("F")
    review.click("Fixed")
    assert (words(review)[0], words(review)[-1]) == ("„", "“")
    review.workspace.review.queue.setFocus()
    review.press("Ctrl+C")
    assert QApplication.clipboard().text() == review.texts["Acme"][0]


def test_the_chips_and_the_search(review):
    press(review, "F", "C", "D")
    note(review, "ask legal")
    for chip, lines in {"Fixed": [1], "Confirmed": [1], "Dismissed": [3], "With a note": [4], "Open": [4, 5]}.items():
        review.click(chip)
        assert lines_listed(review) == lines, chip
        assert current(review) in listed(review)
    review.press("S, 6")
    assert lines_listed(review) == [1, 1, 3, 4, 5]
    for search, lines in {"zug": [3], "legal": [4], "nowhere": []}.items():
        review.workspace.review.search.setText(search)
        assert lines_listed(review) == lines
    assert progress(review) == "2 left, 1 confirmed"


LETTERS = "fcdonaejks 123 FCDJK"


def test_letters_in_the_editor_are_no_commands(review):
    press(review, "E", "End")
    write_keys(review, LETTERS)
    press(review, "Home", "Del", "Return")
    assert review.texts["Acme"][0].lower() == (ACME[0][1:] + LETTERS).lower()
    assert (outcomes(review), review.dialog) == ([OPEN] * 5, None)
    review.press("D")
    assert outcomes(review).count(DISMISSED) == 1


def test_letters_in_the_search_are_no_commands(review):
    review.press("Ctrl+F")
    write_keys(review, LETTERS)
    assert review.workspace.review.search.text().lower() == LETTERS.lower()
    assert (outcomes(review), review.dialog, review.texts["Acme"]) == ([OPEN] * 5, None, ACME)


# Annotating


def annotate(app, selected=None, text="Too weak"):
    if selected:
        app.press("E")
        app.field.moveCursor(QTextCursor.MoveOperation.Start)
        assert app.field.find(selected)
    app.press("Ctrl+M" if selected else "A")
    dialog = app.dialog
    dialog.categories.setCurrentText("Terminology")
    dialog.severities.setCurrentText("Major")
    dialog.field.setText(text)
    app.agree()
    app.workspace.review.queue.setFocus()


def own(app):
    [task] = (task for task in app.workspace.review.state.queue if task.finding is None)
    return task


@pytest.mark.parametrize(("line", "selected"), [(2, "trocken"), (2, None), (4, "lacht"), (4, None)])
def test_words_or_a_sentence_are_annotated_and_reach_the_vendor(review, save_as, line, selected):
    go_to(review, line)
    annotate(review, selected)
    review.click("Confirmed")
    task = current(review)
    assert (task.row + 1, task.title, task.severity, task.note) == (line, "Terminology", "major", "Too weak")
    assert words(review) == (selected or "")
    folder = save_as("packs")
    review.trigger("export_packs")
    assert [row[0] for row in sheets_of(folder / "Acme.xlsx")["Findings"] if "Too weak" in row] == [line]
    review.press("Del")
    assert listed(review) == []


def test_an_annotation_follows_an_edit_and_stays_until_it_is_closed(review):
    go_to(review, 2)
    annotate(review, "trocken")
    review.retype(f"😀 Gut: {ACME[1]}")
    review.settle()
    assert (words(review, own(review)), own(review).status) == ("trocken", CONFIRMED)
    review.retype(ACME[1].replace("trocken", "sonnig"))
    review.settle()
    assert (own(review).status, own(review).has_changed, own(review) in listed(review)) == (CONFIRMED, True, True)
    assert "has changed since you marked this" in review.inspector
    review.click("Close")
    assert (words(review, own(review)), own(review).status, own(review).note) == ("sonnig", FIXED, "Too weak")
    go_to(review, 2)
    review.follow("Revert")
    review.settle()
    assert (words(review, own(review)), own(review).status, own(review).has_changed) == ("trocken", CONFIRMED, False)


def test_an_annotation_of_a_whole_sentence_outlasts_an_edit(review):
    go_to(review, 2)
    annotate(review)
    review.append(" Ja.")
    review.settle()
    assert (own(review).status, own(review).note) == (CONFIRMED, "Too weak")


def test_reopening_does_not_delete_an_annotation(review):
    go_to(review, 2)
    annotate(review, text="")
    review.press("O")
    assert own(review).status == CONFIRMED


# What is typed is never lost

LEAVING = {
    "another finding": lambda app: app.start("review_next_sentence"),
    "a decision": lambda app: app.start("review_confirm"),
    "another system": lambda app: app.workspace.review.system.setCurrentText("Brio"),
    "another page": lambda app: app.turn_to(Page.SCORES),
    "a chip and a search": lambda app: app.workspace.review.search.setText("Zug"),
    "hiding": lambda app: app.start("hide"),
    "removing, undone": lambda app: (app.trigger("remove"), app.start("undo")),
}


@pytest.mark.parametrize("way", LEAVING)
def test_what_is_typed_is_applied_on_leaving(review, way):
    review.type(" Danke")
    LEAVING[way](review)
    review.settle()
    assert review.texts == {"Acme": [ACME[0] + " Danke", *ACME[1:]], "Brio": RIGHT}


def test_closing_asks_about_what_is_typed(review):
    review.type(" Danke")
    assert not review.window.close()
    review.dialog.button(QMessageBox.StandardButton.Cancel).click()
    review.settle()
    assert review.texts["Acme"][0] == ACME[0] + " Danke"


def test_escape_drops_what_is_typed(review):
    review.type(" Danke")
    press(review, "Esc", "J", "J")
    assert review.texts["Acme"] == ACME


# The next morning


def place(app):
    view_state, page = app.view_state, app.workspace.review
    chips = [chip.text() for chip in page.chips.values() if chip.isChecked()]
    return view_state.page, view_state.selection.filter, view_state.system.name, view_state.row, chips


@pytest.mark.parametrize("moves_on", [False, True])
def test_the_place_comes_back(review, launch, save_as, moves_on):
    review.view_state.select(filter=Filter.DEFECTS)
    press(review, "D", "D", "D", "S, 4", "J", "J")
    path = save_as("work.bleugui")
    review.trigger("save")
    if moves_on:
        press(review, "S, 1", "J")
    left = place(review)
    assert left == (Page.REVIEW, Filter.DEFECTS, "Acme", *((4, ["Open"]) if moves_on else (2, ["Dismissed"])))
    assert review.window.close()
    again = launch()
    again.drop(path)
    assert place(again) == left
    assert current(again).row == left[3]
    assert not again.window.isWindowModified()


def test_the_place_on_the_sentences_page_comes_back_after_another_comparison(review, save_as):
    path = save_as("work.bleugui")
    review.trigger("save")
    review.view_state.select(filter=Filter.DEFECTS)
    review.select(4, "Acme")
    review.trigger("new")
    review.drop(path)
    assert place(review)[:4] == (Page.SENTENCES, Filter.DEFECTS, "Acme", 3)
    assert review.lines == [1, 3, 4, 5]


def test_the_card_shows_all_the_words_of_a_finding_that_fit(start):
    quoted = "das Fenster mit den Einstellungen für alle angeschlossenen Drucker und Scanner"
    line = f"Bevor Sie mit der Einrichtung des neuen Geräts beginnen, öffnen Sie „{quoted}“ und warten eine Minute ab."
    app = start([line, *RIGHT], [line.translate(str.maketrans("„“", '""')), *RIGHT])
    assert app.workspace.review.sentence.card.change.toPlainText().count(quoted) == 2
