"""What is known of one vendor in one language. The Decision page and the one-page decision both show `EVIDENCE`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bleugui.analysis.assessment import PairResult
from bleugui.presentation.attempts import first_figures
from bleugui.presentation.judged import standing
from bleugui.presentation.scorecard import basis_words, error_counts, failure_words, score_figure
from bleugui.wording import counted, ordinal

RIGHT_MARKS, MIXED_MARKS = 90, 50  # per cent in style

Tone = Literal["ink", "muted", "good", "doubtful", "bad", "accent"]  # as `Colours` names them
_MARKS: dict[str, Tone] = {"right": "good", "mixed": "doubtful", "wrong": "bad"}


class Note(NamedTuple):
    """A few words, which are never parted."""

    text: str
    tone: Tone = "ink"
    is_bold: bool = False
    is_detail: bool = False  # a cell that holds all the evidence has no room for it
    page: str = ""  # the name of the window's page that a click on it opens


class Evidence(NamedTuple):
    title: str
    notes: Callable[[PairResult, str], list[Note]]  # for a vendor that delivered; none if there is nothing to say
    key: str = ""  # how to read it
    decides: Callable[[PairResult], bool] = lambda pair: False  # whether it is what the verdict goes by


def marks_verdict(in_style: float | None) -> str:
    if in_style is None:
        return ""
    shown = round(in_style)  # so that the word agrees with the figure beside it
    return "right" if shown >= RIGHT_MARKS else "mixed" if shown >= MIXED_MARKS else "wrong"


def _judges(pair: PairResult, vendor: str) -> list[Note]:
    if pair.judgement is None:
        return []
    place = standing(vendor, pair.judgement)
    if (own := pair.judgement.judged.get(vendor)) is None:
        return [Note(place, "muted")]
    return [
        Note(f"{own.mean:.1f}", is_bold=True),
        Note("({:.0f}–{:.0f})".format(*own.interval), "muted"),
        Note(
            place,
            "muted" if vendor in pair.judgement.ruled_out else "good",
            is_bold=bool(pair.judgement.winner == vendor),
        ),
        Note(f"· {counted(own.segments, 'segment')}", "muted", is_detail=True),
    ]


def _contract(pair: PairResult, vendor: str) -> list[Note]:
    card = pair.scorecards.get(vendor)
    if card is None or not card.is_official:
        return []
    notes = []
    if card.passed is not None:
        tone: Tone = "doubtful" if card.is_close else "good" if card.passed else "bad"
        notes.append(Note(("Pass" if card.passed else "Fail") + " ≈" * card.is_close, tone, True, page="REVIEW"))
    if card.is_fair:
        notes.append(Note(f"MQM {score_figure(card)}", page="REVIEW"))
    else:
        notes.append(Note(basis_words(card) if notes else f"MQM: {basis_words(card)}", "muted", page="REVIEW"))
    details = ["({:.1f}–{:.1f})".format(*card.interval)] if card.interval else []
    details += [f"· {each}" for each in (failure_words(card), error_counts(card) * bool(card.rows)) if each]
    return notes + [Note(each, "muted", is_detail=True) for each in details]


def _findings(pair: PairResult, vendor: str) -> list[Note]:
    own = pair.assessments.get(vendor)
    if own is None or own.critical is None:
        return [Note("Checking…", "muted")]
    return [
        Note(f"{own.critical:,} critical,", "bad" if own.critical else "muted", own.critical > 0, page="REVIEW"),
        Note(f"{own.major:,} major", "ink" if own.major else "muted", page="REVIEW"),
    ]


def _terms(pair: PairResult, vendor: str) -> list[Note]:
    own = pair.assessments.get(vendor)
    if own is None or own.terms is None:
        return []
    kept, asked = own.terms
    return [
        Note(f"{100 * kept // asked} % of terms kept", page="REVIEW"),
        Note(f"· {kept:,} of {asked:,}", "muted", is_detail=True),
    ]


def _closeness(pair: PairResult, vendor: str) -> list[Note]:
    if (own := pair.outcome_of(vendor)) is None:
        return []
    is_level = own.is_ahead and own.rank.normalized > 1
    return [
        Note(f"{pair.metric.label} {own.score.normalized:.2f}", is_bold=pair.judgement is None),
        Note(ordinal(own.rank.normalized) + " ≈" * is_level, "muted"),
        Note(f"· {own.score.raw:.2f} as delivered", "muted", is_detail=True),
    ]


def _marks(pair: PairResult, vendor: str) -> list[Note]:
    own = pair.assessments.get(vendor)
    if own is None or not (verdict := marks_verdict(own.in_style)):
        return []
    return [
        Note(f"Marks {verdict}", _MARKS[verdict], is_detail=True),
        Note(f"· {own.in_style:.0f} % in style", "muted", is_detail=True),
    ]


def _round(pair: PairResult, vendor: str) -> list[Note]:
    number = pair.vendors[vendor]
    if number == 1:
        return [Note("Round 1", "muted", is_detail=True)] if max(pair.vendors.values()) > 1 else []
    notes = [Note(f"Round {number}", "accent", page="CHANGES")]
    if attempt := (pair.first_attempts or {}).get(vendor):
        first, *others = first_figures(attempt)
        notes += [Note("first:", "muted", is_detail=True), Note(first, "muted", is_detail=True)]
        notes += (Note(f"· {each}", "muted", is_detail=True) for each in others[:1])
    return notes


# In the order of their weight in a decision.
EVIDENCE = (
    Evidence(
        "Contract",
        _contract,
        "MQM counts the errors that a person marked or confirmed. A sample's score has its 95 % interval, "
        "and ≈ means that this straddles the pass mark.",
    ),
    Evidence(
        "Judges",
        _judges,
        "The judges' mean is out of 100, with its 95 % interval in brackets.",
        lambda pair: pair.judgement is not None,
    ),
    Evidence(
        "Findings",
        _findings,
        "Findings are those in the text as delivered. A critical one, such as a refusal, means doing a segment again.",
    ),
    Evidence("Glossary", _terms, "A term of the glossary counts once in each segment whose source has it."),
    Evidence(
        "Closeness to the reference",
        _closeness,
        "Closeness to the reference is scored with quotation marks normalized, and compares within one language only. "
        "A rank with ≈ is too close to the first to call.",
        lambda pair: pair.judgement is None,
    ),
    Evidence("Quotation marks", _marks),
    Evidence("Round", _round),
)
