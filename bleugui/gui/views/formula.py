"""How this score is made."""

from bleugui.comparison.comparison import Comparison
from bleugui.gui.lens import Lens
from bleugui.gui.panel import Panel
from bleugui.gui.widgets import STRETCH, Page, card, choice, column, label, offer, row
from bleugui.reports.formula import formula_html


class FormulaView(Panel):
    def __init__(self, lens: Lens) -> None:
        super().__init__(lens, follows_moves=True)
        self.page = Page("The BLEU formula of the selected system")
        self._system = choice("The system whose score is explained")
        self._system.setSizeAdjustPolicy(self._system.SizeAdjustPolicy.AdjustToContents)
        self._system.currentIndexChanged.connect(lambda: lens.move(system=self._system.currentData()))
        self._scope = label(look="muted")
        self.setLayout(column(card(row(self._system, self._scope, STRETCH, margin=2), self.page)))

    def present(self, comparison: Comparison) -> None:
        lens, system = self.lens, self.lens.system
        offer(self._system, [(each.name, each.key) for each in lens.systems], system.key if system else None)
        side = "with quotes normalized" if lens.normalized else "as delivered"
        self._scope.setText(side + ("" if lens.scored_rows is None else ", on the filtered sentences"))
        bleu = next((each.bleu.pick(lens.normalized) for each in lens.standings if each.system is system), None)
        self.page.show_html(formula_html(bleu, lens.colours) if bleu else "BLEU needs a reference and an output.")
