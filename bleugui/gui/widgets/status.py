"""The legend, the keys of the page that is shown, and the progress of background work."""

from collections.abc import Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from bleugui.gui.actions import keep_up
from bleugui.gui.grid.legend import Legend
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import button, label, row, unframed
from bleugui.presentation.drawing import shortened

_PATIENCE_MS = 200  # shorter work would only make the bar flash


class StatusBar(QStatusBar):
    def __init__(self, view_state: ViewState, hints: Mapping[Page, str]) -> None:
        super().__init__()
        self._view_state, jobs = view_state, view_state.document.jobs
        self._hints, self._hint, self.legend = hints, label(), Legend(view_state)
        self._task, self._bar = label(), QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self.cancel = button("Cancel", jobs.cancel, "link")
        self._working = unframed(row(self._task, self._bar, self.cancel))
        self._resume = button("Stopped before the end. Continue", view_state.document.resume, "link")
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.legend, 1)
        self.passing = label()
        self.passing.setStyleSheet("font-weight: bold; padding: 0 8px;")
        self._fading = QTimer(self, singleShot=True, interval=5000)
        self._fading.timeout.connect(self._end_passing)
        view_state.document.status.connect(self._show_passing)
        view_state.document.travelled.connect(self._end_passing)
        for widget in (self.passing, self._working, self._resume):
            self.addPermanentWidget(widget)
            widget.hide()
        self.addPermanentWidget(self._hint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # its words never widen the window
        self.setSizeGripEnabled(False)
        self.setFixedHeight(self.fontMetrics().height() + 8)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._working.show)
        jobs.busy_changed.connect(self._show_busy)
        jobs.progressed.connect(self._show_progress)
        keep_up(self._present, view_state.changed, view_state.turned)

    def _show_passing(self, text: str) -> None:
        if self._view_state.page is Page.JUDGE:  # it might name a vendor
            return
        self.passing.setText(shortened(text, 420))
        self._hint.hide()
        self.passing.show()
        self._fading.start()

    def _end_passing(self) -> None:
        self.passing.hide()
        self._hint.show()

    def _show_busy(self, busy: bool) -> None:
        self.cancel.setEnabled(self._view_state.document.jobs.can_cancel)
        self._resume.setVisible(not busy and not self._view_state.document.is_complete)
        if not busy:
            self._patience.stop()
            self._working.hide()
            self._show_progress("Working", 0)
        elif not self._patience.isActive():
            self._patience.start()

    def _show_progress(self, task: str, fraction: float) -> None:
        task = "" if self._view_state.page is Page.JUDGE else task
        self._task.setText(f"{task or 'Working'}…")
        self._bar.setValue(int(fraction * 1000))

    def _present(self) -> None:
        is_open = self._view_state.results is not None
        self.legend.setVisible(is_open and self._view_state.page not in (Page.DECISION, Page.JUDGE, Page.CHANGES))
        if self._view_state.page is Page.JUDGE:
            self._end_passing()
            self._show_progress("", 0)
        self._hint.setText(self._hints[self._view_state.page] if is_open else "")
