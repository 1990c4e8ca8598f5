"""The charts, side by side. Their figures are in the scoreboard above, and in their tooltips."""

from collections.abc import Callable
from functools import partial

from bleugui.analysis.results import Results
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.chart_view import ChartView
from bleugui.gui.widgets.makers import card, label, row
from bleugui.gui.widgets.panel import Panel
from bleugui.presentation.charts import Frame, cause_chart, precision_chart, ranking_chart
from bleugui.presentation.drawing import Chart

CHART_TITLES = ("Ranking", "Precisions", "Causes")


class ChartsView(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.charts = {title: ChartView() for title in CHART_TITLES}
        self._cards = {}
        for title, chart in self.charts.items():
            heading = label(title, is_bold=True)
            heading.setContentsMargins(8, 4, 0, 0)
            self._cards[title] = card(heading, chart)
            chart.setAccessibleName(title)
            chart.chosen.connect(view_state.show_gain)
        self.setLayout(row(*self._cards.values(), spacing=8))

    def drawings(self) -> dict[str, Callable[[Frame], Chart]]:
        """How to draw each chart, by its title."""
        view_state, results, standings = self.view_state, self.view_state.results, self.view_state.standings
        if not (results and results.comparison.is_scored):
            return {}
        is_whole = view_state.scored_rows is None  # the intervals and the causes are known for the whole text only
        drawings: dict[str, Callable[[Frame], Chart]] = {
            "Ranking": partial(ranking_chart, standings, results.significance if is_whole else None),
            "Precisions": partial(precision_chart, standings, side=view_state.side),
        }
        if is_whole:
            drawings["Causes"] = partial(cause_chart, standings, results.causes or {}, side=view_state.side)
        return drawings

    def present(self, results: Results) -> None:
        drawings = self.drawings()
        for title, chart in self.charts.items():
            self._cards[title].setVisible(title in drawings and (title != "Ranking" or len(results.systems) > 1))
            chart.plot(drawings.get(title), self.view_state.colours)
