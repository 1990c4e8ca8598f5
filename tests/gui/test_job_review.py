"""Reviewing a translator's job of several documents. The sentences are model-written."""

import shutil

import pytest
from PySide6.QtCore import Qt

from bleugui.gui.view_state import Page
from tests.deliveries import RIGHT, SOURCE
from tests.exports.test_reports import sheets_of
from tests.formats import samples

STRAIGHT = 'Klicken Sie auf "Speichern" und schließen Sie das Fenster.'
PRICE = "Das Ticket kostet 949 Euro mit Frühstück."
CHAPTERS = {
    "chapter1.xlf": [(SOURCE[4], RIGHT[4]), (SOURCE[0], STRAIGHT)],
    "chapter2.xlf": [(SOURCE[3], RIGHT[3]), (SOURCE[2], RIGHT[2])],
    "chapter3.xlf": [
        ('Press "Start" to begin the journey.', 'Drücken Sie "Start", um die Reise zu beginnen.'),
        ('Press "Stop" to end the journey.', 'Drücken Sie "Halt", um die Reise zu beenden.'),
        (SOURCE[1], PRICE),
    ],
}
PLACES = [("chapter3.xlf", 3), ("chapter1.xlf", 2), ("chapter3.xlf", 1), ("chapter3.xlf", 2)]


@pytest.fixture
def files(write):
    paths = []
    for name, pairs in CHAPTERS.items():
        text = samples.xliff([(f"{name}-{number}", *pair) for number, pair in enumerate(pairs, 1)])
        paths.append(write(f"job/{name}", text.encode()))
    return paths


def start(app, *paths):
    app.drop(*paths)
    app.view_state.turn_to(Page.REVIEW)
    app.settle()
    return app


@pytest.fixture
def job(app, files):
    return start(app, *files)


def documents(app):
    tree = app.workspace.review.documents
    return {item.text(0): item.text(1) for item in map(tree.topLevelItem, range(tree.topLevelItemCount()))}


def click_document(app, name):
    tree = app.workspace.review.documents
    [item] = tree.findItems(name, Qt.MatchFlag.MatchExactly)
    app.qtbot.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())
    app.settle()


def queue(app):
    """As a screen reader gets it."""
    model = app.workspace.review.queue.model()
    spoken = (model.index(row).data() for row in range(model.rowCount()))
    return [words.split(",")[0] for words in spoken if words.startswith("Line")]


def test_the_documents_say_what_is_left_and_one_queue_runs_over_all(job):
    left = {"All documents": "4 left", "chapter1.xlf": "1 left", "chapter2.xlf": "done", "chapter3.xlf": "3 left"}
    assert documents(job) == left
    assert queue(job) == [f"Line {line} of {name}" for name, line in PLACES]
    assert "chapter3.xlf, line 3" in job.workspace.review.sentence.above.toPlainText()
    for key in "CFFF":
        job.press(key)
    assert list(documents(job).values()) == ["1 not fixed", "done", "done", "1 not fixed"]


def test_the_figures_add_up_for_the_job_and_for_a_document(job):
    def figures():
        return job.workspace.review.summary.text().split(" · ")[0], job.workspace.review.done.text()

    assert figures() == ("4 findings", "4 left")
    job.press("C")
    job.press("F")
    assert figures() == ("3 findings", "2 left, 1 confirmed")
    assert documents(job)["All documents"] == "2 left"
    job.press("D")
    assert figures() == ("2 findings", "1 left, 1 confirmed")
    click_document(job, "chapter1.xlf")
    assert figures() == ("0 findings", "0 left")


def test_a_small_window_folds_the_documents_away_and_cuts_no_button(job):
    job.window.resize(900, 500)
    job.press("C")
    page = job.workspace.review
    assert page.sentence.card.for_all["Dismiss all"].isVisible()
    assert page.sentence.widget().width() <= page.sentence.viewport().width()
    assert (page.documents.isVisible(), page.document.isVisible(), job.window.width()) == (False, True, 900)
    job.qtbot.keyClick(page.document, Qt.Key.Key_Down)
    assert queue(job) == ["Line 2 of chapter1.xlf"]
    job.press("Alt+PgDown")
    assert page.document.currentText() == "chapter2.xlf"


def test_one_document_has_no_list(app, files):
    start(app, files[0])
    assert not app.workspace.review.documents.isVisible()
    assert queue(app) == ["Line 2"]


@pytest.mark.parametrize("key", ["Shift+D", "Shift+F"])
def test_a_click_narrows_the_queue_and_all_decisions_to_a_document(job, key):
    click_document(job, "chapter3.xlf")
    assert queue(job) == ["Line 3 of chapter3.xlf", "Line 1 of chapter3.xlf", "Line 2 of chapter3.xlf"]
    job.press("Down")
    job.press(key)
    if job.dialog:
        job.agree()
    assert list(documents(job).values()) == ["2 left", "1 left", "done", "1 left"]
    click_document(job, "All documents")
    assert queue(job) == ["Line 3 of chapter3.xlf", "Line 2 of chapter1.xlf"]


