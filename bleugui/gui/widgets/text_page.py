"""Rich text that can be read, selected and copied."""

import math
from typing import Any

from PySide6.QtCore import QMimeData, QSizeF, Qt
from PySide6.QtGui import QFont, QTextOption, QWheelEvent
from PySide6.QtWidgets import QLabel, QTextBrowser, QTextEdit

from bleugui.gui.widgets.makers import zoomed
from bleugui.wording import plain


def as_plain_text(data: QMimeData, selected: str) -> QMimeData:
    """Qt's own plain text turns no-break spaces into ordinary ones, so `data` is refilled with the selected text.

    Data that was made in Python would crash at exit if it were still on the clipboard.
    """
    breaks = str.maketrans({"\u2029": "\n", "\u2028": "\n", "\ufdd0": "\t", "\ufdd1": "\n"})
    data.text()  # it fills itself on first use
    data.clear()
    data.setText(selected.translate(breaks))
    return data


def set_text_font(page: QTextEdit, font: QFont) -> None:
    if page.document().defaultFont() != font:  # Qt would lay the text out again even so
        page.document().setDefaultFont(font)


class VerdictLabel(QLabel):
    """The sentences at the top of a page. The first is bold."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setObjectName(name)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFont(zoomed(self.font(), 1))

    def say(self, first: str, rest: str, spoken: str = "") -> None:
        """`spoken` is a longer form for screen readers."""
        self.setText(f"<b>{plain(first)}</b> {plain(rest)}")
        self.setAccessibleName(spoken or f"{first} {rest}".strip())


class TextPage(QTextBrowser):
    """Read-only rich text that can be selected and copied. It never follows a link or loads a resource."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self._html = ""

    def show_html(self, html: str, *, keep_place: bool = True) -> None:
        if html != self._html:
            self._html, place = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(place if keep_place else 0)

    def loadResource(self, kind: int, name: Any) -> None:
        return None

    def createMimeDataFromSelection(self) -> QMimeData:
        return as_plain_text(super().createMimeDataFromSelection(), self.textCursor().selectedText())


class FittedPage(TextPage):
    """As tall as its text, for use among other widgets. It is hidden while it has none."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setProperty("look", "clear")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_html(self, html: str, *, keep_place: bool = True) -> None:
        super().show_html(html, keep_place=False)
        self.setVisible(bool(html))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(math.ceil(size.height()) + 2)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page around it scrolls
