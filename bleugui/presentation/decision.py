"""Whom a buyer can take, how sure that is, and the risks, for someone who has not seen the texts."""

from collections.abc import Sequence
from typing import NamedTuple

from bleugui.analysis.assessment import PairResult
from bleugui.analysis.significance import FEW_SENTENCES
from bleugui.analysis.study import Study
from bleugui.locales import locales
from bleugui.model.judging import SAMPLE_SIZE
from bleugui.model.notice import Effect
from bleugui.model.sides import Side
from bleugui.presentation import judged
from bleugui.presentation.agreement import agreement
from bleugui.presentation.attempts import round_sentences
from bleugui.presentation.evidence import marks_verdict
from bleugui.presentation.judged import candidates, critical_findings
from bleugui.wording import counted, listed

_MOST_NAMED = 4
# By the code of a notice, what it means for the decision.
_DOUBTS = {
    "misaligned": "The files for {} do not line up, so some segments are compared with the wrong ones.",
    "other_language": "A file for {} seems to be in another language.",
    "tokenizer": "The setting that splits text into words does not suit {}.",
    "empty_reference": "The reference for {} has empty segments, which lower the scores.",
    "missing_segments": "A vendor left out segments in {}. They count as empty.",
    "missing_documents": "A vendor left out documents in {}. They count as empty.",
    "document_refused": "A vendor's file for {} could not be used. Its segments count as empty.",
    "document_left_out": "A document in {} could not be scored.",
    "unread_parts": "Part of a file for {} was not read, so it was neither scored nor checked.",
    "encoding_guessed": "The encoding of a file for {} had to be guessed, so some letters may be wrong.",
}


def language_of(pair: PairResult) -> str:
    return locales().get(pair.language or "", pair.name)


def heading_of(pair: PairResult, study: Study) -> str:
    """The language, and what tells the pair from others that have it."""
    is_unique = sum(language_of(other) == language_of(pair) for other in study.pairs) == 1
    document = pair.name.partition(" ")[2]
    return language_of(pair) if is_unique else f"{language_of(pair)} ({document or pair.name})"


def _closest(study: Study, side: Side = Side.NORMALIZED) -> list[str]:
    """The full bids that have the lowest mean rank."""
    ranks = {each.name: each.mean_rank[side] for each in study.vendors(side) if each.is_full_bid and each.mean_rank}
    return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def _languages(study: Study, pairs: list[PairResult]) -> str:
    if len(pairs) == len(study.pairs) > 2:
        return "every language"
    return listed((heading_of(pair, study) for pair in pairs), most=_MOST_NAMED)


def _where(study: Study, pairs: list[PairResult]) -> str:
    """Returns “ in German”, or nothing if that is the only language."""
    return f" in {_languages(study, pairs)}" if len(study.pairs) > 1 else ""


def _place(name: str, pair: PairResult) -> str:
    if name not in pair.ahead:
        return "behind"
    return "clearly first" if len(pair.ahead) == 1 else "level at the top"


def _record_of(name: str, study: Study) -> str:
    places: dict[str, list[PairResult]] = {"clearly first": [], "level at the top": [], "behind": [], "alone": []}
    for pair in study.pairs:
        if pair.outcome_of(name):
            places[_place(name, pair) if len(pair.outcomes) > 1 else "alone"].append(pair)
    parts = [f"{place} in {_languages(study, pairs)}" for place, pairs in places.items() if pairs]
    record = ", and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return f"{candidates([name], study.pairs)} is {record}."


def _closeness(study: Study) -> str:
    closest, side = _closest(study), Side.NORMALIZED
    subject = candidates(closest, study.pairs)
    if len(closest) > 1:
        return f"{subject} are equally close to the reference by rank."
    [name], vendors = closest, study.vendors(side)
    rivals = [vendor.name for vendor in vendors if vendor.is_full_bid and vendor.name != name]
    subject = subject if len(rivals) + 1 == len(vendors) else f"Of the full bids, {subject}"
    if not all(study.is_surely_ahead(name, rival, side) for rival in rivals):
        return f"{subject} is closest to the reference, but too narrowly to be sure."
    if any(study.is_surely_ahead(rival, name, side) for rival in rivals):
        return f"{subject} is closest to the reference on average, but not in every language."
    return f"{subject} is closest to the reference."


def agreement_in(study: Study) -> str:
    """How often judges agree with leads like those of the first over the second in each language."""
    pairs = [pair for pair in study.pairs if pair.is_comparable and pair.lead]
    return agreement(study.metric, [pair.lead for pair in pairs], min((pair.segments for pair in pairs), default=0))


def _with_marks(study: Study) -> str:
    closest = _closest(study, Side.RAW)
    if closest == _closest(study):
        return ""
    names = candidates(closest, study.pairs)
    return f"If quotation marks count too, {names} {'is' if len(closest) == 1 else 'are'} closest."


