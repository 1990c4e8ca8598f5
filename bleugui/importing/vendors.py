"""Whose each incoming translation is, by one name in every language, document and round."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from pathlib import Path

from bleugui.formats.role_words import role_of_heading, words_in
from bleugui.grouping import grouped
from bleugui.importing.likeness import words_of
from bleugui.importing.name_parts import (
    folded,
    folder_names,
    mentions_in,
    name_words,
    plain_name,
    without_mentions,
    without_round,
    without_words,
    wmt_name,
)
from bleugui.importing.placement import Placement
from bleugui.locales import base_of
from bleugui.model.column import GUIDES, Role
from bleugui.wording import distinct

_JOB = "Translation"  # the name of a translator's own files, where no folder gives one
_NOBODY = re.compile(
    r"(?i)out|deliver(?:y|ies|ed)|translat(?:ed|ions)|vendors|targets|txt|files|returned|downloads|desktop|documents"
    r"|locales?|lc|messages|corrected|revised|reviewed|edited|fixed|updated"
)
_USERS_OWN = ("downloads", "desktop", "documents")  # the folder above is named after the user
_OR_A_ROUND = "{vendor} was taken for another vendor. If this is a new round of {other}, give it that name."
_WHOSE = "No name says whose file this is."
_TAKEN_FOR = "No name says whose file this is. {vendor} lacks this document, so it was taken for theirs."
_ONE_OF_SEVERAL = (
    "Its folder has several {language} files, so each is ranked on its own. "
    "If this is a later round, give it the same name as the earlier one."
)
_MOSTLY = 0.6  # of its segments, a new round has as they were


def _says_nothing(part: str) -> bool:
    """True of `hyp` and `system-outputs`, but not of `System A`, `sys1`, `Gold Translations` or `eTranslation`."""
    words = re.split(r"[._ -]+", part)
    pieces = [piece for word in words for piece in words_in(word)]
    is_empty = (_NOBODY.fullmatch(each) or role_of_heading(each) is Role.SYSTEM for each in pieces)
    return all(map(str.isalpha, words)) and all(is_empty)


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _telling_folder(folder: tuple[str, ...], twins: set[tuple[str, ...]]) -> str:
    """Returns the nearest folder that the files of one name do not all share."""
    for level in range(1, len(folder) + 1):
        if len({twin[-level:] for twin in twins}) > 1:
            return folder[-level]
    return ""


def _name_listed(outputs: Sequence[Placement]) -> None:
    """As docs/commands.md promises: the file's name less the parts that all share, its folder, or its heading."""
    headings = Counter(each.heading for each in outputs)
    # The same heading in several files, such as "target", tells nothing.
    by_file = [each for each in outputs if not (_is_one_of_a_table(each) and headings[each.heading] == 1)]
    parts = [each.path.name.split(".") for each in by_file]
    shared = set(parts[0]).intersection(*parts) if parts else set()
    names = {each: each.heading for each in outputs}
    for placement, own in zip(by_file, parts, strict=True):
        twins = {each.path.absolute().parent.parts for each in by_file if each.path.name == placement.path.name}
        by_folder = _telling_folder(placement.path.absolute().parent.parts, twins)
        names[placement] = by_folder or ".".join(part for part in own if part not in shared) or _stem(placement.path)
    for placement, name in zip(outputs, distinct(each.given.vendor or names[each] for each in outputs), strict=True):
        placement.vendor = placement.spelled = name


def _is_one_of_a_table(placement: Placement) -> bool:
    return bool(placement.heading) and bool(placement.given.column or plain_name(placement.heading))


