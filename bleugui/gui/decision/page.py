"""The Decision page: the verdict, the next step, and the evidence on each vendor."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from bleugui.analysis.results import Results
from bleugui.gui.actions import command, on_right_click, popup_menu
from bleugui.gui.decision.table import VendorTable
from bleugui.gui.dialogs.base import ask_text
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import STRETCH, Scroller, button, column, framed, label, literal, row, show_text
from bleugui.gui.widgets.models import Index
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.text_page import VerdictLabel
from bleugui.presentation.judged import is_by_people
from bleugui.presentation.overview import Language, Overview, overview_of
from bleugui.wording import plain


def _notes(overview: Overview, link_colour: str) -> str:
    """Returns them as rich text. A link removes the vendor that has its place in `refused`."""
    paragraphs = [f"<b>{plain(language)}.</b> {plain(verdict)}" for language, verdict in overview.by_language]
    if overview.risks:
        paragraphs.append(f"<b>Risks.</b> {plain(' '.join(overview.risks))}")
    links = (
        f'<a href="{place}" style="color:{link_colour}">Remove {plain(vendor)} from all languages</a>'
        for place, vendor in enumerate(overview.refused)
    )
    if overview.left_out:
        lines = [*map(plain, overview.left_out), " · ".join(links)]
        paragraphs.insert(0, f"<b>Files left out or doubted.</b> {'<br>'.join(filter(None, lines))}")
    if overview.passed_over:
        paragraphs.append(f"<b>Other files.</b> {plain(' '.join(overview.passed_over))}")
    return "".join(f'<p style="margin:0 0 4px 0">{paragraph}</p>' for paragraph in paragraphs)


class DecisionPage(Panel):
    hint = "Click or Enter: the segments     R: review the findings"
    delivery_asked, packs_asked, decision_asked = Signal(), Signal(), Signal()

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state)
        self._document = view_state.document
        self.verdict, self.table = VerdictLabel("overall verdict"), VendorTable()
        self.step, self.notes, self._key = label(wrap=True), label(wrap=True), label(look="muted", wrap=True)
        self.notes.setTextFormat(Qt.TextFormat.RichText)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.notes.linkActivated.connect(lambda at: self._document.remove_vendor(self.table.overview.refused[int(at)]))
        self._judging = (
            button("Start judging", partial(self._take_step, "start_judging"), "primary", "Rate a blind sample here"),
            button("Send to a judge…", partial(self._take_step, "send_to_judge"), tip="A blind workbook to fill in"),
        )
        step = row(self.step, *self._judging, grow=self.step)
        table, self._scroller = framed(column(self.table, margin=1)), Scroller()
        self._scroller.hold(column(self.verdict, step, table, self.notes, self._key, STRETCH))
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = (
            button("Add a delivery…", self.delivery_asked.emit, tip="A new vendor, or a vendor's next round"),
            button(
                "A list of findings for each vendor…", self.packs_asked.emit, tip="Their own findings, in all languages"
            ),
            button("One-page decision…", self.decision_asked.emit, tip="This page, for whoever signs the contract"),
        )
        self.setLayout(column(self._scroller, row(STRETCH, *buttons)))
        self.setFocusProxy(self.table)
        self.table.asked.connect(self._open)
        self.table.stepped.connect(self._step_to)
        languages, vendors = self.table.horizontalHeader(), self.table.verticalHeader()
        languages.sectionClicked.connect(lambda place: view_state.show_pair(self._pair_at(place), Page.SENTENCES))
        on_right_click(languages, self._offer_for_language)
        on_right_click(vendors, self._offer_for_vendor)
        self._document.pairs.changed.connect(self.refresh)

    def _language(self, index: int) -> Language:
        pair, known = self._document.project.pairs[index], self._document.pairs.latest(index)
        if not pair.columns:
            return Language(pair, None, " ".join(pair.refused.values()) or "None of its files could be used.")
        return Language(pair, known.figures, str(known.error or "")) if known else Language(pair, None)

    def _pair_at(self, place: int) -> int:
        """With one language, all the columns are its own."""
        return place if len(self._document.project.pairs) > 1 else 0

    def present(self, results: Results) -> None:
        project, colours = self._document.project, self.view_state.colours
        overview = overview_of(project, [self._language(index) for index in range(len(project.pairs))])
        self.verdict.say(overview.headline, overview.reasons)
        show_text(self.step, overview.next_step and f"Next step: {overview.next_step}")
        show_text(self.notes, _notes(overview, colours.accent))
        show_text(self._key, overview.key)
        for own in self._judging:
            own.setVisible(overview.to_judge is not None)
        shown = self.table.overview.vendors
        self.table.fill(overview, colours)
        if overview.vendors != shown or self._pair_at(self.table.currentIndex().column()) != project.current:
            self._select_current()

    def _select_current(self) -> None:
        """The menus act on this cell's language and vendor."""
        system, names = self.view_state.system, [vendor.title for vendor in self.table.overview.vendors]
        place = names.index(system.name) if system and system.name in names else 0
        self.table.setCurrentIndex(self.table.model().index(place, self._document.project.current))

    def _open(self, index: Index, page: Page) -> None:
        if index.isValid() and ((key := self.table.cell(index).key) or page is Page.DECISION):
            self.view_state.show_pair(self._pair_at(index.column()), page, key)

    def _step_to(self, index: Index) -> None:
        middle = self.table.viewport().mapTo(self._scroller.content, self.table.visualRect(index).center())
        self._scroller.ensureVisible(0, middle.y())
        self._open(index, Page.DECISION)

    def _take_step(self, name: str) -> None:
        pair = self.table.overview.to_judge or 0
        figures = self._language(pair).figures
        is_further = name == "send_to_judge" and figures is not None and is_by_people(figures)
        self._judge(pair, "send_further" if is_further else name)

    def _judge(self, pair: int, name: str) -> None:
        if action := self.window().findChild(QAction, name):
            self._document.turn_to_pair(pair, action.trigger)

    def _offer_for_language(self, at: QPoint) -> None:
        header = self.table.horizontalHeader()
        if (index := header.logicalIndexAt(at)) >= 0 and len(self._document.project.pairs) > 1:
            title, menu = literal(self.table.overview.columns[index].title), popup_menu(self)
            if (figures := self._language(index).figures) and figures.can_be_judged:
                command(menu, f"Judge {title}", "", partial(self._judge, index, "start_judging"))
            command(menu, f"Remove {title}", "", partial(self._document.remove_pair, index))
            menu.popup(header.mapToGlobal(at))

    def _offer_for_vendor(self, at: QPoint) -> None:
        header = self.table.verticalHeader()
        if (index := header.logicalIndexAt(at)) >= 0:
            vendor, menu = self.table.overview.vendors[index].title, popup_menu(self)
            rename = partial(self._document.rename_vendor, vendor)
            command(menu, "Rename…", "", partial(ask_text, self, "New name", vendor, rename))
            command(menu, "Hide in all languages", "", partial(self._hide, vendor))
            command(menu, "Remove from all languages", "", partial(self._document.remove_vendor, vendor))
            menu.popup(header.mapToGlobal(at))

    def _hide(self, vendor: str) -> None:
        self._document.change_project(f"hiding {vendor}", lambda project: project.with_vendor_hidden(vendor))
