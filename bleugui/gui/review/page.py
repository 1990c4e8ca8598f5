"""The Review page: working through one system."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import groupby, islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QProgressBar, QSplitter, QWidget

from bleugui.analysis.queue import group_of
from bleugui.analysis.results import Results
from bleugui.gui.dialogs.style import ask_for_style
from bleugui.gui.review.decisions import Decisions
from bleugui.gui.review.documents import DocumentList
from bleugui.gui.review.editor import LOCKED
from bleugui.gui.review.queue_view import Entry, GroupHeading, QueueView, SampledSegment
from bleugui.gui.review.reader import Reader
from bleugui.gui.review.scorecard import ScorecardBar
from bleugui.gui.review.sentence import SentencePane
from bleugui.gui.review.state import Listed, QueueState
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import (
    STRETCH,
    button,
    chip,
    choice,
    column,
    framed,
    label,
    offer,
    restyle,
    row,
    search_field,
    show_text,
)
from bleugui.gui.widgets.panel import Panel
from bleugui.model.annotation import Status
from bleugui.model.finding import Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.coverage import lacks_language, not_checked, nothing_left
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.places import brief_names
from bleugui.wording import counted

_CHANGED = "Look again at {findings} that you marked: the text has changed since."
_NO_LANGUAGE = "Which language is the translation in? Some checks cannot run without it."
_SAVE_ONE, _SAVE_ALL = "Save corrected file…", "Save all corrected files…"
_DOCUMENTS_SHARE = 0.17  # of the page's width
_NARROWEST_DOCUMENTS, _WIDEST_DOCUMENTS = 200, 300  # points
_ROOM_FOR_ALL_CHIPS = _ROOM_FOR_THREE_PANES = 1100
_NOTHING_LISTED = {
    Listed.CONFIRMED: "You have confirmed no finding yet.",
    Listed.FIXED: "You have fixed no finding yet.",
    Listed.DISMISSED: "You have dismissed no finding.",
    Listed.NOTED: "You have written no note yet.",
}


def _summary(found: Iterable[ReviewedFinding]) -> str:
    counts = Counter(each.severity for each in found if each.is_there)
    hints = counts.pop(Severity.HINT, 0)
    by_severity = ", ".join(f"{counts[severity]:,} {severity}" for severity in Severity if counts[severity])
    if len(counts) == 1:
        by_severity = f"all {next(iter(counts))}" if counts.total() > 1 else next(iter(counts))
    parts = counted(counts.total(), "finding"), by_severity, counted(hints, "hint") if hints else ""
    return " · ".join(filter(None, parts))


def _what_is_left(found: Iterable[ReviewedFinding]) -> str:
    """The two figures add up to the summary's. What is fixed or dismissed is in neither."""
    is_open = Counter(each.needs_decision for each in found if each.counts)
    left, confirmed = is_open[True], is_open[False]
    if not confirmed:
        return f"{left:,} left"
    # Confirming leaves the text as it is, which whoever saves the file must know.
    return f"{left:,} left, {confirmed:,} confirmed" if left else f"{confirmed:,} confirmed, not fixed"


