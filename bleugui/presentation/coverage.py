"""What was not checked. Wherever no finding is left, this must be said too, or silence would pass for an all-clear."""

from collections import defaultdict
from pathlib import Path

from bleugui.analysis.results import Results
from bleugui.checks import catalog
from bleugui.model.column import Column
from bleugui.model.corpus import Document
from bleugui.model.notice import Effect, Notice

PARTLY_CHECKED = "No finding is left to check, but not everything could be checked."


def _checks_not_run(results: Results) -> list[str]:
    by_reason = defaultdict[str, list[str]](list)
    for label, why in results.checks_not_run:
        by_reason[why].append(label)
    sentences = []
    for why, labels in by_reason.items():
        reason = why.replace("It ", "Each ", 1) if len(labels) > 1 else why
        sentences.append(f"Not checked: {'; '.join(labels)}. {reason}")
    return sentences


def _gaps(results: Results, system: Column | None) -> list[Notice]:
    """Returns the notices of text that was not checked, without those about this system's rivals."""
    rivals = {each.key for each in results.corpus.systems if system and each.key != system.key}
    return [each for each in results.notices or () if each.has(Effect.UNCHECKED) and each.column not in rivals]


def _in_document(results: Results, system: Column, document: Document) -> list[str]:
    corpus, sentences = results.corpus, []
    if corpus.source and corpus.file_at(corpus.source, document.rows.start) is None:
        sentences.append(f"There is no source text for {document.name}, so the checks that need one did not run.")
    if file := corpus.file_at(system, document.rows.start):
        own = [each for each in _gaps(results, system) if each.column == system.key]
        sentences += [each.message for each in own if Path(each.file or "").name == file.file_name]
    return sentences


def not_checked(results: Results, system: Column | None = None, document: Document | None = None) -> list[str]:
    """Returns sentences on the checks that did not run and on what was not read, for all or for one system."""
    if system and document:
        return [*_checks_not_run(results), *_in_document(results, system, document)]
    return [*_checks_not_run(results), *(each.message for each in _gaps(results, system))]


def not_checked_for_vendor(results: Results, system: Column) -> list[str]:
    """Returns the same without the files that were left out, since those may be a rival's."""
    return [*_checks_not_run(results), *(each.message for each in _gaps(results, system) if each.column)]


def lacks_language(results: Results) -> bool:
    """Whether a check would run if the user chose the language."""
    if results.context is None or results.context.language is not None:
        return False
    obstacles = catalog.obstacles(results.context, results.comparison.settings.checks_off)
    return any(check.needs_language for check in obstacles)


def nothing_left(results: Results, system: Column | None = None, document: Document | None = None) -> str:
    """Returns what to say when no finding awaits a decision."""
    if not results.has_all_findings:
        return "Checking the text…"
    if not_checked(results, system, document):
        return PARTLY_CHECKED
    if len(results.comparison.project.pairs) > 1:
        return "Nothing is left to check in this language. Each of the others has a list of its own."
    return "Nothing is left to check."
