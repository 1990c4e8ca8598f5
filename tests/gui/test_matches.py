"""Matches, two vendors side by side, and readable cells. The texts here are model-written."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from bleugui.analysis.filters import Order
from bleugui.gui.view_state import Page
from bleugui.storage import saved_file
from tests.support import REFERENCE, SOURCE, STRAIGHT

FILLER = "Der Ausschuss beriet am Vormittag lange über den Fahrplan, doch er kam zu keinem Schluss. "


def texts(shown, spans):
    return [shown.text[span[0] : span[1]] for span in spans]


def runs(shown):
    return [(shown.text[run.start : run.end], run.order) for run in shown.runs]


def click_precision(app, place, order):
    header = app.grid.header
    header.grab()
    spot = next(spot for spot in header.spots(place) if spot.tip.startswith(f"{order}-gram"))
    app.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot.area.center().toPoint())


def test_the_toggle_lights_up_what_the_marks_broke_and_p_shows_one_order(loaded):
    loaded.click("Matches")
    shown = loaded.grid.cell(0, 2).shown
    assert runs(shown) == [("Sie sagte:", 3), ("Der Zug fährt heute um neun ab.", 4)]
    assert (texts(shown, shown.restored), shown.score) == (['Sie sagte: "', '"'], "BLEU 67")
    loaded.trigger("normalize")
    shown = loaded.grid.cell(0, 2).shown
    assert (runs(shown), shown.score) == ([(STRAIGHT[0], 4)], "BLEU 100")
    assert texts(shown, shown.restored) == ['Sie sagte: "', '"']
    loaded.trigger("normalize")
    click_precision(loaded, 2, 4)
    assert runs(loaded.grid.cell(0, 2).shown) == [("Der Zug fährt heute um neun ab.", 4)]
    click_precision(loaded, 2, 4)
    assert len(loaded.grid.cell(0, 2).shown.runs) == 2
    loaded.click("Marks")
    assert not loaded.grid.cell(0, 2).shown.runs
    loaded.click_cell("scoreboard", "Straight", "p2")
    assert {run.order for run in loaded.grid.cell(0, 2).shown.runs} == {2}


def test_pointing_at_a_match_shows_it_in_the_reference_even_where_that_is_cut(app, write):
    reference = [f"{FILLER * 6}Dann fuhr der Nachtzug ab.", "Gut."]
    app.drop(write("reference.txt", reference), write("Acme.txt", ["Bald fuhr der Nachtzug los", "Gut."]))
    app.click("Matches")
    grid, cell = app.grid, app.grid.cell(0, 1)
    assert "Nachtzug" not in grid.cell(0, 0).shown.text
    point = grid.corner(0, 1) + cell.boxes(*cell.shown.runs[0][:2])[0].center()
    app.qtbot.mouseMove(grid.viewport(), point.toPoint())
    app.until(lambda: grid.cell(0, 0).shown.pointed)
    shown = grid.cell(0, 0).shown
    assert texts(shown, shown.pointed) == ["fuhr der Nachtzug"]
    assert grid.cell(0, 0).height < grid.rowHeight(0)
    QApplication.sendEvent(grid.viewport(), QEvent(QEvent.Type.Leave))
    assert not grid.cell(0, 0).shown.pointed


def test_two_vendors_are_ordered_by_the_lead_and_show_their_differences(loaded, write):
    loaded.drop(write("job/Third.txt", SOURCE))
    loaded.select(1, "Straight")
    loaded.choose("Order", "Straight beats Typeset most")
    assert (list(loaded.sentences[0]), loaded.lines[0]) == (["Reference", "Straight", "Typeset"], 2)
    own, other = (loaded.grid.cell(0, place).shown for place in (1, 2))
    assert (texts(own, own.differing), other.differing) == (["für"], ())
    before = loaded.lines
    loaded.trigger("normalize")
    assert loaded.lines == before
    loaded.select(1, "Typeset")
    loaded.trigger("remove")
    assert (loaded.lines, loaded.view_state.selection.rival) == ([1, 2, 3, 4], None)


def test_a_clicked_ngram_is_marked_in_every_row_and_never_cut(app, write):
    reference = [f"{FILLER * 4}Die Leute gehen. {FILLER * 4}", "Leuten hilft er, sagen Leute.", "Gut."]
    other = [line.replace("Leute", "Menschen") for line in reference]
    app.drop(write("reference.txt", reference), write("Acme.txt", reference), write("Brio.txt", other))
    app.view("N-grams")
    app.click_cell("ngrams", "Leute", "Net")
    assert app.lines == [1, 2]
    cells = [app.grid.cell(row, place).shown for row in (0, 1) for place in (0, 1)]
    assert [texts(shown, shown.sought) for shown in cells] == [["Leute"]] * 4


def test_a_new_order_starts_at_the_top(app, write):
    reference = [f"Das ist der Satz mit der Nummer {n}." for n in range(80)]
    app.drop(write("reference.txt", reference), write("Acme.txt", [*reference[:79], "Ganz anders."]))
    for order, line in ((Order.WORST, 80), (Order.BEST, 1), (Order.LINE, 1)):
        app.select(60, "Acme")
        app.choose("Order", order.value)
        assert (app.grid.rowAt(0), app.grid.currentIndex().row(), app.lines[0]) == (0, 0, line)


def test_without_a_reference_nothing_offers_bleu_or_normalizing(loaded):
    loaded.trigger("normalize")
    loaded.click("Matches")
    loaded.turn_to(Page.SCORES)
    loaded.document.change("removing", lambda pair: pair.without(pair.references[0].key))
    loaded.settle()
    filters = loaded.workspace.filters
    assert (loaded.view_state.page, Page.SCORES in loaded.view_state.pages) == (Page.SENTENCES, False)
    assert not any(each.isVisible() for each in (loaded.action("normalize"), filters.order, filters.colouring))
    assert loaded.column("Typeset")[0] == REFERENCE[0]
    assert not loaded.grid.cell(0, 1).shown.runs


def test_the_grid_names_each_document_where_it_begins(app, write):
    for name in ("intro", "manual"):
        write(f"job/reference/{name}.de.txt", [f"{name} {line}" for line in REFERENCE])
        folder = write(f"job/Acme/{name}.de.txt", [f"{name} {line}" for line in STRAIGHT]).parent.parent
    app.drop(folder)
    model = app.grid.segments
    assert [model.heading(position)[:5] for position in range(8)] == ["intro", "", "", "", "manua", "", "", ""]
    app.click("Quotes cost points")
    assert [bool(model.heading(position)) for position in range(6)] == [True, False, False] * 2
    assert app.grid.corner(3, 0).y() + app.grid.cell(3, 0).height < app.grid.rowViewportPosition(4)


def test_subtitles_show_their_times_and_keep_them_when_saved(app, write, tmp_path):
    cues = ["1", "00:00:01,000 --> 00:00:03,500 X1:40", STRAIGHT[0], "", "2", "01:02:03,004 --> 01:02:05,000", "Gut."]
    app.drop(write("Acme.de.srt", cues))
    times = ("00:00:01,000 – 00:00:03,500", "01:02:03,004 – 01:02:05,000")
    assert tuple(map(app.grid.segments.times, range(2))) == times
    assert times[0] in app.inspector
    saved_file.save(app.document.project, tmp_path / "film.bleugui")
    assert saved_file.load(tmp_path / "film.bleugui").project.pair.columns[0].times == times
