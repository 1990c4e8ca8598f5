"""The Edit menu."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from bleugui.analysis.editing import Editor
from bleugui.gui.actions import command, keep_up, on_right_click, show_if
from bleugui.gui.controllers.fixing import fix_all, fix_filtered_kind, fix_segment
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.dialogs.glossary import edit_glossary
from bleugui.gui.dialogs.replace import ReplaceDialog
from bleugui.gui.pages.workspace import Workspace
from bleugui.gui.view_state import Page
from bleugui.gui.widgets.makers import literal


class EditMenu(QMenu):
    def __init__(self, workspace: Workspace, vendor: QMenu, window: QWidget) -> None:
        super().__init__(window)
        self._view_state = view_state = workspace.view_state
        self._workspace, self._document = workspace, view_state.document
        self._undo = command(self, "&Undo", "Ctrl+Z", self._document.undo, name="undo")
        self._redo = command(self, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", self._document.redo, name="redo")
        self.addSeparator()
        self._for_sentence = [
            command(self, "&Copy the segment", "Ctrl+Shift+C", self._copy),
            command(self, "&Edit the segment", "E", workspace.review.edit, name="edit"),
            command(self, "&Fix the segment's marks", "Ctrl+R", partial(fix_segment, view_state), name="fix_sentence"),
        ]
        fix_kind, fix_system = (
            partial(fix_filtered_kind, view_state, workspace),
            partial(fix_all, view_state, workspace),
        )
        self._fix_kind = command(self, "", "Ctrl+Shift+K", fix_kind, name="fix_kind")
        self._fix_all = command(self, "", "Ctrl+Shift+A", lambda: fix_system(view_state.system), name="fix_system")
        self._revert = command(self, "", "Ctrl+Shift+Backspace", self._revert_system, name="revert")
        self.addSeparator()
        sentence, glossary = workspace.review.sentence, partial(edit_glossary, self._view_state, workspace)
        self._for_vendor = [
            command(self, "Search and re&place…", "Ctrl+H", self._replace, name="replace"),
            command(self, "&Glossary…", "Ctrl+F7", glossary, name="glossary"),
        ]
        self._add_term = command(
            self, "Add the selected words to the glo&ssary…", "Ctrl+F8", sentence.add_term, name="add_term"
        )
        self.addSeparator()
        self.addMenu(vendor)
        on_right_click(workspace.grid, lambda at: self.popup(workspace.grid.viewport().mapToGlobal(at)))
        keep_up(self._present, view_state.turned, view_state.changed, view_state.moved, self._document.project_changed)

    def _copy(self) -> None:
        view_state, index = self._view_state, self._workspace.grid.currentIndex()
        if view_state.page is Page.SENTENCES and index.isValid():
            QApplication.clipboard().setText(index.data())
        elif view_state.system and view_state.row is not None:
            QApplication.clipboard().setText(view_state.system.segments[view_state.row])

    def _replace(self) -> None:
        words = self._workspace.review.sentence.selected_words[1]
        self._document.collecting.emit()
        if system := self._view_state.system:
            open_dialog(ReplaceDialog(self._view_state, system, words, self._workspace))

    def _revert_system(self) -> None:
        results, system = self._view_state.results, self._view_state.system
        if results and system:
            self._document.change("reverting", Editor(results.corpus, system).revert(system.text.edits))

    def _present(self) -> None:
        system, kind = self._view_state.system, self._view_state.selection.kind
        name = literal(system.name) if system else "the vendor"
        show_if(system, *self._for_vendor, *self._for_sentence)
        show_if(system and self._view_state.page is Page.REVIEW, self._add_term)
        for action in self._for_sentence:
            action.setEnabled(system is not None and self._view_state.row is not None)
        for action, text, is_useful in (
            (self._fix_kind, f"Fix this &kind ({kind.label.lower() if kind else 'choose one'}) in {name}…", kind),
            (self._fix_all, f"Fix &all marks in {name}…", system),
            (self._revert, f"Re&vert all edits to {name}", system and system.text.edits),
        ):
            action.setText(text)
            show_if(is_useful, action)
        state = self._document.state
        for action, verb, steps in ((self._undo, "&Undo", state.undo), (self._redo, "&Redo", state.redo)):
            action.setEnabled(bool(steps))
            action.setText(f"{verb} {literal(steps[-1][0])}" if steps else verb)
