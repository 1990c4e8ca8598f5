"""The menu of what is shown, and how."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QMenu, QTableView, QWidget

from bleugui.gui.actions import command, option, show_if, submenu, switch
from bleugui.gui.dialogs.base import ask_number
from bleugui.gui.menus.languages import LanguagesMenu
from bleugui.gui.pages.workspace import Workspace
from bleugui.gui.preferences import Preferences
from bleugui.gui.theme import APPEARANCES, apply_appearance
from bleugui.gui.view_state import Page
from bleugui.gui.widgets.messages import MessageBars
from bleugui.metrics.bleu import ORDERS

_ZOOM_RANGE = (-3, 10)


class ViewMenu(QMenu):
    def __init__(self, workspace: Workspace, messages: MessageBars, preferences: Preferences, parent: QWidget):
        super().__init__(parent)
        self._workspace, self._preferences, self._messages = workspace, preferences, messages
        self._view_state = view_state = workspace.view_state
        self._pages = {
            page: command(
                self, page.value, f"Alt+{number}", partial(view_state.turn_to, page), name=f"page_{page.name.lower()}"
            )
            for number, page in enumerate(Page, 1)
        }
        self.languages = LanguagesMenu(view_state, self)
        self.addMenu(self.languages)
        self._views = views = submenu(self, "On the Scores pa&ge")
        for index, title in enumerate(workspace.scores.views):
            command(views, title, f"Ctrl+K, {index + 1}", partial(self._open_view, index))
        self.addSeparator()
        self.addMenu(workspace.filters.filter_menu)
        self.addMenu(workspace.filters.order_menu)
        self._colouring = submenu(self, "&Colour")
        self._matches = switch(
            self._colouring, "&Matches with the reference", "Shift+F4", view_state.colour_matches, name="show_matches"
        )
        self._orders = {
            order: switch(
                self._colouring, f"Those of p&{order} alone", f"Shift+F3, {order}", partial(self._show_order, order)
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
        self._full = switch(
            self,
            "Full te&xt in every row",
            "Ctrl+Shift+Space",
            lambda on: view_state.adjust(shows_full_text=on),
            name="full_text",
        )
        self._source = switch(
            self, "Show the so&urce", "Ctrl+U", lambda on: view_state.adjust(shows_source=on), name="show_source"
        )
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
            action = option(
                group, command(looks, text, f"F12, {name[0].upper()}", partial(self._look, name), name=name)
            )
            action.setChecked(name == preferences.get("appearance", "system"))
        for signal in (view_state.changed, view_state.turned, messages.changed):
            signal.connect(self._present)
        self._present()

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

    def _show_order(self, order: int, is_alone: bool) -> None:
        self._view_state.colour_matches(True, order if is_alone else 0)

    def _search(self) -> None:
        if self._view_state.page is not Page.REVIEW:
            self._view_state.turn_to(Page.SENTENCES)
        field = (
            self._workspace.review.search if self._view_state.page is Page.REVIEW else self._workspace.filters.search
        )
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
