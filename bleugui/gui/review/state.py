"""Where the user is in the queue, and what each decision does to that."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, Signal

from bleugui.analysis.queue import Queue, group_of
from bleugui.analysis.review_sample import sample_rows
from bleugui.analysis.scorecard import Scorecard, read_rows, scorecard_of
from bleugui.analysis.search import spans_in
from bleugui.gui.view_state import Page, ViewState
from bleugui.model.annotation import Reply, Status
from bleugui.model.corpus import Document
from bleugui.model.reviewed import ReviewedFinding


class Listed(Enum):
    OPEN = "Open"
    CONFIRMED = "Confirmed"
    FIXED = "Fixed"
    DISMISSED = "Dismissed"
    NOTED = "With a note"
    ALL = "All"
    REPLIED = "With a reply"
    SAMPLE = "Sample"  # its segments are listed, rather than findings

    def takes(self, task: ReviewedFinding) -> bool:
        if self in (Listed.OPEN, Listed.SAMPLE):
            return task.needs_decision
        if self is Listed.REPLIED:
            return task.reply is not None
        return bool(task.note) if self is Listed.NOTED else self is Listed.ALL or task.status is Status[self.name]


class QueueState(QObject):
    """The sentence and the system are the view state's. This adds the task within them."""

    changed = Signal()  # the tasks that are listed
    moved = Signal()

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self._view_state = view_state
        self.queue: Queue | None = None
        self.scorecard: Scorecard | None = None  # once all checks have run
        self.sample: list[int] = []  # its rows
        self.read: set[int] = set()
        self.shown, self.search = Listed.OPEN, ""
        self._document_key: str | None = None  # of the one that the list is narrowed to
        self.tasks: list[ReviewedFinding] = []
        self._key: tuple[str, int, int] | None = None
        self._just_done: set[tuple[str, int, int]] = set()  # they stay listed, so that the list does not jump
        self._waiting: list[Callable[[], object]] = []
        self._waiting_at: object = None
        self._is_catching_up = self._has_begun = False
        self._disputes: set[Reply | None] = set()  # those that the user has been shown
        view_state.changed.connect(self._follow)
        view_state.moved.connect(self._follow)
        view_state.turned.connect(self._arrive)
        view_state.document.pair_changed.connect(self._start_afresh)

    @property
    def task(self) -> ReviewedFinding | None:
        """The chosen one, if it is in the current sentence, or else that sentence's first."""
        row = self._view_state.row
        tasks = self.queue.at(row) if self.queue and row is not None else []
        by_key = (task for task in tasks if task.key == self._key)
        return next(chain(by_key, filter(self._is_listed, tasks), tasks), None)

    @property
    def in_sample(self) -> bool:
        return self.shown is Listed.SAMPLE

    @property
    def document(self) -> Document | None:
        """The one that the list is narrowed to, if any."""
        documents = self.queue.findings.corpus.documents if self.queue and self._document_key is not None else ()
        return next((each for each in documents if each.key == self._document_key), None) if documents[1:] else None

    def in_document(self, tasks: Iterable[ReviewedFinding]) -> list[ReviewedFinding]:
        document = self.document
        return [task for task in tasks if document is None or task.row in document.rows]

    def like(self, task: ReviewedFinding) -> list[ReviewedFinding]:
        """Returns those that a decision on all like it is for. It never reaches beyond the chosen document."""
        return self.in_document(self.queue.groups.get(group_of(task), ()) if self.queue else ())

    def _is_listed(self, task: ReviewedFinding) -> bool:
        if not (self.shown.takes(task) or task.key in self._just_done):
            return False
        if not self.search:
            return True
        texts = task.text, task.note, task.title, task.reply.comment if task.reply else ""
        return any(spans_in(text, self.search) for text in texts)

    def _start_afresh(self) -> None:
        self.scorecard, self.sample, self.read = None, [], set()
        self.queue, self._key, self.shown, self.search = None, None, Listed.OPEN, ""
        self._just_done, self._waiting, self._has_begun = set(), [], False
        self._document_key = None

    def _follow(self) -> None:
        view_state = self._view_state
        if view_state.page is not Page.REVIEW:
            self._catch_up()
            return
        system, earlier = view_state.system, self.queue
        findings = view_state.results.findings_of(system) if view_state.results and system else None
        if findings is not (earlier.findings if earlier else None):
            is_same_system = bool(earlier and findings and earlier.findings.system.key == findings.system.key)
            self.queue = Queue(findings, earlier) if findings else None
            self._just_done = self._just_done if is_same_system else set()
            self._score()
            self._list()
            if earlier and findings and not is_same_system:
                self._go_to_first()
            self._turn_to_new_disputes()
        self._follow_to_document()
        self.moved.emit()
        self._catch_up()

    def _turn_to_new_disputes(self) -> None:
        """They would be lost among the open findings."""
        queue = self.queue
        rows = queue.findings.rows_annotated(lambda each: each.reply) if queue else []
        disputes = {each.reply for row in rows if queue for each in queue.at(row) if each.is_disputed}
        if not disputes <= self._disputes:
            self._disputes |= disputes
            self._document_key, self._key = None, None
            self.narrow(Listed.REPLIED, "")

    def _score(self) -> None:
        results = self._view_state.results
        self.scorecard, self.sample, self.read = None, [], set()
        if self.queue and results:
            findings = self.queue.findings
            self.sample, self.read = sample_rows(findings), read_rows(findings)
            if results.has_all_findings:
                self.scorecard = scorecard_of(findings, results.comparison.settings.contract)
            if self.in_sample and not self.sample:
                self.shown = Listed.OPEN

    def _follow_to_document(self) -> None:
        """The list is of the sentence's own document, when the user has gone to one in another."""
        document, row = self.document, self._view_state.row
        if self.queue and document and row is not None and row not in document.rows:
            self._document_key = self.queue.findings.corpus.document_at(row).key
            self._list()

    @property
    def _where(self) -> object:
        view_state = self._view_state
        return view_state.page, view_state.system.key if view_state.system else None, view_state.row, self._key

    def _catch_up(self) -> None:
        """Keys that wait were meant for the place where they were pressed, and must decide nothing elsewhere."""
        if self._is_catching_up or not self._waiting:
            return
        if self._where != self._waiting_at:
            self._waiting = []
            self._view_state.document.status.emit("You moved on before your last keys took effect, so they did not.")
        self._is_catching_up = True
        try:
            while self._waiting and self._is_current:
                self._waiting.pop(0)()
        finally:
            self._is_catching_up, self._waiting_at = False, self._where

    def _list(self) -> None:
        self.tasks = [] if self.in_sample else list(filter(self._is_listed, self.in_document(self.queue or ())))
        self.changed.emit()

    def _arrive(self, keeps_sentence: bool) -> None:
        self._just_done = set()
        if self._view_state.page is Page.REVIEW and not (keeps_sentence or self._has_begun):
            self._pass_over_a_clean_leader()
        self._follow()
        if self._view_state.page is Page.REVIEW:
            self._has_begun = True
            self._list()
            if not keeps_sentence and not (self.task and self.task.key == self._key):
                self._go_to_first()
            self.moved.emit()

    def _pass_over_a_clean_leader(self) -> None:
        """The leader is selected by default, but a review begins where there is work."""
        results, systems = self._view_state.results, self._view_state.systems
        if not (results and results.findings and systems and self._view_state.system is systems[0]):
            return
        found = (results.findings[system.key] for system in systems)
        with_work = (own.system for own in found if own.count() or own.critical_count or own.system.text.edits)
        self._view_state.move(system=next(with_work, systems[0]).key)

    def _go_to_first(self) -> None:
        if self.in_sample and self.sample:
            self._view_state.move(next((row for row in self.sample if row not in self.read), self.sample[0]))
        elif self.tasks:
            chosen = (task for task in self.tasks if task.key == self._key)
            disputed = (task for task in self.tasks if task.is_disputed and self.shown is Listed.REPLIED)
            self.choose(next(chain(chosen, disputed, self.tasks)))

    def choose(self, task: ReviewedFinding) -> None:
        self._key = task.key
        if task.row == self._view_state.row:
            self.moved.emit()
        else:
            self._view_state.move(task.row)

    def narrow(self, shown: Listed, search: str) -> None:
        if shown is Listed.SAMPLE and not self.sample:
            self._view_state.document.status.emit("No sample has been drawn for this vendor.")
            return
        self.shown, self.search, self._just_done = shown, search, set()
        self._list()
        self._go_to_first()
        self.moved.emit()

    def show_document(self, key: str | None) -> None:
        """Narrow the list to one document, or with `None` list them all again."""
        self._document_key = key
        self._just_done = set()
        self._list()
        if self.tasks:
            self._go_to_first()
        elif document := self.document:
            self._view_state.move(document.rows.start)
        self.moved.emit()

    def step_document(self, step: int) -> None:
        """All documents together come before the first."""
        documents = self.queue.findings.corpus.documents if self.queue else ()
        if len(documents) > 1:
            keys = [None, *(each.key for each in documents)]
            place = keys.index(self._document_key) if self._document_key in keys else 0
            self.show_document(keys[(place + step) % len(keys)])

    def step(self, step: int) -> None:
        if self._waiting and not self._is_catching_up:
            self._waiting.append(partial(self.step, step))
        elif self.in_sample:
            row = self._view_state.row or 0
            self._view_state.move(next((each for each in self.sample[::step] if (each - row) * step > 0), row))
        elif self.tasks:
            keys, task = [task.key for task in self.tasks], self.task
            place = keys.index(task.key) + step if task and task.key in keys else 0
            self.choose(self.tasks[min(max(place, 0), len(keys) - 1)])

    def stay_on(self, task: ReviewedFinding) -> None:
        """It stays chosen and listed, although a decision takes it out of what is shown."""
        self._key = task.key
        self._just_done.add(task.key)

    def _tasks_after(self, current: ReviewedFinding | None) -> list[ReviewedFinding]:
        """Returns those that may come next, in order, and round to the start for any that were skipped."""
        if current is None:
            return list(filter(self.shown.takes, self.tasks))
        if self.in_sample and self.queue:  # the rest of the segment is still to be read
            return [task for task in self.queue.at(current.row) if task.needs_decision]
        after = next((place + 1 for place, task in enumerate(self.tasks) if task.key == current.key), 0)
        tasks = [task for task in self.tasks[after:] if self.shown.takes(task)]
        tasks += [task for task in self.tasks[:after] if task.needs_decision]
        return [task for task in tasks if task.is_disputed] if current.is_disputed else tasks

    def move_past(self, done: list[ReviewedFinding]) -> None:
        """On to the next open task after these."""
        keys, current = {task.key for task in done}, self.task
        if len(keys) == 1:
            self._just_done |= keys
        if following := next((task for task in self._tasks_after(current) if task.key not in keys), None):
            self.choose(following)
        elif current:
            self._key = current.key

    @property
    def _is_current(self) -> bool:
        document = self._view_state.document
        return self.queue is not None and self.queue.findings.review is document.pair.review_of(
            self.queue.findings.system.key
        )

    def when_current(self, action: Callable[[], object]) -> None:
        """A key that is pressed before the last decision has been checked waits its turn, so none is lost."""
        self._view_state.document.collecting.emit()
        if self.queue is None:
            self._view_state.document.status.emit("The text is still being checked.")
        elif self._is_current and not self._waiting:
            action()
        else:
            self._waiting.append(action)
            self._waiting_at = self._where

    @property
    def place(self) -> dict[str, str | int]:
        return {"queue": self.shown.name, "queue search": self.search}

    def return_to(self, place: Mapping[str, str | int]) -> None:
        self.shown = Listed.__members__.get(str(place.get("queue")), Listed.OPEN)
        self.search = str(place.get("queue search", ""))
        self._list()
