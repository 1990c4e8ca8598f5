"""The decision with its table of vendors, for the Decision page and the one-page decision alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bleugui.analysis.assessment import PairResult
from bleugui.analysis.study import Study, study_from
from bleugui.locales import known_locale, locales
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.model.sides import Side
from bleugui.presentation import decision
from bleugui.presentation.evidence import EVIDENCE, Evidence, Note
from bleugui.presentation.judged import model_label
from bleugui.wording import counted


class Language(NamedTuple):
    """With neither figures nor an error, it is still being scored."""

    pair: LanguagePair
    figures: PairResult | None
    error: str = ""


class Heading(NamedTuple):
    title: str
    detail: str = ""
    warning: str = ""
    tip: str = ""

    @property
    def lines(self) -> list[list[Note]]:
        more = [note for note in (Note(self.detail, "muted"), Note(self.warning, "bad")) if note.text]
        return [[Note(part, is_bold=True) for part in re.split("(?<=→) ", self.title)], *filter(None, [more])]


class VendorCell(NamedTuple):
    lines: list[list[Note]]
    key: str | None = None  # of the system, if it has segments to show
    is_ahead: bool = False
    tip: str = ""

    def __str__(self) -> str:
        return "; ".join(" ".join(note.text for note in line) for line in self.lines)


@dataclass(frozen=True)
class Overview:
    """A row for each vendor. A column is one of several languages, or one kind of evidence for the only language."""

    extent: str = ""
    headline: str = ""
    reasons: str = ""
    next_step: str = ""
    to_judge: int | None = None  # the place of the pair that the next step is about
    columns: list[Heading] = field(default_factory=list)
    vendors: list[Heading] = field(default_factory=list)
    cells: list[list[VendorCell]] = field(default_factory=list)
    key: str = ""
    by_language: list[tuple[str, str]] = field(default_factory=list)
    risks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # files that were plainly no translations
    refused: list[str] = field(default_factory=list)  # the vendors of whom a file could not be used


def pair_title(pair: LanguagePair) -> str:
    """`en-de` is English → German. A name of the user's own stays as it is."""
    languages, _, document = pair.name.partition(" ")
    if document:  # a document that an earlier release scored otherwise than the rest of its language
        return f"{pair_title(LanguagePair(name=languages))} · {document}"
    source, _, target = pair.name.partition("-")
    if known_locale(pair.name) == pair.name:
        return locales()[pair.name]
    if (first := known_locale(source)) and (second := known_locale(target)):
        return f"{locales()[first]} → {locales()[second]}"
    return pair.name or locales().get(pair.language or "", "The first files")


def _heading(language: Language) -> Heading:
    pair, figures, error = language
    if figures is None:
        return Heading(pair_title(pair), warning="not scored" if error else "", tip=error)
    warnings = [*filter(None, [error]), *(notice.message for notice in figures.notices if notice not in pair.remarks)]
    tip = [*warnings[:5], figures.signature.normalized if figures.outcomes else ""]
    extent = counted(figures.segments, "segment")
    if figures.judgement:
        extent = f"{figures.judgement.segments:,} of {figures.segments:,} judged"
    return Heading(pair_title(pair), extent, counted(len(warnings), "warning") if warnings else "", "\n".join(tip))


def _evidence(figures: PairResult, vendor: str, kinds: Sequence[Evidence]) -> tuple[list[list[Note]], str]:
    """Returns a cell's lines and its tip. Where several kinds share the cell, the details are only in the tip."""
    lines, tips = [], []
    for kind in kinds:
        notes = kind.notes(figures, vendor)
        if notes:
            tips.append(f"{kind.title}: {' · '.join(note.text for note in notes)}")
        if shown := [note for note in notes if note.text and (len(kinds) == 1 or not note.is_detail)]:
            lines.append(shown)
    return lines, "\n".join(tips)


def _cell(language: Language, vendor: str, kinds: Sequence[Evidence], is_green: bool) -> VendorCell:
    pair, figures, error = language
    delivery = next((each for each in pair.deliveries if each.vendor == vendor), None)
    if delivery is None and vendor in pair.refused:
        return VendorCell([[Note("File not used", "bad")]], tip=pair.refused[vendor])
    if delivery is None or delivery.hidden:
        return VendorCell([[Note("Hidden" if delivery else "Not delivered", "muted")]])
    if figures is None:
        words = Note("Not scored", "bad") if error else Note("Scoring…", "muted")
        return VendorCell([[words]], None if error else delivery.key, tip=error)
    lines, tip = _evidence(figures, vendor, kinds)
    is_ahead = is_green and len(figures.vendors) > 1 and vendor in figures.favoured and not figures.fails(vendor)
    return VendorCell(lines, delivery.key, is_ahead, tip)


def _vendor(name: str, study: Study) -> Heading:
    if len(study.pairs) < 2:
        return Heading(name)
    if study.judged:
        return Heading(name, f"contender in {study.contends_in(name)} of {len(study.judged)}")
    own = next((each for each in study.vendors(Side.NORMALIZED) if each.name == name), None)
    if own is None or own.mean_rank is None:
        return Heading(name)
    over = counted(len(study.common_pairs), "language")
    if not own.is_full_bid:
        tip = f"It did not deliver all {over}, so it is listed last and changes nobody else's mean rank."
        return Heading(name, "partial bid", tip=tip)
    tip = f"Among the vendors that delivered the same {over}."
    return Heading(name, f"mean rank {own.mean_rank.normalized:.1f}", tip=tip)


