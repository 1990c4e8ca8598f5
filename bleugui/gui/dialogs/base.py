"""What the dialogs have in common, and the small ones that ask for one answer."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QInputDialog, QMessageBox, QWidget

from bleugui.gui.widgets.makers import STRETCH, Part, button, column, row

Button = QMessageBox.StandardButton


class Dialog(QDialog):
    """It ends in Cancel and `ok`, a button that reads `answer` and accepts the dialog."""

    def __init__(self, parent: QWidget, title: str, answer: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._window = parent.window()
        self._cancel, self.ok = button("Cancel", self.reject), button(answer, self.accept, "primary")
        self.ok.setDefault(True)

    def lay_out(self, *parts: Part, beside: Sequence[Part] = (), spacing: int = 8) -> None:
        """The parts go from the top down, and what is `beside` the buttons to their left."""
        self.setLayout(column(*parts, row(*beside, STRETCH, self._cancel, self.ok), margin=14, spacing=spacing))

    def fit(self, width: int, height: int) -> None:
        """Take this size, or as much of it as the window has room for."""
        self.resize(min(width, self._window.width() - 40), min(height, self._window.height() - 30))


def open_dialog(dialog: QDialog, accepted: Callable[[], object] = bool) -> None:
    """Without a nested event loop, so that background work keeps arriving in order."""
    dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def text_dialog(parent: QWidget, title: str, text: str) -> QInputDialog:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(f"{title}:")
    dialog.setTextValue(text)
    dialog.resize(420, dialog.sizeHint().height())
    return dialog


def ask_text(parent: QWidget, title: str, text: str, answered: Callable[[str], object]) -> None:
    dialog = text_dialog(parent, title, text)
    open_dialog(dialog, lambda: answered(dialog.textValue()))


def ask_number(
    parent: QWidget, title: str, question: str, numbers: range, number: int, answered: Callable[[int], object]
) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.setIntRange(numbers.start, numbers.stop - 1)
    dialog.setIntStep(numbers.step)
    dialog.setIntValue(number)
    open_dialog(dialog, lambda: answered(dialog.intValue()))


def ask_question(
    parent: QWidget,
    title: str,
    question: str,
    answers: Mapping[Button, tuple[str, Callable[[], object]]],
    default: Button,
    detail: str = "",
) -> None:
    """`answers` has the text and the effect of each button but Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, title, question, Button.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    for answer, (text, _) in answers.items():
        box.addButton(answer).setText(text)
    box.setDefaultButton(default)
    box.finished.connect(lambda answer: answers[answer][1]() if answer in answers else None)
    open_dialog(box)