class _Names:
    """What is left of each output's names once the language, the document and the job are taken out."""

    def __init__(self, texts: Sequence[Placement]) -> None:
        self._languages_in = defaultdict[str, set[str]](set)  # by a folder's name
        self._documents_in = defaultdict[object, set[str]](set)  # by a folder's name and the language pair
        self._document_words = defaultdict[object, set[str]](set)  # the words in their names
        self._job_words = defaultdict[object, set[str]](set)  # by language pair
        for placement in texts:
            if placement.role is not Role.SYSTEM:
                self._job_words[placement.languages if placement.is_translation else None].update(words_of(placement))
            for folder in (*placement.shared_folders, *placement.folders) if placement.is_translation else ():
                self._languages_in[folder].add(placement.languages.base)
                self._documents_in[folder, placement.languages].add(placement.document)
                self._document_words[folder, placement.languages].update(name_words(placement.document))

    def _without_language(self, name: str, placement: Placement, is_folder: bool) -> str:
        """A folder keeps a language that is part of a vendor's name, as in `DE Lingua/fr.txt`."""
        mentions, languages = mentions_in(name), (placement.languages.base, placement.languages.source)
        own = [each for each in mentions if base_of(each.target) in languages or each.is_sure]
        if not plain_name(name) or not own:
            return without_mentions(name, mentions) if own else name
        is_told_inside = bool(mentions_in(placement.stem)) and not own[-1].is_sure and own[-1].start == 0
        if is_folder and (len(self._languages_in[name]) > 1 or is_told_inside) and not own[-1].source:
            return name
        return without_mentions(name, [each for each in own if each.is_sure] or own[-1:])

    def cleaned(self, name: str, placement: Placement, common: Collection[str] = (), is_folder: bool = False) -> str:
        name = without_words(self._without_language(name, placement, is_folder), " ".join(common))
        name = ".".join(part for part in name.split(".") if part and not _says_nothing(part))
        return name if without_round(name) else ""

    def _cleaned_folder(self, name: str, placement: Placement, common: set[str]) -> str:
        """One that holds several documents is named after none of them, even if it is Web Lingua and one is `web`."""
        if len(self._documents_in[name, placement.languages]) > 1:
            common = common - self._document_words[name, placement.languages]
        return self.cleaned(name, placement, common, is_folder=True)

    def _common_words(self, rivals: Sequence[Placement]) -> set[str]:
        """Returns those that name the job: the guides have them too, or all files have them between dots."""
        words = [words_of(each).keys() for each in rivals]
        job_words = self._job_words[rivals[0].languages] | self._job_words[None]
        common = {word for word in job_words if 2 * sum(word in own for own in words) > len(words)}
        stems = [set(plain_name(each.stem).split(".")) for each in rivals]
        if (shared := set.intersection(*stems)) not in stems:
            common.update(name_words(" ".join(shared)))
        return common

    def parts(self, rivals: Sequence[Placement], has_documents: bool) -> dict[Placement, list[str]]:
        """Returns for each output of one document the names that may be its vendor's, the outermost first."""
        common = self._common_words(rivals).union(name_words(rivals[0].document if has_documents else ""))
        parts = {}
        for placement in rivals:
            names = [self._cleaned_folder(name, placement, common) for name in placement.folders]
            names.append(self.cleaned(placement.stem, placement, common))
            parts[placement] = [name for name in names if name]
        # A folder that holds all vendors is none of theirs.
        while len({tuple(map(folded, own)) for own in parts.values()}) > 1:
            if min(map(len, parts.values())) < 2 or len({folded(own[0]) for own in parts.values()}) > 1:
                break
            parts = {placement: own[1:] for placement, own in parts.items()}
        return parts


def _same_share(one: Placement, other: Placement) -> float:
    return sum(map(str.__eq__, one.segments, other.segments)) / max(len(one.segments), 1)


def _earlier_file(placement: Placement, rivals: Sequence[Placement], is_in_named_folder: bool) -> Placement | None:
    """Returns the loaded file that this one is named after, as `kit_v2.xlsx` is after `kit.xlsx`."""
    loaded = [each for each in rivals if each.is_loaded and each.heading == placement.heading]
    namesakes = [each for each in loaded if folded(each.stem) == folded(placement.stem)]
    likest = max(namesakes, key=lambda each: _same_share(placement, each), default=None)
    is_loose = not (placement.folders or is_in_named_folder)
    is_telling = len(namesakes) == 1 and bool(plain_name(placement.stem)) and is_loose
    is_beside = likest is not None and likest.path.absolute().parent == placement.path.absolute().parent
    if likest and (is_telling or is_beside or (not placement.folders and _same_share(placement, likest) > _MOSTLY)):
        return likest
    return None


