"""Turning the manifest of a version 2 file into version 3's."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

Record = dict[str, Any]
Read = Callable[[str], bytes]

_OF_A_DOCUMENT = ("language", "proofing_language", "text", "ids", "tags", "sources", "further_forms")
_WORK = ("reviewed", "stranded", "inherited")
_FOLDERS = re.compile(r"(?<!\S)(?:[A-Za-z]:|\.\.)?[\\/](?:[^\\/:\n]*[\\/])*")
# Each document numbered its own lines. They are set this far apart, and close up when the pair is lined up.
_APART = 10_000_000


def _text_file(spelling: Record, member: bytes) -> bytes:
    """Returns a plain text as it was on disk. Its segments and how it was spelled were stored in its place."""
    segments = [json.loads(line) for line in member.split(b"\n") if line]
    usual = spelling.get("line_end", "\n")
    ends = [usual] * len(segments)
    for row in spelling.get("other_ends", ()):
        ends[row] = "\r\n" if usual == "\n" else "\n"
    if not spelling.get("final_line_end", True) and segments[-1]:
        ends[-1] = ""
    text: str = "".join(segment + end for segment, end in zip(segments, ends, strict=True))
    return ("\ufeff" * bool(spelling.get("bom")) + text).encode(spelling.get("codec", "utf-8"), "replace")


def _origin(column: Record, read: Read) -> Record | None:
    origin: Record | None = column["origin"]
    if origin and origin["format"] == "xliff":
        return origin | {"options": origin["options"] | {"mixed": True}}
    if origin and origin["format"] == "text" and origin.get("spelling"):
        return origin | {"data": _text_file(origin["spelling"], read(column["text"]))}
    return origin


def _document(name: str, column: Record, read: Read) -> Record:
    cuts = list(column.get("cuts", ()))
    steps = [(move, row, cuts.pop(0) if move == "split" else 0) for move, row in column["steps"]]
    own = {key: column[key] for key in _OF_A_DOCUMENT if key in column}
    return own | {"name": name, "origin": _origin(column, read), "notices": column["notices"], "steps": steps}


def _round(number: int, columns: dict[str, Record], first_lines: dict[str, int], read: Read, is_last: bool) -> Record:
    """Returns one round of all documents. One that was not delivered again stands as it did."""
    record: Record = {"round": number, "documents": []} | {key: [] for key in _WORK}
    for name, column in columns.items():
        rounds = [*column.get("earlier", ()), column]
        own = next((each for each in reversed(rounds) if each["round"] <= number), rounds[0])
        record["documents"].append(_document(name, own, read))
        if is_last or (own is not column and own["round"] == number):
            for key in _WORK:
                record[key] += (each | {"line": each["line"] + first_lines[name] - 1} for each in own.get(key, ()))
    return record


def _column(columns: dict[str, Record], first_lines: dict[str, int], read: Read) -> Record:
    first = next(iter(columns.values()))
    numbers = sorted({each["round"] for own in columns.values() for each in (*own.get("earlier", ()), own)})
    rounds = [_round(number, columns, first_lines, read, number == numbers[-1]) for number in numbers]
    return {"name": first["name"], "role": first["role"], "hidden": first["hidden"], "rounds": rounds}


def _pair(pairs: Sequence[Record], is_whole_language: bool, read: Read) -> Record:
    """Returns one pair with these as its documents."""
    names = [each.get("name", "").partition(" ")[2] if len(pairs) > 1 else "" for each in pairs]
    first_lines = {name: number * _APART + 1 for number, name in enumerate(names)}
    columns = defaultdict[tuple[str, str], dict[str, Record]](dict)
    left_out, refused = list[int](), dict[str, str]()
    for name, pair in zip(names, pairs, strict=True):
        for column in pair["columns"]:
            columns[column["role"], "" if column["role"] == "source" else column["name"]][name] = column
        left_out += (line + first_lines[name] - 1 for line in pair["left_out"])
        refused |= {vendor: _FOLDERS.sub("", why) for vendor, why in pair.get("refused", {}).items()}
    title = pairs[0].get("name", "")
    return pairs[0] | {
        "name": title.partition(" ")[0] if is_whole_language else title,
        "columns": [_column(own, first_lines, read) for own in columns.values()],
        "first_lines": first_lines,
        "left_out": left_out,
        "refused": refused,
    }


def migrated(manifest: Record, read: Read) -> Record:
    """Each document was a pair of its own, such as `en-de manual`. Those that are scored alike are joined."""
    groups = defaultdict[tuple[str, ...], list[Record]](list)
    for index, pair in enumerate(manifest["pairs"]):
        has_reference = any(column["role"] == "reference" for column in pair["columns"])
        choices = json.dumps([pair["language"], pair["style"], pair["tokenize"], has_reference])
        groups[pair.get("name", "").partition(" ")[0] or str(index), choices].append(pair)
    languages = [language for language, _ in groups]
    pairs = [_pair(own, languages.count(language) == 1, read) for (language, _), own in groups.items()]
    shown = manifest["pairs"][manifest["current"]]
    current = next(index for index, own in enumerate(groups.values()) if any(each is shown for each in own))
    place = manifest.get("place", {}) if len(pairs) == len(manifest["pairs"]) else {}
    return manifest | {"pairs": pairs, "current": current, "place": place}
