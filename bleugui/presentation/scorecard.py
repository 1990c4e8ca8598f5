"""A scorecard in words and tables, for the window, the terminal, the workbook and the vendors' lists alike."""

from collections import Counter
from collections.abc import Mapping

from bleugui.analysis.scorecard import Basis, Error, Failure, Scorecard
from bleugui.grouping import grouped
from bleugui.model.contract import Contract
from bleugui.model.finding import Severity
from bleugui.presentation.table import Cell, Figure, Table
from bleugui.wording import counted, listed

WEIGHED = (Severity.CRITICAL, Severity.MAJOR, Severity.MINOR)
CATEGORY_HEADERS = ("Category", *(each.capitalize() for each in WEIGHED), "Points")
_EXTENTS = {
    Basis.WHOLE: "The whole text was read: {segments} with {words}.",
    Basis.SAMPLE: "A random sample was read: {segments} with {words}.",
    Basis.UNFINISHED: "The random sample is not read to the end: {segments} with {words} so far, and {unread:,} to go.",
    Basis.PICKED: "What was looked at, {segments} with {words}, would score {score}. That is no fair sample, "
    "so it says nothing about the rest. A pass needs a random sample or the whole text.",
}
_BASES = {
    Basis.WHOLE: "whole text",
    Basis.SAMPLE: "random sample",
    Basis.UNFINISHED: "unfinished sample",
    Basis.PICKED: "no fair sample",
}
_FAILURES = {
    Failure.CRITICAL: "It fails, because it has {critical}.",
    Failure.SCORE: "It fails, because the score is below the pass mark of {mark:g}.",
    Failure.CERTAIN: "It fails, because the known errors put the whole text below {mark:g} even if the rest is sound.",
}


def score_figure(card: Scorecard) -> Figure:
    """It has more decimals where a score that fails would round to the pass mark."""
    score, mark, decimals = card.score, card.contract.pass_mark, 2
    while card.failure is Failure.SCORE and score and mark and round(score, decimals) >= mark and decimals < 6:
        decimals += 1
    return Figure(score, decimals)


def result_words(card: Scorecard) -> str:
    """Returns Pass or Fail, or nothing without a pass mark."""
    if card.passed is None:
        return "" if card.contract.pass_mark is None else "No result yet"
    return ("Pass" if card.passed else "Fail") + (", but too close to be sure" if card.is_close else "")


def error_counts(card: Scorecard) -> str:
    counts = card.counts
    by_severity = listed(f"{counts[each]:,} {each}" for each in WEIGHED if counts[each])
    return f"{by_severity} {'error' if counts.total() == 1 else 'errors'}" if counts else "no error"


def basis_words(card: Scorecard) -> str:
    return _BASES[card.basis] if card.rows or card.basis is Basis.UNFINISHED else "nothing read yet"


def failure_words(card: Scorecard) -> str:
    """Returns why it fails, where its score and its counts do not show that."""
    if card.failure is Failure.CRITICAL and not card.counts[Severity.CRITICAL]:
        return f"{counted(card.critical, 'critical error')} outside the sample"
    return "too many errors for the whole text" if card.failure is Failure.CERTAIN else ""


def headline(card: Scorecard) -> str:
    """Returns one line. A score that does not stand for the text is left out of it."""
    parts = [result_words(card), failure_words(card)]
    if card.is_fair:
        interval = " ({:.1f} to {:.1f})".format(*card.interval) if card.interval else ""
        parts += [f"MQM {score_figure(card)}{interval}", basis_words(card), error_counts(card)]
    else:
        parts += [
            f"{error_counts(card)} in {counted(card.segments, 'segment')}" if card.rows else "",
            basis_words(card),
        ]
    if card.to_look_at:
        parts.append(f"{card.to_look_at:,} to look at again")
    line = " · ".join(filter(None, parts))
    return line[0].upper() + line[1:]


