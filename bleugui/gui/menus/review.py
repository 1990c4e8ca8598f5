"""The Review menu. It is there on the Review page, and its single keys work wherever no text is being typed."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.actions import command, keep_up, show_if, submenu
from bleugui.gui.review.page import ReviewPage
from bleugui.gui.review.state import Listed
from bleugui.gui.view_state import Page
from bleugui.model.annotation import Ruling, Status
from bleugui.model.finding import Severity


class ReviewMenu(QMenu):
    def __init__(self, page: ReviewPage, window: QWidget) -> None:
        super().__init__(window)
        self._view_state, self._state = page.view_state, page.state
        decisions, state = page.decisions, page.state
        command(self, "&Fix", "F", decisions.fix, name="review_fix")
        command(self, "&Confirm", "C", partial(decisions.decide, Status.CONFIRMED), name="review_confirm")
        command(self, "&Dismiss", "D", partial(decisions.decide, Status.DISMISSED), name="review_dismiss")
        command(self, "&Note…", "N", decisions.note, name="review_note")
        annotate = page.sentence.editor.annotate
        command(self, "&Annotate the segment or the selected words…", "A; Ctrl+M", annotate, name="annotate")
        self.addSeparator()
        severities = submenu(self, "Se&verity")
        for number, severity in enumerate(Severity, 1):
            weigh = partial(decisions.weigh, severity)
            command(severities, severity.capitalize(), str(number), weigh, name=f"review_{severity}")
        alike = submenu(self, "All &like it")
        command(alike, "&Fix…", "Shift+F", decisions.fix_group, name="review_fix_all")
        for text, status in (("Confirm", Status.CONFIRMED), ("Dismiss", Status.DISMISSED)):
            decide = partial(decisions.decide_all, status)
            command(alike, f"&{text}", f"Shift+{text[0]}", decide, name=f"review_{text.lower()}_all")
        later = submenu(self, "C&hange a decision")
        command(later, "&Close as mended", "X", decisions.close, name="review_close")
        command(later, "Re&open", "O", partial(decisions.decide, Status.OPEN), name="review_reopen")
        command(later, "&Remove the annotation", "Del", decisions.remove, name="review_remove")
        self._rulings = submenu(self, "Answer the repl&y")
        for ruling, text in zip(Ruling, ("Uphold", "Lower", "Withdraw"), strict=True):
            command(self._rulings, f"&{text}", text[0], partial(decisions.rule, ruling), name=f"review_{text.lower()}")
        reading = submenu(self, "&Read for a scorecard")
        command(reading, "Random &sample…", "Shift+N", page.reader.ask_for_sample, name="review_sample")
        command(reading, "&Read, no error", "R", page.reader.mark_read, name="review_read")
        command(reading, "&Not read after all", "Shift+R", page.reader.mark_unread, name="review_unread")
        command(reading, "S&corecard…", "P", page.scorecard.show_card, name="review_scorecard")
        self.addSeparator()
        moves = submenu(self, "&Go to")
        command(moves, "&Next finding", "J", partial(state.step, 1), name="review_next")
        command(moves, "&Previous finding", "K", partial(state.step, -1), name="review_previous")
        command(moves, "Next &segment", "Shift+J", partial(self._step, 1), name="review_next_sentence")
        command(moves, "Previo&us segment", "Shift+K", partial(self._step, -1), name="review_previous_sentence")
        forward, back = partial(state.step_document, 1), partial(state.step_document, -1)
        self._documents = [
            command(moves, "Next &document", "Alt+PgDown", forward, name="review_next_document"),
            command(moves, "Previous d&ocument", "Alt+PgUp", back, name="review_previous_document"),
        ]
        command(moves, "Next detai&l of the segment", "Ctrl+I", page.sentence.next_detail, name="next_detail")
        lists = submenu(self, "&Show")
        self._lists = {
            shown: command(lists, shown.value, f"S, {number}", partial(page.show_only, shown))
            for number, shown in enumerate(Listed, 1)
        }
        keep_up(self._present, state.changed, self._view_state.turned)

    def _step(self, step: int) -> None:
        results, row = self._view_state.results, self._view_state.row
        if results and row is not None:
            self._view_state.move(min(max(row + step, 0), len(results.corpus) - 1))

    def _present(self) -> None:
        for action in self.findChildren(QAction):  # a platform's own menu bar may take the keys of a hidden menu
            action.setEnabled(self._view_state.page is Page.REVIEW)
        if (queue := self._state.queue) is not None:
            show_if(any(task.reply for task in queue), self._rulings, self._lists[Listed.REPLIED])
            show_if(self._state.sample, self._lists[Listed.SAMPLE])
            show_if(len(queue.findings.corpus.documents) > 1, *self._documents)
