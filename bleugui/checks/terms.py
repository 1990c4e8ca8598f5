"""Terms of the glossary that are missing or forbidden, and names that were not kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bleugui.checks.base import Check, Checked, Context
from bleugui.checks.prose import TAG, masked
from bleugui.checks.word_forms import TermIndex, language_of
from bleugui.model.finding import Defect, Defects, Kind, Severity
from bleugui.model.glossary import Entry
from bleugui.model.spans import Span
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.wording import listed

MISSING = Kind("terms", "missing", "Term missing", "The glossary's translation of a term is not used.", Severity.MINOR)
FORBIDDEN = Kind("terms", "forbidden", "Forbidden term", "The glossary forbids this translation.", Severity.MAJOR)
NAME = Kind("terms", "name", "Name not kept", "The glossary says that this name stays as it is.", Severity.MAJOR)
ELSEWHERE = Kind(
    "terms", "elsewhere", "Perhaps a forbidden term", "It is forbidden for a term that the source lacks.", Severity.HINT
)


class _Use(NamedTuple):
    """A term in the source, with all that the glossary says about it."""

    span: Span
    term: str
    entries: list[Entry]


@dataclass(frozen=True, eq=False)
class CheckedTerms(Checked):
    asked: int  # each term counts once in a segment
    broken: Defects  # all of `defects`, even where a gross fault hides them


def _prose(text: str) -> str:
    return masked(text).replace(TAG, " ")


def _quoted(terms: list[str]) -> str:
    return listed((f"“{term}”" for term in dict.fromkeys(terms)), "or", most=5)


def _name_defect(use: _Use, target: str, may_inflect: bool) -> Defect | None:
    stem = use.term[:-1] if may_inflect and len(use.term) > 4 and use.term[-1] in "aeoy" else use.term
    pattern = re.compile(r"[\s‑-]".join(map(re.escape, re.split("[ -]", stem))).replace("'", "['’]"))
    if pattern.search(target) or (target.isupper() and use.term.upper() in target):
        return None
    message = f"“{use.term}” is a name that must stay as it is."
    if other := re.search(rf"(?<!\w){re.escape(use.term)}(?!\w)", target, re.IGNORECASE):
        return Defect(NAME, *other.span(), message, use.term, use.span, term=use.term)
    return Defect(NAME, 0, 0, message, in_source=use.span, term=use.term)


class _Terms:
    """A glossary as it applies to one source, which all vendors share."""

    def __init__(self, context: Context) -> None:
        self._direction = direction = context.direction
        self._source, self._uses = context.source.segments, dict[int, list[_Use]]()
        self._language = language_of(context.language or direction.target[0])
        wanted, banned = [], []
        for entry in context.glossary.entries:
            if entry.is_name:
                wanted += [(text, entry) for text in direction.sources_of(entry)]
            for language, text, is_forbidden in entry.terms:
                if language in direction.source and not entry.is_name:
                    wanted.append((text, entry))
                elif is_forbidden and text in entry.texts(direction.target, forbidden=True):
                    banned.append((text, entry))
        self._wanted = TermIndex(language_of(direction.source_language or context.source_language or "en"), wanted)
        self._banned = TermIndex(self._language, banned)

    def _applies(self, entry: Entry, term: str, words: str) -> bool:
        if entry.is_name:
            return words.startswith(term[:-1] or term)  # an apple is no Apple
        translations = entry.texts(self._direction.target)
        is_noun = self._language.code == "de" and term.islower() and all(each[0].isupper() for each in translations)
        return bool(translations) and not (is_noun and words.endswith("ed") and not term.endswith("ed"))

    def uses_in(self, row: int) -> list[_Use]:
        """Returns each term once. Of two that overlap, the longer wins."""
        if row not in self._uses:
            source, by_place, uses = _prose(self._source[row]), dict[Span, _Use](), dict[str, _Use]()
            found = self._wanted.find(source)
            # The term that is spelled most like the source's words gives the finding its name.
            found.sort(key=lambda each: (not source.startswith(each[1], each[0].start), -len(each[1])))
            for span, term, entry in found:
                if self._applies(entry, term, span.of(source)):
                    by_place.setdefault(span, _Use(span, term, [])).entries.append(entry)
            taken = set[int]()
            for span in sorted(by_place, key=lambda span: (span.start - span.end, span)):
                if taken.isdisjoint(range(*span)):
                    taken.update(range(*span))
                    uses.setdefault(by_place[span].term, by_place[span])
            self._uses[row] = sorted(uses.values(), key=lambda use: use.span)
        return self._uses[row]

    def _required(self, use: _Use) -> list[str]:
        return [text for entry in use.entries for text in entry.texts(self._direction.target, forbidden=False)]

    def _forbidden(self, uses: list[_Use], target: str) -> Iterator[Defect]:
        if not (found := self._banned.find(target)):
            return
        required = TermIndex(self._language, ((text, None) for use in uses for text in self._required(use)))
        allowed = required.find(target)  # "disc" may be forbidden where "accretion disc" is required
        for span, text, entry in found:
            around = [term for own, term, _ in allowed if own.start <= span.start and span.end <= own.end]
            if around and (span.of(target).casefold() != text.casefold() or max(map(len, around)) >= len(text)):
                continue
            allowed.append((span, text, None))
            sources = self._direction.sources_of(entry)
            if use := next((each for each in uses if entry in each.entries), None):
                better = f" Use {_quoted(self._required(use))}." if self._required(use) else ""
                message = f"The glossary forbids “{text}” for “{use.term}”.{better}"
                yield Defect(FORBIDDEN, *span, message, in_source=use.span, term=use.term)
            elif sources:
                message = f"The glossary forbids “{text}” for “{sources[0]}”, which the source does not have here."
                yield Defect(FORBIDDEN, *span, message, hint=ELSEWHERE, term=sources[0])
            else:
                yield Defect(FORBIDDEN, *span, f"The glossary forbids “{text}”.", term=text)

    def defects(self, row: int, segment: str) -> list[Defect]:
        uses, target = self.uses_in(row), _prose(segment)
        defects = list(self._forbidden(uses, target))
        told = {defect.term for defect in defects if not defect.hint}
        for use in (each for each in uses if each.term not in told):
            required = self._required(use)
            if any(entry.is_name for entry in use.entries):
                others = [text for text in required if text != use.term]
                defect = _name_defect(use, segment, self._language.inflects_names)
                defects += [defect] if defect and not self._language.uses_any(others, target) else []
            elif required and not self._language.uses_any(required, target):
                message = f"The glossary translates “{use.term}” as {_quoted(required)}, which is not used here."
                defects.append(Defect(MISSING, 0, 0, message, in_source=use.span, term=use.term))
        return defects


class TermCheck(Check[CheckedTerms]):
    kinds = (FORBIDDEN, NAME, MISSING, ELSEWHERE)

    def rerun(
        self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]
    ) -> CheckedTerms:
        key = context.glossary, context.language
        terms = context.cache.remember(context.source.text, "terms", key, partial(_Terms, context))
        checked = earlier.rechecked(edited, lambda row: terms.defects(row, text.segments[row]), progress)
        asked = earlier.asked if isinstance(earlier, CheckedTerms) else sum(len(terms.uses_in(row)) for row in edited)
        return CheckedTerms(checked.defects, checked.rows, asked, checked.defects)
