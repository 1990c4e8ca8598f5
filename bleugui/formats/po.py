"""Gettext PO files."""

import gettext
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import cast

from bleugui.formats import limits
from bleugui.formats.base import Content, Edit, FileColumn, InputFile, Patched, Unplaceable, WritableFormat
from bleugui.formats.decoding import Decoded, as_declared
from bleugui.formats.pieces import placed
from bleugui.formats.po_entries import PoEntry, entries_of, escaped, runs_of, text_of
from bleugui.formats.text_patch import Span, Splice, patch_text
from bleugui.model.column import FileEntry, Plural, PluralForm, Role
from bleugui.wording import distinct

_HEADER = re.compile(r'msgid\s*+""\s*+msgstr((?:\s*+"(?:[^"\\]++|\\.)*+")++)')
_CHARSET = re.compile(r"charset=([\w.:-]+)")
_LANGUAGE = re.compile(r"^Language:[ \t]*(\S+)", re.MULTILINE)
_RULE = re.compile(r"^Plural-Forms:.*?\bplural\s*=([^;\n]+)", re.MULTILINE)
_NUMBERS = (*range(1001), 1_000_000, 2_000_000)  # some languages have a form for millions
_PRINTF = re.compile(r"%%|%(?:\d+\$)?(\([^()]*\)|)[-+ #0']*+[\d.*]*+([hlLqjzt]*+.?)")
_BRACES = re.compile(r"\{\{|\{([^{}:!]*)()")
# By an entry's flag. The groups are a placeholder's name and its type.
_PLACEHOLDERS = {
    "c-format": _PRINTF,
    "python-format": _PRINTF,
    "php-format": _PRINTF,
    "javascript-format": _PRINTF,
    "python-brace-format": _BRACES,
    "csharp-format": _BRACES,
}
_OTHER_LINE_BREAKS = "Gettext demands that a translation starts and ends with a line break just where its source does."
_OTHER_PLACEHOLDERS = "The edit changes a placeholder such as %s, so gettext would refuse the file."


def _in_its_charset(decoded: Decoded) -> Decoded:
    """The header is looked at before the entries are parsed: in a wrong encoding, half a letter may be a backslash."""
    header = _HEADER.search(decoded.text)
    charset = header and _CHARSET.search(re.sub(r'"\s*"', "", header[1]))
    return as_declared(decoded, charset[1]) if charset else decoded


def _key(entry: PoEntry, keyword: str, decoded: Decoded) -> str:
    return text_of(entry.keys.get(keyword, []), decoded)


def _header_and_messages(decoded: Decoded) -> tuple[str, list[PoEntry]]:
    headers, messages = list[PoEntry](), list[PoEntry]()
    for entry in entries_of(decoded.text):
        is_message = any(start < end for key in ("msgctxt", "msgid") for start, end in entry.keys.get(key, ()))
        (messages if is_message else headers).append(entry)
    return text_of(headers[0].forms[0], decoded) if headers else "", messages


def _further_forms(entries: list[PoEntry]) -> list[tuple[int, int]]:
    """The row and the number of each plural form but an entry's first."""
    return [(row, number) for row, entry in enumerate(entries) for number in range(1, len(entry.forms))]


def _numbers_by_form(header: str) -> dict[int, set[int]]:
    """The numbers that each plural form serves. Without a sound rule, gettext takes that of English."""
    forms = [int(number != 1) for number in _NUMBERS]
    if rule := _RULE.search(header):
        with suppress(ValueError, ArithmeticError, SyntaxError):
            forms = list(map(gettext.c2py(rule[1].strip()), _NUMBERS))
    served: dict[int, set[int]] = {}
    for number, form in zip(_NUMBERS, forms, strict=True):
        served.setdefault(form, set()).add(number)
    return served


def _served(entry: PoEntry, numbers: set[int], decoded: Decoded) -> tuple[str, Plural | None]:
    """The source of the form that serves these numbers: Russian's first form, which also serves 21, has the plural."""
    singular = _key(entry, "msgid", decoded)
    if "msgid_plural" not in entry.keys:
        return singular, None
    plural = Plural(singular, _key(entry, "msgid_plural", decoded), len(numbers - {0}) <= 1)
    return singular if numbers - {0} == {1} else plural.plural, plural


