"""Taking in what judges scored outside the window."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from bleugui.analysis.blind import delivered_at, guide_at
from bleugui.analysis.lining_up import line_up
from bleugui.attachments import Taken
from bleugui.errors import InputError
from bleugui.formats.tables.cell_texts import unified
from bleugui.formats.tables.ratings import read_scored_rows
from bleugui.importing.given import Given
from bleugui.importing.languages import declared_language
from bleugui.importing.name_parts import mentions_in
from bleugui.locales import base_of
from bleugui.model.judging import BEST_SCORE, Rating
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.renumbering import renumbered
from bleugui.progress import Progress
from bleugui.quotes.alike import wording_of
from bleugui.wording import counted, distinct, excerpt, listed

_MOST_CAUSES = 10
_Cells = Mapping[str, str]


class _BadRow(Exception):
    """Why a row cannot be used."""


def _number(cell: str) -> float:
    """Returns NaN for what is none, which is in no range."""
    with suppress(ValueError):
        return float(unified(cell).replace(",", "."))
    return float("nan")


class _RatedPair:
    """One pair, and the ratings that the file has for it."""

    def __init__(self, pair: LanguagePair, project: Project, progress: Progress) -> None:
        lined_up = line_up(pair, project.settings.cleanups, None, progress)
        self.pair, self.corpus, self.lines = pair, lined_up.delivered, lined_up.lines
        self.language = pair.language or declared_language(self.corpus.columns)
        self.vendors = {unified(each.name): each for each in self.corpus.systems}
        self.vendors |= {each.name: each for each in self.corpus.systems}
        self.ratings: list[Rating] = []

    @cached_property
    def _rows_by_source(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row in range(len(self.corpus)):
            if guide := guide_at(self.corpus, row):
                rows[wording_of(guide.segments[row])].append(row)
        return rows

    def of_text(self, cells: _Cells, line: int) -> list[tuple[int, str, str]]:
        """Returns the subjects of a workbook's row. Its source finds it if the lines have moved since it was sent."""
        wording, source = wording_of(cells["translation"]), wording_of(cells.get("source", ""))
        row = self.corpus.row_of(line)
        rows = [] if row is None else [row]
        if source and not any(
            wording_of(guide.segments[row]) == source for guide in self.corpus.guides for row in rows
        ):
            rows = sorted(self._rows_by_source.get(source, rows), key=lambda row: abs(self.corpus.line(row) - line))
        for row in rows:
            if texts := delivered_at(self.corpus, row).get(wording):
                return [(self.corpus.line(row), text, "") for text in dict.fromkeys(texts.values())]
        return []

    def of_vendor(self, cells: _Cells, line: int) -> list[tuple[int, str, str]]:
        """Returns the subject of a plain table's row. With a document's name, its line counts within that."""
        system = self.vendors.get(cells["system"]) or self.vendors.get(unified(cells["system"]))
        name = cells.get("document", "")
        for document in self.corpus.documents:
            if name and document.name in (name, Path(name).stem):
                line = document.lines[line - 1] if line <= len(document.lines) else 0
        row = self.corpus.row_of(line)
        if system is None or row is None or not self.corpus.file_at(system, row):
            return []
        return [(line, system.segments[row], system.name)]


def _named(label: str, languages: Sequence[_RatedPair]) -> list[_RatedPair]:
    """Returns those that such a name as en-de or German may mean, the likeliest alone."""
    target = next((mention.target for mention in reversed(mentions_in(label))), "")
    return (
        [each for each in languages if each.pair.name.casefold() == label.casefold()]
        or [each for each in languages if each.language == target]
        or [each for each in languages if each.language and base_of(each.language) == base_of(target)]
        or [each for each in languages if not (each.language and target)]
    )


def _meant_by_name(path: Path, languages: Sequence[_RatedPair]) -> Sequence[_RatedPair]:
    """For rows that name no language. Two letters alone may be a judge's initials, so they exclude nothing."""
    for name in (path.stem, path.parent.name):
        for mention in reversed(mentions_in(name)):
            if found := _named(name[mention.start : mention.end], languages):
                return found
            if mention.source and mention.is_sure:
                return []
    return languages


def _add_row(cells: _Cells, languages: Sequence[_RatedPair]) -> None:
    score, line, vendor = _number(cells["score"]), _number(cells["line"]), cells.get("system")
    if not 0 <= score <= BEST_SCORE:
        raise _BadRow(f"the score “{excerpt(cells['score'], 0, 20)}” is no number from 0 to {BEST_SCORE}")
    if not (line.is_integer() and 1 <= line < 2**31):
        raise _BadRow(f"“{excerpt(cells['line'], 0, 20)}” is no line, as lines count from 1")
    if not languages:
        raise _BadRow("the scores are for a language that is not loaded")
    if "system" in cells and not any(unified(vendor or "") in each.vendors for each in languages):
        raise _BadRow(f"there is no vendor “{vendor}”")
    find = _RatedPair.of_vendor if vendor else _RatedPair.of_text
    found = {each: subjects for each in languages if (subjects := find(each, cells, int(line)))}
    if not found:
        raise _BadRow(f"{vendor} has no line {line:.0f}" if vendor else f"no vendor has this text in line {line:.0f}")
    if len(found) > 1:
        names = listed((each.pair.name for each in found), "or", most=4)
        raise _BadRow(f"a column “pair” must say whether the language is {names}")
    [(language, subjects)] = found.items()
    language.ratings += (Rating(at, text, cells["judge"], score, vendor=whom) for at, text, whom in subjects)


