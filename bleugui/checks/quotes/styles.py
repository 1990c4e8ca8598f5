"""The style that a corpus is held to."""

from collections.abc import Iterable, Iterator
from functools import partial

from bleugui.cache import Cache
from bleugui.importing.languages import proofing_language, reads_as
from bleugui.model.corpus import Corpus
from bleugui.model.style import REFERENCE_STYLE, Style
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.quotes.habits import Habits, habits_of, own_style, style_for_language, style_kept_by
from bleugui.quotes.languages import accepted_styles
from bleugui.quotes.runs import read_column


def _habits(text: Text, cache: Cache, progress: Progress) -> Habits:
    def look() -> Habits:
        return habits_of([read_column(text.segments, progress=progress, notable=text.notable_rows)])

    return cache.remember(text, "habits", None, look)


def reference_habits(corpus: Corpus, cache: Cache, progress: Progress) -> list[Habits]:
    return [_habits(each.text, cache, progress) for each in corpus.references]


def unguided_habits(corpus: Corpus, cache: Cache, progress: Progress) -> Iterator[Habits]:
    """Those of the outputs, if there is no reference. As delivered, so that no edit changes the style."""
    return (_habits(each.text.delivered, cache, progress) for each in corpus.systems if not corpus.references)


def trusted_proofing_language(corpus: Corpus, cache: Cache) -> str | None:
    """The language of the Word files, if the texts bear it out. A translation often keeps its template's."""
    if (locale := proofing_language(corpus.columns)) is None:
        return None
    accepted = {pair for style in accepted_styles(locale) for pair in style.pairs} | {'""', "''"}
    for column in corpus.references or corpus.systems:
        text = column.text.delivered
        is_language = cache.remember(text, "reads as", locale, partial(reads_as, text.segments, locale))
        if is_language is False:
            return None
        # Foreign marks in an output are defects once its words confirm the language. A reference's are meant.
        if is_language is None or corpus.references:
            pairs = _habits(text, cache, SILENT).outer
            if any(pair not in accepted for pair in pairs if pairs[pair] >= pairs.total() / 4):
                return None
    return locale


def choose_style(
    chosen: Style | None, locale: str | None, references: list[Habits], outputs: Iterable[Habits] = ()
) -> Style | None:
    if chosen:
        return chosen
    if locale:
        return style_for_language(locale, references[0]) if references else style_kept_by(locale, outputs)
    return own_style(references[0], REFERENCE_STYLE, "The reference's own") if references else None
