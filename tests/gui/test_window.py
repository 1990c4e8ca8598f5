import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog, QSpinBox

from bleugui.gui.grid.view import PADDING_X, PADDING_Y
from bleugui.gui.theme import palette_for
from bleugui.gui.view_state import Page
from bleugui.gui.widgets.figure_table import FigureTable, Item, Line
from bleugui.metrics.bleu import BleuCounter
from bleugui.presentation.colours import DARK
from bleugui.quotes.marks import Family
from tests.gui.driver import cells
from tests.support import REFERENCE, STRAIGHT, TYPESET, wmt_outputs, wmt_reference


def test_it_starts_empty_and_opens_the_example(app):
    assert app.window.welcome.isVisible()
    assert not app.grid.isVisible()
    assert not app.action("normalize").isChecked()
    app.click("Open example: English to French")
    assert len(app.board) == 4
    assert len(app.lines) >= 60
    assert "Quotation marks decide who is closest" in app.verdict


def test_the_toggle_changes_ranks_precisions_and_text(loaded):
    assert list(loaded.board) == ["Typeset", "Straight"]
    assert (loaded.board["Straight"]["Rank"], loaded.board["Straight"]["p1"]) == ("2 → 1", "89.6")
    assert loaded.sentences[0]["Reference"] == REFERENCE[0]
    loaded.trigger("normalize")
    assert list(loaded.board) == ["Straight", "Typeset"]
    assert (loaded.board["Straight"]["Normalized"], loaded.board["Straight"]["p1"]) == ("100.00", "100.0")
    assert loaded.sentences[0]["Reference"] == STRAIGHT[0]
    assert loaded.signature.endswith("quotes:standard")
    assert REFERENCE[0] in loaded.inspector


def test_the_window_shows_wmt22_as_published(app):
    app.drop(wmt_reference("en-de"), *wmt_outputs("en-de", "Online-*").values())
    titles = ["Vendor", "Rank", "As delivered", "Normalized", "Δ", "p1", "p2", "p3", "p4", "BP"]
    assert [" ".join(row[title] for title in titles) for row in app.board.values()] == [
        "Online-B 1 39.43 39.63 +0.20 68.0 45.0 32.5 24.2 1.000",
        "Online-Y 2 → 4 38.08 38.15 +0.08 67.1 43.7 31.2 23.0 1.000",
        "Online-W 3 → 2 37.50 38.85 +1.35 66.4 43.3 30.7 22.4 1.000",
        "Online-A 4 → 3 37.39 38.78 +1.40 66.4 43.0 30.6 22.4 1.000",
        "Online-G 5 36.93 38.12 +1.19 66.8 43.1 30.4 22.0 0.992",
    ]
    assert app.verdict.startswith("Online-B is closest to the reference, but the lead rests on quotation marks.")
    assert "a normalized lead of this size about half the time. Online-Y drops from 2nd to 4th" in app.verdict


def test_toggle_filters_and_removal_never_recount(loaded, monkeypatch):
    monkeypatch.setattr(BleuCounter, "count", lambda *_: pytest.fail("recounted"))
    loaded.trigger("normalize")
    loaded.choose("Quotes differ")
    loaded.trigger("score_filtered")
    loaded.trigger("remove")
    assert list(loaded.board) == ["Straight"]
    loaded.trigger("undo")
    assert len(loaded.board) == 2


@pytest.mark.parametrize(
    ("chip", "lines"), [("Has quotes", [1, 3]), ("Quotes differ", [1, 3]), ("Quotes cost points", [1, 3, 4])]
)
def test_filters(loaded, chip, lines):
    loaded.choose(chip)
    assert loaded.lines == lines
    loaded.show_alone("Typeset")
    assert loaded.lines == (lines if chip == "Has quotes" else [])
    loaded.click("All")
    assert loaded.lines == [1, 2, 3, 4]


