"""A system's text with its edits, as a new file."""

import gzip
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bleugui.alignment.documents import place_documents
from bleugui.analysis.comparison import Comparison
from bleugui.errors import OutputError
from bleugui.exports.guard import refuse_to_replace_work
from bleugui.exports.originals import original_of
from bleugui.exports.sheets import Sheet, workbook
from bleugui.files import absolute, refuse_to_overwrite, safe_name, write_atomically
from bleugui.formats.base import Edit, InputFile, LacksCharacter
from bleugui.formats.catalog import SUFFIXES
from bleugui.formats.decoding import decode
from bleugui.formats.detect import detect, suffix_of
from bleugui.formats.patching import NotWritten, can_write_back, patch_file
from bleugui.formats.reading import Request, read_data
from bleugui.formats.tables.vendor_copy import without_columns
from bleugui.formats.text import text_file
from bleugui.importing.roles import rivals_in
from bleugui.model.column import Column
from bleugui.model.corpus import Document
from bleugui.model.tags import moved_offsets, tags_in
from bleugui.presentation.table import Table, as_csv
from bleugui.progress import SILENT, Progress
from bleugui.quotes.marks import unicode_numbers
from bleugui.wording import counted, listed

TABLE_SUFFIXES = (".xlsx", ".csv", ".tsv")
_ALIKE = ({".xlf", ".xliff"}, {".po", ".pot"})
_NAMES_A_FORMAT = ".xml .sgm .json .html .htm .pdf .doc .rtf .odt .pptx .zip .bleugui"
_NO_OWN_ROW = "This row was made by lining the files up, so it is not one segment of the file."
_NOT_IN_FILE = "This segment came with the corrections, and the vendor's whole file has no place for it."
_OTHER_TAGS = "The vendor's correction has other tags than their whole file, and the copy has those of the file."
_STILL_FUZZY = (
    "The copy keeps the fuzzy flag of {entries} that you corrected, since a correction does not say that the whole "
    "translation is right. Clear the flag in a PO editor, or gettext will not use the text."
)
_STRANDED = "The segment that you edited is no longer in the file, or is now read with other words."


class CannotPatch(OutputError):
    """A corrected copy would differ from the original in more than the edits."""


class Unencodable(OutputError):
    """The file's own encoding lacks one of the new marks."""


@dataclass(frozen=True)
class Correction:
    """One document of one system, with the reviewer's edits."""

    comparison: Comparison
    system: Column
    document: Document

    @property
    def loaded(self) -> Column:
        """As it was read from its file."""
        return self.comparison.corpus.row_maps[self.system.key].documents[self.document.key]


@dataclass(frozen=True)
class Unplaced:
    """An edit that is not in the file, and why."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Corrected:
    data: bytes
    unplaced: tuple[Unplaced, ...] = ()
    warnings: tuple[str, ...] = ()


def corrections_of(comparison: Comparison, system: Column) -> list[Correction]:
    own = comparison.corpus.row_maps[system.key].documents
    return [Correction(comparison, system, each) for each in comparison.corpus.documents if each.key in own]


def _suffixes(path: Path) -> str:
    """Such as `.xlf`, or `.xlf.gz`."""
    return suffix_of(path) + (".gz" if path.name.lower().endswith(".gz") else "")


def own_suffix(column: Column) -> str:
    """Returns what the name of a copy in the column's own format ends in."""
    return _suffixes(column.origin.path) if column.origin else ""


def is_plain_text(column: Column) -> bool:
    return column.origin is None or column.origin.format == "text"


def _is_own_kind(column: Column, path: Path) -> bool:
    suffixes = {own_suffix(column), _suffixes(path)}
    return len(suffixes) == 1 or any(suffixes <= alike for alike in _ALIKE)


def _refuse_other_format(column: Column, path: Path) -> None:
    """A file never holds another format than its name says."""
    suffix = suffix_of(path)
    names_a_format = suffix in _NAMES_A_FORMAT.split() or suffix in SUFFIXES
    if suffix != ".txt" and names_a_format:
        endings = [own_suffix(column) or ".txt"] if is_plain_text(column) or can_write_back(column.origin) else []
        choices = listed(dict.fromkeys([*endings, *TABLE_SUFFIXES]), "or")
        raise OutputError(
            f"{path}: {column.short_file} cannot be written as a {suffix} file. Use a name that ends in {choices}."
        )


