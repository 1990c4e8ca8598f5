"""Tags, comments, and the content of elements that hold code."""

import re

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import ANY_STRING, STRING, Scan, SyntaxRule, up_to

# The last four are XLIFF's and TMX's, and hold the markup of the original file.
_CODE_ELEMENT = re.compile(r"(?:<|&lt;) ?(code|pre|kbd|samp|tt|var|script|style|ph|bpt|ept|it)(?=[\s>&])", re.I)
_NAME = r"[A-Za-z0-9][A-Za-z0-9_:.-]{0,60}+"
_ATTRIBUTE = r"[\w:@.-]{1,60}+\s?=\s?"
_SOUND = rf"</?{_NAME}(?:\s++(?:{_ATTRIBUTE}(?:{STRING}|[\w#%/.:-]++)|[A-Za-z-]++)){{0,40}}+\s*+/?>"
# Whatever became of its marks and spaces, an attribute tells a tag from prose in angle brackets.
_BROKEN = rf"< ?{_NAME}\s++{_ATTRIBUTE}[^<>]*+>|<{_NAME}(?:\s++[a-z-]++){{1,5}}\s?=[^<>]*+>|< ?/ ?{_NAME} ?>"
_CUT_OFF = rf"<{_NAME}(?:\s++{_ATTRIBUTE}(?:{ANY_STRING}|[^\s<>]++)){{1,40}}+"
_ESCAPED = rf"&lt;/?{_NAME}(?:\s++{_ATTRIBUTE}(?:(?!&[lg]t;)[^<>])*+|\s?/?)&gt;"


def _tag(scan: Scan, tag: Span) -> list[Span]:
    text = tag.of(scan.segment)
    element = _CODE_ELEMENT.match(text)
    if element and not text.endswith(("/>", "/&gt;")):
        closing = scan.next(f"(?i)(?:<|&lt;) ?/ ?{element[1].lower()} ?(?:>|&gt;)", tag.end)
        if closing:
            return [tag, Span(tag.end, closing.start), closing]
    return [tag]


RULES = (
    # Android strips the marks around a whole string, and reads what is between them letter for letter.
    SyntaxRule(rf'<string name="[\w.]{{1,200}}+">(?="){STRING}</string>'),
    SyntaxRule(r"\[(?i:code)(?:=[^\[\]]{1,40}+)?\]", up_to(r"(?i)\[/code\]")),  # BBCode
    SyntaxRule("<!--", up_to("-->")),
    SyntaxRule("&lt;!--", up_to("--&gt;")),
    SyntaxRule(r"<\?(?=[a-z=])", up_to(r"\?>")),
    SyntaxRule(r"<!\[CDATA\[|\]\]>|<![A-Za-z]{4}[^<>]*+>"),
    SyntaxRule(f"{_SOUND}|{_BROKEN}|{_CUT_OFF}|{_ESCAPED}", _tag),
)
