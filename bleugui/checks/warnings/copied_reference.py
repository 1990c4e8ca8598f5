"""A vendor who has seen the reference, and whose score therefore means nothing."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, starmap, zip_longest
from operator import eq

from bleugui.cache import Cache
from bleugui.formats.tables.cell_texts import cell_size
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.notice import Notice
from bleugui.wording import listed

_LONG_ENOUGH = 40  # characters; two translators often word a short sentence alike
_FEWEST = 5
_SHARE = 0.2  # of the long sentences. The real systems of WMT22 and WMT24 stay below it.
_ABOVE_RIVALS = 2
_SAMPLE = 3000


def _is_copy(output: str, reference: str) -> bool:
    """Other quotation marks or spaces do not disguise a copy."""
    if abs(len(output) - len(reference)) > 8:
        return False
    letters = zip_longest(filter(str.isalnum, output), filter(str.isalnum, reference))
    return all(starmap(eq, letters))


def _copied_rows(output: Sequence[str], reference: Sequence[str], rows: Sequence[int]) -> list[int]:
    return [row for row in rows if _is_copy(output[row], reference[row])]


def _telling_rows(reference: Sequence[str], source: Sequence[str]) -> list[int]:
    """Returns long sentences from all over the text. One that needs no translation is the same for everyone."""
    rows = range(0, len(reference), len(reference) // _SAMPLE + 1)
    is_long = (cell_size(reference[row][:_LONG_ENOUGH]) >= _LONG_ENOUGH for row in rows)
    return [row for row in compress(rows, is_long) if not source or source[row] != reference[row]]


def copy_notices(corpus: Corpus, systems: Sequence[Column], cache: Cache) -> Iterator[Notice]:
    for reference in corpus.references:
        source = corpus.source.segments if corpus.source else ()
        rows = cache.remember(
            reference.text, "long rows", bool(source), partial(_telling_rows, reference.segments, source)
        )
        copied = {}
        for system in systems:
            text = system.text.delivered
            look = partial(_copied_rows, text.segments, reference.segments, rows)
            copied[system.key] = cache.remember(text, "copied", (reference.text.serial, bool(source)), look)
        counts = sorted(map(len, copied.values()))
        for system in systems:
            own = copied[system.key]
            # Nobody stands out who has no rival, or where all share many sentences, as from one memory.
            stands_out = len(own) > _ABOVE_RIVALS * counts[0]
            if len(own) >= max(_FEWEST, _SHARE * len(rows)) and stands_out:
                lines = listed((corpus.line_in_words(system, row) for row in own), most=8)
                cause = (
                    f"{len(own) / len(rows):.0%} of the long segments are the reference's own, word for word "
                    f"(lines {lines}). {system.name} may have seen the reference, and then its score means nothing."
                )
                yield system.notice("copies_reference", cause, corpus.line(own[0]))
