"""Folders of several languages, however they are laid out."""

import pytest

from bleugui.attachments import open_example
from bleugui.errors import InputError
from bleugui.model.project import Project
from tests.support import from_folder
from tests.tender import DOCUMENTS, LAYOUTS, SECOND_ROUND, SOURCE, TEXTS, in_two_documents, named, put, texts_in


def imported(folder):
    project = from_folder(folder)
    remarks = (each for pair in project.pairs for each in pair.remarks if each.code != "file_passed_over")
    return project, list(dict.fromkeys(each.message for each in remarks))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tender").mkdir()
    return tmp_path / "tender"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_three_pairs_with_no_doubt(folder, layout):
    LAYOUTS[layout](folder, SOURCE, TEXTS)
    project, told = imported(folder)
    assert (texts_in(project), told) == (TEXTS, [])
    assert [list(pair.source.segments) for pair in project.pairs] == [SOURCE] * 3


@pytest.mark.parametrize("layout", ["by vendor", "TMX", "a sheet per language", "WMT24"])
def test_a_study_takes_them_too(cli, folder, layout):
    LAYOUTS[layout](folder, SOURCE, TEXTS)
    vendors = cli("study", folder, "--format", "json").json["vendors"]
    assert {each["name"]: len(each["pairs"]) for each in vendors} == {"Dravik": 3, "Felmor": 3, "Nuvrel": 2}


def test_wmts_names_say_whose_a_file_is_whatever_the_system_is_called(folder):
    names = {"Dravik": "eTranslation", "Felmor": "Human", "Nuvrel": "Online-B.v2"}
    texts = {(names.get(who, who), code): text for (who, code), text in TEXTS.items()}
    LAYOUTS["WMT22"](folder, SOURCE, texts)
    assert texts_in(imported(folder)[0]) == texts


def test_what_lies_beside_the_texts_of_wmt_is_no_vendor(folder):
    LAYOUTS["WMT24"](folder, SOURCE, TEXTS)
    put(folder / "txt/documents/en-de.docs", ["news"] * len(SOURCE))
    project, told = imported(folder)
    assert (texts_in(project), told) == (TEXTS, [])


@pytest.mark.parametrize("damage", [b"", b"\x00\x01\x02\xff" * 99, b"Too short.\n"], ids=["empty", "binary", "short"])
def test_a_bad_file_stops_only_its_own_cell(folder, damage):
    LAYOUTS["by vendor"](folder, SOURCE, TEXTS)
    (folder / "Dravik/en-fr.txt").write_bytes(damage)
    project = from_folder(folder)
    assert texts_in(project) == {key: text for key, text in TEXTS.items() if key != ("Dravik", "fr")}
    assert [list(pair.refused) for pair in project.pairs] == [[], ["Dravik"], []]
    assert "en-fr.txt: " in project.pairs[1].refused["Dravik"]


def test_a_file_in_another_language_than_its_name_is_never_ranked_by_that_name(folder):
    LAYOUTS["by vendor"](folder, SOURCE, TEXTS | {("Dravik", "de"): TEXTS["Dravik", "fr"][::-1]})
    project, told = imported(folder)
    assert ("Dravik", "de") not in texts_in(project)
    assert texts_in(project)["Dravik", "fr"] == TEXTS["Dravik", "fr"]
    assert "named as German, but it reads as French" in told[0]


@pytest.mark.parametrize("name", ["Felmor/en-de v2.txt", "Felmor/round 2/en-de.txt", "Felmor final/en-de.txt"])
def test_a_later_file_in_the_folder_is_a_new_round(folder, name):
    LAYOUTS["by vendor"](folder, SOURCE, TEXTS)
    put(folder / name, SECOND_ROUND)
    project, told = imported(folder)
    [felmor] = [each for each in project.pair.deliveries if each.earlier]
    assert texts_in(project) == TEXTS | {("Felmor", "de"): SECOND_ROUND}
    assert (felmor.round, list(felmor.earlier[0].column.segments)) == (2, TEXTS["Felmor", "de"])
    assert "new round" in told[0]


def test_the_example_has_three_languages_and_a_second_round():
    project = open_example(Project(), "tender")
    assert [pair.name for pair in project.pairs] == ["en-de", "en-fr", "en-ja"]
    assert texts_in(project) == TEXTS | {("Felmor", "de"): SECOND_ROUND}
    assert all(pair.judging for pair in project.pairs)


@pytest.mark.parametrize(
    "vendor", ["Gold Translations", "de Vries", "IT Solutions", "Open Source MT", "Reflex", "eTranslation", "LanguageX"]
)
def test_a_vendor_keeps_a_name_that_sounds_like_a_role_or_a_language(folder, vendor):
    texts = {(who.replace("Dravik", vendor), code): text for (who, code), text in TEXTS.items()}
    named("Source files/manual.txt", "Reference translations/{code}.txt", "{who}/{code}.txt")(folder, SOURCE, texts)
    project, told = imported(folder)
    assert (texts_in(project), told) == (texts, [])


