"""A workbook for each vendor: what to correct in their own deliveries, and nothing about anyone else."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.study import results_by_pair
from bleugui.exports.defect_list import DEFECT_HEADERS
from bleugui.exports.pack_part import COUNT_HEADERS, REPLY_HEADERS, SHEETS, SUMMARY_HEADERS, Part, Rows
from bleugui.exports.sheets import Sheet, Written, workbook
from bleugui.files import safe_name, unused_path, write_atomically
from bleugui.formats.tables.replies import AGREE, ANSWER, COMMENT, DISAGREE, ID
from bleugui.presentation.scorecard import CATEGORY_HEADERS, category_table, contract_terms, explanation, headline
from bleugui.progress import SILENT, Progress
from bleugui.wording import listed

TITLE = "Findings in the delivery of {vendor}"
_HOW_TO_REPLY = (
    f"To reply, fill in “{ANSWER}” and “{COMMENT}” at the end of a row, and send this file back. You may sort the "
    f"rows, but leave “{ID}” as it is. Send corrections as a file of their own. It needs only the segments that you "
    "changed, each with its segment id or its source text."
)
_KEY = (
    "“Findings” need a look one by one, those under “Recurring” have one cure, and “Hints” may well be right. "
    "The status is “open” if only a program found it, “confirmed” if the reviewer agrees, "
    "and “fixed” if the reviewer has corrected it in their copy."
)
_COUNTING = "A wrong pair of marks is one finding, and so is each error that the reviewer marked."


def _workbook(vendor: str, parts: Sequence[Part], names_languages: bool, progress: Progress) -> Written:
    """With several languages, each row and each remark starts with its own."""
    first = ["Language"] if names_languages else []

    def rows(of: Callable[[Part], Rows]) -> Rows:
        return [[part.language, *row] if names_languages else row for part in parts for row in of(part)]

    def remarks(of: Callable[[Part], Iterable[str]]) -> list[str]:
        if names_languages:
            return [f"{part.language}: {' '.join(of(part))}" for part in parts]
        return [line for part in parts for line in of(part)]

    preface = [TITLE.format(vendor=vendor), *remarks(Part.above_summary), _KEY, _HOW_TO_REPLY]
    sheets = {"Summary": Sheet([*first, *SUMMARY_HEADERS], rows(lambda part: part.summary), preface)}
    if any(part.scorecard.is_official for part in parts):
        told = remarks(lambda part: [f"{headline(part.scorecard)}.", *explanation(part.scorecard)])
        preface = [f"MQM scorecard of {vendor}", *told, contract_terms(parts[0].scorecard.contract)]
        errors = rows(lambda part: category_table(part.scorecard).rows)
        sheets["Scorecard"] = Sheet([*first, *CATEGORY_HEADERS], errors, preface)
    skipped = 0 if any(part.has_documents for part in parts) else 1  # a lone file is named in the summary
    headers = [*first, *("File", *DEFECT_HEADERS, *REPLY_HEADERS)[skipped:]]
    for name in SHEETS:
        if found := rows(lambda part: [row[skipped:] for row in part.rows(name, progress)]):  # noqa: B023
            sheets[name] = Sheet(headers, found, hide_empty=True, asked={ANSWER: (AGREE, DISAGREE), COMMENT: ()})
    preface = ["Findings by severity"] * names_languages + [*remarks(Part.above_counts), _COUNTING]
    sheets["Counts"] = Sheet([*first, *COUNT_HEADERS], rows(Part.counts), preface)
    return workbook(sheets, progress)


def write_packs(
    results: Results, folder: Path, progress: Progress = SILENT, known: Sequence[Comparison] = ()
) -> list[str]:
    """Returns what the user should know. An earlier pack is never replaced: it may hold the vendor's answers."""
    by_vendor, warnings, renamed = defaultdict[str, list[Part]](list), list[str](), list[str]()
    for own, share in results_by_pair(results, known, progress.part(0, 2)):
        checked = own.with_findings(share).with_first_attempts(share)
        for system in checked.systems:
            by_vendor[system.name].append(Part(checked, system, share))
    names_languages = len(results.comparison.project.pairs) > 1
    for index, (vendor, parts) in enumerate(by_vendor.items()):
        progress.part(1, 2).report(index / len(by_vendor))
        written = _workbook(vendor, parts, names_languages, progress)
        path = unused_path(wanted := folder / f"{safe_name(vendor)}.xlsx")
        write_atomically(path, written.data, parents=True)
        renamed += [path.name] if path != wanted else []
        warnings += [f"{vendor}: {warning}" for warning in written.warnings]
        for part in parts:
            warnings += [f"{part.language}: {warning}" if names_languages else warning for warning in part.warnings()]
    return warnings + ([f"Earlier lists were kept, so the new ones are {listed(renamed, most=3)}."] if renamed else [])
