"""Getting files into the window: dialogs, drops, examples and recent comparisons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog

from bleugui.attachments import open_example
from bleugui.files import resource
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.input_corrector import InputCorrector
from bleugui.gui.controllers.placer import Placer
from bleugui.gui.controllers.remembered import recent_entry, recent_project
from bleugui.gui.main_window import MainWindow
from bleugui.gui.preferences import Recent, is_saved_work
from bleugui.gui.view_state import ViewState
from bleugui.importing.given import Attachment, Given
from bleugui.importing.incoming import read_incoming
from bleugui.model.column import Column, Role
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.storage import saved_file
from bleugui.storage.saved_file import SavedFile
from bleugui.storage.signs import SUFFIX, is_saved_comparison

SAVED_KIND = f"bleugui comparison (*{SUFFIX})"


class Opener(Controller):
    def __init__(self, window: MainWindow, view_state: ViewState) -> None:
        super().__init__(window, view_state)
        self.corrector = InputCorrector(window, view_state)
        self._placer = Placer(window, view_state, self.corrector, self._base)
        self._entry: Recent | None = None
        self._document.opened.connect(self._forget_entry)
        self._document.results_changed.connect(self._keep_recent)

    @property
    def shows_example(self) -> bool:
        paths = self._document.project.input_paths
        return any(resource("examples") in path.parents for path in paths)

    @property
    def _folder(self) -> str:
        return self._preferences.get("folder", "")

    def choose_saved(self) -> None:
        start, kinds = self._preferences.get("saved folder", self._folder), f"{SAVED_KIND};;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Open a saved comparison", start, kinds)[0]:
            self.add_paths([Path(name)])

    def choose_files(self, role: Role | None = None) -> None:
        title = "Add a delivery" if role is Role.SYSTEM else f"Add a {role}" if role else "Add files"
        names, _ = QFileDialog.getOpenFileNames(self._window, title, self._folder)
        self.add_paths([Path(name) for name in names], role)

    def choose_glossary(self) -> None:
        if names := QFileDialog.getOpenFileNames(self._window, "Add a glossary", self._folder)[0]:
            self._read([Given(Path(name), attachment=Attachment.GLOSSARY) for name in names])

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Add a folder", self._folder):
            self.add_paths([Path(name)])

    def add_paths(self, paths: Sequence[Path], role: Role | None = None) -> None:
        if paths:
            self._preferences.set("folder", str(paths[0].parent))
            if saved := next(filter(is_saved_comparison, paths), None):
                self.open_saved(saved)
            else:
                self._read([Given(path, role) for path in paths])

    def paste(self) -> None:
        self.add_data(QApplication.clipboard().mimeData())

    def add_data(self, data: QMimeData | None) -> None:
        """What was dropped or pasted: files, lines of text, or cells."""
        if data is not None and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
            self.add_paths(paths)
        elif data is not None and (text := data.text()).strip():
            self._read([Given(Path("Pasted"), pasted=text)])
        else:
            self._messages.post("The clipboard holds no text, cells or files.", topic="error")

    def _read(self, givens: Sequence[Given]) -> None:
        self._view_state.stop_judging()  # what is asked and said about files names their vendors
        self._messages.withdraw("error")
        self._document.jobs.start(
            "read", lambda job: read_incoming(givens, job.progress), self._placer.place, queued=True
        )

    def _base(self) -> Project:
        """Returns the project that new files join. Nobody means to compare their own with the example's."""
        project = self._document.project
        return project.emptied() if self.shows_example else project

    def choose_round(self, system: Column) -> None:
        """For a file whose name does not say whose it is."""
        title = f"Add a new round of {system.name}"
        if name := QFileDialog.getOpenFileName(self._window, title, self._folder)[0]:
            givens = [Given(Path(name), Role.SYSTEM, vendor=system.name)]
            place = partial(self._placer.place, base=self._document.project)
            self._document.jobs.start("read", lambda job: read_incoming(givens, job.progress), place, queued=True)

    def open(self, load: Callable[[Progress, Project], Project]) -> None:
        """`load` is given an empty project with the settings that carry over."""
        empty = self._document.project.emptied()
        self._messages.withdraw("error")
        self._document.jobs.start("read", lambda job: load(job.progress, empty), self._document.open)

    def open_saved(self, path: Path, adjust: Callable[[Project], Project] = lambda project: project) -> None:
        def done(saved: SavedFile) -> None:
            project = adjust(saved.project)
            self._document.open(project, replace(saved, project=project))

        self._messages.withdraw("error")
        # A save that is still under way may be writing this very file.
        self._document.jobs.start("read", lambda job: saved_file.load(path, job.progress), done, after="save")

    def start_afresh(self) -> None:
        self.open(lambda _, empty: empty)

    def open_example(self, name: str) -> None:
        self.open(lambda _, empty: open_example(empty, name))

    def open_recent(self, entry: Recent) -> None:
        if is_saved_work(entry):
            self.open_saved(Path(entry["paths"][0]))
        else:
            self.open(partial(recent_project, entry))

    def _forget_entry(self) -> None:
        self._entry = None

    def _keep_recent(self) -> None:
        results = self._document.results
        entry = recent_entry(results.comparison.project) if results and results.systems else None
        if entry and entry != self._entry and not self.shows_example:
            self._preferences.keep_recent(entry, replaces=self._entry)
            self._entry = entry
