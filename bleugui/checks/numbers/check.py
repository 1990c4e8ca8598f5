"""Numbers that differ from the source's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bleugui.checks.base import Context, SegmentCheck
from bleugui.checks.numbers import measures
from bleugui.checks.numbers.changes import are_alike, distance, is_change, is_conversion, is_exchange
from bleugui.checks.numbers.lexicon import Lexicon, Units, lexicon_of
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
        units = lexicon.currency_before(before)[0] | lexicon.unit_at(segment[end + size : end + size + 24])[0]
        is_code = before.rstrip("-")[-1:].isupper() or after.lstrip("-")[:1].isupper()
        codes = measures.codes_of(segment) if is_code and len(outline) < _MOST_CANDIDATES else []
        is_negative = before.rstrip("$€£")[-1:] in measures.MINUS_SIGNS and not _JOINED.search(before)
        outline.append(((digits, scale, codes, is_negative), units))
    return outline


def _agree(old: Outline, new: Outline) -> bool:
    """A unit may go unrecognised on one side, unless another number has gained one."""
    if [written for written, _ in old] != [written for written, _ in new]:
        return False
    unlike = [(was, now) for (_, was), (_, now) in zip(old, new, strict=True) if not was & now]
    return not (any(was for was, _ in unlike) and any(now for _, now in unlike))


def _counterpart(old: Tally, lost: Number, new: Tally, candidates: list[Number]) -> tuple[Kind | None, Number] | None:
    """Returns the number that stands in its place, and what is wrong with that, if anything."""
    ranked = sorted(candidates, key=lambda added: (not are_alike(lost, added), distance(old, lost, new, added)))
    for kind, fits in ((None, is_conversion), (CONVERTED, is_exchange), (CHANGED, is_change)):
        for added in ranked:
            if fits(old, lost, new, added):
                return kind, added
    return None


def _needs_digits(old: Tally, number: Number) -> bool:
    """Small and round numbers become words in every language, and so do names such as COVID-19."""
    return len(number.digits.strip("0")) >= 3 and not old.name(number)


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
        elif _needs_digits(old, lost):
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
        theirs, own = lexicon_of(self.source_language), lexicon_of(self.language)
        old, new = Tally(source, theirs), Tally(target, own)
        defects = [*measures.changed_measures(old, new), *measures.changed_codes(old, new), *_changed_numbers(old, new)]
        return sorted(defects, key=lambda defect: defect.start)
