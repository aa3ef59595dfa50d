"""Opening and closing lessons in the window."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMessageBox, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import later
from vcexplorer.core.words import quoted
from vcexplorer.lessons.answer_files import SUFFIX, Answers
from vcexplorer.lessons.course import course
from vcexplorer.lessons.generated import for_student
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.lessons.reader import read_lesson
from vcexplorer.model.folders import settings
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.study import Study
from vcexplorer.ui.file_dialog import ask_to_open
from vcexplorer.ui.lessons.answers import answers_and_lesson, restore_answers, save_answers
from vcexplorer.ui.lessons.contents import progress_in, recent_lessons, remember_lesson
from vcexplorer.ui.lessons.name_bar import as_remembered, remember_name
from vcexplorer.ui.lessons.panel import WIDTH, LessonPanel
from vcexplorer.ui.lessons.step_page import StepPage
from vcexplorer.ui.theme import set_up_dialog
from vcexplorer.ui.window import MainWindow


class Classroom(QObject):
    changed = Signal()  # a lesson or the panel has opened or closed

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.model = window, window.model
        self.study: Study | None = None
        self.page: StepPage | None = None
        self.guest: QWidget | None = None  # a page that stands in place of a lesson's
        self._guest_left: Callable[[], object] = lambda: None
        self.panel = LessonPanel()
        self.panel.hide()
        window.middle.insertWidget(0, self.panel)
        self.panel.tabs.chosen.connect(self.show_page)
        self.panel.dismiss.clicked.connect(self.close)
        self.panel.contents.chosen.connect(self.open)
        self.panel.contents.browsing.connect(self.browse)
        about = "Claim a VC dimension, and defend it against the program"
        self.game_entry = self.panel.contents.offer("The shattering game", about, self.model.game_asked.emit)
        self.notebooks = Notebooks()
        self._waiting: Answers | None = None  # opened, and waiting for their lesson
        self._warned = False  # that work could not be kept
        # An editor may empty a file before it writes, so a change is given a moment to finish.
        self._watcher, self._rereading = QFileSystemWatcher(self), QTimer(self, singleShot=True, interval=150)
        self._watcher.fileChanged.connect(lambda _: self._rereading.start())
        self._rereading.timeout.connect(self._reread)
        self._watched: Path | None = None
        self.model.store.returned.connect(self._returned)
        window.presenting_changed.connect(self._present)
        window.closing.connect(self._closing)

    # The panel

    def show_page(self, name: str, problem: str = "", *, shown: bool = True) -> None:
        panel, own = self.panel, self.guest or self.page
        page = {"step": own, "glossary": panel.glossary}.get(name) or panel.contents
        if page is panel.contents:
            if self.study:
                self.study.save()
            panel.contents.refresh(problem)
            self._list_progress()
        elif page is panel.glossary:
            panel.glossary.refresh()
        panel.pages.setCurrentWidget(page)
        panel.tabs.buttons["step"].setVisible(own is not None)
        panel.tabs.show_value("contents" if page is panel.contents else name)
        self._show_panel(shown)
        if page is not self.page:
            page.setFocus()

    def host(self, make: Callable[[], QWidget], tab: str, left: Callable[[], object]) -> None:
        """End any lesson, and show a new page in its place. `left` is called when that page is closed."""
        self.model.jobs.drop("lesson")
        self._watch(None)
        self._end()
        self.guest, self._guest_left = make(), left
        self.panel.pages.addWidget(self.guest)
        self.panel.tabs.buttons["step"].setText(tab)
        self.show_page("step")

    def _list_progress(self) -> None:
        notebooks = self.notebooks.snapshot()
        if notebooks.unwritten or notebooks.folder.is_dir():
            job = progress_in([*recent_lessons(), *course()], notebooks)
            self.model.jobs.start("progress", job, self.panel.contents.show_progress)

    def toggle(self) -> None:
        self.show_page("step") if self.panel.isHidden() else self._show_panel(False)

    def look_up(self, term: str = "") -> None:
        self.panel.glossary.search.setText(term)
        self.show_page("glossary")

    def _show_panel(self, shown: bool) -> None:
        self.panel.setVisible(shown)
        self.panel.header.setHidden(self.window.presenting and self.panel.pages.currentWidget() is self.page)
        self.window.beside = WIDTH * shown
        self.window.rows.activate()  # the workspace takes its new width before the type changes
        self.window.fit_type()
        self._caption()
        self.changed.emit()

    def _caption(self) -> None:
        study = self.study if self.panel.isHidden() else None
        count = f"{study.index + 1}/{len(study.lesson.steps)}" if study else ""
        self.window.captioned.emit(f"{count}   {study.step.title}" if study else "")

    def _present(self) -> None:
        if self.study and self.page:
            self.study.presenting = self.window.presenting
            with self.page.text_set_once():
                # What was solved in rehearsal is a question again, but a scene in use stays as it is.
                if self.study.step.task:
                    self.study.go(self.study.index)
                else:
                    self.study.turned.emit()
                self._show_lesson()
            self.study.changed.emit()

    def _show_lesson(self) -> None:
        """A lesson of scenes alone leaves the whole screen to them."""
        assert self.study
        wordy = any(step.text or step.task for step in self.study.lesson.steps)
        self.show_page("step", shown=wordy or not self.window.presenting)

    # Opening and closing

    def browse(self) -> None:
        ask_to_open(self.window, ["Lessons (*.toml)"], self.open)

    def open(self, path: Path, index: int | None = None) -> None:
        """Open a lesson, or a file of answers in its lesson."""
        path = path.absolute()
        if path.suffix.lower() == SUFFIX:
            self._open_answers(path)
            return
        self._watch(None if path in course() else path)
        self.model.jobs.start(
            "lesson",
            later(lambda: as_remembered(read_lesson(path))),
            lambda lesson: self._begin(path, lesson, index),
            on_error=lambda problem: self.show_page("contents", f"This lesson cannot be opened.\n{problem}"),
        )

    def _open_answers(self, path: Path) -> None:
        known = [*([self.study.path] if self.study else []), *recent_lessons(), *course()]

        def found(result: tuple[Answers, Path | None]) -> None:
            self._waiting, lesson = result
            if lesson:
                self.open(lesson)
            else:
                title = quoted(result[0].lesson)
                self.show_page("contents", f"These answers are to {title}. Open that lesson to see them.")

        self.model.jobs.start(
            "lesson",
            later(lambda: answers_and_lesson(path, known)),
            found,
            on_error=lambda problem: self.model.notice.emit(f"Not opened. {problem}."),
        )

    def _restore_answers(self) -> None:
        if self.study and self._waiting and self._waiting.fit(self.study.lesson):
            file, self._waiting = self._waiting, None
            restore_answers(self.study, file)

    def _begin(self, path: Path, lesson: Lesson, index: int | None) -> None:
        if self._waiting and self._waiting.student and self._waiting.fit(lesson):
            lesson = for_student(lesson, self._waiting.student)
            remember_name(lesson, lesson.student)
        if self.study and (self.study.path, self.study.lesson, index) == (path, lesson, None):
            self._show_lesson()
            self._restore_answers()
            return
        if self.study and self.study.path == path and index is None:
            index = self.study.index
        if path not in course():
            remember_lesson(path)
        last_word = (
            "Save answers…" if lesson.homework else "Next lesson" if path in course()[:-1] else "Finish"
        )
        page = self._seat(path, lesson, last_word, self._finish)
        study = page.study
        if page.name_bar:
            page.name_bar.named.connect(self._named)
            study.turned.connect(page.name_bar.enter)  # a name counts though Enter was not pressed
        study.resume() if index is None else study.go(min(index, len(lesson.steps) - 1))
        self._restore_answers()
        study.review()
        self.window.workspace.setFocus()

    def take(self, path: Path, lesson: Lesson, last_word: str, finish: Callable[[], object]) -> StepPage:
        """Open a lesson that has no file and asks for no name. Its last button calls `finish`."""
        self._watch(None)
        page = self._seat(path, lesson, last_word, finish)
        if page.name_bar:
            page.name_bar.hide()
            page.name_bar = None
        page.study.resume()
        return page

    def _seat(self, path: Path, lesson: Lesson, last_word: str, finish: Callable[[], object]) -> StepPage:
        self._end()
        settings().setValue("welcomed", True)
        self.study = study = Study(self.model, path, lesson, self.notebooks)
        study.presenting = self.window.presenting
        study.turned.connect(self._caption)
        self.page = page = StepPage(study, last_word)
        page.looked_up.connect(self.look_up)
        page.finished.connect(finish)
        self.panel.pages.addWidget(page)
        self._show_lesson()
        return page

    def _named(self, name: str) -> None:
        if study := self.study:
            remember_name(study.lesson, name)
            # Later, since the page that sent the name is about to be replaced.
            QTimer.singleShot(0, self, self._take_name)

    def _take_name(self) -> None:
        if self.study and (lesson := as_remembered(self.study.lesson)) is not self.study.lesson:
            self._begin(self.study.path, lesson, None)

    def save_answers(self) -> None:
        if self.page and self.page.name_bar:
            self.page.name_bar.enter()
            self._take_name()
        if self.study:
            save_answers(self.window, self.study)

    def _finish(self) -> None:
        assert self.study
        if self.study.lesson.homework:
            self.save_answers()
        elif self.study.path in (lessons := course())[:-1]:
            self.open(lessons[lessons.index(self.study.path) + 1])
        else:
            self.show_page("contents")

    def close(self) -> None:
        self.model.jobs.drop("lesson")
        self._watch(None)
        self._end()
        self.model.store.go_home()
        self._show_panel(False)

    def _returned(self) -> None:
        if self.study or self.guest:
            self.close()

    def _end(self) -> None:
        self.panel.tabs.buttons["step"].setText("Lesson")
        if guest := self.guest:
            self.guest = None
            self._guest_left()
            self.panel.pages.removeWidget(guest)
            guest.deleteLater()
        if self.study and self.page:
            self.page.retire()
            self.panel.pages.removeWidget(self.page)
            self.study.end()
        self.study = self.page = None

    def _closing(self, event: QCloseEvent) -> None:
        if self.study:
            self.study.save()
        elif self.notebooks.unwritten:
            with suppress(OSError, Refusal), self.notebooks.locked():
                self.notebooks.flush()
        if self.notebooks.unwritten and not self._warned:
            self._warned = True
            self.model.notice.emit(
                "Your work on a lesson could not be kept. Save its answers, or close again to lose it."
            )
            event.ignore()

    def start_afresh(self) -> None:
        question = "Forget your edits and answers in every step of this lesson?"
        box = QMessageBox(QMessageBox.Icon.Question, "", question, parent=self.window)
        set_up_dialog(box, "Start afresh")
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        if self.study:
            box.addButton("Forget them", QMessageBox.ButtonRole.DestructiveRole).clicked.connect(
                self.study.start_afresh
            )
            box.open()

    def _watch(self, path: Path | None) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        self._watched = path
        if path and path.is_file():
            self._watcher.addPath(str(path))

    def _reread(self) -> None:
        if "lesson" in self.model.jobs.tasks:
            self._rereading.start()
        elif self._watched and self._watched.is_file():
            self.open(self._watched)
