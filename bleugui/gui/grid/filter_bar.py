"""Filters, order, search and colouring of the sentences."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from bleugui.analysis.filters import NEED_A_REFERENCE, Filter, Order
from bleugui.analysis.results import Results
from bleugui.gui.grid.menus import MEANINGS, FilterMenu, OrderMenu, lead_title
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, button, chip, label, literal, row, search_field, tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.switcher import Switcher
from bleugui.model.rules import BEYOND_QUOTES
from bleugui.presentation.drawing import shortened

_CHIPS = (Filter.ALL, Filter.COST, Filter.DEFECTS)
_LONGEST_NAME = 100  # pixels
_LONGEST_NARROWING = 130
_NARROWEST, _GAP = 70, 6


class FilterBar(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.filter_menu, self.order_menu = FilterMenu(view_state, self), OrderMenu(view_state, self)
        self.chips = {kind: chip(kind.value, partial(self.filter_menu.choose, kind), MEANINGS[kind]) for kind in Filter}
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
            order, names = lead_title(*names), []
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
