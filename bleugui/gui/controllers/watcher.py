"""Rescoring files that change on disk."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QTimer

from bleugui.alignment.corrections import laid_over
from bleugui.analysis.lining_up import line_up
from bleugui.errors import InputError
from bleugui.exports.originals import has_changed
from bleugui.files import file_holding
from bleugui.grouping import grouped
from bleugui.gui.controllers.base import Controller
from bleugui.gui.jobs import Job
from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.messages import Offer
from bleugui.importing.reloading import reread
from bleugui.model.column import Column, Role
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.wording import listed

_QUIET_MS = 300  # an editor writes in several steps
Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = file_holding(path).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _contents(column: Column) -> object:
    """With the file itself, since a corrected copy must have whatever else was changed in it."""
    return column.segments, column.ids, column.sources, column.origin.checksum if column.origin else None


def _news(pair: LanguagePair, fresh: Sequence[Column]) -> list[Column]:
    """Returns those of the pair's documents that differ now."""
    loaded = {(each.key, each.document): each for column in pair.columns for each in column.documents}
    news = []
    for place, new in {(each.key, each.document): each for each in fresh}.items():
        if place in loaded and _contents(loaded[place]) != _contents(new):
            news.append(replace(new, name=loaded[place].name, role=loaded[place].role))
    return news


def _reloaded(pair: LanguagePair, fresh: Sequence[Column]) -> LanguagePair:
    for key, documents in grouped(_news(pair, fresh), lambda new: new.key).items():
        pair = pair.reloaded(key, documents)
    return pair


def _laid_over(pair: LanguagePair, before: LanguagePair, key: str) -> LanguagePair:
    """Corrections only may have been saved over the whole file, which is then no longer on disk."""
    old, others = before.column(key), [each for each in pair.columns if each.key != key]
    for new in pair.column(key).documents if pair.has(key) else ():
        was = old.document_named(new.document)
        if was and was.origin and was.text is not new.text:
            gone = replace(was, origin=replace(was.origin, path=Path(was.file_name), on_disk=False))
            with suppress(InputError):  # it then stays as it was read, with the notice of what it lacks
                pair = pair.reloaded(key, laid_over(new, old.with_documents([gone]), others, before.alignment))
    return pair


def _as_new_rounds(outputs: Sequence[tuple[LanguagePair, str]], project: Project) -> Project:
    """Each output is given by its pair as it was before the file changed, and its key."""
    for before, key in outputs:
        if (index := project.index_of(before)) is not None:
            pair = _laid_over(project.pairs[index], before, key).with_round_from(before, key)
            project = project.with_pair(pair, index)
    return project


class Watcher(Controller):
    def __init__(self, window: MainWindow, view_state: ViewState) -> None:
        super().__init__(window, view_state)
        self._stamps: dict[Path, Stamp] = {}
        self._changed: set[Path] = set()
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._timer.timeout.connect(self._look)
        self._watcher.fileChanged.connect(lambda: self._timer.start())
        # Saving by renaming a new file over the old one ends a file's watch; the folder's goes on.
        self._watcher.directoryChanged.connect(lambda: self._timer.isActive() or self._timer.start())
        self._document.project_changed.connect(self._watch)
        self._document.opened.connect(self._look_for_changes)

    def stop(self) -> None:
        self._timer.stop()
        self._watcher.blockSignals(True)

    def _columns(self) -> list[tuple[Column, Path]]:
        return [(each, each.origin.path) for each in self._documents() if each.origin and each.origin.on_disk]

    def _documents(self) -> list[Column]:
        return [each for column in self._document.project.columns for each in column.documents]

    def _look_for_changes(self) -> None:
        """A saved comparison keeps its texts, so the user is only told if their files have moved on."""
        saved = [
            each for each in self._documents() if each.origin and not each.origin.on_disk and each.origin.has_place
        ]
        identity = self._document.identity

        def tell(changed: list[Column]) -> None:
            if changed and identity is self._document.identity:
                names = listed(dict.fromkeys(each.file_name for each in changed), most=4)
                offer = ("Read it again", partial(self.read_again, [each.paths[0] for each in changed]))
                self._messages.post(
                    f"{names} changed on disk after this comparison was saved.", offer, topic="news of changes"
                )

        if saved:
            self._document.jobs.start("reload", lambda _: list(filter(has_changed, saved)), tell)

    def read_again(self, paths: Collection[Path]) -> None:
        self._messages.withdraw("news of changes")
        self._reload([each for each in self._documents() if each.origin and each.origin.path in paths])

    def _watch(self) -> None:
        paths = {path for _, path in self._columns()}
        self._stamps = {path: self._stamps[path] if path in self._stamps else _stamp(path) for path in paths}
        self._changed &= paths
        wanted = {
            str(each) for path in map(file_holding, paths) for each in (path, path.absolute().parent) if each.exists()
        }
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self._watcher.addPaths(list(wanted - watched))

    def _look(self) -> None:
        stamps = {path: _stamp(path) for path in self._stamps}
        changed = {path for path, stamp in stamps.items() if stamp != self._stamps[path]}
        self._stamps = stamps
        self._watch()
        if changed:
            # Earlier changes are read again too: one that did not fit alone may fit now.
            self._changed |= changed
            self._reload([column for column, path in self._columns() if path in self._changed])

    def reload_all(self) -> None:
        self._reload([column for column, _ in self._columns()])

    def _reload(self, columns: Sequence[Column]) -> None:
        def failed(error: Exception) -> None:
            self._changed = {path for path in self._changed if path.exists()}
            self._document.refused.emit(error, None)

        project = self._document.project

        def work(job: Job) -> Sequence[Column]:
            fresh = reread(columns, job.progress)
            # The document takes back what does not fit the pair that is shown, but knows nothing of the others.
            for index, pair in enumerate(project.pairs):
                if index != project.current and (changed := _reloaded(pair, fresh)) is not pair:
                    line_up(changed, project.settings.cleanups, None, job.progress)
            return fresh

        self._document.jobs.start("reload", work, self._adopt, failed=failed)

    def _adopt(self, fresh: Sequence[Column]) -> None:
        def reload(project: Project) -> Project:
            return replace(project, pairs=tuple(_reloaded(pair, fresh) for pair in project.pairs))

        news = [(pair, new) for pair in self._document.project.pairs for new in _news(pair, fresh)]
        self._messages.withdraw("error")
        if news:
            self._document.change_project("reloading", reload)
            names = listed(dict.fromkeys(new.file_name if new.document else new.name for _, new in news), most=4)
            told = [f"{names} changed on disk and was read again."]
            if any(pair.review_of(new.key) for pair, new in news):
                told.append("Your edits are kept.")
            outputs = list({new.key: (pair, new.key) for pair, new in news if new.role is Role.SYSTEM}.values())
            keep = partial(self._document.change_project, "starting a new round", partial(_as_new_rounds, outputs))
            offers: list[Offer] = [("It is a new round", keep)] if outputs else []
            self._messages.post(" ".join(told), *offers, topic="news", warning=False)
