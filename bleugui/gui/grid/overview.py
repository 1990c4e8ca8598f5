"""A strip beside the grid that shows where the marks differ from the reference's."""

import numpy as np
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bleugui.gui.lens import Lens
from bleugui.gui.widgets import tooltip


class Overview(QWidget):
    def __init__(self, lens: Lens) -> None:
        super().__init__()
        self._lens = lens
        self.setFixedWidth(9)
        self.setAccessibleName("Overview of differences")
        self.setToolTip(tooltip("Sentences whose marks differ from the reference's. Click to go there."))
        lens.changed.connect(self.update)
        lens.moved.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        lens, count = self._lens, len(self._lens.rows)
        if not count:
            return
        bands = min(count, max(self.height() // 2, 1))
        share = np.bincount(np.flatnonzero(lens.differences()) * bands // count, minlength=bands) * bands / count
        with QPainter(self) as painter:
            for band in np.flatnonzero(share).tolist():
                top, bottom = band * self.height() // bands, (band + 1) * self.height() // bands
                painter.fillRect(2, top, 5, bottom - top, QColor(lens.colours.shade(0.12 + 0.3 * min(share[band], 1))))
            if (position := lens.position) is not None:
                painter.fillRect(0, position * self.height() // count, 9, 3, QColor(lens.colours.accent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rows, places = self._lens.rows, np.flatnonzero(self._lens.differences())
        if len(places):
            wanted = event.position().y() / self.height() * len(rows)
            self._lens.move(int(rows[places[np.abs(places - wanted).argmin()]]))
