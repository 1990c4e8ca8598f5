"""An open comparison, in the order of reading: verdict, scores, sentences, one sentence."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.verdict import verdict_of
from bleugui.gui.grid.filter_bar import FilterBar
from bleugui.gui.grid.legend import Legend
from bleugui.gui.grid.overview import Overview
from bleugui.gui.grid.view import SegmentGrid, zoomed
from bleugui.gui.inspector import Inspector
from bleugui.gui.lens import Lens
from bleugui.gui.panel import Panel
from bleugui.gui.panes import Panes
from bleugui.gui.tables import row_padding
from bleugui.gui.views.defects import DefectsView
from bleugui.gui.views.formula import FormulaView
from bleugui.gui.views.ngrams import NgramsView
from bleugui.gui.views.scores import ScoresView
from bleugui.gui.views.significance import SignificanceView
from bleugui.gui.views.slices import SlicesView
from bleugui.gui.widgets import STRETCH, button, card, column, label, row, tab_bar
from bleugui.wording import counted, plain


class Workspace(Panel):
    def __init__(self, lens: Lens) -> None:
        super().__init__(lens)
        self.verdict = label(wrap=True)
        self.verdict.setObjectName("verdict")
        self.verdict.setTextFormat(Qt.TextFormat.RichText)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.verdict.setFont(zoomed(self.font(), 1))
        self.scores = ScoresView(lens)
        self.views: dict[str, Panel] = {
            "Scores": self.scores,
            "Quote defects": DefectsView(lens),
            "Significance": SignificanceView(lens),
            "Slices": SlicesView(lens),
            "N-grams": NgramsView(lens),
            "How this score is made": FormulaView(lens),
        }
        self._pages = pages = QStackedWidget()
        for view in self.views.values():
            pages.addWidget(view)
        self.tabs = tab_bar("Views", self.views, pages)
        self._hidden = button("", self.show_hidden, "link")
        self._folder = button("", self.toggle_fold, "link", "More room for the sentences (Ctrl+M)")
        self.tabs.tabBarClicked.connect(lambda: self.fold(False))
        self.filters, self.grid, self.inspector = FilterBar(lens), SegmentGrid(lens), Inspector(lens)
        self._count = label(look="muted")
        self.legend = Legend(lens)
        footer = row(self.legend, STRETCH, self._count)
        footer.setContentsMargins(6, 0, 6, 0)
        sentences = card(row(self.grid, Overview(lens), spacing=0), self.grid.sideways, footer)
        self.panes = Panes(pages, self.filters, sentences, self.inspector)
        self.inspector.editor.toggled.connect(self._share_height)
        layout = column(self.verdict, row(self.tabs, STRETCH, self._hidden, self._folder), self.panes, spacing=4)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.fold(False)
        lens.session.opened.connect(self._start_afresh)

    def show_hidden(self) -> None:
        self.lens.session.change("showing systems", lambda project: project.hiding(()))

    def toggle_fold(self) -> None:
        self.fold(not self._pages.isHidden())

    def fold(self, folded: bool) -> None:
        self._pages.setHidden(folded)
        self._folder.setText("Show scores ▾" if folded else "Hide scores ▴")
        self._folder.setAccessibleName(self._folder.text())
        self._share_height()

    def _start_afresh(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.fold(False)

    def _share_height(self) -> None:
        rows, line = max(len(self.lens.systems), 3), self.fontMetrics().height()
        editor = 18 * line if self.inspector.editor.isVisible() else 0
        self.panes.share(rows * (line + row_padding(self)) + 74, editor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def present(self, comparison: Comparison) -> None:
        lens, rows = self.lens, self.lens.scored_rows
        verdict = verdict_of(comparison, lens.standings, None if rows is None else len(rows))
        self.verdict.setText(f"<b>{plain(verdict.headline)}</b> {plain(verdict.detail)}")
        self.verdict.setAccessibleName(str(verdict))
        hidden = len(comparison.corpus.systems) - len(comparison.systems)
        self._hidden.setText(f"Show {counted(hidden, 'hidden system')}")
        self._hidden.setAccessibleName(self._hidden.text())
        self._hidden.setVisible(hidden > 0)
        total = counted(len(comparison.corpus), "sentence")
        self._count.setText(f"{len(lens.rows):,} of {total}" if lens.selection.is_narrowed else total)
        self._share_height()
