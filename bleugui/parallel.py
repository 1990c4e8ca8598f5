"""Using more than one core. Threads are enough, because NumPy releases the interpreter while it works."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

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
