"""The project that is open, its file, its latest results, and its undo history."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.editing import PairChange
from bleugui.analysis.filters import warm_up
from bleugui.analysis.results import QUICK_STAGES, STAGES, Results
from bleugui.errors import BleuguiError
from bleugui.gui.drafts import Drafts
from bleugui.gui.jobs import Job, Jobs
from bleugui.gui.pair_scores import PairScores, add_up
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.storage.saved_file import SavedFile

_UNDO_STEPS = 200
_SHOWN_TOGETHER = 0.03  # seconds
Steps = tuple[tuple[str, Project], ...]


@dataclass(frozen=True)
class State:
    project: Project
    undo: Steps = ()
    redo: Steps = ()

    def after(self, label: str, project: Project) -> "State":
        return State(project, (*self.undo[-_UNDO_STEPS:], (label, self.project)))


@dataclass(frozen=True)
class FailedAttempt:
    """A project that could not be scored, and how to try again once it has been put right."""

    project: Project
    retry: Callable[[Project], object]


class _News:
    """Results that the window has yet to show. They wait a moment for more, which spares it some redrawing."""

    def __init__(self, job: Job, show: Callable[[Results], object]) -> None:
        self._job, self._show = job, show
        self._pending: Results | None = None
        self._due = 0.0
        self.progress = Progress(self._report)

    def add(self, results: Results) -> None:
        add_up(results)
        if self._pending is None:
            self._due = time.monotonic() + _SHOWN_TOGETHER
        self._pending = results

    def _report(self, label: str, fraction: float | None) -> None:
        if time.monotonic() > self._due:
            self.publish()
        self._job.report(label, fraction)

    def publish(self) -> None:
        results, self._pending = self._pending, None
        if results:
            self._job.publish(self._show, results)
            self._job.give_way()

    def complete(self, results: Results) -> None:
        try:
            while stage := results.next_stage(STAGES):
                if stage.is_slow:
                    self.publish()
                results = stage.run(results, self.progress)
                self.add(results)
        finally:
            self.publish()
        warm_up(results, self._job.progress)


class OpenProject(QObject):
    """`project` changes at once, and `results` follow from the background.

    Files and settings that fail or are cancelled before they have scores are taken back. The reviewer's work never is.
    """

    project_changed = Signal()
    results_changed = Signal()
    opening = Signal()  # other files, which may yet fail
    opened = Signal()  # another comparison took this one's place
    pair_changed = Signal()  # another language pair is shown, of this comparison or of a new one
    announced = Signal(str)
    status = Signal(str)  # a passing word, too small for a message bar
    collecting = Signal()  # the project is about to be written or replaced, so what is being typed must join it
    travelled = Signal()  # by undo or redo
    refused = Signal(object, object)  # the error, and the attempt that caused it

    def __init__(self, project: Project, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.jobs = jobs
        self.state = State(project)
        self.results: Results | None = None
        self.saved: SavedFile | None = None
        self.identity = object()  # differs between one opened comparison and the next
        self.pairs = PairScores(jobs)
        self.drafts = Drafts(self)
        self._is_complete = True
        self.has_stray_text = False  # `collecting` met typed text whose system is gone
        # Asked before the open comparison gives way to another.
        self.guard: Callable[[Callable[[], object]], object] = lambda proceed: proceed()
        self._scored = self.state  # the state that `results` are of
        self._unscored: list[LanguagePair] = []  # what the pair has been since
        self._wanted: tuple[LanguagePair, Callable[[], object]] | None = None  # the pair to turn to, and what then
        self.project_changed.connect(lambda: self.pairs.follow(self.project))
        self.pairs.changed.connect(self._turn_if_ready)
        jobs.busy_changed.connect(self._turn_if_ready, Qt.ConnectionType.QueuedConnection)

    @property
    def project(self) -> Project:
        return self.state.project

    @property
    def pair(self) -> LanguagePair:
        return self.project.pair

    @property
    def is_complete(self) -> bool:
        return self._is_complete and self.pairs.is_complete

    def open(self, project: Project, saved: SavedFile | None = None) -> None:
        """The open comparison stays, with its file, until the new one has scores to show."""
        self.opening.emit()
        self.guard(partial(self._score_another, project, saved))

    def _score_another(self, project: Project, saved: SavedFile | None) -> None:
        if not project.columns:
            self._replace(project, None, None)
            return
        given_up = self.project

        def work(job: Job) -> Results:
            results = Results.first(Comparison(project.on_a_loaded_pair(), progress=job.progress))
            results.standings()
            return results

        def done(results: Results) -> None:
            scored = results.comparison.project
            # Anchoring may have moved reviews to other lines, which is no change to save.
            file = replace(saved, project=scored) if saved and saved.project == project else saved
            self.collecting.emit()
            if self.project == given_up:
                self._replace(scored, file, results)
            else:
                self.guard(partial(self._replace, scored, file, results))

        def failed(error: Exception) -> None:
            self.refused.emit(error, FailedAttempt(project, partial(self.open, saved=saved)))

        # In the lane that reads files, so that files which are added meanwhile join the new comparison.
        self.jobs.start("read", work, done, failed=failed, queued=True)

    def _replace(self, project: Project, saved: SavedFile | None, results: Results | None) -> None:
        self.jobs.drop("score")
        self.identity, self.saved, self.state, self._wanted = object(), saved, State(project), None
        self.pairs.forget()
        self._adopt(results)
        self.opened.emit()
        self._arrive(results)

    def turn_to_pair(self, index: int, then: Callable[[], object] = bool) -> None:
        """Show another language pair: at once if it has its scores, and otherwise as soon as it has."""
        pair = self.project.pairs[index]
        if index == self.project.current:
            self._wanted = None
            then()
        elif not pair.columns:
            self.status.emit(f"None of the files for {pair.name} could be used.")
        else:
            self.collecting.emit()
            self._wanted = pair, then
            self.pairs.hurry(pair)
            self._turn_if_ready()

    def _turn_if_ready(self) -> None:
        # A change to the pair that is left may yet be taken back, and files that are being read are meant for it.
        if self._wanted is None or self.jobs.is_running("read") or (self._unscored and self.jobs.is_running("score")):
            return
        pair, then = self._wanted
        index = self.project.index_of(pair)
        known = None if index is None else self.pairs.latest(index)
        if index is None or self.pairs.is_stopped_before(index):
            self._wanted = None
        elif known and known.results:
            self._wanted = None
            self.jobs.drop("score")
            comparison = known.results.comparison.within(replace(self.project, current=index))
            self._adopt(results := replace(known.results, comparison=comparison))
            self._arrive(results)
            then()
        elif known:
            self._wanted = None
            self.refused.emit(known.error, None)

    def remove_pair(self, index: int) -> None:
        """There must be another language pair, which is shown first if this one is."""
        pair = self.project.pairs[index]

        def remove(project: Project) -> Project:
            place = project.index_of(pair)
            return project if place in (None, project.current) else project.without_pair(place or 0)

        others = [place for place in range(len(self.project.pairs)) if place != index]
        loaded = (place for place in others if self.project.pairs[place].columns)
        shown = self.project.current if self.project.current in others else next(loaded, others[0])
        self.turn_to_pair(shown, partial(self.change_project, f"removing {pair.name}", remove))

    def remove_vendor(self, vendor: str) -> None:
        """From every language."""
        self.collecting.emit()
        self.change_project(f"removing {vendor}", lambda project: project.without_vendor(vendor))

    def rename_vendor(self, vendor: str, name: str) -> None:
        self.change_project("renaming", lambda project: project.with_vendor_renamed(vendor, name))

    def _arrive(self, results: Results | None) -> None:
        self.pair_changed.emit()
        self.project_changed.emit()
        self.results_changed.emit()
        if results:

            def work(job: Job) -> None:
                job.give_way()
                _News(job, self._show).complete(results)

            self._start(work)

    def collect(self) -> bool:
        """Take in what is being typed. False if it has no place in the comparison any more."""
        self.has_stray_text = False
        self.collecting.emit()
        return not self.has_stray_text

    def change(self, label: str, edit: PairChange) -> None:
        """Make a change to the current pair. It can be undone."""
        self.change_project(label, lambda project: project.with_pair(edit(project.pair)))

    def change_project(self, label: str, edit: Callable[[Project], Project]) -> None:
        """The same for any pairs. The current one must stay the current one."""
        try:
            project = edit(self.project)
        except BleuguiError as error:
            self.refused.emit(error, None)
            return
        if len(project.pairs) > 1 and not project.pair.columns:
            self.remove_pair(project.current)
        elif project != self.project:
            self._enter(self.state.after(label, project))
            self.status.emit(f"Done: {label}. Ctrl+Z undoes it.")

    def configure(self, **choices: Any) -> None:
        project = self.project.configured(**choices)
        if project != self.project:
            self._enter(replace(self.state, project=project))

    def include(self, setting: str, member: object, is_in: bool = True) -> None:
        """Add to a setting that is a set, such as `rules`, or take from it."""
        members = self.project.choices[setting]
        self.configure(**{setting: members | {member} if is_in else members - {member}})

    def undo(self) -> None:
        if self.state.undo and self._shows_pair_of(self.state.undo[-1][1], self.undo):
            label, project = self.state.undo[-1]
            self._travel(project, self.state.undo[:-1], (*self.state.redo, (label, self.project)))

    def redo(self) -> None:
        if self.state.redo and self._shows_pair_of(self.state.redo[-1][1], self.redo):
            label, project = self.state.redo[-1]
            self._travel(project, (*self.state.undo, (label, self.project)), self.state.redo[:-1])

    def _shows_pair_of(self, project: Project, then: Callable[[], object]) -> bool:
        """If not, it is turned to first, so that the user sees what is undone."""
        index = self.project.index_of(project.pair)
        if index is None or index == self.project.current:
            return True
        self.turn_to_pair(index, then)
        return False

    def resume(self) -> None:
        self.pairs.resume()
        self._enter(self.state)

    def _travel(self, project: Project, undo: Steps, redo: Steps) -> None:
        self._enter(State(project.with_choices_of(self.project), undo, redo))
        self.travelled.emit()

    def _enter(self, state: State, *, to_the_end: bool = True, is_recount: bool = False) -> None:
        self.state, earlier = state, self.results
        self._unscored.append(state.project.pair)

        def work(job: Job) -> None:
            comparison = Comparison(state.project, earlier.comparison if earlier else None, job.progress)
            results = Results.first(comparison, job.progress)
            if earlier and earlier.findings and comparison.is_checked_like(earlier.comparison):
                # Only edited rows are left to check, and the marks should not flicker.
                is_all_known = (
                    earlier.has_all_findings
                    and comparison.settings.checks_off >= earlier.comparison.settings.checks_off
                )
                results = (results.with_findings if is_all_known else results.with_quote_findings)(job.progress)
            if earlier and earlier.has_quick_parts and comparison.is_scored_like(earlier.comparison):
                # The rest is of the delivered texts, and is known.
                if results.metric is earlier.metric:
                    results = replace(results, significance=earlier.significance)
                results = results.through(QUICK_STAGES, job.progress)
            news = _News(job, self._show)
            news.add(results)
            if to_the_end:
                news.complete(results)
            else:
                news.publish()

        if state.project.pair.columns:
            self._start(work, is_recount)
        else:
            self.jobs.drop("score")
            self._show(None)
        self.project_changed.emit()

    def _start(self, work: Callable[[Job], None], is_recount: bool = False) -> None:
        self._is_complete = False
        self.jobs.start("score", work, self._note_end, failed=partial(self._fail, is_recount), cancelled=self._cancel)

    def _adopt(self, results: Results | None) -> None:
        self.results = results
        if results:
            self.state = replace(self.state, project=results.comparison.project)
            self.pairs.keep(results)
        else:
            self._is_complete = True
        self._scored, self._unscored = self.state, []

    def _show(self, results: Results | None) -> None:
        self._adopt(results)
        self.results_changed.emit()
        self._turn_if_ready()

    def _note_end(self, _: object = None) -> None:
        self._is_complete = not self._unscored and (self.results is None or self.results.has_quick_parts)

    def _cancel(self) -> None:
        attempted, self._wanted = self.project, None
        self._take_back()
        if attempted.choices != self.project.choices:
            self.announced.emit("Cancelled, so the setting was taken back. Your edits and notes are kept.")
        elif not attempted.pair.has_texts_of(self.pair):
            self.announced.emit("Cancelled, so the change to the files was taken back. Your edits and notes are kept.")

    def _fail(self, is_recount: bool, error: Exception) -> None:
        def retry(project: Project) -> None:
            self.change("lining up", project.pair.with_work_of)

        attempted = self.project
        # If counting the reviewer's work alone fails too, that work stays unscored: to try again would never end.
        if not is_recount:
            self._take_back()
        self.refused.emit(error, FailedAttempt(attempted, retry))

    def _take_back(self) -> None:
        """Return to the files and settings that have scores, with all that the reviewer has done since."""
        state, scored, results = self.state, self._scored, self.results
        if not self.pair.has_texts_of(scored.project.pair):
            pair = reduce(LanguagePair.with_work_of, self._unscored, scored.project.pair)
            state = (
                scored if pair == scored.project.pair else scored.after("your edits", scored.project.with_pair(pair))
            )
        choices = scored.project.choices
        if results and results.pending_metrics:  # they must not start again with the next edit
            measured = {metric.id for metric in results.metrics}
            choices |= {"metrics": choices["metrics"] & measured, "rank_by": results.metric.id}
        state = replace(state, project=state.project.configured(**choices))
        if state.project == scored.project:
            self.state, self._unscored = state, []
            self._note_end()
            self.project_changed.emit()
        else:
            self._enter(state, to_the_end=results is not None and results.has_quick_parts, is_recount=True)
