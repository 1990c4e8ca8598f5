"""Patterns for dates and times, as ICU, Java and .NET write them. Their words stand in straight single marks."""

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import LETTER, Scan, SyntaxRule

SIGN_OF_DATE = "MMM|yy|HH|h:mm"
_FIELD = rf"(?:[yY]{{1,4}}|[ML]{{1,5}}|d{{1,4}}|[Ec]{{1,5}}|HH?|hh?|mm?|ss?|SSS|a|tt|[zZX]{{1,4}}|[GQw])(?!{LETTER})"
_WORDS = r"'[\w .,]{1,20}+'"
_GAP = r"[ ,.:/年月日년월일-]{0,3}+"
_PART = rf"(?:{_FIELD}|{_WORDS})"
# Single letters are words too, so a pattern needs a longer field.
_PATTERN = (
    rf"(?<!{LETTER})(?:^{_WORDS} )?(?={_FIELD})(?=(?:{_PART}{_GAP}){{0,8}}?(?:{SIGN_OF_DATE}))"
    rf"{_PART}(?:{_GAP}{_PART}){{1,30}}+"
)


def _date(scan: Scan, pattern: Span) -> list[Span]:
    """In 'dd.MM.yy' or 'HH:mm', the marks quote two patterns."""
    is_quoted = scan.segment.endswith("'", 0, pattern.start)
    return [pattern] if "'" in pattern.of(scan.segment) and not is_quoted else []


RULES = (SyntaxRule(_PATTERN, _date),)
