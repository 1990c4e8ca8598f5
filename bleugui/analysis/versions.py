"""The versions of one vendor's text: each round as it was delivered, and the last with the reviewer's edits."""

from dataclasses import dataclass, replace

from bleugui.analysis.attempts import rounds_of
from bleugui.analysis.comparison import Comparison
from bleugui.analysis.results import Results
from bleugui.model.alignment import Alignment
from bleugui.model.delivery import Delivery
from bleugui.progress import Progress


@dataclass(frozen=True)
class VersionStep:
    """From one round to a later one. Without a later one, from the last to the reviewer's edits."""

    old: int
    new: int | None = None

    @property
    def title(self) -> str:
        return f"Round {self.old} to round {self.new}" if self.new else "Your edits"


def steps_of(delivery: Delivery) -> list[VersionStep]:
    """The latest round first."""
    numbers = [*(each.number for each in delivery.earlier), delivery.round]
    steps = [VersionStep(old, new) for new in reversed(numbers) for old in reversed(numbers) if old < new]
    is_edited = any(each.edit is not None for each in delivery.review.segments.values())
    return [*steps, VersionStep(delivery.round)] if is_edited else steps


def side_by_side(results: Results, key: str, step: VersionStep, progress: Progress) -> Results:
    """With the two versions as the only systems, the old one first. Both are held to the style of `results`."""
    comparison = results.comparison
    pair, delivery = comparison.pair, comparison.pair.delivery(key)
    steps = pair.alignment.steps
    rounds = rounds_of(pair, key)
    old, new = rounds[step.old], rounds[step.new or step.old]
    before = Delivery(replace(old.column, key=f"{key} before", name=delivery.vendor), review=old.review.as_delivered())
    review = new.review.as_delivered() if step.new else new.review
    after = Delivery(replace(new.column, key=key, name=delivery.vendor), review=review)
    # With no anchors, since the rows that were left out have been found already.
    alignment = Alignment({**steps, before.key: old.steps, key: new.steps}, pair.alignment.left_out)
    pair = replace(pair, deliveries=(before, after), alignment=alignment, language=comparison.language)
    project = comparison.project.with_pair(pair).configured(style=results.style, metrics=frozenset())
    return Results.first(Comparison(project, comparison, progress), progress)
