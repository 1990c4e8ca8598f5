"""Search and replace in one vendor's documents, with a preview of every change."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.replacing import Plan, Rewritten, Search, plan_replacing
from bleugui.errors import BleuguiError
from bleugui.gui.dialogs.base import Dialog
from bleugui.gui.jobs import Job
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, card, choice, label, row
from bleugui.gui.widgets.text_page import TextPage
from bleugui.model.column import Column
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.places import short_place
from bleugui.wording import counted, plain

_LANE = "replace"
_PAGE = 200  # segments in the preview, until more are asked for
_AROUND = 45  # characters on each side of a change
_PAUSE_MS = 200
_SYNTAX = "Python's syntax. In the replacement, \\1 stands for the first group."


def left_alone(plan: Plan) -> str:
    reasons = {
        "in locked text": plan.locked,
        "in placeholders, links or code": plan.in_syntax,
        "where a tag would lose its place": plan.across_tags,
    }
    told = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return f"Left alone: {told}." if told else ""


def _shortened(text: str, *, is_first: bool, is_last: bool) -> str:
    if len(text) <= 2 * _AROUND:
        return plain(text)
    return plain(f"{'' if is_first else text[:_AROUND]} … {'' if is_last else text[-_AROUND:]}")


class ReplaceDialog(Dialog):
    def __init__(self, view_state: ViewState, system: Column, words: str, parent: QWidget) -> None:
        super().__init__(parent, f"Search and replace in {system.name}", "Replace")
        self.ok.setDefault(False)
        assert view_state.results is not None
        self._document, self._colours, self._key = view_state.document, view_state.colours, system.key
        self._plan: Plan | None = None
        self._skipped, self._shown = set[int](), _PAGE
        self.words, self.replacement = QLineEdit(words), QLineEdit()
        self.pattern, self.case = QCheckBox("Regular e&xpression"), QCheckBox("Match &case")
        self.pattern.setToolTip(_SYNTAX)
        self.whole, self.syntax = QCheckBox("&Whole words"), QCheckBox("Also in &placeholders, links and code")
        documents = view_state.results.corpus.documents
        everywhere = f"All {counted(len(documents), 'document')}"
        self.scope = choice("Where to search", [(everywhere, -1), *((own.name, n) for n, own in enumerate(documents))])
        self.summary, self.preview = label(wrap=True, is_bold=True), TextPage("The changes")
        fields = QFormLayout()
        fields.addRow("&Find", self.words)
        fields.addRow("&Replace with", self.replacement)
        options = row(self.case, self.whole, self.pattern, self.syntax, STRETCH, self.scope, spacing=12)
        promise = label("Tags and locked text stay as they are. Ctrl+Z undoes it all.", "muted")
        self.lay_out(fields, options, self.summary, card(self.preview), beside=[promise])
        self.scope.setVisible(len(documents) > 1)
        self.fit(980, 580)
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._search)
        for field, name in ((self.words, "Find"), (self.replacement, "Replace with")):
            field.setAccessibleName(name)
            field.textChanged.connect(self._start_again)
        for box in (self.pattern, self.case, self.whole, self.syntax):
            box.toggled.connect(self._start_again)
        self.scope.currentIndexChanged.connect(self._start_again)
        self.preview.anchorClicked.connect(lambda url: self._follow(url.fragment()))
        self.finished.connect(self._stop)
        self.words.setFocus(Qt.FocusReason.TabFocusReason)
        self._start_again()

    def _stop(self) -> None:
        self._pause.stop()
        self._document.jobs.drop(_LANE)

    def _start_again(self) -> None:
        self._stop()
        self._skipped, self._shown = set(), _PAGE
        self._present(None, "Searching…" if self.words.text() else "Type the words to find.")
        if self.words.text():
            self._pause.start()

    def _search(self) -> None:
        boxes = (box.isChecked() for box in (self.pattern, self.case, self.whole, self.syntax))
        search, scope = Search(self.words.text(), self.replacement.text(), *boxes), self.scope.currentData()
        project, shown, key = self._document.project, self._document.results, self._key

        def work(job: Job) -> Plan:
            # Its own comparison: the window's may still be catching up with the latest edit.
            corpus = Comparison(project, shown.comparison if shown else None, job.progress).corpus
            rows = range(len(corpus)) if scope < 0 else corpus.documents[scope].rows
            return plan_replacing(search, corpus, corpus.by_key[key], rows, job.progress.named("Searching"))

        self._document.jobs.start(_LANE, work, self._present, failed=self._fail)

    def _fail(self, error: Exception) -> None:
        self._present(None, str(error))
        if not isinstance(error, BleuguiError):
            self._document.jobs.failed.emit(error)

    def _follow(self, link: str) -> None:
        if link == "more":
            self._shown += _PAGE
        else:
            self._skipped ^= {int(link)}
        self._present(self._plan)

    def _link(self, target: object, text: str) -> str:
        return f'<a href="#{target}" style="color:{self._colours.accent};text-decoration:none;">{text}</a>'

    def _line(self, plan: Plan, each: Rewritten) -> str:
        old, is_skipped, muted = plan.system.segments[each.row], each.row in self._skipped, self._colours.muted
        body, end = "", 0
        for change in each.changes:
            was = plain(old[change.start : change.end])
            body += _shortened(old[end : change.start], is_first=not body, is_last=False)
            new = f'<b style="background:{self._colours.shade(0.12)};">{plain(change.text)}</b>'
            body, end = body + (was if is_skipped else f'<s style="color:{muted};">{was}</s>{new}'), change.end
        body += _shortened(old[end:], is_first=False, is_last=True)
        place = plain(short_place(plan.corpus, plan.system, each.row))
        direction, ink = "rtl" if is_right_to_left([old]) else "ltr", muted if is_skipped else self._colours.ink
        return (
            f'<tr><td align="right" style="color:{muted};white-space:pre;">{place}</td>'
            f'<td width="100%"><div dir="{direction}" style="color:{ink};white-space:pre-wrap;">{body}</div></td>'
            f'<td style="white-space:pre;">{self._link(each.row, "Include" if is_skipped else "Skip")}</td></tr>'
        )

    def _wanted(self) -> list[Rewritten]:
        return [each for each in self._plan.rewritten if each.row not in self._skipped] if self._plan else []

    def _extent(self, plan: Plan) -> str:
        wanted = self._wanted()
        places = counted(sum(len(each.changes) for each in wanted), "place")
        documents = {plan.corpus.document_at(each.row).key for each in wanted}
        where = f" of {counted(len(documents), 'document')}" if plan.corpus.documents[1:] else ""
        return f"{places} in {counted(len(wanted), 'segment')}{where}"

    def _present(self, plan: Plan | None, words: str = "") -> None:
        self._plan, html = plan, ""
        if plan:
            found = f"This will change {self._extent(plan)}." if plan.rewritten else "There is nothing to change."
            words = f"{found} {left_alone(plan)}".strip()
            lines = "".join(self._line(plan, each) for each in plan.rewritten[: self._shown])
            rest = len(plan.rewritten) - self._shown
            more = self._link("more", f"Show more of the other {rest:,}") if rest > 0 else ""
            html = f'<table width="100%" cellpadding="4">{lines}</table><p>{more}</p>'
        self.summary.setText(words)
        self.preview.show_html(html)
        self.ok.setEnabled(bool(self._wanted()))

    def accept(self) -> None:
        if self._plan:
            self._document.change("replacing", replace(self._plan, rewritten=self._wanted()).change)
            self._document.announced.emit(f"Replaced {self._extent(self._plan)}. {left_alone(self._plan)}".strip())
            super().accept()