def _lined_up(correction: Correction) -> list[tuple[str, str]]:
    """Returns each segment's id and text. Rows that were left out of the comparison stay, as they were delivered."""
    corpus, system, loaded = correction.comparison.corpus, correction.system, correction.loaded
    placed = next(each for each in place_documents(correction.comparison.pair) if each.name == correction.document.key)
    segments, ids = list(placed.ordered.texts[system.key]), list(placed.ordered.ids or ())
    if loaded.further_forms:
        segments[placed.count :], ids[placed.count :] = placed.form_texts(loaded), (form.id for form in placed.forms)
    for row in correction.document.rows:
        place = corpus.line(row) - placed.first_line
        if place < len(segments) or system.segments[row]:  # beyond its end are the plural forms of other outputs
            segments[len(segments) : place + 1] = [""] * (place + 1 - len(segments))
            segments[place] = system.segments[row]
    ids = ids if len(ids) == len(segments) else [str(line + 1) for line in range(len(segments))]
    return list(zip(ids, segments, strict=True))


def as_table(corrections: Sequence[Correction], path: Path) -> bytes:
    """Returns a plain table of ids and texts, with the name of each one's file if there are several."""
    rows = [[each.loaded.file_name, *row] for each in corrections for row in _lined_up(each)]
    first = 0 if len(corrections) > 1 else 1
    table = Table(["file", "id", "translation"][first:], [row[first:] for row in rows])
    if suffix_of(path) != ".xlsx":
        return as_csv(table, "," if suffix_of(path) == ".csv" else "\t").encode("utf-8-sig")
    written = workbook({"Text": Sheet(table.headers, table.rows)})
    if written.warnings:  # a corrected text must be whole
        raise OutputError(f"{path}: a segment is longer than an Excel cell. Export as .csv or .tsv instead.")
    return written.data


def _has_file(column: Column) -> bool:
    """False of pasted text, once it has been saved and opened again."""
    origin = column.origin
    return origin is not None and bool(origin.data or origin.has_place or origin.path.suffix)


def _as_text(correction: Correction, *, utf8: bool) -> bytes:
    """Returns a new text file in the manner of the system's own."""
    like, whole = decode(b""), correction.loaded.as_in_file
    if _has_file(whole) and (origin := original_of(whole).column.origin) and origin.data:
        like = detect(InputFile(origin.data, suffix_of(origin.path), origin.options))[1].decoded
    return text_file([text for _, text in _lined_up(correction)], replace(like, codec="utf-8") if utf8 else like)


def _labels(column: Column, row: int) -> list[str]:
    return [tag.label for tag in column.tags.get(row, ())]


def _vendors_edits(loaded: Column) -> tuple[dict[int, Edit], list[Unplaced]]:
    """Returns the corrections that were laid over its file, by row, and those that a copy cannot hold in full."""
    whole, edits, unplaced = loaded.as_in_file, dict[int, Edit](), list[Unplaced]()
    before = whole.all_segments
    for row, text in enumerate(loaded.all_segments if loaded.whole else ()):
        tags, old_tags = loaded.tags.get(row, ()), whole.tags.get(row, ())
        if row >= len(before):
            edits[row] = Edit(text)
        elif text != before[row] or tags != old_tags:
            has_same_tags = _labels(loaded, row) == _labels(whole, row)
            is_placed = has_same_tags and tags != tags_in(text, old_tags, before[row])
            edits[row] = Edit(text, tuple(tag.offset for tag in tags) if is_placed else None)
            unplaced += [] if has_same_tags or not before[row] else [Unplaced(row + 1, text, _OTHER_TAGS)]
    return edits, unplaced


