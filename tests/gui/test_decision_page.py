"""The Decision page, and moving between the pairs. The sentences are model-written."""

import openpyxl
import pypdf
import pytest
import sacrebleu
from PySide6.QtCore import QRect, Qt

from bleugui.gui.decision.table import placed
from bleugui.gui.view_state import Page
from bleugui.presentation.evidence import Note
from bleugui.storage import saved_file
from tests.gui.driver import cells
from tests.judges import judged_folder

TIMES = 12
SOURCE = ['She said "good morning" to the baker and left.', "The train to the coast leaves at seven.", "It rained."]
REFERENCES = {
    "de": ["Sie sagte „guten Morgen“ zum Bäcker und ging.", "Der Zug an die Küste fährt um sieben ab.", "Es regnete."],
    "ru": ["Она сказала пекарю «доброе утро» и ушла.", "Поезд к побережью отходит ровно в семь.", "Шёл дождь."],
}
GERMAN, RUSSIAN = "English → German", "English → Russian"


def straight(segments):
    return [segment.translate(str.maketrans("„“«»", '""""')) for segment in segments]


def poorer(segments):
    return [segments[0], " ".join(reversed(segments[1].split())), segments[2]]


@pytest.fixture
def tender(write, tmp_path):
    """Acme has the right words and straight marks. Brio has the right marks and one muddled sentence."""
    for language, reference in REFERENCES.items():
        texts = {"source": SOURCE, "reference": reference, "Acme": straight(reference), "Brio": poorer(reference)}
        for name, segments in texts.items():
            write(f"tender/{name}/en-{language}.txt", segments * TIMES)
    return tmp_path / "tender"


@pytest.fixture
def opened(app, tender):
    app.drop(tender)
    return app


def overview(app):
    app.turn_to(Page.DECISION)
    model = app.table("overview").model()
    return {model.headerData(row, Qt.Orientation.Vertical): found for row, found in enumerate(cells(model))}


def click(app, vendor, language, *, on_review=False):
    table, rows = app.table("overview"), overview(app)
    index = table.model().index(list(rows).index(vendor), list(rows[vendor]).index(language))
    notes = placed(table.cell(index).lines, table.visualRect(index), table.font())
    point = next(area.center() for note, area in notes if bool(note.page) == on_review)
    app.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)
    app.settle()


def bleu(output, reference):
    return f"{sacrebleu.corpus_bleu(output * TIMES, [reference * TIMES], tokenize='intl').score:.2f}"


def test_each_cell_has_sacrebleus_normalized_score_whatever_the_toggle(opened):
    assert opened.table("overview").isVisible()
    rows = overview(opened)
    assert list(rows) == ["Acme", "Brio"]
    for title, reference in zip((GERMAN, RUSSIAN), REFERENCES.values(), strict=True):
        assert rows["Acme"][title] == "0 critical, 0 major; BLEU 100.00 1st"
        assert f"BLEU {bleu(straight(poorer(reference)), straight(reference))} 2nd" in rows["Brio"][title]
    page = opened.workspace.decision
    assert page.verdict.accessibleName().startswith("Acme is closest to the reference.")
    assert "Acme often writes the wrong quotation marks in German and Russian." in page.notes.text()
    opened.window.normalize.setChecked(True)
    assert overview(opened) == rows


def test_one_vendor_has_no_decision(app, write):
    app.drop(write("Acme.txt", REFERENCES["de"]))
    assert not app.action("page_decision").isEnabled()


def test_one_language_without_a_reference_leads_to_judging_and_then_has_a_verdict(app, write):
    app.drop(judged_folder(write))
    app.trigger("page_decision")
    page = app.workspace.decision
    assert page.verdict.accessibleName().startswith("No verdict yet")
    assert list(overview(app)["Acme"]) == ["Findings", "Quotation marks"]
    assert page.minimumSizeHint().width() < 880
    app.click("Start judging", page)
    assert app.view_state.page is Page.JUDGE
    app.trigger("stop_judging")
    scores = {"Acme": 90, "Brio": 50, "Cora": 20}
    rows = [f"{name}\t{line}\t{score}" for name, score in scores.items() for line in range(1, 31)]
    app.drop(write("ratings.tsv", ["system\tline\tscore", *rows]))
    assert page.isVisible()
    assert page.verdict.accessibleName().startswith("The judges prefer Acme.")
    assert overview(app)["Cora"]["Judges"] == "20.0 (20–20) ruled out · 30 segments"


