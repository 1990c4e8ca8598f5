"""A segment as it is shown: its text, and what to draw on it. The grid and the reports share this."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bleugui.model.characters import NO_BREAK_SPACES
from bleugui.model.finding import Defect, Severity
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement, Tag, Tags
from bleugui.quotes.marks import Mark, describe_purpose, name_of, straight
from bleugui.quotes.normalize import apply_changes

CUT = "···"  # stands for text that an excerpt leaves out, and is drawn unlike an ellipsis


@dataclass(frozen=True)
class Highlight:
    start: int  # in the text as shown
    end: int
    mark: Mark  # as delivered
    differs: bool
    replaced: bool
    defects: tuple[Defect, ...] = ()

    @property
    def is_faulty(self) -> bool:
        """Whether it has a defect that is not counted apart."""
        return any(not defect.kind.is_counted_apart for defect in self.defects)

    @property
    def explanation(self) -> list[str]:
        lines = [f"{self.mark.text}  {name_of(self.mark.text)}", describe_purpose(self.mark)]
        lines += [f"Normalized to {straight(self.mark.text)}"] if self.replaced else []
        lines += ["The reference does not have this mark here"] if self.differs else []
        return lines + [f"{defect.kind.label}: {defect.message}" for defect in self.defects]


class Flag(NamedTuple):
    """Words that a finding or an annotation is about, where these are not one mark."""

    start: int
    end: int
    severity: Severity
    explanation: str


class MatchedRun(NamedTuple):
    """Words that BLEU counts in n-grams of this order, each of which overlaps the next."""

    start: int
    end: int
    order: int
    tokens: tuple[str, ...]


class Offsets:
    """Where the offsets of a text are once some changes, which come in order, have been made."""

    def __init__(self, changes: Sequence[Replacement]) -> None:
        self._starts, self._ends, self._shifts = list[int](), list[int](), [0]
        for start, end, text in changes:
            start = max(start, self._ends[-1]) if self._ends else start
            self._starts.append(start)
            self._ends.append(end)
            self._shifts.append(self._shifts[-1] + len(text) - (end - start))

    def start(self, offset: int) -> int:
        """Of what starts here. It comes after an insertion, and after a change that it starts in."""
        passed = bisect_right(self._ends, offset)
        if passed < len(self._starts) and self._starts[passed] < offset:
            return self._ends[passed] + self._shifts[passed + 1]
        return offset + self._shifts[passed]

    def end(self, offset: int) -> int:
        """Of what ends here. It comes before an insertion, and before a change that it ends in."""
        begun = bisect_left(self._starts, offset)
        if begun and offset < self._ends[begun - 1]:
            return self._starts[begun - 1] + self._shifts[begun - 1]
        return offset + self._shifts[begun]

    def span(self, start: int, end: int) -> Span:
        return Span(self.start(start), self.end(end))

    def of_changes(self, changes: Sequence[Replacement]) -> tuple[Span, ...]:
        """Where their own texts are."""
        starts = (start + shift for start, shift in zip(self._starts, self._shifts, strict=False))
        return tuple(Span(start, start + len(change.text)) for start, change in zip(starts, changes, strict=True))


def _cut(shown: "MarkedText", start: int, end: int) -> str:
    """What stands for the text from `start` to `end`. Beside a mark, the spaces are the text's own.

    The last cut is otherwise tied to its word, so that it never takes a line of its own.
    """
    text, left_out = shown.text, shown.text[start:end]
    before = "" if start == 0 else " " if end < len(text) else "\u00a0"
    after = " " if end < len(text) else ""
    last, following = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
    if any(spot.end == last for spot in shown.highlights):
        before = left_out.removesuffix(left_out.lstrip())
    if any(spot.start == following for spot in shown.highlights):
        after = left_out.removeprefix(left_out.rstrip())
    return before + CUT + after


def _is_within(start: int, end: int, spans: Iterable[Span]) -> bool:
    return any(span.start <= start and end <= span.end for span in spans)


@dataclass(frozen=True)
class MarkedText:
    text: str
    highlights: tuple[Highlight, ...] = ()
    missing: Defect | None = None  # a defect that has no words to be shown on
    syntax: tuple[Span, ...] = ()  # shown muted
    tags: Tags = ()
    flags: tuple[Flag, ...] = ()
    chips: tuple[Span, ...] = ()  # the tags' labels, once `with_chips` has put them into the text
    cuts: tuple[Span, ...] = ()  # where `only` has left text out
    sought: tuple[Span, ...] = ()  # what was searched for or clicked
    differing: tuple[Span, ...] = ()  # what the rival's translation lacks
    runs: tuple[MatchedRun, ...] = ()  # the longer ones last, to be drawn on top
    restored: tuple[Span, ...] = ()  # words that match further once normalized
    pointed: tuple[Span, ...] = ()  # in a reference, the match that the pointer is on
    score: str = ""

    @property
    def is_plain(self) -> bool:
        has_findings = self.highlights or self.missing or self.flags
        return not (has_findings or self.syntax or self.tags or self.sought or self.differing or self.score)

    @property
    def no_break_spaces(self) -> list[int]:
        """Those that touch a mark."""
        beside = {place for spot in self.highlights for place in (spot.start - 1, spot.end)}
        beside -= {place for chip in self.chips for place in (chip.start, chip.end - 1)}
        return sorted(p for p in beside if 0 <= p < len(self.text) and self.text[p] in NO_BREAK_SPACES)

    def changed(self, changes: Sequence[Replacement]) -> "MarkedText":
        """Returns it with these changes made, and with all that is drawn on it moved along."""
        offsets = Offsets(changes)

        def moved(spans: Iterable[Span]) -> tuple[Span, ...]:
            return tuple(new for span in spans if (new := offsets.span(*span)).start < new.end)

        flags = (Flag(*offsets.span(flag.start, flag.end), flag.severity, flag.explanation) for flag in self.flags)
        spots = (
            Highlight(*offsets.span(spot.start, spot.end), spot.mark, spot.differs, spot.replaced, spot.defects)
            for spot in self.highlights
        )
        runs = (MatchedRun(*offsets.span(run.start, run.end), run.order, run.tokens) for run in self.runs)
        return replace(
            self,
            text=apply_changes(self.text, changes),
            highlights=tuple(spot for spot in spots if spot.start < spot.end),
            syntax=moved(self.syntax),
            cuts=moved(self.cuts),
            sought=moved(self.sought),
            differing=moved(self.differing),
            restored=moved(self.restored),
            pointed=moved(self.pointed),
            runs=tuple(run for run in runs if run.start < run.end),
            flags=tuple(flag for flag in flags if flag.start < flag.end),
            tags=tuple(Tag(offsets.start(tag.offset), tag.label) for tag in self.tags),
        )

    def only(self, spans: Sequence[Span]) -> "MarkedText":
        """These stretches alone, with a cut wherever text is left out."""
        starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(self.text)]
        changes = [
            Replacement(start, end, _cut(self, start, end))
            for start, end in zip(starts, ends, strict=True)
            if start < end
        ]
        kept = replace(
            self,
            highlights=tuple(spot for spot in self.highlights if _is_within(spot.start, spot.end, spans)),
            tags=tuple(tag for tag in self.tags if _is_within(tag.offset, tag.offset, spans)),
        )
        places = (
            span.start + change.text.index(CUT)
            for span, change in zip(Offsets(changes).of_changes(changes), changes, strict=True)
        )
        return replace(kept.changed(changes), cuts=tuple(Span(place, place + len(CUT)) for place in places))

    def with_tags_spelled(self) -> "MarkedText":
        """For a spreadsheet, which has no chips."""
        labels = [Replacement(tag.offset, tag.offset, f"<{tag.label}>") for tag in self.tags]
        return replace(self.changed(labels), tags=())

    def with_chips(self) -> "MarkedText":
        """For drawing: each tag's label stands in the text, with a hair of room on both sides."""
        if not self.tags:
            return self
        labels = [Replacement(tag.offset, tag.offset, f"\u202f{tag.label}\u202f") for tag in self.tags]
        return replace(self.changed(labels), tags=(), chips=Offsets(labels).of_changes(labels))
