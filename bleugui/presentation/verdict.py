"""The result in a sentence or two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bleugui.analysis.assessment import obstacle, pair_result
from bleugui.analysis.results import Results
from bleugui.analysis.significance import FEW_SENTENCES
from bleugui.analysis.standings import Standing, leaders, normalized_lead, ranked
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.causes import Causes
from bleugui.model.rules import BEYOND_QUOTES
from bleugui.model.sides import BySide, Side
from bleugui.presentation import judged
from bleugui.presentation.agreement import agreement
from bleugui.presentation.coverage import not_checked, nothing_left
from bleugui.quotes.normalize import Cause, is_left_alone
from bleugui.wording import counted, listed, ordinal, signed

NOTE_ON_13A = "Under 13a even perfect marks gain, because only straight ones are split from their words."
_Close = BySide[list[Standing]]  # the leader and those too close to it to call, or nobody


@dataclass(frozen=True)
class Verdict:
    headline: str
    detail: str
    sureness: str = ""  # whether the lead is significant
    agreement: str = ""  # how often judges agree with a lead of its size
    gist: str = ""  # the part of `detail` to show where there is little room, if it is not all of it
    warning: str = ""  # about the leader's critical findings
    caveat: str = ""  # the part of `detail` without which the normalized scores mislead
    judges: str = ""  # their verdict, which outweighs all the rest

    def __str__(self) -> str:
        return " ".join(
            filter(None, (self.judges, self.headline, self.sureness, self.agreement, self.warning, self.detail))
        )


@dataclass(frozen=True)
class _Wording:
    """The sentences that name what is normalized."""

    costs: str
    costs_nothing: str
    decides: str
    widens: str
    changes_nothing: str
    moves: str


_QUOTES = _Wording(
    "{name} loses points through its quotation marks.",
    "{name} loses no points through its quotation marks.",
    "Quotation marks decide who is closest to the reference: {raw} as delivered, but {normalized} normalized.",
    "{lead}, but the lead rests on quotation marks.",
    "Normalizing quotes changes no score.",
    "{name} {verb} {places} once quotes are normalized{why}",
)
_TYPOGRAPHY = _Wording(
    "{name} loses points through its typography.",
    "{name} loses no points through its typography.",
    "Typography decides who is closest to the reference: {raw} as delivered, but {normalized} normalized.",
    "{lead}, but the lead rests on typography.",
    "Normalizing typography changes no score.",
    "{name} {verb} {places} once typography is normalized{why}",
)


def _names(standings: Sequence[Standing]) -> str:
    return listed((standing.name for standing in standings), most=3)


def _lead(first: Sequence[Standing]) -> str:
    return f"{_names(first)} {'is closest' if len(first) == 1 else 'are equally close'} to the reference"


def _headline(standings: Sequence[Standing], close: _Close, wording: _Wording, with_figures: bool) -> str:
    if len(standings) == 1:
        [only] = standings
        if not with_figures:
            return (wording.costs if only.gain >= 0.005 else wording.costs_nothing).format(name=only.name)
        return f"{only.name} scores {only.score.raw:.2f} as delivered and {only.score.normalized:.2f} normalized."
    raw, normalized = leaders(standings, Side.RAW), leaders(standings, Side.NORMALIZED)
    if raw == normalized and close.normalized and not close.raw:
        return wording.widens.format(lead=_lead(raw))
    if raw == normalized:
        return f"{_lead(raw)}, normalized or not."
    return wording.decides.format(raw=_names(raw), normalized=_names(normalized))


def _main_cause(causes: Causes, gainers: Sequence[Standing], others: Sequence[Standing]) -> str:
    """What raises some systems most, over and above the others."""
    if not all(standing.system.key in causes for standing in (*gainers, *others)):
        return ""

    def mean(group: Sequence[Standing], cause: Cause) -> float:
        return sum(causes[standing.system.key][cause] for standing in group) / max(len(group), 1)

    kinds = causes[gainers[0].system.key]
    return max(kinds, key=lambda cause: abs(mean(gainers, cause) - mean(others, cause))).label


def _why(mover: Standing, standings: Sequence[Standing], causes: Causes) -> str:
    def order(first: Standing, second: Standing, side: Side) -> int:
        return (first.rank[side] > second.rank[side]) - (first.rank[side] < second.rank[side])

    passed = [other for other in standings if order(other, mover, Side.RAW) != order(other, mover, Side.NORMALIZED)]
    cause = _main_cause(causes, passed, [mover]) if passed else ""
    if not cause:
        return "."
    if mover.places_gained > 0:
        return f": {cause} kept it behind {_names(passed)}."
    return f": its lead over {_names(passed)} came from {cause}."


def _movement(standings: Sequence[Standing], causes: Causes, wording: _Wording, with_figures: bool) -> str:
    moved = [standing for standing in standings if standing.places_gained]
    if not moved:
        most = max(standings, key=lambda standing: abs(standing.gain))
        if abs(most.gain) < 0.005:
            return wording.changes_nothing
        cause = _main_cause(causes, [most], [])
        if len(standings) == 1 and not with_figures:
            return f"Most of the difference comes from {cause}." if cause else ""
        opening = "No rank changes; normalizing" if len(standings) > 1 else "Normalizing"
        amount = f" by {signed(most.gain)}" if with_figures else " most"
        return f"{opening} moves {most.name}{amount}{f', mostly through {cause}' if cause else ''}."
    mover = max(moved, key=lambda standing: (abs(standing.places_gained), -standing.rank.raw))
    verb = "climbs" if mover.places_gained > 0 else "drops"
    places = f"from {ordinal(mover.rank.raw)} to {ordinal(mover.rank.normalized)}"
    return wording.moves.format(name=mover.name, verb=verb, places=places, why=_why(mover, standings, causes))


def _too_close(results: Results, standings: Sequence[Standing]) -> _Close:
    significance = results.significance
    if significance is None:
        return BySide([], [])

    def rivals(side: Side) -> list[Standing]:
        first, *rest = ranked(standings, side)
        close = [other for other in rest if significance.too_close(first, other, side)]
        return [first, *close] if close else []

    return BySide(rivals(Side.RAW), rivals(Side.NORMALIZED))


def reference_check(results: Results, standings: Sequence[Standing]) -> str:
    """With several references, whether the system that is closest to them in BLEU is so to each alone."""
    references, significance = results.corpus.references, results.significance
    if len(standings) < 2 or not (significance and significance.by_reference):
        return ""
    upsets = []
    for side in Side:
        overall = max(standings, key=lambda standing: standing.bleu[side].bleu)
        for reference in references:
            scores = {key: both[side] for key, both in significance.by_reference[reference.key].items()}
            closest = max(standings, key=lambda standing: scores[standing.system.key])
            if scores[closest.system.key] > scores[overall.system.key]:
                upsets.append(f"{closest.name} is closest to {reference.name} alone {side.label.lower()}")
    if upsets:
        return f"It depends on the reference: {listed(upsets, most=3)}."
    return "The same vendor is closest to each reference alone."


def _left_alone(results: Results) -> str:
    """The normalized scores are unfair to a file that mostly uses marks which the rules do not replace."""
    for column in (*results.systems, *results.corpus.references):
        families = usage.families.values() if (usage := results.usages.get(column.key)) else ()
        usual = max(families, key=lambda use: use.count, default=None)
        if usual and is_left_alone(usual.example.split()[0], results.comparison.settings.rules):
            return f"These rules do not normalize marks such as {column.name}'s {usual.example}."
    return ""


def _warning(results: Results, standings: Sequence[Standing], with_figures: bool) -> str:
    """BLEU hardly notices a refusal or a changed price, so a lead is no reason to trust a delivery."""
    first = dict.fromkeys(each.system.key for side in Side for each in leaders(standings, side))
    findings = (results.findings[key] for key in first if results.findings)
    faulty = [own for own in findings if own.critical_count]
    if with_figures:
        return " ".join(f"{own.system.name} has {counted(own.critical_count, 'critical finding')}." for own in faulty)
    return " ".join(
        f"Beware: {own.system.name} has {'a critical finding' if own.critical_count == 1 else 'critical findings'}."
        for own in faulty
    )


def _without_reference(results: Results, for_others: bool) -> Verdict:
    if len(results.systems) > 1 and results.corpus.source:  # a sum of the rivals' findings would say nothing
        advice = "" if for_others or results.judgement else "To choose a vendor, have a blind sample judged."
        return Verdict("There is no reference, so no BLEU.", advice)
    detail = "" if for_others else "There is no reference, so no BLEU. Add one to score the text."
    if results.findings is None:
        return Verdict("Checking the text…", detail)
    found = [results.findings[system.key] for system in results.systems]
    count, left = sum(each.count() for each in found), sum(each.left_to_check for each in found)
    detail = " ".join([*not_checked(results), detail]).strip() if not left else detail
    if left == count > 0:
        documents = len(results.corpus.documents)
        where = f", in a job of {documents:,} documents" if documents > 1 else ""
        return Verdict(f"{counted(count, 'finding')} to check{where}.", detail)
    if left:
        return Verdict(f"{counted(count, 'finding')}, with {left:,} left to check.", detail)
    confirmed = f"{counted(count, 'finding is', 'findings are')} confirmed. " if count else ""
    return Verdict(confirmed + nothing_left(results), detail)


def _nothing_to_rank(results: Results, rows: int | None, for_others: bool) -> Verdict | None:
    if not results.corpus.systems:
        return Verdict("Nothing to compare yet.", "No vendor's translation is loaded.")
    if not results.systems:
        return Verdict("Every vendor is hidden.", "Show them again under Edit > Vendor.")
    if not results.corpus.references:
        return _without_reference(results, for_others)
    if notice := obstacle(results):
        corpus = results.corpus
        column = corpus.by_key[notice.column or ""]
        if notice.code == "other_language":
            headline = f"No verdict yet: {column.name} is in another language than the reference."
            return Verdict(headline, "Compare one language at a time.")
        if notice.code == "document_refused":
            headline = f"No verdict yet: a file of {column.name} could not be used."
            return Verdict(headline, "Add it once it can be read and lines up with the others.")
        headline = f"No verdict yet: {column.name} does not line up with the other files."
        [row] = corpus.rows_near([notice.line or 1])
        return Verdict(headline, f"From line {corpus.line_in_words(column, row)} on, the wrong segments are compared.")
    if rows == 0:
        return Verdict("No segment passes the filter,", "so there is nothing to score.")
    return None


def _sureness(results: Results, standings: Sequence[Standing], close: _Close) -> str:
    raw, normalized = close
    if raw and normalized:
        return f"Between {_names([*raw, *(each for each in normalized if each not in raw)])} it is too close to call."
    for side in Side:
        if close[side]:
            return f"{side.label}, it is too close to call between {_names(close[side])}."
    if results.significance and len(standings) > 1 and len(results.corpus) >= FEW_SENTENCES:
        return "The lead is significant."
    return ""


def _remarks(results: Results, standings: Sequence[Standing], size: int) -> list[str]:
    """What a reader should know of how these scores came about."""
    remarks = []
    if size < FEW_SENTENCES and len(standings) > 1:
        remarks.append(f"Too few segments ({size}) for a firm ranking.")
    has_gains = any(abs(standing.gain) >= 0.005 for standing in standings)
    if has_gains and results.metric is BLEU and results.comparison.tokenizer == "13a":
        remarks.append(NOTE_ON_13A)
    return remarks


def verdict_of(
    results: Results,
    standings: Sequence[Standing],
    rows: int | None = None,
    *,
    with_figures: bool = True,
    for_others: bool = False,
) -> Verdict:
    """`rows` is how many segments were scored, where a filter left out some. A page with figures wants none.

    `for_others` is for a report, whose reader is not the reviewer.
    """
    verdict = _nothing_to_rank(results, rows, for_others)
    verdict = verdict or _by_metric(results, standings, rows, with_figures, for_others)
    if results.judgement is None or not results.has_all_findings:
        return verdict
    if with_figures:
        return replace(verdict, judges=judged.in_full(pair_result(results)), agreement="")
    # These judges say more than how often others agree.
    return replace(verdict, agreement="The judges' verdict is on the Decision page." * (len(standings) > 1))


def _by_metric(
    results: Results, standings: Sequence[Standing], rows: int | None, with_figures: bool, for_others: bool
) -> Verdict:
    metric = results.metric
    wording = _TYPOGRAPHY if results.comparison.settings.rules & BEYOND_QUOTES else _QUOTES
    if rows is None:
        scope, size, causes = "", len(results.corpus), results.causes or {}
        close = _too_close(results, standings)
        sureness, by_reference = _sureness(results, standings, close), reference_check(results, standings)
    else:  # the causes and the tests are of the whole text
        scope, size, causes = f"On the {counted(rows, 'filtered segment')} only: ", rows, {}
        close, sureness, by_reference = BySide([], []), "", ""
    if metric is not BLEU:
        scope, causes = f"{scope}By {metric.label}: ", {}

    gist, caveat = _movement(standings, causes, wording, with_figures), _left_alone(results)
    details = [gist, by_reference, *_remarks(results, standings, size), caveat]
    if len(standings) > 1 and any(each.with_edits for each in standings):
        edits = "the reviewer's edits" if for_others else "your edits"
        details.append(f"The ranking is of what was delivered, without {edits}.")
    return Verdict(
        headline=scope + _headline(standings, close, wording, with_figures),
        detail=" ".join(filter(None, details)),
        sureness=sureness,
        # A filter picks its sentences, often by their scores, so the judges' figures say nothing of its lead.
        agreement=agreement(metric, [normalized_lead(standings)], size) if rows is None else "",
        gist=gist,
        warning=_warning(results, standings, with_figures),
        caveat=caveat,
    )
