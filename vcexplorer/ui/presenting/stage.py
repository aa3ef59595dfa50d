"""Full screen. A slim bar, with a caption for the audience, takes the place of the menus and tools."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from vcexplorer.core.words import sentence
from vcexplorer.model.folders import settings
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.presenting.clicker import Clicker
from vcexplorer.ui.theme import Restyler
from vcexplorer.ui.widgets.controls import button, toggle
from vcexplorer.ui.widgets.layouts import row
from vcexplorer.ui.widgets.text import Line
from vcexplorer.ui.window import MainWindow

_LONGEST_RULE = 48  # characters that fit in a heading


def subject_of(scene: Scene) -> str:
    """What a scene is about, which for most is its class."""
    subject: str = scene.view.workspace
    if subject == "shatter" or (subject == "bounds" and scene.bounds.source == "class"):
        chosen = scene.chosen_class
        if not chosen.family:  # a typed rule is its own name, and keeps its letters
            return rule if len(rule := " ".join(chosen.id.split())) <= _LONGEST_RULE else "A typed rule"
        subject = chosen.name_for(scene.inputs)
    elif subject == "experiments":
        subject = scene.experiments.setup().experiment.title
    elif subject == "algorithms":
        subject = scene.algorithms.chosen.title
    return sentence(subject).removesuffix(".")


class Stage(QWidget):
    def __init__(self, window: MainWindow, caption: str, toggle_answers: Callable[[], None]) -> None:
        super().__init__()
        Restyler(self)
        self.main, self._caption = window, caption
        self._state, self._size = Qt.WindowState.WindowNoState, window.size()
        self._home: tuple[QScreen, QRect] | None = None  # where the window was, if it has left its screen
        self.clicker = Clicker(window)
        self.caption = Line("large")
        self.answers = button("Hide answers", toggle_answers, "Page Up hides, and Page Down reveals", "quiet")
        self.controls = toggle("Controls", self._toggle_controls, "Show the workspaces and their tools")
        leave = button("Exit", self.toggle, "Stop presenting (Esc)", "quiet")
        self._row = row(
            (self.caption, 1), self.answers, self.controls, leave, spacing=6, margins=(4, 2, 0, 0)
        )
        self.setLayout(self._row)
        self.hide()
        window.rows.insertWidget(0, self)
        window.captioned.connect(self._set_caption)
        window.model.changed.connect(self._follow)

    def toggle(self) -> None:
        window, on = self.main, not self.main.presenting
        self._dress(on)
        if on:
            self._state = window.windowState() & ~Qt.WindowState.WindowFullScreen
            self._size = window.size()
            screen = _remembered_screen() or window.screen()
            window.coming_size = screen.size()
            if screen is not window.screen():
                self._home = window.screen(), window.normalGeometry()
                self._move(screen, QRect(screen.geometry().topLeft(), self._size.boundedTo(screen.size())))
            window.setWindowState(self._state | Qt.WindowState.WindowFullScreen)
        else:
            window.coming_size = self._size
            self._go_home()
            window.setWindowState(self._state)
        self._announce()

    def present_on(self, screen: QScreen) -> None:
        """F5 goes there from now on, whenever that screen is connected."""
        settings().setValue("projector", screen.name())
        if self.main.presenting:
            self.toggle()
        self.toggle()

    def follow_system(self) -> None:
        """The system's own button or key has taken the window into full screen, or out of it."""
        self._dress(on := self.main.isFullScreen())
        if on:
            self._state = self.main.windowState() & ~Qt.WindowState.WindowFullScreen
            self._size = self.main.normalGeometry().size()
        else:
            self._go_home()
        self._announce()

    def _move(self, screen: QScreen, place: QRect) -> None:
        self.main.setWindowState(Qt.WindowState.WindowNoState)
        self.main.setScreen(screen)
        self.main.setGeometry(place)

    def _go_home(self) -> None:
        home, self._home = self._home, None
        if home and home[0] in QGuiApplication.screens():
            self._move(*home)

    def _dress(self, on: bool) -> None:
        self.main.presenting = on
        self.main.status.dismiss()
        self._row.insertWidget(1, self.main.status) if on else self.main.take_back_progress()
        self.setVisible(on)
        self.main.menuBar().setHidden(on)
        self.controls.setChecked(False)
        self._show_controls()
        self._follow()

    def _announce(self) -> None:
        self.main.presenting_changed.emit()
        self.main.fit_type()

    def _show_controls(self) -> None:
        self.main.top_bar.setVisible(self.controls.isChecked() or not self.main.presenting)

    def _toggle_controls(self) -> None:
        self._show_controls()
        self.main.fit_type()

    def _set_caption(self, text: str) -> None:
        self._caption = text
        self._follow()

    def _follow(self) -> None:
        if self.main.presenting:
            scene = self.main.model.scene
            self.answers.setText("Reveal" if scene.view.hidden else "Hide answers")
            # A page of reading does not show its scene, whose title may give a vote's answer away.
            subject = "" if scene.view.panels == () else subject_of(scene)
            caption = self._caption or subject
            self.caption.show_text("", caption, "" if subject.lower() in caption.lower() else f"·  {subject}")


def _remembered_screen() -> QScreen | None:
    name = settings().value("projector")
    return next((screen for screen in QGuiApplication.screens() if screen.name() == name), None)
