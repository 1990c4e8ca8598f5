"""SRT and WebVTT: a cue is a segment, its line breaks read as spaces, and its styling is tags."""

import html
import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from bleugui.formats.base import Content, Edit, FileColumn, InputFile, Patched, Unplaceable, WritableFormat
from bleugui.formats.cleanup import ENTITY, unescape
from bleugui.formats.limits import Unreadable
from bleugui.formats.pieces import Code, Piece, Run, placed, tags_of
from bleugui.formats.text import split_lines
from bleugui.formats.text_patch import Span, Splice, patch_text
from bleugui.model.tags import replacements

_POSITION_CODE = r"\{\\[a-z\d][^{}\r\n]*\}"  # such as {\an8}, which players take over from SubStation Alpha
_BREAK = re.compile(r"((?<![ \t])[ \t]*+[\r\n][ \t\r\n]*)")
_LINE_END = re.compile(r"\r\n?|\n")
_UNSEEN = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")  # direction marks and the like
_BLANK_LINE = re.compile(r"\n\s*\n")
_LABEL = re.compile(r"/?\w+")
_STRAY = (
    "some lines belong to no cue ({count:,} in all, the first is line {line:,}). "
    "A player does not show them, so they were not read."
)
_READS_OTHERWISE = "A player would take part of this text for a tag, for times or for the end of the cue."
_FULL, _SHORT, _FRACTION = r"\d+:\d\d?:\d\d?", r"\d+:\d\d?", r"[,.:]\d+"
# Hours or fractions may be missing. An end that has neither is one that was cut short, unless the start is like it.
_SRT_TIMING = re.compile(
    rf"\s*(?:(?:{_FULL}|{_SHORT})(?:{_FRACTION})?\s*-->\s*(?:{_FULL}|{_SHORT}[,.]\d)|{_SHORT}\s*-->\s*{_SHORT}\s*$)"
)
_LIKE_SRT_TIMING = re.compile(r"^\d+:\d\d[:,.]\d\d.*-->|\d:\d\d?:\d\d?[,.]\d.*\d:\d\d?:\d\d?[,.]\d")
_TIME = r"(?:\d+:)?\d\d:\d\d[.,]\d+"
_VTT_TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}")
_LIKE_VTT_TIMING = re.compile(r"\d+:\d\d.*-->|(?:\d+:)?\d\d:\d\d\.\d+\s*-+>")
_CLOCK = re.compile(r"\d[\d:,.]*")
_VTT_START = re.compile(r"\s*WEBVTT(?:\s|$)")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)|Region:")
_RUBY_TEXT = r"<rt(?:\.[^<>]*)?>[^<]*(?:</rt>)?"  # it tells how to say the words before it, so it is part of the tag
_SPAN = r"(?<!<)</?(?:[cibuv]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>"


class StoredLine(NamedTuple):
    text: str  # without the spaces around it, and without invisible marks
    start: int
    end: int  # before its line end


class Cue(NamedTuple):
    id: str
    timing: StoredLine
    lines: list[StoredLine]


class _Character(NamedTuple):
    read: str
    stored: str


def _lines_of(text: str) -> list[StoredLine]:
    lines, start = [], 0
    for line in split_lines(text):
        lines.append(StoredLine(_UNSEEN.sub("", line).strip(" \t\r"), start, start + len(line.rstrip("\r"))))
        start += len(line) + 1
    return lines


def _no_times(number: int) -> Unreadable:
    return Unreadable(f"the cue in line {number} has no proper times. The file is damaged or cut short.")


def _body(text: str, cue: Cue) -> Span:
    """Where the cue's text is. An empty cue's would follow its times."""
    start, end = (cue.lines[0].start, cue.lines[-1].end) if cue.lines else (0, 0)
    stored = text[start:end]
    if not stored.strip():
        return cue.timing.end, cue.timing.end
    return end - len(stored.lstrip()), start + len(stored.rstrip())


def _new_offsets(old: str, new: str) -> list[tuple[int, bool]]:
    """For each character of `old`, about where it is in `new`, and whether it is unchanged."""
    offsets, shift = list[tuple[int, bool]](), 0
    for start, end, text in replacements(old, new):
        offsets += ((at + shift, True) for at in range(len(offsets), start))
        offsets += ((start + shift + min(at, len(text)), False) for at in range(end - start))
        shift += len(text) - (end - start)
    return offsets + [(at + shift, True) for at in range(len(offsets), len(old))]


