"""The styles that each language accepts."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from bleugui.errors import SettingsError
from bleugui.files import resource
from bleugui.locales import base_of, cldr, is_only_a_code, known_locale, locales, refuse_language_without_marks
from bleugui.model.style import Style
from bleugui.wording import nearest

STRAIGHT = Style("straight", "Straight marks", '""', "''", apostrophe="'")


@cache
def _in_use() -> dict[str, dict[str, Any]]:
    return tomllib.loads(resource("styles", "in-use.toml").read_text(encoding="utf-8"))


def other_styles(style: Style) -> list[Style]:
    """Those that are no fault beside this one. Straight marks are never among them, being what a keyboard gives."""
    if not style.language:
        return []
    others = []
    for other in accepted_styles(style.language):
        # With the same outer marks, only another nested pair is a choice. A missing space is a slip.
        is_variant = other.nested not in (style.outer, style.nested) and bool(other.space) == bool(style.space)
        if other.outer != STRAIGHT.outer and (other.outer != style.outer or is_variant):
            others.append(other)
    return others


@cache
def accepted_styles(locale: str) -> tuple[Style, ...]:
    """The locale's own style first."""
    code, outer, nested, label = cldr()[locale.lower()]
    table = dict(_in_use().get(code) or _in_use().get(base_of(code), {}))
    others = table.pop("also", {})
    base = {"name": code, "label": label, "outer": outer, "nested": nested} | table
    records = [base, *(base | changes | {"name": f"{code}-{key}"} for key, changes in others.items())]
    styles: dict[tuple[str, str, str], Style] = {}
    for style in map(Style.from_record, records):
        styles.setdefault((style.outer, style.nested, style.space), style)
    return tuple(styles.values())


@cache
def built_in_styles() -> tuple[Style, ...]:
    return (STRAIGHT, *(style for locale in locales() for style in accepted_styles(locale)))


def find_style(name: str, house_styles: Iterable[Style] = ()) -> Style:
    styles = [*house_styles, *built_in_styles()]
    for style in styles:
        if style.name.casefold().replace("_", "-") == name.casefold().replace("_", "-"):
            return style
    if (locale := known_locale(name)) and is_only_a_code(name):
        return accepted_styles(locale)[0]
    refuse_language_without_marks(name)
    raise SettingsError(f"Unknown style {name!r}. Did you mean {nearest(name, {s.name: s.label for s in styles})}?")
