"""Notices that depend on the settings."""

from collections.abc import Iterator
from functools import partial

from bleugui.cache import Cache
from bleugui.metrics.base import Metric
from bleugui.model.characters import CHARACTERS
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.notice import Notice
from bleugui.model.rules import Rules
from bleugui.model.text import Text, blocks_of
from bleugui.progress import SILENT
from bleugui.quotes.marks import ENTITY, TYPED
from bleugui.quotes.normalize import is_left_alone
from bleugui.quotes.purposes import candidates_in, read_marks


def _is_used_as_mark(typed: str, segment: str) -> bool:
    is_there = any(own == typed for *_, own in candidates_in(segment))  # far quicker than reading all the marks
    return is_there and any(mark.text == typed for mark in read_marks(segment))


def _first_rows(text: Text, rules: Rules, known: frozenset[str]) -> dict[str, int]:
    """The first row of each kind of mark that the rules leave alone, apart from the known kinds."""
    found: dict[str, int] = {}
    for notable, block in blocks_of(text.segments, text.notable_rows, SILENT):
        joined = block.text
        entities = ENTITY.findall(joined) if "&" in joined else []
        for mark in dict.fromkeys((*CHARACTERS, *TYPED, *entities)):
            if mark in known or mark in found or not is_left_alone(mark, rules):
                continue
            if mark[0] in joined and mark in joined:
                rows = (row for row in notable if mark in text.segments[row])
                if mark in TYPED:
                    rows = (row for row in rows if _is_used_as_mark(mark, text.segments[row]))
                if (first := next(rows, None)) is not None:
                    found[mark] = first
    return found


def marks_left_alone(corpus: Corpus, rules: Rules, cache: Cache) -> Iterator[Notice]:
    left: dict[str, tuple[Column, int]] = {}  # where each mark is first seen
    for column in (*corpus.references, *corpus.systems):
        text, known = column.text.delivered, frozenset(left)
        rows = cache.remember(text, "first rows", (rules, known), partial(_first_rows, text, rules, known))
        left |= {mark: (column, row) for mark, row in rows.items()}
    if left:
        column, row = next(iter(left.values()))
        marks, line = " ".join(list(left)[:8]), corpus.line_in_words(column, row)
        cause = f"the chosen rules leave {marks} as they are (line {line})."
        yield column.notice("marks_remain", f"{cause} The extended rules normalize them too.", corpus.line(row))


def no_style() -> Notice:
    checked = "only pairing and each file's own consistency are checked"
    return Notice("no_style", f"There is no language, style or reference with quotations to go by, so {checked}.")


def needs_spaces(metric: Metric) -> Notice:
    message = f"{metric.label} splits words at spaces, so it says little about this script. Use chrF or BLEU."
    return Notice(f"{metric.id}_unspaced", message)
