"""A sortable table of figures, for the scoreboard and the views beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import bold, is_low, show_hand, tooltip
from bleugui.gui.widgets.models import ALIGNMENT, DISPLAY, FILL, FONT, HORIZONTAL, INK, LEFT, RIGHT, TOOLTIP, Index
from bleugui.presentation.table import Cell, Figure
from bleugui.wording import visible

_CELLS_PER_TURN = 1000
_WIDEST = 200


@dataclass(frozen=True)
class Item:
    value: Cell
    tip: str = ""
    ink: str = ""
    fill: str = ""
    bold: bool = False
    action: Callable[[], object] | None = field(default=None, compare=False)
    order: float | None = None  # sorts a text by something else than its letters
    payload: Any = None

    @property
    def sort_key(self) -> tuple[float, str]:
        if self.order is not None:
            return self.order, ""
        if isinstance(self.value, str):
            return 0, self.value.casefold()
        number = self.value.value if isinstance(self.value, Figure) else self.value
        return float("inf") if number is None else -number, ""


@dataclass(frozen=True)
class Line:
    key: str
    items: Sequence[Item]


class FigureModel(QStandardItemModel):
    """Qt holds a copy of what is shown, so that painting asks Python nothing and never waits for a worker."""

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view
        self.headers: Sequence[tuple[str, str]] = ()  # title, meaning
        self.lines: list[Line] = []
        self._given: Sequence[Line] = ()
        self._sorted_by: tuple[str, bool] | None = None  # title, reversed
        self._uncopied: list[tuple[int, int]] = []
        self._next_turn = QTimer(self, singleShot=True)
        self._next_turn.timeout.connect(self._copy_some)

    def fill(self, headers: Sequence[tuple[str, str]], lines: Sequence[Line]) -> bool:
        """Returns whether anything looks different now."""
        self._given = lines
        titles = [title for title, _ in headers]
        if self._sorted_by and self._sorted_by[0] in titles:
            place = titles.index(self._sorted_by[0])
            lines = sorted(lines, key=lambda line: line.items[place].sort_key, reverse=self._sorted_by[1])
        shown = self.lines if headers == self.headers and len(lines) == len(self.lines) else None
        self.headers, self.lines = headers, list(lines)
        if shown == self.lines:
            return False
        if shown is None:
            self._reshape()
        self._uncopied = [
            (row, place)
            for row, line in enumerate(lines)
            for place, item in enumerate(line.items)
            if shown is None or self._uncopied or item != shown[row].items[place]
        ]
        self._copy_some()
        return True

    def _copy_some(self) -> None:
        """A long table is copied in turns, from the top, so that it does not stall the window."""
        cells, self._uncopied = self._uncopied[:_CELLS_PER_TURN], self._uncopied[_CELLS_PER_TURN:]
        self.blockSignals(True)  # one signal for all cells
        for row, place in cells:
            self.setItemData(self.index(row, place), self._roles(self.lines[row].items[place], self.headers[place][1]))
        self.blockSignals(False)
        if self.lines and self.headers:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.lines) - 1, len(self.headers) - 1))
        if self._uncopied:
            self._next_turn.start()

    def _reshape(self) -> None:
        self.beginResetModel()
        self.blockSignals(True)
        self.setRowCount(len(self.lines))
        self.setColumnCount(len(self.headers))
        for place, (title, meaning) in enumerate(self.headers):
            side = LEFT if all(isinstance(line.items[place].value, str) for line in self.lines) else RIGHT
            for role, value in {DISPLAY: visible(title), TOOLTIP: tooltip(meaning), ALIGNMENT: side}.items():
                self.setHeaderData(place, HORIZONTAL, value, role)
        self.blockSignals(False)
        self.endResetModel()

    def _roles(self, item: Item, meaning: str) -> dict[int, Any]:
        return {
            DISPLAY: visible(str(item.value)),
            TOOLTIP: tooltip(item.tip, meaning),
            ALIGNMENT: LEFT if isinstance(item.value, str) else RIGHT,
            FONT: bold(self._view.font()) if item.bold else None,
            INK: QColor(item.ink) if item.ink else None,
            FILL: QColor(item.fill) if item.fill else None,
        }

    def sort_by(self, column: int) -> None:
        """A first click puts the largest figure, or the first name, on top; a second one reverses that."""
        title = self.headers[column][0]
        self._sorted_by = title, self._sorted_by == (title, False)
        self.fill(self.headers, self._given)

    def at(self, index: Index) -> Item:
        return self.lines[index.row()].items[index.column()]


def row_padding(widget: QWidget) -> int:
    return 7 if is_low(widget) else 9


class ColourDelegate(QStyledItemDelegate):
    """For the selected row, where Qt would paint every text in one colour."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if ink := index.data(INK):
            palette = option.palette
            palette.setColor(QPalette.ColorRole.HighlightedText, ink)
            option.palette = palette


