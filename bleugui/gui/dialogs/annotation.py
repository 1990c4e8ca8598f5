"""Asking for a reviewer's own annotation: an MQM category, a severity and a note."""

from collections.abc import Callable

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from bleugui.analysis.editing import PairChange
from bleugui.gui.dialogs.base import Dialog, open_dialog
from bleugui.gui.drafts import Drafts
from bleugui.gui.widgets.makers import choice, label, line_edit
from bleugui.model.annotation import MQM_CATEGORIES
from bleugui.model.finding import Severity
from bleugui.wording import excerpt, visible

_LONGEST = 120


def open_as_draft(
    dialog: QDialog,
    typed: SignalInstance,
    drafts: Drafts,
    change: Callable[[], PairChange],
    apply: Callable[[PairChange], object],
) -> None:
    """Open a dialog that makes a change. From the first `typed` until it closes, an autosave includes that change."""
    typed.connect(lambda _: drafts.keep(dialog, change))
    dialog.finished.connect(lambda _: drafts.drop(dialog))
    open_dialog(dialog, lambda: apply(change()))


class AnnotationDialog(Dialog):
    def __init__(self, place: str, words: str, parent: QWidget) -> None:
        super().__init__(parent, f"Annotate {place}", "Annotate")
        self.categories = choice("The MQM category", [(name, name) for name in MQM_CATEGORIES])
        self.categories.setMaxVisibleItems(len(MQM_CATEGORIES))
        self.severities = choice("The severity", [(each.capitalize(), each.value) for each in Severity], Severity.MINOR)
        self.field = line_edit("Note", "What is wrong, for the vendor")
        form = QFormLayout()
        form.addRow("Words", label(visible(excerpt(words, 0, _LONGEST)) or "The whole segment", wrap=True))
        form.addRow("&Category", self.categories)
        form.addRow("&Severity", self.severities)
        form.addRow("&Note", self.field)
        self.lay_out(form, spacing=10)
        self.resize(520, self.sizeHint().height())

    @property
    def category(self) -> str:
        return str(self.categories.currentData())

    @property
    def severity(self) -> Severity:
        return Severity(self.severities.currentData())

    @property
    def note(self) -> str:
        return self.field.text().strip()
