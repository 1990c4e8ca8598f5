"""Measures of what cells hold, which work alike in every language."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width, normalize

_LETTER = re.compile(r"[^\W\d_]")
# With letters, but still a value: 2026-03-01T10:00Z, 1 March 2026, Mar 1, 2026, 2026年3月1日, 9:30 AM, 12 min.
_DATE_OR_AMOUNT = re.compile(
    r"(?i)[\d\W]*\d(?:[\d\WTZ年月日년월일]|[ap]m)*|(?:\d\d?\W+)?\w{3,10}\W+(?:\d\d?\W+)?\d\d(?:\d\d)?|[\d.,]+ ?\w{1,5}"
)
_MAY_BE_WIDE = re.compile(r"[^\0-\u10ff]")
_SENTENCE = 25  # characters


def unified(cell: str) -> str:
    """Returns a name or a number without what differs from one keyboard or system to the next."""
    return " ".join(normalize("NFKC", cell).casefold().split())


def is_value(cell: str) -> bool:
    """A number, a date, a tick or a row of stars."""
    return not _LETTER.search(cell) or (len(cell) < 30 and bool(_DATE_OR_AMOUNT.fullmatch(cell.strip())))


def cell_size(cell: str) -> int:
    """The length, with a Chinese, Japanese or Korean character worth three letters."""
    cell = cell.strip()[:500]
    return len(cell) + 2 * sum(east_asian_width(sign) == "W" for sign in _MAY_BE_WIDE.findall(cell))


def are_sentences(cells: Sequence[str]) -> bool:
    """As opposed to terms, keys or the labels of buttons."""
    sizes = [cell_size(cell) if " " in cell or not cell.isascii() else 0 for cell in cells if cell.strip()]
    return bool(sizes) and sum(sizes) >= _SENTENCE * len(sizes)


def _stretches(cells: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for cell in cells:
        text = f" {cell[:200].strip().casefold()} "
        length = 2 if cell_size(text[:12]) > 16 else min(5, len(text))
        found.update(text[start : start + length] for start in range(len(text) - length + 1) if cell)
    return found


def shared_wording(cells: Iterable[str], others: Iterable[str]) -> float:
    """The share of the cells' wording that the others have too, in whatever order."""
    own = _stretches(cells)
    return len(own & _stretches(others)) / max(len(own), 1)
