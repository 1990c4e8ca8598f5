"""Finding the segments of XLIFF 1.2 and 2.x, with what Trados, memoQ and Phrase add."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from bleugui.formats.inline import (
    MISSING,
    Dialect,
    Segment,
    Walk,
    matched_flows,
    segment_from,
    segment_in,
    sub_flow,
    sub_flows,
    text_of,
)
from bleugui.formats.pieces import Piece, Run
from bleugui.formats.xml import XML, Element, child, children, descendants, name_of
from bleugui.model.column import FileEntry

_SIZE = "{urn:oasis:names:tc:xliff:sizerestriction:2.0}sizeRestriction"


class Row(NamedTuple):
    id: str
    source_element: Element | None
    target: Segment
    unit: Element  # the parent of its source and target
    dialect: Dialect
    mark: str | None = None  # the id of its segment marker
    is_sub_flow: bool = False

    @property
    def source(self) -> Segment:
        """Read on demand, since writing a target seldom needs it."""
        return segment_in(self.source_element, self.dialect)

    @property
    def language(self) -> str | None:
        """The one that its target names."""
        target = next(self.unit.iterchildren("{*}target"), None)
        return None if target is None else target.get(f"{XML}lang")

    @property
    def is_locked(self) -> bool:
        """Whether a translation tool has locked it."""
        if _has_lock(self.unit):
            return True
        # Trados spells a space in a marker's id as _x0020_.
        own = self.mark and self.mark.replace("_x0020_", " ")
        states = next(self.unit.iterchildren("{*}seg-defs"), ())
        return any(own in (None, state.get("id")) and _has_lock(state) for state in states)

    @property
    def limits(self) -> FileEntry:
        """How long its unit may be. In XLIFF 1.2, a group sets the defaults of its units."""
        given: dict[str, str] = {}
        for element in (self.unit, *self.unit.iterancestors("{*}group", "{*}unit")):
            given = {str(name): str(value) for name, value in element.items()} | given
        width, size = _limit(given.get("maxwidth", "")), _limit(given.get("maxbytes", ""))
        unit = given.get("size-unit", "pixel")
        if self.is_sub_flow:
            return FileEntry()
        if unit == "byte":
            return FileEntry(most_bytes=width or size)
        # A character is at least a pixel wide, and tools that name no unit mostly mean characters.
        characters = width if unit in ("char", "glyph", "col", "pixel") and given.get("maxheight", "1") == "1" else 0
        return FileEntry(most_characters=characters or _limit(given.get(_SIZE, "").rpartition(",")[2]), most_bytes=size)


def _limit(value: str) -> int:
    return int(value) if value.strip().isdecimal() and len(value) < 10 else 0


def _has_lock(element: Element) -> bool:
    """Each tool has this attribute in its own namespace."""
    for name, value in element.items():
        if (name == "locked" or str(name).endswith("}locked")) and value.lower() in ("true", "locked", "yes", "1"):
            return True
    return False


def _units(parent: Element, translate: bool) -> Iterator[tuple[Element, bool]]:
    """Each unit, and whether it is to be translated.

    Going down through the structure only passes over memoQ's history and any match candidates.
    """
    for element in parent:
        name = name_of(element)
        wanted = element.get("translate", "yes" if translate else "no") != "no"
        if name in ("body", "group"):
            yield from _units(element, wanted)
        elif name == "bin-unit":  # its own `translate` is about the picture, and not the texts that go with it
            yield from _units(element, translate)
        elif name in ("trans-unit", "unit"):
            yield element, wanted


def _parts(unit: Element) -> dict[str, Element]:
    """The first child of each name."""
    return {name_of(part): part for part in reversed(unit)}


def _words(pieces: Sequence[Piece]) -> str:
    return "".join([piece.text for piece in pieces if isinstance(piece, Run) and piece.place is not None]).strip()


def _gaps(walk: Walk) -> list[Sequence[Piece]]:
    """What is before the first marker, between each two, and after the last."""
    starts, ends = [0, *(end for _, end in walk.marks)], [*(start for start, _ in walk.marks), len(walk.pieces)]
    return [walk.pieces[start:end] for start, end in zip(starts, ends, strict=True)]


def markers_in(element: Element | None) -> dict[str, Element]:
    if element is None or not len(element):
        return {}
    if len(element) == 1 and not len(only := element[0]):  # the usual case, which needs no search
        return {only.get("mid", "0"): only} if only.get("mtype") == "seg" else {}
    marks = [mark for mark in element.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {mark.get("mid", str(number)): mark for number, mark in enumerate(marks)}


def _has_markers_only(target: Element, markers: Mapping[str, Element]) -> bool:
    inner = list(target)
    return inner == list(markers.values()) and not "".join([target.text or "", *[m.tail or "" for m in inner]]).strip()


def _marked(target: Element, segmented: Element | None, dialect: Dialect) -> dict[str, Segment]:
    """Text outside the markers is the segment whose marker is missing there, or else part of its neighbour."""
    holders = markers_in(target)
    segments = {name: segment_in(marker, dialect) for name, marker in holders.items()}
    if not holders or _has_markers_only(target, holders):
        return segments
    walk = Walk(target, dialect)
    gaps = _gaps(walk)
    if len(segments) != len(walk.marks) or not any(map(_words, gaps)):
        return segments
    marks, order = list(segments), list(markers_in(segmented))
    pieces = {name: walk.pieces[start:end] for name, (start, end) in zip(marks, walk.marks, strict=True)}
    untranslatable = {"", *map(_words, _gaps(Walk(segmented, dialect)) if segmented is not None and order else ())}
    following = dict(zip([None, *order], order, strict=False))
    for before, gap in zip([None, *marks], gaps, strict=True):
        if _words(gap) in untranslatable:
            continue
        if (expected := following.get(before)) is not None and expected not in pieces:
            pieces[expected] = list(gap)
        elif before is None:
            pieces[marks[0]][:0] = gap
        else:
            pieces[before] += gap
    return {name: segment_from(own, holders.get(name, target)) for name, own in pieces.items()}


def _unit_rows(unit: Element, dialect: Dialect) -> list[Row]:
    name, parts = unit.get("id", ""), _parts(unit)
    target, segmented = parts.get("target"), parts.get("seg-source")
    sources = markers_in(segmented)
    targets = _marked(target, segmented, dialect) if target is not None and len(target) else {}
    if not targets and ((whole := segment_in(target, dialect)).text or not sources):
        return [Row(name, parts.get("source"), whole, unit, dialect)]
    marks = list(sources | targets)
    if not sources and len(marks) == 1 and "source" in parts:
        sources = {marks[0]: parts["source"]}
    names = [name] if len(marks) == 1 else [f"{name}:{mark}" for mark in marks]
    return [
        Row(own, sources.get(mark), targets.get(mark, MISSING), unit, dialect, mark)
        for own, mark in zip(names, marks, strict=True)
    ]


def _marker_around(flow: Element) -> str | None:
    return next((mark.get("mid") for mark in flow.iterancestors("{*}mrk") if mark.get("mtype") == "seg"), None)


def _sub_flow_rows(unit: Element, dialect: Dialect) -> Iterator[Row]:
    parts = _parts(unit)
    if not text_of(parts.get("target")) and not sub_flows(parts.get("target")):
        return  # the unit's own row says that it has no translation
    sources = sub_flows(parts.get("source")) or sub_flows(parts.get("seg-source"))
    targets = matched_flows(sources, sub_flows(parts.get("target")))
    for number, (source, target) in enumerate(zip_longest(sources, targets), 1):
        mark = None if target is None else _marker_around(target)
        name = unit.get("id") and f"{unit.get('id')}:sub{number}"
        row = Row(name or "", source, sub_flow(target, dialect), unit, dialect, mark, is_sub_flow=True)
        if row.target.text or row.source.text:  # an empty one only points to a unit of its own
            yield row


def _version_1(file: Element, dialect: Dialect) -> Iterator[Row]:
    # Trados keeps the codes of its empty tags in the header, and locked text in units of its own.
    codes = {tag.get("id"): tag for tag in descendants(file, "tag")}
    locked = {
        unit.get("id"): text_of(child(unit, "source"))
        for unit in descendants(file, "trans-unit")
        if unit.get("id", "").startswith("lockTU_")
    }
    dialect = replace(dialect, codes=codes, locked=locked)
    has_sub_flows = file.find(".//{*}sub") is not None
    for unit, wanted in _units(file, True):
        if wanted or _has_lock(unit):  # memoQ marks a locked one both ways
            yield from _unit_rows(unit, dialect)
            if has_sub_flows:
                yield from _sub_flow_rows(unit, dialect)


def _place_in_target(part: tuple[int, Element]) -> int:
    number, target = part[0], child(part[1], "target")
    order = "" if target is None else target.get("order", "")
    return int(order) if order.isdecimal() and len(order) < 10 else number


def _dialects(unit: Element, dialect: Dialect) -> dict[Element, Dialect]:
    """That of each segment. An annotation that starts in one target goes on through the next ones until it ends."""
    parts, dialects = list(children(unit, "segment", "ignorable")), {}
    if next(descendants(unit, "sm"), None) is None:
        return dict.fromkeys(parts, dialect)
    for _, part in sorted(enumerate(parts, 1), key=_place_in_target):
        dialects[part] = dialect
        # Where there is no target, the source stands in for it.
        for side in [*children(part, "target"), *children(part, "source")][:1]:
            dialect = replace(dialect, annotations=tuple(Walk(side, dialect).annotations.items()))
    return dialects


def _version_2(file: Element, plain: Dialect) -> Iterator[Row]:
    for unit, wanted in _units(file, file.get("translate") != "no"):
        dialect = plain
        if not wanted and not _has_lock(unit):
            if not any(mark.get("translate") == "yes" for mark in unit.iter("{*}mrk", "{*}sm")):
                continue
            dialect = replace(dialect, annotations=((unit, True),))
        if data := {data.get("id"): data for data in descendants(unit, "data")}:
            dialect = replace(dialect, data=data)
        segments, name, dialects = list(children(unit, "segment")), unit.get("id", ""), _dialects(unit, dialect)
        for number, segment in enumerate(segments, 1):
            parts = _parts(segment)
            source, target = parts.get("source"), segment_in(parts.get("target"), dialects[segment])
            own = name if len(segments) == 1 else f"{name}:{segment.get('id', number)}"
            yield Row(own, source, target, segment, dialects[segment])


def unread_units(file: Element) -> list[str]:
    """The ids of the units with translated words that are in no row: in a second target, or between segments."""
    names = []
    for unit, wanted in _units(file, file.get("translate") != "no"):
        targets = list(unit.iterchildren("{*}target"))[1:]
        for between in unit.iterchildren("{*}ignorable"):
            targets += between.iterchildren("{*}target")
        if wanted and any(character.isalpha() for target in targets for character in text_of(target)):
            names.append(unit.get("id", ""))
    return names


def rows_of(root: Element, file: Element) -> Iterator[Row]:
    dialect = Dialect(is_phrase=any("memsource.com/mxlf" in space for space in file.nsmap.values()))
    return (_version_2 if root.get("version", "").startswith("2") else _version_1)(file, dialect)
