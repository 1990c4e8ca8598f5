"""Results as JSON and TSV. The keys are a public contract: add to them, never rename."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from bleugui.analysis.assessment import PairResult, pair_result
from bleugui.analysis.findings import Findings
from bleugui.analysis.judges import Judgement
from bleugui.analysis.ngrams import Advantage
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Scorecard, scorecards_of
from bleugui.analysis.slices import Slice
from bleugui.analysis.standings import Standing
from bleugui.analysis.study import Study
from bleugui.checks.repair import with_suggestions
from bleugui.model.finding import Severity
from bleugui.model.notice import Notice
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.sides import Side
from bleugui.model.spans import Span
from bleugui.presentation.attempts import Attempts
from bleugui.presentation.places import file_and_line
from bleugui.presentation.table import Cell, Figure, Table
from bleugui.quotes.kinds import counts_by_id

Record = dict[str, Any]
FINDING_COLUMNS = ("check", "kind", "severity", "line", "start", "end", "message", "suggestion", "status", "file")


def notice_records(notices: Iterable[Notice]) -> list[Record]:
    return [{"code": n.code, "file": n.file, "line": n.line, "message": n.message} for n in notices]


def _scores(standing: Standing, side: Side) -> Record:
    scores = {metric.id: both[side] for metric, both in standing.scores.items()}
    return {**scores, "rank": standing.rank[side]}


def _side(results: Results, standing: Standing, side: Side) -> Record:
    record = _scores(standing, side) | vars(standing.bleu[side])
    if results.significance:
        record["interval"] = results.significance.intervals[standing.system.key][side]
    return record


def _judged(judgement: Judgement | None, name: str) -> Record:
    """Nothing without ratings, and null for a vendor that has none while others have."""
    if judgement is None:
        return {}
    return {"judged": judgement.judged[name]._asdict() if name in judgement.judged else None}


def _mqm(card: Scorecard | None) -> Record:
    """Nothing without scorecards, and null for a vendor of whom nothing has been read."""
    if card is None or not (card.rows or card.failure):
        return {} if card is None else {"mqm": None}
    names = ("points", "segments", "words", "per_segment", "score", "passed", "basis", "interval", "open_findings")
    record = {name: getattr(card, name) for name in names}
    record |= {"fair": card.is_fair, "too_close": card.is_close, "failure": card.failure, "outside": len(card.outside)}
    return {"mqm": record | {"errors": {each: card.counts[each] for each in Severity if each is not Severity.HINT}}}


def round_record(vendor: str, number: int, attempts: Attempts | None) -> Record:
    """The first attempt comes only with a later round."""
    if (attempt := (attempts or {}).get(vendor)) is None:
        return {"round": number}
    first: Record = {side: {attempt.metric.id: attempt.score[side]} for side in Side} if attempt.score else {}
    first |= {"findings": attempt.findings, "critical": attempt.critical}
    if attempt.card.is_wanted:
        first["mqm"] = {"score": attempt.card.score if attempt.card.is_fair else None, "passed": attempt.card.passed}
    return {"round": number, "first_attempt": first}


def system_record(results: Results, standing: Standing) -> Record:
    record: Record = {"name": standing.name}
    if standing.scores:
        record |= {side.value: _side(results, standing, side) for side in Side}
        record["delta"] = standing.bleu.normalized.bleu - standing.bleu.raw.bleu
    if causes := (results.causes or {}).get(standing.system.key):
        record["causes"] = causes
    if standing.with_edits:
        record["with_edits"] = results.comparison.bleu.score(standing.system.text).raw
    record |= round_record(standing.name, results.rounds[standing.name], results.first_attempts)
    return record | _judged(results.judgement, standing.name) | _mqm(scorecards_of(results).get(standing.name))


def _significance(results: Results) -> Record:
    if (significance := results.significance) is None:
        return {}
    pairs = [
        {"a": a.name, "b": b.name, "p_raw": significance.p(a, b).raw, "p_normalized": significance.p(a, b).normalized}
        for a, b in combinations(results.standings(), 2)
    ]
    names = {key: column.name for key, column in results.corpus.by_key.items()}
    alone = [
        {"reference": names[reference], "systems": [{"name": names[key], **vars(bleu)} for key, bleu in scores.items()]}
        for reference, scores in significance.by_reference.items()
    ]
    return {"pairs": pairs, "by_reference": alone}


def slice_record(by: str, part: Slice) -> Record:
    systems = [{"name": each.name, **{side: _scores(each, side) for side in Side}} for each in part.standings]
    return {"by": by, "name": part.name, "segments": len(part.rows), "systems": systems}


def ngram_record(results: Results, found: Advantage) -> Record:
    lines = list(map(results.corpus.line, found.rows))
    return {"ngram": found.ngram, "won": found.won, "lost": found.lost, "lines": lines}


def _verdict_record(pair: PairResult) -> Record:
    """A metric names no winner. Its leader is the one system that is closest to the reference once normalized."""
    if own := pair.judgement:
        return {
            "basis": "judges",
            "leader": own.leader,
            "winner": own.winner,
            "contenders": own.contenders,
            "largest_gap": own.largest_gap if len(own.contenders) > 1 else None,
            "more_segments": own.more_segments or None,
            "judges": own.judges,
            "agreement": own.agreement,
            "contrary_judges": own.contrary,
        }
    closest = pair.closest(Side.NORMALIZED)
    return {
        "basis": "metric" if closest else "none",
        "leader": closest[0] if len(closest) == 1 else None,
        "winner": None,
        "contenders": None,
    }


def _pair_record(pair: PairResult, metric: str) -> Record:
    def system(name: str) -> Record:
        record: Record = {"name": name}
        if outcome := pair.outcome_of(name):
            record |= {side: {metric: outcome.score[side], "rank": outcome.rank[side]} for side in Side}
            record["delta"] = outcome.gain
        record |= round_record(name, pair.vendors[name], pair.first_attempts)
        return record | _judged(pair.judgement, name)

    return {
        "pair": pair.name,
        "segments": pair.segments,
        "tokenizer": pair.tokenizer,
        "signature": vars(pair.signature),
        "winner": {side: pair.closest(side) for side in Side},
        "verdict": _verdict_record(pair),
        "systems": list(map(system, pair.vendors)),
    }


def study_record(study: Study) -> Record:
    failures = [Notice("pair_failed", cause, name) for name, cause in study.failures.items()]
    return {
        "pairs": len(study.pairs),
        "scores": len(study.outcomes),
        "rank_changed": study.rank_changed,
        "over_one_point": study.over_one_point,
        "max_change": study.max_change,
        "metric": study.metric.id,
        "notices": notice_records([*failures, *(notice for pair in study.pairs for notice in pair.notices)]),
        "vendors": [
            {"name": each.name, "pairs": each.pairs, "mean_rank": vars(each.mean_rank) if each.mean_rank else None}
            for each in study.vendors(Side.RAW)
        ],
        "contenders": study.contenders if study.judged else None,
        "by_pair": [_pair_record(pair, study.metric.id) for pair in study.pairs],
    }


def score_record(results: Results) -> Record:
    return {
        "segments": len(results.corpus),
        "tokenizer": results.comparison.tokenizer,
        "signature": vars(results.comparison.signature),
        "signatures": {metric.id: vars(results.comparison.signature_of(metric)) for metric in results.metrics},
        "ranked_by": results.metric.id if results.metrics else None,
        "verdict": _verdict_record(pair_result(results)),
        "notices": notice_records(results.notices or ()),
        "systems": [system_record(results, standing) for standing in results.standings()],
        **_significance(results),
    }


def _place(findings: Findings, row: int) -> Record:
    return file_and_line(findings.corpus, findings.system, row)._asdict()


def _repair(found: ReviewedFinding) -> tuple[Span, str | None]:
    """Returns its span with all that a repair replaces, such as a space beside a mark, and what to put there.

    Half a repair is none, so a quotation over several segments has none.
    """
    if found.finding is None:
        return found.span, None
    defects = found.finding.defects
    start = min(found.span.start, *(defect.start for defect in defects))
    end = max(found.span.end, *(defect.end for defect in defects))
    if found.finding.continuation or any(defect.suggestion is None for defect in defects):
        return Span(start, end), None
    return Span(start, end), with_suggestions(found.text[:end], defects)[start:]


def finding_record(findings: Findings, found: ReviewedFinding) -> Record:
    span, suggestion = _repair(found)
    record = {
        "check": found.check,
        "kind": found.kind.id if found.kind else found.category,
        "severity": str(found.severity),
        **_place(findings, found.row),
        "start": span.start,
        "end": span.end,
        "message": found.message,
        "suggestion": suggestion,
        "status": str(found.status),
        "locked": found.is_locked,
    }
    if found.finding and found.finding.term:
        record["term"] = found.finding.term
    if found.related_rows:
        record["related"] = [_place(findings, row) for row in found.related_rows]
    return record


def finding_cells(findings: Findings, found: ReviewedFinding) -> list[Cell]:
    record = finding_record(findings, found)
    return ["?" if record[key] is None else record[key] for key in FINDING_COLUMNS]


def marks_record(findings: Findings) -> Record:
    """Returns the quote scores and the faulty marks, in which a wrong pair is two."""
    score, has_reference = findings.quote_score(), bool(findings.corpus.references)
    return {
        "quote_score": vars(score.exact) if has_reference else None,
        "quote_score_any_shape": vars(score.any_shape) if has_reference else None,
        "in_style": score.in_style,
        "counts": counts_by_id(findings.counts()),
        "defects": [
            {
                **_place(findings, row),
                "start": defect.start,
                "end": defect.end,
                "kind": defect.kind.id,
                "message": defect.message,
                "suggestion": defect.suggestion,
            }
            for row, defect in findings.quote_defects()
        ],
    }


def reference_records(results: Results) -> Iterable[Record]:
    for reference, habits in zip(results.corpus.references, results.habits or (), strict=True):
        yield {
            "name": reference.name,
            "quotations": habits.outer,
            "nested": habits.nested,
            "apostrophes": habits.apostrophes,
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


def score_rows(results: Results) -> Table:
    record = score_record(results)
    return flat_table({**system, "signature": record["signature"]} for system in record["systems"])
