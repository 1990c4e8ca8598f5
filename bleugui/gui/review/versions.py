"""The several translations of one source, and settling on one of them."""

from collections.abc import Callable
from functools import partial

from bleugui.analysis.replacing import plan_settling
from bleugui.checks.consistency import VERSIONS, wording
from bleugui.gui.dialogs.replace import left_alone
from bleugui.gui.review.state import QueueState
from bleugui.gui.view_state import ViewState
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.places import short_place
from bleugui.wording import counted, plain

_MOST_VERSIONS, _MOST_PLACES = 20, 4
Link = Callable[[str, Callable[[], object]], str]


def _settle(view_state: ViewState, state: QueueState, task: ReviewedFinding, chosen: int) -> None:
    view_state.document.collecting.emit()

    def run() -> None:
        if state.queue:
            findings = state.queue.findings
            plan = plan_settling(findings.corpus, findings.system, chosen, [task.row, *task.related_rows])
            view_state.document.change("choosing one translation", plan.change)
            changed = counted(len(plan.rewritten), "segment")
            view_state.document.announced.emit(f"Changed {changed} to this translation. {left_alone(plan)}".strip())
            if not left_alone(plan):
                state.move_past([task])

    state.when_current(run)


def versions_html(view_state: ViewState, state: QueueState, row: int, link: Link) -> str:
    """Returns a table of what the current finding of the check `consistency` is about, or nothing for any other."""
    task, queue = state.task, state.queue
    if not (queue and task and task.row == row and task.is_there and task.check == VERSIONS.check):
        return ""
    corpus, system = queue.findings.corpus, queue.findings.system
    texts = system if task.kind is VERSIONS else corpus.source or system
    versions: dict[str, list[int]] = {}
    for each in sorted([task.row, *task.related_rows]):
        versions.setdefault(wording(texts.segments[each]), []).append(each)
    lines = []
    for rows in sorted(versions.values(), key=len, reverse=True)[:_MOST_VERSIONS]:
        text, places = texts.segments[rows[0]], []
        for each in rows[:_MOST_PLACES]:
            places.append(link(plain(short_place(corpus, system, each)), partial(view_state.move, each)))
        places += [f"and {len(rows) - _MOST_PLACES:,} more"] if len(rows) > _MOST_PLACES else []
        use = link("<b>Use everywhere</b>", partial(_settle, view_state, state, task, rows[0]))
        lines.append(
            f'<tr><td><div dir="{"rtl" if is_right_to_left([text]) else "ltr"}">{plain(text)}</div>'
            f"<div><small>{' · '.join(places)}</small></div></td>"
            f'<td align="right" width="25%">{use if texts is system else ""}</td></tr>'
        )
    return f'<table width="100%" cellpadding="4">{"".join(lines)}</table>' if len(lines) > 1 else ""
