"""The documents of a job, with what is left in each."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from bleugui.analysis.queue import Queue
from bleugui.analysis.results import Results
from bleugui.grouping import grouped
from bleugui.gui.widgets.makers import tooltip
from bleugui.model.finding import Severity
from bleugui.model.reviewed import ReviewedFinding
from bleugui.presentation.colours import Colours
from bleugui.presentation.coverage import not_checked
from bleugui.wording import counted, visible

_KEY = Qt.ItemDataRole.UserRole


def _what_is_left(found: Sequence[ReviewedFinding], is_checked: bool, colours: Colours) -> tuple[str, str]:
    """Returns the words and their colour, for the findings of a document that count."""
    if left := [each for each in found if each.needs_decision]:
        is_critical = any(each.severity is Severity.CRITICAL for each in left)
        return f"{len(left):,} left", colours.bad if is_critical else colours.accent
    if found:
        return f"{len(found):,} not fixed", colours.muted
    return ("done", colours.good) if is_checked else ("partly checked", colours.muted)


class DocumentList(QTreeWidget):
    chosen = Signal(object)  # a document's key, or `None` for all

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("documents")
        self.setAccessibleName("The documents, and what is left in each")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the queue
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._is_filling = False
        self.itemSelectionChanged.connect(self._choose)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def _choose(self) -> None:
        if not self._is_filling and (items := self.selectedItems()):
            self.chosen.emit(items[0].data(0, _KEY))

    def _item(self, place: int, key: str | None, name: str, state: tuple[str, str], *tip: str) -> QTreeWidgetItem:
        item = self.topLevelItem(place) or QTreeWidgetItem(self)
        item.setData(0, _KEY, key)
        item.setText(0, visible(name))
        item.setText(1, state[0])
        item.setForeground(1, QColor(state[1]))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for column in range(2):
            item.setToolTip(column, tooltip(name, *tip))
        return item

    def present(self, results: Results, queue: Queue, current: str | None, colours: Colours) -> None:
        corpus, system = queue.findings.corpus, queue.findings.system
        counting = [each for each in queue if each.counts]
        by_document = grouped(counting, lambda each: corpus.document_at(each.row).key)
        whole = "All documents" if len(results.comparison.project.pairs) < 2 else "All in this language"
        self._is_filling = True
        while self.topLevelItemCount() > len(corpus.documents) + 1:
            self.takeTopLevelItem(self.topLevelItemCount() - 1)
        for place, document in enumerate((None, *corpus.documents)):
            found = by_document[document.key] if document else counting
            gaps = not_checked(results, system, document)
            state = _what_is_left(found, not gaps, colours)
            if not (found or results.has_all_findings):
                state = "checking…", colours.muted
            size = f"{counted(len(document.rows if document else corpus), 'segment')}, {counted(len(found), 'finding')}"
            key, name = (document.key, document.name) if document else (None, whole)
            item = self._item(place, key, name, state, size, *gaps)
            if key == current and not item.isSelected():
                self.setCurrentItem(item)
        self._is_filling = False
