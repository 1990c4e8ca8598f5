"""Arguments to a comparison, and on to the terminal, a report or the window."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bleugui.cli.arguments import parse
from bleugui.cli.wildcards import with_wildcards_expanded
from bleugui.errors import BleuguiError


def _write_utf8() -> None:
    # A redirected stream on Windows would otherwise fail on „ or Δ.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _spend_less_on_memory() -> None:
    # A command makes many objects and little garbage. Searching them, at exit too, would take a tenth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, Linux's allocator reuses smaller ones, instead of asking for each anew.
    bytes(12 << 20)


def main(argv: Sequence[str] | None = None) -> int:
    _write_utf8()
    _spend_less_on_memory()
    command, arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        # Each command is a module, imported only when it runs.
        module = import_module(f"bleugui.cli.{command.replace('-', '_')}")
        status: int = module.run(with_wildcards_expanded(arguments))
        if sys.stdout:
            sys.stdout.flush()
    except BleuguiError as error:
        print(f"bleugui: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
