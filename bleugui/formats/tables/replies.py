"""The columns in which a vendor answers a list of findings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bleugui.formats.tables.cell_texts import unified

ID, ANSWER, COMMENT = "Finding id", "Agree or disagree", "Your comment"
OUTPUT = "Output"
AGREE, DISAGREE = "agree", "disagree"
_YES = (AGREE, "agreed", "i agree", "we agree", "yes", "y", "ok", "accept", "accepted", "ja", "oui")
_NO = (DISAGREE, "disagreed", "i disagree", "we disagree", "no", "n", "reject", "rejected", "nein", "non")
_AGREES = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


class Answer(NamedTuple):
    agrees: bool | None  # neither, if the vendor wrote something else
    comment: str
    outputs: frozenset[str] = frozenset()  # its rows' translations, which the vendor may have typed over


def holds_replies(headings: Iterable[str]) -> bool:
    return {unified(ID), unified(ANSWER)} <= set(map(unified, headings))


def _rows_in(sheet: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    """Yields each row's id, answer, comment and output, wherever the vendor has moved the rows and the columns."""
    top = next((place for place, row in enumerate(sheet) if holds_replies(row)), None)
    if top is None:
        return
    headings = list(map(unified, sheet[top]))
    for row in (*sheet[:top], *sheet[top + 1 :]):  # sorting may have put the headings among the rows
        cells = dict(zip(headings, row, strict=False))
        reply = (cells.get(unified(heading), "").strip() for heading in (ID, ANSWER, COMMENT))
        yield *reply, cells.get(unified(OUTPUT), "")


def answers_in(sheets: Iterable[Sequence[Sequence[str]]]) -> dict[str, Answer]:
    """Returns one for each id, even a blank one. If two rows of one finding differ, it is not agreed."""
    answers: dict[str, Answer] = {}
    for name, word, comment, output in (row for sheet in sheets for row in _rows_in(sheet) if any(row[:3])):
        agrees = _AGREES.get(unified(word).rstrip(".!"))
        old = answers.get(name.upper(), Answer(None, ""))
        comments = old.comment, word if agrees is None else "", comment
        agrees = old.agrees if agrees is None or old.agrees is False else agrees
        outputs = old.outputs | ({output} - {""})
        answers[name.upper()] = Answer(agrees, "\n".join(filter(None, dict.fromkeys(comments))), outputs)
    return answers
