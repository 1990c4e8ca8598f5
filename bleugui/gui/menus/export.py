"""The Export menu."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.study import study_of
from bleugui.exports.change_report import write_step
from bleugui.exports.decision_page import write_decision
from bleugui.exports.mqm_table import write_mqm_table
from bleugui.exports.packs import write_packs
from bleugui.exports.writing import REPORT_SUFFIXES, write_lines, write_normalized, write_report
from bleugui.files import write_atomically
from bleugui.gui.actions import command, keep_up, show_if, submenu
from bleugui.gui.controllers.corrections import Corrections
from bleugui.gui.controllers.exporter import Exporter
from bleugui.gui.pages.charts import CHART_TITLES
from bleugui.gui.pages.workspace import Workspace
from bleugui.gui.pictures import chart_image, png_bytes
from bleugui.gui.view_state import Page
from bleugui.gui.widgets.makers import literal
from bleugui.presentation.charts import Frame
from bleugui.presentation.entry import table_of
from bleugui.presentation.overview import overview_of_study
from bleugui.presentation.scoreboard import fields_of
from bleugui.presentation.table import Table, as_markdown, as_tsv
from bleugui.progress import Progress

_CHART_WIDTH = 680


def _pdf(pairs: Iterable[Results]) -> bytes:
    from bleugui.gui.pdf import report_pdf

    return report_pdf(pairs)


def _write_decision(results: Results, path: Path, progress: Progress, known: Sequence[Comparison]) -> None:
    from bleugui.gui.pdf import decision_pdf

    project = results.comparison.project
    overview = overview_of_study(project, study_of(results, known, progress))
    write_decision(overview, path, decision_pdf, project.input_paths)


class ExportMenu(QMenu):
    def __init__(self, workspace: Workspace, exporter: Exporter, corrections: Corrections, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._exporter, self._view_state = workspace, exporter, workspace.view_state
        self._document = workspace.view_state.document
        tip = "The verdict, how sure it is, and the risks"
        self.decision = command(self, "One-page &decision…", "Alt+Shift+D", self._decide, tip, "export_decision")
        for text, keys, kind, suffix in (
            ("&Report as a web page…", "Ctrl+Shift+W", "Web page", "html"),
            ("Report as &PDF…", "Ctrl+P", "PDF", "pdf"),
            ("E&xcel workbook…", "Ctrl+Shift+X", "Excel", "xlsx"),
        ):
            command(self, text, keys, partial(self._report, kind, suffix), name=f"export_{suffix}")

        tip = "A workbook each, with the findings in their deliveries and nothing about the others"
        self.packs = command(
            self, "A list of findings for each &vendor…", "Ctrl+Shift+V", self._pack, tip, "export_packs"
        )
        tip = "What the Changes page shows, as a web page or a workbook"
        self._changes = command(self, "The chan&ges…", "Alt+Shift+G", self._export_changes, tip, "export_changes")
        workspace.changes.export_asked.connect(self._export_changes)
        self.addSeparator()
        self._corrected = command(self, "", "Ctrl+Shift+E", corrections.save_file, name="export_corrected")
        tip = "Copies under their own names, in a folder of your choice"
        self._all_corrected = command(
            self, "Save &all corrected files…", "Alt+Shift+E", corrections.save_all, tip, "export_all_corrected"
        )
        self.addSeparator()
        more = submenu(self, "&More")
        command(more, "Corrected text as a plain &table…", "Alt+Shift+T", corrections.save_table, name="export_table")
        table = partial(exporter.export, "Export the errors", "mqm.tsv", "TSV (*.tsv)", write_mqm_table)
        tip = "The segments that were read, with their errors, in Google's layout"
        self._mqm = command(more, "The errors as an M&QM table…", "Alt+Shift+Q", table, tip, "export_mqm")
        command(more, "The &segments shown…", "Ctrl+Shift+B", self._export_rows, name="export_rows")
        texts = partial(exporter.export_to_folder, "A folder for the normalized texts", write_normalized)
        tsv, markdown = partial(self._copy, as_tsv), partial(self._copy, as_markdown)
        self._for_scores = [
            command(more, "The &normalized texts…", "Ctrl+Shift+T", texts, name="export_normalized"),
            command(more, "Copy the scoreboard for a sprea&dsheet", "Ctrl+B", tsv, name="copy_tsv"),
            command(more, "Copy the scoreboard as &Markdown", "Ctrl+Shift+D", markdown, name="copy_markdown"),
        ]
        self._chart = submenu(more, "A c&hart as PNG or SVG")
        for number, title in enumerate(CHART_TITLES, 1):
            export = partial(self._export_chart, title)
            command(self._chart, f"{title}…", f"Ctrl+Shift+P, {number}", export, name=f"export_chart_{title.lower()}")
        keep_up(self._present, self._view_state.turned, self._view_state.changed, self._view_state.moved)

    def _present(self) -> None:
        system = self._view_state.system
        project, results = self._document.project, self._view_state.results
        has_rivals = Page.DECISION in self._view_state.pages
        for action in self.actions():
            action.setEnabled(system is not None)
        show_if(has_rivals, self.decision)
        show_if(has_rivals or (results and len(results.corpus.documents) > 1), self._all_corrected)
        show_if(self._view_state.page is Page.CHANGES, self._changes)
        show_if(any(each.review for each in project.pair.deliveries), self._mqm)
        show_if(self._view_state.is_scored, *self._for_scores)
        show_if(self._workspace.scores.charts.drawings(), self._chart)
        self.packs.setText("A list of findings for each &vendor…" if has_rivals else "A &list of the findings…")
        self._corrected.setText(
            f"Save &corrected file of {literal(system.name)}…" if system else "Save &corrected file…"
        )

    def _decide(self) -> None:
        write = partial(_write_decision, known=self._document.pairs.comparisons)
        self._exporter.export("One-page decision", "decision.pdf", "PDF (*.pdf);;Web page (*.html)", write)

    def _report(self, kind: str, suffix: str) -> None:
        write = partial(write_report, pdf=_pdf, known=self._document.pairs.comparisons)
        self._exporter.export("Export", f"comparison.{suffix}", f"{kind} (*.{suffix})", write, REPORT_SUFFIXES)

    def _export_changes(self) -> None:
        if subject := self._workspace.changes.subject:
            kinds = "Web page (*.html);;Excel (*.xlsx)"
            self._exporter.export("Export the changes", "changes.html", kinds, partial(write_step, *subject))

    def _pack(self) -> None:
        write = partial(write_packs, known=self._document.pairs.comparisons)
        self._exporter.export_to_folder("A folder for the vendors' lists", write)

    def _copy(self, spell: Callable[[Table], str]) -> None:
        if self._view_state.results:
            order = [line.key for line in self._workspace.scores.board.figures.lines]
            entries = sorted(self._view_state.entries(), key=lambda entry: order.index(entry.system.key))
            QApplication.clipboard().setText(spell(table_of(fields_of(self._view_state.results), entries)))
            self._view_state.document.announced.emit("The scoreboard is on the clipboard.")

    def _export_rows(self) -> None:
        if results := self._view_state.results:
            write = partial(write_lines, results.corpus.lines[self._view_state.rows].tolist(), self._view_state.side)
            self._exporter.export("Export the segments shown", "segments.xlsx", "Excel (*.xlsx);;TSV (*.tsv)", write)

    def _export_chart(self, title: str) -> None:
        if draw := self._workspace.scores.charts.drawings().get(title):
            chart = draw(Frame(_CHART_WIDTH, font=self.font().family()))

            def write(results: Results, path: Path, _: Progress) -> None:
                data = chart.svg.encode() if path.suffix.lower() == ".svg" else png_bytes(chart_image(chart))
                write_atomically(path, data, results.comparison.project.input_paths)

            self._exporter.export("Save the chart", f"{chart.title.lower()}.png", "PNG (*.png);;SVG (*.svg)", write)
