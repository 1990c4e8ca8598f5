"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from bleugui.alignment.documents import by_document
from bleugui.files import EXAMPLES
from bleugui.gui.actions import command, keep_up, show_if, submenu
from bleugui.gui.controllers.opener import Opener
from bleugui.gui.controllers.saver import Saver
from bleugui.gui.controllers.watcher import Watcher
from bleugui.gui.main_window import MainWindow
from bleugui.gui.open_project import OpenProject
from bleugui.gui.preferences import recent_title
from bleugui.gui.widgets.makers import literal
from bleugui.model.column import Role


class FileMenu(QMenu):
    def __init__(
        self, opener: Opener, saver: Saver, watcher: Watcher, document: OpenProject, window: MainWindow
    ) -> None:
        super().__init__(window)
        self._opener, self._document, self._preferences = opener, document, window.preferences
        new = command(self, "&New comparison", "Ctrl+N", opener.start_afresh, name="new")
        command(self, "Open a save&d comparison…", "Ctrl+Shift+J", opener.choose_saved, name="open")
        save = command(self, "&Save", "Ctrl+S", saver.save, name="save")
        save_as = command(self, "Sa&ve as…", "Ctrl+Shift+S", partial(saver.save, ask=True), name="save_as")
        self.addSeparator()
        command(self, "&Add files…", "Ctrl+O", opener.choose_files, name="add_files")
        command(self, "Add a &folder…", "Ctrl+Shift+O", opener.choose_folder)
        command(self, "Add a &reference…", "Ctrl+Shift+R", partial(opener.choose_files, Role.REFERENCE))
        command(self, "Add the s&ource…", "Ctrl+Shift+I", partial(opener.choose_files, Role.SOURCE))
        command(self, "Add a g&lossary…", "Ctrl+Shift+F7", opener.choose_glossary, name="add_glossary")
        command(self, "&Paste text or cells…", "Ctrl+V", opener.paste, name="paste")
        revise = command(self, "Roles and &encodings…", "Ctrl+Shift+G", opener.corrector.revise, name="revise")
        self._for_files = new, save, save_as, revise, command(self, "Read the files a&gain", "F5", watcher.reload_all)
        self._removal = submenu(self, "Re&move a vendor or a document")
        self._removal.aboutToShow.connect(self._list_removable)
        self.addSeparator()
        self._recent = submenu(self, "Re&cent comparisons")
        self._recent.aboutToShow.connect(self._list_recent)
        examples = submenu(self, "E&xamples")
        for number, (name, about) in enumerate(EXAMPLES.items(), 1):
            command(examples, about, f"Ctrl+Shift+F{number}", partial(opener.open_example, name))
        self.addSeparator()
        command(self, "&Quit", "Ctrl+Q", window.close, name="quit")
        keep_up(self._present, document.project_changed)

    def _present(self) -> None:
        project = self._document.project
        show_if(project.columns, *self._for_files)
        has_vendors = sum(len(pair.deliveries) + len(pair.refused) for pair in project.pairs) > 1
        show_if(has_vendors or len(by_document(project.pair.columns)) > 1, self._removal)

    def _remove_document(self, key: str, name: str) -> None:
        self._document.collecting.emit()
        self._document.change(f"removing {name}", lambda pair: pair.without_document(key))

    def _list_removable(self) -> None:
        """A vendor goes from every language, also where its file was refused. A document goes from the one shown."""
        self._removal.clear()
        vendors = []
        for pair in self._document.project.pairs:
            vendors += [*(each.vendor for each in pair.deliveries), *pair.refused]
        for vendor in dict.fromkeys(vendors):
            command(self._removal, literal(vendor), "", partial(self._document.remove_vendor, vendor))
        self._removal.addSeparator()
        documents = by_document(self._document.pair.columns)
        for key, columns in documents.items() if len(documents) > 1 else ():
            name = key or columns[0].file_name
            command(self._removal, literal(name), "", partial(self._remove_document, key, name))

    def _list_recent(self) -> None:
        self._recent.clear()
        for number, entry in enumerate(self._preferences.recent(), 1):
            title = f"&{number} {literal(recent_title(entry))}"
            command(self._recent, title, "", partial(self._opener.open_recent, entry))
        if self._recent.isEmpty():
            self._recent.addAction("None yet").setEnabled(False)
