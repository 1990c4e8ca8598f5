"""Writing results to files. Each function returns what the user should know about the result."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.study import results_by_pair
from bleugui.errors import OutputError
from bleugui.exports.sheets import Written, workbook
from bleugui.exports.workbook import comparison_workbook, segment_sheet
from bleugui.files import refuse_to_overwrite, safe_name, unused_path, write_atomically
from bleugui.model.sides import Side
from bleugui.presentation.marked_text import MarkedText
from bleugui.presentation.table import Table, as_tsv
from bleugui.progress import Progress
from bleugui.quotes.normalize import normalize_all

REPORT_SUFFIXES = (".html", ".htm", ".pdf", ".xlsx")


def _write(results: Results, path: Path, written: Written) -> Sequence[str]:
    write_atomically(path, written.data, results.comparison.project.input_paths)
    return written.warnings


def write_report(
    results: Results,
    path: Path,
    progress: Progress,
    pdf: Callable[[Iterable[Results]], bytes] | None = None,
    known: Sequence[Comparison] = (),
) -> Sequence[str]:
    """It covers all language pairs. PDF needs Qt, so its maker is passed in."""
    refuse_to_overwrite(path, results.comparison.project.input_paths)
    suffix = path.suffix.lower()
    if suffix not in REPORT_SUFFIXES:
        raise OutputError(f"{path}: a report's name must end in .html, .pdf or .xlsx.")
    pairs = (own.complete(share) for own, share in results_by_pair(results, known, progress.part(0, 2)))
    if suffix == ".xlsx":
        return _write(results, path, comparison_workbook(pairs, progress.part(1, 2)))
    if suffix == ".pdf" and pdf:
        return _write(results, path, Written(pdf(pairs)))
    from bleugui.exports.page import report_html

    return _write(results, path, Written(report_html(pairs).encode("utf-8", "replace")))


def write_lines(lines: Sequence[int], side: Side, results: Results, path: Path, progress: Progress) -> Sequence[str]:
    results = results.with_quote_findings(progress)
    rows = [row for row in map(results.corpus.row_of, lines) if row is not None]
    sheet = segment_sheet(results, rows, side, progress)
    if path.suffix.lower() == ".xlsx":
        return _write(results, path, workbook({"Segments": sheet}, progress))
    cells = [[cell.text if isinstance(cell, MarkedText) else cell for cell in row] for row in sheet.rows]
    return _write(results, path, Written(as_tsv(Table(sheet.headers, cells)).encode("utf-8-sig", "replace")))


def write_normalized(results: Results, folder: Path, progress: Progress) -> Sequence[str]:
    """The texts as they were scored, a file each, so that any other scorer can check the figures."""
    columns = (*results.corpus.references, *results.systems)
    for index, column in enumerate(columns):
        progress.report(index / len(columns))
        lines = (
            segment.replace("\n", " ") + "\n"
            for segment in normalize_all(column.segments, results.comparison.settings.rules)
        )
        path = unused_path(folder / f"{safe_name(column.name)}.normalized.txt")
        write_atomically(path, "".join(lines).encode("utf-8", "replace"), parents=True)
    return ()
