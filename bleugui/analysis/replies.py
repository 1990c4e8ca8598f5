"""The ids in a vendor's list, the replies that come back under them, and the reviewer's rulings on those."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace

from bleugui.analysis.findings import Findings
from bleugui.model.annotation import Annotation, Reply, Ruling, Status
from bleugui.model.delivery import Delivery
from bleugui.model.finding import Severity
from bleugui.model.review import Review, SegmentReview
from bleugui.model.reviewed import ReviewedFinding
from bleugui.model.spans import carried


def _digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest().upper()


def id_prefixes(delivery: Delivery) -> dict[str, str]:
    """Returns how the ids of each document begin. That comes from its first round's text, and never from a name."""
    rounds = (delivery.column, *(each.column for each in reversed(delivery.earlier)))
    first = {document.document: document for column in rounds for document in column.documents}
    # With a letter first, no spreadsheet takes an id for a number or a date.
    return {name: f"F{_digest(name, *each.segments)[:6]}" for name, each in first.items()}


def start_of(findings: Findings, found: ReviewedFinding) -> ReviewedFinding:
    """Returns the part in its first segment, of a finding that runs over two."""
    if found.starts_here or not (found.finding and (first := found.finding.continuation)):
        return found
    same = (each for each in findings.reviewed_at(first.row) if (each.kind, each.span) == (first.kind, first.span))
    return next(same, found)


def finding_id(findings: Findings, found: ReviewedFinding, prefixes: Mapping[str, str]) -> str:
    """For one in the text as delivered. No edit, decision or severity changes it, nor a round that leaves its text."""
    corpus, found = findings.corpus, start_of(findings, found)
    twins = findings.reviewed_at(found.row) if found.finding is None or found.number else ()
    twins = [each for each in twins if (each.category, each.span) == (found.category, found.span)]
    number = sum((each.note, each.number) < (found.note, found.number) for each in twins)
    own = _digest(corpus.place_of(findings.system, found.row).line, found.text, found.category, *found.span, number)
    document = corpus.document_at(found.row).key
    if document not in prefixes:  # the vendor never delivered it, so a reply is known by another document's prefix
        return f"{min(prefixes.values())}-{_digest(document, own)[:10]}"
    return f"{prefixes[document]}-{own[:10]}"


def _in_every_round(
    delivery: Delivery, line: int, change: Callable[[SegmentReview, Annotation], Annotation]
) -> Delivery:
    def changed(work: Mapping[int, SegmentReview]) -> Mapping[int, SegmentReview]:
        if (own := work.get(line)) is None:
            return work
        return {**work, line: replace(own, annotations=tuple(change(own, each) for each in own.annotations))}

    def review(old: Review) -> Review:
        segments, inherited = changed(old.segments), changed(old.inherited)
        is_same = segments.get(line) == old.segments.get(line) and inherited.get(line) == old.inherited.get(line)
        return old if is_same else replace(old, segments=segments, inherited=inherited)

    earlier = tuple(replace(each, review=review(each.review)) for each in delivery.earlier)
    return replace(delivery, review=review(delivery.review), earlier=earlier)


def _is_of(found: ReviewedFinding, own: SegmentReview, annotation: Annotation) -> bool:
    """Whether it is the finding's annotation, or what a later round made of that."""
    known = found.annotation
    if annotation.category != (known.category if known else found.category):
        return False
    if own.delivered == found.text:
        is_there = annotation.delivered_span == (known.delivered_span if known else found.span)
        return is_there and (known is None or not known.is_own or known.note == annotation.note)
    earlier = annotation.earlier
    return earlier is not None and (earlier.text, earlier.span) == (found.text, found.span)


def with_reply(delivery: Delivery, number: int, line: int, found: ReviewedFinding, reply: Reply) -> Delivery:
    """`found` is in the text of the round with this number. A reply that came before keeps its ruling."""

    def annotated(review: Review) -> Review:
        own = review.at(line, found.text)
        if found.kind is None or any(_is_of(found, own, each) for each in own.annotations):
            return review
        span = carried(found.span, found.text, own.text)
        return review.changed(
            {line: own.adding(Annotation(found.category, found.severity, span, found.span, reply=reply))}
        )

    def answered(own: SegmentReview, annotation: Annotation) -> Annotation:
        old = annotation.reply
        if not _is_of(found, own, annotation) or (old and (old.agrees, old.comment) == (reply.agrees, reply.comment)):
            return annotation
        return replace(annotation, reply=replace(reply, severity=annotation.severity))

    earlier = tuple(
        replace(each, review=annotated(each.review)) if each.number == number else each for each in delivery.earlier
    )
    review = annotated(delivery.review) if number == delivery.round else delivery.review
    return _in_every_round(replace(delivery, review=review, earlier=earlier), line, answered)


def ruled(delivery: Delivery, line: int, reply: Reply, severity: Severity | None) -> Delivery:
    """Without a severity the finding is withdrawn. The ruling holds in each round, so the first attempt follows."""
    ruling = Ruling.WITHDRAWN
    if severity:
        ruling = Ruling.LOWERED if severity.order > reply.severity.order else Ruling.UPHELD

    def change(_: SegmentReview, annotation: Annotation) -> Annotation:
        if annotation.reply is None or annotation.reply.id != reply.id:
            return annotation
        status = Status.FIXED if annotation.status is Status.FIXED else Status.CONFIRMED
        return replace(
            annotation,
            status=status if severity else Status.DISMISSED,
            severity=severity or annotation.severity,
            reply=replace(annotation.reply, ruling=ruling),
        )

    return _in_every_round(delivery, line, change)
