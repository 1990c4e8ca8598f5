"""Which numbers of a source and its translation are the same, however each is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from functools import partial

from bleugui.checks.numbers.lexicon import Lexicon
from bleugui.checks.numbers.reading import Number, numbers_in
from bleugui.checks.numbers.words import spelled_out
from bleugui.checks.prose import TAG, THING, masked

_HOUR = r"[ap]\.? ?m\b|h(?:\b|\d|eure|ora|od)|uhr|uur|o.clock|час|[時时点點시]"
_CLOCK = re.compile(rf"(?i)\d(?::\d\d|\s?(?:{_HOUR}))|\b0\d[03]0\b")
_MONTH = re.compile(r"\s?[月월]")
_WORD_OR_RANGE = re.compile(r"\s?(?:[^\W\d]|[-–~～〜])")
_DIGITS = re.compile(r"\d+")
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
_CENTURY = re.compile(r"(?i)\s?(?:世[纪紀]|세기)|(?:th|st|nd|rd)[ -]cent|\.\s?(?:Jahrh|Jh)")


class Tally:
    """A segment, and those of its numbers that have no counterpart yet."""

    def __init__(self, segment: str, lexicon: Lexicon) -> None:
        self.segment = segment
        # The numbers of addresses, tags, placeholders and code are for other checks.
        self.text = masked(segment).replace(TAG, "\n").replace(THING, "\n")
        self.numbers = numbers_in(self.text, lexicon)
        self.left = self.numbers

    def remove(self, numbers: Iterable[Number]) -> None:
        gone = set(numbers)
        self.left = [number for number in self.left if number not in gone]


Keys = Callable[[Number], Iterable[Hashable]]


def _pair_off(one: Tally, other: Tally, own_keys: Keys, other_keys: Keys) -> None:
    """Each number accounts for one other at most, so that a change to one of two equal numbers shows."""
    if not one.left or not other.left:
        return
    waiting, paired, taken = defaultdict[Hashable, list[Number]](list), [], set[Number]()
    for number in reversed(other.left):
        for key in other_keys(number):
            waiting[key].append(number)
    for number in one.left:
        for key in own_keys(number):
            while waiting[key] and waiting[key][-1] in taken:
                waiting[key].pop()
            if waiting[key]:
                taken.add(waiting[key].pop())
                paired.append(number)
                break
    one.remove(paired)
    other.remove(taken)


def _in_place(number: Number) -> Iterable[Hashable]:
    """Of equal numbers, those between the same neighbours belong together."""
    return [(number.value, number.before[-2:].strip(), number.after[:1])]


def _unless_padded(number: Number) -> Iterable[Decimal]:
    """017 is no short form of 2017."""
    return () if len(number.digits) > 2 and number.digits[0] == "0" and not number.parts else number.values


def _other_forms(number: Number, has_clock: bool) -> Iterable[Decimal]:
    """What the same thing is called on another clock, in another calendar, or in tenths."""
    value, before, after = number.value, number.before, number.after.lstrip()
    if has_clock and value < 13:
        yield from (value + 12, value - 12)
    if len(number.digits) == 4 and 1800 <= value < 2100 and not number.parts:
        yield from (value % 100, value + 543)  # a short year, and the Buddhist one
    if era := _ERAS.get(before.rstrip()[-2:]):
        yield value + era
    if _CENTURY.match(after):
        yield (value - 1) * 100
    if "半" in after[:3]:  # and a half, of an hour or a year
        yield from (value + Decimal("0.5"), value + Decimal("0.3"), value * 12 + 6)
    if value == 7 and before.endswith("24/"):
        yield Decimal(365)
    if _as_date(number) and number.parts[1] <= 12 and after.startswith("."):
        yield number.parts[0]  # beside the name of the month
    if after.startswith(("割", "成")):
        yield value * 10
    if after.startswith("折"):  # the share that is paid, in place of the discount
        yield 100 - (value * 10 if value < 10 else value)


def _pieces(number: Number, has_clock: bool) -> tuple[Decimal, ...]:
    if not number.parts and len(number.digits) in (3, 4) and not number.is_scaled and number.value < 2400 and has_clock:
        return divmod(number.value, 100)
    return number.parts


def _pair_pieces(one: Tally, other: Tally, has_clock: bool) -> None:
    """10.30 is 10:30, 3.4. is 4月3日, and 8.00 is 8 pm."""
    waiting, paired, taken = defaultdict[Decimal, list[Number]](list), [], []
    for number in other.left:
        waiting[number.value].append(number)
    for number in one.left:
        pieces = [piece for piece in _pieces(number, has_clock) if piece]
        if pieces and has_clock and not waiting[pieces[0]] and pieces[0] <= 24:
            pieces[0] += 12 if pieces[0] <= 12 else -12
        # Or else 500 would pass for 500,000.
        is_whole = len(pieces) > 1 or (has_clock and len(number.digits) < 5)
        if pieces and is_whole and all(len(waiting[piece]) >= count for piece, count in Counter(pieces).items()):
            paired.append(number)
            taken += [waiting[piece].pop() for piece in pieces]
    one.remove(paired)
    other.remove(taken)


def _as_time(number: Number) -> Iterable[Hashable]:
    return [(number.parts[0] % 12, number.parts[1])] if len(number.parts) == 2 and number.parts[0] <= 24 else []


def _as_date(number: Number) -> Iterable[Hashable]:
    """3/4 and 4.3. may be one day. The amounts 3.4 and 4.3 differ."""
    is_date = "/" in number.written or number.after.startswith(".")
    return [frozenset(number.parts)] if len(number.parts) == 2 and is_date and max(number.parts) <= 31 else []


def _as_slashed_date(number: Number) -> Iterable[Hashable]:
    return _as_date(number) if "/" in number.written else []


def _may_have_scale(number: Number) -> bool:
    """Whether a word follows it that is no unit."""
    units, size = number.lexicon.unit_at(number.after)
    return bool(_WORD_OR_RANGE.match(number.after)) and not (units and size > 2)


def _by_thousands(number: Number) -> Iterable[Decimal]:
    """With any word after it, in case that is a scale word of a language that is not known here."""
    is_bare = not number.is_scaled and _may_have_scale(number)
    is_indian = "\u0900" <= number.after.lstrip()[:1] < "\u0e00"  # where lakh and crore have many forms
    powers = (3, 5, 6, 7, 9) if is_indian else (3, 6, 9, 12)
    return [number.value * 10**power for power in powers] if is_bare else []


def _if_not_scaled(side: Tally, number: Number) -> Iterable[Decimal]:
    shares_scale = _may_have_scale(number) or any(each.is_scaled for each in side.numbers[:40])
    return number.values if shares_scale and not number.is_scaled else ()


def _if_scaled(number: Number) -> Iterable[Decimal]:
    return number.values if number.is_scaled else []


def _is_regrouped(one: list[Number], other: list[Number]) -> bool:
    """As a telephone number may be."""
    digits = "".join(number.digits for number in one)
    is_same = len(digits) > 6 and digits == "".join(number.digits for number in other)
    return is_same and len(one) != len(other)


def _spelled(numbers: list[Number], words: Counter[int]) -> list[Number]:
    """Those that one of the words stands for. The words are used up."""
    found = []
    for number in numbers:
        if number.value == (value := int(number.value)) and words[value]:
            words[value] -= 1
            found.append(number)
    return found


def _excuse_words(old: Tally, old_words: Counter[int], new: Tally, new_words: Counter[int]) -> None:
    """A word elsewhere in the segment does not excuse a number that has another one in its very place."""
    names = {number.name for number in old.left} & {number.name for number in new.left} - {""}
    lost = _spelled([number for number in old.left if number.name not in names], new_words)
    added = _spelled([number for number in new.left if number.name not in names], old_words)
    if len(old.left) == len(new.left) == 1 and not added:
        is_article = new.left[0].value == 1  # "a week" is 1週間
        letters_apart = abs(old.left[0].place - new.left[0].place) * len(old.text)
        if not is_article and letters_apart < max(5, len(old.text) / 10):
            return
    old.remove(lost)
    new.remove(added)


def _pair_equals(old: Tally, old_words: Counter[int], new: Tally, new_words: Counter[int]) -> None:
    # Months go first, or the 11 of "November 11" would be taken for that of 11月.
    for side, words in ((old, new_words), (new, old_words)):
        side.remove(_spelled([number for number in side.left if _MONTH.match(number.after)], words))
    before, after = (Counter(number.value for number in side.left) for side in (old, new))
    for side in (old, new):
        side.left = [number for number in side.left if before[number.value] != after[number.value]]
    for keys in (_in_place, lambda number: [number.value], lambda number: number.values):
        _pair_off(old, new, keys, keys)


def _pair_other_notations(old: Tally, new: Tally) -> None:
    has_clock = bool(_CLOCK.search(old.text) or _CLOCK.search(new.text))
    if has_clock:
        _pair_off(old, new, _as_time, _as_time)
    for one, other in ((old, new), (new, old)):
        _pair_pieces(one, other, has_clock)
        _pair_off(one, other, partial(_other_forms, has_clock=has_clock), _unless_padded)
        _pair_off(one, other, _as_slashed_date, _as_date)
        # The 5 of "5 to 6 million" may be written out as 5 million.
        _pair_off(one, other, lambda number: number.bare, partial(_if_not_scaled, other))
        _pair_off(one, other, _by_thousands, _if_scaled)
    if _is_regrouped(old.left, new.left):
        old.left = new.left = []


def pair_numbers(old: Tally, new: Tally) -> None:
    """Leaves in each only those numbers `left` that the other lacks."""
    before, after = (Counter(number.value for number in side.numbers) for side in (old, new))
    has_all = not before - after and not any(_MONTH.match(number.after) for number in new.numbers)
    if has_all or before == after or _is_regrouped(old.numbers, new.numbers):
        old.left = new.left = []
        return
    # A word stands for a number of the other side only if it has no word for a counterpart.
    was, now = spelled_out(old.text), spelled_out(new.text)
    old_words, new_words = was - now, now - was
    _pair_equals(old, old_words, new, new_words)
    if not old.left:
        return
    _pair_other_notations(old, new)
    _excuse_words(old, old_words, new, new_words)
    # What is left of a damaged handle or tag is for other checks.
    in_syntax = set(_DIGITS.findall(old.segment)) - set(_DIGITS.findall(old.text))
    new.remove([number for number in new.left if number.digits in in_syntax])
