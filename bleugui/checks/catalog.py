"""The table of checks, and running them. A check's module is imported when it is first run."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from bleugui.checks.base import Check, Checked, Context
from bleugui.checks.direction import lack_in
from bleugui.errors import SettingsError
from bleugui.model.finding import Finding, Kind, Severity
from bleugui.model.settings import Options
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.quotes.kinds import CHECK_ID


@dataclass(frozen=True, eq=False)
class CheckEntry:
    id: str
    class_name: str  # with its module
    label: str
    meaning: str  # one sentence on what it looks for
    needs_source: bool = False
    needs_guide: bool = False  # the source or a reference
    needs_language: bool = False
    needs_glossary: bool = False  # without one it has nothing to look for, so nobody is told that it did not run
    options: Options = field(default_factory=dict)  # the arguments of its class, with their defaults
    yields_to: tuple[str, ...] = ()  # the ids of the checks whose findings explain this one's in the same segment

    def obstacle(self, context: Context) -> str:
        """Returns why it cannot run, in a sentence, or nothing if it can."""
        if self.needs_glossary and not context.glossary:
            return "It needs a glossary."
        if self.needs_source and context.corpus.source is None:
            return "It needs the source text."
        if self.needs_guide and not context.corpus.guides:
            return "It needs the source text or a reference."
        if self.needs_language and context.language is None:
            return "It needs to know the language of the translations."
        return lack_in(context.glossary, context.direction, context.language or "") if self.needs_glossary else ""

    def options_in(self, context: Context) -> Options:
        """Returns its defaults, with the user's choices in their place. A choice that it does not know is ignored."""
        chosen, options = context.options.get(self.id, {}), dict(self.options)
        for name, default in self.options.items():
            if type(chosen.get(name)) is type(default):
                options[name] = chosen[name]
        return options

    def load(self, options: Options | None = None) -> Check[Any]:
        module, _, name = self.class_name.rpartition(".")
        check: Check[Any] = getattr(import_module(module), name)(**(options or self.options))
        return check


# Where two find a gross fault in one segment, the earlier one is listed.
CHECKS = (
    CheckEntry(
        "empty",
        "bleugui.checks.gross.empty.EmptyCheck",
        "Empty segments",
        "Segments that were left empty, or hold only punctuation, although there is text to translate.",
        needs_guide=True,
    ),
    CheckEntry(
        "untranslated",
        "bleugui.checks.gross.untranslated.UntranslatedCheck",
        "Untranslated segments",
        "Segments that repeat the source, unless it is only a name, an address or code.",
        needs_source=True,
    ),
    CheckEntry(
        "chatter",
        "bleugui.checks.gross.chatter.ChatterCheck",
        "Model chatter",
        "A language model's refusal, or the preamble, notes, alternatives and code fences that it added.",
    ),
    CheckEntry(
        "language",
        "bleugui.checks.gross.language.LanguageCheck",
        "Language",
        "Segments of about a sentence or more that are in another language or script than the one asked for.",
        needs_language=True,
    ),
    CheckEntry(
        "repetition",
        "bleugui.checks.gross.repetition.RepetitionCheck",
        "Repetition",
        "Words or sentences that come many times in a row, although the source does not repeat itself so.",
    ),
    CheckEntry(
        CHECK_ID,
        "bleugui.checks.quotes.QuoteCheck",
        "Quotation marks",
        "Quotation marks and apostrophes that are unpaired, missing or not in the language's style.",
    ),
    CheckEntry(
        "length",
        "bleugui.checks.length.LengthCheck",
        "Length",
        "Translations that are far shorter or longer than is usual for the language pair.",
        needs_source=True,
        yields_to=("chatter",),
    ),
    CheckEntry(
        "tags",
        "bleugui.checks.tags.TagCheck",
        "Tags and placeholders",
        "Tags, placeholders and inline code that are lost, added or broken, in whatever order they stand.",
        needs_source=True,
    ),
    CheckEntry(
        "links",
        "bleugui.checks.links.LinkCheck",
        "Links",
        "Web addresses, e-mail addresses and @handles of the source that are lost or changed.",
        needs_source=True,
    ),
    CheckEntry(
        "quote_punctuation",
        "bleugui.checks.quote_punctuation.QuotePunctuationCheck",
        "Commas at quotations",
        "A comma on the wrong side of a closing quotation mark, in languages that have a firm rule.",
        needs_language=True,
    ),
    CheckEntry(
        "numbers",
        "bleugui.checks.numbers.check.NumberCheck",
        "Numbers",
        "Numbers, units, currencies and product codes that differ from the source's, however they are written.",
        needs_source=True,
    ),
    CheckEntry(
        "entries",
        "bleugui.checks.entries.EntryCheck",
        "Entries that will not ship",
        "Fuzzy entries, missing plural forms, and translations that are longer than their file allows.",
    ),
    CheckEntry(
        "spacing",
        "bleugui.checks.spacing.SpacingCheck",
        "Spacing",
        "Spaces that are doubled, missing or out of place, by the rules of the language.",
        yields_to=("chatter",),
    ),
    CheckEntry(
        "end_punctuation",
        "bleugui.checks.end_punctuation.EndPunctuationCheck",
        "End punctuation",
        "A final mark that is lost or doubled, and a question that became a statement or the reverse.",
        needs_source=True,
        yields_to=("chatter", "length"),
    ),
    CheckEntry(
        "doubled_word",
        "bleugui.checks.doubled_word.DoubledWordCheck",
        "Doubled words",
        "A word that stands twice in a row, unless the grammar of the language doubles it.",
        needs_language=True,
    ),
    CheckEntry(
        "brackets",
        "bleugui.checks.brackets.BracketCheck",
        "Brackets",
        "Brackets that do not pair up, apart from smileys and the markers of lists.",
        yields_to=("chatter", "tags"),
    ),
    CheckEntry(
        "terms",
        "bleugui.checks.terms.TermCheck",
        "Terms",
        "Terms of the glossary that are missing or forbidden, and names that were not kept.",
        needs_source=True,
        needs_glossary=True,
    ),
    CheckEntry(
        "consistency",
        "bleugui.checks.consistency.ConsistencyCheck",
        "Consistency",
        "One source with several translations, and one translation for different sources, in all documents.",
        needs_source=True,
    ),
)


