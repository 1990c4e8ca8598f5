"""A strip beside the grid that shows where the marks differ from the reference's."""

import numpy as np
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bleugui.gui.grid.cell import colour
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import tooltip

_FEWEST_ROWS = 8


class DifferenceStrip(QWidget):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self._view_state = view_state
        self.setFixedWidth(9)
        self.setAccessibleName("Overview of differences")
        self.setToolTip(tooltip("Segments whose marks differ from the reference's. Click to go there."))
        view_state.changed.connect(self.update)
        view_state.moved.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        view_state, count, height = self._view_state, len(self._view_state.rows), self.height()
        differences = view_state.differences()
        # Where every row differs, or all are in view, it would only look like a second scroll bar.
        if count < _FEWEST_ROWS or differences.all():
            return
        bands = min(count, max(height // 2, 1))
        shares = np.bincount(np.flatnonzero(differences) * bands // count, minlength=bands) * bands / count
        shades = np.where(shares > 0, 0.12 + 0.3 * shares.clip(max=1), 0).round(2)
        with QPainter(self) as painter:
            for band, shade in enumerate(shades.tolist()):
                if shade:
                    top, bottom = band * height // bands, (band + 1) * height // bands
                    painter.fillRect(2, top, 5, bottom - top, colour(view_state.colours.shade(shade)))
            if (position := view_state.position) is not None:
                painter.fillRect(0, position * height // count, 9, 3, colour(view_state.colours.accent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rows, places = self._view_state.rows, np.flatnonzero(self._view_state.differences())
        if len(places):
            wanted = event.position().y() / self.height() * len(rows)
            self._view_state.move(int(rows[places[np.abs(places - wanted).argmin()]]))
