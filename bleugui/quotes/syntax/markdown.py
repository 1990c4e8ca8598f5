"""Markdown's code, fences and link targets."""

import re

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import ANY_STRING, LETTER, Scan, SyntaxRule

_LETTER = re.compile(LETTER)
_FENCES = {"`": "`{3,}", "~": "~{3,}"}
# The prompt opened the fence, so the answer only closes it.
_STRAY_CLOSING = re.compile(r"(?<=[^\s:：])`++(?: |$)")
_PROSE_LABEL = re.compile(r"(?:text|txt|plaintext|plain|markdown|md)(?=\s)|[\w-]{2,20}(?=\r?\n)")
_CODE_LABEL = re.compile(
    r"(?i:bash|sh|shell|console|sql|python|py|js|javascript|ts|json|yaml|toml|ini|css|c|cpp|java)\s"
)
_TAG_OR_ADDRESS = re.compile(r"<[^<>]*+>|https?://\S++|&#?\w++;")
_SIGN_OF_CODE = re.compile(r"""[={}|\\]|\w\(["')]|;\s*+$|\s--?[a-z]+\s["']|\b(?:SELECT|INSERT|UPDATE)\b""")
_SENTENCE_END = re.compile(r"[.!?…。！？؟।]\W{0,4}$")
_FIRST_LETTER = re.compile(r"[^\W\d_]")
# `so' and ``so'': the first straight mark closes something that no straight mark opened.
_TYPED_CLOSING = re.compile(rf"[^']*[^\s'(\[{{=]'(?!{LETTER})")
_TYPED_LOW_MARK = re.compile(rf"(?<!{LETTER}),,")
# Two backticks and an apostrophe, or the reverse, are all that is left of a fence that should end the answer.
_GARBLED_FENCE = r"(?<![^\s:：])(?:''`|`''|'``|``')(?=\s*+\Z)"
_TARGET = r"""(?:<[^<>\n]*+>|(?!["'„“‘«])(?:[^\s()]|\([^\s()]*+\)){1,1000}+)"""


def _is_prose(scan: Scan, content: str) -> bool:
    """Whether a fence holds an answer that a language model wrapped, rather than code."""
    if scan.source_has_fence or _CODE_LABEL.match(content):
        return False
    label = _PROSE_LABEL.match(content)
    words = _TAG_OR_ADDRESS.sub("", content[label.end() if label else 0 :]).strip()
    if _SIGN_OF_CODE.search(words):
        return False
    first = _FIRST_LETTER.search(words)
    return bool(scan.source or _SENTENCE_END.search(words) or (first and not first[0].islower() and " " in words))


def _fence(scan: Scan, opening: Span) -> list[Span]:
    segment = scan.segment
    if scan.in_wrapper:
        scan.in_wrapper = False
        return [opening]
    if _STRAY_CLOSING.match(segment, opening.start):
        return [opening]
    closing = scan.next(_FENCES[segment[opening.start]], opening.end)
    if not closing and segment[opening.start] == "~":  # tildes are ornaments too
        return []
    content = segment[opening.end : closing.start if closing else None]
    before = segment[max(opening.start - 8, 0) : opening.start].rstrip(" ")
    stands_apart = not before or before[-1] in "\n:：" or content[:1].isspace() or not closing
    if stands_apart and _is_prose(scan, content):
        scan.in_wrapper = True
        return [opening]
    return [Span(opening.start, closing.end if closing else len(segment))]


def _inline_code(scan: Scan, opening: Span) -> list[Span]:
    segment, ticks = scan.segment, opening.of(scan.segment)
    closing = scan.next(f"(?<!`){ticks}(?!`)", opening.end)
    if not closing:
        return []
    content, after = segment[opening.end : closing.start], segment[closing.end : closing.end + 1]
    if content[0].isspace() != content[-1].isspace() and (after.isalnum() or ticks == "``"):
        return []  # both open, or both close
    if content[-1].isspace() and not content[0].isspace() and after.strip() and "'" in content:
        return []  # as in `==' or `!='
    if _LETTER.match(after) and " " in content and _LETTER.match(content[-1]) and '"' not in content:
        return []  # the second is an apostrophe
    if ("´" in content or _TYPED_CLOSING.match(content)) and (after.isalnum() or content[-1].isspace()):
        return []
    if ticks == "``" and _TYPED_LOW_MARK.search(content):
        return []
    return [Span(opening.start, closing.end)]


RULES = (
    SyntaxRule("`{3,}|~{3,}", _fence),
    SyntaxRule(_GARBLED_FENCE),
    # Code may touch a word, but there a backtick is an apostrophe unless a sign of code follows.
    SyntaxRule(rf"""(?<!`)(?:(?<!{LETTER})`{{1,2}}+|`{{1,2}}+(?=["$<{{\[]))""", _inline_code),
    SyntaxRule(rf"(?<=\])\({_TARGET}(?:\s{ANY_STRING})? ?\)"),
    SyntaxRule(rf"(?<![^\n])\[[^\[\]\n]{{1,80}}+\]: (?=\S{{0,80}}[/#]){_TARGET}(?:\s{ANY_STRING})?(?![^\n])"),
)
