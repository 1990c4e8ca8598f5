"""The grid's column headers, which carry each system's live figures. A click on a figure shows its sentences."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QToolTip, QWidget

from bleugui.analysis.filters import Filter, Order
from bleugui.analysis.results import Results
from bleugui.analysis.standings import Standing
from bleugui.gui.grid.cell import colour, paint_frame
from bleugui.gui.grid.model import SegmentModel
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import show_hand, tooltip
from bleugui.gui.widgets.models import LEFT, RIGHT
from bleugui.locales import locales
from bleugui.metrics.bleu import ORDERS
from bleugui.model.column import Column, Role
from bleugui.model.sides import Side
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.entry import ScoreEntry
from bleugui.presentation.scoreboard import BLEU_PARTS
from bleugui.quotes.marks import Family
from bleugui.wording import counted, ordinal, signed, visible

_MARGIN = 8


@dataclass(frozen=True)
class _Spot:
    area: QRectF
    tip: str
    action: Callable[[], object] | None = None


@lru_cache(maxsize=32)
def _metrics(font: QFont) -> QFontMetricsF:
    return QFontMetricsF(font)


@lru_cache(maxsize=32)
def _scaled(font: QFont, factor: float, *, heavy: bool = False) -> QFont:
    other = QFont(font)
    other.setPointSizeF(font.pointSizeF() * factor)
    other.setBold(heavy)
    return other


def bar_parts(bar: QRectF, families: list[tuple[Family, int, str]]) -> list[tuple[QRectF, Family, str]]:
    """Divide a bar by how much of each family of marks a system uses."""
    total, left, parts = sum(count for _, count, _ in families), bar.left(), []
    for family, count, example in families:
        # Even one stray mark gets a sliver that can be seen and clicked.
        width = 4 + (bar.width() - 4 * len(families)) * count / total
        parts.append((QRectF(left, bar.top(), width - 1, bar.height()), family, example))
        left += width
    return parts


class _Card:
    """Paints one header from the top down, and notes what each part of it means."""

    def __init__(self, painter: QPainter, area: QRect, view_state: ViewState, font: QFont) -> None:
        self._painter, self._view_state, self._colours = painter, view_state, view_state.colours
        self._plain, self._heavy = font, _scaled(font, 1.04, heavy=True)
        self._small, self._large = _scaled(font, 0.9), _scaled(font, 1.5, heavy=True)
        self._unit = _metrics(font).height()
        self._left, self._width, self._top = area.left() + _MARGIN, area.width() - 2 * _MARGIN, area.top() + 5.0
        self.spots: list[_Spot] = []

    def _next_line(self, units: float) -> QRectF:
        line = QRectF(self._left, self._top, self._width, units * self._unit)
        self._top += line.height()
        return line

    def _write(self, line: QRectF, text: str, font: QFont, ink: str, *, right: bool = False) -> QRectF:
        """At one end of the line, which is left with the rest of its room. Returns where the text is."""
        metrics = _metrics(font)
        text, used = visible(text), QRectF(line)
        if (width := metrics.horizontalAdvance(text)) > line.width():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, line.width())
            width = metrics.horizontalAdvance(text)
        self._painter.setFont(font)
        self._painter.setPen(colour(ink))
        self._painter.drawText(line, RIGHT if right else LEFT, text)
        if right:
            used.setLeft(line.right() - width)
            line.setRight(used.left() - 5)
        else:
            used.setWidth(width)
            line.setLeft(used.right() + 5)
        return used

    def _bar(self, area: QRectF, fill: str) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour(fill))
        self._painter.drawRoundedRect(area, area.height() / 2, area.height() / 2)

    def _showing(self, system: Column, **criteria: object) -> Callable[[], object]:
        return partial(self._view_state.show_only, system=system.key, **criteria)

    def _review(self, system: Column) -> None:
        self._view_state.move(system=system.key)
        self._view_state.turn_to(Page.REVIEW)

    def guide(self, column: Column, results: Results, is_first: bool) -> None:
        line = self._next_line(1.15)
        self.spots.append(_Spot(QRectF(line), column.file))
        self._write(line, column.name, self._heavy, self._colours.ink)
        if column.role is Role.REFERENCE or not results.corpus.references:
            for words in _about(results, column):
                self._write(self._next_line(1.1), words, self._plain, self._colours.muted)
        if is_first:
            self._write(self._next_line(1.1), counted(len(results.corpus), "segment"), self._plain, self._colours.muted)

    def system(self, entry: ScoreEntry) -> None:
        self._name(entry)
        if entry.standing.scores:
            self._scores(entry)
            self._precisions(entry)
        self._marks(entry)
        if entry.standing.with_edits:
            words = f"with your edits {entry.standing.with_edits[entry.side]:.2f}"
            used = self._write(self._next_line(1), words, self._small, self._colours.good)
            tip = "The ranking is of what the vendors delivered. Click for the segments that you changed."
            self.spots.append(_Spot(used, tip, self._showing(entry.system, filter=Filter.EDITED)))

    def _name(self, entry: ScoreEntry) -> None:
        line, colours, system = self._next_line(1.15), self._colours, entry.system
        has_rivals = len(entry.results.systems) > 1
        if entry.standing.scores:
            metric = entry.standing.metric
            used = self._write(line, metric.label, self._small, colours.muted, right=True)
            self.spots.append(_Spot(used, metric.meaning))
            if has_rivals:
                self._rank(line, entry.standing)
        else:  # no reference's header says which marks are wanted
            for words in _about(entry.results, system):
                room = line.width() - _metrics(self._heavy).horizontalAdvance(system.name) - _MARGIN
                if _metrics(self._small).horizontalAdvance(words) < room:
                    self._write(line, words, self._small, colours.muted, right=True)
        is_chosen = has_rivals and system is self._view_state.system
        used = self._write(line, system.name, self._heavy, colours.accent if is_chosen else colours.ink)
        self.spots.append(_Spot(used, system.file, partial(self._view_state.move, system=system.key)))

    def _rank(self, line: QRectF, standing: Standing) -> None:
        colours = self._colours
        used = self._write(line, str(standing.rank[self._view_state.side]), self._heavy, colours.ink)
        if moved := standing.places_gained:
            arrow, ink = ("▲", colours.good) if moved > 0 else ("▼", colours.bad)
            used = used.united(self._write(line, f"{arrow}{abs(moved)}", self._small, ink))
        tip = "{} as delivered, {} normalized. Click for the segments that gain by normalizing."
        action = partial(self._view_state.show_gain, standing.system.key)
        self.spots.append(_Spot(used, tip.format(*map(ordinal, standing.rank)), action))

    def _scores(self, entry: ScoreEntry) -> None:
        line, colours, standing = self._next_line(1.45), self._colours, entry.standing
        other = Side.NORMALIZED if entry.side is Side.RAW else Side.RAW
        used = self._write(line, f"{standing.score[entry.side]:.2f}", self._large, colours.ink)
        tip = f"{standing.metric.label}, {entry.side.label.lower()}. Click for its worst segments."
        self.spots.append(_Spot(used, tip, self._showing(entry.system, order=Order.WORST)))
        line.translate(0, 2)
        used = self._write(line, signed(standing.gain), self._small, colours.accent, right=True)
        tip = "What normalizing adds. Click for the segments."
        show_gain = partial(self._view_state.show_gain, entry.system.key)
        self.spots.append(_Spot(used, tip, show_gain))
        names = ("normalized", "norm.", "") if other is Side.NORMALIZED else ("as delivered", "delivered", "")
        options = [f"{name} {standing.score[other]:.2f}" for name in names]
        fitting = (text for text in options if _metrics(self._small).horizontalAdvance(text) < line.width())
        used = self._write(line, next(fitting, options[-1]), self._small, colours.muted, right=True)
        tip = f"{standing.metric.label}, {other.label.lower()}. Click for the segments that gain by normalizing."
        self.spots.append(_Spot(used, tip, show_gain))

    def _precisions(self, entry: ScoreEntry) -> None:
        line, colours = self._next_line(1.3), self._colours
        width = (line.width() + 4) / ORDERS
        view_state = self._view_state
        for order, field in enumerate(BLEU_PARTS[:ORDERS], 1):
            box = QRectF(line.left() + (order - 1) * width, line.top(), width - 4, line.height())
            words, is_alone = box.adjusted(0, 0, 4, -6), view_state.shows_matches and view_state.order_alone == order
            if view_state.shows_matches and view_state.order_alone in (0, order):  # it is the key to the colours
                self._painter.fillRect(box.adjusted(-2, 0, 1, 0), colour(colours.match(order)))
            if is_alone:
                paint_frame(self._painter, box.adjusted(-1, -1, 0, 0), colours)
            self._write(words, field.title, self._small, colours.ink if view_state.shows_matches else colours.muted)
            words.setLeft(words.left() - 2)
            self._write(words, str(field.value(entry)), self._small, colours.ink)
            track = QRectF(box.left(), box.bottom() - 6, box.width(), 4)
            self._bar(track, colours.line)
            track.setWidth(track.width() * entry.bleu.precisions[order - 1] / 100)
            self._bar(track, colours.shade(0.72))
            hint = "Click to see all matches again." if is_alone else "Click to see these matches alone."
            tip = f"{field.meaning}\n{field.detail(entry) if field.detail else ''} {hint}"
            self.spots.append(_Spot(box, tip, partial(view_state.colour_matches, True, 0 if is_alone else order)))

    def _marks(self, entry: ScoreEntry) -> None:
        line, colours = self._next_line(1.2), self._colours
        findings = entry.results.findings_of(entry.system)
        if findings is None:
            self._write(line, "checking…", self._plain, colours.muted, right=True)
            return
        bar = QRectF(line.left(), line.center().y() - 3.5, min(line.width() * 0.45, 160), 7)
        count, gaps = findings.count(), not_checked(entry.results, entry.system)
        words, ink = counted(count, "finding"), colours.accent if findings.left_to_check else colours.muted
        if not count:
            words = "checking…" if not entry.results.has_all_findings else "partly checked" if gaps else "no findings"
        used = self._write(line, words, self._small if findings.critical_count else self._plain, ink, right=True)
        tip = "\n".join(["Findings, without hints. Click for the segments that are left to check.", *gaps])
        self.spots.append(_Spot(used, tip, self._showing(entry.system, filter=Filter.DEFECTS)))
        if count := findings.critical_count:
            used = self._write(line, f"{count:,} critical", self._small, colours.bad, right=True)
            tip = "Refusals, missing translations and the like, in the text as delivered. Click to review them."
            self.spots.append(_Spot(used, tip, partial(self._review, entry.system)))
        bar.setRight(min(bar.right(), line.right()))
        for (part, family, example), (_, count, _) in zip(bar_parts(bar, entry.families), entry.families, strict=True):
            self._bar(part, colours.family(family))
            action = self._showing(entry.system, filter=Filter.HAS_QUOTES, family=family)
            tip = f"{example}  {family}: {counted(count, 'mark')}"
            self.spots.append(_Spot(part.adjusted(0, -5, 1, 5), tip, action))


def _about(results: Results, column: Column) -> list[str]:
    """The language and its marks."""
    language, style = results.language, results.style
    if column.role is Role.SOURCE or not (language or style):
        return []
    return [f"{locales()[language] if language else 'Its own marks'}  {style.around('…') if style else ''}"]


class ScoreHeader(QHeaderView):
    def __init__(self, view_state: ViewState, model: SegmentModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._view_state, self._model = view_state, model
        self._spots: dict[int, list[_Spot]] = {}
        self._units = 0.0
        self.setMouseTracking(True)
        view_state.moved.connect(self.viewport().update)

    def follow(self) -> None:
        """It is as tall as what it has to show."""
        standings = self._view_state.standings
        units = 5.1 if any(each.scores for each in standings) else 2.35
        units += any(each.with_edits for each in standings)
        if units != self._units:
            self._units = units
            self.setFixedHeight(round(units * QFontMetricsF(self.font()).height()) + 10)
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def paintSection(self, painter: QPainter, area: QRect, place: int) -> None:
        view_state, colours = self._view_state, self._view_state.colours
        if view_state.results is None or place >= len(self._model.columns):
            return
        column = self._model.columns[place]
        painter.save()
        painter.setClipRect(area)
        painter.fillRect(area, colour(colours.shade(0.02)))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, colour(colours.shade(0.22)))
        painter.fillRect(area.right(), area.top(), 1, area.height(), colour(colours.line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        card = _Card(painter, area, view_state, self.font())
        if entry := next((entry for entry in view_state.entries() if entry.system.key == column.key), None):
            card.system(entry)
        else:
            card.guide(column, view_state.results, is_first=place == self._model.pinned - 1)
        self._spots[place] = card.spots
        painter.restore()

    def spots(self, place: int) -> list[_Spot]:
        """As the section was last painted."""
        return self._spots.get(place, [])

    def _spot_at(self, point: QPointF) -> _Spot | None:
        spots = self.spots(self.logicalIndexAt(point.toPoint()))
        return next((spot for spot in spots if spot.area.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        show_hand(self.viewport(), spot and spot.action)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._spot_at(event.position())) and spot.action:
            spot.action()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(spot.tip) if spot else "", self)
            return True
        return super().viewportEvent(event)
