"""Sorting files into roles, languages, documents, vendors and rounds, and saying where that is in doubt."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bleugui.files import absolute
from bleugui.grouping import grouped
from bleugui.importing.documents import place_in_documents
from bleugui.importing.given import Given
from bleugui.importing.incoming import Incoming
from bleugui.importing.language_pairs import settle_languages, take_languages_from_names
from bleugui.importing.languages import declared_language
from bleugui.importing.name_parts import folder_names, mentions_in, round_order
from bleugui.importing.placement import Languages, Placement, Repeat
from bleugui.importing.role_evidence import hold_roles_to_texts
from bleugui.importing.roles import placements_of
from bleugui.importing.vendors import name_vendors
from bleugui.locales import base_of, known_locale
from bleugui.model.column import Column, Role
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.progress import SILENT, Progress
from bleugui.wording import distinct

_FOLDERS_ABOVE = 3  # how many may say whose a loose file is, when it joins an open comparison
_SAMPLED = 10  # corrections, by which their vendor is known
_NO_REFERENCE = "There is no {language} reference, so that language can be checked but not scored."
_WHICH_REFERENCE = "No name says that a file is the reference. Without one there is no BLEU, but the texts are checked."
_SECOND = {
    Role.SYSTEM: "{other} is {name}’s file for this text too, so this one was left out.",
    Role.REFERENCE: "{other} is the reference, so this one was left out. A second one raises all scores.",
}
_SAME_TEXT = "It has the same text as {other}."
_TWICE = "It is there twice with the same text, as in an archive and in its unpacked folder."
_CORRECTED = "It is a reviewer's corrected copy of {other}, and no delivery."
_NEW_ROUND = "It was taken for a new round of {other}."
_WHICH_DATE = "Its date can be read in two ways. With the day first, it is a new round of {other}."
_STRAY = "Nothing shows that it belongs to one of the languages, so it was left out."


@dataclass(frozen=True)
class Sorting:
    """What is to become of the new texts. The user may still change their placements."""

    files: Sequence[Incoming]
    placements: list[Placement]
    loaded: list[Placement]  # the texts of the open project
    pairs: list[Languages]  # those of the open project, in its order

    @property
    def has_doubt(self) -> bool:
        return any(each.is_asked_about for each in self.placements)

    @property
    def attachments(self) -> list[Given]:
        """Each file once, although a workbook may have been split into its sheets."""
        found = (replace(each.given, attachment=each.attachment) for each in self.placements if each.attachment)
        return list({given.path: given for given in found}.values())

    def earlier(self, placement: Placement) -> Placement | None:
        """Returns what the open project has in its cell."""
        return next((each for each in self.loaded if each.cell == placement.cell), None)

    @property
    def repeats(self) -> list[Placement]:
        """The new files of vendors that have delivered their documents already."""
        return [each for each in self.placements if each.role is Role.SYSTEM and each.column and self.earlier(each)]

    @property
    def revisions(self) -> list[Placement]:
        """The new references that may be meant to replace those of their documents."""
        return [each for each in self.placements if _may_revise(each, self.placements, self.loaded)]

    def leave_out_known(self) -> list[Placement]:
        """Returns those whose cell has this very text already, as when a whole folder is dropped again."""
        known = []
        for placement in self.placements:
            # A source that serves all pairs has no cell of its own.
            for old in filter(None, [self.earlier(placement)] if placement.is_translation else self.loaded):
                origin = placement.column.origin if placement.column else None
                is_laid_over = origin is not None and origin.checksum in old.corrections
                if old.role is placement.role and (is_laid_over or placement.segments in (old.segments, *old.rounds)):
                    known.append(placement)
                    placement.role, placement.doubt, placement.remark, placement.question = None, "", "", ""
        return known

    def take_repeats_as(self, repeat: Repeat) -> None:
        taken = {each.vendor for each in self.loaded}
        for placement in self.repeats:
            placement.repeat = repeat
            if repeat is Repeat.OTHER_VENDOR:
                [placement.vendor] = distinct([placement.spelled], taken)


def _may_revise(placement: Placement, placements: Sequence[Placement], loaded: Sequence[Placement]) -> bool:
    """Whether it is the only new reference of a document with only one. That in a vendor's file never is."""
    if placement.role is not Role.REFERENCE or not loaded:
        return False
    new, old = ([each for each in own if each.cell == placement.cell] for own in (placements, loaded))
    is_vendors = any(each.role is Role.SYSTEM and each.path == placement.path for each in placements)
    if len(new) != 1 or len(old) != 1 or is_vendors:
        return False
    return len(placement.segments) == len(old[0].segments) and placement.segments != old[0].segments


