"""The style that a text itself uses, and the one that a corpus is held to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from bleugui.cache import Cache
from bleugui.importing.languages import proofing_language
from bleugui.importing.samples import TextSample
from bleugui.model.corpus import Corpus
from bleugui.model.style import APOSTROPHES, REFERENCE_STYLE, SPACE_NAMES, Style
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.quotes.languages import STRAIGHT, accepted_styles, built_in_styles
from bleugui.quotes.marks import Link, Purpose, belong_together, is_single, is_stand_in, space_beside, with_inner_space
from bleugui.quotes.runs import ColumnMarks, read_column

# The shares of an output's quotations that show a style.
_NO_SLIP = 0.25  # so that a few slips do not change the style of all the rest
_THROUGHOUT = 0.9  # for single marks, which also set off terms in a text that quotes with double ones


@dataclass(frozen=True)
class Habits:
    """Counts of sound pairs at each level, of (pair, space inside), and of apostrophes."""

    outer: Counter[str] = field(default_factory=Counter)
    nested: Counter[str] = field(default_factory=Counter)
    spaces: Counter[tuple[str, str]] = field(default_factory=Counter)
    apostrophes: Counter[str] = field(default_factory=Counter)
    first_row: dict[str, int] = field(default_factory=dict)  # of each outer pair and apostrophe


def habits_of(columns: Iterable[ColumnMarks]) -> Habits:
    habits = Habits()
    for column in columns:
        for row, marks in column.by_row.items():
            for mark in marks:
                if mark.purpose is Purpose.APOSTROPHE:
                    habits.apostrophes[mark.text] += 1
                    habits.first_row.setdefault(mark.text, row)
                elif mark.purpose is Purpose.OPENING and mark.link is Link.PAIRED and belong_together(*mark.pair):
                    if mark.is_doubtful or any(map(is_stand_in, mark.pair)):
                        continue
                    segment, pair = column.segments[row], "".join(mark.pair)
                    (habits.nested if mark.depth % 2 else habits.outer)[pair] += 1
                    # A breaking space still shows that a space is meant.
                    space = space_beside(segment, mark, *with_inner_space(segment, mark))[:1]
                    habits.spaces[pair, space if space in SPACE_NAMES else "\u00a0"] += 1
                    if mark.depth % 2 == 0:
                        habits.first_row.setdefault(pair, row)
    return habits


def _most_used(candidates: Iterable[Style], habits: Habits) -> Style:
    def use(style: Style) -> tuple[int, int, int, int]:
        spaces = {space: habits.spaces[style.outer, space] for space in SPACE_NAMES}
        spaced_alike = sum(count for space, count in spaces.items() if bool(space) == bool(style.space))
        return habits.outer[style.outer], spaced_alike, habits.nested[style.nested], spaces[style.space]

    styles = list(candidates)
    best = max(styles, key=use)
    if habits.nested[best.nested]:
        return best
    # The reference does not show which nested pair it prefers, so none of the accepted ones is a defect.
    alike = (style.nested for style in styles if style.outer == best.outer)
    return replace(best, also_nested=tuple(dict.fromkeys(p for p in alike if p not in (best.outer, best.nested))))


def style_for_language(locale: str, habits: Habits) -> Style:
    """The accepted style that a reference with these habits uses most."""
    return replace(_most_used(accepted_styles(locale), habits), language=locale)


def style_kept_by(locale: str, texts: Iterable[Habits]) -> Style:
    """The accepted style whose outer marks these outputs use most, or else the language's default."""
    default, *others = accepted_styles(locale)
    # An output is no authority on spaces, and its straight marks are no choice.
    others = [style for style in others if style.outer not in (default.outer, STRAIGHT.outer)]
    habits = Habits()
    for text in texts if others else ():
        habits.outer.update(text.outer)
        habits.nested.update(text.nested)

    def is_kept(style: Style) -> bool:
        quotations = sum(count for pair, count in habits.outer.items() if pair not in style.titles)
        share = _THROUGHOUT if is_single(style.outer[0]) else _NO_SLIP
        uses = habits.outer[style.outer]
        return uses > habits.outer[default.outer] and uses >= share * quotations

    kept = [style for style in others if is_kept(style)]
    return replace(_most_used(kept, habits) if kept else default, language=locale)


def own_style(habits: Habits, name: str, label: str) -> Style | None:
    """The style that these habits amount to, if they include a quotation."""
    apostrophe = max(APOSTROPHES[:2], key=lambda mark: habits.apostrophes[mark])
    # Straight apostrophes are seldom a choice, so a typographic one is not held against anybody.
    apostrophe = apostrophe if apostrophe == "’" and habits.apostrophes[apostrophe] else ""
    if not habits.outer:
        return None
    [(outer, _)] = habits.outer.most_common(1)
    space = max(SPACE_NAMES, key=lambda space: habits.spaces[outer, space])
    usual = habits.nested or Counter(
        style.nested for style in built_in_styles() if style.outer == outer and style.nested != outer
    )
    nested = [pair for pair, _ in usual.most_common()] or ['""' if outer == "''" else "‘’"]
    titles = ("『』", "《》", "〈〉") if outer == "「」" else ("《》", "〈〉")
    return Style(name, label, outer, nested[0], space, apostrophe, titles, () if habits.nested else tuple(nested[1:]))


def _habits(text: Text, cache: Cache, progress: Progress) -> Habits:
    def look() -> Habits:
        return habits_of([read_column(text.segments, progress=progress, notable=text.notable_rows)])

    return cache.remember(text, "habits", None, look)


def reference_habits(corpus: Corpus, cache: Cache, progress: Progress) -> list[Habits]:
    return [_habits(each.text, cache, progress) for each in corpus.references]


def unguided_habits(corpus: Corpus, cache: Cache, progress: Progress) -> Iterator[Habits]:
    """Those of the outputs, if there is no reference. As delivered, so that no edit changes the style."""
    return (_habits(each.text.delivered, cache, progress) for each in corpus.systems if not corpus.references)


def trusted_proofing_language(corpus: Corpus, cache: Cache) -> str | None:
    """The language of the Word files, if the texts bear it out. A translation often keeps its template's."""
    if (locale := proofing_language(corpus.columns)) is None:
        return None
    accepted = {pair for style in accepted_styles(locale) for pair in style.pairs} | {'""', "''"}
    for column in corpus.references or corpus.systems:
        text = column.text.delivered
        is_language = cache.remember(text, "reads as", locale, partial(TextSample(text.segments).reads_as, locale))
        if is_language is False:
            return None
        # Foreign marks in an output are defects once its words confirm the language. A reference's are meant.
        if is_language is None or corpus.references:
            pairs = _habits(text, cache, SILENT).outer
            if any(pair not in accepted for pair in pairs if pairs[pair] >= pairs.total() / 4):
                return None
    return locale


def choose_style(
    chosen: Style | None, locale: str | None, references: list[Habits], outputs: Iterable[Habits] = ()
) -> Style | None:
    if chosen:
        return chosen
    if locale:
        return style_for_language(locale, references[0]) if references else style_kept_by(locale, outputs)
    return own_style(references[0], REFERENCE_STYLE, "The reference's own") if references else None
