"""The scoreboard for parts of the text."""

from dataclasses import dataclass

import numpy as np

from bleugui.analysis.results import Results
from bleugui.analysis.standings import Standing
from bleugui.errors import SettingsError
from bleugui.grouping import grouped
from bleugui.model.text import Rows
from bleugui.progress import SILENT, Progress
from bleugui.wording import listed

DOCUMENT, LENGTH, QUOTES = "document", "length", "quotes"
_LENGTHS = (10, 20, 30, 50)


@dataclass(frozen=True)
class Slice:
    name: str
    rows: Rows
    standings: list[Standing]


def groupings(results: Results) -> list[str]:
    """What the text can be sliced by. A column of ids is no grouping."""
    labels = (label for label in results.corpus.labels if len(set(label.segments[:5000])) < min(len(label.text), 5000))
    documents = [DOCUMENT] if len(results.corpus.documents) > 1 else []
    return list(dict.fromkeys([*documents, *(label.name for label in labels), LENGTH, QUOTES]))


def _groups(results: Results, by: str, progress: Progress) -> dict[str, Rows]:
    corpus = results.corpus
    if by == DOCUMENT and len(corpus.documents) > 1:
        return {each.name: np.arange(each.rows.start, each.rows.stop) for each in corpus.documents}
    if label := next((label for label in corpus.labels if label.name.casefold() == by.casefold()), None):
        rows = grouped(range(len(corpus)), lambda row: label.segments[row].strip() or "(none)")
        return {value: np.array(found) for value, found in rows.items()}
    if by == LENGTH:
        band = np.searchsorted(_LENGTHS, results.comparison.scorer.reference_lengths(progress))
        spans = [f"{low + 1} to {high}" for low, high in zip((0, *_LENGTHS), _LENGTHS, strict=False)]
        return {f"{span} tokens": np.flatnonzero(band == n) for n, span in enumerate([*spans, f"over {_LENGTHS[-1]}"])}
    if by == QUOTES:
        from bleugui.checks.quotes import guide_usages  # so that scoring loads no check

        usages = guide_usages(results.comparison.context(progress), progress)
        quoted = np.any([usages[guide.key].has_quotes for guide in corpus.guides], axis=0)
        return {"with quotations": np.flatnonzero(quoted), "without quotations": np.flatnonzero(~quoted)}
    raise SettingsError(f"The text cannot be sliced by {by!r}. Use {listed(groupings(results), 'or')}.")


def slices_of(results: Results, by: str, progress: Progress = SILENT) -> list[Slice]:
    groups = [(name, rows) for name, rows in _groups(results, by, progress).items() if len(rows)]
    chunks = progress.named("Slicing").chunks(len(groups), 1)
    return [Slice(name, rows, results.standings(rows)) for chunk in chunks for name, rows in groups[chunk]]
