"""The reviewer's decisions and annotations in what is handed on."""

from functools import partial

import openpyxl
import pypdf
import pytest
from lxml import html

from bleugui.analysis.editing import Editor
from bleugui.exports.page import report_html
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.model.spans import WHOLE_SEGMENT, Span
from bleugui.storage import saved_file
from tests.exports.test_reports import HOSTILE, pack_of, report, sheets_of
from tests.support import REFERENCE, STRAIGHT, TYPESET, changed, finished, project_of


class Work:
    """A review of the first system."""

    def __init__(self, systems, references=()):
        self.project = project_of(references, systems, language="de")

    def do(self, change):
        results = finished(self.project)
        system = results.systems[0]
        findings = results.findings[system.key]
        found = [finding for row in findings.rows for finding in findings.at(row)]
        self.project = changed(self.project, change(Editor(results.corpus, system), found))

    def annotate(self, row, words, note="", severity=Severity.MAJOR):
        def change(editor, _):
            text = editor.system.segments[row]
            span = Span(text.index(words), text.index(words) + len(words)) if words else WHOLE_SEGMENT
            return editor.annotate(row, text, span, "Terminology", severity, note)

        self.do(change)

    def report_lines(self):
        rows = html.fromstring(report_html([finished(self.project)])).find_class("fault")
        return [[" ".join(" ".join(cell.itertext()).split()) for cell in row] for row in rows]

    def pack(self, folder, *columns):
        return [tuple(row[column] for column in columns) for row in pack_of(self.project, folder)[1]]


@pytest.fixture
def work():
    return Work({"Acme": STRAIGHT, "Brio": TYPESET}, [REFERENCE])


def test_decisions_and_annotations_reach_every_export(work, cli, tmp_path, qapp):
    work.do(lambda editor, found: editor.decide(found[:1], Status.CONFIRMED, severity=Severity.CRITICAL))
    work.annotate(1, "trocken", "Say niederschlagsfrei")
    quotation, advice = '"Der Zug fährt heute um neun ab."', "Straight marks. Write „ and “ here."
    assert work.report_lines() == [
        ["critical", "Straight marks", f"{quotation} {advice}", "1", "confirmed"],
        ["major", "Terminology", "trocken Note: Say niederschlagsfrei", "2", "confirmed"],
    ]
    expected = [
        ("Wrong style", "critical", "confirmed", quotation, advice, ""),
        ("Terminology", "major", "confirmed", "trocken", "Correct the words under “Words”.", "Say niederschlagsfrei"),
    ]
    columns = "Kind", "Severity", "Status", "Words", "Reason", "Note"
    listed = work.pack(tmp_path, *columns)
    assert (listed[:2], {row[2] for row in listed[2:]}) == (expected, {"open"})
    saved_file.save(work.project, saved := tmp_path / "work.bleugui")
    export = partial(report, cli, tmp_path)
    header, *rows = sheets_of(export("r.xlsx", saved))["Confirmed"]
    assert [tuple(row[header.index(column)] for column in columns) for row in rows] == expected
    assert header[9:] == ["Note", "Severity", "Status", "Words", "Source words"]
    printed = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(export("r.pdf", saved)).pages).split())
    assert all(words in printed for words in ("critical", "Terminology", "Say niederschlagsfrei", advice))


def test_a_habit_is_one_line_and_loses_no_note():
    work = Work({"Acme": [f'Er sagte "Wort {number}" dazu.' for number in range(201)]})
    work.do(lambda editor, found: editor.decide(found, Status.CONFIRMED))
    work.do(lambda editor, found: editor.note(found[-1], "A title"))
    work.do(lambda editor, found: editor.fix(found[1:3]))
    habit, noted = work.report_lines()
    assert (habit[1], *habit[3:]) == ("Straight marks × 200", "1, 2, 3, 4, 5, …", "198 confirmed, 2 fixed")
    assert (noted[2].endswith("Note: A title"), noted[3]) == (True, "201")


def test_a_lone_mark_is_shown_among_its_words():
    work = Work({"Acme": ["Die Fähre verkehrt heute nicht“, sagte er."]})
    work.do(lambda editor, found: editor.decide(found, Status.CONFIRMED))
    assert work.report_lines()[0][2].startswith("…verkehrt heute nicht“, sagte er.")


