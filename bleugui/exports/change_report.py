"""The Changes page as a web page or a workbook."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from bleugui.analysis.changes import Changes, Fate, changes_in
from bleugui.analysis.results import Results
from bleugui.analysis.versions import VersionStep, side_by_side
from bleugui.errors import OutputError
from bleugui.exports.change_listing import Listing, Shown
from bleugui.exports.change_summary import effort_tile, findings_tile, headline, score_tile
from bleugui.exports.defect_list import DEFECT_HEADERS, defect_row
from bleugui.exports.guard import refuse_to_replace_work
from bleugui.exports.sheets import Sheet, Value, Written, workbook
from bleugui.exports.templates import rendered
from bleugui.files import write_atomically
from bleugui.model.sides import Side
from bleugui.presentation.colours import LIGHT
from bleugui.presentation.coverage import not_checked
from bleugui.presentation.overview import pair_title
from bleugui.presentation.places import file_and_line
from bleugui.progress import Progress


def corrections_notices(changes: Changes) -> list[str]:
    """Returns what was said when the newer text was laid over the round before, if it was."""
    old, new = ([each for own in system.documents for each in own.notices] for system in changes.results.systems)
    return list(dict.fromkeys(each.message for each in new if each.code.startswith("corrections_") and each not in old))


def _summary(changes: Changes, who: str) -> list[str]:
    sides = list(Side) if changes.results.significance else [Side.RAW]
    tiles = (*(score_tile(changes, side) for side in sides), findings_tile(changes), effort_tile(changes))
    lines = [" ".join(headline(changes, who, Side.NORMALIZED))]
    lines += (f"{tile.title}: {tile.figure}. {tile.detail.rstrip('.')}." for tile in tiles)
    return [*lines, *corrections_notices(changes), *not_checked(changes.results)]


def _changed_rows(changes: Changes) -> Iterator[list[Value]]:
    corpus, (old, new) = changes.results.corpus, changes.results.systems
    for row in changes.rows:
        name, source = corpus.ids[row] if corpus.ids else "", corpus.source.segments[row] if corpus.source else ""
        yield [*file_and_line(corpus, new, row), name, source, old.segments[row], new.segments[row]]


def _finding_rows(changes: Changes) -> Iterator[list[Value]]:
    for fate in reversed(Fate):
        findings = changes.findings_with(fate)
        for each in changes.to_check(fate):
            file = file_and_line(findings.corpus, findings.system, each.row).file
            yield [fate, file, *defect_row(findings, each).values()]


def _page(changes: Changes, title: str, summary: Sequence[str]) -> Written:
    listing = Listing(changes)
    lists = [(each.value, Markup(listing.html(rows, each, LIGHT))) for each in Shown if (rows := listing.rows(each))]
    html = rendered("changes.html", False, title=title, summary=summary, lists=lists)
    return Written(html.encode("utf-8", "replace"))


def write_changes(
    changes: Changes, title: str, who: str, path: Path, inputs: Sequence[Path], progress: Progress
) -> Sequence[str]:
    """Returns what the user should know about the file."""
    refuse_to_replace_work(path)
    if path.suffix.lower() == ".xlsx":
        headers = ["File", "Line", "Segment id", "Source", "Was", "Now"]
        segments = Sheet(headers, _changed_rows(changes), [title, *_summary(changes, who)])
        findings = Sheet(["Fate", "File", *DEFECT_HEADERS], _finding_rows(changes), hide_empty=True)
        written = workbook({"Changed segments": segments, "Findings": findings}, progress)
    elif path.suffix.lower() in (".html", ".htm"):
        written = _page(changes, title, _summary(changes, who))
    else:
        raise OutputError(f"{path}: the name of a list of changes must end in .html or .xlsx.")
    write_atomically(path, written.data, inputs)
    return written.warnings


def write_step(key: str, step: VersionStep, results: Results, path: Path, progress: Progress) -> Sequence[str]:
    """For two versions of one vendor's text. It says nothing of the others."""
    pair = results.comparison.pair
    changes = changes_in(side_by_side(results.with_style(progress), key, step, progress), progress)
    vendor, versions = pair.column(key).name, step.title.lower() if step.new else "the reviewer's edits"
    title = ", ".join(filter(None, (vendor, pair.name and pair_title(pair), versions)))
    inputs = results.comparison.project.input_paths
    return write_changes(changes, title, vendor if step.new else "The reviewer", path, inputs, progress)
