"""Asking where a file should go, and writing it in the background."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.exports.guard import refuse_to_replace_work
from bleugui.files import refuse_to_overwrite, unused_path
from bleugui.gui.controllers.base import Controller
from bleugui.gui.jobs import Job
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.storage.saved_file import SavedFile

# Writes to the path, and may return what the user should know about the result.
Write = Callable[[Results, Path, Progress], Sequence[str] | None]
_SUFFIX = re.compile(r"\*(\.[^\s)]+)")


@dataclass(frozen=True)
class Snapshot:
    """What was open when an export was asked for."""

    project: Project
    shown: Comparison
    saved: SavedFile | None


class Exporter(Controller):
    def _start_folder(self) -> Path:
        """The last one used, but never one vendor's own: a file about them all might be sent on with it."""
        start = Path(self._preferences.get("export folder", self._preferences.get("folder", "")))
        for pair in self._document.project.pairs:
            folders = {path.absolute().parent for each in pair.deliveries for path in each.column.paths}
            for folder in (start.absolute(), *start.absolute().parents):
                if folder in folders and not all(other.is_relative_to(folder) for other in folders):
                    start = folder.parent
        return start

    def ask_path(self, title: str, name: str | Path, kinds: str, also: Collection[str] = ()) -> Path | None:
        """`kinds` is a file dialog's filter. A name with none of its suffixes, or of `also`, gets the chosen kind's."""
        chosen, kind = QFileDialog.getSaveFileName(self._window, title, str(self._start_folder() / name), kinds)
        if not chosen:
            return None
        path = Path(chosen)
        self._preferences.set("export folder", str(path.parent))
        if path.suffix.lower() in (*_SUFFIX.findall(kinds.lower()), *also):
            return path
        # The dialog asked about overwriting the name as typed, not the completed one.
        return unused_path(path.with_name(path.name + _SUFFIX.findall(kind or kinds)[0]))

    def snapshot(self) -> Snapshot | None:
        """Taken before any dialog, during which another comparison may finish opening."""
        document = self._document
        document.collecting.emit()
        return Snapshot(document.project, document.results.comparison, document.saved) if document.results else None

    def export(
        self, title: str, name: str | Path, kinds: str, write: Write, also: Collection[str] = (), advice: str = ""
    ) -> None:
        if (snapshot := self.snapshot()) and (path := self.ask_path(title, name, kinds, also)):
            self.run(snapshot, path, write, advice=advice)

    def ask_folder(self, title: str) -> Path | None:
        if not (name := QFileDialog.getExistingDirectory(self._window, title, str(self._start_folder()))):
            return None
        self._preferences.set("export folder", name)
        return Path(name)

    def export_to_folder(self, title: str, write: Write) -> None:
        if (snapshot := self.snapshot()) and (folder := self.ask_folder(title)):
            self.run(snapshot, folder, write)

    def run(
        self,
        snapshot: Snapshot,
        path: Path,
        write: Write,
        then: Callable[[], object] = bool,
        failed: Callable[[Exception], object] | None = None,
        advice: str = "",
    ) -> None:
        def work(job: Job) -> Sequence[str]:
            refuse_to_overwrite(path, [snapshot.saved.path] if snapshot.saved else [])
            refuse_to_replace_work(path)
            # Its own comparison: the window's may still be catching up with the latest change.
            results = Results.first(Comparison(snapshot.project, snapshot.shown, job.progress), job.progress)
            return write(results, path, job.progress.named(f"Writing {path.name}")) or ()

        def done(warnings: Sequence[str]) -> None:
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(path if path.is_dir() else path.parent)))
            wrote = f"Wrote the files into {path}." if path.is_dir() else f"Wrote {path}."
            text = " ".join(filter(None, [wrote, *warnings, advice]))
            self._messages.post(text, ("Open the folder", show), topic="news of an export", warning=bool(warnings))
            then()

        self._document.jobs.start("export", work, done, failed=failed, queued=True)
