"""The charts of the window and the reports: a row per system, named in place."""

from collections.abc import Sequence
from dataclasses import dataclass

from bleugui.analysis.significance import Significance
from bleugui.analysis.standings import Standing, ranked
from bleugui.metrics.bleu import ORDERS
from bleugui.metrics.causes import Causes
from bleugui.model.sides import Side
from bleugui.presentation.colours import LIGHT, Colours
from bleugui.presentation.drawing import Canvas, Chart, Hotspot, shortened, text_width
from bleugui.quotes.normalize import Cause
from bleugui.wording import ordinal, signed

_MARGIN, _FOOT = 8, 2
_KEY, _HEAD = 18, 38  # where they end. The key comes first, so that many rows do not push it out of sight
_LOWEST_ROW = 18  # no higher than a row of the scoreboard, which sets the height of both
_LABEL = 28  # the width of a percentage
_BEYOND_QUOTES = "#e69f00", "#cc79a7", "#009e73"  # Okabe and Ito's, which suit colour-blind readers and both themes


@dataclass(frozen=True)
class Frame:
    """The room that a chart is given. It grows taller if its rows need more."""

    width: int
    height: int = 0
    colours: Colours = LIGHT
    font: str = "sans-serif"
    with_figures: bool = True  # not where a table beside the chart has them


class _Rows(Canvas):
    def __init__(self, title: str, frame: Frame, standings: Sequence[Standing], name_share: float = 0.3) -> None:
        room = (frame.height - _HEAD - _FOOT) / max(len(standings), 1)
        self.step = min(max(room, _LOWEST_ROW), 52) if frame.height else 26
        height = max(frame.height, _HEAD + _FOOT + self.step * len(standings))
        super().__init__(title, frame.width, height, frame.colours, frame.font)
        self.with_figures = frame.with_figures
        longest = max((text_width(standing.name) for standing in standings), default=0)
        self.name_width = min(longest, frame.width * name_share)
        self.left = _MARGIN + self.name_width + 8

    def middle(self, index: int) -> float:
        return _HEAD + self.step * (index + 0.5)

    def name(self, index: int, standing: Standing, x: float = _MARGIN, anchor: str = "start") -> None:
        self.text(x, self.middle(index), shortened(standing.name, self.name_width), anchor)

    def figure(self, x: float, y: float, text: str, anchor: str = "start", colour: str = "") -> None:
        if self.with_figures:
            self.text(x, y, text, anchor, colour or self.colours.ink, 11)

    def heading(self, x: float, text: str, anchor: str = "start") -> None:
        self.text(x, (_KEY + _HEAD) / 2, text, anchor, self.colours.muted, 11)

    def key(self, entries: Sequence[tuple[str, str]]) -> None:
        x, y = float(_MARGIN), _KEY / 2
        for colour, label in entries:
            self.rect((x, y - 4.5, 9, 9), colour)
            self.text(x + 13, y, label, colour=self.colours.muted, size=11)
            x += text_width(label) * 0.92 + 22

    def spot(self, index: int, x: float, width: float, tooltip: str, standing: Standing) -> None:
        box = x, self.middle(index) - self.step / 2, width, self.step
        self.hotspots.append(Hotspot(box, tooltip, standing.system.key))


def precision_chart(standings: Sequence[Standing], frame: Frame, side: Side = Side.RAW) -> Chart:
    canvas, colours = _Rows("Precisions", frame, standings), frame.colours
    panel = (canvas.width - canvas.left) / ORDERS
    highest = max((p for s in standings for score in s.bleu for p in score.precisions), default=0) or 1
    scale, thickness = (panel - 8) / highest, min(canvas.step - 5, 18)
    for order in range(ORDERS):
        canvas.heading(canvas.left + order * panel, f"{order + 1}-gram")
    for index, standing in enumerate(ranked(standings, side)):
        canvas.name(index, standing)
        top = canvas.middle(index) - thickness / 2
        for order in range(ORDERS):
            x = canvas.left + order * panel
            raw, after = (score.precisions[order] for score in standing.bleu)
            canvas.rect((x, top, raw * scale, thickness), colours.bar)
            if abs(after - raw) >= 0.05:
                tip = max(abs(after - raw) * scale, 0.7)
                colour = colours.ink if after > raw else colours.bad
                canvas.rect((x + min(raw, after) * scale, top, tip, thickness), colour)
            end = max(raw, after) * scale
            goes_inside = min(raw, after) * scale > _LABEL or end + _LABEL > panel
            label_x = x + 3 + (0 if goes_inside else end)
            canvas.figure(label_x, canvas.middle(index), f"{after if side is Side.NORMALIZED else raw:.1f}")
            tooltip = f"{standing.name}, {order + 1}-gram precision\n{raw:.1f} % as delivered, {after:.1f} % normalized"
            canvas.spot(index, x, panel, tooltip, standing)
    canvas.key([(colours.bar, "% as delivered"), (colours.ink, "gain from normalizing")])
    return canvas.finish()