def _result_sentences(card: Scorecard) -> list[str]:
    sentences, mark = [], card.contract.pass_mark
    if card.failure:
        sentences.append(_FAILURES[card.failure].format(critical=counted(card.critical, "critical error"), mark=mark))
    elif card.passed:
        sentences.append(f"It passes, with a pass mark of {mark:g}.")
    if card.interval:
        sentences.append("The whole text's score is between {:.1f} and {:.1f} (95 % interval).".format(*card.interval))
    if card.is_close:
        sentences.append(
            "That interval straddles the pass mark, so another sample could give the other result. "
            "A larger sample would narrow it."
        )
    return sentences


def explanation(card: Scorecard) -> list[str]:
    """Returns sentences on what was read, why it passes or fails, and what is not in the score."""
    segments, words = counted(card.segments, "segment"), counted(card.words, "word")
    extent = _EXTENTS[card.basis].format(segments=segments, words=words, unread=card.unread, score=score_figure(card))
    sentences = [extent if card.rows else "No segment has been read, so there is no score.", *_result_sentences(card)]
    if repeats := sum(each.is_repeat for each in card.errors):
        sentences.append(f"No points are given for {counted(repeats, 'repeat')} of an error.")
    if disputed := sum(each.found.is_disputed for each in card.errors):
        sentences.append(f"It includes {counted(disputed, 'disputed error')} on which the reviewer has yet to rule.")
    apart = (
        (card.open_findings, "open finding", ""),
        (card.only_fixed, "finding", " that the reviewer fixed without confirming"),
        (len(card.outside), "error", " outside the sample"),
        (card.to_look_at, "earlier error", " to look at again in the new text, before it can pass"),
    )
    if left := listed(counted(count, noun) + rest for count, noun, rest in apart if count):
        sentences.append(f"The score leaves out {left}.")
    return sentences


def contract_terms(contract: Contract) -> str:
    weights = contract.weights
    costs = [f"{weights.minor:g} if minor", f"{weights.major:g} if major", f"{weights.critical:g} if critical"]
    sentences = [f"The score is 100 × (1 − points / words). An error's points are {listed(costs)}."]
    if weights.punctuation is not None:
        sentences.append(f"A minor error of punctuation costs {weights.punctuation:g}.")
    if weights.non_translation is not None:
        sentences.append(f"A non-translation costs {weights.non_translation:g}.")
    if contract.repeats_once:
        sentences.append("A repeated error counts once.")
    if contract.pass_mark is None:
        sentences.append("No pass mark is set.")
    else:
        critical = ", and one critical error fails" if contract.critical_fails else ""
        sentences.append(f"The pass mark is {contract.pass_mark:g}{critical}.")
    return " ".join(sentences)


def _tally(errors: list[Error]) -> list[Cell]:
    counts = Counter(each.found.severity for each in errors)
    return [*(counts[each] for each in WEIGHED), Figure(sum(each.points for each in errors), 1)]


def category_table(card: Scorecard) -> Table:
    """Errors by category and severity, the costliest first, and then their total."""
    by_category = grouped(card.errors, lambda each: each.category)
    order = sorted(by_category, key=lambda name: (-sum(each.points for each in by_category[name]), name))
    rows = [[name, *_tally(by_category[name])] for name in order]
    return Table(CATEGORY_HEADERS, [*rows, ["All errors", *_tally(list(card.errors))]])


def vendor_table(cards: Mapping[str, Scorecard]) -> Table:
    """A row for each vendor. A score that does not stand for the text is left out."""
    rows: list[list[Cell]] = []
    for name, card in cards.items():
        score = score_figure(card) if card.is_fair else Figure(None)
        interval = "{:.1f} to {:.1f}".format(*card.interval) if card.interval else ""
        read: list[Cell] = [basis_words(card), card.segments, card.words]
        tally = [*_tally(list(card.errors)), Figure(card.per_segment)]
        rows.append([name, result_words(card), score, interval, *read, *tally, card.open_findings])
    headers = ["Vendor", "Result", "MQM", "95 % interval", "Read", "Segments", "Words"]
    return Table([*headers, *CATEGORY_HEADERS[1:], "Per segment", "Open findings"], rows)