def _by_metric(study: Study) -> list[str]:
    if unsound := [pair for pair in study.pairs if any(notice.has(Effect.NO_VERDICT) for notice in pair.notices)]:
        return ["No verdict yet.", f"The scores for {_languages(study, unsound)} cannot be trusted."]
    if not study.common_pairs:
        return ["There is no overall order.", "No two vendors delivered the same language with a reference."]
    sentences = [_closeness(study)]
    if len(study.pairs) > 1:
        sentences += (_record_of(name, study) for name in _closest(study)[:2])
    if len(study.common_pairs) < len(study.pairs):
        sentences.append(f"This goes by {_languages(study, study.common_pairs)} alone, where the bids overlap most.")
    return [*sentences, _with_marks(study), agreement_in(study)]


def _by_findings(study: Study) -> list[str]:
    """Counts of findings pick the judges' best no more often than BLEU does, so they favour nobody."""
    faulty = [name for name in study.order if critical_findings(name, study.pairs)]
    found = f"critical findings for {listed(faulty, most=_MOST_NAMED)}" if faulty else "no critical findings"
    if any(card.is_fair for pair in study.pairs for card in pair.scorecards.values()):
        return ["No verdict yet: there are MQM scores, but no pass mark.", "Set one in the contract."]
    return [
        "No verdict yet: there are no ratings and no reference.",
        f"There are {found}. Findings alone do not show who translates best.",
    ]


def _by_judges(study: Study) -> list[str]:
    pairs, left = study.judged, study.contenders
    if len(study.pairs) == 1 and (judgement := pairs[0].judgement):
        return [judged.headline(pairs[0], judgement), judged.reasons(pairs[0], judgement)]
    names, where = candidates(left, study.pairs), _languages(study, pairs)
    won = [pair for pair in pairs if pair.judgement and pair.judgement.winner]
    if not left:
        headline = f"No vendor is a contender in {'both ' if len(pairs) == 2 else ''}{where}."
    elif won == pairs:
        headline = f"The judges prefer {names} in {where}."
    else:
        headline = (
            f"{names} {'is the only vendor that is a contender' if len(left) == 1 else 'are contenders'} in {where}."
        )
    if unjudged := [pair for pair in study.pairs if not pair.judgement]:
        return [headline, f"There are no ratings for {_languages(study, unjudged)}."]
    return [headline, "" if left else "Consider a vendor for each language."]


def who_judged(study: Study) -> str:
    """Returns a sentence that names the judges, or nothing if no person is among them."""
    if not any(map(judged.is_by_people, study.pairs)):
        return ""
    return f"The ratings are by {listed(study.judges, most=_MOST_NAMED)}."


def _by_contract(study: Study) -> list[str]:
    """Returns who passes in all that they delivered and who fails anywhere, or nothing while there is no result."""
    passing, failing, undecided, close, cards = [], [], [], [], []
    for name in study.order:
        own = [pair.scorecards[name] for pair in study.pairs if name in pair.scorecards]
        cards += own
        if any(pair.fails(name) for pair in study.pairs):
            failing.append(name)
        elif own and all(card.passed for card in own):
            passing.append(name)
        else:
            undecided.append(name)
        if any(card.is_close for card in own):
            close.append(name)
    if all(card.passed is None for card in cards):
        return []
    terms, sentences = f"the contract (MQM of at least {cards[0].contract.pass_mark:g})", []
    if passing:
        sentences.append(f"{candidates(passing, study.pairs)} {'passes' if len(passing) == 1 else 'pass'} {terms}.")
    if failing:
        names, what = listed(failing, most=judged.MOST_NAMED), "it" if passing else terms
        sentences.append(f"{names} {'fails' if len(failing) == 1 else 'fail'} {what}.")
    if undecided:
        sentences.append(f"Too little has been read of {listed(undecided, most=_MOST_NAMED)} for a full result.")
    if close:
        sentences.append(f"For {listed(close, most=_MOST_NAMED)}, the sample's interval straddles the pass mark.")
    return sentences


def conclusion(study: Study) -> tuple[str, str]:
    """Returns a headline and the reasons, from the best evidence that there is."""
    contract = _by_contract(study)
    if study.judged:
        headline, *reasons = *_by_judges(study), judged.model_label(study.judges)
    elif contract and (len(study.order) == 1 or not study.scored):
        return contract[0], " ".join(contract[1:])
    elif len(study.order) == 1:
        headline, *reasons = (
            f"{candidates(study.order, study.pairs)} is the only vendor.",
            "There is nobody to compare it with.",
        )
    else:
        headline, *reasons = _by_metric(study) if study.scored else _by_findings(study)
    return headline, " ".join(filter(None, [*contract, *reasons]))


