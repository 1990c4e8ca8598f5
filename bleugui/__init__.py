"""Compare machine translations with BLEU, and see what quotation marks do to the ranking."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bleugui.errors import BleuguiError
from bleugui.version import __version__

if TYPE_CHECKING:
    from bleugui.api import Result, Score, SystemResult, compare

__all__ = ["BleuguiError", "Result", "Score", "SystemResult", "__version__", "compare"]


def __getattr__(name: str) -> Any:
    # The API loads NumPy, which `bleugui --help` should not wait for.
    if name in __all__:
        return getattr(import_module("bleugui.api"), name)
    raise AttributeError(f"module 'bleugui' has no attribute {name!r}")
