"""`bleugui` with no command: the window, or the scores where there is no display."""

import gc
import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from bleugui.cli.arguments import command_parser, has_inputs
from bleugui.cli.system_packages import FONT, advice, display_plugins, missing_for_qt
from bleugui.errors import BleuguiError, InputError
from bleugui.files import refuse_to_overwrite


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(display_plugins(os.environ))


def _print_instead(arguments: Namespace) -> int:
    from bleugui.cli import score

    reason = "There is no display, so the window cannot open."
    if not (arguments.example or has_inputs(arguments)):
        raise BleuguiError(f"{reason} Try: bleugui score --ref REFERENCE OUTPUT..., or bleugui --example")
    print(f"{reason} Here are the scores; --screenshot FILE.png saves a picture of it.", file=sys.stderr)
    return score.run(Namespace(**vars(command_parser("score").parse_args([])) | vars(arguments)))


def prepare_qt(*, visible: bool) -> None:
    """Choose Qt's platform, and turn a missing system library into a message."""
    # Only Linux can lack a display; elsewhere the offscreen platform would lack the fonts.
    if not visible and sys.platform not in ("win32", "darwin") and not os.environ.get("QT_QPA_PLATFORM"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    missing = missing_for_qt(display_plugins(os.environ))
    if missing == {FONT}:  # Qt starts without one, and may know of fonts that were not found here
        print(f"bleugui: {advice(missing)}", file=sys.stderr)
    elif missing:
        raise BleuguiError(advice(missing))
    try:
        import bleugui.gui.theme  # noqa: F401
    except ImportError as error:
        raise BleuguiError(f"Qt cannot start: {error}. Installing bleugui again may help.") from error


def _run_with(arguments: Namespace) -> int:
    from bleugui.cli.loading import attachments_in, choices_in, load, read_options, saved_path, with_flags
    from bleugui.exports.guard import refuse_to_replace_work
    from bleugui.model.column import ReadOptions

    if arguments.example and has_inputs(arguments):
        raise InputError("--example opens its own files, so it takes no others.")
    wanted = arguments.example or has_inputs(arguments)
    if (attachments := attachments_in(arguments)) and not wanted:
        raise InputError(f"{attachments[0].path}: name the translations that it goes with, too.")
    with_flags(arguments)  # a bad flag should fail before a window opens
    if not arguments.screenshot and not _has_display():
        return _print_instead(arguments)
    prepare_qt(visible=not arguments.screenshot)
    from bleugui.gui import app
    from bleugui.gui.main_window import MainWindow
    from bleugui.gui.screenshot import screenshot

    saved, paths = saved_path(arguments), list(map(Path, arguments.outputs))
    has_flags = arguments.ref or arguments.src or choices_in(arguments) or read_options(arguments) != ReadOptions()
    if arguments.screenshot:
        refuse_to_overwrite(Path(arguments.screenshot), map(Path, arguments.outputs))
        refuse_to_replace_work(Path(arguments.screenshot))
        return screenshot(Path(arguments.screenshot), load(arguments) if wanted else None)

    def begin(window: MainWindow) -> None:
        window.contents.document.configure(**choices_in(arguments))
        if saved and not attachments:  # with them it opens as new work, since its file lacks them
            window.contents.opener.open_saved(saved, partial(with_flags, arguments))
        elif paths and all(map(Path.exists, paths)) and not (has_flags or attachments):
            window.contents.opener.add_paths(paths)  # so that it can ask what is in doubt
        elif wanted:
            window.contents.opener.open(partial(load, arguments))

    return app.run(begin)


def run(arguments: Namespace) -> int:
    if any(value not in (None, []) for value in vars(arguments).values()) or not _has_display():
        return _run_with(arguments)
    # The empty window needs no engine, so it is shown before that is loaded.
    gc.disable()  # loading Qt makes many objects and no garbage; the window then collects by itself
    prepare_qt(visible=True)
    from bleugui.gui import app

    return app.run()
