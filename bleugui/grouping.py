"""Sorting things into groups."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> defaultdict[_Key, list[_Item]]:
    """Returns the items by their keys, in their order. A key that none has gives an empty list."""
    groups = defaultdict[_Key, list[_Item]](list)
    for item in items:
        groups[key(item)].append(item)
    return groups
