"""Segments without a translation."""

from collections.abc import Iterable

import regex

from bleugui.checks.base import Checked, Context, SegmentCheck
from bleugui.checks.gross.words import prose_words, size_of
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text
from bleugui.progress import Progress

EMPTY = Kind("empty", "empty", "No translation", "The segment was left empty.", Severity.CRITICAL, is_gross=True)
_VISIBLE = regex.compile(r"[^\s\p{Cf}\p{Cc}]")
_CONTENT = regex.compile(r"[\p{L}\p{N}\p{S}]")
_LEAST_SIZE = 12  # a word or two may rightly shrink to a mark, as in a sentence that is split over segments


class EmptyCheck(SegmentCheck):
    kinds = (EMPTY,)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if target[:1].isalnum() or _CONTENT.search(target):
            return
        if not _VISIBLE.search(target):
            if _CONTENT.search(source):
                yield Defect(EMPTY, 0, len(target), "The segment is empty. Please translate it.")
        elif size_of("".join(prose_words(source))) >= _LEAST_SIZE:
            yield Defect(EMPTY, 0, len(target), "The segment holds only punctuation. Please translate it.")

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        # Without a source, a reference shows whether there was anything to translate.
        guide = context.corpus.guides[0].segments
        return earlier.rechecked(edited, lambda row: self.check(guide[row], text.segments[row]))
