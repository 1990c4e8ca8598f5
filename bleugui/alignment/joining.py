"""Joining the lined-up documents of a language pair into its corpus."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from bleugui.alignment.documents import PlacedDocument
from bleugui.errors import InputError
from bleugui.formats import limits
from bleugui.formats.cleanup import cleaned
from bleugui.model.column import Column, FileEntry, Plural, Role
from bleugui.model.corpus import Corpus, Document, RowMap
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.settings import Cleanup
from bleugui.model.spans import Span, carried
from bleugui.model.tags import Tags, tags_in
from bleugui.model.text import Mask, Rows, Text
from bleugui.progress import SILENT, Progress
from bleugui.wording import counted, listed

_NO_ROW = -1


def _as_array(rows: Sequence[int | None]) -> Rows:
    if isinstance(rows, range):
        return np.arange(rows.start, rows.stop)
    return np.array([_NO_ROW if row is None else row for row in rows], np.intp)


@dataclass
class _Joined:
    """One column, as far as its documents have been joined."""

    column: Column
    cleanups: Collection[Cleanup]
    segments: list[str] = field(default_factory=list)
    tags: dict[int, Tags] = field(default_factory=dict)
    plurals: dict[int, Plural] = field(default_factory=dict)
    entries: dict[int, FileEntry] = field(default_factory=dict)
    locked: set[int] = field(default_factory=set)
    locked_words: dict[int, tuple[Span, ...]] = field(default_factory=dict)
    own_rows: list[Rows] = field(default_factory=list)
    own_lines: list[Rows] = field(default_factory=list)

    def add_blank(self, count: int) -> None:
        self.segments += [""] * count
        self.own_rows.append(np.full(count, _NO_ROW))
        self.own_lines.append(np.arange(1, count + 1))

    def add(self, own: Column, document: PlacedDocument, kept: Mask, progress: Progress) -> None:
        """`kept` has an entry for each of the document's lines."""
        ordered, count = document.ordered, document.count
        form_rows = {form.id: row for row, form in enumerate(own.further_forms, len(own.text))}
        forms = _as_array([form_rows.get(form.id) for form in document.forms])
        own_rows = np.append(_as_array(ordered.own_rows(own.key)[:count]), forms)[kept]
        form_lines = np.where(forms == _NO_ROW, np.arange(len(forms)) + count, forms) + 1
        self.own_rows.append(own_rows)
        self.own_lines.append(np.append(_as_array(ordered.own_lines(own.key)[:count]), form_lines)[kept])
        segments = list(compress((*ordered.texts[own.key][:count], *document.form_texts(own)), kept.tolist()))
        if self.cleanups:
            for chunk in progress.named("Repairing the text").chunks(len(segments), 2000):
                segments[chunk] = [cleaned(segment, self.cleanups) for segment in segments[chunk]]
        self._add_details(own, own_rows, segments)
        self.segments += segments

    def _add_details(self, own: Column, own_rows: Rows, segments: Sequence[str]) -> None:
        """Moves what the file says about single rows to the rows that these segments are about to get."""
        plurals = {row: form.plural for row, form in enumerate(own.further_forms, len(own.text)) if form.plural}
        plurals.update(own.plurals)
        if not (own.tags or plurals or own.entries or own.locked or own.locked_words):
            return
        for row, (own_row, segment) in enumerate(zip(own_rows.tolist(), segments, strict=True), len(self.segments)):
            if own_row in own.tags:
                self.tags[row] = tags_in(segment, own.tags[own_row], own.segments[own_row])
            if own_row in plurals:
                self.plurals[row] = plurals[own_row]
            if own_row in own.entries:
                self.entries[row] = own.entries[own_row]
            if own_row in own.locked:
                self.locked.add(row)
            if own_row in own.locked_words:
                spans = (carried(span, own.segments[own_row], segment) for span in own.locked_words[own_row])
                self.locked_words[row] = tuple(filter(None, spans))

    def finished(self, known: dict[bytes, bytes]) -> tuple[Column, RowMap]:
        """Most columns have the same row map, so they share its memory through `known`."""
        segments = tuple(self.segments)
        # Results are cached against a text, so one that lining up has not changed stays the same object.
        text = self.column.text if segments == self.column.segments else Text(segments)
        maps = (np.concatenate(each).astype(np.int32).tobytes() for each in (self.own_rows, self.own_lines))
        rows = (np.frombuffer(known.setdefault(each, each), np.int32) for each in maps)
        own = {document.document: document for document in self.column.documents}
        column = replace(
            self.column,
            text=text,
            tags=self.tags,
            plurals=self.plurals,
            entries=self.entries,
            locked=frozenset(self.locked),
            locked_words=self.locked_words,
        )
        return column, RowMap(own, *rows)


def with_namesakes(pair: LanguagePair) -> LanguagePair:
    """Vendors often send back files of one name, and then a notice must say whose it is about."""
    paths = {column.key: column.paths for column in pair.columns}
    names = Counter(path.name for path in set().union(*paths.values()))
    shared = {key for key, own in paths.items() if any(names[path.name] > 1 for path in own)}
    if not shared:
        return pair
    return pair.with_columns(replace(column, has_namesake=column.key in shared) for column in pair.columns)


def _file_notices(columns: Sequence[Column]) -> list[Notice]:
    """A file's own notices once, however many of its columns are used."""
    notices = {}
    for column in (each for each in columns if each.notices):
        same_file = (other for other in columns if other.shares_file_with(column))
        owner = min(same_file, key=lambda other: (other.role is Role.LABEL, other.role is Role.SOURCE))
        for notice in column.notices:
            message = notice.message
            if column.has_namesake:
                message = message.replace(f"{column.file_name}: ", f"{column.file_name} ({owner.name}): ", 1)
            notices[message] = replace(notice, message=message, column=column.key)
    return list(notices.values())


