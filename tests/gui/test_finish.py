"""Accessibility, and what happens after an unexpected error."""

import sys
from itertools import combinations, permutations

import numpy as np
import pytest
from PySide6.QtGui import QAccessible, QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTabBar,
    QTextEdit,
    QWidget,
)

from bleugui.gui.view_state import Page
from bleugui.presentation.colours import DARK, LIGHT, mix
from bleugui.quotes.marks import Family


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def ngrams(first, second):
    darker, lighter = sorted(linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05 for colour in (first, second))
    return lighter / darker


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_enough_contrast(colours):
    for ink in (colours.ink, colours.muted, colours.accent, colours.good, colours.bad):
        for ground in (colours.surface, colours.backdrop, colours.selected, colours.warning):
            assert ngrams(ink, ground) >= 4.5, (ink, ground)
    for fill in (
        *map(colours.family, Family),
        *map(colours.match, range(1, 5)),
        colours.bar,
        mix(colours.surface, colours.accent, 0.42),
    ):
        assert ngrams(colours.ink, fill) >= 4.5, fill
    assert all(ngrams(LIGHT.family_ink(family), LIGHT.surface) >= 4.5 for family in Family)


# How linear RGB looks without red or without green cones, after Viénot, Brettel and Mollon (1999).
DICHROMATS = {
    "protanopia": [[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]],
}


def lab(rgb):
    x, y, z = np.cbrt(
        np.clip([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]] @ rgb, 0.009, 1)
    )
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", DICHROMATS)
def test_families_stay_apart_for_colour_blind_users(colours, vision):
    seen = {family: lab(np.array(DICHROMATS[vision]) @ linear(colours.family(family))) for family in Family}
    assert [pair for pair in combinations(Family, 2) if np.linalg.norm(seen[pair[0]] - seen[pair[1]]) < 10] == []


def test_controls_have_names(loaded):
    kinds, controls = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTabBar, QTextEdit), set()
    loaded.select(1, "Straight")
    for page in Page:
        loaded.turn_to(page)
        controls |= {
            each for each in loaded.window.findChildren(QWidget) if isinstance(each, kinds) and each.isVisible()
        }
    unnamed = [
        c
        for c in controls
        if not (c.accessibleName() or isinstance(c, QHeaderView) or (isinstance(c, QAbstractButton) and c.text()))
    ]
    assert len(controls) > 35
    assert [each for each in unnamed if each.isEnabled() and each.focusPolicy().value] == []


def test_a_screen_reader_hears_what_a_button_says_now(loaded):
    view = loaded.view("Faulty marks")
    [button] = [each for each in view.findChildren(QAbstractButton) if each.text().startswith("Fix all in ")]
    assert QAccessible.queryAccessibleInterface(button).text(QAccessible.Text.Name) == button.text()


def test_figures_have_tooltips(loaded):
    model = loaded.table("scoreboard").model()
    assert all(len(model.index(0, place).data(3)) > 50 for place in range(model.columnCount()))


def commands_in(menu):
    for action in menu.actions():
        if action.menu():
            yield from commands_in(action.menu())
        elif not action.isSeparator():
            yield action


def test_every_action_is_in_a_menu_and_has_a_shortcut(loaded):
    listed = set(commands_in(loaded.window.menuBar()))
    assert len(listed) > 100
    assert sorted(action.text() for action in listed if not action.shortcuts()) == []
    others = set(loaded.window.findChildren(QAction)) - listed
    titles = {"", *(menu.title() for menu in loaded.window.findChildren(QMenu)), *(each.text() for each in listed)}
    assert [each.text() for each in others if each.isVisible() and each.text() not in titles] == []


def test_no_shortcut_is_another_or_its_beginning(loaded):
    keys = [(key, action.text()) for action in loaded.window.findChildren(QAction) for key in action.shortcuts()]
    keys += [(QKeySequence.mnemonic(menu.text()), menu.text()) for menu in loaded.window.menuBar().actions()]
    assert len(keys) > 100
    assert [name for key, name in keys if not key.toString()] == []
    apart = QKeySequence.SequenceMatch.NoMatch
    assert [(a, b) for (key, a), (other, b) in permutations(keys, 2) if key.matches(other) != apart] == []


@pytest.mark.parametrize(("name", "words"), [("about", "About bleugui"), ("guide", "Quick guide")])
def test_help(app, name, words):
    app.trigger(name)
    assert app.dialog.windowTitle() == words or sys.platform == "darwin"
    assert not app.window.windowIcon().pixmap(32).isNull()


def test_an_unexpected_error_is_shown_and_logged_and_the_work_is_kept(loaded, monkeypatch, caplog, home):
    loaded.click_cell("scoreboard", "Straight", "Findings")
    loaded.trigger("fix_sentence")
    monkeypatch.setattr("bleugui.metrics.base.count_sides", lambda *_: 1 / 0)
    loaded.trigger("tokenize_char")
    assert "Your work is still here" in loaded.messages
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    assert "Straight (edited)" in loaded.sentences[0]
    assert loaded.window.contents.autosave.path.exists()
    caplog.clear()
