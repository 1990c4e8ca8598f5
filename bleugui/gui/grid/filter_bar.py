"""Filters, search and order of the sentences."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.selection import Filter, Order
from bleugui.gui.lens import Lens
from bleugui.gui.panel import Panel
from bleugui.gui.widgets import STRETCH, button, choice, literal, offer, row

MEANINGS = {
    Filter.ALL: "Every sentence",
    Filter.HAS_QUOTES: "Sentences with a quotation mark in any file, apostrophes aside",
    Filter.DIFFER: "Sentences whose quotation marks are not the reference's",
    Filter.COST: "Sentences that match the reference better once quotes are normalized",
    Filter.DEFECTS: "Sentences with a mark to correct, apostrophes and hints aside",
    Filter.EDITED: "Sentences that you have fixed or edited. Select one to see what was delivered",
}


class FilterBar(Panel):
    def __init__(self, lens: Lens) -> None:
        super().__init__(lens)
        self.chips = {kind: button(kind.value, partial(self.choose, kind), "chip", MEANINGS[kind]) for kind in Filter}
        self.narrowing = button("", lambda: lens.show_only(), "chip", "Click to show all sentences again")
        for chip in (*self.chips.values(), self.narrowing):
            chip.setCheckable(True)
        self.system = choice("The system that filters, search and order look at")
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.system.setMinimumContentsLength(9)
        self.system.currentIndexChanged.connect(lambda: lens.select(system=self.system.currentData()))
        self.order = choice("The order of the sentences", [(order.value, order) for order in Order])
        self.order.currentIndexChanged.connect(lambda: lens.select(order=self.order.currentData()))
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the sentences")
        self.search.setMinimumWidth(90)
        self.search.setMaximumWidth(260)
        self.search.textChanged.connect(self._search)
        tip = "Let the scoreboard count just the sentences that pass the filter"
        self.only = button("Score these only", lambda: lens.score_filtered(not lens.scores_filtered), "chip", tip)
        self.only.setCheckable(True)
        layout = row(*self.chips.values(), self.narrowing, self.system, self.order, self.search, STRETCH, self.only)
        layout.setStretchFactor(self.search, 4)
        self.setLayout(layout)

    def choose(self, kind: Filter) -> None:
        if kind is Filter.ALL:
            self.lens.show_only(search=self.lens.selection.search)
        else:
            self.lens.select(filter=kind, family=None, kind=None)

    def _search(self, text: str) -> None:
        if text != self.lens.selection.search:
            self.lens.select(search=text)

    def present(self, comparison: Comparison) -> None:
        lens, selection = self.lens, self.lens.selection
        narrowing = selection.narrowing
        for kind, chip in self.chips.items():
            chip.setChecked(kind is selection.filter and not (kind is Filter.ALL and narrowing))
            chip.setEnabled(comparison.is_scored or kind not in (Filter.DIFFER, Filter.COST))
        is_edited = any(system.text.edits for system in comparison.systems)
        self.chips[Filter.EDITED].setVisible(is_edited or selection.filter is Filter.EDITED)
        short = narrowing if len(narrowing) <= 28 else narrowing[:27] + "…"
        self.narrowing.setText(literal(f"{short}  ×"))
        self.narrowing.setAccessibleName(f"Only {narrowing}. Show all")
        self.narrowing.setChecked(True)
        self.narrowing.setVisible(bool(narrowing))
        offer(
            self.system,
            [("Any system", None), *((each.name, each.key) for each in lens.systems)],
            selection.system,
        )
        offer(self.order, [(order.value, order) for order in Order], selection.order)
        if self.search.text() != selection.search:
            self.search.setText(selection.search)
        self.order.setEnabled(comparison.is_scored)
        self.only.setChecked(lens.scores_filtered)
        self.only.setEnabled(comparison.is_scored and selection.is_narrowed)