class _Namer:
    def __init__(self, new: Sequence[Placement], loaded: Sequence[Placement]) -> None:
        self._names = _Names([each for each in (*loaded, *new) if each.role in (*GUIDES, Role.SYSTEM)])
        outputs = [each for each in loaded if each.role is Role.SYSTEM]
        self._loaded = {each.vendor for each in outputs}
        self._is_job = len(self._loaded) == 1 and all(each.role is not Role.REFERENCE for each in (*loaded, *new))
        self._known = {folded(each.vendor): each.vendor for each in outputs}
        self._goes_by_folders = any(
            folded(each.vendor) not in folded(f"{each.stem} {each.heading}") for each in outputs
        )

    def _above(self, placement: Placement) -> list[str]:
        """Returns the folders that hold all the new files, the nearest first."""
        stops = () if placement.given.folder else _USERS_OWN
        folders = takewhile(lambda name: name.casefold() not in stops, reversed(placement.shared_folders))
        names = (self._names.cleaned(name, placement, is_folder=True) for name in folders)
        return [name for name in names if name]

    def is_in_named_folder(self, placement: Placement) -> bool:
        """Whether the folder that it was dropped in may be a vendor's, as `v2` and `corrected` cannot."""
        [name] = folder_names([placement.given.folder.name if placement.given.folder else ""])
        return bool(name and self._names.cleaned(name, placement, is_folder=True))

    def _likeliest(self, placement: Placement, parts: list[str], is_alone: bool) -> str:
        above = self._above(placement)
        if (wmt := wmt_name(placement.path)) and wmt.system:
            return wmt.system
        sheet = placement.sheet if mentions_in(placement.sheet) else ""  # any other is called Sheet2 or Deutsch
        if inner := self._names.cleaned(placement.heading, placement) or self._names.cleaned(sheet, placement):
            return inner
        if is_alone or self._loaded:
            if known := next((name for name in (*parts, *above[:1]) if folded(name) in self._known), None):
                return known
            is_in_own_folder = placement.given.folder or not plain_name("".join(placement.shared_folders[-1:]))
            if above and self._goes_by_folders and is_in_own_folder and is_alone:
                return above[0]
        return next(iter((*parts, *above)), _JOB if plain_name(placement.stem) == "" else _stem(placement.path))

    def learn(self, rivals: Sequence[Placement], has_documents: bool) -> None:
        """A vendor may have been renamed, and is still known by the name that its files give it."""
        if any(each.is_loaded for each in rivals):
            for placement, parts in self._names.parts(rivals, has_documents).items():
                if placement.is_loaded and parts and not _is_one_of_a_table(placement):
                    self._known.setdefault(folded(parts[0]), placement.vendor)

    def name(self, rivals: Sequence[Placement], has_documents: bool) -> None:
        """For the outputs of one document."""
        parts, new = self._names.parts(rivals, has_documents), [each for each in rivals if not each.is_loaded]
        is_alone = len({tuple(map(folded, parts[each])) for each in new}) == 1
        for placement in new:
            placement.spelled = self._likeliest(placement, parts[placement], is_alone)
        _tell_files_of_one_folder_apart(new, parts)
        for placement in sorted(new, key=lambda each: len(each.spelled)):
            self._settle(placement, rivals)
            is_nameless = not (
                parts[placement] or self._above(placement) or placement.heading or placement.given.vendor
            )
            if has_documents and is_nameless and self._loaded:
                self._ask_whose(placement, rivals)

    def _ask_whose(self, placement: Placement, rivals: Sequence[Placement]) -> None:
        """For a file from a folder such as Downloads, which all vendors may have sent under one name."""
        delivered = [each for each in rivals if each.is_loaded]
        if any(_same_share(placement, each) > _MOSTLY for each in delivered):
            return
        lacking = self._loaded - {each.vendor for each in delivered}
        if len(lacking) == 1:
            placement.vendor = placement.spelled = lacking.pop()
            placement.question = _TAKEN_FOR.format(vendor=placement.vendor)
        elif placement.vendor not in self._loaded:
            placement.question = _WHOSE

    def _settle(self, placement: Placement, rivals: Sequence[Placement]) -> None:
        spelled, is_in_named_folder = placement.spelled, self.is_in_named_folder(placement)
        if placement.given.vendor:
            placement.vendor = placement.given.vendor
        elif placement.given.pasted is not None:
            [placement.vendor] = distinct([spelled], {each.vendor for each in rivals if each is not placement})
        elif spelled in self._loaded or wmt_name(placement.path):
            placement.vendor = spelled
        elif folded(spelled) not in self._known and (earlier := _earlier_file(placement, rivals, is_in_named_folder)):
            placement.vendor = earlier.vendor
        else:
            is_one_of_several = sum(folded(each.spelled) == folded(spelled) for each in rivals) > 1
            name = without_round(spelled) if is_one_of_several else spelled
            placement.vendor = self._known.setdefault(folded(spelled), name or spelled)
            if is_in_named_folder and self._is_job and placement.vendor not in self._loaded:
                placement.question = _OR_A_ROUND.format(vendor=placement.vendor, other=min(self._loaded))

    def name_job(self, outputs: Sequence[Placement]) -> None:
        """For a translator's own documents, which have no rivals."""
        name = next(iter(self._loaded), "") or next(iter(self._above(outputs[0])), _JOB)
        for placement in outputs:
            placement.vendor = placement.spelled = name


def _tell_files_of_one_folder_apart(new: Sequence[Placement], parts: dict[Placement, list[str]]) -> None:
    """`Acme/de-neu.txt` beside `Acme/de.txt` needs both names, and `agencies/Acme.txt` its own alone."""
    by_name = grouped((each for each in new if parts[each][:1] == [each.spelled]), lambda each: folded(each.spelled))
    rests = {each: " ".join(parts[each][1:]) for each in new}
    crowded = [own for own in by_name.values() if len({folded(rests[each]) for each in own}) > 1]
    inner = Counter(folded(rests[each]) for own in crowded for each in own)
    for own in crowded:
        is_vendors = any(not rests[each] or inner[folded(rests[each])] > 1 for each in own)
        is_vendors = is_vendors or any(other not in crowded and other[0].folders for other in by_name.values())
        for placement in (each for each in own if rests[each]):
            if is_vendors:
                placement.spelled = f"{placement.spelled} {rests[placement]}"
                placement.doubt = placement.doubt or _ONE_OF_SEVERAL.format(language=placement.languages.title)
            else:
                placement.spelled = rests[placement]


def _is_one_job(documents: Iterable[Sequence[Placement]], everything: Sequence[Placement], namer: _Namer) -> bool:
    """Whether no document has a rival. A file that is named after a loaded one is a later state of it."""
    vendors = {each.vendor for each in everything if each.is_loaded and each.role is Role.SYSTEM}
    if len(vendors) > 1 or any(each.role is Role.REFERENCE for each in everything):
        return False
    shares = list[float]()
    for texts in documents:
        new = {folded(f"{each.file} {each.heading}") for each in texts if not each.is_loaded}
        if len(new) > 1 or len({folded(each.stem) for each in texts}) > 1:
            return False
        if any(texts[0].segments):
            shares += (_same_share(each, texts[0]) for each in texts[1:] if namer.is_in_named_folder(each))
    # A whole folder of other translations is a rival's.
    return not shares or sum(shares) > _MOSTLY * len(shares)


def name_vendors(new: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """A vendor that is loaded keeps its name, and is also known by the one that its files give it."""
    outputs = [each for each in new if each.role is Role.SYSTEM]
    texts = (each for each in (*loaded, *new) if each.role is Role.SYSTEM)
    documents = grouped(texts, lambda each: (each.languages, each.document))
    if len(documents) == 1 and all(each.given.is_listed for each in outputs):
        _name_listed(outputs)
        return
    namer, counts = _Namer(new, loaded), Counter(own[0].languages for own in documents.values())
    if outputs and max(counts.values()) > 1 and _is_one_job(documents.values(), [*new, *loaded], namer):
        namer.name_job(outputs)
        return
    for rivals in documents.values():
        namer.learn(rivals, has_documents=counts[rivals[0].languages] > 1)
    for rivals in sorted(documents.values(), key=len, reverse=True):
        if not all(each.is_loaded for each in rivals):
            namer.name(rivals, has_documents=counts[rivals[0].languages] > 1)
