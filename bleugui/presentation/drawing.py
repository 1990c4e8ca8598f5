"""A small SVG canvas that remembers what each part of a chart means."""

import re
import unicodedata
from dataclasses import dataclass
from html import escape

from bleugui.presentation.colours import Colours

_SIZE = 12  # of the font
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Box = tuple[float, float, float, float]  # x, y, width, height


@dataclass(frozen=True)
class Hotspot:
    box: Box
    tooltip: str
    target: str  # the key of the system that a click leads to


@dataclass(frozen=True)
class Chart:
    title: str
    svg: str
    width: int
    height: int
    hotspots: tuple[Hotspot, ...]

    def at(self, x: float, y: float) -> Hotspot | None:
        for spot in self.hotspots:
            left, top, width, height = spot.box
            if left <= x < left + width and top <= y < top + height:
                return spot
        return None


def text_width(text: str) -> float:
    """An estimate on the wide side, since the font is the viewer's."""

    def em(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw":
            return 1.0
        return 0.35 if character in "iljtfr .,-'1" else 0.7 if character.isupper() else 0.6

    return _SIZE * sum(map(em, text))


def shortened(text: str, width: float) -> str:
    """Cut in the middle: names often differ only at their ends."""
    if text_width(text) <= width:
        return text
    for kept in range(min(len(text) - 1, 80), 1, -1):
        if text_width(short := f"{text[: (kept + 1) // 2]}…{text[-(kept // 2) :]}") <= width:
            return short
    return "…"


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


class Canvas:
    def __init__(self, title: str, width: float, height: float, colours: Colours, font: str) -> None:
        self.title, self.colours, self.font = title, colours, font
        self.width, self.height = int(width), int(height)
        self._parts: list[str] = []
        self.hotspots: list[Hotspot] = []

    def rect(self, box: Box, fill: str) -> None:
        x, y, width, height = box
        size = f'width="{max(width, 0):.1f}" height="{height:.1f}"'
        self._parts.append(f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}"/>')

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1) -> None:
        ends = f'x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"'
        self._parts.append(f'<line {ends} stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>')

    def dot(self, x: float, y: float, colour: str, radius: float = 3) -> None:
        self._parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>')

    def text(self, x: float, y: float, text: str, anchor: str = "start", colour: str = "", size: int = _SIZE) -> None:
        """`y` is the middle of the line."""
        look = f'fill="{colour or self.colours.ink}" font-size="{size}"'
        place = f'x="{x:.1f}" y="{y + size * 0.36:.1f}" text-anchor="{anchor}"'
        self._parts.append(f"<text {place} {look}>{_escaped(text)}</text>")

    def finish(self) -> Chart:
        size = f'width="{self.width}" height="{self.height}" viewBox="0 0 {self.width} {self.height}"'
        tips = "".join(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{w:.0f}" height="{h:.0f}" fill="#000" fill-opacity="0">'
            f"<title>{_escaped(spot.tooltip)}</title></rect>"
            for spot in reversed(self.hotspots)
            for x, y, w, h in [spot.box]
        )
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{_escaped(self.font)}" role="img">'
            f'<title>{_escaped(self.title)}</title><rect width="{self.width}" height="{self.height}" '
            f'fill="{self.colours.surface}"/>{"".join(self._parts)}{tips}</svg>'
        )
        return Chart(self.title, svg, self.width, self.height, tuple(self.hotspots))