def _common_folder(paths: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath([absolute(path.parent) for path in paths]))
    except ValueError:  # there are none, or they are on different drives
        return Path()


def _below(root: Path, path: Path) -> tuple[str, ...]:
    return folder_names(_common_folder([path]).parts[len(root.parts) :])


def _whole_files(files: Sequence[Incoming], loaded: Sequence[Placement]) -> list[Placement]:
    """Returns a placement for each file, with the folders that may say what it is. None is above a given folder."""
    root = _common_folder([file.given.path for file in files])
    open_root = _common_folder([each.path for each in loaded])
    # The folder of a lone vendor or reference is no root, since it says what its files are.
    has_root = len({each.path.parent for each in loaded}) > 1 or len({each.cell[:2] for each in loaded}) > 1
    if has_root and root.is_relative_to(open_root):
        root = open_root
    is_in_open_root = has_root and root == open_root
    wholes = [Placement(file, role=file.given.role) for file in files]
    for whole in (each for each in wholes if each.given.is_file):
        above = _FOLDERS_ABOVE if loaded else 1
        if whole.given.folder:
            above = len(root.parts) - len(_common_folder([whole.given.folder]).parts)
        if above > 0 and not is_in_open_root:
            whole.shared_folders = folder_names(root.parts[1:][-above:])
        whole.folders, whole.sheet = _below(root, whole.path), whole.given.options.sheet or ""
    return wholes


def _placements(files: Sequence[Incoming], loaded: Sequence[Placement]) -> tuple[list[Placement], list[Placement]]:
    """Returns one for each text, and one for each file that is passed over."""
    wholes = _whole_files(files, loaded)
    unread = [replace(each, role=None, remark=each.given.passed_over) for each in wholes if each.given.passed_over]
    return placements_of([each for each in wholes if not each.given.passed_over], loaded), unread


def _languages_of(pair: LanguagePair) -> Languages:
    source = next((each.source for each in mentions_in(pair.name)), None)
    source = source or known_locale(pair.source.language if pair.source else None)
    return Languages(pair.language or declared_language(pair.columns) or "", source and base_of(source))


def _loaded_placement(pair: LanguagePair, document: Column, is_in_table: bool) -> Placement:
    origin, earlier = document.origin, pair.delivery(document.key).earlier
    rounds = [old for each in earlier if (old := each.column.document_named(document.document))]
    return Placement(
        Incoming(Given(origin.path if origin else Path(document.name)), None),
        document,
        document.role,
        document.name,
        _languages_of(pair),
        document.document,
        heading=origin.selector if origin and is_in_table else "",
        is_loaded=True,
        rounds=tuple(old.segments for old in rounds),
        corrections=frozenset(file.checksum for each in (*rounds, document) for file in each.corrections),
    )


def _loaded_placements(project: Project) -> list[list[Placement]]:
    """Returns those of each pair. A source that came in a translation's file has none of its own."""
    by_pair: list[list[Placement]] = []
    for pair in project.pairs if project.columns else ():
        texts = (*pair.references, *(each.column for each in pair.deliveries))
        in_file = Counter(path for column in texts for path in column.paths)
        by_pair.append([])
        for column in (each for each in pair.columns if each.role is not Role.LABEL):
            for document in column.documents:
                translations = sum(in_file[path] for path in document.paths)
                if column.role is not Role.SOURCE or not translations:
                    by_pair[-1].append(_loaded_placement(pair, document, is_in_table=translations > 1))
    loaded = [each for own in by_pair for each in own]
    root = _common_folder([each.path for each in loaded])
    for placement in loaded:
        placement.folders = _below(root, placement.path)
    return by_pair


def _settle_loaded(project: Project, by_pair: Sequence[list[Placement]], new: Sequence[Placement]) -> list[Languages]:
    """Gives all texts of an open pair what is now known of it, and returns that for each pair."""
    pairs = []
    for pair, own in zip(project.pairs, by_pair, strict=False):
        # A pair that has only a source so far becomes that of the first translations.
        texts = (each.languages for each in (*own, *(new if len(by_pair) == 1 else ())) if each.is_translation)
        pairs.append(next(texts, _languages_of(pair)))
        for placement in own:
            placement.languages = pairs[-1]
    return pairs


