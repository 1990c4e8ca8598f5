"""Asking what a vendor's second file is, or a second reference."""

from collections.abc import Sequence

from PySide6.QtWidgets import QRadioButton, QWidget

from bleugui.gui.dialogs.base import Dialog
from bleugui.gui.widgets.makers import STRETCH, column, label, row
from bleugui.importing.placement import Placement, Repeat
from bleugui.model.column import Role
from bleugui.wording import listed

_ANSWERS = {
    Repeat.NEW_ROUND: (
        "It is a &new round",
        "The earlier text is kept, and the Changes page shows what was fixed. "
        "Your decisions on unchanged segments carry over.",
    ),
    Repeat.REPLACE: (
        "It &replaces the earlier file",
        "Choose this if that file was sent by mistake. Your edits and notes follow their segments.",
    ),
    Repeat.OTHER_VENDOR: ("It is another &vendor", "Both are ranked, side by side."),
}
_REFERENCE_ANSWERS = {
    Repeat.REPLACE: (
        "It &replaces the earlier reference",
        "Every vendor and round is scored against the new text alone. Your edits and notes stay.",
    ),
    Repeat.OTHER_VENDOR: ("It is a &second reference", "A match with either one counts, which raises all scores."),
}


class RepeatDialog(Dialog):
    def __init__(self, repeats: Sequence[Placement], parent: QWidget) -> None:
        is_reference = repeats[0].role is Role.REFERENCE
        answers = _REFERENCE_ANSWERS if is_reference else _ANSWERS
        super().__init__(parent, "A revised reference?" if is_reference else "A new round?", "Add")
        vendors = list(dict.fromkeys(each.vendor for each in repeats))
        languages = dict.fromkeys(each.languages.title for each in repeats if each.languages.target)
        where = f" in {listed(languages, most=5)}" if languages else ""
        verb = "have" if len(vendors) > 1 else "has"
        delivered = f"{listed(vendors, most=5)} {verb} delivered{where} before."
        title = label(f"There is a reference{where} already." if is_reference else delivered, wrap=True, is_bold=True)
        names = listed((each.title for each in repeats), most=4)
        files = label(f"Say what to do with {names}.", wrap=True)
        self._buttons = {repeat: QRadioButton(text) for repeat, (text, _) in answers.items()}
        layout = column(title, files, margin=18, spacing=4)
        for repeat, (_, meaning) in answers.items():
            about = label(meaning, "muted", wrap=True)
            about.setContentsMargins(22, 0, 0, 0)
            self._buttons[repeat].setAccessibleDescription(meaning)
            layout.addSpacing(8)
            layout.addWidget(self._buttons[repeat])
            layout.addWidget(about)
        self._buttons[next(iter(answers))].setChecked(True)
        layout.addSpacing(12)
        layout.addLayout(row(STRETCH, self._cancel, self.ok))
        self.setLayout(layout)
        self.resize(520, self.heightForWidth(520))

    @property
    def answer(self) -> Repeat:
        return next(repeat for repeat, own in self._buttons.items() if own.isChecked())
