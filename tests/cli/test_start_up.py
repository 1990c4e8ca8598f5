"""What `score` loads for plain text files. Each further module delays every run."""

import subprocess
import sys

from tests.support import REFERENCE, ROOT, STRAIGHT

LIST_MODULES = "import sys; from bleugui.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
NOT_NEEDED = (
    *("PySide6", "py3langid", "jinja2", "xlsxwriter", "python_calamine", "rich.console", "msgspec"),
    *("bleugui.gui", "bleugui.exports.workbook", "bleugui.exports.page", "bleugui.exports.corrected"),
    *("bleugui.formats.xliff", "bleugui.formats.docx", "bleugui.formats.po", "bleugui.formats.spreadsheet"),
    *("bleugui.checks.gross", "bleugui.checks.numbers", "bleugui.checks.tags", "bleugui.checks.links"),
    *("bleugui.checks.quotes", "bleugui.quotes.defects", "bleugui.metrics.comet_process"),
)


def test_score_loads_no_other_format_no_further_check_and_no_language_model(write):
    poor = [" ".join(sorted(segment.split())) for segment in REFERENCE]  # its BLEU is that of another language
    files = write("reference.txt", REFERENCE * 5), write("Acme.txt", STRAIGHT * 5), write("Brio.txt", poor * 5)
    command = [sys.executable, "-c", LIST_MODULES, "score", "--tokenize", "13a", "--ref", *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert "closest to the reference" in done.stdout
    loaded = set(done.stderr.splitlines()[-1].split())
    assert "bleugui.cli.score" in loaded
    assert loaded.intersection(NOT_NEEDED) == set()
