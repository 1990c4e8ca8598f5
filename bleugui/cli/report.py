"""`bleugui report`."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.analysis.study import results_by_pair, study_of
from bleugui.cli.loading import load, measured
from bleugui.cli.terminal import print_notices, progress_bar, warn
from bleugui.cli.window import prepare_qt
from bleugui.errors import InputError, OutputError
from bleugui.exports.decision_page import refuse_other_kinds, write_decision
from bleugui.exports.guard import refuse_to_replace_work
from bleugui.exports.mqm_table import write_mqm_table
from bleugui.exports.packs import write_packs
from bleugui.exports.writing import REPORT_SUFFIXES, write_report
from bleugui.files import refuse_to_overwrite
from bleugui.presentation.overview import Overview, overview_of_study
from bleugui.progress import Progress
from bleugui.storage import saved_file
from bleugui.storage.signs import SUFFIX

_MQM_SUFFIX = ".tsv"


def _start_qt() -> None:
    prepare_qt(visible=False)
    from bleugui.gui.app import application

    application("light")


def _pdf(pairs: Iterable[Results]) -> bytes:
    _start_qt()
    from bleugui.gui.pdf import report_pdf

    return report_pdf(pairs)


def _decision_pdf(overview: Overview) -> bytes:
    _start_qt()
    from bleugui.gui.pdf import decision_pdf

    return decision_pdf(overview)


def _first_results(arguments: Namespace, progress: Progress) -> Results:
    return Results.first(Comparison(load(arguments, progress).on_a_loaded_pair(), progress=progress))


def _write_decision(arguments: Namespace, path: Path | None) -> None:
    if path is None or arguments.vendor_packs:
        raise OutputError("--summary writes one file. Name it with -o, and leave out --vendor-packs.")
    with progress_bar() as progress:
        results = _first_results(arguments, progress)
        project = results.comparison.project
        study = study_of(results, progress=progress)
    write_decision(overview_of_study(project, study), path, _decision_pdf, project.input_paths)
    print_notices(notice for pair in study.pairs for notice in pair.notices)


def _refuse_unfit_name(path: Path, arguments: Namespace) -> None:
    refuse_to_overwrite(path, map(Path, [*arguments.outputs, *arguments.ref, *filter(None, [arguments.src])]))
    refuse_to_replace_work(path)
    if arguments.summary:
        refuse_other_kinds(path)
    elif path.suffix.lower() not in (*REPORT_SUFFIXES, SUFFIX, _MQM_SUFFIX):
        raise OutputError(f"{path}: the name must end in .html, .pdf, .xlsx or .bleugui, or in .tsv for an MQM table.")


def _write_in_full(arguments: Namespace, path: Path | None) -> None:
    with progress_bar() as progress:
        results = _first_results(arguments, progress)
    if not results.systems:
        raise InputError("There is no translation to report on. Name one or more files.")
    results, failure = measured(results)
    if failure:
        raise failure
    warnings: list[str] = []
    with progress_bar() as progress:
        results = results.with_notices(progress).with_unused_rules(progress)
        pairs = [own.with_notices(share) for own, share in results_by_pair(results, progress=progress)]
        known = [own.comparison for own in pairs]
        if path and path.suffix.lower() == SUFFIX:
            saved_file.save(results.comparison.project, path, results.scores_to_save(), progress)
        elif path and path.suffix.lower() == _MQM_SUFFIX:
            warnings += write_mqm_table(results, path, progress)
        elif path:
            warnings += write_report(results, path, progress, _pdf, known)
        if arguments.vendor_packs:
            warnings += write_packs(results, Path(arguments.vendor_packs), progress, known)
    print_notices(notice for own in pairs for notice in own.notices or ())
    for warning in warnings:
        warn(warning)


def run(arguments: Namespace) -> int:
    path = Path(arguments.output) if arguments.output else None
    if path:
        _refuse_unfit_name(path, arguments)
    if arguments.summary:
        _write_decision(arguments, path)
    elif path or arguments.vendor_packs:
        _write_in_full(arguments, path)
    else:
        raise OutputError("Say what to write: -o FILE, or --vendor-packs FOLDER.")
    return 0