def test_the_next_step_judges_the_language_that_lacks_ratings(opened, write):
    rows = [f"Acme\t{line}\t90\ten-de" for line in range(1, 11)]
    opened.drop(write("ratings.tsv", ["system\tline\tscore\tpair", *rows]))
    opened.click("Start judging", opened.workspace.decision)
    assert (opened.view_state.page, opened.document.pair.name) == (Page.JUDGE, "en-ru")


def test_the_examples_ratings_are_called_model_written(app):
    app.window.contents.opener.open_example("tender")
    app.settle()
    assert "The ratings are model-written" in app.workspace.decision.verdict.text()


def test_a_vendor_whose_file_was_refused_can_be_removed(app, tender, write):
    write("tender/Cora/en-ru.txt", REFERENCES["ru"])
    app.drop(tender)
    notes = app.workspace.decision.notes
    assert overview(app)["Cora"][RUSSIAN] == "File not used"
    assert "Remove Cora from all languages" in notes.text()
    notes.linkActivated.emit("0")
    app.settle()
    assert list(overview(app)) == ["Acme", "Brio"]
    assert "Cora" not in notes.text()


def test_a_cell_leads_to_its_sentences_and_to_their_review(opened):
    click(opened, "Brio", RUSSIAN)
    assert opened.grid.isVisible()
    assert opened.column("Brio")[:3] == poorer(REFERENCES["ru"])
    assert opened.view_state.system.name == "Brio"
    click(opened, "Acme", GERMAN, on_review=True)
    assert opened.view_state.page is Page.REVIEW
    assert straight(REFERENCES["de"])[0] in opened.inspector


def test_the_vendor_and_the_page_stay_when_the_language_changes(opened):
    click(opened, "Brio", GERMAN)
    opened.turn_to(Page.SCORES)
    opened.trigger("next_language")
    assert (opened.document.pair.name, opened.view_state.system.name) == ("en-ru", "Brio")
    assert opened.view_state.page is Page.SCORES


def test_text_being_typed_stays_in_its_own_language(opened):
    click(opened, "Acme", GERMAN)
    opened.select(2, "Acme")
    opened.type(" Pünktlich.")
    opened.trigger("next_language")
    assert opened.texts["Acme"][:3] == straight(REFERENCES["ru"])
    opened.trigger("next_language")
    assert opened.texts["Acme"][1].endswith(" Pünktlich.")


def test_undo_returns_to_the_language_of_the_change(opened):
    click(opened, "Acme", GERMAN)
    opened.fix_all()
    opened.trigger("next_language")
    opened.trigger("undo")
    assert opened.document.pair.name == "en-de"
    assert opened.texts["Acme"][:3] == straight(REFERENCES["de"])
    opened.trigger("next_language")
    opened.trigger("redo")
    assert opened.texts["Acme"][:3] == REFERENCES["de"]


def test_cells_fill_in_and_a_cancelled_rest_can_be_continued(app, tender, hold):
    gate = hold("Resampling")
    app.start_drop(tender)
    app.until(lambda: gate.reached.is_set() and all("BLEU" in cell for cell in overview(app)["Acme"].values()))
    assert app.workspace.decision.verdict.accessibleName().startswith("Comparing the vendors…")
    app.cancel()
    app.settle()
    gate.release()
    app.click("Stopped before the end. Continue")
    assert "0 critical" in overview(app)["Acme"][RUSSIAN]


def test_a_missing_or_bad_file_stops_only_its_own_cell(app, tender, write):
    write("tender/Cora/en-de.txt", REFERENCES["de"] * TIMES)
    write("tender/Brio/en-ru.txt", REFERENCES["ru"])
    app.drop(tender)
    rows = overview(app)
    assert "BLEU 100.00" in rows["Cora"][GERMAN]
    assert rows["Cora"][RUSSIAN] == "Not delivered"
    assert "it has 3 segments, but Reference has 36" in app.workspace.decision.notes.text()
    assert "This goes by German alone" in app.workspace.decision.verdict.accessibleName()
    assert "BLEU 100.00" in rows["Acme"][RUSSIAN]


