"""Many language pairs at once: who contends in all, who is closest, and how much marks distort the ranks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import inf
from statistics import fmean

from bleugui.analysis.assessment import PairResult, SystemScore, pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import OVERVIEW_STAGES, Results
from bleugui.errors import InputError, SourceNeeded
from bleugui.metrics.base import Metric
from bleugui.metrics.catalog import find_metric
from bleugui.metrics.resampling import LEVEL
from bleugui.model.project import Project
from bleugui.model.sides import BySide, Side
from bleugui.progress import SILENT, Progress


@dataclass(frozen=True)
class Vendor:
    name: str
    pairs: list[str]  # those that it delivered
    mean_rank: BySide[float] | None  # among the full bids, over those of the common pairs that it delivered
    is_full_bid: bool  # whether it delivered all the common pairs


def _rank_among(rivals: Sequence[str], name: str, pair: PairResult, side: Side) -> int:
    ranks = {outcome.name: outcome.rank[side] for outcome in pair.outcomes}
    return 1 + sum(ranks[rival] < ranks[name] for rival in rivals)


@dataclass(frozen=True)
class Study:
    metric: Metric
    pairs: list[PairResult]
    failures: dict[str, str]  # why a pair has no figures, by its name

    @property
    def scored(self) -> list[PairResult]:
        return [pair for pair in self.pairs if pair.outcomes]

    @property
    def judged(self) -> list[PairResult]:
        return [pair for pair in self.pairs if pair.judgement]

    @property
    def judges(self) -> list[str]:
        return sorted({judge for pair in self.pairs if pair.judgement for judge in pair.judgement.judges})

    @cached_property
    def order(self) -> list[str]:
        """Every vendor: by the languages in which it is a contender, then by the judges' order, then by mean rank."""
        names = [vendor.name for vendor in self.vendors(Side.NORMALIZED)]
        names += (name for pair in self.pairs for name in pair.vendors)
        orders = [list(pair.judgement.judged) for pair in self.pairs if pair.judgement]

        def merit(name: str) -> tuple[int, float]:
            places = [order.index(name) for order in orders if name in order]
            return -self.contends_in(name), fmean(places or [inf])

        return sorted(dict.fromkeys(names), key=merit)

    @property
    def contenders(self) -> list[str]:
        """Those who delivered every judged language, and are ruled out in none."""
        return [name for name in self.order if self.contends_in(name) == len(self.judged) > 0]

    def contends_in(self, name: str) -> int:
        """Returns in how many judged languages this vendor is not ruled out."""
        return sum(name in pair.judgement.contenders for pair in self.pairs if pair.judgement)

    @property
    def outcomes(self) -> list[SystemScore]:
        return [outcome for pair in self.pairs for outcome in pair.outcomes]

    @property
    def left_out(self) -> list[str]:
        """Pairs and files, each with the cause, and the files that were used in spite of a doubt."""
        causes = self.failures | {
            f"{vendor} in {pair.name}": cause for pair in self.pairs for vendor, cause in pair.refused.items()
        }
        remarks = (each.message for pair in self.pairs for each in pair.remarks if each.code != "file_passed_over")
        return [*(f"{name} was left out: {cause}" for name, cause in causes.items()), *dict.fromkeys(remarks)]

    @cached_property
    def _delivered(self) -> dict[str, list[str]]:
        """The names of each vendor's pairs."""
        delivered: dict[str, list[str]] = {}
        for pair in self.pairs:
            for outcome in pair.outcomes:
                delivered.setdefault(outcome.name, []).append(pair.name)
        return delivered

    @cached_property
    def common_pairs(self) -> list[PairResult]:
        """The most pairs that two vendors both delivered. So a narrower bid never changes which these are."""
        bids = [set(pairs) for pairs in self._delivered.values()]
        if len(bids) < 2:
            return self.scored
        shared = {frozenset(first & second) for first, second in combinations(bids, 2)}
        widest = max(shared, key=lambda names: (len(names), sum(names <= bid for bid in bids), sorted(names)))
        return [pair for pair in self.pairs if pair.name in widest]

    def vendors(self, side: Side) -> list[Vendor]:
        """The full bids by mean rank, and then the partial ones. Scores of different languages cannot be averaged."""
        common = {pair.name for pair in self.common_pairs}
        full = [name for name, pairs in self._delivered.items() if common and common <= set(pairs)]
        vendors = []
        for name, delivered in self._delivered.items():
            mean_rank = None
            if pairs := [pair for pair in self.common_pairs if pair.name in delivered]:
                mean_rank = BySide(*(fmean(_rank_among(full, name, pair, each) for pair in pairs) for each in Side))
            vendors.append(Vendor(name, delivered, mean_rank, name in full))

        def order(vendor: Vendor) -> tuple[bool, float, str]:
            return not vendor.is_full_bid, vendor.mean_rank[side] if vendor.mean_rank else inf, vendor.name

        return sorted(vendors, key=order)

    def is_surely_ahead(self, first: str, second: str, side: Side) -> bool:
        """Whether one full bid leads another in any common pair, allowing for the number of those pairs as well."""
        for pair in self.common_pairs:
            p = pair.adjusted_p_values.get(frozenset((first, second)))
            if p and p[side] * len(self.common_pairs) < LEVEL and _rank_among([first], second, pair, side) > 1:
                return True
        return False

    @property
    def rank_changed(self) -> int:
        return sum(outcome.rank.raw != outcome.rank.normalized for outcome in self.outcomes)

    @property
    def over_one_point(self) -> int:
        return sum(abs(outcome.gain) > 1 for outcome in self.outcomes)

    @property
    def max_change(self) -> float:
        return max((abs(outcome.gain) for outcome in self.outcomes), default=0.0)

    @property
    def largest_move(self) -> tuple[PairResult, SystemScore]:
        return max(((p, o) for p in self.pairs for o in p.outcomes), key=lambda found: abs(found[1].gain))

    @property
    def figures(self) -> list[tuple[str, str]]:
        """The three headline figures, each with what it counts."""
        total = len(self.outcomes)
        pair, largest = self.largest_move
        return [
            (f"{100 * self.rank_changed / total:.0f} %", f"of ranks changed ({self.rank_changed} of {total})"),
            (
                f"{100 * self.over_one_point / total:.0f} %",
                f"of scores moved by more than a point ({self.over_one_point} of {total})",
            ),
            (
                f"{self.max_change:.3f}",
                f"is the largest move in {self.metric.label} ({largest.name}, {pair.name})",
            ),
        ]


