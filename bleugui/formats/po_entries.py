"""The entries of a PO file, and where each of their strings is stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bleugui.formats import limits
from bleugui.formats.decoding import Decoded
from bleugui.formats.limits import Unreadable
from bleugui.formats.pieces import Run
from bleugui.formats.text_patch import Span

# As for msgfmt, a line end between two tokens is a space like any other.
_TOKEN = re.compile(
    r"(?P<comment>#[^\r\n]*+)"
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr)(?:\s*+\[\s*+(?P<form>\d{1,4})\s*+\])?"
    r'|"(?P<string>(?:[^"\\\n]++|\\\r\n|\\.)*+)"'
    r'|domain\s*+"[^"\n]*+"|\\\r?\n'
    r"|(?P<stray>[^\s\x1a])",
    re.DOTALL,
)
_ESCAPE = re.compile(r'\\([\\"abfnrtv]|\r?\n)|(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{2})+')
_CHARACTERS = dict(zip('\\"abfnrtv', '\\"\a\b\f\n\r\t\v', strict=True))
_SPELLINGS = str.maketrans({character: f"\\{letter}" for letter, character in _CHARACTERS.items()})
_MAY_FOLLOW = {"msgctxt": (None,), "msgid": (None, "msgctxt"), "msgid_plural": ("msgid",)}

String = list[Span]  # what is between the quotation marks, in each of its parts


@dataclass
class PoEntry:
    flags: str = ""
    keys: dict[str, String] = field(default_factory=dict)  # msgctxt, msgid and msgid_plural
    forms: list[String] = field(default_factory=list)  # the translation, or its plural forms

    def start_string(self, keyword: str, form: int) -> String | None:
        """The new, empty string of this keyword, or `None` if the keyword cannot come next."""
        string: String = []
        if keyword == "msgstr" and "msgid" in self.keys and form == len(self.forms):
            self.forms.append(string)
        elif not self.forms and next(reversed(self.keys), None) in _MAY_FOLLOW.get(keyword, ()):
            self.keys[keyword] = string
        else:
            return None
        return string


def entries_of(text: str) -> list[PoEntry]:
    """Obsolete entries are comments, and so are passed over."""
    limits.require(text.count("msgstr"), limits.SEGMENTS, "segments")
    entries, flags = [PoEntry()], ""
    string: String | None = None
    for token in _TOKEN.finditer(text):
        if comment := token["comment"]:
            if comment.startswith("#,"):
                flags += comment[1:]
            elif comment.startswith("#~"):  # flags before an obsolete entry are that entry's
                flags = ""
        elif keyword := token["keyword"]:
            if entries[-1].forms and keyword in ("msgctxt", "msgid"):
                entries.append(PoEntry(flags))
            else:
                entries[-1].flags += flags
            if string == [] or (string := entries[-1].start_string(keyword, int(token["form"] or 0))) is None:
                raise _invalid(text, token.start())
            flags = ""
        elif token["string"] is not None and string is not None:
            string.append(token.span("string"))
        elif token.lastgroup:
            raise _invalid(text, token.start())
    if not entries[-1].forms or not string:
        line = _line_at(text, len(text.rstrip()))
        raise Unreadable(f"it ends in line {line} before an entry's translation. The file is cut short.")
    return entries


def _line_at(text: str, place: int) -> int:
    return text.count("\n" if "\n" in text else "\r", 0, place) + 1


def _invalid(text: str, place: int) -> Unreadable:
    line = _line_at(text, place)
    return Unreadable(f"the entry in line {line} is not valid in a PO file. The file is damaged or cut short.")


def _unescaped(escape: re.Match[str], decoded: Decoded) -> str:
    if escape[1]:
        return _CHARACTERS.get(escape[1], "")  # before a line end, a backslash only joins two lines
    try:
        return escape[0].encode().decode("unicode_escape").encode("latin-1").decode(decoded.codec)
    except UnicodeError as error:
        raise Unreadable(f"it has escaped bytes that are not valid {decoded.name}.") from error


def runs_of(string: String, decoded: Decoded) -> Iterator[Run]:
    """Each escape is a run of its own, so that it keeps its spelling when the text beside it changes."""
    for start, end in string:
        for escape in _ESCAPE.finditer(decoded.text, start, end):
            yield Run(decoded.text[start : escape.start()], (start, escape.start()))
            yield Run(_unescaped(escape, decoded), escape.span())
            start = escape.end()
        yield Run(decoded.text[start:end], (start, end))


def text_of(string: String, decoded: Decoded) -> str:
    stored = "".join([decoded.text[start:end] for start, end in string])
    return "".join(run.text for run in runs_of(string, decoded)) if "\\" in stored else stored


def escaped(text: str) -> str:
    return text.translate(_SPELLINGS)
