"""The Judge page: a source, and its translations to score."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QResizeEvent

from bleugui.analysis.blind import BlindSegment, can_be_judged, guide_at
from bleugui.analysis.editing import PairChange
from bleugui.analysis.results import Results
from bleugui.gui.dialogs.annotation import AnnotationDialog, open_as_draft
from bleugui.gui.dialogs.base import ask_number, ask_text
from bleugui.gui.judge.card import Card, paragraph
from bleugui.gui.judge.session import MORE, Session, ShownError
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import (
    STRETCH,
    Scroller,
    bold,
    button,
    column,
    framed,
    label,
    literal,
    row,
    unframed,
    zoomed,
)
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.text_page import TextPage, set_text_font
from bleugui.model.judging import ANCHORS, BEST_SCORE
from bleugui.presentation.drawing import shortened
from bleugui.presentation.markup import is_right_to_left
from bleugui.presentation.overview import pair_title
from bleugui.wording import counted, excerpt, plain

_CONTEXT = 160  # characters on each side
_SOURCE_SHARE = 0.4  # of the page's height, beyond which the source scrolls
_SCALE = "  ·  ".join(f"{score} {meaning}" for score, meaning in ANCHORS.items())


class JudgePage(Panel):
    hint = "Type a score, then Enter     Select words, then M: mark an error"

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self._document = view_state.document
        self.session: Session | None = None
        self._subject: object = None  # what the session is about
        self._segment: BlindSegment | None = None
        self._pool: list[Card] = []
        self._current, self._typed = 0, ""
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title, self._about = label(), label(look="muted")
        self.title.setFont(bold(zoomed(self.font(), 1.5)))
        self._about.setMinimumWidth(1)
        self._size = button("", self.ask_size, "link", "Change the size of the sample")
        self._judge = button("", self.ask_judge, "link", "Let someone else judge the same sample")
        self.source = TextPage("The source, with the text around it")
        self.source.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.source.document().setDocumentMargin(0)
        self.source.document().documentLayout().documentSizeChanged.connect(self._fit_source)
        self._cards, self._scroller = column(), Scroller()
        self._scroller.hold(column(self._cards, STRETCH), "The translations", is_clear=True)
        self._work = unframed(column(framed(column(self.source, margin=10)), self._scroller, grow=self._scroller))
        self.outcome, self._scale = label(wrap=True), label(look="muted", wrap=True)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.outcome.setFont(zoomed(self.font(), 2))
        self._more = button("", self.go_on)
        self._next_language = button("Judge the next language", self._turn_to_next_language)
        verdict = button("Show the verdict", view_state.stop_judging, "primary")
        choices = row(STRETCH, self._more, self._next_language, verdict, STRETCH)
        self._end = framed(column(STRETCH, self.outcome, choices, STRETCH, margin=20, spacing=16))
        self._back = button("Back", partial(self.do, Session.back), tip="PgUp")
        self._skip = button("Skip", partial(self.do, Session.skip), tip="Shift+S: if you cannot judge this segment")
        self._next = button("Next segment", partial(self.do, Session.forward), "primary", "PgDown")
        foot = row(self._scale, self._back, self._skip, self._next, grow=self._scale)
        head = row(self.title, self._about, STRETCH, self._size, self._judge, spacing=10)
        self.setLayout(page := column(head, self._work, self._end, foot))
        for part in (self._work, self._end):
            page.setStretchFactor(part, 1)
        self._document.project_changed.connect(self.refresh)
        self._document.collecting.connect(self._apply_typed)

    @property
    def cards(self) -> list[Card]:
        return self._pool[: len(self._segment.translations) if self._segment else 0]

    def do(self, step: Callable[[Session], object]) -> None:
        """A score that was being typed is kept first."""
        if self._apply_typed() and self.session:
            step(self.session)
            self._focus(self._current)

    def go_on(self) -> None:
        if self.session and not self.session.segment:
            self.do(Session.go_on)

    def ask_size(self) -> None:
        if self.session and self.view_state.results:
            sizes, size = range(1, len(self.view_state.results.corpus) + 1), len(self.session.lines)
            ask_number(self, "The sample", "Segments to judge:", sizes, size, self._resize_sample)

    def _resize_sample(self, size: int) -> None:
        self.do(lambda session: session.resize(size))

    def ask_judge(self) -> None:
        title, judge = "The judge's name (a new name starts the sample again)", self._document.pair.judging.judge
        ask_text(self, title, judge, lambda name: self.do(lambda session: session.hand_over(name)))

    def mark_error(self) -> None:
        session, segment = self.session, self._segment
        if not (session and segment):
            return
        translation, span = segment.translations[self._current], self.cards[self._current].selected_span()
        dialog = AnnotationDialog("this translation", span.of(translation.shown), self)

        def change() -> PairChange:
            error = ShownError(span, dialog.category, dialog.severity)
            return session.marking(segment.line, translation, error, dialog.note)

        apply = partial(self._document.change, "marking an error")
        open_as_draft(dialog, dialog.field.textChanged, self._document.drafts, change, apply)

    def remove_error(self, card: int | None = None, place: int = -1) -> None:
        if self.session and self._segment:
            line, translation = self._segment.line, self._segment.translations[self._current if card is None else card]
            if errors := self.session.errors(line, translation):
                self.session.unmark(line, translation, errors[place])

    def _language_to_come(self) -> int | None:
        project = self._document.project
        unjudged = (place for place, pair in enumerate(project.pairs) if can_be_judged(pair) and not pair.judging)
        return next((place for place in unjudged if place != project.current), None)

    def _turn_to_next_language(self) -> None:
        if (place := self._language_to_come()) is not None:
            self.view_state.show_pair(place)

    def _apply_typed(self) -> bool:
        """Returns whether nothing wrong was typed."""
        if not (self._typed and self.session and self._segment):
            return True
        score, self._typed = int(self._typed), ""
        if score <= BEST_SCORE:
            self.session.rate(self._segment.line, self._segment.translations[self._current], score)
        self._show_scores()
        if score > BEST_SCORE:
            self._scale.setText(f"{score} was not kept, because a score is a number from 0 to {BEST_SCORE}.")
        return score <= BEST_SCORE

    def _follow_focus(self, place: int) -> None:
        if place != self._current:
            self._apply_typed()
            self._current = place
            self._show_scores()

    def _focus(self, place: int) -> None:
        if not self.cards:
            self.setFocus()
            return
        card = self.cards[place := min(max(place, 0), len(self.cards) - 1)]
        self._follow_focus(place)
        card.text.setFocus()
        QTimer.singleShot(0, self, self._reveal)  # once the cards have their heights

    def _reveal(self) -> None:
        if self.cards:
            card = self.cards[self._current]
            for edge in (card.geometry().bottom(), card.y()):
                self._scroller.ensureVisible(0, edge, 0, 4)

    def _next_unscored(self) -> int | None:
        scores = self.session.scores(self._segment) if self.session and self._segment else []
        places = [place for place, score in enumerate(scores) if score is None]
        return next((place for place in places if place > self._current), next(iter(places), None))

    def _click(self, place: int, score: int) -> None:
        self._focus(place)
        self._typed = str(score)
        self._apply_typed()
        if (following := self._next_unscored()) is not None:
            self._focus(following)

    def _enter(self) -> None:
        if not self._apply_typed():
            return
        if (place := self._next_unscored()) is None:
            self.do(Session.forward)
        else:
            self._focus(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.matches(QKeySequence.StandardKey.Undo):
            self.do(Session.undo)
        elif not self.cards:
            event.ignore()
        elif event.text().isdecimal() or key == Qt.Key.Key_Backspace:
            self._typed = self._typed[:-1] if key == Qt.Key.Key_Backspace else (self._typed + event.text())[:4]
            self._show_scores()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._focus(self._current + (1 if key == Qt.Key.Key_Down else -1))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.cards:
            self._focus(self._current)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._apply_typed()
            self._subject = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_source()

    def _fit_source(self) -> None:
        needed = math.ceil(self.source.document().size().height()) + 2
        self.source.setFixedHeight(min(needed, int(self.height() * _SOURCE_SHARE)))

    def present(self, results: Results) -> None:
        pair, texts = self._document.pair, [(each.key, each.text.delivered) for each in results.corpus.columns]
        subject = self._document.identity, texts, results.comparison.pair.hidden, pair.judging.judge, pair.judging.size
        if subject != self._subject:
            self._subject, self.session = subject, Session(self._document, results.comparison)
            self.session.moved.connect(self.refresh)
        assert self.session is not None
        has_moved, self._segment = self._segment is not self.session.segment, self.session.segment
        if has_moved:
            self._current, self._typed = 0, ""
        self._show_frame(self.session)
        if self._segment:
            self._show_source(results, self._segment)
        self._show_cards(self.session)
        if has_moved:
            self._scroller.verticalScrollBar().setValue(0)
            self._current = -1
            self._current = self._next_unscored() or 0
            self._focus(self._current)
        self._show_scores()

    def _show_frame(self, session: Session) -> None:
        count, is_open = len(session.lines), session.segment is not None
        self.title.setText(f"Segment {session.place + 1} of {count}" if is_open else "Judging is done")
        minutes = session.minutes_left if is_open else None
        language = pair_title(self._document.pair) if len(self._document.project.pairs) > 1 else ""
        about = language, minutes and f"about {counted(minutes, 'minute')} left"
        self._about.setText(" · ".join([*map(str, filter(None, about)), "names stay hidden until you stop"]))
        for link, text in ((self._size, f"Sample: {count}"), (self._judge, f"Judge: {session.judging.judge}")):
            link.setText(literal(shortened(text, 200)))
            link.setAccessibleName(text)
        for widget in (self._work, self._skip, self._next):
            widget.setVisible(is_open)
        self._back.setEnabled(session.place > 0)
        self._end.setVisible(not is_open)
        if not is_open:
            scored = {each.line for each in session.judging.ratings if each.judge == session.judging.judge}
            settled = " The scores leave one contender, so you can stop here." if session.is_settled else ""
            self.outcome.setText(f"You have scored {counted(len(scored), 'segment')}.{settled}")
            self._more.setText("Judge on" if session.place < count else f"Judge {MORE} more")
            self._more.setVisible(session.place < count or session.judging.size <= count)
            self._next_language.setVisible(self._language_to_come() is not None)

    def _show_source(self, results: Results, segment: BlindSegment) -> None:
        corpus, is_leftwards = results.corpus, is_right_to_left([segment.before, segment.source, segment.after])
        small = f"color:{self.view_state.colours.muted};font-size:{self.font().pointSizeF():.1f}pt;"
        before = excerpt(segment.before, len(segment.before) - _CONTEXT, len(segment.before))
        after = excerpt(segment.after, 0, _CONTEXT)
        parts = (before, f"{small}margin-bottom:4px;"), (segment.source, ""), (after, f"{small}margin-top:4px;")
        html = "".join(paragraph(plain(text), is_leftwards, look) for text, look in parts if text)
        if guide_at(corpus, corpus.rows_near([segment.line])[0]) is not corpus.source:
            html = paragraph("<b>A reference translation, as there is no source</b>", False, small) + html
        set_text_font(self.source, zoomed(self.font(), self.view_state.zoom + 2))
        self.source.show_html(html, keep_place=False)

    def _show_cards(self, session: Session) -> None:
        segment, font = self._segment, zoomed(self.font(), self.view_state.zoom + 1.5)
        translations = segment.translations if segment else []
        for place in range(len(self._pool), len(translations)):
            self._pool.append(card := Card(place))
            self._cards.addWidget(card)
            card.text.focused.connect(partial(self._follow_focus, place))
            card.scored.connect(partial(self._click, place))
            card.unmarked.connect(partial(self.remove_error, place))
        is_leftwards = is_right_to_left([each.shown for each in translations])
        for place, card in enumerate(self._pool):
            card.setVisible(place < len(translations))
        for card, translation in zip(self.cards, translations, strict=True):
            errors = session.errors(segment.line, translation) if segment else []
            card.show_text(translation.shown, errors, is_leftwards, self.view_state.colours, font)

    def _show_scores(self) -> None:
        self._scale.setText(f"{_SCALE}.  Quotation marks are shown alike, and checked separately.")
        if self.session and self._segment:
            for place, (card, score) in enumerate(zip(self.cards, self.session.scores(self._segment), strict=True)):
                is_current = place == self._current
                card.show_score(score, self._typed if is_current else "", is_current=is_current)
