"""The project in the archive of a saved comparison."""

import json
import zipfile
from dataclasses import replace
from functools import cache, reduce
from itertools import islice
from pathlib import Path

import msgspec

from bleugui.files import file_holding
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
from bleugui.model.rules import parse_rules
from bleugui.model.settings import Settings
from bleugui.model.tags import Tags
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.storage import whereabouts
from bleugui.storage.records import (
    BLOCK,
    ColumnRecord,
    DocumentRecord,
    Manifest,
    OriginRecord,
    PairRecord,
    RoundRecord,
    SegmentRecord,
    SettingsRecord,
    model_name,
)


def _lines(archive: zipfile.ZipFile, name: str, progress: Progress) -> tuple[str, ...]:
    lines: list[str] = []
    with archive.open(name) as stream:
        while block := list(islice(stream, BLOCK)):
            progress.check_in()
            lines += json.loads(b"[" + b",".join(block) + b"]")
    if set(map(type, lines)) != {str}:
        raise ValueError(f"{name} holds no text")
    return tuple(lines)


def _review(record: RoundRecord) -> Review:
    def entry(own: SegmentRecord) -> tuple[int, SegmentReview]:
        return own.line, SegmentReview(own.delivered, own.edit, own.annotations, own.tag_offsets, own.reading)

    segments, inherited = dict(map(entry, record.reviewed)), dict(map(entry, record.inherited))
    stranded = tuple(map(entry, record.stranded))
    review = Review(segments, stranded, inherited, record.sample)
    return review if review or inherited else NO_REVIEW


def _steps(record: RoundRecord) -> tuple[Step, ...]:
    return tuple(Step(*step, document.name) for document in record.documents for step in document.steps)


class _Members:
    """Each is read once, since columns may share their ids or their source."""

    def __init__(self, archive: zipfile.ZipFile, folder: Path, progress: Progress) -> None:
        self._folder, self._paths = folder.absolute(), whereabouts.known_paths()
        self._lines = cache(lambda name: _lines(archive, name, progress))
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
            notices=tuple(
                Notice(each.code, each.message, str(origin.path) if origin else None) for each in own.notices
            ),
        )
        if document.ids and len(document.ids) != len(document.text):
            raise ValueError(f"the ids of {column.name} do not fit its text")
        if document.sources and len(document.sources) != len(document.text):
            raise ValueError(f"the source of {column.name} does not fit its text")
        return document

    def delivery(self, own: ColumnRecord) -> Delivery:
        blank, rounds = Column(own.name, Text(()), own.role), []
        for each in own.rounds:
            if not each.documents:
                raise ValueError(f"{own.name} has no text")
            documents = [self._document(document, own) for document in each.documents]
            rounds.append(Round(each.round, blank.made_of(documents), _review(each), _steps(each)))
        *earlier, latest = rounds
        return Delivery(latest.column, latest.number, latest.review, own.hidden, tuple(earlier))


def _pair(members: _Members, record: PairRecord, progress: Progress) -> LanguagePair:
    if not record.columns:
        raise ValueError("it holds no text")
    deliveries = []
    for number, own in enumerate(record.columns):
        progress.report(number / len(record.columns))
        deliveries.append(members.delivery(own))
    steps = {each.key: _steps(own.rounds[-1]) for each, own in zip(deliveries, record.columns, strict=True)}
    alignment = Alignment({key: own for key, own in steps.items() if own}, frozenset(record.left_out))
    pair = LanguagePair(record.language, record.style, record.tokenize, alignment=alignment, name=record.name)
    pair = reduce(LanguagePair.with_delivery, deliveries, pair.with_columns(each.column for each in deliveries))
    remarks = tuple(Notice(each.code, each.message, each.file) for each in record.remarks)
    return replace(
        pair, refused=record.refused, remarks=remarks, first_lines=record.first_lines, judging=record.judging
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


def project_in(archive: zipfile.ZipFile, manifest: Manifest, folder: Path, progress: Progress) -> Project:
    count = len(manifest.pairs)
    if not 0 <= manifest.current < count:
        raise ValueError("it holds no language pair to show")
    members = _Members(archive, folder, progress)
    pairs = tuple(_pair(members, pair, progress.part(index, count)) for index, pair in enumerate(manifest.pairs))
    settings = _settings(manifest.settings)
    if manifest.glossary:
        entries = msgspec.json.decode(archive.read(manifest.glossary.entries), type=list[Entry])
        glossary = Glossary(tuple(entry for entry in entries if entry.terms), manifest.glossary.is_edited)
        settings = replace(settings, glossary=glossary)
    return Project(pairs, settings, manifest.current, manifest.comet, manifest.place)
