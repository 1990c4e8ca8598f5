"""What no report or export may replace."""

from contextlib import suppress
from pathlib import Path

from bleugui.errors import InputError, OutputError
from bleugui.formats.tables.ratings import read_scored_rows
from bleugui.model.column import ReadOptions
from bleugui.model.pair import LanguagePair
from bleugui.storage import saved_file
from bleugui.storage.signs import is_saved_comparison


def _holds_work(pair: LanguagePair) -> bool:
    """Whether it has more than the files and the settings, which running the same command again would give."""
    deliveries = (*pair.deliveries, *pair.set_aside.values())
    return bool(pair.alignment or pair.judging) or any(delivery.holds_work for delivery in deliveries)


def refuse_to_replace_work(path: Path) -> None:
    """Raises `OutputError` if the file has judges' scores, or is a saved comparison that may hold someone's work."""
    with suppress(InputError, OSError):
        if path.is_file() and read_scored_rows(path, ReadOptions()):
            raise OutputError(f"{path}: it holds a judge's scores, so it was not replaced. Choose another name.")
    try:
        if not (path.is_file() and path.stat().st_size and is_saved_comparison(path)):
            return
        project = saved_file.load(path).project
        holds_work = project.settings.glossary.is_edited or any(map(_holds_work, project.pairs))
    except OSError:
        return  # writing it will fail too, and say why
    except InputError as error:
        raise OutputError(
            f"{path}: this saved comparison cannot be opened and may hold someone's work, so it was not replaced. "
            "Choose another name."
        ) from error
    if holds_work:
        raise OutputError(
            f"{path}: this saved comparison holds someone's work, such as edits or notes, so it was not replaced. "
            "Choose another name."
        )
