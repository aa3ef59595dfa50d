"""Choosing each action, in one of two windows that share the program's folder as two running copies do."""

import random
from collections import deque
from pathlib import Path

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    Qt,
)
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
)

from tests.walk.checks import Ledger, check_layout, check_verdicts, lessons_of
from tests.walk.errands import Errands
from vcexplorer.model.collector import collect_if_due
from vcexplorer.scene.opening import read_scene
from vcexplorer.ui.features.files import files_of
from vcexplorer.ui.marking.window import MarkingWindow

SIZES = [(1280, 720), (1280, 640), (1366, 768), (1920, 1080), (960, 560)]
# How often each action is taken. The first group works in a dialog too.
ANYWHERE = {"press_button": 24, "choose": 10, "type_number": 7, "press_key": 12, "click_cell": 4, "pause": 3}
ANYWHERE |= {"click_card": 14, "drag_on_card": 6, "drag_slider": 5, "scroll": 3, "drag_point": 8}
IN_THE_WINDOW = {"use_menu": 12, "double_click": 0.5, "write_words": 1, "check_layout": 4, "resize": 0.5}
IN_THE_WINDOW |= {"save_and_open": 0.5, "relaunch": 0.1, "change_copy": 1, "check_answers": 1}
IN_THE_WINDOW |= {"write_rule": 2, "try_a_class": 2, "load_points": 2, "open_table": 1, "visit": 6}
IN_THE_WINDOW |= {"open_lesson": 1, "answer_task": 5, "practise": 0.5, "play": 0.4, "mark": 0.3}
IN_THE_WINDOW |= {"present": 0.4, "go_home": 0.7}
ANSWERING = {*ANYWHERE, "use_menu", "double_click", "write_words", "answer_task"}


class Walker(Errands):
    def __init__(self, make_window, folder, seed):
        self.make_window, self.folder, self.rng = make_window, Path(folder), random.Random(seed)
        self.ledger, self.done = Ledger(), deque(maxlen=6)
        self.windows = [make_window(), make_window()]  # the one in use comes first
        self._show_only_the_first()

    def _show_only_the_first(self):
        """Unlike real copies, these share one size of type, and on screen they would fight over it."""
        self.windows[1].hide()
        self.window.show()
        self.window.fit_type()

    @property
    def window(self):
        return self.windows[0]

    @property
    def front(self):
        marking = self.window.findChild(MarkingWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)
        own = marking if marking and marking.isVisible() else self.window
        return QApplication.activeModalWidget() or own

    @property
    def where(self):
        scene, size = self.window.model.scene, self.window.size().toTuple()
        points = f"{len(scene.points)} points with {scene.inputs} inputs"
        return f"{scene.view.workspace}, {scene.hypothesis_class[:80]}, {points}, {size}"

    @property
    def on_screen(self):
        lessons = lessons_of(self.window)
        pages = [self.front, *([lessons.room.guest or lessons.room.page] if "room" in vars(lessons) else [])]
        cards = [card.key for card in self.window.workspace.cards() if card.isVisible()]
        scene = self.window.model.scene
        chosen = {"experiments": scene.experiments.setup().experiment, "algorithms": scene.algorithms.chosen}
        cards += [chosen[scene.view.workspace].id] if scene.view.workspace in chosen else []
        return cards + [type(page).__name__ for page in pages if page]

    def step(self):
        actions = ANYWHERE | (IN_THE_WINDOW if self.front is self.window else {"leave": 8})
        self.doing = action = self.rng.choices(list(actions), list(actions.values()))[0]
        getattr(self, action)()
        QApplication.processEvents()
        self.answer_dialogs()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        collect_if_due()
        self.ledger.watch(self.window, action in ANSWERING)
        check_verdicts(self.window)
        self.done.append(self.doing)

    def check_layout(self):
        check_layout(self.window)

    def check_answers(self):
        self.ledger.check(self.windows)

    def resize(self):
        self.window.resize(*self.rng.choice(SIZES))

    def save_and_open(self):
        files, path = files_of(self.window), self.folder / "walk.vcx"
        files.document.save(path)
        assert read_scene(path) == self.window.model.store.own_scene
        files.open(path)

    def change_copy(self):
        self.ledger.check(self.windows)
        self.windows.reverse()
        self._show_only_the_first()

    def relaunch(self):
        if self.window.close():
            self.windows[0] = self.make_window()
            files_of(self.window).recover(resume=True)

    def leave(self):
        front = self.front
        front.accept() if isinstance(front, QDialog) and self.rng.random() < 0.3 else front.close()

    def answer_dialogs(self):
        for _ in range(4):
            if popup := QApplication.activePopupWidget():
                entries = [a for a in popup.actions() if a.isEnabled()] if isinstance(popup, QMenu) else []
                if entries:
                    self.rng.choice(entries).trigger()
                popup.close()
            for dialog in QApplication.topLevelWidgets():
                if isinstance(dialog, QDialog) and dialog.isVisible():
                    if isinstance(dialog, QFileDialog):
                        self.name_file(dialog)
                    elif not dialog.isModal():
                        dialog.close()
        if not self.front.isActiveWindow():
            self.front.activateWindow()

    def name_file(self, dialog):
        """Save under a new name, or open anything that the walk has written."""
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        path = self.folder / str(self.rng.getrandbits(40))
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif not saving:
            path = self.rng.choice([self.homework, *sorted(filter(Path.is_file, self.folder.iterdir()))])
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
