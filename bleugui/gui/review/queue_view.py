"""The list of findings, in groups that have one cure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from bleugui.analysis.queue import Group
from bleugui.analysis.results import Results
from bleugui.gui.grid.cell import CellFrame, excerpt_layout, line_pitch
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import bold
from bleugui.gui.widgets.models import DISPLAY, LEFT, RIGHT, ROOT, Index
from bleugui.model.annotation import Status
from bleugui.model.column import Column
from bleugui.model.finding import Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement, replacements
from bleugui.presentation.excerpts import points_in
from bleugui.presentation.highlights import show
from bleugui.presentation.marked_text import MarkedText, Offsets
from bleugui.presentation.places import document_and_line, place_in_words
from bleugui.wording import counted, excerpt, visible

_MARGIN = 11
_NAME_SHARE = 0.28  # of a row's width, at most, for the name of its document
_FIX_ALL = "Fix all…"


class GroupHeading(NamedTuple):
    group: Group
    size: int
    can_fix_all: bool


class SampledSegment(NamedTuple):
    """One of a random sample."""

    row: int
    errors: int
    is_read: bool

    @property
    def status(self) -> str:
        return counted(self.errors, "error") if self.errors else "sound" * self.is_read


Entry = GroupHeading | ReviewedFinding | SampledSegment


class _Model(QAbstractListModel):
    def __init__(self, view: "QueueView") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._view.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_task = index.isValid() and not isinstance(self._view.entries[index.row()], GroupHeading)
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if is_task else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        """In words, for a screen reader."""
        results, system = self._view.view_state.results, self._view.view_state.system
        if role != DISPLAY or not index.isValid() or results is None or system is None:
            return None
        entry = self._view.entries[index.row()]
        if isinstance(entry, GroupHeading):
            return f"{entry.group.title}, {entry.group.severity}"
        if entry.row >= len(results.corpus):
            return None
        if isinstance(entry, SampledSegment):
            words = excerpt(system.segments[entry.row], 0, 40)
            status = entry.status or "unread"
        else:
            start, end = self._view.span_of(entry)
            words = excerpt(self._view.text_of(entry).text, start - 10, max(end, 30) + 10)
            status = "disputed" if entry.is_disputed else entry.status
        place = place_in_words(results.corpus, system, entry.row)
        return f"{place[:1].upper()}{place[1:]}, {status}: {words}"


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "QueueView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, round(line_pitch(self._view.font())) + 12)

    def _paint_heading(self, painter: QPainter, area: QRectF, heading: GroupHeading) -> None:
        colours, severity = self._view.view_state.colours, heading.group.severity
        painter.setFont(self._view.font() if heading.can_fix_all else bold(self._view.font()))
        painter.setPen(QColor(colours.accent if heading.can_fix_all else colours.muted))
        used = painter.drawText(area, RIGHT, _FIX_ALL if heading.can_fix_all else severity)
        painter.setFont(bold(self._view.font()))
        painter.setPen(QColor(colours.bad if severity is Severity.CRITICAL else colours.ink))
        title = painter.fontMetrics().elidedText(
            heading.group.title, Qt.TextElideMode.ElideRight, int(area.width() - used.width() - 50)
        )
        used = painter.drawText(area, LEFT, title)
        painter.setFont(self._view.font())
        painter.setPen(QColor(colours.muted))
        painter.drawText(area.adjusted(used.width() + 8, 0, 0, 0), LEFT, f"{heading.size:,}")

    def _paint_task(
        self, painter: QPainter, area: QRectF, task: ReviewedFinding | SampledSegment, results: Results, system: Column
    ) -> None:
        colours, font = self._view.view_state.colours, self._view.font()
        inks = {Status.CONFIRMED: colours.bad, Status.FIXED: colours.good, Status.DISMISSED: colours.muted}
        painter.setFont(font)
        document, line = document_and_line(results.corpus, system, task.row)
        leads = [(str(line), colours.muted)]
        if document := self._view.document_names.get(document, ""):
            room = int(area.width() * _NAME_SHARE)
            name = painter.fontMetrics().elidedText(visible(document), Qt.TextElideMode.ElideMiddle, room)
            leads = [(f"{name}:{line}", colours.muted)]
        if isinstance(task, SampledSegment):
            leads += [(task.status, colours.bad if task.errors else colours.good)] if task.status else []
            shown, (start, end) = show(results, system, task.row), (0, 1)
        else:
            leads += [("locked", colours.muted)] if task.is_locked else []
            if task.is_disputed:
                leads.append(("disputed", colours.accent))
            elif task.has_changed:
                leads.append(("changed", colours.accent))
            elif task.reply and task.reply.ruling and task.status is not Status.FIXED:
                leads.append((task.reply.ruling, inks.get(task.status, colours.muted)))
            elif task.status in inks:
                leads.append((task.status, inks[task.status]))
            leads += [("agreed", colours.good)] if task.reply and task.reply.agrees else []
            leads += [("note", colours.accent)] if task.note else []
            shown, (start, end) = self._view.text_of(task), self._view.span_of(task)
        for words, ink in leads:
            painter.setPen(QColor(ink))
            area.setLeft(painter.drawText(area, LEFT, words).right() + 7)
        points = points_in(shown, Span(start, end))
        layout = excerpt_layout(shown, CellFrame(font, area.width(), colours, self._view.runs_leftwards), 1, points)
        layout.paint(painter, QPointF(area.left(), area.center().y() - line_pitch(font) / 2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, entry = self._view, self._view.view_state.colours, self._view.entries[index.row()]
        if (results := view.view_state.results) is None:
            return
        area = QRectF(option.rect)
        painter.save()
        painter.setClipRect(area)
        if isinstance(entry, GroupHeading):
            painter.fillRect(area, QColor(colours.shade(0.025)))
        elif index.row() == view.currentIndex().row():
            painter.fillRect(area, QColor(colours.selected))
            if view.hasFocus():
                painter.fillRect(
                    QRectF(area.topLeft(), QPointF(area.left() + 3, area.bottom())), QColor(colours.accent)
                )
        painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1), QColor(colours.shade(0.08)))
        area.adjust(_MARGIN, 0, -_MARGIN, 0)
        if isinstance(entry, GroupHeading):
            self._paint_heading(painter, area, entry)
        elif entry.row < len(results.corpus) and (system := view.view_state.system):
            self._paint_task(painter, area, entry, results, system)
        painter.restore()


class QueueView(QListView):
    chosen = Signal(object)  # a task
    stepped = Signal(int)  # by an arrow key, which may have to wait behind earlier keys
    fix_all_asked = Signal(object)  # a group

    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.view_state = view_state
        self.entries: Sequence[Entry] = ()
        self.runs_leftwards = False
        self.document_names: Mapping[str, str] = {}  # the brief one by the full one, if rows are to name theirs
        self._empty_words, self._is_following = "", False
        self._model = _Model(self)
        self.setObjectName("queue")
        self.setAccessibleName("Findings")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def span_of(self, task: ReviewedFinding) -> Span:
        """Returns its place in the segment as it now reads. A fixed finding knows only where it was delivered."""
        system = self.view_state.system
        if task.status is not Status.FIXED or system is None or task.row >= len(system.text):
            return task.span
        edits = replacements(system.text.delivered.segments[task.row], system.segments[task.row])
        start, end = Offsets([Replacement(*edit) for edit in edits]).span(*task.span)
        return Span(min(start, end), max(start, end))

    def text_of(self, task: ReviewedFinding) -> MarkedText:
        results, system = self.view_state.results, self.view_state.system
        if not (results and system) or task.row >= len(results.corpus):
            return MarkedText("")
        shown = show(results, system, task.row)
        # Only its own words are flagged, so that two findings in one sentence can be told apart.
        flags = tuple(flag for flag in shown.flags if (flag.start, flag.end) == self.span_of(task))
        return replace(shown, flags=flags, missing=None)

    def fill(self, entries: Sequence[Entry], empty_words: str) -> None:
        self._is_following, place = True, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self.entries, self._empty_words = entries, empty_words
        self._model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)
        self._is_following = False
        self.viewport().update()

    def show_current(self, task: ReviewedFinding | None) -> None:
        def is_current(entry: Entry) -> bool:
            return entry.row == self.view_state.row if isinstance(entry, SampledSegment) else entry is task

        place = next((place for place, entry in enumerate(self.entries) if is_current(entry)), None)
        self._is_following = True
        self.setCurrentIndex(ROOT if place is None else self._model.index(place))
        if place is not None:  # with its neighbours, so that its heading and what comes next can be seen
            for near in (min(place + 2, len(self.entries) - 1), max(place - 1, 0)):
                self.scrollTo(self._model.index(near))
        self._is_following = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        entry = self.entries[current.row()] if current.isValid() and not self._is_following else None
        if isinstance(entry, ReviewedFinding):
            self.chosen.emit(entry)
        elif isinstance(entry, SampledSegment):
            self.view_state.move(entry.row)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would select the first entry of a list that gets the focus.
        QAbstractScrollArea.focusInEvent(self, event)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.matches(QKeySequence.StandardKey.Copy):
            if self.view_state.system and self.view_state.row is not None:
                QApplication.clipboard().setText(self.view_state.system.segments[self.view_state.row])
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        entry = self.entries[index.row()] if index.isValid() else None
        link = self.viewport().width() - self.fontMetrics().horizontalAdvance(_FIX_ALL) - 2 * _MARGIN
        if isinstance(entry, GroupHeading) and entry.can_fix_all and event.position().x() >= link:
            self.fix_all_asked.emit(entry.group)
        elif isinstance(entry, ReviewedFinding | SampledSegment):
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.entries:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(self.view_state.colours.muted))
                area = self.viewport().rect().adjusted(30, 0, -30, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty_words)
