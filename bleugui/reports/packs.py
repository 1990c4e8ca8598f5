"""A workbook for each vendor: what to correct in their own delivery, and nothing about anyone else."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from datetime import date
from pathlib import Path

from bleugui.comparison.comparison import Comparison
from bleugui.comparison.editing import grouped
from bleugui.corpus import Column
from bleugui.files import safe_name, unused_path, write_atomically
from bleugui.progress import SILENT, Progress
from bleugui.quotes.defects import Defect, Kind
from bleugui.reports.defect_list import DEFECT_HEADERS, defect_row
from bleugui.reports.sheets import Book, Written
from bleugui.reports.table import Cell
from bleugui.wording import counted, listed

_HABITUAL = (Kind.WRONG_STYLE, Kind.NESTING, Kind.SPACING, Kind.APOSTROPHE, Kind.ESCAPED)
_HABIT = 5  # times
_ERRORS, _HABITS, _HINTS = "Errors", "Habits", "Hints"
Finding = tuple[int, list[Defect]]  # a row, and one defect or a pair's two


def _as_delivered(comparison: Comparison, progress: Progress) -> Comparison:
    """A vendor answers for what they sent, whatever the reviewer has mended since."""
    project = comparison.project
    for key, review in project.reviews.items():
        unedited = {line: replace(remark, edit=None) for line, remark in review.remarks.items()}
        project = project.reviewed(key, review.changed(unedited))
    delivered = Comparison(project, comparison, progress)
    delivered.diagnose(progress)
    return delivered


def _findings_by_cause(comparison: Comparison, system: Column, progress: Progress) -> dict[Hashable, list[Finding]]:
    findings, causes = comparison.findings[system.key], defaultdict[Hashable, list[Finding]](list)
    for row in findings.checked.defects:
        progress.check_in()
        for group in grouped(comparison, system, row):
            if defects := [defect for at, defect in group if at == row and not findings.is_dismissed(row, defect)]:
                kind = defects[0].kind
                family = comparison.marks(system, row)[defects[0].mark].family if kind in _HABITUAL else None
                causes[kind, family].append((row, defects))
    return causes


def vendor_pack(comparison: Comparison, system: Column, progress: Progress = SILENT) -> Written:
    sheets: dict[str, list[Finding]] = {_ERRORS: [], _HABITS: [], _HINTS: []}
    summary: list[list[Cell]] = []
    for found in _findings_by_cause(comparison, system, progress).values():
        kind, defects = found[0][1][0].kind, [defect for _, group in found for defect in group]
        sheet = _HINTS if kind is Kind.ADDED else _HABITS if kind in _HABITUAL and len(found) >= _HABIT else _ERRORS
        sheets[sheet] += found
        [(commonest, _)] = Counter(defect.message for defect in defects).most_common(1)
        words = commonest if kind in _HABITUAL else kind.meaning
        words += " This recurs, so one change to your process should cure it." if sheet == _HABITS else ""
        rows = dict.fromkeys(row for row, _ in found)
        lines = ", ".join(str(comparison.corpus.line(row)) for row in list(rows)[:5]) + (", …" if len(rows) > 5 else "")
        summary.append([kind.label, words, len(defects), len(rows), lines, sheet])
    summary.sort(key=lambda row: list(sheets).index(str(row[-1])))
    style = comparison.style
    preface = [
        f"Quotation marks in the delivery of {system.name}",
        f"{counted(len(comparison.corpus), 'segment')} were checked{'' if summary else ', and no defect was found'}.",
        f"File: {system.short_file}, checked on {date.today().isoformat()}.",
        "“Errors” lists single slips, “Habits” what recurs, and “Hints” what may well be right.",
        *([f"Expected style: {style.description}"] if style else []),
    ]
    book = Book(progress)
    book.sheet("Summary", ["Finding", "What it is", "Marks", "Segments", "First lines", "Sheet"], summary, preface)
    for name, found in sheets.items():
        if found or name == _ERRORS:
            ordered = sorted(found, key=lambda finding: (finding[0], finding[1][0].start))
            parts = (ordered[chunk] for chunk in progress.chunks(len(ordered), 100))
            book.sheet(name, DEFECT_HEADERS, [defect_row(comparison, system, *each) for part in parts for each in part])
    return book.finish()


def _indiscretions(comparison: Comparison, system: Column) -> list[str]:
    remarks = comparison.project.review_of(system.key).remarks.values()
    notes = " ".join(note for remark in remarks for note in remark.notes.values())
    others = [other.name for other in comparison.corpus.systems if other is not system]
    named = [name for name in others if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", notes)]
    return [f"Your notes for {system.name} mention {listed(named)}: read them before you send it."] if named else []


def write_packs(comparison: Comparison, folder: Path, progress: Progress = SILENT) -> list[str]:
    """Returns what the user should know. An earlier pack is never replaced: it may hold the vendor's answers."""
    delivered, remarks = _as_delivered(comparison, progress), list[str]()
    renamed: list[str] = []
    for index, system in enumerate(delivered.systems):
        pack = vendor_pack(delivered, system, progress.part(index, len(delivered.systems)))
        path = unused_path(wanted := folder / f"{safe_name(system.name)}.xlsx")
        write_atomically(path, pack.data, parents=True)
        renamed += [path.name] if path != wanted else []
        remarks += [f"{system.name}: {remark}" for remark in pack.remarks] + _indiscretions(delivered, system)
    return remarks + ([f"Earlier lists were kept, so the new ones are {listed(renamed, most=3)}."] if renamed else [])
