"""Which texts each file holds, and whether each is the source, a reference or a system's output."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from bleugui.errors import InputError
from bleugui.formats.base import ParsedFile
from bleugui.formats.role_words import role_of_heading
from bleugui.importing.attachments import attachment_in
from bleugui.importing.name_parts import mentions_in, name_words, plain_name, role_of_name, without_words, wmt_name
from bleugui.importing.placement import Placement
from bleugui.importing.samples import TextSample
from bleugui.locales import base_of, known_locale
from bleugui.model.column import GUIDES, Column, Role
from bleugui.model.notice import Effect
from bleugui.model.project import Project

_COMPARED = 8  # files of one length, so that hundreds of documents are not all compared
_UNNAMED_COLUMNS = "Its headings do not say which column is what, so their order decided."


def _choices(parsed: ParsedFile) -> str:
    names = ", ".join(f"“{column.name}”" for column in parsed.columns[:40])
    return f"Its columns are {names}. Name one as {parsed.path.name}#{parsed.translations[-1].name}."


def _spelled(name: str | None) -> str:
    return (name or "").strip().casefold().replace("_", "-")


def select(parsed: ParsedFile, selector: str) -> Column:
    """Returns the column with this name, language, role, reference's translator, letter or number."""
    wanted, columns = _spelled(selector), parsed.columns
    role = role_of_heading(selector, strict=True) if selector.isalpha() else None
    for keys, value in (
        ([column.name for column in columns], selector),
        ([_spelled(column.name) for column in columns], wanted),
        ([_spelled(column.language) for column in columns], wanted),
        ([base_of(_spelled(column.language)) for column in columns], wanted),
        ([_spelled(column.name) for column in columns], f"reference {wanted.removeprefix('ref').strip(' .:-')}"),
        ([_spelled(column.name) for column in columns], f"reference {wanted}"),
        ([str(column.role or "") for column in columns], str(role)),
        (list(map(_spelled, parsed.letters)), wanted),
        ([str(number + 1) for number in range(len(columns))], wanted),
    ):
        if keys.count(value) == 1:
            return columns[keys.index(value)]
    raise InputError(f"{parsed.path}: “{selector}” does not name one column. {_choices(parsed)}")


def _language_of(column: Column) -> str:
    return base_of(known_locale(column.language) or "")


def _listed_columns(parsed: ParsedFile, role: Role) -> list[Column]:
    """Returns those that are meant when a command is given the whole file for this role. It never guesses."""
    translations = parsed.translations
    named = [column for column in parsed.columns if column.role is role]
    if role is Role.SYSTEM and any(column.role is Role.REFERENCE for column in parsed.columns):
        # Beside a named reference, the other translations are the systems.
        named = [column for column in translations if column.role is not Role.REFERENCE]
    elif role is Role.SYSTEM and named != translations:
        named = []
    found = named or translations
    if len(found) > 1 and (not named or role is Role.SOURCE):
        what = "output" if role is Role.SYSTEM else role
        raise InputError(f"{parsed.path}: which column is the {what}? {_choices(parsed)}")
    return found


def _listed_texts(parsed: ParsedFile, wanted: str | None, role: Role, has_reference: bool) -> list[Column]:
    found = [select(parsed, wanted)] if wanted else _listed_columns(parsed, role)
    texts = [replace(column, role=role) for column in found]
    if not (wanted or has_reference):
        texts += (each for each in parsed.columns if each.role is Role.REFERENCE and each not in found)
    return texts


def _with_source_found(parsed: ParsedFile, files: Sequence[ParsedFile]) -> ParsedFile:
    """The first column of a table such as `en | de | ru` is its source, unless another file words it otherwise."""
    first, *rest = parsed.translations
    language = known_locale(first.language)
    if not rest or first.role or not language or any(column.role is Role.SOURCE for column in parsed.columns):
        return parsed
    alike = [column for each in files for column in each.columns if known_locale(column.language) == language]
    if any(column.segments[:5] != first.segments[:5] for column in alike if len(column.text) == len(first.text)):
        return parsed
    return replace(parsed, columns=tuple(replace(c, role=Role.SOURCE) if c is first else c for c in parsed.columns))


def _dropped_texts(parsed: ParsedFile, by_name: Role | None, has_reference: bool) -> tuple[list[Column], bool]:
    """Returns the file's texts with their roles, and whether those are a mere guess."""
    texts = parsed.translations
    if by_name is Role.SOURCE:
        own = [column for column in parsed.columns if column.role is Role.SOURCE] or texts
        return [replace(own[0], role=Role.SOURCE)], False
    if len(texts) == 1:
        own_role = texts[0].role if texts[0].role is not Role.LABEL else None
        return [replace(texts[0], role=by_name or own_role or Role.SYSTEM)], False
    return _table_texts(parsed, by_name, has_reference)


