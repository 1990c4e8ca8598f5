"""Roles, names and the language of files that were dropped without any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bleugui.corpus import Column, Role
from bleugui.locales import known_locale
from bleugui.readers.document import Document
from bleugui.readers.names import name_columns
from bleugui.readers.role_words import role_in_path, target_language_in

_DOUBTS = ("encoding_guessed", "several_sheets", "quoting")


@dataclass(frozen=True)
class Proposal:
    columns: list[list[Column]]  # per document; a column with no role is ignored
    certain: bool

    @property
    def chosen(self) -> list[Column]:
        return [column for columns in self.columns for column in columns if column.role]


def _base(language: str | None) -> str | None:
    return (known_locale(language) or "").split("-")[0] or None


def _roles(document: Document, by_name: Role | None, target: str | None) -> tuple[list[Role | None], bool]:
    """A role for each column, and whether the file leaves no doubt about them."""
    translations, roles = document.translations, {column.key: column.role for column in document.columns}
    in_target = [column for column in translations if target and _base(column.language) == target]
    if len(translations) > 1 and len(in_target) == 1 and all(column.language for column in translations):
        translations = in_target  # a memory in many languages
    if len(translations) == 1:
        [only] = translations
        if by_name is Role.SOURCE and any(role is Role.SOURCE for role in roles.values()):
            return [role if role in (Role.SOURCE, Role.LABEL) else None for role in roles.values()], True
        roles[only.key] = by_name or (only.role if only.role is not Role.LABEL else None) or Role.SYSTEM
        return list(roles.values()), True
    unnamed = [column for column in translations if column.role is None]
    named = set(roles.values())
    for column in unnamed:
        roles[column.key] = Role.SYSTEM
    languages = [_base(column.language) for column in translations]
    if (
        Role.SOURCE not in named
        and unnamed
        and (len(unnamed) > 2 or len(set(languages)) > 1)
        and Role.REFERENCE not in named
    ):
        roles[unnamed[0].key] = Role.SOURCE
    one_language = len(set(filter(None, languages))) <= 1
    return list(roles.values()), not unnamed or ({Role.REFERENCE, Role.SOURCE} <= named and one_language)


def _with_language(column: Column, language: str | None) -> Column:
    is_translation = column.role in (Role.REFERENCE, Role.SYSTEM)
    return replace(column, language=language) if is_translation and not column.language else column


def propose(documents: Sequence[Document], loaded: Sequence[Column] = (), role: Role | None = None) -> Proposal:
    """`role` is what the user said that all these files are."""
    paths = [document.path for document in documents]
    known = (column for column in loaded if column.role in (Role.REFERENCE, Role.SYSTEM))
    target = next(filter(None, (_base(column.language) for column in known)), None)
    columns: list[Column] = []
    certain, by_heading = True, set[str]()
    for document in documents:
        by_name = role or role_in_path(document.path, paths)
        roles, sure = _roles(document, by_name, target)
        certain &= sure and not any(notice.code in _DOUBTS for notice in document.notices)
        for column, guessed in zip(document.columns, roles, strict=True):
            earlier = [other for other in (*loaded, *columns) if other.role is guessed]
            # Every vendor's XLIFF repeats the source and the labels.
            repeats = (
                bool(earlier)
                if guessed is Role.SOURCE
                else guessed is Role.LABEL and column.name in [e.name for e in earlier]
            )
            if repeats and by_name is Role.SOURCE and guessed is Role.SOURCE:
                repeats, certain = False, certain and not any(other in columns for other in earlier)
            columns.append(replace(column, role=None if repeats else guessed))
        if roles.count(Role.SYSTEM) + roles.count(Role.REFERENCE) > 1:
            by_heading.update(column.key for column in document.columns)
    systems = [place for place, column in enumerate(columns) if column.role is Role.SYSTEM]
    if role is None and not any(column.role is Role.REFERENCE for column in (*loaded, *columns)):
        certain = False
        if len(systems) > 1:
            columns[systems[0]] = replace(columns[systems[0]], role=Role.REFERENCE)
    in_names = {
        target_language_in(c.origin.path.name) for c in columns if c.origin and c.role in (Role.REFERENCE, Role.SYSTEM)
    }
    language = next(iter(found)) if len(found := in_names - {None}) == 1 else None
    chosen = name_columns([_with_language(column, language) for column in columns if column.role], by_heading, loaded)
    final = {column.key: column for column in (*columns, *chosen)}
    return Proposal([[final[column.key] for column in document.columns] for document in documents], certain)
