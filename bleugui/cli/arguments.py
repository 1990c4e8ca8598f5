"""The commands and their flags."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence

from bleugui.model.settings import TOKENIZERS
from bleugui.version import __version__

_COMMANDS = {
    "score": "BLEU for each vendor, as delivered and with quotation marks normalized",
    "check": "the findings and the quote score of each vendor; works without a reference",
    "diff": "what changed between two deliveries of one text: scores, findings and post-editing effort",
    "fix": "a copy of each file, with its quotation marks in the style of its language",
    "read": "the columns found in a file, and how it was decoded",
    "report": "a report (.html, .pdf, .xlsx), the vendors' lists of findings, or a saved comparison (.bleugui)",
    "sample": "a blind workbook, in which a judge scores a random sample of the translations",
    "study": "what normalizing does across a folder of many language pairs",
    "setup-comet": "install COMET in an environment of its own",
}


def _add_inputs(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("inputs")
    group.add_argument("outputs", nargs="*", metavar="OUTPUT", help="a vendor's translation, a folder or a ZIP archive")
    group.add_argument("--ref", action="append", default=[], metavar="FILE", help="a reference; may be repeated")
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
        help="standard (the default), extended, typography, or a list of: "
        "double,single,other,typed,entities,spaces,dashes,ellipses,width",
    )
    group.add_argument(
        "--lang",
        help="the language of the translations, such as de or fr-CH; auto (the default) takes it from the files",
    )
    group.add_argument("--style", metavar="NAME", help="a style such as de-guillemets, or one of your house styles")
    add = parser.add_argument_group("reading (a FILE may be PATH#COLUMN)").add_argument
    add("--encoding", metavar="NAME", help="of the files that are not UTF-8, such as windows-1252")
    add("--sheet", metavar="NAME", help="of a workbook, by name or number")
    add("--separator", metavar="NAME", help="tab, comma, semicolon, bar, none, or one character")
    add("--quoted", action=BooleanOptionalAction, help="whether marks around a cell are CSV quoting")
    add("--header", action=BooleanOptionalAction, help="whether a table's first row is a header")
    for flag, cleanup, about in (
        ("--unescape", "entities", "turn entities such as &quot; into their characters"),
        ("--strip-invisible", "invisible", "remove soft hyphens, zero-width spaces and word joiners"),
        ("--nfc", "nfc", "store accents with their letters (Unicode NFC)"),
        ("--fix-mojibake", "mojibake", "undo garbled letters such as â€œ"),
    ):
        add(flag, dest="cleanups", action="append_const", const=cleanup, help=about)


def _add_metrics(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("metrics").add_argument
    add("--metrics", metavar="LIST", help="further metrics, such as chrf,chrf++,ter,comet")
    add("--rank-by", metavar="METRIC", help="the metric that ranks; bleu by default")
    add("--comet-model", metavar="NAME", help="a model's name or a local checkpoint; Unbabel/wmt22-comet-da by default")
    add("--comet-download", action="store_true", default=None, help="allow the model to be downloaded")


def _add_contract(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the contract, for the MQM scorecard").add_argument
    add("--contract", metavar="NAME", help="one that you have kept in the window; the other flags change it")
    add("--mqm-weights", metavar="WEIGHTS", help="standard (the default), wmt, or minor,major,critical as in 1,5,10")
    add("--pass-mark", type=float, metavar="SCORE", help="such as 98; score then exits with 1 unless all pass")
    add("--critical-fails", action=BooleanOptionalAction, help="whether one critical error fails; by default it does")
    add("--repeats-once", action=BooleanOptionalAction, help="whether a repeated error counts once; by default not")


def _add_ratings(parser: ArgumentParser) -> None:
    about = "a judge's workbook, or a table with system, line and score; may be repeated"
    parser.add_argument("--ratings", action="append", default=[], metavar="FILE", help=about)


def _add_glossary(parser: ArgumentParser) -> None:
    about = "terms to check: TBX, MultiTerm XML, a table, tab text or a list of names; may be repeated"
    parser.add_argument("--glossary", action="append", default=[], metavar="FILE", help=about)


def _window_parser() -> ArgumentParser:
    commands = "".join(f"\n  bleugui {name:<13}{summary}" for name, summary in _COMMANDS.items())
    parser = ArgumentParser(
        prog="bleugui",
        description="Open the window, which compares machine translations and their quotation marks.",
        epilog=f"commands (each has its own --help):{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"bleugui {__version__}")
    parser.add_argument("--example", nargs="?", const="en-de", metavar="NAME", help="open en-de, en-fr or tender")
    parser.add_argument("--screenshot", metavar="FILE.png", help="save a picture of the window, then exit")
    _add_inputs(parser)
    _add_ratings(parser)
    _add_glossary(parser)
    _add_settings(parser)
    _add_metrics(parser)
    _add_contract(parser)
    return parser


def command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"bleugui {command}", description=_COMMANDS[command])
    add = parser.add_argument
    if command == "setup-comet":
        add("--python", metavar="PATH", help="the Python to build it from, 3.12 or older; by default this one")
        add("--torch", metavar="REQUIREMENT", help="a PyTorch to install first, such as a smaller build for the CPU")
        return parser
    if command in ("score", "check", "report", "sample"):
        _add_inputs(parser)
    if command == "study":
        add("folder", metavar="FOLDER")
    elif command == "fix":
        add("outputs", nargs="+", metavar="FILE", help="a translation, several documents of a job, or a folder")
        add("-o", "--output", required=True, metavar="NEW", help="the file to write, or a folder for several")
        add("--src", metavar="FILE", help="the source text, which settles doubtful marks")
        add("--ref", action="append", default=[], metavar="FILE", help="a reference; may be repeated")
        add("--checks", default="quotes", metavar="LIST", help="make the certain fixes of all checks, or of these")
        add("--utf8", action="store_true", help="write UTF-8 rather than the file's own encoding")
    elif command == "diff":
        add("old", metavar="OLD", help="the earlier delivery, or a machine's translation")
        add("new", metavar="NEW", help="the later delivery, its corrections only, or the post-edited text")
        add("-o", "--output", metavar="FILE", help="also write the changes, as .html or .xlsx")
        add("--src", metavar="FILE", help="the source text, which most checks need")
        add("--ref", action="append", default=[], metavar="FILE", help="a reference; may be repeated")
    elif command == "report":
        add("-o", "--output", metavar="FILE", help="ending in .html, .pdf, .xlsx or .bleugui, or .tsv for an MQM table")
        add("--summary", action="store_true", help="write only the one-page decision, as .html or .pdf")
        add("--reply", action="append", default=[], metavar="FILE", help="a vendor's list, with their replies")
        add("--vendor-packs", metavar="FOLDER", help="write a list of findings for each vendor there")
    elif command == "sample":
        add("-o", "--output", required=True, metavar="FILE.xlsx", help="the workbook to write")
        add("-n", "--size", type=int, metavar="N", help="the segments of each language; 40 by default")
        add("--seed", type=int, metavar="N", help="another number draws other segments; 1 by default")
        about = "only segments with no ratings yet, and vendors that are not ruled out"
        add("--further", action="store_true", help=about)
    elif command == "read":
        add("file", metavar="FILE")
    if command in ("score", "check", "diff", "read", "study"):
        add("--format", choices=("table", "json", "tsv"), default="table")
    if command in ("check", "diff", "report"):
        _add_glossary(parser)
    if command in ("score", "report", "study", "sample"):
        _add_ratings(parser)
    if command in ("score", "check", "report", "sample"):
        add("--pair", metavar="NAME", help="such as en-de, of a folder or a saved comparison with several languages")
    _add_settings(parser)
    if command == "score":
        add("--causes", action="store_true", help="split each gain by what was normalized, such as apostrophes")
        add("--significance", action="store_true", help="95 %% intervals, and p for every pair of vendors")
        about = "scores by length, quotes or a label such as domain"
        add("--slices", action="append", default=[], metavar="BY", help=about)
        add("--ngrams", nargs=2, metavar="VENDOR", help="the n-grams that the first matches and the second misses")
        add("--matches", type=int, metavar="LINE", help="the n-grams that BLEU counts in this line of each translation")
    if command in ("score", "study", "report"):
        _add_metrics(parser)
    if command in ("score", "report"):
        _add_contract(parser)
    if command == "check":
        add("--checks", metavar="LIST", help="list the findings of all checks, or of some, such as quotes,numbers")
        add("--strict", action="store_true", help="exit with status 1 if there is a finding, hints apart")
    return parser


def parse(argv: Sequence[str]) -> tuple[str, Namespace]:
    if argv and argv[0] in _COMMANDS:
        return argv[0], command_parser(argv[0]).parse_intermixed_args(argv[1:])
    return "window", _window_parser().parse_intermixed_args(argv)


def has_inputs(arguments: Namespace) -> bool:
    return bool(arguments.outputs or arguments.ref or arguments.src)
