"""Which source serves which language pair and which document."""

from collections.abc import Iterable, Mapping, Sequence

from bleugui.grouping import grouped
from bleugui.importing.likeness import FEW_DOCUMENTS, share_source, words_of
from bleugui.importing.name_parts import name_words, plain_name
from bleugui.importing.placement import Languages, Placement
from bleugui.model.column import Role


def sources_serving(languages: Languages, sources: Iterable[Placement]) -> list[Placement]:
    """Returns the pair's own or, if it has none, those that serve all pairs."""
    fitting = [each for each in sources if each.languages.may_share_source(languages)]
    own = [each for each in fitting if each.languages.target == languages.target]
    return own or [each for each in fitting if not each.languages.target]


def may_be_source(source: Placement, text: Placement) -> bool:
    """False of a file that merely lies in a job's folder under such a name."""
    if source.given.role or text.role is Role.REFERENCE or not text.column:
        return True
    if text.own_source:
        return share_source(source.segments, text.own_source)
    shorter, longer = sorted((len(source.segments), len(text.segments)))
    return shorter > 0.7 * longer - 2


def _document_words(placement: Placement) -> set[str]:
    return words_of(placement).keys() | name_words(plain_name(placement.document)).keys()


def _source_of(
    texts: Sequence[Placement], words_by_source: Mapping[Placement, set[str]], is_only_document: bool
) -> Placement | None:
    are_many = len(words_by_source) > FEW_DOCUMENTS
    sources = [each for each in words_by_source if are_many or any(may_be_source(each, text) for text in texts)]
    if len(sources) == 1 and is_only_document:
        return sources[0]
    guide = min(texts, key=lambda each: (not each.column, each.role is not Role.REFERENCE))
    words, length = _document_words(guide), len(guide.segments)

    def fit(source: Placement) -> tuple[int, bool, int]:
        own = words_by_source[source]
        return len(own) if own <= words else 0, len(source.segments) == length, -len(own - words)

    fits = {source: fit(source) for source in sources}
    best = max(fits, key=fits.__getitem__, default=None)
    if best is None or is_only_document:
        return best
    is_alone_in_length = fits[best][1] and sum(each[1] for each in fits.values()) == 1
    is_named = fits[best][0] and (fits[best][1] or len(sources) > 1)
    return best if is_named or (is_alone_in_length and not guide.own_source) else None


def sources_of(
    documents: Mapping[str, Sequence[Placement]], sources: Iterable[Placement], is_only_document: bool
) -> dict[str, Placement]:
    """Returns the source of each document that has one. `documents` has their translations, by name."""
    words_by_source = {source: _document_words(source) for source in sources}
    found = {name: _source_of(texts, words_by_source, is_only_document) for name, texts in documents.items()}
    for source, names in grouped(found, found.__getitem__).items():
        # Where its length alone gave it to several documents, it is its namesake's, or came with its own.
        if source and len(names) > 1:
            words = words_by_source[source]
            own = [name for name in names if words and words <= _document_words(documents[name][0])]
            own = own or [name for name in names if not documents[name][0].is_loaded] or names
            found |= {name: None for name in names if name not in own}
    return {name: source for name, source in found.items() if source}


def place_sources(sources: Sequence[Placement], pairs: Sequence[Languages]) -> None:
    """A language in a source's name is its own, unless it is a pair's target and no pair's source."""
    for placement in sources:
        (target, source), base = placement.languages, placement.languages.base
        own = [pair for pair in pairs if pair.base == base and pair.may_share_source(placement.languages)]
        if base and own and (source or placement.given.is_listed or all(pair.source != base for pair in pairs)):
            placement.languages = next((pair for pair in own if pair.target == target), own[0])
        else:
            placement.languages = Languages("", source or base or None)
