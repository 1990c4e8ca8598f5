"""One segment laid out and painted with its marks."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, reduce
from itertools import accumulate

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from bleugui.model.finding import Severity
from bleugui.model.spans import Span
from bleugui.presentation.colours import Colours
from bleugui.presentation.excerpts import finding_count, points_of, stretches_for
from bleugui.presentation.marked_text import Flag, Highlight, MarkedText, MatchedRun
from bleugui.wording import visible

LONGEST = 5000  # characters shown in a cell; the Review page has the rest
_ORIGIN = QPointF()
_SMOOTH = QPainter.RenderHint.Antialiasing
CUT_EXPLANATION = "Text is left out here. Space shows the whole segment."
RESTORED_EXPLANATION = "These words match further once normalized."
_LEFTWARDS = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}\u202b\u202e\u2067]")
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_HEAVY = QTextCharFormat()
_HEAVY.setFontWeight(QFont.Weight.Bold)


@lru_cache(maxsize=256)
def colour(name: str) -> QColor:
    return QColor(name)


@lru_cache(maxsize=32)
def _look(ink: str, small_form_of: QFont | None = None) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(ink))
    if small_form_of is not None:
        look.setFont(chip_font(small_form_of))
    return look


@dataclass(frozen=True)
class CellFrame:
    """How a cell is set."""

    font: QFont
    width: float
    colours: Colours
    right_to_left: bool = False
    shows_marks: bool = True  # whether they have their colours, which would hide those of matches
    marks_first: bool = False  # an excerpt shows the quotation marks, even if there are graver findings

    @cached_property
    def metrics(self) -> QFontMetricsF:
        return QFontMetricsF(self.font)

    @cached_property
    def pitch(self) -> float:
        return line_pitch(self.font)

    @cached_property
    def _ascent(self) -> float:
        return self.metrics.ascent()

    @cached_property
    def _advance(self) -> Callable[[str], float]:
        return lru_cache(maxsize=4096)(self.metrics.horizontalAdvance)

    def characters_per_line(self, text: str) -> float:
        """An estimate that is far quicker than setting the text. Letters that join are narrower than alone."""
        sample = text[:80] or "n"
        width = self.metrics.horizontalAdvance(sample) if self.right_to_left else sum(map(self._advance, sample))
        return self.width * len(sample) / max(width, 1)

    def layout_of(self, text: str) -> QTextLayout:
        if not text.isprintable():
            text = visible(text).replace("\n", "\u2028").replace("\t", " ")
        layout = QTextLayout(text, self.font)
        layout.setTextOption(_option(self.right_to_left))
        layout.setCacheEnabled(True)
        return layout

    def break_lines(self, layout: QTextLayout, most: int = LONGEST) -> list[QTextLine]:
        """The caller ends the layout, and until then may narrow the last line."""
        lines: list[QTextLine] = []
        baseline, width = self._ascent, self.width
        layout.beginLayout()
        while len(lines) < most and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, baseline - line.ascent()))
            lines.append(line)
            baseline += self.pitch
        return lines


@cache
def _option(right_to_left: bool) -> QTextOption:
    side = Qt.AlignmentFlag.AlignRight if right_to_left else Qt.AlignmentFlag.AlignLeft
    option = QTextOption(Qt.AlignmentFlag.AlignAbsolute | side)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight)
    return option


def line_pitch(font: QFont) -> float:
    """The same for every script: a fallback font's own lines are often much taller."""
    return math.ceil(QFontMetricsF(font).height())


