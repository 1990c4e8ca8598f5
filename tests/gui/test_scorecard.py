"""Holding a vendor to a contract on the Review page, by real key presses."""

import pytest

from bleugui.gui.judge.session import ShownError
from bleugui.gui.view_state import Page
from bleugui.model.contract import Contract, Weights
from bleugui.model.finding import Severity
from bleugui.model.spans import Span
from bleugui.storage.contracts import kept_contracts
from tests.judges import judged_folder
from tests.reviews import german_lines, source_lines


@pytest.fixture
def review(app, write):
    """Each segment has one pair of straight marks."""
    texts = [line.replace("langsame", '"langsame"') for line in german_lines(40)]
    source = [line.replace("slow", '"slow"') for line in source_lines(40)]
    app.drop(write("job/source.en.txt", source), write("job/Acme.de.txt", texts))
    app.view_state.turn_to(Page.REVIEW)
    app.settle()
    return app


def line(app):
    return app.workspace.review.scorecard.line.accessibleName()


def test_a_sample_is_read_with_one_key_and_held_to_the_contract(review):
    review.document.configure(contract=Contract(pass_mark=98))
    review.settle()
    review.press("Shift+N")
    review.dialog.setIntValue(250)
    review.agree()
    sample = review.workspace.review.state.sample
    assert (len(sample), review.view_state.row) == (10, sample[0])
    review.press("F")  # in a sample, what is fixed is an error
    assert review.view_state.row == sample[0]
    review.press("R")
    assert line(review).startswith("No result yet · 1 minor error in 1 segment · unfinished sample")
    for _ in range(9):
        review.start_press("R")
    review.until(lambda: line(review).startswith("Pass, but too close to be sure · MQM 99.60"))
    assert line(review).endswith("39 open findings not in it")
    review.press("P")
    assert "Linguistic conventions/Punctuation" in review.dialog.page.toPlainText()
    review.agree()
    review.press("Shift+R")
    assert line(review).startswith("No result yet")
    assert review.workspace.review.minimumSizeHint().width() <= 880  # with the margins, a window of 900


def test_confirming_a_finding_starts_no_score(review):
    review.press("C")
    assert line(review).startswith("For an MQM score")


def test_a_fixed_finding_can_still_be_confirmed(review):
    review.press("F")
    review.press("K")
    review.press("R")
    review.press("Shift+K")
    assert line(review).startswith("No error in 1 segment · no fair sample")
    review.press("C")
    assert line(review).startswith("1 minor error in 1 segment · no fair sample")
    assert "„langsame“" in review.texts["Acme"][0]
    review.press("O")
    assert line(review).startswith("No error in 1 segment")


def test_a_named_contract_can_be_used_again(review):
    review.trigger("contract")
    dialog = review.dialog
    dialog.weights.setCurrentText("My own")
    dialog.points["major"].setValue(3)
    dialog.name.setText("Client A")
    review.agree()
    wanted = Contract(Weights(1, 3, 25), 98)
    assert review.document.project.settings.contract == wanted == kept_contracts()["Client A"]
    review.document.configure(contract=Contract())
    review.trigger("contract")
    review.dialog.kept.setCurrentText("Client A")
    assert review.dialog.contract == wanted
    review.click("Forget it", review.dialog)
    assert not kept_contracts()


def line_after_judging(app, write, score, error=None):
    app.drop(judged_folder(write))
    app.trigger("start_judging")
    session = app.workspace.judge.session
    segment = session.segment
    for translation in segment.translations:
        if error:
            app.document.change("marking", session.marking(segment.line, translation, error, ""))
        session.rate(segment.line, translation, score)
    app.settle()
    app.view_state.turn_to(Page.REVIEW)
    app.settle()
    return line(app)


def test_what_a_judge_rates_and_marks_is_on_the_scorecard(app, write):
    error = ShownError(Span(0, 3), "Terminology", Severity.MAJOR)
    assert line_after_judging(app, write, 60, error).startswith("1 major error in 1 segment · no fair sample")


def test_ratings_alone_are_not_called_free_of_errors(app, write):
    assert line_after_judging(app, write, 20).startswith("For an MQM score")
