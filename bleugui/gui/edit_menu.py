"""The Edit menu."""

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from bleugui.gui.commands import command
from bleugui.gui.widgets import literal
from bleugui.gui.workspace import Workspace


class EditMenu(QMenu):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__("&Edit", window)
        self._workspace, self._lens, self._session = workspace, workspace.lens, workspace.lens.session
        self._undo = command(self, "&Undo", "Ctrl+Z", self._session.undo, name="undo")
        self._redo = command(self, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", self._session.redo, name="redo")
        command(self, "&Copy the sentence", "Ctrl+Shift+C", self._copy)
        self._session.project_changed.connect(self._present)
        self._present()

    def _copy(self) -> None:
        if (index := self._workspace.grid.currentIndex()).isValid():
            QApplication.clipboard().setText(index.data())

    def _present(self) -> None:
        state = self._session.state
        for action, verb, steps in ((self._undo, "&Undo", state.undo), (self._redo, "&Redo", state.redo)):
            action.setEnabled(bool(steps))
            action.setText(f"{verb} {literal(steps[-1][0])}" if steps else verb)
