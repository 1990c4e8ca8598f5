"""Which of a glossary's languages are those of a language pair."""

from collections.abc import Sequence

from bleugui.importing.samples import TextSample
from bleugui.locales import base_of, known_locale, locales, usual_scripts
from bleugui.model.column import Column
from bleugui.model.glossary import SOURCE, TARGET, Direction, Glossary
from bleugui.wording import listed


def _script(locale: str) -> str:
    return next((part for part in (*locale.split("-"), *usual_scripts(locale)) if len(part) == 4), "")


def _serving(locale: str, languages: Sequence[str]) -> list[str]:
    """Returns this very language and the one without a region. Another region's serves only for want of both."""
    kin = [each for each in languages if base_of(each) == base_of(locale) and _script(each) == _script(locale)]
    own = sorted((each for each in kin if f"{locale}-".startswith(f"{each}-")), key=len, reverse=True)
    return own or kin


def _likeliest(column: Column | None, languages: Sequence[str]) -> str:
    """For a text that does not say what it is in. A few words can only choose among the glossary's languages."""
    if column is None:
        return ""
    sample = TextSample(column.text.delivered.segments)
    if sample.sure_language or _serving(sample.language, languages):
        return sample.sure_language or sample.language
    return languages[0] if len(languages) == 1 else ""


def direction_of(glossary: Glossary, source: Column | None, translation: Column | None, language: str) -> Direction:
    """`language` is that of the translations, or empty if it is not known."""
    target = _serving(language, glossary.languages)
    others = [each for each in glossary.languages if each not in target]
    own = known_locale(source.language if source else None) or _likeliest(source, others) or "".join(others[:1])
    sources = _serving(own, others)
    if not language:
        target = _serving(_likeliest(translation, [each for each in others if each not in sources]), others)
    return Direction((*sources, SOURCE), (*target, TARGET), own)


def lack_in(glossary: Glossary, direction: Direction, language: str) -> str:
    """Returns a sentence if the glossary has nothing for this pair."""
    if any(map(direction.is_served_by, glossary.entries)):
        return ""
    has = f" It has {listed(glossary.language_names, most=8)}." if glossary.languages else ""
    if direction.target != (TARGET,):
        return f"The glossary has no terms in both the source's language and the translation's.{has}"
    return f"The glossary has no terms in {locales().get(language, 'the language of the translations')}.{has}"
