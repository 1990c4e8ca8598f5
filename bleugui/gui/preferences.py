"""What the window remembers between runs. A value that is damaged or unknown falls back to its default."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSettings

from bleugui.comparison.project import Project
from bleugui.comparison.settings import Settings
from bleugui.corpus import Column, Origin, ReadOptions, Role, Text
from bleugui.errors import BleuguiError
from bleugui.files import user_folder
from bleugui.metrics.comet import DEFAULT_MODEL
from bleugui.quotes.normalize import name_rules, parse_rules

T = TypeVar("T")
_RECENT = 8
Recent = dict[str, Any]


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

    def sync(self) -> None:
        if self._store:
            self._store.sync()

    def settings(self) -> Settings:
        """The language and the style are not among these: they belong to one comparison."""
        try:
            rules = parse_rules(self.get("rules", "standard"))
            return Settings(
                self.get("tokenize", "auto"),
                self.get("lowercase", False),
                rules,
                comet_model=self.get("comet model", DEFAULT_MODEL),
            )
        except BleuguiError:
            return Settings()

    def keep_settings(self, settings: Settings) -> None:
        self.set("tokenize", settings.tokenize)
        self.set("lowercase", settings.lowercase)
        self.set("comet model", settings.comet_model)
        self.set("rules", name_rules(settings.rules))

    def recent(self) -> list[Recent]:
        entries: list[Any] = self.get("recent", [])
        return [entry for entry in entries if isinstance(entry, dict) and {"title", "paths"} <= entry.keys()]

    def keep_recent(self, entry: Recent, replaces: Recent | None = None) -> None:
        dropped = (entry["paths"], replaces["paths"] if replaces else None)
        self.set("recent", [entry, *(old for old in self.recent() if old["paths"] not in dropped)][:_RECENT])


def recent_entry(project: Project, language: str | None) -> Recent | None:
    """How to read a project's files again, if they are all on disk."""
    columns = [(column, column.origin) for column in project.columns if column.origin and column.origin.on_disk]
    if not columns or len(columns) < len(project.columns):
        return None
    systems = [column.name for column, _ in columns if column.role is Role.SYSTEM]
    lead = next((origin for column, origin in columns if column.role is Role.REFERENCE), columns[0][1])
    return {
        "title": f"{lead.path.name}: {', '.join(systems[:3])}{', …' if len(systems) > 3 else ''}".rstrip(": "),
        "paths": sorted({str(origin.path.absolute()) for _, origin in columns}),
        "language": language,
        "columns": [
            {
                "path": str(origin.path.absolute()),
                "selector": origin.selector,
                "options": asdict(origin.options),
                "name": column.name,
                "role": column.role,
            }
            for column, origin in columns
        ],
    }


def unread_columns(entry: Recent) -> list[Column]:
    try:
        return [
            Column(
                str(stored["name"]),
                Text(()),
                Role(stored["role"]),
                origin=Origin(Path(stored["path"]), stored["selector"], "", "", ReadOptions(**stored["options"])),
            )
            for stored in entry["columns"]
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise BleuguiError("This entry in the list of recent comparisons is damaged. Add its files again.") from error
