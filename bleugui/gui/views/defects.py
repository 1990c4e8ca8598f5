"""The quote score in full, and the defects by system and kind."""

from functools import partial

from bleugui.comparison.audit import describe_habits
from bleugui.comparison.comparison import Comparison
from bleugui.comparison.selection import Filter
from bleugui.gui.figures import Item, Line
from bleugui.gui.lens import Lens
from bleugui.gui.panel import Panel
from bleugui.gui.reviewer import Reviewer
from bleugui.gui.tables import FigureTable
from bleugui.gui.widgets import button, card, column, label, literal, row
from bleugui.quotes.defects import Kind
from bleugui.reports.drawing import shortened
from bleugui.reports.entry import SYSTEM, Entry, Field
from bleugui.reports.quote_table import kind_fields, score_fields

_SHORT_TITLES = {"mismatched_pair": "Mismatched", "f1": "F1 %"}  # so that the table fits a small screen


class DefectsView(Panel):
    def __init__(self, lens: Lens) -> None:
        super().__init__(lens, follows_moves=True)
        reviewer = Reviewer(lens, self)
        self.table = FigureTable("defects", "Quote scores, and defects by kind")
        self.table.follow_system(lens)
        self.audit = label(look="muted")
        self.audit.setMinimumWidth(1)
        self._fix_kind = button("Fix this kind", lambda: reviewer.fix_all(lens.system, lens.selection.kind), "link")
        self._fix_all = button("Fix all", lambda: reviewer.fix_all(lens.system), "link")
        footer = row(self.audit, self._fix_kind, self._fix_all)
        footer.setStretch(0, 1)
        footer.setContentsMargins(6, 0, 0, 0)
        self.setLayout(column(card(self.table, footer)))

    def _item(self, field: Field, entry: Entry) -> Item:
        value, colours = field.value(entry), self.lens.colours
        if field.key not in tuple(Kind):
            return Item(value)
        if not value or not isinstance(value, int):
            return Item(value, ink=colours.muted)
        show = partial(self.lens.show_only, filter=Filter.DEFECTS, system=entry.system.key, kind=Kind(field.key))
        return Item(value, "Click for these sentences.", colours.accent, bold=True, action=show)

    def present(self, comparison: Comparison) -> None:
        fields = [SYSTEM, *score_fields(bool(comparison.corpus.references)), *kind_fields()]
        lines = [Line(each.system.key, [self._item(field, each) for field in fields]) for each in self.lens.entries()]
        self.table.fill([(_SHORT_TITLES.get(field.key, field.title), field.meaning) for field in fields], lines)
        audits = zip(comparison.corpus.references, comparison.habits, strict=False)
        remarks = [f"{reference.name}: {describe_habits(habits)}." for reference, habits in audits]
        if not (comparison.style and comparison.style.apostrophe):
            remarks.append("To check apostrophes too, set the language under Style.")
        self.audit.setText("  ".join(remarks))
        system, kind = self.lens.system, self.lens.selection.kind
        name = literal(shortened(system.name, 150)) if system else ""
        self._fix_kind.setText(f"Fix “{kind.label.lower() if kind else ''}” in {name}")
        self._fix_kind.setVisible(bool(system and kind))
        self._fix_all.setText(f"Fix all in {name}")
        self._fix_all.setVisible(system is not None)
