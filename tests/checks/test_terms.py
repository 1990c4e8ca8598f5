"""The checks `terms` and `consistency`. The cases and the short texts are model-written."""

import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bleugui.analysis.editing import Editor
from bleugui.analysis.terms import terms_kept
from bleugui.checks.catalog import run_check
from bleugui.cli import main
from bleugui.model.annotation import Status
from bleugui.model.glossary import Entry, Glossary, Term
from bleugui.presentation.coverage import not_checked
from bleugui.progress import SILENT
from tests.benchmarks.terms import inconsistent_references, listed_terms
from tests.support import ROOT, changed, finished, from_files, lines, project_of

CASES = [json.loads(line) for line in lines(ROOT / "tests/fixtures/checks.jsonl") if '"check": "terms"' in line]


def glossary_of(language, *pairs):
    return Glossary(tuple(Entry((Term("en", source), Term(language, target))) for source, target in pairs))


def findings_of(project):
    results = finished(project)
    return results.known_findings(results.systems[0])


def listed(project, check):
    return [each for each in findings_of(project).listed() if each.check == check]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_the_cases(case, tmp_path, capsys):
    unit = f"<trans-unit id='1'><source>{escape(case['source'])}</source><target>{escape(case['text'])}</target>"
    languages = f"source-language='{case['source_lang']}' target-language='{case['lang']}'"
    xliff, glossary = tmp_path / "a.xlf", tmp_path / "words.csv"
    xliff.write_text(f"<xliff version='1.2'><file {languages}><body>{unit}</trans-unit></body></file></xliff>", "utf-8")
    rows = [[case["source_lang"], case["lang"], "status"], *case["glossary"]]
    glossary.write_text("\n".join(map(",".join, rows)), "utf-8")
    main(["check", str(xliff), "--glossary", str(glossary), "--checks", "terms", "--format", "json"])
    found = [
        each for each in json.loads(capsys.readouterr().out)["systems"][0]["findings"] if each["severity"] != "hint"
    ]
    assert bool(found) == case["flagged"]
    assert {each["term"] for each in found} <= {row[0] for row in case["glossary"]}


@pytest.mark.parametrize(
    ("language", "source", "term", "translation", "text", "is_flagged"),
    [
        ("de", "Select a file.", "select", "auswählen", "Wählen Sie eine Datei aus.", False),
        ("de", "It was selected.", "select", "auswählen", "Es wurde ausgewählt.", False),
        ("de", "Select a file.", "select", "auswählen", "Markieren Sie eine Datei.", True),
        ("de", "The operation failed.", "operate", "bedienen", "Der Vorgang schlug fehl.", False),
        ("de", "Open the menus.", "menu", "Menü", "Öffnen Sie die Listen.", True),
        ("de", "It is displayed.", "display", "Bildschirm", "Es wird gezeigt.", False),
        ("de", "Try it now.", "IT", "EDV", "Probieren Sie es.", False),
        ("de", "Free the memory, card by card.", "memory card", "Speicherkarte", "Leeren Sie alles.", False),
        ("ru", "No folders.", "folder", "папка", "Нет папок.", False),
        ("uk", "In the folder.", "folder", "папка", "У папці.", False),
        ("uk", "In the folder.", "folder", "папка", "У каталозі.", True),
        ("fi", "The shop's name.", "shop", "kauppa", "Kaupan nimi.", False),
        ("fr", "Use the port.", "port", "port", "Utilisez le rapport.", True),
        ("ja", "Save the file.", "save", "保存する", "ファイルを保存してください。", False),
        ("ar", "Open the folder.", "folder", "مجلد", "افتح المجلد.", False),
    ],
)
def test_forms_of_words(language, source, term, translation, text, is_flagged):
    glossary = glossary_of(language, (term, translation))
    assert (
        bool(listed(project_of([], {"A": [text]}, [source], language=language, glossary=glossary), "terms"))
        == is_flagged
    )


def test_each_missing_term_is_decided_alone_and_counts_in_the_share():
    glossary = glossary_of("de", ("folder", "Ordner"), ("printer", "Drucker"), ("cable", "Kabel"))
    texts = {"A": ["Das Verzeichnis, das Gerät und das Kabel.", ""]}
    source = ["The folder, the printer and the cable.", "Plug the cable into the wall."]
    project = project_of([], texts, source, language="de", glossary=glossary)
    findings, [folder, _] = findings_of(project), listed(project, "terms")
    assert (findings.source_words(folder), terms_kept(findings)) == ("folder", (1, 4))
    assert "“Ordner”" in folder.message
    project = changed(project, Editor(findings.corpus, findings.system).decide([folder.finding], Status.DISMISSED))
    assert [each.finding.term for each in listed(project, "terms")] == ["printer"]
    assert terms_kept(findings_of(project)) == (2, 4)