def find_check(name: str) -> CheckEntry:
    for check in CHECKS:
        if check.id == name.strip().lower():
            return check
    raise SettingsError(f"Unknown check {name!r}. Use all, or a list of: {', '.join(check.id for check in CHECKS)}.")


def named_checks(names: str) -> frozenset[str]:
    """Returns the ids in a list with commas, in which `all` stands for every check."""
    wanted = set[str]()
    for name in names.split(","):
        wanted.update(check.id for check in (CHECKS if name.strip().lower() == "all" else [find_check(name)]))
    return frozenset(wanted)


# No check finds these any more, but saved comparisons name them.
_RETIRED = (Kind("length", "unusual", "Unusual length", "The length is unusual, but may be right.", Severity.HINT),)


def find_kind(category: str) -> Kind | None:
    """Returns the kind that an annotation names, unless that is a category of the reviewer's own."""
    for check in CHECKS:
        if category.startswith(f"{check.id}/"):
            return next((kind for kind in (*check.load().kinds, *_RETIRED) if kind.category == category), None)
    return None


def further_checks() -> frozenset[str]:
    """The ids of all but that of quotation marks, which always runs."""
    return frozenset(check.id for check in CHECKS) - {CHECK_ID}


def obstacles(context: Context, off: Collection[str]) -> dict[CheckEntry, str]:
    """The checks that are wanted but cannot run, and why."""
    wanted = (check for check in CHECKS if context.glossary or not check.needs_glossary)
    return {check: why for check in wanted if check.id not in off and (why := check.obstacle(context))}


def not_run(context: Context, off: Collection[str]) -> list[tuple[str, str]]:
    """The label of each check that does not run, and why: no finding then says nothing about the text."""
    reasons = obstacles(context, off)
    reasons |= {check: "It was switched off." for check in CHECKS if check.id in off and check.id != CHECK_ID}
    return [(check.label, reasons[check]) for check in CHECKS if check in reasons]


def run_check(context: Context, text: Text, name: str, progress: Progress) -> Checked:
    """What one check finds. After an edit, only the rows that it affects are checked."""
    entry = find_check(name)
    options = entry.options_in(context)
    check, cached_as = entry.load(options), f"check {entry.id}"
    key = context.key, tuple(options.items()), context.glossary if entry.needs_glossary else None
    run, rerun = partial(check.run, context, text.delivered, progress), partial(check.rerun, context, text, progress)
    delivered = context.cache.remember(text.delivered, cached_as, key, run)
    checked: Checked = context.cache.follow_edits(text, cached_as, key, delivered, rerun)
    return checked


def run_checks(context: Context, text: Text, off: Collection[str], progress: Progress) -> dict[str, Checked]:
    """What each check that can run finds, by its id."""
    names = [check.id for check in CHECKS if check.id not in off and not check.obstacle(context)]
    return {name: run_check(context, text, name, progress.part(index, len(names))) for index, name in enumerate(names)}


def gross_rows(results: Mapping[str, Checked], is_dismissed: Callable[[Finding], bool]) -> dict[int, str]:
    """The rows that have a gross fault, each with the check that found it first."""
    found: dict[int, str] = {}
    for name, checked in results.items():
        rows = {row for kind, own in checked.rows.items() if kind.is_gross for row in own.tolist()}
        for row in rows - found.keys():
            if any(each.kind.is_gross and not is_dismissed(each) for each in checked.findings_at(row)):
                found[row] = name
    return found


def hidden_rows(name: str, results: Mapping[str, Checked], gross: Mapping[int, str]) -> set[int]:
    """Returns the rows in which a graver fault explains what this check finds."""
    explaining = (results[other].counted.tolist() for other in find_check(name).yields_to if other in results)
    return {row for row, by in gross.items() if by != name}.union(*explaining)


def without_small_faults(results: Mapping[str, Checked], gross: Mapping[int, str]) -> dict[str, Checked]:
    """A gross fault hides the others of its segment: a refusal has no habit with apostrophes."""
    return {name: checked.without(hidden_rows(name, results, gross)) for name, checked in results.items()}
