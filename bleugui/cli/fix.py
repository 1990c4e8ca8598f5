"""`bleugui fix`."""

from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bleugui.alignment.documents import in_order_of
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.editing import Editor
from bleugui.checks.base import Context
from bleugui.checks.catalog import CHECKS, named_checks, run_check
from bleugui.checks.repair import repair
from bleugui.cli.loading import load
from bleugui.cli.terminal import print_notices, progress_bar, warn
from bleugui.errors import InputError, OutputError, SettingsError
from bleugui.exports.corrected import (
    Corrected,
    Correction,
    Unencodable,
    by_file,
    corrections_of,
    paths_in,
    write_corrected,
)
from bleugui.model.delivery import Delivery
from bleugui.model.finding import Defects, Severity
from bleugui.model.project import Project
from bleugui.model.style import Style
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.quotes.kinds import CHECK_ID
from bleugui.wording import counted


@dataclass(frozen=True)
class _Repaired:
    comparison: Comparison
    style: Style | None  # there is none if the language is unknown
    left: Defects
    has_further_checks: bool = False


def _further_repairs(
    context: Context, text: Text, checks: Collection[str], progress: Progress
) -> tuple[Text, list[str]]:
    """Returns the text with the certain fixes of the checks beyond quotation marks, and the ids of those that ran."""
    done = []
    for check in (each for each in CHECKS if each.id in checks and each.id != CHECK_ID):
        if why := check.obstacle(context):
            warn(f"The check “{check.id}” did not run. {why}")
        else:
            text = repair(context, text, progress=progress, check=check.id).text
            done.append(check.id)
    return text, done


def _repaired(project: Project, delivery: Delivery, checks: Collection[str], progress: Progress) -> _Repaired:
    """The source and the references are put in the delivery's order, so that every row of its files is repaired."""
    pair, notices = in_order_of(project.pair, delivery)
    comparison = Comparison(project.with_pair(pair), progress=progress, all_forms=True)
    context, [system] = comparison.context(progress), comparison.corpus.systems
    style = context.style if CHECK_ID in checks and context.may_repair else None
    if CHECK_ID in checks and style is None:
        question = (
            f"{', '.join(map(str, system.paths))}: which marks should it have? Give --lang (such as de) or --style."
        )
        if len(project.pairs) == 1:
            raise SettingsError(question)
        warn(question)  # one file must not hold up those in other languages
        return _Repaired(comparison, None, {})
    progress = progress.named("Repairing")
    text, further = _further_repairs(context, system.text, checks, progress)
    left = Defects()
    if style:
        repaired = repair(context, text, progress=progress)
        text, left = repaired.text, repaired.left
    for name in further:
        for row, defects in run_check(context, text, name, progress).defects.items():
            left[row] = (*left.get(row, ()), *(each for each in defects if each.kind.severity is not Severity.HINT))
    print_notices([*notices, *(each for each in comparison.corpus.notices if each.code != "no_source")])
    edited = Editor(comparison.corpus, system).rewrite(text.edits)(comparison.pair)
    return _Repaired(Comparison(project.with_pair(edited), comparison), style, left, checks != {CHECK_ID})


def _repair_all(project: Project, checks: Collection[str], progress: Progress) -> Iterator[_Repaired]:
    deliveries = [(index, each) for index, pair in enumerate(project.pairs) for each in pair.deliveries]
    for number, (index, delivery) in enumerate(deliveries):
        yield _repaired(replace(project, current=index), delivery, checks, progress.part(number, len(deliveries)))


def _tell(path: Path, file: Corrected, corrections: Sequence[Correction], repairs: Sequence[_Repaired]) -> None:
    for each in file.unplaced:
        warn(f"{path}:{each.line}: not written: {each.reason} It should read: {each.text}")
    changed, styles, has_further_checks = -len(file.unplaced), [], False
    for correction in corrections:
        corpus, system, rows = correction.comparison.corpus, correction.system, correction.document.rows
        own = next(each for each in repairs if each.comparison is correction.comparison)
        for row in sorted(row for row in own.left if row in rows):
            for defect in own.left[row]:
                warn(f"{path}:{corpus.place_of(system, row).line}:{defect.start + 1}: left as it is: {defect.message}")
        delivered = correction.loaded.all_segments
        own_rows = ((row, corpus.own_row(system, row)) for row in rows)
        changed += sum(own_row is not None and system.segments[row] != delivered[own_row] for row, own_row in own_rows)
        styles += [own.style.description] if own.style else []
        has_further_checks |= own.has_further_checks
    for warning in file.warnings:
        warn(f"{path}: {warning}")
    if has_further_checks:
        warn(f"{path}: {counted(changed, 'segment')} changed")
    elif styles:
        warn(f"{path}: {counted(changed, 'segment')} changed to the style {' and '.join(dict.fromkeys(styles))}")
    else:
        warn(f"{path}: copied as it is, since its language is unknown.")


def run(arguments: Namespace) -> int:
    target, checks = Path(arguments.output), named_checks(arguments.checks)
    is_one_file = len(arguments.outputs) == 1 and not Path(arguments.outputs[0]).is_dir()
    with progress_bar() as progress:
        project = load(arguments, progress, needs_outputs=True, apart_from=target)
        print_notices(dict.fromkeys(remark for pair in project.pairs for remark in (*pair.remarks, *pair.refusals)))
        repairs = list(_repair_all(project, checks, progress))
        files = by_file(
            [each for own in repairs for each in corrections_of(own.comparison, own.comparison.corpus.systems[0])]
        )
        if not files:
            raise InputError(f"{arguments.outputs[0]}: it holds no translation to fix.")
        is_one_file = is_one_file and len(files) == 1 and not target.is_dir()
        if is_one_file and len({each.system.name for each in files[0]}) > 1:
            names = ", ".join(f"“{each.system.name}”" for each in files[0])
            raise InputError(f"{arguments.outputs[0]}: which column is meant? It has {names}. Name one as FILE#COLUMN.")
        if not is_one_file and target.is_file():
            raise OutputError(f"{target}: this is a file, but several copies need a folder.")
        paths = [target] if is_one_file else paths_in(target, files)
        try:
            written = write_corrected(files, paths, utf8=arguments.utf8, parents=not is_one_file, progress=progress)
        except Unencodable as error:
            raise OutputError(f"{error} Add --utf8 to write UTF-8 instead.") from error
    for path, file, corrections in zip(paths, written, files, strict=True):
        _tell(path, file, corrections, repairs)
    return 0
