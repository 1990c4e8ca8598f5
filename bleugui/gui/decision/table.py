"""The table of vendors, whose cells are lines of notes. It is as high as its rows, since the whole page scrolls."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from bleugui.gui.view_state import Page
from bleugui.gui.widgets.makers import bold, label, show_hand, tooltip
from bleugui.gui.widgets.models import DISPLAY, HORIZONTAL, TOOLTIP, Index
from bleugui.presentation.colours import LIGHT, Colours
from bleugui.presentation.evidence import Note
from bleugui.presentation.overview import Overview, VendorCell
from bleugui.wording import visible

_MARGIN, _GAP = 10, 7

Lines = Sequence[Sequence[Note]]
_VERTICAL = Qt.Orientation.Vertical
_NARROWEST, _WIDEST_NAME = 7, 12  # in lines of text
_KEYS = {Qt.Key.Key_Return: Page.SENTENCES, Qt.Key.Key_Enter: Page.SENTENCES, Qt.Key.Key_R: Page.REVIEW}


def _font(note: Note, font: QFont) -> QFont:
    return bold(font) if note.is_bold else font


def _width(note: Note, font: QFont) -> int:
    return QFontMetrics(_font(note, font)).horizontalAdvance(visible(note.text)) + 1


def _width_of(lines: Lines, font: QFont) -> int:
    """Returns that of a cell in which no line is wrapped."""
    return max((sum(_width(note, font) + _GAP for note in line) for line in lines), default=0) - _GAP + 2 * _MARGIN


def _height_of(lines: Lines, width: int, font: QFont) -> int:
    tops = {area.top() for _, area in placed(lines, QRect(0, 0, width, 0), font)}
    return max(len(tops), 1) * QFontMetrics(font).height() + _MARGIN


def placed(lines: Lines, box: QRect, font: QFont) -> list[tuple[Note, QRect]]:
    """Returns where each note goes. One that does not fit beside the last goes under it."""
    areas, height, room, top = [], QFontMetrics(font).height(), box.width() - 2 * _MARGIN, 0
    for line in lines:
        left = 0
        for note in line:
            width = min(_width(note, font), room)
            if left + width > room:
                left, top = 0, top + height
                note = note._replace(text=note.text.removeprefix("· "))  # it has no neighbour to be parted from
            areas.append((note, QRect(left, top, width, height)))
            left += width + _GAP
        top += height
    return [
        (note, area.translated(box.left() + _MARGIN, box.top() + (box.height() - top) // 2)) for note, area in areas
    ]


def _paint_notes(painter: QPainter, box: QRect, lines: Lines, fill: str, font: QFont, colours: Colours) -> None:
    painter.fillRect(box, QColor(fill))
    painter.setPen(QColor(colours.line))
    painter.drawLine(box.bottomLeft(), box.bottomRight())
    painter.drawLine(box.topRight(), box.bottomRight())
    for note, area in placed(lines, box, font):
        painter.setFont(_font(note, font))
        painter.setPen(QColor(getattr(colours, note.tone)))
        words = painter.fontMetrics().elidedText(visible(note.text), Qt.TextElideMode.ElideRight, area.width() + 1)
        painter.drawText(area.left(), area.top() + painter.fontMetrics().ascent(), words)


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, paint: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(orientation)
        self._paint = paint
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setSectionsClickable(True)

    def paintSection(self, painter: QPainter, box: QRect, place: int) -> None:
        self._paint(painter, box, place)


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: "VendorTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, cell, colours = self._table, self._table.cell(index), self._table.colours
        fill = colours.ahead if cell.is_ahead else colours.surface
        painter.save()
        _paint_notes(painter, option.rect, cell.lines, fill, table.font(), colours)
        if index == table.currentIndex():
            painter.setPen(QColor(table.colours.accent))
            painter.drawRect(option.rect.adjusted(0, 0, -2, -2))
        painter.restore()


class VendorTable(QTableView):
    """Its model has each cell in words, for screen readers."""

    asked = Signal(object, object)  # for a cell's index and a page
    stepped = Signal(object)  # to another cell, with the keyboard

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("overview")
        self.setAccessibleName("Vendors")
        self.overview, self.colours = Overview(), LIGHT
        self._words = QStandardItemModel(self)
        self.setHorizontalHeader(_Header(HORIZONTAL, partial(self._paint_heading, HORIZONTAL)))
        self.setVerticalHeader(_Header(_VERTICAL, partial(self._paint_heading, _VERTICAL)))
        self.setModel(self._words)
        self.setItemDelegate(_Delegate(self))
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self._corner = label("Vendor", "corner")
        self._corner.setParent(self)
        self._corner.setIndent(_MARGIN)

    def cell(self, index: Index) -> VendorCell:
        return self.overview.cells[index.row()][index.column()]

    def fill(self, overview: Overview, colours: Colours) -> None:
        if (overview, colours) == (self.overview, self.colours):
            return
        self.overview, self.colours, words = overview, colours, self._words
        words.setRowCount(len(overview.vendors))
        words.setColumnCount(len(overview.columns))
        for orientation, headings in ((HORIZONTAL, overview.columns), (_VERTICAL, overview.vendors)):
            for place, heading in enumerate(headings):
                words.setHeaderData(place, orientation, heading.title, DISPLAY)
                words.setHeaderData(place, orientation, tooltip(heading.title, heading.tip), TOOLTIP)
        for row, cells in enumerate(overview.cells):
            for place, cell in enumerate(cells):
                hint = "Click the findings to review them, or elsewhere for the segments." if cell.key else ""
                words.setItemData(words.index(row, place), {DISPLAY: str(cell), TOOLTIP: tooltip(cell.tip, hint)})
        self._fit()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def _paint_heading(self, orientation: Qt.Orientation, painter: QPainter, box: QRect, place: int) -> None:
        headings = self.overview.columns if orientation == HORIZONTAL else self.overview.vendors
        fill = self.colours.shade(0.025) if orientation == HORIZONTAL else self.colours.surface
        _paint_notes(painter, box, headings[place].lines, fill, self.font(), self.colours)

    def _fit(self) -> None:
        overview, font, line = self.overview, self.font(), self.fontMetrics().height()
        names = max((_width_of(vendor.lines, font) for vendor in overview.vendors), default=0)
        names = min(max(names, 5 * line), _WIDEST_NAME * line)
        share = (self.width() - names) // max(len(overview.columns), 1)
        width = max(share, _NARROWEST * line)
        top = max((_height_of(column.lines, width, font) for column in overview.columns), default=0)
        self.horizontalHeader().setFixedHeight(top)
        self.horizontalHeader().setDefaultSectionSize(width)
        self.verticalHeader().setFixedWidth(names)
        for row, (vendor, cells) in enumerate(zip(overview.vendors, overview.cells, strict=True)):
            heights = (_height_of(cell.lines, width, font) for cell in cells)
            self.setRowHeight(row, max(2 * line, _height_of(vendor.lines, names, font), *heights))
        bar = self.horizontalScrollBar().sizeHint().height() if width > share else 0
        self.setFixedHeight(top + self.verticalHeader().length() + bar)
        self.updateGeometries()
        self._corner.setGeometry(0, 0, names, top)
        self._corner.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _page_at(self, point: QPoint) -> Page | None:
        index = self.indexAt(point)
        if not (index.isValid() and self.cell(index).key):
            return None
        notes = placed(self.cell(index).lines, self.visualRect(index), self.font())
        return next((Page[note.page] for note, area in notes if note.page and area.contains(point)), Page.SENTENCES)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (page := self._page_at(point)):
            self.asked.emit(self.indexAt(point), page)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        show_hand(self.viewport(), self._page_at(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if page := _KEYS.get(Qt.Key(event.key())):
            self.asked.emit(before, page)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self.stepped.emit(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Cells start with figures, which nobody types."""
