"""The quote score and the defects by kind, a row per system."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bleugui.model.finding import Kind
from bleugui.presentation.entry import Field, ScoreEntry
from bleugui.presentation.table import Cell, Figure
from bleugui.quotes import kinds
from bleugui.quotes.kinds import IN_THE_TOTAL, KINDS
from bleugui.quotes.score import QuoteScore


def _percent(pick: Callable[[QuoteScore], float | None]) -> Callable[[ScoreEntry], Cell]:
    return lambda entry: Figure(pick(entry.quote_score) if entry.quote_score else None, 0)


def _parts(entry: ScoreEntry) -> str:
    if entry.quote_score is None:
        return ""
    exact, score = entry.quote_score.exact, entry.quote_score
    return (
        f"Precision {Figure(exact.precision, 1)}, recall {Figure(exact.recall, 1)}, F1 {Figure(exact.f1, 1)}.\n"
        f"With shapes ignored {Figure(score.any_shape.f1, 1)}; in style {Figure(score.in_style, 1)} %."
    )


def _count(counted: Sequence[Kind]) -> Callable[[ScoreEntry], Cell]:
    return lambda entry: sum(entry.defect_counts[kind] for kind in counted) if entry.defect_counts else Figure(None)


def _findings(entry: ScoreEntry) -> Cell:
    findings = entry.results.findings_of(entry.system)
    return findings.count(entry.rows) if findings else Figure(None)


F1 = Field(
    "f1",
    "Quote F1",
    "From 0 to 100: how well the quotation marks are the reference's, whatever the wording. A dash: no marks.",
    _percent(lambda score: score.exact.f1),
    _parts,
)
KEPT = Field(
    "kept",
    "Any shape",
    "The quote score with shapes ignored: were the quotations kept at all?",
    _percent(lambda score: score.any_shape.f1),
    _parts,
)
IN_STYLE = Field(
    "in_style", "In style", "The percentage of quotation marks that follow the style.", _percent(lambda s: s.in_style)
)
DEFECTS = Field(
    "defects",
    "Faulty marks",
    "Marks to correct, so a wrong pair counts twice. Apostrophes and added quotations are counted apart.",
    _count(IN_THE_TOTAL),
    lambda entry: "\n".join(f"{kind.label}: {count:,}" for kind, count in entry.defect_counts.items() if count),
)
FINDINGS = Field(
    "findings",
    "Findings",
    "What all checks and the reviewer found, without hints and what is dismissed or fixed. Click for those to check.",
    _findings,
)
_AGREEMENT = (
    Field(
        "precision",
        "Precision",
        "The percentage of the translation's quotation marks that the reference has too.",
        _percent(lambda score: score.exact.precision),
    ),
    Field(
        "recall",
        "Recall",
        "The percentage of the reference's quotation marks that the translation has too.",
        _percent(lambda score: score.exact.recall),
    ),
    F1,
    KEPT,
)


def score_fields(has_reference: bool) -> list[Field]:
    """Beside counts, so the titles say that these are percentages."""
    fields = [*(_AGREEMENT if has_reference else ()), IN_STYLE]
    return [replace(field, title=f"{field.title} %") for field in fields]


AGREEMENT_PARTS = score_fields(has_reference=True)[:2]


def _apostrophes(entry: ScoreEntry) -> Cell:
    findings = entry.results.findings_of(entry.system)
    style = findings.quotes.style if findings else None
    return entry.defect_counts[kinds.APOSTROPHE] if style and style.apostrophe else Figure(None)


def kind_fields(among: Sequence[ScoreEntry] | None = None) -> list[Field]:
    """With `among`, only the kinds that one of these has."""
    apart = {False: "", True: " Not part of the total under Faulty marks."}
    return [
        Field(
            kind.id,
            kind.label,
            kind.meaning + apart[kind.is_counted_apart],
            _apostrophes if kind is kinds.APOSTROPHE else _count([kind]),
        )
        for kind in sorted(KINDS, key=lambda kind: kind.is_counted_apart)
        if among is None or any(each.defect_counts.get(kind) for each in among)
    ]