def _table_texts(parsed: ParsedFile, by_name: Role | None, has_reference: bool) -> tuple[list[Column], bool]:
    """The file's name speaks only for columns that are headed by a language alone."""
    texts, roles = parsed.translations, list[Role | None]()
    for column in texts:
        is_language = not plain_name(column.name)
        roles.append(column.role if column.role in GUIDES else (is_language and by_name) or column.role)
    unnamed = [place for place, column in enumerate(texts) if not roles[place] and plain_name(column.name)]
    named = {column.role for column in parsed.columns} | set(roles)
    is_guess = bool(unnamed) and not named.issuperset(GUIDES)
    if len(unnamed) > 2 and named.isdisjoint(GUIDES):
        roles[unnamed.pop(0)] = Role.SOURCE
    if len(unnamed) > 1 and Role.REFERENCE not in named and not has_reference:
        roles[unnamed[0]] = Role.REFERENCE  # a table has its reference before the outputs
    return [replace(column, role=role or Role.SYSTEM) for column, role in zip(texts, roles, strict=True)], is_guess


def _accompanying(parsed: ParsedFile) -> list[Column]:
    """Returns the sources and labels. What a sheet hides is not loaded unasked, unless it is the only source."""
    sources = [column for column in parsed.columns if column.role is Role.SOURCE]
    unwanted = parsed.hidden - {column.name for column in sources if len(sources) == 1}
    return [each for each in parsed.columns if each.role in (Role.SOURCE, Role.LABEL) and each.name not in unwanted]


def _own_column(texts: list[Column], vendor: str) -> list[Column]:
    """A table with the reference or the rivals may come back with one vendor's column changed."""
    outputs = [each for each in texts if each.role is Role.SYSTEM]
    return [each for each in outputs if each.name == vendor] or outputs or texts


def _columns_beside(parsed: ParsedFile, texts: Sequence[Column]) -> tuple[Column, ...]:
    """Returns the source and the labels that go with these texts. Each language of an XLIFF has its own."""
    taken = {column.key for column in texts}
    part = next(each for each in parsed.by_language() if any(column.key in taken for column in each.columns))
    return tuple(each for each in _accompanying(part) if each.key not in taken)


def _placements_in(whole: Placement, files: Sequence[ParsedFile], has_reference: bool) -> list[Placement]:
    given, parsed, is_guess = whole.given, whole.incoming.result, False
    if given.is_listed and isinstance(parsed, InputError):
        raise parsed
    if not isinstance(parsed, ParsedFile):
        return [replace(whole, role=whole.role or Role.SYSTEM, error=str(parsed))]
    if given.is_listed:
        texts = _listed_texts(parsed, given.column, whole.role or Role.SYSTEM, has_reference)
    else:
        parsed = _with_source_found(parsed, files)
        texts, is_guess = _dropped_texts(parsed, whole.role, has_reference)
        texts = _own_column(texts, given.vendor) if given.vendor else texts
    beside, is_one_of_several = _columns_beside(parsed, texts), bool(given.column) or len(parsed.translations) > 1
    placements = []
    for column in texts:
        is_telling = is_one_of_several or column.review or (column.origin and mentions_in(column.name))
        heading = column.name if is_telling else ""
        placements.append(replace(whole, column=column, role=column.role, heading=heading, beside=beside))
    placements[0].question = next((notice.message for notice in parsed.notices if notice.has(Effect.GUESS)), "")
    placements[0].doubt = _UNNAMED_COLUMNS if is_guess else ""
    return placements


def _role_in_names(whole: Placement, languages: set[str]) -> Role | None:
    if wmt := wmt_name(whole.path):
        return wmt.role
    roles = [role_of_name(name, languages) for name in whole.names]
    return next((role for role in roles if role in GUIDES), None)


def _guide_among_words(whole: Placement, job_words: set[str]) -> Role | None:
    """Returns the role in a name such as `manual.ref` or `manual_source`, whose other words name the job."""
    name = plain_name(whole.stem)
    rest = without_words(name, " ".join(word for word in name_words(name) if word in job_words))
    parts = (*whole.stem.split("."), rest.replace(".", " ") if rest != name else "")
    roles = (role_of_name(part, ()) for part in parts)
    return next((role for role in roles if role in GUIDES), None)


