"""The window with nothing loaded."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from bleugui.files import EXAMPLES
from bleugui.gui.preferences import Preferences, Recent, recent_title
from bleugui.gui.widgets.makers import STRETCH, Scroller, button, column, empty, framed, label, row

if TYPE_CHECKING:
    from bleugui.gui.controllers.opener import Opener


class Welcome(Scroller):
    def __init__(self, preferences: Preferences, opener: Callable[[], "Opener"]) -> None:
        """`opener` is asked for at the first click, since it may have to be loaded."""
        super().__init__()
        self._preferences, self._opener = preferences, opener
        title = label("Drop a translation to check, or several to compare")
        title.setStyleSheet("font-size: 17pt; font-weight: bold;")
        promise = label("Find omissions and wrong numbers, terms and quotes. Add a reference to see who is closest.")
        formats = label(
            "Text, Excel, CSV, Word, TMX, XLIFF, PO, subtitles or a folder. Nothing leaves this computer.",
            "muted",
        )
        for text in (title, promise, formats):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        examples = [
            button(f"Open example: {about}", partial(self._open_example, name)) for name, about in EXAMPLES.items()
        ]
        self._recent = column(spacing=0)
        files = button("Add files…", lambda: opener().choose_files(), "primary")
        folder = button("Add a folder…", lambda: opener().choose_folder(), tip="It may hold several languages")
        actions, trials = row(STRETCH, files, folder, STRETCH, margin=10), row(STRETCH, *examples, STRETCH)
        parts = title, promise, actions, formats, trials, self._recent
        content = column(STRETCH, *parts, STRETCH, margin=12, spacing=12)
        # It scrolls, so that neither its buttons nor a long list of recent files set the window's smallest size.
        self.hold(column(framed(content, "drop"), margin=12), is_clear=True)

    def _open_example(self, name: str) -> None:
        self._opener().open_example(name)

    def _open_recent(self, entry: Recent) -> None:
        self._opener().open_recent(entry)

    def showEvent(self, event: QShowEvent) -> None:
        empty(self._recent)
        if entries := self._preferences.recent():
            heading = label("Recent comparisons")
            heading.setStyleSheet("font-weight: bold; padding: 14px 0 4px 0;")
            self._recent.addWidget(heading, alignment=Qt.AlignmentFlag.AlignHCenter)
            heading.show()
        for entry in entries:
            paths = "\n".join(map(str, entry["paths"]))
            link = button(recent_title(entry), partial(self._open_recent, entry), "link", paths)
            self._recent.addWidget(link, alignment=Qt.AlignmentFlag.AlignHCenter)
            link.show()
