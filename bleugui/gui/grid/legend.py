"""What the colours and cues in the grid mean."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from bleugui.analysis.results import Results
from bleugui.gui.grid.cell import paint_mark, paint_restored
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import tooltip
from bleugui.gui.widgets.panel import Panel
from bleugui.metrics.bleu import ORDERS
from bleugui.model.finding import Defect
from bleugui.model.sides import Side
from bleugui.presentation.colours import Colours
from bleugui.presentation.marked_text import Highlight
from bleugui.quotes import kinds
from bleugui.quotes.marks import Family, Mark, Purpose

_SAMPLES = dict(zip(Family, ('"', "„“", "“”", "«»", "「」", "''"), strict=True))
_ABOUT_MARKS = (
    "Each family of marks has one colour. Apostrophes and inch signs are grey.",
    "A frame: the reference does not have this mark here.",
    "A line under it: a finding. It is grey for apostrophes and hints.",
    "A line above it: the mark was replaced by normalizing.",
    "A small ring: a no-break space.",
    "Grey text: a tag, a placeholder, a link or code. Its marks are never checked or changed.",
)
_ABOUT_MATCHES = (
    "The stronger the colour, the longer the run of words that BLEU finds in the reference.",
    "A dotted line: these words match further once normalized.",
    "Point at a match to see it in the reference. Click p1 to p4 to see one length alone.",
)


class Swatch(NamedTuple):
    text: str
    paint: Callable[[QPainter, QRectF, Colours], object]
    is_cue: bool = True  # and so harder to guess than a colour


Entry = tuple[Swatch, str]


def _mark(text: str, family: Family = Family.CURLY, purpose: Purpose = Purpose.APOSTROPHE, **cues: Any) -> Swatch:
    spot = replace(Highlight(0, 0, Mark(0, 0, text, purpose, family), False, False), **cues)
    return Swatch(text, lambda painter, box, colours: paint_mark(painter, box, spot, colours), bool(cues))


def _match(order: int) -> Swatch:
    return Swatch(f" {order} ", lambda painter, box, colours: painter.fillRect(box, QColor(colours.match(order))))


class Legend(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self.entries: list[Entry] = []
        self.setAccessibleName("Legend")
        view_state.turned.connect(self.refresh)

    def _of_marks(self, results: Results) -> list[Entry]:
        used = {family for usage in results.usages.values() for family in usage.families}
        entries = [(_mark(_SAMPLES[each], each, Purpose.OPENING), str(each)) for each in Family if each in used]
        if self.view_state.page is Page.SCORES:  # it has bars of the families, and no text
            return entries
        entries.append((_mark("’"), "apostrophe"))
        if results.corpus.references:
            entries.append((_mark(" ", differs=True), "not the reference's"))
        entries.append((_mark(" ", defects=(Defect(kinds.UNCLOSED, 0, 0, ""),)), "finding"))
        if self.view_state.side is Side.NORMALIZED:
            entries.append((_mark(" ", replaced=True), "replaced"))
        return entries

    def _of_matches(self) -> list[Entry]:
        alone, is_raw = self.view_state.order_alone, self.view_state.side is Side.RAW
        entries = [] if alone else [(_match(order), "") for order in range(1, ORDERS)]
        entries.append((_match(alone or ORDERS), f"what p{alone} counts" if alone else "in a row match the reference"))
        cue = "would match further if normalized" if is_raw else "restored by normalizing"
        return [*entries, (Swatch("abc", paint_restored), cue)]

    def present(self, results: Results) -> None:
        is_grid = self.view_state.page is Page.SENTENCES
        shows_matches = is_grid and self.view_state.shows_matches
        self.entries = self._of_matches() if shows_matches else self._of_marks(results)
        if is_grid and self.view_state.selection.rival:
            self.entries.append((Swatch("", lambda *_: None), "bold: differs"))
        self.setToolTip(tooltip(*(_ABOUT_MATCHES if shows_matches else _ABOUT_MARKS)))
        self.setAccessibleDescription(", ".join(name for _, name in self.entries if name))
        self.updateGeometry()
        self.update()

    def _widths(self, entries: list[Entry]) -> list[tuple[int, int]]:
        measure = self.fontMetrics().horizontalAdvance
        return [(max(measure(own.text), 5) + 4, measure(name) + 14 if name else 1) for own, name in entries]

    def fitting(self) -> list[Entry]:
        """The colours give way before the cues, which are harder to guess. The tooltip has them all."""
        entries = list(self.entries)
        while entries and sum(map(sum, self._widths(entries))) > self.width() + 8:
            entries.remove(next((entry for entry in reversed(entries) if not entry[0].is_cue), entries[-1]))
        return entries

    def sizeHint(self) -> QSize:
        return QSize(sum(map(sum, self._widths(self.entries))), self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, x, height = self.view_state.colours, 1, self.fontMetrics().height()
        top, entries = (self.height() - height) / 2, self.fitting()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (own, name), (swatch, words) in zip(entries, self._widths(entries), strict=True):
                box = QRectF(x, top, swatch, height)
                own.paint(painter, box, colours)
                painter.setPen(QColor(colours.ink))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, own.text)
                painter.setPen(QColor(colours.muted))
                painter.drawText(QRectF(x + swatch + 4, top, words, height), Qt.AlignmentFlag.AlignVCenter, name)
                x += swatch + words