def test_a_glossary_without_the_language_says_so_and_no_glossary_says_nothing():
    project = project_of([], {"A": ["Ouvrez le dossier."]}, ["Open the folder."], language="fr")
    assert not not_checked(finished(project))
    [told] = not_checked(finished(project.configured(glossary=glossary_of("de", ("folder", "Ordner")))))
    assert told == "Not checked: Terms. The glossary has no terms in French. It has English and German."


def test_the_targets_on_real_text():
    in_reference, once_replaced = listed_terms()
    assert in_reference <= 0.02 and once_replaced >= 0.95


def test_references_are_consistent():
    assert max(inconsistent_references().values()) <= 0.005


def test_one_finding_has_all_versions_and_follows_edits():
    source = ["Save the file.", "Save the file", "SAVE THE FILE.", "Save the file.", "Turn it on.", "Turn it off."]
    texts = ["Datei speichern.", "Datei sichern", "DATEI SPEICHERN.", "Datei speichern", "Einschalten.", "Einschalten."]
    project = project_of([], {"A": texts}, source, language="de")
    versions, shared = listed(project, "consistency")
    assert (versions.row, versions.words, versions.related_rows) == (1, "sichern", [0, 2, 3])
    assert "“Datei speichern.” (3 times) and “Datei sichern” (1 time)" in versions.message
    assert (shared.row, shared.related_rows) == (5, [4])
    before = finished(project)
    project = changed(project, Editor(before.corpus, before.systems[0]).rewrite({1: texts[0], 4: "Anschalten."}))
    after = finished(project, before)
    assert not after.known_findings(after.systems[0]).by_check["consistency"].defects


def test_labels_differ_by_context_and_plural_forms_by_design(tmp_path):
    entries = [
        'msgctxt "verb"\nmsgid "Open"\nmsgstr "Öffnen"',
        'msgctxt "state"\nmsgid "Open"\nmsgstr "Offen"',
        'msgid "A file"\nmsgid_plural "Some files"\nmsgstr[0] "Eine Datei"\nmsgstr[1] "Dateien"\nmsgstr[2] "Viele"',
    ]
    (tmp_path / "de.po").write_text("\n\n".join(entries), "utf-8")
    assert not listed(from_files(tmp_path / "de.po"), "consistency")


def test_the_decision_gives_each_vendors_share_and_never_replaces_the_glossary(write, cli, tmp_path):
    write("job/source.txt", ["Open the folder now, please.", "The printer is out of paper."])
    write("job/Acme.de.txt", ["Öffnen Sie jetzt bitte den Ordner.", "Der Drucker hat kein Papier mehr."])
    write("job/Brio.de.txt", ["Öffnen Sie jetzt bitte die Mappe.", "Dem Drucker fehlt das Papier."])
    glossary = write("words.html", ["folder\tOrdner", "printer\tDrucker"])
    cli("report", tmp_path / "job", "--glossary", glossary, "--summary", "-o", tmp_path / "decision.html")
    page = (tmp_path / "decision.html").read_text("utf-8")
    assert "100 % of terms kept" in page and "50 % of terms kept" in page
    assert cli("report", tmp_path / "job", "--glossary", glossary, "--summary", "-o", glossary).status == 2


WORDINGS = st.sampled_from(["", "Turn it on.", "turn it on", "Turn it off.", "Save the file.", "Open"])


@given(
    st.lists(st.tuples(WORDINGS, WORDINGS), min_size=2, max_size=8),
    st.lists(st.tuples(st.integers(0, 7), WORDINGS), min_size=1, max_size=3),
)
def test_consistency_after_edits_is_that_of_the_edited_text(rows, edits):
    def defects(results):
        return run_check(results.context, results.systems[0].text, "consistency", SILENT).defects

    source, texts = map(list, zip(("Close", "Zu"), *rows, strict=True))
    project = project_of([], {"A": texts}, source, language="de")
    results = finished(project)
    for place, text in edits:
        texts[row := place % len(rows) + 1] = text
        project = changed(project, Editor(results.corpus, results.systems[0]).rewrite({row: text}))
        results = finished(project, results)
        assert defects(results) == defects(finished(project_of([], {"A": texts}, source, language="de")))
