"""The Sentences page. The paragraphs here are model-written; WMT24 is found through BLEUGUI_WMT24."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from bleugui.analysis.filters import Filter, Order
from bleugui.gui.grid import header
from bleugui.gui.grid.cell import CellFrame, CellLayout
from bleugui.gui.grid.plain import PlainExcerpt
from bleugui.gui.view_state import Page
from bleugui.presentation.marked_text import CUT, MarkedText
from bleugui.quotes.marks import Family
from tests.importing.test_inputs import LONG
from tests.support import REFERENCE, SOURCE, STRAIGHT, TYPESET, shared

LAPTOP = (1366, 728)
WMT24_SYSTEMS = ("ONLINE-B", "ONLINE-W", "GPT-4", "Claude-3.5", "Gemini-1.5-Pro")
FILLER = "Der Ausschuss beriet am Vormittag lange über den Fahrplan für das kommende Jahr. "


def paragraphs(marks):
    """Two in three have a quotation, far from their start."""
    quotations = [f"Sie nannte ihn {marks[0]}Plan {n}{marks[1]} und ging. " if n % 3 else "" for n in range(30)]
    return [f"{FILLER * (3 + n % 4)}{own}{FILLER * 2}Schlusswort{n}." for n, own in enumerate(quotations)]


@pytest.fixture
def laptop(app):
    app.window.resize(*LAPTOP)
    return app


@pytest.fixture
def long(laptop, write):
    styles = {"reference": "„“", "Acme": '""', "Brio": "“”", "Cato": "«»", "Dora": '„"', "Echo": "„“"}
    laptop.drop(*(write(f"{name}.txt", paragraphs(marks)) for name, marks in styles.items()))
    return laptop


def whole_rows(grid):
    top = max(grid.rowAt(0), 0)
    near = range(top, min(top + 40, grid.model().rowCount()))
    return [row for row in near if 0 <= grid.rowViewportPosition(row) <= grid.viewport().height() - grid.rowHeight(row)]


def check_the_room(app):
    grid = app.grid
    assert app.window.size().toTuple() == LAPTOP
    assert grid.model().columnCount() == 6
    for place in range(6):
        assert not grid.isColumnHidden(place)
        assert 0 <= grid.columnViewportPosition(place) <= grid.viewport().width() - grid.columnWidth(place)
    assert len(whole_rows(grid)) >= 7
    assert grid.viewport().height() >= 0.55 * app.window.height()


def has_marks(shown, kind):
    """What the filter is about. An apostrophe too can cost points."""
    if kind is Filter.DEFECTS:
        return bool(shown.missing or shown.flags or any(spot.is_faulty for spot in shown.highlights))
    return any(spot.mark.is_quotation or kind is Filter.COST for spot in shown.highlights)


def check_that_filters_show_marks(app):
    grid = app.grid
    for kind in (Filter.HAS_QUOTES, Filter.DIFFER, Filter.COST, Filter.DEFECTS):
        app.choose(kind.value)
        if kind is Filter.COST and all(row["Δ"] == "+0.00" for row in app.board.values()):
            assert app.lines == []  # Japanese: the standard rules leave corner brackets alone
            continue
        check_the_room(app)
        for _ in range(3):
            for row in whole_rows(grid):
                cells = [grid.cell(row, place) for place in range(6)]
                assert any(has_marks(cell.shown, kind) for cell in cells), (kind, app.lines[row])
                for place, cell in enumerate(cells):
                    if has_marks(grid.segments.shown(row, place), Filter.HAS_QUOTES):
                        assert cell.shown.highlights or cell.shown.flags, (kind, app.lines[row], place)
                    boxes = [box for spot in cell.shown.highlights for box in cell.boxes(spot.start, spot.end)]
                    assert all(box.bottom() <= grid.rowHeight(row) for box in boxes)
            grid.verticalScrollBar().setValue(grid.verticalScrollBar().value() + grid.viewport().height())
        grid.verticalScrollBar().setValue(0)
        app.press("Home")


def test_a_laptop_shows_seven_paragraphs_of_five_systems_with_their_marks(long):
    check_the_room(long)
    check_that_filters_show_marks(long)


@pytest.mark.parametrize("pair", ["en-de", "en-ja", "en-ru"])
def test_a_laptop_shows_seven_paragraphs_of_wmt24_with_their_marks(laptop, pair):
    folder = shared("BLEUGUI_WMT24")
    laptop.drop(*(folder / name / f"{pair}.txt" for name in ("reference", "source", *WMT24_SYSTEMS)))
    check_the_room(laptop)
    check_that_filters_show_marks(laptop)


def test_marks_of_the_source_alone_pass_the_filter_only_while_it_is_shown(app, write):
    source = [SOURCE[0], f'"{SOURCE[1]}"', *SOURCE[2:]]
    app.drop(write("source.txt", source), write("reference.txt", REFERENCE), write("Acme.txt", STRAIGHT))
    app.choose("Has quotes")
    assert app.lines == [1, 3]
    app.trigger("show_source")
    assert app.lines == [1, 2, 3]


@pytest.fixture
def painted(monkeypatch):
    """`painted(app, name)` gives the words that are painted in a column's header, each with its middle."""
    written, write = [], header._Card._write

    def noting(card, line, text, *look, **side):
        area = write(card, line, text, *look, **side)
        written.append((text.strip(), area.center().toPoint()))
        return area

    def painted(app, name):
        written.clear()
        app.grid.header.grab()
        place = [column.name for column in app.grid.segments.columns].index(name)
        return [(text, at) for text, at in written if app.grid.header.logicalIndexAt(at) == place]

    monkeypatch.setattr(header._Card, "_write", noting)
    return painted


