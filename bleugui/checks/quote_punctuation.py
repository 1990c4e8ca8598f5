"""A comma on the wrong side of a closing quotation mark."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from bleugui.checks.base import Checked, Context, SegmentCheck
from bleugui.files import resource
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.quotes.marks import SPACES, Hints, Mark, Purpose
from bleugui.quotes.placeholders import placeholders_in, tags_of
from bleugui.quotes.purposes import read_prose_marks

INSIDE = Kind(
    "quote_punctuation",
    "comma_inside",
    "Comma inside the quotation",
    "A comma stands before the closing mark, and this language puts it after the mark.",
    Severity.MINOR,
)
OUTSIDE = Kind(
    "quote_punctuation",
    "comma_outside",
    "Comma outside the quotation",
    "A comma follows the closing mark of direct speech, and this language puts it before the mark.",
    Severity.MINOR,
)

_MARK = "(?:[\"'“”‘’«»‹›]|&(?:quot|[lr][ads]quo);)"
_COMMA_THEN_MARKS = re.compile(rf",[{SPACES}]?(?P<marks>{_MARK}{{1,3}}+)(?!\w)")
_GOES_ON = re.compile(r"\s[-–—]?\s?\w")
_SENTENCE_START = re.compile(r"(?:^|[.!?…]\W?\s)\W?\Z")


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads(resource("styles", "commas.toml").read_text(encoding="utf-8"))


class QuotePunctuationCheck(SegmentCheck):
    kinds = (INSIDE, OUTSIDE)

    def __init__(self, language: str = "", pairs: frozenset[str] = frozenset()) -> None:
        self._hints = Hints(pairs=pairs, language=language)
        self._belongs_outside = bool(language) and language in _rules()["outside"]
        verbs = language and _rules()["inside"].get(language)
        self._reported = re.compile(rf"({_MARK}),\s(?:{verbs})\b") if verbs else None

    def prepared(self, context: Context, delivered: Text) -> SegmentCheck:
        return QuotePunctuationCheck(context.base_language, context.pairs)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if self._belongs_outside and _COMMA_THEN_MARKS.search(target):
            return self._commas_inside(source, target)
        if self._reported and self._reported.search(target):
            return self._commas_outside(source, target, self._reported)
        return ()

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        """A comma is not at the mark if the file has a placeholder between the two."""
        checked, tags = super().rerun(context, text, progress, earlier, edited), tags_of(context.corpus, text)

        def not_across_placeholders(row: int) -> list[Defect]:
            if (places := placeholders_in(text, row, tags[row])) is None:
                return []
            return [each for each in checked.defects[row] if not any(each.start < at < each.end for at in places)]

        rows = [row for row in edited if row in checked.defects and row in tags]
        return checked.rechecked(rows, not_across_placeholders)

    def _closing_marks(self, source: str, target: str) -> dict[int, Mark]:
        marks = read_prose_marks(target, self._hints, source)
        return {mark.start: mark for mark in marks if mark.purpose is Purpose.CLOSING and not mark.is_doubtful}

    def _commas_inside(self, source: str, target: str) -> Iterator[Defect]:
        closing = self._closing_marks(source, target)
        for match in _COMMA_THEN_MARKS.finditer(target):
            if (mark := closing.get(match.start("marks"))) is None:
                continue
            start = mark.mate_start
            if start is not None and not any(map(str.isalnum, target[start + len(mark.mate) : match.start()])):
                continue  # the comma itself is what is quoted
            is_certain = start is not None and target[match.start() - 1].isalnum()
            is_certain = is_certain and bool(_GOES_ON.match(target, match.end()))
            message = "The comma belongs after the closing quotation mark."
            yield Defect(INSIDE, *match.span(), message, f"{match['marks']}," if is_certain else None)

    def _commas_outside(self, source: str, target: str, reported: re.Pattern[str]) -> Iterator[Defect]:
        closing = self._closing_marks(source, target)
        for match in reported.finditer(target):
            mark = closing.get(match.start())
            if mark is None or (start := mark.mate_start) is None or not target[mark.start - 1].isalnum():
                continue
            # A few words that are quoted at the end of a longer sentence keep the comma outside.
            if _SENTENCE_START.search(target, max(start - 4, 0), start):
                message = "The comma that ends direct speech belongs before the closing quotation mark."
                yield Defect(OUTSIDE, match.start(), match.end(1) + 1, message, f",{match[1]}")