def test_keys_go_through_the_documents_and_the_list_follows_the_sentence(job):
    job.press("Alt+PgDown")
    job.press("Alt+PgDown")
    assert (queue(job), job.field.toPlainText()) == ([], RIGHT[3])
    job.press("Shift+K")
    assert queue(job) == ["Line 2 of chapter1.xlf"]
    assert job.workspace.review.documents.currentItem().text(0) == "chapter1.xlf"


def test_a_document_without_a_source_is_never_called_done(app, files, write):
    letter = "".join(map(samples.paragraph, ["Sehr geehrte Damen und Herren,", "anbei erhalten Sie das Handbuch."]))
    start(app, *files, write("job/letter.docx", samples.docx(letter)))
    assert (documents(app)["letter.docx"], documents(app)["chapter2.xlf"]) == ("partly checked", "done")
    click_document(app, "letter.docx")
    assert "no source text for letter.docx" in app.workspace.review.not_run.text()
    click_document(app, "chapter2.xlf")
    assert app.workspace.review.not_run.isHidden()


def test_one_button_saves_all_corrected_files(job, save_as):
    job.fix_all()
    assert "in 3 segments of 2 documents" in job.messages
    folder = save_as("corrected")
    job.click("Save all corrected files…")
    assert sorted(path.name for path in folder.iterdir()) == list(CHAPTERS)
    assert RIGHT[0] in (folder / "chapter1.xlf").read_text(encoding="utf-8")


def test_one_finished_language_is_no_all_clear_for_the_other(app, write, save_as):
    for name, pairs in {"a": CHAPTERS["chapter1.xlf"], "b": CHAPTERS["chapter2.xlf"]}.items():
        write(f"job/de/{name}.xlf", samples.xliff([(number, *pair) for number, pair in enumerate(pairs)]).encode())
    french = samples.xliff([("1", SOURCE[0], 'Cliquez sur "Enregistrer" et fermez la fenêtre.')])
    start(app, write("job/fr/a.xlf", french.replace('"de"', '"fr"').encode()).parent.parent)
    app.view_state.show_pair(0, Page.REVIEW)
    app.settle()
    app.fix_all()
    assert documents(app)["All in this language"] == "done"
    assert "Nothing is left to check in this language." in app.verdict
    save_as("corrected")
    app.click("Save all corrected files…")
    assert "still has 1 finding" in app.messages


def test_check_and_the_reports_give_each_findings_file_and_its_line_there(job, files, cli, save_as, tmp_path):
    [system] = cli("check", files[0].parent, "--format", "json").json["systems"]
    assert [(each["file"], each["line"]) for each in system["findings"]] == PLACES
    assert {(each["file"], each["line"]) for each in system["defects"]} == set(PLACES[1:])
    printed = cli("check", *files).out
    assert printed.startswith("chapter3.xlf:3:")
    assert ["All", "documents", "4", "0", "1", "3", "0"] in [line.split() for line in printed.splitlines()]
    folder = save_as("packs")
    job.trigger("export_packs")
    [pack] = folder.iterdir()
    assert [tuple(row[:2]) for row in sheets_of(pack)["Findings"]] == [("File", "Line"), *PLACES]
    assert "which differ from the source's" not in str(sheets_of(pack)["Summary"])
    path = save_as("work.bleugui")
    job.trigger("save")
    for name in ("r.xlsx", "r.html"):
        assert cli("report", path, "-o", tmp_path / name).status == 0
    assert [(row[1], row[3]) for row in sheets_of(tmp_path / "r.xlsx")["Findings"][1:]] == PLACES
    assert "chapter3.xlf:3" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_files_of_one_name_are_told_apart_by_their_folders(cli, files, write, tmp_path):
    for folder, file in (("manual", files[0]), ("shop", files[2])):
        write(f"two/{folder}/text.xlf", file.read_bytes())
    [system] = cli("check", tmp_path / "two", "--format", "json").json["systems"]
    assert {each["file"] for each in system["findings"]} == {"manual/text.xlf", "shop/text.xlf"}


def test_checks_that_need_a_source_are_silent_in_a_document_without_one(cli, files, write):
    text = "Besuchen Sie https://example.org/hilfe oder @hilfe für 499 Euro, <b>{name}</b> und %s."
    letter = write("job/letter.docx", samples.docx(samples.paragraph(text)))
    result = cli("check", files[1], letter, "--format", "json").json
    assert (result["systems"][0]["findings"], "letter.docx" in str(result["not_checked"])) == ([], True)