def _place_unreadable(placements: list[Placement], loaded: Sequence[Placement]) -> None:
    """One whose name gives no language is missing from the only pair, or from all if each file holds all."""
    readable = [each for each in (*loaded, *placements) if each.column and each.is_translation]
    pairs = list(dict.fromkeys(each.languages for each in readable))
    files = {(each.path, each.languages) for each in readable}
    has_multilingual = len(files) > len({path for path, _ in files})
    unreadable = [each for each in placements if each.error and each.is_translation and each.languages not in pairs]
    for placement in (each for each in unreadable if not each.languages.target):
        if has_multilingual or len(pairs) == 1:
            placement.languages = pairs[0]
            placements += [replace(placement, languages=pair) for pair in pairs[1:]]
        else:
            placement.role = None


def _leave_out_other_languages(placements: Sequence[Placement], pairs: Sequence[Languages]) -> None:
    """A memory in many languages that is added to one pair serves that pair alone."""
    files = {(each.path, each.sheet) for each in placements if each.column}
    served = {(each.path, each.sheet) for each in placements if each.is_translation and each.languages == pairs[0]}
    if len(pairs) == 1 and served == files:
        for placement in placements:
            if placement.is_translation and placement.languages != pairs[0]:
                placement.role, placement.remark = None, "It is in another language than the open comparison."


def _doubt_strays(placements: Sequence[Placement], loaded: Sequence[Placement], named: set[Placement]) -> None:
    referenced = {each.languages for each in (*loaded, *placements) if each.role is Role.REFERENCE}
    known = referenced | {each.languages for each in (*loaded, *named)}
    settled = referenced | {each.languages for each in loaded}
    for placement in (each for each in placements if each.role is Role.SYSTEM and each.column):
        if placement.languages not in known and referenced and not placement.given.is_listed:
            placement.role, placement.doubt = None, _STRAY
        elif referenced and placement.languages not in settled:
            settled.add(placement.languages)  # it is said once for each language
            placement.doubt = placement.doubt or _NO_REFERENCE.format(language=placement.languages.title)


