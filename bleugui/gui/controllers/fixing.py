"""Fixing what the checks found: in the current segment at once, or in a whole system once the user has agreed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.editing import Editor
from bleugui.checks.base import Context
from bleugui.checks.repair import Repair, Takes, of_kinds, repair
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.dialogs.fix_all import FixAllDialog, extent_of
from bleugui.gui.dialogs.style import ask_for_style
from bleugui.gui.jobs import Job
from bleugui.gui.open_project import OpenProject
from bleugui.gui.review.editor import LOCKED
from bleugui.gui.view_state import ViewState
from bleugui.model.column import Column
from bleugui.presentation.places import place_in_words
from bleugui.quotes.kinds import APOSTROPHE, CHECK_ID, KINDS
from bleugui.wording import counted, listed

_NO_LANGUAGE = (
    "Which marks should this text have? Choose its language, and you will see the changes before they are made."
)
_NOUNS = dict.fromkeys(KINDS, "quotation mark") | {APOSTROPHE: "apostrophe"}


@dataclass(frozen=True)
class _Plan:
    system: Column
    check: str
    context: Context
    repair: Repair | None  # none until the user has said which marks are right


def _account(plan: _Plan, repaired: Repair, takes: Takes | None) -> str:
    """What was fixed, and what is left for the user."""
    defects = (defect for fix in repaired.fixes for defect in fix.defects)
    fixed = Counter(_NOUNS.get(defect.kind, "finding") for defect in defects)
    what = listed(counted(count, noun) for noun, count in sorted(fixed.items(), reverse=True))
    extent = extent_of(repaired, plan.system, plan.context.corpus)
    noun = "mark" if plan.check == CHECK_ID else "finding"
    told = [f"Fixed {what} in {extent}." if fixed else f"No {noun} has a certain fix."]
    if left := sum(
        takes is not None or not each.told_as.is_counted_apart for own in repaired.left.values() for each in own
    ):
        told.append(f"Left for you to decide: {counted(left, noun)}.")
    return " ".join(told)


def _plan(document: OpenProject, key: str, check: str, takes: Takes | None, then: Callable[[_Plan], object]) -> None:
    document.collecting.emit()
    project, shown, identity = document.project, document.results, document.identity

    def work(job: Job) -> _Plan | None:
        # Its own comparison: the window's may still be catching up with the latest edit.
        comparison = Comparison(project, shown.comparison if shown else None, job.progress)
        if (system := comparison.corpus.by_key.get(key)) is None:
            return None
        context, review = comparison.context(job.progress), comparison.pair.review_of(key)
        if check == CHECK_ID and not context.may_repair:
            return _Plan(system, check, context, None)
        return _Plan(
            system, check, context, repair(context, system.text, review, takes, job.progress.named("Repairing"), check)
        )

    def done(plan: _Plan | None) -> None:
        if plan and identity is document.identity and document.pair.has(key):
            then(plan)

    document.jobs.start("repair", work, done, queued=True)


def fix_all(
    view_state: ViewState,
    parent: QWidget,
    system: Column | None,
    takes: Takes | None = None,
    then: Callable[[], object] = bool,
    check: str = CHECK_ID,
) -> None:
    """Every certain fix in a system, or those that `takes` picks."""
    if system is None:
        return
    document = view_state.document

    def apply(plan: _Plan) -> None:
        if plan.repair:
            editor = Editor(plan.context.corpus, plan.system)
            document.change(f"fixing {system.name}", editor.rewrite(plan.repair.changed))
            document.announced.emit(_account(plan, plan.repair, takes))
            then()

    def agreed(plan: _Plan, dialog: FixAllDialog) -> None:
        is_chosen = of_kinds(dialog.kinds)
        if dialog.takes_all:
            apply(plan)
        else:
            _plan(
                document, system.key, check, lambda found: is_chosen(found) and (takes is None or takes(found)), apply
            )

    def show(plan: _Plan) -> None:
        if plan.repair is None:
            ask_for_style(view_state, parent, _NO_LANGUAGE, partial(fix_all, view_state, parent, system, takes, then))
        elif not plan.repair.fixes:
            apply(plan)
        else:
            dialog = FixAllDialog(system, plan.repair, plan.context, view_state.colours, parent)
            open_dialog(dialog, partial(agreed, plan, dialog))

    _plan(document, system.key, check, takes, show)


def fix_filtered_kind(view_state: ViewState, parent: QWidget) -> None:
    if kind := view_state.selection.kind:
        fix_all(view_state, parent, view_state.system, of_kinds([kind]))


def fix_segment(view_state: ViewState) -> None:
    """The open findings of the selected system's segment, the serious ones first."""
    results, system, row, document = view_state.results, view_state.system, view_state.row, view_state.document
    if not (results and system) or row is None:
        return
    if (findings := results.findings_of(system)) is None:
        document.status.emit("The text is still being checked.")
    elif not (found := sorted(findings.open_at(row), key=lambda each: each.kind.is_counted_apart)):
        document.status.emit(f"{system.name} has no finding in this segment.")
    elif results.corpus.is_locked(system, found[0].row):
        document.status.emit(LOCKED)
    else:
        place = place_in_words(results.corpus, system, found[0].row)
        document.change(f"fixing {place}", Editor(results.corpus, system).fix(found))
        if any(defect.suggestion is None for finding in found for defect in finding.defects):
            document.status.emit("Not all of it has a certain fix. E edits the segment.")
