"""Files whose roles the caller names, as on the command line."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bleugui.corpus import Column, ReadOptions, Role
from bleugui.progress import SILENT, Progress
from bleugui.readers.names import distinct, names_for_files
from bleugui.readers.reading import read_file


def read_inputs(
    references: Sequence[str],
    source: str | None,
    outputs: Sequence[str],
    encoding: str | None = None,
    progress: Progress = SILENT,
) -> tuple[Column, ...]:
    names = distinct(names_for_files([Path(output) for output in outputs]))
    wanted = [(output, Role.SYSTEM, name) for output, name in zip(outputs, names, strict=True)]
    wanted += [(reference, Role.REFERENCE, "Reference") for reference in references]
    wanted += [(source, Role.SOURCE, "Source")] if source else []
    return tuple(
        replace(read_file(Path(file), ReadOptions(encoding)).columns[0], role=role, name=name)
        for (file, role, _), name in zip(wanted, distinct(name for *_, name in wanted), strict=True)
    )


def read_translation(file: str, encoding: str | None = None) -> Column:
    return read_inputs([], None, [file], encoding)[0]
