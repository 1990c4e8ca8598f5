"""The two parts of the quote score, and the defects by system and kind."""

from functools import partial

from bleugui.analysis.filters import Filter
from bleugui.analysis.results import Results
from bleugui.checks.warnings.reference_marks import describe_habits
from bleugui.gui.controllers.fixing import fix_all, fix_filtered_kind
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.figure_table import FigureTable, Item, Line
from bleugui.gui.widgets.makers import button, card, column, label, literal, row
from bleugui.gui.widgets.panel import Panel
from bleugui.presentation.drawing import shortened
from bleugui.presentation.entry import SYSTEM, Field, ScoreEntry
from bleugui.presentation.quote_table import AGREEMENT_PARTS, kind_fields
from bleugui.quotes.kinds import KINDS


class DefectsView(Panel):
    def __init__(self, view_state: ViewState) -> None:
        super().__init__(view_state, follows_moves=True)
        self.table = FigureTable("defects", "Quote scores, and faulty marks by kind")
        self.table.follow_system(view_state)
        self.habits = label(look="muted", wrap=True)
        self._fix_kind = button("Fix this kind", partial(fix_filtered_kind, view_state, self), "link")
        self._fix_all = button("Fix all", lambda: fix_all(view_state, self, view_state.system), "link")
        footer = row(self.habits, self._fix_kind, self._fix_all, grow=self.habits, margin=(6, 0, 0, 0))
        self.setLayout(column(card(self.table, footer)))

    def _item(self, field: Field, entry: ScoreEntry) -> Item:
        value, colours = field.value(entry), self.view_state.colours
        if (kind := next((kind for kind in KINDS if kind.id == field.key), None)) is None:
            return Item(value)
        if not value or not isinstance(value, int):
            return Item(value, ink=colours.muted)
        show = partial(self.view_state.show_only, filter=Filter.QUOTE_DEFECTS, system=entry.system.key, kind=kind)
        return Item(value, "Click for these segments.", colours.accent, bold=True, action=show)

    def present(self, results: Results) -> None:
        entries = self.view_state.entries()
        fields = [SYSTEM, *AGREEMENT_PARTS, *kind_fields(entries)]
        lines = [Line(each.system.key, [self._item(field, each) for field in fields]) for each in entries]
        self.table.fill([(field.title, field.meaning) for field in fields], lines)
        described = zip(results.corpus.references, results.habits or (), strict=False)
        sentences = ["These are single marks: a wrong pair is two of them, and one finding."]
        sentences += (f"{reference.name}: {describe_habits(habits)}." for reference, habits in described)
        if not (results.style and results.style.apostrophe):
            sentences.append("To check apostrophes too, choose a language under Settings > Language and style.")
        self.habits.setText("  ".join(sentences))
        system, kind = self.view_state.system, self.view_state.selection.kind
        name = literal(shortened(system.name, 150)) if system else ""
        self._fix_kind.setText(f"Fix “{kind.label.lower() if kind else ''}” in {name}…")
        self._fix_kind.setVisible(bool(system and kind))
        self._fix_all.setText(f"Fix all in {name}…")
        self._fix_all.setVisible(system is not None)
