"""Editing the sentence under review, with buttons for the marks that keyboards lack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from bleugui.analysis.anchoring import row_with
from bleugui.analysis.editing import PairChange, retype
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, button, column, empty, label, restyle, row, tooltip, unframed
from bleugui.gui.widgets.tagged_field import TaggedField
from bleugui.model.column import Column
from bleugui.model.spans import WHOLE_SEGMENT, Span
from bleugui.model.style import Style
from bleugui.model.tags import tags_in
from bleugui.presentation.highlights import show, show_alone
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.places import place_in_words
from bleugui.quotes.languages import STRAIGHT
from bleugui.wording import visible

_INSERT_TIP = "Insert this at the cursor. Or type straight marks, apply, and fix them."
LOCKED = "This text is locked in its file, so it cannot be changed here. Unlock it in your translation tool."
_GONE = "This vendor is no longer in the comparison. Copy your text, then cancel."
_ONLY_TAGS = "An edit that only moves a tag is not kept, so {place} is as it was delivered. Move it in your own tool."


class _Target(NamedTuple):
    key: str  # the system's
    line: int
    delivered: str  # finds the sentence again if the files are read anew


class SentenceEditor(QWidget):
    """Shows the current sentence. What is typed is applied when the user moves on, so it is never lost."""

    finished = Signal()  # by Enter or Escape

    def __init__(self, view_state: ViewState, annotate: Callable[[Span, str], object]) -> None:
        super().__init__()
        self._view_state, self._annotate = view_state, annotate
        self._target: _Target | None = None
        self._shown: object = None
        self._place: object = None  # what the view state had chosen when the target was set
        self._style: Style | None = None
        self.field, self._title = TaggedField(), label(look="muted")
        self._title.setMinimumWidth(1)
        self.field.setObjectName("editor")
        self.field.setAccessibleName("The translation. Enter applies an edit, Escape drops it")
        self.field.entered.connect(self._accept)
        self.field.document().modificationChanged.connect(self._show_controls)
        self.field.document().modificationChanged.connect(self._keep_draft)
        self.field.textChanged.connect(self._keep_draft)
        self.field.selectionChanged.connect(self._show_controls)
        self.field.focus_changed.connect(self._show_controls)
        self._annotator = button("Annotate…", self.annotate, "link", "An error that no check found. Key: A")
        self._marks, apply = row(spacing=2), button("Apply", self._accept, "primary")
        self._controls = unframed(row(self._marks, STRETCH, button("Cancel", self.cancel), apply))
        self._controls.hide()
        for own in (self._annotator, *self._controls.findChildren(QPushButton)):
            own.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the selection and the cursor stay in the field
        heading = row(self._title, self._annotator, grow=self._title)
        self.setLayout(column(heading, self.field, self._controls, spacing=3))
        view_state.document.opened.connect(self._forget)
        view_state.document.collecting.connect(self.apply)
        view_state.turned.connect(lambda _: self.apply())

    @property
    def is_modified(self) -> bool:
        return self._target is not None and self.field.document().isModified()

    @property
    def has_sentence(self) -> bool:
        return self._target is not None

    @property
    def subject(self) -> tuple[Column, int] | None:
        """The system and the row that are being typed into."""
        results = self._view_state.results
        system = results.corpus.by_key.get(self._target.key) if results and self._target else None
        if not (results and system and self._target and self.is_modified):
            return None
        place = row_with(self._target.delivered, system, results.corpus, self._target.line)
        return None if place is None else (system, place)

    def caption(self, name: str, where: str) -> None:
        hint = "locked" if self.field.isReadOnly() else "click to edit"
        if not (self.is_modified and self._target and not self._view_state.document.pair.has(self._target.key)):
            self._title.setText(visible(" · ".join(filter(None, (name, where, hint)))))

    def follow(self) -> None:
        """Show the current sentence, unless the user is typing into it."""
        view_state, results = self._view_state, self._view_state.results
        system, row = view_state.system, view_state.row
        place = (system.key if system else None), row
        if self.is_modified and place != self._place:
            self.apply()
        if self.is_modified:
            return
        if not (results and system) or row is None:
            self._target = self._shown = None
            return
        line, delivered = results.corpus.line(row), system.text.delivered.segments[row]
        self._target, self._place = _Target(system.key, line, delivered), place
        # The project may be ahead of the results by an edit.
        review = view_state.document.pair.review_of(system.key).at(line, delivered)
        tags = tags_in(review.text, results.corpus.tags_to_keep(system, row), delivered, review.tag_offsets)
        if (shown := (self._target, review.text, tags, view_state.colours, view_state.zoom)) != self._shown:
            self._shown = shown
            self.field.show_segment(review.text, tags, view_state.colours, is_right_to_left(system.segments))
        if (is_locked := results.corpus.is_locked(system, row)) != self.field.isReadOnly():
            self.field.setReadOnly(is_locked)
            self.field.setToolTip(tooltip(LOCKED) if is_locked else "")
            restyle(self.field, "locked" if is_locked else "")
            self._show_controls()
        is_checked = review.text == system.segments[row]
        self.field.highlight(show(results, system, row) if is_checked else show_alone(review.text), view_state.colours)
        self._offer_marks(results.style or STRAIGHT)

    def _offer_marks(self, style: Style) -> None:
        if style == self._style:
            return
        self._style = style
        empty(self._marks)
        texts = {"no-break space": style.space} if style.space else {}
        for pair in (style.outer, style.nested):
            texts |= {pair[0]: pair[0] + style.space_in(pair), pair[1]: style.space_in(pair) + pair[1]}
        texts |= {style.apostrophe: style.apostrophe} if style.apostrophe else {}
        before: QWidget = self.field
        for name in sorted(texts, key=len):
            insert = button(name, partial(self._insert, texts[name]), tip=_INSERT_TIP)
            insert.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._marks.addWidget(insert)
            QWidget.setTabOrder(before, insert)  # a new button would come last in the window
            before = insert

    def _show_controls(self) -> None:
        has_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._controls.setVisible(self.is_modified or (has_focus and not self.field.isReadOnly()))
        self._annotator.setText("Annotate these words…" if self.field.textCursor().hasSelection() else "Annotate…")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def _insert(self, mark: str) -> None:
        self.field.insertPlainText(mark)
        self.field.setFocus()

    def annotate(self) -> None:
        """The selected words, or else the whole sentence."""
        span, (text, _) = self.field.selected_span(), self.field.segment()
        self.apply()
        if not self.is_modified:  # or else the text is that of a system which is gone
            self._annotate(span if span.start < span.end else WHOLE_SEGMENT, text)

    def _keep_draft(self) -> None:
        drafts = self._view_state.document.drafts
        if self.is_modified:
            drafts.keep(self, self._change)
        else:
            drafts.drop(self)

    def _line(self) -> int:
        """If the sentence is gone, the edit is kept for it all the same, and a notice says so."""
        results, subject = self._view_state.results, self.subject
        assert self._target is not None
        return results.corpus.line(subject[1]) if results and subject else self._target.line

    def _change(self) -> PairChange:
        assert self._target is not None
        text, offsets = self.field.segment()
        return retype(self._target.key, self._line(), self._target.delivered, text, offsets or None)

    def apply(self) -> None:
        document, target = self._view_state.document, self._target
        if not (target and document.results and self.is_modified):
            return
        if not document.pair.has(target.key):
            self._title.setText(_GONE)
            document.has_stray_text = True
            return
        change = self._change()
        (text, offsets), subject = self.field.segment(), self.subject
        delivered_offsets = tuple(tag.offset for tag in subject[0].tags.get(subject[1], ())) if subject else offsets
        place = place_in_words(document.results.corpus, *subject) if subject else f"line {target.line}"
        self.field.document().setModified(False)
        self._shown = None
        document.change(f"editing {place}", change)
        if text and text == target.delivered and offsets != delivered_offsets:
            document.announced.emit(_ONLY_TAGS.format(place=place))

    def _accept(self) -> None:
        self.apply()
        if not self.is_modified:
            self.finished.emit()

    def _forget(self) -> None:
        self.field.document().setModified(False)
        self._target = self._shown = None

    def cancel(self) -> None:
        self._forget()
        self.finished.emit()
