"""The commands and their flags."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence

from bleugui.metrics.sacre import TOKENIZERS
from bleugui.version import __version__

_COMMANDS = {
    "score": "BLEU for each system, as delivered and with quotation marks normalized",
}


def _add_inputs(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("inputs")
    group.add_argument("outputs", nargs="*", metavar="OUTPUT", help="a system's translation")
    group.add_argument(
        "--ref", action="append", default=[], metavar="FILE", help="a reference; may be repeated"
    )
    group.add_argument("--src", metavar="FILE", help="the source text")


def _add_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    group.add_argument(
        "--tokenize",
        choices=("auto", *TOKENIZERS),
        help="auto (the default) is intl, or zh or char for scripts without spaces. "
        "Vendors and papers mostly quote 13a, which gives other figures",
    )
    group.add_argument("--lowercase", action="store_true", default=None, help="ignore case")
    group.add_argument(
        "--rules",
        help="standard (the default), extended, or a list of: double,single,other,typed,entities,spaces",
    )
    group.add_argument("--lang", help="the language of the translations, such as de or fr-CH")
    group.add_argument(
        "--encoding", metavar="NAME", help="the encoding of the text files, such as windows-1252"
    )


def _add_format(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "json", "tsv"), default="table")


def _window_parser() -> ArgumentParser:
    commands = "".join(f"\n  bleugui {name:<12}{summary}" for name, summary in _COMMANDS.items())
    parser = ArgumentParser(
        prog="bleugui",
        description="Open the window, which compares machine translations and their quotation marks.",
        epilog=f"commands (each has its own --help):{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"bleugui {__version__}")
    parser.add_argument("--example", nargs="?", const="en-de", metavar="NAME", help="open en-de or en-fr")
    parser.add_argument("--screenshot", metavar="FILE.png", help="save a picture of the window, then exit")
    _add_inputs(parser)
    _add_settings(parser)
    return parser


def command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"bleugui {command}", description=_COMMANDS[command])
    _add_inputs(parser)
    _add_settings(parser)
    _add_format(parser)
    return parser


def parse(argv: Sequence[str]) -> tuple[str, Namespace]:
    if argv and argv[0] in _COMMANDS:
        return argv[0], command_parser(argv[0]).parse_intermixed_args(argv[1:])
    return "window", _window_parser().parse_intermixed_args(argv)
