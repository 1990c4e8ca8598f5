"""Saving a system's corrected text: into copies of its own files, or as a plain table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.errors import OutputError
from bleugui.exports.corrected import (
    CannotPatch,
    Correction,
    Unencodable,
    Unplaced,
    as_table,
    by_file,
    corrections_of,
    is_plain_text,
    own_suffix,
    paths_in,
    write_corrected,
)
from bleugui.exports.originals import OriginalChanged, OriginalNeeded, found_beside, moved_to
from bleugui.files import file_holding, resource, safe_name, write_atomically
from bleugui.formats.patching import can_write_back
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.exporter import Exporter, Snapshot
from bleugui.gui.controllers.watcher import Watcher
from bleugui.gui.dialogs.base import Button, ask_question, open_dialog
from bleugui.gui.dialogs.unplaced import UnplacedDialog
from bleugui.gui.jobs import Job
from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.messages import Offer
from bleugui.model.column import Column
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.wording import counted, listed

_TABLES = "Excel (*.xlsx);;CSV (*.csv);;TSV (*.tsv)"


class _WouldReplace(OutputError):
    """The folder has files of these names already."""


@dataclass(frozen=True)
class _Request:
    """What the user asked for, so that it can be tried again once an obstacle is gone."""

    system: Column
    path: Path
    is_folder: bool = False
    utf8: bool = False
    may_replace: bool = False


def _proposed_path(system: Column, suffix: str) -> Path:
    """Beside the input and named after it, as a client expects."""
    origin = system.origin
    if origin is None or not origin.path.suffix:
        return Path(f"{safe_name(system.name)}.corrected{suffix}")
    name = Path(f"{origin.path.name[: -len(own_suffix(system))]}.corrected{suffix}")
    folder = file_holding(origin.path).absolute().parent
    return folder / name if origin.has_place and folder.is_dir() and resource() not in origin.path.parents else name


def _latest(results: Results, request: _Request) -> Column:
    if (system := results.corpus.by_key.get(request.system.key)) not in results.corpus.systems:
        raise OutputError(
            f"{request.path} was not written, because {request.system.name} is no longer one of the vendors."
        )
    assert system is not None
    return system


def _corrections(results: Results, request: _Request, progress: Progress) -> list[Correction]:
    """Returns the vendor's in every language for a folder, and otherwise those that share the system's one file."""
    system, project = _latest(results, request), results.comparison.project
    found = corrections_of(results.comparison, system)
    is_job = all(len(pair.deliveries) < 2 and not pair.references for pair in project.pairs)
    for index, pair in enumerate(project.pairs):
        for delivery in pair.deliveries if index != project.current else ():
            is_own = is_job or delivery.vendor == system.name
            if is_own and (request.is_folder or delivery.column.shares_file_with(system)):
                comparison = Comparison(replace(project, current=index), progress=progress)
                found += corrections_of(comparison, comparison.corpus.by_key[delivery.key])
    return found


def _with_places(project: Project, found: Column) -> Project:
    """Returns it with this document's new place, and with those of the other lost files that lie beside it."""
    for index, pair in enumerate(project.pairs):
        for column in (each.column for each in pair.deliveries):
            documents = []
            for own in column.documents:
                is_found = (own.key, own.document) == (found.key, found.document)
                documents.append(
                    replace(own, origin=found.origin) if is_found else found_beside(own, found.paths[0].parent)
                )
            if documents != list(column.documents):
                moved = replace(column, parts=tuple(documents)) if column.parts else documents[0]
                project = project.with_pair(project.pairs[index].replacing(moved), index)
    return project