class FigureTable(QTableView):
    """A click, or Enter, on a figure runs its action."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(description)
        self.figures = FigureModel(self)
        self._following = False
        self._widths: list[int] = []
        self.row_delegate: QStyledItemDelegate = ColourDelegate(self)  # Qt's own is quicker for all other rows
        self._inked_row = -1
        self.setModel(self.figures)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(20)
        header.sectionClicked.connect(self.figures.sort_by)
        self.clicked.connect(self.run_action)

    def fill(self, headers: Sequence[tuple[str, str]], lines: Sequence[Line]) -> None:
        if self.figures.fill(headers, lines):
            self._widths = []
            self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if not self.isVisibleTo(self.window()):
            return
        self._widths = self._widths or self._measure_columns()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + row_padding(self))
        self.fit_columns(self._widths)

    def follow_system(self, view_state: ViewState) -> None:
        """Keep the selected row and the selected system in step. The lines' keys are the systems'."""

        def choose(index: Index) -> None:
            if index.isValid() and not self._following:
                view_state.move(system=self.figures.lines[index.row()].key)

        def follow() -> None:
            for place, line in enumerate(self.figures.lines):
                if view_state.system and line.key == view_state.system.key and place != self.currentIndex().row():
                    self._following = True
                    self.setCurrentIndex(self.figures.index(place, max(self.currentIndex().column(), 0)))
                    self._following = False

        self.selectionModel().currentRowChanged.connect(choose)
        for signal in (view_state.moved, view_state.changed, self.figures.dataChanged, self.figures.modelReset):
            signal.connect(follow)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.selectionBehavior() == QAbstractItemView.SelectionBehavior.SelectRows:
            for row in {self._inked_row, current.row()} - {-1}:
                self.setItemDelegateForRow(row, self.row_delegate if row == current.row() else None)  # type: ignore[arg-type]
            self._inked_row = current.row()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would select the first row of a table that gets the focus.
        self._following = True
        super().focusInEvent(event)
        self._following = False

    def _measure_columns(self) -> list[int]:
        light, heavy, widths = self.fontMetrics(), QFontMetrics(bold(self.font())), []
        for place, (title, _) in enumerate(self.figures.headers):
            items = [line.items[place] for line in self.figures.lines[:200]]
            cells = [(heavy if item.bold else light).horizontalAdvance(str(item.value)) for item in items]
            heading = max(map(light.horizontalAdvance, title.split("\n")))
            widths.append(max(heading, min(max(cells, default=0), _WIDEST)) + 14)
        return widths

    def fit_columns(self, needed: Sequence[int]) -> None:
        padding = min(max((self.viewport().width() - sum(needed)) // max(len(needed), 1), 0), 20)
        for place, width in enumerate(needed):
            self.setColumnWidth(place, width + padding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def run_action(self, index: Index) -> None:
        if index.isValid() and (action := self.figures.at(index).action):
            action()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.run_action(self.currentIndex())
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.figures.sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        leads_on = index.isValid() and self.figures.at(index).action is not None
        show_hand(self.viewport(), leads_on)
        super().mouseMoveEvent(event)