class CellLayout:
    """`hidden` is how many findings an excerpt does not show."""

    def __init__(self, shown: MarkedText, frame: CellFrame, hidden: int = 0) -> None:
        shown = (shown if len(shown.text) <= LONGEST else shown.only([Span(0, LONGEST)])).with_chips()
        self.shown, self._frame = shown, frame
        notes = [f"+{hidden} more"] * bool(hidden) + ([shown.missing.kind.label.lower()] if shown.missing else [])
        notes += [shown.score] if shown.score else []
        text = "".join([shown.text, *(" \u200e" + note.replace(" ", "\u00a0") for note in notes)])
        self._notes = [Span(len(shown.text), len(text))] if notes else []
        self._warns = bool(hidden or (shown.missing and shown.missing.kind.severity is not Severity.HINT))
        # Qt counts UTF-16 units, so an emoji takes two.
        self._units = None
        if text and max(text) > "\uffff":
            self._units = [0, *accumulate(2 if character > "\uffff" else 1 for character in text)]
        self._layout = frame.layout_of(text)
        self._has_one_direction = not (frame.right_to_left or _LEFTWARDS.search(text))
        if formats := self._looks():
            self._layout.setFormats(formats)
        self.lines, self._pitch = len(frame.break_lines(self._layout)), frame.pitch
        self._layout.endLayout()
        self.height = self.lines * self._pitch

    def _unit(self, offset: int) -> int:
        return self._units[offset] if self._units else offset

    def _formats(self, spans: Iterable[tuple[int, int]], look: QTextCharFormat) -> list[QTextLayout.FormatRange]:
        ranges = []
        for start, end in spans:
            ranges.append(own := QTextLayout.FormatRange())
            own.start, own.length, own.format = self._unit(start), self._unit(end) - self._unit(start), look
        return ranges

    def _looks(self) -> list[QTextLayout.FormatRange]:
        shown, font, colours = self.shown, self._frame.font, self._frame.colours
        quotations = ((spot.start, spot.end) for spot in shown.highlights if spot.mark.is_quotation)
        formats = self._formats(shown.differing or (quotations if self._frame.shows_marks else ()), _HEAVY)
        if shown.cuts or shown.syntax:
            formats += self._formats([*shown.cuts, *shown.syntax], _look(colours.muted))
        if shown.chips:
            formats += self._formats(shown.chips, _look(colours.muted, font))
        if self._notes:
            formats += self._formats(self._notes, _look(colours.bad if self._warns else colours.muted, font))
        return formats

    def _sides(self, line: QTextLine, start: int, stop: int) -> list[tuple[float, float]]:
        """Returns the left and right of each piece. Only glyph runs are right where the text changes direction."""
        if self._has_one_direction:
            return [(line.cursorToX(start)[0], line.cursorToX(stop)[0])]  # type: ignore[index]
        boxes = (run.boundingRect() for run in line.glyphRuns(start, stop - start))
        return [(box.left(), box.right()) for box in boxes]

    def boxes(self, start: int, end: int) -> list[QRectF]:
        start, end, boxes = self._unit(start), self._unit(end), []
        while start < end:
            line = self._layout.lineForTextPosition(start)
            stop = min(end, line.textStart() + line.textLength())
            if stop <= start:
                break
            top = line.lineNumber() * self._pitch
            boxes += [
                QRectF(left, top, right - left, self._pitch - 0.5) for left, right in self._sides(line, start, stop)
            ]
            start = stop
        return boxes

    @cached_property
    def _marks(self) -> list[tuple[Highlight, list[QRectF]]]:
        return [(spot, self.boxes(spot.start, spot.end)) for spot in self.shown.highlights if self._frame.shows_marks]

    @cached_property
    def _runs(self) -> list[tuple[MatchedRun, list[QRectF]]]:
        # A hair apart, so that two matches do not look like one in a script without spaces.
        runs = ((run, self.boxes(run.start, run.end)) for run in self.shown.runs)
        return [(run, [box.adjusted(0, 0, -1, -0.5) for box in boxes]) for run, boxes in runs]

    @cached_property
    def _restored(self) -> list[QRectF]:
        return [box for span in self.shown.restored for box in self.boxes(*span)]

    def prepare(self) -> None:
        """Work out ahead what painting would wait for."""
        _ = self._marks, self._runs, self._restored, self._cuts

    def run_at(self, point: QPointF) -> MatchedRun | None:
        return next((run for run, boxes in reversed(self._runs) if any(box.contains(point) for box in boxes)), None)

    @cached_property
    def _flags(self) -> list[tuple[Flag, list[QRectF]]]:
        return [(flag, self.boxes(flag.start, flag.end)) for flag in self.shown.flags]

    @cached_property
    def _cuts(self) -> list[QRectF]:
        return [box for span in self.shown.cuts for box in self.boxes(*span)]

    @cached_property
    def _spaces(self) -> list[QRectF]:
        return [box for at in self.shown.no_break_spaces for box in self.boxes(at, at + 1)]

    def explanation_at(self, point: QPointF) -> list[str]:
        def is_hit(boxes: Iterable[QRectF]) -> bool:
            return any(box.adjusted(-2, 0, 2, 0).contains(point) for box in boxes)

        if any(box.contains(point) for box in self._spaces):
            return ["No-break space"]
        if spot := next((spot for spot, boxes in self._marks if is_hit(boxes)), None):
            return spot.explanation
        if is_hit(self._cuts):
            return [CUT_EXPLANATION]
        if is_hit(self._restored):
            return [RESTORED_EXPLANATION]
        if self.shown.missing and is_hit(self.boxes(*self._notes[0])):
            return [self.shown.missing.message]
        return [flag.explanation for flag, boxes in self._flags if is_hit(boxes)]

    def _paint_pills(self, painter: QPainter, colours: Colours) -> None:
        for span in self.shown.chips:
            boxes = self.boxes(*span)
            for box in [reduce(QRectF.united, boxes)] if len({box.top() for box in boxes}) == 1 else boxes:
                paint_chip(painter, box.adjusted(0.5, 2, -0.5, -1), colours)
        for box in self._cuts:
            paint_cut(painter, box, colours)

    def paint(self, painter: QPainter, corner: QPointF = _ORIGIN) -> None:
        painter.save()
        painter.translate(corner)
        self._paint(painter, self._frame.colours)
        painter.restore()

    def _paint(self, painter: QPainter, colours: Colours) -> None:
        for run, boxes in self._runs:
            fill = colour(colours.match(run.order))
            for box in boxes:
                painter.fillRect(box, fill)
        painter.setRenderHint(_SMOOTH)
        for box in self._restored:
            paint_restored(painter, box, colours)
        for span in (*self.shown.sought, *self.shown.pointed):
            for box in self.boxes(*span):
                paint_frame(painter, box, colours)
        for flag, boxes in self._flags:
            for box in boxes:
                painter.fillRect(box, colour(colours.tint(flag.severity)))
                painter.fillRect(
                    QRectF(box.left(), box.bottom() - 1, box.width(), 1.5), colour(colours.severity(flag.severity))
                )
        if self.shown.chips or self.shown.cuts:
            self._paint_pills(painter, colours)
        for spot, boxes in self._marks:
            for box in boxes:
                paint_mark(painter, box, spot, colours)
        for box in self._spaces if self._marks else ():
            painter.setPen(colour(colours.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(box.center(), 1.3, 1.3)
        painter.setPen(colour(colours.ink))
        self._layout.draw(painter, _ORIGIN)


def _cut_to(shown: MarkedText, points: Sequence[Span], room: int) -> MarkedText:
    """It moves to what is pointed at only if that would be out of sight."""
    stretches = stretches_for(shown.text, points, room, shown.sought)
    if shown.pointed and not any(
        own.start <= start and end <= own.end for own in stretches for start, end in shown.pointed
    ):
        stretches = stretches_for(shown.text, shown.pointed[:1], room)
    return shown.only(stretches)


def excerpt_layout(
    shown: MarkedText, frame: CellFrame, lines: int, points: Sequence[Span] | None = None, spare_lines: int = 0
) -> CellLayout:
    """So many lines, cut around `points` or else around what matters most. To stay whole it may take spare lines."""
    per_line, most = frame.characters_per_line(shown.text), lines + spare_lines
    if len(shown.text) <= most * per_line and (whole := CellLayout(shown, frame)).lines <= most:
        return whole
    flat = replace(shown, text=shown.text.replace("\n", " ")) if "\n" in shown.text else shown
    total = finding_count(shown) if points is None and frame.shows_marks else 0
    points = points_of(flat, frame.marks_first) if points is None else points
    # Words do not fill their lines, so it starts a little short, and takes less until it fits.
    spare = 7 * (lines - 1) + (8 if total > 1 else 0) + (14 if shown.missing else 0) + len(shown.score)
    is_wide = per_line < 0.75 * frame.characters_per_line("n")  # as in Japanese, whose lines also break anywhere
    room = lines * per_line - (spare / 3 if is_wide else spare)
    while True:
        cut = _cut_to(flat, points, max(int(room), 1))
        layout = CellLayout(cut, frame, max(total - finding_count(cut), 0))
        if layout.lines <= lines or room < 10:
            layout.height = max(layout.height, lines * frame.pitch)  # so that another excerpt of it fits the row too
            return layout
        room *= 0.9


def paint_restored(painter: QPainter, box: QRectF, colours: Colours) -> None:
    """A dotted line under the words, which reads without colour too."""
    painter.setPen(QPen(colour(colours.restored), 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
    painter.drawLine(QPointF(box.left(), round(box.bottom()) - 1), QPointF(box.right(), round(box.bottom()) - 1))


def paint_frame(painter: QPainter, box: QRectF, colours: Colours) -> None:
    """Around what was searched for, clicked or pointed at. It lets the colour of a match show through."""
    tint = QColor(colours.accent)
    tint.setAlpha(36)
    painter.setBrush(tint)
    painter.setPen(QPen(colour(colours.accent), 1.3))
    painter.drawRoundedRect(box.adjusted(-1, 0.5, 1, 0), 3, 3)


def paint_mark(painter: QPainter, box: QRectF, spot: Highlight, colours: Colours) -> None:
    """A fill for the family; a frame if not the reference's, a line above if replaced, and one below for a defect."""
    area = box.adjusted(-0.5, 0.5, 0.5, -0.5)
    painter.setBrush(colour(colours.fill(spot.mark)))
    is_framed = spot.differs and not spot.defects
    painter.setPen(QPen(colour(colours.shade(0.6)), 0.8) if is_framed else _NO_PEN)
    painter.drawRoundedRect(area, 2.5, 2.5)
    painter.setPen(_NO_PEN)
    if spot.replaced:
        painter.fillRect(QRectF(area.left(), area.top() - 0.5, area.width(), 1.5), colour(colours.ink))
    if spot.defects:
        painter.setBrush(colour(colours.bad if spot.is_faulty else colours.shade(0.55)))
        painter.drawRoundedRect(QRectF(area.left() - 0.5, area.bottom() - 1, area.width() + 1, 2.5), 1, 1)


def paint_cut(painter: QPainter, box: QRectF, colours: Colours) -> None:
    """Behind the dots, so that they look unlike an ellipsis."""
    painter.setPen(_NO_PEN)
    painter.setBrush(colour(colours.shade(0.08)))
    painter.drawRoundedRect(box.adjusted(-1.5, box.height() * 0.27, 1.5, -box.height() * 0.2), 4, 4)


def chip_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(max(font.pointSizeF() * 0.78, 6))
    return small


def paint_chip(painter: QPainter, box: QRectF, colours: Colours) -> None:
    """Behind an inline tag's label."""
    painter.setBrush(colour(colours.shade(0.08)))
    painter.setPen(QPen(colour(colours.shade(0.3)), 0.8))
    painter.drawRoundedRect(box, 4, 4)
