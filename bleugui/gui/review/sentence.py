"""One sentence under review: its source, its editor, the current task, the reference and further details."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QTextCursor, QTextFormat

from bleugui.analysis.editing import Editor
from bleugui.analysis.results import Results
from bleugui.gui.dialogs.glossary import edit_glossary
from bleugui.gui.review.card import TaskCard
from bleugui.gui.review.decisions import Decisions
from bleugui.gui.review.editor import SentenceEditor
from bleugui.gui.review.state import QueueState
from bleugui.gui.review.versions import versions_html
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, Scroller, button, column, restyle, tooltip, zoomed
from bleugui.gui.widgets.text_page import FittedPage, set_text_font
from bleugui.model.annotation import Status
from bleugui.model.column import Column
from bleugui.presentation.highlights import show, show_delivered
from bleugui.presentation.marked_text import Highlight
from bleugui.presentation.markup import is_right_to_left, marked
from bleugui.presentation.places import document_and_line, times_at
from bleugui.presentation.sentence import differences_html, differences_key, sentence_bleu_text
from bleugui.wording import excerpt, plain

_MOST_TASKS = 12
_AROUND = 2  # sentences on each side
_LONGEST_NEIGHBOUR = 300  # characters
_REMINDER = 60  # of the current sentence, which stands whole above


class Detail(Enum):
    AROUND = "The segments around it"
    OTHERS = "The other vendors"
    DIFFERENCES = "Word differences"


def _with_tooltip(spot: Highlight, markup: str) -> str:
    return markup.replace("<span ", f'<span title="{plain(tooltip(*spot.explanation))}" ', 1)


def _direction(column: Column, row: int) -> str:
    return "rtl" if is_right_to_left(column.segments[row : row + 1] + column.segments[:5]) else "ltr"


def _selected_without_chips(page: FittedPage) -> str:
    """Only what is selected in its last line. A tag's chip is known by its smaller letters."""
    selection = page.textCursor()
    cursor, start, text = QTextCursor(page.document().lastBlock()), selection.selectionStart(), ""
    for place in range(max(start, cursor.position()), selection.selectionEnd()):
        cursor.setPosition(place + 1)
        if not cursor.charFormat().intProperty(QTextFormat.Property.FontSizeAdjustment):
            text += page.document().characterAt(place)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