def test_a_vendor_answers_for_the_delivered_words_only(work, tmp_path):
    work.annotate(1, "trocken", "Theirs, and rewritten")
    work.do(lambda editor, _: editor.rewrite({1: "Laut Vorhersage: Das Wetter bleibt für den Rest der Woche sonnig."}))
    assert [row[0] for row in work.pack(tmp_path / "early", "Status", "Line") if row[1] == 2] == ["confirmed"]
    [rewritten] = work.project.pair.deliveries[0].review.segments[2].annotations
    work.do(lambda editor, _: editor.close(1, rewritten))
    work.annotate(1, "Vorhersage", "Mine")
    work.annotate(1, "Woche", "Theirs, and moved")
    work.do(lambda editor, found: editor.fix(found[:1]))
    listed = work.pack(tmp_path, "Line", "Output", "Words", "Status")
    assert [row[1:] for row in listed if row[0] == 2] == [
        (STRAIGHT[1], "Woche", "confirmed"),
        (STRAIGHT[1], "trocken", "fixed"),
    ]
    assert [(row[0], row[3]) for row in listed if row[0] != 2] == [(1, "fixed"), (3, "open"), (4, "open")]
    assert ["Vorhersage Note: Mine", "2", "confirmed (the reviewer's own words)"] in [
        line[2:] for line in work.report_lines()
    ]


def test_what_was_dismissed_is_not_handed_on(work, tmp_path):
    work.do(lambda editor, found: editor.decide(found, Status.DISMISSED))
    assert (work.report_lines(), work.pack(tmp_path, "Line")) == ([], [])


def test_the_reviewers_severity_chooses_the_sheet(work, tmp_path):
    work.do(lambda editor, found: editor.decide(found[:1], Status.CONFIRMED, severity=Severity.HINT))
    work.annotate(1, "", severity=Severity.HINT)
    work.pack(tmp_path)
    assert [row[2] for row in sheets_of(tmp_path / "Acme.xlsx")["Hints"][1:]] == ["Wrong style", "Terminology"]


@pytest.mark.parametrize(
    ("note", "sent"),
    [
        ("BRIO has it right, Acme not", "[another vendor] has it right, Acme not"),
        ("比Brio差", "比[another vendor]差"),
        ("Acme Pro is better", "[another vendor] is better"),
        ("A brioche", "A brioche"),
    ],
)
def test_a_note_never_names_another_vendor(tmp_path, note, sent):
    work = Work(dict.fromkeys(["Acme", "Brio", "Acme Pro", "A"], TYPESET))
    work.annotate(1, "trocken", note)
    _, [row], warnings = pack_of(work.project, tmp_path)
    assert (row["Note"], len(warnings)) == (sent, note != sent)


def test_odd_words_and_notes_stay_text(tmp_path):
    odd = " ".join(HOSTILE)
    work = Work({"Acme": [odd]})
    work.annotate(0, odd, odd)
    shown = odd.replace("\x07", "␇")
    assert work.report_lines()[0][2] == f"{shown} Note: {shown}"
    assert work.pack(tmp_path, "Words", "Note") == [(odd, odd)]
    book = openpyxl.load_workbook(tmp_path / "Acme.xlsx")
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_reports_say_which_figures_have_the_edits(work, cli, tmp_path):
    def exported(name):
        saved_file.save(work.project, saved := tmp_path / f"{name}.bleugui")
        page = html.parse(report(cli, tmp_path, f"{name}.html", saved)).getroot().text_content()
        book = sheets_of(report(cli, tmp_path, f"{name}.xlsx", saved))
        header, *rows = book["Scores"]
        return page, book["About"], dict(zip(header, next(row for row in rows if row[0] == "Acme"), strict=True))

    page, _, before = exported("before")
    assert "edits" not in page
    work.do(lambda editor, found: editor.fix(found))
    page, about, after = exported("after")
    assert after == {**before, "With edits": pytest.approx(100)}
    ranking, marks = (detail for what, detail in about if what == "Edits")
    assert "as the vendors delivered them" in ranking
    assert all(words in page for words in (ranking, marks, "Acme (edited)"))
    assert "without the reviewer's edits" in dict(about)["Verdict"]
    assert "your edits" not in page + str(about)
    assert "(edited)" not in page[: page.index("Findings of all checks")]
