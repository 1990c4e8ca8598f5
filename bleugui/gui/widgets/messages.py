"""Messages as bars in the window, each with the actions that settle it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy

from bleugui.gui.widgets.makers import Scroller, button, column, empty, framed, label, row
from bleugui.wording import visible

LASTING = "lasting"  # begins the topic of a message that is not about the open files
_TALLEST = 190
Offer = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Message:
    text: str
    offers: Sequence[Offer] = field(default=(), compare=False)
    warning: bool = True
    is_grave: bool = False  # it stands open, where other notices wait behind their button


class MessageBars(Scroller):
    """`post` shows something that happened; `stand` shows what is true of the comparison for now.

    One message has the banner, and the rest are listed in it when the user asks for them.
    """

    changed = Signal()
    passed_over = Signal(str)  # the text of news that must wait behind a warning

    def __init__(self) -> None:
        super().__init__()
        self._bars = column(spacing=4)
        self.hold(self._bars, "Messages", is_clear=True)
        self._posted: dict[str, Message] = {}
        self._standing: list[Message] = []
        self._closed: set[str] = set()
        self._unfolded = False
        self._stand_in: Message | None = None
        self._earlier: list[Message] = []
        self._leaving: list[Message] = []
        self.hide()

    @property
    def messages(self) -> list[Message]:
        return [*reversed(self._posted.values()), *(m for m in self._standing if m.text not in self._closed)]

    @property
    def _pressing(self) -> list[Message]:
        """Those that want the banner: new warnings, then grave notices, then news."""
        messages = self.messages
        pressing = [*messages[: len(self._posted)], *(message for message in messages if message.is_grave)]
        return sorted(pressing, key=lambda message: not message.warning)

    @property
    def standing_count(self) -> int:
        return len(self._standing)

    def post(self, text: str, *offers: Offer, topic: str = "", warning: bool = True) -> None:
        """A later message on the same topic takes the place of an earlier one."""
        self._posted.pop(topic or text, None)
        self._posted[topic or text] = message = Message(text, offers, warning)
        self._rebuild()
        if not self._unfolded and message is not self._pressing[0]:
            self.passed_over.emit(text)

    def prepare_to_leave(self) -> None:
        """Other files are being opened. What is posted from now on is about those."""
        self._leaving = [message for topic, message in self._posted.items() if not topic.startswith(LASTING)]

    def leave(self) -> None:
        """The other files are open, so what was said about the earlier ones goes."""
        gone = set(map(id, self._leaving))  # the same words may have been posted again
        self._posted = {topic: message for topic, message in self._posted.items() if id(message) not in gone}
        self._closed.clear()
        self.fold(True)

    def withdraw(self, topic: str) -> None:
        """Remove the messages whose topic starts like this."""
        if topics := [known for known in self._posted if known.startswith(topic)]:
            for known in topics:
                del self._posted[known]
            self._rebuild()

    def stand(self, messages: Sequence[Message]) -> None:
        if list(messages) != self._standing:
            self._standing = list(messages)
            self.withdraw("news of an export")  # it may speak of what has now been put right
            self._rebuild()

    def hold_back(self, stop: Callable[[], object] | None) -> None:
        """While someone judges, one bar stands in for any new warnings. `None` shows them all again."""
        text = "There is a warning. It may name a vendor, so it waits until you stop judging."
        self._stand_in = Message(text, [("Stop and read it", stop)]) if stop else None
        self._earlier = list(self._posted.values())
        self._rebuild()

    def toggle_all(self) -> None:
        """Those that were closed come back too."""
        shows_all = self._unfolded and not any(message.text in self._closed for message in self._standing)
        self._closed.clear()
        self.fold(shows_all)

    def fold(self, folded: bool) -> None:
        self._unfolded = not folded
        self._rebuild()

    def _close(self, message: Message) -> None:
        self._posted = {topic: posted for topic, posted in self._posted.items() if posted is not message}
        self._closed.add(message.text)
        self._earlier = list(self._posted.values())
        self._rebuild()

    def _accept(self, message: Message, action: Callable[[], object]) -> None:
        if message in self._posted.values():
            self._close(message)
        action()

    def _line(self, message: Message, extra: Sequence[Offer]) -> QLayout:
        text = label(visible(message.text), wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        text.setSizePolicy(policy)
        offers = [button(name, partial(self._accept, message, act), "link") for name, act in message.offers]
        close = button("×", partial(self._close, message), "link", "Close this message")
        close.setAccessibleName("Close this message")
        links = (button(*offer, "link") for offer in extra)
        return row(text, *offers, *links, close, grow=text, margin=(10, 3, 4, 3), spacing=2)

    def _rebuild(self) -> None:
        empty(self._bars)
        pressing = self._pressing
        shown = self.messages if self._unfolded else pressing[:1]
        unseen = len(pressing) - len(shown)
        if self._stand_in:
            is_new = any(message.warning and message not in self._earlier for message in self._posted.values())
            shown = [self._stand_in] if is_new else []
        if shown:
            fold: list[Offer] = []
            if (self._unfolded or unseen) and not self._stand_in:
                fold = [("Hide" if self._unfolded else f"{unseen} more", partial(self.fold, self._unfolded))]
            lines = (self._line(message, fold if message is shown[0] else []) for message in shown)
            banner = framed(column(*lines, spacing=0), "notice" if any(each.warning for each in shown) else "info")
            self._bars.addWidget(banner)
            banner.show()
        self.setVisible(bool(shown))
        self._fit()
        self.changed.emit()

    def _fit(self) -> None:
        tallest = min(_TALLEST, self.window().height() // 5)
        self.setFixedHeight(min(max(self._bars.heightForWidth(self.viewport().width()), 0), tallest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
