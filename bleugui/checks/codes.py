"""The tags, placeholders and inline code among a segment's syntax, each with what a translation must keep of it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from html import unescape
from html.entities import html5
from typing import NamedTuple

import regex

from bleugui.checks.prose import BBCODE
from bleugui.model.spans import Span
from bleugui.quotes.syntax import syntax_spans


class Sort(Enum):
    TAG = auto()
    WORD_IN_ANGLES = auto()  # such as <your name>, which may be translated
    PLACEHOLDER = auto()
    CHOICE = auto()  # the head of a plural or a select
    CODE = auto()


class WrittenCode(NamedTuple):
    sort: Sort
    span: Span
    text: str
    key: str  # equal for two that do the same
    name: str = ""  # a tag's, with the slash of a closing one


_TAG_NAME = re.compile(r"< ?(/?) ?([A-Za-z0-9][\w:.-]*+)")
_ATTRIBUTE = re.compile(r"""\s++([\w:@.-]++)(?:\s?=\s?(?:"([^"]*+)"|'([^']*+)'|([\w#%/.:?&=+-]++)))?""")
_TAG_END = re.compile(r"\s*+/?>")
_TRANSLATED = re.compile(
    r"(?:data-)?(?:title|alt|placeholder|label|summary|abbr|tooltip|caption|description|text|content|value)"
    r"|aria-(?:label|description|placeholder|roledescription|valuetext)|(?:xml:|href)?lang|dir"
)
_HTML = re.compile(
    r"[abipqsu]|[bh]r|h[1-6]|[duo]l|li|t[dhrt]|em|strong|span|div|img|su[bp]|code|pre|kbd|font|small|table|body|head"
    r"|html|input|button|wbr|\d+"
)
_HOLDS_CODE = frozenset({"code", "tt", "ph", "bpt", "ept", "it"})
_CHOICE = re.compile(r"\{\s*+([\w.]++)\s*+,\s*+(plural|select|selectordinal|choice)\s*+,|\{\s*+(\$[\w-]++)\s*+->")
_FORMATTED = re.compile(r"\{\s*+(\w++)\s*+,\s*+(date|time|number)\b")
_STRING = re.compile(r""""[^"]*+"|'[^']*+'""")
_PLACEHOLDER = re.compile(r"[$#%]?\{|<%|<\?|%[^%]|\$[A-Za-z_(][^ ]*$")
# Entities and BBCode hold no quotation marks, and so are not among the syntax of those.
_ENTITY_OR_BBCODE = re.compile(
    rf"&(?P<entity>[A-Za-z][\w.-]{{1,60}}+;)|(?P<known>{BBCODE})|\[/?[a-z]\w{{0,20}}+(?:=[^\[\]]{{1,300}}+)?\]"
)
_ROLE = re.compile(r":[\w:-]{1,30}:\Z")
_ROLE_OF_PROSE = re.compile(r":(?:guilabel|menuselection|abbr|dfn|term|emphasis|strong|title\w*|su[bp]\w*|index|kbd):")
_DESTINATION = re.compile(r"<([^<>]++)>`\Z")
_SYMBOL_AFTER_NAME = regex.compile(r"(?<=\b\p{Lu}[\w.]{1,30} ?[(（])\$[A-Z]{1,5}[)）]")  # a share's, as in Acme ($ACM)


def _tag(span: Span, text: str, closed: set[str]) -> WrittenCode | None:
    markup = unescape(text) if text[0] == "&" else text
    if not (start := _TAG_NAME.match(markup)):
        return None
    name, attributes, position = start[1] + start[2].lower(), [], start.end()
    while attribute := _ATTRIBUTE.match(markup, position):
        label, value = attribute[1].lower(), attribute[2] or attribute[3] or attribute[4] or ""
        attributes.append(label if _TRANSLATED.fullmatch(label) else f"{label}={unescape(value)}")
        position = attribute.end()
    is_markup = start[1] or "=" in markup or markup.endswith("/>") or name in closed
    if not is_markup and (attributes or not _HTML.fullmatch(name)):
        return WrittenCode(Sort.WORD_IN_ANGLES, span, text, text)
    is_sound = " " not in start[0] and _TAG_END.fullmatch(markup, position)
    key = " ".join([text[0] + name, *sorted(attributes)]) if is_sound else f"broken {text}"
    return WrittenCode(Sort.TAG, span, text, key, name)


