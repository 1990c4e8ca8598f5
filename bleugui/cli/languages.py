"""Running a command on each language of a project, and printing the results as one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Protocol

from bleugui.cli.terminal import print_json, print_line, print_notices
from bleugui.errors import InputError, SettingsError
from bleugui.exports.records import Record, notice_records
from bleugui.model.notice import Notice
from bleugui.model.project import Project
from bleugui.presentation.table import Table, as_tsv, stacked


class Printout(Protocol):
    """One language's result. Only the form that is asked for is made."""

    notices: list[Notice]

    def record(self) -> Record:
        """For JSON."""

    def tables(self) -> list[Table]:
        """For TSV. Each language has the same kinds, in the same order."""

    def print_text(self) -> None: ...


def _printouts(
    project: Project, work: Callable[[Project], Printout], failures: list[Notice]
) -> Iterator[tuple[str, Printout]]:
    """Each pair's name and result, one at a time. A pair whose files cannot be used is added to `failures`."""
    told: set[Notice] = set()  # what is said of a file that belongs to no pair stands with them all
    for index, pair in enumerate(project.pairs):
        try:
            if not pair.columns:
                raise InputError(" ".join(pair.refused.values()) or "None of its files could be used.")
            printout = work(replace(project, current=index))
        except InputError as error:
            failures.append(Notice("pair_failed", f"{pair.name} was left out: {error}", pair.name))
        except SettingsError as error:
            raise SettingsError(f"{pair.name}: {error}") from error
        else:
            print_notices(notice for notice in printout.notices if notice not in told)
            told.update(pair.remarks)
            yield pair.name, printout
    if len(failures) == len(project.pairs):
        raise InputError(" ".join(failure.message for failure in failures))
    print_notices(failures)


def _print_tsv(tables: list[Table]) -> None:
    print("\n".join(map(as_tsv, tables)), end="")


def _by_kind(tables: Mapping[str, list[Table]]) -> list[Table]:
    """The first table of every pair as one, then the second, and so on."""
    kinds = zip(*tables.values(), strict=True)
    return [stacked("pair", dict(zip(tables, alike, strict=True))) for alike in kinds]


def _print_one(printout: Printout, form: str) -> None:
    print_notices(printout.notices)
    if form == "json":
        print_json(printout.record())
    elif form == "tsv":
        _print_tsv(printout.tables())
    else:
        printout.print_text()


def print_each_language(project: Project, form: str, work: Callable[[Project], Printout]) -> list[Notice]:
    """Returns a notice for each of several languages that had to be left out.

    `work` gets the project with each pair in turn as its current one. `form` is the value of --format.
    """
    failures: list[Notice] = []
    if len(project.pairs) == 1:
        _print_one(work(project), form)
        return failures
    printouts = _printouts(project, work, failures)
    if form == "json":
        by_pair = [{"pair": name, **printout.record()} for name, printout in printouts]
        print_json({"by_pair": by_pair, "notices": notice_records(failures)})
    elif form == "tsv":
        _print_tsv(_by_kind({name: printout.tables() for name, printout in printouts}))
    else:
        for name, printout in printouts:
            print_line(f"== {name} ==")
            printout.print_text()
            print_line()
    return failures
