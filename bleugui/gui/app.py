"""Starting Qt, and keeping Python's threads and garbage collector from harming it."""

import ctypes
import gc
import signal
import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from bleugui.gui.main_window import MainWindow
from bleugui.gui.preferences import Preferences
from bleugui.gui.theme import apply_appearance

_M_ARENA_MAX = -8  # in glibc's malloc.h


class _Collector(QObject):
    """Collects on the window's thread only: a widget destroyed from a worker would crash the program."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._busy_ticks = 0
        gc.disable()
        timer = QTimer(self, interval=100)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        young, middle, old = gc.get_count()
        if threading.active_count() > 1:
            self._busy_ticks += 1
            return
        if self._busy_ticks > 10:
            gc.freeze()  # what long work leaves behind is large and alive, and walking it would stall the window
        elif young > 2000:
            if old > 100:
                gc.unfreeze()
            gc.collect(2 if old > 100 else 1 if middle > 3 else 0)
        self._busy_ticks = 0


def _share_one_heap() -> None:
    """Linux gives each thread a heap, and keeps what it frees from the others: 60 MB in a large comparison."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def application(appearance: str = "system") -> QApplication:
    _share_one_heap()
    app = QApplication.instance() or QApplication(["bleugui"])
    assert isinstance(app, QApplication)
    if not app.findChild(_Collector):
        app.setApplicationName("bleugui")
        app.setStyle("Fusion")
        font = app.font()
        font.setPointSizeF(max(font.pointSizeF(), 10))
        app.setFont(font)
        _Collector(app)
        sys.setswitchinterval(0.0005)  # so that a busy worker hands the interpreter back quickly
    apply_appearance(appearance)
    return app


def run(begin: Callable[[MainWindow], None] | None = None) -> int:
    """`begin` applies what the command line asks for."""
    preferences = Preferences()
    app = application(preferences.get("appearance", "system"))
    app.styleHints().colorSchemeChanged.connect(lambda: apply_appearance(preferences.get("appearance", "system")))
    window = MainWindow(preferences)
    sys.excepthook = lambda _kind, error, _trace: window.show_unexpected(error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if begin:
        begin(window)
    else:
        app.processEvents()  # painted first, so that loading does not compete with it
    window.prepare()
    return app.exec()
