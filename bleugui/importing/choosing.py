"""The user's own word on where files go: for new ones, and as second thoughts about those that are loaded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bleugui.importing.incoming import Incoming
from bleugui.importing.placement import Languages, Placement
from bleugui.importing.reloading import successor
from bleugui.importing.sorting import Sorting
from bleugui.model.column import Column, Role
from bleugui.model.pair import LanguagePair
from bleugui.wording import distinct

_BESIDE = (Role.SOURCE, Role.LABEL)


def _selector(column: Column | None) -> str:
    return column.origin.selector if column and column.origin else ""


def _other_columns(file: Incoming, texts: Sequence[Placement]) -> list[Placement]:
    """Returns a row for each further column of a table, since any of them may be a text after all."""
    parsed = file.parsed
    if not (parsed and texts and texts[0].column) or not (any(parsed.letters) or len(parsed.translations) > 1):
        return []
    taken, beside = {_selector(each.column) for each in texts}, {_selector(each): each for each in texts[0].beside}
    blank, rows = replace(texts[0], doubt="", question="", remark=""), []
    for column in (each for each in parsed.columns if _selector(each) not in taken):
        own = beside.get(_selector(column))
        role = own.role if own else None
        rows.append(replace(blank, column=own or column, role=role, heading=column.name, vendor=column.name))
    return rows


class Choices:
    """A row for each text of each file, which the user may change."""

    def __init__(self, sorting: Sorting) -> None:
        self._sorting, self._changed = sorting, set[Placement]()
        self.files, self.loaded, self.open_pairs = sorting.files, sorting.loaded, sorting.pairs
        self._by_file: list[list[Placement]] = []
        for file in sorting.files:
            texts = [each for each in sorting.placements if each.incoming is file]
            rows = [*texts, *_other_columns(file, texts)]
            if file.parsed and len(rows) > 1:
                order = [_selector(each) for each in file.columns]
                rows.sort(key=lambda each: order.index(_selector(each.column)))
                for each in rows:
                    each.heading = each.heading or _selector(each.column)
            self._by_file.append(rows)
        self.rows = [each for rows in self._by_file for each in rows]

    def file_of(self, placement: Placement) -> tuple[Incoming, list[Placement]]:
        """Returns its file, and all the rows of that."""
        return placement.incoming, next(rows for rows in self._by_file if placement in rows)

    def put(self, placement: Placement, role: Role | None, vendor: str, languages: Languages, document: str) -> None:
        if role in (Role.REFERENCE, Role.SYSTEM) and not languages.target and not placement.is_translation:
            others = (each.languages for each in (*self.loaded, *self.rows) if each.is_translation)
            languages = next(others, languages)
        if vendor != placement.vendor:
            placement.vendor = placement.spelled = vendor
        placement.role, placement.languages, placement.document = role, languages, document
        placement.doubt, placement.remark = "", "" if role else "You left it out."
        self._changed.add(placement)

    def carried_to(self, sorting: Sorting) -> "Choices":
        """Returns the choices for the same files after one was read otherwise, with what the user has said so far."""
        choices = Choices(sorting)
        said = {(each.path, each.sheet, _selector(each.column)): each for each in self._changed}
        for row in choices.rows:
            if old := said.get((row.path, row.sheet, _selector(row.column))):
                choices.put(row, old.role, old.vendor, old.languages, old.document)
        return choices

    def sorting(self) -> Sorting:
        """Returns it as the user has changed it. A source or a label beside a translation goes with that."""
        placements = []
        for rows in self._by_file:
            if len(rows) == 1 or not any(each.is_translation for each in rows):
                placements += rows
                continue
            beside = tuple(
                replace(each.column, role=each.role) for each in rows if each.column and each.role in _BESIDE
            )
            is_whole = any(each.role in _BESIDE or each not in self._sorting.placements for each in rows)
            for row in (each for each in rows if each.role not in _BESIDE):
                row.beside = beside if is_whole else row.beside
                placements.append(row)
        return replace(self._sorting, placements=placements)


def as_loaded(files: Sequence[Incoming], documents: Sequence[Column]) -> Sorting:
    """Returns the columns of loaded files in the places that they have. One that is not loaded has no role."""
    placements = []
    for file in files:
        own = [each for each in documents if each.paths == [file.given.path]]
        whole = Placement(file, document=own[0].document)
        if not file.parsed:
            placements.append(replace(whole, error=str(file.result)))
            continue
        known = {_selector(new): new for old in own if (new := successor(old, file.parsed))}
        for column in file.columns:
            old = known.get(_selector(column))
            heading = column.name if len(file.columns) > 1 else ""
            # After another choice of separator or sheet, a file may have none of its old columns.
            role = old.role if old else None if known else column.role or Role.SYSTEM
            placements.append(
                replace(whole, column=old or column, role=role, vendor=(old or column).name, heading=heading)
            )
    return Sorting(files, placements, [], [])


def _chosen_columns(sorting: Sorting) -> Iterator[Column]:
    for placement in sorting.placements:
        if placement.column and placement.role:
            name = placement.vendor if placement.role is placement.column.role else placement.name
            yield replace(placement.column, role=placement.role, name=name, document=placement.document)
            yield from placement.companions


def revised(pair: LanguagePair, old: Sequence[Column], sorting: Sorting) -> LanguagePair:
    """Returns it with the chosen texts in place of `old`. One that keeps its key keeps its place, edits and notes."""
    fresh = {(each.key, each.document): each for each in _chosen_columns(sorting)}
    gone = {(each.key, each.document) for each in old}
    columns = []
    for column in pair.columns:
        documents = []
        for document in column.documents:
            place = column.key, document.document
            if place not in gone:
                documents.append(document)
            elif (new := fresh.get(place)) and (not column.parts or (new.role, new.name) == (column.role, column.name)):
                documents.append(fresh.pop(place))
        if documents:
            columns.append(column.made_of(documents) if len(documents) > 1 else documents[0])
    names = distinct(column.name for column in columns)
    pair = pair.with_columns(replace(column, name=name) for column, name in zip(columns, names, strict=True))
    return pair.adding(each.with_new_key(each.role) for each in fresh.values() if each.role)
