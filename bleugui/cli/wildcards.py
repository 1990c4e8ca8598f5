"""`vendor-*.txt`, which the shells of Windows pass on as it was typed."""

from argparse import Namespace
from glob import glob
from os.path import lexists
from pathlib import Path

from bleugui.errors import InputError

_SEVERAL_FILES = ("outputs", "ref", "ratings", "glossary", "reply")
_ONE_FILE = ("src", "file", "old", "new", "folder")


def _matches(text: str) -> list[str]:
    """What `PATH` or `PATH#COLUMN` stands for. A file that really has such a name wins."""
    ends = [len(text), *(place for place in reversed(range(len(text))) if text[place] == "#")]
    if not {"*", "?"} & set(text) or any(lexists(text[:end]) for end in ends):
        return [text]
    for end in ends:
        # Brackets are common in names, and mean nothing to Windows. Path.glob cannot take an absolute pattern.
        found = glob(text[:end].replace("[", "[[]"))  # noqa: PTH207
        # Office keeps a hidden ~$ file beside each one that is open.
        if names := [name for name in found if not Path(name).name.startswith("~$")]:
            return [name + text[end:] for name in sorted(names, key=str.casefold)]
    raise InputError(f"{text}: no file matches this name.")


def _only_match(text: str) -> str:
    first, *others = _matches(text)
    if others:
        raise InputError(f"{text}: one file is needed here, but several match, such as {first} and {others[0]}.")
    return first


def with_wildcards_expanded(arguments: Namespace) -> Namespace:
    given = {name: value for name, value in vars(arguments).items() if value}
    several = {
        name: [path for text in given[name] for path in _matches(text)] for name in given.keys() & _SEVERAL_FILES
    }
    single = {name: _only_match(given[name]) for name in given.keys() & _ONE_FILE}
    return Namespace(**vars(arguments) | several | single)
