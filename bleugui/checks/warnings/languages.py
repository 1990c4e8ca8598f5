"""Texts that are in another language than the reference, whose ranks would mean nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from bleugui.cache import Cache
from bleugui.identifier import likeliest_language, other_language
from bleugui.importing.languages import declared_language, language_in_names
from bleugui.importing.samples import TextSample, bare_words
from bleugui.locales import base_of, locales
from bleugui.model.column import Column
from bleugui.model.notice import Notice
from bleugui.model.text import Text, sample_of

# The slow model is loaded only for a text that scores less, or that reads unlike the reference,
# and then only if many of its words are not the reference's.
_SUSPECT_BLEU = 10
_SAMPLE = 30  # passages
_LONG_ENOUGH = 40  # characters
_MOST_JOINED = 12  # short segments in a passage
_WORD = re.compile(r"[^\W\d_]+")
_KNOWN_WORDS = 0.65  # translations share 0.8 or more, and neighbours such as Danish and Norwegian under 0.6


def _passages(output: Text, reference: Text) -> Iterator[tuple[str, str]]:
    """From all over the texts. Short segments, such as a program's labels, are joined."""
    step = len(output) // _SAMPLE + 1
    done = 0
    for start in range(0, len(output), step):
        ours = theirs = ""
        for row in range(max(start, done), min(start + _MOST_JOINED, len(output))):
            if output.segments[row] and reference.segments[row]:
                ours += f"{bare_words(output.segments[row])} "
                theirs += f"{bare_words(reference.segments[row])} "
            if max(len(ours), len(theirs)) > _LONG_ENOUGH:
                done = row + 1
                yield ours, theirs
                break


def _language_instead(output: Text, reference: Text) -> str:
    """The one that most of the output is in, where the reference is clearly not. Empty if there is none."""
    sample = list(_passages(output, reference))
    found = [other[0] for ours, theirs in sample if (other := other_language(ours, likeliest_language(theirs)))]
    usual = max(found, key=found.count, default="")
    return usual if 2 * found.count(usual) > len(sample) > 1 else ""


def _words(text: Text, segments: int) -> list[str]:
    """Those of about so many segments from all over the text."""
    sample = sample_of(text.segments, segments)
    return _WORD.findall(" ".join(map(bare_words, sample)).casefold())


def _has_words_of(output: Text, reference: Text) -> bool:
    """Whether most of its words are somewhere in the reference, as even those of a poor translation are."""
    words, known = _words(output, 200), set(_words(reference, 1000))
    return sum(word in known for word in words) > _KNOWN_WORDS * len(words)


def _said_language(column: Column) -> str:
    return base_of(declared_language([column]) or language_in_names([column]) or "")


def _found_language(text: Text, expected: Text, usual: TextSample, is_poor: bool, said: str) -> str:
    """`usual` is a sample of `expected`. `said` is the language that its file gives, if that is another."""
    sample = TextSample(text.segments)
    # The model rules out neither of two neighbours, such as Czech and Slovak, but it can confirm a file's word.
    if said and base_of(sample.language) == said != base_of(usual.language):
        return said
    is_suspect = (is_poor or not sample.is_like(usual)) and not _has_words_of(text, expected)
    return _language_instead(text, expected) if said or is_suspect else ""


def language_notices(
    references: Sequence[Column], systems: Sequence[Column], bleu: Mapping[str, float], cache: Cache
) -> Iterator[Notice]:
    """All are held against the first reference or, if there is none, against the first output."""
    columns = [*references, *systems]
    if not columns:
        return
    expected, wanted = columns[0].text.delivered, _said_language(columns[0])
    usual = TextSample(expected.segments)
    for column in columns[1:]:
        text, said = column.text.delivered, _said_language(column)
        signs = bleu.get(column.key, 100) < _SUSPECT_BLEU, said if wanted not in ("", said) else ""
        look = partial(_found_language, text, expected, usual, *signs)
        found = cache.remember(text, "language", (expected.serial, signs), look)
        if found:
            other = "the reference" if references and column not in references else columns[0].name
            effect = "its score and rank mean" if column.key in bleu else "comparing them means"
            cause = f"it seems to be in {locales().get(found, found)}, and {other} is not, so {effect} nothing."
            yield column.notice("other_language", cause)
