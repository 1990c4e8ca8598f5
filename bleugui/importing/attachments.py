"""Telling the files that go with the translations from the translations themselves."""

import re
from collections.abc import Iterable, Sequence

from bleugui.errors import InputError
from bleugui.formats.base import ParsedFile
from bleugui.formats.tables.cell_texts import cell_size
from bleugui.formats.tables.headings import MOST_TITLE_ROWS
from bleugui.formats.tables.ratings import holds_ratings
from bleugui.formats.tables.replies import holds_replies
from bleugui.importing.given import Attachment
from bleugui.importing.incoming import Incoming
from bleugui.importing.name_parts import is_glossary_name
from bleugui.importing.placement import Placement
from bleugui.model.column import Column, Role
from bleugui.model.glossary import Entry

_FORMATS = ("csv", "tsv", "xlsx", "xls", "ods", "text", "excel-text")
_SAMPLE, _LONGEST = 300, 60
_NO_TERM = re.compile(r"[!?:…。！？]$|\w \w.*\w{3}\.$|[%{<]\S")
_MOSTLY = 0.8


def _are_terms(cells: Sequence[str]) -> bool:
    texts = list(filter(None, map(str.strip, cells[:_SAMPLE])))
    short = [text for text in texts if len(text) <= _LONGEST and text.count(" ") < 6]
    if not texts or len(short) < _MOSTLY * len(texts):
        return False
    return sum(cell_size(text) <= _LONGEST and not _NO_TERM.search(text) for text in short) >= _MOSTLY * len(texts)


def _may_hold_terms(parsed: ParsedFile) -> bool:
    if parsed.format not in _FORMATS:
        return False
    if len(parsed.columns) == 1:  # or tab text, whose rows differ in length
        return _are_terms([segment.partition("\t")[0] for segment in parsed.columns[0].segments[:_SAMPLE]])
    texts = [each for each in parsed.columns if each.role is not Role.LABEL]
    return sum(_are_terms(each.segments) for each in texts) >= min(len(texts), 2)


def _headings(file: Incoming) -> list[str]:
    return [column.name for column in file.columns]


def _is_rival(file: Incoming, other: Incoming) -> bool:
    """Whether it is another vendor's translation of a glossary, and not a copy, or the glossary of another language."""
    is_alike = _headings(file) == _headings(other)
    is_copy = [each.segments for each in file.columns] == [each.segments for each in other.columns]
    return is_alike and not is_copy and file.given.path.parent != other.given.path.parent


def _translates(words: Sequence[str], texts: Iterable[Sequence[str]], *, is_named: bool) -> bool:
    """Whether these first cells are the segments of a text. Only an unnamed file may be a small part of one."""
    own = set(words)
    for text in texts:
        shared = len(own.intersection(text))
        if 2 * shared >= max(len(own), len(text)) or (not is_named and shared >= _MOSTLY * len(own)):
            return True
    return False


def _are_names_in(words: Sequence[str], sources: Iterable[Sequence[str]]) -> bool:
    """A translation's lines are not found in the source, and a list of names is."""
    text, names = "\n".join(segment for each in sources for segment in each[:5000]), words[:_SAMPLE]
    return 3 * sum(name in text for name in names) >= len(names)


def _has_columns_of_translations(columns: Sequence[Column]) -> bool:
    """A reference, a source with ids, or more texts that name no language than a glossary has."""
    if any(each.role is Role.REFERENCE or (each.ids and each.role is Role.SOURCE) for each in columns):
        return True
    return sum(each.role is not Role.LABEL and not each.language for each in columns) > 3


def _reads_as_glossary(file: Incoming, entries: Sequence[Entry], others: Sequence[Incoming], has_prose: bool) -> bool:
    """Terms are in lower case, as labels are not. A translation has ids, headings for roles, or others like it."""
    columns = file.columns
    if _has_columns_of_translations(columns):
        return False
    in_lower_case = sum(entry.terms[0].text[0].islower() for entry in entries)
    languages = {term.language for term in entries[0].terms}
    if 2 * in_lower_case > len(entries) and len(languages) > 1:
        return True
    has_sibling = len(columns) > 1 and any(_headings(other) == _headings(file) for other in others)
    return has_prose and not has_sibling and not any(each.role in (Role.SOURCE, Role.SYSTEM) for each in columns)


