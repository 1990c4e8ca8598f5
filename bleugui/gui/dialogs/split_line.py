"""Choosing where one line becomes two."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from bleugui.alignment.slips import propose_cut
from bleugui.gui.dialogs.base import Dialog
from bleugui.gui.widgets.makers import label
from bleugui.model.alignment import halves
from bleugui.wording import visible, whole_words

_SHOWN = 160  # characters of each text in the preview


def _shortened(text: str) -> str:
    """Both ends stay, since it is there that a split is judged."""
    if len(text) <= _SHOWN:
        return visible(text)
    (_, head), (tail, _) = whole_words(text, 0, _SHOWN // 3), whole_words(text, len(text) - _SHOWN // 3, len(text))
    return visible(f"{text[:head]} … {text[tail:]}")


def _utf16(text: str) -> bytes:
    """Qt's cursor counts an emoji as two."""
    return text.encode("utf-16-le", "surrogatepass")


class SplitDialog(Dialog):
    def __init__(self, line: int, text: str, others: Sequence[str], names: Sequence[str], parent: QWidget) -> None:
        """`others` are the other file's two lines from here on, and `names` are that file's and this one's."""
        super().__init__(parent, f"Split line {line}", "Split here")
        self._text = text
        self.editor = QPlainTextEdit(visible(text))
        self.editor.setAccessibleName("The line to split")
        self.editor.setReadOnly(True)
        self.editor.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.editor.setTabChangesFocus(True)
        self.editor.setCursorWidth(2)
        self.previews = label(wrap=True), label(wrap=True)
        advice = label("Put the cursor where the second line starts, with a click or the arrow keys.", wrap=True)
        self.lay_out(advice, self.editor, self._preview(line, others, names))
        self.fit(760, 360)
        cursor = self.editor.textCursor()
        cursor.setPosition(len(_utf16(text[: propose_cut(text, others)])) // 2)
        self.editor.setTextCursor(cursor)
        self.editor.cursorPositionChanged.connect(self._present)
        self._present()
        self.editor.setFocus()

    @property
    def cut(self) -> int:
        before = _utf16(self._text)[: 2 * self.editor.textCursor().position()]
        return len(before.decode("utf-16-le", "surrogatepass"))

    def _preview(self, line: int, others: Sequence[str], names: Sequence[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for place, name in enumerate(names, 1):
            grid.addWidget(label(name, "muted"), 0, place)
            grid.setColumnStretch(place, 1)
        for place, preview in enumerate(self.previews):
            other = _shortened(others[place]) if place < len(others) else "(the file has ended)"
            for at, cell in enumerate((label(str(line + place), "muted"), label(other, wrap=True), preview)):
                cell.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(cell, place + 1, at)
        return grid

    def _present(self) -> None:
        parts = halves(self._text, self.cut)
        for preview, part in zip(self.previews, parts, strict=True):
            preview.setText(_shortened(part) or "(empty)")
        self.ok.setEnabled(all(parts))
