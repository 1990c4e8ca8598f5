"""What the user is looking at: the page, the toggle, the filter, the chosen system and sentence, the colours."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from bleugui.analysis.blind import can_be_judged
from bleugui.analysis.filters import (
    Filter,
    Order,
    Selection,
    applicable,
    can_search_at_once,
    filter_mask,
    select_rows,
    warm_up,
)
from bleugui.analysis.results import Results
from bleugui.analysis.standings import Standing
from bleugui.analysis.versions import steps_of
from bleugui.gui.open_project import OpenProject
from bleugui.model.column import Column
from bleugui.model.project import Project
from bleugui.model.sides import Side
from bleugui.model.text import Mask, Rows
from bleugui.presentation.colours import LIGHT, Colours
from bleugui.presentation.entry import ScoreEntry, entries_of


class Page(Enum):
    SENTENCES = "Sentences"
    SCORES = "Scores"
    REVIEW = "Review"
    JUDGE = "Judge"
    DECISION = "Decision"
    CHANGES = "Changes"


class ViewState(QObject):
    changed = Signal()  # the figures, the rows or the look
    moved = Signal()  # only the current sentence or system
    turned = Signal(bool)  # to another page, and whether it is to show the current sentence

    def __init__(self, document: OpenProject) -> None:
        super().__init__(document)
        self.document = document
        self.results: Results | None = None
        self.colours: Colours = LIGHT
        self.page = Page.SENTENCES
        self.zoom = 0
        self.shows_full_text = False
        self._side = Side.RAW  # this and the next hold where there is a reference
        self.wants_matches = False
        self.order_alone = 0  # the one length of n-grams whose matches are coloured, if not all are
        self.shows_source = False
        self.scores_filtered = False
        self.selection = Selection()
        self.rows: Rows = np.zeros(0, np.intp)
        self.standings: list[Standing] = []
        self.row: int | None = None
        self._system: str | None = None
        self._pair_count = 1
        document.results_changed.connect(self._reselect)
        document.opened.connect(self._start_afresh)
        document.pair_changed.connect(self._leave_pair)
        document.project_changed.connect(self._follow_pairs)

    @property
    def pages(self) -> list[Page]:
        """Those that have something to show."""
        project = self.document.project
        has_changes = any(steps_of(each) for each in project.pair.deliveries if not each.hidden)
        optional = {
            Page.DECISION: len(project.pairs) > 1 or len(project.pair.deliveries) + len(project.pair.refused) > 1,
            Page.SCORES: bool(project.pair.references) and any(not each.hidden for each in project.pair.deliveries),
            Page.JUDGE: can_be_judged(project.pair),
            Page.CHANGES: has_changes,
        }
        return [page for page in Page if optional.get(page, True)]

    @property
    def first_page(self) -> Page:
        project = self.document.project
        is_tender = len(project.pairs) > 1 or bool(project.pair.judging and Page.DECISION in self.pages)
        return Page.DECISION if is_tender else Page.SENTENCES

    @property
    def is_scored(self) -> bool:
        return self.results is not None and self.results.comparison.is_scored

    @property
    def can_normalize(self) -> bool:
        """Whether the page has a score that it would change, or may have one once files are open."""
        project = self.document.project
        pairs = project.pairs if self.page is Page.DECISION else [project.pair]
        return any(pair.references for pair in pairs) or not project.pair.columns

    @property
    def side(self) -> Side:
        return self._side if self.can_normalize else Side.RAW

    @side.setter
    def side(self, side: Side) -> None:
        self._side = side

    @property
    def shows_matches(self) -> bool:
        return self.wants_matches and self.is_scored

    @property
    def scored_rows(self) -> Rows | None:
        """The rows that the scoreboard counts, if they are not all."""
        return self.rows if self.scores_filtered and self.selection.is_narrowed else None

    @property
    def systems(self) -> list[Column]:
        """The visible systems, in an order that neither the toggle nor a filter disturbs."""
        return self.results.comparison.systems_by_merit if self.results else []

    @property
    def system(self) -> Column | None:
        return next((system for system in self.systems if system.key == self._system), next(iter(self.systems), None))

    @property
    def has_source_column(self) -> bool:
        corpus = self.results.corpus if self.results else None
        return bool(corpus and corpus.source and (self.shows_source or not corpus.references))

    @property
    def position(self) -> int | None:
        places = np.flatnonzero(self.rows == self.row)
        return int(places[0]) if len(places) else None

    def entries(self) -> list[ScoreEntry]:
        """The scoreboard's rows."""
        if self.results is None:
            return []
        return entries_of(self.results, self.standings, self.side, self.scored_rows)

    def adjust(self, **look: Any) -> None:
        """Set `side`, `wants_matches`, `colours`, `zoom`, `shows_source` or `shows_full_text`."""
        for name, value in look.items():
            setattr(self, name, value)
        if "shows_source" in look and self.selection.filter is Filter.HAS_QUOTES:
            self._reselect()
        else:
            self.changed.emit()

    def colour_matches(self, is_on: bool, order_alone: int = 0) -> None:
        self.adjust(wants_matches=is_on, order_alone=order_alone)

    def turn_to(self, page: Page, *, keep_sentence: bool = False) -> None:
        if page is not self.page and page in self.pages:
            left, self.page = self.page, page
            self.turned.emit(keep_sentence)
            if left is Page.REVIEW and self.position is None:
                self._reselect()

    def stop_judging(self) -> None:
        if self.page is Page.JUDGE:
            self.turn_to(Page.DECISION)

    def show_pair(self, index: int, page: Page | None = None, system: str | None = None) -> None:
        """With no `page`, the same one stays. With no `system`, the same vendor stays selected."""

        def arrive() -> None:
            self.move(system=system)
            if page:
                self.turn_to(page if page in self.pages else Page.SENTENCES)

        self.document.turn_to_pair(index, arrive)

    def show_hidden(self) -> None:
        self.document.change_project("showing vendors", Project.with_nobody_hidden)

    def show_gain(self, key: str) -> None:
        self.show_only(filter=Filter.COST, system=key, order=Order.GAIN)

    def score_filtered(self, enabled: bool) -> None:
        self.scores_filtered = enabled
        self._reselect()

    def select(self, **changes: Any) -> None:
        """A new order starts at the top."""
        self.selection = replace(self.selection, **changes)
        self._system = self.selection.system or self._system
        if "order" in changes:
            self.selection, self.row = replace(self.selection, side=self.side), None
        self._reselect()
        if "order" in changes:
            self.moved.emit()  # the rows may be in that order already

    def show_only(self, **criteria: Any) -> None:
        """The sentences behind a figure, whatever was filtered before."""
        self.selection = Selection()
        self.select(**{"order": Order.LINE, **criteria})
        self.turn_to(Page.SENTENCES)

    def move(self, row: int | None = None, system: str | None = None) -> None:
        if system and self.selection.is_alone and self.selection.system != system:
            self._system = system
            self.select(system=system)  # a system that is shown alone follows the choice of system
        elif system and self.selection.rival and system not in (self.selection.system, self.selection.rival):
            self.select(rival=system)  # and so does the second of two
        target = (self.row if row is None else row), system or self._system
        if target != (self.row, self._system):
            self.row, self._system = target
            self.moved.emit()

    def reveal(self, line: int, system: str | None = None) -> None:
        if self.results and (row := self.results.corpus.row_of(line)) is not None:
            if row not in self.rows and self.page is not Page.REVIEW:
                self.show_only()
            self.move(row, system)
            if self.page is not Page.REVIEW:
                self.turn_to(Page.SENTENCES)

    def differences(self) -> Mask:
        """For each shown row, whether its marks are not the reference's."""
        if self.results is None:
            return np.zeros(0, bool)
        kind = Filter.DIFFER if self.results.corpus.references else Filter.DEFECTS
        return filter_mask(self.results, self.selection, kind)[self.rows]

    def step_to_difference(self, step: int) -> None:
        places, here = np.flatnonzero(self.differences()), self.position or 0
        if len(places):
            beyond = places[places > here] if step > 0 else places[places < here]
            self.move(int(self.rows[(beyond if len(beyond) else places)[0 if step > 0 else -1]]))

    def _start_afresh(self) -> None:
        self.selection, self.row, self._system = Selection(), None, None
        self.results, self.rows, self.standings = None, np.zeros(0, np.intp), []
        self._pair_count = len(self.document.project.pairs)
        self.turn_to(self.first_page)

    def _leave_pair(self) -> None:
        """The vendor and the filter stay, as far as they mean anything in another language."""
        vendor, old = self.system.name if self.system else None, self.selection
        self._system = next((each.key for each in self.document.pair.deliveries if each.vendor == vendor), None)
        system = self._system if old.system and not old.rival else None
        self.selection = Selection(
            filter=old.filter, order=old.order, side=old.side, system=system, is_alone=old.is_alone
        )
        self.results, self.rows, self.standings, self.row = None, np.zeros(0, np.intp), [], None

    def _follow_pairs(self) -> None:
        before, self._pair_count = self._pair_count, len(self.document.project.pairs)
        if self._pair_count > before:
            self.turn_to(self.first_page)
        elif self.page not in self.pages:
            self.turn_to(Page.SENTENCES)

    @property
    def place(self) -> dict[str, str | int]:
        """What brings the user back here. A system goes by its name, because keys are not saved."""
        selection, system = self.selection, self.system
        return {
            "pair": self.document.pair.name,
            "page": self.page.name,
            "filter": selection.filter.name,
            "order": selection.order.name,
            "search": selection.search,
            "system": system.name if system else "",
            "filter on the system": int(selection.system is not None and not selection.rival),
            "line": self.results.corpus.line(self.row) if self.results and self.row is not None else 0,
        }

    def return_to(self, place: Mapping[str, str | int]) -> None:
        """Whatever in it is damaged or unknown is passed over."""
        if self.results is None or not place:
            return
        self._system = next((system.key for system in self.systems if system.name == place.get("system")), None)
        self.selection = Selection(
            filter=Filter.__members__.get(str(place.get("filter")), Filter.ALL),
            order=Order.__members__.get(str(place.get("order")), Order.LINE),
            side=self.side,
            search=str(place.get("search", "")),
            system=self._system if place.get("filter on the system") else None,
        )
        line = place.get("line")
        self.row = self.results.corpus.row_of(line) if isinstance(line, int) and 0 < line < 2**31 else None
        self.turn_to(Page.__members__.get(str(place.get("page")), self.first_page), keep_sentence=True)
        self._reselect()

    def _selected_rows(self, results: Results) -> Rows:
        selection = replace(self.selection, with_source=self.has_source_column)
        if selection.search and not can_search_at_once(results):
            selection = replace(selection, search="")  # until the index is there
            self.document.jobs.start("index", lambda job: warm_up(results, job.progress), lambda _: self._reselect())
        return select_rows(results, selection)

    def _nearest_row(self, earlier: int | None) -> int | None:
        """Returns the current row if it passes the filter, or else the next one. `earlier` was its position."""
        if not len(self.rows):
            return None
        if self.position is not None:
            return self.row
        in_order = self.row is not None and self.selection.order is Order.LINE
        place = int(np.searchsorted(self.rows, self.row or 0)) if in_order else earlier or 0
        return int(self.rows[min(place, len(self.rows) - 1)])

    def _take_in(self, results: Results) -> None:
        earlier, before, self.results = self.position, self.results, results
        self.selection = applicable(self.selection, results)
        # The user keeps their place while the marks are checked again.
        is_waiting = self.selection.needs_findings and results.findings is None
        is_same_text = before is not None and before is not results and len(before.corpus) == len(results.corpus)
        if not (is_waiting and is_same_text):
            self.rows = self._selected_rows(results)
        self.standings = results.standings(self.scored_rows)
        is_in_text = self.row is not None and self.row < len(results.corpus)
        if not (is_in_text and (is_waiting or self.page is Page.REVIEW)):  # Review shows any row, whatever the filter
            self.row = self._nearest_row(earlier)

    def _reselect(self) -> None:
        if results := self.document.results:
            self._take_in(results)
        else:
            self.results, self.rows, self.standings, self.row = None, np.zeros(0, np.intp), [], None
        self.changed.emit()
