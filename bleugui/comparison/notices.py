"""Notices that depend on the settings."""

from collections.abc import Iterator

from bleugui.corpus import Corpus, Notice
from bleugui.quotes.marks import CANDIDATE, TYPED
from bleugui.quotes.normalize import EXTENDED, Rule, Rules, rule_for
from bleugui.quotes.roles import read_marks
from bleugui.wording import listed

_SAMPLE = 5000


def marks_left_alone(corpus: Corpus, rules: Rules) -> Iterator[Notice]:
    if rules == EXTENDED:
        return
    left: dict[str, Rule] = {}
    first = None
    for column in (*corpus.references, *corpus.systems):
        for row in range(0, len(corpus), max(1, len(corpus) // _SAMPLE)):
            segment = column.segments[row]
            for text in CANDIDATE.findall(segment):
                rule = rule_for(text)
                if rule is None or rule in rules or text in left:
                    continue
                if text not in TYPED or any(mark.text == text for mark in read_marks(segment)):
                    left[text] = rule
                    first = first or (column, corpus.line(row))
    if first:
        needed = listed(f"“{rule}”" for rule in Rule if rule in left.values())
        cause = f"the chosen rules leave {' '.join(list(left)[:8])} as they are, first in line {first[1]}."
        yield first[0].notice("marks_remain", f"{cause} The extended rules cover them ({needed}).", first[1])
