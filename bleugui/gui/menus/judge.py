"""The Judge menu, which is the only one while someone judges."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.analysis.blind import can_be_judged
from bleugui.analysis.results import Results
from bleugui.exports.judge_workbook import comparisons_to_judge, write_judge_workbook
from bleugui.gui.actions import command, keep_up, show_if
from bleugui.gui.controllers.exporter import Exporter
from bleugui.gui.judge.page import JudgePage
from bleugui.gui.judge.session import Session
from bleugui.gui.view_state import Page
from bleugui.progress import Progress

# Commands of other menus that name no vendor, and that a judge needs.
_BORROWED = ("save", "zoom_in", "zoom_out", "quit")


class JudgeMenu(QMenu):
    def __init__(self, page: JudgePage, exporter: Exporter, window: QWidget) -> None:
        super().__init__(window)
        self._page, self._view_state, self._exporter, self._window = page, page.view_state, exporter, window
        tip = "Score a random sample of the translations without seeing whose they are"
        self._start = command(self, "Start &judging", "Alt+Shift+J", self._begin, tip, "start_judging")
        tip = "A workbook with the sample of every language. Drop it on the window when it comes back"
        self.send = command(self, "&Send to a judge…", "Alt+Shift+W", partial(self._send, False), tip, "send_to_judge")
        tip = "A workbook with segments that nobody has scored, and only the vendors that are not ruled out"
        further = partial(self._send, True)
        self._further = command(self, "Send &further segments…", "Alt+Shift+F", further, tip, "send_further")
        self.addSeparator()
        self._while_judging = [
            command(self, "&Next segment", "PgDown", partial(page.do, Session.forward), name="judge_next"),
            command(self, "&Back", "PgUp", partial(page.do, Session.back), name="judge_back"),
            command(self, "S&kip this segment", "Shift+S", partial(page.do, Session.skip), name="judge_skip"),
            command(self, "&Mark an error in the selected words…", "M", page.mark_error, name="judge_mark"),
            command(self, "&Remove the last error", "Shift+M", page.remove_error, name="judge_unmark"),
            command(self, "Si&ze of the sample…", "Shift+Z", page.ask_size, name="judge_size"),
            command(self, "&Another judge…", "Shift+A", page.ask_judge, name="judge_name"),
        ]
        self.stop = command(self, "S&top judging", "Esc", self._view_state.stop_judging, name="stop_judging")
        self._is_judging = False
        keep_up(self._present, self._view_state.turned, self._view_state.changed)

    def _begin(self) -> None:
        self._view_state.turn_to(Page.JUDGE)
        self._page.go_on()

    def _send(self, is_further: bool) -> None:
        def write(results: Results, path: Path, progress: Progress) -> None:
            comparisons = comparisons_to_judge(results.comparison.project, progress)
            write_judge_workbook(comparisons, path, is_further=is_further)

        self._view_state.stop_judging()  # the dialog shows the vendors' folders
        advice = "Send it to your judge, and drop it on this window when it comes back."
        self._exporter.export("Send to a judge", "judging.xlsx", "Excel (*.xlsx)", write, advice=advice)

    def _present(self) -> None:
        pairs, is_judging = self._view_state.document.project.pairs, self._view_state.page is Page.JUDGE
        show_if(Page.JUDGE in self._view_state.pages and not is_judging, self._start)
        show_if(any(map(can_be_judged, pairs)), self.send)
        show_if(self.send.isVisible() and any(pair.judging for pair in pairs), self._further)
        show_if(is_judging, *self._while_judging, self.stop)
        if is_judging != self._is_judging:
            self._is_judging = is_judging
            for action in self._window.findChildren(QAction):
                if action.objectName() in _BORROWED:
                    (self.addAction if is_judging else self.removeAction)(action)
                elif action.objectName().startswith("page_"):
                    self._page.addAction(action)
