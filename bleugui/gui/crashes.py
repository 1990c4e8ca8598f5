"""The log of unexpected errors. It stays on this computer."""

import logging
import sys
from contextlib import closing, suppress
from pathlib import Path

from bleugui.files import user_folder
from bleugui.version import __version__


def log_unexpected(error: BaseException) -> Path:
    """Returns where the log is."""
    from logging.handlers import RotatingFileHandler

    path, logger = user_folder() / "errors.log", logging.getLogger("bleugui")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with closing(RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)) as handler:
        handler.setFormatter(logging.Formatter(f"%(asctime)s bleugui {__version__} on {sys.platform}: %(message)s"))
        logger.addHandler(handler)
        logger.error("Unexpected error", exc_info=error)
        logger.removeHandler(handler)
    return path