class SentencePane(Scroller):
    def __init__(self, view_state: ViewState, state: QueueState, decisions: Decisions) -> None:
        super().__init__()
        self._view_state, self._state = view_state, state
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.above, self.below = FittedPage("The source"), FittedPage("The reference, and details")
        self.editor = SentenceEditor(view_state, decisions.annotate)
        self.card = TaskCard(view_state, state, decisions, self.editor.field.setFocus)
        self.detail: Detail | None = None
        self._links: list[Callable[[], object]] = []
        self._place: object = None
        view_state.document.pair_changed.connect(self._choose_first_detail)
        self.below.anchorClicked.connect(self._follow_link)
        self._term = button("Add these words to the glossary…", self.add_term, "link")
        self._term.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the selection stays
        self._term.hide()
        for text in (self.above, self.editor.field):
            text.selectionChanged.connect(lambda: self._term.setVisible(any(self.selected_words)))
        layout = column(self.above, self.editor, self.card, self.below, STRETCH, margin=14, spacing=10)
        layout.insertWidget(2, self._term, alignment=Qt.AlignmentFlag.AlignRight)
        self.hold(layout, "The segment")
        restyle(self.content, "surface")
        self._is_scrolled = False  # by the user, in this segment
        self.verticalScrollBar().rangeChanged.connect(self._reveal_card_soon)
        self.verticalScrollBar().actionTriggered.connect(self._leave_scrolling_to_the_user)

    @property
    def selected_words(self) -> tuple[str, str]:
        """Those of the source, and those of the translation."""
        field = self.editor.field
        return _selected_without_chips(self.above).strip(), field.selected_span().of(field.segment()[0]).strip()

    def add_term(self) -> None:
        edit_glossary(self._view_state, self, self.selected_words)

    def _choose_first_detail(self) -> None:
        """With no reference to show, there is room for the sentences around."""
        if self.detail is None and not self._view_state.document.pair.references:
            self.detail = Detail.AROUND

    def _follow_link(self, url: QUrl) -> None:
        self._links[int(url.fragment())]()

    def _link(self, text: str, action: Callable[[], object], ink: str = "") -> str:
        self._links.append(action)
        look = f"color:{ink or self._view_state.colours.accent};text-decoration:none;"
        return f'<a href="#{len(self._links) - 1}" style="{look}">{text}</a>'

    def _small(self, markup: str, above: int = 10) -> str:
        look = (
            f"color:{self._view_state.colours.muted};font-size:{self.font().pointSizeF():.1f}pt;margin-top:{above}px;"
        )
        return f'<div dir="ltr" style="{look}">{markup}</div>'

    def _block(self, caption: str, markup: str, direction: str, above: int = 10) -> str:
        return f'{self._small(caption, above)}<div dir="{direction}" style="margin-top:2px;">{markup}</div>'

    def _column(self, results: Results, column: Column, row: int, caption: str, above: int = 10) -> str:
        shown = show(results, column, row, against=filter(None, [self._view_state.system]))
        markup = marked(shown, self._view_state.colours, _with_tooltip)
        return self._block(plain(caption), markup, _direction(column, row), above)

    def _scored(self, results: Results, system: Column, row: int) -> str:
        bleu = sentence_bleu_text(results, system, row)
        name = system.title if row in system.text.edits else system.name
        return f"{name} · segment BLEU {bleu}" if bleu else name

    def _other_tasks(self, row: int) -> str:
        queue, current = self._state.queue, self._state.task
        others = [task for task in (queue.at(row) if queue else ()) if task is not current]
        links = []
        for task in others[:_MOST_TASKS]:
            words = task.title if task.status is Status.OPEN else f"{task.title} ({task.status})"
            links.append(self._link(plain(words), partial(self._state.choose, task)))
        links += [f"and {len(others) - _MOST_TASKS} more"] if len(others) > _MOST_TASKS else []
        return self._small(f"Also in this segment: {' · '.join(links)}", above=0) if links else ""

    def _delivered(self, results: Results, system: Column, row: int) -> str:
        if row not in system.text.edits:
            return ""
        revert = partial(self._view_state.document.change, "reverting", Editor(results.corpus, system).revert([row]))
        was = marked(show_delivered(system, row), self._view_state.colours)
        return self._block(f"As delivered · {self._link('Revert', revert)}", was, _direction(system, row))

    def details(self) -> list[Detail]:
        results = self._view_state.results
        is_scored = results is not None and results.comparison.is_scored
        offered = {Detail.AROUND: True, Detail.OTHERS: len(self._view_state.systems) > 1}
        return [each for each in Detail if offered.get(each, is_scored)]

    def show_detail(self, detail: Detail | None) -> None:
        self.detail = detail
        self.present()

    def next_detail(self) -> None:
        order = [None, *self.details()]
        self.show_detail(order[(order.index(self.detail) + 1) % len(order)] if self.detail in order else None)

    def _around(self, results: Results, system: Column, row: int) -> str:
        """Returns the translation's neighbouring sentences in the same document. Their numbers lead to them."""
        corpus, colours, lines = results.corpus, self._view_state.colours, []
        rows = corpus.document_at(row).rows
        for near in range(max(row - _AROUND, rows.start), min(row + _AROUND + 1, rows.stop)):
            number = f"{document_and_line(corpus, system, near)[1]:,}"
            link = self._link(number, partial(self._view_state.move, near), colours.ink if near == row else "")
            text = plain(excerpt(system.segments[near], 0, _LONGEST_NEIGHBOUR if near != row else _REMINDER))
            look = f"color:{colours.ink if near == row else colours.muted};"
            lines.append(
                f'<tr><td align="right" style="white-space:pre;">{link} </td>'
                f'<td width="100%"><div dir="{_direction(system, near)}" style="{look}">{text}</div></td></tr>'
            )
        return self._small(f'<table width="100%" cellpadding="2">{"".join(lines)}</table>', above=4)

    def _detail(self, results: Results, system: Column, row: int) -> str:
        view_state, colours = self._view_state, self._view_state.colours
        links = [
            self._link(f"▾&nbsp;{each.value}", partial(self.show_detail, None))
            if each is self.detail
            else self._link(f"▸&nbsp;{each.value}", partial(self.show_detail, each), colours.muted)
            for each in self.details()
        ]
        html = self._small(" &nbsp; &nbsp; ".join(links), above=14) if links else ""
        if self.detail not in self.details():
            return html
        if self.detail is Detail.AROUND:
            return html + self._around(results, system, row)
        if self.detail is Detail.OTHERS:
            others = (other for other in view_state.systems if other is not system)
            return html + "".join(
                self._column(results, other, row, self._scored(results, other, row)) for other in others
            )
        markup = differences_html(results, system, row, view_state.side, colours)
        caption = f"{differences_key(colours)} · {view_state.side.label.lower()}"
        return html + self._block(caption, markup, _direction(system, row))

    def _show_source(self, results: Results, system: Column, row: int) -> None:
        """Where the sentence is stands over its source, or over the editor if it has none."""
        corpus = results.corpus
        source = corpus.source if corpus.source and corpus.file_at(corpus.source, row) else None
        document, line = document_and_line(corpus, system, row)
        where = f"{document}, line {line:,}" if document else f"line {line:,}"
        where = " · ".join(filter(None, (where, times_at(corpus, (system, *corpus.guides), row))))
        self.above.show_html(self._column(results, source, row, f"Source · {where}", 0) if source else "")
        is_lone_job = bool(document) and len(corpus.systems) == 1 and not corpus.references
        self.editor.caption(
            "Translation" if is_lone_job else self._scored(results, system, row), "" if source else where
        )

    def present(self) -> None:
        view_state, results = self._view_state, self._view_state.results
        self.editor.follow()
        # While there is typing, the page stays with that sentence.
        system, row = self.editor.subject or (view_state.system, view_state.row)
        self.content.setVisible(self.editor.has_sentence)
        if not (results and system) or row is None:
            return
        font, corpus, self._links = zoomed(self.font(), view_state.zoom + 1.5), results.corpus, []
        for page in (self.above, self.below, self.editor.field):
            set_text_font(page, font)
        self._show_source(results, system, row)
        queue, task = self._state.queue, self._state.task
        self.card.setVisible(task is not None and task.row == row)
        if queue and task and task.row == row:
            is_fixed = task.status is Status.FIXED
            shown = show_delivered(system, row) if is_fixed else show(results, system, row)
            self.card.present(task, queue, shown, _direction(system, row), font)
        references = "".join(self._column(results, each, row, each.name) for each in corpus.references)
        parts = (
            versions_html(view_state, self._state, row, self._link),
            self._other_tasks(row),
            self._delivered(results, system, row),
            references,
            self._detail(results, system, row),
        )
        self.below.show_html("".join(parts))
        if (place := (system.key, row)) != self._place:
            self._place, self._is_scrolled = place, False
            self.verticalScrollBar().setValue(0)
            self._reveal_card_soon()

    def _leave_scrolling_to_the_user(self) -> None:
        self._is_scrolled = True

    def _reveal_card_soon(self) -> None:
        """A layout is ready only on a later turn, and wrapped text may take several."""
        QTimer.singleShot(0, self, self._reveal_card)

    def _reveal_card(self) -> None:
        """After a long paragraph, its buttons would be below the edge."""
        if self.card.isVisible() and not (self._is_scrolled or self.editor.field.hasFocus()):
            card = self.card.geometry()
            self.verticalScrollBar().setValue(min(card.top(), card.bottom() + 10 - self.viewport().height()))
