"""Beginning a later step on another core."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from bleugui.progress import Cancelled, Progress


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
