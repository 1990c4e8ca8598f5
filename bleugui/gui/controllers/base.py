"""What every controller works with."""

from PySide6.QtCore import QObject

from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import ViewState


class Controller(QObject):
    def __init__(self, window: MainWindow, view_state: ViewState) -> None:
        super().__init__(window)
        self._window, self._messages, self._preferences = window, window.messages, window.preferences
        self._view_state, self._document = view_state, view_state.document
