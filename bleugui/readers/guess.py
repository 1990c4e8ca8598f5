"""Roles and names for files that were dropped without any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bleugui.corpus import Column, Role
from bleugui.readers.document import Document
from bleugui.readers.names import distinct, names_for_files
from bleugui.readers.role_words import role_in_path


@dataclass(frozen=True)
class Proposal:
    columns: tuple[Column, ...]  # a column with no role is ignored
    certain: bool


def system_paths(columns: Sequence[Column]) -> list[Path]:
    return [column.origin.path for column in columns if column.origin and column.role is Role.SYSTEM]


def propose(documents: Sequence[Document], loaded: Sequence[Column] = (), role: Role | None = None) -> Proposal:
    paths = [document.path for document in documents]
    columns = [replace(d.columns[0], role=role or role_in_path(d.path, paths) or Role.SYSTEM) for d in documents]
    roles = [column.role for column in (*loaded, *columns)]
    certain = role is not None or (Role.REFERENCE in roles and roles.count(Role.SOURCE) <= 1)
    known = system_paths(loaded)
    names = iter(names_for_files([*known, *system_paths(columns)])[len(known) :])
    wanted = [next(names) if column.role is Role.SYSTEM else str(column.role).capitalize() for column in columns]
    unique = distinct(wanted, [column.name for column in loaded])
    return Proposal(tuple(replace(column, name=name) for column, name in zip(columns, unique, strict=True)), certain)
