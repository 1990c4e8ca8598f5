"""All that the user has loaded and decided. Immutable, so that undo is a list of earlier projects."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bleugui.files import file_holding
from bleugui.model.column import Column
from bleugui.model.pair import LanguagePair
from bleugui.model.settings import Settings

_PER_PAIR = ("language", "style", "tokenize")


@dataclass(frozen=True)
class Project:
    """A project with nothing loaded has one empty pair, which carries the settings for the first files."""

    pairs: tuple[LanguagePair, ...] = (LanguagePair(),)
    settings: Settings = field(default_factory=Settings)
    current: int = field(default=0, compare=False)  # the pair that is scored and changed
    saved_scores: Mapping[str, float] = field(default_factory=dict)  # so that a saved file opens without COMET
    place: Mapping[str, str | int] = field(default_factory=dict, compare=False)  # where the user was on saving it

    @property
    def pair(self) -> LanguagePair:
        return self.pairs[self.current]

    @property
    def columns(self) -> list[Column]:
        """Those of all pairs."""
        return [column for pair in self.pairs for column in pair.columns]

    @property
    def input_paths(self) -> list[Path]:
        documents = (each for pair in self.pairs for column in pair.all_columns for each in column.documents)
        origins = (origin for each in documents for origin in (each.origin, *each.corrections))
        paths = dict.fromkeys(origin.path for origin in origins if origin and origin.has_place)
        return list(dict.fromkeys(map(file_holding, (*paths, *self.settings.glossary.paths))))

    @property
    def holds_work(self) -> bool:
        return bool(self.settings.glossary) or any(pair.holds_work for pair in self.pairs)

    @property
    def choices(self) -> dict[str, Any]:
        """The shared settings and the current pair's, as `configured` takes them. Undo leaves these alone."""
        shared = {name: value for name, value in vars(self.settings).items() if name != "glossary"}
        return shared | {name: getattr(self.pair, name) for name in _PER_PAIR}

    def index_of(self, pair: LanguagePair) -> int | None:
        """Where this pair is, in whatever state. A lone pair may have had no name, and pairs may share a source."""
        for index, own in enumerate(self.pairs):
            if own is pair or (own.name and own.name == pair.name):
                return index
        unnamed = [index for index, own in enumerate(self.pairs) if not (own.name and pair.name)]
        shared = {index: sum(self.pairs[index].has(column.key) for column in pair.columns) for index in unnamed}
        return max((index for index in shared if shared[index]), key=shared.__getitem__, default=None)

    def with_pair(self, pair: LanguagePair, index: int | None = None) -> "Project":
        """In place of the current one, or of the one at `index`."""
        index = self.current if index is None else index
        if pair is self.pairs[index]:
            return self
        return replace(self, pairs=(*self.pairs[:index], pair, *self.pairs[index + 1 :]))

    def on_a_loaded_pair(self) -> "Project":
        """All files of a pair may have been refused."""
        loaded = [index for index, pair in enumerate(self.pairs) if pair.columns]
        return self if self.current in loaded or not loaded else replace(self, current=loaded[0])

    def without_pair(self, index: int) -> "Project":
        """It must not be the current one."""
        pairs = (*self.pairs[:index], *self.pairs[index + 1 :])
        return replace(self, pairs=pairs, current=self.current - (index < self.current))

    def _changing_vendor(self, vendor: str, change: Callable[[LanguagePair, str], LanguagePair]) -> "Project":
        """`change` is given each pair that the vendor delivered, and the key of its column."""
        project = self
        for index, pair in enumerate(self.pairs):
            for key in (delivery.key for delivery in pair.deliveries if delivery.vendor == vendor):
                project = project.with_pair(change(pair, key), index)
        return project

    def with_vendor_renamed(self, vendor: str, name: str) -> "Project":
        """In every language, since the name is what makes their deliveries one vendor's."""
        return self._changing_vendor(vendor, lambda pair, key: pair.renamed(key, name))

    def with_vendor_hidden(self, vendor: str) -> "Project":
        return self._changing_vendor(vendor, lambda pair, key: pair.hiding({*pair.hidden, key}))

    def without_vendor(self, vendor: str) -> "Project":
        """In every language, also where its file was refused. A pair that is left with nothing goes too."""
        pairs = []
        for pair in self._changing_vendor(vendor, LanguagePair.without).pairs:
            pairs.append(pair.without_refusals(lambda name, _: name == vendor))
        kept = [pair for index, pair in enumerate(pairs) if pair.columns or index == self.current]
        return replace(
            self, pairs=tuple(kept), current=next(n for n, pair in enumerate(kept) if pair is pairs[self.current])
        )

    def with_nobody_hidden(self) -> "Project":
        return replace(self, pairs=tuple(pair.hiding(()) if pair.hidden else pair for pair in self.pairs))

    def with_choices_of(self, other: "Project") -> "Project":
        """These texts and reviews, with the settings and the current pair of `other`."""
        project = self
        for pair in other.pairs:
            if (index := self.index_of(pair)) is not None:
                own = {name: getattr(pair, name) for name in _PER_PAIR}
                if own != {name: getattr(self.pairs[index], name) for name in _PER_PAIR}:
                    project = project.with_pair(replace(self.pairs[index], **own), index)
        current = self.index_of(other.pair)
        return replace(project, current=self.current if current is None else current).configured(**other.choices)

    def configured(self, **choices: Any) -> "Project":
        """With other settings: shared ones, or the current pair's language, style and tokenizer."""
        own = {name: choices.pop(name) for name in _PER_PAIR if name in choices}
        return replace(self.with_pair(replace(self.pair, **own)), settings=replace(self.settings, **choices))

    def emptied(self) -> "Project":
        """With no files, and without the choices that only make sense for the files now loaded."""
        kept = ("tokenize", "lowercase", "rules", "checks_off", "check_options", "comet_model")
        return Project().configured(**{name: self.choices[name] for name in kept})