def _edits_of(correction: Correction) -> tuple[dict[int, Edit], list[Unplaced]]:
    """Returns the vendor's corrections with the reviewer's edits over them, by the rows of its file."""
    corpus, system, loaded = correction.comparison.corpus, correction.system, correction.loaded
    review, delivered = correction.comparison.pair.review_of(system.key), loaded.all_segments
    edits, unplaced = _vendors_edits(loaded)
    for row in correction.document.rows:
        own_row, text = corpus.own_row(system, row), system.segments[row]
        if own_row is None and row in system.text.edits:
            unplaced.append(Unplaced(corpus.place_of(system, row).line, text, _NO_OWN_ROW))
        elif own_row is not None and text != delivered[own_row]:
            offsets = review.tag_offsets_at(corpus.line(row))
            if offsets is None and (under := edits.get(own_row)) and under.tag_offsets:
                offsets = moved_offsets(under.tag_offsets, under.text, text)
            edits[own_row] = Edit(text, offsets)
    return edits, unplaced


def _patched(correction: Correction, data: bytes | None, progress: Progress, *, utf8: bool) -> Corrected:
    """`data` is the file with the edits of its other columns, if there are any."""
    corpus, whole = correction.comparison.corpus, correction.loaded.as_in_file
    review, count = correction.comparison.pair.review_of(correction.system.key), len(whole.all_segments)
    (column, rows_now), (wanted, unplaced) = original_of(whole), _edits_of(correction)
    edits, lines = dict[int, Edit](), dict[int, int]()
    for row, edit in wanted.items():
        if row >= count:
            unplaced.append(Unplaced(row + 1, edit.text, _NOT_IN_FILE))
        elif (now := row if rows_now is None else rows_now.get(row)) is None:
            unplaced.append(Unplaced(row + 1, edit.text, _STRANDED))
        else:
            edits[now], lines[now] = edit, row + 1
    if data is not None and column.origin:
        column = replace(column, origin=replace(column.origin, data=data))
    patched = patch_file(column, edits, progress, utf8=utf8)
    unplaced += (Unplaced(lines[row], edits[row].text, reason) for row, reason in patched.unplaced.items())
    own_lines = correction.document.lines
    for line, own in review.stranded:
        if own.edit is not None and (line in own_lines or len(corpus.documents) == 1):
            unplaced.append(Unplaced(line - own_lines.start + 1, own.edit, _STRANDED))
    entry_rows = [*range(len(column.text)), *(form.row for form in column.further_forms)]
    written = {entry_rows[row] for row in edits if row not in patched.unplaced}
    fuzzy = sum(entry.is_fuzzy for row, entry in column.entries.items() if row in written)
    warnings = (_STILL_FUZZY.format(entries=counted(fuzzy, "entry", "entries")),) if fuzzy else ()
    return Corrected(patched.data, tuple(sorted(unplaced, key=lambda each: each.line)), warnings=warnings)


def _holds_other_vendors(correction: Correction) -> bool:
    """Whether another system was loaded from its file, from whichever sheet."""
    others = (each.column for pair in correction.comparison.project.pairs for each in pair.deliveries)
    return any(each.name != correction.system.name and each.shares_file_with(correction.loaded) for each in others)


def _copy(corrections: Sequence[Correction], progress: Progress, *, utf8: bool) -> Corrected:
    """Returns the file with the edits of all these columns. What is saved for one vendor holds no rival's."""
    data, unplaced = None, list[Unplaced]()
    for correction in corrections:
        patched = _patched(correction, data, progress, utf8=utf8)
        data = patched.data
        unplaced += patched.unplaced
    origin = corrections[0].loaded.origin
    assert data is not None and origin is not None
    own = {each.loaded.origin.selector for each in corrections if each.loaded.origin}
    rivals = []
    is_for_one = len({each.system.name for each in corrections}) == 1
    if is_for_one and origin.format not in ("text", "xliff", "po"):
        rivals = rivals_in(
            read_data(data, Request(origin.path, origin.options)), own, corrections[0].comparison.project
        )
    if rivals or (origin.options.sheet and is_for_one and _holds_other_vendors(corrections[0])):
        data = without_columns(data, suffix_of(origin.path), origin.options, own=origin.selector, others=rivals)
    lack = f"The copy is for one vendor, so it lacks {listed(rivals, most=4)}, other sheets and comments."
    return Corrected(data, tuple(unplaced), (lack,) if rivals else patched.warnings)


