"""The segments of one column, and the ways to name some of its rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Typed = Mapping[int, tuple[str, tuple[int, ...]]]  # by row, an edit and where the user left its inline tags


@dataclass(frozen=True, eq=False)
class Text:
    """The segments of one column. Compared by identity, so that results can be cached against it."""

    segments: tuple[str, ...] = field(repr=False)
    edited_from: "Text | None" = None
    edits: Mapping[int, str] = field(default_factory=dict, repr=False)
    serial: int = field(default_factory=count().__next__)  # names this text without keeping it alive
    typed: Typed = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.segments)

    @property
    def delivered(self) -> "Text":
        return self if self.edited_from is None else self.edited_from

    def with_edits(self, edits: Mapping[int, str], typed: Typed | None = None) -> "Text":
        """The delivered text with these rows replaced. Without `typed`, the edits go on from this text's."""
        if not edits:
            return self.delivered
        segments = list(self.delivered.segments)
        for row, segment in edits.items():
            segments[row] = segment
        return Text(tuple(segments), self.delivered, edits, typed=self.typed if typed is None else typed)


def mask_of(rows: list[int] | Rows, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask
