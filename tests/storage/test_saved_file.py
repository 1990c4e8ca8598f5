import io
import json
import re
import shutil
import zipfile
from dataclasses import replace

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from bleugui.analysis.anchoring import with_lines_settled
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.editing import Editor
from bleugui.analysis.versions import side_by_side, steps_of
from bleugui.errors import InputError, OutputError
from bleugui.exports.corrected import corrected, corrections_of
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.catalog import find_metric
from bleugui.model.rules import name_rules
from bleugui.model.text import Text
from bleugui.progress import SILENT
from bleugui.storage import saved_file
from bleugui.storage.house_styles import house_styles
from tests.formats.samples import xliff, zipped
from tests.formats.test_damage import edits, mutated
from tests.support import REFERENCE, ROOT, STRAIGHT, TYPESET, finished, from_folder, project_of
from tests.tender import SOURCE, TEXTS

VERSION_1 = ROOT / "tests/fixtures/version-1.bleugui"
VERSION_2 = ROOT / "tests/fixtures/version-2.bleugui"
WITH_ROUNDS = ROOT / "tests/fixtures/version-2-rounds.bleugui"


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("again", [False, True], ids=["as it is", "saved again"])
def test_version_1_opens_whole(tmp_path, again):
    """The fixture is never made anew: every later release must open this very file."""
    project = saved_file.load(VERSION_1).project
    if again:
        project = saved_file.load(saved_file.save(project, tmp_path / "again.bleugui").path).project
    results = finished(project)
    settings, (straight, typeset) = results.comparison.settings, results.standings()
    assert (project.pair.style.nested, name_rules(settings.rules), results.metric) == (
        "›‹",
        "double,single,spaces",
        find_metric("chrf"),
    )
    assert results.comparison.signature.raw.endswith("enc:cp1252|repair:nfc|align:manual|quotes:none")
    assert (list(straight.system.segments), list(typeset.system.segments)) == ([REFERENCE[0], *STRAIGHT[1:]], TYPESET)
    assert straight.bleu.raw.bleu == sacrebleu.corpus_bleu(STRAIGHT, [REFERENCE], lowercase=True).score
    assert straight.with_edits.raw == pytest.approx(sacrebleu.corpus_chrf(straight.system.segments, [REFERENCE]).score)
    assert straight.scores.keys() == {BLEU, find_metric("chrf"), find_metric("ter")}
    findings = results.findings[straight.system.key]
    assert [(each.row, each.note) for each in findings.listed()] == [(3, "See the guide.")]
    assert results.comparison.pair.review_of(straight.system.key).stranded[0][1].edit == "Neu."
    assert ([system.name for system in results.corpus.systems][2:], results.corpus.ids) == (
        ["Hidden"],
        tuple("abcd"),
    )
    assert results.corpus.labels[0].segments[2] == "help"


def contents(project):
    """All that a project holds, apart from its columns' keys and where its files were."""

    def text(column):
        files = [
            (each.origin.path.name, each.origin.selector, each.origin.options)
            for each in column.documents
            if each.origin
        ]
        return files, [
            (each.document, each.segments, each.ids, each.tags, each.sources, each.further_forms, each.language)
            for each in column.documents
        ]

    def delivery(pair, column):
        own = pair.delivery(column.key)
        rounds = [(each.number, text(each.column), vars(each.review), each.steps) for each in own.earlier]
        return (
            column.name,
            column.role,
            own.hidden,
            own.round,
            text(column),
            vars(own.review),
            pair.alignment.steps.get(column.key),
            rounds,
        )

    pairs = [
        (
            pair.name,
            pair.language,
            pair.style,
            pair.tokenize,
            pair.refused,
            pair.remarks,
            pair.alignment.left_out,
            [delivery(pair, each) for each in pair.columns],
        )
        for pair in map(with_lines_settled, project.pairs)
    ]
    settings = vars(project.settings) | {"glossary": project.settings.glossary.entries}
    return pairs, settings, project.current, project.place, project.saved_scores


@pytest.mark.parametrize("fixture", sorted((ROOT / "tests/fixtures").glob("*.bleugui")), ids=lambda path: path.stem)
def test_saving_again_loses_nothing(tmp_path, fixture):
    project = saved_file.load(fixture).project
    saved_file.save(project, tmp_path / "again.bleugui")
    assert contents(saved_file.load(tmp_path / "again.bleugui").project) == contents(project)