def _ask_for_reference(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """Rivals with neither a source nor a reference most likely have one among them."""
    texts = [each for each in (*placements, *loaded) if each.column and each.role]
    is_guided = any(each.role is not Role.SYSTEM or each.own_source for each in texts)
    if not is_guided and len({each.vendor for each in texts}) > 1 and len({each.cell[2:] for each in texts}) == 1:
        for placement in (each for each in placements if each.role and not each.given.role):
            placement.question = placement.question or _WHICH_REFERENCE


def _put_in_order(cell: list[Placement]) -> bool:
    """Sorts by the marks of rounds in their names. Returns whether another reading of the dates would differ."""
    readings = []
    for month_first in (False, True):
        marks = [round_order("/".join(reversed(each.names)), month_first=month_first) for each in cell]
        known = [mark for mark in marks if mark is not None]
        if len(known) == len(marks):
            readings.append([sum(other < mark for other in known) for mark in known])
    for placement, order in zip(cell, readings[0] if readings else [0] * len(cell), strict=True):
        placement.order = order
    cell.sort(key=lambda each: (each.order, bool(each.doubt), len(each.file)))
    return len(readings) > 1 and readings[0] != readings[1]


def _same_text(placement: Placement, other: Placement) -> str:
    return _TWICE if placement.title == other.title else _SAME_TEXT.format(other=other.title)


def _settle_rounds(cell: list[Placement], is_job: bool) -> None:
    """Of several files for one cell, one that is marked as later is a new round. Any other is left out.

    In a translator's job it is a document of its own instead, as `pt_BR/app.po` is beside `pt/app.po`.
    """
    is_unsure = _put_in_order(cell)
    last = cell[0]
    for placement in cell[1:]:
        words = {"other": last.title, "name": placement.name}
        if is_job and placement.order == last.order:
            placement.document = placement.file
        elif placement.segments == last.segments:
            placement.role, placement.doubt, placement.remark = None, "", _same_text(placement, last)
        elif placement.order > last.order and is_unsure:
            placement.doubt, last = _WHICH_DATE.format(**words), placement
        elif placement.order > last.order:
            placement.remark, last = _NEW_ROUND.format(**words), placement
        else:
            placement.leave_out(_SECOND[Role.SYSTEM].format(**words))


def _settle_references(cell: list[Placement], loaded: Placement | None) -> None:
    """A second one counts only if the user says so, or if it stands in one table with the first."""
    _put_in_order(cell)
    cell.sort(key=lambda each: not each.given.role)
    first = loaded or cell[0]
    used = [first.segments]
    for placement in (each for each in cell if each is not first):
        if placement.given.role and (placement.given.is_listed or placement.segments not in used):
            continue
        if placement.segments in used:
            is_own_file = not placement.heading and not loaded
            placement.role, placement.doubt = None, ""
            placement.remark = _same_text(placement, first) if is_own_file else ""
        elif placement.path != first.path:
            placement.leave_out(_SECOND[Role.REFERENCE].format(other=first.title))
        else:
            used.append(placement.segments)


def _settle_cells(sorting: Sorting) -> None:
    revisions = sorting.revisions
    new = (each for each in sorting.placements if each.is_translation and each.column and each not in revisions)
    cells = grouped(new, lambda each: each.cell)
    texts = (each for each in (*sorting.loaded, *sorting.placements) if each.is_translation)
    columns = Counter(languages for languages, _ in {(each.languages, each.name) for each in texts})
    for cell in cells.values():
        if cell[0].role is Role.REFERENCE:
            _settle_references(cell, sorting.earlier(cell[0]))
        elif len(cell) > 1:
            _settle_rounds(cell, is_job=columns[cell[0].languages] == 1)


def _leave_out_corrected(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """`Acme.de.corrected.txt` is what this program saves beside `Acme.de.txt`."""
    originals = {each.path.name: each for each in (*loaded, *placements)}
    for placement in placements:
        original = originals.get(placement.path.name.replace(".corrected.", "."), placement)
        if original.path != placement.path and ".corrected." in placement.path.name and not placement.given.role:
            placement.role, placement.remark = None, _CORRECTED.format(other=original.path.name)


def _likeness(few: Placement, whole: Placement) -> float:
    from rapidfuzz.distance import Indel
    from rapidfuzz.process import extractOne

    best = (extractOne(text, whole.segments, scorer=Indel.normalized_similarity) for text in few.segments[:_SAMPLED])
    return sum(each[1] for each in best if each)


def _find_who_corrects(placements: Sequence[Placement], loaded: Sequence[Placement]) -> None:
    """A few rows under a name that is no vendor's most likely correct the text that they are most like."""
    outputs = [each for each in loaded if each.role is Role.SYSTEM]
    for new in (each for each in placements if each.role is Role.SYSTEM and not each.given.vendor):
        has_keys = new.column is not None and bool(new.column.ids or new.column.sources)
        if has_keys and all(each.vendor != new.vendor for each in outputs):
            olds = [each for each in outputs if each.cell[2:] == new.cell[2:]]
            size = sum(map(len, new.segments))
            if olds and all(2 * size <= sum(map(len, each.segments)) for each in olds):
                new.vendor = max(olds, key=partial(_likeness, new)).vendor


def sort_out(files: Sequence[Incoming], project: Project, progress: Progress = SILENT) -> Sorting:
    """`project` is the one that the files join. An empty one gives them its language, if it has one."""
    progress.named("Sorting the files").report(0)
    by_pair = _loaded_placements(project)
    loaded = [placement for own in by_pair for placement in own]
    placements, unread = _placements(files, loaded)
    attached = [each for each in placements if each.attachment]
    if 0 < len(attached) < len(placements):  # where a glossary lies says nothing about the texts
        givens = [each.given for each in attached]
        placements, unread = _placements([file for file in files if file.given not in givens], loaded)
        placements += attached
    _leave_out_corrected(placements, loaded)
    take_languages_from_names([each for each in placements if each.role])
    hold_roles_to_texts(placements, loaded)
    named = {each for each in placements if each.languages.target}
    settle_languages(placements, loaded, None if loaded else project.pair.language)
    pairs = _settle_loaded(project, by_pair, placements)
    if pairs:
        _leave_out_other_languages(placements, pairs)
    _place_unreadable(placements, loaded)
    _doubt_strays(placements, loaded, named)
    place_in_documents(placements, loaded)
    name_vendors(placements, loaded)
    _find_who_corrects(placements, loaded)
    sorting = Sorting(files, [*placements, *unread], loaded, pairs)
    _settle_cells(sorting)
    _ask_for_reference(placements, loaded)
    return sorting
