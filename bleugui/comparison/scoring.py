"""Statistics for each system, counting only what the cache lacks."""

from collections.abc import Callable, Hashable, Sequence

from bleugui.comparison.cache import Cache
from bleugui.corpus import Text
from bleugui.metrics.counting import Both, Segments, Statistics, pick_rows
from bleugui.progress import Progress

# (the rows to count or None for all, each output's segments in those rows, progress) -> statistics per output
Count = Callable[[Sequence[int] | None, Sequence[Segments], Progress], list[Both[Statistics]]]


def statistics_for(
    texts: Sequence[Text], kind: str, key: Hashable, count: Count, cache: Cache, progress: Progress
) -> list[Both[Statistics]]:
    """`key` stands for everything but the output that `count` depends on."""
    delivered = {text.delivered: cache.get(text.delivered, kind, key) for text in texts}
    if missing := [text for text, known in delivered.items() if known is None]:
        for text, counted in zip(
            missing, count(None, [text.segments for text in missing], progress), strict=True
        ):
            cache.put(text, kind, key, counted)
            delivered[text] = counted

    def edited(text: Text) -> Both[Statistics]:
        # Start from the latest edited version, so that one more edit is one more row.
        latest = f"{kind} edited"
        edits, known = cache.get(text.delivered, latest, key) or ({}, delivered[text.delivered])
        if edits is text.edits:
            return known  # type: ignore[no-any-return]
        statistics: Both[Statistics] = Both(known.raw.copy(), known.normalized.copy())
        if rows := sorted({row for row, _ in edits.items() ^ text.edits.items()}):
            [new] = count(rows, [pick_rows(text.segments, rows)], progress)
            statistics.raw[rows], statistics.normalized[rows] = new
        cache.put(text.delivered, latest, key, (text.edits, statistics))
        return statistics

    return [edited(text) if text.edits else delivered[text] for text in texts]
