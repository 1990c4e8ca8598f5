"""A delivery's MQM score, from the errors that a person marked or confirmed in the segments that a person read."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate
from math import fsum, sqrt
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.analysis.review_sample import SMALLEST_SAMPLE, sample_rows
from bleugui.analysis.word_count import counted_segments, word_count
from bleugui.model.annotation import Status
from bleugui.model.contract import Contract
from bleugui.model.finding import Severity
from bleugui.model.review import Reading
from bleugui.model.reviewed import ReviewedFinding
from bleugui.quotes.kinds import CHECK_ID

_Z = 1.96
_ROUNDING = 1e-9
_PUNCTUATION = "Linguistic conventions/Punctuation"
_CATEGORIES = {  # by a check's id, or by a kind's category
    CHECK_ID: _PUNCTUATION,
    "quote_punctuation": _PUNCTUATION,
    "end_punctuation": _PUNCTUATION,
    "brackets": _PUNCTUATION,
    "spacing": _PUNCTUATION,
    "doubled_word": "Linguistic conventions/Grammar",
    "empty": "Accuracy/Omission",
    "length": "Accuracy/Omission",
    "length/long": "Accuracy/Addition",
    "chatter": "Accuracy/Addition",
    "chatter/refusal": "Non-translation",
    "repetition": "Accuracy/Addition",
    "untranslated": "Accuracy/Untranslated",
    "language": "Non-translation",
    "numbers": "Accuracy/Mistranslation",
    "tags": "Design and markup",
    "links": "Design and markup",
    "terms": "Terminology",
    "consistency": "Style",
}


class Basis(StrEnum):
    """Which segments a score is of."""

    WHOLE = "whole"
    SAMPLE = "sample"  # drawn at random, and read to the end
    UNFINISHED = "unfinished"  # part of a sample
    PICKED = "picked"  # by the checks or by the reviewer, so they do not stand for the others


class Failure(StrEnum):
    CRITICAL = "critical"
    SCORE = "score"
    CERTAIN = "certain"  # the known errors are too many even if all that was not read is sound


class Error(NamedTuple):
    found: ReviewedFinding  # in the text as delivered
    category: str  # of MQM
    points: float
    is_repeat: bool  # and so costs nothing


@dataclass(frozen=True)
class Scorecard:
    contract: Contract
    basis: Basis
    rows: tuple[int, ...]  # that the score is of
    words: int
    errors: tuple[Error, ...]  # in those rows
    outside: tuple[Error, ...]  # in rows that are not in the sample
    unread: int  # segments of the sample, or else of the text
    open_findings: int
    only_fixed: int  # findings in the rows that were fixed, but never confirmed
    to_look_at: int  # errors whose segment the vendor has changed since
    interval: tuple[float, float] | None = None  # 95 %, for a sample
    failure: Failure | None = None

    @property
    def segments(self) -> int:
        return len(self.rows)

    @property
    def points(self) -> float:
        return _points(self.errors)

    @property
    def per_segment(self) -> float | None:
        return self.points / self.segments if self.rows else None

    @property
    def score(self) -> float | None:
        return 100 * (1 - self.points / self.words) if self.words else None

    @property
    def is_wanted(self) -> bool:
        """Whether there is anything to tell: someone has begun to read, or a contract asks for a result."""
        return bool(self.rows) or self.basis is Basis.UNFINISHED or self.contract.pass_mark is not None

    @property
    def is_official(self) -> bool:
        """Whether a buyer or a vendor is told of it: it stands for the text, or a contract asks for a result."""
        return self.is_fair or self.contract.pass_mark is not None

    @property
    def is_fair(self) -> bool:
        return self.basis in (Basis.WHOLE, Basis.SAMPLE)

    @property
    def counts(self) -> Counter[Severity]:
        return Counter(each.found.severity for each in self.errors)

    @property
    def critical(self) -> int:
        """With those outside the sample."""
        return sum(each.found.severity is Severity.CRITICAL for each in (*self.errors, *self.outside))

    @property
    def passed(self) -> bool | None:
        """`None` without a pass mark, and while what has been read does not settle it."""
        if self.failure:
            return False
        is_settled = self.is_fair and self.words and not self.to_look_at
        return True if is_settled and self.contract.pass_mark is not None else None

    @property
    def is_close(self) -> bool:
        """Whether the interval straddles the pass mark, so that another sample might give the other result."""
        mark = self.contract.pass_mark
        if mark is None or self.interval is None or self.failure in (Failure.CRITICAL, Failure.CERTAIN):
            return False
        return self.interval[0] < mark <= self.interval[1]


def _points(errors: Sequence[Error]) -> float:
    return round(fsum(each.points for each in errors), 9)


def mqm_category(found: ReviewedFinding) -> str:
    if found.kind is None:
        return found.category if found.annotation and found.annotation.is_own else "Other"
    return _CATEGORIES.get(found.category) or _CATEGORIES.get(found.check, "Other")


def _sameness(findings: Findings, found: ReviewedFinding) -> Hashable:
    """Returns what an error shares with its repeats."""
    if found.check == CHECK_ID:
        return found.title
    if any(map(str.isalnum, found.words)):
        return found.title, found.words.strip().casefold()
    return found.title, found.words, findings.source_at(found.row), found.text, found.span


def _weighed(findings: Findings, found: Sequence[ReviewedFinding], contract: Contract) -> tuple[Error, ...]:
    errors, first = [], dict[Hashable, ReviewedFinding]()
    for each in sorted(found, key=lambda each: each.severity.order):  # of repeats, the gravest counts
        assert each.annotation is not None
        category, original = mqm_category(each), first.setdefault(_sameness(findings, each), each)
        # Where raters share a segment, the same error from a second one is no repeat.
        is_other_rater = each.annotation.share < 1 and each.row == original.row
        is_repeat = contract.repeats_once and original is not each and not is_other_rater
        points = 0 if is_repeat else contract.weights.of(category, each.severity) * each.annotation.share
        errors.append(Error(each, category, points, is_repeat))
    return tuple(errors)


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = variance / (9 * mean**2) if mean else 0
    return mean * max(1 - spread + z * sqrt(spread), 0) ** 3


def _interval(card: Scorecard, words: dict[int, int], total: int) -> tuple[float, float]:
    """A gamma interval, since points are skewed. It allows for one more major error, so no sample proves 100."""
    by_row = dict.fromkeys(card.rows, 0.0)
    for each in card.errors:
        by_row[each.found.row] += each.points
    points, unseen = card.points, card.contract.weights.major
    variance = fsum((by_row[row] - points * words[row] / card.words) ** 2 for row in card.rows)
    most = _gamma_quantile(points + unseen, variance + unseen**2, _Z)
    fewest = _gamma_quantile(points, variance, -_Z)
    doubt = sqrt(1 - card.segments / total)  # what has been read is certain
    low, high = (100 * (1 - (points + (end - points) * doubt) / card.words) for end in (most, fewest))
    return low, high


def _failure(card: Scorecard, known: float, segments: Sequence[str]) -> Failure | None:
    """`known` are the points of all errors, in the sample or not."""
    mark = card.contract.pass_mark
    if mark is None:
        return None
    if card.contract.critical_fails and card.critical:
        return Failure.CRITICAL
    if card.is_fair and card.score is not None and card.score < mark - _ROUNDING:
        return Failure.SCORE
    so_far = accumulate(word_count([segment]) for segment in segments)
    can_pass = not known or any(100 * (1 - known / words) >= mark - _ROUNDING for words in so_far if words)
    return None if can_pass else Failure.CERTAIN


def read_rows(findings: Findings, readings: Collection[Reading] = (Reading.READ, Reading.DRAWN)) -> set[int]:
    lines = [line for line, own in findings.review.segments.items() if own.how_read in readings]
    return set(findings.corpus.rows_near(lines))


def _scope(findings: Findings, segments: Sequence[str], faulty: set[int]) -> tuple[Basis, set[int], int]:
    """Returns the basis, the rows that are scored, and how many are still to be read."""
    read, judged = read_rows(findings), read_rows(findings, [Reading.DRAWN])
    # Judges need not mark errors, so ratings alone do not show that a text has none.
    if read == judged and not faulty:
        read = judged = set()
    if read and all(row in read or not word_count([text]) for row, text in enumerate(segments)):
        return Basis.WHOLE, read | faulty, 0
    if drawn := set(sample_rows(findings)):
        return Basis.UNFINISHED if drawn - read else Basis.SAMPLE, drawn & read | judged, len(drawn - read)
    if judged & faulty and word_count(segments[row] for row in judged) >= SMALLEST_SAMPLE:
        return Basis.SAMPLE, judged, 0
    rows = read | faulty | read_rows(findings, [Reading.PICKED])
    return Basis.PICKED, rows, len(segments) - len(read)


def _only_fixed(findings: Findings, rows: set[int]) -> int:
    found = (each for row in rows.intersection(findings.system.text.edits) for each in findings.reviewed_at(row))
    fixed = (each for each in found if each.status is Status.FIXED and each.severity is not Severity.HINT)
    return sum(each.starts_here and not (each.annotation and each.annotation.outlasts_its_text) for each in fixed)


def _scorecard(findings: Findings, contract: Contract) -> Scorecard:
    delivered = findings.delivered
    confirmed = [each for each in delivered.confirmed() if each.counts]
    found = [each for each in confirmed if not each.has_changed]
    segments = counted_segments(findings.corpus, delivered.system)
    basis, rows, unread = _scope(findings, segments, {each.row for each in found})
    words = {row: word_count([segments[row]]) for row in rows}
    known = _weighed(findings, found, contract)
    card = Scorecard(
        contract=contract,
        basis=basis,
        rows=tuple(sorted(rows)),
        words=sum(words.values()),
        errors=_weighed(findings, [each for each in found if each.row in rows], contract),
        outside=tuple(each for each in known if each.found.row not in rows),
        unread=unread,
        open_findings=findings.left_to_check - sum(each.needs_decision for each in findings.confirmed() if each.counts),
        only_fixed=_only_fixed(findings, rows),
        to_look_at=len(confirmed) - len(found),
    )
    interval = _interval(card, words, len(segments)) if basis is Basis.SAMPLE and card.words else None
    return replace(card, interval=interval, failure=_failure(card, _points(known), segments))


_KNOWN = WeakKeyDictionary[Findings, Scorecard]()  # since every page and each row of a report asks


def scorecard_of(findings: Findings, contract: Contract) -> Scorecard:
    """A vendor answers for the text as delivered, whatever the reviewer has mended since."""
    card = _KNOWN.get(findings)
    if card is None or card.contract != contract:
        card = _KNOWN[findings] = _scorecard(findings, contract)
    return card


def has_scorecards(results: Results) -> bool:
    """Whether there may be any, which is known before the checks have run."""
    comparison = results.comparison
    return comparison.settings.contract.pass_mark is not None or any(each.review for each in comparison.pair.deliveries)


def scorecards_of(results: Results) -> dict[str, Scorecard]:
    """Returns the visible vendors' by name, once all checks have run, and none if there is nothing to tell."""
    if not (results.has_all_findings and has_scorecards(results)):
        return {}
    contract = results.comparison.settings.contract
    cards = {system.name: scorecard_of(results.known_findings(system), contract) for system in results.systems}
    return cards if any(card.is_wanted for card in cards.values()) else {}