def _has_rivals(wholes: Sequence[Placement]) -> bool:
    by_shape = defaultdict[object, list[TextSample]](list)
    for whole in wholes:
        if columns := whole.incoming.columns:
            languages = tuple(mention.target for name in whole.names for mention in mentions_in(name))
            by_shape[len(columns[0].text), languages].append(TextSample(columns[-1].segments))
    pairs = (pair for samples in by_shape.values() for pair in combinations(samples[:_COMPARED], 2))
    return any(one.is_short or one.is_like(other) or one.is_parallel_to(other) for one, other in pairs)


def _is_shared_folder_meant(wholes: Sequence[Placement], loaded: Sequence[Placement]) -> bool:
    """Whether the name of a folder that holds all the files is about them."""
    known = {"", *(plain_name(each.stem) for each in loaded)}
    return not loaded or all(each.given.folder or plain_name(each.stem) in known for each in wholes)


def _languages_in_play(placements: Sequence[Placement]) -> set[str]:
    names = {name for each in placements for name in each.names}
    mentioned = Counter(base_of(mention.target) for name in names for mention in mentions_in(name))
    return {"en", *(language for language, count in mentioned.items() if count > 1)}


def _job_words(placements: Sequence[Placement]) -> set[str]:
    """Returns the words in the names of the files that mention no role."""
    words = set[str]()
    for name in {plain_name(each.stem) for each in placements}:
        if not any(role_of_name(word) in GUIDES for word in name_words(name)):
            words.update(name_words(name))
    return words


def _name_roles(wholes: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """A word gives a role only if it is a whole name. Weaker signs count only for a role that nothing has."""
    languages, job_words = _languages_in_play([*wholes, *loaded]), _job_words([*wholes, *loaded])
    for whole in wholes:
        whole.role = whole.role or _role_in_names(whole, languages)
    filled = {whole.role for whole in wholes}
    for whole in wholes:
        if whole.role is None and (role := _guide_among_words(whole, job_words)) not in filled:
            whole.role = role
    if not any(whole.role for whole in wholes) and _is_shared_folder_meant(wholes, loaded):
        names = [next(filter(plain_name, reversed(whole.shared_folders)), "") for whole in wholes]
        # A folder that is named `ref_v2` may as well hold a whole tender.
        doubted = {name for name in names if name != plain_name(name) and role_of_name(name, languages)}
        ignored = doubted if doubted and _has_rivals(wholes) else set()
        for whole, name in zip(wholes, names, strict=True):
            whole.role = None if name in ignored else role_of_name(name, languages)


def placements_of(wholes: Sequence[Placement], loaded: Sequence[Placement]) -> list[Placement]:
    """Returns one for each text. `wholes` has one for each file, with its folders and the role that was given."""
    _name_roles(wholes, loaded)
    files = [each.incoming.parsed for each in wholes if each.incoming.parsed]
    has_reference = any(each.role is Role.REFERENCE for each in (*wholes, *loaded))
    placements = []
    for whole in wholes:
        if attachment := attachment_in(whole, wholes, loaded):
            placements.append(replace(whole, role=None, attachment=attachment))
        else:
            placements += _placements_in(whole, files, has_reference)
    return placements


def _loaded_roles(parsed: ParsedFile, project: Project) -> dict[str, Role | None]:
    """Returns, by heading, the roles that this file's columns have in the project."""
    roles = {}
    for column in project.columns:
        for document in column.documents:
            if document.origin and document.origin.path == parsed.path:
                roles[document.origin.selector] = document.role
    return roles


def rivals_in(parsed: ParsedFile, own: Collection[str], project: Project) -> list[str]:
    """Returns the headings of the other vendors' columns in a file, whether or not they were loaded."""
    loaded = _loaded_roles(parsed, project)
    mine = [column for column in parsed.columns if column.name in own]
    languages = {_language_of(column) for column in mine}
    rivals = []
    for column in (each for each in parsed.columns if each.name not in own):
        role = loaded.get(column.name, column.role)
        is_same_language = not _language_of(column) or _language_of(column) in languages
        reads_alike = any(TextSample(column.segments).is_like(TextSample(each.segments)) for each in mine)
        if role is Role.LABEL and column.name in parsed.hidden and reads_alike:  # a label only because it is hidden
            role = role_of_heading(column.name)
        is_unnamed_rival = role is None and (reads_alike or column is not parsed.translations[0])
        if is_same_language and (role is Role.SYSTEM or is_unnamed_rival):
            rivals.append(column.name)
    return rivals
