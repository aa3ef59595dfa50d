"""The main window, which only assembles: a top bar, the workspace in front, and the features."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QHelpEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from vcexplorer.core.registry import collect
from vcexplorer.model.folders import settings
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.view import WHOLE_SCREEN
from vcexplorer.ui.class_picker import ClassPicker
from vcexplorer.ui.menus import Menus
from vcexplorer.ui.shatter.commands import install_commands
from vcexplorer.ui.status import Status
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import Choices
from vcexplorer.ui.widgets.governed import Governed
from vcexplorer.ui.widgets.layouts import column, holding, lay_out, row
from vcexplorer.ui.widgets.tab_order import move_focus
from vcexplorer.ui.widgets.workspace import Workspace
from vcexplorer.ui.widgets.zooms import recall_zooms

# Each is built when first needed, from `WORKSPACE` in ui/NAME/workspace.py.
WORKSPACES = {
    "shatter": "Which labellings of these points can the class produce, and why not the rest?",
    "bounds": "How many examples does theory ask for?",
    "experiments": "How many does it really take?",
    "algorithms": "How does a learner find its hypothesis, step by step?",
}


class MainWindow(QMainWindow):
    closing = Signal(QCloseEvent)  # a feature may `ignore` the event to keep the window open
    closed = Signal()
    launched = Signal()  # a person has started the program, as opposed to an export or a test
    lesson_asked = Signal(object)
    narrowed = Signal()  # `panel_count` has changed
    arranging = Signal()  # the model has changed, and no card has been shown or refreshed yet
    presenting_changed = Signal()
    # Each comes with the widget under the pointer, which had no use of its own for the gesture.
    double_clicked = Signal(object)
    hovered = Signal(object, object)
    captioned = Signal(str)  # what the audience should read while the lesson panel is away

    def __init__(self, scene: Scene, *, hurried: bool = False) -> None:
        """In a hurry it builds only what the first scene shows, and leaves the rest to `complete`."""
        look.apply(dark=settings().value("dark") in (True, "true"))  # first, for the window to take its font
        super().__init__()
        self.setWindowTitle("vcexplorer")
        self.setMinimumSize(960, 560)
        self.model = Model(scene, self)
        self._only_for: Scene | None = scene
        self.model.changed.connect(self._complete_if_changed)
        self.menus = Menus(self)
        self.presenting = False
        # A change to or from full screen brings its size only later, and dressing twice is slow.
        self.coming_size: QSize | None = None
        self.beside = 0  # the width that a side panel takes, at scale 1
        self.filled = False  # one card has the whole workspace
        self.panel_count: int | None = None  # how many cards are shown, if a step shows only some
        self._workspaces: dict[str, Workspace] = {}
        self.pages = QStackedWidget()
        self.tabs = Choices("Workspace", {name: name.title() for name in WORKSPACES}, "tab")
        self.tabs.chosen.connect(self._choose_workspace)
        self.class_picker = ClassPicker(self.model)
        self._tools = row()
        self.extras = row()  # features' buttons, which a narrow window leaves to the menus
        self._extras = holding(self.extras)
        self.top_row = row(self.tabs, self._extras, None, self.class_picker, self._tools)
        self.top_bar = holding(self.top_row)
        self.middle = row((self.pages, 1))  # and put side panels here
        self.status = Status(self.model)
        self.rows = column(self.top_bar, (self.middle, 1), spacing=6, margins=(8, 2, 8, 8))
        self.rows.addWidget(self.status.notice)
        self.setCentralWidget(holding(self.rows))
        self._beside_menus = row(None, margins=(0, 1, 8, 0))
        self.menuBar().setLayout(self._beside_menus)
        self.take_back_progress()
        for part in (self.menuBar(), self.tabs, self._extras, self.class_picker, self.status):
            Restyler(part)
        # Esc goes to each of these in turn, until one has something to end.
        self.escapes: list[Callable[[], bool]] = [self.status.cancel_work]
        for number, (name, question) in enumerate(WORKSPACES.items(), 1):
            self.tabs.buttons[name].setToolTip(question)
            Governed(self.model, self.tabs.buttons[name], partial(self._why_closed, name))
            self.menus.add(
                "View", name.title(), partial(self.tabs.chosen.emit, name), f"Ctrl+{number}", group=0
            )
        self.menus.add("File", "&Quit", self.close, "Ctrl+Q", group=9)
        self.menus.add("Run", "&Play or pause", lambda: self.workspace.toggle_run(), "Ctrl+R", group=1)
        self.menus.add("Run", "&Step", lambda: self.workspace.step_run(), "Ctrl+.", group=1)
        self.menus.add("View", "Und&o the zoom", self._undo_zooms, "Ctrl+0", group=2)
        install_commands(self.model, self.menus)
        self.model.changed.connect(self._show_workspace)
        self.model.playback.resumed.connect(self._recall_zooms)
        self.model.store.returned.connect(self._recall_zooms)
        self.model.store.renewed.connect(self._recall_zooms)
        self._show_workspace()
        if not hurried:
            self.complete()
        self.workspace.setFocus()
        for install in collect("vcexplorer.ui.features", "install"):
            install(self)

    @property
    def workspace(self) -> Workspace:
        """The one in front."""
        return self.workspace_named(self.model.scene.view.workspace)

    def workspace_named(self, name: str) -> Workspace:
        if name not in self._workspaces:
            module = import_module(f"vcexplorer.ui.{name}.workspace")
            page = self._workspaces[name] = module.WORKSPACE(self.model)
            if self._only_for is None:
                page.complete()
            self.pages.addWidget(page)
            page.tools.hide()
            Restyler(page.tools)
            self._tools.addWidget(page.tools)
        return self._workspaces[name]

    def take_back_progress(self) -> None:
        """Put it where it covers nothing: beside the menus or, where those are the system's, the tabs."""
        if self.menuBar().isNativeMenuBar():
            self.top_row.insertWidget(self.top_row.indexOf(self.class_picker), self.status)
        else:
            self._beside_menus.addWidget(self.status)

    def complete(self) -> None:
        if self._only_for is not None:
            self._only_for = None
            self.class_picker.complete()
            for page in self._workspaces.values():
                page.complete()

    def _complete_if_changed(self) -> None:
        if self.model.scene is not self._only_for:
            self.complete()

    def _choose_workspace(self, name: str) -> None:
        leaving = name != self.model.scene.view.workspace and not self._why_closed(name)
        self.model.store.set_view(workspace=name, **(WHOLE_SCREEN if leaving else {}))

    def _recall_zooms(self) -> None:
        recall_zooms(self.pages, self.model.scene.view.zooms)

    def _undo_zooms(self) -> None:
        recall_zooms(self.workspace, ())
        if self.model.scene.view.workspace in ("shatter", "algorithms"):  # those that show the points
            self.model.store.set_view(box=None)

    def _why_closed(self, workspace: str) -> str:
        return "" if workspace == self.model.scene.view.workspace else self.model.tools.why_off("workspaces")

    def _show_workspace(self) -> None:
        page = self.workspace
        self.arranging.emit()
        if page is not self.pages.currentWidget():
            on_tabs = self.tabs.isAncestorOf(self.focusWidget())
            page.restyle()
            self.pages.setCurrentWidget(page)
            if not on_tabs:
                page.setFocus()
        view = self.model.scene.view
        self.tabs.show_value(view.workspace)
        self.class_picker.setVisible(page.uses_class and (view.offers("class") or view.offers("rule")))
        for each in self._workspaces.values():
            each.tools.setVisible(each is page and (view.offers("tools") or view.offers("learner")))

    def open_lesson(self, path: str | Path) -> None:
        """Open a lesson file in the side panel. A mistake in it is reported there, and nothing is raised."""
        self.lesson_asked.emit(Path(path))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() == Qt.Key.Key_Escape and any(end() for end in self.escapes))

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, forwards=next)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if widget := self.childAt(event.position().toPoint()):
            self.double_clicked.emit(widget)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (widget := self.childAt(event.pos())):
            self.hovered.emit(widget, event.globalPos())
        return super().event(event)

    def fit_type(self) -> None:
        """Type and lines grow with the window, so that a larger screen reads from further back."""
        size = self.coming_size or self.size()
        room = min(size.width() / 1280, size.height() / 680)
        scale = 1.3 if room >= 1.45 else 1.15 if room >= 1.22 else 1.0
        if self.presenting:
            # As large as leaves a workspace, or a card on its own, the least room in which it is clean.
            alone = self.filled and not self.beside and self.top_bar.isHidden()
            width, height = (760, 460) if alone else (900 + self.beside, 570)
            most = min(size.width() / width, size.height() / height)
            scale = max(scale, int(most * 20) / 20)
        rescaled = scale != look.scale
        look.apply(scale=scale)
        self._extras.setVisible(self.width() >= look.px(1200))
        if rescaled:
            lay_out()  # or the window would be painted once before its parts have settled, and once after

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.coming_size = None
        self.fit_type()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit(event)
        if event.isAccepted():
            self.model.playback.close()
            self.model.jobs.close()
            self.closed.emit()