def _can_be_patched(correction: Correction) -> bool:
    """A plain text that was lined up by hand is written anew, with the rows that it now has."""
    loaded = correction.loaded
    if is_plain_text(loaded) and (correction.comparison.pair.alignment.steps_of(loaded) or not _has_file(loaded)):
        return False
    return can_write_back(loaded.origin)


def corrected(
    corrections: Sequence[Correction], path: Path, *, utf8: bool = False, progress: Progress = SILENT
) -> Corrected:
    """Returns a copy of the one file that these came from if `path` has its suffix, and else a plain table or text."""
    first, suffix = corrections[0], suffix_of(path)
    is_own_kind = _is_own_kind(first.loaded, path)
    is_text = is_plain_text(first.loaded) and (is_own_kind or suffix not in TABLE_SUFFIXES)
    try:
        if is_own_kind and _can_be_patched(first):
            return _copy(corrections, progress, utf8=utf8)
        if suffix not in TABLE_SUFFIXES and not (is_text and is_own_kind):
            _refuse_other_format(first.loaded, path)
        data = _as_text(first, utf8=utf8) if is_text else as_table(corrections, path)
    except LacksCharacter as error:
        needed = f"{error.character} ({unicode_numbers(error.character)})"
        raise Unencodable(f"{path}: line {error.line} needs {needed}, which {error.codec} lacks.") from error
    except NotWritten as error:
        advice = "Save the corrections as a table instead."
        raise CannotPatch(f"{path} was not written, because {error}. {advice}") from error
    return Corrected(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def by_file(corrections: Sequence[Correction]) -> list[list[Correction]]:
    """Returns those together that go into one copy. One vendor's copy of a shared workbook has a single sheet."""
    is_for_one = len({each.system.name for each in corrections}) == 1
    files = defaultdict[object, list[Correction]](list)
    for each in corrections:
        if (origin := each.loaded.origin) is None:
            files[each.system.key, each.document.key].append(each)
        else:
            sheet = origin.options.sheet if origin.options.sheet and is_for_one and _holds_other_vendors(each) else None
            files[origin.path, origin.checksum, sheet].append(each)
    return list(files.values())


def paths_in(folder: Path, files: Sequence[Sequence[Correction]]) -> list[Path]:
    """Returns where each copy goes: under its own name, and in the subfolders that tell it from the others."""
    columns = [own[0].loaded for own in files]
    places = {each.paths[0]: absolute(each.paths[0]) for each in columns if each.origin and each.origin.has_place}
    try:
        root = Path(os.path.commonpath([path.parent for path in places.values()]))
    except ValueError:  # there are none, or they are on different drives
        root = None
    paths: list[Path] = []
    for column in columns:
        name = column.file_name if _has_file(column) else f"{safe_name(column.name)}.txt"
        if not (is_plain_text(column) or can_write_back(column.origin)):
            name += ".xlsx"
        place = places.get(column.paths[0]) if column.paths else None
        inner = place.parent.relative_to(root).parts if place and root else ()
        # The names in an archive are a stranger's, and must not lead out of the folder.
        path = folder.joinpath(*(safe_name(part.removesuffix(".zip")) for part in inner), name)
        while path in paths:
            sheet = column.origin and column.origin.options.sheet
            path = path.parent / safe_name(sheet or column.name) / path.name
        paths.append(path)
    return paths


def write_corrected(
    files: Sequence[Sequence[Correction]],
    paths: Sequence[Path],
    *,
    utf8: bool = False,
    parents: bool = False,
    progress: Progress = SILENT,
) -> list[Corrected]:
    """Writes all of them, or none if one cannot be made."""
    inputs = files[0][0].comparison.project.input_paths
    for path in filter(Path.exists, paths):
        refuse_to_overwrite(path, inputs)
        refuse_to_replace_work(path)
    made = []
    for number, (own, path) in enumerate(zip(files, paths, strict=True)):
        part = progress.part(number, len(files))
        part.report(0)
        made.append(corrected(own, path, utf8=utf8, progress=part))
    for file, path in zip(made, paths, strict=True):
        write_atomically(path, file.data, parents=parents)
    return made
