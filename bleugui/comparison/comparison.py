"""The one object that the window, the commands and the reports all ask."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from bleugui.comparison.cache import Cache
from bleugui.comparison.notices import marks_left_alone
from bleugui.comparison.project import Project
from bleugui.comparison.scoring import statistics_for
from bleugui.comparison.standings import Standing, ranked, ranks
from bleugui.comparison.survey import Survey, survey
from bleugui.corpus import Column, Notice, Role, Rows
from bleugui.metrics import sacre
from bleugui.metrics.bleu import BleuCounter
from bleugui.metrics.counting import Both, Segments, Statistics, count_both, pick_rows, present
from bleugui.metrics.tokens import choose_tokenizer
from bleugui.progress import SILENT, Progress
from bleugui.quotes.marks import Marks
from bleugui.quotes.normalize import name_rules
from bleugui.quotes.roles import read_marks
from bleugui.quotes.runs import read_column
from bleugui.readers.align import align


class Comparison:
    """Making one aligns the project and counts BLEU. The `stages` add the rest, so first scores never wait.

    Whatever `previous` has already worked out is reused.
    """

    def __init__(self, project: Project, previous: "Comparison | None" = None, progress: Progress = SILENT):
        self.project, self.settings = project, project.settings
        self.cache: Cache = previous.cache if previous else Cache()
        self.corpus = align(project.columns)
        self.systems = tuple(system for system in self.corpus.systems if system.key not in project.hidden)
        sample = next(iter((*self.corpus.references, *self.corpus.systems, *self.corpus.columns)))
        self.automatic_tokenizer = choose_tokenizer(self.settings.language, sample.text.delivered.segments)
        self.tokenizer = (
            self.automatic_tokenizer if self.settings.tokenize == "auto" else self.settings.tokenize
        )
        self._reference_key = tuple(reference.text.serial for reference in self.corpus.references)
        self.bleu_key = (self._reference_key, self.tokenizer, self.settings.lowercase, self.settings.rules)
        self.statistics = self._count(progress.named("Scoring"))
        self.signature = self._sign()
        # The last survey stands in until the new one is ready, so that the window does not flicker.
        same_rows = previous is not None and np.array_equal(previous.corpus.lines, self.corpus.lines)
        self.surveys: dict[str, Survey] = previous.surveys if previous and same_rows else {}
        self._is_surveyed = self.is_inspected = False
        self.notices: tuple[Notice, ...] = self.corpus.notices

    @property
    def is_scored(self) -> bool:
        return bool(self.corpus.references and self.systems)

    @cached_property
    def systems_by_merit(self) -> list[Column]:
        return [standing.system for standing in ranked(self.standings())] or list(self.systems)

    def drop_provisional(self) -> None:
        """Forget what was borrowed from the previous comparison, once no stage will replace it."""
        if not self._is_surveyed:
            self.surveys = {}

    @property
    def stages(self) -> list[Callable[..., None]]:
        return [self.survey_marks, self.inspect]

    def _count(self, progress: Progress) -> dict[str, Both[Statistics]]:
        if not self.corpus.references:
            return {}
        settings, systems = self.settings, self.corpus.systems
        counter = BleuCounter(self.tokenizer, settings.lowercase)

        def count(
            rows: Sequence[int] | None, outputs: Sequence[Segments], part: Progress
        ) -> list[Both[Statistics]]:
            columns = [reference.segments for reference in self.corpus.references]
            references = columns if rows is None else [pick_rows(column, rows) for column in columns]
            return count_both(counter, references, outputs, settings.rules, part)

        counted = statistics_for(
            [system.text for system in systems], "bleu", self.bleu_key, count, self.cache, progress
        )
        return {system.key: statistics for system, statistics in zip(systems, counted, strict=True)}

    def _sign(self) -> Both[str]:
        references = self.corpus.references

        def count_references() -> str:
            counts = np.unique(present([reference.segments for reference in references]).sum(axis=0))
            return str(counts[0]) if len(counts) == 1 else "var"

        count = (
            self.cache.remember(references[0].text, "nrefs", self._reference_key, count_references)
            if references
            else 0
        )
        case = "lc" if self.settings.lowercase else "mixed"
        tokenizer = sacre.tokenizer_signature(self.tokenizer)
        common = f"nrefs:{count}|case:{case}|eff:no|tok:{tokenizer}|smooth:exp|version:{sacre.version()}"
        return Both(f"{common}|quotes:none", f"{common}|quotes:{name_rules(self.settings.rules)}")

    def survey_marks(self, progress: Progress = SILENT) -> None:
        corpus, surveys = self.corpus, dict[str, Survey]()
        columns = [*filter(None, [corpus.source]), *corpus.references, *corpus.systems]
        for index, column in enumerate(columns):
            part = progress.named("Finding quotation marks").part(index, len(columns))
            source = surveys.get(corpus.source.key) if corpus.source else None
            references = [surveys[other.key] for other in corpus.references if column.role is Role.SYSTEM]

            def look() -> Survey:
                marks = read_column(column.segments, frozenset(), source.marks if source else None, part)
                return survey(marks, len(corpus), references, part)

            key = (column.role, self._reference_key, corpus.source.text.serial if corpus.source else None)
            surveys[column.key] = self.cache.remember(column.text, "survey", key, look)
        self.surveys, self._is_surveyed = surveys, True

    def inspect(self, progress: Progress = SILENT) -> None:
        self.notices = (*self.corpus.notices, *marks_left_alone(self.corpus, self.settings.rules))
        self.is_inspected = True

    def marks(self, column: Column, row: int) -> Marks:
        """One segment's marks; read on their own until the whole column has been surveyed."""
        known = self.surveys.get(column.key)
        if known and known.marks.segments[row] == column.segments[row]:
            return known.marks.at(row)
        return read_marks(column.segments[row])

    def standings(self, rows: Rows | None = None) -> list[Standing]:
        """The visible systems, in the order given, scored on these rows or on all."""
        if not self.is_scored:
            return []
        scores = [
            self.statistics[system.key].map(
                lambda array: sacre.bleu((array if rows is None else array[rows]).sum(axis=0))
            )
            for system in self.systems
        ]
        raw, normalized = ranks([s.raw.bleu for s in scores]), ranks([s.normalized.bleu for s in scores])
        return [
            Standing(system, bleu, bleu.map(lambda score: score.bleu), Both(*rank))
            for system, bleu, *rank in zip(self.systems, scores, raw, normalized, strict=True)
        ]

    def sentence_bleu(self, system: Column, row: int) -> Both[float]:
        return self.statistics[system.key].map(lambda array: sacre.bleu(array[row], sentence=True).bleu)
