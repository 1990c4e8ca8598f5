"""The findings that a page has room for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bleugui.model.finding import Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.spans import Span
from bleugui.quotes.kinds import CHECK_ID
from bleugui.wording import excerpt, whole_words

_ROOM = 70  # rows, for all systems and languages together
_LEAST, _MOST = 3, 30  # rows for one system
_QUOTES_SHARE = 3  # one row in so many is kept for quotation marks
_EXAMPLES = 3  # of one kind, unless it is critical
_LONGEST_WORDS = 100  # characters
_AROUND = 20


@dataclass(frozen=True)
class Excerpt:
    before: str
    words: str
    after: str


def _marked(text: str, span: Span) -> Excerpt:
    """The words among their neighbours. Of a long stretch, both ends, because a quotation's marks are there."""
    words = span.of(text)
    if len(words) > _LONGEST_WORDS:
        half = _LONGEST_WORDS // 2 - _AROUND // 2
        head, tail = whole_words(words, 0, half)[1], whole_words(words, len(words) - half, len(words))[0]
        words = f"{words[:head]} … {words[tail:]}" if head < tail else words
    start, end = whole_words(text, span.start - _AROUND, span.end + _AROUND)
    before, after = text[start : span.start], text[span.end : end]
    return Excerpt(f"…{before}" if start else before, words, f"{after}…" if end < len(text) else after)


def _near(text: str, share: float) -> Excerpt:
    """Where no words are named: the stretch that lies this far into the text."""
    start = max(min(round(share * len(text)) - _LONGEST_WORDS // 2, len(text) - _LONGEST_WORDS), 0)
    return Excerpt(excerpt(text, start, start + _LONGEST_WORDS), "", "")


def excerpts_of(found: ReviewedFinding, source: str) -> tuple[Excerpt, Excerpt]:
    """Returns that of the translation and that of the source."""
    span = found.span
    share = span.start / max(len(found.text), 1)
    return (
        _marked(found.text, span) if span.start < span.end else _near(found.text, share),
        _marked(source, found.in_source[0]) if found.in_source else _near(source, share),
    )


def shortlist(found: Sequence[ReviewedFinding], systems: int) -> list[ReviewedFinding]:
    """`found` is one system's list, the gravest first. Kinds take turns, so that one habit does not fill the page."""
    room = min(max(_ROOM // systems, _LEAST), _MOST)
    if len(found) <= room:
        return list(found)
    has_enough = sum(each.counts for each in found) >= room  # so hints are left to the workbook
    seen, turns = Counter[tuple[str, Severity]](), dict[int, tuple[int, int]]()
    for place, each in enumerate(found):
        seen[each.label, each.severity] += 1
        turn = seen[each.label, each.severity]
        is_repeat = turn > _EXAMPLES and each.severity is not Severity.CRITICAL
        if not is_repeat and (each.counts or not has_enough):
            turns[place] = each.severity.order, turn
    in_turn = sorted(turns, key=turns.__getitem__)
    quotes = [place for place in in_turn if found[place].check == CHECK_ID and found[place].counts]
    chosen = list(dict.fromkeys([*quotes[: room // _QUOTES_SHARE], *in_turn]))[:room]
    return [found[place] for place in sorted(chosen)]
