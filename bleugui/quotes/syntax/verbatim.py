"""Code that only the source gives away: it is there letter for letter, marks included."""

import re
from itertools import islice

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import STRING

_MOST_FRAGMENTS = 100  # each is searched for in the whole segment
_FILE = r"[~.]{0,2}/[\w./-]++|[a-z][\w-]{0,40}+\.[a-z]{1,4}\b"
_COMMANDS = "echo|printf|grep|sed|awk|cd|print|import|include|require|return|LIKE|VALUES"
_BEFORE = rf"(?:\w{{1,40}}+ ?=>?|[a-z]{{1,40}}+_\w++:?|--?[a-z][\w-]*+|{_FILE}|\$ [a-z]++|{_COMMANDS}) "
_AFTER = rf" (?:(?:\|\|?|&&|>>?) (?:[a-z]|[~./])|--?[a-z]|{_FILE})"
_SETTING = r"""(?:[a-z][\w-]{0,40}+|[A-Z][a-z]++-[A-Z]\w++): (?:"[a-z][\w./-]*+"|'[a-z][\w./-]*+')"""
# These two are compiled on first use: that takes long, and few texts need it.
_FRAGMENT = (
    rf"""(?a)(?<![^\s(])(?:{_BEFORE}{STRING}(?: {STRING}){{0,9}}|{STRING}{_AFTER}|{_SETTING}"""
    r"""|s/[^\s/]{1,80}+/[^\s/]{0,80}+/)"""
)
_IN_COMMAND = "|".join(f"(?<={command} .)" for command in _COMMANDS.split("|"))
# No fragment is without one of these, which are far quicker to search for.
_SIGN = rf"""=|_|/|\$|\||&|>|-(?<![^\s(]-)|\.[a-z]|: ["'][a-z]|"(?:{_IN_COMMAND})|'(?:{_IN_COMMAND})"""


def copied_code(segment: str, source: str) -> list[Span]:
    """Where the segment repeats a string of the source together with the command, option or operator beside it."""
    if not (_shares_a_string(segment, source) and re.search(_SIGN, source)):
        return []
    fragments = {match[0] for match in islice(re.finditer(_FRAGMENT, source), _MOST_FRAGMENTS)}
    copies = []
    for fragment in fragments:
        start = segment.find(fragment)
        while start >= 0:
            copies.append(Span(start, start + len(fragment)))
            start = segment.find(fragment, start + len(fragment))
    return copies


def _shares_a_string(segment: str, source: str) -> bool:
    """A quick test, which translated prose fails: the text after some straight mark is the same in both."""
    for mark in "\"'":
        if mark in segment and mark in source:
            starts = {part[:2] for part in source.split(mark)[1:]}
            if any(part[:2] in starts for part in segment.split(mark)[1:]):
                return True
    return False


def with_copies(spans: list[Span], copies: list[Span]) -> list[Span]:
    """In order, with those that overlap joined."""
    joined: list[Span] = []
    for span in sorted(spans + copies):
        if joined and span.start < joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined
