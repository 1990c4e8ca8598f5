"""The language of the translations, as the files declare it or as their names give it."""

from collections.abc import Sequence

from bleugui.importing.name_parts import language_in
from bleugui.locales import base_of, known_locale
from bleugui.model.column import Column, Role

AUTO = "auto"  # in place of a language: take it from the files
_TRANSLATIONS = (Role.REFERENCE, Role.SYSTEM)


def declared_language(columns: Sequence[Column]) -> str | None:
    """The first that is known. A reference's comes before an output's."""
    languages = (known_locale(column.language) for role in _TRANSLATIONS for column in columns if column.role is role)
    return next(filter(None, languages), None)


def language_in_names(columns: Sequence[Column]) -> str | None:
    """The one that the translations' file names give, unless they disagree."""
    paths = (path for column in columns if column.role in _TRANSLATIONS for path in column.paths)
    languages = {language_in(path.name) for path in paths} - {None}
    return languages.pop() if len(languages) == 1 else None


def proofing_language(columns: Sequence[Column]) -> str | None:
    """The one that the translations' Word files are tagged with, unless they or their names disagree."""
    documents = (each for column in columns if column.role in _TRANSLATIONS for each in column.documents)
    tagged = [known_locale(each.proofing_language) for each in documents]
    locales = [locale for locale in tagged if locale]
    if not locales:
        return None
    named = language_in_names(columns) or locales[0]
    agree = all(base_of(locale) == base_of(named) for locale in locales)
    return locales[0] if agree else None
