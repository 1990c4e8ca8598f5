"""The grid's cells, laid out when they are first needed, or a little before."""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtWidgets import QWidget

from bleugui.gui.grid.cell import CellFrame, CellLayout, excerpt_layout
from bleugui.gui.grid.model import SegmentModel
from bleugui.gui.grid.plain import PlainExcerpt
from bleugui.gui.view_state import ViewState
from bleugui.model.sides import Side
from bleugui.presentation.marked_text import MarkedText, MatchedRun

Layout = CellLayout | PlainExcerpt
EXCERPT_LINES = 3
_SPARE_LINES = 1  # for a segment that then needs no cut
_CACHED_CELLS = 1500
_PAGES_AHEAD = 10
_IDLE_MS = 3  # well within the gap between two repeats of a held key


def _layout_of(shown: MarkedText, frame: CellFrame, is_whole: bool) -> Layout:
    if is_whole:
        return CellLayout(shown, frame)
    if shown.is_plain and frame.shows_marks and "\n" not in shown.text:
        return PlainExcerpt(shown.text, frame, EXCERPT_LINES, _SPARE_LINES)
    return excerpt_layout(shown, frame, EXCERPT_LINES, spare_lines=_SPARE_LINES)


class Pointed(NamedTuple):
    """The match under the pointer."""

    position: int
    place: int
    run: MatchedRun
    references: dict[int, Layout]  # by place, laid out with that match marked


class Layouts(QObject):
    def __init__(self, view_state: ViewState, model: SegmentModel, grid: QWidget) -> None:
        super().__init__(grid)
        self._view_state, self._model, self._grid = view_state, model, grid
        self.opened: set[int] = set()  # rows that are shown in full among excerpts
        self.pointed: Pointed | None = None
        self._frames: dict[int, CellFrame] = {}  # by the place of each column on screen
        self._side = Side.RAW
        self._cell = lru_cache(maxsize=len(Side) * _CACHED_CELLS)(self._lay_out)
        self._cells_are_of: object = None
        # By what a cell shows, so that a filter or an edit sets only the cells that it changes.
        self._layout_of = lru_cache(maxsize=_CACHED_CELLS)(_layout_of)
        self._ahead: Iterator[tuple[int, Side]] = iter(())  # the rows to lay out before they are needed
        self._top, self._is_going_up = 0, False
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._lay_out_ahead)
        model.modelReset.connect(self._cell.cache_clear)
        model.early.arrived.connect(self._cell.cache_clear)
        view_state.document.pair_changed.connect(self.opened.clear)

    def at(self, position: int, place: int) -> Layout:
        if self.pointed and self.pointed.position == position and place in self.pointed.references:
            return self.pointed.references[place]
        return self._cell(position, place, self._side)

    def follow(self, frames: dict[int, CellFrame]) -> None:
        """Catch up with the view state. The cells outlive the toggle, which leaves most of them as they are."""
        view_state, known = self._view_state, {frame: frame for frame in self._frames.values()}
        self._frames = {place: known.setdefault(frame, frame) for place, frame in frames.items()}
        self._side, self.pointed, self._ahead = view_state.side, None, iter(())
        look = view_state.shows_full_text, view_state.order_alone, set(self.opened), self._frames
        state = view_state.results, view_state.selection, look
        if state != self._cells_are_of:
            self._cells_are_of = state
            self._cell.cache_clear()

    def _is_whole(self, position: int) -> bool:
        return self._view_state.shows_full_text or self._model.rows[position] in self.opened

    def _lay_out(self, position: int, place: int, side: Side) -> Layout:
        if side is Side.NORMALIZED and not self._model.changes_by_normalizing(position, place):
            return self._cell(position, place, Side.RAW)
        return self._layout_of(self._model.shown(position, place, side), self._frames[place], self._is_whole(position))

    def match_at(self, position: int, place: int, point: QPointF) -> Pointed | None:
        """`point` counts from where the cell's text starts."""
        cell = self.at(position, place)
        if not isinstance(cell, CellLayout) or (run := cell.run_at(point)) is None:
            return None
        if self.pointed and self.pointed[:3] == (position, place, run):
            return self.pointed
        marked, is_whole = self._model.pointed(position, run), self._is_whole(position)
        references = {own: self._layout_of(shown, self._frames[own], is_whole) for own, shown in marked.items()}
        return Pointed(position, place, run, references)

    def look_ahead(self, top: int, page: int) -> None:
        """In the direction of the last scroll, and never so far that the cache forgets what is in view."""
        if top != self._top:
            self._top, self._is_going_up = top, top < self._top
        reach = min(_PAGES_AHEAD * page, _CACHED_CELLS // 2 // max(len(self._frames), 1))
        rows, side = range(len(self._model.rows)), self._side
        coming = rows[top::-1][:reach] if self._is_going_up else rows[top : top + reach]
        # The rows in view are also made ready for the toggle, once the next page is.
        self._ahead = chain(
            product(coming[: 2 * page], [side]), product(rows[top : top + page], Side), product(coming, [side])
        )

    def go_on_when_idle(self) -> None:
        self._idle.start(_IDLE_MS)

    def _lay_out_ahead(self) -> None:
        """A millisecond at a time while nothing else happens, so that the next pages only need painting."""
        until = time.perf_counter() + 0.001
        for position, side in self._ahead if self._grid.isVisible() else ():
            for place in self._frames:
                if isinstance(cell := self._cell(position, place, side), CellLayout):
                    cell.prepare()
            if time.perf_counter() > until:
                self._idle.start(0)
                return
