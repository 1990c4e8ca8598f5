"""Which segments are shown, and in what order."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial

import numpy as np

from bleugui.analysis.findings import Findings
from bleugui.analysis.matches import Ngram
from bleugui.analysis.results import Results
from bleugui.analysis.search import index_of, is_quick_to_search, rows_containing, spans_in
from bleugui.metrics.bleu import MATCHES, bleu_of_rows
from bleugui.metrics.engine.counting import Scores
from bleugui.model.annotation import Annotation, Status
from bleugui.model.column import Column, Role
from bleugui.model.finding import Kind
from bleugui.model.sides import BySide, Side
from bleugui.model.text import Mask, Rows, Text, mask_of
from bleugui.progress import Progress
from bleugui.quotes.marks import Family


class Filter(Enum):
    ALL = "All"
    HAS_QUOTES = "Has quotes"
    DIFFER = "Quotes differ"
    COST = "Quotes cost points"
    DEFECTS = "Open findings"
    EDITED = "Edited"
    QUOTE_DEFECTS = "Faulty marks"
    CONFIRMED = "Confirmed"
    DISMISSED = "Dismissed"
    NOTED = "With a note"


NEED_A_REFERENCE = (Filter.DIFFER, Filter.COST)


class Order(Enum):
    LINE = "File order"
    WORST = "Lowest BLEU first"
    BEST = "Highest BLEU first"
    GAIN = "Most gained by normalizing"
    LEAD = "Largest lead over the rival first"


@dataclass(frozen=True, eq=False)
class Subset:
    """The rows behind a figure that was clicked."""

    label: str
    mask: Mask = field(repr=False)
    ngram: Ngram = ()  # what is marked in them
    side: Side = Side.RAW  # the one that has the n-gram


@dataclass(frozen=True)
class Selection:
    filter: Filter = Filter.ALL
    system: str | None = None  # a column's key; otherwise any visible system
    rival: str | None = None  # with it, `system` and this one are the two that are shown
    search: str = ""
    order: Order = Order.LINE
    side: Side = Side.RAW  # whose scores give the order. It stays when the toggle flips, so that no row moves.
    family: Family | None = None
    kind: Kind | None = None  # narrows the filter of defects
    subset: Subset | None = None
    is_alone: bool = False  # whether `system` is the only one shown
    with_source: bool = True  # whether the source's quotation marks count

    def shows(self, system: Column) -> bool:
        return system.key in (self.system, self.rival) or not (self.is_alone or self.rival)

    @property
    def narrowing(self) -> str:
        """What a clicked figure narrowed the rows to."""
        return self.subset.label if self.subset else self.kind.label if self.kind else str(self.family or "")

    @property
    def needs_findings(self) -> bool:
        return self.filter not in (Filter.ALL, Filter.COST, Filter.EDITED) or self.family is not None

    @property
    def is_about_marks(self) -> bool:
        return self.filter in (Filter.HAS_QUOTES, Filter.DIFFER, Filter.COST, Filter.QUOTE_DEFECTS)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.filter is not Filter.ALL or self.search or self.family or self.subset)


def _looked_at(results: Results, selection: Selection) -> list[Column]:
    return [
        system
        for system in results.systems
        if selection.system is None or system.key in (selection.system, selection.rival)
    ]


def _files(results: Results, selection: Selection) -> list[Column]:
    corpus = results.corpus
    shared = [] if selection.system else corpus.guides
    return [*shared, *_looked_at(results, selection)]


def _any(results: Results, masks: list[Mask]) -> Mask:
    return np.any(masks, axis=0) if masks else np.zeros(len(results.corpus), bool)


def _costs_points(results: Results, system: Column) -> Mask:
    def compare() -> Mask:
        raw, normalized = results.comparison.statistics[system.key]
        return np.einsum("ij->i", normalized[:, MATCHES] - raw[:, MATCHES]) > 0  # type: ignore[no-any-return]

    return results.comparison.cache.remember(system.text, "cost", results.comparison.scorer.key, compare)


def annotated(findings: Findings, takes: Callable[[Annotation], object]) -> Mask:
    return mask_of(findings.rows_annotated(takes), len(findings.corpus))


def _findings_mask(findings: Findings, selection: Selection, kind: Filter) -> Mask:
    if kind is Filter.DEFECTS:
        return findings.mask_to_check()
    if kind is Filter.QUOTE_DEFECTS:
        return findings.mask(selection.kind)
    if kind is Filter.NOTED:
        return annotated(findings, lambda annotation: annotation.note)
    return annotated(findings, lambda annotation: annotation.status is Status[kind.name])


def _column_mask(results: Results, column: Column, selection: Selection, kind: Filter) -> Mask | None:
    """Returns `None` while what it needs has not been worked out."""
    if kind is Filter.EDITED:
        return mask_of(list(column.text.edits), len(column.text))
    if kind is Filter.COST:
        return _costs_points(results, column) if results.comparison.is_scored else None
    if kind in (Filter.HAS_QUOTES, Filter.DIFFER):
        if (usage := results.usages.get(column.key)) is None:
            return None
        return usage.has_quotes if kind is Filter.HAS_QUOTES else usage.differs
    findings = results.findings_of(column)
    return _findings_mask(findings, selection, kind) if findings else None


def filter_mask(results: Results, selection: Selection, kind: Filter) -> Mask:
    if kind is Filter.ALL:
        return np.ones(len(results.corpus), bool)
    columns = _looked_at(results, selection)
    if kind is Filter.HAS_QUOTES:
        columns = [each for each in _files(results, selection) if selection.with_source or each.role is not Role.SOURCE]
    masks = [_column_mask(results, column, selection, kind) for column in columns]
    return _any(results, [mask for mask in masks if mask is not None])


def sentence_scores(results: Results, system: Column) -> BySide[Scores]:
    comparison, text = results.comparison, system.text

    def score(counted: Text, rows: list[int] | slice = slice(None)) -> BySide[Scores]:
        return comparison.bleu.statistics[counted].map(lambda array: bleu_of_rows(array[rows], sentence=True))

    def redo(earlier: BySide[Scores], rows: list[int]) -> BySide[Scores]:
        scores = earlier.map(np.copy)
        scores.raw[rows], scores.normalized[rows] = score(text, rows)
        return scores

    cache, key = comparison.cache, comparison.scorer.key
    delivered = cache.remember(text.delivered, "sentences", key, partial(score, text.delivered))
    return cache.follow_edits(text, "sentences", key, delivered, redo)


def warm_up(results: Results, progress: Progress) -> None:
    """Work out ahead what the first sort, filter or search would otherwise wait for."""
    index_of(_all_texts(results), results.comparison.cache, progress.named("Preparing the search"))
    for system in results.systems if results.comparison.is_scored else ():
        sentence_scores(results, system)
        _costs_points(results, system)


def _all_texts(results: Results) -> list[Text]:
    return [column.text for column in results.corpus.columns]


def can_search_at_once(results: Results) -> bool:
    return is_quick_to_search(_all_texts(results), results.comparison.cache)


def _passing(results: Results, selection: Selection) -> Mask:
    mask = filter_mask(results, selection, selection.filter)
    if selection.family:
        usages = [results.usages.get(file.key) for file in _files(results, selection)]
        uses = [known.families.get(selection.family) for known in usages if known]
        mask &= _any(results, [use.rows for use in uses if use])
    if selection.subset and len(selection.subset.mask) == len(mask):
        mask &= selection.subset.mask
    if not selection.search:
        return mask
    texts = [file.text for file in _files(results, selection)]
    findings = filter(None, map(results.findings_of, _looked_at(results, selection)))
    in_notes = [annotated(own, lambda annotation: spans_in(annotation.note, selection.search)) for own in findings]
    index = index_of(_all_texts(results), results.comparison.cache)
    return rows_containing(texts, selection.search, mask, index) | (mask & _any(results, in_notes))


def _sort_keys(results: Results, selection: Selection) -> Scores:
    scores = {system.key: sentence_scores(results, system) for system in _looked_at(results, selection)}
    if selection.order is Order.LEAD and selection.system and selection.rival:
        return scores[selection.rival][selection.side] - scores[selection.system][selection.side]
    if selection.order is Order.GAIN:
        gains: Scores = np.max([score.normalized - score.raw for score in scores.values()], axis=0)
        return -gains
    means: Scores = np.mean([score[selection.side] for score in scores.values()], axis=0)
    return means if selection.order is Order.WORST else -means


def select_rows(results: Results, selection: Selection) -> Rows:
    rows = np.flatnonzero(_passing(results, selection))
    if selection.order is Order.LINE or not results.comparison.is_scored:
        return rows
    return rows[np.argsort(_sort_keys(results, selection)[rows], kind="stable")]


def applicable(selection: Selection, results: Results) -> Selection:
    """Returns the selection without what is about vendors, rows or scores that these results lack."""
    keys = {system.key for system in results.systems}
    if selection.system not in keys:
        selection = replace(selection, system=None, is_alone=False)
    if not (selection.system and selection.rival in keys - {selection.system} and results.comparison.is_scored):
        selection = replace(selection, rival=None)
    if not results.comparison.is_scored or (selection.order is Order.LEAD and not selection.rival):
        selection = replace(selection, order=Order.LINE)
    if not results.comparison.is_scored and selection.filter in NEED_A_REFERENCE:
        selection = replace(selection, filter=Filter.ALL)
    if selection.subset and len(selection.subset.mask) != len(results.corpus):
        selection = replace(selection, subset=None)
    return selection
