"""What changed between two versions of one translation: its score, its findings and its words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bleugui.analysis.effort import Effort, effort_between
from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.analysis.significance import significance_of
from bleugui.analysis.standings import Standing
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.sides import Side
from bleugui.progress import SILENT, Progress


class Fate(StrEnum):
    FIXED = "fixed"
    REMAINING = "remaining"
    NEW = "new"


Fates = dict[Fate, list[ReviewedFinding]]  # each list has the gravest first


def _matched(old: Sequence[ReviewedFinding], new: Sequence[ReviewedFinding]) -> tuple[set[int], set[int]]:
    """Returns the places in each list of the findings that both have. Those with the same words are paired first."""
    waiting = defaultdict[tuple[int, str], list[int]](list)
    for place, each in enumerate(old):
        waiting[each.row, each.label].append(place)
    in_old, in_new = set[int](), set[int]()
    for needs_same_words in (True, False):
        for place, each in enumerate(new):
            earlier = waiting[each.row, each.label]
            matches = [at for at in earlier if not needs_same_words or old[at].words == each.words]
            if matches and place not in in_new:
                earlier.remove(matches[0])
                in_old.add(matches[0])
                in_new.add(place)
    return in_old, in_new


def _fates_of(old: Sequence[ReviewedFinding], new: Sequence[ReviewedFinding]) -> Fates:
    """A finding remains if its segment still has one of its kind, because a reworded fault is not a fixed one."""
    in_old, in_new = _matched(old, new)
    # A gross fault hides the others of its segment, and fixes none of them.
    ruined = {each.row for each in new if each.finding and each.finding.kind.is_gross}
    # Only now are the dismissed left out: a finding that was dismissed on one side is neither fixed nor new.
    fates: Fates = {fate: [] for fate in Fate}
    for place, each in enumerate(old):
        if each.is_there and place not in in_old and each.row not in ruined:
            fates[Fate.FIXED].append(each)
    for place, each in enumerate(new):
        if each.is_there:
            fates[Fate.REMAINING if place in in_new else Fate.NEW].append(each)
    return fates


@dataclass(frozen=True)
class Changes:
    results: Results  # with the old text and the new one as its two systems
    fates: Fates
    effort: Effort
    rows: list[int]  # those whose text differs
    standings: list[Standing]  # of the old text and the new

    def to_check(self, fate: Fate) -> list[ReviewedFinding]:
        """As in the Review page's count, without hints."""
        return [each for each in self.fates[fate] if each.counts]

    def findings_with(self, fate: Fate) -> Findings:
        """Fixed findings have their places in the old text, and the others in the new."""
        old, new = self.results.systems
        return self.results.known_findings(old if fate is Fate.FIXED else new)

    def is_real(self, side: Side) -> bool:
        """Whether the change in score is more than chance."""
        old, new = self.standings
        assert self.results.significance
        return not self.results.significance.too_close(old, new, side)


def changes_in(results: Results, progress: Progress = SILENT) -> Changes:
    """From the first of two systems to the second, which may be the first with the reviewer's edits."""
    results = results.with_metrics(progress.part(0, 4)).with_findings(progress.part(1, 4))
    standings = results.standings(edited=True)
    if results.metrics:
        significance = significance_of(standings, results.comparison.scorer, progress.part(2, 4))
        results = replace(results, significance=significance)
    old, new = results.systems
    found = (results.known_findings(system).listed(progress, with_dismissed=True) for system in (old, new))
    effort = effort_between(old.segments, new.segments, progress.part(3, 4).named("Counting the edits"))
    rows = [row for row, (before, after) in enumerate(zip(old.segments, new.segments, strict=True)) if before != after]
    return Changes(results, _fates_of(*found), effort, rows, standings)
