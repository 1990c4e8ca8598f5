"""Finding the reviewer's sentences again after their lines have moved."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from bleugui.alignment.documents import PlacedDocument, place_documents
from bleugui.model.alignment import Surroundings
from bleugui.model.annotation import Annotation
from bleugui.model.column import Column
from bleugui.model.corpus import Corpus
from bleugui.model.pair import LanguagePair
from bleugui.model.renumbering import renumbered
from bleugui.model.review import Review, SegmentReview

_SEARCHED = 200  # rows either way
_LEAST_LIKENESS = 0.7  # of a reworded sentence that has also moved
_CLEARLY_MORE = 0.1
_ByLine = dict[int, SegmentReview]


def _rows_around(line: int, corpus: Corpus) -> tuple[int, range]:
    """Returns the line's row, and those that are searched from it. Work never passes to another document."""
    [row] = corpus.rows_near([line])
    own = next((each.rows for each in corpus.documents if line in each.lines), range(0))
    if len(corpus.documents) == 1 and line >= corpus.documents[0].lines.stop:
        own = corpus.documents[0].rows
    return row, range(max(row - _SEARCHED, own.start), min(row + _SEARCHED, own.stop))


def row_with(delivered: str, system: Column, corpus: Corpus, line: int, taken: Container[int] = ()) -> int | None:
    """The row nearest to `line` that was delivered with this text, and whose line is not taken."""
    segments, (row, nearby) = system.text.delivered.segments, _rows_around(line, corpus)
    homes = [at for at in nearby if segments[at] == delivered and corpus.line(at) not in taken]
    if not delivered.strip():  # one blank segment is like another
        homes = [at for at in homes if corpus.line(at) == line]
    return min(homes, key=lambda at: abs(at - row), default=None)


def _by_fit(work: Mapping[int, SegmentReview], system: Column, corpus: Corpus) -> tuple[_ByLine, _ByLine]:
    """The parts whose line holds their sentence, and the others."""
    fitting, others = _ByLine(), _ByLine()
    for row, (line, own) in zip(corpus.rows_near(list(work)), work.items(), strict=True):
        fits = corpus.lines[row] == line and system.segments[row] == own.delivered
        (fitting if fits else others)[line] = own
    return fitting, others


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _most_alike(text: str, system: Column, corpus: Corpus, line: int) -> int | None:
    """Returns the row that now has the reworded sentence: the line's own, unless one nearby is much more like it."""
    from rapidfuzz.distance import Indel
    from rapidfuzz.process import extractOne

    segments, own = system.text.delivered.segments, corpus.row_of(line)
    if own is None and line < corpus.lines[-1]:  # it was left out, and may come back
        return None
    row, around = _rows_around(line, corpus)
    least = _LEAST_LIKENESS
    if own is not None:
        least = max(least, Indel.normalized_similarity(text, segments[own]) + _CLEARLY_MORE)
    if least > 1:
        return own
    nearby = sorted(around, key=lambda at: abs(at - row))
    best = extractOne(text, [segments[at] for at in nearby], scorer=Indel.normalized_similarity, score_cutoff=least)
    return nearby[best[2]] if best else own


def _stays(text: str, own: SegmentReview, now: str) -> bool:
    """Whether an annotation that was made on `text` belongs to its line, which reads `now`, though `own` moves on."""
    from rapidfuzz.distance import Indel

    if _letters(text) == _letters(now):
        return True
    # While a new round was out of line, another sentence may have been given the annotation.
    return Indel.normalized_similarity(text, now) > max(Indel.normalized_similarity(text, own.delivered), 0.5)


