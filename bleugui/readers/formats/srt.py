"""SubRip subtitles: a cue is a segment."""

import re

from bleugui.readers.document import Content, Found, Payload
from bleugui.readers.formats.text import split_lines
from bleugui.readers.limits import Unreadable

TIMING = re.compile(r"\s*\d+:\d\d:\d\d[,.]\d+\s*-->\s*\d+:\d\d:\d\d[,.]\d+")
_STYLING = re.compile(r"(?i)(?<!<)</?(?:[biu]|font(?:\s[^<>]*)?)>(?!>)")


def read(payload: Payload) -> Content:
    lines = [line.strip(" \t\r") for line in split_lines(payload.decoded.text)]
    cues: list[list[str]] = []
    ids: list[str] = []
    for place, line in enumerate(lines):
        after_blank = place == 0 or not lines[place - 1]
        before_timing = place + 1 < len(lines) and TIMING.match(lines[place + 1])
        if TIMING.match(line):
            cues.append([])
            ids.append(lines[place - 1] if place and lines[place - 1].isdecimal() else str(len(cues)))
        elif not line or (line.isdecimal() and before_timing):
            continue
        elif not cues or (after_blank and line.isdecimal()) or re.match(r"\d+:\d\d:\d\d.*-->", line):
            raise Unreadable(f"the cue in line {place + 1} has no proper times. The file is damaged or cut short.")
        else:
            cues[-1].append(_STYLING.sub("", line))
    return Content([Found("text", [" ".join(cue) for cue in cues])], ids).decoded_as(payload.decoded)
