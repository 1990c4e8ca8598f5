"""Lining columns up into a corpus."""

from collections.abc import Sequence

import numpy as np

from bleugui.corpus import Column, Corpus, Role
from bleugui.errors import InputError


class Misfit(InputError):
    """A column that does not line up with the others."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


def align(columns: Sequence[Column]) -> Corpus:
    anchor = next((column for column in columns if column.role is Role.REFERENCE), columns[0])
    for column in columns:
        if len(column.text) != len(anchor.text):
            counts = f"{len(column.text)} segments, but {anchor.file} has {len(anchor.text)}"
            raise Misfit(f"{column.file}: it has {counts}.", column.key)
    return Corpus(tuple(columns), np.arange(1, len(anchor.text) + 1))
