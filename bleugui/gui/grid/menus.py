"""The menus of filters and of orders. The View menu holds them, and the bar above the grid opens them too."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.analysis.filters import NEED_A_REFERENCE, Filter, Order
from bleugui.gui.actions import switch
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import literal

MEANINGS = {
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


class FilterMenu(QMenu):
    def __init__(self, view_state: ViewState, parent: QWidget) -> None:
        super().__init__("&Filter", parent)
        self._view_state = view_state
        keys = [*(f"Ctrl+{number}" for number in range(1, 10)), "Ctrl+Shift+0"]
        self._filters = {
            kind: switch(self, kind.value, key, partial(self.choose, kind), MEANINGS[kind])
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


def lead_title(first: str, second: str) -> str:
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
        titles = {(own.key, each.key): lead_title(own.name, each.name) for each in systems if own and each is not own}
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
