"""Changing the same words in many segments at once. Tags stay, and locked text is left alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from bleugui.analysis.editing import Editor, PairChange
from bleugui.checks.consistency import STOPS, wording
from bleugui.errors import SettingsError
from bleugui.model.characters import NO_BREAK_SPACES
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.spans import Span
from bleugui.model.tags import Replacement, moved_offsets, replacements
from bleugui.progress import Progress
from bleugui.quotes.syntax import syntax_spans

_PATIENCE = 1.0  # seconds for one segment, and so the longest that cancelling takes
_RUNAWAY = "This pattern takes too long on a single segment, so it was stopped. Look for a repeat within a repeat."


@dataclass(frozen=True)
class Search:
    words: str
    replacement: str
    is_pattern: bool = False
    matches_case: bool = False
    whole_words: bool = False
    in_syntax: bool = False  # in placeholders, links, code and tags that are part of the text

    def compiled(self) -> regex.Pattern[str]:
        plain = regex.escape(self.words, literal_spaces=True).replace(" ", f"[ {NO_BREAK_SPACES}]")
        pattern = self.words if self.is_pattern else plain
        flags = 0 if self.matches_case else regex.IGNORECASE
        compiled = regex.compile(pattern, flags)  # first on its own, so that an error's position is right
        return regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)", flags) if self.whole_words else compiled

    def text_for(self, match: regex.Match[str]) -> str:
        """Plain words that were found whatever their case keep a capital, as at the start of a sentence."""
        if self.is_pattern:
            return match.expand(self.replacement)
        found, new = match[0], self.replacement
        if self.matches_case or new.casefold() == self.words.casefold() or not new[:1].islower():
            return new
        if found.isupper() and len(found) > 1 and not self.words.isupper():
            return new.upper()
        return new[0].upper() + new[1:] if found[0].isupper() and self.words[0].islower() else new


class Rewritten(NamedTuple):
    row: int
    changes: list[Replacement]  # from left to right
    text: str
    tag_offsets: tuple[int, ...]


@dataclass
class Plan:
    """What would change in one vendor's text, and how many places would be left alone."""

    corpus: Corpus
    system: Column
    rewritten: list[Rewritten] = field(default_factory=list)
    locked: int = 0
    in_syntax: int = 0
    across_tags: int = 0

    @property
    def change(self) -> PairChange:
        texts = {each.row: each.text for each in self.rewritten}
        offsets = {each.row: each.tag_offsets for each in self.rewritten if each.tag_offsets}
        return Editor(self.corpus, self.system).rewrite(texts, offsets)

    def is_locked(self, row: int, change: Replacement) -> bool:
        return self.system.locks_span(row, change.start, change.end, self.system.text)

    def add(self, row: int, changes: Iterable[Replacement]) -> None:
        old, made = self.system.segments[row], list[Replacement]()
        offsets = [tag.offset for tag in self.corpus.tags_at(self.system, row)]
        text, moved, end = "", list[int](), 0
        for change in changes:
            inside = [at - change.start for at in offsets if change.start < at < change.end]
            if self.is_locked(row, change):
                self.locked += 1
            elif (within := moved_offsets(inside, old[change.start : change.end], change.text)) is None:
                self.across_tags += 1
            else:
                moved += [at - end + len(text) for at in offsets[len(moved) :] if at <= change.start]
                text += old[end : change.start]
                moved += [at + len(text) for at in within]
                text, end = text + change.text, change.end
                made.append(change)
        moved += [at - end + len(text) for at in offsets[len(moved) :]]
        if made:
            self.rewritten.append(Rewritten(row, made, text + old[end:], tuple(moved)))


def _touches(change: Replacement, spans: Iterable[Span]) -> bool:
    return any(span.start < change.end and change.start < span.end for span in spans)


def _changes(search: Search, pattern: regex.Pattern[str], segment: str) -> Iterator[Replacement]:
    for match in list(pattern.finditer(segment, concurrent=True, timeout=_PATIENCE)):
        if (text := search.text_for(match)) != match[0]:
            yield Replacement(*match.span(), text)


def plan_replacing(search: Search, corpus: Corpus, system: Column, rows: range, progress: Progress) -> Plan:
    """Raises `SettingsError` if the pattern is wrong or runs away."""
    plan = Plan(corpus, system)
    try:
        pattern = search.compiled()
        for row in rows:
            progress.report((row - rows.start) / len(rows))
            if changes := list(_changes(search, pattern, system.segments[row])):
                syntax = () if search.in_syntax else syntax_spans(system.segments[row])
                free = [change for change in changes if not _touches(change, syntax)]
                plan.in_syntax += len(changes) - len(free)
                plan.add(row, free)
    except TimeoutError as error:
        raise SettingsError(_RUNAWAY) from error
    except (regex.error, IndexError, OverflowError, RecursionError) as error:
        raise SettingsError(f"The pattern or its replacement cannot be used: {error}.") from error
    return plan


def plan_settling(corpus: Corpus, system: Column, chosen: int, rows: Iterable[int]) -> Plan:
    """Gives these rows the translation of the `chosen` one. Each keeps its own final stop, and its capitals."""
    plan, version, tags = Plan(corpus, system), system.segments[chosen], corpus.tags_at(system, chosen)
    for row in (each for each in rows if wording(system.segments[each]) != wording(version)):
        old = system.segments[row]
        new = version.rstrip(STOPS) + old[len(old.rstrip(STOPS)) :]
        if corpus.source and corpus.source.segments[row].isupper() and old.isupper():
            new = new.upper()
        changes, own = list(replacements(old, new)), [tag.label for tag in corpus.tags_at(system, row)]
        if own == [tag.label for tag in tags]:
            offsets = tuple(len(new) if tag.offset == len(version) else min(tag.offset, len(new)) for tag in tags)
        elif (moved := moved_offsets([tag.offset for tag in corpus.tags_at(system, row)], old, new)) is not None:
            offsets = moved
        else:
            plan.across_tags += 1
            continue
        if any(plan.is_locked(row, change) for change in changes):
            plan.locked += 1
        else:
            plan.rewritten.append(Rewritten(row, changes, new, offsets))
    return plan
