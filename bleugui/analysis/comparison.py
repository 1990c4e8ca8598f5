"""One language pair of a project, aligned and scored. It never changes: an edit makes another."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, partial

from bleugui.analysis.findings import AllFindings, findings_in
from bleugui.analysis.lining_up import LinedUp, line_up
from bleugui.analysis.scoring import Measurement, Scorer
from bleugui.cache import Cache
from bleugui.checks.base import Context
from bleugui.checks.catalog import further_checks
from bleugui.checks.warnings.copied_reference import copy_notices
from bleugui.checks.warnings.inputs import input_notices
from bleugui.checks.warnings.languages import language_notices
from bleugui.checks.warnings.reference_marks import reference_mark_notices
from bleugui.checks.warnings.settings import marks_left_alone, needs_spaces, no_style
from bleugui.formats.decoding import codec_named
from bleugui.importing.languages import declared_language
from bleugui.importing.samples import TextSample
from bleugui.metrics import sacre
from bleugui.metrics.base import Metric, Setup
from bleugui.metrics.bleu import BLEU
from bleugui.metrics.catalog import wanted_metrics
from bleugui.metrics.causes import Causes
from bleugui.metrics.engine.counting import Statistics
from bleugui.metrics.engine.scripts import choose_tokenizer
from bleugui.model.column import Column
from bleugui.model.notice import Notice
from bleugui.model.project import Project
from bleugui.model.rules import name_rules
from bleugui.model.settings import Cleanup
from bleugui.model.sides import BySide
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.quotes.habits import Habits, choose_style, reference_habits, trusted_proofing_language, unguided_habits


class Comparison:
    """Making one aligns the pair and counts BLEU. All else is worked out when it is asked for.

    It shares the cache of `previous`, in which each result is kept under the texts and settings that it came from.
    """

    def __init__(
        self,
        project: Project,
        previous: "Comparison | None" = None,
        progress: Progress = SILENT,
        *,
        all_forms: bool = False,
    ) -> None:
        # For those who check and fix, but show no score: further plural forms are rows even beside a reference.
        self._all_forms: bool = previous._all_forms if previous else all_forms
        self.cache: Cache = previous.cache if previous else Cache()
        self.settings = project.settings
        earlier = previous._lined_up if previous else None
        self._lined_up: LinedUp = line_up(project.pair, self.settings.cleanups, earlier, progress, self._all_forms)
        self.pair, self.corpus = self._lined_up.pair, self._lined_up.corpus
        self.project = project.with_pair(self.pair)
        self.systems = tuple(system for system in self.corpus.systems if system.key not in self.pair.hidden)
        # The text itself is not asked here: a file scores alike whether or not its language can be told.
        self.stated_language = self.pair.language or declared_language(self.corpus.columns)
        self._sample = (self.corpus.references or self.corpus.systems or self.corpus.columns)[0].text.delivered
        choose = partial(choose_tokenizer, self.stated_language, self._sample.segments)
        self.automatic_tokenizer = self.cache.remember(self._sample, "tokenizer", self.stated_language, choose)
        self.tokenizer = self.automatic_tokenizer if self.pair.tokenize == "auto" else self.pair.tokenize
        self.scorer = Scorer(Setup(self.corpus, self.settings, self.tokenizer, project.saved_scores, self.cache))
        # Made here, so that a missing tokenizer fails now, and the window's thread never waits for it.
        self.signature = self.signature_of(BLEU)
        self.bleu = self.measure(BLEU, progress.named("Scoring"))

    def within(self, project: Project) -> "Comparison":
        """For a project that has this pair as its current one, and differs in the other pairs alone."""
        moved = copy(self)
        moved.project = project.with_pair(self.pair)
        return moved

    @cached_property
    def language(self) -> str | None:
        """The one that was chosen, declared or named. Failing that it is told from the text, which takes a moment."""
        if self.stated_language or not (self.corpus.references or self.corpus.systems):
            return self.stated_language
        if proofing := trusted_proofing_language(self.corpus, self.cache):
            return proofing
        return (
            self.cache.remember(self._sample, "language", None, lambda: TextSample(self._sample.segments).sure_language)
            or None
        )

    @property
    def is_scored(self) -> bool:
        return bool(self.corpus.references and self.systems)

    def is_checked_like(self, other: "Comparison") -> bool:
        """Whether the two differ in nothing that would have whole texts checked again."""
        is_same_text = self.pair.has_texts_of(other.pair) and self.settings.cleanups == other.settings.cleanups
        is_same_style = (self.stated_language, self.pair.style) == (other.stated_language, other.pair.style)
        return is_same_text and is_same_style and self.settings.check_options == other.settings.check_options

    def is_scored_like(self, other: "Comparison") -> bool:
        """Whether the two differ in the reviewer's work alone."""
        return self.is_checked_like(other) and (self.settings, self.tokenizer, self.pair.hidden) == (
            other.settings,
            other.tokenizer,
            other.pair.hidden,
        )

    def signature_of(self, metric: Metric) -> BySide[str]:
        """The metric's own, followed by whatever else was done to the text."""
        origins = [each.origin for column in self.pair.columns for each in column.documents if each.origin]
        treatments: dict[str, list[str]] = {
            "enc": sorted({codec_named(each.options.encoding) for each in origins if each.options.encoding}),
            "repair": [cleanup for cleanup in Cleanup if cleanup in self.settings.cleanups],
            "align": ["manual"] if self.pair.alignment else [],
        }
        common = metric.signature(self.scorer.setup)
        common += "".join(f"|{name}:{','.join(values)}" for name, values in treatments.items() if values)
        return BySide(f"{common}|quotes:none", f"{common}|quotes:{name_rules(self.settings.rules)}")

    def measure(self, metric: Metric, progress: Progress = SILENT) -> Measurement:
        systems = self.corpus.systems if self.corpus.references else ()
        texts = list(dict.fromkeys(text for system in systems for text in (system.text, system.text.delivered)))
        counted = self.scorer.statistics(metric, texts, progress)
        return Measurement(metric, self.scorer.setup, dict(zip(texts, counted, strict=True)))

    @cached_property
    def statistics(self) -> dict[str, BySide[Statistics]]:
        """BLEU's, by the system's key."""
        counted = self.bleu.statistics
        return {system.key: counted[system.text] for system in self.corpus.systems} if counted else {}

    def sentence_bleu(self, system: Column, row: int) -> BySide[float]:
        return self.statistics[system.key].map(lambda array: sacre.bleu(array[row], sentence=True).bleu)

    @cached_property
    def systems_by_merit(self) -> list[Column]:
        """In an order that no toggle, filter or edit disturbs."""
        if not self.is_scored:
            return list(self.systems)
        return sorted(self.systems, key=lambda system: -self.bleu.score(system.text.delivered).raw)

    def habits(self, progress: Progress = SILENT) -> list[Habits]:
        """The marks that each reference uses."""
        return reference_habits(self.corpus, self.cache, progress.named("Reading the reference's marks"))

    def context(self, progress: Progress = SILENT) -> Context:
        """What the checks go by, the style above all."""
        outputs = unguided_habits(self.corpus, self.cache, progress)
        style = choose_style(self.pair.style, self.language, self.habits(progress), outputs)
        return Context(
            self.corpus, self.language, style, self.cache, self.settings.check_options, self.settings.glossary
        )

    def notices(self, progress: Progress = SILENT) -> tuple[Notice, ...]:
        """Whatever the user should know about the input, the weightier first."""
        corpus = self.corpus
        # A reference is held only to a language that was stated, so that scoring need not wait for the identifier.
        if corpus.references:
            style = choose_style(self.pair.style, self.stated_language, self.habits(progress))
        else:
            style = self.context(progress).style
        notices = [*input_notices(corpus, self.tokenizer, self.cache, progress.named("Checking the input"))]
        notices += (*corpus.notices, *self.pair.remarks, *self.pair.refusals)
        for reference, habits in zip(corpus.references, self.habits(), strict=True):
            notices += reference_mark_notices(reference, habits, style, corpus, self.cache)
        scores = {each.key: self.bleu.score(each.text.delivered).raw for each in self.systems if corpus.references}
        notices[:0] = language_notices(corpus.references, self.systems, scores, self.cache)
        if corpus.references:
            notices += copy_notices(corpus, self.systems, self.cache)
            notices += marks_left_alone(corpus, self.settings.rules, self.cache)
            if self.automatic_tokenizer != "intl":
                notices += (needs_spaces(metric) for metric in wanted_metrics(self.settings) if metric.splits_at_spaces)
        elif style is None and corpus.systems:
            notices.append(no_style())
        return tuple(sorted(notices, key=lambda notice: notice.minor))

    def findings(self, progress: Progress = SILENT, *, quotes_only: bool = False) -> AllFindings:
        from bleugui.checks.quotes import guide_usages  # so that scoring loads no check

        context, systems = self.context(progress), self.corpus.systems
        wanted_off = self.settings.checks_off & further_checks()
        off = further_checks() if quotes_only else wanted_off
        progress = progress.named("Checking quotation marks" if quotes_only else "Checking the translations")
        usages, by_system = guide_usages(context, progress.part(0, len(systems) + 1)), {}
        for index, system in enumerate(systems, 1):
            review, part = self.pair.review_of(system.key), progress.part(index, len(systems) + 1)
            by_system[system.key] = findings_in(system, review, context, off, part)
            usages[system.key] = by_system[system.key].quotes.usage
        return AllFindings(by_system, usages, is_complete=off == wanted_off)

    def count_findings(self, system: Column, progress: Progress = SILENT) -> int:
        """Without checking its rivals."""
        review, off = self.pair.review_of(system.key), self.settings.checks_off & further_checks()
        return findings_in(system, review, self.context(progress), off, progress).count()

    def causes(self, texts: Sequence[Text], progress: Progress = SILENT) -> Causes:
        """The gain of each visible system's text, split by what was normalized."""
        systems = self.systems if self.is_scored else ()
        causes = self.scorer.causes(texts if systems else [], progress.named("Finding the causes"))
        return dict(zip((system.key for system in systems), causes, strict=True))