def _placeholder_key(text: str) -> str:
    if formatted := _FORMATTED.match(text):  # each language has its own pattern for dates
        return f"{{{formatted[1]},{formatted[2]}}}"
    if text.startswith(("{{", "{%", "<%", "<?", "${", "#{")) or text[1:].lstrip()[:1] in ("$", "-"):
        return "".join(_STRING.sub('""', text).split())  # templates ignore spaces, and their strings may be prose
    return text


def _is_content(span: Span, text: str, last: WrittenCode, closed: set[str]) -> bool:
    """Whether it stands in an element that holds code, which `last` opened."""
    is_opened = last.name in _HOLDS_CODE and last.name in closed and not last.text.endswith("/>")
    return is_opened and last.span.end == span.start and not text.startswith(("</", "< /", "&lt;/"))


def _in_backticks(span: Span, segment: str) -> WrittenCode:
    """Of a role or a link of reStructuredText, the words that are shown may be translated."""
    text, role = span.of(segment), _ROLE.search(segment, max(span.start - 32, 0), span.start)
    is_link, destination = segment.startswith("_", span.end), _DESTINATION.search(text)
    if not (role or is_link):
        return WrittenCode(Sort.CODE, span, text, text.strip("`"))
    name = role[0] if role else "_"
    kept = "" if is_link or _ROLE_OF_PROSE.fullmatch(name) else text
    if destination:
        kept = "" if "://" in destination[1] else destination[1]  # the check of links reads a web address
    whole = Span(role.start(), span.end) if role else Span(span.start, span.end + 1)
    return WrittenCode(Sort.CODE, whole, whole.of(segment), name + kept)


def _entities_and_bbcode(segment: str, syntax: Sequence[Span]) -> Iterator[WrittenCode]:
    closed = set(re.findall(r"\[(/\w{1,21})\]", segment))
    for match in _ENTITY_OR_BBCODE.finditer(segment):
        span, text = Span(*match.span()), match[0]
        if (index := bisect_right(syntax, (span.start, len(segment)))) and span.start < syntax[index - 1].end:
            continue
        if not match["entity"]:
            name, _, value = text[1:-1].partition("=")
            is_prose = "://" in value or name.lower() in ("quote", "spoiler")
            is_tag = match["known"] or f"/{name.lstrip('/')}" in closed
            if is_tag and not segment.startswith("(", span.end):  # or else it is the text of a Markdown link
                yield WrittenCode(Sort.TAG, span, text, f"[{name.lower()}]{'' if is_prose else value}", name.lower())
        elif match["entity"] not in html5:  # those of HTML stand for characters, which a translation may do without
            yield WrittenCode(Sort.PLACEHOLDER, span, text, text)


def _code(span: Span, segment: str, closed: set[str]) -> WrittenCode | None:
    text = span.of(segment)
    if text.startswith(("<", "&lt;")) and (tag := _tag(span, text, closed)):
        return tag
    if choice := _CHOICE.match(text):
        return WrittenCode(Sort.CHOICE, span, text, ",".join(filter(None, choice.groups())))
    if _PLACEHOLDER.match(text) and not _SYMBOL_AFTER_NAME.match(segment, span.start):
        return WrittenCode(Sort.PLACEHOLDER, span, text, _placeholder_key(text))
    if text[0] == "`" == text[-1] and not text.startswith("```") and text.strip("`'"):
        return _in_backticks(span, segment)
    if text[0] == "(" and segment[span.start - 1 : span.start] == "]" and (words := text[1:-1].split()):
        # The check of links reads a web address, and a title may be translated.
        return WrittenCode(Sort.CODE, span, text, "]()" if "://" in words[0] else f"]({words[0]})")
    return None


def codes_in(segment: str) -> list[WrittenCode]:
    """The segment's tags, placeholders and inline code, from left to right."""
    spans = syntax_spans(segment)
    names = (_TAG_NAME.match(unescape(span.of(segment))) for span in spans)
    closed = {name[2].lower() for name in names if name and name[1]}
    codes: list[WrittenCode] = []
    for span in spans:
        text = span.of(segment)
        if codes and _is_content(span, text, codes[-1], closed):
            codes.append(WrittenCode(Sort.CODE, span, text, text.strip()))
        elif code := _code(span, segment, closed):
            codes.append(code)
    if "&" in segment or "[" in segment:
        codes = sorted([*codes, *_entities_and_bbcode(segment, spans)], key=lambda code: code.span)
    return codes
