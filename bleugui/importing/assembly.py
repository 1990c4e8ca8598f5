"""From sorted texts to the language pairs of a project."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from bleugui.alignment.corrections import laid_over
from bleugui.alignment.documents import Misfit, by_document, require_fit
from bleugui.grouping import grouped
from bleugui.importing.language_pairs import pair_name
from bleugui.importing.name_parts import folder_names
from bleugui.importing.placement import UNKNOWN, Languages, Placement, Repeat
from bleugui.importing.sorting import Sorting
from bleugui.importing.sources import sources_of, sources_serving
from bleugui.locales import base_of
from bleugui.model.column import GUIDES, Column, Role
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.project import Project
from bleugui.progress import SILENT, Progress

_Change = Callable[[LanguagePair], LanguagePair]
_FORGOTTEN = "No file translates this source, so it was left out. Add it again with its translation."
_UNUSED_SOURCE = "No translation needs this source, so it was left out."


class Unfit(NamedTuple):
    """A file that does not line up, and the change that would put it in all the same."""

    misfit: Misfit
    column: Column
    insert: _Change

    @property
    def message(self) -> str:
        """The misfit may be about an open file instead, if this one would have been its measure."""
        return f"{self.misfit} {'It' if self.misfit.column.key == self.column.key else self.column.file} was not added."


def try_adding(
    present: Sequence[Column], new: Sequence[Column], pair: LanguagePair
) -> tuple[list[Column], list[tuple[list[Column], Misfit]]]:
    """Returns the new columns of one document that line up and those that do not, so one bad file stops no other."""
    fitting, misfits = list(new), []
    while fitting:
        has_source = any(column.role is Role.SOURCE for column in fitting)
        kept = [column for column in present if not (has_source and column.role is Role.SOURCE)]
        try:
            require_fit([*kept, *fitting], pair.alignment)
        except Misfit as misfit:
            # If an old column is blamed, a new reference has become the measure, and it is that which does not fit.
            blamed = [column for column in fitting if column.key == misfit.column.key]
            column = blamed[0] if blamed else min(fitting, key=lambda each: each.role is not Role.REFERENCE)
            # The source and labels that came in the same file have the same rows.
            together = [column, *(each for each in fitting if each is not column and each.shares_file_with(column))]
            fitting = [each for each in fitting if each not in together]
            misfits.append((together, misfit))
        else:
            break
    return fitting, misfits


def _may_yield(present: Sequence[Column], new: Sequence[Column], pair: LanguagePair) -> bool:
    """Vendors' files that came before any source or reference are held to the first, unless work would be lost."""
    is_unguided = bool(present) and all(each.role is Role.SYSTEM for each in present)
    return is_unguided and any(each.role in GUIDES for each in new) and not pair.holds_work


