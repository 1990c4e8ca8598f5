"""Each document of a language pair with its texts in one order, and the lines that it has in the pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bleugui.alignment.ordering import OrderedTexts, place
from bleugui.alignment.row_order import filled_length
from bleugui.alignment.slips import locate_difference
from bleugui.errors import InputError
from bleugui.grouping import grouped
from bleugui.model.alignment import Alignment
from bleugui.model.column import Column, Role
from bleugui.model.delivery import Delivery
from bleugui.model.notice import Notice
from bleugui.model.pair import LanguagePair
from bleugui.model.text import Text
from bleugui.progress import SILENT, Progress
from bleugui.wording import counted


class Misfit(InputError):
    """A column that does not line up with the others in one document."""

    def __init__(self, cause: str, column: Column, other: Column) -> None:
        super().__init__(f"{column.file}: {cause.format(other=other.file)}")
        self.column = column
        self.without_folders = f"{column.short_file}: {cause.format(other=other.name)}"  # for what is saved


class FormRow(NamedTuple):
    """A plural form after an entry's first. Its row comes after the last entry's, so that the entries keep theirs."""

    id: str
    entry: int  # the row of its entry


@dataclass(frozen=True)
class PlacedDocument:
    name: str
    columns: Sequence[Column]  # as they were read, each with this document alone
    ordered: OrderedTexts
    first_line: int

    @cached_property
    def count(self) -> int:
        """Of its rows, without further plural forms."""
        return self.ordered.common_length()

    @cached_property
    def forms(self) -> list[FormRow]:
        """A row for each further form that some output has."""
        entries: dict[str, int] = {}
        for column in self.columns:
            if column.role is Role.SYSTEM and column.further_forms:
                rows = {own: row for row, own in enumerate(self.ordered.own_rows(column.key)[: self.count])}
                for form in column.further_forms:
                    if form.row in rows:
                        entries.setdefault(form.id, rows[form.row])
        return [FormRow(*entry) for entry in entries.items()]

    @property
    def lines(self) -> range:
        """Those of the forms are set aside even where they are not shown, so that a line always means the same."""
        return range(self.first_line, self.first_line + self.count + len(self.forms))

    @property
    def title(self) -> str:
        return self.name or self.ordered.anchor.file_name

    def form_texts(self, column: Column) -> Iterator[str]:
        """A source or a reference that lacks a form guides it with the entry's first."""
        own = {form.id: form.text for form in column.further_forms}
        for form in self.forms:
            yield own.get(form.id, "" if column.role is Role.SYSTEM else self.ordered.texts[column.key][form.entry])

    def require_fit(self) -> None:
        for column in self.columns:
            segments = self.ordered.texts[column.key]
            if len(segments) < self.count or (filled_length(segments) > self.count and column.role is not Role.LABEL):
                raise self._misfit(column)

    def _misfit(self, column: Column) -> Misfit:
        texts, other = self.ordered.texts, self.ordered.anchor
        rest = [each for each in self.columns if each is not other and each.role is not Role.LABEL]
        if len({each.file for each in rest}) > 1 and len({len(texts[each.key]) for each in rest}) == 1:
            column, other = other, column  # all the others agree, so it is the reference that is off
        own, expected = texts[column.key], texts[other.key]
        row = locate_difference(expected, own).row
        if row < min(len(own), len(expected)):
            where = f"It probably slips at line {row + 1}."
        elif len(own) < len(expected):
            where = f"It seems to end early, after line {row}."
        else:
            where = f"It seems to go on beyond line {row}."
        counts = f"it has {counted(len(own), 'segment')}, but {{other}} has {len(expected):,}"
        return Misfit(f"{counts}. {where}", column, other)


def by_document(columns: Sequence[Column]) -> dict[str, list[Column]]:
    return grouped((each for column in columns for each in column.documents), lambda each: each.document)


def require_fit(columns: Sequence[Column], alignment: Alignment) -> None:
    """Raises `Misfit` unless these columns of one document line up."""
    PlacedDocument("", columns, place(columns, alignment), 1).require_fit()


def place_documents(pair: LanguagePair, progress: Progress = SILENT) -> list[PlacedDocument]:
    """Returns them whether or not their columns are equally long."""
    documents, line = by_document(pair.columns), 1
    placed: list[PlacedDocument] = []
    for name, columns in documents.items():
        progress.named("Lining up").report(len(placed) / len(documents))
        placed.append(PlacedDocument(name, columns, place(columns, pair.alignment), line))
        line = placed[-1].lines.stop
    return placed


def in_order_of(pair: LanguagePair, delivery: Delivery) -> tuple[LanguagePair, list[Notice]]:
    """Returns a pair of this delivery alone, with the source and references in its own rows, and notices of that."""
    guides = (*pair.references, *filter(None, [pair.source]))
    ordered, notices = defaultdict[str, list[Column]](list), list[Notice]()
    for columns in by_document([delivery.column, *guides]).values():
        own = columns[0]
        if own.key != delivery.key:
            continue
        placed = place(columns, Alignment(), first=own)
        notices += (each for each in placed.notices if each.code in ("lined_up_by_source", "sources_differ"))
        ordered[own.key].append(replace(own, sources=None))
        for guide in columns[1:]:
            # The file's own source also has the rows that found no partner, and is split as the file is.
            sources = own.sources if guide.role is Role.SOURCE and guide.key in placed.by_source else None
            text = Text(sources or placed.texts[guide.key])
            tags = {
                row: guide.tags[was]
                for row, was in enumerate(placed.own_rows(guide.key)[: len(text)] if guide.tags else ())
                if was is not None and was in guide.tags and guide.segments[was] == text.segments[row]
            }
            ids = own.ids if len(text) == len(own.text) else None  # they tell a Word file's notes from its body
            ordered[guide.key].append(replace(guide, text=text, ids=ids, tags=tags, sources=None))
    complete = [
        each for each in guides if each.role is Role.SOURCE or len(ordered[each.key]) == len(ordered[delivery.key])
    ]
    columns = [each.made_of(ordered[each.key]) for each in (*complete, delivery.column) if ordered[each.key]]
    return replace(pair.with_columns(columns), alignment=Alignment()), notices