def words(found):
    return [text for text, _ in found]


def click_header(app, point):
    app.qtbot.mouseClick(app.grid.header.viewport(), Qt.MouseButton.LeftButton, pos=point)
    app.settle()


def test_the_headers_show_the_live_figures_and_flip_with_the_toggle(loaded, painted):
    def wanted(rank, score, other):
        row = loaded.board["Straight"]
        precisions = [part for name in ("p1", "p2", "p3", "p4") for part in (name, row[name])]
        return ["BLEU", rank, "▲1", "Straight", score, row["Δ"], other, *precisions, "3 findings"]

    raw = loaded.board["Straight"]["As delivered"]
    before = words(painted(loaded, "Straight"))
    assert before == wanted("2", raw, "normalized 100.00")
    assert f"As delivered {raw}" in loaded.grid.model().headerData(
        2, Qt.Orientation.Horizontal, Qt.ItemDataRole.AccessibleDescriptionRole
    )
    loaded.trigger("normalize")
    after = words(painted(loaded, "Straight"))
    assert after == wanted("1", "100.00", f"as delivered {raw}")
    assert (before[8], after[8]) == ("89.6", "100.0")
    loaded.trigger("tokenize_char")
    assert f"as delivered {loaded.board['Straight']['As delivered']}" in words(painted(loaded, "Straight"))
    assert loaded.board["Straight"]["As delivered"] != raw


def test_a_click_on_each_figure_of_a_header_filters(loaded, painted):
    row, key = loaded.board["Straight"], loaded.view_state.systems[1].key
    worst, gain = (Filter.ALL, Order.WORST, [1, 2, 3, 4]), (Filter.COST, Order.GAIN, [1, 3, 4])
    figures = {"2": gain, "▲1": gain, row["Δ"]: gain, "normalized 100.00": gain, row["As delivered"]: worst}
    figures["3 findings"] = (Filter.DEFECTS, Order.LINE, [1, 3, 4])
    for figure, wanted in figures.items():
        click_header(loaded, dict(painted(loaded, "Straight"))[figure])
        selection = loaded.view_state.selection
        assert (selection.system, selection.filter, selection.order, sorted(loaded.lines)) == (key, *wanted), figure
        loaded.workspace.filters.narrowing.click()
        assert loaded.lines == [1, 2, 3, 4]
    painted(loaded, "Typeset")
    click_header(loaded, loaded.grid.header.spots(1)[-1].area.center().toPoint())
    assert (loaded.lines, loaded.view_state.selection.family) == ([1, 3], Family.LOW_HIGH)


