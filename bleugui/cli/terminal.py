"""Results to standard output; notices and progress to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bleugui.model.notice import Notice
from bleugui.presentation.table import Table
from bleugui.progress import SILENT, Progress
from bleugui.wording import visible

_FLAGS = {
    "encoding_guessed": "--encoding",
    "entities": "--unescape",
    "invisible": "--strip-invisible",
    "marks_remain": "--rules extended",
    "mojibake": "--fix-mojibake",
    "no_style": "--lang and --style",
    "not_nfc": "--nfc",
    "quoting": "--quoted",
    "several_sheets": "--sheet",
    "short_segments": "--metrics chrf",
    "tokenizer": "--tokenize",
}


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=1))


def print_line(text: str = "") -> None:
    # Control characters in users' text must not reach the terminal as commands.
    print(visible(text))


def warn(line: str) -> None:
    print(visible(line), file=sys.stderr)


def print_table(table: Table) -> None:
    """However wide: a figure that is cut off is worse than a line that wraps."""
    from rich.cells import cell_len  # rich's own tables take a quarter of a second

    rows = [[re.sub("[\t\n]", " ", visible(str(cell))) for cell in row] for row in (table.headers, *table.rows)]
    for column in range(len(table.headers)):
        width, is_numeric = max(cell_len(row[column]) for row in rows), table.is_numeric(column)
        for row in rows:
            padding = " " * (width - cell_len(row[column]))
            row[column] = padding + row[column] if is_numeric else row[column] + padding
    header, *lines = ("  ".join(row) for row in rows)
    print(header, "─" * cell_len(header), *lines, sep="\n")


def print_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        flag = f" See {_FLAGS[notice.code]}." if notice.code in _FLAGS else ""
        if notice.code in ("file_in_doubt", "file_left_out", "translation_left_out"):
            flag = " If that is wrong, rename the file, or name the files one by one with --ref and --src."
        print(f"notice ({notice.code}): {visible(notice.message)}{flag}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield SILENT
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=1)
        yield Progress(lambda label, done: bar.update(task, description=escape(label), completed=done))


def confirmed(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
