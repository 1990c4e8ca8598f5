"""Taking back the suggestions that could do harm. Their defects stay, and say why repair leaves them."""

import re
from collections.abc import Iterable, Iterator

import regex

from bleugui.checks.quotes.kinds import ABOUT_A_PAIR, mark_of
from bleugui.model.finding import Defect
from bleugui.quotes.lookalikes import stands_between_sentences
from bleugui.quotes.marks import Link, Mark, Marks, Purpose
from bleugui.quotes.syntax.possible import possible_syntax

_MAY_BE_SYNTAX = "The mark {mark} may belong to code or to an ICU message, so repair leaves it."
_MAY_OPEN = "The mark {mark} may close a quotation or open the next one, so repair leaves it."
_CLAUSE_END = re.compile(r"[。！？，、；：]|[.!?,;:]\s|[.!?]$")
_NEXT_WORD = regex.compile(r"\w|\s[\p{Lu}\p{Lo}]")


def _may_face_either_way(segment: str, mark: Mark, marks: Marks, opening: str) -> bool:
    """Of a mark that looks like its partner."""
    if mark.mate_start is None:
        return False
    if mark.text == '"':
        lone = (other for other in marks if other.text == '"' and other.is_quotation and other.link is Link.LONE)
        return len(marks) > 2 and stands_between_sentences(segment, mark.start) and any(lone)
    if mark.purpose is not Purpose.CLOSING or mark.text not in f"{opening}「『":
        return False
    # 「a。「b may be two quotations that were never closed, where 「a「b is one with a slip.
    return bool(_NEXT_WORD.match(segment, mark.end) and _CLAUSE_END.search(segment, mark.mate_start, mark.start))


def _withdrawn(defects: Iterable[Defect], marks: Marks, unsure: set[int], unclear: list[Mark]) -> Iterator[Defect]:
    """`unsure` are the places that may be syntax, and `unclear` the marks that may face either way."""
    for defect in defects:
        mark = mark_of(defect, marks) if defect.suggestion is not None else None
        if mark and mark.start in unsure:
            yield Defect(defect.kind, mark.start, mark.end, _MAY_BE_SYNTAX.format(mark=mark.text))
        elif mark and mark in unclear:
            yield Defect(defect.kind, mark.start, mark.end, _MAY_OPEN.format(mark=mark.text))
        else:
            yield defect


def _in_whole_pairs(defects: tuple[Defect, ...], marks: Marks) -> tuple[Defect, ...]:
    """Repairing one mark of a pair whose other is doubtful would only make them mismatch."""
    doubtful = [mark_of(each, marks) for each in defects if each.suggestion is None and each.kind in ABOUT_A_PAIR]
    if not (mates := {mark.mate_start for mark in doubtful if mark}):
        return defects

    def is_mate(defect: Defect) -> bool:
        mark = mark_of(defect, marks)
        return defect.kind in ABOUT_A_PAIR and mark is not None and mark.start in mates

    return tuple(each._replace(suggestion=None) if is_mate(each) else each for each in defects)


def with_safe_suggestions(
    defects: tuple[Defect, ...], segment: str, marks: Marks, source: str, language: str, opening: str
) -> tuple[Defect, ...]:
    """`opening` is the style's opening mark, if that never closes."""
    suggestions = [defect.suggestion for defect in defects]
    if suggestions.count(None) == len(defects):
        return defects
    syntax = possible_syntax(segment, source, language)
    unclear = [mark for mark in marks if mark.text == mark.mate and _may_face_either_way(segment, mark, marks, opening)]
    if not (syntax or unclear or None in suggestions):
        return defects
    unsure = {place for span in syntax for place in range(*span)}
    return _in_whole_pairs(tuple(_withdrawn(defects, marks, unsure, unclear)), marks)
