"""The charts, side by side. Their figures are in the scoreboard above, and in their tooltips."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from bleugui.analysis.results import Results
from bleugui.gui.pictures import paint_chart
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import card, label, row, show_hand, tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.presentation.charts import Frame, cause_chart, precision_chart, ranking_chart
from bleugui.presentation.colours import LIGHT, Colours
from bleugui.presentation.drawing import Chart

CHART_TITLES = ("Ranking", "Precisions", "Causes")


class _Picture(QWidget):
    def __init__(self, view: "ChartView") -> None:
        super().__init__()
        self._view = view
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if chart := self._view.chart:
            with QPainter(self) as painter:
                paint_chart(painter, chart)

    def _target(self, event: QMouseEvent) -> str | None:
        spot = self._view.chart.at(event.position().x(), event.position().y()) if self._view.chart else None
        return spot.target if spot else None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._view.chart:
            spot = self._view.chart.at(event.x(), event.y())
            QToolTip.showText(event.globalPos(), tooltip(spot.tooltip) if spot else "", self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        show_hand(self, self._target(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (target := self._target(event)):
            self._view.chosen.emit(target)


class ChartView(QScrollArea):
    """Shows a chart at the size it is given, with its tooltips and clicks."""

    chosen = Signal(str)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.chart: Chart | None = None
        self._draw: Callable[[Frame], Chart] | None = None
        self._colours = LIGHT
        self._picture = _Picture(self)
        self.setWidget(self._picture)

    def plot(self, draw: Callable[[Frame], Chart] | None, colours: Colours) -> None:
        self._draw, self._colours = draw, colours
        size = self.viewport().size()
        frame = Frame(size.width(), size.height(), colours, self.font().family(), with_figures=False)
        chart = draw(frame) if draw else None
        if chart == self.chart:
            return
        self.chart = chart
        self._picture.resize(size.width(), self.chart.height if self.chart else 0)
        self.setAccessibleDescription(". ".join(spot.tooltip for spot in self.chart.hotspots) if self.chart else "")
        self._picture.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.plot(self._draw, self._colours)


class ChartsView(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.charts = {title: ChartView(title) for title in CHART_TITLES}
        self._cards = {}
        for title, chart in self.charts.items():
            heading = label(title, is_bold=True)
            heading.setContentsMargins(8, 4, 0, 0)
            self._cards[title] = card(heading, chart)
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
