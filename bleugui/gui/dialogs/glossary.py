"""The glossary as a table that can be edited, for the language pair that is shown."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from bleugui.analysis.results import Results
from bleugui.checks.direction import direction_of
from bleugui.gui.dialogs.base import Dialog, open_dialog
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import button, card, label, row, search_field
from bleugui.gui.widgets.models import DISPLAY, ROOT, Index
from bleugui.locales import locales
from bleugui.model.glossary import NO_GLOSSARY, TARGET, Direction, Entry, Glossary, Term
from bleugui.wording import counted, listed

_TERM, _REQUIRED, _FORBIDDEN, _KEEP = range(4)
_HELP = "Double-click a cell to change it, and put ; between synonyms. Your glossary's own file stays as it is."


class GlossaryModel(QAbstractTableModel):
    """A row is an entry. Its terms in other languages are not shown, and stay as they are."""

    def __init__(self, glossary: Glossary, direction: Direction, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries, self._direction = list(glossary.entries), direction
        self._rows: list[int] = []
        self.show_only("")

    def _texts(self, entry: Entry, place: int) -> list[str]:
        if place == _TERM:
            return self._direction.sources_of(entry)
        return entry.texts(self._direction.target, forbidden=place == _FORBIDDEN)

    def show_only(self, words: str) -> None:
        self.beginResetModel()
        self._rows, wanted = [], words.casefold()
        for number, entry in enumerate(self.entries):
            texts = [*self._direction.sources_of(entry), *entry.texts(self._direction.target)]
            if texts and wanted in "\n".join(texts).casefold():
                self._rows.append(number)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return _KEEP + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY or orientation is Qt.Orientation.Vertical:
            return None
        names = locales()
        source = names.get(self._direction.source[0], "Source term")
        return (source, names.get(self._direction.target[0], "Translation"), "Forbidden", "Keep as it is")[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = Qt.ItemFlag.ItemIsUserCheckable if index.column() == _KEEP else Qt.ItemFlag.ItemIsEditable
        return super().flags(index) | own

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        entry = self.entries[self._rows[index.row()]]
        if index.column() == _KEEP:
            state = Qt.CheckState.Checked if entry.is_name else Qt.CheckState.Unchecked
            return state if role == Qt.ItemDataRole.CheckStateRole else None
        is_text = role in (DISPLAY, Qt.ItemDataRole.EditRole)
        return "; ".join(self._texts(entry, index.column())) if is_text else None

    def _with_texts(self, entry: Entry, place: int, typed: str) -> Entry:
        languages = self._direction.source if place == _TERM else self._direction.target
        language = next((each for each in languages if entry.texts([each])), languages[0])
        is_forbidden = place == _FORBIDDEN
        kept = [term for term in entry.terms if term.language != language]
        kept += (
            term for term in entry.terms if term.language == language and place != _TERM and term[2] != is_forbidden
        )
        new = [Term(language, text, is_forbidden) for each in typed.split(";") if (text := " ".join(each.split()))]
        return Entry((*new, *kept) if place == _TERM else (*kept, *new), entry.is_name)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        number = self._rows[index.row()]
        if index.column() == _KEEP:
            self.entries[number] = Entry(self.entries[number].terms, Qt.CheckState(value) is Qt.CheckState.Checked)
        elif value != self.data(index):
            self.entries[number] = self._with_texts(self.entries[number], index.column(), value)
        self.dataChanged.emit(index, index)
        return True

    def add(self, source: str, target: str) -> None:
        """At the top."""
        self.beginInsertRows(ROOT, 0, 0)
        entry = self._with_texts(self._with_texts(Entry(()), _TERM, source), _REQUIRED, target)
        self.entries.insert(0, entry)
        self._rows = [0, *(number + 1 for number in self._rows)]
        self.endInsertRows()

    def remove(self, rows: set[int]) -> None:
        self.beginResetModel()
        for place in rows:
            self.entries[self._rows[place]] = Entry(())
        self._rows = [number for place, number in enumerate(self._rows) if place not in rows]
        self.endResetModel()


class GlossaryDialog(Dialog):
    def __init__(self, glossary: Glossary, results: Results, parent: QWidget) -> None:
        super().__init__(parent, "Glossary", "Apply")
        self._before, corpus, language = glossary, results.corpus, results.comparison.language or ""
        direction = direction_of(glossary, corpus.source, next(iter(corpus.systems), None), language)
        if language and direction.target == (TARGET,):  # a new term is then for this language alone
            direction = direction._replace(target=(language, TARGET))
        self.model = GlossaryModel(glossary, direction, self)
        self.search = search_field("Search the glossary", self.model.show_only)
        self.table = QTableView()
        self.table.setAccessibleName("The terms")
        self.table.setModel(self.model)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(_KEEP, QHeaderView.ResizeMode.Fixed)
        languages = f" in {listed(glossary.language_names, most=6)}" if glossary.languages else ""
        count = label(f"{counted(len(glossary.entries), 'entry', 'entries')}{languages}", "muted")
        remove = button("Remove", self._remove, tip="Removes the selected entries, in all their languages.")
        top = row(self.search, button("Add a term", self.add), remove)
        self.lay_out(top, card(self.table), label(_HELP, "muted", wrap=True), beside=[count])
        self.fit(780, 500)

    def add(self, source: str = "", target: str = "") -> None:
        self.model.add(source, target)
        self.table.setFocus()
        self.table.setCurrentIndex(self.model.index(0, _REQUIRED if source else _TERM))
        self.table.edit(self.table.currentIndex())

    def _remove(self) -> None:
        self.model.remove({index.row() for index in self.table.selectionModel().selectedIndexes()})

    def accept(self) -> None:
        self.table.setCurrentIndex(ROOT)  # takes in what is being typed
        super().accept()

    @property
    def glossary(self) -> Glossary:
        entries = tuple(entry for entry in self.model.entries if entry.terms)
        if entries == self._before.entries:
            return self._before
        return replace(self._before, entries=entries, is_edited=True) if entries else NO_GLOSSARY


def edit_glossary(view_state: ViewState, parent: QWidget, new: tuple[str, str] | None = None) -> None:
    """`new` is a term of the source and its translation, either of which may be empty."""
    document = view_state.document
    if view_state.results is None:
        return
    document.collecting.emit()
    dialog = GlossaryDialog(document.project.settings.glossary, view_state.results, parent)

    def apply() -> None:
        document.change_project("changing the glossary", lambda project: project.configured(glossary=dialog.glossary))

    open_dialog(dialog, apply)
    if new:
        dialog.add(*new)
