"""Short, distinct names for systems."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def names_for_files(paths: Sequence[Path]) -> list[str]:
    """Each file's name less the dot-separated parts that all share; its folder where names are identical."""
    parts = [path.name.split(".") for path in paths]
    shared = set(parts[0]).intersection(*parts[1:]) if paths else set()
    copies = Counter(path.name for path in paths)
    names = []
    for path, own in zip(paths, parts, strict=True):
        name = ".".join(part for part in own if part not in shared)
        if copies[path.name] > 1:
            twins = {other.absolute().parent.parts for other in paths if other.name == path.name}
            name = _telling_folder(path.absolute().parent.parts, twins) or name
        names.append(name or _stem(path))
    return names


def _telling_folder(folder: tuple[str, ...], twins: set[tuple[str, ...]]) -> str:
    """The nearest folder that the files of one name do not all share."""
    for level in range(1, len(folder) + 1):
        if len({twin[-level:] for twin in twins}) > 1:
            return folder[-level]
    return ""


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    used, result = set(taken), []
    for name in names:
        candidate, number = name, 1
        while candidate in used:
            number += 1
            candidate = f"{name} ({number})"
        used.add(candidate)
        result.append(candidate)
    return result