def _obstacles(entries: list[PoEntry], header: str, numbers: dict[int, set[int]]) -> dict[int, FileEntry]:
    """Returns what keeps entries from shipping, by row. Only a header with a rule says how many forms there are."""
    found, needed = {}, max(numbers) + 1 if _RULE.search(header) else 0
    for row, entry in enumerate(entries):
        is_fuzzy = "fuzzy" in entry.flags.replace(",", " ").split()
        missing = max(needed - len(entry.forms), 0) if "msgid_plural" in entry.keys else 0
        if is_fuzzy or missing:
            found[row] = FileEntry(is_fuzzy, missing)
    return found


def _placeholders(pattern: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    found = [(match[1], match[2]) for match in pattern.finditer(text) if match[1] is not None]
    return sorted([*{each for each in found if each[0]}, *(each for each in found if not each[0])])


def _require_valid(new: str, known: list[str], flags: str) -> None:
    """An edit must not bring a fault that stops msgfmt. `known` are the entry's sources and its old translation."""
    if not new:
        return
    if (new[0] == "\n", new[-1] == "\n") not in [(text[0] == "\n", text[-1] == "\n") for text in known]:
        raise Unplaceable(_OTHER_LINE_BREAKS)
    for pattern in filter(None, (_PLACEHOLDERS.get(flag.strip()) for flag in flags.split(","))):
        if _placeholders(pattern, new) not in [_placeholders(pattern, text) for text in known]:
            raise Unplaceable(_OTHER_PLACEHOLDERS)


class Po(WritableFormat):
    def read(self, file: InputFile) -> Content:
        decoded = _in_its_charset(file.decoded)
        header, entries = _header_and_messages(decoded)
        numbers = _numbers_by_form(header)
        keys, ids, sources, targets, plurals = [], [], [], [], {}
        for row, entry in enumerate(entries):
            context, key = _key(entry, "msgctxt", decoded), _key(entry, "msgid", decoded)
            source, plural = _served(entry, numbers.get(0, set()), decoded)
            keys.append(key)
            ids.append(f"{context}|{key}" if context else key)
            sources.append(source)
            targets.append(text_of(entry.forms[0], decoded))
            if plural:
                plurals[row] = plural
        names, source_forms, target_forms = distinct(ids), [], []
        for row, number in _further_forms(entries):
            entry, name = entries[row], f"{names[row]}[{number}]"
            source, plural = _served(entry, numbers.get(number, set()), decoded)
            source_forms.append(PluralForm(row, name, source))
            target_forms.append(PluralForm(row, name, text_of(entry.forms[number], decoded), plural))
        longest = max((len(form.text) for form in (*source_forms, *target_forms)), default=0)
        limits.require(longest, limits.SEGMENT_CHARACTERS, "characters in a segment")
        declared = _LANGUAGE.search(header)
        language = declared[1] if declared else None
        columns = [
            FileColumn("source", sources, Role.SOURCE, further_forms=tuple(source_forms), sources=keys),
            FileColumn(
                "target",
                targets,
                None,
                language,
                further_forms=tuple(target_forms),
                plurals=plurals,
                entries=_obstacles(entries, header, numbers),
                sources=keys,
            ),
        ]
        return Content(columns, ids).decoded_as(decoded)

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        decoded = _in_its_charset(file.decoded)
        _, entries = _header_and_messages(decoded)
        places = [*((row, 0) for row in range(len(entries))), *_further_forms(entries)]

        def splices_for(row: int, edit: Edit) -> list[Splice]:
            if content.columns[column].role is Role.SOURCE:
                raise Unplaceable("A program finds its translations by their source text, so that is never changed.")
            own_row, number = places[row]
            entry = entries[own_row]
            old = text_of(entry.forms[number], decoded)
            known = [old, _key(entry, "msgid", decoded), _key(entry, "msgid_plural", decoded)]
            _require_valid(edit.text, list(filter(None, known)) or [edit.text], entry.flags)
            changes = placed(list(runs_of(entry.forms[number], decoded)), old, edit)
            return [(cast(Span, span), escaped(text)) for span, text in changes.items()]

        return patch_text(decoded, edits, splices_for)
