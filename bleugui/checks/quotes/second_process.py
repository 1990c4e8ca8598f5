"""The process that takes a share of the quote check, and the form in which texts and results travel to and from it."""

import gc
import pickle
import sys
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from typing import IO

import numpy as np

from bleugui.cache import Cache
from bleugui.checks.base import Context
from bleugui.checks.quotes.check import CheckedQuotes, QuoteCheck, guide_usages
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.finding import Kind
from bleugui.model.text import Rows, Text, blocks_of
from bleugui.progress import SILENT


def _kind(number: int) -> Kind:
    return QuoteCheck.kinds[number]


def _packed(value: object) -> bytes:
    pickler = pickle.Pickler(buffer := BytesIO())
    pickler.dispatch_table = {Kind: lambda kind: (_kind, (QuoteCheck.kinds.index(kind),))}  # a copy would not be equal
    pickler.dump(value)
    return buffer.getvalue()


def packed_text(segments: Sequence[str], rows: Rows) -> list[bytes]:
    """These rows alone. They are joined, because pickle leaves a second copy in each string that it writes."""
    return [_packed((some, block.text, block.starts)) for some, block in blocks_of(segments, rows, SILENT)]


def _unpacked_text(blocks: list[bytes], size: int) -> Text:
    segments = [""] * size
    for rows, text, starts in map(pickle.loads, blocks):
        for row, (start, end) in zip(rows, pairwise(starts.tolist()), strict=True):
            segments[row] = text[start : end - 1]
    return Text(tuple(segments))


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def with_segments(checked: CheckedQuotes, segments: Sequence[str]) -> CheckedQuotes:
    usage = replace(checked.usage, marks=replace(checked.usage.marks, segments=segments))
    return replace(checked, usage=usage, in_full=None)


def main() -> None:
    """It answers the guides with their marks, and each text with its result, until the first process is gone."""
    gc.disable()  # the work makes many objects and no garbage
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    size, roles, language, style = pickle.load(requests)
    guides = tuple(Column("", _unpacked_text(pickle.load(requests), size), role) for role in roles)
    context = Context(Corpus(guides, np.arange(size)), language, style, Cache())
    answer = _packed([replace(usage.marks, segments=()) for usage in guide_usages(context, SILENT).values()])
    while True:
        send(answer, answers)
        text = _unpacked_text(pickle.load(requests), size)
        answer = _packed(with_segments(QuoteCheck().run(context, text, SILENT), ()))
