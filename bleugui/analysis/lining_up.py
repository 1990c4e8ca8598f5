"""From a language pair to the corpus that is scored: aligned, and with the reviewer's edits in place."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bleugui.alignment.documents import place_documents
from bleugui.alignment.joining import join_documents, with_namesakes
from bleugui.analysis.anchoring import anchored, with_left_out_anchored
from bleugui.model.column import Column, Role
from bleugui.model.corpus import Corpus
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.renumbering import renumbered
from bleugui.model.review import Review
from bleugui.model.settings import Cleanup
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.wording import counted, listed


@dataclass(frozen=True, eq=False)
class LinedUp:
    pair: LanguagePair  # with its reviews and left-out rows moved to where their sentences now are
    cleanups: frozenset[Cleanup]
    lines: Mapping[str, range]  # of each document
    delivered: Corpus
    corpus: Corpus

    def is_lined_up_like(self, pair: LanguagePair, cleanups: frozenset[Cleanup]) -> bool:
        old, new = ((each.columns, each.alignment, each.refused_files) for each in (self.pair, pair))
        return old == new and self.cleanups == cleanups


def _same_texts(new: Corpus, old: Corpus) -> Corpus:
    """Results are cached against texts, so a text that has not changed must stay the same object."""

    def known(column: Column) -> Column:
        before = old.by_key.get(column.key)
        if (
            before
            and before.segments == column.segments
            and (before.tags, before.entries) == (column.tags, column.entries)
        ):
            return replace(column, text=before.text)
        return column

    return replace(new, columns=tuple(map(known, new.columns)))


def _stranded_notice(stranded: list[int], system: Column) -> Notice:
    lines = listed(map(str, stranded), most=6)
    sentences = counted(len(stranded), "segment")
    cause = f"your edits or notes on {sentences} (line {lines}) no longer fit its text. They are kept, but not applied."
    return system.notice("edits_stranded", cause)


def _left_out_notice(gone: list[int]) -> Notice:
    lines = listed(map(str, gone), most=6)
    return Notice("left_out_gone", f"The files no longer have the text that you left out at line {lines}.")


def _edited(column: Column, pair: LanguagePair, delivered: Corpus, previous: LinedUp | None) -> tuple[Text, Review]:
    """A system's text with its edits, and its review with each part on the right line."""
    review = pair.review_of(column.key)
    before = previous.corpus.by_key.get(column.key) if previous else None
    if before and not (before.text.delivered is column.text and before.role is column.role):
        before = None
    if previous and before and previous.pair.review_of(column.key) is review:
        return before.text, review
    review = anchored(review, column, delivered)
    work = review.segments.items()
    edits = delivered.by_row({line: own.edit for line, own in work if own.edit is not None})
    typed = delivered.by_row({line: (own.text, own.tag_offsets) for line, own in work if own.tag_offsets})
    if before and (before.text.edits, before.text.typed) == (edits, typed):
        return before.text, review
    return column.text.with_edits(edits, typed), review


def line_up(
    pair: LanguagePair,
    cleanups: frozenset[Cleanup],
    previous: LinedUp | None,
    progress: Progress,
    all_forms: bool = False,
) -> LinedUp:
    """Further plural forms become rows if there is no reference, or with `all_forms`."""
    if previous and previous.is_lined_up_like(pair, cleanups):
        delivered = previous.delivered
        if pair.alignment.left_out:
            pair = replace(pair, alignment=previous.pair.alignment)  # equal, and sure to have its anchors
        pair = renumbered(pair, previous.lines)
        lines = previous.lines
    else:
        documents = place_documents(with_namesakes(pair), progress)
        lines = {document.name: document.lines for document in documents}
        pair, gone = with_left_out_anchored(renumbered(pair, lines), documents)
        delivered = join_documents(with_namesakes(pair), documents, cleanups, progress, all_forms=all_forms)
        delivered = _same_texts(delivered, previous.delivered) if previous else delivered
        if gone:
            delivered = replace(delivered, notices=(*delivered.notices, _left_out_notice(gone)))
    columns, notices = [], list(delivered.notices)
    for column in delivered.columns:
        if column.role is Role.SYSTEM:
            text, review = _edited(column, pair, delivered, previous)
            column, pair = replace(column, text=text), pair.reviewed(column.key, review)
            if stranded := [line for line, own in review.stranded if own.edit is not None or own.annotations]:
                notices.append(_stranded_notice(stranded, column))
        columns.append(column)
    return LinedUp(pair, cleanups, lines, delivered, replace(delivered, columns=tuple(columns), notices=tuple(notices)))
