"""Changing stretches of a text file, with every other byte as it was."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping

from bleugui.formats.base import Edit, LacksCharacter, Patched, Unplaceable
from bleugui.formats.decoding import Decoded

Span = tuple[int, int]  # in the decoded text
Splice = tuple[Span, str]

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with each span replaced. Insertions at one place keep their order."""
    parts, position = list[str](), 0
    for (start, end), new in sorted(splices, key=lambda splice: splice[0]):
        parts += text[position:start], new
        position = end
    return "".join([*parts, text[position:]])


def lacking(text: str, codec: str) -> list[str]:
    """The characters that this encoding cannot store. Some write another one: Shift-JIS makes a backslash of ¥."""
    if text.encode(codec, "ignore").decode(codec, "ignore") == text:
        return []
    return [each for each in dict.fromkeys(text) if each.encode(codec, "ignore").decode(codec, "ignore") != each]


def _with_old_bytes(new: str, stored: bytes, codec: str) -> bytes:
    """`new` encoded, with the bytes that `stored` has for each character that stays."""
    from rapidfuzz.distance import Levenshtein

    decoder = codecs.getincrementaldecoder(codec)()
    starts = [0]  # of each stored character
    for end in range(1, len(stored) + 1):
        starts += [end] * len(decoder.decode(stored[end - 1 : end]))
    parts = []
    for block in Levenshtein.opcodes(stored.decode(codec), new, score_hint=64):
        if block.tag == "equal":
            parts.append(stored[starts[block.src_start] : starts[block.src_end]])
        else:
            parts.append(new[block.dest_start : block.dest_end].encode(codec))
    return b"".join(parts)


def encoded(text: str, like: Decoded) -> bytes:
    """A file's new text, in the encoding of the old one and with its byte order mark. Raises `LacksCharacter`."""
    from rapidfuzz.distance import Levenshtein

    if missing := lacking(text, like.codec):
        line = text.count("\n" if "\n" in text else "\r", 0, text.index(missing[0])) + 1
        raise LacksCharacter(missing[0], line, like.codec)
    if like.codec.startswith("utf") or like.text.encode(like.codec, "ignore") == like.data:
        return ("\ufeff" * like.bom + text).encode(like.codec)
    # The encoding has two spellings for some character, as cp932 has for 髙, so what stays is copied.
    stored, old, new = like.data.splitlines(keepends=True), _LINE.findall(like.text), _LINE.findall(text)
    parts = []
    for block in Levenshtein.opcodes(old, new, score_hint=64):
        lines = b"".join(stored[block.src_start : block.src_end])
        if block.tag != "equal":
            lines = _with_old_bytes("".join(new[block.dest_start : block.dest_end]), lines, like.codec)
        parts.append(lines)
    return b"".join(parts)


def patch_text(
    decoded: Decoded, edits: Mapping[int, Edit], splices_for: Callable[[int, Edit], Iterable[Splice]]
) -> Patched:
    """Each edit is written whole, or not at all. `splices_for` may raise `Unplaceable`."""
    splices, unplaced = list[Splice](), dict[int, str]()
    for row, edit in edits.items():
        try:
            own = list(splices_for(row, edit))
        except Unplaceable as error:
            unplaced[row] = str(error)
            continue
        if missing := lacking("".join(new for _, new in own), decoded.codec):
            unplaced[row] = (
                f"The file's encoding, {decoded.name}, lacks {missing[0]} (U+{ord(missing[0]):04X}). "
                "Convert the file to UTF-8 first."
            )
        else:
            splices += own
    return Patched(encoded(spliced(decoded.text, splices), decoded), unplaced)
