"""What the grid draws on a segment to show its matches with the reference, and its differences from a rival."""

from collections.abc import Iterable
from dataclasses import replace

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.filters import Selection
from bleugui.analysis.matches import Matches, Ngram, matches_of, ngrams_of, words_of
from bleugui.analysis.search import spans_in
from bleugui.metrics import sacre
from bleugui.metrics.bleu import ORDERS
from bleugui.model.column import Column, Role
from bleugui.model.sides import Side
from bleugui.model.spans import Span
from bleugui.presentation.marked_text import MarkedText, MatchedRun, Offsets
from bleugui.quotes.normalize import changes_in


def _as_shown(comparison: Comparison, column: Column, row: int, side: Side, spans: list[Span]) -> tuple[Span, ...]:
    """Returns where these spans of the segment are in the text that is shown."""
    if not spans or side is Side.RAW or column.role is Role.SOURCE:
        return tuple(spans)
    offsets = Offsets(changes_in(column.segments[row], comparison.settings.rules))
    return tuple(offsets.span(*span) for span in spans)


def _in_a_row(places: Iterable[int]) -> list[range]:
    """Returns rising numbers as ranges of neighbours."""
    ranges: list[range] = []
    for place in places:
        ranges.append(range(ranges.pop().start if ranges and ranges[-1].stop == place else place, place + 1))
    return ranges


def _depths(matches: Matches, alone: int) -> list[int]:
    """Returns the order that each token is coloured by."""
    if not alone:
        return matches.longest
    covered = {place for chain in matches.chains[alone] for place in chain}
    return [alone if place in covered else 0 for place in range(len(matches.words.tokens))]


def _runs(matches: Matches, alone: int) -> tuple[MatchedRun, ...]:
    """Returns the shorter matches first, without those that longer ones cover."""
    words, depths = matches.words, _depths(matches, alone)
    return tuple(
        MatchedRun(*words.span(chain), order, words.tokens[chain.start : chain.stop])
        for order in ([alone] if alone else range(1, ORDERS + 1))
        for chain in matches.chains[order]
        if order in depths[chain.start : chain.stop]
    )


def _restored(raw: Matches, normalized: Matches, alone: int) -> list[Span]:
    """Returns the words of the segment that match further once normalized. The two may be cut into other tokens."""
    if raw is normalized:
        return []
    before: dict[int, int] = {}  # by character
    for span, depth in zip(raw.words.origins, _depths(raw, alone), strict=True):
        before.update(dict.fromkeys(range(*span), depth))
    tokens = enumerate(zip(normalized.words.origins, _depths(normalized, alone), strict=True))
    gained = (place for place, (span, depth) in tokens if depth > before.get(span.start, 0))
    return list(map(normalized.words.origin, _in_a_row(gained)))


def with_matches(
    shown: MarkedText, comparison: Comparison, column: Column, row: int, side: Side, alone: int = 0
) -> MarkedText:
    """Returns it with matches in place of findings: those of the order `alone`, or of all."""
    shown = replace(shown, flags=(), missing=None)
    if column.role is not Role.SYSTEM:
        return shown
    raw, normalized = (matches_of(comparison, column.segments[row], row, each) for each in Side)
    counts = comparison.statistics[column.key][side][row].tolist()
    return replace(
        shown,
        runs=_runs(raw if side is Side.RAW else normalized, alone),
        restored=_as_shown(comparison, column, row, side, _restored(raw, normalized, alone)),
        score=f"BLEU {sacre.bleu(counts, sentence=True).bleu:.0f}",
    )


def counterparts(comparison: Comparison, reference: Column, row: int, side: Side, run: MatchedRun) -> tuple[Span, ...]:
    """Returns where the reference has these words: all in a row, or else n-gram by n-gram."""
    words = words_of(comparison, reference.segments[row], side)
    found = words.find(run.tokens)
    if not found:
        covered = {at for ngram in ngrams_of(run.tokens, run.order) for places in words.find(ngram) for at in places}
        found = _in_a_row(sorted(covered))
    return tuple(map(words.span, found))


def _differing(own: Ngram, other: Ngram) -> list[range]:
    from rapidfuzz.distance import Indel

    steps = Indel.opcodes(own, other)
    return [range(step.src_start, step.src_end) for step in steps if step.tag == "delete"]


def with_selection(
    shown: MarkedText, comparison: Comparison, column: Column, row: int, side: Side, selection: Selection
) -> MarkedText:
    """Returns it with what was searched for or clicked, and with the words that the other of two vendors lacks."""
    segment, subset = column.segments[row], selection.subset
    sought, differing = spans_in(segment, selection.search), tuple[Span, ...]()
    if subset and subset.ngram and column.role is not Role.SOURCE:
        words = words_of(comparison, segment, subset.side)
        sought += map(words.origin, words.find(subset.ngram))
    if selection.system and selection.rival and column.role is Role.SYSTEM:
        other = comparison.corpus.by_key[selection.system if column.key == selection.rival else selection.rival]
        words, theirs = (words_of(comparison, each.segments[row], side) for each in (column, other))
        differing = tuple(map(words.span, _differing(words.tokens, theirs.tokens)))
    if not (sought or differing):
        return shown
    return replace(shown, sought=_as_shown(comparison, column, row, side, sought), differing=differing)
