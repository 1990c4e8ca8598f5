"""What Fix all is about to change, kind by kind, and what it leaves."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from bleugui.checks.base import Context
from bleugui.checks.repair import Fix, Repair, with_suggestions
from bleugui.gui.dialogs.base import Dialog
from bleugui.gui.widgets.makers import card, label, row
from bleugui.gui.widgets.text_page import TextPage
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Defect, Kind
from bleugui.model.spans import Span
from bleugui.model.tags import tags_in
from bleugui.presentation.colours import Colours
from bleugui.presentation.highlights import show_alone
from bleugui.presentation.markup import is_right_to_left, marked
from bleugui.presentation.places import short_place
from bleugui.wording import counted, plain, whole_words

_SHOWN = 60  # sentences per kind
_AROUND = 35  # characters on each side of a change
_LONGEST = 240


def _stretch(segment: str, defects: Sequence[Defect]) -> Span:
    """Around the first defect, and as many more as fit."""
    start = min(defect.start for defect in defects)
    end = max(defect.end for defect in defects if defect.start <= start + _LONGEST)
    return Span(*whole_words(segment, start - _AROUND, end + _AROUND))


def extent_of(repair: Repair, system: Column, corpus: Corpus) -> str:
    """Returns "3 sentences of Acme", or in a job "3 sentences of 2 documents"."""
    names = {corpus.document_at(row).name for row in repair.changed} if corpus.documents[1:] else {system.name}
    where = names.pop() if len(names) == 1 else counted(len(names), "document")
    return f"{counted(len(repair.changed), 'segment')} of {where}"


class FixAllDialog(Dialog):
    def __init__(self, system: Column, repair: Repair, context: Context, colours: Colours, parent: QWidget) -> None:
        super().__init__(parent, f"Fix all in {system.name}", "Fix")
        self._system, self._repair, self._corpus, self._colours = system, repair, context.corpus, colours
        self._direction = "rtl" if is_right_to_left(system.segments) else "ltr"
        self._counts = Counter(defect.kind for fix in repair.fixes for defect in fix.defects)
        self._kinds = [kind for kind, _ in self._counts.most_common()]
        self.list = QListWidget()
        self.list.setAccessibleName("The kinds of change. Clear a box to leave that kind as it is")
        self.list.setFixedWidth(230)
        for kind in self._kinds:
            QListWidgetItem(f"{kind.label} ({self._counts[kind]:,})", self.list).setCheckState(Qt.CheckState.Checked)
        if left := sum(map(len, repair.left.values())):
            QListWidgetItem(f"Left for you to decide ({left:,})", self.list)
        self.page = TextPage("The changes of this kind")
        heading = label(f"This will change {extent_of(repair, system, context.corpus)}.", is_bold=True)
        style = f"The style is {context.style.description}. " if context.style else ""
        promise = label(
            f"{style}Tags, placeholders, links, code and locked segments stay as they are. Ctrl+Z undoes it all.",
            "muted",
            wrap=True,
        )
        self.lay_out(heading, promise, row(self.list, card(self.page), spacing=8))
        self.fit(980, 580)
        self.list.currentRowChanged.connect(self._show_kind)
        self.list.itemChanged.connect(self._count_chosen)
        self.list.setCurrentRow(0)
        self._count_chosen()

    @property
    def kinds(self) -> list[Kind]:
        """Those whose box is ticked."""
        ticked = Qt.CheckState.Checked
        return [kind for place, kind in enumerate(self._kinds) if self.list.item(place).checkState() is ticked]

    @property
    def takes_all(self) -> bool:
        return self.kinds == self._kinds

    def _count_chosen(self) -> None:
        count = sum(self._counts[kind] for kind in self.kinds)
        self.ok.setText(f"Fix {counted(count, 'mark')}")
        self.ok.setEnabled(count > 0)

    def _excerpt(self, row: int, segment: str, span: Span) -> str:
        tags = tags_in(segment, self._corpus.tags_at(self._system, row), self._system.segments[row])
        return f'<div dir="{self._direction}">{marked(show_alone(segment, tags).only([span]), self._colours)}</div>'

    def _line(self, row: int | None, sign: str, body: str) -> str:
        look = f"color:{self._colours.muted};white-space:pre;"
        number, above = ("", 0) if row is None else (plain(short_place(self._corpus, self._system, row)), 9)
        cells = f'<td align="right" style="{look}padding-top:{above}px;">{number}</td><td style="{look}">{sign}</td>'
        return f'<tr>{cells}<td width="100%" style="padding-top:{above}px;">{body}</td></tr>'

    def _change(self, fix: Fix, defects: list[Defect]) -> str:
        span = _stretch(fix.segment, defects)
        inside = [defect for defect in fix.defects if span.start <= defect.start and defect.end <= span.end]
        after = with_suggestions(fix.segment, inside)
        moved = Span(span.start, span.end + len(after) - len(fix.segment))
        was, now = self._excerpt(fix.row, fix.segment, span), self._excerpt(fix.row, after, moved)
        return self._line(fix.row, "", was) + self._line(None, "→", now)

    def _doubt(self, row: int, defects: Sequence[Defect]) -> str:
        segment, reasons = self._repair.text.segments[row], dict.fromkeys(defect.message for defect in defects)
        why = f'<span style="color:{self._colours.muted};">{plain(" ".join(reasons))}</span>'
        shown = self._excerpt(row, segment, _stretch(segment, defects))
        return self._line(row, "", shown) + self._line(None, "", why)

    def _show_kind(self, place: int) -> None:
        if place < len(self._kinds):
            kind = self._kinds[place]
            found = [(fix, own) for fix in self._repair.fixes if (own := [d for d in fix.defects if d.kind is kind])]
            about, total, lines = kind.meaning, len(found), [self._change(*each) for each in found[:_SHOWN]]
        else:
            left = list(self._repair.left.items())
            about = "These have no certain fix, so they stay as they are."
            total, lines = len(left), [self._doubt(*each) for each in left[:_SHOWN]]
        more = f"<p>There are {total - _SHOWN:,} more like these.</p>" if total > _SHOWN else ""
        table = f'<table width="100%" cellpadding="2">{"".join(lines)}</table>'
        self.page.show_html(f"<p><b>{plain(about)}</b></p>{table}{more}", keep_place=False)
