"""The menu of everything that changes a figure."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import itemgetter
from typing import Any

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from bleugui.checks.catalog import CHECKS
from bleugui.errors import BleuguiError
from bleugui.gui.actions import command, keep_up, show_if, submenu, switch
from bleugui.gui.dialogs.base import ask_text
from bleugui.gui.dialogs.contract import ask_for_contract
from bleugui.gui.dialogs.style import ask_for_style
from bleugui.gui.open_project import OpenProject
from bleugui.gui.view_state import ViewState
from bleugui.gui.widgets.makers import literal, tooltip
from bleugui.metrics.catalog import METRICS, find_metric
from bleugui.model.rules import BEYOND_QUOTES, EXTENDED, STANDARD, TYPOGRAPHY, Rule, name_rules
from bleugui.model.settings import DEFAULT_COMET_MODEL, Cleanup, Settings
from bleugui.model.style import Style
from bleugui.quotes.kinds import CHECK_ID
from bleugui.quotes.languages import accepted_styles
from bleugui.storage.house_styles import house_styles
from bleugui.wording import counted

_CHECK_KEYS = "1234567890ABCDEFGHIJ"
_PRESETS = (("&Standard", "S", STANDARD), ("&Extended", "E", EXTENDED), ("T&ypography", "Y", TYPOGRAPHY))
_RULES = {
    Rule.DOUBLE: "&Double marks:  „ “ ” « »",
    Rule.SINGLE: "S&ingle marks and apostrophes:  ‚ ‘ ’ ‹ ›",
    Rule.OTHER: "&Other marks:  「 」 『 』 ‟ ＂",
    Rule.TYPED: "&Typed stand-ins:  ,, '' << >> ` ´",
    Rule.ENTITIES: "E&ntities:  &&quot; &&#39;",
    Rule.SPACES: "S&paces just inside the marks",
    Rule.DASHES: "D&ashes:  – — −",
    Rule.ELLIPSES: "E&llipses:  …",
    Rule.WIDTH: "Full-&width forms:  ， ！ （ ） Ａ １",
}
_REPAIRS = {
    Cleanup.MOJIBAKE: "Undo &garbled letters:  â€œ",
    Cleanup.ENTITIES: "&Unescape entities:  &&quot;",
    Cleanup.INVISIBLE: "Remove &invisible characters, such as soft hyphens",
    Cleanup.NFC: "Store &accents with their letters (NFC)",
}
_TOKENIZERS = {
    "auto": "intl, or zh or char for scripts without spaces",
    "intl": "splits off all punctuation, guillemets too",
    "13a": "what vendors and papers mostly quote; gives other figures than intl",
    "zh": "Chinese",
    "char": "every character: Japanese, Thai",
    "none": "the text is already split into tokens",
    "ja-mecab": "Japanese words (MeCab)",
    "ko-mecab": "Korean words (MeCab)",
}


class _ChecksMenu(QMenu):
    """Switches the checks on and off. One that cannot run says why."""

    def __init__(self, document: OpenProject, window: QWidget) -> None:
        super().__init__("&Checks", window)
        self._document = document
        self._switches = {
            check: switch(self, "", f"F11, {key}", partial(self._switch, check.id), check.meaning, f"check_{check.id}")
            for key, check in zip(_CHECK_KEYS, (check for check in CHECKS if check.id != CHECK_ID), strict=False)
        }
        keep_up(self._describe, self.aboutToShow)
        keep_up(self._present, document.project_changed)

    def _switch(self, name: str, enabled: bool) -> None:
        self._document.include("checks_off", name, not enabled)

    def _describe(self) -> None:
        context = self._document.results.context if self._document.results else None
        for check, action in self._switches.items():
            obstacle = check.obstacle(context) if context else ""
            action.setText(literal(f"{check.label} (not run): {obstacle}" if obstacle else check.label))

    def _present(self) -> None:
        for check, action in self._switches.items():
            action.setChecked(check.id not in self._document.project.settings.checks_off)


class _StyleMenu(QMenu):
    def __init__(self, view_state: ViewState, window: QWidget) -> None:
        super().__init__("&Style", window)
        self._view_state, self._document = view_state, view_state.document
        ask = partial(ask_for_style, view_state, window)
        self._dialog = command(self, "&Language and house styles…", "Ctrl+Shift+L", ask, name="styles")
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        for action in self.actions():
            if action is not self._dialog:
                self.removeAction(action)
                action.deleteLater()
        self.addSeparator()
        results, chosen = self._view_state.results, self._document.pair.style
        language = results.language if results else self._document.pair.language
        styles: list[Style | None] = [None, *(accepted_styles(language) if language else ())]
        try:
            styles += house_styles()
        except BleuguiError as error:
            self._document.refused.emit(error, None)
        for style in styles if chosen in styles else [*styles, chosen]:
            text = literal(style.description) if style else "&Automatic"
            switch(self, text, "", partial(self._choose, style)).setChecked(style == chosen)

    def _choose(self, style: Style | None, _: bool) -> None:
        self._document.configure(style=style)


class SettingsMenu(QMenu):
    def __init__(self, view_state: ViewState, normalize: QAction, window: QWidget) -> None:
        super().__init__(window)
        self._view_state, self._document, self._window = view_state, view_state.document, window
        self._ticks: dict[QAction, Callable[[Mapping[str, Any]], bool]] = {}  # whether the project's choices tick it
        tip = "Score and show the text with straight quotes, and as the other rules say. The files are not changed."
        self.normalize = normalize
        normalize.setShortcut("Ctrl+T")
        normalize.setToolTip(tooltip(tip))
        self.addAction(normalize)
        self.setToolTipsVisible(True)
        self._rules, self._tokenizers, self._metrics = self._add_rules(), self._add_tokenizers(), self._add_metrics()
        self.addMenu(_ChecksMenu(self._document, window))
        cleanups = submenu(self, "Repair the &input")
        for number, (cleanup, text) in enumerate(_REPAIRS.items(), 1):
            self._member(cleanups, text, f"F9, {number}", "cleanups", cleanup, name=f"repair_{cleanup}")
        self._styles = _StyleMenu(view_state, window)
        self.addMenu(self._styles)
        ask = partial(ask_for_contract, self._document, window)
        command(self, "C&ontract…", "Alt+Shift+C", ask, "The pass mark and the weights", "contract")
        keep_up(self._present, self._document.project_changed, self._document.results_changed, view_state.turned)

    def _value(self, menu: QMenu, text: str, keys: str, setting: str, value: object, **about: str) -> QAction:
        """Add an entry that gives the setting this value."""
        action = command(menu, text, keys, partial(self._document.configure, **{setting: value}), **about)
        action.setCheckable(True)
        self._ticks[action] = lambda choices: choices[setting] == value
        return action

    def _member(self, menu: QMenu, text: str, keys: str, setting: str, member: object, **about: str) -> None:
        """Add an entry that puts this member into the setting, or takes it out."""
        action = switch(menu, text, keys, partial(self._document.include, setting, member), **about)
        self._ticks[action] = lambda choices: member in choices[setting]

    def _add_rules(self) -> QMenu:
        menu = submenu(self, "&Rules")
        for text, key, rules in _PRESETS:
            # Choosing the ticked one again changes no setting, but takes its tick away.
            self._value(menu, text, f"F3, {key}", "rules", rules).triggered.connect(self._present)
        for number, (rule, text) in enumerate(_RULES.items(), 1):
            if rule in (Rule.DOUBLE, Rule.DASHES):
                menu.addSeparator()
            self._member(menu, text, f"F3, {number}", "rules", rule, name=f"rule_{rule}")
        return menu

    def _add_tokenizers(self) -> QMenu:
        menu, group = submenu(self, "&Tokenizer"), QActionGroup(self)
        for number, (name, about) in enumerate(_TOKENIZERS.items(), 1):
            text = f"&{name}: {about}"
            group.addAction(self._value(menu, text, f"F4, {number}", "tokenize", name, name=f"tokenize_{name}"))
        menu.addSeparator()
        lowercase = switch(menu, "Ignore &letter case", "Ctrl+L", self._ignore_case, name="lowercase")
        self._ticks[lowercase] = itemgetter("lowercase")
        return menu

    def _add_metrics(self) -> QMenu:
        menu, group = submenu(self, "&Metric"), QActionGroup(self)
        for number, metric in enumerate(METRICS, 1):
            text = f"Rank by {metric.label} ({metric.needs})" if metric.needs else f"Rank by {metric.label}"
            keys, name = f"F7, {number}", f"rank_{metric.id}"
            group.addAction(self._value(menu, text, keys, "rank_by", metric.id, tip=metric.meaning, name=name))
        menu.addSeparator()
        for number, metric in enumerate(METRICS[1:], 2):
            text, keys = f"Also show {metric.label}", f"Shift+F7, {number}"
            self._member(menu, text, keys, "metrics", metric.id, tip=metric.meaning, name=f"show_{metric.id}")
        menu.addSeparator()
        command(menu, "COMET model by &name…", "F7, N", self._name_model)
        command(menu, "COMET model from a &checkpoint…", "F7, C", self._pick_checkpoint)
        return menu

    def _ignore_case(self, is_on: bool) -> None:
        self._document.configure(lowercase=is_on)

    def _use_model(self, model: str) -> None:
        # Leave to download one model is no leave to download another.
        self._document.configure(comet_model=model.strip() or DEFAULT_COMET_MODEL, comet_download=False)

    def _name_model(self) -> None:
        ask_text(self._window, "COMET model", self._document.project.settings.comet_model, self._use_model)

    def _pick_checkpoint(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "COMET checkpoint", "", "Checkpoint (*.ckpt)")[0]:
            self._use_model(name)

    def _present(self) -> None:
        results, pair, settings = self._document.results, self._document.pair, self._document.project.settings
        self.normalize.setText("&Normalize typography" if settings.rules & BEYOND_QUOTES else "&Normalize quotes")
        show_if(self._view_state.can_normalize, self.normalize, self._rules, self._tokenizers, self._metrics)
        choices = self._document.project.choices
        for action, is_ticked in self._ticks.items():
            action.setChecked(is_ticked(choices))
        is_automatic = pair.tokenize == "auto"
        tokenizer = f"{results.comparison.automatic_tokenizer} (auto)" if results and is_automatic else pair.tokenize
        style = results.style if results else pair.style
        self._rules.setTitle(f"&Rules: {name_rules(settings.rules)}")
        self._tokenizers.setTitle(f"&Tokenizer: {tokenizer}")
        self._metrics.setTitle(f"&Metric: {find_metric(settings.rank_by).label}")
        self._styles.setTitle(
            "Language and &style: " + literal(f"{style.label} {style.sample}" if style else "not set")
        )

    def departures(self) -> list[str]:
        """In a word or two each, the settings that are not the default."""
        settings, pair, usual = self._document.project.settings, self._document.pair, Settings()
        words = {
            pair.tokenize: pair.tokenize != "auto",
            "any case": settings.lowercase,
            f"{name_rules(settings.rules)} rules": settings.rules != usual.rules,
            find_metric(settings.rank_by).label: settings.rank_by != usual.rank_by,
            f"{counted(len(settings.checks_off), 'check')} off": bool(settings.checks_off),
            "repaired input": bool(settings.cleanups),
            pair.style.sample if pair.style else "": pair.style is not None,
        }
        return [text for text, departs in words.items() if departs]
