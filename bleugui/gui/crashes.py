"""The log of unexpected errors. It stays on this computer."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bleugui.files import user_folder
from bleugui.version import __version__


def log_path() -> Path:
    return user_folder() / "errors.log"


def catch_unexpected(show: Callable[[BaseException], None]) -> None:
    """Send exceptions that escape from a slot to `show`, and the log to its file."""
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
        handler.setFormatter(logging.Formatter(f"%(asctime)s bleugui {__version__} on {sys.platform}: %(message)s"))
        logging.getLogger("bleugui").addHandler(handler)
    sys.excepthook = lambda _kind, error, _trace: show(error)
