"""The menu of everything that changes a figure."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from bleugui.gui.lens import Lens
from bleugui.gui.menus.commands import command, option, submenu, switch
from bleugui.gui.menus.metrics import MetricsMenu
from bleugui.gui.menus.style import StyleMenu
from bleugui.gui.widgets import tooltip
from bleugui.quotes.normalize import EXTENDED, STANDARD, Rule
from bleugui.readers.repairs import Repair

_RULES = {
    Rule.DOUBLE: "&Double marks:  „ “ ” « »",
    Rule.SINGLE: "S&ingle marks and apostrophes:  ‚ ‘ ’ ‹ ›",
    Rule.OTHER: "&Other marks:  「 」 『 』 ‟ ＂",
    Rule.TYPED: "&Typed stand-ins:  ,, '' << >> ` ´",
    Rule.ENTITIES: "E&ntities:  &&quot; &&#39;",
    Rule.SPACES: "S&paces just inside the marks",
}
_REPAIRS = {
    Repair.MOJIBAKE: "Undo &garbled letters:  â€œ",
    Repair.ENTITIES: "&Unescape entities:  &&quot;",
    Repair.NFC: "Store &accents with their letters (NFC)",
}
_TOKENIZERS = {
    "auto": "intl, or zh or char for scripts without spaces",
    "intl": "splits off all punctuation, guillemets too",
    "13a": "what vendors and papers mostly quote; gives other figures than intl",
    "zh": "Chinese",
    "char": "every character: Japanese, Thai",
    "none": "the text is already split into tokens",
    "ja-mecab": "Japanese words (needs an extra)",
    "ko-mecab": "Korean words (needs an extra)",
}


class SettingsMenu(QMenu):
    def __init__(self, lens: Lens, normalize: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session = lens.session
        tip = "Score and show the text with every quotation mark made straight. The files are not changed."
        self.normalize = normalize
        normalize.setShortcut("Ctrl+T")
        normalize.setToolTip(tooltip(tip))
        self.addAction(normalize)
        self.setToolTipsVisible(True)
        self.rules = submenu(self, "&Rules")
        self._presets = {
            STANDARD: command(self.rules, "&Standard", "F3, S", partial(session.configure, rules=STANDARD)),
            EXTENDED: command(self.rules, "&Extended", "F3, E", partial(session.configure, rules=EXTENDED)),
        }
        for action in self._presets.values():
            action.setCheckable(True)
            action.triggered.connect(self._present)
        self.rules.addSeparator()
        self._switches = {
            rule: switch(self.rules, text, f"F3, {number}", partial(self._switch, rule), name=f"rule_{rule}")
            for number, (rule, text) in enumerate(_RULES.items(), 1)
        }

        self.tokenizers = submenu(self, "&Tokenizer")
        group = QActionGroup(self)
        self._tokenizers = {
            name: option(
                group,
                command(
                    self.tokenizers,
                    f"&{name}: {about}",
                    f"F4, {number}",
                    partial(session.configure, tokenize=name),
                    name=f"tokenize_{name}",
                ),
            )
            for number, (name, about) in enumerate(_TOKENIZERS.items(), 1)
        }
        self.tokenizers.addSeparator()
        self._lowercase = switch(
            self.tokenizers,
            "Ignore &letter case",
            "Ctrl+L",
            lambda on: session.configure(lowercase=on),
            name="lowercase",
        )
        self.metrics = MetricsMenu(session, parent)
        self.addMenu(self.metrics)
        repairs = submenu(self, "Repair the &input")
        self._repairs = {
            repair: switch(repairs, text, f"F9, {number}", partial(self._repair, repair), name=f"repair_{repair}")
            for number, (repair, text) in enumerate(_REPAIRS.items(), 1)
        }
        self.styles = StyleMenu(lens, parent)
        self.addMenu(self.styles)
        session.project_changed.connect(self._present)
        self._present()

    def _switch(self, rule: Rule, enabled: bool) -> None:
        rules = self._session.project.settings.rules
        self._session.configure(rules=rules | {rule} if enabled else rules - {rule})

    def _repair(self, repair: Repair, enabled: bool) -> None:
        repairs = self._session.project.settings.repairs
        self._session.configure(repairs=repairs | {repair} if enabled else repairs - {repair})

    def _present(self) -> None:
        settings = self._session.project.settings
        for rules, action in self._presets.items():
            action.setChecked(rules == settings.rules)
        for rule, action in self._switches.items():
            action.setChecked(rule in settings.rules)
        self._tokenizers[settings.tokenize].setChecked(True)
        for repair, action in self._repairs.items():
            action.setChecked(repair in settings.repairs)
        self._lowercase.setChecked(settings.lowercase)