def study_from(project: Project, pairs: Sequence[PairResult], failures: Mapping[str, str]) -> Study:
    """A pair with no vendor counts among the failures, as does one that is not in `pairs`."""
    kept = [pair for pair in pairs if pair.vendors]
    missing = {
        pair.name: " ".join(pair.refused.values()) or "it needs a reference or ratings, and at least one vendor."
        for pair in project.pairs
        if pair.name and all(pair.name != each.name for each in kept)
    }
    return Study(find_metric(project.settings.rank_by), kept, {**missing, **failures})


def results_by_pair(
    results: Results, known: Sequence[Comparison] = (), progress: Progress = SILENT
) -> Iterator[tuple[Results, Progress]]:
    """These and those of the other pairs, each with its share of the progress. `known` spare some counting."""
    project = results.comparison.project
    earlier = {project.index_of(comparison.pair): comparison for comparison in known}
    for index, pair in enumerate(project.pairs):
        share = progress.part(index, len(project.pairs))
        if index == project.current:
            yield results, share
        elif pair.deliveries:
            scoring, rest = share.part(0, 4), replace(share.part(1, 4), width=share.width * 3 / 4)
            comparison = Comparison(replace(project, current=index), earlier.get(index), scoring)
            yield Results.first(comparison, scoring), rest


def study_of(results: Results, known: Sequence[Comparison] = (), progress: Progress = SILENT) -> Study:
    """Of the whole project, with all that a decision needs. One further pair at a time is in memory."""
    project, pairs, failures = results.comparison.project, [], {}
    for own, share in results_by_pair(results, known, progress):
        try:
            own = own.with_chosen_metric(share.part(0, 2))
            pairs.append(pair_result(own.through(OVERVIEW_STAGES, share.part(1, 2))))
        except SourceNeeded as error:
            failures[pair_result(own).name] = str(error)
    study = study_from(project, pairs, failures)
    if not study.pairs:
        raise InputError(" ".join(failures.values()) or "A decision needs at least one vendor's translation.")
    return study


def _scored(project: Project, progress: Progress) -> PairResult:
    results = Results.first(Comparison(project, progress=progress.part(0, 3)))
    results = results.with_metrics(progress.part(1, 3))
    # The judges' verdict names no vendor without its critical findings.
    return pair_result((results.with_findings if results.judgement else results.with_notices)(progress.part(2, 3)))


def run_study(project: Project, progress: Progress = SILENT) -> Study:
    """Returns the scores and the ratings. A pair that cannot be scored stops no other."""
    project = project.configured(metrics=frozenset())
    results, failures = [], {}
    for index, pair in enumerate(project.pairs):
        try:
            results.append(_scored(replace(project, current=index), progress.part(index, len(project.pairs))))
        except (InputError, SourceNeeded) as error:
            failures[pair.name] = str(error)
    return study_from(project, [pair for pair in results if pair.outcomes or pair.judgement], failures)
