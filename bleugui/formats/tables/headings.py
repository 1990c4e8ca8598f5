"""Where a table starts, and the names and languages that its first rows give to its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from bleugui.formats.base import InputFile
from bleugui.formats.role_words import is_id_heading, role_of_heading
from bleugui.formats.tables.cell_texts import are_sentences, cell_size, is_value, shared_wording
from bleugui.locales import known_locale, locales, unmistakable_locale
from bleugui.model.column import Role

Row = Sequence[str]
MOST_TITLE_ROWS = 10
_MOST_FACT_ROWS = 30
_COLONS = (":", "：")
_HEADING_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "pl", "ru", "zh", "ja", "ko")


@cache
def _language_names() -> dict[str, str]:
    return {name.casefold(): code for code, name in locales().items() if "-" not in code}


def language_in(heading: str) -> str | None:
    """As in `de`, `fr-CA`, `German` or `Target (de-DE)`."""
    bracketed = re.search(r"[(\[]([^()\[\]]+)[)\]]", heading)
    text = (bracketed[1] if bracketed else heading).strip()
    if re.fullmatch(r"(?i)[a-z]{2}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?", text) and known_locale(text):
        return None if text.casefold() in ("mt", "id", "no", "nr") else text
    return _language_names().get(text.casefold()) or unmistakable_locale(text)


def filled_in(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _may_be_headings(cells: Row) -> bool:
    if not cells or any(len(cell) > 50 or cell[-1] in "!?。" for cell in cells):
        return False
    is_fact = len(cells) == 2 and cells[0].endswith(_COLONS) and not cells[1].endswith(_COLONS)  # "Source: | English"
    is_one_word = len(cells) > 1 and len({cell.casefold() for cell in cells}) == 1  # "Original" and its translations
    return not (is_fact or is_one_word)


def is_header(row: Row, wanted: frozenset[str] = frozenset()) -> bool:
    """Only on evidence: a name that was asked for, a role's name, or language codes."""
    cells = filled_in(row)
    if any(cell.casefold() in wanted for cell in cells):
        return True
    if not _may_be_headings(cells):
        return False
    roles = [role for cell in cells if (role := role_of_heading(cell, strict=True))]
    languages = set(map(language_in, cells)) - {None}
    if any(role is not Role.LABEL for role in roles):
        return True
    if len(cells) == 1:
        return bool(languages)
    return len(roles) + len(languages) >= 2 or is_id_heading(cells[0], strict=True)


