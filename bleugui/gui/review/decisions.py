"""What the reviewer can do with the current task. Each decision moves on to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Concatenate, ParamSpec

from PySide6.QtWidgets import QWidget

from bleugui.analysis.editing import Editor, PairChange
from bleugui.analysis.queue import Group, group_of
from bleugui.analysis.replies import ruled
from bleugui.gui.controllers.fixing import fix_all
from bleugui.gui.dialogs.annotation import AnnotationDialog, open_as_draft
from bleugui.gui.dialogs.base import text_dialog
from bleugui.gui.review.editor import LOCKED
from bleugui.gui.review.state import QueueState
from bleugui.gui.view_state import ViewState
from bleugui.model.annotation import Ruling, Status
from bleugui.model.finding import Finding, Severity
from bleugui.model.pair import LanguagePair
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.spans import Span
from bleugui.presentation.places import place_in_words
from bleugui.wording import counted

P = ParamSpec("P")
_VERBS = {Status.CONFIRMED: "confirming", Status.DISMISSED: "dismissing", Status.OPEN: "reopening"}


def _is_contested(task: ReviewedFinding) -> bool:
    """Whether any decision on it is a ruling."""
    return task.is_disputed or bool(task.reply and task.reply.ruling)


def _on_task(
    decision: Callable[Concatenate["Decisions", ReviewedFinding, Editor, P], None],
) -> Callable[Concatenate["Decisions", P], None]:
    """The method is given the current task and its editor, once the decisions before it have been checked."""

    def in_turn(self: "Decisions", /, *arguments: P.args, **named: P.kwargs) -> None:
        def run() -> None:
            if (queue := self._state.queue) and (task := self._state.task):
                decision(self, task, Editor(queue.findings.corpus, queue.findings.system), *arguments, **named)
            else:
                self._document.status.emit("This segment has no finding.")

        self._state.when_current(run)

    return in_turn


class Decisions:
    def __init__(self, view_state: ViewState, state: QueueState, parent: QWidget) -> None:
        self._view_state, self._document, self._state, self._parent = view_state, view_state.document, state, parent

    def _change(
        self, verb: str, task: ReviewedFinding, editor: Editor, change: PairChange, *, moves_on: bool = True
    ) -> None:
        self._document.change(f"{verb} {place_in_words(editor.corpus, editor.system, task.row)}", change)
        if moves_on:
            self._state.move_past([task])
        else:
            self._state.stay_on(task)

    @_on_task
    def fix(self, task: ReviewedFinding, editor: Editor) -> None:
        if task.finding and task.has_fix:
            # In a sample, an error that was only fixed would flatter the score.
            is_error = self._state.in_sample and task.status is Status.OPEN
            confirm = editor.decide([task.finding] if is_error else [], Status.CONFIRMED)
            fix = editor.fix([task.finding])
            self._change("fixing", task, editor, lambda pair: fix(confirm(pair)))
        elif task.is_locked:
            self._document.status.emit(LOCKED)
        else:
            self._document.status.emit("This has no certain fix. E edits the segment.")

    @_on_task
    def decide(self, task: ReviewedFinding, editor: Editor, status: Status) -> None:
        is_kept = status is Status.CONFIRMED and task.has_changed and not task.is_disputed
        if _is_contested(task) and status is not Status.OPEN and not is_kept:
            self._rule(task, editor, task.severity if status is Status.CONFIRMED else None)
        elif task.annotation and task.annotation.status is Status.FIXED and status is Status.OPEN:
            change = editor.revise(task.row, task.annotation, task.annotation.reopened())
            self._change(_VERBS[status], task, editor, change, moves_on=False)
        elif _is_contested(task) and status is Status.OPEN:
            self._document.status.emit("The vendor has disputed this. U upholds it, L lowers it, W withdraws it.")
        elif task.status is Status.FIXED and task.finding and status is not Status.DISMISSED:
            delivered = replace(editor, system=replace(editor.system, text=editor.system.text.delivered))
            self._change(_VERBS[status], task, editor, delivered.decide([task.finding], status), moves_on=False)
        elif task.status is Status.FIXED:
            self._document.status.emit("This is already fixed. Revert takes the edit back.")
        elif task.finding:
            change = editor.decide([task.finding], status)
            self._change(_VERBS[status], task, editor, change, moves_on=status is not Status.OPEN)
        elif status is Status.OPEN:  # an open annotation with no note is not kept
            self._document.status.emit("This is your own annotation. Del removes it.")
        elif task.annotation:
            change = editor.revise(task.row, task.annotation, replace(task.annotation.kept(), status=status))
            self._change(_VERBS[status], task, editor, change)

    def _rule(self, task: ReviewedFinding, editor: Editor, severity: Severity | None) -> None:
        reply, key, line = task.reply, editor.system.key, editor.corpus.line(task.row)
        assert reply is not None

        def change(pair: LanguagePair) -> LanguagePair:
            if task.finding and task.related_rows and task.status is not Status.FIXED:  # its other end goes with it
                status = Status.CONFIRMED if severity else Status.DISMISSED
                pair = editor.decide([task.finding], status, severity=severity or task.severity)(pair)
            return pair.with_delivery(ruled(pair.delivery(key), line, reply, severity)) if pair.has(key) else pair

        # One whose text has changed is still to be closed or kept.
        self._change("ruling on", task, editor, change, moves_on=not (severity and task.has_changed))

    @_on_task
    def rule(self, task: ReviewedFinding, editor: Editor, ruling: Ruling) -> None:
        """To lower a finding is to make it one step less grave. A minor one becomes a hint, which costs nothing."""
        lower = list(Severity)[task.severity.order + 1 :]
        if task.reply is None:
            self._document.status.emit("The vendor has not replied to this finding.")
        elif ruling is not Ruling.LOWERED:
            self._rule(task, editor, task.reply.severity if ruling is Ruling.UPHELD else None)
        elif lower:
            self._rule(task, editor, lower[0])
        else:
            self._document.status.emit("A hint cannot be lowered. W withdraws it.")

    @_on_task
    def close(self, task: ReviewedFinding, editor: Editor) -> None:
        """A fault that no check can vouch for has been mended."""
        if task.status is Status.FIXED:
            self._document.status.emit("This is already fixed.")
        elif task.annotation and not task.finding:
            self._change("closing", task, editor, editor.close(task.row, task.annotation))
        else:
            self._document.status.emit("A check still finds this. Correct the text, or dismiss it with D.")

    @_on_task
    def settle_all(self, task: ReviewedFinding, editor: Editor, *, closes: bool) -> None:
        """Close or keep all that are like the current one, and whose text has changed."""
        tasks, changes = [each for each in self._state.like(task) if each.has_changed], []
        for each in tasks:
            assert each.annotation is not None
            if each.finding:
                changes.append(editor.decide([each.finding], Status.CONFIRMED))
            elif closes:
                changes.append(editor.close(each.row, each.annotation))
            else:
                changes.append(editor.revise(each.row, each.annotation, each.annotation.kept()))
        label = f"{'closing' if closes else 'keeping'} {counted(len(tasks), 'finding')}"
        self._document.change(label, lambda pair: reduce(lambda now, change: change(now), changes, pair))
        self._state.move_past(tasks)

    @_on_task
    def weigh(self, task: ReviewedFinding, editor: Editor, severity: Severity) -> None:
        """To give a finding a severity is to confirm it."""
        if _is_contested(task):
            self._rule(task, editor, severity)
        elif task.finding and task.status is not Status.FIXED:
            change = editor.decide([task.finding], Status.CONFIRMED, severity=severity)
            self._change("weighing", task, editor, change, moves_on=False)
        elif task.annotation and (task.annotation.is_own or task.annotation.stands):
            change = editor.revise(task.row, task.annotation, replace(task.annotation, severity=severity))
            self._change("weighing", task, editor, change, moves_on=False)

    @_on_task
    def note(self, task: ReviewedFinding, editor: Editor) -> None:
        def change(note: str) -> PairChange:
            if task.finding:
                return editor.note(task.finding, note, is_fixed=task.status is Status.FIXED)
            assert task.annotation is not None
            return editor.revise(task.row, task.annotation, replace(task.annotation, note=note.strip()))

        title = f"Note on {place_in_words(editor.corpus, editor.system, task.row)}"
        dialog, apply = text_dialog(self._parent, title, task.note), partial(self._change, "noting", task, editor)
        open_as_draft(dialog, dialog.textValueChanged, self._document.drafts, lambda: change(dialog.textValue()), apply)

    @_on_task
    def remove(self, task: ReviewedFinding, editor: Editor) -> None:
        """An annotation of the reviewer's own, or a note whose finding is gone."""
        if task.annotation and not task.finding:
            self._change("removing an annotation in", task, editor, editor.revise(task.row, task.annotation, None))

    @_on_task
    def decide_all(self, task: ReviewedFinding, editor: Editor, status: Status) -> None:
        """Every open finding that has the current one's cure."""
        alike = self._state.like(task)
        if findings := [each.finding for each in alike if each.finding and each.status is Status.OPEN]:
            label = f"{_VERBS[status]} {counted(len(findings), 'finding')}"
            self._document.change(label, editor.decide(findings, status))
            self._state.move_past(alike)

    def fix_group(self, group: Group | None = None) -> None:
        """By default, that of the current task."""
        self._state.when_current(partial(self._fix_group, group))

    def _fix_group(self, group: Group | None) -> None:
        queue, task, document = self._state.queue, self._state.task, self._state.document
        chosen = group or (group_of(task) if task else None)
        if not (queue and chosen and chosen.kind):
            return

        def takes(found: Finding) -> bool:
            return found.title == chosen.title and (document is None or found.row in document.rows)

        move_on = partial(self._state.move_past, self._state.in_document(queue.groups.get(chosen, [])))
        fix_all(self._view_state, self._parent, queue.findings.system, takes, move_on, chosen.kind.check)

    def annotate(self, span: Span, text: str) -> None:
        """Any words of the current sentence, which then reads `text`, or all of it."""
        results, system, row = self._view_state.results, self._view_state.system, self._view_state.row
        if not (results and system) or row is None:
            return
        editor, place = Editor(results.corpus, system), place_in_words(results.corpus, system, row)
        dialog = AnnotationDialog(place, span.of(text), self._parent)

        def change() -> PairChange:
            return editor.annotate(row, text, span, dialog.category, dialog.severity, dialog.note)

        apply = partial(self._document.change, f"annotating {place}")
        open_as_draft(dialog, dialog.field.textChanged, self._document.drafts, change, apply)
