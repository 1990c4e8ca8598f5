"""Second thoughts about loaded files: lining one up, or reading it otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bleugui.alignment.documents import Misfit, by_document
from bleugui.analysis.editing import PairChange
from bleugui.gui.controllers.base import Controller
from bleugui.gui.dialogs.align import AlignDialog
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.dialogs.files import FilesDialog
from bleugui.gui.open_project import FailedAttempt
from bleugui.importing.choosing import as_loaded, revised
from bleugui.importing.given import Given
from bleugui.importing.incoming import Incoming, read_given
from bleugui.importing.sorting import Sorting
from bleugui.model.alignment import Alignment
from bleugui.model.column import Role
from bleugui.model.pair import LanguagePair
from bleugui.progress import Progress


class InputCorrector(Controller):
    def _shown_document(self, line: int | None) -> str:
        """Returns the one that has this line, or else the selected sentence."""
        if (results := self._view_state.results) is None:
            return ""
        [row] = results.corpus.rows_near([line]) if line else [self._view_state.row or 0]
        return results.corpus.document_at(row).key

    def line_up_at(self, key: str, line: int | None = None) -> None:
        self.line_up(key, document=self._shown_document(line))

    def line_up(self, key: str, insert: PairChange = lambda pair: pair, document: str = "") -> None:
        """One document of a loaded column, or one that did not fit and which `insert` puts in."""
        before = self._document.pair
        after = insert(before)
        old = {each.key for each in by_document(before.columns)[document]}
        new = [each for each in by_document(after.columns)[document] if each.key not in old]
        # A new document may have joined a column that was there, under that one's key.
        own = next((each for each in new if each.key == key), None) or next(
            (each for each in new if each.role is not Role.LABEL and key not in old), None
        )

        def apply(alignment: Alignment) -> None:
            if own:  # the source and labels that come in its file have the same rows
                alignment = alignment.copied(own, [each.key for each in new if each.shares_file_with(own)])
            self._document.change("lining up", lambda pair: replace(insert(pair), alignment=alignment))

        self._ask_for_alignment(after, own.key if own else key, document, apply)

    def line_up_refused(self, misfit: Misfit, attempt: FailedAttempt) -> None:
        """A whole project that could not be scored because of this column."""
        project = attempt.project

        def apply(alignment: Alignment) -> None:
            attempt.retry(project.with_pair(replace(project.pair, alignment=alignment)))

        self._ask_for_alignment(project.pair, misfit.column.key, misfit.column.document, apply)

    def _ask_for_alignment(
        self, pair: LanguagePair, key: str, document: str, apply: Callable[[Alignment], None]
    ) -> None:
        keys = [each.key for each in by_document(pair.columns)[document] if each.role is not Role.LABEL]
        if len(keys) < 2 or key not in keys:
            self._messages.post("Lining up needs two files.", topic="error")
            return
        dialog = AlignDialog(pair, key, document, self._view_state.colours, self._window)
        open_dialog(dialog, lambda: apply(dialog.alignment))

    def revise(self, key: str | None = None) -> None:
        """Choose again how one column's files, or all, are read and what their columns are."""
        documents = [each for column in self._document.pair.columns for each in column.documents]
        givens = {}
        for each in documents:
            if each.origin and each.origin.on_disk and key in (None, each.key):
                givens[each.origin.path] = Given(each.origin.path, options=each.origin.options)
        own = [each for each in documents if each.origin and each.origin.path in givens]

        def sort(files: Sequence[Incoming], _: Progress) -> Sorting:
            return as_loaded(files, own)

        def ask(sorting: Sorting) -> None:
            dialog = FilesDialog(sorting, sort, self._view_state, self._window, are_loaded=True)
            open_dialog(
                dialog,
                lambda: self._document.change("reading again", partial(revised, old=own, sorting=dialog.sorting)),
            )

        if givens:
            wanted = list(givens.values())
            self._document.jobs.start(
                "read", lambda job: as_loaded(read_given(wanted, job.progress), own), ask, queued=True
            )
