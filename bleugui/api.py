"""The public Python API. Everything else in the package is internal."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.errors import InputError
from bleugui.importing.given import Given, listed_file
from bleugui.importing.importer import import_files
from bleugui.importing.languages import AUTO
from bleugui.metrics.bleu import bleu_of_rows
from bleugui.metrics.sacre import Bleu
from bleugui.model.column import Column, ReadOptions, Role
from bleugui.model.project import Project
from bleugui.model.rules import parse_rules
from bleugui.model.sides import Side

File = str | os.PathLike[str]
Input = File | Sequence[str]


@dataclass(frozen=True)
class Score:
    """One system's BLEU, either as delivered or normalized. `bleu` and `precisions` run from 0 to 100."""

    bleu: float
    rank: int
    precisions: tuple[float, ...]
    matches: tuple[int, ...]
    totals: tuple[int, ...]
    bp: float
    hyp_len: int
    ref_len: int
    sentence_bleu: tuple[float, ...]
    signature: str


@dataclass(frozen=True)
class SystemResult:
    name: str
    raw: Score
    normalized: Score

    @property
    def delta(self) -> float:
        return self.normalized.bleu - self.raw.bleu


@dataclass(frozen=True)
class Result:
    """`systems` are in the order given; `result["name"]` looks one up."""

    segments: int
    tokenizer: str
    systems: tuple[SystemResult, ...]
    notices: tuple[str, ...]

    def __getitem__(self, name: str) -> SystemResult:
        return {system.name: system for system in self.systems}[name]


def _several(texts: File | Sequence[Input]) -> Sequence[Input]:
    return [texts] if isinstance(texts, str | os.PathLike) else texts


def _given(text: Input, role: Role, name: str = "") -> Given:
    if isinstance(text, str | os.PathLike):
        return replace(listed_file(os.fspath(text), role, ReadOptions()), vendor=name)
    title = name or role.capitalize()
    if not len(text) or not all(isinstance(segment, str) for segment in text):
        raise InputError(f"{title}: expected a path, or a list of one or more strings.")
    return Given(Path(role), role, vendor=title, is_listed=True, segments=tuple(text))


def compare(
    references: File | Sequence[Input],
    systems: Mapping[str, Input] | Sequence[File],
    *,
    tokenize: str = "auto",
    lowercase: bool = False,
    rules: str = "standard",
    lang: str | None = None,
) -> Result:
    """Score systems with BLEU, as delivered and with quotation marks normalized.

    `references` is a path, or a list with a path or a list of segments for each reference. `systems` maps
    names to paths or lists of segments, or is a list of paths. The settings are the command line's.
    Bad input raises `BleuguiError`.
    """
    language = None if lang == AUTO else lang
    empty = Project().configured(rules=parse_rules(rules), tokenize=tokenize, lowercase=lowercase, language=language)
    givens = [_given(each, Role.REFERENCE) for each in _several(references)]
    if isinstance(systems, Mapping):
        givens += (_given(text, Role.SYSTEM, name) for name, text in systems.items())
    else:
        givens += (_given(each, Role.SYSTEM) for each in _several(systems))
    if {each.role for each in givens} != {Role.REFERENCE, Role.SYSTEM}:
        raise InputError("A comparison needs at least one reference and one vendor.")
    comparison = Comparison(import_files(empty, givens)[0])

    def score(system: Column, bleu: Bleu, rank: int, side: Side) -> Score:
        sentences = bleu_of_rows(comparison.statistics[system.key][side], sentence=True)
        signature = comparison.signature[side]
        return Score(**vars(bleu), rank=rank, sentence_bleu=tuple(sentences.tolist()), signature=signature)

    results = [
        SystemResult(each.name, *map(score, [each.system] * 2, each.bleu, each.rank, Side))
        for each in Results.first(comparison).standings()
    ]
    notices = tuple(notice.message for notice in comparison.notices())
    return Result(len(comparison.corpus), comparison.tokenizer, tuple(results), notices)
