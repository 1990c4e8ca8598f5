"""A part of the window that redraws from the view state, but only while it can be seen."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bleugui.analysis.results import Results
from bleugui.gui.view_state import ViewState
from bleugui.progress import Progress

T = TypeVar("T")


class Panel(QWidget):
    hint = ""  # a page's keys, for the status bar

    def __init__(self, view_state: ViewState, *, follows_moves: bool = False) -> None:
        super().__init__()
        self.view_state = view_state
        self._asked: object = None
        self._answer: list[Any] = []
        view_state.changed.connect(self.refresh)
        if follows_moves:
            view_state.moved.connect(self.refresh)

    def refresh(self) -> None:
        if self.view_state.results is not None and self.isVisibleTo(self.window()):
            self.present(self.view_state.results)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def work_out(self, question: object, work: Callable[[Progress], T], show: Callable[[T], None]) -> None:
        """Show something that takes a while. It is worked out again only when the question changes."""
        jobs, lane = self.view_state.document.jobs, type(self).__name__

        def answered(answer: T) -> None:
            self._answer = [answer]
            show(answer)

        if question != self._asked:
            self._asked, self._answer = question, []
            jobs.start(lane, lambda job: work(job.progress), answered)
        elif self._answer:
            show(self._answer[0])

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._answer and not event.spontaneous():
            self._asked = None
            self.view_state.document.jobs.drop(type(self).__name__)

    def present(self, results: Results) -> None:
        raise NotImplementedError