class ReviewPage(Panel):
    hint = "↑ ↓: next finding     E: edit     A: annotate     Ctrl+Z: undo"
    saving_asked = Signal()

    def __init__(self, view_state: ViewState) -> None:
        self.state = state = QueueState(view_state)  # first, so that it is up to date when the page redraws
        super().__init__(view_state)
        self.decisions = Decisions(view_state, state, self)
        self.reader = Reader(view_state, state, self)
        self.scorecard = ScorecardBar(view_state, state, self.reader)
        self.system = choice("The vendor under review")
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.system.setMaximumWidth(220)
        self.system.currentIndexChanged.connect(lambda: view_state.move(system=self.system.currentData()))
        self.chips = {shown: chip(shown.value, partial(self.show_only, shown)) for shown in Listed}
        self.search = search_field("Search the findings and your notes", self._search)
        self.search.setMaximumWidth(190)
        self.documents, self.queue = DocumentList(), QueueView(view_state)
        self.document = choice("The document that is listed")  # in place of their list, in a narrow window
        self.document.setModel(self.documents.model())
        self.document.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document.setMinimumWidth(1)
        self.document.activated.connect(lambda at: self.documents.setCurrentIndex(self.document.model().index(at, 0)))
        self.sentence = SentencePane(view_state, state, self.decisions)
        self._save = button(_SAVE_ONE, self.saving_asked.emit, tip="Saves copies. Your own files stay as they are.")
        self._documents_pane = framed(column(self.documents, margin=3))
        self._documents_pane.hide()
        self.splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=9, childrenCollapsible=False)
        self.splitter.addWidget(self._queue_pane())
        self.splitter.addWidget(framed(column(self.sentence, margin=3)))
        self.splitter.setSizes([3400, 6600])
        top = row(self.system, *self.chips.values(), self.search, STRETCH, self._save)
        panes = row(self._documents_pane, self.splitter, grow=self.splitter, spacing=9)
        self.setLayout(column(top, panes, self.scorecard, grow=panes))
        self.documents.chosen.connect(state.show_document)
        self.setFocusProxy(self.queue)
        self.queue.chosen.connect(state.choose)
        self.queue.stepped.connect(state.step)
        self.queue.fix_all_asked.connect(self.decisions.fix_group)
        self.search.returnPressed.connect(self.queue.setFocus)
        self.sentence.editor.finished.connect(self._leave_editor)
        state.changed.connect(self._list)
        state.moved.connect(self._show_task)
        self._offer_chips()

    def _queue_pane(self) -> QWidget:
        self.summary, self.done, self._bar = label(wrap=True), label(look="muted"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Your progress")
        self.changed, self.not_run = label(wrap=True), label(look="muted", wrap=True)
        self.not_run.setMargin(6)
        ask = partial(ask_for_style, self.view_state, self, _NO_LANGUAGE)
        self._language = button("Choose the language…", ask, "link")
        progress = row(self._bar, self.done, spacing=8)
        heading = column(self.document, self.summary, progress, self.changed, margin=8, spacing=4)
        return framed(column(heading, self.queue, self.not_run, row(self._language, STRETCH), margin=3, spacing=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = round(self.width() * _DOCUMENTS_SHARE)
        self._documents_pane.setFixedWidth(min(max(width, _NARROWEST_DOCUMENTS), _WIDEST_DOCUMENTS))
        self._offer_chips()
        self._offer_documents()

    def _offer_documents(self) -> None:
        results = self.view_state.results
        has_choice = results is not None and len(results.corpus.documents) > 1 and not self.state.in_sample
        has_room = self.width() >= _ROOM_FOR_THREE_PANES
        self._documents_pane.setVisible(has_choice and has_room)
        self.document.setVisible(has_choice and not has_room)
        self.document.setCurrentIndex(self.documents.currentIndex().row())

    def _offer_chips(self) -> None:
        """Those that would list something. The menu has them all."""
        state = self.state
        offered = {shown: any(map(shown.takes, state.queue or ())) for shown in Listed}
        offered |= {Listed.OPEN: True, Listed.SAMPLE: bool(state.sample)}
        if offered[Listed.REPLIED] and state.sample and self.width() < _ROOM_FOR_ALL_CHIPS:
            offered[Listed.NOTED] = False
        offered[Listed.ALL] = not all(task.needs_decision for task in state.queue or ())
        offered[state.shown] = True
        has_choice = sum(offered.values()) > 1
        for shown, is_offered in offered.items():
            self.chips[shown].setVisible(is_offered and has_choice)

    def show_only(self, shown: Listed) -> None:
        self.state.narrow(shown, self.state.search)
        self.queue.setFocus()

    def _search(self, text: str) -> None:
        if text != self.state.search:
            self.state.narrow(self.state.shown, text)

    def edit(self) -> None:
        self.view_state.turn_to(Page.REVIEW, keep_sentence=True)
        if self.sentence.editor.field.isReadOnly():
            self.view_state.document.status.emit(LOCKED)
        else:
            self.sentence.editor.field.setFocus()

    def _leave_editor(self) -> None:
        self.queue.setFocus()
        self._show_task()

    def _words_for_nothing(self) -> str:
        state, results = self.state, self.view_state.results
        if state.queue is None or results is None:
            return "Checking…"
        if state.search:
            return "Nothing matches the search."
        return _NOTHING_LISTED.get(state.shown) or nothing_left(results, self.view_state.system, state.document)

    def _sample_entries(self) -> list[SampledSegment]:
        state, card = self.state, self.state.scorecard
        errors = Counter(each.found.row for each in (*card.errors, *card.outside)) if card else Counter()
        return [SampledSegment(row, errors[row], row in state.read) for row in state.sample] if state.in_sample else []

    def _list(self) -> None:
        state, entries = self.state, list[Entry](self._sample_entries())
        for group, own in groupby(state.tasks, key=group_of):
            tasks = list(own)
            fixable = (task for task in tasks if task.status is Status.OPEN and task.has_fix)
            entries += [GroupHeading(group, len(tasks), len(list(islice(fixable, 2))) > 1), *tasks]
        self.queue.runs_leftwards = state.queue is not None and is_right_to_left(state.queue.findings.system.segments)
        documents = (
            state.queue.findings.corpus.documents if state.queue and (state.in_sample or state.document is None) else ()
        )
        self.queue.document_names = brief_names(documents)
        self.queue.fill(entries, self._words_for_nothing())
        for shown, own_chip in self.chips.items():
            own_chip.setChecked(shown is state.shown)
        self._offer_chips()
        self.search.setVisible(not state.in_sample)
        if self.search.text() != state.search:
            self.search.setText(state.search)
        self._show_progress()
        if state.in_sample:
            self._show_sample_progress()
        self._show_documents()

    def _show_progress(self) -> None:
        queue = self.state.queue
        found = self.state.in_document(queue or ())
        self.summary.setText(_summary(found) if queue else "")
        changed = sum(task.has_changed for task in queue or ())
        show_text(self.changed, _CHANGED.format(findings=counted(changed, "finding")) if changed else "")
        is_open = [each.needs_decision for each in found if each.severity is not Severity.HINT]
        self.done.setText(_what_is_left(found) if is_open else "")
        self._bar.setVisible(bool(is_open))
        self._bar.setRange(0, max(len(is_open), 1))
        self._bar.setValue(is_open.count(False))
        # The whole job gets saved, whichever document is listed.
        is_left = any(each.counts and each.needs_decision for each in queue or ())
        is_ready = queue is not None and bool(queue.findings.system.text.edits) and not is_left
        restyle(self._save, "primary" if is_ready else "")  # it is then the next step

    def _show_sample_progress(self) -> None:
        total, done = len(self.state.sample), len(self.state.read.intersection(self.state.sample))
        self.summary.setText(f"A random sample of {counted(total, 'segment')}. A marks an error, and R moves on.")
        self.done.setText(f"{done:,} of {total:,} read")
        self._bar.show()
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _show_documents(self) -> None:
        """With what was not checked, since that differs from one document to the next."""
        results, queue, document = self.view_state.results, self.state.queue, self.state.document
        if results is None:
            return
        has_several = len(results.corpus.documents) > 1
        if has_several and queue:
            self.documents.present(results, queue, document.key if document else None, self.view_state.colours)
        self._offer_documents()
        self._save.setText(_SAVE_ALL if has_several else _SAVE_ONE)
        show_text(self.not_run, "\n".join(not_checked(results, self.view_state.system, document)))
        self._language.setVisible(lacks_language(results))

    def _show_task(self) -> None:
        system = self.view_state.system
        offer(self.system, [(each.name, each.key) for each in self.view_state.systems], system.key if system else None)
        self.system.setVisible(len(self.view_state.systems) > 1)
        self.queue.show_current(self.state.task)
        self.sentence.present()

    def present(self, results: Results) -> None:
        self.queue.viewport().update()
        self._show_documents()
