"""The style chooser, with a preview and the user's house styles."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QWidget

from bleugui.checks.repair import repair_alone
from bleugui.errors import BleuguiError
from bleugui.gui.dialogs.base import Dialog, open_dialog
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import STRETCH, button, choice, column, framed, label, line_edit, offer, row
from bleugui.locales import locales
from bleugui.model.style import APOSTROPHES, SPACE_NAMES, Style
from bleugui.progress import SILENT
from bleugui.quotes.habits import choose_style, unguided_habits
from bleugui.quotes.languages import STRAIGHT, accepted_styles, built_in_styles
from bleugui.storage.house_styles import forget_house_style, house_styles, keep_house_style

_PREVIEW = "She said, \"It's the 'blue' one.\""


class StyleDialog(Dialog):
    def __init__(self, view_state: ViewState, parent: QWidget, reason: str = "") -> None:
        super().__init__(parent, "Language and style", "Use this style")
        self._results, pair = view_state.results, view_state.document.pair
        # By name alone, so that typing "French" finds French before French (Algeria).
        by_name = sorted(locales().items(), key=lambda locale: locale[1])
        named = [(f"{name} – {code}", code) for code, name in by_name if code != "und"]
        current = self._results.comparison.language if self._results else pair.language
        self.languages = choice("The language of the translations", [("Not set", None), *named], current)
        self.languages.setMaxVisibleItems(18)
        self.list = QListWidget()
        self.list.setAccessibleName("Styles")
        self._styles: list[Style | None] = []
        self._house: list[Style] = []
        self.preview, self.problem = label(wrap=True), label(wrap=True)
        self.preview.setStyleSheet("font-size: 13pt;")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumHeight(90)
        self.name = line_edit("The name of the house style", "Such as the client's name")
        self.parts = {part: choice(f"House style: {part}") for part in ("outer", "nested", "space", "apostrophe")}
        form = QFormLayout()
        fields: list[QWidget] = [self.name, *self.parts.values()]
        for title, field in zip(("&Name", "&Quotation", "Ne&sted", "&Inside", "A&postrophe"), fields, strict=True):
            form.addRow(title, field)
        self._delete = button("Delete", self._forget)
        house = column(
            label("Define a house style", "muted"),
            form,
            row(self._delete, STRETCH, button("Save as house style", self._keep)),
        )
        lists = column(label("Language of the translations", "muted"), self.languages, self.list)
        why = [label(reason, wrap=True)] if reason else []
        preview = framed(column(self.preview, margin=8))
        self.lay_out(*why, row(lists, column(house, STRETCH), spacing=18), preview, self.problem, spacing=6)
        self.resize(760, 480)
        self.languages.currentIndexChanged.connect(lambda: self._fill(None))
        self.list.currentRowChanged.connect(self._show_chosen)
        for box in self.parts.values():
            box.currentIndexChanged.connect(lambda: self._show_preview(self._drafted()))
        self._fill(pair.style)

    @property
    def language(self) -> str | None:
        code: str | None = self.languages.currentData()
        return code

    @property
    def style_chosen(self) -> Style | None:
        """What the preview shows: a change to the marks counts even if it was not kept as a house style."""
        listed, drafted = self._styles[self.list.currentRow()], self._drafted()
        shown = listed or self._automatic() or STRAIGHT
        return listed if all(getattr(shown, part) == getattr(drafted, part) for part in self.parts) else drafted

    def _automatic(self) -> Style | None:
        if (results := self._results) is None:
            return choose_style(None, self.language, [])
        outputs = unguided_habits(results.corpus, results.comparison.cache, SILENT)
        return choose_style(None, self.language, results.habits or [], outputs)

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except BleuguiError as error:
            self.problem.setText(str(error))
            return False
        return True

    def _fill(self, chosen: Style | None) -> None:
        self.problem.clear()
        self._attempt(lambda: setattr(self, "_house", house_styles()))
        styles = [*(accepted_styles(self.language) if self.language else ()), STRAIGHT, *self._house]
        self._styles = [None, *styles, *([chosen] if chosen and chosen not in styles else [])]
        automatic = self._automatic()
        self.list.clear()
        self.list.addItem(f"Automatic: {automatic.description if automatic else 'pairing and consistency only'}")
        self.list.addItems([style.description for style in self._styles if style])
        self.list.setCurrentRow(self._styles.index(chosen))

    def _show_chosen(self, place: int) -> None:
        if place < 0:
            return
        style = self._styles[place] or self._automatic() or STRAIGHT
        pairs = dict.fromkeys(pair for known in (*built_in_styles(), style) for pair in (known.outer, known.nested))
        options: dict[str, list[tuple[str, str]]] = {
            **{level: [("…".join(pair), pair) for pair in sorted(pairs)] for level in ("outer", "nested")},
            "space": [(name.capitalize(), space) for space, name in SPACE_NAMES.items()],
            "apostrophe": [(f"it{mark}s" if mark else "Not checked", mark) for mark in APOSTROPHES],
        }
        for part, box in self.parts.items():
            offer(box, options[part], getattr(style, part))
        self.name.setText(style.name if style in self._house else "")
        self._delete.setEnabled(style in self._house)
        self._show_preview(style)

    def _drafted(self) -> Style:
        name = self.name.text().strip() or "Custom"
        return Style(name, name, **{part: box.currentData() for part, box in self.parts.items()})

    def _show_preview(self, style: Style) -> None:
        texts, results = [_PREVIEW], self._results
        for reference in results.corpus.references[:1] if results else ():
            usage = results.usages.get(reference.key) if results else None
            rows: list[int] = usage.has_quotes.nonzero()[0][:50].tolist() if usage else []
            texts += [text for place in rows if len(text := reference.segments[place]) < 90][:1]
        self.preview.setText("\n".join(repair_alone([text], style).text.segments[0] for text in texts))

    def _keep(self) -> None:
        style = replace(self._drafted(), name=self.name.text().strip())
        if self._attempt(lambda: keep_house_style(style)):
            self._fill(style)

    def _forget(self) -> None:
        style = self._styles[self.list.currentRow()]
        if style and self._attempt(lambda: forget_house_style(style.name)):
            self._fill(None)


def ask_for_style(view_state: ViewState, parent: QWidget, reason: str = "", then: Callable[[], object] = bool) -> None:
    """`reason` says why the user is asked. `then` follows if they choose a language or a style."""
    dialog = StyleDialog(view_state, parent, reason)

    def accepted() -> None:
        view_state.document.configure(language=dialog.language, style=dialog.style_chosen)
        if dialog.language or dialog.style_chosen:
            then()

    open_dialog(dialog, accepted)
