"""Small makers for widgets, so that users' text is always plain and every control has a name."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from bleugui.wording import plain

STRETCH = None
Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None
Margin = int | tuple[int, int, int, int]  # all round, or left, top, right and bottom


def tooltip(*lines: str) -> str:
    """Qt would read `<b>` in a plain tooltip as markup."""
    text = "\n".join(filter(None, lines))
    wrap = "pre-wrap" if max(map(len, text.split("\n"))) > 60 else "pre"
    return f'<p style="white-space:{wrap}">{plain(text)}</p>' if text else ""


def literal(text: str) -> str:
    """For menus and buttons, where & would mark a shortcut."""
    return text.replace("&", "&&")


def is_low(widget: QWidget) -> bool:
    """Whether its window is as low as a small laptop's."""
    return widget.window().height() <= 780


def show_hand(widget: QWidget, is_clickable: object) -> None:
    widget.setCursor(Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor)


def zoomed(font: QFont, zoom: float) -> QFont:
    larger = QFont(font)
    larger.setPointSizeF(max(font.pointSizeF(), 9) * 1.1**zoom)
    return larger


def bold(font: QFont) -> QFont:
    heavier = QFont(font)
    heavier.setBold(True)
    return heavier


def label(text: str = "", look: str = "", *, wrap: bool = False, is_bold: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("look", look)
    widget.setWordWrap(wrap)
    if is_bold:
        widget.setFont(bold(widget.font()))
    return widget


def show_text(widget: QLabel, text: str) -> None:
    """With no text, the label takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(text: str, action: Callable[[], object], look: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setProperty("look", look)
    widget.setToolTip(tooltip(tip))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def restyle(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)  # a style sheet does not follow properties by itself
        widget.style().polish(widget)
        widget.updateGeometry()


def chip(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    widget = button(text, action, "chip", tip)
    widget.setCheckable(True)
    return widget


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder)
    field.setAccessibleName(name)
    return field


def search_field(name: str, search: Callable[[str], object]) -> QLineEdit:
    field = line_edit(name, "Search")
    field.setClearButtonEnabled(True)
    field.textChanged.connect(search)
    return field


def choice(name: str, options: Iterable[tuple[str, Any]] = (), current: Any = None) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(tooltip(name))
    offer(box, options, current)
    return box


def offer(box: QComboBox, options: Iterable[tuple[str, Any]], current: Any) -> None:
    """Fill a drop-down list without signalling a choice."""
    wanted = list(options)
    box.blockSignals(True)
    if wanted != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
        box.clear()
        for text, value in wanted:
            box.addItem(text, value)
    box.setCurrentIndex(next((index for index, (_, value) in enumerate(wanted) if value == current), 0))
    box.blockSignals(False)


def _filled(layout: Box, items: Iterable[Part], grow: Part, margin: Margin, spacing: int) -> Box:
    layout.setContentsMargins(*(margin if isinstance(margin, tuple) else [margin] * 4))
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout


def row(*items: Part, grow: Part = None, margin: Margin = 0, spacing: int = 6) -> QHBoxLayout:
    """`grow` is the item that gets the spare room."""
    return _filled(QHBoxLayout(), items, grow, margin, spacing)


def column(*items: Part, grow: Part = None, margin: Margin = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, grow, margin, spacing)


def unframed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def framed(layout: QLayout, look: str = "card") -> QFrame:
    frame = QFrame()
    frame.setProperty("look", look)
    frame.setLayout(layout)
    return frame


def card(*items: Part) -> QFrame:
    return framed(column(*items, margin=4, spacing=2))


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def tabs(name: str, views: Mapping[str, QWidget]) -> tuple[QTabBar, QStackedWidget]:
    """Returns a bar with the views' titles, and the stack in which it shows them."""
    bar, stack = QTabBar(), QStackedWidget()
    bar.setAccessibleName(name)
    bar.setDrawBase(False)
    bar.setExpanding(False)
    bar.setUsesScrollButtons(False)
    for title, view in views.items():
        bar.addTab(title)
        stack.addWidget(view)
    bar.currentChanged.connect(stack.setCurrentIndex)
    return bar, stack


class Scroller(QScrollArea):
    """Scrolls a layout that outgrows it. It leaves the focus to what it holds."""

    def hold(self, layout: QLayout, name: str = "", *, is_clear: bool = False) -> None:
        self.content = unframed(layout)
        self.setWidget(self.content)
        self.setWidgetResizable(True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if is_clear:
            self.setObjectName("clear")
            self.content.setObjectName("clear")
            self.setStyleSheet("#clear { background: transparent; }")