@dataclass
class Addition:
    """What one pair gets. These are changes, because the user may go on working while the files are read."""

    pair: LanguagePair  # as it was. A new one has only its settings.
    name: str
    language: str | None  # for a pair that has none yet
    changes: list[_Change] = field(default_factory=list)
    refused: dict[tuple[str, str], str] = field(default_factory=dict)  # as `LanguagePair.refusing` takes them
    remarks: list[Notice] = field(default_factory=list)
    unfit: list[Unfit] = field(default_factory=list)
    new_rounds: list[str] = field(default_factory=list)  # the keys of their systems

    def added_to(self, pair: LanguagePair) -> LanguagePair:
        for change in self.changes:
            pair = change(pair)
        remarks = _still_true(pair.remarks, pair) if self.changes else pair.remarks
        return replace(
            pair.refusing(self.refused),
            name=self.name,
            language=pair.language or self.language,
            remarks=tuple(dict.fromkeys([*remarks, *self.remarks])),
        )

    def _refuse(self, name: str, unfit: Unfit) -> None:
        column, misfit = unfit.column, unfit.misfit
        why = misfit.without_folders
        if misfit.column.key != column.key:
            why = f"{column.short_file}: it does not line up with the file of {misfit.column.name}."
        self.refused[name, column.document] = why
        self.unfit.append(unfit)

    def _supersede(self, columns: Sequence[Column]) -> None:
        """A later round that fits makes up for an earlier one that did not."""
        places = {(each.name, each.document) for each in columns}
        self.refused = {at: why for at, why in self.refused.items() if at not in places}
        self.unfit = [each for each in self.unfit if (each.column.name, each.column.document) not in places]

    def add(self, columns: Sequence[Column], progress: Progress) -> None:
        pair = self.added_to(self.pair)
        present, documents = by_document(pair.columns), by_document(columns)
        fitting, unfit = list[Column](), list[tuple[list[Column], Misfit]]()
        for number, (name, new) in enumerate(documents.items()):
            progress.named("Lining up").report(number / len(documents))
            fit, misfits = try_adding(present[name], new, pair)
            if misfits and len(documents) > 1 and _may_yield(present[name], new, pair):
                fit, misfits = try_adding([], [*present[name], *new], pair)
                fit = [each for each in fit if each in new]
                for old in (each for together, _ in misfits for each in together if each not in new):
                    self.changes.append(partial(LanguagePair.without_document, name=name, key=old.key))
            fitting += fit
            unfit += misfits
        if fitting:
            self.changes.append(partial(LanguagePair.adding, columns=fitting))
        # With the key of its column, a file finds that again after a change of name.
        keys = {each.name: each.key for each in self.added_to(self.pair).columns if each.role is Role.SYSTEM}
        for together, misfit in unfit:
            own = [replace(each, key=keys.get(each.name, each.key)) for each in together]
            self._refuse(together[0].name, Unfit(misfit, together[0], partial(LanguagePair.adding, columns=own)))

    def deliver(self, columns: Sequence[Column], *, is_new_round: bool) -> None:
        """In the place of these documents of the reference, or of the system that has their name."""
        pair = self.added_to(self.pair)
        namesakes = [each.column for each in pair.deliveries if each.vendor == columns[0].name]
        olds = pair.references if columns[0].role is Role.REFERENCE else namesakes
        if firsts := [each for each in columns if not (olds and olds[0].document_named(each.document))]:
            self._supersede(firsts)
            self.add(firsts, SILENT)
        if later := [each for each in columns if each not in firsts]:
            self._redeliver(later, olds[0], pair, is_new_round)

    def _redeliver(self, columns: Sequence[Column], old: Column, pair: LanguagePair, is_new_round: bool) -> None:
        key, fitting = old.key, list[Column]()
        others, earlier = [each for each in pair.columns if each.key != key], pair.delivery(key).earlier
        present = by_document(others)
        redelivered = partial(LanguagePair.redelivered, key=key, is_new_round=is_new_round)
        for column in (replace(each, key=key) for each in columns):
            try:
                # Corrections that replace others go over the round that those went over.
                base = old.with_documents(fitting) if is_new_round else earlier[-1].column if earlier else None
                if base and (corrected := laid_over(column, base, others, pair.alignment)):
                    fitting += corrected
                    continue
                require_fit([*present[column.document], column], pair.alignment.forgetting(key, [column.document]))
            except Misfit as misfit:
                self._refuse(old.name, Unfit(misfit, column, partial(redelivered, documents=[column])))
            else:
                fitting.append(column)
        if fitting:
            self.changes.append(partial(redelivered, documents=fitting))
            self.new_rounds += [key] if is_new_round else []


def _still_true(remarks: Sequence[Notice], pair: LanguagePair) -> list[Notice]:
    """What was said of a file that was left out no longer holds once it is used. A rival's may have the same name."""
    used = {"/".join(("", *folder_names(path.parent.parts), path.name)) for each in pair.columns for path in each.paths}
    return [
        each
        for each in remarks
        if each.code == "file_in_doubt" or not any(path.endswith(f"/{each.file}") for path in used)
    ]


@dataclass(frozen=True)
class Assembly:
    additions: list[Addition]
    unreadable: list[Placement]

    @property
    def adds_anything(self) -> bool:
        return any(each.changes for each in self.additions)

    @property
    def misfits(self) -> list[Misfit]:
        return [unfit.misfit for each in self.additions for unfit in each.unfit]

    def added_to(self, project: Project) -> Project:
        pairs = list(project.pairs) if project.columns else []
        for addition in self.additions:
            if not addition.pair.columns:
                pairs += [addition.added_to(addition.pair)] if addition.changes else []
            elif (index := project.index_of(addition.pair)) is not None:
                pairs[index] = addition.added_to(pairs[index])
        return replace(project, pairs=tuple(pairs))


