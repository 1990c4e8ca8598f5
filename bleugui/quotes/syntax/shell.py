"""Shell commands in prose. A name alone is not enough, since prose also says: the echo "hello" came back."""

import re

from bleugui.model.spans import Span
from bleugui.quotes.syntax.scan import LETTER, STRING, Scan, SyntaxRule

_NAMES = (
    "apt|awk|bash|cat|cd|chmod|cp|curl|cut|docker|echo|find|gcc|git|grep|jq|kubectl|ls|mkdir|mv|mysql|node|npm|perl"
    "|pip|printf|psql|python3?|rm|rsync|scp|sed|sh|ssh|tar|touch|tr|wget|xargs"
)
_OPTION = r"--?[A-Za-z][A-Za-z0-9-]{0,40}+(?![\w=])"
_PATH = r"(?:[~.]{0,2}/[\w./-]{0,200}+|\.(?= [-\"'])|[a-z][\w-]{0,40}+\.[a-z]{1,4}\b)"
_WORD_BEFORE_OPTION = r"[a-z][a-z-]{0,20}+(?= --?[A-Za-z])"
_ARGUMENT = rf"{_OPTION}|{STRING}|{_PATH}|{_WORD_BEFORE_OPTION}"
_ARGUMENTS = re.compile(rf"(?: (?:{_ARGUMENT})){{1,20}}+")
# A prompt, an option, a script of sed or awk, a variable, or a pattern of file names.
_SIGN_OF_SHELL = re.compile(r"""^\$| --?[A-Za-z]|["']s/|\$[\w{(]|\*\.""")
_TAKE_A_BARE_STRING = ("echo ", "printf ", "grep ")  # unlike find, cut and touch, they are no instruction in prose
_PIPE = re.compile(r" (?:\|\|?|&&|>>?) [a-z~./]")


def _stands_alone(segment: str, command: Span) -> bool:
    """On a line of its own, or after a colon at the line's end. Prose would have a capital or a full stop."""
    before = segment[max(command.start - 2, 0) : command.start]
    ends_line = segment[command.end : command.end + 1] in ("", "\r", "\n")
    starts_line = not before or before.endswith(("\n", ": "))
    return starts_line and ends_line and segment.startswith(_TAKE_A_BARE_STRING, command.start)


def _command(scan: Scan, name: Span) -> list[Span]:
    if not (arguments := _ARGUMENTS.match(scan.segment, name.end)):
        return []
    command = Span(name.start, arguments.end())
    is_shell = _SIGN_OF_SHELL.search(command.of(scan.segment)) or _PIPE.match(scan.segment, command.end)
    return [command] if is_shell or _stands_alone(scan.segment, command) else []


RULES = (SyntaxRule(rf"(?<!{LETTER})(?:(?<!\d )\$ [a-z]{{1,20}}+|{_NAMES})(?= )", _command),)
