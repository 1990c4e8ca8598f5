"""Background work. Each lane runs one job at a time, and a newer job takes the place of an older one."""

import time
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bleugui.progress import Cancelled, Progress

T = TypeVar("T")
_REPORT_INTERVAL = 0.1
_TICK_MS, _QUIET_TICKS = 2, 4
_LONGEST_PAUSE = 0.5


class Job:
    def __init__(
        self,
        send: Callable[[Callable[[], None]], None],
        show: Callable[[str, float], None],
        after_painting: Callable[[Event], None],
    ) -> None:
        self._send, self._show, self._after_painting = send, show, after_painting
        self._reported = 0.0
        self.cancelled = False
        self.cancellable = True
        self.thread: Thread | None = None
        self.on_cancel: Callable[[], None] | None = None
        # PySide crashes if the last reference to something that it has connected goes on a worker thread.
        self.held: object = None

    @property
    def progress(self) -> Progress:
        return Progress(self.report)

    def report(self, label: str, fraction: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        if fraction is not None and time.monotonic() - self._reported > _REPORT_INTERVAL:
            self._reported = time.monotonic()
            self.publish(self._show, label, fraction)

    def publish(self, receiver: Callable[..., object], *values: Any) -> None:
        """Call `receiver` on the window's thread, unless the job is no longer wanted by then."""

        def deliver() -> None:
            if not self.cancelled:
                receiver(*values)

        self._send(deliver)

    def give_way(self) -> None:
        """Pause until the window has shown what was published: sharing the interpreter would slow its painting."""
        shown = Event()
        self._send(partial(self._after_painting, shown))
        deadline = time.monotonic() + _LONGEST_PAUSE
        while not (shown.wait(0.005) or self.cancelled or time.monotonic() > deadline):
            pass


class Jobs(QObject):
    busy_changed = Signal(bool)
    progressed = Signal(str, float)
    failed = Signal(object)
    _sent = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: dict[str, Job] = {}
        self._running: set[Job] = set()
        self._closed = False
        self._paused: list[Event] = []
        self._quiet_ticks, self._last_tick = 0, 0.0
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._wake_when_quiet)
        self._sent.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def can_cancel(self) -> bool:
        return any(job.cancellable for job in self._running)

    def is_running(self, lane: str) -> bool:
        job = self._latest.get(lane)
        return job is not None and job in self._running and not job.cancelled

    def start(
        self,
        lane: str,
        work: Callable[[Job], T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Exception], object] | None = None,
        cancelled: Callable[[], None] | None = None,
        queued: bool = False,
        cancellable: bool = True,
        after: str = "",
    ) -> None:
        """With `queued`, the lane's earlier job is allowed to finish first. So is that of the lane `after`.

        A job that is not `cancellable`, such as a save, outlasts the Cancel button and the closing of the window.
        """
        if self._closed:
            return
        earlier = self._latest.get(lane)
        if earlier and earlier.cancellable and not queued:
            earlier.cancelled = True
        waits_for = [other.thread for other in (earlier, self._latest.get(after)) if other and other.thread]
        job = Job(self._sent.emit, self.progressed.emit, self._after_painting)
        job.on_cancel, job.held, job.cancellable = cancelled, (work, done, failed), cancellable

        def run() -> None:
            try:
                for thread in waits_for:
                    thread.join()
                if not job.cancelled:
                    result = work(job)
                    if done:
                        job.publish(done, result)
            except Cancelled:
                pass
            except Exception as error:
                job.publish(failed or self.failed.emit, error)
            finally:
                self._sent.emit(lambda: self._finish(job))

        job.thread = Thread(target=run, name=f"bleugui {lane}")
        self._latest[lane] = job
        self._running.add(job)
        self.busy_changed.emit(True)
        job.thread.start()

    def _receive(self, call: Callable[[], None]) -> None:
        call()

    def _after_painting(self, shown: Event) -> None:
        self._paused.append(shown)
        self._quiet_ticks, self._last_tick = 0, time.monotonic()
        self._ticker.start()

    def _wake_when_quiet(self) -> None:
        """A tick that comes late shows that the window is still at work."""
        is_late = time.monotonic() - self._last_tick > 4 * _TICK_MS / 1000
        self._quiet_ticks, self._last_tick = 0 if is_late else self._quiet_ticks + 1, time.monotonic()
        if self._quiet_ticks >= _QUIET_TICKS:
            self._ticker.stop()
            while self._paused:
                self._paused.pop().set()

    def _finish(self, job: Job) -> None:
        if job.thread:
            job.thread.join()
        job.held = None
        self._running.discard(job)
        self.busy_changed.emit(self.busy)

    def drop(self, lane: str) -> None:
        if job := self._latest.get(lane):
            job.cancelled = True

    def cancel(self) -> None:
        for job in list(self._running):
            if job.cancellable and not job.cancelled:
                job.cancelled = True
                if job.on_cancel:
                    job.on_cancel()

    def close(self) -> None:
        self._closed = True
        for job in self._running:
            job.cancelled = job.cancelled or job.cancellable
        for job in self._running:
            if job.thread:
                job.thread.join()
            job.cancelled = True  # there is no window left to tell
