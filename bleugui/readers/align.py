"""Lining columns up into a corpus."""

from collections.abc import Sequence

import numpy as np

from bleugui.corpus import Column, Corpus, Role
from bleugui.errors import InputError


def align(columns: Sequence[Column]) -> Corpus:
    anchor = next((column for column in columns if column.role is Role.REFERENCE), columns[0])
    for column in columns:
        if len(column.text) != len(anchor.text):
            raise InputError(f"{column.file} has {len(column.text)} segments, but {anchor.file} has {len(anchor.text)}.")
    return Corpus(tuple(columns), np.arange(1, len(anchor.text) + 1))
