"""Numbers that differ from the source's."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz.distance import OSA

from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.numbers import measures
from bleugui.checks.numbers.lexicon import SIZES, Lexicon, Units, kind_of, lexicon_of
from bleugui.checks.numbers.matching import Tally, pair_numbers
from bleugui.checks.numbers.reading import Number
from bleugui.checks.numbers.words import MYRIADS, SCALE
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import WHOLE_SEGMENT
from bleugui.model.text import Text

CHANGED = Kind("numbers", "changed", "Changed number", "A number differs from the source's.", Severity.MAJOR)
CONVERTED = Kind("numbers", "converted", "Converted amount", "An amount is in another currency.", Severity.HINT)
MISSING = Kind("numbers", "missing", "Missing number", "A number of the source is not there in digits.", Severity.HINT)

_MESSAGES = {
    CHANGED: measures.DIFFERS,
    CONVERTED: "The source has {old}, and the translation has {new}. Check the conversion.",
}
_DIGIT = re.compile(r"\d")
_WRITTEN = re.compile(r"(\d(?:[.,]?\d)*+)(?=(\s?[^\s\d]{0,20}))")  # with the word after it
_SCALE = re.compile(rf"\s?[{''.join(MYRIADS)}]+|{SCALE}")
_JOINED = re.compile(r"[A-Za-z\d].\Z")  # so that the dash is a hyphen
_OTHER_POINT = str.maketrans(".,", ",.")
_MOST_CANDIDATES = 12  # keeps a table of numbers from taking quadratic time

_RANGE = r"(?:\s?(?:[-–x×~～〜]|[^\W\d]{1,3}\s)\s?\d[\d.,]{0,8})?"
_REST_OF_RANGE = re.compile(_RANGE)
_CENTS = re.compile(r"(?i)[\s-]?(?:(?:[cz]ents?|pence|p|¢)(?![a-z])|цент|セント|美分|센트)")
_DEGREES = re.compile(rf"(?i){_RANGE}\s?(?:[°º℉℃度]|degree|grad|град|F\b)")
_HEIGHT = re.compile(r"\s?(?:['’′]|ft|f[eo]+t)[\s-]?\d")
_MONTH = re.compile(r"\s?[月월]|[./-]\d")
_BRACKET = re.compile(r"\d\D{0,12}[(（]\D{0,3}\Z")
_OFTEN_A_WORD = 12
_METRIC = re.compile(r"meter|gram|liter")
_EVERYDAY = frozenset(
    unit for unit in SIZES if re.search(r"-(?:square-)?(?:kilo|centi)?(?:meter|gram|liter)|dura", unit)
)


Outline = Sequence[tuple[object, Units]]  # how each number is written, and its unit


@lru_cache(maxsize=4096)
def _scale_in(word: str, lexicon: Lexicon) -> tuple[object, int]:
    """Returns what a number is multiplied by, or else the word that may do so, and where that ends."""
    scales, size = lexicon.scale_at(word)
    if scales:
        return scales, size
    return (match[0], match.end()) if (match := _SCALE.match(word)) else (None, 0)


def _outline(segment: str, lexicon: Lexicon) -> Outline:
    """Returns what matters of each number, so roughly that it is quick. Most translations have their source's."""
    outline: list[tuple[object, Units]] = []
    for match in _WRITTEN.finditer(segment):
        start, end = match.span(1)
        before, after = segment[max(start - 4, 0) : start], segment[end : end + 24]
        digits = match[1].translate(_OTHER_POINT) if lexicon.point == "," else match[1]
        scale, size = _scale_in(match[2], lexicon)
        money, units = lexicon.currency_before(before)[0], lexicon.unit_at(segment[end + size : end + size + 24])[0]
        is_code = before.rstrip("-")[-1:].isupper() or after.lstrip("-")[:1].isupper()
        codes = measures.codes_of(segment) if is_code and len(outline) < _MOST_CANDIDATES else ()
        is_negative = before.rstrip("$€£")[-1:] in measures.MINUS_SIGNS and not _JOINED.search(before)
        outline.append(((sys.intern(digits), scale, codes, is_negative), money | units if money else units))
    return tuple(outline)


def _agree(old: Outline, new: Outline) -> bool:
    """A unit may go unrecognised on one side, unless another number has gained one."""
    if [written for written, _ in old] != [written for written, _ in new]:
        return False
    unlike = [(was, now) for (_, was), (_, now) in zip(old, new, strict=True) if not was & now]
    return not (any(was for was, _ in unlike) and any(now for _, now in unlike))


def _units(number: Number) -> Units:
    """Its own, or those of the range that it starts."""
    rest = _REST_OF_RANGE.sub("", number.after, count=1)
    return number.measure.units or number.lexicon.unit_at(rest)[0]


def _factors(units: Units, other_units: Units) -> Iterator[tuple[float, float]]:
    """What a value is multiplied by in another unit, and how far it may be rounded.

    Where the other unit is not recognised, it may be any everyday one of the same kind.
    """
    for unit in units - other_units:
        for other in other_units or (("length-mile", "mass-pound") if _METRIC.search(unit) else _EVERYDAY):
            if kind_of(unit) == kind_of(other) and SIZES.get(unit) and SIZES.get(other) and unit != other:
                yield SIZES[unit] / SIZES[other], 0.02 if kind_of(unit) == "duration" else 0.1


