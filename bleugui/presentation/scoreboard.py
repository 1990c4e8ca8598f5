"""The scoreboard's columns, defined once for the window, the terminal and every export."""

from bleugui.analysis.results import Results
from bleugui.metrics.base import Metric
from bleugui.metrics.bleu import ORDERS
from bleugui.model.sides import Side
from bleugui.presentation.attempts import first_result
from bleugui.presentation.entry import SYSTEM, Field, ScoreEntry
from bleugui.presentation.quote_table import F1, FINDINGS, IN_STYLE, KEPT
from bleugui.presentation.table import Figure
from bleugui.quotes.normalize import Cause, causes_of
from bleugui.wording import counted, ordinal


def _rank(entry: ScoreEntry) -> str:
    raw, normalized = entry.standing.rank
    if raw == normalized:
        return str(raw)
    return f"{normalized} ← {raw}" if entry.side is Side.NORMALIZED else f"{raw} → {normalized}"


def _precision(order: int) -> Field:
    what = "tokens (words and punctuation marks)" if order == 0 else f"runs of {order + 1} tokens"
    return Field(
        f"p{order + 1}",
        f"p{order + 1}",
        f"{order + 1}-gram precision: the percentage of the translation's {what} that the reference has too.",
        lambda entry: Figure(entry.bleu.precisions[order], 1),
        lambda entry: f"{entry.bleu.matches[order]:,} of {entry.bleu.totals[order]:,} match.",
    )


def _lengths(entry: ScoreEntry) -> str:
    return f"{counted(entry.bleu.hyp_len, 'token')}, against {entry.bleu.ref_len:,} in the reference."


RANK = Field(
    "rank",
    "Rank",
    "The place among the vendors. An arrow points from the place as delivered to the place once normalized.",
    _rank,
    lambda entry: "{} as delivered, {} normalized.".format(*map(ordinal, entry.standing.rank)),
)
MARKS = Field(
    "marks",
    "Marks used",
    "The families of quotation marks in the translation. Click one to see its segments.",
    lambda entry: ", ".join(f"{family} {count}" for family, count, _ in entry.families),
    lambda entry: "\n".join(f"{pair}  {family}: {counted(n, 'mark')}" for family, n, pair in entry.families),
)
BLEU_PARTS = (
    *map(_precision, range(ORDERS)),
    Field(
        "bp",
        "BP",
        "Brevity penalty: BLEU is multiplied by this. It is below 1 if the translation is shorter than the reference.",
        lambda entry: Figure(entry.bleu.bp, 3),
        _lengths,
    ),
    Field(
        "ratio",
        "Length",
        "The translation's length divided by the reference's. Far from 1, text was left out or added.",
        lambda entry: Figure(entry.bleu.ratio, 3),
        _lengths,
    ),
)


def _scores(results: Results) -> list[Field]:
    what = results.metric.meaning
    has_edits = any(system.text.edits for system in results.systems)
    after = Field(
        "edited",
        "With edits",
        "The score of the text with your edits. The ranking is of what the vendors delivered.",
        lambda entry: Figure(entry.standing.with_edits[entry.side] if entry.standing.with_edits else None),
    )
    return [
        Field(
            "raw",
            "As delivered",
            f"{what} Here a different quotation mark counts as a different word.",
            lambda entry: Figure(entry.standing.score.raw),
        ),
        Field(
            "normalized",
            "Normalized",
            f"{what} Here the rules are first applied to every file, which makes quotation marks straight.",
            lambda entry: Figure(entry.standing.score.normalized),
        ),
        Field(
            "delta",
            "Δ",
            "The points that typography alone decided, worked out before rounding. Click for the segments.",
            lambda entry: Figure(entry.standing.gain, signed=True),
        ),
        *([after] if has_edits else []),
    ]


def _other_metrics(results: Results) -> list[Field]:
    def field(metric: Metric, side: Side) -> Field:
        title, how = metric.label, "As delivered."
        if side is Side.NORMALIZED:
            title, how = f"{metric.label} norm.", "Normalized."
        return Field(
            f"{metric.id} {side}", title, f"{metric.meaning} {how}", lambda e: Figure(e.standing.scores[metric][side])
        )

    return [field(metric, side) for metric in results.metrics if metric is not results.metric for side in Side]


def _first_score(entry: ScoreEntry) -> Figure:
    attempt = (entry.results.first_attempts or {}).get(entry.system.name)
    is_comparable = attempt and attempt.metric is entry.results.metric and entry.rows is None
    return Figure(attempt.score[entry.side] if attempt and attempt.score and is_comparable else None)


ROUND = Field(
    "round",
    "Round",
    "Which of its deliveries is shown. In a later round, a vendor has had the chance to correct the text.",
    lambda entry: entry.results.rounds[entry.system.name],
)
_FIRST = Field(
    "first",
    "First attempt",
    "The score of the whole text in round 1, for a vendor that has delivered again.",
    _first_score,
    lambda entry: first_result(entry.system.name, entry.results.first_attempts),
)


def metric_fields(results: Results) -> list[Field]:
    return [*_scores(results), *([ROUND, _FIRST] if results.retried else []), *_other_metrics(results)]


def fields_of(results: Results, *, with_quotes: bool = True) -> list[Field]:
    if not results.metrics:
        return [SYSTEM, *([ROUND] if results.retried else []), IN_STYLE, FINDINGS, MARKS]
    quotes = [F1, KEPT, IN_STYLE, FINDINGS, MARKS] if with_quotes else []
    return [RANK, SYSTEM, *metric_fields(results), *BLEU_PARTS, *quotes]


def cause_fields(results: Results) -> list[Field]:
    causes = results.causes or {}

    def field(cause: Cause) -> Field:
        meaning = f"The part of the gain in BLEU that comes from {cause.label}."
        return Field(
            cause,
            cause.label.capitalize(),
            meaning,
            lambda e: Figure(causes[e.system.key][cause], signed=True),
        )

    return list(map(field, causes_of(results.comparison.settings.rules)))