def _texts_beside(
    file: Incoming, others: Sequence[Placement], loaded: Sequence[Placement]
) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    """Returns all the texts that it might translate, and the sources among them."""
    texts: list[Sequence[str]] = [segments for each in loaded for segments in (each.segments, each.own_source)]
    sources: list[Sequence[str]] = [each.own_source for each in loaded]
    is_named = is_glossary_name(file.given.path)
    for other in others:
        if other.role or not (is_named and is_glossary_name(other.path)) or _is_rival(file, other.incoming):
            texts += (column.segments for column in other.incoming.columns)
            sources += (each.segments for each in other.incoming.columns if Role.SOURCE in (other.role, each.role))
    return texts, sources


def _stands_apart(
    file: Incoming, entries: Sequence[Entry], others: Sequence[Placement], loaded: Sequence[Placement]
) -> bool:
    """Whether it holds terms, and is no translation of the texts beside it."""
    words, is_named = [entry.terms[0].text for entry in entries], is_glossary_name(file.given.path)
    texts, sources = _texts_beside(file, others, loaded)
    terms = [term.text for entry in entries[:_SAMPLE] for term in entry.terms]
    has_figures = sum(any(map(str.isalpha, term)) for term in terms) < _MOSTLY * len(terms)  # as a price list has
    if not _are_terms(words) or (has_figures and not is_named) or _translates(words, texts, is_named=is_named):
        return False
    if all(entry.is_name for entry in entries):
        lines = len(file.columns[0].text) if file.columns else 0
        is_translation = any(len(text) == lines and _are_terms(text) for text in texts)
        return not is_translation and (is_named or _are_names_in(words, sources))
    has_prose = any(text and not _are_terms(text) for text in texts)
    return is_named or _reads_as_glossary(file, entries, [other.incoming for other in others], has_prose)


def _is_glossary(whole: Placement, new: Sequence[Placement], loaded: Sequence[Placement]) -> bool:
    file, given = whole.incoming, whole.given
    if not given.is_file or given.column or given.vendor or (file.parsed and not _may_hold_terms(file.parsed)):
        return False
    from bleugui.formats.glossaries import is_termbase, read_glossary  # it loads the readers of all tables

    if whole.role not in (None, Role.SYSTEM) or (given.role and not given.is_listed):
        return not given.role and is_termbase(given.path)
    try:
        entries, is_marked = read_glossary(given.path, given.options)
    except InputError:
        return is_glossary_name(given.path) or is_termbase(given.path)
    if is_marked:
        return True
    others = [each for each in new if each.path != given.path]
    return bool(others or not given.is_listed) and _stands_apart(file, entries, others, loaded)


def _is_reply(parsed: ParsedFile) -> bool:
    """A vendor may send back one sheet of their list, and as CSV."""
    headings = (cell for each in parsed.columns for cell in (each.name, *each.segments[:MOST_TITLE_ROWS]))
    return {"Summary", "Counts"} <= set(parsed.sheets) or holds_replies(headings)


def attachment_in(whole: Placement, new: Sequence[Placement], loaded: Sequence[Placement]) -> Attachment | None:
    """`whole` has the file's names and role. `new` are all the files that came with it, and `loaded` the open texts."""
    given, parsed = whole.given, whole.incoming.parsed
    if given.attachment:
        return given.attachment
    if parsed and not given.column and given.pasted is None and given.role in (None, Role.SYSTEM):
        if _is_reply(parsed):
            return Attachment.REPLY
        if holds_ratings({column.name: column.segments for column in parsed.columns}, parsed.sheets):
            return Attachment.RATINGS
    return Attachment.GLOSSARY if _is_glossary(whole, new, loaded) else None
