"""COMET's statistics per segment: the model's score, and a 1 to count it by."""

import hashlib
import json
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bleugui.errors import SourceNeeded
from bleugui.metrics.base import Metric, Setup
from bleugui.metrics.engine.counting import Scores, Segments, Statistics, pick_rows
from bleugui.model.rules import Rule
from bleugui.model.sides import BySide
from bleugui.progress import Progress
from bleugui.quotes.normalize import normalize_all

Triple = tuple[str, str, str]  # source, output, reference


def label_of(model: str) -> str:
    """How signatures and saved comparisons name a model: a checkpoint's folder means nothing elsewhere."""
    return Path(model).name if model.endswith(".ckpt") else model


def key_of(model: str, triple: Triple) -> str:
    return hashlib.sha256(json.dumps([model, *triple]).encode()).hexdigest()[:32]


def _triples(setup: Setup, rows: Sequence[int] | None, outputs: Sequence[Segments]) -> list[Triple]:
    """Per output, as delivered and then normalized. COMET takes the first reference that is not blank."""
    if (source := setup.corpus.source) is None:
        raise SourceNeeded("COMET needs the source text. Add it (--src FILE, or File > Add the source).")
    sources = source.segments if rows is None else pick_rows(source.segments, rows)
    reference = [next(filter(str.strip, row), "") for row in zip(*setup.references(rows), strict=True)]
    return [
        triple
        for output in outputs
        for rules in (frozenset[Rule](), setup.settings.rules)
        for triple in zip(sources, normalize_all(output, rules), normalize_all(reference, rules), strict=True)
    ]


class Comet(Metric):
    id = "comet"
    label = "COMET"
    meaning = "COMET, times 100: a neural model's estimate of how close the meaning is to the source and the reference."
    needs = "slow; needs the source and a set-up"
    needs_model = True

    def count(
        self, setup: Setup, rows: Sequence[int] | None, outputs: Sequence[Segments], progress: Progress
    ) -> list[BySide[Statistics]]:
        from bleugui.metrics.comet_process import comet_scores  # so that other metrics start sooner

        triples, saved, model = _triples(setup, rows, outputs), setup.saved_scores, setup.settings.comet_model
        keys = {triple: key_of(label_of(model), triple) for triple in triples} if saved else {}
        known = {triple: saved[key] for triple, key in keys.items() if key in saved}
        missing = [triple for triple in triples if triple not in known]
        known.update(zip(missing, comet_scores(missing, model, setup.settings.comet_download, progress), strict=True))
        scores = np.reshape([known[triple] for triple in triples], (len(outputs), 2, -1))
        return [BySide(*sides) for sides in np.stack([scores, np.ones_like(scores)], axis=3)]

    def score(self, sums: Sequence[Any]) -> float:
        return float(100 * sums[0] / sums[1]) if sums[1] else 0.0

    def scores(self, sums: Statistics) -> Scores:
        return np.asarray(100 * sums[:, 0] / sums[:, 1], np.float64)

    def signature(self, setup: Setup) -> str:
        return f"nrefs:1|model:{label_of(setup.settings.comet_model)}|fp32"

    def key(self, setup: Setup) -> Hashable:
        source = setup.corpus.source
        return setup.reference_key, setup.settings.rules, source and source.text.serial, setup.settings.comet_model

    def to_save(self, setup: Setup, output: Segments, statistics: BySide[Statistics]) -> dict[str, float]:
        model = label_of(setup.settings.comet_model)
        scores = [*statistics.raw[:, 0], *statistics.normalized[:, 0]]
        triples = _triples(setup, None, [output])
        return {key_of(model, triple): float(score) for triple, score in zip(triples, scores, strict=True)}
