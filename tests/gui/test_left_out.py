"""No file is left out in silence, or under a cause that is not its own."""

import json

import pytest

from bleugui.analysis.assessment import pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.gui.controllers.remembered import recent_entry, recent_project
from bleugui.model.project import Project
from bleugui.progress import SILENT
from bleugui.storage import saved_file
from tests.exports.test_reports import sheets_of
from tests.formats import samples
from tests.intake import ACME, BRIO, BY_VENDOR, ONE_LINE_SHORT, REFERENCE, Case, by_vendor, chapter, one_by_one
from tests.support import from_folder, texts_by_language
from tests.tender import SECOND_ROUND, put

CAUSE = "web_de.txt: it has 11 segments, but Reference has 12."
CUT_SHORT = chapter(1)[:-40]


def lay_out(tmp_path, files):
    return Case(files, {}).lay_out(tmp_path)


def notices(printed):
    return {each["code"]: each["message"] for each in printed.json["notices"]}


@pytest.fixture
def short(tmp_path):
    return ONE_LINE_SHORT.lay_out(tmp_path)


def test_a_document_that_does_not_line_up_is_no_missing_one_and_gives_no_verdict(cli, short, tmp_path):
    cli("report", short, "-o", tmp_path / "saved.bleugui")
    for given in (short, tmp_path / "saved.bleugui"):
        scored = cli("score", given, "--pair", "de", "--format", "json")
        assert CAUSE in notices(scored)["file_refused"]
        assert "Brio" in notices(scored)["file_refused"]
        assert "missing_documents" not in notices(scored)
        assert scored.json["verdict"]["leader"] is None
    assert "No verdict yet: a file of Brio could not be used." in cli("score", short, "--pair", "de").out
    assert CAUSE in cli("study", short).out + cli("study", short).err


def test_a_refused_document_has_no_findings_and_nobody_is_ahead(cli, short):
    [_, brio] = cli("check", short, "--pair", "de", "--format", "json").json["systems"]
    assert {each["file"] for each in brio["findings"]} == {"manual_de.txt"}
    assert not pair_result(Results.first(Comparison(from_folder(short))).with_notices()).favoured


def test_the_refusal_goes_once_the_mended_file_is_added(app, short, tmp_path):
    app.drop(short)
    app.view_state.show_pair(0)
    app.settle()
    assert app.verdict.startswith("No verdict yet: a file of Brio")
    app.drop(put(short / "Brio/web_de.txt", BRIO["de"][12:]))
    assert texts_by_language(app.document.project) == BY_VENDOR.texts
    assert not any(pair.refusals for pair in app.document.project.pairs)


def test_a_recent_comparison_keeps_its_refusals(short):
    project = from_folder(short)
    again = recent_project(json.loads(json.dumps(recent_entry(project))), SILENT, Project())
    assert again.pair.refused_files == project.pair.refused_files != {}


def test_a_forgotten_refusal_leaves_a_missing_document(short):
    before = Comparison(from_folder(short))
    after = Comparison(before.project.with_pair(before.pair.forgetting(before.pair.refusals[0])), before)
    assert [each.code for each in after.corpus.notices] == ["missing_documents"]


def test_a_refusal_follows_its_vendor_and_can_be_forgotten(short, tmp_path):
    pair = from_folder(short).pairs[0]
    [refusal] = pair.refusals
    assert "not added to Bravo" in pair.renamed(refusal.column, "Bravo").refusals[0].message
    assert not pair.forgetting(refusal).refusals
    assert not pair.without(refusal.column).refusals
    assert not pair.without_document("web").refusals


def test_a_study_has_no_leader_there_until_that_vendor_is_hidden(cli, short):
    assert "There is no overall order yet" in cli("study", short).out
    assert cli("study", short, "--format", "json").json["by_pair"][0]["winner"] == {"raw": [], "normalized": []}
    result = pair_result(Results.first(Comparison(from_folder(short).with_vendor_hidden("Brio"))).with_notices())
    assert result.is_comparable
    assert not any("Brio" in each.message for each in (*result.notices, *result.remarks))


