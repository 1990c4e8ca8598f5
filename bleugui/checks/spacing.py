"""Spaces that are doubled, missing or out of place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from bleugui.checks.base import Context
from bleugui.checks.prose import THING, ProseCheck, masked
from bleugui.locales import base_of
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.text import Text

DOUBLED = Kind("spacing", "doubled", "Doubled space", "Several spaces stand between two words.", Severity.MINOR)
STRAY = Kind("spacing", "stray", "Stray space", "A space parts a punctuation mark from its word.", Severity.MINOR)
MISSING = Kind("spacing", "missing", "Missing space", "A space that the language needs is missing.", Severity.MINOR)
BREAKING = Kind(
    "spacing", "breaking", "Breaking space", "A line may break between a word and its punctuation.", Severity.HINT
)

_NO_BREAK = "\u00a0"  # older encodings and fonts lack the narrow one
# As it starts with a mark, the search skips letters and spaces quickly.
_SIGN = re.compile(
    r"""[,.;:!?()،؟，。、{}%$](?: (?<=[ \u00a0\u202f].)(?<![({%$]) | (?<=\()[ ]
    | (?<=[^\W\d][,.!?:;،])[^\W\d\u3000-\u9fff]
    | (?<=\w[{%$])[\w({@] | (?<=\})\w | (?<=%)(?:\d\$|\(\w+\))?[sd@\d]\w )""",
    re.VERBOSE,
)
_CASED = r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Armenian}]"
_SPACED = r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Armenian}\p{Georgian}\p{Arabic}\p{Hebrew}\p{Hangul}]"
_WORD_END = rf"[\p{{L}}\p{{M}}\d)»”{THING}]"
_ENDS_CLAUSE = r"""(?=[\s"”“»]|$)"""  # so no smiley, file type or decimal
_DOUBLED = regex.compile(r"(?<=\S)  +(?=\S)")
_STRAY = regex.compile(
    rf"(?<={_WORD_END})[ \u00a0\u202f]+(?P<mark>[,.;:،]|[!?؟]+){_ENDS_CLAUSE}(?! [.,])(?<!\d : ?(?= \d))"
    r"|(?<=\([^()]{0,200}[\w.]) (?P<mark>\))|(?<![:;-])(?P<mark>\() (?=\w)|(?<=\w) +(?P<mark>[，。、])"
)
_RUN_ON = regex.compile(
    rf"(?<=(?<![\w.,;/\\-])\p{{L}}{{0,40}}{_SPACED}{{2}})(?:(?P<mark>[,،])(?={_SPACED}{{2}}(?!\w*,\w))"
    r"|(?<=\p{Ll}{2})(?P<mark>[.!?:;])(?=\p{Lu}\p{Ll}++(?![\w(]|\.\w)|\p{Lu} ))"
)
_FRENCH = regex.compile(
    rf"(?<={_WORD_END})(?P<space> *)(?P<mark>[;:]|[!?]+){_ENDS_CLAUSE}(?<!\d : ?(?= \d))(?<!{THING}[;:](?= {THING}))"
)
_PLACEHOLDER = regex.compile(r"[$%]?\{\{?\w+\}\}?|%(?:\d\$|\(\w+\))?[sd@]|%\d(?![\d$])")
_WORD_BEFORE = regex.compile(rf"(?r){_CASED}{{2}}\Z")
_WORD_AFTER = regex.compile(rf"(?!è[mr]e){_CASED}{{3}}")
# Other languages join case endings or the rest of a compound to a placeholder, and Bantu ones join prefixes.
_JOIN_NO_ENDINGS = frozenset({"en", "fr", "es", "pt", "it", "ca", "ro", "ru", "uk", "bg", "el", "vi"})
_JOIN_PREFIXES = frozenset({"zu", "xh", "ss", "nd", "nr", "sn", "sw", "rw", "lg", "ny", "fil", "id", "ms"})


def _marks(pattern: regex.Pattern[str], text: str) -> set[str]:
    return {match["mark"][0] for match in pattern.finditer(text)}


@dataclass(frozen=True, eq=False)
class SpacingCheck(ProseCheck):
    """What the source does too is left alone, since it is a layout, a name or code."""

    kinds = (DOUBLED, STRAY, MISSING, BREAKING)

    language: str = ""
    spaced_marks: str = ""  # those that have a space before them
    free_marks: str = ";:!?"  # those that may have one
    is_from_french: bool = False

    def prepared(self, context: Context, delivered: Text) -> "SpacingCheck":
        language, _, region = (context.language or "").partition("-")
        is_from_french = base_of(context.source_language) == "fr"
        if language == "fr":
            return SpacingCheck(language, ":" if region in ("CA", "CH") else ";:!?", ";:!?", is_from_french)
        # Breton, Occitan and Kabyle often follow French, and Indian languages often space their marks.
        is_free = language in ("", "br", "oc", "kab", "co", "hi", "mr", "ne", "bn", "th", "km", "ko")
        return SpacingCheck(language, "", ";:!?" if is_free else "", is_from_french)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        has_spaced_mark = self.spaced_marks and any(map(target.__contains__, self.spaced_marks))
        if not (has_spaced_mark or "  " in target or _SIGN.search(target)):
            return ()
        original, prose = masked(source), masked(target)
        found = [*self._doubled(source, prose), *self._stray(original, prose), *self._run_on(original, prose)]
        found += [*self._french(source, prose), *self._glued(source, target)]
        defects = list[Defect]()
        for defect in sorted(found, key=lambda each: (each.start, -each.end)):
            if not defects or defects[-1].end <= defect.start:  # two fixes must not overlap
                defects.append(defect)
        return defects

    def _doubled(self, source: str, prose: str) -> Iterator[Defect]:
        if "  " not in source.strip() and "\t" not in source:
            for match in _DOUBLED.finditer(prose):
                is_layout = len(match[0]) > 3 or "\n" in prose
                yield Defect(DOUBLED, *match.span(), "One space is enough here.", None if is_layout else " ")

    def _stray(self, original: str, prose: str) -> Iterator[Defect]:
        excused = _marks(_STRAY, original) - set(";:!?" if self.is_from_french else "") | set(self.free_marks)
        for match in _STRAY.finditer(prose):
            mark = match["mark"]
            if mark[0] not in excused:
                message = "No space belongs after “(”." if mark == "(" else f"No space belongs before “{mark}”."
                # In "Press ? for help" and "Type , or ;" the mark is itself the word.
                may_be_named = mark[0] in ".!?" and prose[match.end() :].lstrip()[:1].islower()
                may_be_named = may_be_named or (mark[0] not in original and bool(original) and mark not in ",،，。、")
                yield Defect(STRAY, *match.span(), message, None if may_be_named else mark)

    def _run_on(self, original: str, prose: str) -> Iterator[Defect]:
        excused = _marks(_RUN_ON, original) | set("," if re.search(r"[a-z],[a-z]", original) else "")
        for match in _RUN_ON.finditer(prose):
            if (mark := match["mark"]) not in excused and prose[match.start() - 2 : match.end() + 2] not in original:
                is_certain = bool(original) and mark not in (":", ";", *self.spaced_marks)
                yield Defect(
                    MISSING, *match.span(), f"A space belongs after “{mark}”.", f"{mark} " if is_certain else None
                )

    def _french(self, source: str, prose: str) -> Iterator[Defect]:
        for match in _FRENCH.finditer(prose) if self.spaced_marks and prose != source else ():
            if match["mark"][0] in self.spaced_marks:
                message = f"French has a no-break space before “{match['mark']}”."
                yield Defect(BREAKING if match["space"] else MISSING, *match.span(), message, _NO_BREAK + match["mark"])

    def _glued(self, source: str, target: str) -> Iterator[Defect]:
        """A placeholder that touches a word, although it stands free in the source."""
        for match in _PLACEHOLDER.finditer(target) if self.language else ():
            name, (start, end) = match[0], match.span()
            if name not in source or regex.search(rf"\w{regex.escape(name)}|{regex.escape(name)}\w", source):
                continue
            if self.language not in _JOIN_PREFIXES and _WORD_BEFORE.search(target, max(start - 2, 0), start):
                is_certain = f" {name}" in source and self.language in _JOIN_NO_ENDINGS
                yield Defect(MISSING, start, end, f"A space belongs before {name}.", f" {name}" if is_certain else None)
            elif self.language in _JOIN_NO_ENDINGS and _WORD_AFTER.match(target, end):
                yield Defect(MISSING, start, end, f"A space belongs after {name}.")
