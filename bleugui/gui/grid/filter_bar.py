"""Filters, order, search and colouring of the sentences: a bar above the grid, and menus that the View menu shares."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.analysis.filters import NEED_A_REFERENCE, Filter, Order
from bleugui.analysis.results import Results
from bleugui.gui.actions import switch
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import STRETCH, button, chip, label, literal, row, search_field, tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.switcher import Switcher
from bleugui.model.rules import BEYOND_QUOTES
from bleugui.presentation.drawing import shortened

_MEANINGS = {
    Filter.ALL: "Every segment",
    Filter.HAS_QUOTES: "Segments with a quotation mark in any column, apostrophes aside",
    Filter.DIFFER: "Segments whose quotation marks are not the reference's",
    Filter.COST: "Segments that match the reference better once they are normalized",
    Filter.DEFECTS: "Segments with a finding that you have not yet decided, apostrophes and hints aside",
    Filter.EDITED: "Segments that you have fixed or edited",
    Filter.QUOTE_DEFECTS: "Segments with a quotation mark to correct, whatever the other checks found",
    Filter.CONFIRMED: "Segments with a finding that you confirmed, or with an annotation of your own",
    Filter.DISMISSED: "Segments with a finding that you dismissed",
    Filter.NOTED: "Segments with a note of yours",
}
_NEED_A_REVIEW = (Filter.EDITED, Filter.CONFIRMED, Filter.DISMISSED, Filter.NOTED)
_CHIPS = (Filter.ALL, Filter.COST, Filter.DEFECTS)
_LONGEST_NAME = 100  # pixels
_LONGEST_NARROWING = 130
_NARROWEST, _GAP = 70, 6


class FilterMenu(QMenu):
    def __init__(self, view_state: ViewState, parent: QWidget) -> None:
        super().__init__("&Filter", parent)
        self._view_state = view_state
        keys = [*(f"Ctrl+{number}" for number in range(1, 10)), "Ctrl+Shift+0"]
        self._filters = {
            kind: switch(self, kind.value, key, partial(self.choose, kind), _MEANINGS[kind])
            for kind, key in zip(Filter, keys, strict=True)
        }
        self.addSeparator()
        self._only = switch(self, "Score these only", "Ctrl+Shift+F", view_state.score_filtered, name="score_filtered")
        self._alone = switch(self, "The selected vendor alone", "Ctrl+F6", self._show_alone, name="system_alone")
        view_state.changed.connect(self._present)

    def choose(self, kind: Filter, _: bool = True) -> None:
        view_state, old = self._view_state, self._view_state.selection
        view_state.turn_to(Page.SENTENCES)
        if kind is not Filter.ALL:
            view_state.select(filter=kind, family=None, kind=None)
        elif old.order is Order.LEAD:
            view_state.show_only(search=old.search, order=old.order, system=old.system, rival=old.rival)
        else:
            view_state.show_only(search=old.search, order=old.order)

    def _show_alone(self, is_alone: bool) -> None:
        system = self._view_state.system if is_alone else None
        self._view_state.select(system=system.key if system else None, rival=None, is_alone=system is not None)

    def _present(self) -> None:
        view_state = self._view_state
        is_reviewed = any(each.review for each in view_state.document.pair.deliveries)
        for kind, action in self._filters.items():
            action.setChecked(kind is view_state.selection.filter)
            is_ready = is_reviewed if kind in _NEED_A_REVIEW else view_state.is_scored or kind not in NEED_A_REFERENCE
            action.setVisible(is_ready)
        self._only.setChecked(view_state.scores_filtered)
        self._only.setVisible(view_state.is_scored)
        self._alone.setChecked(view_state.selection.is_alone)
        self._alone.setVisible(len(view_state.systems) > 1)


def _lead_title(first: str, second: str) -> str:
    return f"{first} beats {second} most"


class OrderMenu(QMenu):
    """It ends with an order for each rival of the selected vendor."""

    def __init__(self, view_state: ViewState, parent: QWidget) -> None:
        super().__init__("&Order", parent)
        self._view_state = view_state
        self._orders = {
            order: switch(self, order.value, f"Alt+Shift+{number}", partial(self._choose, order))
            for number, order in enumerate(Order, 1)
            if order is not Order.LEAD
        }
        self.addSeparator()
        self._leads: dict[tuple[str, str], QAction] = {}
        self._titles: dict[tuple[str, str], str] = {}
        view_state.changed.connect(self._present)
        view_state.moved.connect(self._present)

    def _choose(self, order: Order, _: bool) -> None:
        if self._view_state.selection.order is Order.LEAD:
            self._view_state.select(order=order, system=None, rival=None)
        else:
            self._view_state.select(order=order)

    def _compare(self, first: str, second: str, _: bool) -> None:
        self._view_state.turn_to(Page.SENTENCES)
        self._view_state.select(order=Order.LEAD, system=first, rival=second, is_alone=False)

    def _list_rivals(self) -> None:
        own, systems = self._view_state.system, self._view_state.systems
        titles = {(own.key, each.key): _lead_title(own.name, each.name) for each in systems if own and each is not own}
        if titles != self._titles:
            for action in self._leads.values():
                self.removeAction(action)
                action.deleteLater()
            self._titles, self._leads = titles, {}
            keys = (f"Ctrl+Shift+F6, {letter}" for letter in ascii_uppercase)
            for pair, title in titles.items():
                self._leads[pair] = switch(self, literal(title), next(keys, ""), partial(self._compare, *pair))

    def _present(self) -> None:
        selection = self._view_state.selection
        self._list_rivals()
        for order, action in self._orders.items():
            action.setChecked(order is selection.order)
        for pair, action in self._leads.items():
            action.setChecked(selection.order is Order.LEAD and pair == (selection.system, selection.rival))


class FilterBar(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.filter_menu, self.order_menu = FilterMenu(view_state, self), OrderMenu(view_state, self)
        self.chips = {
            kind: chip(kind.value, partial(self.filter_menu.choose, kind), _MEANINGS[kind]) for kind in Filter
        }
        self.narrowing = chip("", view_state.show_only, "Click to show all segments again")
        self.more = button("More ▾", bool, "chip", "Further filters")
        self.more.setMenu(self.filter_menu)
        self.order = button("Order", bool, "chip", "Order the segments by score, or compare two vendors")
        self.order.setMenu(self.order_menu)
        self.search = search_field("Search the segments and your notes", self._search)
        self.search.setMaximumWidth(240)
        self.count = label(look="muted")
        self.colouring = Switcher("What the colours show", ["Marks", "Matches"])
        self.colouring.setToolTip(tooltip("Colour the quotation marks and findings, or the words that BLEU counts"))
        self.colouring.chosen.connect(lambda index: view_state.colour_matches(bool(index)))
        parts = self.more, self.narrowing, self.order, self.search, self.count, STRETCH, self.colouring
        self.setLayout(layout := row(*self.chips.values(), *parts, spacing=_GAP))
        self._others = self.more, self.narrowing, self.order, self.count, self.colouring
        layout.setStretchFactor(self.search, 4)
        for yielding in (self.narrowing, self.order, self.search):  # so that they never widen the window
            yielding.setMinimumWidth(_NARROWEST)
        for kind, own in self.chips.items():
            own.setVisible(kind in _CHIPS)  # all of them would make even the empty window too wide for a laptop

    def _search(self, text: str) -> None:
        if text != self.view_state.selection.search:
            self.view_state.select(search=text)

    def _show_selection(self, results: Results) -> None:
        """What the chips do not show of it."""
        selection = self.view_state.selection
        keys = filter(None, (selection.system, selection.rival))
        names = [shortened(results.corpus.by_key[key].name, _LONGEST_NAME) for key in keys]
        order = selection.order.value
        if selection.order is Order.LEAD:
            order, names = _lead_title(*names), []
        if selection.order not in (Order.LINE, Order.GAIN) and selection.side is not self.view_state.side:
            order += f", {selection.side.label.lower()}"
        self.order.setText(literal(f"{order} ▾"))
        self.order.setAccessibleName(f"Order: {order}")
        narrowing = " · ".join(filter(None, (" and ".join(names), shortened(selection.narrowing, _LONGEST_NARROWING))))
        self.narrowing.setText(literal(f"{narrowing}  ×"))
        self.narrowing.setAccessibleName(f"Only {narrowing}. Show all")
        self.narrowing.setChecked(True)
        self.narrowing.setVisible(bool(narrowing))

    def present(self, results: Results) -> None:
        view_state, selection = self.view_state, self.view_state.selection
        is_beyond_quotes = results.comparison.settings.rules & BEYOND_QUOTES
        self.chips[Filter.COST].setText("Typography costs points" if is_beyond_quotes else Filter.COST.value)
        self._show_selection(results)
        if self.search.text() != selection.search:
            self.search.setText(selection.search)
        self.count.setText(f"{len(view_state.rows):,} shown" if selection.is_narrowed else "")
        self.colouring.show_chosen(view_state.shows_matches)
        self.colouring.setVisible(view_state.is_scored)
        self.order.setVisible(view_state.is_scored)
        self._offer_chips(results)

    def _offer_chips(self, results: Results) -> None:
        """The More menu has them too, so they give way before any words are cut."""
        selection = self.view_state.selection
        usual = [kind for kind in _CHIPS if self.view_state.is_scored or kind not in NEED_A_REFERENCE]
        if any(system.text.edits for system in results.systems):
            usual.append(Filter.EDITED)
        offered = {*usual, selection.filter}
        buttons = [each for each in self._others if not each.isHidden()] + [self.chips[kind] for kind in offered]
        if sum(each.sizeHint().width() + _GAP for each in buttons) + _NARROWEST > self.width():
            offered = {Filter.ALL, selection.filter}
        for kind, own in self.chips.items():
            own.setChecked(kind is selection.filter and not (kind is Filter.ALL and selection.narrowing))
            own.setVisible(kind in offered)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
