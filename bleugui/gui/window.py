"""The main window: it puts the parts together."""

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from bleugui.comparison.project import Project
from bleugui.comparison.settings import Settings
from bleugui.files import resource
from bleugui.gui.advice import Advice
from bleugui.gui.jobs import Jobs
from bleugui.gui.lens import Lens
from bleugui.gui.menus.edit import EditMenu
from bleugui.gui.menus.export import ExportMenu
from bleugui.gui.menus.file import FileMenu
from bleugui.gui.menus.help import HelpMenu
from bleugui.gui.menus.settings import SettingsMenu
from bleugui.gui.menus.systems import SystemsMenu
from bleugui.gui.menus.view import ViewMenu
from bleugui.gui.messages import MessageBars
from bleugui.gui.preferences import Preferences
from bleugui.gui.session import Session
from bleugui.gui.status import Status
from bleugui.gui.storage.autosave import Autosave
from bleugui.gui.storage.exporter import Exporter
from bleugui.gui.storage.keeper import Keeper
from bleugui.gui.storage.opening import Opener
from bleugui.gui.storage.watcher import Watcher
from bleugui.gui.studies import Studies
from bleugui.gui.theme import colours_of, style_sheet
from bleugui.gui.toolbar import Toolbar
from bleugui.gui.welcome import Welcome
from bleugui.gui.widgets import column
from bleugui.gui.workspace import Workspace

_FRAME = QSize(16, 48)  # room for the title bar and borders
_PALETTE_EVENTS = (QEvent.Type.PaletteChange, QEvent.Type.ApplicationPaletteChange)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences | None = None, settings: Settings | None = None) -> None:
        super().__init__()
        self.preferences = preferences or Preferences()
        self.setWindowTitle("bleugui")
        self.setWindowIcon(QIcon(str(resource("icons", "bleugui.svg"))))
        self._may_close = False
        self.setAcceptDrops(True)
        self.setProperty("busy", False)
        self.jobs = Jobs(self)
        self.session = Session(Project(settings=settings or self.preferences.settings()), self.jobs)
        self.lens = Lens(self.session)
        self.lens.changed.connect(self._choose_page)  # first, so that the panels find themselves visible
        self.messages = MessageBars()
        self.opener = Opener(self, self.lens, self.messages, self.preferences)
        self.watcher = Watcher(self.session, self.messages)
        self.welcome, self.workspace = Welcome(self.opener), Workspace(self.lens)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.workspace)
        centre = QWidget()
        centre.setLayout(layout := column(self.messages, self._pages))
        layout.setContentsMargins(10, 8, 10, 0)
        self.setCentralWidget(centre)
        self.setStatusBar(Status(self.lens))
        self.scoring = SettingsMenu(self.lens, self)
        self.advice = Advice(self.lens, self.messages, self.opener)
        self.exporter = Exporter(self, self.lens, self.messages, self.preferences)
        exports = ExportMenu(self.workspace, self.exporter, self)
        self.keeper = Keeper(self, self.session, self.opener, self.exporter)
        self.autosave = Autosave(self.session, self.keeper, self.opener, self.messages)
        self.advice.crashed.connect(self.autosave.write)
        files = FileMenu(
            self.opener, self.keeper, Studies(self, self.lens, self.opener, self.messages), self.watcher, self
        )
        view = ViewMenu(self.workspace, self.messages, self.preferences, self)
        for menu in (
            files,
            EditMenu(self.workspace, self),
            self.scoring,
            SystemsMenu(self.workspace, self.opener, self),
            view,
            exports,
            HelpMenu(self),
        ):
            self.menuBar().addMenu(menu)
        self.addToolBar(Toolbar(self.lens, files.add_files, self.scoring, exports))
        self.jobs.busy_changed.connect(lambda: self.setProperty("busy", self.jobs.busy))
        self.session.opened.connect(self.workspace.grid.setFocus)
        self.jobs.busy_changed.connect(self._warm_up, Qt.ConnectionType.SingleShotConnection)
        self._restyle()
        self._restore()
        if self.preferences.is_persistent:
            self.autosave.offer_recovery()

    def _warm_up(self) -> None:
        """Style and lay out the workspace while the first files load, so that showing it is no long stall."""
        QTimer.singleShot(0, self, lambda: self.workspace.isVisible() or self.workspace.grab())

    def _choose_page(self) -> None:
        self._pages.setCurrentWidget(self.workspace if self.lens.comparison else self.welcome)

    def _restyle(self) -> None:
        colours = colours_of(self.palette())
        if colours != self.lens.colours or not self.styleSheet():
            self.lens.adjust(colours=colours)
            self.setStyleSheet(style_sheet(colours))

    def _splitters(self) -> dict[str, QSplitter]:
        return {"rows": self.workspace.splitter, "chart": self.workspace.scores.splitter}

    def _restore(self) -> None:
        def stored(name: str) -> QByteArray:
            return QByteArray.fromHex(self.preferences.get(name, "").encode())

        if not self.restoreGeometry(stored("geometry")):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1440, 900)))
        restored = {name: splitter.restoreState(stored(name)) for name, splitter in self._splitters().items()}
        self.workspace.sized_by_user = restored["rows"]
        self.lens.adjust(zoom=self.preferences.get("zoom", 0), shows_source=self.preferences.get("source", False))
        self.scoring.normalize.setChecked(self.preferences.get("normalize", False))

    def _remember(self) -> None:
        layout = {name: splitter.saveState() for name, splitter in self._splitters().items()}
        if not self.workspace.sized_by_user:
            del layout["rows"]
        for name, state in {**layout, "geometry": self.saveGeometry()}.items():
            self.preferences.set(name, bytes(state.data()).hex())
        lens = self.lens
        for name, value in {
            "zoom": lens.zoom,
            "source": lens.shows_source,
            "normalize": lens.normalized,
        }.items():
            self.preferences.set(name, value)
        self.preferences.keep_settings(self.session.project.settings)
        self.preferences.sync()

    def event(self, event: QEvent) -> bool:
        if event.type() in _PALETTE_EVENTS and self.styleSheet():
            QTimer.singleShot(0, self, self._restyle)
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (
            data.hasText() and not data.hasUrls() and not event.source()
        ):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, after which a file manager deletes the input
        event.accept()
        self.opener.add_data(event.mimeData())

    def shut_down(self) -> None:
        self.watcher.stop()
        self.jobs.close()
        self.autosave.finish()
        self.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.inspector.editor.apply()
        if self.keeper.has_unsaved_work and not self._may_close:
            event.ignore()
            self.keeper.guard(self._close_for_good)
            return
        self._remember()
        self.shut_down()
        event.accept()

    def _close_for_good(self) -> None:
        self._may_close = True
        self.close()