def test_a_lone_english_text_among_the_references_is_the_source(folder):
    named("reference/en.txt", "reference/{code}.txt", "{who}/{code}.txt")(folder, SOURCE, TEXTS)
    project, told = imported(folder)
    assert (texts_in(project), list(project.pair.source.segments)) == (TEXTS, SOURCE)
    assert "taken for the source" in told[0]


def test_a_document_may_be_renamed_or_missing_in_a_language(folder):
    in_two_documents(folder, "source/DOC.txt", "reference/DOC_{code}.txt", "{who}/DOC_{code}.txt")
    (folder / "Dravik/web_de.txt").rename(folder / "Dravik/Netz.txt")
    for path in list(folder.glob("*/manual_ja.txt")):
        path.unlink()
    german, _, japanese = imported(folder)[0].pairs
    assert [each.vendor for each in german.deliveries] == ["Dravik", "Felmor", "Nuvrel"]
    assert list(german.deliveries[0].column.document_named("web").segments) == TEXTS["Dravik", "de"][DOCUMENTS["web"]]
    assert list(japanese.source.segments) == SOURCE[DOCUMENTS["web"]]


def test_a_second_reference_is_no_document(folder):
    names = {"reference": "ref A", "Nuvrel": "ref B", "Dravik": "Online-A", "Felmor": "Online-B"}
    for who, name in names.items():
        put(folder / f"{name}.de.txt", TEXTS[who, "de"])
    project, told = imported(folder)
    assert [len(pair.deliveries) for pair in project.pairs] == [2]
    assert "A second one raises all scores" in told[0]


def test_a_second_file_in_a_vendors_folder_keeps_its_name_and_is_asked_about(folder):
    LAYOUTS["by vendor"](folder, SOURCE, TEXTS)
    put(folder / "Felmor/en-de_neu.txt", SECOND_ROUND)
    project, [told] = imported(folder)
    assert texts_in(project) == TEXTS | {("Felmor neu", "de"): SECOND_ROUND}
    assert "later round" in told


def test_files_of_one_name_are_told_apart_by_their_folders(folder):
    LAYOUTS["by vendor"](folder / "round 1", SOURCE, TEXTS)
    put(folder / "round 2/Felmor/en-de.txt", SECOND_ROUND)
    [told] = imported(folder)[1]
    assert (
        told.replace("\\", "/") == "round 2/Felmor/en-de.txt: It was taken for a new round of round 1/Felmor/en-de.txt."
    )


def test_a_folder_with_no_files_or_too_many_is_refused(folder, monkeypatch):
    monkeypatch.setattr("bleugui.importing.given.MOST_FILES", 2)
    with pytest.raises(InputError, match="holds no files"):
        from_folder(folder)
    put(folder / "reference.txt", TEXTS["reference", "de"])
    put(folder / "Dravik.txt", TEXTS["Dravik", "de"])
    assert len(from_folder(folder).columns) == 2
    put(folder / "Felmor.txt", TEXTS["Felmor", "de"])
    with pytest.raises(InputError, match="over 2 files"):
        from_folder(folder)


def test_two_files_of_a_job_with_the_same_text_are_two_documents(folder):
    for number in range(6):
        put(folder / f"chapter{number}.txt", TEXTS["Dravik", "de"][4 * number : 4 * number + 4])
    put(folder / "appendix.txt", TEXTS["Dravik", "de"][:4])
    [delivery] = imported(folder)[0].pair.deliveries
    assert len(delivery.column.documents) == 7


def test_a_text_that_is_like_none_of_its_rivals_is_still_a_vendors(folder):
    put(folder / "Acme.txt", TEXTS["Dravik", "de"])
    put(folder / "Brio.txt", TEXTS["Felmor", "de"])
    put(folder / "Cora.txt", ["Dazu kann ich leider gar nichts sagen."] * len(SOURCE))
    assert [each.vendor for each in imported(folder)[0].pair.deliveries] == ["Acme", "Brio", "Cora"]


def test_a_slip_is_named_by_the_line_of_its_own_document(cli, folder):
    for who, texts in (("reference", TEXTS["reference", "de"]), ("Acme", TEXTS["Dravik", "de"])):
        put(folder / who / "a.de.txt", texts[:4])
        put(folder / who / "b.de.txt", texts[4:] if who == "reference" else [*texts[4:9], *texts[10:], ""])
    [notice] = [
        each for each in cli("score", folder, "--format", "json").json["notices"] if each["code"] == "misaligned"
    ]
    assert "from line 6 of b.de.txt on" in notice["message"]
