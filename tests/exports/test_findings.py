"""The findings of all checks in reports and vendors' lists. The texts are model-written."""

import re

import pypdf
import pytest
from lxml import html

from bleugui.analysis.word_count import word_count
from bleugui.exports.page import report_html
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.storage import saved_file
from tests.cli.test_checks import ENGLISH, FAULTY, SOUND
from tests.exports.test_faults import Work
from tests.exports.test_reports import pack_of, report, sheets_of
from tests.support import finished, project_of

WORDS = len(" ".join(ENGLISH).split())


@pytest.fixture
def work():
    work = Work({"Acme": FAULTY})
    work.project = project_of([SOUND], {"Acme": FAULTY, "Brio": SOUND}, ENGLISH, language="de")
    return work


@pytest.fixture
def export(cli, tmp_path, qapp):
    def run(project, suffix):
        saved_file.save(project, saved := tmp_path / "work.bleugui")
        path = report(cli, tmp_path, f"r.{suffix}", saved)
        if suffix == "xlsx":
            return sheets_of(path)
        if suffix == "html":
            return " ".join(html.parse(path).getroot().text_content().split())
        return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(path).pages).split())

    return run


def records(sheet):
    return [dict(zip(sheet[0], row, strict=True)) for row in sheet[1:]]


def page_rows(project):
    rows = html.fromstring(report_html([finished(project)])).find_class("finding")
    return [[" ".join(cell.text_content().split()) for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It's a well-known fact – 3.5 % of it.", 7),
        ("« Oui\u202f! »", 1),
        ("我用iPhone拍照。", 5),
        ("コーヒーを2杯、", 7),
        ("오늘 날씨가 좋다", 3),
        ("हिन्दी भाषा", 2),
        ("", 0),
    ],
)
def test_words(text, count):
    assert word_count([text]) == count


def test_the_workbook_counts_against_the_sources_words_and_lists_the_gravest_first(work, export):
    book = export(work.project, "xlsx")
    counts = {row["Vendor"]: row for row in records(book["Finding counts"])}
    assert [counts["Acme"][key] for key in ("Words", "Critical", "Major", "Minor", "Hints")] == [WORDS, 1, 1, 1, 0]
    assert counts["Acme"]["Major per 1,000 words"] == pytest.approx(1000 / WORDS)
    assert (counts["Brio"]["Words"], counts["Brio"]["Critical"]) == (WORDS, 0)
    found = records(book["Findings"])
    assert [(row["Severity"], row["Line"]) for row in found] == [("critical", 6), ("major", 5), ("minor", 1)]
    assert (found[1]["Words"], found[1]["Source words"]) == ("949", "499")
    assert [(row["Line"], row["Kind"]) for row in records(book["Faulty marks"])] == [(1, "Wrong style")] * 2


def test_the_page_shows_the_words_of_both_sides(work):
    rows = page_rows(work.project)
    assert [row[:2] for row in rows] == [["critical", "6"], ["major", "5"], ["minor", "1"]]
    assert ("949" in rows[1][2], "499" in rows[1][3]) == (True, True)
    assert "Model chatter: 1 · Quotation marks: 1 · Numbers: 1" in report_html([finished(work.project)])


def test_a_vendors_list_has_its_own_counts(work, tmp_path):
    _, listed, _ = pack_of(work.project, tmp_path)
    assert [(row["Severity"], row["Line"]) for row in listed] == [("critical", 6), ("major", 5), ("minor", 1)]
    pack = sheets_of(tmp_path / "Acme.xlsx")
    rate = pytest.approx(1000 / WORDS)
    assert pack["Counts"][-4:] == [["critical", 1, rate], ["major", 1, rate], ["minor", 1, rate], ["hint", 0, ""]]
    assert "Brio" not in str(pack)


def test_decisions_change_the_counts(work, export):
    work.do(lambda editor, found: editor.decide([f for f in found if f.row == 4], Status.DISMISSED))
    work.do(lambda editor, found: editor.decide(found[:1], Status.CONFIRMED, severity=Severity.HINT))
    [acme] = [row for row in records(export(work.project, "xlsx")["Finding counts"]) if row["Vendor"] == "Acme"]
    assert [acme[key] for key in ("Critical", "Major", "Minor", "Hints")] == [1, 0, 0, 1]
    assert [row[:2] for row in page_rows(work.project)] == [["critical", "6"], ["hint", "1"]]


def test_a_missing_translation_is_listed_once_and_can_be_dismissed(work, tmp_path):
    work.project = project_of([], {"Acme": [*SOUND[:5], ""]}, ENGLISH, language="de")
    assert work.pack(tmp_path / "open", "Line", "Kind", "Severity") == [(6, "Not translated", "critical")]
    work.do(lambda editor, found: editor.decide(found, Status.DISMISSED))
    assert work.pack(tmp_path / "dismissed", "Line") == []


@pytest.mark.parametrize("suffix", ["html", "pdf", "xlsx"])
def test_reports_warn_of_the_leader_and_name_the_checks_that_did_not_run(export, suffix):
    systems = {"Acme": FAULTY, "Brio": ["Etwas ganz anderes steht in diesem Satz."] * 6}
    project = project_of([SOUND], systems, ENGLISH, language="de", checks_off=frozenset({"numbers"}))
    text = str(export(project, suffix))
    assert "Acme has 1 critical finding." in text
    assert "Not checked: Numbers. It was switched off." in text
    text = str(export(project_of([SOUND], systems), suffix))
    assert re.search(r"Not checked: [^.]*End punctuation[^.]*\. Each needs the source text\.", text)
    assert "the words counted are the reference's" in text


def test_a_long_list_is_cut_and_leaves_room_for_quotation_marks():
    source, output = [ENGLISH[1]] * 500 + ENGLISH, [""] * 500 + FAULTY
    project = project_of([], {"Acme": output}, source, language="de")
    rows = page_rows(project)
    assert (len(rows), rows[0][0], rows[-1][:2]) == (30, "critical", ["minor", "501"])
    assert "These are 30 of 503" in report_html([finished(project)])


@pytest.mark.parametrize(("faults", "hints"), [(5, 3), (40, 0)])
def test_hints_take_no_room_from_a_long_list(faults, hints):
    source = [f"Room {number} is free." for number in range(faults)] + ["We bought 437 chairs."] * 40
    output = [f"Zimmer {number + 500} ist frei." for number in range(faults)] + ["Wir kauften viele Stühle."] * 40
    severities = [row[0] for row in page_rows(project_of([], {"Acme": output}, source, language="de"))]
    assert "major" in severities
    assert severities.count("hint") == hints


def test_the_repairs_of_two_checks_never_garble_a_suggestion(tmp_path):
    work = Work({"Acme": ['"Wir kommen morgen," sagte sie.']})
    assert dict(work.pack(tmp_path, "Kind", "Suggested fix")) == {
        "Wrong style": "„Wir kommen morgen,“ sagte sie.",
        "Comma inside the quotation": '"Wir kommen morgen", sagte sie.',
    }