def _column_of(placement: Placement, document: str) -> Column:
    assert placement.column and placement.role
    return replace(placement.column.with_new_key(placement.role), name=placement.name, document=document)


def _companions(texts: Sequence[Placement], present: Sequence[Column]) -> list[Column]:
    """Returns the source and the labels that one document's own files bring, where it lacks them."""
    taken = {column.name if column.role is Role.LABEL else column.role for column in present}
    found = []
    for column in (each for placement in texts for each in placement.companions):
        name = column.name if column.role is Role.LABEL else column.role
        if column.role and name not in taken:
            taken.add(name)
            found.append(column.with_new_key(column.role))
    return found


class _Assembler:
    def __init__(self, sorting: Sorting) -> None:
        self._sorting = sorting
        self._used = [each for each in sorting.placements if each.role]
        self._sources = [each for each in self._used if each.role is Role.SOURCE and each.column]
        self._used_sources = set[Placement]()

    def leave_out_unused_sources(self) -> None:
        """One that lies among the sources of a job's other documents has been forgotten."""
        is_job = all(each.role is not Role.REFERENCE for each in (*self._sorting.loaded, *self._used))
        folders = {each.path.parent for each in self._used_sources if is_job}
        for source in (each for each in self._sources if each not in self._used_sources):
            source.role, source.is_forgotten = None, source.path.parent in folders
            source.remark = _FORGOTTEN if source.is_forgotten else _UNUSED_SOURCE

    def _sources_for(self, languages: Languages, texts: Sequence[Placement], pair: LanguagePair) -> list[Column]:
        """Returns a source for each document that has one among the new files."""
        loaded = [each for each in self._sorting.loaded if each.languages == languages]
        documents = grouped((each for each in (*loaded, *texts) if each.is_translation), lambda each: each.document)
        sources = sources_serving(languages, self._sources)
        if not documents:  # the translations are yet to come
            names = [each.stem if len(sources) > 1 else "" for each in sources]
            found = dict(zip(names, sources, strict=True))
        else:
            found = sources_of(documents, sources, len(documents) == 1)
        self._used_sources.update(found.values())
        columns = [_column_of(source, name) for name, source in found.items()]
        return columns or ([] if pair.columns else self._borrowed_sources(languages, documents))

    def _borrowed_sources(self, languages: Languages, documents: dict[str, list[Placement]]) -> list[Column]:
        """A language that joins a project was most likely translated from the same text."""
        lenders = {}
        for each in self._sorting.loaded:
            if each.role is Role.SOURCE and each.languages.may_share_source(languages):
                lenders[each.segments] = each
        columns = []
        for name, source in sources_of(documents, lenders.values(), is_only_document=False).items():
            text = documents[name][0]
            if len(source.segments) == len(text.segments) and not text.own_source:
                columns.append(_column_of(source, name))
        return columns

    def _first_and_later(self, texts: Sequence[Placement]) -> tuple[list[Placement], list[tuple[list[Column], Repeat]]]:
        """Returns the texts whose cell is empty, and the deliveries that follow or replace others, in their order."""
        counts = Counter(each.cell for each in self._sorting.loaded if each.role is Role.SYSTEM)
        first, later = list[Placement](), defaultdict[tuple[int, str, Repeat], list[Column]](list)
        for placement in texts:
            if counts[placement.cell] or placement.repeat is Repeat.REPLACE:
                column = _column_of(placement, placement.document)
                later[counts[placement.cell], placement.name, placement.repeat].append(column)
            else:
                first.append(placement)
            counts[placement.cell] += placement.role is Role.SYSTEM
        in_order = sorted(later.items(), key=lambda each: each[0][0])
        return first, [(documents, repeat) for (_, _, repeat), documents in in_order]

    def _columns_for(self, first: list[Placement], sources: list[Column], pair: LanguagePair) -> list[Column]:
        """Returns the columns of these texts, and those that go with them."""
        columns = [*(_column_of(each, each.document) for each in first), *sources]
        rivals = [at for at, each in enumerate(first) if each.given.is_rival and each.role is Role.SYSTEM]
        if len(rivals) == 2:  # the old text and the new of `diff`
            old, new = (columns[at] for at in rivals)
            guides = [each for each in columns if each.role is not Role.SYSTEM]
            for corrected in laid_over(new, old, guides, pair.alignment):
                columns[rivals[1]] = replace(corrected, name=new.name, key=new.key)
                del first[rivals[1]]
        present = by_document([*pair.columns, *columns])
        for name, placements in grouped(first, lambda each: each.document).items():
            columns += _companions(placements, present[name])
        return columns

    def fill(self, addition: Addition, languages: Languages, progress: Progress) -> None:
        own = [each for each in self._used if each.languages == languages and each.role is not Role.SOURCE]
        for placement in own:
            if placement.error:
                why = placement.error.replace(str(placement.path), placement.file)
                addition.refused[placement.name, placement.document] = why
        texts = [each for each in own if each.column]
        texts.sort(key=lambda each: (each.role is not Role.REFERENCE, each.order))
        first, later = self._first_and_later(texts)
        sources = self._sources_for(languages, texts, addition.pair)
        addition.add(self._columns_for(first, sources, addition.pair), progress)
        for documents, repeat in later:
            addition.deliver(documents, is_new_round=repeat is Repeat.NEW_ROUND)


