"""What the judges' ratings say of the vendors of one language: who is ruled out, and how sure that is."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.judging import Rating

MODEL_JUDGE = "model-written"  # how a judge's name begins if no person gave the ratings
_ODDS = 14  # for a real gap. Two equal vendors reach them in under 5 % of runs of 1,000 segments.
_ODDS_PER_RIVAL, _SHORTEST_ODDS = 1.25, 5  # enough for a vendor that is not even second
_PRIOR = 30  # in segments. It makes the rule keenest at about a hundred.
_LEAST_SQUARES = 30**2  # a few ratings that happen to be alike do not show that all would be
_FEWEST_SHARED = 10  # translations, to compare two judges
_FEWEST_FOR_AGREEMENT = 30  # with fewer, judges who agree fairly well often seem not to agree at all

Numbers = NDArray[np.float64]


def margin(count: Numbers, variance: Numbers, odds: float) -> Numbers:
    """Returns how far a mean difference may be from the true one, however often it has been looked at.

    This is the sequential t-test with a normal mixture.
    """
    count = np.maximum(count, 1)
    needed = (count + _PRIOR) * (1 - (_PRIOR / (count + _PRIOR) / odds**2) ** (1 / count))
    return np.where(needed < count, np.sqrt(variance * needed / np.maximum(count - needed, 1e-9)), np.inf)


class Gaps(NamedTuple):
    """Sums over the segments that two vendors both have. The last two axes are a vendor and its rival."""

    segments: Numbers
    total: Numbers  # of the vendor's score less the rival's
    squares: Numbers

    @property
    def mean(self) -> Numbers:
        return self.total / np.maximum(self.segments, 1)

    @property
    def variance(self) -> Numbers:
        return np.maximum(self.squares - self.total * self.mean, _LEAST_SQUARES) / np.maximum(self.segments, 1)

    @property
    def _short_odds(self) -> float:
        """Many rivals have many chances to beat the best by luck."""
        return max(_ODDS_PER_RIVAL * (int(self.segments.shape[-1]) - 1), _SHORTEST_ODDS)

    @property
    def odds(self) -> float:
        return max(self._short_odds, _ODDS)

    @property
    def margin(self) -> Numbers:
        return margin(self.segments, self.variance, self.odds)

    @property
    def contenders(self) -> NDArray[np.bool_]:
        """Those whom no rival surely beats. If all beat each other in a circle, nobody is ruled out.

        Ruling out the second names a winner, so that takes longer odds than thinning the field.
        """
        mean = self.mean
        is_third = np.sum(mean < 0, axis=-1) > 1
        beaten = is_third & np.any(mean < -margin(self.segments, self.variance, self._short_odds), axis=-1)
        beaten |= np.any(mean < -self.margin, axis=-1)
        return np.asarray(~beaten | np.all(beaten, axis=-1, keepdims=True))


class Judged(NamedTuple):
    """One vendor's ratings. Each segment counts once, however many judges rated it."""

    mean: float
    interval: tuple[float, float]  # 95 %
    segments: int


@dataclass(frozen=True)
class Judgement:
    judged: Mapping[str, Judged]  # by name, for the vendors that have ratings: the contenders first, the best first
    contenders: list[str]  # in that order, and then those without ratings
    leader: str | None
    segments: int
    largest_gap: float | None  # that there can be between two contenders, if the ratings set any limit
    more_segments: int | None  # that would leave one contender if the gaps stay as they are; `None` if none would
    judges: list[str]
    agreement: float | None  # the mean correlation of two judges, if they rated enough of the same translations
    contrary: list[str]  # the judges whose scores run against most of the others'
    is_crossed: bool  # whether rivals were mostly rated by different judges, whose strictness then counts too

    @property
    def winner(self) -> str | None:
        return self.contenders[0] if len(self.contenders) == 1 < len(self.judged) else None

    @property
    def ruled_out(self) -> list[str]:
        return [name for name in self.judged if name not in self.contenders]


_Scores = dict[tuple[int, str], dict[str, float]]  # by line and text, and then by judge
_Lines = Sequence[Sequence[Mapping[str, float]]]  # for each rated segment and vendor, the scores by judge


def _scores(ratings: Iterable[Rating], corpus: Corpus, systems: Sequence[Column]) -> _Scores:
    """Only of the texts that these vendors have now."""
    given = defaultdict[tuple[int, str], dict[str, list[float]]](dict)
    for rating in ratings:
        given[rating.line, rating.text].setdefault(rating.judge, []).append(rating.score)
    scores = {}
    for (line, text), by_judge in given.items():
        row = corpus.row_of(line)
        if row is not None and any(system.text.delivered.segments[row] == text for system in systems):
            scores[line, text] = {judge: fmean(own) for judge, own in by_judge.items()}
    return scores


