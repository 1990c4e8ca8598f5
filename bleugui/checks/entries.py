"""Translations that their own file will not ship as they are."""

import unicodedata
from collections.abc import Iterator

from bleugui.checks.base import Check, Checked, Context
from bleugui.model.column import FileEntry
from bleugui.model.finding import Defect, Kind, Severity
from bleugui.model.spans import WHOLE_SEGMENT
from bleugui.model.text import Text
from bleugui.progress import Progress
from bleugui.wording import counted

FUZZY = Kind("entries", "fuzzy", "Fuzzy entry", "The entry is marked as fuzzy, so it will not ship.", Severity.MAJOR)
FORM = Kind("entries", "form", "Plural form missing", "The entry has too few plural forms.", Severity.MAJOR)
TOO_LONG = Kind("entries", "too_long", "Over the limit", "The text is longer than its file allows.", Severity.MAJOR)


def _defects(entry: FileEntry, target: str) -> Iterator[Defect]:
    if entry.is_fuzzy and target:
        message = "The entry is marked as fuzzy, so it will not ship, even if edited. Clear the flag in a PO editor."
        yield Defect(FUZZY, *WHOLE_SEGMENT, message)
    if entry.missing_forms and target:
        message = f"The entry lacks {counted(entry.missing_forms, 'plural form')} of its language."
        yield Defect(FORM, *WHOLE_SEGMENT, message)
    characters, size = len(unicodedata.normalize("NFC", target)), len(target.encode(errors="replace"))
    if 0 < entry.most_characters < characters:
        message = f"The translation has {characters:,} characters, but the file allows {entry.most_characters:,}."
        yield Defect(TOO_LONG, entry.most_characters, len(target), message)
    elif 0 < entry.most_bytes < size:
        message = f"The translation has {size:,} bytes in UTF-8, but the file allows {entry.most_bytes:,}."
        yield Defect(TOO_LONG, *WHOLE_SEGMENT, message)


class EntryCheck(Check[Checked]):
    kinds = (FUZZY, FORM, TOO_LONG)

    def rerun(self, context: Context, text: Text, progress: Progress, earlier: Checked, edited: list[int]) -> Checked:
        column = context.corpus.column_with(text)
        entries = column.entries if column else {}
        rows = [row for row in edited if row in entries]
        return earlier.rechecked(rows, lambda row: _defects(entries[row], text.segments[row]))
