"""In a translator's job, each document is held against its own source, or against none."""

import pytest

from bleugui.model.notice import Effect
from tests.formats import samples
from tests.intake import ACME, BRIO, Case, chapter, one_by_one
from tests.support import from_folder
from tests.tender import SOURCE

ROWS = {"Contract": slice(8), "Letter": slice(8, 16), "Story": slice(16, 23)}
ENGLISH = {name: SOURCE[rows] for name, rows in ROWS.items()}
GERMAN = {name: ACME["de"][rows] for name, rows in ROWS.items()}


def job(tmp_path, files):
    return Case(files, {}, under="job").lay_out(tmp_path)


def named(pattern, texts, *names):
    return {pattern.format(name): texts[name] for name in names or texts}


def sources_by_text(project):
    """The source of each of the job's documents, or `None`."""
    [pair] = project.pairs
    [delivery] = pair.deliveries
    sources = {each.document: each.segments for each in pair.source.documents} if pair.source else {}
    return {each.segments: sources.get(each.document) for each in delivery.column.documents}


def expected(with_source=ROWS, without=()):
    paired = {tuple(GERMAN[name]): tuple(ENGLISH[name]) for name in with_source}
    return paired | {tuple(GERMAN[name]): None for name in without}


@pytest.mark.parametrize("pattern", ["{}_DE.txt", "{}.de.txt", "{} translated.txt"])
def test_a_file_beside_its_translation_is_the_source(tmp_path, pattern):
    project = from_folder(job(tmp_path, named("{}.txt", ENGLISH) | named(pattern, GERMAN)))
    assert sources_by_text(project) == expected()
    assert ["taken for the source" in each.message for each in project.pair.remarks] == [True]


def test_a_later_state_in_the_same_language_is_no_source(tmp_path):
    project = from_folder(job(tmp_path, {"Letter.txt": GERMAN["Letter"], "Letter_DE.txt": GERMAN["Letter"][::-1]}))
    assert project.pair.source is None


@pytest.mark.parametrize("other", ["Letter", "Story"], ids=["as long", "shorter"])
def test_the_only_source_serves_its_namesake_alone(tmp_path, other):
    files = named("source/{}.txt", ENGLISH, "Contract") | named("target/{}.txt", GERMAN, "Contract", other)
    assert sources_by_text(from_folder(job(tmp_path, files))) == expected(["Contract"], [other])


@pytest.mark.parametrize("names", [("source/{}.txt", "target/{}.txt"), ("{}_EN.txt", "{}_DE.txt")])
def test_each_drop_of_a_source_and_its_translation_is_a_further_document(tmp_path, names):
    folder = job(tmp_path, named(names[0], ENGLISH) | named(names[1], GERMAN))
    drops = [[folder / pattern.format(name) for pattern in names] for name in ROWS]
    assert sources_by_text(one_by_one(drops)) == expected()


def test_an_untranslated_document_stays_in_the_job_and_has_findings(cli, tmp_path):
    files = named("source/{}.txt", ENGLISH) | named("target/{}.txt", GERMAN | {"Letter": ENGLISH["Letter"]})
    checked = cli("check", job(tmp_path, files), "--checks", "untranslated", "--strict", "--format", "json")
    [system] = checked.json["systems"]
    assert (checked.status, {each["file"] for each in system["findings"]}) == (1, {"Letter.txt"})


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"source/Story.txt": ENGLISH["Story"]}, "source/Story.txt: No file translates this source"),
        ({"source/Story.docx": b"PK\x03\x04", "target/Story.txt": GERMAN["Story"]}, "source/Story.docx: it is damaged"),
    ],
    ids=["forgotten", "damaged"],
)
def test_a_source_that_is_not_used_allows_no_all_clear(tmp_path, files, words):
    whole = named("source/{}.txt", ENGLISH, "Contract", "Letter") | named("target/{}.txt", GERMAN, "Contract", "Letter")
    [remark] = from_folder(job(tmp_path, whole | files)).pair.remarks
    assert words in remark.message
    assert remark.has(Effect.UNCHECKED)
    assert remark.has(Effect.LEFT_OUT)


def test_documents_of_one_name_keep_their_folders_words(tmp_path):
    files = {}
    for number, name in enumerate(("Contract", "Letter"), 1):
        files |= {f"source/Module {number}/intro.txt": ENGLISH[name], f"target/Module {number}/intro.txt": GERMAN[name]}
    [delivery] = from_folder(job(tmp_path, files)).pair.deliveries
    assert [each.document for each in delivery.column.documents] == ["Module 1 intro", "Module 2 intro"]


def test_templates_and_untranslated_originals_are_no_deliveries(tmp_path):
    blank = samples.xliff((row, source, "") for row, source in enumerate(SOURCE[:8]))
    files = {"de-DE/a.xlf": chapter(0, size=8), "en-US/a.xlf": blank, "app.pot": 'msgid "Open"\nmsgstr ""\n'}
    project = from_folder(job(tmp_path, files))
    assert sources_by_text(project) == expected(["Contract"])
    assert sorted(each.file for each in project.pair.remarks) == ["app.pot", "en-US/a.xlf"]


def test_rivals_whose_names_leave_out_one_language_are_no_sources(tmp_path):
    files = {"Acme.txt": ACME["de"], "Brio.txt": BRIO["de"], "Acme.fr.txt": ACME["fr"], "Brio.fr.txt": BRIO["fr"]}
    pairs = from_folder(job(tmp_path, files)).pairs
    assert [(pair.source, [each.vendor for each in pair.deliveries]) for pair in pairs] == [
        (None, ["Acme", "Brio"])
    ] * 2


def test_an_original_whose_translation_is_yet_to_come_is_a_source_too(tmp_path):
    project = from_folder(job(tmp_path, named("{}.txt", ENGLISH) | named("{}_DE.txt", GERMAN, "Contract", "Letter")))
    assert sources_by_text(project) == expected(["Contract", "Letter"])
    assert "Story.txt: No file translates this source" in project.pair.remarks[-1].message


def test_a_text_that_needed_no_adapting_is_still_a_delivery(tmp_path):
    adapted = ENGLISH | {"Contract": [*ENGLISH["Contract"][:-1], "Mind the kerb."]}
    project = from_folder(job(tmp_path, named("source/{}.txt", ENGLISH) | named("en-GB/{}.txt", adapted)))
    assert sources_by_text(project) == {tuple(adapted[name]): tuple(ENGLISH[name]) for name in ROWS}
