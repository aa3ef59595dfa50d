"""The Lessons menu and button, the clicker's keys, and the offer of a first lesson.

Nothing of the lessons themselves is loaded until one of these is used.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFrame, QMenu

from vcexplorer.model.folders import settings
from vcexplorer.ui.features.files import files_of
from vcexplorer.ui.theme import Restyler
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import row
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:
    from vcexplorer.model.study import Study
    from vcexplorer.ui.lessons.classroom import Classroom
    from vcexplorer.ui.lessons.recorder import Recorder
    from vcexplorer.ui.marking.window import MarkingWindow
    from vcexplorer.ui.practice.session import Practice


class Lessons(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.offer: QFrame | None = None
        self.button = button("Lessons", lambda: self.room.toggle(), "A course with checked tasks (Ctrl+L)")
        window.extras.insertWidget(0, self.button)
        window.lesson_asked.connect(lambda path: self.room.open(path))
        files_of(window).openers[".vcxa"] = lambda path: self.room.open(path)
        window.launched.connect(self._make_offer)
        self._conditions: list[tuple[Callable[[bool], None], Callable[[], object]]] = []
        add, study = self._add, lambda: self.study

        def tasks() -> object:
            return self.study and self.study.lesson.tasks

        def own() -> bool:
            return self.recorder.file.exists()

        add(0, "Show or hide the &lesson panel", lambda: self.room.toggle(), "Ctrl+L")
        add(0, "The &course", lambda: self.room.show_page("contents"))
        add(0, "Formula s&heet", lambda: self.room.panel.show_sheet())
        add(0, "P&ractice and mock exam", lambda: self.practice.show_record())
        add(0, "&Open a lesson…", lambda: self.room.browse())
        self._clicker = [
            window.menus.add("Lessons", "Reveal, then go on", self._forward, "PgDown", group=1),
            window.menus.add("Lessons", "Hide again, then go back", self._backward, "PgUp", group=1),
        ]
        add(1, "&Next step", lambda: self._turn(1), "Alt+Right", study)
        add(1, "Step &before", lambda: self._turn(-1), "Alt+Left", study)
        add(1, "Chec&k my answer", self._check, ["Ctrl+Return", "Ctrl+Enter"], study)
        add(2, "Save my &answers…", lambda: self.room.save_answers(), "", tasks)
        add(2, "Start this lesson a&fresh…", lambda: self.room.start_afresh(), "", study)
        add(2, "Close the lesson", lambda: self.room.close(), "", study)
        add(3, "Add this &view as a step", lambda: self.recorder.record(), "Ctrl+K")
        add(3, "Add it w&ith a title…", lambda: self.recorder.ask_title(), "Ctrl+Shift+K")
        add(
            3,
            "&Take back the last change to the steps",
            lambda: self.recorder.take_back(),
            "",
            lambda: self.recorder.added,
        )
        add(3, "&Play my lesson", lambda: self.room.open(self.recorder.file, 0), "", own)
        add(3, "A&rrange the steps…", lambda: self.recorder.arrange(), "", own)
        add(3, "&Edit my lesson in a text editor", lambda: self.recorder.edit(), "", own)
        add(3, "&Save my lesson as…", lambda: self.recorder.save_as(), "", own)
        self.lectures = QMenu("Ready &lectures", window)
        self.lectures.aboutToShow.connect(self._list_lectures)
        window.menus.place("Lessons", self.lectures.menuAction(), group=3)
        add(3, "Start from the sample &homework…", self._copy_sample)
        add(3, "Make the students' &copy…", self._hand_out)
        add(3, "&Mark homework…", lambda: self.marking.begin())
        window.menus.add("Help", "&Glossary", lambda: self.room.look_up(), "F2", group=0)
        window.menus.menus["Lessons"].aboutToShow.connect(self._enable)
        window.model.store.changed.connect(self._arm_clicker)
        window.presenting_changed.connect(self._arm_clicker)
        self._arm_clicker()

    @cached_property
    def room(self) -> "Classroom":
        from vcexplorer.ui.lessons.classroom import Classroom

        room = Classroom(self.window)
        room.changed.connect(self._follow)
        for signal in (room.changed, self.window.narrowed):
            signal.connect(lambda: room.panel.share(self.window))
        about = "New problems without end, your record by topic, and a mock exam"
        self.practice_entry = room.panel.contents.offer(
            "Practice", about, lambda: self.practice.show_record()
        )
        return room

    @cached_property
    def practice(self) -> "Practice":
        from vcexplorer.ui.practice.session import Practice

        return Practice(self.room)

    @cached_property
    def recorder(self) -> "Recorder":
        from vcexplorer.ui.lessons.recorder import Recorder

        return Recorder(self.room)

    @cached_property
    def marking(self) -> "MarkingWindow":
        from vcexplorer.ui.marking.window import MarkingWindow

        return MarkingWindow(self.room)

    @property
    def study(self) -> "Study | None":
        return self.room.study if "room" in vars(self) else None

    def _add(
        self,
        group: int,
        text: str,
        action: Callable[[], object],
        keys: str | list[str] = "",
        when: Callable[[], object] = lambda: True,
    ) -> None:
        entry = self.window.menus.add("Lessons", text, lambda: when() and action(), keys, group=group)
        self._conditions.append((entry.setEnabled, when))

    def _enable(self) -> None:
        for set_enabled, when in self._conditions:
            set_enabled(bool(when()))

    def _arm_clicker(self) -> None:
        """At other times these keys page through lists and move sliders."""
        for entry in self._clicker:
            entry.setEnabled(
                bool(self.study or self.window.presenting or self.window.model.scene.view.hidden)
            )

    def _follow(self) -> None:
        self._arm_clicker()
        self._enable()
        self.button.setVisible(self.room.panel.isHidden())
        self.button.setText("Show lesson" if self.study else "Lessons")
        self._withdraw_offer()

    def _turn(self, by: int) -> None:
        if self.study and 0 <= self.study.index + by < len(self.study.lesson.steps):
            self.study.go(self.study.index + by)

    def _check(self) -> None:
        if self.study:
            self.study.check()

    def _hand_out(self) -> None:
        from vcexplorer.ui.marking.handing_out import make_students_copy

        make_students_copy(self.room)

    def _list_lectures(self) -> None:
        from vcexplorer.lessons.course import LECTURES, lectures
        from vcexplorer.ui.marking.handing_out import copy_to_change

        self.lectures.clear()
        for name, path in lectures().items():
            self.lectures.addAction(LECTURES[name], partial(self.room.open, path, 0))
        self.lectures.addSeparator()
        copy = self.lectures.addAction("Save a &copy of the open lecture to change…")
        if (study := self.study) and study.path in lectures().values():
            copy.triggered.connect(lambda: copy_to_change(self.room, study.path, "Save a copy to change"))
        else:
            copy.setEnabled(False)

    def _copy_sample(self) -> None:
        from vcexplorer.lessons.course import sample_homework
        from vcexplorer.ui.marking.handing_out import copy_to_change

        copy_to_change(self.room, sample_homework(), "Save a sample homework to try and change")

    def _forward(self) -> None:
        self.study.forward() if self.study else self.window.model.store.set_view(hidden=False)

    def _backward(self) -> None:
        if self.study:
            self.study.backward()
        elif self.window.presenting:
            self.window.model.store.set_view(hidden=True)

    def _make_offer(self) -> None:
        if not settings().contains("welcomed") and "room" not in vars(self):
            self.offer = QFrame()
            self.offer.setObjectName("floating")
            Restyler(self.offer)
            start = button("Start the first lesson", self._start, kind="primary")
            text = label(
                "New to learning theory? A course of short lessons sets up each scene and checks your work."
            )
            decline = button("No thanks", self._withdraw_offer)
            self.offer.setLayout(row((text, 1), start, decline, margins=(12, 4, 6, 4)))
            text.setMinimumWidth(1)
            self.window.rows.addWidget(self.offer)
            self.window.presenting_changed.connect(self._withdraw_offer)

    def _start(self) -> None:
        from vcexplorer.lessons.course import course

        self.room.open(course()[0])

    def _withdraw_offer(self) -> None:
        if self.offer:
            settings().setValue("welcomed", True)
            self.offer.hide()
            self.offer.deleteLater()
            self.offer = None


def lessons_of(window: MainWindow) -> Lessons:
    found = window.findChild(Lessons)
    assert found
    return found


def install(window: MainWindow) -> None:
    Lessons(window)
