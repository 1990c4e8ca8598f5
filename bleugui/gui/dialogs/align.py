"""Lining a file up with the others, side by side. The file itself is never touched."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from bleugui.alignment.documents import place_documents
from bleugui.alignment.ordering import OrderedTexts, place
from bleugui.alignment.row_order import filled_length
from bleugui.alignment.slips import Slip, find_slip, locate_difference
from bleugui.analysis.anchoring import with_lines_settled
from bleugui.gui.dialogs.base import Dialog, open_dialog
from bleugui.gui.dialogs.split_line import SplitDialog
from bleugui.gui.widgets.makers import STRETCH, button, card, label, row, tooltip
from bleugui.gui.widgets.models import DISPLAY, FONT, HORIZONTAL, ROOT, TOOLTIP, Index
from bleugui.model.alignment import Alignment, Move
from bleugui.model.column import Role
from bleugui.model.pair import LanguagePair
from bleugui.presentation.colours import Colours
from bleugui.wording import counted, visible


class _Pairs(QAbstractTableModel):
    def __init__(self, parent: QObject, titles: list[str], colours: Colours) -> None:
        super().__init__(parent)
        self._titles, self._colours = titles, colours
        self.texts: list[tuple[str, ...]] = [(), ()]
        self.left_out: frozenset[int] = frozenset()  # counted from 1
        self.slip: Slip | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else max(map(len, self.texts))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not index.isValid():
            return None
        text, place = self.texts[index.column()], index.row()
        if role in (DISPLAY, TOOLTIP):
            words = visible(text[place][:1000]) or "(empty)" if place < len(text) else "(the file has ended)"
            return words if role == DISPLAY else tooltip(words)
        if role == FONT and place + 1 in self.left_out:
            font = QFont()
            font.setStrikeOut(True)
            return font
        slips_here = self.slip is not None and place == self.slip.row
        return QColor(self._colours.warning) if role == Qt.ItemDataRole.BackgroundRole and slips_here else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return (self._titles[section] if orientation == HORIZONTAL else str(section + 1)) if role == DISPLAY else None


class AlignDialog(Dialog):
    def __init__(self, pair: LanguagePair, key: str, document: str, colours: Colours, parent: QWidget) -> None:
        placed = next(each for each in place_documents(pair) if each.name == document)
        self._columns, self._lines_before = placed.columns, placed.first_line - 1
        self._own = next(each for each in placed.columns if each.key == key)
        peers = [each for each in placed.columns if each.key != key and each.role is not Role.LABEL]
        self._other = min(peers, key=lambda each: (each.role is not Role.REFERENCE, each.role is Role.SOURCE))
        # The rows that the user sees struck out here are the ones meant, whatever they held before.
        self._history = [replace(with_lines_settled(pair).alignment, anchors={})]
        name = self._own.name
        super().__init__(parent, f"Line up {name}" + (f": {self._own.file_name}" if document else ""), "Apply")
        self.ok.setDefault(False)
        self._pairs = _Pairs(self, [self._other.name, name], colours)
        self.table = QTableView()
        self.table.setAccessibleName("The two files side by side")
        self.table.setModel(self._pairs)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionsClickable(False)
        self.table.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 10)
        self.status = label(wrap=True)
        self._undo = button("Undo", self._step_back)
        self._split = button("Split this line…", self._ask_for_cut, tip=f"{name} has two segments in this row")
        self.table.selectionModel().currentChanged.connect(self._offer_split)
        moves = row(
            button("Insert a gap", partial(self._move, Move.GAP), tip=f"{name} lacks this segment"),
            self._split,
            button("Join with the next line", partial(self._move, Move.JOIN), tip=f"{name} split this segment in two"),
            button("Remove this line", partial(self._move, Move.DROP), tip=f"{name} has a line that belongs nowhere"),
            button(
                "Do not score this row",
                self._leave_out,
                tip="Score no vendor on this row. Click again to take it back in",
            ),
            self._undo,
            STRETCH,
        )
        promise = label("This applies inside bleugui only. The file on disk stays as it is.", "muted")
        self.lay_out(self.status, card(self.table), moves, beside=[promise])
        self.fit(1000, 600)
        self._present()
        self.table.setFocus()

    @property
    def alignment(self) -> Alignment:
        return self._history[-1]

    @property
    def _row(self) -> int:
        return max(self.table.currentIndex().row(), 0)

    def _move(self, move: Move, cut: int = 0) -> None:
        self._history.append(self.alignment.then(self._own.key, move, self._row, cut, self._own.document))
        self._present(self._row)

    def _offer_split(self) -> None:
        own = self._pairs.texts[1]
        self._split.setEnabled(self._row < len(own) and len(own[self._row].strip()) > 1)

    def _ask_for_cut(self) -> None:
        (other, own), at = self._pairs.texts, self._row
        dialog = SplitDialog(at + 1, own[at], other[at : at + 2], (self._other.name, self._own.name), self)
        open_dialog(dialog, lambda: self._move(Move.SPLIT, dialog.cut))

    def _leave_out(self) -> None:
        self._history.append(replace(self.alignment, left_out=self.alignment.left_out ^ {self._line_of(self._row)}))
        self._present(self._row)

    def _line_of(self, row: int) -> int:
        return self._lines_before + self._placed.line_of(row)

    def _step_back(self) -> None:
        self._history.pop()
        self._present(self._row)

    def _status(self, fits: bool, slip: Slip | None) -> str:
        (other, own), name, told = self._pairs.texts, self._own.name, []
        if not fits:
            told.append(f"{name} has {counted(len(own), 'line')}, and {self._other.name} has {len(other):,}.")
        if slip and slip.shift < 0:
            told.append(f"At line {slip.row + 1}, {name} probably lacks a line: insert a gap, or split the line above.")
        elif slip:
            told.append(f"At line {slip.row + 1}, {name} probably has a line too many: join two, or remove one.")
        elif fits:
            told.append("The files line up.")
        if self.alignment.left_out:
            told.append(f"Not scored for any vendor: {counted(len(self.alignment.left_out), 'row')}.")
        return " ".join(told)

    def _present(self, current: int = 0) -> None:
        self._placed: OrderedTexts = place(self._columns, self.alignment, join=False)
        texts, lines = self._placed.texts, self.alignment.left_out
        other, own = texts[self._other.key], texts[self._own.key]
        fits = max(filled_length(other), filled_length(own)) <= min(len(other), len(own))
        slip = find_slip(other, own) if fits else locate_difference(other, own)
        rows = range(max(len(other), len(own)) if lines else 0)
        struck = frozenset(at + 1 for at in rows if self._line_of(at) in lines)
        self._pairs.beginResetModel()
        self._pairs.texts, self._pairs.left_out, self._pairs.slip = [other, own], struck, slip
        self._pairs.endResetModel()
        self.status.setText(self._status(fits, slip))
        index = self._pairs.index(min(slip.row if slip else current, self._pairs.rowCount() - 1), 1)
        self.table.setCurrentIndex(index)
        self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
        self._undo.setEnabled(len(self._history) > 1)
        self.ok.setEnabled(fits and len(self._history) > 1)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
