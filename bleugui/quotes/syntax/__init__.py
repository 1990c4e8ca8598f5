"""The stretches of a segment that are syntax rather than prose. Marks in them are never defects, and never change."""

import re
from collections.abc import Sequence
from functools import cache

from bleugui.model.spans import Span
from bleugui.quotes.syntax import code, dates, markdown, markup, shell, templates
from bleugui.quotes.syntax.scan import LETTER, Scan
from bleugui.quotes.syntax.verbatim import copied_code, with_copies

# Where two rules start at the same place, the earlier one wins.
_RULES = (*markup.RULES, *markdown.RULES, *templates.RULES, *code.RULES, *shell.RULES, *dates.RULES)
# No rule matches without one of these. As each starts with one fixed character, the search skips letters quickly.
_MAY_HOLD_SYNTAX = re.compile(
    r"""\.(?:(?<=\*\.)|(?<=www\.)) | "(?<=(?:echo|grep|intf)\ .) | '(?<=(?:echo|grep|intf)\ .)
    | "(?:(?<=[^A-Za-z][A-Za-z8].)|(?<=^[A-Za-z].)|(?<=[bfruBFRL][bfrBFR8].))
    | '(?:(?<=[^A-Za-z][A-Za-z8].)|(?<=^[A-Za-z].)|(?<=[bfruBFRL][bfrBFR8].))(?=[^\s']{0,80}+')
    | -(?<=[\s(]-)[-A-Za-z] | \((?<=\w\() | :(?://|(?<=["']:)|\ ?["'][^;]{1,80}+;) | /(?:(?<=["']s/)|[\w.%-]{1,60}+')
    | >(?:>|\ [a-z~./]) | &[&l] | %(?<!\d%) | < | \{ | \} | \[ | \] | ` | ~ | \$ | @ | \\ | = | \|""",
    re.VERBOSE,
)
_MAY_HOLD_DATE = re.compile(dates.SIGN_OF_DATE)
# No rule starts at a space or within a word, which spares most characters the trial of each.
_MAY_START = f"(?! |(?<={LETTER}){LETTER})"
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+) ?([\w+#-]*+)\s*+")
_LONGEST_UNLABELLED = 50  # segments; two bare fences that are further apart are more likely a model's strays


@cache
def _starts() -> re.Pattern[str]:
    # The group that tells the rule comes last, since a leading one would be entered at every character.
    rules = "|".join(f"(?:{rule.pattern})()" for rule in _RULES)
    return re.compile(f"{_MAY_START}(?:{rules})")


def _scanned(segment: str, source: str) -> list[Span]:
    scan, spans, position = Scan(segment, source), list[Span](), 0
    while match := _starts().search(segment, position):
        read, start = _RULES[(match.lastindex or 0) - 1].read, Span(*match.span())
        found = read(scan, start) if read else [start]
        spans += (span for span in found if span.start < span.end)
        position = found[-1].end if found else start.end
    return spans


def syntax_spans(segment: str, source: str = "") -> tuple[Span, ...]:
    """In order, and not overlapping. `source` is the source's segment, if there is one."""
    is_suspect = _MAY_HOLD_SYNTAX.search(segment) or ("'" in segment and _MAY_HOLD_DATE.search(segment))
    spans = _scanned(segment, source) if is_suspect else []
    if source and ('"' in segment or "'" in segment) and (copies := copied_code(segment, source)):
        spans = with_copies(spans, copies)
    return tuple(spans)


def fenced_rows(segments: Sequence[str]) -> frozenset[int]:
    """The rows between two fences that each have a segment to themselves, unless they hold prose.

    A block of code runs over several segments in a Markdown file that is read line by line.
    """
    rows, opened, fence, label = set[int](), None, "", ""
    for row, segment in enumerate(segments):
        if not (("```" in segment or "~~~" in segment) and (match := _FENCE.fullmatch(segment))):
            continue
        if opened is None or match[2] or not (label or row - opened <= _LONGEST_UNLABELLED):
            opened, (fence, label) = row, match.groups()
        elif match[1].startswith(fence):
            if len(syntax_spans("\n".join(segments[opened : row + 1]))) == 1:
                rows.update(range(opened + 1, row))
            opened = None
    return frozenset(rows)
