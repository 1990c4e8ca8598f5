"""The few controls that are always in reach."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from bleugui.gui.actions import keep_up
from bleugui.gui.menus.judge import JudgeMenu
from bleugui.gui.menus.settings import SettingsMenu
from bleugui.gui.menus.view import ALL_LANGUAGES
from bleugui.gui.view_state import Page, ViewState
from bleugui.gui.widgets.makers import button, literal, tooltip
from bleugui.gui.widgets.messages import MessageBars
from bleugui.gui.widgets.switcher import Switcher
from bleugui.presentation.colours import Colours
from bleugui.presentation.drawing import shortened
from bleugui.presentation.overview import pair_title
from bleugui.wording import counted

_SWITCH = QSize(36, 18)
_ROOMY = 1250  # the width that all of a tender's controls need


def _switch_icon(colours: Colours) -> QIcon:
    icon, scale = QIcon(), 3
    for state, track, x in ((QIcon.State.Off, colours.shade(0.5), 9), (QIcon.State.On, colours.accent, 23)):
        pixmap = QPixmap(_SWITCH * scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(track))
            painter.drawRoundedRect(QRectF(0, 0, 32, 18), 9, 9)
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(QPointF(x, 9), 7, 7)
        icon.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return icon


class Toolbar(QToolBar):
    def __init__(
        self,
        view_state: ViewState,
        languages: QMenu,
        settings: SettingsMenu,
        exports: QMenu,
        judge: JudgeMenu,
        messages: MessageBars,
    ) -> None:
        super().__init__("Toolbar")
        self._view_state, self._normalize = view_state, settings.normalize
        self._settings_menu, self._messages, document = settings, messages, view_state.document
        self._colours: Colours | None = None
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.setIconSize(_SWITCH)
        self.toggleViewAction().setVisible(False)
        self.pages = Switcher("Pages", [page.value for page in Page])
        self.pages.chosen.connect(lambda index: view_state.turn_to(list(Page)[index]))
        self.addWidget(self.pages)
        self.language = self._opens("Language pair", languages, "Which language pair is shown")
        self._language_place = self.actions()[-1]
        self.toggle = self._button("Normalize quotes")
        self._toggle_place = self.actions()[-1]
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.setStyleSheet("QToolButton { font-weight: bold; }")
        self.toggle.setDefaultAction(settings.normalize)
        settings.normalize.setIconVisibleInMenu(False)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self.notices = button("", messages.toggle_all, "notices", "Show or hide what you should know about these files")
        self._notices_place = self.addWidget(self.notices)
        self.settings = self._opens(
            "Settings", settings, "The tokenizer, the rules, the language and style, and the metrics"
        )
        self._opens("Export", exports, "Reports, lists for the vendors, corrected texts")
        self._settings_place, self._export_place = self.actions()[-2:]
        self._for_judge = [
            self.addWidget(button("Send to a judge…", judge.send.trigger)),
            self.addWidget(button("Stop judging", judge.stop.trigger, tip="Esc. Your scores are kept.")),
        ]
        keep_up(self._present, view_state.changed, view_state.turned, document.project_changed, messages.changed)

    def _button(self, name: str) -> QToolButton:
        own = QToolButton()
        own.setAccessibleName(name)
        own.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        own.setMinimumHeight(28)
        self.addWidget(own)
        return own

    def _opens(self, name: str, menu: QMenu, tip: str) -> QToolButton:
        own = self._button(name)
        own.setText(f"{name} ▾")
        own.setToolTip(tooltip(tip))
        own.setMenu(menu)
        own.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return own

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._present()

    def _present(self) -> None:
        view_state = self._view_state
        if self._colours != view_state.colours:
            self._colours = view_state.colours
            self._normalize.setIcon(_switch_icon(self._colours))
        self.toggle.setAccessibleName(self._normalize.text().replace("&", ""))
        for page, own in zip(Page, self.pages.buttons, strict=True):
            own.setVisible(page in view_state.pages)
        self.pages.show_chosen(list(Page).index(view_state.page))
        is_judging = view_state.page is Page.JUDGE
        for place in self._for_judge:
            place.setVisible(is_judging)
        # The Decision page always ranks normalized.
        self._toggle_place.setVisible(view_state.can_normalize and view_state.page not in (Page.JUDGE, Page.DECISION))
        count = self._messages.standing_count
        self.notices.setText(counted(count, "notice"))
        self._notices_place.setVisible(count > 0 and not is_judging)
        self._language_place.setVisible(len(view_state.document.project.pairs) > 1 and not is_judging)
        is_narrow = self.width() < _ROOMY and len(view_state.pages) > 3
        title = ALL_LANGUAGES if view_state.page is Page.DECISION else pair_title(view_state.document.pair)
        title = shortened(title.split("→")[-1].strip(), 100) if is_narrow else shortened(title, 200)
        self.language.setText(literal(f"{title} ▾"))
        self._normalize.setIconText("Normalize" if is_narrow else "")
        departures = shortened(", ".join(self._settings_menu.departures()), 120 if self.width() < _ROOMY else 200)
        self.settings.setText(literal(f"Settings: {departures} ▾"))
        # The menu bar has these two as well, so they give way in a narrow window.
        self._settings_place.setVisible(bool(departures) and not (is_judging or is_narrow))
        has_own_exports = view_state.page in (Page.DECISION, Page.CHANGES)
        self._export_place.setVisible(not (is_judging or is_narrow or has_own_exports))
