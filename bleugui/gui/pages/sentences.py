"""The Sentences page: the marks and their cost at once."""

from functools import partial

from bleugui.analysis.blind import can_be_judged
from bleugui.analysis.results import Results
from bleugui.gui.grid.difference_strip import DifferenceStrip
from bleugui.gui.grid.filter_bar import FilterBar
from bleugui.gui.grid.view import SegmentGrid
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import button, column, framed, row, tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.text_page import VerdictLabel
from bleugui.presentation.verdict import verdict_of
from bleugui.wording import counted


class SentencesPage(Panel):
    hint = "Space: whole text     Enter: review"

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.verdict = VerdictLabel("verdict")
        self._review = button("Review them", partial(view_state.turn_to, Page.REVIEW), "primary")
        self._choose = button("Choose a vendor", partial(view_state.turn_to, Page.DECISION), "primary")
        self._hidden = button("", view_state.show_hidden, "link")
        self.filters, self.grid = FilterBar(view_state), SegmentGrid(view_state)
        grid = row(self.grid, DifferenceStrip(view_state), spacing=0)
        sentences = framed(column(grid, self.grid.sideways, margin=1, spacing=0))
        heading = row(self.verdict, self._hidden, self._review, self._choose, grow=self.verdict)
        self.setLayout(column(heading, self.filters, sentences, grow=sentences, spacing=4))
        self.setFocusProxy(self.grid)

    def present(self, results: Results) -> None:
        view_state, rows = self.view_state, self.view_state.scored_rows
        verdict = verdict_of(results, view_state.standings, None if rows is None else len(rows), with_figures=False)
        doubts = " ".join(filter(None, (verdict.warning, verdict.sureness, verdict.caveat)))
        rest = f"{doubts or verdict.gist or verdict.detail} {verdict.agreement}".strip()
        self.verdict.say(verdict.headline, rest, str(verdict))
        self.verdict.setToolTip(tooltip(str(verdict)))
        found = filter(None, map(results.findings_of, results.systems))
        has_work = any(each.left_to_check for each in found)
        self._review.setText("Review the findings" if results.corpus.references else "Review them")
        has_choice = can_be_judged(results.comparison.pair)
        self._review.setVisible(has_work and not has_choice)
        self._choose.setVisible(has_choice and not results.corpus.references)
        hidden = len(results.corpus.systems) - len(results.systems)
        self._hidden.setText(f"Show {counted(hidden, 'hidden vendor')}")
        self._hidden.setVisible(hidden > 0)
