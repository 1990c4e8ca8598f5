"""The columns in which a vendor answers a list of findings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

ID, ANSWER, COMMENT = "Finding id", "Agree or disagree", "Your comment"
OUTPUT = "Output"
AGREE, DISAGREE = "agree", "disagree"
_AGREES = dict.fromkeys(
    (AGREE, "agreed", "i agree", "we agree", "yes", "y", "ok", "accept", "accepted", "ja", "oui"), True
)
_AGREES |= dict.fromkeys((DISAGREE, "disagreed", "i disagree", "we disagree", "no", "n", "reject", "rejected"), False)
_AGREES |= dict.fromkeys(("nein", "non"), False)


class Answer(NamedTuple):
    agrees: bool | None  # neither, if the vendor wrote something else
    comment: str
    outputs: frozenset[str] = frozenset()  # its rows' translations, which the vendor may have typed over


def _folded(cell: str) -> str:
    return " ".join(normalize("NFKC", cell).split()).casefold()


def holds_replies(headings: Iterable[str]) -> bool:
    return {_folded(ID), _folded(ANSWER)} <= set(map(_folded, headings))


def _rows_in(sheet: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    """Yields each row's id, answer, comment and output, wherever the vendor has moved the rows and the columns."""
    top = next((place for place, row in enumerate(sheet) if holds_replies(row)), None)
    if top is None:
        return
    headings = list(map(_folded, sheet[top]))
    for row in (*sheet[:top], *sheet[top + 1 :]):  # sorting may have put the headings among the rows
        cells = dict(zip(headings, row, strict=False))
        reply = (cells.get(_folded(heading), "").strip() for heading in (ID, ANSWER, COMMENT))
        yield *reply, cells.get(_folded(OUTPUT), "")


def answers_in(sheets: Iterable[Sequence[Sequence[str]]]) -> dict[str, Answer]:
    """Returns one for each id, even a blank one. If two rows of one finding differ, it is not agreed."""
    answers: dict[str, Answer] = {}
    for name, word, comment, output in (row for sheet in sheets for row in _rows_in(sheet) if any(row[:3])):
        agrees = _AGREES.get(_folded(word).rstrip(".!"))
        old = answers.get(name.upper(), Answer(None, ""))
        comments = old.comment, word if agrees is None else "", comment
        agrees = old.agrees if agrees is None or old.agrees is False else agrees
        outputs = old.outputs | ({output} - {""})
        answers[name.upper()] = Answer(agrees, "\n".join(filter(None, dict.fromkeys(comments))), outputs)
    return answers
