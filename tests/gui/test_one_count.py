"""One delivery has one number of findings, wherever it is shown, and no all-clear hides what was not checked."""

from dataclasses import replace

import pytest
from lxml import html

from bleugui.analysis.editing import Editor
from bleugui.analysis.queue import Queue
from bleugui.gui.view_state import Page
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.model.notice import Notice
from bleugui.model.spans import WHOLE_SEGMENT
from bleugui.presentation.coverage import PARTLY_CHECKED, nothing_left
from tests.deliveries import ACME, RIGHT, SOURCE
from tests.exports.test_reports import sheets_of
from tests.support import changed, finished, project_of, wmt_comparison

# With an apostrophe, a hint, and a quotation over two segments.
ENGLISH = [*SOURCE, "That is how it works.", "It is a good plan.", 'She said: "We come today.', 'Then we stay."']
GERMAN = [*RIGHT, "So geht’s eben.", "Es ist ein guter Plan.", "Sie sagte: „Wir kommen heute.", "Dann bleiben wir.“"]
FAULTY = [*ACME, "So geht's eben.", "Es ist ein „guter“ Plan.", 'Sie sagte: "Wir kommen heute.', 'Dann bleiben wir."']


def counts_everywhere(app, cli, save_as):
    app.turn_to(Page.REVIEW)
    app.settle()
    counts = {"review": int(app.workspace.review.summary.text().split()[0])}
    counts["scores"] = int(next(iter(app.board.values()))["Findings"])
    path = save_as("work.bleugui")
    app.trigger("save")
    [system] = cli("check", path, "--format", "json").json["systems"]
    counts["json"] = sum(each["severity"] != "hint" for each in system["findings"])
    lines = [line.split() for line in cli("check", path).out.splitlines()]
    counts["check"] = int(next(line for line in lines if line[:1] == ["Acme"])[1])
    for suffix in ("xlsx", "html"):
        assert cli("report", path, "-o", path.with_suffix(f".{suffix}")).status == 0
    header, row = sheets_of(path.with_suffix(".xlsx"))["Finding counts"]
    counts["workbook"] = row[header.index("Findings")]
    tables = html.parse(path.with_suffix(".html")).xpath("//table[.//th='Words' and .//th='Findings']")
    counts["page"] = int(tables[0].xpath(".//td")[2].text_content())
    return counts


def in_vendors_list(app, save_as, name):
    folder = save_as(name)
    app.trigger("export_packs")
    return sum(row[1] for row in sheets_of(folder / "Acme.xlsx")["Counts"][-4:-1])


def test_every_page_and_report_gives_the_same_number(app, write, cli, save_as):
    texts = {"source.en": ENGLISH, "reference.de": GERMAN, "Acme": FAULTY}
    app.drop(*(write(f"job/{name}.txt", text) for name, text in texts.items()))
    assert {*counts_everywhere(app, cli, save_as).values(), in_vendors_list(app, save_as, "first")} == {6}
    assert app.workspace.review.done.text() == "6 left"
    results = app.view_state.results
    editor, findings = Editor(results.corpus, results.systems[0]), results.known_findings(results.systems[0])
    for change in (
        editor.annotate(4, FAULTY[4], WHOLE_SEGMENT, "Style", Severity.MAJOR, ""),
        editor.decide(findings.at(6), Status.CONFIRMED, severity=Severity.MINOR),  # it was a hint
        editor.decide(findings.at(7), Status.CONFIRMED),
        editor.decide(findings.at(2), Status.DISMISSED),
    ):
        app.document.change("reviewing", change)
    app.settle()
    assert {*counts_everywhere(app, cli, save_as).values(), in_vendors_list(app, save_as, "second")} == {7}
    app.document.change("fixing", editor.fix(findings.at(0)))
    app.settle()
    assert set(counts_everywhere(app, cli, save_as).values()) == {6}
    app.turn_to(Page.CHANGES)
    app.settle()
    assert "7 → 6" in app.workspace.changes.tiles[1].accessibleName()


def test_the_quick_count_is_that_of_the_list_in_real_outputs():
    results = wmt_comparison("en-de", "Online-[AB]", language="de")
    for system in results.systems:
        findings = results.known_findings(system)
        found = [each.finding for each in findings.listed() if each.has_fix]
        edited = finished(changed(results.comparison.project, Editor(results.corpus, system).fix(found[::3])), results)
        for own in (findings, edited.known_findings(system)):
            assert own.count() == sum(each.counts for each in own.listed()) == sum(each.counts for each in Queue(own))


def test_a_finding_is_fixed_when_an_edit_of_another_segment_does_away_with_it():
    results = finished(project_of([], {"Acme": ["Sie sagte: „Wir kommen heute.", "Dann bleiben wir."]}, language="de"))
    [system] = results.systems
    edit = Editor(results.corpus, system).rewrite({1: "Dann bleiben wir.“"})
    [found] = Queue(finished(changed(results.comparison.project, edit), results).known_findings(system))
    assert (found.row, found.status) == (0, Status.FIXED)


def test_there_is_no_all_clear_while_the_language_is_unknown(app, write):
    app.drop(write("job/source.txt", ["OK", "No. 5"]), write("job/Acme.txt", ["OK", "Nr. 5"]))
    if app.dialog:
        app.agree()
    assert PARTLY_CHECKED in app.verdict
    app.turn_to(Page.REVIEW)
    assert "language of the translations" in app.workspace.review.not_run.text()
    app.click("Choose the language…")
    app.dialog.languages.setCurrentIndex(app.dialog.languages.findData("de"))
    app.agree()
    assert "Nothing is left to check." in app.verdict
    assert app.workspace.review.not_run.isHidden()


@pytest.mark.parametrize("is_read", [True, False])
def test_there_is_no_all_clear_while_a_part_was_not_read(is_read):
    results = finished(project_of([], {"Acme": RIGHT}, SOURCE, language="de"))
    [system] = results.systems
    unread = Notice("unread_parts", "a.docx: its comments were not read.", column=system.key)
    results = results if is_read else replace(results, notices=(unread,))
    assert nothing_left(results, system) == ("Nothing is left to check." if is_read else PARTLY_CHECKED)
