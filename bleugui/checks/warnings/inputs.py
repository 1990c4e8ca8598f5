"""Signs that the input would give a plausible but wrong score."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from bleugui.alignment.slips import Slip, find_slip
from bleugui.cache import Cache
from bleugui.formats.cleanup import has_invisible, may_hold_mojibake, undo_mojibake, unescape, without_invisible
from bleugui.metrics.bleu import ORDERS
from bleugui.metrics.engine.scripts import choose_tokenizer
from bleugui.metrics.engine.tokens import Tokenizer
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.notice import Notice
from bleugui.model.sieve import Block
from bleugui.model.text import Text, blocks_of, sample_of
from bleugui.progress import SILENT, Progress
from bleugui.wording import counted

_SAMPLE = 50  # segments, which is plenty for a majority
_RARE = 0.005  # of the lines
_SPLIT_STOP = re.compile(r" (?<=\w )(?:\.\s*$|, )")  # the space comes first, which is many times quicker to look for


@dataclass(frozen=True)
class _Symptom:
    code: str
    may_occur_in: Callable[[Block], bool]  # a quick look
    occurs_in: Callable[[str], bool]
    cause: str


_SYMPTOMS = (
    _Symptom(
        "mojibake",
        may_hold_mojibake,
        lambda segment: undo_mojibake(segment) != segment,
        "garbled letters such as Ã¤ or â€œ, from text once read in the wrong encoding, count as words",
    ),
    _Symptom(
        "entities",
        lambda block: "&" in block.text,
        lambda segment: unescape(segment) != segment,
        "entities such as &quot; count as they are written",
    ),
    _Symptom(
        "unknown_tokens",
        lambda block: "<unk>" in block.text,
        lambda segment: "<unk>" in segment,
        "it has <unk> where the engine could not write a character, often a quotation mark",
    ),
    _Symptom(
        "invisible",
        lambda block: has_invisible(block.text),
        lambda segment: without_invisible(segment) != segment,
        "it has invisible characters such as soft hyphens, so words that look the same do not match",
    ),
    _Symptom(
        "not_nfc",
        lambda block: not unicodedata.is_normalized("NFC", block.text),
        lambda segment: not unicodedata.is_normalized("NFC", segment),
        "accents are stored apart from their letters (not NFC), so words that look the same do not match",
    ),
)


def _symptoms(text: Text, progress: Progress) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {symptom.code: [] for symptom in _SYMPTOMS}
    for notable, block in blocks_of(text.segments, text.notable_rows, progress):
        for symptom in _SYMPTOMS:
            if symptom.may_occur_in(block):
                rows[symptom.code] += compress(notable, map(symptom.occurs_in, block.segments))
    return rows


def _is_tokenized(text: Text) -> bool:
    punctuated = [segment for segment in sample_of(text.segments, 5 * _SAMPLE) if "." in segment or "," in segment]
    sample = sample_of(punctuated, _SAMPLE)
    return 2 * sum(bool(_SPLIT_STOP.search(segment)) for segment in sample) > len(sample)


def symptom_notices(
    column: Column, corpus: Corpus | None, cache: Cache, progress: Progress = SILENT
) -> Iterator[Notice]:
    """Without a corpus, the column is as it was read from its file."""
    text = column.text.delivered
    found = cache.remember(text, "symptoms", None, partial(_symptoms, text, progress))
    for symptom in _SYMPTOMS:
        if rows := found[symptom.code]:
            line = corpus.line(rows[0]) if corpus else rows[0] + 1
            first = corpus.line_in_words(column, rows[0]) if corpus else line
            notice = column.notice(
                symptom.code, f"{symptom.cause} ({counted(len(rows), 'line')}, first {first}).", line
            )
            yield replace(notice, minor=len(rows) < _RARE * len(text))


def _slip_notices(corpus: Corpus, cache: Cache, progress: Progress) -> Iterator[Notice]:
    anchor, *others = (*corpus.references, *filter(None, [corpus.source]), *corpus.systems)
    expected = anchor.text.delivered

    def look(text: Text) -> list[Slip]:
        progress.report(0)
        return list(filter(None, [find_slip(expected.segments, text.segments)]))

    slips = {
        column.key: slip
        for column in others
        for slip in cache.remember(column.text.delivered, "slip", expected.serial, partial(look, column.text.delivered))
    }
    rows = [slips[system.key].row for system in corpus.systems if system.key in slips]
    if len(rows) == len(corpus.systems) > 1 and max(rows) - min(rows) <= 2:  # all agree, so it is the anchor that slips
        first = slips[corpus.systems[0].key]
        slips = {anchor.key: Slip(first.row, -first.shift)}
    for key, slip in slips.items():
        column, what = corpus.by_key[key], "missing" if slip.shift < 0 else "too many"
        cause = (
            f"from line {corpus.line_in_words(column, slip.row)} on, it does not line up with the other files "
            f"({counted(abs(slip.shift), 'line')} {what}), so the scores are too low."
        )
        yield column.notice("misaligned", cause, corpus.line(slip.row))


def unreferenced_rows(corpus: Corpus) -> list[int]:
    """Those that have an output, but no reference."""
    first, *others = corpus.references
    blank = (row for row, segment in enumerate(first.segments) if not segment.strip())
    return [
        row
        for row in blank
        if not any(other.segments[row].strip() for other in others)
        and any(s.segments[row].strip() for s in corpus.systems)
    ]


def _reference_notices(corpus: Corpus, tokenizer: str) -> Iterator[Notice]:
    reference = corpus.references[0]
    if rows := unreferenced_rows(corpus):
        cause = f"it is blank in {counted(len(rows), 'line')} (first {corpus.line_in_words(reference, rows[0])})"
        yield reference.notice(
            "empty_reference", f"{cause}, where every word of a translation counts as wrong.", corpus.line(rows[0])
        )
    fitting = choose_tokenizer(None, reference.segments)
    if fitting != "intl" and (tokenizer in ("13a", "intl", "none") or (fitting, tokenizer) == ("char", "zh")):
        cause = f"its script has no spaces, so the tokenizer {tokenizer} takes whole phrases for words"
        yield reference.notice("tokenizer", f"{cause} and the scores are far too low. Use {fitting}.")
        return
    split = Tokenizer(tokenizer, False).split
    sample = [segment for segment in reference.segments[:: max(1, len(corpus) // 100)] if segment.strip()]
    if sum(len(split(segment[:200])) >= ORDERS for segment in sample) <= 0.1 * len(sample):
        cause = "nearly all its segments have under four tokens, where even identical text can get a BLEU of 0"
        yield reference.notice("short_segments", f"{cause}. Use chrF instead.")


def input_notices(corpus: Corpus, tokenizer: str, cache: Cache, progress: Progress) -> Iterator[Notice]:
    columns = (*corpus.references, *corpus.systems)
    if columns:
        yield from _slip_notices(corpus, cache, progress)
    if corpus.references:
        key = tokenizer, tuple(column.text.delivered.serial for column in columns), corpus.references[0].file
        yield from cache.remember(
            corpus.references[0].text, "health", key, lambda: list(_reference_notices(corpus, tokenizer))
        )
    for index, column in enumerate(columns):
        yield from symptom_notices(column, corpus, cache, progress.part(index, len(columns)))
        text = column.text.delivered
        if tokenizer != "none" and cache.remember(text, "tokenized", None, partial(_is_tokenized, text)):
            yield column.notice(
                "tokenized", "it seems to be tokenized already (“word , word .”), which can lower its score."
            )
