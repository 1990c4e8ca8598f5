"""The prose of a segment without its syntax, and what the checks of spaces and punctuation share."""

import re
from bisect import bisect_left
from dataclasses import replace

from bleugui.checks.base import Checked, Context, SegmentCheck
from bleugui.model.finding import Defect
from bleugui.model.tags import Replacement, Tags
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.quotes.normalize import apply_changes
from bleugui.quotes.placeholders import lone_labels, with_placeholders
from bleugui.quotes.syntax import syntax_spans

TAG = "\ufff9"  # in place of a tag, which takes no room when the text is shown
THING = "\ufffc"  # in place of a placeholder, an address or code, which reads like a word
BBCODE = r"\[/?(?i:[bius]|em|strong|url|img|color|size|font|quote|list|center|spoiler|su[bp])(?:=[^\[\]]{1,300}+)?\]"
_FORMATTING = re.compile(rf"</?(?:[abius]|em|strong|span|font|small|mark|su[bp]|g)(?:\s[^<>]*+)?(?<!/)>|{BBCODE}")
# Handles, tags of topics, entities and addresses without a scheme, which quotation marks have no reason to know.
_FURTHER_SYNTAX = re.compile(
    r"(?a)[@＠][\w.-]*\w|#[A-Za-z]\w*+|&#?\w++;|\{\d++\}|%\d++\$?[a-z@]?(?!\w)(?<!\d\d)"
    rf"|(?<![\w.-])[\w.-]+?\.[a-z]{{2,6}}/[!-~]*+|{BBCODE}"
)
_SIGN_OF_FURTHER = re.compile(r"[@＠#&{%/\[]")


def _mask(syntax: str) -> str:
    return (TAG if _FORMATTING.fullmatch(syntax) else THING) * len(syntax)


def masked(segment: str) -> str:
    """Returns it with `TAG` or `THING` for each character of syntax, so that all else stays where it is."""
    text = apply_changes(segment, [Replacement(*span, _mask(span.of(segment))) for span in syntax_spans(segment)])
    return _FURTHER_SYNTAX.sub(lambda match: _mask(match[0]), text) if _SIGN_OF_FURTHER.search(text) else text


def _with_things(segment: str, tags: Tags) -> tuple[str, list[int]]:
    """Returns it with a `THING` for each tag that stands alone, and the offsets of those tags."""
    labels = lone_labels(tags)
    places = sorted(tag.offset for tag in tags if tag.label in labels)
    return with_placeholders(segment, places, THING), places


def _without_things(defect: Defect, places: list[int], size: int) -> Defect:
    """Returns it in its place in the bare text. A fix is not certain if it takes in a placeholder."""
    things = [place + count for count, place in enumerate(places)]
    start, end = (place - bisect_left(things, place) for place in (defect.start, defect.end))
    if end - start == defect.end - defect.start:
        return defect._replace(start=start, end=end)
    return defect._replace(start=max(min(start, size - 1), 0), end=end, suggestion=None)


class ProseCheck(SegmentCheck):
    """It also sees the placeholders that a file keeps beside the text. Without them, "a <x/> b" has two spaces."""

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        checked, corpus = super().rerun(context, text, progress, earlier, edited), context.corpus
        source, column = corpus.source, corpus.column_with(text)
        source_tags = source.tags if source else {}
        if column is None or not (column.tags or source_tags):
            return checked
        check, column = self.ready(context, text).check, replace(column, text=text)

        def check_with_things(row: int) -> list[Defect]:
            progress.check_in()
            original, _ = _with_things(source.segments[row] if source else "", source_tags.get(row, ()))
            target, places = _with_things(text.segments[row], corpus.tags_at(column, row))
            return [_without_things(defect, places, len(text.segments[row])) for defect in check(original, target)]

        return checked.rechecked([row for row in edited if row in column.tags or row in source_tags], check_with_things)
