"""Reading glossaries: TBX, MultiTerm XML, tables, tab text and lists of names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bleugui.errors import InputError
from bleugui.formats import xml
from bleugui.formats.base import InputFile
from bleugui.formats.delimited import Csv
from bleugui.formats.detect import detect, suffix_of
from bleugui.formats.limits import Unreadable
from bleugui.formats.reading import read_bytes
from bleugui.formats.role_words import role_of_heading, words_in
from bleugui.formats.spreadsheet import Workbook
from bleugui.formats.tables.headings import MOST_TITLE_ROWS, Row, filled_in, foreign_language_names, language_in
from bleugui.formats.text import PlainText, split_lines
from bleugui.locales import known_locale, locales
from bleugui.model.column import ReadOptions, Role
from bleugui.model.glossary import SOURCE, TARGET, Entry, Term

_ROOTS = ("martif", "tbx", "mtf")
_FORBIDDEN = re.compile(
    r"(?i)forbid|deprecat|supersed|obsolet|not\W?recommended|nonterm|do\W?n.?t\W?use|banned|prohibit|reject|verboten"
    r"|interdit"
)
_KEEP = re.compile(r"(?i)keep|\bdnt\b|do\W?n.?t\W?translate|(?:non|un)\W?translat")
_STATUS = re.compile(r"(?i)status|statut|estado|usage$|normative|term_info")
_MOST_WORDS = 8
_YES = ("true", "yes", "y", "x", "1", "ja")
_BESIDE_LANGUAGE = re.compile(r"(?i)\b(?:terms?|source|target|preferred|approved|translation|synonyms?)\b")
_LIST_HEADINGS = {"term", "terms", "name", "names", "product", "products", "brand", "brands"}
_SYNONYMS = re.compile(r"[;|\n；]| / ")


class Termbase(NamedTuple):
    entries: list[Entry]
    is_marked: bool  # it has what no translation has, such as TBX's elements or forbidden terms


def _locale(code: str) -> str:
    return known_locale(code) or _language_of(code) or code


def _is_forbidden(term: xml.Element) -> bool:
    """A note or a definition may well say "obsolete", so only a field that is called a status counts."""
    group = term.getparent()
    for field in () if group is None else group.iter():
        if _STATUS.search(field.get("type") or xml.name_of(field)) and _FORBIDDEN.search(field.text or ""):
            return True
    return False


def _concept(element: xml.Element) -> Entry:
    terms = []
    for section in element.iter("{*}langSet", "{*}langSec", "{*}languageGrp"):
        named = xml.child(section, "language")  # MultiTerm's
        code = section.get(f"{xml.XML}lang") or section.get("lang")
        if named is not None:
            code = named.get("lang") or named.get("type")
        for term in xml.descendants(section, "term"):
            if code and (text := " ".join("".join(map(str, term.itertext())).split())):
                terms.append(Term(_locale(code), text, _is_forbidden(term)))
    notes = (each for each in xml.descendants(element, "termNote") if each.get("type") == "translationNote")
    return Entry(tuple(terms), is_name=any(each.text == "no" for each in notes))


@cache
def _language_of(heading: str) -> str | None:
    """As in `de`, `Deutsch`, `German term`, `Portuguese (Brazil)` or memoQ's `English_United_States`."""
    words = _BESIDE_LANGUAGE.sub("", heading).strip(" :-_()") if len(heading) < 50 else ""
    if code := language_in(words) or foreign_language_names().get(words.casefold()):
        return known_locale(code)
    first, *rest = re.split(r"[\s_(),]+", words)
    if not rest or words_in(heading) & {"def", "definition", "note", "notes", "comment", "example", "context"}:
        return None
    named = (code for code, name in locales().items() if words_in(name) == words_in(words))
    is_region = heading.count("_") or "(" in heading
    return next(named, None) or known_locale(language_in(heading) or (language_in(first) if is_region else None))


