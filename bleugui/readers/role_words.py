"""The words by which people say what a column or a file is."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from bleugui.corpus import Role

# In order of precedence: "source_id" is a label, and "reference translation" a reference.
_WORDS = {
    Role.LABEL: "id ids key no nr num number line index domain category genre topic document doc docid label "
    "comment comments note notes context status",
    Role.REFERENCE: "ref refs reference references gold human referenz référence referencia riferimento эталон 参考",
    Role.SOURCE: "src source sources original quelle quelltext ausgangstext origen fuente исходник 原文",
    Role.SYSTEM: "hyp hyps hypothesis mt system systems sys output outputs vendor engine candidate prediction "
    "translation target tgt trg übersetzung traduction traducción ziel zieltext перевод 译文 訳文",
}
_ROLES = {role: frozenset(words.split()) for role, words in _WORDS.items()}


def words_in(text: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return set(re.findall(r"[^\W\d_]+", spaced.casefold()))


def role_named(words: Iterable[str], *, labels: bool = True) -> Role | None:
    found = (role for role, known in _ROLES.items() if not known.isdisjoint(words))
    return next((role for role in found if labels or role is not Role.LABEL), None)


def role_in_path(path: Path, peers: Sequence[Path] = ()) -> Role | None:
    """The role that a file's name, or else its folder's, gives it. A word that all its peers have says nothing."""

    def telling(own: str, others: list[str]) -> Role | None:
        shared = set.intersection(*map(words_in, others)) if len(others) > 1 else set()
        # "hyp.OpenSource" is an output, so a whole dot-separated part counts before a word inside one.
        whole = set(own.casefold().split(".")) - shared
        return role_named(whole, labels=False) or role_named(words_in(own) - shared, labels=False)

    folder = path.parent.name if len(words_in(path.parent.name)) == 1 else ""
    return telling(path.name, [peer.name for peer in peers]) or telling(folder, [peer.parent.name for peer in peers])
