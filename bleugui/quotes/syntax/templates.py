"""Placeholders and templates. The branches of a plural or a select stay prose."""

import re

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import LETTER, NAME, Scan, SyntaxRule, up_to

_ICU, _OTHER = "ICU", "other"
_BRANCH = r"\s*+(?:=\d++|[\w-]++)\s*+\{"
_AFTER_BRANCH = re.compile(rf"\}}(?:{_BRANCH}|\s*+\}})?")
_WORDS = re.compile(r"""\{["'„“«]?[^\W\d_]{1,40}[,:]? [^{}=|$;_]{1,300}+\}""")
_KEY_OR_FORMAT = re.compile(r"\{\s*+(?:[a-z]\w*+:|\w++,\s*+(?:date|time|number)\b)")
# What only a message of ICU or Java has: a typed argument, a quoted brace, or a doubled apostrophe in a word.
_SIGN_OF_ICU = (
    r"\{\s*+[\w.]++\s*+,\s*+(?:plural|select|selectordinal|choice|number|date|time)\b"
    rf"|'[{{}}]'|{LETTER}''{LETTER}"
)
_REST_OF_LITERAL = re.compile(r"(?:[^'\n]|''){0,200}+'")
_PRINTF = (
    r"(?:\d{1,2}\$|\([\w.]{1,60}\))?[-+#0']{0,2}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?(?:hh?|ll?|z)?[sdiufFeEgGxXocpr@]"
)


def _icu_choice(scan: Scan, head: Span) -> list[Span]:
    scan.choices.append(_ICU)
    return [head]


def _other_choice(scan: Scan, head: Span) -> list[Span]:
    scan.choices.append(_OTHER)
    return [head]


def _branch_end(scan: Scan, brace: Span) -> list[Span]:
    if not scan.choices:
        return []
    if scan.choices[-1] == _ICU and (match := _AFTER_BRANCH.match(scan.segment, brace.start)):
        brace = Span(*match.span())
    if scan.segment[brace.end - 1] == "}":
        scan.choices.pop()
    return [brace]


def _in_choice(scan: Scan, span: Span) -> list[Span]:
    return [span] if scan.choices else []


def _in_message(scan: Scan, span: Span) -> list[Span]:
    """A message with arguments doubles its apostrophes."""
    return [span] if scan.brace_ends else []


def _quoted_literal(scan: Scan, apostrophe: Span) -> list[Span]:
    """In ICU, '{name}' is literal text, and with other marks it would be an argument. Elsewhere it is a quotation."""
    is_special = scan.segment[apostrophe.end] in "{}" or scan.choices
    if is_special and scan.has(_SIGN_OF_ICU) and (rest := _REST_OF_LITERAL.match(scan.segment, apostrophe.end)):
        return [Span(apostrophe.start, rest.end())]
    return []


def _braces(scan: Scan, opening: Span) -> list[Span]:
    brace = opening.end - 1
    end = scan.brace_ends.get(brace)
    if end is None:
        return []
    is_prose = brace == opening.start and _WORDS.match(scan.segment, brace)
    if is_prose and not _KEY_OR_FORMAT.match(scan.segment, brace):
        return []
    return [Span(opening.start, end)]


RULES = (
    SyntaxRule(r"'(?:\{++|\}++)'"),
    SyntaxRule(rf"(?<!{LETTER})(?<!')'(?=[{{}}#|])", _quoted_literal),
    SyntaxRule(r"\*?\[[\w.-]{1,40}\](?=\s)|#", _in_choice),
    SyntaxRule(rf"(?<={LETTER})''(?={LETTER}|\{{)", _in_message),
    SyntaxRule(
        rf"\{{\s*+[\w.]++\s*+,\s*+(?:plural|select|selectordinal)\s*+,(?:\s*+offset:\s?\d++)?{_BRANCH}", _icu_choice
    ),
    SyntaxRule(r"\{\s*+(?:[$A-Z-][^{}\n]{0,200}?->(?=\s)|\d++,\s?choice\s?,)", _other_choice),  # Fluent's and Java's
    SyntaxRule(r"\{%", up_to(r"%\}")),
    SyntaxRule(r"<%", up_to("%>")),
    SyntaxRule(r"[$#%]?\{", _braces),
    SyntaxRule(r"\}", _branch_end),
    SyntaxRule(rf"(?<!\d)%(?:{_PRINTF}(?![a-z])|{NAME}%|[1-9](?![\d.,]?\d))|%%"),
    SyntaxRule(rf"(?<!{LETTER})\$(?:{NAME}\$?|\([^()\n]*+\))"),
)