def test_check_covers_all_languages_unless_one_is_chosen(cli, files, write):
    french = samples.xliff([("1", SOURCE[4], "Le temps reste sec toute la semaine.")]).replace('"de"', '"fr"')
    write("job/meteo.xlf", french.encode())
    outcome = cli("check", files[0].parent, "--format", "json", "--strict")
    counts = {each["pair"]: len(each["systems"][0]["findings"]) for each in outcome.json["by_pair"]}
    assert (counts, outcome.status) == ({"en-de": 4, "en-fr": 0}, 1)
    outcome = cli("check", files[0].parent, "--format", "json", "--strict", "--pair", "en-fr")
    assert (outcome.json["systems"][0]["findings"], outcome.status) == ([], 0)


def test_strict_fails_when_a_file_of_the_job_could_not_be_read(cli, files, write):
    assert cli("check", files[1], "--strict").status == 0
    outcome = cli("check", files[1], write("job/chapter4.xlf", files[0].read_bytes()[:150]), "--strict")
    assert outcome.status != 0
    assert "chapter4.xlf" in outcome.err


@pytest.fixture
def with_a_lock(write):
    units = ""
    for number, (source, target) in enumerate(CHAPTERS["chapter3.xlf"][:2], 1):
        segment = f'<mrk mtype="seg" mid="{number}">{{}}</mrk>'.format
        lock = ' locked="true"' * (number == 1)
        units += (
            f'<trans-unit id="u{number}"><source>{source}</source><seg-source>{segment(source)}</seg-source>'
            f"<target>{segment(target)}</target>"
            f'<sdl:seg-defs><sdl:seg id="{number}"{lock}/></sdl:seg-defs></trans-unit>'
        )
    text = (
        '<xliff version="1.2" xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">'
        f'<file source-language="en" target-language="de"><body>{units}</body></file></xliff>'
    )
    return write("job.sdlxliff", text.encode())


def test_a_locked_segment_is_shown_as_locked_and_nothing_changes_it(app, with_a_lock):
    start(app, with_a_lock)
    [before] = app.texts.values()
    assert "is locked in its file" in app.inspector
    for key in ("F", "E"):
        app.press(key)
    app.qtbot.keyClicks(app.field, "zz")
    app.enter()
    app.trigger("fix_sentence")
    assert list(app.texts.values()) == [before]
    app.fix_all()
    assert "Fixed 2 quotation marks in 1 segment" in app.messages
    assert "Left for you" not in app.messages
    assert list(app.texts.values()) == [[before[0], "Drücken Sie „Halt“, um die Reise zu beenden."]]
    app.view_state.move(1)
    assert not app.field.isReadOnly()


def test_the_commands_know_a_locked_segment(cli, with_a_lock, tmp_path):
    [system] = cli("check", with_a_lock, "--format", "json").json["systems"]
    assert [each["locked"] for each in system["findings"]] == [True, False]
    outcome = cli("fix", with_a_lock, "-o", tmp_path / "new.sdlxliff")
    assert ("1 segment changed" in outcome.err, "not written" in outcome.err) == (True, False)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_documents_are_in_the_order_of_their_numbers(app, files, is_zipped):
    folder = files[0].rename(files[0].with_name("chapter10.xlf")).parent
    start(app, shutil.make_archive(folder, "zip", folder) if is_zipped else folder)
    assert list(documents(app))[1:] == ["chapter2.xlf", "chapter3.xlf", "chapter10.xlf"]


@pytest.mark.parametrize(("key", "remains"), [("Down", True), ("C", True), ("D", False)])
def test_saving_tells_of_remaining_findings_that_are_not_about_marks(job, save_as, key, remains):
    job.press(key)
    job.fix_all()
    save_as("out").mkdir()
    job.trigger("export_all_corrected")
    assert "Wrote the files" in job.messages
    assert ("still has 1 finding:" in job.messages) is remains


@pytest.mark.parametrize("place", ["glossary.csv", "terms/client.csv"])
def test_where_the_glossary_lies_changes_no_name(app, files, write, place):
    start(app, *files, write(place, ["en,de", "ticket,Ticket", "window,Fenster"]))
    assert app.view_state.results.comparison.settings.glossary
    assert list(documents(app)) == ["All documents", *CHAPTERS]
    assert app.view_state.system.name == "job"


def test_a_notice_names_the_document_and_its_own_line(cli, files, write):
    write("job/chapter4.xlf", samples.xliff([("1", "Yes.", "Ja."), ("2", "Tom and Ann", "Tom &amp;amp; Ann")]).encode())
    notices = cli("check", files[0].parent, "--format", "json").json["notices"]
    [notice] = [each for each in notices if each["code"] == "entities"]
    assert "(1 line, first 2 of chapter4.xlf)" in notice["message"]
