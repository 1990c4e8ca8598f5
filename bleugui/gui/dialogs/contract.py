"""Asking for the contract: the weights, the pass mark and its two rules. One that is given a name is kept."""

from dataclasses import asdict

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QWidget

from bleugui.errors import BleuguiError
from bleugui.gui.dialogs.base import Dialog, open_dialog
from bleugui.gui.open_project import OpenProject
from bleugui.gui.widgets.makers import STRETCH, button, choice, label, line_edit, offer, row
from bleugui.model.contract import WEIGHTS, Contract, Weights
from bleugui.presentation.scorecard import contract_terms
from bleugui.storage.contracts import keep_contracts, kept_contracts

_USUAL_PASS_MARK = 98
_WEIGHTS = [("Standard MQM", "standard"), ("WMT (Google)", "wmt"), ("My own", "own")]


def _number(name: str, most: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(maximum=most)
    box.setAccessibleName(name)
    return box


class ContractDialog(Dialog):
    def __init__(self, contract: Contract, parent: QWidget) -> None:
        super().__init__(parent, "Contract", "Use this contract")
        self._kept = kept_contracts()
        self.kept, self.weights = choice("A contract that you have kept"), choice("The weights", _WEIGHTS)
        self.points = {name: _number(f"Points if {name}", 10_000) for name in ("minor", "major", "critical")}
        self.has_mark, self.mark = QCheckBox("&Pass mark"), _number("The pass mark", 100)
        self.critical = QCheckBox("One &critical error fails the text")
        self.repeats = QCheckBox("A &repeated error counts once")
        self.name = line_edit("The contract's name", "A name, if you want to use it again")
        self._terms, self._forget = label(look="muted", wrap=True), button("Forget it", self._forget_chosen, "link")
        self._terms.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._form = form = QFormLayout()
        form.addRow("Kept contracts", row(self.kept, self._forget, STRETCH))
        form.addRow("&Weights", self.weights)
        form.addRow("Points", row(*(part for name, box in self.points.items() for part in (label(name), box)), STRETCH))
        form.addRow(self.has_mark, row(self.mark, STRETCH))
        form.addRow("", self.critical)
        form.addRow("", self.repeats)
        form.addRow("&Keep as", self.name)
        self.lay_out(form, self._terms, spacing=10)
        self.mark.setValue(_USUAL_PASS_MARK)
        self._show(contract)
        self.has_mark.setChecked(contract.pass_mark is not None or contract == Contract())
        self._offer_kept(next((name for name, each in self._kept.items() if each == contract), ""))
        self.kept.currentIndexChanged.connect(self._show_chosen)
        self.weights.currentIndexChanged.connect(self._follow)
        for box in (*self.points.values(), self.mark):
            box.valueChanged.connect(self._follow)
        for tick in (self.has_mark, self.critical, self.repeats):
            tick.toggled.connect(self._follow)
        self._follow()
        self.resize(540, self.sizeHint().height())

    @property
    def contract(self) -> Contract:
        own = Weights(**{name: box.value() for name, box in self.points.items()})
        mark = self.mark.value() if self.has_mark.isChecked() else None
        weights = WEIGHTS.get(self.weights.currentData(), own)
        return Contract(weights, mark, self.critical.isChecked(), self.repeats.isChecked())

    def _show_points(self, weights: Weights) -> None:
        for name, box in self.points.items():
            box.setValue(asdict(weights)[name])

    def _show(self, contract: Contract) -> None:
        offer(self.weights, _WEIGHTS, contract.weights.name)
        self._show_points(contract.weights)
        self.has_mark.setChecked(contract.pass_mark is not None)
        if contract.pass_mark is not None:
            self.mark.setValue(contract.pass_mark)
        self.critical.setChecked(contract.critical_fails)
        self.repeats.setChecked(contract.repeats_once)

    def _follow(self) -> None:
        if named := WEIGHTS.get(self.weights.currentData()):
            self._show_points(named)
        for box in self.points.values():
            box.setEnabled(named is None)
        for widget in (self.mark, self.critical):
            widget.setEnabled(self.has_mark.isChecked())
        self._forget.setVisible(bool(self.kept.currentData()))
        self._terms.setText(contract_terms(self.contract))

    def _offer_kept(self, current: str) -> None:
        offer(self.kept, [("Choose…", ""), *((name, name) for name in self._kept)], current)
        self._form.setRowVisible(0, bool(self._kept))

    def _show_chosen(self) -> None:
        if contract := self._kept.get(self.kept.currentData()):
            self._show(contract)
        self._follow()

    def _keep(self, name: str, contract: Contract | None) -> bool:
        """Returns whether it could be stored. `None` forgets the name."""
        try:
            kept = {known: each for known, each in kept_contracts().items() if known.casefold() != name.casefold()}
            keep_contracts(kept := kept | ({name: contract} if contract else {}))
        except BleuguiError as error:
            self._terms.setText(str(error))
            return False
        self._kept = kept
        return True

    def _forget_chosen(self) -> None:
        if self._keep(self.kept.currentData(), None):
            self._offer_kept("")
            self._follow()

    def accept(self) -> None:
        name = " ".join(self.name.text().split())
        if not name or self._keep(name, self.contract):
            super().accept()


def ask_for_contract(document: OpenProject, parent: QWidget) -> None:
    try:
        dialog = ContractDialog(document.project.settings.contract, parent)
    except BleuguiError as error:
        document.refused.emit(error, None)
        return
    open_dialog(dialog, lambda: document.configure(contract=dialog.contract))
