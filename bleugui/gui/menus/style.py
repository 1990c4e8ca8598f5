"""Choosing the style: quickly among the language's, or in a dialog."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from bleugui.errors import BleuguiError
from bleugui.gui.actions import command, switch
from bleugui.gui.dialogs.style import ask_for_style
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import literal
from bleugui.model.style import Style
from bleugui.quotes.languages import accepted_styles
from bleugui.storage.house_styles import house_styles


class StyleMenu(QMenu):
    def __init__(self, view_state: ViewState, window: QWidget) -> None:
        super().__init__("&Style", window)
        self._window = window
        self._view_state, self._document = view_state, view_state.document
        self._dialog = command(self, "&Language and house styles…", "Ctrl+Shift+L", self.open_dialog, name="styles")
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        for action in self.actions():
            if action is not self._dialog:
                self.removeAction(action)
                action.deleteLater()
        self.addSeparator()
        results, chosen = self._view_state.results, self._document.pair.style
        language = results.language if results else self._document.pair.language
        styles: list[Style | None] = [None, *(accepted_styles(language) if language else ())]
        try:
            styles += house_styles()
        except BleuguiError as error:
            self._document.refused.emit(error, None)
        for style in styles if chosen in styles else [*styles, chosen]:
            text = literal(style.description) if style else "&Automatic"
            switch(self, text, "", partial(self._choose, style)).setChecked(style == chosen)

    def _choose(self, style: Style | None, _: bool) -> None:
        self._document.configure(style=style)

    def open_dialog(self) -> None:
        ask_for_style(self._view_state, self._window)
