"""A project as the bytes of a saved comparison."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import to_builtins

from bleugui.analysis.anchoring import with_lines_settled
from bleugui.files import absolute
from bleugui.model.alignment import Step
from bleugui.model.column import Column, Origin
from bleugui.model.delivery import Round
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.review import SegmentReview
from bleugui.model.rules import name_rules
from bleugui.model.settings import Settings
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


class _Members:
    """The archive's texts and ids, one JSON string per line."""

    def __init__(self, archive: zipfile.ZipFile, folder: Path, count: int, progress: Progress) -> None:
        self._archive, self._count, self._progress = archive, count, progress
        self._folder = folder
        self.paths: dict[str, str] = {}  # of the input files, by their keys
        self._written = 0
        self._names: dict[int, str] = {}

    def _write(self, name: str, lines: Sequence[str]) -> str:
        """The columns of one file share their ids and their source, which are written once."""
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

    def add(self, column: Column, steps: Iterable[Step]) -> DocumentRecord:
        """Only what was loaded is written, and not the file, which may hold much else, unless it came that way."""
        number, tags = self._written, None
        if column.tags:
            self._archive.writestr(tags := f"tags/{number}.json", json.dumps(dict(column.tags)))
        record = DocumentRecord(
            name=column.document,
            ids=self._write(f"ids/{number}.jsonl", column.ids) if column.ids else None,
            text=self._write(f"texts/{number}.jsonl", column.segments),
            sources=self._write(f"sources/{number}.jsonl", column.sources) if column.sources else None,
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
            record.whole = self.add(column.as_in_file, ())
            record.corrections = list(map(self._origin, column.corrections))
        return record


def _segments(reviews: Iterable[tuple[int, SegmentReview]]) -> list[SegmentRecord]:
    return [
        SegmentRecord(line, own.delivered, own.edit, own.annotations, own.tag_offsets, own.reading)
        for line, own in reviews
    ]


def _round(own: Round, members: _Members) -> RoundRecord:
    documents, review = [members.add(each, own.steps) for each in own.column.documents], own.review
    work = (review.segments.items(), review.stranded, review.inherited.items())
    reviewed, stranded, inherited = map(_segments, work)
    return RoundRecord(own.number, documents, reviewed, stranded, inherited, review.sample)


def _column(pair: LanguagePair, column: Column, members: _Members) -> ColumnRecord:
    assert column.role is not None
    delivery = pair.delivery(column.key)
    latest = Round(delivery.round, column, delivery.review, pair.alignment.steps.get(column.key, ()))
    rounds = [_round(each, members) for each in (*delivery.earlier, latest)]
    return ColumnRecord(column.name, column.role, delivery.hidden, rounds)


def _pair(pair: LanguagePair, members: _Members) -> PairRecord:
    # The project may be saved between a reload and the scoring that moves its left-out rows.
    pair = with_lines_settled(pair)
    return PairRecord(
        language=pair.language,
        style=pair.style,
        tokenize=pair.tokenize,
        left_out=sorted(pair.alignment.left_out),
        columns=[_column(pair, column, members) for column in pair.columns],
        name=pair.name,
        refused=dict(pair.refused),
        remarks=[NoticeRecord(each.code, each.message, each.file) for each in pair.remarks],
        first_lines=dict(pair.first_lines),
        judging=pair.judging,
    )


def _settings(settings: Settings) -> SettingsRecord:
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


def archive_of(project: Project, folder: Path, progress: Progress) -> bytes:
    """`folder` is where it will lie. It holds no path above that."""
    count = sum(len(column.documents) for pair in project.pairs for column in pair.all_columns)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        members = _Members(archive, absolute(folder), count, progress)
        manifest = Manifest(
            format="bleugui",
            version=VERSION,
            written_by=__version__,
            settings=_settings(project.settings),
            pairs=[_pair(pair, members) for pair in project.pairs],
            current=project.current,
            comet=dict(project.saved_scores),
            place=dict(project.place),
        )
        if glossary := project.settings.glossary:
            manifest.glossary = GlossaryRecord("glossary.json", glossary.is_edited)
            archive.writestr(manifest.glossary.entries, json.dumps(glossary.entries))
        archive.writestr(MANIFEST, json.dumps(to_builtins(manifest), indent=1))
        if unpacked_size(archive) > LARGEST:
            raise OverflowError(f"the comparison is over the limit of {LARGEST:,} bytes")
    whereabouts.keep_paths(members.paths)
    return stream.getvalue()