def test_a_header_counts_critical_findings_and_leads_to_them(app, write, painted):
    texts = {"source": SOURCE, "reference": REFERENCE, "Acme": REFERENCE, "Brio": [*REFERENCE[:2], "", REFERENCE[3]]}
    app.drop(*(write(f"job/{name}.txt", text) for name, text in texts.items()))
    assert "1 critical" not in words(painted(app, app.view_state.system.name))
    click_header(app, dict(painted(app, "Brio"))["1 critical"])
    assert (app.view_state.page, app.view_state.system.name, app.view_state.row) == (Page.REVIEW, "Brio", 2)


def in_full(app):
    """Which of the first three rows show the whole text in every column."""
    grid = app.grid
    return [
        all(grid.cell(row, place).shown.text == grid.model().index(row, place).data() for place in range(6))
        for row in range(3)
    ]


def test_space_opens_one_row_and_full_text_opens_all(long):
    long.select(2, "Acme")
    short = long.grid.rowHeight(1)
    assert in_full(long) == [False, False, False]
    long.press("Space")
    assert in_full(long) == [False, True, False]
    assert long.grid.rowHeight(1) > 2 * short
    long.press("Space")
    assert (in_full(long), long.grid.rowHeight(1)) == ([False, False, False], short)
    long.trigger("full_text")
    assert (in_full(long), long.action("full_text").isChecked()) == ([True, True, True], True)
    long.press("Ctrl+Shift+Space")
    assert (in_full(long), long.action("full_text").isChecked()) == ([False, False, False], False)


@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+Shift+C"])
def test_copying_takes_the_whole_text(long, key):
    QApplication.clipboard().clear()
    long.select(2, "Acme")
    assert CUT in long.grid.cell(1, long.grid.currentIndex().column()).shown.text
    long.press(key)
    assert QApplication.clipboard().text() == paragraphs('""')[1]