def by_language(study: Study) -> list[tuple[str, str]]:
    """Returns the heading and the judges' verdict of each judged language, where there are several languages."""
    verdicts = []
    for pair in study.pairs if len(study.pairs) > 1 else ():
        if own := pair.judgement:
            verdicts.append((heading_of(pair, study), f"{judged.headline(pair, own)} {judged.reasons(pair, own)}"))
    return verdicts


class NextStep(NamedTuple):
    words: str = ""
    to_judge: PairResult | None = None


def next_step(study: Study) -> NextStep:
    pairs = [pair for pair in study.pairs if pair.can_be_judged and pair.is_comparable]
    if unjudged := [pair for pair in pairs if not judged.is_by_people(pair)]:
        size = counted(min(SAMPLE_SIZE, unjudged[0].segments), "segment")
        where = _where(study, unjudged)
        return NextStep(f"Have a bilingual reader judge a blind sample of {size}{where}.", unjudged[0])
    if unsettled := [pair for pair in pairs if pair.judgement and judged.can_be_settled(pair, pair.judgement)]:
        where = _where(study, unsettled)
        return NextStep(f"Judge more segments{where}, unless the gap is too small to matter to you.", unsettled[0])
    if tied := [pair for pair in pairs if pair.judgement and len(pair.judgement.contenders) > 1]:
        where = _where(study, tied)
        return NextStep(f"More judging is unlikely to part the contenders{where}. Go by their findings and prices.")
    if len(study.order) > 1 and not study.judged and not any(pair.can_be_judged for pair in study.pairs):
        return NextStep("A blind sample needs the source or a reference, and two vendors of one language.")
    return NextStep()


def _in_the_running(study: Study) -> list[str]:
    """Returns the judges' contenders or, without ratings, the closest vendors and all who are level with a first."""

    def favoured(pairs: Sequence[PairResult]) -> list[str]:
        return [name for name in study.order if any(name in pair.favoured for pair in pairs)]

    return favoured(study.judged) or list(dict.fromkeys([*_closest(study), *favoured(study.pairs)])) or study.order


def _vendors_risks(study: Study) -> list[str]:
    """Of those who may be taken: the critical findings first, and the quotation marks last."""
    critical: list[str] = []
    by_languages: dict[str, list[str]] = {}
    for name in _in_the_running(study)[: judged.MOST_NAMED]:
        own = [(pair, pair.assessments[name]) for pair in study.pairs if name in pair.assessments]
        if count := critical_findings(name, study.pairs):
            where = listed((heading_of(pair, study) for pair, each in own if each.critical), most=_MOST_NAMED)
            critical.append(f"{name} has {counted(count, 'critical finding')} in {where}.")
        if wrong := [pair for pair, each in own if marks_verdict(each.in_style) in ("mixed", "wrong")]:
            by_languages.setdefault(_languages(study, wrong), []).append(name)
    marks = [
        f"{listed(own)} often {'writes' if len(own) == 1 else 'write'} the wrong quotation marks in {languages}."
        for languages, own in by_languages.items()
    ]
    return [" ".join(sentences) for sentences in (critical, marks) if sentences]


def second_tries(study: Study) -> list[str]:
    """Returns a line for each language in which later rounds compete with first ones."""
    lines = []
    for pair in study.pairs:
        if words := " ".join(round_sentences(pair.vendors, pair.first_attempts)):
            lines.append(f"{heading_of(pair, study)}: {words}" if len(study.pairs) > 1 else words)
    return lines


def _doubts(study: Study) -> list[str]:
    """Returns what the notices about the files mean for the decision."""
    found = []
    for code, words in _DOUBTS.items():
        if doubtful := [pair for pair in study.pairs if any(notice.code == code for notice in pair.notices)]:
            found.append(words.format(_languages(study, doubtful)))
    for pair in study.pairs:
        found += (notice.message for notice in pair.notices if notice.code == "copies_reference")
    return found


def risks(study: Study) -> list[str]:
    """Those of the leaders, and whatever weakens the comparison itself, apart from the files that were left out."""
    found = [*_vendors_risks(study), *second_tries(study)]
    partial = [vendor.name for vendor in study.vendors(Side.NORMALIZED) if not vendor.is_full_bid]
    if partial and study.common_pairs and not study.judged:
        found.append(
            f"Not every language came from {listed(partial, most=_MOST_NAMED)}. "
            "A partial bid is listed last, whatever its scores, and changes nobody else's mean rank."
        )
    if small := [pair for pair in study.scored if pair.segments < FEW_SENTENCES and not pair.judgement]:
        found.append(f"There are too few segments in {_languages(study, small)} for a firm ranking.")
    if unchecked := [pair for pair in study.pairs if pair.checks_not_run]:
        found.append(f"Some checks did not run for {_languages(study, unchecked)}, so errors may have been missed.")
    return found + _doubts(study)
