"""Telling the files that go with the translations from the translations themselves."""

from collections.abc import Sequence

from bleugui.formats.base import ParsedFile
from bleugui.formats.tables.headings import MOST_TITLE_ROWS
from bleugui.formats.tables.ratings import holds_ratings
from bleugui.formats.tables.replies import holds_replies
from bleugui.importing.given import Attachment
from bleugui.importing.glossary_signs import is_glossary
from bleugui.importing.incoming import Incoming
from bleugui.importing.placement import Placement
from bleugui.model.column import Role


def _is_reply(parsed: ParsedFile) -> bool:
    """A vendor may send back one sheet of their list, and as CSV."""
    headings = (cell for each in parsed.columns for cell in (each.name, *each.segments[:MOST_TITLE_ROWS]))
    return {"Summary", "Counts"} <= set(parsed.sheets) or holds_replies(headings)


def attachment_in(
    whole: Placement, file: Incoming, new: Sequence[tuple[Placement, Incoming]], loaded: Sequence[Placement]
) -> Attachment | None:
    """`whole` has the file's names and role. `new` are all the files that came with it, and `loaded` the open texts."""
    if whole.given.attachment:
        return whole.given.attachment
    parsed, is_whole_file = file.result, not file.given.column and file.given.pasted is None
    if isinstance(parsed, ParsedFile) and is_whole_file and whole.given.role in (None, Role.SYSTEM):
        if _is_reply(parsed):
            return Attachment.REPLY
        if holds_ratings({column.name: column.segments for column in parsed.columns}, parsed.sheets):
            return Attachment.RATINGS
    return Attachment.GLOSSARY if is_glossary(whole, file, new, loaded) else None
