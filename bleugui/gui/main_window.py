"""The main window's frame and its empty state. It imports nothing slow, so that it can be shown at once."""

import linecache
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QStatusBar

from bleugui.errors import BleuguiError
from bleugui.files import resource
from bleugui.gui.crashes import log_unexpected
from bleugui.gui.jobs import Jobs
from bleugui.gui.pages.welcome import Welcome
from bleugui.gui.preferences import Preferences
from bleugui.gui.theme import colours_of, style_sheet
from bleugui.gui.widgets.makers import column, unframed
from bleugui.gui.widgets.messages import MessageBars

if TYPE_CHECKING:
    from bleugui.gui.contents import WindowContents

MENUS = ("&File", "&Edit", "&View", "&Review", "&Judge", "&Settings", "E&xport", "&Help")
_LATER_MENUS = ("&Review", "&Judge", "E&xport")  # they need files
_FRAME = QSize(16, 48)  # room for the title bar and borders
_PALETTE_EVENTS = (QEvent.Type.PaletteChange, QEvent.Type.ApplicationPaletteChange)
_ENGINE = ("bleugui.analysis.results", "bleugui.exports.writing", "bleugui.importing.importer")
_VIEWS = ("bleugui.gui.grid.view", "bleugui.gui.pages.workspace", "bleugui.gui.contents")


class MainWindow(QMainWindow):
    restyled = Signal()
    crashed = Signal()

    def __init__(self, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.preferences = preferences or Preferences()
        self._contents: WindowContents | None = None
        self._steps = self._assemble()
        self.setWindowTitle("bleugui")
        self.setWindowIcon(QIcon(str(resource("icons", "bleugui.svg"))))
        self.setAcceptDrops(True)
        self.setProperty("busy", False)
        self.jobs = Jobs(self)
        self.jobs.busy_changed.connect(self._show_busy)
        self.normalize = QAction("&Normalize quotes", self, checkable=True)
        self.normalize.setObjectName("normalize")
        self.normalize.setChecked(self.preferences.get("normalize", False))
        self.messages, self.pages = MessageBars(), QStackedWidget()
        self.welcome = Welcome(self.preferences, lambda: self.contents.opener)
        self.pages.addWidget(self.welcome)
        self.setCentralWidget(unframed(column(self.messages, self.pages, margin=(10, 6, 10, 0))))
        self.setStatusBar(QStatusBar(sizeGripEnabled=False))
        self.statusBar().setFixedHeight(self.fontMetrics().height() + 8)
        for title in MENUS:
            self.menuBar().addAction(title).setVisible(title not in _LATER_MENUS)
        self.menuBar().installEventFilter(self)
        self.colours = colours_of(self.palette())
        self.setStyleSheet(style_sheet(self.colours))
        if not self.restoreGeometry(self.preferences.get_bytes("geometry")):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 900)))

    @property
    def contents(self) -> "WindowContents":
        self.complete()
        assert self._contents is not None
        return self._contents

    def _assemble(self) -> Iterator[object]:
        """All that needs the engine, in steps short enough to keep the window responsive."""
        yield from map(import_module, _VIEWS)  # not on a worker: PySide sets up each class on its first use
        from bleugui.gui.contents import WindowContents

        yield (contents := WindowContents(self))
        yield from contents.move_in()
        self.menuBar().removeEventFilter(self)
        self._contents = contents
        yield contents
        yield from contents.warm_up()

    def prepare(self) -> None:
        """Complete the window while the user is still choosing files."""

        def step(_: object) -> None:
            if next(self._steps, None):
                self.jobs.start("prepare", lambda job: job.give_way(), step)
            else:
                linecache.clearcache()  # PySide reads the source of every imported module, and this keeps 15 MB

        self.jobs.start("prepare", lambda _: list(map(import_module, _ENGINE)), step)

    def complete(self) -> None:
        """A click, a key or a drop may come before `prepare` is done."""
        while self._contents is None and next(self._steps, None):
            pass

    def show_unexpected(self, error: BaseException) -> None:
        if isinstance(error, BleuguiError):
            self.messages.post(str(error), topic="error")
            return
        self.messages.post(
            f"Something went wrong ({type(error).__name__}: {error}). Your work is still here. "
            f"The details are in {log_unexpected(error)}.",
            topic="crash",
        )
        self.crashed.emit()

    def _show_busy(self, busy: bool) -> None:
        self.setProperty("busy", busy)

    def _restyle(self) -> None:
        if (colours := colours_of(self.palette())) != self.colours:
            self.colours = colours
            self.restyled.emit()
            self.setStyleSheet(style_sheet(colours))

    def event(self, event: QEvent) -> bool:
        if event.type() in _PALETTE_EVENTS and self.styleSheet():
            QTimer.singleShot(0, self, self._restyle)
        elif event.type() == QEvent.Type.ShortcutOverride:  # comes before the shortcuts are looked up
            self.complete()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.complete()
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        is_text = data.hasText() and not data.hasUrls() and not event.source()
        if is_text or any(url.isLocalFile() for url in data.urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, after which a file manager deletes the input
        event.accept()
        self.contents.opener.add_data(event.mimeData())

    def shut_down(self) -> None:
        self.jobs.close()
        if self._contents:
            self._contents.shut_down()
        self.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._contents and not self._contents.agree_to_close():
            event.ignore()
            return
        self.preferences.set_bytes("geometry", self.saveGeometry())
        self.preferences.set("normalize", self.normalize.isChecked())
        self.preferences.sync()
        self.shut_down()
        event.accept()
