"""The changes in a sentence and three figures."""

from typing import NamedTuple

from bleugui.analysis.changes import Changes, Fate
from bleugui.analysis.significance import FEW_SENTENCES
from bleugui.model.finding import Severity
from bleugui.model.sides import Side
from bleugui.wording import counted, signed


class Tile(NamedTuple):
    title: str
    figure: str
    detail: str


def _movement(changes: Changes, side: Side) -> str:
    old, new = changes.standings
    gain, metric = new.score[side] - old.score[side], changes.results.metric
    if not gain:
        return f"{metric.label} stays the same."
    if not changes.is_real(side):
        return f"The change in {metric.label} may be chance."
    real = f"The {'gain' if gain * metric.direction > 0 else 'loss'} in {metric.label} is significant"
    return f"{real}." if changes.is_real(Side.NORMALIZED) else f"{real}, but only if quotation marks count."


def headline(changes: Changes, who: str, side: Side) -> tuple[str, str]:
    """What was done, and what came of it."""
    size = len(changes.results.corpus)
    if not changes.rows:
        return f"{who} changed nothing.", ""
    rest = [_movement(changes, side)] if changes.results.significance else []
    if new := len(changes.to_check(Fate.NEW)):
        rest.append(f"{counted(new, 'finding is', 'findings are')} new.")
    left = (*changes.fates[Fate.NEW], *changes.fates[Fate.REMAINING])
    # No check finds these in the new text, so they may well be mended.
    unsure = [each for each in left if each.has_changed and each.finding is None]
    if critical := sum(each.severity is Severity.CRITICAL and each not in unsure for each in left):
        rest.append(f"The text now has {counted(critical, 'critical finding')}.")
    if unsure:
        rest.append(f"{counted(len(unsure), 'earlier error needs', 'earlier errors need')} another look.")
    return f"{who} changed {len(changes.rows):,} of {counted(size, 'segment')}.", " ".join(rest)


def score_tile(changes: Changes, side: Side) -> Tile:
    results = changes.results
    if results.significance is None:
        return Tile("Score", "–", "A score needs a reference.")
    old, new = changes.standings
    before, after, p = old.score[side], new.score[side], results.significance.adjusted_p(old, new)[side]
    chance = f"p = {p:.3f}" if p >= 0.001 else "p < 0.001"
    doubt = f"{'significant' if changes.is_real(side) else 'not significant'} ({chance})"
    few = ", on few segments" if len(results.corpus) < FEW_SENTENCES else ""
    detail = f"{signed(after - before)}, {doubt}{few}" if before != after else "No change"
    title = f"{results.metric.label}, {side.label.lower()}"
    return Tile(title, f"{before:.2f} → {after:.2f}", detail)


def findings_tile(changes: Changes) -> Tile:
    fixed, remaining, new = (len(changes.to_check(fate)) for fate in Fate)
    before, after = fixed + remaining, remaining + new
    return Tile("Findings", f"{before:,} → {after:,}", "Without hints, and without those that you dismissed")


def effort_tile(changes: Changes) -> Tile:
    effort, untouched = changes.effort, f"{counted(changes.effort.untouched, 'segment')} untouched"
    if changes.results.comparison.automatic_tokenizer != "intl":
        return Tile("Editing effort", untouched, "TER counts words between spaces, which this script lacks")
    words = f"{effort.edits:,} of {counted(effort.words, 'word')} changed"
    return Tile("Editing effort", f"TER {effort.ter:.2f}", f"{words}, {untouched}")
