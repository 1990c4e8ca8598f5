"""Making actions, so that each is in a menu and has a shortcut."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, SignalInstance
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.widgets.makers import tooltip


def command(menu: QMenu, text: str, keys: str, run: Callable[[], object], tip: str = "", name: str = "") -> QAction:
    """`keys` may hold alternatives, separated by "; ". None has Ctrl+Alt, which types letters on many keyboards."""
    action = menu.addAction(text)
    action.setObjectName(name)
    action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    action.triggered.connect(lambda: run())
    if tip:
        action.setToolTip(tooltip(tip))
        menu.setToolTipsVisible(True)
    return action


def switch(menu: QMenu, text: str, keys: str, run: Callable[[bool], object], tip: str = "", name: str = "") -> QAction:
    action = command(menu, text, keys, lambda: run(action.isChecked()), tip, name)
    action.setCheckable(True)
    return action


def show_if(is_useful: object, *entries: QAction | QMenu) -> None:
    """An entry is there only when it can do something. Its keys go with it."""
    for entry in entries:
        (entry.menuAction() if isinstance(entry, QMenu) else entry).setVisible(bool(is_useful))


def submenu(parent: QMenu, title: str) -> QMenu:
    # A menu made with a parent survives Python's wrapper, unlike one from addMenu(title).
    menu = QMenu(title, parent)
    parent.addMenu(menu)
    return menu


def popup_menu(widget: QWidget) -> QMenu:
    """Returns an empty one that is gone once it closes."""
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def on_right_click(widget: QWidget, run: Callable[[QPoint], object]) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(run)


def keep_up(present: Callable[[], None], *signals: SignalInstance) -> None:
    """Call `present` now, and after each of these signals."""
    for signal in signals:
        signal.connect(present)
    present()