def cause_chart(standings: Sequence[Standing], causes: Causes, frame: Frame, side: Side = Side.RAW) -> Chart:
    canvas, colours = _Rows("Causes", frame, standings), frame.colours
    of_quotes = colours.accent, colours.ink, colours.shade(0.42), colours.bar
    fills = dict(zip(Cause, (*of_quotes, *_BEYOND_QUOTES), strict=True))
    splits = [causes.get(standing.system.key, {}) for standing in standings]
    gain, loss = (
        max((sum(max(sign * part, 0) for part in split.values()) for split in splits), default=0) for sign in (1, -1)
    )
    scale, thickness = (canvas.width - canvas.left - 48) / max(gain + loss, 0.01), min(canvas.step - 5, 18)
    zero = canvas.left + loss * scale
    canvas.heading(canvas.left, "BLEU gained by normalizing")
    for index, standing in enumerate(ranked(standings, side)):
        canvas.name(index, standing)
        split, left, right = causes.get(standing.system.key, {}), zero, zero
        for cause, part in split.items():
            left, right = left + min(part, 0) * scale, right + max(part, 0) * scale
            x = left if part < 0 else right - part * scale
            canvas.rect((x, canvas.middle(index) - thickness / 2, abs(part) * scale, thickness), fills[cause])
        canvas.figure(right + 5, canvas.middle(index), signed(sum(split.values())) if split else "…")
        parts = "".join(f"\n{signed(part)} from {cause.label}" for cause, part in split.items())
        canvas.spot(index, 0, canvas.width, standing.name + parts, standing)
    if causes and not frame.with_figures and gain + loss < 0.005:
        canvas.text(zero + 8, canvas.middle(0), "Normalizing changes no score.", colour=colours.muted)
    canvas.line(zero, _HEAD, zero, canvas.middle(len(standings)) - canvas.step / 2, colours.shade(0.45))
    canvas.key([(fills[cause], cause.value) for cause in Cause if any(cause in split for split in splits)])
    return canvas.finish()


def _whiskers(canvas: _Rows, standings: Sequence[Standing], significance: Significance, start: float) -> None:
    """Each 95 % interval, beside the name or, in a narrow chart, under it. Both sides have the same scale."""
    inset, width, drop = canvas.left, start - canvas.left - (48 if canvas.with_figures else 12), 0.0
    if width < 45:
        inset, width, drop = _MARGIN, start - 8 - _MARGIN, 8.5
    ends = [end for each in standings for span in significance.intervals[each.system.key] for end in span]
    scale = width / max(max(ends) - min(ends), 0.01)
    for side, left in ((Side.RAW, inset), (Side.NORMALIZED, canvas.width - inset - width)):
        for index, standing in enumerate(ranked(standings, side)):
            values = *significance.intervals[standing.system.key][side], standing.score[side]
            low, high, score = (left + (value - min(ends)) * scale for value in values)
            y = canvas.middle(index) + drop
            canvas.line(low, y, high, y, canvas.colours.accent, 1.5)
            canvas.dot(score, y, canvas.colours.accent, 2.2)


def ranking_chart(standings: Sequence[Standing], significance: Significance | None, frame: Frame) -> Chart:
    canvas, colours = _Rows("Ranking", frame, standings, 0.22), frame.colours
    width = canvas.width
    start = max(canvas.left + 42, width * 0.43)
    if significance:
        _whiskers(canvas, standings, significance, start)
    canvas.heading(_MARGIN, "As delivered")
    canvas.heading(width - _MARGIN, "Normalized", "end")
    before, after = ranked(standings), ranked(standings, Side.NORMALIZED)
    for index, standing in enumerate(before):
        later = after.index(standing)
        moved = standing.places_gained
        colour = colours.good if moved > 0 else colours.bad if moved < 0 else colours.shade(0.45)
        first, second = canvas.middle(index), canvas.middle(later)
        canvas.line(start, first, width - start, second, colour, 2 if moved else 1.2)
        canvas.dot(start, first, colour)
        canvas.dot(width - start, second, colour)
        canvas.name(index, standing)
        canvas.name(later, standing, width - _MARGIN, "end")
        canvas.figure(start - 8, first, f"{standing.score.raw:.2f}", "end", colours.muted)
        canvas.figure(width - start + 8, second, f"{standing.score.normalized:.2f}", "start", colours.muted)
        tooltip = (
            f"{standing.name}\n{ordinal(standing.rank.raw)} as delivered, "
            f"{ordinal(standing.rank.normalized)} normalized ({signed(standing.gain)})"
        )
        if significance:
            spans = ("{:.2f} to {:.2f}".format(*span) for span in significance.intervals[standing.system.key])
            tooltip += "\n95 % intervals: {} and {}".format(*spans)
        canvas.spot(index, 0, width / 2, tooltip, standing)
        canvas.spot(later, width / 2, width / 2, tooltip, standing)
    intervals = [(colours.accent, "95 % interval")] if significance else []
    moves = [(colours.good, "climbs"), (colours.bad, "drops")] if any(each.places_gained for each in standings) else []
    canvas.key([*moves, *intervals])
    return canvas.finish()
