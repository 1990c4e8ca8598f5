"""Renaming, hiding and removing a file's column."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.actions import command, show_if
from bleugui.gui.controllers.opener import Opener
from bleugui.gui.dialogs.base import ask_text
from bleugui.gui.pages.workspace import Workspace
from bleugui.model.column import Column, Role


class SystemsMenu(QMenu):
    """Acts on the selected system, or on the column that was right-clicked."""

    def __init__(self, workspace: Workspace, opener: Opener, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._view_state = workspace, workspace.view_state
        self._document = workspace.view_state.document
        self._opener = opener
        self._for_selected = [
            command(self, "&Add a new round…", "Ctrl+Shift+Y", self._add_round, name="add_round"),
            command(self, "&Rename…", "F2", lambda: self.rename(self._view_state.system), name="rename"),
            command(self, "Re&move", "Ctrl+Shift+Del", lambda: self.remove(self._view_state.system), name="remove"),
        ]
        self._lining_up = command(
            self, "&Line up…", "Ctrl+J", lambda: self._line_up(self._view_state.system), name="line_up"
        )
        self._hide = command(self, "&Hide", "Ctrl+Shift+H", lambda: self.conceal(self._view_state.system), name="hide")
        self._steps = [
            command(self, "Select the &next vendor", "F6", partial(self._step, 1)),
            command(self, "Select the &previous vendor", "Shift+F6", partial(self._step, -1)),
        ]
        self._show_all = command(
            self, "&Show hidden vendors", "Ctrl+Shift+U", self._view_state.show_hidden, name="unhide"
        )
        board, header = workspace.scores.board, workspace.grid.horizontalHeader()
        board.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        board.customContextMenuRequested.connect(lambda at: self._pop_up(self._view_state.system, board.viewport(), at))
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._pop_up_for_header)
        self._view_state.changed.connect(self._present)
        self._present()

    def _present(self) -> None:
        system, project = self._view_state.system, self._document.project
        has_rivals = len(project.pair.deliveries) > 1 or len(project.pairs) > 1
        has_hidden = any(pair.hidden for pair in project.pairs)
        self.setTitle("Ven&dor" if has_rivals else "This &translation")
        show_if(system or has_hidden, self)
        show_if(system, *self._for_selected)
        show_if(system and len(project.pair.columns) > 1, self._lining_up)
        show_if(system and has_rivals, self._hide)
        show_if(len(self._view_state.systems) > 1, *self._steps)
        show_if(has_hidden, self._show_all)

    def _line_up(self, column: Column | None) -> None:
        if column:
            self._opener.corrector.line_up_at(column.key)

    def _add_round(self) -> None:
        if system := self._view_state.system:
            self._opener.choose_round(system)

    def _step(self, step: int) -> None:
        systems = self._view_state.systems
        if self._view_state.system:
            self._view_state.move(system=systems[(systems.index(self._view_state.system) + step) % len(systems)].key)

    def rename(self, column: Column | None) -> None:
        if column:
            ask_text(self._workspace, "New name", column.name, partial(self._rename, column))

    def _rename(self, column: Column, name: str) -> None:
        if column.role is Role.SYSTEM:
            self._document.change_project("renaming", lambda project: project.with_vendor_renamed(column.name, name))
        else:
            self._document.change("renaming", lambda pair: pair.renamed(column.key, name))

    def conceal(self, column: Column | None) -> None:
        if column:
            self._document.change(f"hiding {column.name}", lambda pair: pair.hiding({*pair.hidden, column.key}))

    def remove(self, column: Column | None) -> None:
        if column:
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
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        command(menu, "Rename…", "", partial(self.rename, column))
        if column.role is Role.SYSTEM:
            command(menu, "Add a new round…", "", partial(self._opener.choose_round, column))
            command(menu, "Hide", "", partial(self.conceal, column))
        command(menu, "Line up…", "", partial(self._line_up, column))
        command(menu, "Remove", "", partial(self.remove, column))
        menu.addSeparator()
        for role in (Role.REFERENCE, Role.SOURCE, Role.SYSTEM):
            if role is not column.role:
                command(menu, f"Use as {role.label}", "", partial(self._assign, column, role))
        menu.popup(widget.mapToGlobal(at))
