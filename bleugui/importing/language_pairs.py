"""Which language pair each incoming text belongs to: by what its file declares, else its names, else its words."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from bleugui.grouping import grouped
from bleugui.importing.name_parts import Mention, mentions_in, plain_name
from bleugui.importing.placement import UNKNOWN, Languages, Placement
from bleugui.importing.samples import TextSample
from bleugui.locales import base_of, known_locale, locales
from bleugui.model.column import GUIDES, Role

_GUESSED = "No name gives its language, and there is too little text to be sure that it is {found}."
_UNKNOWN = "Neither its name nor its text shows its language."
_DISAGREE = "It is named as {named}, but it reads as {found}."
_SEVERAL_FIT = "Its name does not say which of the {language} pairs it belongs to."
_OTHER_VARIETY = "It is in {own}, and the reference is in {other}, so it is not scored against that reference."


def _mentions(placement: Placement) -> list[Mention]:
    """Returns them with the closest first. A folder that holds all the files is at most a hint."""
    own = [mention for name in placement.names for mention in reversed(mentions_in(name))]
    for name in reversed(placement.shared_folders):
        if not plain_name(name):
            own += (mention._replace(is_sure=bool(mention.source)) for mention in mentions_in(name))
    return own


def _declared(placement: Placement) -> Languages:
    source = next((column.language for column in placement.beside if column.role is Role.SOURCE), None)
    return Languages(known_locale(placement.column.language if placement.column else None) or "", known_locale(source))


def _believed(mentions: Sequence[Mention], placement: Placement, sure: set[str]) -> Mention | None:
    """Two letters inside a name, as in `no_quotes` or `DE Lingua`, need another name or the text to bear them out."""
    for mention in mentions:
        if mention.is_sure or mention.target in sure or _declared(placement).target:
            return mention
        if base_of(placement.sample.sure_language) == base_of(mention.target):
            return mention
    return None


def take_languages_from_names(placements: Sequence[Placement]) -> None:
    mentions = {each: _mentions(each) for each in placements}
    translations = [{each.target for each in own} for placement, own in mentions.items() if placement.is_translation]
    # Vendors keep the source's name, so `manual_en.docx` may lie in the folders de and fr.
    everywhere = set.intersection(*translations) if len(translations) > 1 else set()
    sure = {each.target for own in mentions.values() for each in own if each.is_sure}
    for placement, own in mentions.items():
        own.sort(key=lambda each: (not each.is_sure, each.target in everywhere and not each.source, not each.source))
        declared, best = _declared(placement), _believed(own, placement, sure) or Mention(0, 0, "")
        # A file that declares just `pt` may be named pt-PT.
        target = best.target if declared.target in ("", base_of(best.target)) else declared.target
        source = declared.source or best.source
        if placement.role is Role.SOURCE and declared.target and base_of(best.target) != declared.base:
            target, source = best.target, declared.target
        placement.languages = Languages(target, source and base_of(source))


@cache
def _in_full(locale: str) -> tuple[str, str]:
    """Returns its script and region, with the likely ones for those that it does not name."""
    from babel.core import get_global

    language, *rest = locale.split("-")
    script = next((part for part in rest if len(part) == 4), "")
    region = _region_of(locale)
    likely = get_global("likely_subtags")
    usual = (likely.get(f"{language}_{script or region}") or likely.get(language) or "__").split("_")
    return script or usual[1], region or usual[2]


def _region_of(locale: str) -> str:
    return next((part for part in locale.split("-")[1:] if len(part) < 4), "")


def _variety_of(placement: Placement) -> str:
    """Returns its locale with the region that its file or name gives. CLDR calls pt-BR just `pt`, which says less."""
    target = placement.languages.target
    usual = f"{target}-{_in_full(target)[1]}"
    said = " ".join((*placement.names, (placement.column and placement.column.language) or "")).replace("_", "-")
    return usual if not _region_of(target) and usual.casefold() in said.casefold() else target


def _is_other_variety(own: str, other: str) -> bool:
    """True of zh-Hant beside zh, and of pt-PT beside pt-BR. A bare `pt` says too little."""
    if "-" not in own or own == other:
        return False
    regions = _region_of(own), _region_of(other)
    return _in_full(own)[0] != _in_full(other)[0] or (all(regions) and regions[0] != regions[1])


def _of_that_language(languages: Languages, pairs: Sequence[Languages]) -> list[Languages]:
    """Returns the pairs that fit it best."""
    target = languages.target
    fitting = [pair for pair in pairs if pair.base == languages.base and pair.may_share_source(languages)]
    for closeness in (2, 1) if len(fitting) > 1 else ():
        if closer := [pair for pair in fitting if _in_full(pair.target)[:closeness] == _in_full(target)[:closeness]]:
            return closer
    return fitting


def _may_join(placement: Placement, pair: Languages, variety: str) -> bool:
    """A reference starts a pair of its own unless it is for the very same place."""
    if placement.role is Role.REFERENCE and _in_full(pair.target) != _in_full(placement.languages.target):
        return False
    return not _is_other_variety(_variety_of(placement), variety)


def _join_pairs(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """Gives the texts of one pair the same languages."""
    # Each with the variety of its first text.
    pairs = {each.languages: _variety_of(each) for each in reversed(loaded) if each.languages.target}
    referenced = {each.languages for each in loaded if each.role is Role.REFERENCE}
    named = [each for each in placements if each.is_translation and each.languages.target]
    for placement in sorted(named, key=lambda each: (each.role is not Role.REFERENCE, not each.languages.source)):
        own, near = placement.languages, _of_that_language(placement.languages, list(pairs))
        fitting = [pair for pair in near if _may_join(placement, pair, pairs[pair])]
        if not fitting:
            pairs[own] = _variety_of(placement)
            if placement.role is Role.SYSTEM and referenced.intersection(near):
                placement.doubt = _OTHER_VARIETY.format(own=own.title, other=near[0].title)
        elif own not in fitting:
            placement.languages = fitting[0]
            if len(fitting) > 1:
                placement.doubt = _SEVERAL_FIT.format(language=locales()[own.base])
        if placement.role is Role.REFERENCE:
            referenced.add(placement.languages)


class _Texts:
    """Holds each text against the others. The slow identifier is asked only about one that is like none of its own."""

    def __init__(self, new: Sequence[Placement], loaded: Sequence[Placement]) -> None:
        texts = (each for each in (*loaded, *new) if each.is_translation and each.column)
        self._all = sorted(texts, key=lambda each: each.role is not Role.REFERENCE)
        self._sources = [each for each in (*loaded, *new) if each.role is Role.SOURCE]
        self._by_length = grouped(self._all, lambda each: len(each.segments))

    def _others(self, placement: Placement) -> Iterator[Placement]:
        """Those first that may be translations of the same document."""
        same_length = self._by_length[len(placement.segments)]
        namesakes = (each for each in same_length if each.stem == placement.stem)
        return (each for each in chain(namesakes, same_length[:50], self._all[:50]) if each is not placement)

    def _likest(self, placement: Placement) -> Placement | None:
        """Among the texts whose language is known."""
        others = (each for each in self._others(placement) if each.languages.target)
        likest = max(others, key=lambda other: placement.sample.likeness(other.sample), default=None)
        return likest if likest and placement.sample.is_like(likest.sample) else None

    def _is_suspect(self, placement: Placement) -> bool:
        peers = [each for each in self._others(placement) if each.languages == placement.languages]
        if placement.role is Role.SYSTEM:
            peers = [each for each in peers if each.role is Role.REFERENCE] or peers
        if not peers:
            is_kept_name = placement.languages.base == "en" and not placement.languages.source
            return is_kept_name or self._likest(placement) is not None
        return not any(placement.sample.is_like(each.sample) for each in peers)

    def _check(self, placement: Placement) -> None:
        sample, named = placement.sample, placement.languages
        if sample.may_be_in(named.target) or not sample.language:
            return
        likest = self._likest(placement)
        if sample.is_short and not likest:
            return
        found = Languages(sample.language, named.source)
        placement.doubt = _DISAGREE.format(named=named.title, found=found.title)
        # What was left untranslated is still this pair's delivery, and what a file declares stands.
        sources = (placement.own_source, *(each.segments for each in self._sources))
        if not _declared(placement).target and not any(sample.is_like(TextSample(source)) for source in sources):
            placement.languages = likest.languages if likest and sample.may_be_in(likest.languages.target) else found

    def check_named(self) -> None:
        named = [each for each in self._all if each.languages.target and not each.is_loaded]
        for placement in [each for each in named if not each.sample.is_blank and self._is_suspect(each)]:
            self._check(placement)

    def _are_one_language(self, unnamed: Sequence[Placement]) -> bool:
        """Whether that is plain without the identifier."""
        first, *others = self._all
        is_alike = (each.sample.is_short or each.sample.is_like(first.sample) for each in others)
        return len(unnamed) == len(self._all) and all(is_alike)

    def _find(self, placement: Placement) -> None:
        sample, likest = placement.sample, self._likest(placement)
        known = {each.languages for each in self._all if each.languages.target}
        # Close languages share much wording, so it is the identifier that tells references apart.
        are_references = likest is not None and placement.role is likest.role is Role.REFERENCE
        if likest and (not are_references or sample.may_be_in(likest.languages.target)):
            placement.languages = likest.languages
        elif len(known) == 1 and (sample.is_short or sample.may_be_in(min(known).target)) and not are_references:
            placement.languages = known.pop()
        elif not (sample.sure_language or any(each.role is Role.REFERENCE for each in self._all)):
            placement.doubt = _UNKNOWN  # a guess would decide which marks a repair writes
        else:
            placement.languages = Languages(sample.language, placement.languages.source)
            if not sample.sure_language:
                placement.doubt = _GUESSED.format(found=placement.languages.title) if sample.language else _UNKNOWN

    def find_unnamed(self) -> None:
        unnamed = [each for each in self._all if not each.languages.target]
        if not unnamed or self._are_one_language(unnamed):
            for placement in unnamed:
                placement.languages = unnamed[0].languages
            return
        is_job = all(each.role is not Role.REFERENCE for each in self._all)
        sources = {each.segments for each in self._sources if is_job}
        untranslated = [each for each in unnamed if each.segments in sources]
        for placement in sorted(unnamed, key=lambda each: each.sample.is_short):
            if placement not in untranslated:
                self._find(placement)
        for placement in untranslated:  # its words are the source's, so its neighbours say what it should be in
            known = [each for each in self._all if each.languages.target and each not in untranslated]
            nearest = min(known, key=lambda each: each.path.parent != placement.path.parent, default=None)
            placement.languages, placement.doubt = (nearest.languages, "") if nearest else (UNKNOWN, _UNKNOWN)


def _put_in_one_pair(placements: Sequence[Placement], language: str | None) -> None:
    """The reference says which it is. Without its word, the outputs must agree."""
    texts = [each for each in placements if each.is_translation and each.languages.target]
    named = [each.languages for each in texts if each.role is Role.REFERENCE][:1] or [each.languages for each in texts]
    languages = named[0] if len({each.base for each in named}) == 1 else UNKNOWN
    for placement in placements:
        placement.languages = languages._replace(target=language or languages.target)


def _are_said_to_be_one_pair(placements: Sequence[Placement], language: str | None) -> bool:
    """Whether the flags of a command say so. Only what the files themselves declare outweighs a chosen language."""
    texts = [each for each in placements if each.is_translation]
    named = {each.languages.base for each in texts} - {""}
    if not all(each.given.is_listed for each in placements):
        return bool(language) and len(named) < 2
    if any(each.given.is_rival or each.given.role in GUIDES for each in placements):
        return True
    return bool(language) and len({_declared(each).base for each in texts} - {""}) < 2


def settle_languages(placements: Sequence[Placement], loaded: Sequence[Placement], language: str | None) -> None:
    """`language` is the one that the user has chosen for the first files."""
    if _are_said_to_be_one_pair(placements, language):
        _put_in_one_pair([each for each in placements if each.is_translation or each.given.is_listed], language)
        return
    _join_pairs(placements, loaded)
    texts = _Texts(placements, loaded)
    texts.check_named()
    texts.find_unnamed()
    _join_pairs(placements, loaded)


def pair_name(languages: Languages, others: Sequence[Languages]) -> str:
    """Such as `en-de`. Beside pt-PT, Brazil's Portuguese is pt-BR."""
    target = languages.target
    varieties = [each.target for each in others if each.base == target != each.target]
    if varieties:
        script, region = _in_full(target)
        target += f"-{region if _in_full(varieties[0])[0] == script else script}"
    return "-".join(filter(None, (languages.source, target or "und")))
