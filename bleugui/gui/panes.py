"""How the scores, the sentences and the selected sentence share the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from bleugui.gui.widgets import column, is_low

_HANDLE = 8
_WIDE = 1100  # pixels that two panes need side by side


class Panes(QSplitter):
    """One above the other. In a low window that would leave the sentences two lines, so the last goes beside them."""

    def __init__(self, scores: QWidget, filters: QWidget, sentences: QWidget, detail: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, handleWidth=_HANDLE)
        self._scores, self._detail = scores, detail
        self._beside = QSplitter(Qt.Orientation.Horizontal, handleWidth=_HANDLE)
        self._beside.addWidget(sentences)
        self._beside.setCollapsible(0, False)
        middle = QWidget()
        middle.setLayout(layout := column(filters, self._beside))
        layout.setStretch(1, 1)
        for pane in (scores, middle, detail):
            pane.setMinimumHeight(60)  # or a message bar or the editor would push the window off a small screen
            self.addWidget(pane)
        self.setCollapsible(1, False)
        self.setStretchFactor(1, 1)
        self.sized_by_user = False
        self.splitterMoved.connect(self._keep_sizes)

    @property
    def is_stacked(self) -> bool:
        return self._beside.count() == 1

    def _keep_sizes(self) -> None:
        self.sized_by_user = True

    def share(self, for_scores: int, for_detail: int) -> None:
        """Until the user drags a divider, each gets the height that it asks for, within reason."""
        if self.sized_by_user:
            return
        stacked = not (is_low(self) and self.window().width() >= _WIDE)
        if stacked != self.is_stacked:
            (self if stacked else self._beside).addWidget(self._detail)
            self._beside.setSizes([6000, 4000])
        total = self.height() - _HANDLE * (self.count() - 1)
        top = 0 if self._scores.isHidden() else min(for_scores, int(total * (0.38 if stacked else 0.44)))
        bottom = max(int(total * 0.26), min(for_detail, total // 2)) if stacked else 0
        if total - top < for_detail:
            top = 0
        self.setSizes([top, total - top - bottom, bottom][: self.count()])
