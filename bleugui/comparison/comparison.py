"""The one object that the window, the commands and the reports all ask."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from bleugui.comparison.assembly import Assembly, assemble
from bleugui.comparison.audit import audit
from bleugui.comparison.cache import Cache
from bleugui.comparison.diagnosis import Diagnostician, Findings, choose_style, reference_habits
from bleugui.comparison.health import health_notices
from bleugui.comparison.notices import marks_left_alone, no_style
from bleugui.comparison.project import Project
from bleugui.comparison.scoring import Scorer
from bleugui.comparison.standings import Standing, ranks
from bleugui.comparison.survey import Survey
from bleugui.corpus import Column, Notice, Rows, Text
from bleugui.locales import known_locale
from bleugui.metrics import sacre
from bleugui.metrics.counting import Both, Statistics, column_sums
from bleugui.metrics.tokens import choose_tokenizer
from bleugui.progress import SILENT, Progress
from bleugui.quotes.defects import Defect
from bleugui.quotes.habits import Habits
from bleugui.quotes.marks import Marks
from bleugui.quotes.normalize import Cause, name_rules
from bleugui.quotes.roles import read_marks
from bleugui.quotes.style import Style
from bleugui.readers.decoding import codec_named
from bleugui.readers.repairs import Repair


class Comparison:
    """Making one aligns the project and counts BLEU. The `stages` add the rest, so first scores never wait.

    Whatever `previous` has worked out is reused. Its later results also stand in until the stages replace
    them, so that the window does not flicker after an edit.
    """

    def __init__(self, project: Project, previous: "Comparison | None" = None, progress: Progress = SILENT) -> None:
        self.cache: Cache = previous.cache if previous else Cache()
        self._assembly: Assembly = assemble(project, previous._assembly if previous else None, progress)
        self.project, self.corpus, self.settings = self._assembly.project, self._assembly.corpus, project.settings
        corpus = self.corpus
        self.systems = tuple(system for system in corpus.systems if system.key not in project.hidden)
        translations = (*corpus.references, *corpus.systems)
        declared = next(filter(None, (known_locale(column.language) for column in translations)), None)
        self.language = self.settings.language or declared
        sample = (translations or corpus.columns)[0].text.delivered
        choose = partial(choose_tokenizer, self.language, sample.segments)
        self.automatic_tokenizer = self.cache.remember(sample, "tokenizer", self.language, choose)
        self.tokenizer = self.automatic_tokenizer if self.settings.tokenize == "auto" else self.settings.tokenize
        self.scorer = Scorer(corpus, self.settings, self.tokenizer, self.cache)
        self.signature = self._sign()
        self.statistics: dict[str, Both[Statistics]] = {}
        if corpus.references:
            counted = self.scorer.bleu([system.text for system in corpus.systems], progress.named("Scoring"))
            self.statistics = dict(zip((system.key for system in corpus.systems), counted, strict=True))
        self.finished: set[str] = set()
        self.drop_provisional()
        if previous and np.array_equal(previous.corpus.lines, corpus.lines):
            for name in ("style", "surveys", "findings", "causes"):
                setattr(self, name, getattr(previous, name))

    def drop_provisional(self) -> None:
        """Forget what was borrowed from the previous comparison and has not been replaced."""
        if "inspect" not in self.finished:
            self.habits: list[Habits] = []
            self.style: Style | None = self.settings.style
            self.notices: tuple[Notice, ...] = self.corpus.notices
        if "diagnose" not in self.finished:
            self.surveys: dict[str, Survey] = {}
            self.findings: dict[str, Findings] = {}
        if "explain" not in self.finished:
            self.causes: dict[str, dict[Cause, float]] = {}

    @property
    def is_scored(self) -> bool:
        return bool(self.corpus.references and self.systems)

    @property
    def stages(self) -> list[Callable[..., None]]:
        return [self.inspect, self.diagnose, self.explain]

    def _sign(self) -> Both[str]:
        case = "lc" if self.settings.lowercase else "mixed"
        tokenizer = sacre.tokenizer_signature(self.tokenizer)
        common = f"nrefs:{self.scorer.reference_count()}|case:{case}|eff:no|tok:{tokenizer}|smooth:exp"
        origins = [column.origin for column in self.corpus.columns if column.origin]
        treatments: dict[str, list[str]] = {
            "version": [sacre.version()],
            "enc": sorted({codec_named(origin.options.encoding) for origin in origins if origin.options.encoding}),
            "repair": [repair for repair in Repair if repair in self.settings.repairs],
            "align": ["manual"] if self.project.alignment else [],
        }
        common += "".join(f"|{name}:{','.join(values)}" for name, values in treatments.items() if values)
        return Both(f"{common}|quotes:none", f"{common}|quotes:{name_rules(self.settings.rules)}")

    def inspect(self, progress: Progress = SILENT) -> None:
        """Find the style, and whatever the user should know about the input."""
        corpus = self.corpus
        self.habits = reference_habits(corpus, self.cache, progress.named("Reading the reference's marks"))
        self.style = choose_style(self.settings.style, self.language, self.habits)
        notices = [
            *health_notices(corpus, self.tokenizer, self.cache, progress.named("Checking the input")),
            *corpus.notices,
        ]
        for reference, habits in zip(corpus.references, self.habits, strict=True):
            notices += audit(reference, habits, self.style, corpus)
        if corpus.references:
            notices += marks_left_alone(corpus, self.settings.rules, self.cache)
        elif self.style is None and corpus.systems:
            notices.append(no_style())
        self.notices = tuple(notices)
        self.finished.add("inspect")

    def diagnose(self, progress: Progress = SILENT) -> None:
        """Find every mark and every defect."""
        if "inspect" not in self.finished:
            self.inspect(progress)
        progress, systems = progress.named("Checking quotation marks"), self.corpus.systems
        diagnostician = Diagnostician(self.corpus, self.style, self.cache)
        surveys = diagnostician.survey_all(progress.part(0, 2))
        findings = {
            system.key: diagnostician.findings(
                system, self.project.review_of(system.key), progress.part(1, 2).part(index, len(systems))
            )
            for index, system in enumerate(systems)
        }
        self.surveys, self.findings = surveys, findings
        self.finished.add("diagnose")

    def explain(self, progress: Progress = SILENT) -> None:
        """Split each gain into its causes."""
        systems = self.systems if self.is_scored else ()
        causes = self.scorer.causes([system.text for system in systems], progress.named("Finding the causes"))
        self.causes = dict(zip((system.key for system in systems), causes, strict=True))
        self.finished.add("explain")

    def marks(self, column: Column, row: int) -> Marks:
        """One segment's marks; read on their own until the whole column has been surveyed."""
        known = self.surveys.get(column.key)
        if known and known.marks.segments[row] == column.segments[row]:
            return known.marks.at(row)
        return read_marks(column.segments[row])

    def defects(self, system: Column, row: int) -> tuple[Defect, ...]:
        """With the dismissed ones. None until the segment, as it now reads, has been checked."""
        findings = self.findings.get(system.key)
        return findings.all_at(row) if findings and findings.system.segments[row] == system.segments[row] else ()

    def _bleu(self, text: Text, rows: Rows | None) -> Both[sacre.Bleu]:
        def score() -> Both[sacre.Bleu]:
            [statistics] = self.scorer.bleu([text], SILENT)
            return statistics.map(lambda array: sacre.bleu(column_sums(array, rows).tolist()))

        return self.cache.remember(text, "score", self.scorer.key, score) if rows is None else score()

    def standings(self, rows: Rows | None = None) -> list[Standing]:
        """The visible systems, in the order given, scored on these rows or on all."""
        if not self.is_scored:
            return []
        scores = [self._bleu(system.text, rows) for system in self.systems]
        raw, normalized = ranks([s.raw.bleu for s in scores]), ranks([s.normalized.bleu for s in scores])
        return [
            Standing(system, bleu, bleu.map(lambda score: score.bleu), Both(*rank), before)
            for system, bleu, *rank in zip(self.systems, scores, raw, normalized, strict=True)
            for before in [self._bleu(system.text.delivered, rows).raw.bleu if system.text.edits else None]
        ]

    @cached_property
    def systems_by_merit(self) -> list[Column]:
        """In an order that no toggle, filter or edit disturbs."""
        if not self.is_scored:
            return list(self.systems)
        return sorted(self.systems, key=lambda system: -self._bleu(system.text.delivered, None).raw.bleu)

    def sentence_bleu(self, system: Column, row: int) -> Both[float]:
        return self.statistics[system.key].map(lambda array: sacre.bleu(array[row], sentence=True).bleu)
