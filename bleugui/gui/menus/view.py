"""The menu of what is shown, and how."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QComboBox, QMenu, QTableView, QWidget

from bleugui.gui.actions import command, keep_up, show_if, submenu, switch
from bleugui.gui.dialogs.base import ask_number
from bleugui.gui.pages.workspace import Workspace
from bleugui.gui.preferences import Preferences
from bleugui.gui.theme import APPEARANCES, apply_appearance
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import literal
from bleugui.gui.widgets.messages import MessageBars
from bleugui.metrics.bleu import ORDERS
from bleugui.presentation.overview import pair_title

ALL_LANGUAGES = "All languages"
_ZOOM_RANGE = (-3, 10)


class LanguagesMenu(QMenu):
    def __init__(self, view_state: ViewState, parent: QWidget) -> None:
        super().__init__("Language pa&ir", parent)
        self._view_state, self._document = view_state, view_state.document
        self._listed: list[QAction] = []
        self._end = self.addSeparator()
        command(self, "&Next language", "Ctrl+PgDown", partial(self._step, 1), name="next_language")
        command(self, "&Previous language", "Ctrl+PgUp", partial(self._step, -1), name="previous_language")
        command(self, "&Remove this language", "Alt+Shift+Del", self._remove, name="remove_language")
        self.aboutToShow.connect(self._list)
        keep_up(self._present, self._document.project_changed)

    def _present(self) -> None:
        show_if(len(self._document.project.pairs) > 1, self, *self.actions())

    def _list(self) -> None:
        for action in self._listed:
            self.removeAction(action)
            action.deleteLater()
        project, is_overview = self._document.project, self._view_state.page is Page.DECISION
        self._listed = [command(self, ALL_LANGUAGES, "", partial(self._view_state.turn_to, Page.DECISION))]
        page = Page.SENTENCES if is_overview else None
        for index, pair in enumerate(project.pairs):
            show = partial(self._view_state.show_pair, index, page)
            self._listed.append(command(self, literal(pair_title(pair)), "", show))
        for place, action in enumerate(self._listed):
            action.setCheckable(True)
            action.setChecked(place == (0 if is_overview else project.current + 1))
        self.insertActions(self._end, self._listed)

    def _step(self, step: int) -> None:
        project = self._document.project
        loaded = [index for index, pair in enumerate(project.pairs) if pair.columns]
        self._view_state.show_pair(loaded[(loaded.index(project.current) + step) % len(loaded)])

    def _remove(self) -> None:
        self._document.remove_pair(self._document.project.current)


class ViewMenu(QMenu):
    def __init__(self, workspace: Workspace, messages: MessageBars, preferences: Preferences, parent: QWidget):
        super().__init__(parent)
        self._workspace, self._preferences, self._messages = workspace, preferences, messages
        self._view_state = view_state = workspace.view_state
        self._pages = {}
        for number, page in enumerate(Page, 1):
            turn = partial(view_state.turn_to, page)
            self._pages[page] = command(self, page.value, f"Alt+{number}", turn, name=f"page_{page.name.lower()}")
        self.languages = LanguagesMenu(view_state, self)
        self.addMenu(self.languages)
        self._views = views = submenu(self, "On the Scores pa&ge")
        for index, title in enumerate(workspace.scores.views):
            command(views, title, f"Ctrl+K, {index + 1}", partial(self._open_view, index))
        self.addSeparator()
        self.addMenu(workspace.filters.filter_menu)
        self.addMenu(workspace.filters.order_menu)
        self._colouring = colouring = submenu(self, "&Colour")
        matches = view_state.colour_matches
        self._matches = switch(colouring, "&Matches with the reference", "Shift+F4", matches, name="show_matches")
        self._orders = {
            order: switch(
                colouring, f"Those of p&{order} alone", f"Shift+F3, {order}", partial(self._show_order, order)
            )
            for order in range(1, ORDERS + 1)
        }
        self._finding = finding = submenu(self, "F&ind")
        command(finding, "&Search", "Ctrl+F", self._search)
        command(finding, "&Go to line…", "Ctrl+G", self._go_to_line, name="go_to_line")
        step = view_state.step_to_difference
        command(finding, "&Next difference", "F8", partial(step, 1), name="next_difference")
        command(finding, "&Previous difference", "Shift+F8", partial(step, -1), name="previous_difference")
        self.addSeparator()
        self._row = command(
            self, "T&his row in full, or as excerpts", "Shift+Space", workspace.grid.open_row, name="open_row"
        )
        full, source = partial(self._adjust, "shows_full_text"), partial(self._adjust, "shows_source")
        self._full = switch(self, "Full te&xt in every row", "Ctrl+Shift+Space", full, name="full_text")
        self._source = switch(self, "Show the so&urce", "Ctrl+U", source, name="show_source")
        self._notices = command(
            self, "All notices and &messages, or fewer", "Ctrl+Shift+M", messages.toggle_all, name="show_messages"
        )
        looks, group = submenu(self, "&Appearance"), QActionGroup(self)
        command(looks, "L&arger text", "Ctrl++; Ctrl+=", partial(self._zoom, 1), name="zoom_in")
        command(looks, "Smalle&r text", "Ctrl+-", partial(self._zoom, -1), name="zoom_out")
        command(looks, "Normal &text size", "Ctrl+0", partial(view_state.adjust, zoom=0))
        looks.addSeparator()
        for name in APPEARANCES:
            text = "A&s the desktop" if name == "system" else f"&{name.capitalize()}"
            action = group.addAction(
                command(looks, text, f"F12, {name[0].upper()}", partial(self._look, name), name=name)
            )
            action.setCheckable(True)
            action.setChecked(name == preferences.get("appearance", "system"))
        keep_up(self._present, view_state.changed, view_state.turned, messages.changed)

    def _present(self) -> None:
        view_state, filters = self._view_state, self._workspace.filters
        results, is_scored = view_state.results, view_state.is_scored
        for page, action in self._pages.items():
            show_if(results and page in view_state.pages, action)
        has_grid = results and view_state.page is Page.SENTENCES
        show_if(results, self._finding)
        show_if(has_grid or view_state.page is Page.SCORES, filters.filter_menu)
        show_if(has_grid, self._row, self._full)
        show_if(has_grid and is_scored, filters.order_menu, self._colouring)
        show_if(has_grid and is_scored and results and results.corpus.source, self._source)  # or it is always shown
        show_if(view_state.page is Page.SCORES, self._views)
        show_if(self._messages.messages or self._messages.standing_count, self._notices)
        self._matches.setChecked(self._view_state.shows_matches)
        for order, action in self._orders.items():
            action.setChecked(order == self._view_state.order_alone)
        self._full.setChecked(self._view_state.shows_full_text)
        self._source.setChecked(self._view_state.shows_source)

    def _open_view(self, index: int) -> None:
        self._workspace.scores.tabs.setCurrentIndex(index)
        view = list(self._workspace.scores.views.values())[index]
        if focus := view.findChild(QTableView) or view.findChild(QComboBox):
            focus.setFocus()

    def _adjust(self, look: str, is_on: bool) -> None:
        self._view_state.adjust(**{look: is_on})

    def _show_order(self, order: int, is_alone: bool) -> None:
        self._view_state.colour_matches(True, order if is_alone else 0)

    def _search(self) -> None:
        field = self._workspace.review.search
        if self._view_state.page is not Page.REVIEW:
            self._view_state.turn_to(Page.SENTENCES)
            field = self._workspace.filters.search
        field.setFocus()
        field.selectAll()

    def _go_to_line(self) -> None:
        if results := self._view_state.results:
            ask_number(self._workspace, "Go to line", "Line:", range(1, results.corpus.line(-1) + 1), 1, self._reveal)

    def _reveal(self, line: int) -> None:
        self._view_state.reveal(line)
        self._workspace.show_page()

    def _zoom(self, step: int) -> None:
        self._view_state.adjust(zoom=min(max(self._view_state.zoom + step, _ZOOM_RANGE[0]), _ZOOM_RANGE[1]))

    def _look(self, appearance: str) -> None:
        self._preferences.set("appearance", appearance)
        apply_appearance(appearance)
