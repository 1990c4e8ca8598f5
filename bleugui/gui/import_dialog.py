"""Saying which file is what."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLineEdit, QWidget

from bleugui.corpus import Column, Role
from bleugui.gui.widgets import STRETCH, button, choice, column, label, row


class ImportDialog(QDialog):
    def __init__(self, columns: Sequence[Column], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Which file is what?")
        self._rows: list[tuple[Column, QComboBox, QLineEdit]] = []
        grid = QGridLayout()
        for place, given in enumerate(columns):
            roles = [*((role.capitalize(), role.value) for role in Role), ("Ignore", None)]
            self._rows.append((given, choice(f"Role of {given.name}", roles, given.role), QLineEdit(given.name)))
            for at, widget in enumerate((label(given.file), *self._rows[-1][1:])):
                grid.addWidget(widget, place, at)
        buttons = row(STRETCH, button("Cancel", self.reject), button("Compare", self.accept, "primary"))
        self.setLayout(column(grid, buttons, margin=12))

    @property
    def columns(self) -> list[Column]:
        return [
            replace(given, role=Role(role.currentData()), name=name.text())
            for given, role, name in self._rows
            if role.currentData()
        ]
