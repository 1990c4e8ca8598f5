"""The ids in a vendor's list, and the list that comes back. The sentences are model-written."""

from dataclasses import replace

import openpyxl
import pytest

from bleugui.analysis.editing import Editor
from bleugui.analysis.replies import ruled
from bleugui.attachments import attach
from bleugui.errors import InputError
from bleugui.exports.packs import write_packs
from bleugui.importing.given import Attachment, Given
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.model.spans import Span
from bleugui.model.text import Text
from bleugui.storage import saved_file
from tests.deliveries import ACME, RIGHT, SOURCE
from tests.formats.libreoffice import converted
from tests.replies import answer, rows_of
from tests.support import changed, finished, from_folder, project_of
from tests.tender import SOURCE as TENDER_SOURCE
from tests.tender import TEXTS

STYLE = (5, "Style")
COMMENT = '=1+1 <b>Das</b> ist "richtig"\nso.'


def reviewed(**texts):
    results = finished(
        project_of([RIGHT], texts or {"Acme": ACME, "Brio": [*ACME[:4], "Nein."]}, SOURCE, language="de")
    )
    editor = Editor(results.corpus, results.systems[0])
    return changed(results.comparison.project, editor.annotate(4, ACME[4], Span(0, 3), "Style", Severity.MAJOR, ""))


def sent(project, folder, vendor="Acme"):
    write_packs(finished(project), folder)
    return folder / f"{vendor}.xlsx"


def ids(path):
    return {(row["Line"], row["Kind"]): row["Finding id"] for row in rows_of(path)}


def taken(project, path):
    return attach(project, [Given(path, attachment=Attachment.REPLY, is_listed=True)])


def replies(project, place=0):
    results = finished(project)
    findings = results.known_findings(results.systems[place])
    found = (each for row in findings.reviewed_rows for each in findings.reviewed_at(row) if each.reply)
    return {each.row + 1: (each.reply.agrees, each.reply.comment, each.is_disputed) for each in found}


def test_ids_outlast_decisions_edits_renaming_and_saving(tmp_path):
    project = reviewed()
    first = ids(sent(project, tmp_path / "first"))
    assert len(set(first.values())) == len(first) > 4
    assert set(first.values()).isdisjoint(ids(tmp_path / "first/Brio.xlsx").values())
    results = finished(project)
    editor, found = Editor(results.corpus, results.systems[0]), results.known_findings(results.systems[0])
    lower = editor.decide(found.at(1), Status.CONFIRMED, severity=Severity.MINOR)
    project = changed(project, lower, editor.rewrite({0: RIGHT[0], 4: f"Nun: {ACME[4]}"}))
    saved_file.save(project.with_vendor_renamed("Acme", "Zeta"), tmp_path / "work.bleugui")
    assert ids(sent(saved_file.load(tmp_path / "work.bleugui").project, tmp_path / "second", "Zeta")) == first


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_replies_go_to_their_findings_and_are_saved(tmp_path, kind):
    project = reviewed()
    path = sent(project, tmp_path)
    by_line = {place[0]: place for place in ids(path)}
    answers = {by_line[1]: ("No.", None), by_line[2]: (" Agree", None), by_line[3]: ("partly", "Why?")}
    back = converted(answer(path, answers | {STYLE: ("disagree", COMMENT)}, tmp_path / "back.xlsx"), kind)
    results = finished(project)
    project = changed(project, Editor(results.corpus, results.systems[0]).rewrite({0: RIGHT[0]}))
    project, [told] = taken(project.with_vendor_renamed("Acme", "Zeta"), back)
    assert told.news.startswith("Zeta replied to 4 findings: 1 agreed, 2 disputed and 1 with a comment only.")
    saved_file.save(project, tmp_path / "work.bleugui")
    project = saved_file.load(tmp_path / "work.bleugui").project
    wanted = {1: (False, "", True), 2: (True, "", False), 3: (None, "partly\nWhy?", True), 5: (False, COMMENT, True)}
    assert (replies(project), replies(project, 1)) == (wanted, {})
    assert taken(project, back)[0].pair.deliveries == project.pair.deliveries


