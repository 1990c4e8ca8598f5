"""A row per shown segment and a column per file. Filtering is an array of row numbers, not a proxy model."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from bleugui.analysis.filters import Order
from bleugui.analysis.words import scored_text
from bleugui.gui.grid.early import EarlyChecks
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import tooltip
from bleugui.gui.widgets.models import DISPLAY, HORIZONTAL, ROOT, TOOLTIP, Index
from bleugui.model.column import Column, Role
from bleugui.model.sides import Side
from bleugui.model.text import Rows
from bleugui.presentation.highlights import show
from bleugui.presentation.marked_text import MarkedText, MatchedRun
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.places import place_in_words, times_at
from bleugui.presentation.scoreboard import fields_of
from bleugui.presentation.shading import counterparts, with_matches, with_selection
from bleugui.quotes.normalize import changes_in
from bleugui.wording import visible

SPOKEN = int(Qt.ItemDataRole.AccessibleDescriptionRole)


class SegmentModel(QAbstractTableModel):
    def __init__(self, view_state: ViewState, parent: QObject) -> None:
        super().__init__(parent)
        self._view_state = view_state
        self._results = view_state.results
        self.rows: Rows = view_state.rows
        self.columns: list[Column] = []
        self.has_times = False
        self.early = EarlyChecks(view_state.document.jobs, self)
        self._leftwards: dict[int, bool] = {}  # by the serial of a text

    def follow(self) -> bool:
        """Catch up with the view state, and say whether the rows or columns are other ones now."""
        view_state, results = self._view_state, self._view_state.results
        self.early.follow(results)
        columns = []
        if results:
            corpus, selection = results.corpus, view_state.selection
            source = [corpus.source] if corpus.source and view_state.has_source_column else []
            systems = filter(selection.shows, view_state.systems)
            columns = [*source, *corpus.references, *sorted(systems, key=lambda each: each.key == selection.rival)]
        maps = results.corpus.row_maps.values() if results else ()
        self.has_times = any(file.times for own in maps for file in own.documents.values())
        keys = [column.key for column in columns]
        reshaped = keys != [column.key for column in self.columns] or not np.array_equal(view_state.rows, self.rows)
        if reshaped:
            self.beginResetModel()
        self._results, self.rows, self.columns = results, view_state.rows, columns
        if reshaped:
            self.endResetModel()
        elif columns and len(self.rows):
            self.headerDataChanged.emit(HORIZONTAL, 0, len(columns) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(columns) - 1))
        return reshaped

    @property
    def pinned(self) -> int:
        return sum(column.role is not Role.SYSTEM for column in self.columns)

    def runs_leftwards(self, place: int) -> bool:
        text = self.columns[place].text.delivered
        if text.serial not in self._leftwards:
            self._leftwards[text.serial] = is_right_to_left(text.segments)
        return self._leftwards[text.serial]

    def shown(self, position: int, place: int, side: Side | None = None) -> MarkedText:
        assert self._results is not None
        column, row = self.columns[place], int(self.rows[position])
        results = self.early.results_for(column.key, row) or self._results
        view_state, comparison, side = self._view_state, results.comparison, side or self._view_state.side
        shown = show(results, column, row, side, self.columns)
        if view_state.shows_matches:
            shown = with_matches(shown, comparison, column, row, side, view_state.order_alone)
        return with_selection(shown, comparison, column, row, side, view_state.selection)

    def pointed(self, position: int, run: MatchedRun) -> dict[int, MarkedText]:
        """Returns, by its place, each reference that has this match, with the match marked."""
        assert self._results is not None
        row, side, found = int(self.rows[position]), self._view_state.side, {}
        for place, column in enumerate(self.columns):
            if column.role is Role.REFERENCE and (
                spans := counterparts(self._results.comparison, column, row, side, run)
            ):
                found[place] = replace(self.shown(position, place), pointed=spans)
        return found

    def changes_by_normalizing(self, position: int, place: int) -> bool:
        """Whether the cell does, or a text that it is compared with."""
        assert self._results is not None
        columns = [self.columns[place]]
        if self._view_state.selection.rival:
            columns = self.columns
        elif self._view_state.shows_matches:
            columns += self._results.corpus.references
        row, rules = int(self.rows[position]), self._results.comparison.settings.rules
        return any(changes_in(column.segments[row], rules) for column in columns)

    def heading(self, position: int) -> str:
        """Returns the document's name if this is its first row in a job of several, and they are in order."""
        if self._results is None or len(self._results.corpus.documents) < 2:
            return ""
        document = self._results.corpus.document_at(int(self.rows[position]))
        is_first = position == 0 or self.rows[position - 1] < document.rows.start
        return document.name if is_first and self._view_state.selection.order is Order.LINE else ""

    def line(self, position: int) -> int:
        assert self._results is not None
        return self._results.corpus.line(int(self.rows[position]))

    def times(self, position: int) -> str:
        """Returns a subtitle's, as the selected system's file has them if it can."""
        assert self._results is not None
        columns = filter(None, (self._view_state.system, *self.columns))
        return times_at(self._results.corpus, columns, int(self.rows[position])) if self.has_times else ""

    def is_locked(self, position: int) -> bool:
        """Whether the selected system's file locks this segment."""
        system = self._view_state.system
        return system is not None and int(self.rows[position]) in system.locked

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role != DISPLAY or not index.isValid() or self._results is None:
            return None
        column, row = self.columns[index.column()], int(self.rows[index.row()])
        side = Side.RAW if column.role is Role.SOURCE else self._view_state.side
        return scored_text(self._results.comparison, column, row, side)

    def _spoken(self, column: Column) -> str:
        """A header's figures, for a screen reader."""
        entry = next((entry for entry in self._view_state.entries() if entry.system.key == column.key), None)
        fields = fields_of(entry.results) if entry else []
        return ", ".join(f"{field.title} {field.value(entry)}" for field in fields if entry)

    def _row_tip(self, position: int) -> str:
        assert self._results is not None
        corpus, row = self._results.corpus, int(self.rows[position])
        labels = [f"{label.name}: {label.segments[row]}" for label in corpus.labels]
        if self.is_locked(position):
            labels.append("It is locked in its file.")
        place = place_in_words(corpus, self._view_state.system or self.columns[0], row)
        segment = f"Segment {corpus.ids[row]}" if corpus.ids and corpus.ids[row] else ""
        return tooltip(place[:1].upper() + place[1:], segment, self.times(position), *labels)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        """The columns' header paints itself and has its own tooltips, so only a screen reader asks about it."""
        count = len(self.columns if orientation == HORIZONTAL else self.rows)
        if role not in (DISPLAY, TOOLTIP, SPOKEN) or self._results is None or not 0 <= section < count:
            return None
        if orientation == HORIZONTAL and role == SPOKEN:
            return self._spoken(self.columns[section])
        if orientation == HORIZONTAL:
            return visible(self.columns[section].title) if role == DISPLAY else None
        if role == TOOLTIP:
            return self._row_tip(section)
        return str(self.line(section)) if role == DISPLAY else None
