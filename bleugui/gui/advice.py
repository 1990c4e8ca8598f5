"""Turns notices and errors into message bars with the action that settles each."""

import logging
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from bleugui.comparison.project import Project
from bleugui.corpus import Notice
from bleugui.errors import BleuguiError
from bleugui.gui.crashes import log_path
from bleugui.gui.lens import Lens
from bleugui.gui.messages import Message, MessageBars, Offer
from bleugui.quotes.normalize import EXTENDED
from bleugui.reports.table import Table, as_tsv


class Advice(QObject):
    def __init__(self, lens: Lens, messages: MessageBars) -> None:
        super().__init__(lens)
        self._lens, self._session, self._messages = lens, lens.session, messages
        self._session.results_changed.connect(self._show_notices)
        self._session.refused.connect(self.show_error)
        self._session.jobs.failed.connect(self.show_error)
        self._session.announced.connect(lambda text: messages.post(text, topic="news", warning=False))
        self._session.opened.connect(partial(messages.withdraw, "news"))

    def show_error(self, error: BaseException, attempted: object = None) -> None:
        if isinstance(error, BleuguiError):
            self._messages.post(str(error), topic="error")
            return
        logging.getLogger("bleugui").error("Unexpected error", exc_info=error)
        self._messages.post(
            f"Something went wrong ({type(error).__name__}: {error}). Your work is still here. "
            f"The details are in {log_path()}.",
            topic="crash",
        )

    def _show_notices(self) -> None:
        comparison = self._session.comparison
        if comparison is None or "inspect" in comparison.finished:
            notices = comparison.notices if comparison else ()
            self._messages.stand([Message(notice.message, self._offers(notice)) for notice in notices])

    def _offers(self, notice: Notice) -> list[Offer]:
        offers: list[Offer] = []
        if notice.code == "marks_remain":
            offers.append(("Use the extended rules", partial(self._session.configure, rules=EXTENDED)))
        if notice.code == "edits_stranded" and notice.column:
            offers.append(("Copy them", partial(self._copy_stranded, notice.column)))
            offers.append(("Discard them", partial(self._discard_stranded, notice.column)))
        if notice.line is not None:
            offers.append((f"Show line {notice.line}", partial(self._lens.reveal, notice.line, notice.column)))
        return offers

    def _copy_stranded(self, key: str) -> None:
        stranded = self._session.project.review_of(key).stranded
        rows = [[str(line), each.delivered, each.edit or "", " ".join(each.notes.values())] for line, each in stranded]
        QApplication.clipboard().setText(as_tsv(Table(["Line", "Was", "Your edit", "Your notes"], rows)))

    def _discard_stranded(self, key: str) -> None:
        def discard(project: Project) -> Project:
            return project.reviewed(key, replace(project.review_of(key), stranded=()))

        self._session.change("discarding edits", discard)