class Subtitles(WritableFormat):
    tag: re.Pattern[str]
    can_be_utf8 = True
    trims = False  # whether spaces between a cue's outer tags and its words are dropped

    @abstractmethod
    def cues(self, text: str) -> tuple[list[Cue], list[int]]:
        """The cues, and the numbers of the lines whose text belongs to none. Raises `Unreadable` with the cause."""

    def unescaped(self, stored: str) -> Iterator[tuple[str, str]]:
        """A line's stretches as they read and as they are stored. Each escape is a stretch of its own."""
        yield stored, stored

    def escaped(self, character: str) -> str:
        return character

    def _stretches(self, stored: str) -> Iterator[tuple[str, str]]:
        for index, part in enumerate(_BREAK.split(stored)):
            yield from [(" ", part)] if index % 2 else self.unescaped(part)

    def _walk(self, text: str, cue: Cue) -> tuple[list[Piece], str]:
        """A cue's pieces, and its segment."""
        position, end = _body(text, cue)

        def run_up_to(stop: int) -> Run:
            return Run("".join(read for read, _ in self._stretches(text[position:stop])), (position, stop))

        pieces: list[Piece] = []
        for tag in self.tag.finditer(text, position, end):
            pieces += run_up_to(tag.start()), Code(_LABEL.findall(tag[0])[0])
            position = tag.end()
        pieces.append(run_up_to(end))
        segment = "".join(piece.text for piece in pieces if isinstance(piece, Run))
        return pieces, segment.strip(" ") if self.trims else segment

    def read(self, file: InputFile) -> Content:
        text = file.decoded.text
        (cues, strays), segments, tags = self.cues(text), [], {}
        for row, cue in enumerate(cues):
            pieces, segment = self._walk(text, cue)
            segments.append(segment)
            if own := tags_of(pieces, segment):
                tags[row] = own
        notices = [("unread_parts", _STRAY.format(count=len(strays), line=strays[0]))] if strays else []
        times = tuple(" – ".join(_CLOCK.findall(cue.timing.text)[:2]) for cue in cues)
        column = FileColumn("text", segments, tags=tags, times=times)
        return Content([column], [cue.id for cue in cues], notices).decoded_as(file.decoded)

    def _characters(self, stored: str) -> Iterator[_Character]:
        for read, spelled in self._stretches(stored):
            if read == spelled or len(read) > 1:
                yield from (_Character(each, each if read == spelled else self.escaped(each)) for each in read)
            else:
                yield _Character(read, spelled)

    def _respelled(self, stored: str, new: str) -> str:
        """Unchanged characters keep their spelling. A line break whose space is gone takes the nearest one."""
        characters = list(self._characters(stored))
        old = "".join(character.read for character in characters)
        spelled, offsets = [self.escaped(character) for character in new], _new_offsets(old, new)
        spaces = {at for at, character in enumerate(new) if character == " "}
        for character, (offset, is_kept) in zip(characters, offsets, strict=True):
            if is_kept and not _BREAK.fullmatch(character.stored):
                spelled[offset] = character.stored
        for at, (character, (offset, _)) in enumerate(zip(characters, offsets, strict=True)):
            if spaces and _BREAK.fullmatch(character.stored):
                # Between two new words the old place means nothing, so the lines keep their proportions.
                if 0 < at < len(old) - 1 and all(old[n].isalnum() and not offsets[n][1] for n in (at - 1, at + 1)):
                    offset = at * len(new) // len(old)
                _, nearest = min((abs(space - offset), space) for space in spaces)
                spaces.remove(nearest)
                spelled[nearest] = character.stored
        return "".join(spelled)

    def _require_same_cue(self, alone: str, edit: Edit, piece_count: int) -> None:
        """`alone` is one cue with its times. Text that broke it up would spoil the whole file."""
        if _BLANK_LINE.search(edit.text):
            raise Unplaceable(_READS_OTHERWISE)
        try:
            found = [self._walk(alone, cue) for cue in self.cues(alone)[0]]
        except Unreadable as error:
            raise Unplaceable(_READS_OTHERWISE) from error
        if [len(pieces) for pieces, _ in found] != [piece_count] or found[0][1].split() != edit.text.split():
            raise Unplaceable(_READS_OTHERWISE)

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        text = file.decoded.text
        (cues, _), first_end = self.cues(text), _LINE_END.search(text)
        line_end = first_end[0] if first_end else "\n"

        def splices_for(row: int, edit: Edit) -> list[Splice]:
            cue = cues[row]
            (start, end), (pieces, segment) = _body(text, cue), self._walk(text, cue)
            changes = cast(dict[Span, str], placed(pieces, segment, edit))
            body = text[start:end]
            for (left, right), new in sorted(changes.items(), reverse=True):
                body = body[: left - start] + self._respelled(text[left:right], new) + body[right - start :]
            if start == end and body:
                body = line_end + body
            self._require_same_cue(text[cue.timing.start : start] + body, edit, len(pieces))
            return [((start, end), body)]

        return patch_text(file.decoded, edits, splices_for)


