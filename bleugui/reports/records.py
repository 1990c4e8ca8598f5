"""Results as JSON and TSV. The keys are a public contract: add to them, never rename."""

from collections.abc import Iterable, Iterator
from typing import Any

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.standings import Standing
from bleugui.corpus import Notice
from bleugui.reports.table import Cell, Figure, Table

Record = dict[str, Any]
_SIDES = {"raw": False, "normalized": True}


def notice_records(notices: Iterable[Notice]) -> list[Record]:
    return [{"code": n.code, "file": n.file, "line": n.line, "message": n.message} for n in notices]


def _side(standing: Standing, normalized: bool) -> Record:
    bleu = standing.bleu.pick(normalized)
    return {"bleu": bleu.bleu, "rank": standing.rank.pick(normalized), **vars(bleu)}


def system_record(standing: Standing) -> Record:
    sides = {name: _side(standing, normalized) for name, normalized in _SIDES.items()}
    return {"name": standing.name, **sides, "delta": standing.bleu.normalized.bleu - standing.bleu.raw.bleu}


def score_record(comparison: Comparison) -> Record:
    return {
        "segments": len(comparison.corpus),
        "tokenizer": comparison.tokenizer,
        "signature": vars(comparison.signature),
        "notices": notice_records(comparison.notices),
        "systems": [system_record(standing) for standing in comparison.standings()],
    }


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for key, value in record.items():
        if isinstance(value, list | tuple):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value if isinstance(value, str | int) else Figure(value, 6)


def flat_table(records: Iterable[Record]) -> Table:
    """A row per record, with nested keys joined by underscores: `raw_precisions_1`."""
    rows = [dict(_flattened(record)) for record in records]
    headers = list(dict.fromkeys(key for row in rows for key in row))
    return Table(headers, [[row.get(header, "") for header in headers] for row in rows])


def score_rows(comparison: Comparison) -> Table:
    record = score_record(comparison)
    return flat_table({**system, "signature": record["signature"]} for system in record["systems"])
