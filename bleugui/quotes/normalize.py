"""The normalization rules. Each looks at one segment alone, so a score is still a sum over segments."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from bleugui.model.characters import OTHER_DOUBLE, OTHER_SINGLE, STANDARD_DOUBLE, STANDARD_SINGLE
from bleugui.model.rules import BEYOND_QUOTES, EXTENDED, STANDARD, Rule, Rules
from bleugui.model.sieve import code_points, text_of
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement
from bleugui.quotes import marks as table
from bleugui.quotes.marks import Mark, Purpose, straight, with_inner_space
from bleugui.quotes.purposes import read_marks


class Cause(StrEnum):
    """What a replacement is put down to, when a gain is split."""

    DOUBLE = "double"
    SINGLE = "single"
    APOSTROPHE = "apostrophe"
    OTHER = "other"
    DASHES = "dashes"
    ELLIPSES = "ellipses"
    WIDTH = "width"

    @property
    def label(self) -> str:
        labels = {
            "double": "double quotes",
            "single": "single quotes",
            "apostrophe": "apostrophes",
            "other": "other marks and spacing",
            "width": "full-width forms",
        }
        return labels.get(self, self.value)


CAUSE_OF_RULE = {Rule.DASHES: Cause.DASHES, Rule.ELLIPSES: Cause.ELLIPSES, Rule.WIDTH: Cause.WIDTH}


_CHARACTERS = {
    Rule.DOUBLE: STANDARD_DOUBLE,
    Rule.SINGLE: STANDARD_SINGLE,
    Rule.OTHER: OTHER_DOUBLE + OTHER_SINGLE,
}
_FULL_WIDTH_SHIFT = 0xFEE0
_PLAIN_FORMS = {
    Rule.DASHES: dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    Rule.ELLIPSES: dict.fromkeys("\u2026\u22ef", "..."),
    Rule.WIDTH: {chr(point + _FULL_WIDTH_SHIFT): chr(point) for point in range(0x21, 0x7F)} | {"\u3000": " "},
}
_BY_NEIGHBOURS = frozenset({Rule.TYPED, Rule.SPACES})
_TYPED = re.compile("|".join(table.TYPED))


def rule_for(text: str) -> Rule | None:
    """The rule that replaces this mark; none for a straight one."""
    if table.is_stand_in(text):
        return Rule.ENTITIES if text.startswith("&") else Rule.TYPED
    return next((rule for rule, characters in _CHARACTERS.items() if text in characters), None)


def is_left_alone(mark: str, rules: Rules) -> bool:
    """Whether this mark is not straight, and stays so under these rules."""
    return rule_for(mark) not in (None, *rules) and mark not in _plain_forms(rules)


@lru_cache(maxsize=64)
def _plain_forms(rules: Rules) -> dict[str, str]:
    return {old: new for rule, forms in _PLAIN_FORMS.items() if rule in rules for old, new in forms.items()}


@lru_cache(maxsize=64)
def _has_plain_form(rules: Rules) -> re.Pattern[str]:
    return re.compile(f"[{''.join(_plain_forms(rules))}]")


@lru_cache(maxsize=64)
def _replaced_characters(rules: Rules) -> str:
    return "".join(characters for rule, characters in _CHARACTERS.items() if rule in rules)


@lru_cache(maxsize=64)
def _always_replaced(rules: Rules) -> re.Pattern[str]:
    """What these rules replace whatever its purpose."""
    patterns = [f"[{_replaced_characters(rules)}]"] if _replaced_characters(rules) else []
    patterns += [table.ENTITY.pattern] if Rule.ENTITIES in rules else []
    return re.compile("|".join(patterns) or "(?!)")


def _mark_changes(segment: str, rules: Rules) -> list[Replacement]:
    changes = {Replacement(m.start(), m.end(), straight(m[0])) for m in _always_replaced(rules).finditer(segment)}
    if Rule.SPACES in rules or (Rule.TYPED in rules and _TYPED.search(segment)):
        for mark in read_marks(segment):
            if Rule.TYPED in rules and mark.text in table.TYPED and mark.purpose is not Purpose.UNIT:
                changes.add(Replacement(mark.start, mark.end, straight(mark.text)))
            if Rule.SPACES in rules:
                start, end = with_inner_space(segment, mark, entities=False)
                spaces = Replacement(start, mark.start, ""), Replacement(mark.end, end, "")
                changes.update(space for space in spaces if space.start < space.end)
    return sorted(changes)


def spans_before(changes: Sequence[Replacement], length: int, spans: list[Span]) -> list[Span]:
    """Returns where the spans of a changed text were in the text, of this length, that the changes were made to."""
    if not changes:
        return spans
    starts, ends, position = list[int](), list[int](), 0  # for each character of the changed text
    for start, end, text in (*changes, Replacement(length, length, "")):
        starts += [*range(position, start), *[start] * len(text)]
        ends += [*range(position + 1, start + 1), *[end] * len(text)]
        position = max(position, end)
    return [Span(starts[start], ends[end - 1]) for start, end in spans]


def _combined(length: int, first: list[Replacement], second: list[Replacement]) -> list[Replacement]:
    """The changes to a text of this length that do what `first` does, and then `second` to the outcome."""
    if not first:
        return second
    spans = spans_before(first, length, [Span(change.start, change.end) for change in second])
    later = [Replacement(*span, change.text) for span, change in zip(spans, second, strict=True)]
    covered = {place for span in spans for place in range(*span)}
    return sorted([*later, *(change for change in first if change.start not in covered)])


def changes_in(segment: str, rules: Rules) -> list[Replacement]:
    """What the rules replace in a segment, in order."""
    if not rules & BEYOND_QUOTES:
        return _mark_changes(segment, rules)  # in one pass, which published scores depend on
    # Plain forms come first, since a full-width space or comma may be an inner space or part of a typed mark.
    forms = _plain_forms(rules)
    changes = [Replacement(m.start(), m.end(), forms[m[0]]) for m in _has_plain_form(rules).finditer(segment)]
    # Straightening can make a typed mark, as ‘‘ does, so it goes on until normalizing again would change nothing.
    while further := _mark_changes(apply_changes(segment, changes), rules):
        changes = _combined(len(segment), changes, further)
        if not rules & _BY_NEIGHBOURS:
            break
    return changes


def apply_changes(segment: str, changes: Iterable[Replacement]) -> str:
    """`changes` are in order. Two may share the space between their marks, as in an empty quotation."""
    pieces, position = [], 0
    for start, end, text in changes:
        pieces += [segment[position:start], text]
        position = max(position, end)
    return "".join(pieces) + segment[position:]


def normalize(segment: str, rules: Rules) -> str:
    return apply_changes(segment, changes_in(segment, rules))


def _replace_throughout(segments: Sequence[str], rules: Rules) -> Sequence[str]:
    """For rules that replace single characters. A few passes over one long string beat a call per segment."""
    joined = original = "\0".join(segments)
    for character in _replaced_characters(rules):
        if character in joined:
            joined = joined.replace(character, straight(character))
    if forms := _plain_forms(rules):
        points = code_points(joined)
        for character in forms.keys() & text_of(points[points >= ord(min(forms))]):
            joined = joined.replace(character, forms[character])
    if joined is original:
        return segments
    normalized = joined.split("\0")
    return normalized if len(normalized) == len(segments) else [normalize(segment, rules) for segment in segments]


def normalize_all(segments: Sequence[str], rules: Rules) -> Sequence[str]:
    if rules <= _CHARACTERS.keys() | BEYOND_QUOTES:
        return _replace_throughout(segments, rules)
    if rules & BEYOND_QUOTES:
        segments = _replace_throughout(segments, rules & BEYOND_QUOTES)
    return [normalize(segment, rules) if table.CANDIDATE.search(segment) else segment for segment in segments]


def causes_of(rules: Rules) -> list[Cause]:
    other = [Cause.OTHER] if rules & (EXTENDED - STANDARD) else []
    beyond = [cause for rule, cause in CAUSE_OF_RULE.items() if rule in rules]
    return [Cause.DOUBLE, Cause.SINGLE, Cause.APOSTROPHE, *other, *beyond]


def changes_by_cause(segment: str, rules: Rules, marks: Sequence[Mark]) -> list[tuple[Replacement, Cause]]:
    apostrophes = {mark.start for mark in marks if mark.purpose is Purpose.APOSTROPHE}

    def cause(change: Replacement) -> Cause:
        replaced = segment[change.start]
        if replaced in STANDARD_SINGLE:
            return Cause.APOSTROPHE if change.start in apostrophes else Cause.SINGLE
        if replaced in _plain_forms(rules) and rule_for(replaced) not in rules:
            return next(CAUSE_OF_RULE[rule] for rule, forms in _PLAIN_FORMS.items() if replaced in forms)
        return Cause.DOUBLE if replaced in STANDARD_DOUBLE else Cause.OTHER

    return [(change, cause(change)) for change in changes_in(segment, rules)]
