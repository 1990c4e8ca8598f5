"""The examples in docs/architecture.md: a new metric or check is one class and one line in a table."""

import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from bleugui.analysis.editing import Editor
from bleugui.checks import catalog as checks
from bleugui.checks.base import SegmentCheck
from bleugui.checks.repair import repair
from bleugui.exports.packs import write_packs
from bleugui.metrics import catalog as metrics
from bleugui.metrics.base import Metric
from bleugui.model.annotation import Status
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.sides import BySide
from bleugui.progress import SILENT
from bleugui.storage.saved_file import load, save
from tests.exports.test_reports import sheets_of
from tests.support import ROOT, changed, finished, project_of


@pytest.fixture
def examples(monkeypatch):
    names = {each.__name__: each for each in (BySide, checks.CheckEntry, Defect, Kind, Metric, SegmentCheck, Severity)}
    names |= {"np": np, "re": re}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL):
        exec(code, names)
    monkeypatch.setattr(metrics, "METRICS", (*metrics.METRICS, names["LengthRatio"]()))
    monkeypatch.setitem(sys.modules, "bleugui.checks.spaces", SimpleNamespace(**names))
    others = [check for check in checks.CHECKS if check.id != "spacing"]  # which would find the same
    monkeypatch.setattr(checks, "CHECKS", (*others, names["SPACES"]))


def test_a_new_metric_ranks_and_is_tested_and_saved(examples, cli, write, tmp_path):
    files = ["--ref", write("r.txt", ["abcd"] * 3), write("short.txt", ["ab"] * 3), write("long.txt", ["abcde"] * 3)]
    assert cli("report", *files, "--rank-by", "length", "-o", tmp_path / "a.bleugui").status == 0
    result = cli("score", tmp_path / "a.bleugui", "--significance", "--format", "json").json
    assert [(each["raw"]["length"], each["raw"]["rank"]) for each in result["systems"]] == [(50, 2), (125, 1)]
    assert result["systems"][0]["raw"]["interval"] == [50, 50]
    assert result["signatures"]["length"]["raw"] == "unit:characters|quotes:none"


def test_a_new_checks_findings_are_listed_dismissed_and_fixed(examples, tmp_path):
    results = finished(project_of([], {"Acme": ["Ein  Haus am  See.", "Gut."]}, language="de"))
    [system] = results.systems
    first, second = results.findings[system.key].at(0)
    dismissal = Editor(results.corpus, system).decide([first], Status.DISMISSED)
    results = finished(changed(results.comparison.project, dismissal), results)
    assert results.findings[system.key].open_at(0) == [second]
    write_packs(results, tmp_path)
    assert [row[2] for row in sheets_of(tmp_path / "Acme.xlsx")["Findings"][1:]] == ["Doubled space"]
    review = results.comparison.pair.review_of(system.key)
    assert repair(results.context, system.text, review, check="spaces").changed == {0: "Ein  Haus am See."}


def test_a_check_runs_again_when_its_options_change(examples):
    results = finished(project_of([], {"Acme": ["Ein  Haus am   See."]}, language="de"))

    def found(name, **options):
        context = replace(results.context, options={"spaces": options})
        return checks.run_check(context, results.systems[0].text, name, SILENT)

    assert len(found("spaces").defects[0]) == 2
    assert len(found("spaces", shortest=3).defects[0]) == 1
    assert len(found("spaces", shortest="three", colour="red").defects[0]) == 2
    assert found("repetition", shortest=3) is found("repetition")


@pytest.mark.parametrize("entry", checks.CHECKS, ids=lambda entry: entry.id)
def test_the_table_of_checks_agrees_with_their_classes(entry):
    assert {kind.check for kind in entry.load().kinds} == {entry.id}


def test_the_options_of_a_check_are_saved_and_used(examples, tmp_path):
    options = {"spaces": {"shortest": 3}}
    save(
        project_of([], {"Acme": ["Ein  Haus am   See."]}, language="de", check_options=options), tmp_path / "a.bleugui"
    )
    results = finished(load(tmp_path / "a.bleugui").project)
    assert [finding.span for finding in results.findings[results.systems[0].key].at(0)] == [(12, 15)]
