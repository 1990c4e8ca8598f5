"""A sortable table of figures, for the scoreboard and the views beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from bleugui.gui.lens import Lens
from bleugui.gui.widgets import tooltip
from bleugui.reports.table import Cell, Figure
from bleugui.wording import visible

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Looking an enum up takes microseconds, and models are asked thousands of times.
DISPLAY, TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT, FONT = int(Qt.ItemDataRole.TextAlignmentRole), int(Qt.ItemDataRole.FontRole)
_INK, _FILL = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.BackgroundRole)
HORIZONTAL = Qt.Orientation.Horizontal
LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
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


class FigureModel(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view
        self.headers: Sequence[tuple[str, str]] = ()  # title, meaning
        self.lines: list[Line] = []
        self._given: Sequence[Line] = ()
        self._sorted_by: tuple[str, bool] | None = None  # title, reversed

    def fill(self, headers: Sequence[tuple[str, str]], lines: Sequence[Line]) -> None:
        self._given = lines
        titles = [title for title, _ in headers]
        if self._sorted_by and self._sorted_by[0] in titles:
            place = titles.index(self._sorted_by[0])
            lines = sorted(lines, key=lambda line: line.items[place].sort_key, reverse=self._sorted_by[1])
        if len(headers) == len(self.headers) and len(lines) == len(self.lines) and lines:
            self.headers, self.lines = headers, list(lines)
            self.headerDataChanged.emit(HORIZONTAL, 0, len(headers) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(headers) - 1))
        else:
            self.beginResetModel()
            self.headers, self.lines = headers, list(lines)
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.headers):
            largest_first = bool(self.lines) and self._is_numeric(column)
            self._sorted_by = (
                self.headers[column][0],
                (order == Qt.SortOrder.DescendingOrder) != largest_first,
            )
            self.fill(self.headers, self._given)

    def next_order(self, column: int) -> Qt.SortOrder:
        """A first click puts the largest figure, or the first name, on top; a second one reverses that."""
        again = self._sorted_by == (self.headers[column][0], False)
        descending = again != self._is_numeric(column)
        return Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder

    def _is_numeric(self, column: int) -> bool:
        return any(not isinstance(line.items[column].value, str) for line in self.lines)

    def item(self, index: Index) -> Item:
        return self.lines[index.row()].items[index.column()]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not index.isValid():
            return None
        item = self.item(index)
        if role == DISPLAY:
            return visible(str(item.value))
        if role == ALIGNMENT:
            return LEFT if isinstance(item.value, str) else _RIGHT
        if role == TOOLTIP:
            return tooltip(item.tip, self.headers[index.column()][1])
        if role == FONT and item.bold:
            font = QFont(self._view.font())
            font.setBold(True)
            return font
        colour = item.ink if role == _INK else item.fill if role == _FILL else ""
        return QColor(colour) if colour else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not 0 <= section < len(self.headers):
            return None
        title, meaning = self.headers[section]
        if role == ALIGNMENT:
            return _RIGHT if self._is_numeric(section) else LEFT
        return visible(title) if role == DISPLAY else tooltip(meaning) if role == TOOLTIP else None


class FigureTable(QTableView):
    """A click, or Enter, on a figure runs its action."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(description)
        self.figures = FigureModel(self)
        self._following = False
        self.setModel(self.figures)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(20)
        header.sectionClicked.connect(self.sort_by)
        self.clicked.connect(self.run_action)

    def fill(self, headers: Sequence[tuple[str, str]], lines: Sequence[Line]) -> None:
        self.figures.fill(headers, lines)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().height() + (9 if self.window().height() > 780 else 5)
        )
        self.fit_columns()

    def follow_system(self, lens: Lens) -> None:
        """Keep the selected row and the selected system in step. The lines' keys are the systems'."""

        def choose(index: Index) -> None:
            if index.isValid() and not self._following:
                lens.move(system=self.figures.lines[index.row()].key)

        def follow() -> None:
            for place, line in enumerate(self.figures.lines):
                if lens.system and line.key == lens.system.key and place != self.currentIndex().row():
                    self._following = True
                    self.setCurrentIndex(self.figures.index(place, max(self.currentIndex().column(), 0)))
                    self._following = False

        self.selectionModel().currentRowChanged.connect(choose)
        for signal in (lens.moved, self.figures.dataChanged, self.figures.modelReset):
            signal.connect(follow)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would select the first row of a table that gets the focus.
        self._following = True
        super().focusInEvent(event)
        self._following = False

    def sort_by(self, column: int) -> None:
        self.figures.sort(column, self.figures.next_order(column))

    def natural_widths(self) -> list[int]:
        bold = QFont(self.font())
        bold.setBold(True)
        plain_width, bold_width = self.fontMetrics().horizontalAdvance, QFontMetrics(bold).horizontalAdvance
        widths = []
        for place, (title, _) in enumerate(self.figures.headers):
            items = [line.items[place] for line in self.figures.lines[:200]]
            cells = [(bold_width if item.bold else plain_width)(str(item.value)) for item in items]
            heading = max(map(plain_width, title.split("\n")))
            widths.append(max(heading, min(max(cells, default=0), _WIDEST)) + 14)
        return widths

    def fit_columns(self) -> None:
        widths = self.natural_widths()
        padding = min(max((self.viewport().width() - sum(widths)) // max(len(widths), 1), 0), 20)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width + padding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def run_action(self, index: Index) -> None:
        if index.isValid() and (action := self.figures.item(index).action):
            action()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.run_action(self.currentIndex())
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        leads_on = index.isValid() and self.figures.item(index).action is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if leads_on else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)
