"""Saying which file is what: its role, its vendor, its language and its document."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from bleugui.gui.dialogs.base import Dialog
from bleugui.gui.dialogs.file_preview import FilePreview
from bleugui.gui.jobs import Job
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import (
    card,
    choice,
    column,
    label,
    line_edit,
    row,
    show_text,
    tabs,
    tooltip,
)
from bleugui.importing.choosing import Choices
from bleugui.importing.incoming import Incoming, read_incoming
from bleugui.importing.language_pairs import pair_name
from bleugui.importing.placement import UNKNOWN, Languages, Placement
from bleugui.importing.sorting import Sorting
from bleugui.locales import locales
from bleugui.model.column import ReadOptions, Role
from bleugui.progress import Progress
from bleugui.wording import counted, visible

Sort = Callable[[Sequence[Incoming], Progress], Sorting]

_ROLES = [*((role.label.capitalize(), role.value) for role in Role), ("Leave out", None)]
_HEADINGS = ("File", "Segments", "Role", "Name", "Language", "Document")
_FILE, _COUNT, _ROLE, _NAME, _LANGUAGE, _DOCUMENT = range(len(_HEADINGS))
_FEW = 8  # rows, which are all shown at once
_ROW_ORDER = (Role.SOURCE, Role.REFERENCE, Role.SYSTEM)


def _title(languages: Languages) -> str:
    return f"{locales().get(languages.source)} → {languages.title}" if languages.source else languages.title


def _proposed_vendor(placement: Placement) -> str:
    return placement.vendor or placement.heading or placement.stem


def _plain_table(name: str) -> QTableWidget:
    table = QTableWidget()
    table.setAccessibleName(name)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setTabKeyNavigation(False)
    table.setTextElideMode(Qt.TextElideMode.ElideLeft)
    table.setWordWrap(False)
    return table


class FilesDialog(Dialog):
    """`sort` places the files again after one has been read otherwise. Loaded ones stay in their language."""

    def __init__(
        self, sorting: Sorting, sort: Sort, view_state: ViewState, parent: QWidget, *, are_loaded: bool = False
    ) -> None:
        super().__init__(parent, "Which is what?", "Compare")
        self._choices, self._sort, self._are_loaded = Choices(sorting), sort, are_loaded
        self._jobs, self._colours = view_state.document.jobs, view_state.colours
        self.rows: list[Placement] = []
        self.table = _plain_table("Files and their columns")
        self.table.setColumnCount(len(_HEADINGS))
        self.table.setHorizontalHeaderLabels(_HEADINGS)
        self.table.horizontalHeader().setSectionResizeMode(_FILE, QHeaderView.ResizeMode.Stretch)
        for place, width in ((_COUNT, 85), (_ROLE, 115), (_NAME, 150), (_LANGUAGE, 185), (_DOCUMENT, 140)):
            self.table.setColumnWidth(place, width)
        self.table.verticalHeader().hide()
        self.table.setShowGrid(False)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.currentCellChanged.connect(self._present)
        self.matrix = _plain_table("Vendors by languages")
        self.matrix.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.matrix.horizontalHeader().setMinimumSectionSize(150)
        self.preview = FilePreview(self._colours)
        self.preview.options_changed.connect(self._read_otherwise)
        views = {"This file": self.preview, "Where all files go": card(self.matrix)}
        self._tabs, pages = tabs("Views of the files", views)
        self.doubt, self.problem = label(wrap=True, is_bold=True), label(wrap=True)
        self.every = QCheckBox()
        self.every.toggled.connect(lambda: self._list(self._current))
        buttons = row(self.every, self.problem, self._cancel, self.ok, grow=self.problem, spacing=10)
        about = label("The reference is the translation that you trust. Each vendor is scored against it.", wrap=True)
        self.setLayout(
            layout := column(about, card(self.table), self.doubt, self._tabs, pages, buttons, margin=14, spacing=8)
        )
        layout.setStretch(1, 2)
        layout.setStretch(4, 3)
        self.fit(1100, 680)
        self.finished.connect(lambda: self._jobs.drop("preview"))
        self._list(None)

    @property
    def sorting(self) -> Sorting:
        return self._choices.sorting()

    @property
    def _current(self) -> Placement:
        return self.rows[max(self.table.currentRow(), 0)]

    def _pairs(self) -> list[Languages]:
        own = (each.languages for each in self._choices.rows if each.role is not Role.SOURCE)
        return sorted(
            {each for each in (*self._choices.open_pairs, *own) if each.target}, key=lambda each: pair_name(each, ())
        )

    def _rows_to_show(self) -> list[Placement]:
        """Returns the doubted files alone where there are many, until the user asks for all."""
        everything = self._choices.rows
        paths = {each.path for each in everything}
        doubted = {each.path for each in everything if each.is_asked_about}
        is_narrowed = bool(doubted) and len(everything) > _FEW and doubted != paths
        self.every.setText(f"Show all {counted(len(paths), 'file')}")
        self.every.setVisible(is_narrowed)
        if is_narrowed and not self.every.isChecked():
            return [each for each in everything if each.path in doubted]
        return everything

    def _languages(self) -> list[Languages]:
        pairs = self._pairs()
        taken = {each.target for each in pairs}
        others = [Languages(code) for code in locales() if len(code) == 2 and code not in taken]
        return [*pairs, *sorted(others, key=_title)]

    def _list(self, current: Placement | None) -> None:
        self.rows, languages = self._rows_to_show(), self._languages()
        texts = (*self._choices.loaded, *self._choices.rows)
        documents = list(dict.fromkeys(each.document for each in texts if each.is_translation))
        self.table.setColumnHidden(_LANGUAGE, self._are_loaded)
        self.table.setColumnHidden(_DOCUMENT, self._are_loaded or len(documents) < 2)
        self.table.blockSignals(True)
        self.table.setRowCount(0)
        self.table.setRowCount(len(self.rows))
        for line, placement in enumerate(self.rows):
            self._fill(line, placement, languages, documents)
        if current not in self.rows:
            wanted = (each for each in self.rows if (each.path == current.path if current else each.is_asked_about))
            current = next(wanted, self.rows[0])
        self.table.setCurrentCell(self.rows.index(current), _FILE)
        self.table.blockSignals(False)
        self.table.scrollToItem(self.table.currentItem())
        self._present()

    def _fill(self, line: int, placement: Placement, languages: list[Languages], documents: list[str]) -> None:
        title = placement.title
        count = f"{len(placement.segments):,}" if placement.column else "not read"
        for place, text in ((_FILE, visible(title)), (_COUNT, count)):
            self.table.setItem(line, place, item := QTableWidgetItem(text))
            item.setToolTip(tooltip(str(placement.path), placement.doubt or placement.question))
            if placement.doubt or placement.question:
                item.setBackground(QColor(self._colours.warning))
        if not placement.column:
            return
        own = [placement.languages] if placement.languages.target and placement.languages not in languages else []
        unset = UNKNOWN if placement.languages.target else placement.languages
        languages = [unset, *own, *languages]
        role, name = choice(f"Role of {title}", _ROLES, placement.role), line_edit(f"Name of {title}")
        name.setText(_proposed_vendor(placement))
        name.setCursorPosition(0)
        language = choice(f"Language of {title}", [(_title(each), None) for each in languages])
        language.setCurrentIndex(languages.index(placement.languages))
        document = choice(
            f"Document of {title}", [(visible(each) or "(the first)", each) for each in documents], placement.document
        )
        for place, widget in ((_ROLE, role), (_NAME, name), (_LANGUAGE, language), (_DOCUMENT, document)):
            self.table.setCellWidget(line, place, widget)

        def fit_to_role() -> None:
            name.setEnabled(placement.role is Role.SYSTEM)
            name.setText(name.text() if placement.role is Role.SYSTEM and name.isModified() else placement.name)
            language.setEnabled(placement.role in _ROW_ORDER)
            language.setItemText(0, "All languages" if placement.role is Role.SOURCE else "As the text shows")
            document.setEnabled(placement.is_translation)

        def assign(_: object) -> None:
            new_role = Role(role.currentData()) if role.currentData() else None
            vendor = " ".join(name.text().split()) if name.isEnabled() else _proposed_vendor(placement)
            self._choices.put(
                placement, new_role, vendor, languages[language.currentIndex()], document.currentData() or ""
            )
            if name.isEnabled() != (new_role is Role.SYSTEM) or new_role is not Role.SYSTEM:
                fit_to_role()
            self.table.setCurrentCell(line, self.table.currentColumn())
            self._present()

        fit_to_role()
        name.textEdited.connect(assign)
        for box in (role, language, document):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.currentIndexChanged.connect(assign)

    def _cell(self, placements: list[Placement]) -> QTableWidgetItem:
        new = [each for each in placements if not each.is_loaded]
        names = ", ".join(each.path.name for each in new) if len(new) < 3 else counted(len(new), "file")
        item = QTableWidgetItem(visible(names) or ("open already" if placements else "–"))
        item.setToolTip(tooltip(*(f"{each.title} {each.error or each.doubt}" for each in new[:20])))
        item.setForeground(QColor(self._colours.ink if new else self._colours.muted))
        if new and all(each.error for each in new):
            item.setText(f"{item.text()} cannot be read")
            item.setForeground(QColor(self._colours.bad))
        elif any(each.doubt for each in new):
            item.setText(f"{item.text()} ?")
            item.setBackground(QColor(self._colours.warning))
        return item

    def _present_matrix(self, sorting: Sorting) -> None:
        pairs, cells = self._pairs() or [UNKNOWN], defaultdict[tuple[str, Languages], list[Placement]](list)
        placements = [each for each in (*sorting.loaded, *sorting.placements) if each.role in _ROW_ORDER]
        placements.sort(key=lambda each: (_ROW_ORDER.index(each.role or Role.SYSTEM), each.name.casefold()))
        for placement in placements:
            serves_all = placement.role is Role.SOURCE and not placement.languages.target
            for pair in pairs if serves_all else [placement.languages]:
                cells[placement.name, pair].append(placement)
        names = list(dict.fromkeys(each.name for each in placements))
        self.matrix.setRowCount(len(names))
        self.matrix.setColumnCount(len(pairs))
        self.matrix.setVerticalHeaderLabels(names)
        self.matrix.setHorizontalHeaderLabels(list(map(_title, pairs)))
        for line, name in enumerate(names):
            for place, pair in enumerate(pairs):
                self.matrix.setItem(line, place, self._cell(cells[name, pair]))
        self._tabs.setVisible(
            not self._are_loaded and (len(pairs) > 1 or len({each.document for each in placements}) > 1)
        )

    def _problem(self) -> str:
        used = [each for each in self._choices.rows if each.column and each.role]
        if not used and not self._are_loaded:
            return "Give at least one file a role."
        lost = next((each for each in used if each.is_translation and not each.languages.target), None)
        if lost and self._pairs() and not self._are_loaded:
            return f"Choose the language of {lost.title}."
        if nameless := next((each for each in used if not each.name), None):
            return f"Name the vendor of {nameless.title}."
        sources = Counter((each.path, each.sheet, each.languages) for each in used if each.role is Role.SOURCE)
        return "Only one column of a file can be the source." if max(sources.values(), default=0) > 1 else ""

    def _present(self) -> None:
        current = self._current
        file, texts = self._choices.file_of(current)
        self.preview.present(file, texts)
        said = next(
            (each.doubt or each.question for each in (current, *texts) if each.doubt or each.question), current.remark
        )
        show_text(self.doubt, visible(said))
        self._present_matrix(self.sorting)
        self.problem.setText(problem := self._problem())
        self.ok.setEnabled(not problem)

    def _read_otherwise(self, file: Incoming, options: ReadOptions) -> None:
        files = list(self._choices.files)

        def work(job: Job) -> Sorting:
            # An XLIFF of several languages is several of them.
            places = [place for place, each in enumerate(files) if each.given is file.given]
            files[places[0] : places[-1] + 1] = read_incoming([replace(file.given, options=options)], job.progress)
            return self._sort(files, job.progress)

        self.ok.setEnabled(False)
        self._jobs.start("preview", work, partial(self._adopt, self._current))

    def _adopt(self, current: Placement, sorting: Sorting) -> None:
        self._choices = self._choices.carried_to(sorting)
        self._list(current)
