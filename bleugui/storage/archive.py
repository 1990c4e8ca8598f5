"""A project as the archive of a saved comparison, and back. What is written here is read here too."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import islice
from pathlib import Path

import msgspec

from bleugui.analysis.anchoring import with_lines_settled
from bleugui.errors import OutputError
from bleugui.files import absolute, file_holding
from bleugui.formats.decoding import codec_named
from bleugui.metrics.catalog import find_metric
from bleugui.model.alignment import Alignment, Step
from bleugui.model.column import Column, Origin
from bleugui.model.delivery import Delivery, Round
from bleugui.model.glossary import Entry, Glossary
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.review import NO_REVIEW, Review, SegmentReview
from bleugui.model.rules import name_rules, parse_rules
from bleugui.model.settings import Settings
from bleugui.model.tags import Tags
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.storage import whereabouts
from bleugui.storage.records import (
    BLOCK,
    LARGEST,
    VERSION,
    ColumnRecord,
    DocumentRecord,
    GlossaryRecord,
    Manifest,
    NoticeRecord,
    OriginRecord,
    PairRecord,
    RoundRecord,
    SegmentRecord,
    SettingsRecord,
    model_name,
    unpacked_size,
)
from bleugui.storage.signs import MANIFEST
from bleugui.version import __version__


def _settings_record(settings: Settings) -> SettingsRecord:
    return SettingsRecord(
        lowercase=settings.lowercase,
        rules=name_rules(settings.rules),
        cleanups=sorted(settings.cleanups),
        rank_by=settings.rank_by,
        metrics=sorted(settings.metrics),
        comet_model=model_name(settings.comet_model),
        checks_off=sorted(settings.checks_off),
        contract=settings.contract,
        check_options={check: dict(options) for check, options in settings.check_options.items()},
    )


def _settings(record: SettingsRecord) -> Settings:
    return Settings(
        lowercase=record.lowercase,
        rules=parse_rules(record.rules),
        cleanups=frozenset(record.cleanups),
        rank_by=find_metric(record.rank_by).id,
        metrics=frozenset(find_metric(name).id for name in record.metrics),
        comet_model=model_name(record.comet_model),
        checks_off=frozenset(record.checks_off),
        contract=record.contract,
        check_options=record.check_options,
    )


def _segment_records(reviews: Iterable[tuple[int, SegmentReview]]) -> list[SegmentRecord]:
    return [
        SegmentRecord(line, own.delivered, own.edit, own.annotations, own.tag_offsets, own.reading)
        for line, own in reviews
    ]


def _review(record: RoundRecord) -> Review:
    def entry(own: SegmentRecord) -> tuple[int, SegmentReview]:
        return own.line, SegmentReview(own.delivered, own.edit, own.annotations, own.tag_offsets, own.reading)

    segments, inherited = dict(map(entry, record.reviewed)), dict(map(entry, record.inherited))
    stranded = tuple(map(entry, record.stranded))
    review = Review(segments, stranded, inherited, record.sample)
    return review if review or inherited else NO_REVIEW


def _steps(record: RoundRecord) -> tuple[Step, ...]:
    return tuple(Step(*step, document.name) for document in record.documents for step in document.steps)


class _Writer:
    """Returns the record of each part of a project, and puts its texts and ids into the archive."""

    def __init__(self, archive: zipfile.ZipFile, folder: Path, count: int, progress: Progress) -> None:
        self._archive, self._count, self._progress = archive, count, progress
        self._folder = folder
        self.paths: dict[str, str] = {}  # of the input files, by their keys
        self._written = 0
        self._names: dict[int, str] = {}

    def _lines(self, name: str, lines: Sequence[str]) -> str:
        """Each is a JSON string. The columns of one file share their ids and their source, which are written once."""
        if id(lines) in self._names:
            return self._names[id(lines)]
        self._names[id(lines)] = name
        with self._archive.open(name, "w", force_zip64=True) as stream:
            for chunk in self._progress.part(self._written, self._count).chunks(len(lines), BLOCK):
                text = json.dumps(lines[chunk], ensure_ascii=False, separators=("\n", ":"))[1:-1] + "\n"
                stream.write(text.encode("utf-8", "backslashreplace"))
        return name

    def _origin(self, origin: Origin) -> OriginRecord:
        record = OriginRecord(origin.path.name, origin.selector, origin.format, origin.checksum, origin.options, True)
        if origin.has_place:
            path = absolute(origin.path)
            record.key = whereabouts.key_of(path, origin.checksum)
            self.paths[record.key] = str(path)
            if path.is_relative_to(self._folder):
                record.path, record.is_elsewhere = path.relative_to(self._folder).as_posix(), False
        if origin.is_held and origin.data:
            record.file = f"files/{hashlib.sha256(origin.data).hexdigest()}"
            if record.file not in self._archive.namelist():
                self._archive.writestr(record.file, origin.data)
        return record

    def _document(self, column: Column, steps: Iterable[Step]) -> DocumentRecord:
        """Only what was loaded is written, and not the file, which may hold much else, unless it came that way."""
        number, tags = self._written, None
        if column.tags:
            self._archive.writestr(tags := f"tags/{number}.json", json.dumps(dict(column.tags)))
        record = DocumentRecord(
            name=column.document,
            ids=self._lines(f"ids/{number}.jsonl", column.ids) if column.ids else None,
            text=self._lines(f"texts/{number}.jsonl", column.segments),
            sources=self._lines(f"sources/{number}.jsonl", column.sources) if column.sources else None,
            tags=tags,
            origin=self._origin(column.origin) if column.origin else None,
            language=column.language,
            proofing_language=column.proofing_language,
            further_forms=column.further_forms,
            plurals=tuple(column.plurals.items()),
            entries=tuple(column.entries.items()),
            times=column.times,
            locked=tuple(sorted(column.locked)),
            locked_words=tuple(column.locked_words.items()),
            notices=[NoticeRecord(notice.code, notice.message) for notice in column.notices],
            steps=tuple((step.move, step.row, step.cut) for step in steps if step.document == column.document),
        )
        self._written += 1
        if column.whole:
            self._count += 1
            record.whole = self._document(column.as_in_file, ())
            record.corrections = list(map(self._origin, column.corrections))
        return record

    def _round(self, own: Round) -> RoundRecord:
        documents, review = [self._document(each, own.steps) for each in own.column.documents], own.review
        work = (review.segments.items(), review.stranded, review.inherited.items())
        reviewed, stranded, inherited = map(_segment_records, work)
        return RoundRecord(own.number, documents, reviewed, stranded, inherited, review.sample)

    def _column(self, pair: LanguagePair, column: Column) -> ColumnRecord:
        assert column.role is not None
        delivery = pair.delivery(column.key)
        latest = Round(delivery.round, column, delivery.review, pair.alignment.steps.get(column.key, ()))
        rounds = [self._round(each) for each in (*delivery.earlier, latest)]
        return ColumnRecord(column.name, column.role, delivery.hidden, rounds)

    def pair(self, pair: LanguagePair) -> PairRecord:
        # The project may be saved between a reload and the scoring that moves its left-out rows.
        pair = with_lines_settled(pair)
        return PairRecord(
            language=pair.language,
            style=pair.style,
            tokenize=pair.tokenize,
            left_out=sorted(pair.alignment.left_out),
            columns=[self._column(pair, column) for column in pair.columns],
            name=pair.name,
            refused={name: why for (name, document), why in pair.refused_files.items() if not document},
            refused_documents=[(*at, why) for at, why in pair.refused_files.items() if at[1]],
            remarks=[NoticeRecord(each.code, each.message, each.file) for each in pair.remarks],
            first_lines=dict(pair.first_lines),
            judging=pair.judging,
        )


def archive_of(project: Project, path: Path, progress: Progress) -> bytes:
    """`path` is where it will lie. It holds no path above that file's folder."""
    count = sum(len(column.documents) for pair in project.pairs for column in pair.all_columns)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        writer = _Writer(archive, absolute(path.parent), count, progress)
        manifest = Manifest(
            format="bleugui",
            version=VERSION,
            written_by=__version__,
            settings=_settings_record(project.settings),
            pairs=[writer.pair(pair) for pair in project.pairs],
            current=project.current,
            comet=dict(project.saved_scores),
            place=dict(project.place),
        )
        if glossary := project.settings.glossary:
            manifest.glossary = GlossaryRecord("glossary.json", glossary.is_edited)
            archive.writestr(manifest.glossary.entries, json.dumps(glossary.entries))
        archive.writestr(MANIFEST, json.dumps(msgspec.to_builtins(manifest), indent=1))
        if unpacked_size(archive) > LARGEST:
            raise OutputError(f"{path}: the comparison is over the limit of {LARGEST:,} bytes, and cannot be saved.")
    whereabouts.keep_paths(writer.paths)
    return stream.getvalue()


