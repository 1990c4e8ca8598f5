"""Numbers whose digits were kept, but whose unit, currency, sign, decimal point or product code was not."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import OSA

from bleugui.checks.numbers.lexicon import Units, kind_of
from bleugui.checks.numbers.matching import Tally
from bleugui.checks.numbers.reading import Number
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import Span

UNIT = Kind("numbers", "unit", "Changed unit", "A number has another unit or currency.", Severity.MAJOR)
SIGN = Kind("numbers", "sign", "Changed sign", "A minus sign was lost or added.", Severity.MAJOR)
POINT = Kind("numbers", "point", "Separator kept", "A separator means something else in this language.", Severity.MAJOR)
SWAPPED = Kind("numbers", "swapped", "Swapped numbers", "Two numbers have changed places.", Severity.MAJOR)
CODE = Kind("numbers", "code", "Changed code", "A product code differs from the source's.", Severity.MAJOR)

MINUS_SIGNS = frozenset("-−–－")
DIFFERS = "The source has {old}, but the translation has {new}."
_CODE = re.compile(
    r"(?<![A-Za-z\d-])(?=[A-Z-]{0,20}\d)(?:[A-Z]|\d{2,20}+(?=-?[A-Z]{1,9}+[-\d]|-[A-Z]))[A-Z\d]{0,20}+(?:-[A-Z\d]{1,20}+(?![a-zß-ɏ])){0,6}(?:(?<=\d)[a-z])?(?![a-zß-ɏ])"
)
_MINUS = re.compile(r"(?:^|(?<=[^\d\s.,)%°-]\s)|(?<=[(=:：（、\u3040-\u9fff]))[-−–－][$€£]?\Z")
_ANY_MINUS = re.compile(
    r"(?i)[-−–—－‐‑ー▲△]\s?\D?\Z|\(\D?\Z|m[iíī]+nus|\bm[eoí]+[ni]+[os]s?\b|\bmin\b|м[иі]нус|negat|below|\bunter|ниже|нижче"
    r"|мороз|bajo|sotto|dessous|abaixo|under|eksi|μείον|âm|マイナス|氷点下|零下|[负負]|영하|마이너스|ลบ|سالب|تحت|מינוס"
)
_OF_OR_TO = re.compile(r" (?:of|to|von|bis|sur|à|de|a|di|van|tot|av|till?|z|do|из|до|з) ")
_JOINT = re.compile(r"\W{0,3}(?:[^\W\d]{1,4}\W{1,3})?")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_MIXED_UP = ({"mass", "volume"}, {"electric", "power"})  # kinds that a dose or a rating may mix up
# Everyday words do not tell these apart.
_VARIETY = re.compile(r"^\w+-(?:fluid-|nautical-)?|-imperial|-scandinavian|(?<=ton)ne")
_MOST_NUMBERS = 40  # keeps a table of numbers from taking quadratic time


def _differ(one: Units, other: Units) -> bool:
    """Whether they surely name two units of one kind."""
    if {_VARIETY.sub("", unit) for unit in one} & {_VARIETY.sub("", unit) for unit in other}:
        return False
    kinds, other_kinds = set(map(kind_of, one)), set(map(kind_of, other))
    return bool(kinds & other_kinds) or bool(
        kinds and other_kinds and any(kinds | other_kinds <= each for each in _MIXED_UP)
    )


def _is_negative(side: Tally, number: Number) -> bool:
    """A dash at the start of a line may be that of a list, and one before a discount is said in words."""
    before = number.before
    if before.rstrip("$€£")[-1:] not in MINUS_SIGNS:
        return False
    kinds = set(map(kind_of, number.measure.units))
    if not _MINUS.search(before) or "concentr" in kinds or (len(before) == 1 and "temperature" not in kinds):
        return False
    ends = (each.measure.span.end for each in side.numbers[:_MOST_NUMBERS])
    return number.span.start - 2 not in ends  # or else it joins a range: 5 kg -10 kg


def _lacks_minus(number: Number) -> bool:
    return not (_ANY_MINUS.search(number.before) or _ANY_MINUS.search(number.after + " . ."))


def _defect(kind: Kind, old: Tally, was: Span, new: Tally, now: Span, message: str = DIFFERS) -> Defect:
    return Defect(kind, *now, message.format(old=was.of(old.segment), new=now.of(new.segment)), in_source=was)


def _fault(old: Tally, was: Number, new: Tally, now: Number) -> Defect | None:
    """Of two numbers with one value."""
    theirs, own = was.measure, now.measure
    if _differ(theirs.units, own.units):
        return _defect(UNIT, old, theirs.span, new, own.span)
    if _is_negative(old, was) and _lacks_minus(now):
        return _defect(SIGN, old, Span(was.span.start - 1, was.span.end), new, now.span)
    if own.units and _is_negative(new, now) and _lacks_minus(was):
        return _defect(SIGN, old, was.span, new, Span(now.span.start - 1, now.span.end))
    written, points = was.written, {was.lexicon.point, now.lexicon.point}
    if points == {".", ","} and written == now.written and _AMBIGUOUS.fullmatch(written):
        if now.lexicon.point in written:
            message = "{new} is a decimal in the language of the translation, but a whole number in the source."
            return _defect(POINT, old, was.span, new, now.span, message)
        if theirs.units and "." in written:
            message = "{new} is a decimal in the source, but a whole number in the language of the translation."
            return _defect(POINT, old, was.span, new, now.span, message)
    return None


def _pairs(old: Tally, new: Tally) -> list[tuple[Number, Number]]:
    """Returns the numbers that both have equally often. Equal ones are paired by their units, or else in order."""
    theirs, own = old.numbers[:_MOST_NUMBERS], new.numbers[:_MOST_NUMBERS]
    before, after = (Counter(number.value for number in numbers) for numbers in (theirs, own))
    pairs = []
    for value in (value for value in before if before[value] == after[value]):
        one = sorted((each for each in theirs if each.value == value), key=lambda each: _is_negative(old, each))
        other = sorted((each for each in own if each.value == value), key=lambda each: _is_negative(new, each))
        for was in list(one) if len(one) > 1 else ():
            if now := next((each for each in other if was.measure.units & each.measure.units), None):
                one.remove(was)
                other.remove(now)
                pairs.append((was, now))
        pairs += zip(one, other, strict=True)
    return pairs


def _is_date(number: Number) -> bool:
    """Many languages name the year or the day with the word for that span of time."""
    return 1800 <= number.value < 2100 or number.after.lstrip().startswith(tuple("年月日년월일"))


def _are_joined(one: Number, other: Number) -> bool:
    """Whether they may share a unit, as in "5 to 10 kg"."""
    first, second = sorted((one.span, other.span))
    return _JOINT.fullmatch(one.prose, first.end, second.start) is not None


def _swap(old: Tally, new: Tally, pairs: list[tuple[Number, Number]]) -> Defect | None:
    """A unit that stands at one number in the source and at another one in the translation."""
    for was, kept in pairs:
        lost = was.measure.units
        if not lost or lost & kept.measure.units:
            continue
        for other, now in pairs:
            is_moved = lost & now.measure.units and not lost & other.measure.units and other.value != was.value
            if is_moved and not (_is_date(now) or _are_joined(was, other) or _are_joined(now, kept)):
                message = f"{DIFFERS} Two numbers seem to be swapped."
                return _defect(SWAPPED, old, was.measure.span, new, now.measure.span, message)
    return None


def _reversal(old: Tally, new: Tally, pairs: list[tuple[Number, Number]]) -> Defect | None:
    """The two ends of "2 of 5" or "5 to 10". Languages that name the whole first join them with an ending."""
    for (first, first_now), (second, second_now) in pairwise(pairs):
        if (
            first.value < second.value
            and _OF_OR_TO.fullmatch(old.text, first.span.end, second.span.start)
            and (_OF_OR_TO.fullmatch(new.text, second_now.span.end, first_now.span.start))
        ):
            was, now = Span(first.span.start, second.span.end), Span(second_now.span.start, first_now.span.end)
            return _defect(SWAPPED, old, was, new, now)
    return None


def changed_measures(old: Tally, new: Tally) -> list[Defect]:
    pairs = _pairs(old, new)
    if swap := _swap(old, new, pairs) or _reversal(old, new, pairs):
        return [swap]
    return [fault for was, now in pairs if (fault := _fault(old, was, new, now))]


def codes_of(text: str) -> tuple[str, ...]:
    return tuple(_CODE.findall(text))


def _is_slip(one: str, other: str) -> bool:
    """A small letter that is added may be an ending, and two letters of a short code change places in translation."""
    if len(one) != len(other) and (one + other).upper() != one + other:
        return False
    return (
        OSA.distance(one, other) == 1
        and one.lower() != other.lower()
        and (len(one) > 4 or sorted(one) != sorted(other))
    )


def changed_codes(old: Tally, new: Tally) -> Iterator[Defect]:
    """One letter differs. An abbreviation that is translated, such as Q3 or FY2020, is shorter or differs more."""
    theirs, own = (list(_CODE.finditer(side.text))[:_MOST_NUMBERS] for side in (old, new))
    for was in (each for each in theirs if len(each[0]) >= 4 and each[0] not in new.text):
        for now in (each for each in own if each[0] not in old.text):
            one, other = was[0].replace("-", ""), now[0].replace("-", "")
            if _is_slip(one, other) and re.findall(r"\d", one) == re.findall(r"\d", other):
                yield _defect(CODE, old, Span(*was.span()), new, Span(*now.span()))
                break
