"""The numbers of a segment, each with every value that it can have in some language."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import NamedTuple

from bleugui.checks.numbers.lexicon import Lexicon, Units
from bleugui.checks.numbers.words import MYRIADS, SCALE, scale_of
from bleugui.model.spans import Span

_POINT = ".,٫．·"
_GAP = r" \u00a0\u2009\u202f'’"
_GROUP = rf"[.,٬，{_GAP}]|[ ][.,]"  # also after a stray space
_RUN = r"\d{1,40}+"  # a longer run is read in pieces, which keeps the arithmetic cheap
_GROUPED = rf"(?!0)\d{{1,3}}+(?:(?:,\d\d){{1,6}},\d{{3}}|(?P<group>{_GROUP})\d{{3}}(?:(?P=group)\d{{3}}){{0,8}})(?!\d)"
_MYRIAD = rf"(\d{{1,4}}+(?:[,，]\d{{3}}){{0,3}}(?:[.．]\d{{1,9}}+)?)[ ]?[多余餘]?([{''.join(MYRIADS)}]{{1,3}})"
_NUMBER = re.compile(
    rf"""(?=[\d.,])(?:
      (?P<myriads>(?:{_MYRIAD}(?:[ ](?=[\d,]{{1,5}}[ ]?[만천千万]))?){{1,6}}(?P<rest>\d,\d{{3}}|\d{{1,4}}+)?)
    | (?P<decade>\d\d[ ]?世[纪紀][ ]?\d0)
    | (?P<fraction>(?<![\d/])(?:\d{{1,3}}[ -])?[1-7][/⁄][2-8](?![\d/])|\d{{1,3}}[ ]?[¼½¾])
    | (?P<amount>(?:{_GROUPED}(?:[{_POINT}]{_RUN})?(?![.]\d)
        | (?<!\d[.,:]){_RUN}[{_POINT}]{_RUN}(?![.,:]\d) | (?<![^\s($–-])[.,]{_RUN} | {_RUN}))(?P<scale>{SCALE})?
    )""",
    re.VERBOSE,
)
_MYRIADS = re.compile(_MYRIAD)
_DIGITS = re.compile(_RUN)
_NAME = re.compile(r"[A-Za-z]+-?\Z")


class Measure(NamedTuple):
    units: Units
    span: Span  # of the number with its unit


@dataclass(eq=False)
class Number:
    """A number where it stands in the prose of a segment."""

    prose: str
    lexicon: Lexicon
    digits: str  # in ASCII, without separators
    span: Span
    values: tuple[Decimal, ...]  # the likeliest first: 1,500 is also one and a half
    parts: tuple[Decimal, ...] = ()  # where it may be several numbers, as 10.30 is a time or a date
    is_scaled: bool = False
    bare: tuple[Decimal, ...] = ()  # its values without the scale word

    @property
    def value(self) -> Decimal:
        return self.values[0]

    @property
    def is_on_the_hour(self) -> bool:
        """The zeros of 8:00, which many languages leave out."""
        return self.digits == "00"

    @property
    def written(self) -> str:
        return self.span.of(self.prose)

    @property
    def before(self) -> str:
        return self.prose[max(self.span.start - 16, 0) : self.span.start]

    @property
    def after(self) -> str:
        return self.prose[self.span.end : self.span.end + 24]

    @property
    def name(self) -> str:
        """The letters that it is joined to, as in A4 and COVID-19."""
        return match[0].lower() if (match := _NAME.search(self.before)) else ""

    @property
    def place(self) -> float:
        """As a share of the segment."""
        return self.span.start / len(self.prose)

    @cached_property
    def measure(self) -> Measure:
        start, end = self.span
        money, size = self.lexicon.currency_before(self.before)
        if money and not self.before[: -size or None].rstrip()[-1:].isdigit():
            return Measure(money, Span(start - size, end))
        units, size = self.lexicon.unit_at(self.after)
        return Measure(units, Span(start, end + size))


def _values(amount: str) -> tuple[Decimal, ...]:
    runs, marks = _DIGITS.findall(amount), [mark for mark in _DIGITS.split(amount) if mark]
    whole = Decimal("".join(runs))
    if not marks:
        return (whole,)
    decimal = Decimal(f"{''.join(runs[:-1])}.{runs[-1]}")
    if len(runs[-1]) != 3 or marks[0] != marks[-1] or decimal < 1:
        return (decimal,)
    return (whole, decimal) if len(marks) == 1 and marks[0] in _POINT and int(runs[-1]) else (whole,)


def _myriads(match: re.Match[str]) -> Decimal:
    """In 3億5千2百万 a unit multiplies all the smaller ones before it."""
    terms: list[Decimal] = []
    last = 1
    for amount, units in _MYRIADS.findall(match["myriads"]):
        terms.append(Decimal(re.sub("[,，]", "", amount).replace("．", ".")))
        for unit in units:
            last, term = MYRIADS[unit], terms.pop()
            while terms and terms[-1] < last:
                term += terms.pop()
            terms.append(term * last)
    return sum(terms, _values(match["rest"] or "0")[0])


def _times(values: tuple[Decimal, ...], scales: list[int]) -> tuple[Decimal, ...]:
    return tuple(value * scale for scale in scales for value in values)


def _number(match: re.Match[str], lexicon: Lexicon) -> Number:
    written = match["amount"] or match[0]
    runs = _DIGITS.findall(written)
    span, digits = Span(match.start(), match.start() + len(written)), "".join(runs)
    if not digits.isascii():
        digits = "".join(str(unicodedata.decimal(digit)) for digit in digits)
    number, parts = partial(Number, match.string, lexicon, digits), tuple(map(Decimal, runs))
    if match["myriads"]:
        return number(span, (_myriads(match),), is_scaled=True)
    if match["decade"]:  # 19世纪80年代 is the 1880s
        return number(span, ((parts[0] - 1) * 100 + parts[1],), parts)
    if match["fraction"]:
        if written[-1].isdecimal():
            return number(span, (sum(parts[:-2], parts[-2] / parts[-1]),), parts)
        return number(span, (parts[0] + Decimal(unicodedata.numeric(written[-1])),), parts)
    values = _values(written)
    # The language's own word comes first: a German Billion is a thousand English ones.
    scales, size = lexicon.scale_at(match.string[span.end : span.end + 24])
    if scales and span.end + size >= match.end():
        return number(Span(span.start, span.end + size), _times(values, sorted(scales)), is_scaled=True, bare=values)
    if not match["scale"]:
        return number(span, values, parts if len(parts) > 1 else ())
    scaled = _times(values, scale_of(match["scale"]))
    if len(match["scale"].strip()) == 1:  # it may be a unit: 5m is five million or five metres
        return number(span, values + scaled)
    return number(Span(*match.span()), scaled, is_scaled=True, bare=values)


def numbers_in(prose: str, lexicon: Lexicon) -> list[Number]:
    return [_number(match, lexicon) for match in _NUMBER.finditer(prose)]
