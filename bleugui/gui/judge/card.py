"""One unnamed translation, with its score and the errors that the judge marked in it."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QFrame

from bleugui.gui.judge.session import ShownError
from bleugui.gui.widgets.makers import STRETCH, button, column, label, restyle, row
from bleugui.gui.widgets.text_page import FittedPage, set_text_font
from bleugui.model.judging import BEST_SCORE
from bleugui.model.spans import WHOLE_SEGMENT, Span
from bleugui.presentation.colours import Colours
from bleugui.wording import plain

_PAGE_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace)


def paragraph(markup: str, is_leftwards: bool, look: str = "") -> str:
    return f'<div dir="{"rtl" if is_leftwards else "ltr"}" style="white-space:pre-wrap;{look}">{markup}</div>'


def _underlined(text: str, errors: Sequence[ShownError], colours: Colours) -> str:
    pieces = []
    for start, end in pairwise(sorted({0, len(text), *(edge for error in errors for edge in error.span)})):
        error = next((error for error in errors if error.span.start <= start < error.span.end), None)
        look = f"background-color:{colours.tint(error.severity)};text-decoration:underline;" if error else ""
        pieces.append(f'<span style="{look}">{plain(text[start:end])}</span>')
    return "".join(pieces)


class _Text(FittedPage):
    """It has the focus, so that words can be selected by keyboard. The keys that give a score go on to the page."""

    focused = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_selecting = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.text().isdecimal() or (event.key() in _PAGE_KEYS and not is_selecting):
            event.ignore()
        else:
            super().keyPressEvent(event)


class Card(QFrame):
    scored = Signal(int)
    unmarked = Signal(int)  # the error's place among those that are shown

    def __init__(self, number: int) -> None:
        super().__init__()
        letter = chr(ord("A") + number % 26) * (number // 26 + 1)
        self.text, self._errors = _Text(f"Translation {letter}"), FittedPage(f"Errors in translation {letter}")
        self._errors.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._errors.anchorClicked.connect(lambda url: self.unmarked.emit(int(url.fragment())))
        self._has_text = False
        self.buttons = {}
        for score in range(0, BEST_SCORE + 1, 10):
            self.buttons[score] = own = button(str(score), partial(self.scored.emit, score), "score")
            own.setAccessibleName(f"Give translation {letter} a score of {score}")
            own.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            own.setCheckable(True)
        self.score, name = label(look="typed"), label(letter, "muted", is_bold=True)
        self.score.setAccessibleName(f"Score of translation {letter}")
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        name.setFixedWidth(name.fontMetrics().horizontalAdvance("W" * len(letter)))
        scores = row(*self.buttons.values(), self.score, spacing=2)
        words = column(self.text, self._errors, STRETCH, spacing=2)
        self.setLayout(row(column(name, STRETCH), words, column(scores, STRETCH), grow=words, margin=8, spacing=10))

    def show_text(
        self, text: str, errors: Sequence[ShownError], is_leftwards: bool, colours: Colours, font: QFont
    ) -> None:
        self._has_text, muted = bool(text), f"color:{colours.muted};"
        set_text_font(self.text, font)
        nothing = paragraph("Nothing was delivered.", False, f"{muted}font-style:italic;")
        self.text.show_html(paragraph(_underlined(text, errors, colours), is_leftwards) if text else nothing)
        links = []
        for place, error in enumerate(errors):
            remove = f'<a href="#{place}" style="color:{colours.accent};text-decoration:none;">Remove</a>'
            links.append(f"{plain(error.category)}, {error.severity}  {remove}")
        self._errors.show_html(paragraph("   ·   ".join(links), False, muted) if links else "")

    def show_score(self, score: float | None, typed: str, *, is_current: bool) -> None:
        restyle(self, "current" if is_current else "option")
        self.score.setText(typed or ("" if score is None else f"{score:g}"))
        for value, own in self.buttons.items():
            own.setChecked(value == score and not typed)

    def selected_span(self) -> Span:
        """In code points, where Qt counts UTF-16."""
        selection = self.text.textCursor()
        if not (self._has_text and selection.hasSelection()):
            return WHOLE_SEGMENT
        before = QTextCursor(self.text.document())
        before.setPosition(selection.selectionStart(), QTextCursor.MoveMode.KeepAnchor)
        start = len(before.selectedText())
        return Span(start, start + len(selection.selectedText()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.text.setFocus()
