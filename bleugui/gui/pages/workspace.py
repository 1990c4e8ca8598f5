"""An open comparison: a page for each job."""

from PySide6.QtWidgets import QStackedWidget

from bleugui.gui.changes.page import ChangesPage
from bleugui.gui.decision.page import DecisionPage
from bleugui.gui.judge.page import JudgePage
from bleugui.gui.pages.scores import ScoresPage
from bleugui.gui.pages.sentences import SentencesPage
from bleugui.gui.review.page import ReviewPage
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.panel import Panel


class Workspace(QStackedWidget):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.view_state = view_state
        self.decision = DecisionPage(view_state)
        self.sentences = SentencesPage(view_state)
        self.scores = ScoresPage(view_state)
        self.review = ReviewPage(view_state)
        self.changes = ChangesPage(view_state)
        self.judge = JudgePage(view_state)
        self.pages: dict[Page, Panel] = {
            Page.DECISION: self.decision,
            Page.SENTENCES: self.sentences,
            Page.SCORES: self.scores,
            Page.REVIEW: self.review,
            Page.JUDGE: self.judge,
            Page.CHANGES: self.changes,
        }
        for page in self.pages.values():
            self.addWidget(page)
        self.grid, self.filters = self.sentences.grid, self.sentences.filters
        self.setCurrentWidget(self.sentences)
        view_state.turned.connect(self.show_page)

    def show_page(self) -> None:
        self.setCurrentWidget(page := self.pages[self.view_state.page])
        page.setFocus()
