"""How a saved comparison is told from other files. Every command asks, so this loads nothing that reads one."""

import zipfile
from pathlib import Path

SUFFIX = ".bleugui"
MANIFEST = "comparison.json"


def is_saved_comparison(path: Path) -> bool:
    """Whatever it is called: an earlier release saved “Review 26.12.2026” with no suffix."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        # A pipe can be read only once, so it is not looked into.
        if not path.is_file():
            return False
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (zipfile.BadZipFile, EOFError, OSError, RuntimeError, LookupError, ValueError, OverflowError):
        return False
