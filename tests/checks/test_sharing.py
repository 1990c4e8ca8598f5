"""A second process changes nothing but the time that the quote check takes."""

import os
import sys
from dataclasses import replace
from functools import partial

import pytest

from bleugui.analysis.comparison import Comparison
from bleugui.checks.quotes import sharing
from bleugui.checks.quotes.check import QuoteCheck, guide_usages
from bleugui.checks.quotes.sharing import SharedCheck, texts_to_share
from bleugui.model.tags import Tag
from bleugui.progress import SILENT, Cancelled, Progress
from tests.support import REFERENCE, SOURCE, STRAIGHT, TYPESET, project_of

PLAIN = ["Nichts als Worte."] * 3
FENCED = ["```", "if (a) b;", 'print("a")', "```"]
# Prose between fences is no code, which shows only in rows that have no marks.
FENCED_PROSE = ["```", "Das ist ein Satz, der hier steht.", '"a"', "```"]
OUTPUTS = {"Straight": STRAIGHT, "Typeset": TYPESET, "Bare": [line.replace('"', "") for line in STRAIGHT]}


@pytest.fixture(autouse=True)
def always_worthwhile(monkeypatch):
    monkeypatch.setattr(sharing, "_WORTHWHILE", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


@pytest.fixture
def processes(monkeypatch):
    started, start = [], sharing._started
    monkeypatch.setattr(sharing, "_started", lambda: started.append(start()) or started[-1])
    return started


def project(more=PLAIN, has_source=True):
    outputs = {name: [*text, *more, 'Auf "" klicken.'] for name, text in OUTPUTS.items()}
    source = [*SOURCE, *more, 'Click "".'] if has_source else None
    return project_of([[*REFERENCE, *more, "Auf „“ klicken."]], outputs, source, language="de")


def with_placeholders(context):
    """One between the last row's two marks."""
    row = len(context.corpus) - 1
    columns = tuple(
        replace(each, tags={row: (Tag(each.segments[row].index(" ") + 2, "x"),)}) for each in context.corpus.columns
    )
    return replace(context, corpus=replace(context.corpus, columns=columns))


def findings(context):
    """All that is known of the marks, from the cache where it is there."""
    check, found = QuoteCheck(), []
    for usage in guide_usages(context, SILENT).values():
        found.append((usage.marks.by_row, usage.marks.segments, usage.marks.fenced, usage.counts))
    for system in context.corpus.systems:
        checked = check.remembered(context, system.text, partial(check.run, context, system.text, SILENT))
        edited = system.text.with_edits({0: 'Ein "Wort.'})
        for each in (checked, check.rerun(context, edited, SILENT, checked, [0])):
            rows = {kind: own.tolist() for kind, own in each.rows.items()}
            found.append(
                (each.defects, rows, each.usage.marks.by_row, each.usage.marks.segments, each.statistics.tolist())
            )
    return found


@pytest.mark.parametrize(
    ("more", "has_source", "prepare"),
    [(PLAIN, True, with_placeholders), (PLAIN, False, None), (FENCED, True, None), (FENCED_PROSE, False, None)],
)
def test_the_second_process_finds_what_the_first_would(more, has_source, prepare):
    shared, alone = (Comparison(project(more, has_source)).context() for _ in range(2))
    if prepare:
        shared, alone = prepare(shared), prepare(alone)
    with SharedCheck(shared, texts_to_share(shared)).running(SILENT):
        pass
    assert all(QuoteCheck().has_run(shared, system.text) for system in shared.corpus.systems)
    assert findings(shared) == findings(alone)
    assert texts_to_share(shared) == []


@pytest.mark.parametrize("failure", ["does not start", "dies"])
def test_the_check_goes_on_without_the_second_process(failure, processes, monkeypatch, tmp_path):
    if failure == "does not start":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    context = Comparison(project()).context()
    shared = SharedCheck(context, texts_to_share(context))
    with shared.running(SILENT):
        if failure == "dies":
            processes[0].kill()
        shared.join_in(SILENT)
    assert findings(context) == findings(Comparison(project()).context())


@pytest.mark.parametrize("reports", [0, 6])
def test_a_cancel_ends_the_second_process(reports, processes):
    context, left = Comparison(project()).context(), iter(range(reports))

    def listener(*_):
        if next(left, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled), SharedCheck(context, texts_to_share(context)).running(Progress(listener)):
        pass
    assert processes[0].returncode is not None
