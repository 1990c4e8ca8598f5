"""Drawing lines of notes in a cell."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from bleugui.gui.widgets.makers import bold
from bleugui.presentation.colours import Colours
from bleugui.presentation.evidence import Note
from bleugui.wording import visible

MARGIN, _GAP = 10, 7

Lines = Sequence[Sequence[Note]]


def _font(note: Note, font: QFont) -> QFont:
    return bold(font) if note.is_bold else font


def _width(note: Note, font: QFont) -> int:
    return QFontMetrics(_font(note, font)).horizontalAdvance(visible(note.text)) + 1


def width_of(lines: Lines, font: QFont) -> int:
    """Returns that of a cell in which no line is wrapped."""
    return max((sum(_width(note, font) + _GAP for note in line) for line in lines), default=0) - _GAP + 2 * MARGIN


def height_of(lines: Lines, width: int, font: QFont) -> int:
    tops = {area.top() for _, area in placed(lines, QRect(0, 0, width, 0), font)}
    return max(len(tops), 1) * QFontMetrics(font).height() + MARGIN


def placed(lines: Lines, box: QRect, font: QFont) -> list[tuple[Note, QRect]]:
    """Returns where each note goes. One that does not fit beside the last goes under it."""
    areas, height, room, top = [], QFontMetrics(font).height(), box.width() - 2 * MARGIN, 0
    for line in lines:
        left = 0
        for note in line:
            width = min(_width(note, font), room)
            if left + width > room:
                left, top = 0, top + height
                note = note._replace(text=note.text.removeprefix("· "))  # it has no neighbour to be parted from
            areas.append((note, QRect(left, top, width, height)))
            left += width + _GAP
        top += height
    return [(note, area.translated(box.left() + MARGIN, box.top() + (box.height() - top) // 2)) for note, area in areas]


def paint(painter: QPainter, box: QRect, lines: Lines, fill: str, font: QFont, colours: Colours) -> None:
    painter.fillRect(box, QColor(fill))
    painter.setPen(QColor(colours.line))
    painter.drawLine(box.bottomLeft(), box.bottomRight())
    painter.drawLine(box.topRight(), box.bottomRight())
    for note, area in placed(lines, box, font):
        painter.setFont(_font(note, font))
        painter.setPen(QColor(getattr(colours, note.tone)))
        words = painter.fontMetrics().elidedText(visible(note.text), Qt.TextElideMode.ElideRight, area.width() + 1)
        painter.drawText(area.left(), area.top() + painter.fontMetrics().ascent(), words)