def _table(
    languages: Sequence[Language], study: Study, names: Sequence[str], kinds: Sequence[Evidence]
) -> tuple[list[Heading], list[list[VendorCell]]]:
    """Returns the columns and the rows. Green has one meaning in a table, so with any ratings it is the judges'."""
    if len(languages) == 1 and kinds:
        rows = [[_cell(languages[0], name, [kind], kind.decides(study.pairs[0])) for kind in kinds] for name in names]
        rows = [row if row[0].key else [row[0], *[VendorCell([])] * (len(row) - 1)] for row in rows]
        return [Heading(kind.title, tip=kind.key) for kind in kinds], rows
    green = [not study.judged or bool(each.figures and each.figures.judgement) for each in languages]
    rows = [[_cell(each, name, EVIDENCE, own) for each, own in zip(languages, green, strict=True)] for name in names]
    return [_heading(each) for each in languages], rows


def _key(study: Study, kinds: Sequence[Evidence]) -> str:
    sentences = [kind.key for kind in kinds]
    if study.judged:
        who = "the judges" if model_label(study.judges) else counted(len(study.judges), "judge")
        green = f"Green means that the ratings of {who} have not ruled the vendor out."
        sentences = [green, decision.who_judged(study), *sentences]
    elif study.scored:
        sentences.insert(0, "Green is closest to the reference, or too close to call. Closeness is not quality.")
    return " ".join(filter(None, sentences))


def _extent(study: Study) -> str:
    vendors = counted(len(study.order), "vendor")
    if len(study.pairs) != 1:
        return f"{vendors}, {counted(len(study.pairs), 'language')}"
    [pair] = study.pairs
    return f"{vendors}, {counted(pair.segments, 'segment')} in {decision.language_of(pair)}"


def _is_ready(language: Language) -> bool:
    """No vendor is named before its critical findings are known."""
    if (figures := language.figures) is None or language.error:
        return bool(language.error)
    own = map(figures.assessments.get, figures.vendors)
    return figures.is_tested and all(each and each.critical is not None for each in own)


def _refused(languages: Sequence[Language]) -> list[str]:
    names = dict.fromkeys(name for each in languages for name in each.pair.refused)
    return [name for name in names if name not in ("Source", "Reference")]


def _kinds_in(study: Study) -> list[Evidence]:
    """Returns the kinds of evidence that say something about any vendor."""
    return [kind for kind in EVIDENCE if any(kind.notes(pair, name) for pair in study.pairs for name in pair.vendors)]


def _table_alone(languages: Sequence[Language], study: Study, kinds: Sequence[Evidence]) -> Overview:
    """The vendors take their order once every language has its scores."""
    has_order = all(each.figures or each.error for each in languages)
    delivered = [delivery.vendor for each in languages for delivery in each.pair.deliveries]
    names = list(dict.fromkeys([*(study.order if has_order else ()), *delivered, *_refused(languages)]))
    columns, cells = _table(languages, study, names, kinds)
    vendors = [_vendor(name, study) if has_order else Heading(name) for name in names]
    return Overview(columns=columns, vendors=vendors, cells=cells)


def overview_of(project: Project, languages: Sequence[Language]) -> Overview:
    """From whatever has been worked out so far."""
    failures = {pair.name: error for pair, figures, error in languages if error and not figures}
    study = study_from(project, [each.figures for each in languages if each.figures], failures)
    kinds = _kinds_in(study)
    table = _table_alone(languages, study, kinds)
    if (ready := sum(map(_is_ready, languages))) < len(languages):
        progress = f"{ready} of {len(languages)} languages are ready." if len(languages) > 1 else ""
        return replace(table, headline="Comparing the vendors…", reasons=progress)
    headline, reasons = decision.conclusion(study) if study.pairs else ("There is no vendor to show.", "")
    step = decision.next_step(study)
    remarks = dict.fromkeys(remark.message for each in languages for remark in each.pair.remarks)
    return replace(
        table,
        extent=_extent(study),
        headline=headline,
        reasons=reasons,
        next_step=step.words,
        to_judge=next((n for n, each in enumerate(languages) if step.to_judge and each.figures is step.to_judge), None),
        key=_key(study, kinds),
        by_language=decision.by_language(study),
        risks=decision.risks(study),
        left_out=study.left_out,
        passed_over=[each for each in remarks if each not in study.left_out],
        refused=_refused(languages),
    )


def overview_of_study(project: Project, study: Study) -> Overview:
    """For a finished study of this project."""
    known = {figures.name: figures for figures in study.pairs}
    if len(project.pairs) == 1 and study.pairs:
        known[project.pair.name] = study.pairs[0]
    languages = [Language(pair, known.get(pair.name), study.failures.get(pair.name, "")) for pair in project.pairs]
    return overview_of(project, languages)
