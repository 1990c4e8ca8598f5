"""The scorecard: what counts, over which segments, and when that gives a result."""

from dataclasses import replace

import pytest

from bleugui.analysis.review_sample import draw_sample, sample_rows
from bleugui.analysis.scorecard import Basis, Failure
from bleugui.errors import SettingsError
from bleugui.model.contract import WEIGHTS, Contract, Weights, parse_weights
from bleugui.model.finding import Severity
from bleugui.model.review import Reading, Sample
from bleugui.model.text import Text
from bleugui.presentation.scorecard import explanation, headline
from bleugui.storage import saved_file
from tests.reviews import card_of, confirming, delivery, editor_of, findings_of, german_lines, marking, reading
from tests.support import changed, project_of

MINOR, MAJOR, CRITICAL = Severity.MINOR, Severity.MAJOR, Severity.CRITICAL
STRAIGHT = 'Der "langsame" Zug verlässt früh am Morgen den Bahnhof und erreicht vor Mittag die Küste.'


def with_errors(project, severities):
    return changed(project, *(marking(project, row, severity) for row, severity in severities.items()))


def read(project, rows, how=Reading.READ):
    return changed(project, reading(project, rows, how))


def sampled(project, words):
    key = project.pair.deliveries[0].key
    review = replace(project.pair.review_of(key), sample=Sample(words, 7))
    project = project.with_pair(project.pair.reviewed(key, review))
    return project, sample_rows(findings_of(project))


def next_round(project, texts):
    old = project.pair.deliveries[0].column
    new = replace(old, text=Text(tuple(texts.get(row, text) for row, text in enumerate(old.segments))))
    return project.with_pair(project.pair.redelivered(old.key, [new], is_new_round=True))


def test_four_minor_and_two_major_errors_in_1500_words():
    project = with_errors(delivery(60, pass_mark=98), dict(enumerate([MINOR] * 4 + [MAJOR] * 2 + [Severity.HINT])))
    card = card_of(read(project, range(60)))
    assert (card.points, card.segments, card.words, card.passed, card.interval) == (14, 60, 1500, True, None)
    assert headline(card) == "Pass · MQM 99.07 · whole text · 2 major and 4 minor errors"


@pytest.mark.parametrize(("mark", "passed", "shown"), [(99, True, "99.00"), (99.1, False, "99"), (None, None, "99")])
def test_the_pass_mark_itself_passes(mark, passed, shown):
    card = card_of(read(with_errors(delivery(4, pass_mark=mark), {0: MINOR}), range(4)))
    assert card.passed is passed
    assert f"MQM {shown}" in headline(card)


def test_a_failing_score_is_never_shown_as_the_pass_mark():
    project = delivery(4, pass_mark=99, weights=Weights(minor=1.002))
    assert "Fail · MQM 98.998" in headline(card_of(read(with_errors(project, {0: MINOR}), range(4))))


def test_open_findings_stand_beside_the_score_until_they_are_confirmed():
    project = read(delivery(4, {1: STRAIGHT}, weights=WEIGHTS["wmt"]), range(4))
    assert (card_of(project).points, card_of(project).open_findings) == (0, 1)
    project = changed(project, confirming(project, 1))
    assert (card_of(project).points, card_of(project).open_findings) == (0.1, 0)


def test_the_vendor_answers_for_what_the_reviewer_mended():
    project = with_errors(delivery(4), {0: MAJOR})
    project = changed(project, editor_of(project).rewrite({0: "Ganz anders."}))
    assert card_of(project).points == 5


def test_flagged_segments_never_pass_even_if_all_are_flagged():
    texts = (text.replace("langsame", '"langsame"') for text in german_lines(4))
    project = delivery(4, dict(enumerate(texts)), pass_mark=50)
    card = card_of(changed(project, confirming(project, 0, 1, 2, 3)))
    assert (card.basis, card.passed, card.interval) == (Basis.PICKED, None, None)
    assert headline(card) == "No result yet · 4 minor errors in 4 segments · no fair sample"


@pytest.mark.parametrize(
    ("errors", "terms", "failure"),
    [
        ({0: CRITICAL}, {}, Failure.CRITICAL),
        ({0: CRITICAL}, {"critical_fails": False}, None),
        ({0: CRITICAL, 1: MAJOR, 2: MINOR}, {"critical_fails": False}, Failure.CERTAIN),
    ],
)
def test_picked_segments_fail_only_a_text_that_nothing_could_save(errors, terms, failure):
    assert card_of(with_errors(delivery(60, pass_mark=98, **terms), errors)).failure is failure