def _converts(side: Tally, number: Number, other: Number) -> bool:
    units, other_units = _units(number), _units(other)
    value, result = float(number.value), float(other.value)
    if (_DEGREES.match(number.after) or _DEGREES.match(other.after)) and not units & other_units:
        fahrenheit = -value if number.before.endswith(("-", "−", "–")) else value
        if abs(abs(fahrenheit - 32) / 1.8 - result) <= (1 if value < 250 else 10):  # ovens have round settings
            return True
    if _HEIGHT.match(number.after) and (1.4 < result < 2.3 or 140 < result < 230):
        return True
    if "mass-kilogram" in units and other.after.startswith("斤") and other.value == 2 * number.value:
        return True
    if _CENTS.match(number.after) and number.value == other.value * 100:
        return True
    if other_units and not units and number.after[:1] in ".,;)":  # "from 16 mph to 65."
        units = frozenset[str]().union(*(each.measure.units for each in side.numbers[:_OFTEN_A_WORD]))
    return any(abs(value * factor - result) <= share * result for factor, share in _factors(units, other_units))


def _is_conversion(old: Tally, lost: Number, new: Tally, added: Number) -> bool:
    """Rightly, into another unit or notation."""
    if added.digits.strip("9") == "" and len(added.digits) == lost.value > 2:  # "five nines" are 99.999 %
        return True
    return _converts(old, lost, added) or _converts(new, added, lost)


def _is_exchange(old: Tally, lost: Number, new: Tally, added: Number) -> bool:
    """Into another currency, at a rate that cannot be checked."""
    was, now = ({unit for unit in _units(number) if kind_of(unit) == "currency"} for number in (lost, added))
    return bool(was and now) and not was & now and not _are_alike(lost, added)


def _are_alike(lost: Number, added: Number) -> bool:
    """A slip of one digit, the same digits in another order, or the point in another place."""
    one, other = lost.digits, added.digits
    if one.strip("0") == other.strip("0") or sorted(one) == sorted(other):
        return True
    if len(one) > 1 and other.startswith(one):  # a range that lost its dash
        return True
    return max(len(one), len(other)) > 2 and OSA.distance(one, other) <= 1


def _is_change(old: Tally, lost: Number, new: Tally, added: Number) -> bool:
    """Two numbers that have nothing in common may each have a word for a counterpart."""
    if lost.is_on_the_hour or (added.is_on_the_hour and added.before.rstrip().endswith((":", "h", "."))):
        return lost.before.endswith((":", "h")) and added.before.endswith((":", "h"))
    if _are_alike(lost, added) or lost.name == added.name != "":
        return True
    if len(lost.name) > 3 and lost.value > _OFTEN_A_WORD >= added.value:
        return False  # as COVID-19 becomes a word
    if _BRACKET.search(added.before) and not _BRACKET.search(lost.before):
        return False  # a translator's gloss on the number before it
    if added.value > _OFTEN_A_WORD:
        return True
    if _MONTH.match(added.after) and len(new.numbers) > len(old.numbers):
        return False
    return abs(lost.place - added.place) * len(old.text) <= max(100, len(old.text) / 3)


def _counterpart(old: Tally, lost: Number, new: Tally, candidates: list[Number]) -> tuple[Kind | None, Number] | None:
    """Returns the number that stands in its place, and what is wrong with that, if anything."""
    ranked = sorted(candidates, key=lambda added: (not _are_alike(lost, added), abs(lost.place - added.place)))
    for kind, fits in ((None, _is_conversion), (CONVERTED, _is_exchange), (CHANGED, _is_change)):
        for added in ranked:
            if fits(old, lost, new, added):
                return kind, added
    return None


def _needs_digits(number: Number) -> bool:
    """Small and round numbers become words in every language, and so do names such as COVID-19."""
    return len(number.digits.strip("0")) >= 3 and not number.name


def _changed_numbers(old: Tally, new: Tally) -> Iterator[Defect]:
    pair_numbers(old, new)
    waiting, missing = new.left[::-1], list[Number]()
    for lost in old.left:
        candidates = waiting[-_MOST_CANDIDATES:]
        if found := _counterpart(old, lost, new, candidates):
            kind, added = found
            waiting[-_MOST_CANDIDATES:] = [each for each in candidates if each is not added]
            if kind:
                message = _MESSAGES[kind].format(old=lost.span.of(old.segment), new=added.span.of(new.segment))
                yield Defect(kind, *added.span, message, in_source=lost.span)
        elif _needs_digits(lost):
            missing.append(lost)
    # Said once, because findings with one place and kind are decided together.
    if missing:
        listed = ", ".join(number.span.of(old.segment) for number in missing[:_MOST_CANDIDATES])
        message = f"The translation does not have {listed} in digits."
        yield Defect(MISSING, *WHOLE_SEGMENT, message, in_source=missing[0].span)


@dataclass(frozen=True, eq=False)
class NumberCheck(SegmentCheck):
    kinds = (CHANGED, measures.UNIT, measures.SIGN, measures.POINT, measures.SWAPPED, measures.CODE, CONVERTED, MISSING)

    source_language: str = ""
    language: str = ""
    outlines: dict[str, Outline] = field(default_factory=dict, repr=False)  # by source, for all vendors

    def prepared(self, context: Context, delivered: Text) -> "NumberCheck":
        language = context.source_language
        outlines = context.cache.remember(context.source.text, "numbers", language, dict[str, Outline])
        return NumberCheck(language, context.language or "", outlines)

    def check(self, source: str, target: str) -> list[Defect]:
        if (outline := self.outlines.get(source)) is None:
            has_digits = _DIGIT.search(source)
            outline = self.outlines[source] = _outline(source, lexicon_of(self.source_language)) if has_digits else ()
        if not outline or _agree(outline, _outline(target, lexicon_of(self.language))):
            return []
        old, new = Tally(source, lexicon_of(self.source_language)), Tally(target, lexicon_of(self.language))
        defects = [*measures.changed_measures(old, new), *measures.changed_codes(old, new), *_changed_numbers(old, new)]
        return sorted(defects, key=lambda defect: defect.start)