def _gaps(lines: _Lines, vendors: int) -> tuple[Gaps, bool]:
    """Judges who rated both texts of a segment decide its gap, so that a strict judge harms nobody."""
    sums, crossed = np.zeros((3, vendors, vendors)), 0
    for first, second in combinations(range(vendors), 2):
        gaps = []
        for one, other in ((line[first], line[second]) for line in lines if line[first] and line[second]):
            if both := [score - other[judge] for judge, score in one.items() if judge in other]:
                gaps.append(sum(both) / len(both))
            else:
                gaps.append(sum(one.values()) / len(one) - sum(other.values()) / len(other))
                crossed += 1
        total, squares = sum(gaps), sum(gap * gap for gap in gaps)
        sums[:, first, second], sums[:, second, first] = (len(gaps), total, squares), (len(gaps), -total, squares)
    return Gaps(*sums), bool(crossed > sums[0].sum() / 4)


def _judged(scores: Sequence[float]) -> Judged:
    count, mean = len(scores), fmean(scores)
    if count == 1:
        return Judged(mean, (0.0, 100.0), 1)
    free = count - 1
    student = 1.96 + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**5  # t for 95 %, to within 1 %
    squares = max(sum((score - mean) ** 2 for score in scores), _LEAST_SQUARES / count)
    half = student * (squares / free / count) ** 0.5
    return Judged(mean, (max(mean - half, 0.0), min(mean + half, 100.0)), count)


def _judged_by_place(lines: _Lines, vendors: int) -> dict[int, Judged]:
    judged = {}
    for place in range(vendors):
        if own := [fmean(line[place].values()) for line in lines if line[place]]:
            judged[place] = _judged(own)
    return judged


def _largest_gap(gaps: Gaps, contenders: Sequence[int]) -> float | None:
    reaches = abs(gaps.mean) + gaps.margin
    largest = max((float(reaches[pair]) for pair in combinations(contenders, 2)), default=0.0)
    return largest if largest < 100 else None


def _more_segments(gaps: Gaps, first: int, rivals: Sequence[int]) -> int | None:
    counts, most = np.unique(np.geomspace(1, 1e5, 600).round()), 0
    for rival in rivals:
        margins = margin(counts, gaps.variance[first, rival], gaps.odds)
        enough = counts[margins < abs(gaps.mean[first, rival])]
        if not len(enough):
            return None
        most = max(most, int(enough[0] - gaps.segments[first, rival]), 1)
    return most


def _agreement(scores: _Scores) -> tuple[float | None, list[str]]:
    shared = defaultdict[tuple[str, str], list[tuple[float, float]]](list)
    for by_judge in scores.values():
        for first, second in combinations(sorted(by_judge), 2):
            shared[first, second].append((by_judge[first], by_judge[second]))
    correlations, weights, opposed = [], [], defaultdict[str, list[bool]](list)
    for judges, both in shared.items():
        if len(both) >= _FEWEST_SHARED and np.ptp(both, axis=0).all():
            correlations.append(float(np.corrcoef(np.transpose(both))[0, 1]))
            weights.append(len(both))
            for judge in judges:
                opposed[judge].append(correlations[-1] * len(both) ** 0.5 < -1.64)  # more than chance would give
    contrary = sorted(judge for judge, own in opposed.items() if fmean(own) > 0.5)
    return (fmean(correlations, weights) if sum(weights) >= _FEWEST_FOR_AGREEMENT else None), contrary


def judgement_of(ratings: Iterable[Rating], corpus: Corpus, systems: Sequence[Column]) -> Judgement | None:
    """Returns `None` if no rating fits a text that one of these vendors delivered."""
    scores = _scores(ratings, corpus, systems)
    if not scores:
        return None
    rows = corpus.rows_near(sorted({line for line, _ in scores}))
    lines = [
        [scores.get((corpus.line(row), each.text.delivered.segments[row]), {}) for each in systems] for row in rows
    ]
    gaps, is_crossed = _gaps(lines, len(systems))
    judged, is_in = _judged_by_place(lines, len(systems)), gaps.contenders
    most = max((own.segments for place, own in judged.items() if is_in[place]), default=0)

    def merit(place: int) -> tuple[bool, bool, float]:
        """A mean of a few segments is not set above one of many."""
        if place not in judged:
            return not is_in[place], True, 1
        return not is_in[place], bool(is_in[place] and 2 * judged[place].segments < most), -judged[place].mean

    order = sorted(range(len(systems)), key=merit)
    first, *rivals = left = [place for place in order if is_in[place]]
    agreement, contrary = _agreement(scores)
    return Judgement(
        judged={systems[place].name: judged[place] for place in order if place in judged},
        contenders=[systems[place].name for place in left],
        leader=None if rivals and merit(rivals[0]) == merit(first) else systems[first].name,
        segments=len(rows),
        largest_gap=_largest_gap(gaps, left),
        more_segments=_more_segments(gaps, first, rivals),
        judges=sorted({judge for by_judge in scores.values() for judge in by_judge}),
        agreement=agreement,
        contrary=contrary,
        is_crossed=is_crossed,
    )
