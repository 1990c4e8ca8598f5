"""Starting Qt, and keeping Python's threads and garbage collector from harming it."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from bleugui.comparison.project import Project
from bleugui.comparison.settings import Settings
from bleugui.files import write_atomically
from bleugui.gui.crashes import catch_unexpected
from bleugui.gui.pictures import png_bytes
from bleugui.gui.preferences import Preferences
from bleugui.gui.theme import apply_appearance
from bleugui.gui.window import MainWindow
from bleugui.progress import Progress

_SCREENSHOT_SIZE = (1440, 900)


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


def application(appearance: str = "system") -> QApplication:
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


def run(configure: Callable[[Settings], Settings], load: Callable[[Progress, Settings], Project] | None) -> int:
    preferences = Preferences()
    app = application(preferences.get("appearance", "system"))
    app.styleHints().colorSchemeChanged.connect(lambda: apply_appearance(preferences.get("appearance", "system")))
    window = MainWindow(preferences, configure(preferences.settings()))
    catch_unexpected(window.advice.show_error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if load:
        window.opener.open(load)
    return app.exec()


def screenshot(path: Path, project: Project | None) -> int:
    """The user's own preferences are neither read nor changed, so the picture can be reproduced."""
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every hint that it ignores
    app = application("light")
    window = MainWindow(Preferences(persistent=False))
    errors: list[Exception] = []
    window.session.refused.connect(lambda error, _: errors.append(error))
    window.resize(*_SCREENSHOT_SIZE)
    window.show()
    if project:
        window.session.open(project)
    while window.jobs.busy:
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    app.processEvents()
    picture = window.grab().toImage()
    window.shut_down()
    if errors:
        raise errors[0]
    write_atomically(path, png_bytes(picture), project.input_paths if project else ())
    return 0
