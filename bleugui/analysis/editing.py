"""The reviewer's changes to a system: edits, fixes, dismissals and notes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bleugui.checks.repair import with_suggestions
from bleugui.grouping import grouped
from bleugui.model.annotation import Annotation, Status
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Finding, Severity
from bleugui.model.pair import LanguagePair
from bleugui.model.review import Reading, SegmentReview
from bleugui.model.spans import Span, carried
from bleugui.model.text import Text

PairChange = Callable[[LanguagePair], LanguagePair]


def retype(key: str, line: int, delivered: str, text: str, tag_offsets: tuple[int, ...] | None = None) -> PairChange:
    """What the reviewer typed stands, whatever has become of the sentence meanwhile."""

    def apply(pair: LanguagePair) -> LanguagePair:
        review = pair.review_of(key)
        old = review.at(line, delivered)
        new = old.with_text(text, tag_offsets)
        return pair if new == old else pair.reviewed(key, review.changed({line: new}))

    return apply


@dataclass(frozen=True)
class Editor:
    """Makes changes to one system as `corpus` shows it. The pair that they are applied to may be further on."""

    corpus: Corpus
    system: Column

    def _reviewing(self, rows: Iterable[int], change: Callable[[int, SegmentReview], SegmentReview]) -> PairChange:
        def apply(pair: LanguagePair) -> LanguagePair:
            review, changed = pair.review_of(self.system.key), {}
            for row in rows:
                line = self.corpus.line(row)
                old = review.at(line, self.system.text.delivered.segments[row])
                if (new := change(row, old)) != old:
                    changed[line] = new
            return pair.reviewed(self.system.key, review.changed(changed))

        return apply

    def rewrite(self, texts: Mapping[int, str], tag_offsets: Mapping[int, tuple[int, ...]] | None = None) -> PairChange:
        def change(row: int, review: SegmentReview) -> SegmentReview:
            is_edited_since = review.text != self.system.segments[row]
            return review if is_edited_since else review.with_text(texts[row], (tag_offsets or {}).get(row))

        return self._reviewing([row for row in texts if not self.corpus.is_locked(self.system, row)], change)

    def fix(self, findings: Iterable[Finding]) -> PairChange:
        defects: dict[int, list[Defect]] = {}
        for finding in findings:
            if self.system.locks(finding, self.system.text):
                continue
            for piece in finding.pieces:
                defects.setdefault(piece.row, []).extend(piece.defects)
        return self.rewrite({row: with_suggestions(self.system.segments[row], own) for row, own in defects.items()})

    def revert(self, rows: Iterable[int]) -> PairChange:
        return self._reviewing(list(rows), lambda _, review: review.with_text(review.delivered))

    def mark_read(self, rows: Iterable[int], reading: Reading | None = Reading.READ) -> PairChange:
        """With `None` they are unread again. One that was drawn for a judge stays so when it is read once more."""

        def change(_: int, review: SegmentReview) -> SegmentReview:
            is_drawn = reading is not None and review.reading is Reading.DRAWN
            return review if is_drawn else replace(review, reading=reading)

        return self._reviewing(list(rows), change)

    def _on_text(
        self,
        rows: Iterable[int],
        texts: Sequence[str] | Mapping[int, str],
        change: Callable[[int, SegmentReview], SegmentReview],
    ) -> PairChange:
        """The change is made on the text that the user saw, and carried from there to the latest."""
        return self._reviewing(
            rows,
            lambda row, review: change(row, review.with_text(texts[row])).with_text(review.text, review.tag_offsets),
        )

    def _annotating(self, pieces: Iterable[Finding], text: Text, **changes: Any) -> PairChange:
        by_row = grouped(pieces, lambda piece: piece.row)

        def change(row: int, review: SegmentReview) -> SegmentReview:
            for piece in by_row[row]:
                review = review.annotated(piece, **changes)
            return review

        return self._on_text(by_row, text.segments, change)

    def decide(self, findings: Iterable[Finding], status: Status, **changes: Any) -> PairChange:
        pieces = (piece for finding in findings for piece in finding.pieces)
        return self._annotating(pieces, self.system.text, status=status, **changes)

    def note(self, finding: Finding, note: str, *, is_fixed: bool = False) -> PairChange:
        """A finding that is fixed is one of the delivered text."""
        if not is_fixed:
            return self._annotating([finding], self.system.text, note=note.strip())

        def change(_: int, review: SegmentReview) -> SegmentReview:
            known = next(
                (own for own in review.annotations if replace(own, span=own.delivered_span).is_about(finding)), None
            )
            new = known or Annotation(
                finding.kind.category, finding.kind.severity, None, finding.span, term=finding.term
            )
            return review.without(new).adding(replace(new, note=note.strip()))

        return self._reviewing([finding.row], change)

    def annotate(self, row: int, text: str, span: Span, category: str, severity: Severity, note: str) -> PairChange:
        """A fault that the reviewer found in `text`, which is the row's as they saw it."""

        def change(_: int, review: SegmentReview) -> SegmentReview:
            delivered_span = carried(span, text, review.delivered)
            return review.adding(Annotation(category, severity, span, delivered_span, Status.CONFIRMED, note))

        return self._on_text([row], {row: text}, change)

    def close(self, row: int, annotation: Annotation) -> PairChange:
        """The person says that this fault has been mended."""

        def change(_: int, review: SegmentReview) -> SegmentReview:
            rest = review.without(annotation)
            return rest.adding(review.closed(annotation)) if rest != review else review

        return self._reviewing([row], change)

    def revise(self, row: int, old: Annotation, new: Annotation | None) -> PairChange:
        def change(_: int, review: SegmentReview) -> SegmentReview:
            rest = review.without(old)
            return rest.adding(new) if new and rest != review else rest

        return self._reviewing([row], change)