def test_search_order_and_scoring_a_filter(loaded, qtbot):
    loaded.choose("Order", "Highest BLEU first")
    loaded.show_alone("Straight")
    assert loaded.lines[0] == 2
    qtbot.keyClicks(loaded.workspace.filters.search, "WETTER")
    loaded.settle()
    assert loaded.lines == [2]
    loaded.choose("Score these only")
    assert loaded.board["Straight"]["As delivered"] == "100.00"
    assert loaded.verdict.startswith("On the 1 filtered segment only")


def test_figures_lead_to_their_sentences(loaded):
    loaded.click_cell("scoreboard", "Straight", "Δ")
    assert sorted(loaded.lines) == [1, 3, 4]
    loaded.click_cell("scoreboard", "Typeset", "Marks used")
    assert (loaded.lines, loaded.view_state.selection.family) == ([1, 3], Family.LOW_HIGH)


def test_next_and_previous_difference(loaded):
    loaded.trigger("next_difference")
    assert loaded.grid.currentIndex().row() == 2
    assert REFERENCE[2] in loaded.inspector
    loaded.trigger("previous_difference")
    assert loaded.grid.currentIndex().row() == 0


def test_sort_hide_and_rename(loaded):
    board = loaded.table("scoreboard")
    board.horizontalHeader().sectionClicked.emit(list(loaded.board["Typeset"]).index("Normalized"))
    assert list(loaded.board) == ["Straight", "Typeset"]
    loaded.click_cell("scoreboard", "Straight", "Vendor")
    loaded.trigger("rename")
    loaded.dialog.setTextValue("<b>A & B</b>")
    loaded.dialog.accept()
    loaded.settle()
    assert "<b>A & B</b>" in loaded.board
    assert "&lt;b&gt;A &amp; B" in loaded.workspace.scores.verdict.text()
    loaded.turn_to(Page.SENTENCES)
    assert "&lt;b&gt;A &amp; B" in loaded.workspace.sentences.verdict.text()
    assert "<b>A & B</b>" in loaded.inspector
    loaded.trigger("hide")
    assert list(loaded.board) == ["Typeset"]
    loaded.click("Show 1 hidden vendor")
    assert len(loaded.board) == 2


def test_rules_and_tokenizer_rescore(loaded):
    loaded.trigger("normalize")
    loaded.trigger("rule_single")
    assert loaded.signature.endswith("quotes:double")
    assert loaded.board["Straight"]["Normalized"] != "100.00"
    loaded.trigger("tokenize_13a")
    loaded.trigger("lowercase")
    assert "case:lc|eff:no|tok:13a" in loaded.signature


def test_a_sentences_details_and_the_formula(loaded):
    loaded.view_state.reveal(2)
    loaded.follow("Word differences")
    assert "line-through" in loaded.workspace.review.sentence.below.toHtml()
    formula = loaded.view("How this score is made").page.toPlainText()
    assert "c = 47 tokens in the translation, r = 48 in the reference. BP = exp(1 − r / c) = 0.979" in formula
    assert formula.count(f"= {loaded.board['Typeset']['As delivered']}") == 1
    assert not loaded.table("scoreboard").isVisible()  # it has the same figures


def test_marks_are_painted_and_explained_in_place_after_an_emoji(app, write):
    app.drop(write("ref.txt", ["😀😀😀 dit «\u00a0oui\u00a0»"]), write("a.txt", ["😀😀😀 dit „oui“"]))
    for place, family, words in (
        (0, Family.GUILLEMETS, "U+00AB"),
        (1, Family.LOW_HIGH, "does not have this mark"),
    ):
        spot = app.grid.cell(0, place).shown.highlights[0]
        [box] = app.grid.cell(0, place).boxes(spot.start, spot.end)
        origin = QPointF(app.grid.visualRect(app.grid.model().index(0, place)).topLeft()) + QPointF(
            PADDING_X, PADDING_Y
        )
        pixel = origin + QPointF(box.center().x(), box.top() + 3)
        assert app.grid.viewport().grab().toImage().pixelColor(pixel.toPoint()) == QColor(
            app.view_state.colours.family(family)
        )
        assert words in "\n".join(app.grid.explanation_at(origin + box.center()))
    app.turn_to(Page.REVIEW)
    app.workspace.review.sentence.below.selectAll()
    app.workspace.review.sentence.below.copy()
    assert "«\u00a0oui\u00a0»" in QApplication.clipboard().text()


