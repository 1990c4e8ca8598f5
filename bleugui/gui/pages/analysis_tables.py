"""The views of the Scores page that show the tables of `presentation/analysis_tables.py`."""

from dataclasses import replace
from functools import partial

from bleugui.analysis.filters import Subset, sentence_scores
from bleugui.analysis.ngrams import Advantage, advantages
from bleugui.analysis.results import Results
from bleugui.analysis.significance import FEW_SENTENCES
from bleugui.analysis.slices import Slice, groupings, slices_of
from bleugui.analysis.standings import Standing, ranked
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.figure_table import FigureTable, Item, Line
from bleugui.gui.widgets.makers import STRETCH, button, card, choice, column, label, offer, row
from bleugui.gui.widgets.panel import Panel
from bleugui.metrics.bleu import ORDERS
from bleugui.model.sides import Side
from bleugui.model.text import mask_of
from bleugui.presentation.analysis_tables import MATRIX_KEY, matrix_table, ngram_table, slice_table
from bleugui.presentation.colours import mix
from bleugui.presentation.verdict import reference_check

_INTERVAL = "With other segments of the same kind, the score would lie in this range 19 times out of 20."
_NGRAM_COLUMNS = (
    "Words of the reference. Content words come first. Click to see it marked in its segments.",
    "Won less lost.",
    "How often the first vendor matches it where the second does not.",
    "How often the second vendor matches it where the first does not.",
)


class SignificanceView(Panel):
    """Who is closer to the reference than whom, and how surely."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.tables = {side: FigureTable(f"matrix_{side}", f"Who is closer, {side.label.lower()}") for side in Side}
        self.key = label(look="muted", wrap=True)
        self.setLayout(column(*map(card, self.tables.values()), self.key))

    def _show_wins(self, results: Results, first: Standing, second: Standing, side: Side) -> None:
        ours, theirs = (sentence_scores(results, each.system)[side] for each in (first, second))
        self.view_state.show_only(subset=Subset(f"{first.name} closer than {second.name}", ours > theirs))

    def _duel(self, results: Results, text: str, first: Standing, second: Standing, side: Side, is_ahead: bool) -> Item:
        """A pair meets twice in the table. Its figure stands in the row of the one that is ahead."""
        colours = self.view_state.colours
        if not text:
            return Item("")
        words, tint = {
            "▲": ("is significantly closer to the reference than", colours.good),
            "▼": ("is significantly further from the reference than", colours.bad),
            "≈": ("may be no different from", colours.surface),
        }[text[0]]
        sign, chance = text.split()
        tip = (
            f"{first.name} {words} {second.name}. "
            f"Allowing for the number of pairs, the chance of so large a gap by luck alone is {chance}.\n"
            f"Click for the segments in which {first.name} is closer."
        )
        action = partial(self._show_wins, results, first, second, side)
        fill = mix(colours.surface, tint, 0.14)
        return Item(text if is_ahead else sign, tip, fill=fill, action=action)

    def present(self, results: Results) -> None:
        standings, significance = results.standings(), results.significance
        if significance is None:
            for view in self.tables.values():
                view.fill([], [])
            self.key.setText("This needs a reference and a translation." if results.is_tested else "Resampling…")
            return
        for side, view in self.tables.items():
            table, order = matrix_table(significance, standings, side), ranked(standings, side)
            lines = []
            for place, (first, (name, interval, *duels)) in enumerate(zip(order, table.rows, strict=True)):
                items = [Item(name, order=place), Item(interval)]
                for other, (text, second) in enumerate(zip(duels, order, strict=True)):
                    items.append(self._duel(results, str(text), first, second, side, place < other))
                lines.append(Line(first.system.key, items))
            view.fill(list(zip(table.headers, ["", _INTERVAL, *(each.name for each in order)], strict=True)), lines)
            view.setColumnHidden(2, len(order) == 1)
        key = f"{MATRIX_KEY} {reference_check(results, standings)}" if len(standings) > 1 else _INTERVAL
        self.key.setText(f"{significance.metric.label} on all segments. {key}")


class SlicesView(Panel):
    """The scoreboard by domain, document, length or quotations."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.by = choice("What to slice the text by")
        self.by.setMinimumWidth(130)
        self.by.currentIndexChanged.connect(self.refresh)
        self.table, self._key = FigureTable("slices", "Scores by slice"), label(look="muted")
        self.setLayout(column(card(row(label("Slice by"), self.by, self._key, STRETCH, margin=2), self.table)))

    def present(self, results: Results) -> None:
        offer(self.by, [(name.capitalize(), name) for name in groupings(results)], self.by.currentData())
        by, metric = self.by.currentData(), results.metric
        self._key.setText(f"{metric.label} as delivered → normalized. Click a slice for its segments.")
        if results.comparison.is_scored:
            self.work_out(
                (results.comparison, by, metric), partial(slices_of, results, by), partial(self._fill, results, by)
            )
        else:
            self.table.fill([], [])

    def _fill(self, results: Results, by: str, slices: list[Slice]) -> None:
        order = [system.key for system in results.comparison.systems_by_merit]
        slices = [
            replace(part, standings=sorted(part.standings, key=lambda s: order.index(s.system.key))) for part in slices
        ]
        table, lines, side = slice_table(slices, by), [], self.view_state.side
        for part, cells in zip(slices, table.rows, strict=True):
            tip = "Too few segments for a firm ranking." if len(part.rows) < FEW_SENTENCES else ""
            item = partial(Item, tip=tip, action=partial(self._show, results, part))
            scores = [
                item(cell, bold=each.rank[side] == 1, order=-each.score[side])
                for cell, each in zip(cells[3:], part.standings, strict=True)
            ]
            name = item(cells[0], ink=self.view_state.colours.accent)
            size = item(f"{cells[1]:,}", order=-len(part.rows))
            lines.append(Line(part.name, [name, size, item(cells[2]), *scores]))
        self.table.fill([(title, "") for title in table.headers], lines)

    def _show(self, results: Results, part: Slice) -> None:
        self.view_state.show_only(subset=Subset(part.name, mask_of(part.rows, len(results.corpus))))


class NgramsView(Panel):
    """The n-grams that one system matches and another misses."""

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
        vendors = label("Matched by"), self.first, label("and missed by"), self.second
        controls = column(*vendors, row(self.length, button("Swap", self._swap)), STRETCH, spacing=3)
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
        self.table.fill(list(zip(table.headers, _NGRAM_COLUMNS, strict=True)), lines)

    def _show(self, subset: Subset) -> None:
        self.view_state.show_only(subset=subset, system=self.first.currentData(), rival=self.second.currentData())
