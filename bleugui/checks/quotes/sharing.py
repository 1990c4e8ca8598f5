"""Sharing the quote check of a large comparison with a second process, since Python's threads would take turns.

It only fills the cache. If that process fails, what it left is checked in the usual way.
"""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO

import numpy as np

from bleugui.checks.base import Context
from bleugui.checks.quotes import second_process
from bleugui.checks.quotes.check import QuoteCheck, in_bare_text, keep_guide
from bleugui.checks.quotes.placeholders import FullText, tags_of, written_out
from bleugui.checks.quotes.second_process import packed_text, send, with_segments
from bleugui.model.corpus import Corpus
from bleugui.model.text import Rows, Text
from bleugui.progress import Progress
from bleugui.quotes.syntax.blocks import rows_with_fences

_WORTHWHILE = 300_000  # segments; with fewer, the check is nearly over before the process has started
_CHECK = QuoteCheck()


def texts_to_share(context: Context) -> list[Text]:
    """Those that are yet to be checked, if a second process would help."""
    texts = [system.text.delivered for system in context.corpus.systems]
    left = [text for text in texts if not _CHECK.has_run(context, text)]
    is_worthwhile = len(left) > 1 and len(left) * len(context.corpus) >= _WORTHWHILE and (os.cpu_count() or 1) > 1
    return left if is_worthwhile and context.corpus.guides else []


def _rows_that_matter(corpus: Corpus, progress: Progress) -> Rows:
    """The check looks at no others, unless it has to tell whether those between two fences are code."""
    texts = [*(guide.text for guide in corpus.guides), *(system.text.delivered for system in corpus.systems)]
    matters = np.zeros(len(corpus), bool)
    for text in texts:
        progress.check_in()
        matters[text.notable_rows] = True
    deciding = [corpus.source.text] if corpus.source else texts  # a fence that the source lacks counts for nothing
    has_fence = any(rows_with_fences(text.segments, text.notable_rows.tolist()) for text in deciding)
    return np.flatnonzero(matters | has_fence)


def _taken(pop: Callable[[], Text]) -> Text | None:
    with suppress(IndexError):  # the other thread may take the last one at any moment
        return pop()
    return None


class SharedCheck:
    """The second process takes texts from the end of the list, and `join_in` takes them from the start."""

    def __init__(self, context: Context, texts: list[Text]) -> None:
        self._context, self._left, self._count = context, deque(texts), len(texts)
        self._has_guides = False
        self._thread: Thread | None = None

    def _keep_guides(self, fulls: list[FullText], answer: bytes) -> None:
        for guide, full, marks in zip(self._context.corpus.guides, fulls, pickle.loads(answer), strict=True):
            keep_guide(self._context, guide, full, replace(marks, segments=full.segments))
        self._has_guides = True

    def _keep_result(self, text: Text, full: FullText, answer: bytes) -> None:
        checked = with_segments(pickle.loads(answer), full.segments)
        _CHECK.remembered(self._context, text, partial(in_bare_text, full, checked))

    def _keep_busy(self, requests: IO[bytes], answers: IO[bytes], rows: Rows) -> None:
        context, corpus = self._context, self._context.corpus
        guides = [written_out(guide.text, guide.tags) for guide in corpus.guides]
        send((len(corpus), [guide.role for guide in corpus.guides], context.language, context.style), requests)
        for guide in guides:
            send(packed_text(guide.segments, rows), requests)
        keep: Callable[[bytes], None] = partial(self._keep_guides, guides)
        # Each text is packed, and each answer unpacked, while the process works on another.
        for text in reversed(self._left.copy()):
            full = written_out(text, tags_of(corpus, text))
            request, answer = packed_text(full.segments, rows), pickle.load(answers)
            if _taken(self._left.pop) is None:
                keep(answer)
                return
            send(request, requests)
            keep(answer)
            keep = partial(self._keep_result, text, full)
        keep(pickle.load(answers))

    def _serve(self, requests: IO[bytes], answers: IO[bytes], rows: Rows) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):  # the process is gone
            self._keep_busy(requests, answers, rows)

    @contextmanager
    def running(self, progress: Progress) -> Iterator[None]:
        """The process works while the block runs, and is waited for at its end."""
        with ExitStack() as stack:
            if process := _started():
                stack.callback(_end, process)
                rows = _rows_that_matter(self._context.corpus, progress)
                pipes = process.stdin, process.stdout
                self._thread = Thread(target=self._serve, args=(*pipes, rows), name="bleugui sharing")
                self._thread.start()
                stack.callback(self._thread.join)
                stack.callback(process.kill)  # which frees the thread, if it is waiting for an answer
            yield
            self._wait(progress)

    def _wait(self, progress: Progress, *, for_guides: bool = False) -> None:
        while self._thread and self._thread.is_alive() and not (for_guides and self._has_guides):
            progress.check_in()
            self._thread.join(0.01)

    def join_in(self, progress: Progress) -> None:
        """Check texts here too. The last is left to the second process, as this one has other work."""
        self._wait(progress, for_guides=True)
        while len(self._left) > 1 and (text := _taken(self._left.popleft)) is not None:
            part = progress.part(self._count - len(self._left) - 1, self._count)
            _CHECK.remembered(self._context, text, partial(_CHECK.run, self._context, text, part))


def _started() -> Popen[bytes] | None:
    # With this process's search path, it runs the same code, and imports nothing from the user's folder.
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {second_process.__name__} import main; main()"
    with suppress(OSError):
        return Popen([sys.executable, "-I", "-c", code, *sys.path], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    return None


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:  # leaving closes its pipes, which may be broken
        process.kill()