def _read_lines(archive: zipfile.ZipFile, progress: Progress, name: str) -> tuple[str, ...]:
    lines: list[str] = []
    with archive.open(name) as stream:
        while block := list(islice(stream, BLOCK)):
            progress.check_in()
            lines += json.loads(b"[" + b",".join(block) + b"]")
    if set(map(type, lines)) != {str}:
        raise ValueError(f"{name} holds no text")
    return tuple(lines)


class _Reader:
    """The writer's counterpart. Each member is read once, since columns may share their ids or their source."""

    def __init__(self, archive: zipfile.ZipFile, folder: Path, progress: Progress) -> None:
        self._folder, self._paths = folder.absolute(), whereabouts.known_paths()
        self._lines = cache(partial(_read_lines, archive, progress))
        self._file = cache(archive.read)

    def _path(self, record: OriginRecord) -> Path:
        """Returns the name alone if nothing says where the file is. Versions 1 and 2 had whole paths."""
        known = self._paths.get(record.key)
        if record.key and not record.is_elsewhere:
            beside = self._folder / record.path
            return Path(known) if known and not file_holding(beside).exists() else beside
        return Path(known or record.path)

    def _origin(self, record: OriginRecord) -> Origin:
        if record.options.encoding:
            codec_named(record.options.encoding)
        path, data = self._path(record), self._file(record.file) if record.file else record.data
        return Origin(path, record.selector, record.format, record.sha256, record.options, False, data, bool(data))

    def _document(self, own: DocumentRecord, column: ColumnRecord) -> Column:
        origin = self._origin(own.origin) if own.origin else None
        file = str(origin.path) if origin else None
        document = Column(
            name=column.name,
            text=Text(self._lines(own.text)),
            role=column.role,
            document=own.name,
            tags=msgspec.json.decode(self._file(own.tags), type=dict[int, Tags]) if own.tags else {},
            further_forms=own.further_forms,
            plurals=dict(own.plurals),
            entries=dict(own.entries),
            times=own.times,
            locked=frozenset(own.locked),
            locked_words=dict(own.locked_words),
            language=own.language,
            proofing_language=own.proofing_language,
            ids=self._lines(own.ids) if own.ids else None,
            sources=self._lines(own.sources) if own.sources else None,
            origin=origin,
            whole=self._document(own.whole, column) if own.whole else None,
            corrections=tuple(map(self._origin, own.corrections)),
            notices=tuple(Notice(each.code, each.message, file) for each in own.notices),
        )
        if document.ids and len(document.ids) != len(document.text):
            raise ValueError(f"the ids of {column.name} do not fit its text")
        if document.sources and len(document.sources) != len(document.text):
            raise ValueError(f"the source of {column.name} does not fit its text")
        return document

    def _delivery(self, own: ColumnRecord) -> Delivery:
        blank, rounds = Column(own.name, Text(()), own.role), []
        for each in own.rounds:
            if not each.documents:
                raise ValueError(f"{own.name} has no text")
            documents = [self._document(document, own) for document in each.documents]
            rounds.append(Round(each.round, blank.made_of(documents), _review(each), _steps(each)))
        *earlier, latest = rounds
        return Delivery(latest.column, latest.number, latest.review, own.hidden, tuple(earlier))

    def pair(self, record: PairRecord, progress: Progress) -> LanguagePair:
        if not record.columns:
            raise ValueError("it holds no text")
        deliveries = []
        for number, own in enumerate(record.columns):
            progress.report(number / len(record.columns))
            deliveries.append(self._delivery(own))
        steps = {each.key: _steps(own.rounds[-1]) for each, own in zip(deliveries, record.columns, strict=True)}
        alignment = Alignment({key: own for key, own in steps.items() if own}, frozenset(record.left_out))
        pair = LanguagePair(record.language, record.style, record.tokenize, alignment=alignment, name=record.name)
        pair = reduce(LanguagePair.with_delivery, deliveries, pair.with_columns(each.column for each in deliveries))
        remarks = tuple(Notice(each.code, each.message, each.file) for each in record.remarks)
        refused = {(name, ""): why for name, why in record.refused.items()}
        refused |= {(name, document): why for name, document, why in record.refused_documents}
        return replace(pair.refusing(refused), remarks=remarks, first_lines=record.first_lines, judging=record.judging)


def project_in(archive: zipfile.ZipFile, manifest: Manifest, folder: Path, progress: Progress) -> Project:
    count = len(manifest.pairs)
    if not 0 <= manifest.current < count:
        raise ValueError("it holds no language pair to show")
    reader = _Reader(archive, folder, progress)
    pairs = tuple(reader.pair(pair, progress.part(index, count)) for index, pair in enumerate(manifest.pairs))
    settings = _settings(manifest.settings)
    if manifest.glossary:
        entries = msgspec.json.decode(archive.read(manifest.glossary.entries), type=list[Entry])
        glossary = Glossary(tuple(entry for entry in entries if entry.terms), manifest.glossary.is_edited)
        settings = replace(settings, glossary=glossary)
    return Project(pairs, settings, manifest.current, manifest.comet, manifest.place)
