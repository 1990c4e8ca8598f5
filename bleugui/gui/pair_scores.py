"""The results of every language pair. The document works on the pair that is shown, and this on the others."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal

from bleugui.analysis.assessment import PairResult, pair_result
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import OVERVIEW_STAGES, Results
from bleugui.errors import BleuguiError
from bleugui.gui.jobs import Job, Jobs
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.settings import Settings

_LANE = "pairs"
_FIRST_SCORES = -1


@dataclass(frozen=True, eq=False)
class Known:
    """What is known of one pair under some settings. After an error, no more is tried."""

    pair: LanguagePair
    settings: Settings
    results: Results | None
    error: Exception | None = None

    @cached_property
    def figures(self) -> PairResult | None:
        """Nothing until the metric that ranks is there, since two metrics must not share a table."""
        results = self.results
        return pair_result(results) if results and results.has_ranking else None


def add_up(results: Results) -> None:
    """Work out the standings and the counts of findings on a worker. They are kept, so the window need not stop."""
    results.standings()
    for findings in results.findings.by_system.values() if results.findings else ():
        _ = findings.left_to_check


def _next_step(known: Known | None) -> int | None:
    """Its place in `OVERVIEW_STAGES`, or None if nothing is left to do."""
    if known is None:
        return _FIRST_SCORES
    if known.error or not known.results:
        return None
    stage = known.results.next_stage(OVERVIEW_STAGES)
    return OVERVIEW_STAGES.index(stage) if stage else None


class PairScores(QObject):
    """It takes one step for one pair at a time, so that every pair has its scores before any is checked."""

    changed = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs, self._project = jobs, Project()
        self._known: dict[int, Known] = {}  # by the pair's place. They may be of an earlier state.
        self._at_work: tuple[int, LanguagePair, Settings] | None = None
        self._urgent: LanguagePair | None = None
        self._is_stopped = False

    @property
    def is_complete(self) -> bool:
        return not self._left_to_do()

    @property
    def comparisons(self) -> list[Comparison]:
        """To start from. They may be of an earlier state."""
        return [known.results.comparison for known in self._known.values() if known.results]

    def latest(self, index: int) -> Known | None:
        """Only if it is of the pair and the settings as they are now."""
        known, project = self._known.get(index), self._project
        return known if known and (known.pair, known.settings) == (project.pairs[index], project.settings) else None

    def is_stopped_before(self, index: int) -> bool:
        return self._is_stopped and self.latest(index) is None

    def scores_to_save(self) -> dict[str, float]:
        """Those of a pair that has not been scored yet are still among the saved ones."""
        scores = dict(self._project.saved_scores) if len(self._project.pairs) > 1 else {}
        for known in self._known.values():
            scores |= known.results.scores_to_save() if known.results else {}
        return scores

    def forget(self) -> None:
        self._jobs.drop(_LANE)
        self._project, self._known, self._at_work, self._is_stopped = Project(), {}, None, False

    def keep(self, results: Results) -> None:
        """Note the results of the pair that is shown, which the open project works out itself."""
        project = results.comparison.project
        self._place(project)
        self._known[project.current] = Known(project.pair, project.settings, results)

    def follow(self, project: Project) -> None:
        self._place(project)
        self._go_on()

    def hurry(self, pair: LanguagePair) -> None:
        self._urgent = pair
        index = self._project.index_of(pair)
        if index is not None and self.latest(index) is None:
            self._at_work = self._at_work if self._at_work and self._at_work[0] == index else None
            self.resume()

    def resume(self) -> None:
        self._is_stopped = False
        self._go_on()

    def _place(self, project: Project) -> None:
        places = ((project.index_of(known.pair), known) for known in self._known.values())
        self._project, self._known = project, {index: known for index, known in places if index is not None}

    def _left_to_do(self) -> dict[int, int]:
        """The next step of each pair that has one."""
        project = self._project
        others = (index for index, pair in enumerate(project.pairs) if index != project.current and pair.columns)
        return {index: step for index in others if (step := _next_step(self.latest(index))) is not None}

    def _go_on(self) -> None:
        project, steps = self._project, self._left_to_do()
        if self._at_work in [(index, project.pairs[index], project.settings) for index in steps]:
            return
        self._at_work = None
        if self._is_stopped or not steps:
            self._jobs.drop(_LANE)
            return
        urgent = project.index_of(self._urgent) if self._urgent else None
        index = min(steps, key=lambda index: (steps[index], index != urgent))
        self._at_work = index, project.pairs[index], project.settings
        self._start(replace(project, current=index), steps[index])

    def _start(self, project: Project, step: int) -> None:
        earlier = self._known.get(project.current)
        results = earlier.results if earlier else None
        asked = Known(project.pair, project.settings, None if step == _FIRST_SCORES else results)

        def work(job: Job) -> Known:
            job.give_way()
            if asked.results:
                fuller = OVERVIEW_STAGES[step].run(asked.results, job.progress)
            else:
                comparison = Comparison(project, results.comparison if results else None, job.progress)
                fuller = Results.first(comparison, job.progress)
            known = replace(asked, results=fuller)
            add_up(fuller)
            _ = known.figures
            return known

        def failed(error: Exception) -> None:
            if not isinstance(error, BleuguiError):
                self._jobs.failed.emit(error)
            self._learn(project.current, replace(asked, error=error))

        # A further metric may be COMET, whose model should be in memory only once.
        after = "score" if asked.results and OVERVIEW_STAGES[step].measures else ""
        done = partial(self._learn, project.current)
        self._jobs.start(_LANE, work, done, failed=failed, cancelled=self._stop, after=after)

    def _learn(self, index: int, known: Known) -> None:
        self._known[index], self._at_work = known, None
        self._go_on()
        self.changed.emit()

    def _stop(self) -> None:
        self._at_work, self._is_stopped = None, True
        self.changed.emit()
