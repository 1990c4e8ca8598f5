"""Turns notices and errors into message bars with the action that settles each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication

from bleugui.alignment.documents import Misfit
from bleugui.checks.warnings.inputs import unreferenced_rows
from bleugui.errors import BleuguiError, DownloadNeeded
from bleugui.gui.controllers.base import Controller
from bleugui.gui.controllers.input_corrector import InputCorrector
from bleugui.gui.dialogs.style import ask_for_style
from bleugui.gui.main_window import MainWindow
from bleugui.gui.open_project import FailedAttempt
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.messages import Message, Offer
from bleugui.metrics.chrf import Chrf
from bleugui.metrics.engine.scripts import choose_tokenizer
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.rules import BEYOND_QUOTES, EXTENDED, Rules
from bleugui.model.settings import Cleanup
from bleugui.presentation.overview import pair_title
from bleugui.presentation.table import Table, as_tsv


class NoticeBars(Controller):
    def __init__(self, window: MainWindow, view_state: ViewState, corrector: InputCorrector) -> None:
        super().__init__(window, view_state)
        self._corrector, messages = corrector, window.messages
        self._document.results_changed.connect(self._show_notices)
        self._document.pairs.changed.connect(self._show_notices)
        view_state.turned.connect(self._show_notices)
        self._document.refused.connect(self.show_error)
        self._document.jobs.failed.connect(self.show_error)
        self._document.announced.connect(lambda text: messages.post(text, topic="news", warning=False))
        messages.passed_over.connect(self._document.status)
        self._document.opening.connect(messages.prepare_to_leave)
        self._document.opened.connect(messages.leave)
        self._document.pair_changed.connect(partial(messages.stand, []))
        for outdated in (self._document.opened, self._document.travelled):
            outdated.connect(partial(messages.withdraw, "news"))

    def show_error(self, error: BaseException, attempt: FailedAttempt | None = None) -> None:
        if isinstance(error, BleuguiError):
            offers: list[Offer] = []
            if isinstance(error, Misfit) and attempt:
                offers = [("Line it up…", partial(self._corrector.line_up_refused, error, attempt))]
            if isinstance(error, DownloadNeeded) and attempt:
                wanted = {"metrics": attempt.project.settings.metrics, "rank_by": attempt.project.settings.rank_by}
                offers = [("Download it", partial(self._document.configure, comet_download=True, **wanted))]
            self._messages.post(str(error), *offers, topic="error")
        else:
            self._window.show_unexpected(error)

    def _notices_of_all_pairs(self) -> Iterator[Message]:
        """The grave ones. Each is settled in its own pair."""
        for index, pair in enumerate(self._document.project.pairs):
            known, title = self._document.pairs.latest(index), pair_title(pair)
            offers = [(f"Open {title}", partial(self._view_state.show_pair, index, Page.SENTENCES))]
            notices = known.results.notices or () if known and known.results else ()
            yield from (Message(notice.message, offers, is_grave=True) for notice in notices if notice.is_grave)

    def _show_notices(self) -> None:
        if self._view_state.page is Page.DECISION and len(self._document.project.pairs) > 1:
            self._messages.stand(list(self._notices_of_all_pairs()))
            return
        results = self._document.results
        notices = results.notices if results else ()
        if notices is not None:
            self._messages.stand(
                [Message(notice.message, self._offers(notice), is_grave=notice.is_grave) for notice in notices]
            )

    def _offers(self, notice: Notice) -> list[Offer]:
        configure, key = self._document.configure, notice.column or ""
        revise, line_up = partial(self._corrector.revise, key), partial(self._corrector.line_up_at, key, notice.line)
        clean_up = partial(self._document.include, "cleanups")
        offers: dict[str, list[Offer]] = {
            "no_style": [("Set the language…", partial(ask_for_style, self._view_state, self._window))],
            "marks_remain": [("Use the extended rules", partial(self._add_rules, EXTENDED))],
            "rules_change_rank": [("Turn them on", partial(self._add_rules, BEYOND_QUOTES))],
            "encoding_guessed": [("Choose encoding…", revise)],
            "several_sheets": [("Choose sheet…", revise)],
            "column_left_out": [("Choose the columns…", revise)],
            "column_role": [("Choose the columns…", revise)],
            "several_references": [("Choose the columns…", revise)],
            "quoting": [("Read it otherwise…", revise)],
            "mojibake": [("Decode them again", partial(clean_up, Cleanup.MOJIBAKE))],
            "entities": [("Unescape them", partial(clean_up, Cleanup.ENTITIES))],
            "invisible": [("Remove them", partial(clean_up, Cleanup.INVISIBLE))],
            "not_nfc": [("Convert to NFC", partial(clean_up, Cleanup.NFC))],
            "misaligned": [("Line it up…", line_up)],
            "empty_reference": [("Leave those rows out", self._leave_out_unreferenced)],
            "short_segments": [("Rank by chrF", partial(configure, rank_by=Chrf.id))],
            "tokenizer": [("Use the right tokenizer", self._use_fitting_tokenizer)],
            "edits_stranded": [
                ("Copy them", partial(self._copy_stranded, key)),
                ("Discard them", partial(self._discard_stranded, key)),
            ],
        }
        show = [("Show the line", partial(self._view_state.reveal, notice.line, key))] if notice.line else []
        is_kept = notice in self._document.pair.remarks or (notice.code == "file_refused" and notice.column)
        forget = [("Forget it", partial(self._forget, notice))] if is_kept else []
        return [*offers.get(notice.code, []), *show, *forget]

    def _forget(self, remark: Notice) -> None:
        def forget(project: Project) -> Project:
            return replace(project, pairs=tuple(pair.forgetting(remark) for pair in project.pairs))

        self._document.change_project("forgetting a file", forget)

    def _add_rules(self, rules: Rules) -> None:
        self._document.configure(rules=self._document.project.settings.rules | rules)

    def _use_fitting_tokenizer(self) -> None:
        if results := self._view_state.results:
            fitting = choose_tokenizer(None, results.corpus.references[0].segments)
            self._document.configure(tokenize="auto" if fitting == results.comparison.automatic_tokenizer else fitting)

    def _leave_out_unreferenced(self) -> None:
        if results := self._view_state.results:
            lines = set(map(results.corpus.line, unreferenced_rows(results.corpus)))

            def leave_out(pair: LanguagePair) -> LanguagePair:
                return replace(pair, alignment=replace(pair.alignment, left_out=pair.alignment.left_out | lines))

            self._document.change("leaving rows out", leave_out)

    def _copy_stranded(self, key: str) -> None:
        stranded = self._document.pair.review_of(key).stranded
        rows = [[str(line), each.delivered, each.edit or "", " ".join(each.notes)] for line, each in stranded]
        QApplication.clipboard().setText(as_tsv(Table(["Line", "Was", "Your edit", "Your notes"], rows)))

    def _discard_stranded(self, key: str) -> None:
        def discard(pair: LanguagePair) -> LanguagePair:
            return pair.reviewed(key, replace(pair.review_of(key), stranded=()))

        self._document.change("discarding edits", discard)
