"""The language that most of a Word document's text is tagged with, and whether its table has two."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, islice

import regex

from bleugui.formats.base import FileColumn
from bleugui.formats.docx.styles import Formatting
from bleugui.formats.role_words import role_of_heading
from bleugui.formats.tables.cell_texts import are_sentences, cell_size, is_value
from bleugui.locales import base_of, known_locale, scripts_of
from bleugui.model.column import Role

_EAST_ASIAN = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
_WESTERN = r"\p{Latin}\p{Cyrillic}\p{Greek}\p{Armenian}\p{Georgian}\p{Ethiopic}"
# The letters that each attribute of w:lang is for, and their weight: an ideograph says as much as a few letters.
_LETTERS = {
    "val": (rf"[{_WESTERN}]+", 1),
    "eastAsia": (rf"[{_EAST_ASIAN}]+", 3),
    "bidi": (rf"[^\P{{L}}{_WESTERN}{_EAST_ASIAN}]+", 1),
}
_SAMPLE = 40  # rows
_MOST_COLUMNS = 6
_LONGER = 2.2  # a translation is rarely so much longer than its source, as a description is than a name
_MIXED_SCRIPTS = {"Hans": ["Hani"], "Hant": ["Hani"], "Jpan": ["Hani", "Hira", "Kana"], "Kore": ["Hani", "Hang"]}


def _is_written_in(tag: str, letters: str) -> bool:
    if (locale := known_locale(tag)) is None:
        return False
    names = (name for script in scripts_of(locale) for name in _MIXED_SCRIPTS.get(script, [script]))
    with suppress(regex.error):  # a script that Unicode has no property for
        foreign = regex.sub("|".join(rf"\p{{Script={name}}}+" for name in names), "", letters)
        kana, hangul = (len(regex.findall(each, letters)) for each in (r"[\p{Hira}\p{Kana}]", r"\p{Hang}"))
        # These three share their ideographs, so only their own letters tell them apart.
        shown = "ko" if hangul > 0.1 * len(letters) else "ja" if kana > 0.1 * len(letters) else "zh"
        base = base_of(locale).replace("yue", "zh")
        return len(foreign) < len(letters) / 2 and (base not in ("ja", "ko", "zh") or base == shown)
    return False


def proofing_language(runs: Iterable[tuple[Formatting, str]]) -> str | None:
    """The tag of more than half of the letters, unless their script contradicts it."""
    texts = dict[tuple[str, ...], list[str]]()
    for formatting, text in runs:
        tags = formatting.languages
        # A script with no tag of its own takes the plain one, which counts only if it fits that script.
        own = tags.get("val", ""), tags.get("eastAsia") or tags.get("val", ""), tags.get("bidi") or tags.get("val", "")
        texts.setdefault(own, []).append(text)
    weights, letters = Counter[str](), dict[str, str]()
    for own_tags, pieces in texts.items():
        for tag, (pattern, weight) in zip(own_tags, _LETTERS.values(), strict=True):
            found = "".join(regex.findall(pattern, "".join(pieces)))
            weights[tag] += weight * len(found)
            letters[tag] = letters.get(tag, "") + found
    for tag, weight in weights.most_common(1):
        if weight > weights.total() / 2 and _is_written_in(tag, letters[tag]):
            return tag
    return None


def _samples(first: FileColumn, second: FileColumn) -> tuple[list[str], list[str]]:
    """The cells of the rows in which both columns have words, and not the same ones."""
    rows = zip(first.segments, second.segments, strict=True)
    worded = (row for row in rows if row[0].strip() != row[1].strip() and not any(map(is_value, row)))
    sample = list(islice(worded, _SAMPLE))
    return [row[0] for row in sample], [row[1] for row in sample]


def _are_translations(first: FileColumn, second: FileColumn) -> bool:
    from bleugui import identifier

    cells, others = _samples(first, second)
    text, other = (" ".join(cell[:120] for cell in each) for each in (cells, others))
    roles = {role_of_heading(column.name) for column in (first, second)}
    if Role.SOURCE in roles and not roles.isdisjoint((Role.REFERENCE, Role.SYSTEM)):
        # Such headings are believed unless sentences show one language, as under "Original" and "Output" they may.
        is_prose = len(cells) > 1 and are_sentences(cells) and are_sentences(others)
        return not is_prose or identifier.likeliest_language(text) != identifier.likeliest_language(other)
    shorter, longer = sorted(sum(map(cell_size, each)) for each in (cells, others))
    if not cells or longer > _LONGER * shorter:
        return False
    language, other_language = map(identifier.likeliest_language, (text, other))
    if language == other_language or (are_sentences(cells) and are_sentences(others) and shorter > 200):
        return language != other_language
    return bool(identifier.other_language(text, other_language) and identifier.other_language(other, language))


def differ_in_language(columns: Sequence[FileColumn]) -> bool:
    """Whether two columns of a table are in different languages, by their headings or else by their text."""
    texts = [column for column in columns if column.role is not Role.LABEL]
    if len({column.language for column in texts} - {None}) > 1:
        return True
    return any(_are_translations(first, second) for first, second in combinations(texts[:_MOST_COLUMNS], 2))
