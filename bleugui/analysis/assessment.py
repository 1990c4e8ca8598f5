"""What a buyer must know of each vendor in one language. Like the ranking, it is of the texts as delivered."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from bleugui.analysis.attempts import Attempt
from bleugui.analysis.blind import can_be_judged
from bleugui.analysis.judges import Judgement
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Scorecard, scorecards_of
from bleugui.analysis.standings import Standing, leaders, normalized_lead
from bleugui.analysis.terms import TermsKept, terms_kept
from bleugui.metrics.base import Metric
from bleugui.model.column import Column
from bleugui.model.notice import Effect, Notice
from bleugui.model.sides import BySide, Side


@dataclass(frozen=True)
class SystemScore:
    name: str
    score: BySide[float]
    rank: BySide[int]
    is_ahead: bool  # first once the marks are normalized, or too close to the first to call

    @property
    def gain(self) -> float:
        return self.score.normalized - self.score.raw


@dataclass(frozen=True)
class Assessment:
    critical: int | None  # findings, once all checks have run
    major: int
    in_style: float | None  # per cent of its quotation marks
    terms: TermsKept | None = None  # of the glossary, if the source has any


@dataclass(frozen=True)
class PairResult:
    """Only the figures are kept, so that a large study fits in memory."""

    name: str
    language: str | None
    segments: int
    tokenizer: str
    metric: Metric  # the one that ranks
    signature: BySide[str]
    vendors: Mapping[str, int]  # the round of each that is visible
    first_attempts: Mapping[str, Attempt | None] | None  # of those in a later round, once they are known
    judgement: Judgement | None
    can_be_judged: bool  # whether there are rivals, and a source or a reference
    outcomes: list[SystemScore]  # none without a reference
    notices: list[Notice]
    checks_not_run: list[tuple[str, str]]
    assessments: dict[str, Assessment]  # by the system's name, once its marks have been checked
    scorecards: Mapping[str, Scorecard]  # likewise once all checks have run, if there is anything to tell
    refused: Mapping[str, str]  # why a file could not be used, by its vendor
    remarks: tuple[Notice, ...]  # on the files that were doubted or left out
    is_tested: bool  # whether it is known which leads are significant
    adjusted_p_values: Mapping[frozenset[str], BySide[float]]  # by the names of two systems, once it is tested
    lead: float  # of the first over the second, normalized
    is_comparable: bool  # false if there is an `obstacle`

    def closest(self, side: Side) -> list[str]:
        """Nobody is, where the scores cannot be trusted."""
        return [outcome.name for outcome in self.outcomes if outcome.rank[side] == 1 and self.is_comparable]

    @property
    def ahead(self) -> list[str]:
        return [outcome.name for outcome in self.outcomes if outcome.is_ahead]

    @property
    def favoured(self) -> list[str]:
        """The judges' contenders or, without ratings, those who are closest to the reference or level with them."""
        if self.judgement:
            return [name for name in self.judgement.contenders if name in self.judgement.judged]
        return self.ahead if self.is_comparable else []

    def fails(self, name: str) -> bool:
        return name in self.scorecards and self.scorecards[name].passed is False

    def outcome_of(self, name: str) -> SystemScore | None:
        return next((outcome for outcome in self.outcomes if outcome.name == name), None)


def obstacle(results: Results) -> Notice | None:
    """The notice, if there is one, of a scored file that is in another language, does not line up or was refused."""
    scored = {column.key for column in (*results.corpus.references, *results.systems)}
    for notice in results.notices or ():
        if notice.code in ("other_language", "misaligned", "document_refused") and notice.column in scored:
            return notice
    return None


def pair_result(results: Results) -> PairResult:
    """From what has been worked out so far."""
    comparison, significance = results.comparison, results.significance
    standings = [standing for standing in results.standings() if standing.scores]

    def outcome(standing: Standing) -> SystemScore:
        first = leaders(standings, Side.NORMALIZED)
        is_ahead = standing in first
        if significance and not is_ahead:
            is_ahead = significance.too_close(first[0], standing, Side.NORMALIZED)
        return SystemScore(standing.name, standing.score, standing.rank, is_ahead)

    def assessed(system: Column) -> Assessment:
        findings = results.known_findings(system)
        critical = findings.critical_count if results.has_all_findings else None
        return Assessment(
            critical, findings.major_count, findings.delivered_quote_score().in_style, terms_kept(findings)
        )

    pair = comparison.pair
    remarks = (*pair.remarks, *(each for each in pair.refusals if each.column and each.column not in pair.hidden))
    visible = (notice for notice in results.notices or () if notice.column not in pair.hidden)
    adjusted = {}
    if significance:
        for first, second in combinations(standings, 2):
            adjusted[frozenset((first.name, second.name))] = significance.adjusted_p(first, second)
    return PairResult(
        name=comparison.pair.name or results.language or "the test set",
        language=results.language,
        segments=len(comparison.corpus),
        tokenizer=comparison.tokenizer,
        metric=results.metric,
        signature=comparison.signature_of(results.metric),
        vendors=results.rounds,
        first_attempts=results.first_attempts,
        judgement=results.judgement,
        can_be_judged=can_be_judged(comparison.pair),
        outcomes=list(map(outcome, standings)),
        notices=[each for each in visible if each.is_grave or each.has(Effect.UNCHECKED) or each in remarks],
        checks_not_run=results.checks_not_run,
        assessments={system.name: assessed(system) for system in results.systems} if results.findings else {},
        scorecards=scorecards_of(results),
        refused=comparison.pair.refused,
        remarks=remarks,
        is_tested=results.is_tested,
        adjusted_p_values=adjusted,
        lead=normalized_lead(standings),
        is_comparable=obstacle(results) is None,
    )