def test_a_search_finds_and_shows_what_an_excerpt_left_out(long, qtbot):
    assert "Schlusswort" not in long.grid.cell(4, 1).shown.text
    long.press("Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "schlusswort4.")
    long.settle()
    assert long.lines == [5]
    assert all("Schlusswort4." in long.grid.cell(0, place).shown.text for place in range(6))


def test_the_keyboard_shows_the_selected_system_alone(loaded):
    loaded.select(1, "Straight")
    loaded.press("Ctrl+F6")
    assert list(loaded.sentences[0]) == ["Reference", "Straight"]
    loaded.press("F6")
    assert list(loaded.sentences[0]) == ["Reference", "Typeset"]
    loaded.press("Ctrl+F6")
    assert list(loaded.sentences[0]) == ["Reference", "Typeset", "Straight"]


def open_messages(app):
    return "\n".join(label.text() for label in app.window.messages.findChildren(QLabel) if label.isVisible())


def test_calm_notices_wait_behind_their_button(app, write):
    app.drop(write("ref.txt", STRAIGHT), write("a.txt", [line.replace('"', "&quot;") for line in STRAIGHT]))
    assert app.messages
    assert open_messages(app) == ""
    app.click("2 notices")
    assert open_messages(app) == app.messages
    app.click("2 notices")
    assert open_messages(app) == ""


def test_only_a_grave_notice_stands_open_and_no_export_hides_it(app, write, save_as):
    text = LONG["Dravik"]
    slipped, escaped = [*text[:30], *text[31:], ""], [f"&quot;{text[0]}&quot;", *text[1:]]
    app.drop(write("ref.txt", LONG["Reference"]), write("a.txt", slipped), write("b.txt", escaped))
    [grave] = [message.text for message in app.window.messages.messages if message.is_grave]
    assert "from line 31 on" in grave
    assert "b.txt" in app.messages
    assert open_messages(app) == grave
    for number in range(4):
        path = save_as(f"rows{number}.csv")
        app.trigger("export_rows")
        assert open_messages(app) == grave
        assert path.name in app.messages
        assert app.window.statusBar().passing.isVisible()
        [label] = [
            each for each in app.window.messages.findChildren(QLabel) if each.isVisible() and each.text() == grave
        ]
        app.until(lambda label=label: label.visibleRegion().boundingRect() == label.rect())


def test_the_ranking_stays_that_of_the_delivered_texts(loaded, painted):
    def figures():
        return [(row["Rank"], row["As delivered"], row["Normalized"], row["p1"]) for row in loaded.board.values()]

    before, heading = figures(), words(painted(loaded, "Straight"))
    for line in (1, 3, 4):
        loaded.select(line, "Straight")
        loaded.trigger("fix_sentence")
    assert loaded.column("Straight") == REFERENCE
    assert figures() == before
    assert words(painted(loaded, "Straight")) == [*heading[:-1], "no findings", "with your edits 100.00"]
    assert "Typeset as delivered" in loaded.verdict
    assert "without your edits" in loaded.verdict
    click_header(loaded, dict(painted(loaded, "Straight"))["with your edits 100.00"])
    assert loaded.lines == [1, 3, 4]


def test_wrong_apostrophes_alone_are_still_something_to_check(app, write, painted):
    app.drop(write("Acme.fr.txt", ["C'est l'heure.", "Il est là."]))
    assert "2 findings to check" in app.verdict
    assert "2 findings" in words(painted(app, app.view_state.system.name))
    app.click("Review them")
    assert app.workspace.review.done.text() == "2 left"
    app.press("C")
    app.click("Sentences")
    assert "2 findings, with 1 left to check" in app.verdict


def test_files_of_one_name_show_their_folders_when_roles_are_asked_for(app, write):
    app.drop(write("Brio/en-de.txt", TYPESET), write("Acme/en-de.txt", STRAIGHT))
    table = app.dialog.table
    assert {table.item(line, 0).text() for line in range(2)} == {"Brio/en-de.txt", "Acme/en-de.txt"}


def test_without_a_reference_it_opens_on_what_was_found(app, write, painted):
    app.drop(write("source.txt", SOURCE), write("Acme.de.txt", STRAIGHT))
    assert app.grid.isVisible()
    assert "3 findings to check" in app.verdict
    [source, name] = app.sentences[0]
    assert (source, words(painted(app, name))) == ("Source", ["German  „…“", name, "3 findings"])
    chips = [kind for kind, chip in app.workspace.filters.chips.items() if chip.isVisible()]
    assert chips == [Filter.ALL, Filter.DEFECTS]
    app.click("Review them")
    assert app.view_state.page is Page.REVIEW
    assert "Write „ and “ here" in app.inspector


def test_rivals_without_a_reference_keep_their_names_and_lead_to_the_decision(app, write, painted):
    names = ["Gemini-1.5-Pro", "Acme", "Brio", "Cora", "Dora"]
    app.window.resize(1366, 730)
    app.drop(write("source.txt", SOURCE), *(write(f"{name}.de.txt", STRAIGHT) for name in names))
    assert names[0] in words(painted(app, names[0]))
    assert "findings" not in app.verdict
    app.click("Choose a vendor")
    assert app.view_state.page is Page.DECISION


@pytest.mark.parametrize("page", [Page.SENTENCES, Page.REVIEW])
def test_the_scoreboard_stays_live_while_its_page_is_hidden(loaded, write, page):
    loaded.turn_to(page)
    loaded.trigger("normalize")
    assert (list(loaded.board), loaded.board["Straight"]["p1"]) == (["Straight", "Typeset"], "100.0")
    loaded.drop(write("job/Third.txt", REFERENCE))
    assert loaded.board["Third"]["As delivered"] == "100.00"
    assert not loaded.table("scoreboard").isVisible()


@pytest.mark.parametrize("page", Page)
def test_a_comparison_opens_on_its_sentences(loaded, page):
    assert len(whole_rows(loaded.grid)) == 4
    assert loaded.grid.isVisible()
    loaded.turn_to(page)
    loaded.window.contents.opener.open_example("en-fr")
    loaded.settle()
    grid = loaded.grid
    assert grid.isVisible()
    assert len(loaded.board) == 4
    assert (whole_rows(grid)[0], grid.currentIndex().row()) == (0, 0)
    assert len(whole_rows(grid)) >= 7
    assert grid.columnAt(grid.viewport().width() - 10) == grid.model().columnCount() - 1
    assert grid.cell(0, 0).shown.text[:10] == loaded.sentences[0]["Reference"][:10]


def test_five_systems_fit_a_small_screen(long):
    long.window.resize(1280, 720)
    long.settle()
    assert (long.window.width(), len(long.grid.places)) == (1280, 6)
    assert not long.grid.sideways.isVisible()


def test_one_system_has_no_rank(app, write, painted):
    app.drop(write("reference.txt", REFERENCE), write("Acme.txt", STRAIGHT))
    assert words(painted(app, "Acme"))[:2] == ["BLEU", "Acme"]
    assert "Rank" not in app.board["Acme"]
    assert not app.view("Scoreboard").charts["Ranking"].isVisible()


def test_a_review_begins_where_there_is_work(app, write):
    app.drop(write("reference.txt", REFERENCE), write("Clean.txt", REFERENCE), write("Acme.txt", STRAIGHT))
    chooser = app.workspace.review.system
    assert app.view_state.system.name == "Clean"
    app.click("Review")
    assert chooser.currentText() == "Acme"
    assert "Write „ and “ here" in app.inspector
    chooser.setCurrentText("Clean")
    app.click("Scores")
    app.click("Review")
    assert chooser.currentText() == "Clean"


def test_rows_are_as_tall_as_their_text_when_paging(long):
    grid, bar = long.grid, long.grid.verticalScrollBar()
    long.trigger("full_text")
    for _ in range(3):
        bar.setValue(bar.value() + bar.pageStep())
        for row in range(grid.rowAt(0), grid.rowAt(grid.viewport().height() - 1) + 1):
            assert 0 < grid.rowHeight(row) - max(grid.cell(row, place).height for place in grid.places) < 10
    bar.setValue(bar.maximum())
    assert grid.rowViewportPosition(29) + grid.rowHeight(29) == grid.viewport().height()


def test_what_is_painted_follows_the_toggle_an_edit_and_a_filter(loaded):
    def check():
        loaded.turn_to(Page.SENTENCES)
        wanted = [list(row.values()) for row in loaded.sentences]
        assert [[loaded.grid.cell(row, place).shown.text for place in range(3)] for row in range(len(wanted))] == wanted

    for step in ("normalize", "normalize", "fix_sentence", "normalize", "undo", "normalize"):
        loaded.select(1, "Straight")
        loaded.trigger(step)
        check()
    loaded.choose("Order", Order.WORST.value)
    check()


@pytest.mark.parametrize("word", ["Fahrplan ", "時刻表", "جدول ", "😀 ", "x"])
def test_a_text_without_marks_shows_its_start_and_says_if_it_is_cut(app, word):
    frame = CellFrame(app.grid.font(), 180, app.grid.view_state.colours, right_to_left=word == "جدول ")
    for count in (0, 1, 5, 10, 15, 20, 30, 60, 400):
        text = (word * count).strip()
        cell, whole = PlainExcerpt(text, frame, 3, 1), CellLayout(MarkedText(text), frame)
        assert cell.height == (whole.height if whole.lines <= 4 else 3 * frame.pitch)
        assert bool(cell.shown.cuts) == (whole.lines > 4)
        assert text.startswith(cell.shown.text.removesuffix(CUT).rstrip())


def test_the_keys_reach_each_of_26_systems(laptop, write):
    laptop.drop(write("reference.txt", REFERENCE), *(write(f"Vendor{n:02}.txt", STRAIGHT) for n in range(26)))
    grid = laptop.grid
    grid.setFocus()
    for key, places in (("Right", range(2, 27)), ("Shift+F6", range(25, 0, -1))):
        for place in places:
            laptop.press(key)
            assert grid.currentIndex().column() == place
            assert not (grid.isColumnHidden(0) or grid.isColumnHidden(place))
