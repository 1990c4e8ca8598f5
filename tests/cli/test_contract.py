"""The contract's flags, and the same scorecard in everything that is written."""

import pytest

from bleugui.model.contract import Contract, Weights
from bleugui.model.finding import Severity
from bleugui.storage import saved_file
from bleugui.storage.contracts import keep_contracts
from tests.exports.test_reports import sheets_of
from tests.reviews import delivery, marking, reading
from tests.support import changed

ERRORS = [Severity.MINOR] * 4 + [Severity.MAJOR] * 2


@pytest.fixture
def saved(tmp_path):
    def saved(read=60, **terms):
        project = delivery(60, **terms)
        errors = (marking(project, row, severity) for row, severity in enumerate(ERRORS))
        saved_file.save(changed(project, *errors, reading(project, range(read))), tmp_path / "a.bleugui", {})
        return tmp_path / "a.bleugui"

    return saved


def mqm(outcome):
    return outcome.json["systems"][0]["mqm"]


def test_the_json_and_the_exit_status(cli, saved):
    passing = cli("score", saved(), "--pass-mark", 98, "--format", "json")
    wanted = {"points": 14, "segments": 60, "words": 1500, "per_segment": 0.233, "score": 99.067, "passed": True}
    assert {key: mqm(passing)[key] for key in wanted} == pytest.approx(wanted, abs=0.001)
    failing = cli("score", saved(), "--pass-mark", 99.5)
    assert (passing.status, failing.status) == (0, 1)
    assert "Fail" in failing.out
    assert "mqm_score" in cli("score", saved(), "--format", "tsv").out


def test_picked_segments_have_no_result_and_say_so(cli, saved):
    outcome = cli("score", saved(read=0), "--pass-mark", 50, "--format", "json")
    assert (outcome.status, mqm(outcome)["passed"], mqm(outcome)["fair"]) == (1, None, False)
    assert "too little has been read" in outcome.err


def test_a_delivery_that_nobody_read_or_that_was_refused_is_no_pass(cli, saved, write):
    assert cli("score", write("Acme.txt", ["Ja.", "Nein."]), "--pass-mark", 50).status == 1
    project = saved_file.load(path := saved()).project
    saved_file.save(project.with_pair(project.pair.refusing({("Brio", ""): "Brio.txt: the file is empty."})), path)
    assert (cli("score", path, "--pass-mark", 50).status, cli("score", path).status) == (1, 0)


def test_a_flag_changes_only_its_own_term(cli, saved):
    path = saved(weights=Weights(2, 10, 50), pass_mark=99)
    assert mqm(cli("score", path, "--pass-mark", 98, "--format", "json"))["points"] == 28
    assert mqm(cli("score", path, "--mqm-weights", "1,6,9", "--format", "json"))["passed"] is False
    keep_contracts({"Client A": Contract(pass_mark=99.9, repeats_once=True)})
    kept = cli("score", path, "--contract", "client a", "--format", "json")
    assert (kept.status, mqm(kept)["points"]) == (1, 5)


@pytest.mark.parametrize("flags", [("--pass-mark", 980), ("--mqm-weights", "google"), ("--contract", "Nobody")])
def test_bad_terms_are_named(cli, saved, flags):
    outcome = cli("score", saved(), *flags)
    assert outcome.status == 2
    assert str(flags[1]) in outcome.err


def test_every_report_has_the_same_result_and_counts(cli, saved, tmp_path):
    path = saved(pass_mark=99.5)
    assert cli("report", path, "-o", tmp_path / "all.xlsx", "--vendor-packs", tmp_path).status == 0
    assert cli("report", path, "--summary", "-o", tmp_path / "one.html").status == 0
    assert cli("report", path, "-o", tmp_path / "mqm.tsv").status == 0
    book, own = sheets_of(tmp_path / "all.xlsx"), sheets_of(tmp_path / "Acme.xlsx")
    assert "Scorecard: Fail · MQM 99.07 · whole text · 2 major and 4 minor errors." in str(own["Summary"])
    assert list(own["Scorecard"][-1]) == list(book["MQM errors"][-1][1:]) == ["All errors", 0, 2, 4, 14]
    assert list(book["Scorecard"][1][:2]) == ["Acme", "Fail"]
    per_thousand = {row[0]: row[1:3] for row in own["Counts"] if row}
    assert list(per_thousand["major"]) == pytest.approx([2, 2 / 1.5])
    assert len(own["Findings"]) == 1 + len(ERRORS)
    page = (tmp_path / "one.html").read_text("utf-8").replace("\xa0", " ").replace("&nbsp;", " ")
    assert all(words in page for words in ("Acme fails the contract", "MQM 99.07", "2 major and 4 minor errors"))
    assert mqm(cli("score", tmp_path / "mqm.tsv", "--format", "json"))["points"] == 14
