"""What the rules share: their form, pieces of patterns, and the state of one pass over a segment.

Time stays linear because a pattern either has a bound or stops at its own first character, and because whatever
looks far ahead goes through `Scan`, which never searches a stretch twice.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from bleugui.model.spans import Span

# A letter or digit of a script that parts its words with spaces. In the others, syntax touches the prose.
LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ɏ\u0370-\u06ff\u1e00-\u1fff]"
NAME = r"[A-Za-z_][A-Za-z0-9_]{0,80}+"
STRING = rf"""(?:"(?:[^"\\\n]|\\.){{0,500}}+"|'(?:[^'\\\n]|\\.|(?<={LETTER})'(?={LETTER})){{0,500}}+')"""
# Engines curl and escape the marks of code too, and seldom as a sound pair.
_DOUBLE, _SINGLE = '"„“”«»「」＂', "'‚‘’‹›"
ANY_STRING = (
    rf"(?:{STRING}|[{_DOUBLE}][^{_DOUBLE}<>\n]{{0,500}}+[{_DOUBLE}]|[{_SINGLE}][^{_SINGLE}<>\n]{{0,500}}+[{_SINGLE}]"
    r"|&quot;.{0,200}?&quot;)"
)
# A brace counts for nothing where ICU quotes it, or in a string literal of Fluent.
_BRACE = re.compile(r"""(?<!\\)(?:"[{}]+"|'\{+'|'\}+')|(?<=\{) ?"(?:[^"\\\n]|\\.){0,200}+"(?= ?\})|[{}]""")


class Scan:
    def __init__(self, segment: str, source: str) -> None:
        self.segment = segment
        self.source = source
        self.choices: list[str] = []  # the kinds of the plurals and selects that are open
        self.in_wrapper = False  # inside a fence that holds prose
        self.awaited_angles = ""  # what would close the typed guillemet that is open
        self.lone_angles: set[int] = set()  # where a >> is known to be no guillemet
        self._next: dict[str, Span | None] = {}

    def next(self, pattern: str, position: int) -> Span | None:
        """The first match from here on. For any one pattern, `position` must never go back."""
        known = self._next.get(pattern, Span(-1, -1))
        if known and known.start < position:
            match = re.compile(pattern).search(self.segment, position)
            known = self._next[pattern] = Span(*match.span()) if match else None
        return known

    def has(self, pattern: str) -> bool:
        """Anywhere in the segment. The pattern must not also be given to `next` with a later position."""
        return self.next(pattern, 0) is not None

    @cached_property
    def source_has_fence(self) -> bool:
        return "```" in self.source or "~~~" in self.source

    @cached_property
    def brace_ends(self) -> dict[int, int]:
        """For each opening brace that is closed, the end of its partner."""
        ends, waiting = {}, []
        for match in _BRACE.finditer(self.segment):
            if match[0] == "{":
                waiting.append(match.start())
            elif match[0] == "}" and waiting:
                ends[waiting.pop()] = match.end()
        return ends


class SyntaxRule(NamedTuple):
    """`pattern` has no capturing group. Its match is the span, unless `read` makes other spans of it, or none."""

    pattern: str
    read: Callable[[Scan, Span], list[Span]] | None = None


def up_to(closing: str) -> Callable[[Scan, Span], list[Span]]:
    """Reads from an opening delimiter to this closing one. With none, the opening one alone is syntax."""

    def read(scan: Scan, opening: Span) -> list[Span]:
        return [Span(opening.start, (scan.next(closing, opening.end) or opening).end)]

    return read
