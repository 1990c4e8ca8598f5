"""The judges' verdict. The texts and the ratings are made up."""

from dataclasses import replace

import numpy as np
import pytest

from bleugui.analysis.assessment import pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.model.judging import Judging, Rating
from bleugui.presentation.judged import in_full
from tests.benchmarks.judging import among_equals, replay
from tests.support import project_of

LINES = 400


def text(vendor, line):
    return f"Das ist der Satz {line} von {vendor}."


def ratings(judge="a", **scores):
    return [
        Rating(line, text(vendor, line), judge, float(score))
        for vendor, own in scores.items()
        for line, score in enumerate(own, 1)
    ]


def results_of(given, vendors="AB", references=(), **texts):
    texts = {vendor: [text(vendor, line) for line in range(1, LINES + 1)] for vendor in vendors} | texts
    project = project_of(references, texts)
    return Results.first(Comparison(project.with_pair(replace(project.pair, judging=Judging(tuple(given))))))


def words(results):
    return in_full(pair_result(results))


def noisy(mean, count, seed):
    return np.random.default_rng(seed).normal(mean, 10, count).clip(0, 100)


def test_a_clear_lead_wins_and_a_few_segments_never_do():
    assert results_of(ratings(A=noisy(85, 40, 1), B=noisy(60, 40, 2))).judgement.winner == "A"
    early = results_of(ratings(A=[100] * 4, B=[0] * 4)).judgement
    assert (early.leader, early.winner, early.contenders, early.largest_gap) == ("A", None, ["A", "B"], None)


def test_the_interval_is_students():
    own = results_of(ratings(A=[50, 60, 70, 80, 90])).judgement.judged["A"]
    assert (own.mean, own.interval, own.segments) == (70, pytest.approx((50.37, 89.63), abs=0.1), 5)


def test_a_tie_says_how_large_the_gap_can_be_and_what_would_settle_it():
    scores = {"A": [90, 70] * 200, "B": [77, 77] * 200, "C": [30, 40] * 200}
    tie = results_of(ratings(**{name: own[:40] for name, own in scores.items()}), "ABC")
    assert (tie.judgement.contenders, tie.judgement.ruled_out) == (["A", "B"], ["C"])
    assert "C is ruled out. The gap between contenders is probably at most 9 points out of 100." in words(tie)
    assert "About 65 more" in words(tie)
    enough = 40 + tie.judgement.more_segments + 2
    assert results_of(ratings(**{name: own[:enough] for name, own in scores.items()}), "ABC").judgement.winner == "A"


def test_a_vendor_without_ratings_is_not_ruled_out():
    results = results_of(ratings(A=[90] * 40, B=[20] * 40), "ABC")
    assert (results.judgement.contenders, results.judgement.winner) == (["A", "C"], None)
    assert "There are no ratings yet for C." in words(results)


def test_equal_texts_share_a_rating_and_other_texts_have_none():
    same = results_of(ratings(A=[90] * 40), "A", B=[text("A", line) for line in range(1, LINES + 1)]).judgement
    assert (same.judged["B"].segments, same.leader, same.more_segments) == (40, None, None)
    assert results_of(ratings(C=[90] * 40)).judgement is None


def test_a_vendor_that_left_early_is_compared_on_its_own_segments():
    results = results_of(ratings(A=[100] * 30 + [20] * 100, B=[70] * 30))
    assert (results.judgement.leader, results.judgement.winner) == ("A", "A")


def test_a_strict_judge_harms_nobody():
    results = results_of(ratings(A=[80] * 60, B=[80] * 60) + ratings("strict", A=[20] * 60))
    assert results.judgement.contenders == ["B", "A"]


def test_a_judge_who_runs_against_the_others_is_named():
    scores = {"A": noisy(70, 30, 1), "B": noisy(50, 30, 2)}
    agreeing = ratings("a", **scores) + ratings("b", **scores)
    assert "The 2 judges agree well" in words(results_of(agreeing))
    contrary = ratings("c", **{name: 100 - own for name, own in scores.items()})
    assert "The scores of c run against the others'." in words(results_of(agreeing + contrary))


def test_a_few_shared_segments_do_not_show_how_well_judges_agree():
    few = ratings("a", A=noisy(70, 6, 1), B=noisy(50, 6, 2)) + ratings("b", A=noisy(70, 6, 3), B=noisy(50, 6, 4))
    assert "rated too few of the same translations" in words(results_of(few))


def test_it_says_when_bleu_disagrees():
    reference = [text("B", line) for line in range(1, LINES + 1)]
    results = results_of(ratings(A=[90] * 40, B=[40] * 40), references=[reference])
    assert "The judges and BLEU disagree: it puts B first, whom they rule out." in words(results)


@pytest.mark.parametrize(("vendors", "tenders"), [(2, 1500), (5, 300), (20, 40)])
def test_looking_after_every_segment_seldom_names_a_winner_among_equals(vendors, tenders):
    random = np.random.default_rng(0)
    assert among_equals(random.normal(70, 15, (200, tenders, vendors)), random)[0] <= 0.05


def test_the_benchmark_replays_the_products_rule():
    scores = {name: noisy(mean, 60, mean) for name, mean in zip("ABCD", (80, 79, 72, 55), strict=True)}
    history = replay(np.transpose(list(scores.values()))[:, None, :])[:, 0]
    shown = 1 + history[:-1].sum(axis=0)
    given = ratings(**{name: own[:count] for (name, own), count in zip(scores.items(), shown, strict=True)})
    left = [name for name, is_in in zip(scores, history[-1], strict=True) if is_in]
    assert sorted(results_of(given, "ABCD").judgement.contenders) == left != list(scores)
