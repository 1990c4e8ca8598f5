from PySide6.QtCore import QPoint, Qt

from tests.gui.driver import cells


def test_any_metric_can_rank(loaded):
    bleu = loaded.board["Straight"]["As delivered"]
    loaded.trigger("rank_ter")
    straight = loaded.board["Straight"]
    assert (straight["Normalized"], straight["BLEU"], straight["Rank"]) == ("0.00", bleu, "2 → 1")
    assert loaded.verdict.startswith("By TER:")
    assert "tok:tercom" in loaded.signature
    loaded.trigger("show_chrf")
    assert loaded.board["Straight"]["chrF norm."] == "100.00"


def test_comet_that_is_not_installed_leaves_the_rest_working(loaded):
    board = loaded.board
    loaded.trigger("rank_comet")
    assert "setup-comet" in loaded.messages
    assert loaded.board == board
    assert loaded.action("rank_bleu").isChecked()


def test_the_matrix_and_the_intervals(loaded):
    assert "too close to call" in loaded.verdict
    assert "95 % intervals" in loaded.view("Scoreboard").charts["Ranking"].chart.hotspots[0].tooltip
    loaded.view("Significance")
    first, second = cells(loaded.table("matrix_normalized").model())
    assert (len(first["Typeset"].split()), second["Straight"]) == (2, "≈")  # the figure stands once
    assert (first["Normalized"], first["95 % interval"], first["Typeset"][0]) == (
        "1. Straight",
        "100.00 to 100.00",
        "≈",
    )
    loaded.click_cell("matrix_normalized", "1. Straight", "Typeset")
    assert loaded.lines == [2]


def test_a_chart_leads_to_its_sentences(loaded, qtbot):
    view = loaded.view("Scoreboard").charts["Precisions"]
    x, y, _, height = view.chart.hotspots[-1].box
    qtbot.mouseClick(view.widget(), Qt.MouseButton.LeftButton, pos=QPoint(int(x) + 2, int(y + height / 2)))
    assert sorted(loaded.lines) == [1, 3, 4]
    assert loaded.grid.isVisible()


def test_slices_and_ngrams_lead_to_their_sentences(loaded):
    loaded.view("Slices").by.setCurrentText("Quotes")
    loaded.settle()
    assert cells(loaded.table("slices").model())[0]["Typeset"] == "100.00 → 100.00"
    loaded.click_cell("slices", "without quotations", "Segments")
    assert loaded.lines == [2, 4]
    loaded.view("N-grams")
    loaded.click_cell("ngrams", "’", "Net")
    assert loaded.lines == [4]


def test_the_one_list_of_ngrams_follows_the_toggle(loaded):
    model = loaded.view("N-grams").table.model()
    assert "’" in [row["As delivered"] for row in cells(model)]
    loaded.trigger("normalize")
    assert model.headerData(0, Qt.Orientation.Horizontal) == "Normalized"
    assert "’" not in [row["Normalized"] for row in cells(model)]


def test_an_open_comparison_has_a_decision_too(loaded, save_as, tmp_path):
    save_as("decision.html")
    loaded.trigger("export_decision")
    assert "Typeset is closest" in (tmp_path / "decision.html").read_text(encoding="utf-8")


def test_a_click_on_a_heading_sorts_and_a_second_one_reverses(loaded):
    header = loaded.table("scoreboard").horizontalHeader()
    for title, first_click in (("Vendor", ["Straight", "Typeset"]), ("As delivered", ["Typeset", "Straight"])):
        for order in (first_click, first_click[::-1]):
            header.sectionClicked.emit(list(loaded.board["Straight"]).index(title))
            assert list(loaded.board) == order
