"""The scoreboard: a row per system."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from bleugui.analysis.filters import Filter
from bleugui.gui.grid.header import bar_parts
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.figure_table import ColourDelegate, FigureTable, Item, Line
from bleugui.gui.widgets.makers import label
from bleugui.gui.widgets.models import Index
from bleugui.presentation.entry import Field, ScoreEntry
from bleugui.presentation.scoreboard import RANK, fields_of

_NARROWEST_MARKS = 96
# Left out, in this order, while the window is too narrow for all columns.
_OPTIONAL = ("kept", "in_style", "ratio", "f1")
_IN_BRIEF = {  # for titles that do not explain themselves
    "f1": "how closely the quotation marks are the reference's, from 0 to 100",
    "kept": 'the same if „ and " count alike',
    "in_style": "% of marks that follow the style",
}
_WITH_EDITS = ("edited", "f1", "kept", "in_style", "findings")  # the others are of the delivered text


def _bar_in(cell: QRect) -> QRectF:
    return QRectF(cell.adjusted(6, 3, -4, -3))


class _Delegate(ColourDelegate):
    def __init__(self, board: "Scoreboard") -> None:
        super().__init__(board)
        self._board = board

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._board.figures.at(index).payload is not None:
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        colours = self._board.view_state.colours
        painter.save()
        painter.setPen(QColor(colours.ink))
        for area, family, example in bar_parts(_bar_in(option.rect), self._board.figures.at(index).payload or []):
            painter.fillRect(area, QColor(colours.family(family)))
            if option.fontMetrics.horizontalAdvance(example) < area.width():
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, example)
        painter.restore()


class Scoreboard(FigureTable):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__("scoreboard", "Scoreboard")
        self.view_state = view_state
        self._fields: list[Field] = []
        self.key = label(look="muted", wrap=True)  # for the page to put under it
        self.key.setContentsMargins(6, 0, 0, 0)
        self._pressed_x = -1.0
        self._bars, self.row_delegate = _Delegate(self), _Delegate(self)
        self._bar_column = -1
        view_state.changed.connect(self._present)
        self.follow_system(view_state)

    def _present(self) -> None:
        results = self.view_state.results
        entries = self.view_state.entries()
        self._fields = [each for each in fields_of(results) if each is not RANK or len(entries) > 1] if results else []
        lines = [Line(each.system.key, [self._item(field, each) for field in self._fields]) for each in entries]
        if self._bar_column != len(self._fields) - 1:  # Qt's own delegate is quicker for all the other columns
            self.setItemDelegateForColumn(max(self._bar_column, 0), None)  # type: ignore[arg-type]
            self._bar_column = len(self._fields) - 1
            self.setItemDelegateForColumn(max(self._bar_column, 0), self._bars)
        self.fill([(field.title, field.meaning) for field in self._fields], lines)

    def _item(self, field: Field, row: ScoreEntry) -> Item:
        view_state, colours, key = self.view_state, self.view_state.colours, row.system.key
        item = partial(Item, field.value(row), field.detail(row) if field.detail else "")
        is_edited = row.standing.with_edits is not None
        if is_edited and field.key in _WITH_EDITS:
            item = partial(item, ink=colours.good)
        match field.key:
            case "system" if is_edited:  # "(edited)" would belie the delivered score beside it
                return Item(row.system.name, f"{row.system.file}\nThe green figures include your edits.")
            case "rank":
                moved = row.standing.places_gained
                ink = colours.good if moved > 0 else colours.bad if moved < 0 else ""
                return item(ink=ink, order=row.standing.rank[view_state.side])
            case "raw" | "normalized" if field.key == view_state.side:
                return item(bold=True, fill=colours.selected)
            case "delta":
                return item(ink=colours.accent, action=partial(view_state.show_gain, key))
            case "p1" | "p2" | "p3" | "p4":
                return item(action=partial(self._show_matches, key, int(field.key[1])))
            case "f1" | "kept":
                return item(action=partial(view_state.show_only, filter=Filter.DIFFER, system=key))
            case "findings":
                if not is_edited:
                    item = partial(item, ink=colours.accent)
                return item(action=partial(view_state.show_only, filter=Filter.DEFECTS, system=key))
            case "in_style":
                return item(action=partial(view_state.show_only, filter=Filter.QUOTE_DEFECTS, system=key))
            case "marks":
                return item(payload=row.families, action=partial(self._show_family, row))
        return item()

    def _show_matches(self, system: str, order: int) -> None:
        self.view_state.move(system=system)
        self.view_state.colour_matches(True, order)
        self.view_state.turn_to(Page.SENTENCES)

    def _show_family(self, row: ScoreEntry) -> None:
        parts = bar_parts(_bar_in(self.visualRect(self.currentIndex())), row.families)
        family = next((family for area, family, _ in parts if area.left() <= self._pressed_x <= area.right() + 1), None)
        self._pressed_x = -1
        self.view_state.show_only(filter=Filter.HAS_QUOTES, system=row.system.key, family=family)

    def fit_columns(self, needed: Sequence[int]) -> None:
        widths = dict(zip((field.key for field in self._fields), needed, strict=False))
        if not widths:
            return
        widths["marks"], room = _NARROWEST_MARKS, self.viewport().width()
        for key in _OPTIONAL:
            if key in widths and sum(widths.values()) > room:
                widths[key] = 0
        explained = [each for each in self._fields if each.key in _IN_BRIEF and widths.get(each.key)]
        self.key.setText("   ".join(f"{each.title}: {_IN_BRIEF[each.key]}." for each in explained))
        self.key.setMaximumHeight(1000 if explained else 0)
        spare = max(room - sum(widths.values()), 0)
        padding = min(spare // (len(widths) + 3), 28)
        for place, (key, width) in enumerate(widths.items()):
            self.setColumnHidden(place, not width)
            rest = spare - padding * sum(map(bool, widths.values())) if key == "marks" else 0
            if width:
                self.setColumnWidth(place, width + padding + min(rest, 160))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_x = event.position().x()
        super().mousePressEvent(event)