class _Layout(NamedTuple):
    """What a table's columns hold, by their places."""

    languages: dict[int, str]
    banned: set[int]  # those of the languages whose terms are all forbidden
    statuses: dict[int, str]  # each one's heading


def _layout(header: Row) -> _Layout:
    layout = _Layout({}, set(), {})
    for place, heading in enumerate(cell.strip() for cell in header):
        role = role_of_heading(_BESIDE_LANGUAGE.sub("", heading).strip() or heading, strict=True)
        if _FORBIDDEN.search(heading) and layout.languages:
            named = (_language_of(word.strip("()")) for word in heading.split() if not _FORBIDDEN.search(word))
            layout.languages[place] = next(filter(None, named), [*layout.languages.values()][-1])
            layout.banned.add(place)
        elif _STATUS.search(heading) or _KEEP.search(heading):
            layout.statuses[place] = heading
        elif language := _language_of(heading):
            layout.languages[place] = language
        elif role is Role.SOURCE or words_in(heading) in ({"term"}, {"terms"}, {"source", "term"}):
            layout.languages[place] = TARGET if SOURCE in layout.languages.values() else SOURCE
        elif role in (Role.SYSTEM, Role.REFERENCE) or words_in(heading) >= {"target", "term"}:
            layout.languages[place] = TARGET
    for place, heading in enumerate(header[1:], 1):  # languages among codes, and elsewhere numbers or a machine
        if heading in ("id", "no", "mt") and layout.languages.get(place - 1) == header[place - 1]:
            layout.languages[place] = _locale(heading.strip())
    return layout


def _entry(row: Row, layout: _Layout) -> Entry:
    cells = dict(enumerate(row))
    banned, is_name = set[int](), False
    for place, heading in layout.statuses.items():
        value = cells.get(place, "").strip()
        is_name |= bool(_KEEP.search(heading if value.casefold() in _YES else value))
        if _FORBIDDEN.search(value):
            # memoQ has a status after each term. A single one is about the row, whichever column is the source.
            before = [each for each in layout.languages if each < place]
            is_per_term = any(min(layout.statuses) < each < max(layout.statuses) for each in layout.languages)
            banned.update(before[-1:] if is_per_term else layout.languages)
    terms: list[Term] = []
    for place, language in layout.languages.items():
        text = cells.get(place, "")
        if place in layout.banned and text.strip().casefold() in (*_YES, "false", "no", "n", "0", "nein"):
            if text.strip().casefold() in _YES:
                terms = [term._replace(is_forbidden=True) for term in terms]
            continue
        for synonym in _SYNONYMS.split(text):
            if synonym := " ".join(synonym.split()):
                terms.append(Term(language, synonym, place in banned or place in layout.banned))
    return Entry(tuple(terms), is_name)


def _names(cells: Sequence[str]) -> list[Entry]:
    if cells and (words_in(cells[0]) <= _LIST_HEADINGS or _KEEP.match(cells[0]) or _language_of(cells[0])):
        cells = cells[bool(words_in(cells[0])) :]
    return [Entry((Term(SOURCE, " ".join(cell.split())),), is_name=True) for cell in cells]


def _table_entries(table: Sequence[Row]) -> list[Entry]:
    rows = [row for row in table if (cells := filled_in(row)) and not (row[0][:1] == "#" and len(cells) == 1)]
    if all(len(filled_in(row)) == 1 for row in rows):
        return _names([filled_in(row)[0] for row in rows])
    for place, row in enumerate(rows[:MOST_TITLE_ROWS]):
        layout = _layout(row)
        fields = len(layout.statuses) + sum(
            role_of_heading(cell) is Role.LABEL for cell in row if not _STATUS.search(cell)
        )
        has_fields = len(layout.languages) == 1 and 0 < fields == len(filled_in(row)) - 1
        if len(set(layout.languages.values())) > 1 or has_fields:
            entries = [_entry(each, layout) for each in rows[place + 1 :]]
            if has_fields:  # names, with remarks on them
                return [each._replace(is_name=not each.terms[0].is_forbidden) for each in entries if each.terms]
            return entries
    return _entries_without_headings(rows)


