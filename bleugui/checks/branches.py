"""The branches of a plural in an ICU message, of which a reader sees one at a time."""

import re
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata

from bleugui.locales import base_of
from bleugui.model.spans import Span

_HEAD = re.compile(r"\{\s*+[\w.]++\s*+,\s*+(?:plural|selectordinal)\s*+,(?:\s*+offset:\s*+\d++)?")
FORMS = ("zero", "one", "two", "few", "many", "other")
_SELECTOR = re.compile(r"\s*+(=\d++|\w++)\s*+\{")
_UNSEEN = re.compile(r"(?:=\d++|zero|one|two|few|many)\s*+\{\s*+\}")
_BRACE = re.compile(r"[{}]")
_MOST_PLURALS = 20


class Branch(NamedTuple):
    selector: str  # such as `=0`, `one` or `other`
    span: Span  # what is between its braces


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return None


def plurals_in(text: str) -> list[list[Branch]]:
    """The branches of each plural."""
    plurals = []
    for head in list(_HEAD.finditer(text))[:_MOST_PLURALS]:
        branches, position = [], head.end()
        while (selector := _SELECTOR.match(text, position)) and (end := _closing_brace(text, selector.end())):
            branches.append(Branch(selector[1], Span(selector.end(), end)))
            position = end + 1
        plurals.append(branches)
    return plurals


def selectors_of(plurals: list[list[Branch]]) -> list[str]:
    return list(dict.fromkeys(branch.selector for branches in plurals for branch in branches))


@cache
def numbers_by_selector(language: str) -> dict[str, list[int]]:
    """Returns the numbers up to 200 that each plural form serves, by CLDR. An unknown language has no forms."""
    served: dict[str, list[int]] = {}
    if localedata.exists(code := base_of(language) or "-"):
        rule = Locale(code).plural_form
        for number in range(201):
            served.setdefault(rule(number), []).append(number)
    return served


def may_spell_number(selector: str, language: str) -> bool:
    """Whether such a branch is for one number only, and so may say it in words. Russian's `one` also serves 21."""
    numbers = numbers_by_selector(language).get(selector, ())
    return selector not in ("few", "many", "other") and len({*numbers} - {0}) <= 1


def general_form(text: str) -> str:
    """Returns it with only the branch `other` of each plural, since each language has its own number of them."""
    if "{" not in text or not (plurals := plurals_in(text)):
        return text
    return _UNSEEN.sub("", blanked(text, unseen(plurals, "other")))


def unseen(plurals: list[list[Branch]], selector: str) -> list[Span]:
    """The branches that do not show for this selector. Where a plural does not have it, `other` shows."""
    spans: list[Span] = []
    for branches in plurals:
        shown = selector if any(branch.selector == selector for branch in branches) else "other"
        spans += (branch.span for branch in branches if branch.selector != shown)
    return spans


def blanked(text: str, spans: list[Span]) -> str:
    """With spaces in place of these spans, so that all else stays where it is."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