def test_scrolling_reaches_the_end_and_the_toggle_keeps_the_place(app, write, qtbot):
    long = [f"„Satz {n}“ " + "mit vielen Worten " * (n % 9) for n in range(3000)]
    app.drop(write("ref.txt", long), *(write(f"s{n:02}.txt", long) for n in range(26)))
    grid = app.grid
    qtbot.keyClick(grid, Qt.Key.Key_End)
    assert 0 < grid.visualRect(grid.currentIndex()).bottom() <= grid.viewport().height()
    assert grid.currentIndex().row() == 2999
    for _ in range(30):
        top, y = grid.rowAt(0), grid.rowViewportPosition(grid.rowAt(0))
        grid.verticalScrollBar().setValue(grid.verticalScrollBar().value() - 60)
        assert grid.rowViewportPosition(top) == y + 60
    place = grid.rowAt(0), grid.currentIndex().row()
    app.trigger("normalize")
    assert (grid.rowAt(0), grid.currentIndex().row()) == place
    for _ in range(26):
        qtbot.keyClick(grid, Qt.Key.Key_Right)
    assert app.view_state.system.name == "s25"
    assert [grid.isColumnHidden(place) for place in (0, 1, 26)] == [False, True, False]


def test_a_bad_file_is_named_and_the_rest_stays(loaded, write, tmp_path):
    before = loaded.board
    loaded.drop(
        write("short.txt", STRAIGHT[:2]),
        write("empty.txt", ""),
        tmp_path / "gone.txt",
        write("b.txt", b"\0\1\2\0\0\3"),
    )
    assert loaded.board == before
    for words in (
        "short.txt: it has 2 segments",
        "empty.txt: the file is empty",
        "gone.txt: cannot",
        "b.txt: this is a binary",
    ):
        assert words in loaded.messages


def test_files_added_one_by_one_get_short_names(app, write, monkeypatch):
    paths = [write("t.ref.de", REFERENCE), write("t.hyp.A.de", STRAIGHT), write("t.hyp.B.de", TYPESET)]
    for path in paths:
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, path=path: ([str(path)], ""))
        app.trigger("add_files")
    assert sorted(app.board) == ["A", "B"]


def test_a_file_that_changes_on_disk_is_rescored(loaded, files, write, qtbot):
    write("new.tmp", REFERENCE).replace(files["Straight"])
    qtbot.waitUntil(lambda: loaded.board["Straight"]["As delivered"] == "100.00", timeout=20_000)
    write("job/Straight.txt", REFERENCE[:2])
    qtbot.waitUntil(lambda: "2 segments" in loaded.messages, timeout=20_000)
    assert loaded.board["Straight"]["As delivered"] == "100.00"


def test_cancel_keeps_what_was_shown(loaded, monkeypatch, qtbot):
    before, started, release, count = (
        loaded.signature,
        threading.Event(),
        threading.Event(),
        BleuCounter.count,
    )
    monkeypatch.setattr(BleuCounter, "count", lambda *given: started.set() or (release.wait(30) and count(*given)))
    loaded.action("tokenize_char").trigger()
    assert started.wait(30)
    assert loaded.window.property("busy")
    qtbot.waitUntil(loaded.window.statusBar().cancel.isVisible, timeout=20_000)
    loaded.window.statusBar().cancel.click()
    release.set()
    loaded.settle()
    assert loaded.signature == before
    assert loaded.action("tokenize_auto").isChecked()


def test_settings_layout_and_recent_comparisons_persist(loaded, launch):
    for name in ("tokenize_13a", "normalize", "show_source"):
        loaded.trigger(name)
    board = loaded.board
    loaded.window.close()
    again = launch()
    again.click("reference.txt: Straight, Typeset (the files alone)")
    assert again.board == board
    assert "Source" in again.sentences[0]


def test_damaged_preferences_fall_back(launch, home):
    (home / "preferences.ini").write_text('[General]\nrules=\\"odd\\"\nzoom=x\nrecent=[1]\ngeometry=7\n')
    assert launch().action("rule_double").isChecked()