def _entries_without_headings(rows: Sequence[Row]) -> list[Entry]:
    """The source and the target stand side by side, perhaps after a number and before a status."""
    first = min(next(place for place, cell in enumerate(row) if cell.strip()) for row in rows)
    first += all(row[first].strip().isdigit() for row in rows if row[first:])
    is_status = re.compile(r"(?i)\s*(?:required|forbidden|keep|)\s*").fullmatch
    statuses = {first + 2: ""} if all(is_status("".join(row[first + 2 : first + 3])) for row in rows) else {}
    layout = _Layout({first: SOURCE, first + 1: TARGET}, set(), statuses)
    return [_entry(row, layout) for row in rows]


def _tables(file: InputFile) -> Iterator[Sequence[Row]]:
    entry, file = detect(file)
    reader = entry.load()
    if isinstance(reader, Workbook):
        yield from reader.stored_sheets(file).values()
    elif isinstance(reader, Csv | PlainText):
        # Tab text has a comment in some rows only, so its rows are not as regular as a table's must be.
        has_tabs = file.options.separator is None and "\t" in file.head and file.suffix != ".csv"
        if has_tabs or isinstance(reader, Csv):
            options = replace(file.options, separator="tab") if has_tabs else file.options
            yield Csv().stored_rows(replace(file, options=options))
        else:
            yield [[line] for line in split_lines(file.decoded.text)]
    else:
        columns = reader.read(file).columns
        header = [each.language or (SOURCE if each.role is Role.SOURCE else TARGET) for each in columns]
        yield [header] * (len(columns) > 1) + list(map(list, zip(*(each.segments for each in columns), strict=False)))


def _entries_of_tables(file: InputFile) -> list[Entry]:
    """Beside a sheet with languages, one without them is a cover or a legend."""
    tables = [_table_entries(table) for table in _tables(file)]
    named = [own for own in tables if own and own[0].terms and own[0].terms[0].language != SOURCE]
    return [entry for own in named or sorted(tables, key=len)[-1:] for entry in own]


def is_termbase(path: Path) -> bool:
    """Whether it is TBX or MultiTerm XML, even if it is damaged."""
    try:
        return suffix_of(path) == ".tbx" or InputFile(read_bytes(path)).root_tag in _ROOTS
    except (InputError, Unreadable):
        return False


def read_glossary(path: Path, options: ReadOptions) -> Termbase:
    """Raises `InputError` with the file's name and the cause."""
    try:
        file = InputFile(read_bytes(path), suffix_of(path), options)
        if is_xml := file.root_tag in _ROOTS:
            root = xml.parse(file.decoded)
            entries = list(map(_concept, root.iter("{*}termEntry", "{*}conceptEntry", "{*}conceptGrp")))
        elif file.suffix == ".tbx" or (file.root_tag and file.suffix == ".xml"):
            raise Unreadable("it is neither TBX nor MultiTerm XML, or is damaged in its first lines.")
        else:
            entries = _entries_of_tables(file)
        if not (entries := [entry for entry in entries if entry.terms]):
            raise Unreadable("it holds no terms.")
        if not is_xml and 4 * sum(entry.terms[0].text.count(" ") >= _MOST_WORDS for entry in entries) > len(entries):
            raise Unreadable("it holds sentences, not terms.")
    except Unreadable as error:
        raise InputError(f"{path}: the glossary cannot be read: {error}") from error
    has_statuses = any(each.is_name for each in entries) and not all(each.is_name for each in entries)
    has_statuses = has_statuses or any(term.is_forbidden for entry in entries for term in entry.terms)
    return Termbase(entries, is_xml or has_statuses or "Term_Info" in file.head)