def test_a_file_of_another_language_is_rescored_when_it_changes_unless_it_does_not_fit(opened, write):
    write("tender/Brio/en-ru.txt", REFERENCES["ru"] * TIMES)
    opened.until(lambda: "BLEU 100.00" in overview(opened)["Brio"][RUSSIAN])
    write("tender/Brio/en-ru.txt", REFERENCES["ru"])
    opened.until(lambda: "en-ru.txt" in opened.messages)
    opened.settle()
    assert "BLEU 100.00" in overview(opened)["Brio"][RUSSIAN]


def test_a_vendor_is_renamed_in_every_language(opened):
    click(opened, "Acme", GERMAN)
    opened.start("rename")
    opened.answer_text("Apex")
    opened.settle()
    assert sorted(overview(opened)) == ["Apex", "Brio"]


def test_removing_all_but_one_language_gives_each_kind_of_evidence_a_column(opened):
    opened.trigger("remove_language")
    assert "Marks wrong" in overview(opened)["Acme"]["Quotation marks"]
    opened.turn_to(Page.SENTENCES)
    assert opened.column("Acme")[:3] == straight(REFERENCES["ru"])
    opened.trigger("undo")
    assert list(overview(opened)["Acme"]) == [GERMAN, RUSSIAN]


def test_the_whole_project_and_the_place_come_back(opened, launch, save_as):
    click(opened, "Acme", GERMAN)
    opened.fix_all()
    click(opened, "Brio", RUSSIAN)
    path = save_as("tender.bleugui")
    opened.trigger("save")
    assert len(saved_file.load(path).project.pairs) == 2
    again = launch()
    again.drop(path)
    assert again.grid.isVisible()
    assert (again.document.pair.name, again.view_state.system.name) == ("en-ru", "Brio")
    again.trigger("next_language")
    assert again.texts["Acme"][:3] == REFERENCES["de"]
    assert not again.window.isWindowModified()


def test_the_decision_is_one_button_away(opened, save_as):
    path = save_as("decision.pdf")
    opened.click("One-page decision…")
    (page,) = pypdf.PdfReader(path).pages
    assert "Acme is closest to the reference. Acme is clearly first in German and Russian." in " ".join(
        page.extract_text().split()
    )


def test_the_report_opens_with_the_decision_and_ends_with_the_notices(app, tender, write, save_as):
    write("tender/Brio/en-ru.txt", [f"{segment} &amp;" for segment in REFERENCES["ru"]] * TIMES)
    app.drop(tender)
    path = save_as("report.html")
    app.trigger("export_html")
    page = path.read_text(encoding="utf-8")
    places = [page.index(words) for words in ("mean rank", "Risks", GERMAN, RUSSIAN, "To reproduce", "entities such")]
    assert places == sorted(places)


def test_each_vendor_gets_one_workbook_for_all_languages(opened, save_as):
    folder = save_as("lists")
    opened.click("A list of findings for each vendor…")
    assert sorted(path.name for path in folder.iterdir()) == ["Acme.xlsx", "Brio.xlsx"]
    book = openpyxl.load_workbook(folder / "Acme.xlsx")
    assert {row[0] for row in book["Recurring"].values} == {"Language", GERMAN, RUSSIAN}
    assert not [cell for sheet in book for row in sheet.values for cell in row if "Brio" in str(cell)]


def test_a_revised_reference_replaces_that_of_its_own_language(opened, write):
    revised = poorer(REFERENCES["ru"]) * TIMES
    opened.drop(write("mail/reference/en-ru.txt", revised))
    assert opened.dialog.windowTitle() == "A revised reference?"
    opened.agree()
    references = [[list(each.segments) for each in pair.references] for pair in opened.document.project.pairs]
    assert references == [[REFERENCES["de"] * TIMES], [revised]]


def test_a_wrapped_line_does_not_start_with_a_dot(app):
    line = [Note("77.0 contender"), Note("· 40 segments")]
    wide, narrow = (placed([line], QRect(0, 0, width, 40), app.window.font()) for width in (600, 150))
    assert (wide[1][0].text, narrow[1][0].text) == ("· 40 segments", "40 segments")