def test_what_a_vendor_types_over_their_output_is_told_with_or_without_replies(tmp_path):
    project = reviewed()
    book = openpyxl.load_workbook(sent(project, tmp_path))
    [cell] = (cell for row in book["Findings"] for cell in row if cell.value == ACME[4])
    cell.value += " "
    book.save(back := tmp_path / "back.xlsx")
    warning = "Acme changed the text under “Output” in line 5, but corrections are not taken"
    with pytest.raises(InputError, match=f"no row says .* {warning}"):
        taken(project, back)
    project, [told] = taken(project, answer(back, {next(iter(ids(back))): ("agree", None)}, back))
    assert (len(told.warnings), len(replies(project))) == (1, 1)
    assert told.warnings[0].startswith(f"back.xlsx: {warning}")


def test_a_reply_to_other_texts_is_refused(tmp_path):
    back = answer(sent(reviewed(), tmp_path), {STYLE: ("disagree", None)}, tmp_path / "back.xlsx")
    with pytest.raises(InputError, match=r"back\.xlsx: this list is about other texts than these, so nothing was"):
        taken(reviewed(Acme=[RIGHT[0], *ACME[1:]]), back)
    with pytest.raises(InputError, match="no row says"):
        taken(reviewed(), tmp_path / "Acme.xlsx")


def test_of_two_vendors_with_one_text_only_the_one_who_replied_gets_it(tmp_path):
    project = reviewed(Acme=ACME, Brio=ACME)
    path = sent(project, tmp_path, "Brio")
    project, _ = taken(project, answer(path, {next(iter(ids(path))): ("no", None)}, tmp_path / "back.xlsx"))
    assert (len(replies(project)), len(replies(project, 1))) == (0, 1)


def test_one_sheet_as_csv_in_the_folder_is_a_reply_and_no_vendor(write, tmp_path):
    for name, text in {"source": SOURCE, "reference.de": RIGHT, "Acme": ACME}.items():
        write(f"job/{name}.txt", text)
    row = rows_of(sent(from_folder(tmp_path / "job"), tmp_path))[0]
    lines = ["Line;Finding id;Agree or disagree;Your comment", f"{row['Line']};{row['Finding id']};disagree;Nein"]
    write("job/answers.csv", [*lines, "9;F000000-0000000000;agree;"])
    project = from_folder(tmp_path / "job")
    assert [each.vendor for each in project.pair.deliveries] == ["Acme"]
    assert replies(project) == {row["Line"]: (False, "Nein", True)}


def test_a_reply_after_the_corrections_reaches_both_rounds(tmp_path):
    project = reviewed()
    back = answer(sent(project, tmp_path), {STYLE: ("disagree", None)}, tmp_path / "back.xlsx")
    old = project.pair.deliveries[0].column
    new = replace(old, text=Text((*ACME[:4], "Trocken bleibt es die ganze Woche.")))
    project = changed(project, lambda pair: pair.redelivered(old.key, [new], is_new_round=True))
    for second in (project, finished(project).comparison.project):  # before it has been lined up, and after
        results = finished(taken(second, back)[0])
        [found] = (each for each in results.known_findings(results.systems[0]).reviewed_at(4) if each.is_disputed)
        assert results.first_attempts["Acme"].card.points == 5
        pair = results.comparison.pair
        pair = pair.with_delivery(ruled(pair.delivery(old.key), 5, found.reply, Severity.MINOR))
        assert finished(second.with_pair(pair), results).first_attempts["Acme"].card.points == 1


def test_one_list_has_the_replies_for_all_languages_and_documents(write, tmp_path):
    for who in ("source", "reference", "Felmor", "Dravik"):
        for code in ("en",) if who == "source" else ("de", "fr"):
            text = TENDER_SOURCE if who == "source" else TEXTS[who, code]
            write(f"job/{who}/guide.{code}.txt", text[:9])
            write(f"job/{who}/shop.{code}.txt", text[9:])
    project = from_folder(tmp_path / "job")
    rows = rows_of(path := sent(project, tmp_path, "Felmor"))
    assert len({row["Language"] for row in rows}) == 2 < len({row["File"] for row in rows})
    back = answer(path, {(row["Line"], row["Kind"]): ("agree", None) for row in rows}, tmp_path / "back.xlsx")
    _, [told] = taken(project, back)
    assert (told.news, told.warnings) == (f"Felmor replied to {len(rows)} findings: {len(rows)} agreed.", [])
