"""What a check must say and do. Each is a subclass, and has a line in `catalog.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, Generic, Self, TypeVar

import numpy as np

from bleugui.cache import Cache
from bleugui.checks.direction import direction_of
from bleugui.identifier import likeliest_language
from bleugui.locales import base_of, known_locale
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Defects, Finding, Kind, Severity
from bleugui.model.glossary import NO_GLOSSARY, Direction, Glossary
from bleugui.model.settings import Options
from bleugui.model.spans import Span
from bleugui.model.style import REFERENCE_STYLE, Style
from bleugui.model.text import Rows, Text, sample_of
from bleugui.progress import SILENT, Progress
from bleugui.quotes.runs import patched

T = TypeVar("T")


def _language_of(segments: Sequence[str]) -> str:
    sample = " ".join(segment[:60] for segment in sample_of(segments, 12))
    return (known_locale(likeliest_language(sample)) or "") if len(sample.encode()) >= 40 else ""


@dataclass(frozen=True, eq=False)
class Context:
    """All that a check may look at, apart from the text that it checks."""

    corpus: Corpus
    language: str | None
    style: Style | None
    cache: Cache
    options: Mapping[str, Options] = field(default_factory=dict)  # that the user chose, by the check's id
    glossary: Glossary = NO_GLOSSARY

    @cached_property
    def direction(self) -> Direction:
        """Which of the glossary's languages apply."""
        return direction_of(
            self.glossary, self.corpus.source, next(iter(self.corpus.systems), None), self.language or ""
        )

    @property
    def may_repair(self) -> bool:
        """Whether the style is known well enough to rewrite a whole text. Straight marks must have been asked for."""
        if self.style is None:
            return False
        return self.style.name != REFERENCE_STYLE or self.style.outer[0] not in "\"'"

    @property
    def base_language(self) -> str:
        """Without region or script. It is empty if the language is not known."""
        return base_of(self.language or "")

    @property
    def pairs(self) -> frozenset[str]:
        """The style's pairs of marks."""
        return self.style.pairs if self.style else frozenset()

    @property
    def source(self) -> Column:
        """Only for a check that needs the source, and so does not run without one."""
        assert self.corpus.source is not None
        return self.corpus.source

    def from_source(self, kind: str, learn: Callable[[Sequence[str]], T]) -> T:
        """Returns what `learn` makes of the source's segments, which is worked out once for all vendors."""
        return self.cache.remember(self.source.text, kind, None, partial(learn, self.source.segments))

    @property
    def source_language(self) -> str:
        """The one that its file names, or else that its text shows. It is empty if there is too little to tell."""
        if self.corpus.source is None:
            return ""
        return known_locale(self.source.language) or self.from_source("source language", _language_of)

    @property
    def key(self) -> Hashable:
        """Texts are checked again when this changes."""
        guides = tuple((guide.role, guide.text.serial, guide.language) for guide in self.corpus.guides)
        return guides, self.language, self.style


