"""A glossary among the files."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bleugui.attachments import Taken
from bleugui.checks.direction import direction_of, lack_in
from bleugui.files import absolute
from bleugui.formats.glossaries import read_glossary
from bleugui.importing.given import Given
from bleugui.importing.languages import declared_language
from bleugui.importing.samples import TextSample
from bleugui.model.column import Column
from bleugui.model.glossary import NO_GLOSSARY, SOURCE, TARGET, Entry, Glossary
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.wording import counted, listed

_SAMPLE = 300  # entries
_ROWS = 2000


def _translations(pair: LanguagePair) -> list[Column]:
    return [*pair.references, *(delivery.column for delivery in pair.deliveries)]


def _language(pair: LanguagePair) -> str:
    stated, texts = pair.language or declared_language(pair.columns), _translations(pair)
    return stated or (TextSample(texts[0].segments).sure_language if texts else "")


def _found(entries: Sequence[Entry], side: str, columns: Iterable[Column | None]) -> int:
    """Returns how many of the terms of one side these texts have."""
    text = " ".join(segment for each in columns if each for segment in each.segments[:_ROWS]).casefold()
    spread = entries[:: len(entries) // _SAMPLE + 1]
    return sum(term.casefold() in text for entry in spread for term in entry.texts([side]))


def _named(entries: Sequence[Entry], pairs: Sequence[LanguagePair]) -> list[Entry]:
    """Returns one file's entries for the language whose texts use them most, turned round if they run the other way."""
    sources = [pairs[0].source]
    is_turned = (
        bool(entries[0].texts([SOURCE])) and _found(entries, TARGET, sources) > 2 * _found(entries, SOURCE, sources) + 1
    )
    own, other = (SOURCE, TARGET) if is_turned else (TARGET, SOURCE)
    pair = max(pairs, key=lambda pair: _found(entries, own, _translations(pair)[:2]))
    names = {own: _language(pair) or TARGET, other: SOURCE}
    return [
        entry._replace(terms=tuple(term._replace(language=names.get(term[0], term[0])) for term in entry.terms))
        for entry in entries
    ]


def with_languages_named(project: Project) -> Project:
    """Returns it with a language for the terms whose file named none, or they would be asked of every language."""
    glossary, pairs = project.settings.glossary, [pair for pair in project.pairs if _translations(pair)]
    unnamed = {entry.origin for entry in glossary.entries if entry.origin and entry.texts([TARGET])}
    for origin in sorted(unnamed) if pairs else ():
        glossary = glossary.adding(_named([each for each in glossary.entries if each.origin == origin], pairs), origin)
    return project if glossary is project.settings.glossary else project.configured(glossary=glossary)


def _origin(given: Given) -> str:
    return hashlib.sha256(bytes(absolute(given.path))).hexdigest()[:12]


def without(given: Given, project: Project) -> Project:
    glossary = project.settings.glossary.adding((), _origin(given))
    return project.configured(glossary=glossary or NO_GLOSSARY)


def take(given: Given, project: Project, progress: Progress) -> Taken:
    progress.named(f"Reading {given.path.name}").report(0)
    entries = read_glossary(given.path, given.options).entries
    origin = _origin(given)

    def change(project: Project) -> Project:
        glossary = project.settings.glossary.adding(entries, origin)
        return with_languages_named(project.configured(glossary=replace(glossary, paths=(*glossary.paths, given.path))))

    own = with_languages_named(project.configured(glossary=Glossary().adding(entries, origin))).settings.glossary
    lacks = []
    for pair in (each for each in project.pairs if _translations(each)):
        language = _language(pair)
        lacks.append(lack_in(own, direction_of(own, pair.source, _translations(pair)[0], language), language))
    what = counted(len(entries), "name to keep", "names to keep")
    if not all(entry.is_name for entry in entries):
        what = counted(len(entries), "entry", "entries")
        what += f" in {listed(own.language_names, most=6)}" if own.languages else ""
    news = f"{given.path.name} was taken as a glossary, with {what}."
    news += "" if project.columns else " Now add the translations."
    # Where it serves some languages, each of the others says so among the checks that did not run.
    return Taken(change, news, [f"{given.path.name}: {lacks[0]}"] if lacks and all(lacks) else [])
