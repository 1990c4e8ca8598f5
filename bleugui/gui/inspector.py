"""The selected sentence in detail, a line per file."""

from PySide6.QtCore import Qt

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.highlights import Highlight, show
from bleugui.corpus import Column, Role
from bleugui.gui.grid.view import zoomed
from bleugui.gui.lens import Lens
from bleugui.gui.panel import Panel
from bleugui.gui.widgets import STRETCH, Page, card, column, label, row, tab_bar, tooltip
from bleugui.reports.drawing import shortened
from bleugui.reports.markup import is_right_to_left, marked, plain
from bleugui.reports.sentence import differences_html, match_style, matches_html, sentence_scores

_QUOTES, _DIFFERENCES, _MATCHES = range(3)


def _with_tooltip(spot: Highlight, markup: str) -> str:
    return markup.replace("<span ", f'<span title="{plain(tooltip(*spot.explanation))}" ', 1)


class Inspector(Panel):
    def __init__(self, lens: Lens) -> None:
        super().__init__(lens, follows_moves=True)
        self.title = label()
        self.title.setStyleSheet("font-weight: bold; padding-left: 6px;")
        self.tabs = tab_bar("Details of the sentence", ["Quotes", "Word differences", "Matched n-grams"])
        self.tabs.currentChanged.connect(self.refresh)
        self._key = label(look="muted")
        self._key.setTextFormat(Qt.TextFormat.RichText)
        self._key.setMinimumWidth(1)
        self.page = Page("The selected sentence")
        self.page.setObjectName("inspector")
        self._shown: tuple[int | None, Column | None] = None, None
        self.heading = row(self.title, self.tabs, STRETCH, self._key)
        self.setLayout(column(card(self.heading, self.page)))

    def present(self, comparison: Comparison) -> None:
        lens, current = self.lens, self.lens.row
        self.page.document().setDefaultFont(zoomed(self.font(), lens.zoom))
        self._key.setText(self._legend(comparison))
        if current is None:
            self.title.setText("No sentence")
            self.page.show_html("")
            return
        corpus = comparison.corpus
        self.title.setText(f"Sentence {corpus.line(current):,}")
        # The chosen system comes right under the reference, where their marks can be compared.
        systems = sorted(lens.systems, key=lambda system: system is not lens.system)
        files = [*filter(None, [corpus.source]), *corpus.references, *systems]
        lines = "".join(self._line(comparison, file, current) for file in files)
        shown = current, lens.system
        self.page.show_html(
            f'<table width="100%" cellpadding="2">{lines}</table>', keep_place=shown == self._shown
        )
        self._shown = shown

    def _legend(self, comparison: Comparison) -> str:
        colours, side = self.lens.colours, "normalized" if self.lens.normalized else "as delivered"
        if not comparison.is_scored:
            return ""
        if self.tabs.currentIndex() == _DIFFERENCES:
            dropped = f'<s style="color:{colours.bad}">only in the reference</s>'
            return (
                f'{dropped} · <u style="color:{colours.good}"><b>only in the output</b></u> · {side} &nbsp;'
            )
        if self.tabs.currentIndex() == _MATCHES:
            names = enumerate(["none", "&nbsp;1&nbsp;", "&nbsp;2&nbsp;", "&nbsp;3&nbsp;", "&nbsp;4&nbsp;"])
            swatches = " ".join(
                f'<span style="{match_style(order, colours)}">{name}</span>' for order, name in names
            )
            return f"Longest match: {swatches} · {side} &nbsp;"
        return "Sentence BLEU: as delivered → normalized &nbsp;"

    def _text(self, comparison: Comparison, file: Column, current: int) -> str:
        lens, tab = self.lens, self.tabs.currentIndex()
        if tab == _QUOTES or file.role is not Role.SYSTEM or not comparison.is_scored:
            shown = show(comparison, file, current, lens.normalized and tab != _QUOTES)
            return marked(shown, lens.colours, _with_tooltip)
        render = differences_html if tab == _DIFFERENCES else matches_html
        return render(comparison, file, current, lens.normalized, lens.colours)

    def _line(self, comparison: Comparison, file: Column, current: int) -> str:
        colours, chosen = self.lens.colours, file is self.lens.system
        name = plain(shortened(file.title, 170))
        look = f"color:{colours.ink};font-weight:bold;" if chosen else f"color:{colours.muted};"
        direction = (
            "rtl" if is_right_to_left(file.segments[current : current + 1] + file.segments[:5]) else "ltr"
        )
        return (
            f'<tr><td style="white-space:pre;padding-right:14px;{look}">{name}</td>'
            f'<td width="100%"><div dir="{direction}">{self._text(comparison, file, current)}</div></td>'
            f'<td align="right" style="white-space:pre;padding-left:10px;color:{colours.muted};">'
            f"{sentence_scores(comparison, file, current)}</td></tr>"
        )