def test_each_refused_file_is_named_and_stays_so_when_another_is_mended(cli, short):
    put(short / "Brio/manual_de.txt", BRIO["de"][:11])
    told = cli("score", short, "--pair", "de").err
    assert all(f"Brio: {name}_de.txt: it has 11 segments" in told for name in ("manual", "web"))
    project = from_folder(short)
    project = one_by_one([[put(short / "Brio/manual_de.txt", BRIO["de"][:12])]], project)
    assert [each.code for each in Comparison(project).corpus.notices] == ["document_refused"]


def test_a_later_round_makes_up_for_a_refused_file(short):
    put(short / "Brio/web_de_v2.txt", BRIO["de"][12:])
    project = from_folder(short)
    assert texts_by_language(project) == BY_VENDOR.texts
    assert not project.pair.refusals
    assert not any(each.earlier for each in project.pair.deliveries)


def test_a_vendor_who_lacks_a_document_gets_a_list_without_a_rivals_file_name(cli, tmp_path):
    files = {f"Acme/NL4711_part{n}.xlf": chapter(n, size=8) for n in range(3)}
    files |= {f"Brio/part{n}.xlf": chapter(n, BRIO["de"], 8) for n in range(2)}
    assert cli("report", lay_out(tmp_path, files), "--vendor-packs", tmp_path / "packs").status == 0
    cells = str(sheets_of(tmp_path / "packs/Brio.xlsx"))
    assert "24 segments were checked" in cells
    assert "NL4711" not in cells


def test_a_later_round_that_does_not_line_up_is_named(cli, tmp_path):
    folder = lay_out(tmp_path, by_vendor("de") | {"Brio/de_v2.txt": SECOND_ROUND[:-1]})
    assert "de_v2.txt: it has 23 segments" in notices(cli("score", folder, "--format", "json"))["file_refused"]


@pytest.mark.parametrize("others", [1, 2])
def test_a_damaged_chapter_is_named_by_check_and_by_fix(cli, tmp_path, others):
    folder = lay_out(tmp_path, {f"ch{n}.xlf": chapter(2 * n) for n in range(others)} | {"last.xlf": CUT_SHORT})
    checked = cli("check", folder, "--checks", "doubled_word", "--strict", "--format", "json")
    assert (checked.status, "last.xlf" in checked.json["not_checked"][-1]) == (1, True)
    assert "last.xlf: the XML is damaged" in cli("fix", folder, "-o", tmp_path / "out").err


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"logo.png": b"x", "readme.txt": ["Hello"]}, 0),
        ({"Cora/de.pptx": b"x"}, 1),
        ({"Cora/letter.txt": ["Dear customer, please find our offer for the bicycle manual attached to this."]}, 1),
    ],
)
def test_strict_fails_on_whatever_may_be_an_unchecked_translation(cli, tmp_path, files, status):
    checked = cli("check", lay_out(tmp_path, by_vendor("de") | files), "--checks", "doubled_word", "--strict")
    assert checked.status == status


def test_a_document_without_a_reference_is_said_to_lack_one(cli, tmp_path):
    files = {name: text for name, text in BY_VENDOR.files.items() if name != "reference/web_de.txt"}
    folder = lay_out(tmp_path, files)
    scored = cli("score", folder, "--pair", "de", "--format", "json")
    assert notices(scored)["document_left_out"] == "The document web was left out, since it has no reference."
    assert "Nothing shows" not in scored.err
    cli("report", folder, "-o", tmp_path / "saved.bleugui")
    texts = texts_by_language(saved_file.load(tmp_path / "saved.bleugui").project)
    assert texts["de"] == {"Reference": REFERENCE["de"][:12], "Acme": ACME["de"][:12], "Brio": BRIO["de"][:12]}


def test_a_price_list_is_no_glossary(tmp_path):
    prices = samples.xlsx(Prices=[["Language", "Price per word"], ["German", "0.12"], ["French", "0.11"]])
    project = from_folder(lay_out(tmp_path, BY_VENDOR.files | {"Brio/prices.xlsx": prices}))
    assert not project.settings.glossary
    assert any("prices.xlsx" in each.message for each in project.pairs[0].remarks)
