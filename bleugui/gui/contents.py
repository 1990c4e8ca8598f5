"""Everything in the main window that needs the engine, put together."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import QMenu

from bleugui.analysis.blind import can_be_judged
from bleugui.gui.actions import keep_up, show_if
from bleugui.gui.controllers.autosave import Autosave
from bleugui.gui.controllers.corrections import Corrections
from bleugui.gui.controllers.exporter import Exporter
from bleugui.gui.controllers.notice_bars import NoticeBars
from bleugui.gui.controllers.opener import Opener
from bleugui.gui.controllers.remembered import Places, keep_settings, stored_settings
from bleugui.gui.controllers.saver import Saver
from bleugui.gui.controllers.watcher import Watcher
from bleugui.gui.grid.cell import CellFrame, CellLayout
from bleugui.gui.judge.blinds import Blinds
from bleugui.gui.main_window import MainWindow
from bleugui.gui.menus.edit import EditMenu
from bleugui.gui.menus.export import ExportMenu
from bleugui.gui.menus.file import FileMenu
from bleugui.gui.menus.help import HelpMenu
from bleugui.gui.menus.judge import JudgeMenu
from bleugui.gui.menus.review import ReviewMenu
from bleugui.gui.menus.settings import SettingsMenu
from bleugui.gui.menus.systems import SystemsMenu
from bleugui.gui.menus.view import ViewMenu
from bleugui.gui.open_project import OpenProject
from bleugui.gui.pages.workspace import Workspace
from bleugui.gui.pictures import chart_image
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.status import StatusBar
from bleugui.gui.widgets.toolbar import Toolbar
from bleugui.model.column import Role
from bleugui.model.sides import Side
from bleugui.presentation.charts import Frame, precision_chart
from bleugui.presentation.highlights import show_alone
from bleugui.presentation.markup import marked

# By its name in the preferences, what the view state calls each.
_KEPT_LOOKS = {"zoom": "zoom", "source": "shows_source", "full text": "shows_full_text", "matches": "wants_matches"}


class WindowContents(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._may_close = window, False
        self.document = OpenProject(stored_settings(window.preferences), window.jobs)
        self.view_state = view_state = ViewState(self.document)
        view_state.changed.connect(self._choose_page)  # first, so that panels which have gone are not redrawn
        self.opener = Opener(window, view_state)
        self.watcher = Watcher(window, view_state)
        self.workspace = Workspace(view_state)
        self.notice_bars = NoticeBars(window, view_state, self.opener.corrector)
        self.exporter = Exporter(window, view_state)
        self.corrections = Corrections(window, view_state, self.exporter, self.watcher)
        self.places = Places(window, view_state, self.workspace.review.state)
        self.saver = Saver(window, view_state, self.opener, self.exporter, self.places)
        self.autosave = Autosave(window, view_state, self.saver, self.opener)

    def move_in(self) -> Iterator["WindowContents"]:
        """In two steps, each short enough not to stall the window."""
        window = self._window
        window.pages.addWidget(self.workspace)
        window.setStatusBar(
            StatusBar(self.view_state, {name: page.hint for name, page in self.workspace.pages.items()})
        )
        yield self
        self._toolbar = self._add_menus()
        self._toolbar.hide()
        window.addToolBar(self._toolbar)
        window.crashed.connect(self.autosave.write)
        window.restyled.connect(self._recolour)
        window.normalize.toggled.connect(self._normalize)
        self.document.opened.connect(self.workspace.show_page)
        self.workspace.review.saving_asked.connect(self.corrections.save_file)
        self._restore()
        if window.preferences.is_persistent:
            self.autosave.offer_recovery()

    def _add_menus(self) -> Toolbar:
        """Returns the toolbar, which leads to some of them."""
        window, workspace = self._window, self.workspace
        files = FileMenu(self.opener, self.saver, self.watcher, self.document, window)
        scoring = SettingsMenu(self.view_state, window.normalize, window)
        exports = ExportMenu(workspace, self.exporter, self.corrections, window)
        view = ViewMenu(workspace, window.messages, window.preferences, window)
        judge = JudgeMenu(workspace.judge, self.exporter, window)
        Blinds(self.view_state, window, window.messages)
        workspace.decision.delivery_asked.connect(partial(self.opener.choose_files, Role.SYSTEM))
        workspace.decision.packs_asked.connect(exports.packs.trigger)
        workspace.decision.decision_asked.connect(exports.decision.trigger)
        edit = EditMenu(workspace, SystemsMenu(workspace, self.opener, window), window)
        review = ReviewMenu(workspace.review, window)
        menus: list[QMenu] = [files, edit, view, review, judge, scoring, exports, HelpMenu(window)]
        for title, menu in zip(window.menuBar().actions(), menus, strict=True):
            menu.setTitle(title.text())
            window.menuBar().removeAction(title)
            window.menuBar().addMenu(menu)

        def offer_menus() -> None:
            """Someone who judges has that menu alone, since the others may name a vendor."""
            page, is_open = self.view_state.page, self.view_state.results is not None
            useful = {
                review: is_open and page is Page.REVIEW,
                judge: any(map(can_be_judged, self.document.project.pairs)),
                exports: is_open,
            }
            for menu in menus:
                show_if(menu is judge if page is Page.JUDGE else useful.get(menu, True), menu)

        keep_up(offer_menus, self.view_state.changed, self.view_state.turned)
        return Toolbar(self.view_state, view.languages, scoring, exports, judge, window.messages)

    def warm_up(self) -> Iterator["WindowContents"]:
        """Do unseen what is slow only the first time: styling, loading fonts, and PySide's setting up of classes."""
        colours, sample = self.view_state.colours, show_alone("„Aa“")
        self.workspace.grab()
        yield self
        picture = chart_image(precision_chart([], Frame(300)))
        with QPainter(picture) as painter:
            CellLayout(sample, CellFrame(self.workspace.font(), 100, colours)).paint(painter)
        QTextDocument().setHtml(marked(sample, colours))
        yield self

    def _choose_page(self) -> None:
        if self.view_state.results is None:
            self._toolbar.hide()
            self._window.pages.setCurrentWidget(self._window.welcome)
        elif self._window.pages.currentWidget() is not self.workspace:
            # Filling it and laying it out get a turn each: at once, they would be a stall.
            QTimer.singleShot(0, self, self._show_workspace)

    def _show_workspace(self) -> None:
        if self.view_state.results:
            self._toolbar.show()
            self._window.pages.setCurrentWidget(self.workspace)
            self.workspace.show_page()

    def _recolour(self) -> None:
        self.view_state.adjust(colours=self._window.colours)

    def _normalize(self, normalized: bool) -> None:
        self.view_state.adjust(side=Side.NORMALIZED if normalized else Side.RAW)

    def _restore(self) -> None:
        window, stored = self._window, self._window.preferences
        self.workspace.review.splitter.restoreState(stored.get_bytes("queue"))
        self._normalize(window.normalize.isChecked())
        looks = {look: stored.get(name, getattr(self.view_state, look)) for name, look in _KEPT_LOOKS.items()}
        self.view_state.adjust(colours=window.colours, **looks)

    def _remember(self) -> None:
        preferences = self._window.preferences
        preferences.set_bytes("queue", self.workspace.review.splitter.saveState())
        for name, look in _KEPT_LOOKS.items():
            preferences.set(name, getattr(self.view_state, look))
        self.places.keep()
        keep_settings(preferences, self.document.project)

    def agree_to_close(self) -> bool:
        """With unsaved work, the user is asked first, and their answer closes the window."""
        has_stray_text = not self.document.collect()
        if (has_stray_text or self.saver.has_unsaved_work) and not self._may_close:
            self.saver.guard(self._close_for_good)
            return False
        self._remember()
        return True

    def _close_for_good(self) -> None:
        self._may_close = True
        self._window.close()

    def shut_down(self) -> None:
        self.watcher.stop()
        self.autosave.finish()
