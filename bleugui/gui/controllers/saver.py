"""Saving the comparison, and never letting unsaved work go without asking."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from bleugui.files import unused_path
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.exporter import Exporter
from bleugui.gui.controllers.opener import SAVED_KIND, Opener
from bleugui.gui.controllers.remembered import Places
from bleugui.gui.dialogs.base import Button, ask_question
from bleugui.gui.jobs import Job
from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.messages import Offer
from bleugui.storage import saved_file
from bleugui.storage.saved_file import ChangedOnDisk, SavedFile
from bleugui.storage.signs import SUFFIX

_CONFLICT = "error: changed on disk"
Then = Callable[[], object] | None


class Saver(Controller):
    changed = Signal()

    def __init__(
        self, window: MainWindow, view_state: ViewState, opener: Opener, exporter: Exporter, places: Places
    ) -> None:
        super().__init__(window, view_state)
        self._opener, self._exporter, self._places = opener, exporter, places
        # What each file held when this comparison last read or wrote it. Saves run one at a time, and update it.
        self._checksums: dict[Path, str] = {}
        self._document.guard = self.guard
        self._document.opened.connect(self._adopt)
        self._document.project_changed.connect(self._present)

    @property
    def path(self) -> Path | None:
        return self._document.saved.path if self._document.saved else None

    @property
    def has_unsaved_work(self) -> bool:
        """Files that were merely opened are no work: they are among the recent comparisons."""
        project, saved = self._document.project, self._document.saved
        if self._opener.shows_example and not (saved or self._document.state.undo):  # its ratings are not the user's
            return False
        return bool(project.columns) and (project != saved.project if saved else project.holds_work)

    def _adopt(self) -> None:
        saved = self._document.saved
        self._checksums = {saved.path.resolve(): saved.checksum} if saved else {}
        self._messages.withdraw(_CONFLICT)
        self._keep_recent()

    def _keep_recent(self) -> None:
        if self.path:
            self._preferences.set("saved folder", str(self.path.absolute().parent))
            self._preferences.keep_recent({"title": self.path.name, "paths": [str(self.path.absolute())]})

    def _present(self) -> None:
        self._window.setWindowTitle(f"{self.path.name}[*] – bleugui" if self.path else "bleugui[*]")
        self._window.setWindowModified(self.has_unsaved_work)
        self.changed.emit()

    def writer(self) -> Callable[..., SavedFile]:
        """Saves the project as it is now, with what is being typed, whatever is open by the time that it is called."""
        project = replace(self._document.drafts.applied_to(self._document.project), place=self._places.current)
        scores = self._document.pairs.scores_to_save()

        def write(path: Path, job: Job, known: Collection[str] = ()) -> SavedFile:
            return saved_file.save(project, path, scores, job.progress, known)

        return write

    def save(self, then: Then = None, *, ask: bool = False) -> None:
        if (path := self.path) and not ask:
            self._save(lambda: path, then)
        else:
            self._save(partial(self._ask, self.path.name if self.path else f"comparison{SUFFIX}"), then)

    def _ask(self, name: str | Path) -> Path | None:
        return self._exporter.ask_path("Save the comparison", name, SAVED_KIND)

    def _save(self, choose: Callable[[], Path | None], then: Then, *, force: bool = False) -> None:
        if not self._document.project.columns:
            return
        self._document.collecting.emit()
        # Taken before any dialog, during which another comparison may finish opening.
        write, identity, checksums = self.writer(), self._document.identity, self._checksums
        if (path := choose()) is None:
            return
        place = path.resolve()

        def work(job: Job) -> SavedFile:
            saved = write(path, job, [checksums[place]] if place in checksums and not force else ())
            checksums[place] = saved.checksum
            return saved

        def done(saved: SavedFile) -> None:
            if identity is self._document.identity:
                self._document.saved = saved
                self._messages.withdraw(_CONFLICT)
                self._keep_recent()
                self._present()
            if then:
                self.guard(then)

        def failed(error: Exception) -> None:
            if isinstance(error, ChangedOnDisk) and identity is self._document.identity:
                self._offer_copy(path, then)
            else:
                self._document.jobs.failed.emit(error)

        self._document.jobs.start("save", work, done, failed=failed, queued=True, cancellable=False)

    def _offer_copy(self, path: Path, then: Then) -> None:
        copy = unused_path(path.absolute().with_name(f"{path.name.removesuffix(SUFFIX)} copy{SUFFIX}"))
        self._messages.post(
            f"{path.name} has changed on disk since you opened or saved it, perhaps in another window. "
            "Your work is not saved yet. Replacing the file loses those other changes.",
            ("Save a copy…", partial(self._save, partial(self._ask, copy), then)),
            ("Replace it", partial(self._save, lambda: path, then, force=True)),
            topic=_CONFLICT,
        )

    def guard(self, proceed: Callable[[], object]) -> None:
        """Run `proceed` once unsaved work has been saved or given up."""
        has_stray_text = not self._document.collect()
        self._places.keep()
        if has_stray_text:
            self._ask_about_stray_text(partial(self._ask_about_work, proceed))
        else:
            self._ask_about_work(proceed)

    def _ask_about_stray_text(self, proceed: Callable[[], object]) -> None:
        question = "The text that you typed is for a vendor that is no longer here, so it cannot be saved. Discard it?"
        ask_question(self._window, "Typed text", question, {Button.Discard: ("&Discard", proceed)}, Button.Cancel)

    def _ask_about_work(self, proceed: Callable[[], object]) -> None:
        if not self.has_unsaved_work:
            proceed()
            return
        save: Offer = "&Save", partial(self.save, proceed)
        answers = {Button.Save: save, Button.Discard: ("&Discard", proceed)}
        loss = "Otherwise your edits, notes and other changes to it are lost."
        ask_question(self._window, "Unsaved work", "Save this comparison first?", answers, Button.Save, loss)
