"""The segments of one column, and the ways to name some of its rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from bleugui.model.sieve import BLOCK, Block, notable_rows
from bleugui.progress import Progress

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

    @cached_property
    def notable_rows(self) -> Rows:
        """The only ones in which to look for quotation marks, or for damage."""
        return notable_rows(self.segments)

    def with_edits(self, edits: Mapping[int, str], typed: Typed | None = None) -> "Text":
        """The delivered text with these rows replaced. Without `typed`, the edits go on from this text's."""
        if not edits:
            return self.delivered
        segments = list(self.delivered.segments)
        for row, segment in edits.items():
            segments[row] = segment
        return Text(tuple(segments), self.delivered, edits, typed=self.typed if typed is None else typed)


def blocks_of(segments: Sequence[str], rows: Rows, progress: Progress) -> Iterator[tuple[list[int], Block]]:
    """These rows, some at a time, with their segments."""
    for chunk in progress.chunks(len(rows), BLOCK):
        some = rows[chunk].tolist()
        yield some, Block([segments[row] for row in some])


def sample_of(segments: Sequence[str], size: int) -> Sequence[str]:
    """At most this many, evenly spread."""
    return segments[:: len(segments) // size + 1]


def mask_of(rows: list[int] | Rows, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask
