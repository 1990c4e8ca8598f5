"""Which incoming texts translate the same document, such as one chapter of a manual."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from bleugui.grouping import grouped
from bleugui.importing.likeness import (
    FEW_DOCUMENTS,
    SAMPLED,
    are_rivals,
    may_be_one_document,
    read_alike,
    share_source,
    telling_words,
    words_of,
)
from bleugui.importing.name_parts import folded, without_round
from bleugui.importing.placement import Placement
from bleugui.importing.sources import may_be_source, place_sources, sources_serving
from bleugui.model.column import GUIDES, Role
from bleugui.model.text import sample_of
from bleugui.wording import distinct

_NO_DOCUMENT = "Nothing shows which of the documents it belongs to, so it was left out."
_OTHER_TEXT = "It reads like a translation of another text than the open one, so it was left out."
_SERIES = "It shares only part of its source with {other}, so it was taken for a document of its own."
_OTHER_SOURCE = "It translates another source text than the reference does, so it was left out."
_NEARLY_ALL = 0.8  # of its source, a rival shares with the others. Two manuals of one series share less.


def _sentences(source: Sequence[str]) -> set[str]:
    return set(source) - {""}


def _keys_of(placement: Placement, *, by_source: bool) -> set[str]:
    return _sentences(placement.own_source if by_source else (placement.column and placement.column.ids) or ())


@dataclass(eq=False)
class _Document:
    texts: list[Placement]  # the first is the one that others are held against
    words: dict[str, str] = field(default_factory=dict)  # those of its names that tell it from the other documents
    name: str | None = None  # a new one has none yet

    @property
    def guide(self) -> Placement:
        return self.texts[0]

    @property
    def has_rivals(self) -> bool:
        return len({folded(f"{each.file} {each.heading}") for each in self.texts if each.is_translation}) > 1

    @property
    def source(self) -> tuple[str, ...]:
        return next((each.own_source for each in self.texts if each.own_source), ())


def _belongs_to_open(guide: Placement, other: Placement) -> bool:
    is_awaited = other.role is Role.SOURCE and not words_of(other)  # by a source that came first, and has no name
    return other.is_loaded and (is_awaited or may_be_one_document(guide, other))


def _is_version_of(guide: Placement, other: Placement, is_named: bool) -> bool:
    """`is_named` says that an output is named after this guide, and not after the other."""
    words, other_words = words_of(guide).keys(), words_of(other).keys()
    if guide.given.is_listed and guide.given.role:
        return True
    if other.is_loaded and guide.given.folder and other.is_translation and not words:
        return may_be_one_document(guide, other)  # each document may have a folder, with files of the same names
    if words == other_words and (not words or guide.path.suffix == other.path.suffix):
        return True
    is_as_long = len(guide.segments) == len(other.segments)
    if is_named and not (is_as_long and _belongs_to_open(guide, other)):
        return False
    if guide.own_source and other.own_source:
        return share_source(guide.own_source, other.own_source)
    if Role.SOURCE in (guide.role, other.role):
        return is_as_long
    return (is_as_long and words >= other_words) or are_rivals(guide, other)


def _name_of(document: _Document) -> str:
    guide = document.guide
    if guide.role in GUIDES:
        is_number = "".join(document.words).isdecimal()  # "2" says too little, where "Module 2 intro" is meant
        return " ".join((words_of(guide) if is_number else document.words).values()) or guide.path.name
    shared = [word for key, word in words_of(guide).items() if all(key in words_of(each) for each in document.texts)]
    if document.has_rivals:
        return " ".join(shared) or guide.path.name
    return " › ".join(filter(None, (guide.file, guide.sheet)))


class _PairDocuments:
    """The documents of one language pair."""

    def __init__(self, loaded: Sequence[Placement]) -> None:
        self.documents: list[_Document] = []
        self._by_sentence = defaultdict[str, list[_Document]](list)
        self._keys_of = cache(_keys_of)
        for name, (guide, *others) in grouped(loaded, lambda each: each.document).items():
            self._start(guide, name).texts += others

    def _start(self, guide: Placement, name: str | None = None) -> _Document:
        self.documents.append(document := _Document([guide], name=name))
        for sentence in _sentences(guide.own_source):
            self._by_sentence[sentence].append(document)
        return document

    def _by_source(self, placement: Placement) -> _Document | None:
        source = placement.own_source
        sample = _sentences(sample_of(source, SAMPLED))
        votes = Counter(document for sentence in sample for document in self._by_sentence.get(sentence, ()))
        namesakes = [each for each in self.documents if each.guide.stem == placement.stem]
        # Where one file has paragraphs and another their sentences, no segment is the same.
        likely = [*(document for document, _ in votes.most_common(2)), *namesakes[:2]]
        likely += self.documents if len(self.documents) < FEW_DOCUMENTS else []
        return next((each for each in likely if source and each.source and share_source(each.source, source)), None)

    def _by_rows(self, placement: Placement) -> _Document | None:
        """For corrections, which may be of several documents. Returns the one with most of their sources or ids."""
        keys_of = partial(self._keys_of, by_source=bool(placement.own_source))
        keys = keys_of(placement)
        shared = {}
        for document in self.documents if keys else ():
            shared[document] = set[str]().union(*(keys & keys_of(each) for each in document.texts))
        total = sum(len(each.guide.segments) for each in self.documents)
        if 2 * len(set[str]().union(*shared.values())) <= len(keys) or 2 * len(placement.segments) > total:
            return None
        best = [each for each, own in shared.items() if len(own) == max(map(len, shared.values()))]
        # Ids that merely count are in every document.
        return None if len(best) > 1 and not placement.own_source and shared[best[0]] & shared[best[1]] else best[0]

    def _by_names(self, placement: Placement) -> _Document | None:
        """Returns the only one that its names fit best."""
        words = words_of(placement).keys()
        fitting = [each for each in self.documents if each.words and each.words.keys() <= words]
        most = max((len(each.words) for each in fitting), default=0)
        best = [each for each in fitting if len(each.words) == most]
        return best[0] if len(best) == 1 else None

    def has_name_of(self, placement: Placement) -> bool:
        """Among many documents it is assumed, since it only decides which texts are placed first."""
        return len(self.documents) > FEW_DOCUMENTS or self._by_names(placement) is not None

    def _by_wording(self, placement: Placement) -> _Document | None:
        alike = []
        for document in self.documents:
            other = next((each for each in document.texts if each.is_translation), None)
            if other and not (placement.own_source and document.source) and are_rivals(placement, other):
                alike.append((placement.sample.likeness(other.sample), document))
        return max(alike, key=lambda each: each[0])[1] if alike else None

    def _by_length(self, placement: Placement) -> _Document | None:
        fitting = [each for each in self.documents if len(each.guide.segments) == len(placement.segments)]
        return fitting[0] if len(fitting) == 1 else None

    def _by_any_sign(self, placement: Placement) -> _Document | None:
        """For a text that no source places. The surest sign comes first, and a document with no name takes the rest."""
        if len(self.documents) == 1:
            return self.documents[0]
        for find in (self._by_names, self._by_wording, self._by_rows, self._by_length):
            if document := find(placement):
                return document
        return next((each for each in self.documents if not each.words), None)

    def _tell_apart(self) -> None:
        words = [words_of(each.guide) for each in self.documents]
        shared = set(words[0]).intersection(*words) if len(words) > 1 else set()
        is_open = any(each.name is not None for each in self.documents)
        for document, own in zip(self.documents, words, strict=True):
            if is_open:  # it may have come in any folder
                own = telling_words(document.guide.stem, True) or own
            document.words = {key: word for key, word in own.items() if key not in shared}

    def start_from_guides(self, guides: Sequence[Placement], outputs: Sequence[Placement]) -> None:
        """Each is a document, unless it is one more version of another."""
        kept = list(self.documents)
        started = [self._start(guide) for guide in guides]
        self._tell_apart()
        named = {self._by_names(each) for each in outputs}
        for document in sorted(started, key=lambda each: (each not in named, len(each.words))):
            is_named = document in named
            namesakes = [each for each in kept if each.words == document.words]
            others = [*namesakes, *(each for each in kept if not is_named or each.guide.is_loaded)]
            if twin := next((each for each in others if _is_version_of(document.guide, each.guide, is_named)), None):
                twin.texts.append(document.guide)
                self.documents.remove(document)
            else:
                kept.append(document)
        self._tell_apart()

    def _may_correct(self, placement: Placement) -> bool:
        """Whether it comes later than a delivery. In a job, a short file with ids like another's is a document."""
        is_later = bool(placement.given.vendor) or any(without_round(name) != name for name in placement.names)
        outputs = [each for document in self.documents for each in document.texts if each.role is Role.SYSTEM]
        return bool(outputs) and (is_later or any(each.has_rivals for each in self.documents))

    def _is_stranger(self, placement: Placement, document: _Document) -> bool:
        """Whether neither its name nor its text has anything of this document, although that has a telling name."""
        guide, words = document.guide, words_of(document.guide).keys()
        if not placement.column or placement.given.role or not words or words <= words_of(placement).keys():
            return False
        if guide.role is Role.SOURCE:
            # Only where translations are named after their sources. Else it is a vendor's that does not line up.
            is_doubted = not guide.given.role and any(words <= words_of(each).keys() for each in document.texts[1:])
            return is_doubted and not any(read_alike(placement, each) for each in document.texts)
        # A further document that happens to be as long as the only open one would be scored as that.
        is_as_long = len(placement.segments) == len(guide.segments) and not placement.column.ids
        is_doubted = guide.is_loaded and len(self.documents) == 1 and is_as_long and not placement.own_source
        return is_doubted and not any(may_be_one_document(placement, each) for each in document.texts)

    def join_guided(self, placement: Placement, has_references: bool) -> None:
        home = self._by_source(placement)
        if home is None and placement.own_source and self._may_correct(placement):
            home = self._by_rows(placement)
        if home is None and placement.own_source and not placement.given.is_listed:
            named = self.documents[0] if len(self.documents) == 1 else self._by_names(placement)
            if not has_references:
                self._start(placement)
                return
            if named and named.source:
                placement.leave_out(_OTHER_SOURCE)
                return
        is_stranger = False
        if home is None and (home := self._by_any_sign(placement)):
            is_stranger = self._is_stranger(placement, home)
        if home and not is_stranger:
            home.texts.append(placement)
        elif not placement.column:
            placement.document = placement.file
        elif has_references:
            placement.leave_out(_OTHER_TEXT if is_stranger else _NO_DOCUMENT)
        else:
            self._start(placement)

    def _part_look_alikes(self, rivalled: Sequence[_Document]) -> None:
        """In a translator's job, two files with much the same text are still two documents."""
        for document in rivalled:
            for placement in document.texts[1:]:
                is_shared = placement.segments == document.guide.segments  # as by the apps for two systems
                if not placement.is_loaded and (is_shared or folded(placement.stem) != folded(document.guide.stem)):
                    document.texts.remove(placement)
                    self._start(placement)

    def _take_in_poor_rivals(self, rivalled: _Document) -> None:
        """Among rivals, a text of their length that is like none of them is a poor translation."""
        for document in list(self.documents):
            is_loose = document is not rivalled and document.name is None and not document.source
            if is_loose and len(document.guide.segments) == len(rivalled.guide.segments):
                rivalled.texts += document.texts
                self.documents.remove(document)

    def _is_of_a_series(self, placement: Placement, other: Placement) -> bool:
        """True of two manuals in one folder that share much of their source, but not nearly all."""
        is_beside = placement.folders == other.folders and folded(placement.stem) != folded(other.stem)
        if not (is_beside and other.own_source) or self._may_correct(placement):
            return False
        return not share_source(other.own_source, placement.own_source, _NEARLY_ALL)

    def join_unguided(self, outputs: Sequence[Placement]) -> None:
        self._join_by_text([each for each in outputs if each.column])
        self._tell_job_from_rivals()
        if len(self.documents) > 1:
            self._join_unreadable([each for each in outputs if not each.column])

    def _join_by_text(self, outputs: Sequence[Placement]) -> None:
        series = {}
        for placement in outputs:
            home = self._by_source(placement)
            if home and self._is_of_a_series(placement, home.guide):
                series[placement], home = home.guide, None
            home = home or self._by_wording(placement)
            if home := home or (self._by_rows(placement) if self._may_correct(placement) else None):
                home.texts.append(placement)
            else:
                self._start(placement)
        if len(self.documents) == len(series) + 1:  # else there are unrelated documents too, so it is plainly a job
            for placement, other in series.items():
                placement.doubt = _SERIES.format(other=other.title)

    def _tell_job_from_rivals(self) -> None:
        rivalled = [each for each in self.documents if each.has_rivals]
        singles = len(self.documents) - len(rivalled)
        differing = [each for each in rivalled if len({text.segments for text in each.texts}) > 1]
        if singles > sum(len(each.texts) for each in differing):
            self._part_look_alikes(rivalled)
        elif len(rivalled) == 1:
            self._take_in_poor_rivals(rivalled[0])

    def _join_unreadable(self, outputs: Sequence[Placement]) -> None:
        for placement in outputs:
            namesakes = (each for each in self.documents if each.has_rivals and each.guide.stem == placement.stem)
            if home := next(namesakes, None):
                home.texts.append(placement)
            else:
                placement.document = placement.file

    def write_names(self) -> None:
        new = [each for each in self.documents if each.name is None]
        taken = [each.name for each in self.documents if each.name is not None]
        names = distinct(map(_name_of, new), taken) if len(self.documents) > 1 else [""] * len(new)
        for document, name in zip(new, names, strict=True):
            document.name = name
        for document in self.documents:
            for placement in document.texts:
                if placement.role is not Role.SOURCE or placement.is_loaded:
                    placement.document = document.name or ""


