"""One table of folders, through the window and through each command. They must agree."""

import pytest
import sacrebleu

from bleugui.analysis.comparison import Comparison
from bleugui.storage import saved_file
from tests.intake import CASES, Case, by_vendor
from tests.support import each_pair, texts_by_language


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


def assert_as_expected(project, case):
    assert texts_by_language(project) == case.texts
    assert {
        each.vendor: each.round for pair in project.pairs for each in pair.deliveries if each.earlier
    } == case.rounds
    told = list(dict.fromkeys(remark.message for pair in project.pairs for remark in pair.remarks))
    assert len(told) == len(case.told), told
    assert all(words in message for words, message in zip(case.told, told, strict=True)), told
    assert not any(pair.refused for pair in project.pairs)


def test_the_window(app, case, tmp_path):
    app.drop(case.lay_out(tmp_path))
    assert bool(app.dialog) is case.is_asked
    if app.dialog:
        app.agree()
    assert_as_expected(app.document.project, case)


def scored(texts):
    return {code: own for code, own in texts.items() if "Reference" in own}


def test_the_commands(cli, case, tmp_path):
    folder = case.lay_out(tmp_path)
    assert cli("report", folder, "-o", tmp_path / "all.bleugui").status == 0
    project = saved_file.load(tmp_path / "all.bleugui").project
    assert_as_expected(project, case)
    checked = cli("check", folder, "--checks", "quotes", "--format", "json")
    assert all(words in checked.err for words in case.told)
    names = sorted(sorted(each["name"] for each in pair["systems"]) for pair in each_pair(checked.json))
    assert names == sorted(sorted(set(own) - {"Reference"}) for own in case.texts.values())
    if not scored(case.texts):
        return
    for command in ("score", "study") if len(project.pairs) > 1 else ("score",):
        printed = each_pair(cli(command, folder, "--tokenize", "char", "--format", "json").json)
        found = sorted(
            sorted((each["name"], each["raw"]["bleu"]) for each in pair["systems"])
            for pair in printed
            if pair["systems"]
        )
        assert found == sorted(
            sorted(
                (name, sacrebleu.corpus_bleu(text, [own["Reference"]], tokenize="char").score)
                for name, text in own.items()
                if name != "Reference"
            )
            for own in scored(case.texts).values()
        )


def test_a_bare_list_of_files_is_checked_as_its_folder_is(cli, tmp_path):
    folder = Case(by_vendor("de"), {}).lay_out(tmp_path)
    listed, whole = (cli("check", *given, "--format", "json").json for given in (folder.glob("*/*.txt"), [folder]))
    assert sorted(each["name"] for each in listed["systems"]) == ["Acme", "Brio"]
    assert sorted(listed["systems"], key=str) == sorted(whole["systems"], key=str)


def test_references_alone_are_checked_like_any_translation(cli, tmp_path):
    folder = Case(by_vendor("de", "fr"), {}).lay_out(tmp_path)
    checked = each_pair(cli("check", *folder.glob("reference/*.txt"), "--format", "json").json)
    assert [len(pair["systems"]) for pair in checked] == [1, 1]


@pytest.mark.parametrize("name", [name for name in CASES if "document" in name])
def test_each_document_has_its_source_and_is_a_slice(cli, name, tmp_path):
    folder = CASES[name].lay_out(tmp_path)
    cli("report", folder, "-o", tmp_path / "all.bleugui")
    corpus = Comparison(saved_file.load(tmp_path / "all.bleugui").project).corpus
    assert [(each.name, len(each.rows)) for each in corpus.documents] == [("manual", 12), ("web", 12)]
    assert all(corpus.source.segments)
    slices = cli("score", folder, "--pair", "de", "--slices", "document", "--format", "json").json["slices"]
    own = CASES[name].texts["de"]
    expected = sacrebleu.corpus_bleu(own["Acme"][12:], [own["Reference"][12:]], tokenize="intl").score
    assert (slices[1]["name"], slices[1]["systems"][0]["raw"]["bleu"]) == ("web", expected)