def test_colours_follow_the_palette(loaded):
    QApplication.setPalette(palette_for(DARK))
    loaded.settle()
    assert loaded.view_state.colours == DARK
    assert loaded.grid.viewport().grab().toImage().pixelColor(600, 4).lightness() < 80


def test_models_keep_qts_rules(loaded, qtmodeltester):
    for name in ("scoreboard", "segments"):
        qtmodeltester.check(loaded.table(name).model())


def test_go_to_line(loaded, qtbot):
    loaded.trigger("go_to_line")
    field = loaded.dialog.findChild(QSpinBox)
    field.selectAll()
    qtbot.keyClicks(field, "3")
    loaded.dialog.accept()
    assert loaded.grid.currentIndex().row() == 2


@pytest.mark.parametrize("shown_first", [True, False])
def test_a_small_window_shows_the_defect_and_never_grows(app, write, shown_first):
    app.window.resize(1280, 680)
    app.window.setVisible(shown_first)  # a short job can be checked before its panes are laid out
    app.drop(
        *(
            write(name, [text * 9])
            for name, text in {"src.txt": "Some words. ", "ref.txt": REFERENCE[0], "a.txt": STRAIGHT[0]}.items()
        )
    )
    app.window.show()
    app.settle()
    assert app.grid.visualRect(app.grid.model().index(0, 1)).bottom() < app.grid.viewport().height()
    app.trigger("page_review")
    card = app.workspace.review.sentence.card
    assert "Straight marks" in card.advice.text()
    for part in (card.advice, card.buttons["Fix"]):
        app.until(lambda part=part: part.visibleRegion().boundingRect() == part.rect())
    for name in ("edit", "page_scores"):
        app.trigger(name)
        assert app.window.size().toTuple() == (1280, 680)


def test_a_long_table_is_filled_to_its_end(app, qtbot):
    table = FigureTable("long", "A long table")
    qtbot.addWidget(table)
    for shift in (0, 1):
        table.fill([("a", ""), ("b", "")], [Line(str(n), [Item(n), Item(n + shift)]) for n in range(1500)])
    qtbot.waitUntil(lambda: cells(table.model()) == [{"a": str(n), "b": str(n + 1)} for n in range(1500)])


@pytest.mark.parametrize("size", [(1400, 900), (1264, 672)])
def test_a_dragged_divider_is_remembered(launch, files, size):
    def opened():
        app = launch()
        app.window.resize(*size)
        app.drop(*files.values())
        app.trigger("page_review")
        return app, app.workspace.review.splitter

    first, panes = opened()
    panes.moveSplitter(250, 1)
    assert first.window.close()
    assert opened()[1].sizes()[0] == pytest.approx(250, abs=3)


@pytest.mark.parametrize(("view", "name"), [("Scoreboard", "scoreboard"), ("Faulty marks", "defects")])
def test_the_tables_highlight_the_system_that_a_filter_chooses(loaded, view, name):
    table = loaded.table(name)
    for system in reversed(loaded.view_state.systems):
        loaded.show_alone(system.name)
        loaded.view(view)
        assert [table.figures.lines[index.row()].key for index in table.selectionModel().selectedRows()] == [system.key]


def test_a_narrow_legend_keeps_its_cues(loaded):
    legend = loaded.window.statusBar().legend
    legend.resize(legend.sizeHint().width() - 30, legend.height())
    assert [name for _, name in legend.fitting()] == ["straight", "low-high", "not the reference's", "finding"]


@pytest.mark.parametrize("size", [(1280, 720), (1400, 900)])
def test_the_charts_of_five_systems_show_their_keys_without_scrolling(app, write, size):
    app.window.resize(*size)
    app.drop(write("reference.txt", REFERENCE), *(write(f"{name}.txt", STRAIGHT) for name in "ABCDE"))
    charts = app.view("Scoreboard").charts.values()
    assert [view.isVisible() and view.chart.height <= view.viewport().height() for view in charts] == [True] * 3
