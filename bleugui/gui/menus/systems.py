"""Renaming, hiding and removing a file's column."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.actions import command, keep_up, on_right_click, popup_menu, show_if
from bleugui.gui.controllers.opener import Opener
from bleugui.gui.dialogs.base import ask_text
from bleugui.gui.pages.workspace import Workspace
from bleugui.model.column import Column, Role


class SystemsMenu(QMenu):
    """Acts on the selected system, or on the column that was right-clicked."""

    def __init__(self, workspace: Workspace, opener: Opener, parent: QWidget) -> None:
        super().__init__(parent)
        self._view_state = view_state = workspace.view_state
        self._workspace, self._opener, self._document = workspace, opener, view_state.document
        self._for_selected = [
            self._on_selected("&Add a new round…", "Ctrl+Shift+Y", opener.choose_round, "add_round"),
            self._on_selected("&Rename…", "F2", self._ask_for_name, "rename"),
            self._on_selected("Re&move", "Ctrl+Shift+Del", self._remove, "remove"),
        ]
        self._lining_up = self._on_selected("&Line up…", "Ctrl+J", self._line_up, "line_up")
        self._hiding = self._on_selected("&Hide", "Ctrl+Shift+H", self._hide, "hide")
        self._steps = [
            command(self, "Select the &next vendor", "F6", partial(self._step, 1)),
            command(self, "Select the &previous vendor", "Shift+F6", partial(self._step, -1)),
        ]
        self._show_all = command(self, "&Show hidden vendors", "Ctrl+Shift+U", view_state.show_hidden, name="unhide")
        board = workspace.scores.board
        on_right_click(board, lambda at: self._pop_up(view_state.system, board.viewport(), at))
        on_right_click(workspace.grid.horizontalHeader(), self._pop_up_for_header)
        keep_up(self._present, view_state.changed)

    def _on_selected(self, text: str, keys: str, run: Callable[[Column], object], name: str) -> QAction:
        view_state = self._view_state
        return command(self, text, keys, lambda: view_state.system and run(view_state.system), name=name)

    def _present(self) -> None:
        system, project = self._view_state.system, self._document.project
        has_rivals = len(project.pair.deliveries) > 1 or len(project.pairs) > 1
        has_hidden = any(pair.hidden for pair in project.pairs)
        self.setTitle("Ven&dor" if has_rivals else "This &translation")
        show_if(system or has_hidden, self)
        show_if(system, *self._for_selected)
        show_if(system and len(project.pair.columns) > 1, self._lining_up)
        show_if(system and has_rivals, self._hiding)
        show_if(len(self._view_state.systems) > 1, *self._steps)
        show_if(has_hidden, self._show_all)

    def _line_up(self, column: Column) -> None:
        self._opener.corrector.line_up_at(column.key)

    def _step(self, step: int) -> None:
        systems = self._view_state.systems
        if self._view_state.system:
            self._view_state.move(system=systems[(systems.index(self._view_state.system) + step) % len(systems)].key)

    def _ask_for_name(self, column: Column) -> None:
        ask_text(self._workspace, "New name", column.name, partial(self._rename, column))

    def _rename(self, column: Column, name: str) -> None:
        if column.role is Role.SYSTEM:
            self._document.rename_vendor(column.name, name)
        else:
            self._document.change("renaming", lambda pair: pair.renamed(column.key, name))

    def _hide(self, column: Column) -> None:
        self._document.change(f"hiding {column.name}", lambda pair: pair.hiding({*pair.hidden, column.key}))

    def _remove(self, column: Column) -> None:
        self._document.collecting.emit()
        self._document.change(f"removing {column.name}", lambda pair: pair.without(column.key))

    def _assign(self, column: Column, role: Role) -> None:
        self._document.collecting.emit()
        self._document.change("changing a role", lambda pair: pair.with_role(column.key, role))

    def _pop_up_for_header(self, at: QPoint) -> None:
        grid = self._workspace.grid
        if (place := grid.horizontalHeader().logicalIndexAt(at)) >= 0:
            self._pop_up(grid.segments.columns[place], grid.horizontalHeader(), at)

    def _pop_up(self, column: Column | None, widget: QWidget, at: QPoint) -> None:
        if column is None:
            return
        menu = popup_menu(widget)
        command(menu, "Rename…", "", partial(self._ask_for_name, column))
        if column.role is Role.SYSTEM:
            command(menu, "Add a new round…", "", partial(self._opener.choose_round, column))
            command(menu, "Hide", "", partial(self._hide, column))
        command(menu, "Line up…", "", partial(self._line_up, column))
        command(menu, "Remove", "", partial(self._remove, column))
        menu.addSeparator()
        for role in (Role.REFERENCE, Role.SOURCE, Role.SYSTEM):
            if role is not column.role:
                command(menu, f"Use as {role.label}", "", partial(self._assign, column, role))
        menu.popup(widget.mapToGlobal(at))