def _document_notices(document: PlacedDocument, pair: LanguagePair, shows_forms: bool) -> Iterator[Notice]:
    yield from _file_notices(document.columns)
    for notice in document.ordered.notices:
        yield replace(notice, line=notice.line and notice.line + document.first_line - 1)
    for column in document.columns:
        extra = len(document.ordered.texts[column.key]) - document.count
        if extra and column.role is not Role.LABEL and not pair.alignment.steps_of(column):
            yield column.notice("trailing_blank_lines", f"{counted(extra, 'blank line')} at its end did not count.")
        unshown = sum(bool(form.text) for form in column.further_forms)
        if unshown and column.role is Role.SYSTEM and not shows_forms:
            cause = (
                f"only an entry's first plural form is scored and shown ({counted(unshown, 'further form')} left out). "
                "To check and fix them all, open the file without a reference, or use bleugui check and bleugui fix."
            )
            yield replace(column.notice("plural_forms", cause), minor=True)


def _why_unused(document: PlacedDocument, pair: LanguagePair) -> str:
    """Returns why the document cannot be compared, or nothing if it can."""
    roles = {column.role for column in document.columns}
    if pair.references and Role.REFERENCE not in roles:
        return "it has no reference"
    if pair.deliveries and Role.SYSTEM not in roles:
        is_refused = any(name == document.name for _, name in pair.refused_files)
        return "no translation of it could be used" if is_refused else "nobody has delivered it"
    return ""


def _lacking_notices(pair: LanguagePair, documents: Sequence[PlacedDocument]) -> Iterator[Notice]:
    for column in pair.columns:
        lacking = [each for each in documents if column.key not in each.ordered.texts]
        if column.role is Role.SYSTEM:
            for document in [each for each in lacking if (column.name, each.name) in pair.refused_files]:
                lacking.remove(document)
                message = (
                    f"The file of {column.name} for {document.title} could not be used. Until it is added, "
                    "its segments are not checked and count as empty, so the scores are too low."
                )
                yield Notice("document_refused", message, column.file, document.first_line, column.key)
        titles = listed((each.title for each in lacking), most=4)
        if lacking and column.role is Role.SYSTEM:
            message = f"{column.name} has not delivered {titles}. Those segments count as empty."
            yield Notice("missing_documents", message, column.file, lacking[0].first_line, column.key)
        elif lacking and column.role is Role.SOURCE:
            message = f"There is no source text for {titles}, so the checks that need one did not run there."
            yield Notice("no_source", message, column.file, lacking[0].first_line, column.key)


def _kept(document: PlacedDocument, left_out: Collection[int], shows_forms: bool) -> Mask:
    kept = ~np.isin(np.arange(document.lines.start, document.lines.stop), list(left_out))
    for row, form in enumerate(document.forms, document.count):
        kept[row] &= shows_forms and kept[form.entry]
    return kept


def _ids_of(document: PlacedDocument, pair: LanguagePair, kept: Mask) -> list[str]:
    """Returns empty ones if the document has none."""
    ids = document.ordered.ids or ()
    if len(ids) < document.count or pair.alignment.steps_of(document.ordered.anchor):
        return [""] * int(kept.sum())
    return list(compress((*ids[: document.count], *(form.id for form in document.forms)), kept.tolist()))


def join_documents(
    pair: LanguagePair,
    documents: Sequence[PlacedDocument],
    cleanups: Collection[Cleanup] = (),
    progress: Progress = SILENT,
    *,
    all_forms: bool = False,
) -> Corpus:
    """Further plural forms are never scored, so they are rows only where there is no reference, or with `all_forms`."""
    if len(pair.deliveries) > limits.SYSTEMS:
        file = pair.deliveries[limits.SYSTEMS].column.file
        raise InputError(f"{file}: this is over the limit of {limits.SYSTEMS} vendors.")
    shows_forms = all_forms or not pair.references
    joined = {column.key: _Joined(column, cleanups) for column in pair.columns}
    used, extents, notices = list[PlacedDocument](), list[Document](), list[Notice]()
    lines, ids = list[int](), list[str]()
    for number, document in enumerate(documents):
        document.require_fit()
        if why := _why_unused(document, pair):
            notices.append(Notice("document_left_out", f"The document {document.title} was left out, since {why}."))
            continue
        used.append(document)
        kept, start = _kept(document, pair.alignment.left_out, shows_forms), len(lines)
        lines += compress(document.lines, kept.tolist())
        ids += _ids_of(document, pair, kept)
        extents.append(Document(document.name, document.title, range(start, len(lines)), document.lines))
        notices += _document_notices(document, pair, shows_forms)
        own = {column.key: column for column in document.columns}
        for index, (key, column) in enumerate(joined.items()):
            part = progress.part(number, len(documents)).part(index, len(joined))
            part.named("Lining up").report(0)
            if key in own:
                column.add(own[key], document, kept, part)
            else:
                column.add_blank(len(lines) - start)
    if not lines:
        file = documents[0].ordered.anchor.file
        raise InputError(f"{file}: every line is empty or left out, so nothing remains to compare.")
    known: dict[bytes, bytes] = {}
    columns, row_maps = zip(*(column.finished(known) for column in joined.values()), strict=True)
    return Corpus(
        columns,
        np.array(lines, np.intp),
        tuple(ids) if any(ids) else None,
        (*notices, *_lacking_notices(pair, used)),
        tuple(each for each in extents if each.rows),
        dict(zip(joined, row_maps, strict=True)),
    )
