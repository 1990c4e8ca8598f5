"""Plain text, a segment per line."""

import re
from collections.abc import Mapping, Sequence

from bleugui.formats import limits
from bleugui.formats.base import Content, Edit, FileColumn, InputFile, Patched, WritableFormat
from bleugui.formats.decoding import END_OF_FILE, Decoded
from bleugui.formats.text_patch import encoded

_BLOCK = 1 << 18
# Excel's way: a cell is wrapped if it has a mark, a separator or a line break, and its own marks are doubled.
_EXCEL_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|[^"\t\r\n]*+)(?:\r\n?|\n|\Z)')
_CALLS_FOR_QUOTING = re.compile('[",;\t\r\n]')
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")++"')
_PARTLY_QUOTED = (
    "some lines are quoted as a spreadsheet does it, with doubled marks, and these were kept as part of the text. "
    "If they came from a spreadsheet, add that file instead."
)
_MAY_BE_QUOTED = (
    "the lines with a comma are wrapped in quotation marks, which were kept as part of the text. "
    "If Excel added them, read the file as quoted (--quoted)."
)


def split_lines(text: str) -> list[str]:
    """On LF, or on CR where there is no LF; any other line separator belongs to its segment. A CRLF's CR stays."""
    end = "\n" if "\n" in text else "\r"
    limits.require(text.count(end), limits.SEGMENTS, "segments")
    lines: list[str] = []
    start = 0
    # In blocks: one long call would hold up the window.
    while (cut := text.find(end, start + _BLOCK)) >= 0:
        lines += text[start:cut].split(end)
        start = cut + 1
    lines += text[start:].split(end)
    return lines if lines[-1] else lines[:-1]


def wrapped_by_excel(text: str) -> list[str]:
    """The quoted cells, still with their doubled marks, if the whole text is one column as Excel would save it."""
    wrapped, position = [], 0
    while position < len(text):
        cell = _EXCEL_CELL.match(text, position)
        if cell is None or (cell[1] is not None and not _CALLS_FOR_QUOTING.search(cell[1])):
            return []
        if cell[1] is not None:
            wrapped.append(cell[1])
        position = cell.end()
    return wrapped


def _may_be_from_excel(file: InputFile) -> bool:
    """With no doubled mark, Excel's "Unicode Text" cannot be told from lines of speech."""
    if file.options.quoted is not None or not file.decoded.codec.startswith("utf-16"):
        return False
    wrapped = wrapped_by_excel(file.decoded.text)
    return bool(wrapped) and sum(cell.count(",") for cell in wrapped) == file.decoded.text.count(",")


def _is_partly_quoted(lines: Sequence[str]) -> bool:
    """As when a column from Excel was touched up in an editor."""
    marked = [line.strip() for line in lines if '"' in line]
    doubled = sum('""' in line[1:-1] and bool(_QUOTED_CELL.fullmatch(line)) for line in marked)
    return 3 * doubled > len(marked)


def text_file(lines: Sequence[str], like: Decoded) -> bytes:
    """A new file with these lines, in the encoding and with the usual line end of another."""
    returns, feeds = like.text.count("\r"), like.text.count("\n")
    end = "\n" if 2 * returns < feeds or not returns else "\r\n" if feeds else "\r"
    return encoded("".join(line.replace("\n", " ") + end for line in lines), like)


class PlainText(WritableFormat):
    can_be_utf8 = True
    is_plain = True

    def read(self, file: InputFile) -> Content:
        text = file.decoded.text.removesuffix(END_OF_FILE)
        lines = split_lines(text)
        if "\r" in text:
            lines = [line.removesuffix("\r") for line in lines]
        if "\ufeff" in text:  # files that were joined, each with its byte order mark
            lines = [line.lstrip("\ufeff") for line in lines]
        notices = [("quoting", _MAY_BE_QUOTED)] if _may_be_from_excel(file) else []
        if '""' in text and file.options.quoted is None and _is_partly_quoted(lines):
            notices = [("quoting", _PARTLY_QUOTED)]
        return Content([FileColumn("text", lines)], notices=notices).decoded_as(file.decoded)

    def patch(self, file: InputFile, content: Content, column: int, edits: Mapping[int, Edit]) -> Patched:
        whole = file.decoded.text
        text = whole.removesuffix(END_OF_FILE)
        end = "\r" if "\r" in text and "\n" not in text else "\n"
        lines = text.split(end)
        for row, edit in edits.items():
            stored = lines[row]
            marks = "\ufeff" * (len(stored) - len(stored.lstrip("\ufeff")))
            lines[row] = marks + edit.text + "\r" * stored.endswith("\r")
        if len(lines) - 1 in edits and not lines[-1]:  # without a line end, an empty last line would be none
            lines[-1] = "\r\n" if "\r\n" in text else end
        return Patched(encoded(end.join(lines) + whole[len(text) :], file.decoded), {})