class Corrections(Controller):
    def __init__(self, window: MainWindow, view_state: ViewState, exporter: Exporter, watcher: Watcher) -> None:
        super().__init__(window, view_state)
        self._exporter, self._watcher = exporter, watcher

    def save_file(self) -> None:
        """The selected system's. Several documents go into a folder."""
        if (system := self._view_state.system) is None:
            return
        suffix = own_suffix(system)
        if system.parts:
            self.save_all()
        elif is_plain_text(system):
            self._ask(system, suffix or ".txt", f"Text (*{suffix or '.txt'})", also=(".txt", ".gz"))
        elif can_write_back(system.origin):
            self._ask(system, suffix, f"The same format (*{suffix})", also=(Path(f"a{suffix}").suffix,))
        else:
            self._messages.post(
                f"bleugui can read {system.short_file}, but cannot write corrections back into that format.",
                ("Save them as a table…", partial(self.save_table, system)),
                topic="error",
            )

    def save_all(self) -> None:
        system, snapshot = self._view_state.system, self._exporter.snapshot()
        if system and snapshot and (folder := self._exporter.ask_folder("A folder for the corrected files")):
            self._write(snapshot, _Request(system, folder, is_folder=True))

    def save_table(self, system: Column | None = None) -> None:
        """By default, the selected system's."""
        if (system := system or self._view_state.system) is None:
            return

        def write(results: Results, path: Path, _: Progress) -> None:
            corrections = corrections_of(results.comparison, _latest(results, _Request(system, path)))
            write_atomically(path, as_table(corrections, path), results.comparison.project.input_paths)

        self._exporter.export(
            f"Save the corrected text of {system.name}", _proposed_path(system, ".xlsx"), _TABLES, write
        )

    def _ask(self, system: Column, suffix: str, kinds: str, also: Sequence[str]) -> None:
        title, name = f"Save the corrected text of {system.name}", _proposed_path(system, suffix)
        if (snapshot := self._exporter.snapshot()) and (path := self._exporter.ask_path(title, name, kinds, also)):
            self._write(snapshot, _Request(system, path))

    def _write(self, snapshot: Snapshot, request: _Request) -> None:
        unplaced: dict[Path, Sequence[Unplaced]] = {}

        def write(results: Results, path: Path, progress: Progress) -> Sequence[str]:
            files = by_file(_corrections(results, request, progress))[: None if request.is_folder else 1]
            paths = paths_in(path, files) if request.is_folder else [path]
            inputs = {each.resolve() for each in results.comparison.project.input_paths}
            taken = [each.name for each in paths if each.exists()]
            if taken and request.is_folder and not request.may_replace and inputs.isdisjoint(map(Path.resolve, paths)):
                raise _WouldReplace(f"The folder has {listed(taken, most=3)} already. Replace them?")
            written = write_corrected(files, paths, utf8=request.utf8, parents=request.is_folder, progress=progress)
            unplaced.update((own, file.unplaced) for own, file in zip(paths, written, strict=True) if file.unplaced)
            told = [f"{own.name}: {each}" for own, file in zip(paths, written, strict=True) for each in file.warnings]
            texts = {each.system.key: each for file in files for each in file}.values()  # one for each language
            if count := sum(each.comparison.count_findings(each.system, progress) for each in texts):
                told.append(f"The text still has {counted(count, 'finding')}: see the Review page.")
            return told

        failed = partial(self._offer_help, snapshot, request)
        self._exporter.run(snapshot, request.path, write, partial(self._tell_of, unplaced), failed)

    def _tell_of(self, unplaced: dict[Path, Sequence[Unplaced]]) -> None:
        self._messages.withdraw("error: unplaced")
        for path, edits in unplaced.items():
            self._messages.post(
                f"{path.name} lacks {counted(len(edits), 'edit')} that could not be placed for certain.",
                ("Show them", partial(self._show_unplaced, path, edits)),
                topic=f"error: unplaced in {path}",
            )

    def _show_unplaced(self, path: Path, unplaced: Sequence[Unplaced]) -> None:
        open_dialog(UnplacedDialog(path, unplaced, self._window))

    def _offer_help(self, snapshot: Snapshot, request: _Request, error: Exception) -> None:
        as_table: Offer = ("Save as a table…", partial(self.save_table, request.system))
        if isinstance(error, _WouldReplace):
            offer = ("&Replace", partial(self._write, snapshot, replace(request, may_replace=True)))
            ask_question(self._window, "Replace files", str(error), {Button.Yes: offer}, Button.Yes)
        elif isinstance(error, Unencodable):
            offer = ("Write UTF-8 instead", partial(self._write, snapshot, replace(request, utf8=True)))
            self._messages.post(str(error), offer, topic="error")
        elif isinstance(error, OriginalNeeded):
            offer = ("Choose the file…", partial(self._ask_for_original, snapshot, request, error.document))
            self._messages.post(str(error), offer, as_table, topic="error")
        elif isinstance(error, OriginalChanged):
            offer = ("Read it again", partial(self._watcher.read_again, error.document.paths))
            self._messages.post(str(error), offer, topic="error")
        elif isinstance(error, CannotPatch):
            self._messages.post(str(error), as_table, topic="error")
        else:
            self._document.jobs.failed.emit(error)

    def _ask_for_original(self, snapshot: Snapshot, request: _Request, lost: Column) -> None:
        name = QFileDialog.getOpenFileName(self._window, f"Choose {lost.file_name}", str(lost.paths[0]))[0]

        def work(_: Job) -> tuple[Column, Project]:
            found = moved_to(lost, Path(name))
            return found, _with_places(snapshot.project, found)

        def done(result: tuple[Column, Project]) -> None:
            self._messages.withdraw("error")
            self._document.change_project("finding the original file", partial(_with_places, found=result[0]))
            self._write(replace(snapshot, project=result[1]), request)

        if name:
            self._document.jobs.start("read", work, done, queued=True)
