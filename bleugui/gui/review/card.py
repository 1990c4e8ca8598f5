"""The current task: what is wrong, what the fix would do, and the buttons that decide it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from bleugui.analysis.queue import Queue
from bleugui.checks.repair import with_suggestions
from bleugui.gui.actions import command
from bleugui.gui.review.decisions import Decisions
from bleugui.gui.review.editor import LOCKED
from bleugui.gui.review.state import QueueState
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, button, column, label, row, show_text
from bleugui.gui.widgets.text_page import FittedPage, set_text_font
from bleugui.model.annotation import EarlierText, Ruling, Status
from bleugui.model.finding import Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.spans import Span
from bleugui.model.tags import tags_in
from bleugui.presentation.excerpts import stretches_for
from bleugui.presentation.highlights import show_alone
from bleugui.presentation.marked_text import Flag, MarkedText
from bleugui.presentation.markup import marked
from bleugui.wording import excerpt, plain, visible

_AROUND = 28  # characters on each side of a change
_ROOM = 110
_LONGEST_REPLY = 2000  # characters
_HABIT = 3  # open findings with one cure
_LOOK_AGAIN = "{advice} The text has changed since you marked this. Close it if it is mended, or keep it."
_STILL_FOUND = "The text has changed since you confirmed this, and it is still found: {advice}"


def _keyed(text: str, key: str, action: Callable[[], object], meaning: str, look: str = "") -> QPushButton:
    own = button(f"{text}   {key}", action, look, f"{meaning} Key: {key}")
    own.setAccessibleName(text)
    return own


def _advice(task: ReviewedFinding, queue: Queue) -> str:
    is_found = task.finding is not None and task.status is not Status.FIXED
    advice = queue.findings.advice(task) if is_found else f"{task.title}."
    if task.is_disputed:
        return f"Disputed: {advice}"
    if task.has_changed:
        return (_STILL_FOUND if is_found else _LOOK_AGAIN).format(advice=advice)
    return advice if task.status is Status.OPEN else f"{task.status.capitalize()}: {advice}"


def _around(shown: MarkedText, start: int, end: int) -> MarkedText:
    """Returns these words with a little on each side. Only a long stretch loses its middle."""
    if end - start <= _ROOM:
        return shown.only(stretches_for(shown.text, [], end - start + 2 * _AROUND, [Span(start, max(end, start + 1))]))
    return shown.only(stretches_for(shown.text, [Span(start, start + _AROUND), Span(end - _AROUND, end)], _ROOM))


def _buttons_when_fixed(task: ReviewedFinding) -> set[str]:
    names = set()
    if task.finding:  # so that it is, or is no longer, an error of the scorecard
        names.add("Reopen" if task.annotation and task.annotation.outlasts_its_text else "Confirm")
    if task.annotation and task.annotation.status is Status.FIXED:
        names.add("Reopen")
    return names


def _buttons_until_fixed(task: ReviewedFinding) -> set[str]:
    names = set()
    if task.has_changed:
        names.add("Keep")
    elif task.status is not Status.CONFIRMED:
        names.add("Confirm")
    if task.finding is None:
        return names | {"Close"}
    if task.has_fix:
        names.add("Fix")
    elif task.needs_decision and not task.is_locked:
        names.add("Edit")
    if task.status is not Status.DISMISSED:
        names.add("Dismiss")
    if not task.needs_decision:
        names.add("Reopen")
    return names


def _buttons_for(task: ReviewedFinding) -> set[str]:
    """Returns the names of those that make sense for it."""
    is_ruled = task.reply and task.reply.ruling and not (task.has_changed or task.status is Status.FIXED)
    if task.is_disputed or is_ruled:
        names = {"Uphold", "Withdraw", "Note"} | (set() if task.severity is Severity.HINT else {"Lower"})
        return names | {"Fix"} if is_ruled and task.has_fix and task.is_there else names
    names = _buttons_when_fixed(task) if task.status is Status.FIXED else _buttons_until_fixed(task)
    return names | ({"Note"} if task.finding else {"Note", "Remove"})


class TaskCard(QFrame):
    def __init__(
        self, view_state: ViewState, state: QueueState, decisions: Decisions, edit: Callable[[], object]
    ) -> None:
        super().__init__()
        self._view_state, self._state = view_state, state
        self.setProperty("look", "task")
        self.advice = label(wrap=True, is_bold=True)
        self.advice.setObjectName("advice")
        self.severity = button("", bool, "link", "Choosing a severity confirms the finding")
        self.severity.setAccessibleName("Severity")
        self.severity.setMenu(menu := QMenu(self))
        for severity in Severity:
            command(menu, severity.capitalize(), "", partial(decisions.weigh, severity))
        self.change = FittedPage("The words, and what the fix would make of them")
        confirm, decide_all = partial(decisions.decide, Status.CONFIRMED), decisions.decide_all
        self.buttons = {
            "Fix": _keyed("Fix", "F", decisions.fix, "Make the change that is shown.", "primary"),
            "Edit": _keyed("Edit", "E", edit, "No fix is certain, so correct the segment yourself.", "primary"),
            "Close": _keyed("Close", "X", decisions.close, "The error has been mended.", "primary"),
            "Keep": _keyed("Keep", "C", confirm, "The error is still there."),
            "Confirm": _keyed("Confirm", "C", confirm, "It is an error: report it, and leave the text as it is."),
            "Dismiss": _keyed("Dismiss", "D", partial(decisions.decide, Status.DISMISSED), "It is not an error."),
            "Reopen": _keyed("Reopen", "O", partial(decisions.decide, Status.OPEN), "Take back your decision."),
            "Uphold": _keyed("Uphold", "U", partial(decisions.rule, Ruling.UPHELD), "It stands as it is.", "primary"),
            "Lower": _keyed("Lower", "L", partial(decisions.rule, Ruling.LOWERED), "It is one step less grave."),
            "Withdraw": _keyed("Withdraw", "W", partial(decisions.rule, Ruling.WITHDRAWN), "The vendor is right."),
            "Note": _keyed("Note", "N", decisions.note, "Write a note about it."),
            "Remove": _keyed("Remove", "Del", decisions.remove, "Remove your annotation."),
        }
        self.for_all = {
            "Fix all…": button("Fix all…", decisions.fix_group, "link", "Key: Shift+F"),
            "Confirm all": button("Confirm all", partial(decide_all, Status.CONFIRMED), "link", "Key: Shift+C"),
            "Dismiss all": button("Dismiss all", partial(decide_all, Status.DISMISSED), "link", "Key: Shift+D"),
            "Close all": button("Close all", partial(decisions.settle_all, closes=True), "link"),
            "Keep all": button("Keep all", partial(decisions.settle_all, closes=False), "link"),
        }
        for own in (*self.buttons.values(), *self.for_all.values()):
            own.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the queue
        self._habit = label(look="muted")
        top = row(self.advice, self.severity, grow=self.advice)
        actions = row(*self.buttons.values(), STRETCH, spacing=4)
        for_all = row(self._habit, *self.for_all.values(), STRETCH, spacing=4)
        self.setLayout(column(top, self.change, actions, for_all, margin=(14, 8, 8, 10), spacing=4))

    def _as_it_was(self, earlier: EarlierText, task: ReviewedFinding) -> str:
        colours, span = self._view_state.colours, earlier.span
        flags = (Flag(*span, task.severity, ""),) if span.start < span.end else ()
        was = replace(show_alone(earlier.text), flags=flags)
        was = was.only(stretches_for(was.text, [span], 2 * _ROOM))
        return f'<span style="color:{colours.muted};">was</span> {marked(was, colours)}'

    def _change_html(self, task: ReviewedFinding, shown: MarkedText, direction: str) -> str:
        colours, (start, end) = self._view_state.colours, task.span
        lines = []
        if start < end:
            lines.append(marked(_around(shown, start, end), colours))
        if task.finding and task.has_fix and any(each.suggestion is not None for each in task.finding.defects):
            after = with_suggestions(shown.text, task.finding.defects)
            end += len(after) - len(shown.text)
            fixed = _around(show_alone(after, tags_in(after, shown.tags, shown.text)), start, end)
            arrow = "←" if direction == "rtl" else "→"
            lines.append(f'<span style="color:{colours.muted};">{arrow}</span> {marked(fixed, colours)}')
        if lines and task.status is Status.FIXED:  # or the old marks would look like the result
            lines[0] = f'<span style="color:{colours.muted};">was</span> {lines[0]}'
        if task.annotation and (earlier := task.annotation.earlier) and (task.has_changed or not task.finding):
            lines = [self._as_it_was(earlier, task), *(lines if task.has_fix else ())]
        return "".join(f'<div dir="{direction}">{line}</div>' for line in lines)

    def _notes_html(self, task: ReviewedFinding) -> str:
        note = f'<div dir="ltr"><i>Note: {plain(task.note)}</i></div>' if task.note else ""
        if reply := task.reply:
            comment = f": {plain(excerpt(reply.comment, 0, _LONGEST_REPLY))}" if reply.comment else "."
            ruling = f" <b>You {reply.ruling.verb} it.</b>" if reply.ruling else ""
            note += f'<div dir="ltr"><b>The vendor {reply.answer}</b>{comment}{ruling}</div>'
        if task.is_locked and task.is_there:
            note += f'<div dir="ltr" style="color:{self._view_state.colours.muted};">{LOCKED}</div>'
        return note

    def _offer(self, task: ReviewedFinding) -> None:
        offered = _buttons_for(task)
        for name, own in self.buttons.items():
            own.setVisible(name in offered)
        if task.has_changed:
            alike, words = sum(each.has_changed for each in self._state.like(task)), "Others like it have changed too:"
            for_all = {"Keep all"} if task.finding else {"Close all", "Keep all"}
        else:
            others = self._state.like(task) if task.status is Status.OPEN else []
            alike, words = sum(each.status is Status.OPEN for each in others), "The same finding recurs:"
            for_all = {"Confirm all", "Dismiss all"} | ({"Fix all…"} if "Fix" in offered else set())
        is_habit = alike >= _HABIT and not task.is_disputed
        show_text(self._habit, words if is_habit else "")
        for name, own in self.for_all.items():
            own.setVisible(is_habit and name in for_all)

    def present(self, task: ReviewedFinding, queue: Queue, shown: MarkedText, direction: str, font: QFont) -> None:
        self.advice.setText(visible(_advice(task, queue)))
        self.severity.setText(f"{task.severity} ▾")
        self.severity.setVisible(task.status is not Status.FIXED)
        set_text_font(self.change, font)
        self.change.show_html(self._change_html(task, shown, direction) + self._notes_html(task))
        self._offer(task)
        colours = self._view_state.colours
        edge = colours.severity(task.severity) if task.is_there else colours.shade(0.3)
        if edge not in self.styleSheet():
            self.setStyleSheet(f'QFrame[look="task"] {{ border-left: 3px solid {edge}; }}')