@dataclass(frozen=True, eq=False)
class Checked:
    """What one check found in one text, whatever the reviewer makes of it."""

    defects: Defects
    rows: Mapping[Kind, Rows]  # the row of each defect, in order

    def findings_at(self, row: int) -> list[Finding]:
        return [Finding(row, Span(defect.start, defect.end), (defect,)) for defect in self.defects.get(row, ())]

    def advice(self, finding: Finding) -> str:
        """What is wrong and what to do about it, in whole sentences."""
        return finding.message

    def count_at(self, row: int) -> int:
        """Returns how many findings start in this row, hints apart."""
        return sum(each.starts_here and each.kind.severity is not Severity.HINT for each in self.findings_at(row))

    def _counted_in(self, rows: list[int]) -> Rows:
        return np.repeat(np.array(rows, np.intp), np.array([self.count_at(row) for row in rows], np.intp))

    @cached_property
    def counted(self) -> Rows:
        """The row of each finding that is no hint."""
        return self._counted_in(list(self.defects))

    def counted_after(self, other: "Checked") -> Rows:
        """Returns `counted`, from that of a result which differs in a few rows."""
        if other is self:
            return self.counted
        rows = list(compress(self.defects, map(is_not, self.defects.values(), map(other.defects.get, self.defects))))
        rows += filterfalse(self.defects.__contains__, other.defects)
        return np.append(other.counted[~np.isin(other.counted, rows)], self._counted_in(rows))

    def defects_without(self, row: int, is_unwanted: Callable[[Finding], bool]) -> tuple[Defect, ...]:
        unwanted = {defect for finding in filter(is_unwanted, self.findings_at(row)) for defect in finding.defects}
        return tuple(defect for defect in self.defects.get(row, ()) if defect not in unwanted)

    def with_rows(self, rows: list[int], found: Defects) -> Self:
        """Returns it with what has now been found in these rows, in place of what was."""
        new: dict[Kind, list[int]] = {kind: [] for kind in self.rows}
        for row, defects in found.items():
            for defect in defects:
                new[defect.told_as].append(row)
        redone = np.array(rows, np.intp)
        places = {
            kind: np.sort(np.append(old[~np.isin(old, redone)], np.array(new[kind], np.intp)))
            for kind, old in self.rows.items()
        }
        return replace(self, defects=patched(self.defects, rows, found), rows=places)

    def without(self, rows: Collection[int]) -> Self:
        """As if nothing had been found in these rows."""
        gone = [row for row in rows if row in self.defects]
        return self.with_rows(gone, {}) if gone else self

    def rechecked(self, rows: list[int], check: Callable[[int], Iterable[Defect]], progress: Progress = SILENT) -> Self:
        """Returns it with what `check` finds in each of these rows, in place of what was found there."""
        found = Defects()
        for chunk in progress.chunks(len(rows), 200):
            for row in rows[chunk]:
                if defects := tuple(check(row)):
                    found[row] = defects
        return self.with_rows(rows, found) if rows else self


R = TypeVar("R", bound=Checked)


class Check(ABC, Generic[R]):
    """It is made with its options as arguments."""

    kinds: tuple[Kind, ...]

    def nothing_found(self) -> Checked:
        return Checked({}, dict.fromkeys(self.kinds, np.zeros(0, np.intp)))

    def run(self, context: Context, text: Text, progress: Progress) -> R:
        """Check every row, as if all had been edited. Override this if `rerun` needs more than an empty result."""
        nothing: Any = self.nothing_found()
        return self.rerun(context, text, progress, nothing, list(range(len(text))))

    @abstractmethod
    def rerun(self, context: Context, text: Text, progress: Progress, earlier: R, edited: list[int]) -> R:
        """Check the rows that an edit affects. `earlier` is the result for a text that differs in `edited` only."""


class SegmentCheck(Check[Checked]):
    """A check that looks at one segment at a time."""

    @abstractmethod
    def check(self, source: str, target: str) -> Iterable[Defect]:
        """`source` is empty where there is none."""

    def prepared(self, context: Context, delivered: Text) -> "SegmentCheck":
        """A copy that knows what it needs of the whole text, such as its language. An edit does not change that."""
        return self

    def ready(self, context: Context, text: Text) -> "SegmentCheck":
        """Returns the prepared copy, which is made once for a delivered text."""
        prepare, key = partial(self.prepared, context, text.delivered), (context.key, repr(context.options))
        return context.cache.remember(text.delivered, f"prepared {type(self).__name__}", key, prepare)

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        check, source, found = self.ready(context, text).check, context.corpus.source, Defects()
        sources, targets = source.segments if source else (), text.segments
        # Not through `rechecked`, whose further call for each row would slow the quick checks by a tenth.
        for chunk in progress.chunks(len(edited), 200):
            for row in edited[chunk]:
                faults = check(sources[row] if sources else "", targets[row])
                if faults and (defects := tuple(faults)):
                    found[row] = defects
        return earlier.with_rows(edited, found)
