"""Reading segment by segment: drawing a random sample, and saying that a segment has been read."""

from collections.abc import Callable
from itertools import chain

from PySide6.QtWidgets import QWidget

from bleugui.analysis.editing import Editor
from bleugui.analysis.findings import Findings
from bleugui.analysis.review_sample import SMALLEST_SAMPLE, draw_sample
from bleugui.gui.dialogs.base import ask_number
from bleugui.gui.review.state import Listed, QueueState
from bleugui.gui.view_state import ViewState
from bleugui.model.review import Reading
from bleugui.presentation.places import place_in_words
from bleugui.wording import counted

_USUAL_SAMPLE, _SIZES = 1000, range(SMALLEST_SAMPLE, 1_000_001, SMALLEST_SAMPLE)  # words
_QUESTION = "Whole segments are drawn at random, the same for each vendor.\nHow many words do you want to read?"
_ANOTHER_SIZE = "A larger sample includes this one, so nothing is read twice.\nHow many words do you want to read?"


class Reader:
    def __init__(self, view_state: ViewState, state: QueueState, parent: QWidget) -> None:
        self._view_state, self._document, self._state, self._parent = view_state, view_state.document, state, parent

    def _on_segment(self, action: Callable[[Findings, int], object]) -> None:
        def run() -> None:
            if self._state.queue and self._view_state.row is not None:
                action(self._state.queue.findings, self._view_state.row)

        self._state.when_current(run)

    def _mark(self, findings: Findings, row: int, reading: Reading | None) -> None:
        place = place_in_words(findings.corpus, findings.system, row)
        change = Editor(findings.corpus, findings.system).mark_read([row], reading)
        self._document.change(f"marking {place} as {'read' if reading else 'unread'}", change)

    def mark_read(self) -> None:
        """Then on to the next that is unread, in the sample if that is listed and otherwise in the text."""

        def run(findings: Findings, row: int) -> None:
            state = self._state
            rows, read = state.sample if state.in_sample else range(len(findings.corpus)), state.read
            still_open = sum(each.counts and each.needs_decision for each in findings.reviewed_at(row))
            self._mark(findings, row, Reading.READ)
            onwards = chain((each for each in rows if each > row), (each for each in rows if each < row))
            if (following := next((each for each in onwards if each not in read), None)) is None:
                self._document.status.emit(f"You have read the whole {'sample' if state.in_sample else 'text'}.")
                return
            self._view_state.move(following)
            if still_open:
                left = counted(still_open, "open finding")
                self._document.status.emit(f"Marked as read, with {left}. Only what you confirm is in the score.")

        self._on_segment(run)

    def mark_unread(self) -> None:
        self._on_segment(lambda findings, row: self._mark(findings, row, None))

    def ask_for_sample(self) -> None:
        if (system := self._view_state.system) is None:
            return

        def draw(words: int) -> None:
            self._document.change("drawing a sample", draw_sample(system.key, words))
            self._state.when_current(lambda: self._state.narrow(Listed.SAMPLE, ""))

        sample = self._document.pair.review_of(system.key).sample
        question, words = (_ANOTHER_SIZE, sample.words) if sample else (_QUESTION, _USUAL_SAMPLE)
        ask_number(self._parent, "Random sample", question, _SIZES, words, draw)
