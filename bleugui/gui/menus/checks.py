"""Switching the checks on and off. One that cannot run says why."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from bleugui.checks.catalog import CHECKS
from bleugui.gui.actions import switch
from bleugui.gui.open_project import OpenProject
from bleugui.gui.widgets.makers import literal
from bleugui.quotes.kinds import CHECK_ID

_KEYS = "1234567890ABCDEFGHIJ"


class ChecksMenu(QMenu):
    def __init__(self, document: OpenProject, window: QWidget) -> None:
        super().__init__("&Checks", window)
        self._document = document
        self._switches = {
            check: switch(self, "", f"F11, {key}", partial(self._switch, check.id), check.meaning, f"check_{check.id}")
            for key, check in zip(_KEYS, (check for check in CHECKS if check.id != CHECK_ID), strict=False)
        }
        self.aboutToShow.connect(self._describe)
        document.project_changed.connect(self._present)
        self._describe()
        self._present()

    def _switch(self, name: str, enabled: bool) -> None:
        off = self._document.project.settings.checks_off
        self._document.configure(checks_off=off - {name} if enabled else off | {name})

    def _describe(self) -> None:
        context = self._document.results.context if self._document.results else None
        for check, action in self._switches.items():
            obstacle = check.obstacle(context) if context else ""
            action.setText(literal(f"{check.label} (not run): {obstacle}" if obstacle else check.label))

    def _present(self) -> None:
        for check, action in self._switches.items():
            action.setChecked(check.id not in self._document.project.settings.checks_off)
