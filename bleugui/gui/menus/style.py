"""Choosing the style: quickly among the language's, or in a dialog."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from bleugui.errors import BleuguiError
from bleugui.gui.dialogs.style import StyleDialog
from bleugui.gui.lens import Lens
from bleugui.gui.menus.commands import command, switch
from bleugui.gui.widgets import literal, open_dialog
from bleugui.quotes.house import house_styles
from bleugui.quotes.languages import accepted_styles
from bleugui.quotes.style import Style


class StyleMenu(QMenu):
    def __init__(self, lens: Lens, window: QWidget) -> None:
        super().__init__("&Style", window)
        self._window = window
        self._lens, self._session = lens, lens.session
        self._dialog = command(self, "&Language and house styles…", "Ctrl+Shift+L", self.open_dialog, name="styles")
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        for action in self.actions():
            if action is not self._dialog:
                self.removeAction(action)
                action.deleteLater()
        self.addSeparator()
        comparison, chosen = self._lens.comparison, self._session.project.settings.style
        language = comparison.language if comparison else self._session.project.settings.language
        styles: list[Style | None] = [None, *(accepted_styles(language) if language else ())]
        try:
            styles += house_styles()
        except BleuguiError as error:
            self._session.refused.emit(error, None)
        for style in styles if chosen in styles else [*styles, chosen]:
            text = literal(style.description) if style else "&Automatic: as the reference does"
            switch(self, text, "", partial(self._choose, style)).setChecked(style == chosen)

    def _choose(self, style: Style | None, _: bool) -> None:
        self._session.configure(style=style)

    def open_dialog(self) -> None:
        dialog = StyleDialog(self._lens, self._window)
        open_dialog(dialog, lambda: self._session.configure(language=dialog.language, style=dialog.style_chosen))
