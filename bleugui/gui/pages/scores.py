"""The Scores page: whether to trust a ranking."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from bleugui.analysis.results import Results
from bleugui.gui.pages.analysis_tables import NgramsView, SignificanceView, SlicesView
from bleugui.gui.pages.charts import ChartsView
from bleugui.gui.pages.defects import DefectsView
from bleugui.gui.pages.formula import FormulaView
from bleugui.gui.pages.scoreboard import Scoreboard
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.figure_table import row_padding
from bleugui.gui.widgets.makers import STRETCH, card, column, label, row, tabs, tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.text_page import VerdictLabel
from bleugui.presentation.verdict import verdict_of


class ScoresPage(Panel):
    hint = "Click a blue figure for its segments"

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.verdict = VerdictLabel("whole verdict")
        self.board, self.charts = Scoreboard(view_state), ChartsView(view_state)
        self.views: dict[str, Panel] = {
            "Scoreboard": self.charts,
            "Faulty marks": DefectsView(view_state),
            "Significance": SignificanceView(view_state),
            "Slices": SlicesView(view_state),
            "N-grams": NgramsView(view_state),
            "How this score is made": FormulaView(view_state),
        }
        self.tabs, pages = tabs("Views", self.views)
        pages.setMinimumHeight(60)
        self.signature = label(look="muted")
        self.signature.setObjectName("signature")
        self.signature.setMinimumWidth(1)
        self.signature.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.signature.setToolTip(tooltip("The signature: with these settings, sacreBLEU gives the same figures."))
        self._board_card = card(self.board, self.board.key)
        self.setLayout(
            column(self.verdict, row(self.tabs, STRETCH), self._board_card, pages, self.signature, grow=pages)
        )
        self.setFocusProxy(self.board)
        self.tabs.currentChanged.connect(self._show_board)
        view_state.changed.connect(self._sign)
        view_state.document.opened.connect(lambda: self.tabs.setCurrentIndex(0))

    def _show_board(self, tab: int) -> None:
        has_board = tab == 0
        self._board_card.setVisible(has_board)
        self.setFocusProxy(self.board if has_board else self.tabs)

    def _sign(self) -> None:
        results = self.view_state.results if self.view_state.is_scored else None
        self.signature.setText(results.comparison.signature_of(results.metric)[self.view_state.side] if results else "")

    def _fit_board(self) -> None:
        """As many whole rows as fit in two fifths of the page."""
        line = self.fontMetrics().height() + row_padding(self)
        heading = self.board.horizontalHeader().sizeHint().height() + 4
        rows = min(len(self.view_state.systems), max((self.height() * 2 // 5 - heading) // line, 1))
        self.board.setFixedHeight(heading + line * rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_board()

    def present(self, results: Results) -> None:
        view_state, rows = self.view_state, self.view_state.scored_rows
        verdict = verdict_of(results, view_state.standings, None if rows is None else len(rows), with_figures=False)
        rest = " ".join(filter(None, (verdict.sureness, verdict.agreement, verdict.warning, verdict.detail)))
        self.verdict.say(verdict.headline, rest, str(verdict))
        self.tabs.setTabVisible(list(self.views).index("N-grams"), len(results.systems) > 1)
        self._fit_board()
