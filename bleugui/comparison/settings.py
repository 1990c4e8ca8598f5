"""The choices that decide the figures."""

from dataclasses import dataclass

from bleugui.errors import SettingsError
from bleugui.metrics.sacre import TOKENIZERS
from bleugui.quotes.languages import require_locale
from bleugui.quotes.normalize import STANDARD, Rules
from bleugui.quotes.style import Style
from bleugui.readers.repairs import Repair


@dataclass(frozen=True)
class Settings:
    tokenize: str = "auto"
    lowercase: bool = False
    rules: Rules = STANDARD
    language: str | None = None
    style: Style | None = None  # otherwise the language and the reference decide
    repairs: frozenset[Repair] = frozenset()

    def for_another_comparison(self) -> "Settings":
        """Without the choices that only make sense for the files now loaded."""
        return Settings(self.tokenize, self.lowercase, self.rules)

    def __post_init__(self) -> None:
        if self.tokenize not in ("auto", *TOKENIZERS):
            raise SettingsError(f"Unknown tokenizer {self.tokenize!r}. Use auto, {', '.join(TOKENIZERS)}.")
        if self.language is not None:
            object.__setattr__(self, "language", require_locale(self.language))
