"""TMX 1.1 to 1.4: a column per language."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import NamedTuple

from bleugui.formats import limits
from bleugui.formats.base import Content, Edit, InputFile, Patched, Unplaceable, WritableFormat
from bleugui.formats.inline import MISSING, PLAIN, Segment, column_of, matched_flows, segment_in, sub_flow, sub_flows
from bleugui.formats.inline_writing import NO_FLOW, indent_of, is_untranslated, markup_of, new_content, rewrite
from bleugui.formats.xml import XML, Element, child, children, descendants, document_of, language_code, parse
from bleugui.formats.xml_patch import XmlPatch
from bleugui.locales import base_of
from bleugui.model.column import Role

_SECOND_VARIANTS = (
    "some units have more than one text in a language ({count:,} in all, the first in unit {unit:,}). "
    "Only the first text of each language is read."
)


class _Memory(NamedTuple):
    root: Element
    units: Sequence[Element | None]  # by row; a sub-flow's row has none
    segments: Mapping[str, Mapping[int, Segment]]  # by language and row
    source: str


def _language_of(variant: Element) -> str:
    return language_code(variant.get(f"{XML}lang") or variant.get("lang") or "und")


def _column_for(code: str, languages: Collection[str]) -> str:
    """srclang="en" may stand over en-US."""
    code = language_code(code)
    alike = [language for language in languages if base_of(language) == base_of(code)]
    return code if code in languages else alike[0] if len(alike) == 1 else ""


def _source_language(root: Element, units: Sequence[Element], languages: Collection[str]) -> str:
    """A unit's own source language overrides the header's. Where the units disagree, the header decides."""
    header = child(root, "header")
    general = header.get("srclang", "") if header is not None else ""
    named = {_column_for(code, languages) for code in {unit.get("srclang", general) for unit in units}} - {""}
    return named.pop() if len(named) == 1 else _column_for(general, languages)


def _texts(unit: Element) -> tuple[dict[str, Segment], bool]:
    """The unit's first text in each language, and whether it has others."""
    texts, has_more = dict[str, Segment](), False
    for variant in children(unit, "tuv"):
        segment = segment_in(child(variant, "seg"))
        first = texts.setdefault(_language_of(variant), segment)
        has_more |= segment.text not in ("", first.text)
    return texts, has_more


def _sub_flow_rows(texts: Mapping[str, Segment]) -> list[dict[str, Segment]]:
    """For each text inside the codes of a unit, its translations by language."""
    models, rows = list[Element](), list[dict[str, Segment]]()
    for language, segment in texts.items():
        for number, flow in enumerate(matched_flows(models, sub_flows(segment.element))):
            if flow is None:
                continue
            if number == len(models):
                models.append(flow)
                rows.append({})
            rows[number][language] = sub_flow(flow)
    return [row for row in rows if any(segment.text for segment in row.values())]


def _add(patch: XmlPatch, memory: _Memory, language: str, row: int, content: str) -> None:
    unit = memory.units[row]
    if unit is None:
        raise Unplaceable(NO_FLOW)
    variants = list(children(unit, "tuv"))
    own = next((variant for variant in variants if _language_of(variant) == language), None)
    if own is not None:
        patch.append_to(own, markup_of(unit, "seg", content))
        return
    # The language is spelled as it is elsewhere in the file.
    model = next(variant for variant in descendants(memory.root, "tuv") if _language_of(variant) == language)
    name, code = ("lang", model.get("lang")) if model.get("lang") else ("xml:lang", model.get(f"{XML}lang"))
    variant = markup_of(unit, "tuv", markup_of(unit, "seg", content), f' {name}="{escape(code or language)}"')
    if variants:
        patch.insert_after(variants[-1], indent_of(variants[-1], patch) + variant)
    else:
        patch.append_to(unit, variant)


def _write(patch: XmlPatch, memory: _Memory, language: str, row: int, edit: Edit) -> None:
    segment = memory.segments[language].get(row, MISSING)
    if not is_untranslated(segment):
        rewrite(patch, segment, edit)
        return
    content = new_content(memory.segments.get(memory.source, {}).get(row, MISSING), edit, PLAIN)
    if segment.element is None:
        _add(patch, memory, language, row, content)
    else:
        patch.append_to(segment.element, content)


class Tmx(WritableFormat):
    def read(self, file: InputFile) -> Content:
        root = parse(file.decoded)
        units = list(descendants(root, "tu"))
        segments: dict[str, dict[int, Segment]] = {}
        holders, ids, left_out = list["Element | None"](), list[str](), list[int]()
        has_sub_flows = root.find(".//{*}sub") is not None
        for chunk in file.progress.chunks(len(units), 500):
            for place, unit in enumerate(units[chunk], chunk.start + 1):
                texts, has_more = _texts(unit)
                if has_more:
                    left_out.append(place)
                name = unit.get("tuid", "")
                for number, row in enumerate([texts, *(_sub_flow_rows(texts) if has_sub_flows else ())]):
                    for language, segment in row.items():
                        segments.setdefault(language, {})[len(ids)] = segment
                    holders.append(None if number else unit)
                    ids.append(f"{name}:sub{number}" if number and name else name)
        limits.require(len(segments) * len(ids), limits.CELLS, "cells")
        source = _source_language(root, units, segments)
        columns = [
            column_of(
                language,
                [found.get(row, MISSING) for row in range(len(ids))],
                Role.SOURCE if language == source else None,
                language,
            )
            for language, found in segments.items()
        ]
        notices = []
        if left_out:
            notices.append(("second_variants", _SECOND_VARIANTS.format(count=len(left_out), unit=left_out[0])))
        memory = _Memory(root, holders, segments, source)
        return Content(columns, ids if all(ids) else None, notices, parsed=memory).decoded_as(document_of(file.decoded))

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        memory = content.parsed
        assert isinstance(memory, _Memory)
        patch, unplaced = XmlPatch(file.decoded, memory.root), {}
        for row, edit in edits.items():
            try:
                _write(patch, memory, content.columns[column].name, row, edit)
            except Unplaceable as error:
                unplaced[row] = str(error)
        return Patched(patch.result(), unplaced)
