"""The scorecard on the Review page: a line under the queue, and the whole card in a dialog."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from bleugui.analysis.scorecard import Scorecard, read_rows, scorecards_of
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.dialogs.contract import ask_for_contract
from bleugui.gui.review.reader import Reader
from bleugui.gui.review.state import QueueState
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, button, column, label, restyle, row, tooltip
from bleugui.gui.widgets.text_page import TextPage
from bleugui.model.review import Reading
from bleugui.presentation.colours import Colours
from bleugui.presentation.scorecard import category_table, contract_terms, explanation, headline
from bleugui.presentation.table import Table
from bleugui.wording import counted, plain

_INVITATION = "For an MQM score, read a random sample or the whole text."


def _ink(card: Scorecard, colours: Colours) -> str:
    if card.passed is None or card.is_close:
        return colours.ink
    return colours.good if card.passed else colours.bad


def _table_html(table: Table, colours: Colours) -> str:
    """Its headings and its last row, the total, stand out."""
    lines = []
    for cells in (table.headers, *table.rows):
        look = f"font-weight:600;background:{colours.shade(0.05)};" * (cells in (table.headers, table.rows[-1]))
        sides = ["left", *["right"] * (len(cells) - 1)]
        own = (f'<td align="{a}" style="{look}">{plain(str(b))}</td>' for a, b in zip(sides, cells, strict=True))
        lines.append(f"<tr>{''.join(own)}</tr>")
    return f'<table width="100%" style="margin-top:10px;" cellspacing="0" cellpadding="4">{"".join(lines)}</table>'


class ScorecardDialog(QDialog):
    def __init__(self, view_state: ViewState, state: QueueState, parent: QWidget) -> None:
        super().__init__(parent)
        self._view_state, self._state = view_state, state
        self.setWindowTitle("Scorecard")
        self.page = TextPage("The scorecard")
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page.document().setDocumentMargin(12)
        contract = button("Contract…", partial(ask_for_contract, view_state.document, self))
        self.setLayout(column(self.page, row(contract, STRETCH, button("Close", self.accept)), margin=10))
        self.resize(720, min(parent.window().height() - 40, 560))
        state.moved.connect(self._present)
        self._present()

    def _present(self) -> None:
        card, colours = self._state.scorecard, self._view_state.colours
        results, system = self._view_state.results, self._view_state.system
        if not (card and results and system):
            self.page.show_html("Checking…")
            return
        html = f'<h3>{plain(system.name)}</h3><p style="font-weight:600;color:{_ink(card, colours)};">'
        html += f"{plain(headline(card))}</p><p>{plain(' '.join(explanation(card)))}</p>"
        html += _table_html(category_table(card), colours) if card.rows else f"<p>{_INVITATION}</p>"
        html += f'<p style="color:{colours.muted};">{plain(contract_terms(card.contract))}</p>'
        for name, other in scorecards_of(results).items():
            if name != system.name:
                html += f"<div><b>{plain(name)}</b> · {plain(headline(other))}</div>"
        self.page.show_html(html)


class ScorecardBar(QWidget):
    def __init__(self, view_state: ViewState, state: QueueState, reader: Reader) -> None:
        super().__init__()
        self._view_state, self._state, self._words = view_state, state, ""
        self.line = label()
        self.line.setObjectName("scorecard")
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.read = button("Read, no error", reader.mark_read, tip="It has no error but those that are marked. Key: R")
        sample = button("Random sample…", reader.ask_for_sample, "link", "Draw segments to read, for a fair score")
        whole = button("Scorecard…", self.show_card, "link", "Errors by category, the score, and the contract")
        for own in (self.read, sample, whole):
            own.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the queue
        self.setLayout(row(self.line, whole, sample, self.read, grow=self.line))
        state.moved.connect(self._present)

    def show_card(self) -> None:
        open_dialog(ScorecardDialog(self._view_state, self._state, self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.line.setText(self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, self.line.width()))

    def _is_asked_for(self, card: Scorecard) -> bool:
        """Confirming a finding asks for no score. Nor does judging, where unmarked errors would pass for none."""
        state = self._state
        if card.is_official or state.sample or (state.read and card.errors):
            return True
        return bool(state.queue and read_rows(state.queue.findings, [Reading.READ]))

    def _present(self) -> None:
        card, colours, at = self._state.scorecard, self._view_state.colours, self._view_state.row
        if card and self._is_asked_for(card):
            beside = f" · {counted(card.open_findings, 'open finding')} not in it" if card.open_findings else ""
            self._words, ink = headline(card) + beside, _ink(card, colours)
            self.line.setToolTip(tooltip(self._words, *explanation(card)))
        else:
            self._words, ink = _INVITATION if card else "", colours.muted
            self.line.setToolTip("")
        self.line.setAccessibleName(self._words)
        self.line.setStyleSheet(f"color: {ink};")
        self.resizeEvent(QResizeEvent(self.size(), self.size()))
        has_errors = card is not None and any(each.found.row == at for each in (*card.errors, *card.outside))
        text = "Read, no other error" if has_errors else "Read, no error"
        self.read.setText(f"{'✓ ' if at in self._state.read else ''}{text}   R")
        self.read.setEnabled(at is not None)
        restyle(self.read, "primary" if self._state.in_sample and at not in self._state.read else "")
