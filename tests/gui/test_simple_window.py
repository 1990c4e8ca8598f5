"""The window fits a small screen, has one banner, and offers only what can do something."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QToolBar

from bleugui.analysis.filters import Filter
from bleugui.gui.view_state import Page
from tests.gui.driver import cells
from tests.support import STRAIGHT


def entries_in(menu):
    for action in menu.actions():
        if action.isVisible() and not action.isSeparator():
            yield action.text().replace("&", "")
            yield from entries_in(action.menu()) if action.menu() else ()


def banners(app):
    return [label.text() for label in app.window.messages.findChildren(QLabel) if label.isVisible()]


def test_every_page_of_a_tender_fits_a_small_window_with_a_banner(app):
    window = app.window
    window.resize(900, 500)
    app.settle()
    assert not window.welcome.horizontalScrollBar().isVisible()
    window.contents.opener.open_example("tender")
    app.settle()
    window.messages.post("A warning that is long enough to take a second line in a narrow window. " * 3)
    assert app.view_state.pages == list(Page)
    for page in Page:
        app.turn_to(page)
        app.settle()
        assert window.size().toTuple() == (900, 500), page
        assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint(), page
        assert window.findChild(QToolBar).sizeHint().width() <= 900, page
        menus = [title.menu() for title in window.menuBar().actions() if title.isVisible()]
        entries = [each for menu in menus for each in menu.actions() if each.isVisible() and not each.isSeparator()]
        assert len(entries) <= 75, page  # rare commands belong in submenus


def test_one_translation_has_nothing_about_vendors_or_scores(app, write):
    app.drop(write("letter.de.txt", STRAIGHT))
    assert app.view_state.pages == [Page.SENTENCES, Page.REVIEW]
    for page in app.view_state.pages:
        app.turn_to(page)
        buttons = [each.text() for each in app.window.findChildren(QAbstractButton) if each.isVisible()]
        words = [*entries_in(app.window.menuBar()), *buttons]
        assert "Undo" in words
        assert [each for each in words if re.search("(?i)vendor|system|bleu |normaliz|scoreboard|judg", each)] == []


def test_a_review_key_decides_nothing_on_another_page(loaded):
    loaded.select(1, "Straight")
    loaded.press("D")
    assert not loaded.action("undo").isEnabled()
    loaded.press("E")
    assert loaded.view_state.page is Page.REVIEW
    assert loaded.field.hasFocus()


def test_there_is_one_banner_and_it_counts_the_rest(loaded):
    loaded.window.messages.post("First.")
    loaded.window.messages.post("Second.")
    loaded.window.messages.post("Done.", warning=False)
    assert banners(loaded) == ["Second."]
    loaded.click("2 more")
    assert {"First.", "Second.", "Done."} <= set(banners(loaded))
    lines = [label for label in loaded.window.messages.findChildren(QLabel) if label.isVisible()]
    assert len({line.parent() for line in lines}) == 1


def test_banners_stay_with_their_files(loaded, write):
    loaded.window.messages.post("The glossary has a flaw.", topic="attached terms.csv")
    loaded.trigger("new")
    assert loaded.messages == ""
    loaded.drop(write("other/letter.de.txt", STRAIGHT), write("other/broken.xlsx", ["no workbook"]))
    if loaded.dialog:
        loaded.agree()
    assert "broken.xlsx" in loaded.messages
    loaded.trigger("new")
    assert loaded.messages == ""


def test_a_failed_autosave_is_forgotten_once_the_work_is_saved(loaded, tmp_path, save_as):
    autosave = loaded.window.contents.autosave
    (tmp_path / "file").touch()
    autosave.path = tmp_path / "file" / "autosave.bleugui"
    loaded.select(1, "Straight")
    loaded.trigger("fix_sentence")
    autosave.write()
    loaded.settle()
    assert "Autosave failed" in loaded.messages
    save_as("work.bleugui")
    loaded.trigger("save")
    assert "Autosave failed" not in loaded.messages


@pytest.mark.parametrize(("typed", "code"), [("French", "fr"), ("German", "de")])
def test_typing_a_language_selects_its_main_variety(app, typed, code):
    app.trigger("styles")
    app.qtbot.keyClicks(app.dialog.languages, typed)
    assert app.dialog.language == code


def test_the_buttons_of_a_finding_are_in_view_after_a_long_paragraph(app, write):
    source = "We walked along the river for a long time, and talked of this and that. " * 6 + 'He said "yes".'
    target = "Wir gingen lange am Fluss entlang und sprachen über dies und das. " * 6 + 'Er sagte "ja".'
    app.drop(write("source.txt", [source]), write("Acme.de.txt", [target]))
    app.click("Review them")
    app.window.resize(900, 500)
    fix = app.workspace.review.sentence.card.buttons["Fix"]
    app.settle()
    app.until(lambda: fix.visibleRegion().boundingRect() == fix.rect())


def test_filters_give_way_before_the_words_of_a_narrow_bar_are_cut(loaded):
    filters = loaded.workspace.filters
    loaded.view("N-grams")
    loaded.click_cell("ngrams", "’", "Net")
    for width, has_room in ((900, False), (1400, True)):
        loaded.window.resize(width, 500)
        loaded.settle()
        assert filters.chips[Filter.COST].isVisible() is has_room
        assert all(each.width() >= each.sizeHint().width() for each in (filters.narrowing, filters.order))


def test_the_scores_page_shows_only_the_faults_and_cues_that_occur(loaded):
    table = loaded.view("Faulty marks").table
    assert list(cells(table.model())[0]) == ["Vendor", "Precision %", "Recall %", "Wrong style", "Apostrophe"]
    assert not loaded.table("scoreboard").isVisible()
    assert loaded.window.statusBar().legend.accessibleDescription() == "straight, low-high"


def test_the_menus_offer_no_list_of_work_that_nobody_has_done(loaded):
    assert not {"Edited", "Confirmed", "Dismissed"} & set(entries_in(loaded.workspace.filters.filter_menu))
    loaded.select(1, "Straight")
    loaded.decide("confirm")
    assert "Confirmed" in entries_in(loaded.workspace.filters.filter_menu)
    loaded.turn_to(Page.REVIEW)
    assert not {"With a reply", "Sample"} & set(entries_in(loaded.window.menuBar()))


def test_the_menu_of_checks_fits_a_small_window(loaded):
    assert loaded.action("check_links").parent().sizeHint().width() < 600
    assert "Web addresses" in loaded.action("check_links").toolTip()


def test_the_report_of_one_translation_opens_with_its_findings(app, write, save_as):
    app.drop(write("letter.de.txt", STRAIGHT))
    path = save_as("report.html")
    app.trigger("export_html")
    page = path.read_text("utf-8")
    assert page.index("Findings of all checks") < page.index("Who gets the marks right")
    assert not re.search("comparison|BLEU|Quote F1", page)


def test_a_passing_message_never_widens_the_window(loaded):
    loaded.window.resize(900, 500)
    loaded.turn_to(Page.REVIEW)
    loaded.document.status.emit("Done: confirming line 15 of a chapter with a long name. Ctrl+Z undoes it.")
    loaded.qtbot.wait(50)
    passing = loaded.window.statusBar().passing
    assert loaded.window.width() == 900
    assert passing.visibleRegion().boundingRect().width() >= passing.sizeHint().width()


def test_the_changes_of_one_translation_have_no_empty_score_and_no_lists_of_one(app, write):
    app.drop(write("letter.de.txt", STRAIGHT))
    app.fix_all()
    app.turn_to(Page.CHANGES)
    app.settle()
    page = app.workspace.changes
    assert [each.isVisible() for each in (page.system, page.step, *page.tiles)] == [False, False, False, True, True]
