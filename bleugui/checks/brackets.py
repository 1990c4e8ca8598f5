"""Brackets that do not pair up."""

import re
from collections.abc import Iterable

from bleugui.checks.prose import ProseCheck, masked
from bleugui.model.finding import Defect, Kind, Severity

UNPAIRED = Kind("brackets", "unpaired", "Unpaired bracket", "A bracket has no partner.", Severity.MINOR)
MISMATCHED = Kind("brackets", "mismatched", "Mismatched brackets", "A pair has two kinds of bracket.", Severity.MINOR)

# Braces and angle brackets belong to the check of tags, and corner brackets to that of quotation marks.
_CLOSING = dict(zip("([（［【〔", ")]）］】〕", strict=True))
_BRACKET = re.compile("[{}]".format(re.escape("".join((*_CLOSING, *_CLOSING.values())))))
_SMILEY = re.compile(r"[:;=：][-'’^]?[()（）]++(?!\w)|(?<!\S)\(-?[:;](?!\S)|[\U0001f300-\U0001faff☺]")
_LIST_MARKER = re.compile(r"(?:^|[\s:;,：；，、。])(?:\w|\d{1,2}(?:\.\d{1,2})*[a-z]?|[ivxIVX]{1,4})\.? ?\Z")
_INTERVAL = re.compile(r"[(\[\]][-−+\d.∞a-z]{1,9}[,;] ?[-−+\d.,∞a-z]{1,9}[)\]\[]")


def _faults(prose: str) -> dict[int, int | None]:
    """Returns the place of each faulty bracket, with that of the bracket that it closes wrongly, if it does."""
    prose = _INTERVAL.sub(lambda match: " " * len(match[0]), prose)
    smileys = {place for match in _SMILEY.finditer(prose) for place in range(*match.span())}
    waiting, faults = list[int](), dict[int, int | None]()
    for match in _BRACKET.finditer(prose):
        place = match.start()
        if match[0] in _CLOSING:
            waiting.append(place)
        elif waiting:
            opening = waiting.pop()
            if _CLOSING[prose[opening]] != match[0]:
                faults[place] = opening
        elif prose[place + 1 : place + 2] in tuple(".,;") or not _LIST_MARKER.search(prose[max(place - 12, 0) : place]):
            faults[place] = None
    return {place: faults.get(place) for place in sorted({*faults, *waiting} - smileys)}


class BracketCheck(ProseCheck):
    kinds = (UNPAIRED, MISMATCHED)

    def check(self, source: str, target: str) -> Iterable[Defect]:
        if not "".join(_BRACKET.findall(target)).replace("()", "") or not (faults := _faults(masked(target))):
            return ()
        # Brackets may run over several segments, and a Russian smiley is a bracket alone.
        if _faults(masked(source)) or (_SMILEY.search(source) and not any(map(source.__contains__, _CLOSING))):
            return ()
        return [_defect(place, opened, source, target, len(faults) == 1) for place, opened in faults.items()]


def _defect(place: int, opened: int | None, source: str, target: str, is_only: bool) -> Defect:
    bracket = target[place]
    if opened is not None:
        opening = target[opened]
        is_certain = is_only and (opening in source or {opening, bracket} in ({"（", ")"}, {"(", "）"}))
        message = f"“{opening}” is closed by “{bracket}”."
        return Defect(MISMATCHED, place, place + 1, message, _CLOSING[opening] if is_certain else None)
    message = f"“{bracket}” is never closed." if bracket in _CLOSING else f"“{bracket}” was never opened."
    is_twice = bracket in (target[place - 1 : place], target[place + 1 : place + 2])
    is_certain = is_only and is_twice and len(_BRACKET.findall(source)) == len(_BRACKET.findall(target)) - 1
    return Defect(UNPAIRED, place, place + 1, message, "" if is_certain else None)
