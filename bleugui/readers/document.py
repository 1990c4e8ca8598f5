"""What a reader gives back."""

from dataclasses import dataclass
from pathlib import Path

from bleugui.corpus import Column, Notice, ReadOptions


@dataclass(frozen=True)
class Document:
    path: Path
    format: str
    columns: tuple[Column, ...]
    options: ReadOptions  # the choices that were made, whether by the user or by the reader
    sheets: tuple[str, ...] = ()

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(dict.fromkeys(notice for column in self.columns for notice in column.notices))
