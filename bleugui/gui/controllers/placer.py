"""Putting files into their language pairs, after asking what is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bleugui.attachments import Taken, attach
from bleugui.attachments.glossary import with_languages_named, without
from bleugui.formats.base import ParsedFile
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.input_corrector import InputCorrector
from bleugui.gui.dialogs.base import open_dialog
from bleugui.gui.dialogs.files import FilesDialog
from bleugui.gui.dialogs.repeat import RepeatDialog
from bleugui.gui.jobs import Job
from bleugui.gui.main_window import MainWindow
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.messages import Offer
from bleugui.importing.assembly import Addition, Assembly, assemble
from bleugui.importing.given import Attachment
from bleugui.importing.incoming import Incoming
from bleugui.importing.placement import Repeat
from bleugui.importing.sorting import Sorting, sort_out
from bleugui.model.column import Role
from bleugui.model.project import Project
from bleugui.progress import Progress
from bleugui.wording import listed


class Placer(Controller):
    """`base` is the project that the files are sorted for: the open one, or an empty one that is to replace it."""

    def __init__(
        self, window: MainWindow, view_state: ViewState, corrector: InputCorrector, base: Callable[[], Project]
    ) -> None:
        super().__init__(window, view_state)
        self._corrector, self._base = corrector, base

    def place(self, files: Sequence[Incoming], base: Project | None = None, *, ask: bool = False) -> None:
        is_default, base = base is None, base or self._base()

        def sort(files: Sequence[Incoming], progress: Progress) -> Sorting:
            return sort_out(files, base, progress)

        def done(sorting: Sorting) -> None:
            if is_default and not base.columns and all(each.attachment for each in sorting.placements):
                self._put_in(self._document.project, sorting, Repeat.NEW_ROUND)  # they go with the example that is open
                return
            self._leave_out_known(sorting)
            is_pasted = files[0].given.pasted is not None
            if ask or sorting.has_doubt or (is_pasted and (base.columns or len(sorting.placements) > 1)):
                dialog = FilesDialog(sorting, sort, self._view_state, self._window)
                open_dialog(dialog, lambda: self._ask_about_references(base, dialog.sorting))
            else:
                self._ask_about_references(base, sorting)

        self._document.jobs.start("read", lambda job: sort(files, job.progress), done, queued=True)

    def _leave_out_known(self, sorting: Sorting) -> None:
        if known := sorting.leave_out_known():
            names = listed(dict.fromkeys(each.title for each in known), most=4)
            self._messages.post(f"Nothing is new in {names}.", topic="news of files", warning=False)

    def _ask_about_references(self, base: Project, sorting: Sorting) -> None:
        if not (revisions := sorting.revisions):
            self._ask_about_rounds(base, sorting)
            return
        dialog = RepeatDialog(revisions, self._window)

        def answered() -> None:
            for placement in revisions:
                placement.repeat = dialog.answer
            self._ask_about_rounds(base, sorting)

        open_dialog(dialog, answered)

    def _ask_about_rounds(self, base: Project, sorting: Sorting) -> None:
        if all(each.given.vendor for each in sorting.repeats):  # the user has said so already
            self._put_in(base, sorting, Repeat.NEW_ROUND)
            return
        dialog = RepeatDialog(sorting.repeats, self._window)
        open_dialog(dialog, lambda: self._put_in(base, sorting, dialog.answer))

    def _put_in(self, base: Project, sorting: Sorting, repeat: Repeat) -> None:
        sorting.take_repeats_as(repeat)

        def work(job: Job) -> tuple[Assembly, list[Taken]]:
            assembly = assemble(base, sorting, job.progress)
            project = assembly.added_to(base) if assembly.adds_anything else base
            return assembly, attach(project, sorting.attachments, job.progress)[1]

        self._document.jobs.start("read", work, lambda result: self._adopt(base, sorting, *result), queued=True)

    def _adopt(self, base: Project, sorting: Sorting, assembly: Assembly, taken: Sequence[Taken]) -> None:
        def add(project: Project) -> Project:
            project = assembly.added_to(project) if base.columns or assembly.adds_anything else project
            for each in taken:
                project = each.change(project)
            return with_languages_named(project)  # a glossary may have come before the texts

        if base.columns or not assembly.adds_anything:
            self._document.collecting.emit()
            self._document.change_project("adding files", add)
            self._show(assembly)
            self._show_disputes(taken)
        else:
            project = add(base)
            if len(project.pairs) > 1:  # one tokenizer seldom suits all languages
                project = replace(project, pairs=tuple(replace(pair, tokenize="auto") for pair in project.pairs))
            self._document.open(project)
        for each, given in zip(taken, sorting.attachments, strict=True):
            if words := " ".join(filter(None, (each.news, *each.warnings))):
                file = next(file for file in sorting.files if file.given.path == given.path)
                is_guess = given.attachment is Attachment.GLOSSARY and not file.given.attachment
                offer = ("It is a translation", partial(self._place_as_translation, file))
                offers = [offer] if is_guess and isinstance(file.result, ParsedFile) else []
                self._messages.post(words, *offers, topic=f"attached {given.path}", warning=bool(each.warnings))
        self._tell_of_problems(base, sorting, assembly)

    def _place_as_translation(self, file: Incoming) -> None:
        self._document.change_project("removing a glossary", partial(without, file.given))
        self.place([replace(file, given=replace(file.given, role=Role.SYSTEM))])

    def _tell_of_problems(self, base: Project, sorting: Sorting, assembly: Assembly) -> None:
        for file in sorting.files:
            if isinstance(file.result, Exception):
                offer = ("Read it otherwise…", partial(self.place, [file], ask=True))
                offers = [offer] if file.given.path.is_file() else []
                self._messages.post(str(file.result), *offers, topic=f"error {file.given.path}")
        for addition in assembly.additions:
            for unfit in addition.unfit:
                blamed = unfit.misfit.column
                line_up = partial(self._corrector.line_up, blamed.key, unfit.insert, blamed.document)
                choices: list[Offer] = [("Line it up…", partial(self._in_pair, addition, line_up))]
                if base.columns and not assembly.adds_anything:
                    choices.append(("Open as a new comparison", partial(self._place_afresh, sorting.files)))
                self._messages.post(unfit.message, *choices, topic=f"error {unfit.misfit}")
        if not (
            assembly.adds_anything or base.columns or assembly.unreadable or assembly.misfits or sorting.attachments
        ):
            reasons = [f"{each.title}: {each.doubt or each.remark}" for each in sorting.placements[:3]]
            self._messages.post(" ".join(["None of the files could be used.", *reasons]), topic="error")

    def _place_afresh(self, files: Sequence[Incoming]) -> None:
        self._messages.withdraw("error")
        self.place(files, self._document.project.emptied())

    def _index_of(self, addition: Addition) -> int | None:
        return self._document.project.index_of(addition.added_to(addition.pair))

    def _show(self, assembly: Assembly) -> None:
        """What a new round changed, in the language that is shown if it has one, or else where other files went."""
        rounds = {self._index_of(each): each.new_rounds[0] for each in assembly.additions if each.new_rounds}
        current = self._document.project.current
        index = current if current in rounds else next(iter(rounds), None)
        if index is not None:
            self._view_state.show_pair(index, Page.CHANGES, rounds[index])
        elif any(each.changes and self._index_of(each) != current for each in assembly.additions):
            self._view_state.show_pair(current, Page.DECISION)

    def _show_disputes(self, taken: Sequence[Taken]) -> None:
        for index, pair in enumerate(self._document.project.pairs):
            if key := next((each.to_review for each in taken if pair.has(each.to_review)), None):
                self._view_state.show_pair(index, Page.REVIEW, key)
                return

    def _in_pair(self, addition: Addition, action: Callable[[], object]) -> None:
        if (index := self._index_of(addition)) is not None:
            self._document.turn_to_pair(index, action)
