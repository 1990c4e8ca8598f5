"""From arguments to a project."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.attachments import attach, open_example
from bleugui.cli.arguments import has_inputs
from bleugui.cli.terminal import confirmed, progress_bar, warn
from bleugui.errors import CometError, DownloadNeeded, InputError
from bleugui.formats.decoding import codec_named
from bleugui.importing.given import Attachment, Given, expand, listed_file
from bleugui.importing.importer import import_files
from bleugui.importing.languages import AUTO
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.catalog import find_metric
from bleugui.model.column import ReadOptions, Role
from bleugui.model.contract import Contract, parse_weights
from bleugui.model.project import Project
from bleugui.model.rules import parse_rules
from bleugui.model.settings import Cleanup
from bleugui.progress import SILENT, Progress
from bleugui.quotes.languages import find_style
from bleugui.storage.house_styles import house_styles
from bleugui.storage.signs import is_saved_comparison
from bleugui.wording import listed


def _contract_in(arguments: Namespace, base: Project | None) -> Contract | None:
    """Returns `None` if no flag is about it. Terms that have no flag stay as they were."""
    terms = {name: getattr(arguments, name) for name in ("pass_mark", "critical_fails", "repeats_once")}
    terms["weights"] = None if arguments.mqm_weights is None else parse_weights(arguments.mqm_weights)
    terms = {name: value for name, value in terms.items() if value is not None}
    if arguments.contract:
        from bleugui.storage.contracts import find_contract

        return replace(find_contract(arguments.contract), **terms)
    return replace((base or Project()).settings.contract, **terms) if terms else None


def choices_in(arguments: Namespace, base: Project | None = None) -> dict[str, Any]:
    """The settings that flags were given for."""
    given = {
        "tokenize": arguments.tokenize,
        "lowercase": arguments.lowercase,
        "rules": None if arguments.rules is None else parse_rules(arguments.rules),
        "cleanups": None if arguments.cleanups is None else frozenset(map(Cleanup, arguments.cleanups)),
        "language": None if arguments.lang == AUTO else arguments.lang,
        "style": None if arguments.style is None else find_style(arguments.style, house_styles()),
    }
    if hasattr(arguments, "metrics"):
        given |= {
            "metrics": arguments.metrics
            and frozenset(find_metric(name).id for name in arguments.metrics.split(",")) - {BLEU.id},
            "rank_by": arguments.rank_by and find_metric(arguments.rank_by).id,
            "comet_model": arguments.comet_model,
            "comet_download": arguments.comet_download,
        }
    if hasattr(arguments, "pass_mark"):
        given["contract"] = _contract_in(arguments, base)
    return {name: value for name, value in given.items() if value not in (None, "")}


def with_flags(arguments: Namespace, base: Project | None = None) -> Project:
    """Returns `base`, or an empty project, with the settings that the flags change."""
    return (base or Project()).configured(**choices_in(arguments, base))


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.encoding, arguments.sheet, arguments.separator, arguments.quoted, arguments.header)


def saved_path(arguments: Namespace) -> Path | None:
    """The saved comparison among the inputs, if there is one."""
    path = next(filter(is_saved_comparison, map(Path, arguments.outputs)), None)
    if path and (len(arguments.outputs) > 1 or arguments.ref or arguments.src):
        raise InputError(f"{path}: a saved comparison holds all its texts, so it takes no other files.")
    return path


def givens_in(arguments: Namespace, *, outputs_only: bool = False) -> list[Given]:
    """Without --ref and --src, the names of the files say which is which, unless all are known to be outputs."""
    options = read_options(arguments)
    if options.encoding:
        codec_named(options.encoding)
    givens = [listed_file(address, Role.REFERENCE, options) for address in arguments.ref]
    givens += [listed_file(arguments.src, Role.SOURCE, options)] if arguments.src else []
    role = Role.SYSTEM if givens or outputs_only else None
    for address in arguments.outputs:
        is_folder = Path(address).is_dir() or address.lower().endswith(".zip")
        givens.append(listed_file(address, None if is_folder and not givens else role, options))
    return givens


def _on_wanted_pair(project: Project, arguments: Namespace) -> Project:
    names, wanted = [pair.name for pair in project.pairs], getattr(arguments, "pair", None)
    if wanted is None or names == [""]:
        return project
    # `de` names the pair en-de, and `en-de` one whose source language no file gives.
    alike = [name for name in names if name.endswith(f"-{wanted}") or wanted.endswith(f"-{name}")]
    wanted = alike[0] if wanted not in names and len(alike) == 1 else wanted
    if wanted not in names:
        raise InputError(f"{arguments.outputs[0]}: it has no language pair “{wanted}”, only {listed(names)}.")
    return replace(project, pairs=(project.pairs[names.index(wanted)],), current=0)


def attachments_in(arguments: Namespace) -> list[Given]:
    """Returns those that flags name. Each flag is called like its kind."""
    givens: list[Given] = []
    for kind in Attachment:
        givens += (Given(Path(name), attachment=kind, is_listed=True) for name in getattr(arguments, kind, None) or ())
    return givens


def _with_attachments(project: Project, found: list[Given], arguments: Namespace, progress: Progress) -> Project:
    named = attachments_in(arguments)
    found = [each for each in found if all(each.path.resolve() != other.path.resolve() for other in named)]
    project, taken = attach(project, [*found, *named], progress)
    for given, each in zip(found, taken, strict=False):
        if given.attachment is Attachment.GLOSSARY and each.news:  # or a translation could be left out unnoticed
            warn(each.news)
    remarks = {each.message for pair in project.pairs for each in pair.remarks}  # these come with the notices
    for warning in (warning for each in taken for warning in each.warnings if warning not in remarks):
        warn(warning)
    return project


def load(
    arguments: Namespace,
    progress: Progress = SILENT,
    base: Project | None = None,
    *,
    needs_outputs: bool = False,
    as_rivals: bool = False,
    apart_from: Path | None = None,
) -> Project:
    """`apart_from` is a folder that the command writes to, whose files are no inputs.

    With `needs_outputs`, files that all seem to be sources or references are outputs: one may check a reference.
    With `as_rivals`, the outputs are translations of one text, however unlike they are.
    """
    empty = with_flags(arguments, base)
    if getattr(arguments, "example", None):
        return _with_attachments(open_example(empty, arguments.example), [], arguments, progress)
    if path := saved_path(arguments):
        from bleugui.storage import saved_file

        project = _with_attachments(saved_file.load(path, progress).project, [], arguments, progress)
        return with_flags(arguments, _on_wanted_pair(project, arguments))
    if not has_inputs(arguments):
        raise InputError("No files were given. Try: --ref REFERENCE OUTPUT...")

    def read(*, outputs_only: bool) -> tuple[Project, list[Given]]:
        givens = [replace(each, is_rival=as_rivals) for each in givens_in(arguments, outputs_only=outputs_only)]
        if apart_from and any(each.path.resolve() in apart_from.resolve().parents for each in givens):
            givens = [each for each in expand(givens) if apart_from.resolve() not in each.path.resolve().parents]
        return import_files(empty, givens, progress)

    outputs_only = as_rivals or (needs_outputs and len(arguments.outputs) == 1)
    project, found = read(outputs_only=outputs_only)
    if needs_outputs and not outputs_only and not any(pair.deliveries for pair in project.pairs):
        project, found = read(outputs_only=True)
    return _on_wanted_pair(_with_attachments(project, found, arguments, progress), arguments)


def require_scores(comparison: Comparison) -> None:
    if not comparison.corpus.references:
        names = ", ".join(column.file for column in comparison.corpus.columns[:12])
        raise InputError(
            f"Scoring needs a reference, and none of these says that it is one: {names}. Use --ref FILE, "
            "or give the judges' scores with --ratings FILE."
        )
    if not comparison.systems:
        raise InputError("There is no translation to score. Name one or more files after the reference.")


def measured(results: Results) -> tuple[Results, CometError | None]:
    """With the further metrics. If COMET fails, the others are still there."""
    try:
        with progress_bar() as progress:
            while results.pending_metrics:
                results = results.with_next_metric(progress)
    except DownloadNeeded as error:
        if not confirmed(f"{error} Download it now?"):
            return results, CometError(f"{error} Allow that with --comet-download.")
        allowed = results.comparison.project.configured(comet_download=True)
        return measured(Results.first(Comparison(allowed, results.comparison)))
    except CometError as error:
        return results, error
    return results, None
