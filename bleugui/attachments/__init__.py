"""Files that go with the translations, but are none of them: ratings, glossaries and vendors' replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from bleugui.errors import InputError, SettingsError
from bleugui.files import EXAMPLES, resource
from bleugui.importing.given import Given
from bleugui.importing.importer import import_files
from bleugui.model.notice import Notice
from bleugui.model.project import Project
from bleugui.progress import SILENT, Progress
from bleugui.wording import listed


@dataclass(frozen=True)
class Taken:
    """What one such file brings. It is a change, because the user may go on working while the file is read."""

    change: Callable[[Project], Project]
    news: str = ""  # what was taken in
    warnings: Sequence[str] = ()  # on what was not
    to_review: str = ""  # the key of a vendor's column, on which it asks for decisions


def _take(given: Given, project: Project, progress: Progress) -> Taken:
    """One that was merely found among the files stops nothing. The project then says why it was left out."""
    try:
        # Each kind is a module, imported only when one comes.
        taken: Taken = import_module(f"{__name__}.{given.attachment}").take(given, project, progress)
        return taken
    except InputError as error:
        if given.is_listed:
            raise
        message = str(error).replace(str(given.path), given.path.name)
        return Taken(partial(_with_remark, Notice("file_left_out", message, given.path.name)), warnings=[message])


def _with_remark(remark: Notice, project: Project) -> Project:
    pairs = (replace(pair, remarks=tuple(dict.fromkeys([*pair.remarks, remark]))) for pair in project.pairs)
    return replace(project, pairs=tuple(pairs))


def attach(project: Project, givens: Sequence[Given], progress: Progress = SILENT) -> tuple[Project, list[Taken]]:
    taken = []
    for number, given in enumerate(givens):
        taken.append(_take(given, project, progress.part(number, len(givens))))
        project = taken[-1].change(project)
    return project, taken


def open_example(empty: Project, name: str) -> Project:
    if name not in EXAMPLES:
        raise SettingsError(f"There is no example {name!r}. Use {listed(EXAMPLES, 'or')}.")
    empty = empty.configured(tokenize="auto") if name == "tender" else empty
    return attach(*import_files(empty, [Given(resource("examples", name))]))[0]
