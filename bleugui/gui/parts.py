"""Everything in the main window that needs the engine, put together."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import QMenu

from bleugui.comparison.highlights import show_alone
from bleugui.comparison.project import Project
from bleugui.gui.advice import Advice
from bleugui.gui.grid.cell import CellLayout
from bleugui.gui.lens import Lens
from bleugui.gui.menus.edit import EditMenu
from bleugui.gui.menus.export import ExportMenu
from bleugui.gui.menus.file import FileMenu
from bleugui.gui.menus.help import HelpMenu
from bleugui.gui.menus.settings import SettingsMenu
from bleugui.gui.menus.systems import SystemsMenu
from bleugui.gui.menus.view import ViewMenu
from bleugui.gui.pictures import chart_image
from bleugui.gui.session import Session
from bleugui.gui.status import Status
from bleugui.gui.storage.autosave import Autosave
from bleugui.gui.storage.exporter import Exporter
from bleugui.gui.storage.keeper import Keeper
from bleugui.gui.storage.opening import Opener
from bleugui.gui.storage.remembered import keep_settings, stored_settings
from bleugui.gui.storage.watcher import Watcher
from bleugui.gui.studies import Studies
from bleugui.gui.toolbar import Toolbar
from bleugui.gui.workspace import Workspace
from bleugui.reports.charts import Frame, precision_chart
from bleugui.reports.markup import marked

if TYPE_CHECKING:
    from bleugui.gui.window import MainWindow


class Parts(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._may_close = window, False
        messages, preferences = window.messages, window.preferences
        self.session = Session(Project(settings=stored_settings(preferences)), window.jobs)
        self.lens = Lens(self.session)
        self.lens.changed.connect(self._choose_page)  # first, so that panels which have gone are not redrawn
        self.opener = Opener(window, self.lens, messages, preferences)
        self.watcher = Watcher(self.session, messages)
        self.workspace = Workspace(self.lens)
        self.advice = Advice(self.lens, messages, self.opener.reviser, window.show_unexpected)
        self.exporter = Exporter(window, self.lens, messages, preferences)
        self.keeper = Keeper(window, self.session, self.opener, self.exporter)
        self.autosave = Autosave(self.session, self.keeper, self.opener, messages)

    def move_in(self) -> Iterator["Parts"]:
        """In two steps, each short enough not to stall the window."""
        window = self._window
        window.pages.addWidget(self.workspace)
        window.setStatusBar(Status(self.lens))
        yield self
        self._toolbar = self._add_menus()
        self._toolbar.hide()
        window.addToolBar(self._toolbar)
        window.crashed.connect(self.autosave.write)
        window.restyled.connect(self._recolour)
        window.normalize.toggled.connect(self._normalize)
        self.session.opened.connect(self.workspace.grid.setFocus)
        self._restore()
        if window.preferences.is_persistent:
            self.autosave.offer_recovery()

    def _add_menus(self) -> Toolbar:
        """Returns the toolbar, which leads to some of them."""
        window, workspace = self._window, self.workspace
        studies = Studies(window, self.lens, self.opener, window.messages)
        files = FileMenu(self.opener, self.keeper, studies, self.watcher, window)
        scoring = SettingsMenu(self.lens, window.normalize, window)
        exports = ExportMenu(workspace, self.exporter, window)
        menus: list[QMenu] = [
            files,
            EditMenu(workspace, window),
            scoring,
            SystemsMenu(workspace, self.opener.reviser, window),
            ViewMenu(workspace, window.messages, window.preferences, window),
            exports,
            HelpMenu(window),
        ]
        for title, menu in zip(window.menuBar().actions(), menus, strict=True):
            menu.setTitle(title.text())
            window.menuBar().removeAction(title)
            window.menuBar().addMenu(menu)
        return Toolbar(self.lens, files.add_files, scoring, exports)

    def warm_up(self) -> Iterator["Parts"]:
        """Do unseen what is slow only the first time: styling, loading fonts, and PySide's setting up of classes."""
        colours, sample = self.lens.colours, show_alone("„Aa“")
        self.workspace.grab()
        yield self
        picture = chart_image(precision_chart([], Frame(300)))
        with QPainter(picture) as painter:
            CellLayout(sample, self.workspace.font(), 100, False).paint(painter, colours)
        QTextDocument().setHtml(marked(sample, colours))
        yield self

    def _choose_page(self) -> None:
        if self.lens.comparison is None:
            self._toolbar.hide()
            self._window.pages.setCurrentWidget(self._window.welcome)
        elif self._window.pages.currentWidget() is not self.workspace:
            # Filling it, laying it out and painting it get a turn each: at once, they would be a stall.
            QTimer.singleShot(0, self, self._show_workspace)

    def _show_workspace(self) -> None:
        if self.lens.comparison:
            self._window.setUpdatesEnabled(False)
            QTimer.singleShot(0, self, lambda: self._window.setUpdatesEnabled(True))
            self._toolbar.show()
            self._window.pages.setCurrentWidget(self.workspace)
            self.workspace.grid.setFocus()

    def _recolour(self) -> None:
        self.lens.adjust(colours=self._window.colours)

    def _normalize(self, normalized: bool) -> None:
        self.lens.adjust(normalized=normalized)

    def _restore(self) -> None:
        window, stored = self._window, self._window.preferences
        self.workspace.panes.restore(stored.get_bytes)
        self.workspace.scores.splitter.restoreState(stored.get_bytes("chart"))
        self.lens.adjust(
            colours=window.colours,
            normalized=window.normalize.isChecked(),
            zoom=stored.get("zoom", 0),
            shows_source=stored.get("source", False),
        )

    def _remember(self) -> None:
        preferences, workspace = self._window.preferences, self.workspace
        for name, state in {**workspace.panes.dragged, "chart": workspace.scores.splitter.saveState()}.items():
            preferences.set_bytes(name, state)
        preferences.set("zoom", self.lens.zoom)
        preferences.set("source", self.lens.shows_source)
        keep_settings(preferences, self.session.project.settings)

    def agree_to_close(self) -> bool:
        """With unsaved work, the user is asked first, and their answer closes the window."""
        self.session.collecting.emit()
        if self.keeper.has_unsaved_work and not self._may_close:
            self.keeper.guard(self._close_for_good)
            return False
        self._remember()
        return True

    def _close_for_good(self) -> None:
        self._may_close = True
        self._window.close()

    def shut_down(self) -> None:
        self.watcher.stop()
        self.autosave.finish()
