"""From arguments to a project."""

from argparse import Namespace
from dataclasses import replace

from bleugui.comparison.examples import example_project
from bleugui.comparison.project import Project
from bleugui.comparison.settings import Settings
from bleugui.corpus import ReadOptions
from bleugui.errors import InputError
from bleugui.progress import SILENT, Progress
from bleugui.quotes.house import house_styles
from bleugui.quotes.languages import find_style
from bleugui.quotes.normalize import parse_rules
from bleugui.readers.inputs import read_inputs
from bleugui.readers.repairs import Repair


def settings_from(arguments: Namespace, base: Settings) -> Settings:
    """`base`, changed by the flags that were given."""
    given = {
        "tokenize": arguments.tokenize,
        "lowercase": arguments.lowercase,
        "rules": None if arguments.rules is None else parse_rules(arguments.rules),
        "repairs": None if arguments.repairs is None else frozenset(map(Repair, arguments.repairs)),
        "language": arguments.lang,
        "style": None if arguments.style is None else find_style(arguments.style, house_styles()),
    }
    return replace(base, **{name: value for name, value in given.items() if value is not None})


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.encoding, arguments.sheet, arguments.separator, arguments.quoted, arguments.header)


def has_inputs(arguments: Namespace) -> bool:
    return bool(arguments.outputs or arguments.ref or arguments.src)


def load(arguments: Namespace, progress: Progress = SILENT, base: Settings | None = None) -> Project:
    settings = settings_from(arguments, base or Settings())
    if getattr(arguments, "example", None):
        return example_project(arguments.example, settings)
    if not has_inputs(arguments):
        raise InputError("No files were given. Try: --ref REFERENCE OUTPUT...")
    columns = read_inputs(arguments.ref, arguments.src, arguments.outputs, read_options(arguments), progress)
    return Project(columns, settings)