def test_version_2_opens_whole():
    """Like version 1's, this fixture is never made anew."""
    project = saved_file.load(VERSION_2).project
    german, french = project.pairs
    assert (project.pair, german.style.nested, french.language, french.tokenize) == (french, "›‹", "fr", "13a")
    assert [(each.vendor, each.round) for each in french.deliveries] == [("Acme", 2)]
    results = finished(project)
    findings = results.findings[results.systems[0].key]
    assert results.systems[0].segments == ('Bon. Il dit "oui" et "non".',)
    assert [(each.span, each.note) for each in findings.reviewed_at(0) if each.is_there] == [
        ((21, 26), "Voir le guide.")
    ]
    assert findings.dismissed_count == 1  # a pair of marks


def test_rounds_open_whole():
    """Nor is this fixture ever made anew."""
    project = saved_file.load(WITH_ROUNDS).project
    german, french = project.pairs
    assert (german.name, french.name, list(french.refused)) == ("en-de", "en-fr", ["Brio"])
    acme = german.deliveries[0]
    assert (acme.round, acme.earlier[0].review.segments[1].notes) == (2, ["Too stiff."])
    results = finished(project)
    assert results.systems[0].segments == (REFERENCE[0], *STRAIGHT[1:3], REFERENCE[3])
    findings = results.findings[acme.key]
    assert findings.at(2)
    assert not findings.open_at(2)
    rounds, edits = (side_by_side(results, acme.key, step, SILENT).systems for step in steps_of(acme))
    assert [list(each.segments) for each in rounds] == [STRAIGHT, [REFERENCE[0], *STRAIGHT[1:]]]
    assert [each.segments for each in edits] == [rounds[1].segments, results.systems[0].segments]


def test_the_house_styles_of_version_1_open(home):
    shutil.copy(ROOT / "tests/fixtures/styles-version-1.json", home / "styles.json")
    [style] = house_styles()
    assert (style.name, style.around("a"), style.nested, style.apostrophe) == ("Acme", "»\u202fa\u202f«", "›‹", "'")


@given(st.lists(st.text(max_size=9) | st.just("\ud800\n\u2028"), min_size=1, max_size=5))
def test_any_text_survives(tmp_path, segments):
    saved_file.save(project_of([segments], {"a": segments}), tmp_path / "a.bleugui")
    assert list(saved_file.load(tmp_path / "a.bleugui").project.columns[1].segments) == segments


def test_what_is_too_large_to_open_again_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("bleugui.storage.archive.LARGEST", 100)
    with pytest.raises(OutputError, match=r"a\.bleugui: the comparison is over the limit of 100 bytes"):
        saved_file.save(project_of([REFERENCE], {"a": STRAIGHT}), tmp_path / "a.bleugui")
    assert not (tmp_path / "a.bleugui").exists()


def test_it_scores_alike_without_its_inputs(cli, write, tmp_path):
    files = ["--ref", write("r.txt", REFERENCE), write("a.txt", STRAIGHT)]
    flags = ["--tokenize", "13a", "--rules", "extended"]
    expected = cli("score", *files, *flags, "--format", "json").json
    assert cli("report", *files, *flags, "-o", tmp_path / "a.bleugui").status == 0
    for path in files[1:]:
        path.unlink()
    assert cli("score", tmp_path / "a.bleugui", "--format", "json").json == expected


def changed(**changes):
    parts = members(VERSION_1.read_bytes())
    manifest = json.loads(parts["comparison.json"])
    manifest |= {key: manifest[key] | value if isinstance(value, dict) else value for key, value in changes.items()}
    return zipped(parts | {"comparison.json": json.dumps(manifest)})


def test_a_newer_or_damaged_file_gets_a_clear_message(cli, write):
    assert "newer bleugui" in cli("score", write("new.bleugui", changed(version=99))).err
    assert (
        "cut.bleugui: this saved comparison is damaged"
        in cli("score", write("cut.bleugui", VERSION_1.read_bytes()[:999])).err
    )


def test_a_saved_file_cannot_name_a_checkpoint_to_run(write):
    checkpoint = write("model.ckpt", "x")
    project = saved_file.load(write("a.bleugui", changed(settings={"comet_model": str(checkpoint)}))).project
    assert project.settings.comet_model == "(saved)/model.ckpt"


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2], ids=["1", "2"])
@given(changes=edits, member=st.sampled_from(["comparison.json", "comparison.json", "texts/0.jsonl", None]))
def test_a_mutated_file_opens_or_is_refused(write, fixture, changes, member):
    data = fixture.read_bytes()
    parts = members(data)
    data = zipped(parts | {member: mutated(parts[member], changes, 1)}) if member else mutated(data, changes, 1)
    try:
        assert finished(saved_file.load(write("a.bleugui", data)).project).corpus.columns
    except InputError as error:
        assert str(error)