def _usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of filled cells in the first rows."""
    widths = Counter(len(cells) for cells in map(filled_in, rows[:200]) if cells)
    return widths.most_common(1)[0][0] if widths else 1


def _names_several(cells: Row) -> bool:
    """Whether it names two roles or two languages, as only a header does."""
    roles = {role_of_heading(cell, strict=True) for cell in cells} - {None, Role.LABEL}
    return len(roles) > 1 or len(set(map(language_in, cells)) - {None}) > 1


def header_below_facts(rows: Sequence[Row]) -> int | None:
    """The place of a header below a block such as "Project | Manual", whose rows may look like headers too."""
    filled, least = [filled_in(row) for row in rows[:_MOST_FACT_ROWS]], max(2, min(_usual_width(rows), 3))
    for place, cells in enumerate(filled):
        if len(cells) < least or cells[0].endswith(_COLONS) or not is_header(cells):
            continue
        is_plain = _names_several(cells)
        if not is_plain and len(cells) == 2:
            continue
        above = list(filter(None, filled[:place]))
        if not above:
            break
        are_facts = all(len(other) < len(cells) or other[0].endswith(_COLONS) for other in above)
        is_set_apart = not filled[place - 1] and not is_header(above[0])
        if are_facts or (is_plain and is_set_apart):
            return place
        if is_plain:
            break
    return None


def looks_like_header(rows: Sequence[Row]) -> bool:
    """In a language whose words for the roles are not known: short, unlike names above translations that are alike."""
    body = [row for row in rows[1:20] if len(row) == len(rows[0])]
    if len(body) < 3 or any(cell_size(name) > 30 or name.endswith(tuple(".!?。")) for name in filled_in(rows[0])):
        return False
    named = [(name.strip(), cells) for name, *cells in zip(rows[0], *body, strict=True) if name.strip()]
    prose = [(name, cells) for name, cells in named[:8] if are_sentences(cells)]
    if len(prose) < 3 or any(is_value(name) for name, _ in prose):
        return False
    are_alike = False
    for (name, cells), (other_name, other_cells) in combinations(prose, 2):
        if shared_wording([name], [other_name]) > 0.2:
            return False
        are_alike |= shared_wording(cells, other_cells) > 0.4
    return are_alike


def table_start(rows: Sequence[Row], file: InputFile) -> tuple[int, bool]:
    """The first row of the table itself, below any titles, and whether it is a header."""
    widths, usual = [len(filled_in(row)) for row in rows[:200]], _usual_width(rows)
    forced = file.options.header
    if forced is not False and (below_facts := header_below_facts(rows)):
        return below_facts, True
    filled = [place for place, width in enumerate(widths) if width]
    for place in filled:
        if place >= MOST_TITLE_ROWS:
            break
        if forced is not False and widths[place] >= min(usual, 2) and is_header(rows[place], file.wanted):
            return place, True
        if widths[place] >= usual and widths[place + 1 : place + 2] != [0]:
            # With no header, rows count as titles only if a blank row sets them apart.
            if place and not widths[place - 1] and max(widths[:place]) < usual and usual > 1:
                return place, bool(forced)
            break
    return (min(filled, default=0) if usual > 1 or forced else 0), bool(forced)


@cache
def foreign_language_names() -> dict[str, str]:
    from babel import Locale

    names = (item for language in _HEADING_LANGUAGES for item in Locale(language).languages.items())
    return {name.casefold(): code for code, name in names if len(code) == 2}


def languages_below(row: Row, following: Sequence[Row]) -> list[str | None] | None:
    """The languages in a second header row, if this is one."""
    cells = filled_in(row)
    if len(cells) < 2 or max(map(len, cells)) > 30:
        return None
    is_prose = are_sentences([max(other, key=len) for other in following])
    may_be_foreign = is_prose and len(set(cells)) < max(len(cells), 3) and " " not in "".join(cells)
    foreign = foreign_language_names() if may_be_foreign else {}
    languages = [
        language_in(cell) or language_in(cell.partition("(")[0]) or foreign.get(cell.strip().casefold()) for cell in row
    ]
    found = list(filter(None, languages))
    # In a glossary, "it | es" is a word and its translation.
    is_clear = is_prose or any(len(cell) > 2 or cell.casefold() == "en" for cell in cells)
    differ = len(set(found)) > 1 or all("-" in cell for cell in cells)
    return languages if len(found) == len(cells) and is_clear and differ else None


def is_lower_tier(header: Row, row: Row) -> bool:
    """As "Acme" and "Bravo" are, below a heading "Systems" that spans both."""
    names = [place for place, cell in enumerate(row) if cell.strip()]
    roles = (role_of_heading(header[place]) for place in names)
    return (
        len(names) > 1
        and names[0] > 0
        and any(header[: names[0]])
        and bool(header[names[0]])
        and not header[names[1]]
        and Role.SOURCE not in roles
        and all(cell_size(row[place]) <= 30 and not row[place].endswith((".", "!", "?", "。")) for place in names)
    )


def heading_languages(header: Row, is_alone: bool) -> list[str | None]:
    languages = list(map(language_in, header))
    if is_alone or sum(map(bool, languages)) != 1:
        return languages
    # Alone among other headings, "MS" is a vendor, not Malay.
    return [None if len(name) == 2 and name.isupper() else code for name, code in zip(header, languages, strict=True)]
