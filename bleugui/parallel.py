"""Using more than one core. Threads are enough, because NumPy releases the interpreter while it works."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from bleugui.progress import Cancelled, Progress

T = TypeVar("T")
U = TypeVar("U")

_MOST_THREADS = 3  # more would only queue for the interpreter


def map_on_cores(work: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """`map`, a few items at a time. `items` is read on the calling thread, so it may raise to cancel."""
    threads, waiting = min(os.cpu_count() or 1, _MOST_THREADS), iter(items)
    first = list(islice(waiting, 2))
    if len(first) < 2 or threads < 2:
        yield from map(work, chain(first, waiting))
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads, "bleugui core")
    try:
        running = deque(pool.submit(work, item) for item in first)
        for item in waiting:
            running.append(pool.submit(work, item))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


class HeadStart:
    """Work that fills a cache on another core, for a step that is yet to come.

    If it fails, nothing is lost: that step does the work again, and meets the error itself.
    """

    def __init__(self, work: Callable[[Progress], object]) -> None:
        self._is_wanted, self._waiting = True, Progress()
        self._thread = Thread(target=self._run, args=[work], name="bleugui head start")
        self._thread.start()

    def _run(self, work: Callable[[Progress], object]) -> None:
        with suppress(Exception):
            work(Progress(self._report))

    def _report(self, label: str, fraction: float | None) -> None:
        if not self._is_wanted:
            raise Cancelled
        if self._waiting.listener:
            self._waiting.listener(label, fraction)

    def wait(self, progress: Progress) -> None:
        """From now on, it reports to `progress`."""
        self._waiting = progress
        self._thread.join()

    def stop(self) -> None:
        self._is_wanted = False
        self._thread.join()