def _without_reference(sources: Sequence[Placement], references: Sequence[Placement]) -> list[Placement]:
    """Returns the sources of the documents that lack a reference, if the names leave no doubt which those are."""
    if len(sources) <= len(references):
        return []
    shared = set.intersection(*(set(words_of(each)) for each in sources))
    named = [words_of(each).keys() for each in references]
    lone = [each for each in sources if not any(words_of(each).keys() - shared <= words for words in named)]
    return lone if len(lone) == len(sources) - len(references) else []


def _place_in_pair(texts: Sequence[Placement], sources: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    documents = _PairDocuments(loaded)
    references = [each for each in texts if each.role is Role.REFERENCE]
    outputs = [each for each in texts if each.role is Role.SYSTEM]
    has_translations = any(each.is_translation for each in loaded)
    guides = references
    if not has_translations:
        lone = _without_reference(sources, references) if references else sources
        guides = [*references, *(each for each in lone if any(may_be_source(each, text) for text in outputs))]
    documents.start_from_guides(guides, outputs)
    roles = {each.role for each in (*guides, *loaded)}
    if roles.intersection(GUIDES):
        for placement in sorted(outputs, key=lambda each: (bool(each.own_source), not documents.has_name_of(each))):
            documents.join_guided(placement, Role.REFERENCE in roles)
    else:
        documents.join_unguided(outputs)
    documents.write_names()


def place_in_documents(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """Gives each translation its document, and leaves out a source that belongs to none."""
    new = grouped((each for each in placements if each.is_translation), lambda each: each.languages)
    old = grouped(loaded, lambda each: each.languages)
    sources = [each for each in placements if each.role is Role.SOURCE]
    place_sources(sources, [*old, *new])
    for languages, texts in new.items():
        if not any(each.given.is_rival for each in texts):
            _place_in_pair(texts, [each for each in sources_serving(languages, sources) if each.column], old[languages])