@pytest.fixture(params=[0, 2], ids=["as it is", "saved again"])
def opened(request, tmp_path):
    def opened(name):
        project = saved_file.load(ROOT / f"tests/fixtures/{name}.bleugui").project
        for _ in range(request.param):
            project = saved_file.load(saved_file.save(project, tmp_path / "again.bleugui").path).project
        return project

    return opened


def test_the_languages_of_an_xliff_file_stay_one_text_and_a_retired_kind_keeps_its_name(opened, tmp_path):
    """Release 0.1 wrote this fixture. Both languages begin with “OK”, and only the French one was edited."""
    results = finished(opened("version-2-languages"))
    copy = corrected(corrections_of(results.comparison, results.systems[0]), tmp_path / "copy.xlf")
    assert re.findall("<target>(.*?)<", copy.data.decode()) == ["OK", "Jawohl", "Nein", "D’accord", "Oui"]
    [found] = results.known_findings(results.systems[0]).confirmed()
    assert (found.label, found.check, found.note) == ("Unusual length", "length", "Too curt.")


def test_an_edit_is_listed_if_the_release_that_saved_it_read_its_segment_otherwise(write, tmp_path):
    project = from_folder(write("job/Acme.txt", TYPESET))
    [column] = project.columns
    earlier = replace(column, text=Text(("Anders.", *TYPESET[2:])), origin=replace(column.origin, on_disk=False))
    project = project.with_pair(project.pair.with_columns([earlier]))
    editor = Editor(Comparison(project).corpus, Comparison(project).systems[0])
    comparison = Comparison(project.with_pair(editor.rewrite({0: "Eins.", 2: "Vier."})(project.pair)))
    copy = corrected(corrections_of(comparison, comparison.systems[0]), tmp_path / "copy.txt")
    assert copy.data.decode().splitlines() == [*TYPESET[:3], "Vier."]
    assert [(each.line, each.text) for each in copy.unplaced] == [(1, "Eins.")]


def test_the_documents_of_version_2_become_those_of_their_language(opened, tmp_path):
    """Nor is this fixture ever made anew."""
    project = opened("version-2-documents")
    comparison = Comparison(project)
    assert [(pair.name, pair.language) for pair in project.pairs] == [("de", "de")]
    assert [(each.name, len(each.rows)) for each in comparison.corpus.documents] == [("manual", 6), ("web", 5)]
    assert comparison.pair.alignment.left_out == {11}
    dravik, felmor = comparison.systems
    assert dravik.text.edits == {1: "Neuer Satz 0.", 7: "Neuer Satz 1."}
    delivery = comparison.pair.delivery(felmor.key)
    assert {line: own.notes for line, own in delivery.review.segments.items()} == {3: ["Note 0"], 9: ["Note 1"]}
    first = [*TEXTS["Felmor", "de"][:6], *TEXTS["Felmor", "de"][12:18]]
    assert (delivery.round, list(delivery.earlier[0].column.segments)) == (2, first)
    # Its input files are nowhere on this computer.
    web = corrected(corrections_of(comparison, dravik)[1:], tmp_path / "web.xlf").data.decode()
    texts = [TEXTS["Dravik", "de"][12], "Neuer Satz 1.", *TEXTS["Dravik", "de"][14:18]]
    assert web == xliff(zip(range(6), SOURCE[12:18], texts, strict=True))
    manual = corrected(corrections_of(comparison, felmor)[:1], tmp_path / "manual.txt").data.decode()
    assert manual == "".join(f"{text}\r\n" for text in first[:6])
    saved_file.save(project, tmp_path / "again.bleugui")
    assert b"clients" not in members((tmp_path / "again.bleugui").read_bytes())["comparison.json"]


def test_version_3_opens_whole():
    """Nor is this one. Its texts and ratings are model-written."""
    comparison = Comparison(saved_file.load(ROOT / "tests/fixtures/version-3.bleugui").project)
    pair, settings, (dravik, felmor) = comparison.pair, comparison.settings, comparison.systems
    assert [each.name for each in comparison.corpus.documents] == ["manual", "web"]
    assert (dravik.text.edits, pair.delivery(felmor.key).round) == ({7: "Neuer Satz."}, 2)
    assert [(each.line, each.score) for each in pair.judging.ratings] == [(8, 90), (8, 40)]
    assert [term.text for entry in settings.glossary.entries for term in entry.terms] == ["battery", "Akku"]
    work = pair.review_of(felmor.key).segments
    assert (settings.contract.pass_mark, sorted(work)) == (98, [1, 2, 9])
    assert (work[9].notes, work[9].annotations[0].reply.comment) == (["Too stiff."], "It is the client's word.")