def _remark_on(placement: Placement) -> Notice | None:
    """Returns what stays with the comparison about a file that was doubted or left out."""
    words = placement.doubt or placement.remark or placement.error.removeprefix(f"{placement.path}: ")
    if not words or (placement.error and placement.is_translation):
        return None
    if placement.error or placement.given.may_be_text:
        code = "file_unread"
    elif placement.given.passed_over:
        code = "file_passed_over"
    elif placement.is_forgotten and not placement.doubt:
        code = "document_left_out"
    elif placement.doubt and not placement.role and placement.column and placement.column.role is Role.SYSTEM:
        code = "translation_left_out"
    else:
        code = "file_in_doubt" if placement.role else "file_left_out"
    return Notice(code, f"{placement.title}: {words}", placement.file)


def _add_remarks(placements: Sequence[Placement], additions: dict[Languages, Addition]) -> None:
    """One about a file that belongs to no pair stands with them all."""
    for placement in placements:
        if remark := _remark_on(placement):
            own = additions.get(placement.languages) if placement.languages.target else None
            for addition in [own] if own and (own.changes or own.pair.columns) else additions.values():
                addition.remarks.append(remark)


def _language_for(languages: Languages, chosen: str | None, is_alone: bool) -> str | None:
    """A language that the user chose is never forced on the files of another."""
    if chosen and (is_alone or base_of(chosen) == languages.base):
        return chosen
    return languages.target or None


def assemble(project: Project, sorting: Sorting, progress: Progress = SILENT) -> Assembly:
    """The pairs of an empty project all get its style and tokenizer."""
    assembler = _Assembler(sorting)
    new = {each.languages for each in sorting.placements if each.is_translation} - set(sorting.pairs)
    everything = [*sorting.pairs, *sorted(new, key=lambda each: pair_name(each, ()))] or [UNKNOWN]
    blank = LanguagePair() if project.columns else project.pair
    additions = {}
    for place, languages in enumerate(everything):
        language = _language_for(languages, blank.language, is_alone=len(everything) == 1)
        pair = project.pairs[place] if place < len(sorting.pairs) else replace(blank, language=language)
        sources = sources_serving(languages, (each for each in sorting.placements if each.role is Role.SOURCE))
        named = languages._replace(source=languages.source or next((each.languages.source for each in sources), None))
        name = pair.name or (pair_name(named, everything) if languages.target or len(everything) > 1 else "")
        additions[languages] = Addition(pair, name, language)
        assembler.fill(additions[languages], languages, progress.part(place, len(everything)))
    assembler.leave_out_unused_sources()
    _add_remarks(sorting.placements, additions)
    return Assembly(list(additions.values()), [each for each in sorting.placements if each.error])
