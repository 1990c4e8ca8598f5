"""The errors and the sound segments that the scorecards are of, as Google's MQM table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from bleugui.analysis.findings import Findings
from bleugui.analysis.results import Results
from bleugui.analysis.scorecard import Error, Scorecard, scorecards_of
from bleugui.errors import OutputError
from bleugui.exports.guard import refuse_to_replace_work
from bleugui.files import write_atomically
from bleugui.formats.mqm import HEADINGS, NO_ERROR, SPOT_CHECK
from bleugui.formats.tables.guard import guarded
from bleugui.grouping import grouped
from bleugui.presentation.overview import pair_title
from bleugui.progress import Progress
from bleugui.wording import counted

# Google's scripts weigh an error by these names.
_CATEGORIES = {"Linguistic conventions/": "Fluency/", "Non-translation": "Non-translation!"}


def _error_cells(error: Error) -> list[str]:
    found, category, (start, end) = error.found, error.category, error.found.span
    for ours, theirs in _CATEGORIES.items():
        if category.startswith(ours) and category != theirs:
            category = theirs + category.removeprefix(ours)
    target = f"{found.text[:start]}<v>{found.words}</v>{found.text[end:]}" if start < end else found.text
    return [target, category, found.severity.capitalize(), found.note]


def _rows(findings: Findings, card: Scorecard) -> Iterator[list[str]]:
    corpus, errors = findings.corpus, grouped(card.errors, lambda error: error.found.row)
    label = next((each for each in corpus.labels if each.name == "document"), None)
    rater = "reviewer" if card.is_fair else SPOT_CHECK
    numbers = Counter[str]()
    for row in card.rows:
        document, line = corpus.document_at(row), corpus.line(row)
        name = label.segments[row] if label else document.name * (len(corpus.documents) > 1)
        numbers[name] += 1  # Google's scripts want no gaps within a document
        place = [findings.system.name, name or "text", str(numbers[name]), str(line)]
        sound = [findings.system.text.delivered.segments[row], NO_ERROR, NO_ERROR, ""]
        for cells in list(map(_error_cells, errors[row])) or [sound]:
            yield [*place, rater, findings.source_at(row), *cells]
        # Who marked what is not kept, but as many raters as were read give the same mean.
        shares = (each.found.annotation.share for each in errors[row] if each.found.annotation)
        for number in range(1, round(1 / min(shares, default=1))):
            yield [*place, f"{rater} {number + 1}", findings.source_at(row), *sound]


def write_mqm_table(results: Results, path: Path, progress: Progress) -> Sequence[str]:
    """Returns what the user should know. The table has no column for a language, so it holds the current one."""
    refuse_to_replace_work(path)
    results, project = results.with_findings(progress), results.comparison.project
    cards, rows = scorecards_of(results), list[Sequence[str]]()
    for system in results.systems if cards else ():
        rows += _rows(results.known_findings(system), cards[system.name])
    if not rows:
        raise OutputError(f"{path}: no segment has been read yet, so an MQM table would be empty.")
    lines = ("\t".join(guarded(re.sub(r"[\t\r\n]", " ", cell)) for cell in row) + "\n" for row in (HEADINGS, *rows))
    write_atomically(path, "".join(lines).encode("utf-8", "replace"), project.input_paths)
    warnings = [f"The table holds only {pair_title(project.pair)}."] if len(project.pairs) > 1 else []
    if outside := sum(len(card.outside) for card in cards.values()):
        warnings.append(f"The table leaves out {counted(outside, 'error')} outside the sample, as the score does.")
    return warnings
