"""Further metrics, and the one that ranks."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from bleugui.gui.actions import command, option, switch
from bleugui.gui.dialogs.base import ask_text
from bleugui.gui.open_project import OpenProject
from bleugui.metrics.base import Metric
from bleugui.metrics.catalog import METRICS
from bleugui.model.settings import DEFAULT_COMET_MODEL


def _title(metric: Metric) -> str:
    return f"Rank by {metric.label} ({metric.needs})" if metric.needs else f"Rank by {metric.label}"


class MetricsMenu(QMenu):
    def __init__(self, document: OpenProject, window: QWidget) -> None:
        super().__init__("&Metric", window)
        self._document, self._window = document, window
        group = QActionGroup(self)
        self._ranking = {
            metric.id: option(
                group,
                command(
                    self,
                    _title(metric),
                    f"F7, {number}",
                    partial(document.configure, rank_by=metric.id),
                    metric.meaning,
                    f"rank_{metric.id}",
                ),
            )
            for number, metric in enumerate(METRICS, 1)
        }
        self.addSeparator()
        self._shown = {
            metric.id: switch(
                self,
                f"Also show {metric.label}",
                f"Shift+F7, {number}",
                partial(self._show, metric),
                metric.meaning,
                f"show_{metric.id}",
            )
            for number, metric in enumerate(METRICS[1:], 2)
        }
        self.addSeparator()
        command(self, "COMET model by &name…", "F7, N", self._name_model)
        command(self, "COMET model from a &checkpoint…", "F7, C", self._pick_checkpoint)
        document.project_changed.connect(self._present)
        self._present()

    def _show(self, metric: Metric, enabled: bool) -> None:
        metrics = self._document.project.settings.metrics
        self._document.configure(metrics=metrics | {metric.id} if enabled else metrics - {metric.id})

    def _use_model(self, model: str) -> None:
        # Leave to download one model is no leave to download another.
        self._document.configure(comet_model=model.strip() or DEFAULT_COMET_MODEL, comet_download=False)

    def _name_model(self) -> None:
        ask_text(self._window, "COMET model", self._document.project.settings.comet_model, self._use_model)

    def _pick_checkpoint(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "COMET checkpoint", "", "Checkpoint (*.ckpt)")[0]:
            self._use_model(name)

    def _present(self) -> None:
        settings = self._document.project.settings
        self._ranking[settings.rank_by].setChecked(True)
        for name, action in self._shown.items():
            action.setChecked(name in settings.metrics)
