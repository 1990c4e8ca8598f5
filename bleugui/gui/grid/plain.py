"""The excerpt of a segment that has nothing to draw on it. Most cells are such, so they set the speed of scrolling."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPixmap

from bleugui.gui.grid.cell import CUT_EXPLANATION, CellFrame, colour, line_pitch, paint_cut
from bleugui.model.spans import Span
from bleugui.presentation.colours import Colours
from bleugui.presentation.excerpts import word_end
from bleugui.presentation.marked_text import CUT, MarkedText

_WORTH_SHORTENING = 130  # characters: a shorter text is set sooner than its length is estimated


def _cut_box(font: QFont) -> QRectF:
    """After a space."""
    measure = QFontMetricsF(font).horizontalAdvance
    return QRectF(measure(" "), 0, measure(CUT), line_pitch(font) - 0.5)


@lru_cache(maxsize=16)
def _cut_width(font: QFont) -> float:
    return _cut_box(font).right()


@lru_cache(maxsize=16)
def _cut_picture(font: QFont, colours: Colours, scale: float) -> QPixmap:
    box = _cut_box(font)
    picture = QPixmap(math.ceil((box.right() + 2) * scale), math.ceil(box.height() * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_cut(painter, box, colours)
        painter.setFont(font)
        painter.setPen(colour(colours.muted))
        painter.drawText(QPointF(box.left(), QFontMetricsF(font).ascent()), CUT)
    return picture


class PlainExcerpt:
    """As much of the text's start as fits. It is set once, and its cut is a ready picture."""

    def __init__(self, text: str, frame: CellFrame, most_lines: int, spare_lines: int = 0) -> None:
        self._text, self._frame, self._cut_at = text, frame, None
        self._start = text
        if len(text) > _WORTH_SHORTENING:
            self._start = text[: word_end(text, int((most_lines + spare_lines) * frame.characters_per_line(text)))]
        self._layout = frame.layout_of(self._start)
        lines = frame.break_lines(self._layout, most_lines + (spare_lines if self._start == text else 0))
        is_cut = self._start != text or (len(lines) >= most_lines and self._shown_length() < len(text))
        if is_cut and len(lines) > most_lines:
            self._layout.endLayout()
            lines = frame.break_lines(self._layout, most_lines)
        self.height, last = len(lines) * frame.pitch, lines[-1]
        if is_cut:
            cut = _cut_width(frame.font)
            if last.naturalTextWidth() + cut > frame.width:
                last.setLineWidth(frame.width - cut)
                if frame.right_to_left:
                    last.setPosition(last.position() + QPointF(cut, 0))
            used = last.naturalTextWidth()
            left = frame.width - used - cut - _cut_box(frame.font).left() if frame.right_to_left else used
            self._cut_at = QPointF(left, self.height - frame.pitch)
        self._layout.endLayout()

    def _shown_length(self) -> int:
        """In characters. Qt counts UTF-16 units."""
        last = self._layout.lineAt(self._layout.lineCount() - 1)
        units = self._start.encode("utf-16-le", "surrogatepass")[: 2 * (last.textStart() + last.textLength())]
        return len(units.decode("utf-16-le", "surrogatepass"))

    @property
    def shown(self) -> MarkedText:
        whole = MarkedText(self._text)
        return (
            whole if self._cut_at is None else whole.only([Span(0, len(self._text[: self._shown_length()].rstrip()))])
        )

    def explanation_at(self, point: QPointF) -> list[str]:
        is_hit = self._cut_at is not None and _cut_box(self._frame.font).adjusted(-3, 0, 3, 0).contains(
            point - self._cut_at
        )
        return [CUT_EXPLANATION] if is_hit else []

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        """With the painter's pen."""
        self._layout.draw(painter, corner)
        if self._cut_at is not None:
            picture = _cut_picture(self._frame.font, self._frame.colours, painter.device().devicePixelRatioF())
            painter.drawPixmap(corner + self._cut_at, picture)
