"""The Changes page."""

from functools import partial

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QComboBox, QFrame

from bleugui.analysis.changes import Changes, changes_in
from bleugui.analysis.results import Results
from bleugui.analysis.versions import VersionStep, side_by_side, steps_of
from bleugui.errors import InputError
from bleugui.exports.change_listing import Listing, Shown
from bleugui.exports.change_report import corrections_notices
from bleugui.exports.change_summary import Tile, effort_tile, findings_tile, headline, score_tile
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import (
    STRETCH,
    bold,
    button,
    card,
    chip,
    choice,
    column,
    label,
    offer,
    row,
    unframed,
    zoomed,
)
from bleugui.gui.widgets.panel import Panel
from bleugui.gui.widgets.text_page import TextPage, VerdictLabel, set_text_font
from bleugui.presentation.coverage import not_checked
from bleugui.progress import Progress
from bleugui.wording import plain

_AT_ONCE = 40  # sentences. Laying out more would stall the window.
_NOTHING = {
    Shown.CHANGED: "No segment has changed.",
    Shown.FIXED: "No finding was fixed.",
    Shown.REMAINING: "No finding remains.",
    Shown.NEW: "No finding is new.",
}


class _TileView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._labels = label(look="muted"), label(), label(look="muted", wrap=True)
        self._labels[1].setFont(bold(zoomed(self.font(), 5)))
        self.setLayout(column(*self._labels, STRETCH, margin=10, spacing=1))

    def present(self, tile: Tile) -> None:
        for own, text in zip(self._labels, tile, strict=True):
            own.setText(text)
        self.setAccessibleName(f"{tile.title}: {tile.figure}. {tile.detail}")


def _worked_out(
    results: Results, key: str, step: VersionStep, progress: Progress
) -> tuple[Changes, Listing] | InputError:
    try:
        changes = changes_in(side_by_side(results, key, step, progress), progress)
    except InputError as error:  # the other files may have changed since that round
        return error
    return changes, Listing(changes)


class ChangesPage(Panel):
    hint = "Click a segment's number to review it"
    export_asked = Signal()

    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state, follows_moves=True)
        self.verdict = VerdictLabel("changes")
        self.system, self.step = choice("The vendor whose changes are shown"), choice("Which versions are compared")
        for box in (self.system, self.step):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(220)
        self.system.currentIndexChanged.connect(lambda: view_state.move(system=self.system.currentData()))
        self.step.currentIndexChanged.connect(self._choose_step)
        self.tiles = [_TileView() for _ in range(3)]
        self.chips = {shown: chip(shown.value, partial(self._list_from, shown, 0)) for shown in Shown}
        self._range = label(look="muted")
        self._back = button("Previous", lambda: self._list_from(self._shown, self._first - _AT_ONCE))
        self._on = button("Next", lambda: self._list_from(self._shown, self._first + _AT_ONCE))
        self.sentences = TextPage("The segments and their changes")
        self.sentences.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.sentences.anchorClicked.connect(self._review)
        self._shown, self._first, self._chosen_step = Shown.CHANGED, 0, ""
        self.subject: tuple[str, VersionStep] | None = None  # the vendor's key, and the versions that are shown
        export = button("Export…", self.export_asked.emit, tip="Save these changes as a web page or a workbook")
        top, tiles = row(self.system, self.step, self.verdict, export, grow=self.verdict, spacing=8), row(spacing=8)
        for tile in self.tiles:
            tiles.addWidget(tile, 1)
        lists, text = row(*self.chips.values(), STRETCH, self._range, self._back, self._on), card(self.sentences)
        self._body = unframed(column(tiles, lists, text, grow=text, spacing=8))
        self.setLayout(layout := column(top, self._body, STRETCH, spacing=8))
        layout.setStretch(1, 1000)
        self.setFocusProxy(self.sentences)

    def _choose_step(self) -> None:
        self._chosen_step = self.step.currentText()
        self.refresh()

    def _list_from(self, shown: Shown, first: int) -> None:
        self._shown, self._first = shown, first
        self.refresh()
        self.sentences.verticalScrollBar().setValue(0)

    def _review(self, url: QUrl) -> None:
        if (results := self.view_state.results) and (place := results.corpus.row_of(int(url.fragment()))) is not None:
            self.view_state.move(place, self.system.currentData())
            self.view_state.turn_to(Page.REVIEW, keep_sentence=True)

    def present(self, results: Results) -> None:
        view_state, pair = self.view_state, results.comparison.pair
        steps = {system.key: own for system in view_state.systems if (own := steps_of(pair.delivery(system.key)))}
        selected = view_state.system.key if view_state.system else None
        offer(self.system, [(pair.column(key).name, key) for key in steps], selected)
        key = self.system.currentData()
        offer(self.step, [(each.title, each.title) for each in steps.get(key, ())], self._chosen_step)
        self.system.setVisible(len(view_state.systems) > 1)
        self.step.setVisible(self.step.count() > 1 or any(each.new for each in steps.get(key, ())))
        step = steps[key][self.step.currentIndex()] if steps else None
        if (subject := (key, step) if step else None) != self.subject:
            self.subject, self._first = subject, 0
            self._body.hide()
            self.verdict.say("", "Comparing…")
        if step and results.context:
            work, show = partial(_worked_out, results, key, step), partial(self._show, step)
            self.work_out((results.comparison, subject), work, show)

    def _show(self, step: VersionStep, answer: tuple[Changes, Listing] | InputError) -> None:
        self._body.setVisible(not isinstance(answer, InputError))
        if isinstance(answer, InputError):
            self.verdict.say("These versions cannot be compared.", str(answer))
            return
        (changes, listing), side = answer, self.view_state.side
        first, rest = headline(changes, self.system.currentText() if step.new else "You", side)
        self.verdict.say(first, " ".join([rest, *corrections_notices(changes)]))
        tiles = score_tile(changes, side), findings_tile(changes), effort_tile(changes)
        for view, tile in zip(self.tiles, tiles, strict=True):
            view.present(tile)
        self.tiles[0].setVisible(self.view_state.is_scored)
        for shown, own in self.chips.items():
            own.setText(f"{shown.value}   {len(listing.findings.get(shown, changes.rows)):,}")
            own.setChecked(shown is self._shown)
        self._show_sentences(listing)

    def _show_sentences(self, listing: Listing) -> None:
        rows, colours = listing.rows(self._shown), self.view_state.colours
        self._first = first = self._first if self._first < len(rows) else 0
        last = min(first + _AT_ONCE, len(rows))
        self._range.setText(f"Segments {first + 1:,} to {last:,} of {len(rows):,}")
        self._back.setEnabled(first > 0)
        self._on.setEnabled(last < len(rows))
        for part in (self._range, self._back, self._on):
            part.setVisible(len(rows) > _AT_ONCE)
        set_text_font(self.sentences, zoomed(self.font(), self.view_state.zoom + 0.5))
        results = self.view_state.results
        gaps = not_checked(results) if results and self._shown is not Shown.CHANGED else []
        nothing = f'<p style="color:{colours.muted};margin:12px;">{plain(" ".join([_NOTHING[self._shown], *gaps]))}</p>'
        self.sentences.show_html(listing.html(rows[first:last], self._shown, colours) if rows else nothing)
