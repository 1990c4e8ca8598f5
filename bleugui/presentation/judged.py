"""The judges' verdict on one language, in words."""

from collections.abc import Iterable, Sequence
from math import ceil

from bleugui.analysis.assessment import PairResult
from bleugui.analysis.judges import MODEL_JUDGE, Judgement
from bleugui.model.sides import Side
from bleugui.presentation.table import Cell, Figure, Table
from bleugui.wording import counted, listed

MOST_NAMED = 5
_AGREEMENT = {0.7: "agree well", 0.4: "agree fairly well", 0.15: "agree only a little", -2: "do not agree"}


def critical_findings(name: str, pairs: Sequence[PairResult]) -> int:
    return sum(pair.assessments[name].critical or 0 for pair in pairs if name in pair.assessments)


def candidates(names: Iterable[str], pairs: Sequence[PairResult]) -> str:
    """Returns the names for a sentence that speaks for these vendors. It must then give their critical findings."""
    words = []
    for name in names:
        count, number = critical_findings(name, pairs), max((each.vendors.get(name, 1) for each in pairs), default=1)
        remarks = [f"in round {number}"] * (number > 1) + [f"with {counted(count, 'critical finding')}"] * (count > 0)
        remarks += ["failing the contract"] * any(pair.fails(name) for pair in pairs)
        words.append(f"{name} ({', '.join(remarks)})" if remarks else name)
    return listed(words, most=MOST_NAMED)


def model_label(judges: Iterable[str]) -> str:
    """Returns the sentence that must stand with ratings which no person gave, or nothing."""
    by_model = [judge.startswith(MODEL_JUDGE) for judge in judges]
    if not any(by_model):
        return ""
    return f"{'The' if all(by_model) else 'Some of the'} ratings are model-written, and no person's judgement."


def is_by_people(pair: PairResult) -> bool:
    """Whether any person has rated this language."""
    return pair.judgement is not None and not all(judge.startswith(MODEL_JUDGE) for judge in pair.judgement.judges)


def headline(pair: PairResult, judgement: Judgement) -> str:
    names = candidates(judgement.contenders, [pair])
    if judgement.winner:
        return f"The judges prefer {names}."
    if len(judgement.contenders) == 1:
        [(name, own)] = judgement.judged.items()
        return f"The judges give {name} {own.mean:.1f} out of 100."
    return f"No winner yet: {names} are still contenders."


def can_be_settled(pair: PairResult, judgement: Judgement) -> bool:
    """Whether the text is long enough for more judging to leave one contender."""
    if len(judgement.contenders) < 2:
        return False
    left = pair.segments - judgement.segments
    if judgement.largest_gap is None:  # too little is known to say
        return left > 0 or judgement.segments > min(_segments_of(judgement))
    return judgement.more_segments is not None and judgement.more_segments <= left


def _segments_of(judgement: Judgement) -> list[int]:
    return [judgement.judged[name].segments if name in judgement.judged else 0 for name in judgement.contenders]


def _roughly(count: int) -> int:
    step: int = 5 * 10 ** max(len(str(count)) - 2, 0)
    return ceil(count / step) * step


def _tie(pair: PairResult, judgement: Judgement) -> str:
    if len(judgement.contenders) < 2:
        return ""
    if unrated := [name for name in judgement.contenders if name not in judgement.judged]:
        return f"There are no ratings yet for {listed(unrated, most=MOST_NAMED)}."
    if judgement.largest_gap is None:
        return "The contenders have too few rated segments in common to say how large the gap can be."
    gap = f"The gap between contenders is probably at most {counted(ceil(judgement.largest_gap), 'point')} out of 100."
    if judgement.more_segments is None:
        return f"{gap} So far they are so level that more segments are unlikely to settle it."
    more = f"About {_roughly(judgement.more_segments):,} more segments would settle it"
    return f"{gap} {more}." if can_be_settled(pair, judgement) else f"{gap} {more}, which is more than the text has."


def _against_the_metric(pair: PairResult, judgement: Judgement) -> str:
    closest = pair.closest(Side.NORMALIZED)
    if not closest or judgement.leader in (None, *closest) or not set(closest) <= set(judgement.judged):
        return ""
    opening = f"The judges and {pair.metric.label} disagree: it puts {listed(closest, most=MOST_NAMED)} first"
    if set(closest) <= set(judgement.ruled_out):
        return f"{opening}, whom they rule out."
    return f"{opening}, while their mean is so far highest for {candidates([judgement.leader or ''], [pair])}."


def _among_judges(judgement: Judgement) -> list[str]:
    sentences, judges = [], f"The {len(judgement.judges):,} judges"
    if judgement.agreement is not None:
        words = next(words for least, words in _AGREEMENT.items() if judgement.agreement >= least)
        sentences.append(f"{judges} {words} with each other (correlation {judgement.agreement:z.2f}).")
    elif len(judgement.judges) > 1 and not judgement.contrary:
        sentences.append(f"{judges} rated too few of the same translations to tell how well they agree.")
    if contrary := listed(judgement.contrary, most=MOST_NAMED):
        against = "each other" if judgement.contrary == judgement.judges else "the others'"
        sentences.append(f"The scores of {contrary} run against {against}. Check that the scale was understood.")
    if judgement.is_crossed:
        sentences.append("Rivals were mostly rated by different judges, who may not be equally strict.")
    return sentences


def reasons(pair: PairResult, judgement: Judgement) -> str:
    out, extent = judgement.ruled_out, counted(judgement.segments, "segment")
    opening = f"After {extent}, {listed(out, most=MOST_NAMED) or 'nobody'} {'are' if len(out) > 1 else 'is'} ruled out."
    sentences = [opening if len(pair.vendors) > 1 else "", _tie(pair, judgement), _against_the_metric(pair, judgement)]
    return " ".join(filter(None, [*sentences, *_among_judges(judgement)]))


def standing(name: str, judgement: Judgement) -> str:
    if name not in judgement.judged:
        return "not rated"
    if name in judgement.ruled_out:
        return "ruled out"
    return "winner" if judgement.winner else "contender" if len(judgement.contenders) > 1 else ""


def judged_table(judgement: Judgement) -> Table:
    rows: list[list[Cell]] = []
    for name, own in judgement.judged.items():
        figures = (Figure(figure, 1) for figure in (own.mean, *own.interval))
        rows.append([name, *figures, own.segments, standing(name, judgement)])
    mean = "Mean, with model-written ratings" if model_label(judgement.judges) else "Judges' mean"
    return Table(["Vendor", mean, "95 % from", "to", "Segments", "Verdict"], rows)


def in_full(pair: PairResult) -> str:
    """Returns all of it as one paragraph, or nothing without ratings."""
    if pair.judgement is None:
        return ""
    sentences = headline(pair, pair.judgement), reasons(pair, pair.judgement), model_label(pair.judgement.judges)
    return " ".join(filter(None, sentences))