def _has_lost_times(lines: list[StoredLine], at: int, cue: Cue) -> bool:
    """Whether this line, a number after a blank line, starts a cue whose times are gone, and is no text of `cue`."""
    following = [line.text for line in lines[at + 1 : at + 6]]
    if cue.lines and following[:1] not in ([], [""]):
        return True
    return _is_next(lines[at].text, cue) and lines[at].text not in following


def _is_next(number: str, cue: Cue) -> bool:
    return len(number + cue.id) < 20 and int(number) == int(cue.id) + 1


def _is_cue_number(lines: list[StoredLine], at: int, cues: list[Cue]) -> bool:
    """It stands right before the times or, if it is the number that is due, a blank line before them."""
    own, after, further = [*(line.text for line in lines[at : at + 3]), "", ""][:3]
    if not own.isdecimal():
        return False
    if after:
        return bool(_SRT_TIMING.match(after))
    return bool(_SRT_TIMING.match(further)) and (not cues or _is_next(own, cues[-1]))


class Srt(Subtitles):
    tag = re.compile(rf"(?i)(?<!<)</?(?:[biu]|(?:font|v)(?:\s[^<>]*)?)>(?!>)|{_POSITION_CODE}")

    def cues(self, text: str) -> tuple[list[Cue], list[int]]:
        lines, cues, name = _lines_of(text), list[Cue](), ""
        for at, line in enumerate(lines):
            if _SRT_TIMING.match(line.text):
                cues.append(Cue(name or str(len(cues) + 1), line, []))
                name = ""
            elif _is_cue_number(lines, at, cues):
                name = line.text
            elif line.text:
                is_lone_number = line.text.isdecimal() and not lines[at - 1].text
                if (
                    not cues
                    or _LIKE_SRT_TIMING.search(line.text)
                    or (is_lone_number and _has_lost_times(lines, at, cues[-1]))
                ):
                    raise _no_times(at + 1)
                cues[-1].lines.append(line)
        return cues, []


def _names_cue(before: str, own: str, after: str) -> bool:
    return bool(_VTT_TIMING.match(after)) and (not before or own.isdecimal()) and not _VTT_START.match(own)


class WebVtt(Subtitles):
    tag = re.compile(rf"(?i){_RUBY_TEXT}|{_SPAN}|<{_TIME}>|{_POSITION_CODE}")
    trims = True

    def cues(self, text: str) -> tuple[list[Cue], list[int]]:
        lines, cues, strays = _lines_of(text), list[Cue](), list[int]()
        texts = ["", *(line.text for line in lines), ""]
        block, name = "", ""  # the kind of block that is open, and the name of the next cue
        for number, line in enumerate(lines, 1):
            before, own, after = texts[number - 1 : number + 2]
            if _VTT_TIMING.match(own):
                cues.append(Cue(name or str(len(cues) + 1), line, []))
                block, name = "cue", ""
            elif not own:
                # A line of spaces does not end a cue: automatic captions have one before their text.
                block = block if block == "cue" and line.start < line.end else ""
            elif _names_cue(before, own, after):
                name = own
            elif block == "note" or (not before and _NO_CUE.match(own)):
                block = "note"
            elif _LIKE_VTT_TIMING.match(own):
                raise _no_times(number)
            elif block == "cue":
                cues[-1].lines.append(line)
            else:
                strays.append(number)
        return cues, strays

    def unescaped(self, stored: str) -> Iterator[tuple[str, str]]:
        position = 0
        for entity in ENTITY.finditer(stored):
            plain = stored[position : entity.start()]
            yield plain, plain
            if read := unescape(entity[0]):
                yield read, entity[0]
            position = entity.end()
        yield stored[position:], stored[position:]

    def escaped(self, character: str) -> str:
        return html.escape(character, quote=False)
