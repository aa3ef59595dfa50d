"""The window in which a folder of answers is marked."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from vcexplorer.api.check import marking
from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import listed, plural, sentence
from vcexplorer.lessons.homework import Script
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.lessons.mark_sheet import spreadsheet
from vcexplorer.model.folders import settings
from vcexplorer.model.marking import MarkBook
from vcexplorer.model.saving import cause, reporting, save_bytes
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.spreadsheet import csv_bytes
from vcexplorer.ui.file_dialog import ask_for_folder, ask_to_open, ask_to_save, with_suffix
from vcexplorer.ui.marking.detail import Detail
from vcexplorer.ui.marking.table import MarkTable
from vcexplorer.ui.region import local_decimal_mark
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.tables import table_view

if TYPE_CHECKING:
    from vcexplorer.ui.lessons.classroom import Classroom

_LEGEND = "✓ right    ◐ partly right    ✗ wrong    – no answer    ? waits for your mark    * marked by you"
_WELCOME = (
    "Choose your own copy of the homework, which has the key in it, "
    "and then the folder that holds the students' files of answers."
)


class MarkingWindow(QWidget):
    def __init__(self, room: "Classroom") -> None:
        super().__init__(room.window, Qt.WindowType.Window)
        Restyler(self)
        self.setWindowTitle("Mark homework")
        self.room = room
        self.book: MarkBook | None = None
        self._history = room.model.store.new_history()  # of a student's scene in the main window
        self._paths = {part: str(settings().value(f"marking/{part}", "")) for part in ("lesson", "folder")}
        ask_lesson = partial(ask_to_open, self, ["Lessons (*.toml)"], partial(self.choose, "lesson"))
        ask_folder = partial(ask_for_folder, self, "The folder of answers", partial(self.choose, "folder"))
        self.lesson_button = button("", ask_lesson, "Your own copy of the homework, with its key")
        self.folder_button = button("", ask_folder, "The folder of the students' files of answers")
        self.next = button("Next to mark", self.go_to_next, "Go to an answer that waits for your mark")
        self.save = button("Save the marks…", self._ask_to_save, "Write a file for a spreadsheet", "primary")
        self.summary, self.detail = label(_WELCOME, wrap=True), Detail()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.model = self.detail.model
        self.detail.setFixedWidth(look.px(350))
        self.detail.wanted.connect(self._show_in_main_window)
        self.detail.marked.connect(self.go_to_next)
        self.table = table_view("Students by tasks")
        self.table.horizontalHeader().setMinimumSectionSize(look.px(76))
        self.table.verticalHeader().setDefaultSectionSize(look.px(28))
        self.table.activated.connect(lambda _: self._type_mark())
        left = column((self.table, 1), label(_LEGEND, "small", wrap=True), spacing=5)
        self.body = holding(row((left, 1), self.detail, spacing=14))
        top = row(self.lesson_button, self.folder_button, None, self.next, self.save)
        self.setLayout(layout := column(top, self.summary, (self.body, 1)))
        layout.setContentsMargins(12, 10, 12, 10)
        self.resize(room.window.size() * 0.96)
        self._show_book(None)
        room.window.closed.connect(self._end)

    def _end(self) -> None:
        self.close()
        self.model.jobs.close()

    def begin(self) -> None:
        """Come on screen, and mark again whatever was marked last."""
        self.show()
        self.raise_()
        self.activateWindow()
        self._mark()

    def choose(self, part: str, path: Path) -> None:
        self._paths[part] = str(path)
        settings().setValue(f"marking/{part}", str(path))
        self._mark()

    def _mark(self) -> None:
        lesson, folder = self._paths.values()
        for control, name, path in (
            (self.lesson_button, "Homework", lesson),
            (self.folder_button, "Answers", folder),
        ):
            shown = f"{name}: {Path(path).name[:32]}" if path else f"Choose the {name.lower()}…"
            control.setText(shown.replace("&", "&&"))
        self._show_book(None)
        if lesson and folder:
            self.summary.setText("Marking…")
            self.model.jobs.start(
                "marking",
                marking(lesson, folder),
                lambda found: self._marked(Path(lesson), *found),
                on_error=self._failed,
            )

    def _failed(self, problem: str) -> None:
        self.summary.setText(f"Nothing was marked. {problem.rstrip('.')}.\n\n{_WELCOME}")

    def _marked(self, path: Path, lesson: Lesson, scripts: list[Script]) -> None:
        try:
            self._show_book(MarkBook(path, lesson, scripts))
        except (OSError, Refusal) as error:
            self._failed(cause(error))

    def _show_book(self, book: MarkBook | None) -> None:
        self.detail.keep_typed()
        self.book = book
        for part in (self.body, self.next, self.save):
            part.setVisible(bool(book))
        if book:
            self._cells = MarkTable(book)
            self.table.setModel(self._cells)
            self.table.selectionModel().currentChanged.connect(self._show_cell)
            self.table.setCurrentIndex(self._cells.index(0, min(1, len(book.tasks))))
            self.table.setFocus()
            book.changed.connect(self._summarise)
            self._summarise()

    def _summarise(self) -> None:
        assert self.book
        book, waiting = self.book, len(self.book.waiting)
        parts = [f"{plural(len(book.rows), 'file')} of answers."]
        if errors := sum(bool(each.error) for each in book.rows):
            parts.append(f"{errors} cannot be marked; click “Error” to see why.")
        if waiting:
            parts.append(f"{plural(waiting, 'answer')} {'waits' if waiting == 1 else 'wait'} for your mark.")
        if hard := ["task {} (“{}”)".format(*book.numbered(task)) for task in book.hard[:3]]:
            parts.append(f"The class earned least on {listed(hard)}.")
        parts += [sentence(note) for note in sorted({each.note for each in book.rows if each.note})[:2]]
        self.summary.setText(" ".join(parts))
        self.next.setEnabled(bool(waiting))

    def _show_cell(self, index: QModelIndex) -> None:
        if self.book and index.isValid():
            self.detail.show_cell(self.book, index.row(), ["", *self.book.tasks][index.column()])

    def _type_mark(self) -> None:
        self.detail.mark.setFocus()
        self.detail.mark.selectAll()

    def go_to_next(self) -> None:
        """To the next answer that waits, going down a task's column and then to the next task."""
        self.detail.keep_typed()
        now = self.table.currentIndex()
        if self.book and (waiting := self.book.waiting):
            later = [(at, task) for at, task in waiting if (task + 1, at) > (now.column(), now.row())]
            at, task = (later or waiting)[0]
            self.table.setCurrentIndex(self._cells.index(at, task + 1))
            self._type_mark()

    def _show_in_main_window(self, scene: Scene) -> None:
        self.room.close()
        self._history.clear()
        self.room.model.store.visit(scene, self._history)
        self.room.model.notice.emit("This is a student's scene. Close the marking window to get yours back.")
        self.showMinimized()
        self.room.window.activateWindow()

    def _ask_to_save(self) -> None:
        self.detail.keep_typed()
        if book := self.book:
            name = f"{book.path.stem} marks.csv"
            ask_to_save(self, "Save the marks", "Spreadsheet", name, lambda path: self._write(book, path))

    def _write(self, book: MarkBook, path: Path) -> None:
        self._summarise()
        with reporting("The marks were not saved", self.summary.setText):
            inside = str(Path(self._paths["folder"])) + os.sep  # the sheet names files from there
            rows = [replace(each, file=each.file.removeprefix(inside)) for each in book.rows]
            sheet = csv_bytes(spreadsheet(book.lesson, rows), local_decimal_mark())
            save_bytes(path := with_suffix(path, ".csv"), sheet)
            self.summary.setText(f"Saved the marks in {path.name}. {self.summary.text()}")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.detail.keep_typed()
        self.model.jobs.drop("marking")
        if self.room.model.store.history is self._history:
            self.room.model.store.go_home()
