"""One source with several translations, and one translation for different sources, across all documents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from bleugui.checks.base import Check, Checked, Context
from bleugui.formats.tables.cell_texts import cell_size
from bleugui.model.finding import Defect, Defects, Kind, Severity
from bleugui.model.tags import replacements
from bleugui.model.text import Mask, Rows, Text, mask_of
from bleugui.progress import Progress
from bleugui.wording import counted, excerpt, listed

VERSIONS = Kind(
    "consistency", "translations", "Inconsistent translation", "One source has several translations.", Severity.MINOR
)
SHARED = Kind(
    "consistency", "sources", "One translation for different sources", "One of them may be wrong.", Severity.MINOR
)
SHARED_LABEL = Kind("consistency", "labels", "One word for different labels", "They may be synonyms.", Severity.HINT)
STOPS = ".。．।۔ \u00a0"
_LABEL = 30  # letters. A longer text means the same in any context.
_WORDS = re.compile(r"[-+−]?\d+|[^\W\d]+")
Numbers = NDArray[np.int64]


def wording(segment: str) -> str:
    """Returns what two segments have in common if they differ only in case, spacing or a final stop."""
    return " ".join(segment.casefold().split()).rstrip(STOPS)


def _numbers(segments: Sequence[str]) -> Numbers:
    """Equal wordings get equal numbers, and an empty one gets 0."""
    return np.fromiter(map(hash, map(wording, segments)), np.int64, len(segments))


def _source_numbers(context: Context, plurals: tuple[int, ...]) -> Numbers:
    """A label with a context of its own is a source of its own. Plural forms differ by design, so they are left out."""
    segments = context.source.segments
    numbers = _numbers(segments)
    for row, name in enumerate(context.corpus.ids or ()):
        if "|" in name and cell_size(segments[row]) <= _LABEL:  # as PO's reader joins msgctxt and msgid
            numbers[row] ^= hash(name.partition("|")[0])
    numbers[list(plurals)] = 0
    return numbers


def _sharing(numbers: Numbers, rows: Rows) -> Mask:
    """Returns the rows that have the wording of one of these."""
    has_wording: Mask = numbers != 0
    return has_wording if len(rows) == len(numbers) else has_wording & np.isin(numbers, numbers[rows])


def _disagreeing(same: Numbers, other: Numbers, around: Rows) -> list[list[int]]:
    """Returns the rows of each value that `same` has in the rows `around`, if it goes with several of `other`."""
    rows = np.flatnonzero(_sharing(same, around) & (other != 0))
    rows = rows[np.argsort(same[rows])]
    is_split = (same[rows[1:]] == same[rows[:-1]]) & (other[rows[1:]] != other[rows[:-1]])
    groups = defaultdict[int, list[int]](list)
    for row in np.sort(rows[np.isin(same[rows], same[rows[1:]][is_split])]).tolist():
        groups[int(same[row])].append(row)
    return list(groups.values())


def _told(versions: Counter[str], usual: str) -> str:
    told = []
    for version, count in versions.most_common():
        other = usual if version != usual else next(each for each in versions if each != usual)
        start = next((change.start for change in replacements(version, other)), 0)
        told.append(f"“{excerpt(version, start - 30, start + 50)}” ({counted(count, 'time')})")
    return listed(told, most=6)


def _versions(rows: list[int], segments: Sequence[str], numbers: Numbers) -> Counter[str]:
    first: dict[int, str] = {}
    return Counter(first.setdefault(int(numbers[row]), segments[row]) for row in rows)


@dataclass(frozen=True, eq=False)
class CheckedWordings(Checked):
    sources: Numbers = field(repr=False)
    targets: Numbers = field(repr=False)


def _defects(
    source: Text, text: Text, sources: Numbers, targets: Numbers, around: Rows
) -> Iterator[tuple[int, Defect]]:
    """Returns one for each set of rows, in the first that departs from the usual version."""
    for rows in _disagreeing(sources, targets, around):
        versions = _versions(rows, text.segments, targets)
        usual = versions.most_common(1)[0][0]
        # The check for untranslated segments would hide a finding in a copy of the source.
        row = min(rows, key=lambda row: (targets[row] == sources[row], targets[row] == hash(wording(usual))))
        other = next(each for each in (usual, *versions) if wording(each) != wording(text.segments[row]))
        changes = list(replacements(text.segments[row], other))
        message = f"The same source is translated as {_told(versions, usual)}."
        related = tuple(each for each in rows if each != row)
        start, end = (changes[0].start, changes[-1].end) if changes[0].start < changes[-1].end else (0, 0)
        yield row, Defect(VERSIONS, start, end, message, related_rows=related)
    for rows in _disagreeing(targets, sources, around):
        words = {row: _WORDS.findall(source.segments[row].casefold()) for row in rows}
        if not (others := [each for each in rows if "".join(words[each]) != "".join(words[rows[0]])]):
            continue
        versions = _versions(rows, source.segments, sources)
        message = f"The same translation stands for {_told(versions, source.segments[rows[0]])}."
        are_labels = all(len(words[each]) < 2 and cell_size(source.segments[each]) < 20 for each in rows)
        related = tuple(each for each in rows if each != others[0])
        yield others[0], Defect(SHARED, 0, 0, message, hint=SHARED_LABEL if are_labels else None, related_rows=related)


def _rechecked(earlier: CheckedWordings, source: Text, text: Text, redone: Mask) -> CheckedWordings:
    found, rows = Defects(), np.flatnonzero(redone)
    for row, defect in _defects(source, text, earlier.sources, earlier.targets, rows):
        if redone[row]:
            found[row] = (*found.get(row, ()), defect)
    return earlier.with_rows(rows.tolist(), found)


class ConsistencyCheck(Check[CheckedWordings]):
    kinds = (VERSIONS, SHARED, SHARED_LABEL)

    def run(self, context: Context, text: Text, progress: Progress) -> CheckedWordings:
        progress.report(0)
        column = context.corpus.column_with(text)
        plurals = tuple(column.plurals if column else ())
        work_out = partial(_source_numbers, context, plurals)
        sources = context.cache.remember(context.source.text, "wordings", (plurals, context.corpus.ids), work_out)
        blank = CheckedWordings({}, self.nothing_found().rows, sources, _numbers(text.segments))
        return _rechecked(blank, context.source.text, text, np.ones(len(text), bool))

    def rerun(
        self, context: Context, text: Text, progress: Progress, earlier: CheckedWordings, edited: list[int]
    ) -> CheckedWordings:
        """An edit affects the rows that share its source, or the wording that it had or has."""
        rows, targets = np.array(edited, np.intp), earlier.targets.copy()
        targets[rows] = _numbers([text.segments[row] for row in edited])
        redone = mask_of(rows, len(text))
        for numbers in (earlier.sources, earlier.targets, targets):
            redone |= _sharing(numbers, rows)
        return _rechecked(replace(earlier, targets=targets), context.source.text, text, redone)
