"""A part of the window that redraws from the lens, but only while it can be seen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bleugui.comparison.comparison import Comparison
from bleugui.gui.lens import Lens


class Panel(QWidget):
    def __init__(self, lens: Lens, *, follows_moves: bool = False) -> None:
        super().__init__()
        self.lens = lens
        lens.changed.connect(self.refresh)
        if follows_moves:
            lens.moved.connect(self.refresh)

    def refresh(self) -> None:
        if self.lens.comparison is not None and self.isVisibleTo(self.window()):
            self.present(self.lens.comparison)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def present(self, comparison: Comparison) -> None:
        raise NotImplementedError
