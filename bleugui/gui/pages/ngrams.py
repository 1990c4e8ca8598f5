"""The n-grams that one system matches and another misses."""

from functools import partial

from bleugui.analysis.filters import Subset
from bleugui.analysis.ngrams import Advantage, advantages
from bleugui.analysis.results import Results
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.figure_model import Item, Line
from bleugui.gui.widgets.figure_table import FigureTable
from bleugui.gui.widgets.makers import STRETCH, button, card, choice, column, label, offer, row
from bleugui.gui.widgets.panel import Panel
from bleugui.metrics.bleu import ORDERS
from bleugui.model.sides import Side
from bleugui.model.text import mask_of
from bleugui.presentation.analysis_tables import ngram_table

_MEANINGS = (
    "Words of the reference. Content words come first. Click to see it marked in its segments.",
    "Won less lost.",
    "How often the first vendor matches it where the second does not.",
    "How often the second vendor matches it where the first does not.",
)


class NgramsView(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.first, self.second = choice("The vendor that matches"), choice("The vendor that misses")
        self.length = choice(
            "The length of the n-grams", [("Any length", None), *((f"{n}-grams", n) for n in range(1, ORDERS + 1))]
        )
        for box in (self.first, self.second, self.length):
            box.setMinimumWidth(150)
            box.currentIndexChanged.connect(self.refresh)
        self.table = FigureTable("ngrams", "N-grams")
        controls = column(
            label("Matched by"),
            self.first,
            label("and missed by"),
            self.second,
            row(self.length, button("Swap", self._swap)),
            STRETCH,
            spacing=3,
        )
        self.setLayout(row(controls, card(self.table), spacing=8))

    def _swap(self) -> None:
        first, second = self.first.currentData(), self.second.currentData()
        self._offer(second, first)
        self.refresh()

    def _offer(self, first: str | None, second: str | None) -> None:
        systems = [(system.name, system.key) for system in self.view_state.systems]
        offer(self.first, systems, first)
        offer(self.second, [each for each in systems if each[1] != self.first.currentData()], second)

    def present(self, results: Results) -> None:
        self._offer(self.first.currentData(), self.second.currentData())
        first, second = (results.corpus.by_key.get(box.currentData()) for box in (self.first, self.second))
        if not (first and second and results.comparison.is_scored):
            self.table.fill([("This needs a reference and two vendors", "")], [])
            return
        order, side = self.length.currentData(), self.view_state.side
        self.work_out(
            (first.text, second.text, results.comparison.scorer.key, order, side),
            partial(advantages, results.comparison, first, second, side, order),
            partial(self._fill, len(results.corpus), side),
        )

    def _fill(self, size: int, side: Side, found: list[Advantage]) -> None:
        table, lines = ngram_table(found, side), []
        for each, (text, *counts) in zip(found, table.rows, strict=True):
            subset = Subset(str(text), mask_of(each.rows, size), each.ngram, side)
            item = partial(Item, action=partial(self._show, subset))
            lines.append(Line(str(text), [item(text, ink=self.view_state.colours.accent), *map(item, counts)]))
        self.table.fill(list(zip(table.headers, _MEANINGS, strict=True)), lines)

    def _show(self, subset: Subset) -> None:
        self.view_state.show_only(subset=subset, system=self.first.currentData(), rival=self.second.currentData())