def test_a_repeated_error_may_count_once_at_its_gravest():
    project = with_errors(delivery(4, repeats_once=True), {0: MINOR, 1: MAJOR, 2: MINOR})
    card = card_of(changed(project, marking(project, 3, span=(13, 16))))
    assert (card.points, card.counts.total()) == (6, 4)


def test_a_sample_gives_a_result_only_when_it_is_read_to_the_end():
    project, rows = sampled(delivery(200, pass_mark=98), 500)
    outside = next(row for row in range(200) if row not in rows)
    project = read(with_errors(project, {rows[0]: MAJOR, outside: MAJOR}), rows[:-1])
    assert (len(rows), card_of(project).basis, card_of(project).passed) == (20, Basis.UNFINISHED, None)
    card = card_of(project := read(project, rows))
    assert (card.score, card.passed, card.is_close, len(card.outside)) == (99, True, True, 1)
    assert card.interval[0] < 98 < 99 < card.interval[1] <= 100
    assert "straddles the pass mark" in " ".join(explanation(card))
    assert card_of(with_errors(project, {outside: CRITICAL})).failure is Failure.CRITICAL


def test_a_sample_without_errors_proves_no_perfect_text():
    project, rows = sampled(delivery(200, pass_mark=98), 2000)
    card = card_of(read(project, rows))
    assert 98 < card.interval[0] < card.interval[1] == 100
    assert not card.is_close


def test_rivals_share_a_sample_and_a_larger_one_includes_it():
    project = project_of([], {"Acme": german_lines(99), "Brio": german_lines(99)})
    acme, brio = (each.key for each in project.pair.deliveries)
    project = changed(project, draw_sample(acme, 250), draw_sample(brio, 250))
    assert project.pair.review_of(acme).sample == project.pair.review_of(brio).sample
    larger = changed(project, draw_sample(acme, 600))
    assert set(sample_rows(findings_of(project))) < set(sample_rows(findings_of(larger)))


def test_judged_segments_are_a_sample_once_the_judge_marks_errors():
    project = read(delivery(60, pass_mark=90), range(0, 60, 5), Reading.DRAWN)
    assert (card_of(project).score, card_of(project).passed) == (None, None)
    card = card_of(with_errors(project, {5: MINOR, 6: MINOR}))
    assert (card.basis, card.segments, card.points, card.passed) == (Basis.SAMPLE, 12, 1, True)


@pytest.mark.parametrize("rated", [range(0, 20, 5), range(20)])
def test_ratings_alone_give_no_score_and_no_pass(rated):
    assert not card_of(read(delivery(20), rated, Reading.DRAWN)).is_wanted
    card = card_of(read(delivery(20, pass_mark=90), rated, Reading.DRAWN))
    assert (card.score, card.passed) == (None, None)


def test_corrected_segments_are_read_again_before_a_second_round_passes():
    project = read(with_errors(delivery(4, pass_mark=98), {1: CRITICAL}), range(4))
    project = next_round(project, {1: german_lines(2)[1].replace("langsame", "gemächliche")})
    card = card_of(project)
    assert (card.passed, card.to_look_at, card.unread) == (None, 1, 1)
    findings = findings_of(project)
    project = project.with_pair(project.pair.reviewed(findings.system.key, findings.review))
    project = changed(project, editor_of(project).close(1, findings.own_annotations(1)[0]))
    assert (card_of(project).score, card_of(project).passed) == (100, True)


def test_a_sample_that_the_vendor_has_corrected_stands_for_nothing():
    project, rows = sampled(delivery(200, pass_mark=98), 500)
    project = read(next_round(read(project, rows), {rows[0]: german_lines(1)[0] + " Ja."}), rows)
    assert (card_of(project).basis, card_of(project).passed) == (Basis.PICKED, None)


def test_all_of_it_is_saved(tmp_path):
    project, rows = sampled(delivery(99, weights=Weights(2, 4, 8), pass_mark=97.5, repeats_once=True), 250)
    project = read(with_errors(project, {rows[0]: MAJOR}), rows)
    saved_file.save(project, tmp_path / "a.bleugui", {})
    card = card_of(saved_file.load(tmp_path / "a.bleugui").project)
    assert (card.contract, card.rows, card.points, card.passed) == (project.settings.contract, tuple(rows), 4, True)


@pytest.mark.parametrize("text", ["google", "1,5", "1,5,nan", "-1,5,25"])
def test_weights_that_make_no_sense_are_refused(text):
    with pytest.raises(SettingsError):
        parse_weights(text)


@pytest.mark.parametrize("mark", [-1, 101, float("nan")])
def test_a_pass_mark_is_from_0_to_100(mark):
    with pytest.raises(SettingsError, match="from 0 to 100"):
        Contract(pass_mark=mark)
