"""The Export menu."""

from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.commands import command
from bleugui.gui.exporter import Exporter
from bleugui.gui.widgets import literal
from bleugui.gui.workspace import Workspace


class ExportMenu(QMenu):
    def __init__(self, workspace: Workspace, exporter: Exporter, window: QWidget) -> None:
        super().__init__("E&xport", window)
        self._workspace, self._exporter, self._lens = workspace, exporter, workspace.lens
        self._corrected = command(
            self, "", "Ctrl+Shift+E", lambda: exporter.corrected(self._lens.system), name="export_corrected"
        )
        self._lens.changed.connect(self._present)
        self._lens.moved.connect(self._present)
        self._present()

    def _present(self) -> None:
        system = self._lens.system
        for action in self.actions():
            action.setEnabled(system is not None)
        self._corrected.setText(f"&Corrected text of {literal(system.name) if system else 'a system'}…")
