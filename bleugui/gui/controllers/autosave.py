"""A copy of unsaved work, and its recovery after a crash."""

import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QTimer

from bleugui.files import user_folder
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.opener import Opener
from bleugui.gui.controllers.saver import Saver
from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.messages import LASTING
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.storage import saved_file
from bleugui.storage.signs import SUFFIX

_FAILURE = "autosave"  # the topic of its message
_DELAY_MS = 2000
_SEGMENTS_PER_MS = 40  # a large comparison takes a while to write, so it is written less often


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock


class Autosave(Controller):
    """Each window has a file and a lock on it, so a second window never offers the first one's work."""

    def __init__(self, window: MainWindow, view_state: ViewState, saver: Saver, opener: Opener) -> None:
        super().__init__(window, view_state)
        self._saver, self._opener = saver, opener
        self.path = user_folder() / "autosave" / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_for(self.path)
        self._recovered: tuple[Path, Project] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write)
        saver.changed.connect(self._schedule)
        self._document.drafts.changed.connect(self._schedule)

    @property
    def _has_work(self) -> bool:
        return self._saver.has_unsaved_work or not self._document.drafts.is_empty

    def _schedule(self) -> None:
        if not self._has_work:
            self._messages.withdraw(_FAILURE)
            self._timer.stop()
            if self._lock.isLocked():
                self._document.jobs.start("autosave", lambda _: self._remove(self.path), queued=True, cancellable=False)
        elif not self._timer.isActive():
            self._timer.start(_DELAY_MS + sum(len(c.text) for c in self._document.project.columns) // _SEGMENTS_PER_MS)

    def write(self) -> None:
        if self._has_work:
            with suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            work, jobs = partial(self._saver.writer(), self.path), self._document.jobs
            jobs.start("autosave", work, self._note_success, failed=self._warn, queued=True, cancellable=False)

    def _note_success(self, saved: saved_file.SavedFile) -> None:
        self._messages.withdraw(_FAILURE)
        self._written(saved.project)

    def _written(self, project: Project) -> None:
        # A recovered file goes only once this window's own copy holds its work.
        if self._recovered and {c.key for c in project.columns} & {c.key for c in self._recovered[1].columns}:
            self._remove(self._recovered[0])
            self._recovered = None

    def _warn(self, error: Exception) -> None:
        self._messages.post(f"Autosave failed, so save your work yourself. {error}", topic=_FAILURE)

    def _remove(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()

    def finish(self) -> None:
        """On closing, after the user has saved or given up the work."""
        self._timer.stop()
        self._remove(self.path)
        self._written(self._document.project)
        self._lock.unlock()

    def offer_recovery(self) -> None:
        for path in sorted(self.path.parent.glob(f"*{SUFFIX}")):
            if (lock := _lock_for(path)).tryLock(0):
                lock.unlock()
                when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d at %H:%M}"
                offers = ("Recover it", partial(self._recover, path)), ("Discard it", partial(self._remove, path))
                self._messages.post(
                    f"bleugui did not close properly. Unsaved work from {when} was kept.",
                    *offers,
                    topic=f"{LASTING} {path}",
                )

    def _recover(self, path: Path) -> None:
        def load(progress: Progress, _: Project) -> Project:
            self._recovered = path, saved_file.load(path, progress).project
            return self._recovered[1]

        self._opener.open(load)
