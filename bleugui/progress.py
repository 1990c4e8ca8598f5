"""How long work reports where it is, and learns that it should stop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace


class Cancelled(Exception):
    """Raised from a progress report to unwind work that is no longer wanted."""


@dataclass(frozen=True)
class Progress:
    """One stretch of a job. The listener gets (label, fraction of the job) and may raise `Cancelled`."""

    listener: Callable[[str, float | None], None] | None = None
    label: str = ""
    start: float = 0.0
    width: float = 1.0

    def report(self, fraction: float) -> None:
        if self.listener:
            self.listener(self.label, self.start + self.width * fraction)

    def check_in(self) -> None:
        """Give the listener a chance to cancel, with no news of the fraction."""
        if self.listener:
            self.listener(self.label, None)

    def named(self, label: str) -> "Progress":
        return replace(self, label=label)

    def part(self, index: int, count: int) -> "Progress":
        width = self.width / count
        return replace(self, start=self.start + index * width, width=width)

    def chunks(self, count: int, size: int) -> Iterator[slice]:
        """Cover `count` items in slices, reporting before each."""
        for start in range(0, count, size):
            self.report(start / count)
            yield slice(start, min(start + size, count))


SILENT = Progress()