def _same_work(new: Mapping[int, Sequence[Rating]], origin: str, project: Project) -> Rating | None:
    """Returns a rating of the judge whose work this is, if an earlier state of it has been taken in.

    A copy has all the scores of the shorter of the two, nearly all unchanged. In the very same file, half may change.
    """
    scores = {(index, each.subject): each.score for index, own in new.items() for each in own}
    known = defaultdict[str, dict[object, Rating]](dict)
    for index, pair in enumerate(project.pairs):
        for rating in pair.judging.ratings:
            if not rating.is_from_window:
                known[rating.judge][index, rating.subject] = rating
    likeness = {}
    for old in known.values():
        same = [score == old[subject].score for subject, score in scores.items() if subject in old]
        is_same_file = any(each.origin == origin for each in old.values())
        if sum(same) >= (len(same) / 2 if is_same_file else 0.9 * min(len(old), len(scores))):
            likeness[next(iter(old.values()))] = sum(same), is_same_file
    return max(likeness, key=likeness.__getitem__, default=None)


def _unless_redelivered(ratings: Sequence[Rating], pair: LanguagePair) -> list[Rating]:
    """A table has no texts, so loading it again must not pass its scores on to a vendor's next round."""
    vendors = {each.vendor for each in pair.deliveries if each.earlier}
    texts = {(each.origin, each.vendor, each.line, each.score): each.text for each in pair.judging.ratings}
    return [
        each
        for each in ratings
        if each.vendor not in vendors
        or texts.get((each.origin, each.vendor, each.line, each.score)) in (None, each.text)
    ]


def _settle_judge(
    path: Path, origin: str, new: Mapping[int, Sequence[Rating]], project: Project
) -> tuple[Project, str]:
    """Returns the project, in which an unnamed judge may now have a name, and the judge of the rows that name none."""
    signed = {each.judge for own in new.values() for each in own}
    known = {each.judge for pair in project.pairs for each in pair.judging.ratings}
    earlier = _same_work(new, origin, project) if "" in signed or len(signed) == 1 else None
    if earlier and "" in signed and earlier.judge not in signed:
        return project, earlier.judge
    if earlier and not earlier.is_signed and "" not in signed and signed.isdisjoint(known):
        # The judge has filled in their name since.
        pairs = (replace(pair, judging=pair.judging.signed(earlier.judge, *signed)) for pair in project.pairs)
        project = replace(project, pairs=tuple(pairs))
    [unsigned] = distinct([path.stem], [*known, *signed, *(pair.judging.judge for pair in project.pairs)])
    return project, unsigned


def _with_ratings(path: Path, origin: str, languages: Sequence[_RatedPair], project: Project) -> Project:
    new = {}
    for language in languages:
        if language.ratings and (index := project.index_of(language.pair)) is not None:
            project = project.with_pair(renumbered(project.pairs[index], language.lines), index)
            new[index] = [each._replace(origin=origin) for each in language.ratings]
    project, unsigned = _settle_judge(path, origin, new, project)
    for index, own in new.items():
        pair = project.pairs[index]
        named = [each._replace(judge=each.judge or unsigned, is_signed=bool(each.judge)) for each in own]
        judging = pair.judging.with_ratings(_unless_redelivered(named, pair))
        project = project.with_pair(replace(pair, judging=judging), index)
    return project


def _causes(bad_rows: Mapping[str, Sequence[int]]) -> list[str]:
    causes = []
    for cause, rows in list(bad_rows.items())[:_MOST_CAUSES]:
        were = "Row {rows} was" if len(rows) == 1 else "Rows {rows} were"
        causes.append(f"{were.format(rows=listed(map(str, rows), most=6))} left out: {cause}.")
    if rest := sorted(row for rows in list(bad_rows.values())[_MOST_CAUSES:] for row in rows):
        causes.append(f"Further rows were left out: {listed(map(str, rest), most=30)}.")
    return causes


def take(given: Given, project: Project, progress: Progress) -> Taken:
    path, rows = given.path, read_scored_rows(given.path, given.options)
    if not rows:
        raise InputError(f"{path}: no score has been filled in yet.")
    pairs = [pair for pair in project.pairs if pair.deliveries]
    if not pairs:
        raise InputError(f"{path}: it holds ratings. Open the translations that they are about, and then add it again.")
    languages = [_RatedPair(pair, project, progress.part(place, len(pairs))) for place, pair in enumerate(pairs)]
    labels = {row.cells.get("pair", "") for row in rows}
    meant = {label: _named(label, languages) if label else _meant_by_name(path, languages) for label in labels}
    bad_rows = defaultdict(list)
    for row in rows:
        try:
            _add_row(row.cells, meant[row.cells.get("pair", "")])
        except _BadRow as cause:
            bad_rows[str(cause)].append(row.number)
    if not (count := len(rows) - sum(map(len, bad_rows.values()))):
        raise InputError(f"{path}: none of its scores can be used. {' '.join(_causes(bad_rows)[:3])}")
    warnings = [f"{path.name}: {' '.join(_causes(bad_rows))}"] if bad_rows else []
    origin = sha256(bytes(path.resolve())).hexdigest()[:12]  # a saved comparison must not hold the path itself
    return Taken(
        partial(_with_ratings, path, origin, languages),
        f"Took in {counted(count, 'score')} from {path.name}.",
        warnings,
    )
