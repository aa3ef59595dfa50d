"""Full screen, hidden answers, one card at a time, and the dark theme."""

import sys
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu

from vcexplorer.model.folders import settings
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.governed import govern
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:
    from vcexplorer.ui.presenting.spotlight import Spotlight
    from vcexplorer.ui.presenting.stage import Stage

_PRESENT_KEYS = ["F5", "F11", "Shift+F5", "Ctrl+Shift+Return"]
if sys.platform == "darwin":  # the menu shows the first, and macOS keeps F5 and F11 for itself
    _PRESENT_KEYS.reverse()


class Presenting(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.model, menus = window, window.model, window.menus
        self.caption = ""
        menus.add("View", "&Present", lambda: self.stage.toggle(), _PRESENT_KEYS, group=6)
        self.screens = QMenu("Present &on", window)
        menus.place("View", self.screens.menuAction(), group=6)
        menus.menus["View"].aboutToShow.connect(self._offer_screens)
        self.screens.menuAction().setVisible(False)
        window.installEventFilter(self)
        self.hiding = menus.add("View", "&Hide the answers", self.toggle_answers, "Ctrl+Shift+H", group=6)
        menus.add(
            "View",
            "Fill the window with this panel",
            lambda: self.spotlight.toggle(),
            "Ctrl+Shift+F",
            group=6,
        )
        self.cards = QMenu("Fill the &window with", window)
        self.cards.aboutToShow.connect(lambda: self.spotlight.offer(self.cards))
        menus.place("View", self.cards.menuAction(), group=6)
        self.darkness = menus.add("View", "&Dark theme", self.toggle_theme, "Ctrl+D", group=7)
        self.hiding.setCheckable(True)
        self.darkness.setCheckable(True)
        self.darkness.setChecked(look.dark)
        # Each shows only while there is something to undo, so that the first screen stays simple.
        self.reveal = button("Reveal", self.toggle_answers, "Show the hidden answers (Page Down)")
        self.unfill = button(
            "All panels", lambda: self.model.store.set_view(filled=""), "Show every panel again (Esc)"
        )
        govern(self.model, "reveal", self.reveal)
        window.extras.addWidget(self.reveal)
        window.extras.addWidget(self.unfill)
        window.captioned.connect(self._keep_caption)
        window.double_clicked.connect(lambda widget: self.spotlight.toggle(widget))
        window.escapes.append(self._escape)
        window.arranging.connect(self._narrow)
        self.model.changed.connect(self._follow)
        self._follow()

    @cached_property
    def stage(self) -> "Stage":
        from vcexplorer.ui.presenting.stage import Stage

        return Stage(self.window, self.caption, self.toggle_answers)

    @cached_property
    def spotlight(self) -> "Spotlight":
        from vcexplorer.ui.presenting.spotlight import Spotlight

        return Spotlight(self.window)

    def toggle_answers(self) -> None:
        self.model.store.set_view(hidden=not self.model.scene.view.hidden)
        self.hiding.setChecked(self.model.scene.view.hidden)  # a lesson may have refused

    def toggle_theme(self) -> None:
        look.apply(dark=not look.dark)
        settings().setValue("dark", look.dark)

    def _keep_caption(self, text: str) -> None:
        self.caption = text

    def _narrow(self) -> None:
        """Choose a step's cards before the others have spent time on its scene."""
        view = self.model.scene.view
        if not view.filled and (view.panels is not None or self.window.workspace.chosen.lifted):
            self.spotlight.follow()

    def _follow(self) -> None:
        view = self.model.scene.view
        self.hiding.setChecked(view.hidden)
        self.reveal.setVisible(
            view.hidden and not (view.panels is not None and self.model.tools.why_off("reveal"))
        )
        if view.filled or view.panels is not None or view.controls is not None or "spotlight" in vars(self):
            self.spotlight.follow()
        self.unfill.setVisible(bool(view.filled and self.spotlight.card))

    def _offer_screens(self) -> None:
        self.screens.clear()
        for number, screen in enumerate(screens := QGuiApplication.screens(), 1):
            name = "This screen" if screen is self.window.screen() else f"Screen {number}"
            text = f"{name}: {screen.name()}, {screen.size().width()} × {screen.size().height()}"
            self.screens.addAction(text.replace("&", "&&"), partial(self._present_on, screen))
        self.screens.menuAction().setVisible(len(screens) > 1)

    def _present_on(self, screen: QScreen) -> None:
        self.stage.present_on(screen)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and event.spontaneous():
            window = self.window
            if window.isFullScreen() != window.presenting and not window.isMinimized():
                self.stage.follow_system()
        return False

    def _escape(self) -> bool:
        if self.model.scene.view.filled and self.spotlight.card:
            self.model.store.set_view(filled="")
        elif self.window.presenting:
            self.stage.toggle()
        else:
            return False
        return True


def install(window: MainWindow) -> None:
    Presenting(window)
