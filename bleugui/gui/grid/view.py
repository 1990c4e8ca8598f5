"""The grid. Only rows near the viewport are measured, and the systems scroll sideways a column at a time."""

import math

from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QScrollBar, QTableView, QToolTip

from bleugui.gui.grid.cell import CellFrame, CellLayout, colour, line_pitch, paint_frame
from bleugui.gui.grid.header import ScoreHeader
from bleugui.gui.grid.layouts import EXCERPT_LINES, Layout, Layouts, Pointed
from bleugui.gui.grid.line_numbers import LineNumbers
from bleugui.gui.grid.model import SegmentModel
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import bold, tooltip, zoomed
from bleugui.gui.widgets.models import Index
from bleugui.model.column import Role
from bleugui.wording import visible

PADDING_X, PADDING_Y = 8, 2
_NARROWEST_COLUMN = "n" * 26
_SQUEEZED = 0.92  # of that, if all columns are then in view
_WHEEL_TURN = 60  # pixels: with less measured above the view, scrolling up jerks


class SegmentGrid(QTableView):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.view_state = view_state
        self.setObjectName("segments")
        self.setAccessibleName("Segments")
        self.segments = SegmentModel(view_state, self)
        self.sideways = QScrollBar(Qt.Orientation.Horizontal)
        self.sideways.setAccessibleName("More vendors")
        self._layouts = Layouts(view_state, self.segments, self)
        self.places: list[int] = []  # the columns that are on screen
        self._measured: set[int] = set()
        self._text_font = self.font()
        self._adjusting = self._heights_changed = False
        self._is_stale = False
        self.header = ScoreHeader(view_state, self.segments, self)
        self.setHorizontalHeader(self.header)
        self._numbers = LineNumbers(view_state, self.segments, self)
        self.setVerticalHeader(self._numbers)
        self.setModel(self.segments)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setCornerButtonEnabled(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        for viewport in (self.viewport(), self._numbers.viewport()):  # so that Qt paints nothing under them
            viewport.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._measure_view)
        self.sideways.valueChanged.connect(self._arrange)
        self.segments.early.arrived.connect(self._arrange)
        view_state.changed.connect(self._present)
        view_state.moved.connect(self._follow)
        view_state.turned.connect(self._catch_up)
        self.doubleClicked.connect(self.review)

    def cell(self, position: int, place: int) -> Layout:
        return self._layouts.at(position, place)

    def corner(self, position: int, place: int) -> QPointF:
        """Where a cell's text starts."""
        top = self.rowViewportPosition(position) + self._numbers.heading_height(position)
        return QPointF(self.columnViewportPosition(place) + PADDING_X, top + PADDING_Y)

    def open_row(self) -> None:
        """Show the current row in full, or as excerpts again."""
        if (row := self.view_state.row) is not None and (position := self.view_state.position) is not None:
            self._layouts.opened.symmetric_difference_update({row})
            self._arrange()
            self._bring_into_view(position)

    def review(self) -> None:
        self.view_state.turn_to(Page.REVIEW, keep_sentence=True)

    def _catch_up(self) -> None:
        if self._is_stale and self.view_state.page is Page.SENTENCES:
            self._present()
            self._follow()

    def _present(self) -> None:
        self._is_stale = self.view_state.page is not Page.SENTENCES
        if self._is_stale:  # the model stays live, but nothing is laid out
            self._adjusting = True
            self.segments.follow()
            self._adjusting = False
            self.places = []
            self._layouts.follow({})
            return
        self.header.follow()
        self._adjusting = True
        self._text_font = zoomed(self.font(), self.view_state.zoom)
        on_screen = self.rowViewportPosition(self.currentIndex().row()) if self.currentIndex().isValid() else 0
        reshaped = self.segments.follow()
        if reshaped or not self.places:
            self.verticalHeader().setDefaultSectionSize(
                round(EXCERPT_LINES * line_pitch(self._text_font) + 2 * PADDING_Y)
            )
            last = self.view_state.results.corpus.line(-1) if self.view_state.results else 0
            widest = f"00:00:00 {last}00" if self.segments.has_times else f"{last}00"
            self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + 6)
            self.updateGeometries()
        self._adjusting = False
        self._arrange()
        if reshaped:
            self._follow(on_screen)

    def _arrange(self) -> None:
        """Give the pinned columns, and as many systems as fit, an equal share of the width."""
        if self._is_stale:
            return
        count, pinned, room = len(self.segments.columns), self.segments.pinned, self.viewport().width()
        narrowest = self.fontMetrics().horizontalAdvance(_NARROWEST_COLUMN) * 1.1 ** max(self.view_state.zoom, 0)
        fitting = max(1, (count if count * narrowest * _SQUEEZED <= room else int(room / narrowest)) - pinned)
        self.sideways.blockSignals(True)
        self.sideways.setRange(0, max(count - pinned - fitting, 0))
        self.sideways.setPageStep(fitting)
        self.sideways.blockSignals(False)
        self.sideways.setVisible(self.sideways.maximum() > 0)
        shows_marks = not self.view_state.shows_matches
        marks_first = self.view_state.selection.is_about_marks or not shows_marks
        first = pinned + self.sideways.value()
        self.places = [*range(pinned), *range(first, min(first + fitting, count))]
        for place in range(count):
            self.setColumnHidden(place, place not in self.places)
        frames, colours = {}, self.view_state.colours
        for place in self.places:
            self.setColumnWidth(place, room // len(self.places))
            width, leftwards = room // len(self.places) - 2 * PADDING_X, self.segments.runs_leftwards(place)
            frames[place] = CellFrame(self._text_font, width, colours, leftwards, shows_marks, marks_first)
        self._layouts.follow(frames)
        self._measured.clear()
        self._measure_view()
        self.viewport().update()

    def _measure(self, start: int, step: int, pixels: float) -> None:
        position, changed = start, {}
        while pixels > 0 and 0 <= position < len(self.segments.rows) and self.places:
            height = self.rowHeight(position)
            if position not in self._measured:
                self._measured.add(position)
                wanted = math.ceil(max(self.cell(position, place).height for place in self.places) + 2 * PADDING_Y)
                wanted += self._numbers.heading_height(position)
                if wanted != height:
                    height = changed[position] = wanted
            pixels -= height
            position += step
        if changed:
            self._numbers.resize_rows(changed)
            self._heights_changed = True

    def _measure_view(self) -> None:
        """Measure what is visible and a little above, without letting the top row move."""
        top, bar = self.rowAt(0), self.verticalScrollBar()
        if self._adjusting or top < 0:
            return
        self._adjusting = True
        at_end = 0 < bar.maximum() == bar.value()
        offset, height = self.rowViewportPosition(top), self.viewport().height()
        if at_end:
            self._measure(len(self.segments.rows) - 1, -1, height + 120)
        else:
            self._measure(top - 1, -1, _WHEEL_TURN)
            self._measure(top, 1, height - offset)
        self._scroll_to(bar.maximum() + 10**6 if at_end else self.verticalHeader().sectionPosition(top) - offset)
        self._adjusting = False
        self._layouts.look_ahead(top, height // self.rowHeight(top) + 1)

    def _scroll_to(self, value: int) -> None:
        if self._heights_changed:
            self.updateGeometries()
            self.viewport().update()
            self._heights_changed = False
        self.verticalScrollBar().setSingleStep(20)
        self.verticalScrollBar().setValue(value)

    def _bring_into_view(self, position: int, wanted_y: int | None = None) -> None:
        self._adjusting = True
        height, y = self.viewport().height(), self.rowViewportPosition(position)
        self._measure(position, 1, 1)
        lowest = max(height - self.rowHeight(position), 0)
        if wanted_y is None:
            wanted_y = y if -height < y < 2 * height else height // 3
        wanted_y = min(max(wanted_y, 0), lowest)
        self._measure(position - 1, -1, wanted_y + 120)
        self._measure(position, 1, height - wanted_y)
        self._scroll_to(self.verticalHeader().sectionPosition(position) - wanted_y)
        self._adjusting = False
        self._measure_view()

    def _follow(self, wanted_y: int | None = None) -> None:
        position, system, current = self.view_state.position, self.view_state.system, self.currentIndex()
        if position is None or self.view_state.page is not Page.SENTENCES:
            self._is_stale |= self.view_state.page is not Page.SENTENCES
            return
        place = self.segments.columns.index(system) if system in self.segments.columns else 0
        self._reveal_column(place)
        if current.isValid() and current.column() < self.segments.pinned and position == current.row():
            return
        self._adjusting = True
        self.setCurrentIndex(self.segments.index(position, place))
        self._adjusting = False
        if position != current.row():
            self._bring_into_view(position, wanted_y)

    def _reveal_column(self, place: int) -> None:
        if self.places and place not in self.places:
            before = place < self.places[-1]
            self.sideways.setValue(place - self.segments.pinned - (0 if before else self.sideways.pageStep() - 1))

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        if index.isValid() and not self._adjusting:
            self._reveal_column(index.column())
            self._bring_into_view(index.row())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
        if current.isValid() and not self._adjusting:
            column = self.segments.columns[current.column()]
            self.view_state.move(
                int(self.segments.rows[current.row()]), column.key if column.role is Role.SYSTEM else None
            )

    def keyboardSearch(self, search: str) -> None:
        """Qt's type-ahead would read every row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, last = self.currentIndex(), len(self.segments.rows) - 1
        row, place = current.row(), current.column()
        targets: dict[int, tuple[int, int]] = {
            Qt.Key.Key_Left: (row, max(place - 1, 0)),
            Qt.Key.Key_Right: (row, min(place + 1, len(self.segments.columns) - 1)),
            Qt.Key.Key_Home: (0, place),
            Qt.Key.Key_End: (last, place),
        }
        if current.isValid() and event.key() in targets:
            row, place = targets[event.key()]
            self._reveal_column(place)
            self.setCurrentIndex(self.segments.index(row, place))
        elif event.key() == Qt.Key.Key_Space:
            self.open_row()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.review()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        sideways = abs(event.angleDelta().x()) > abs(event.angleDelta().y())
        if sideways or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            QApplication.sendEvent(self.sideways, event)
        else:
            super().wheelEvent(event)

    def explanation_at(self, point: QPointF) -> list[str]:
        index = self.indexAt(point.toPoint())
        if not index.isValid() or index.column() not in self.places:
            return []
        return self.cell(index.row(), index.column()).explanation_at(point - self.corner(index.row(), index.column()))

    def _match_at(self, point: QPointF) -> Pointed | None:
        index = self.indexAt(point.toPoint())
        if not index.isValid() or index.column() not in self.places:
            return None
        return self._layouts.match_at(index.row(), index.column(), point - self.corner(index.row(), index.column()))

    def _point_at(self, pointed: Pointed | None) -> None:
        if pointed is not self._layouts.pointed:
            self._layouts.pointed = pointed
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_at(self._match_at(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(*self.explanation_at(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() == event.oldSize().width():
            self._measure_view()
        elif not self._adjusting:
            self._arrange()

    def _paint_heading(self, painter: QPainter, band: QRect, name: str) -> None:
        painter.fillRect(band, colour(self.view_state.colours.shade(0.08)))
        painter.setFont(bold(self.font()))
        painter.drawText(band.adjusted(PADDING_X, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, visible(name))
        painter.setFont(self.font())

    def _paint_pointed(self, painter: QPainter, pointed: Pointed) -> None:
        if isinstance(cell := self.cell(pointed.position, pointed.place), CellLayout):
            corner = self.corner(pointed.position, pointed.place)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in cell.boxes(pointed.run.start, pointed.run.end):
                paint_frame(painter, box.translated(corner), self.view_state.colours)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one loop, which is much quicker than a call from Qt to a delegate for each cell."""
        colours, current = self.view_state.colours, self.currentIndex()
        columns = [(place, self.columnViewportPosition(place), self.columnWidth(place)) for place in self.places]
        rule, right, bottom = colour(colours.line), sum(width for _, _, width in columns), 0
        headings: list[tuple[QRect, str]] = []
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(colours.surface))
            if not len(self.segments.rows):
                painter.setPen(colour(colours.muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No segment passes this filter.")
            painter.setPen(colour(colours.ink))
            for position, top, height in self._numbers.rows_in(event.rect()):
                bottom = top + height
                if position == current.row():
                    painter.fillRect(0, top, right, height, colour(colours.selected))
                painter.fillRect(0, bottom - 1, right, 1, rule)
                if band := self._numbers.heading_height(position):
                    headings.append((QRect(0, top, right, band), self.segments.heading(position)))
                for place, left, _ in columns:
                    self.cell(position, place).paint(painter, QPointF(left + PADDING_X, top + band + PADDING_Y))
            for _, left, width in columns:
                painter.fillRect(left + width - 1, 0, 1, bottom, rule)
            if self.hasFocus() and len(self.segments.columns) > 1 and current.column() in self.places:
                painter.setPen(colour(colours.accent))
                painter.drawRect(self.visualRect(current).adjusted(0, 0, -1, -1))
            painter.setPen(colour(colours.ink))
            for area, name in headings:
                self._paint_heading(painter, area, name)
            if self._layouts.pointed:
                self._paint_pointed(painter, self._layouts.pointed)
        self._layouts.go_on_when_idle()
