"""The Help menu: a short guide, and About."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QDialog, QMenu, QMessageBox, QWidget

from bleugui.files import resource
from bleugui.gui.actions import command
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.widgets.makers import STRETCH, button, card, column, row
from bleugui.gui.widgets.text_page import TextPage
from bleugui.metrics import sacre
from bleugui.version import __version__


class HelpMenu(QMenu):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        command(self, "&Quick guide", "F1", self._guide, name="guide")
        command(self, "&About bleugui", "Shift+F1", self._about, name="about")

    def _guide(self) -> None:
        dialog, page = QDialog(self._window), TextPage("Quick guide")
        dialog.setWindowTitle("Quick guide")
        page.setMarkdown(resource("quick-guide.md").read_text(encoding="utf-8"))
        page.document().setDocumentMargin(12)
        dialog.setLayout(column(card(page), row(STRETCH, button("Close", dialog.accept)), margin=12))
        dialog.resize(720, min(640, self._window.height() - 30))
        open_dialog(dialog)

    def _about(self) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About bleugui", f"bleugui {__version__}", parent=self._window)
        box.setIconPixmap(self._window.windowIcon().pixmap(64))
        box.setInformativeText(
            "Compares machine translations, and shows what quotation marks do to the ranking. "
            "Your texts never leave this computer.\n\n"
            f"Scores as in sacreBLEU {sacre.version()}. Quotation styles from Unicode CLDR. "
            f"Built with Qt {qVersion()} through PySide6, under the LGPL."
        )
        open_dialog(box)
