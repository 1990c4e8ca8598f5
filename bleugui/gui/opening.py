"""Getting files into the session: dialogs, drops, examples and recent comparisons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from bleugui.comparison.adding import Fit, try_adding, with_files
from bleugui.comparison.examples import example_project
from bleugui.comparison.project import Project
from bleugui.comparison.settings import Settings
from bleugui.corpus import Column, Role
from bleugui.errors import InputError
from bleugui.files import resource
from bleugui.gui.import_dialog import ImportDialog
from bleugui.gui.jobs import Job
from bleugui.gui.messages import MessageBars, Offer
from bleugui.gui.preferences import Preferences, Recent, recent_entry, unread_columns
from bleugui.gui.session import Session
from bleugui.progress import Progress
from bleugui.readers.document import Document
from bleugui.readers.folders import expand
from bleugui.readers.guess import propose
from bleugui.readers.reading import read_file
from bleugui.readers.reload import reread

Reading = tuple[list[Document], list[tuple[Path, InputError]]]


def _read_all(paths: Sequence[Path], job: Job) -> Reading:
    files = expand(paths)
    documents, failures = [], []
    for index, path in enumerate(files):
        job.progress.named(f"Reading {path.name}").report(index / len(files))
        try:
            documents.append(read_file(path))
        except InputError as error:
            failures.append((path, error))
    return documents, failures


class Opener(QObject):
    def __init__(self, window: QWidget, session: Session, messages: MessageBars, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._messages, self.preferences = window, session, messages, preferences
        self._entry: Recent | None = None
        session.opened.connect(self._forget_entry)
        session.results_changed.connect(self._keep_recent)

    @property
    def _fresh_settings(self) -> Settings:
        return self._session.project.settings.for_another_comparison()

    @property
    def _shows_example(self) -> bool:
        paths = self._session.project.input_paths
        return bool(paths) and all(resource("examples") in path.parents for path in paths)

    def choose_files(self, role: Role | None = None) -> None:
        title = f"Add a {role}" if role else "Add files"
        names, _ = QFileDialog.getOpenFileNames(self._window, title, self.preferences.get("folder", ""))
        self.add_paths([Path(name) for name in names], role)

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Add a folder", self.preferences.get("folder", "")):
            self.add_paths([Path(name)])

    def add_paths(self, paths: Sequence[Path], role: Role | None = None) -> None:
        if paths:
            self.preferences.set("folder", str(paths[0].parent))
            self._messages.withdraw("error")
            self._session.jobs.start("read", partial(_read_all, paths), partial(self._offer, role), queued=True)

    def _offer(self, role: Role | None, reading: Reading) -> None:
        documents, failures = reading
        for path, error in failures:
            self._messages.post(str(error), topic=f"error {path}")
        if not documents:
            return
        # Nobody means to compare their own files with the example's.
        afresh = self._shows_example
        proposal = propose(documents, () if afresh else self._session.project.columns, role)
        if proposal.certain:
            self.add(proposal.columns, afresh=afresh)
        else:
            dialog = ImportDialog(proposal.columns, self._window)
            dialog.accepted.connect(lambda: self.add(dialog.columns, afresh=afresh))
            dialog.finished.connect(dialog.deleteLater)
            dialog.open()

    def add(self, columns: Sequence[Column], *, afresh: bool = False) -> None:
        wanted = [column for column in columns if column.role]
        afresh = afresh or not self._session.project.columns
        base = Project(settings=self._fresh_settings) if afresh and self._session.project.columns else None

        def adopt(fit: Fit) -> None:
            if fit.fitting and afresh:
                self._session.open(with_files(base or self._session.project, fit.fitting))
            elif fit.fitting:
                self._session.change("adding files", lambda project: with_files(project, fit.fitting))
            offers: list[Offer] = []
            if not fit.fitting and not afresh:
                offers = [("Open as a new comparison", partial(self.add, wanted, afresh=True))]
            for column, misfit in fit.misfits:
                self._messages.post(f"{misfit} It was not added.", *offers, topic=f"error {column.key}")

        project = base or self._session.project
        self._session.jobs.start("read", lambda job: try_adding(project, wanted, job.progress), adopt, queued=True)

    def open(self, load: Callable[[Progress, Settings], Project]) -> None:
        settings = self._fresh_settings
        self._messages.withdraw("error")
        self._session.jobs.start("read", lambda job: load(job.progress, settings), self._session.open)

    def start_afresh(self) -> None:
        self.open(lambda _, settings: Project(settings=settings))

    def open_example(self, name: str) -> None:
        self.open(lambda _, settings: example_project(name, settings))

    def open_recent(self, entry: Recent) -> None:
        def load(progress: Progress, settings: Settings) -> Project:
            columns = reread(unread_columns(entry), progress)
            return Project(tuple(columns), replace(settings, language=entry.get("language")))

        self.open(load)

    def _forget_entry(self) -> None:
        self._entry = None

    def _keep_recent(self) -> None:
        comparison = self._session.comparison
        entry = recent_entry(comparison.project) if comparison and comparison.systems else None
        if entry and entry != self._entry and not self._shows_example:
            self.preferences.keep_recent(entry, replaces=self._entry)
            self._entry = entry
