"""What the window remembers between runs. A value that is damaged or unknown falls back to its default."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QSettings

from bleugui.files import user_folder

T = TypeVar("T")
_RECENT = 8
Recent = dict[str, Any]


def is_saved_work(entry: Recent) -> bool:
    return "columns" not in entry


def recent_title(entry: Recent) -> str:
    """One job may be listed twice, and only one of the two has its edits."""
    return f"{str(entry['title'])[:100]} ({'saved work' if is_saved_work(entry) else 'the files alone'})"


class Preferences:
    def __init__(self, *, persistent: bool = True) -> None:
        self.is_persistent = persistent
        path = str(user_folder() / "preferences.ini")
        self._store = QSettings(path, QSettings.Format.IniFormat) if persistent else None

    def get(self, name: str, default: T) -> T:
        with suppress(ValueError, TypeError):
            value = json.loads(str(self._store.value(name))) if self._store else None
            if isinstance(value, type(default)):
                return value
        return default

    def set(self, name: str, value: object) -> None:
        if self._store:
            self._store.setValue(name, json.dumps(value))

    def get_bytes(self, name: str) -> QByteArray:
        return QByteArray.fromHex(self.get(name, "").encode())

    def set_bytes(self, name: str, value: QByteArray) -> None:
        self.set(name, bytes(value.data()).hex())

    def sync(self) -> None:
        if self._store:
            self._store.sync()

    def recent(self) -> list[Recent]:
        entries: list[Any] = self.get("recent", [])
        return [entry for entry in entries if isinstance(entry, dict) and {"title", "paths"} <= entry.keys()]

    def keep_recent(self, entry: Recent, replaces: Recent | None = None) -> None:
        dropped = (entry["paths"], replaces["paths"] if replaces else None)
        self.set("recent", [entry, *(old for old in self.recent() if old["paths"] not in dropped)][:_RECENT])