class _ReviewMover:
    """Puts each part of a review on a line of the present text."""

    def __init__(self, placed: _ByLine, system: Column, corpus: Corpus) -> None:
        self._system, self._corpus, self._segments = system, corpus, system.text.delivered.segments
        self._unshown = {form.text for document in system.documents for form in document.further_forms}
        self._placed = placed
        self._stranded: list[tuple[int, SegmentReview]] = []
        self._inherited = _ByLine()
        self._lasting = defaultdict[int, list[Annotation]](list)  # by row

    def inherit(self, line: int, own: SegmentReview) -> None:
        """An earlier round's work is not searched for: the same words on another line are another sentence."""
        if (row := self._corpus.row_of(line)) is not None:
            lasting, own = own.parted()
            self._lasting[row] += lasting
        if not own.is_empty:
            self._inherited[line] = own

    def find(self, line: int, own: SegmentReview) -> None:
        system, corpus = self._system, self._corpus
        # Work on a plural form that is not shown waits for it, and must not move to a first form that reads alike.
        if corpus.row_of(line) is None and own.delivered in self._unshown:
            self._stranded.append((line, own))
            return
        home, row = row_with(own.delivered, system, corpus, line, self._placed), corpus.row_of(line)
        lasting, rest = own.parted()
        if lasting and lasting[0].earlier:
            text = lasting[0].earlier.text if lasting[0].delivered_span else own.delivered
            if home is None:
                row = _most_alike(text, system, corpus, line)
            elif row is None or row == home or not _stays(text, own, self._segments[row]):
                row = None
            if row is not None:
                self._lasting[row] += lasting
                own = rest
        if own.is_empty:
            return
        if home is None:
            self._stranded.append((line, own))
        else:
            self._placed[corpus.line(home)] = own

    def moved(self, review: Review) -> Review:
        """Returns the review with its parts where they have been put, or the very same one if none has moved."""
        for row, lasting in self._lasting.items():
            line = self._corpus.line(row)
            if lasting:
                self._placed[line] = self._placed.get(line, SegmentReview(self._segments[row])).adopting(lasting)
        new = replace(review, segments=self._placed, stranded=tuple(self._stranded), inherited=self._inherited)
        return review if vars(new) == vars(review) else new


def anchored(review: Review, system: Column, corpus: Corpus) -> Review:
    """Returns the review with each part on the line that now holds its sentence. Nothing is thrown away.

    Where a sentence has changed, the faults that a person stands behind pass to its new text. Other work is stranded.
    """
    placed, moved = _by_fit(review.segments, system, corpus)
    carried, inherited = _by_fit(review.inherited, system, corpus)
    mover = _ReviewMover(carried | placed, system, corpus)
    for line, own in inherited.items():
        mover.inherit(line, own)
    for line, own in (*review.stranded, *moved.items()):
        mover.find(line, own)
    return mover.moved(review)


def _surroundings(segments: Sequence[str], row: int) -> Surroundings:
    before, own, after = (segments[at] if 0 <= at < len(segments) else "" for at in (row - 1, row, row + 1))
    return Surroundings(before, own, after)


def _line_now(line: int, was: Mapping[str, Surroundings], texts: Mapping[str, Sequence[str]]) -> int | None:
    """Where most columns still have this row's text. Its neighbours, then the distance, settle a tie."""
    was = {key: known for key, known in was.items() if key in texts}

    def likeness(row: int) -> tuple[int, int, int]:
        pairs = [(known, _surroundings(texts[key], row)) for key, known in was.items()]
        own = sum(old.own == new.own for old, new in pairs if old.own.strip())
        beside = sum((old.before == new.before) + (old.after == new.after) for old, new in pairs)
        return own, beside, -abs(row + 1 - line)

    if all(known == _surroundings(texts[key], line - 1) for key, known in was.items()):
        return line
    last = max(map(len, texts.values()))
    best = max(range(max(line - 1 - _SEARCHED, 0), min(line + _SEARCHED, last)), key=likeness, default=None)
    is_blank = not any(known.own.strip() for known in was.values())
    return best + 1 if best is not None and (is_blank or likeness(best)[0]) else None


def with_left_out_anchored(pair: LanguagePair, documents: Sequence[PlacedDocument]) -> tuple[LanguagePair, list[int]]:
    """Returns it with each left-out row on the line that now holds it, and the former lines of those that are gone."""
    alignment = pair.alignment
    if not alignment.left_out:
        return pair, []
    anchors, gone = {}, []
    for line in sorted(alignment.left_out):
        document = next((each for each in documents if line in each.lines), documents[-1])
        texts, before, was = document.ordered.texts, document.first_line - 1, alignment.anchors.get(line, {})
        if (now := _line_now(line - before, was, texts)) is None:
            gone.append(line)
        else:
            # What a column first had stays its measure, so that files may be read again one by one.
            anchors[now + before] = {key: was.get(key) or _surroundings(text, now - 1) for key, text in texts.items()}
    return replace(pair, alignment=replace(alignment, left_out=frozenset(anchors), anchors=anchors)), gone


def with_lines_settled(pair: LanguagePair) -> LanguagePair:
    """For a pair that may not have been scored since its files last changed."""
    if not pair.alignment.left_out:
        return pair
    documents = place_documents(pair)
    return with_left_out_anchored(renumbered(pair, {each.name: each.lines for each in documents}), documents)[0]
