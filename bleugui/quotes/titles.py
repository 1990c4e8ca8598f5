"""Title marks, 《…》 and 〈…〉. They are no quotation marks, so scores ignore them, but they too come in pairs."""

import re
from collections.abc import Sequence

from bleugui.model.sieve import rows_with
from bleugui.quotes.marks import Purpose
from bleugui.quotes.syntax import syntax_spans

_OPENING = "《〈"
_TITLE_MARK = re.compile("[《〈》〉]")
_PARTNERS = {"》": "《", "〉": "〈"}
# Between spaces or figures, or quoted on its own: an arrow, a comparison, or the mark as a topic.
_NO_TITLE = re.compile(
    r"(?<!\S)[》〉](?=\s)|(?<=\s)[《〈](?!\S)|(?<=[0-9A-Za-z])[〈〉](?=[=0-9])|[“「『‘\"'（(][《〈》〉][”」』’\"'）)]"
)
_PATH = re.compile(r"》\w{0,12}》")  # arrows, as in 设置》通用》关于 and 更多》》
_ARROW = re.compile(r"[→←»«›‹]|(?<!\S)(?:[-=]?>+|<+)(?!\S)|&[gl]t;")


def has_title_mark(text: str) -> bool:
    return "《" in text or "》" in text or "〈" in text or "〉" in text


def rows_with_title_marks(segments: Sequence[str]) -> list[int]:
    return rows_with("《〈》〉", segments)


def lone_title_marks(segment: str, source: str = "") -> dict[int, Purpose]:
    """By their places, the purposes of the title marks that have no partner in the segment."""
    if not has_title_mark(segment):
        return {}
    syntax = {place for span in syntax_spans(segment, source) for place in range(*span)}
    waiting, lone = {mark: list[int]() for mark in _OPENING}, list[int]()
    for match in _TITLE_MARK.finditer(segment):
        if match.start() in syntax:
            continue
        if match[0] in waiting:
            waiting[match[0]].append(match.start())
        elif opened := waiting[_PARTNERS[match[0]]]:
            opened.pop()
        else:
            lone.append(match.start())
    has_no_opening = not any(mark in segment for mark in _OPENING)
    if has_no_opening and (_PATH.search(segment) or _has_arrow(source)):
        return {}
    harmless = {place for match in _NO_TITLE.finditer(segment) for place in range(*match.span())}
    places = sorted(set(lone).union(*waiting.values()) - harmless)
    return {place: Purpose.CLOSING if segment[place] in _PARTNERS else Purpose.OPENING for place in places}


def _has_arrow(source: str) -> bool:
    is_quotation = ("«" in source and "»" in source) or ("‹" in source and "›" in source)
    return not is_quotation and bool(_ARROW.search(source))
