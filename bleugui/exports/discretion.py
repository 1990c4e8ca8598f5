"""Keeping one vendor's files free of the others' names."""

import re
from collections.abc import Sequence

from bleugui.analysis.results import Results
from bleugui.model.column import Column
from bleugui.model.pair import LanguagePair

ANOTHER = "[another vendor]"
_SPACED_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\U0003ffff]"  # in other scripts, a name touches the words beside it


def _rivals_files(pairs: Sequence[LanguagePair], vendor: str) -> list[str]:
    """Returns the names of the documents that were named after a file that only a rival has."""
    names = set[str]()
    for pair in pairs:
        rivals = {path for each in pair.deliveries if each.vendor != vendor for path in each.column.paths}
        own = {path for each in pair.deliveries if each.vendor == vendor for path in each.column.paths}
        known = own.union(path for each in pair.columns for path in each.paths if path not in rivals)
        secret = {path.name for path in rivals} - {path.name for path in known}
        documents = (each.document for column in pair.columns for each in column.documents)
        names.update(name for name in documents if name.rpartition("/")[2] in secret)
    return sorted(names, key=len, reverse=True)


class Discretion:
    """Takes the other vendors' names out of a text. A single letter names nobody, and may be a word."""

    def __init__(self, results: Results, system: Column) -> None:
        pairs = results.comparison.project.pairs
        names = {system.name, *(pair.column(each.key).name for pair in pairs for each in pair.deliveries)}
        longest_first = sorted((name for name in names if len(name) > 1), key=len, reverse=True)
        choices = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(f"(?<!{_SPACED_LETTER})(?:{choices})(?!{_SPACED_LETTER})", re.IGNORECASE)
        self._own = system.name.casefold()
        files = "|".join(map(re.escape, _rivals_files(pairs, system.name))) or "(?!)"
        self._files = re.compile(rf"(?<![\w.-])(?:{files})(?!\w)")

    def names_in(self, text: str) -> list[str]:
        return [name for name in self._pattern.findall(text) if name.casefold() != self._own]

    def masked(self, text: str) -> str:
        text = self._files.sub("a document", text)
        return self._pattern.sub(lambda name: name[0] if name[0].casefold() == self._own else ANOTHER, text)
