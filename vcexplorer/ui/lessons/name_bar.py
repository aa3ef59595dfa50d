"""Where a student enters a name or number for a homework."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from vcexplorer.lessons.generated import MAX_NAME, for_student, tidy_name
from vcexplorer.lessons.identity import digest
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.model.folders import settings
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.layouts import row


def remember_name(lesson: Lesson, name: str) -> None:
    settings().setValue(f"students/{digest(lesson.title)}", name)


def as_remembered(lesson: Lesson) -> Lesson:
    """The homework of the student who last gave a name for it here."""
    return for_student(lesson, str(settings().value(f"students/{digest(lesson.title)}", "")))


class NameBar(QWidget):
    named = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.field = QLineEdit(name, placeholderText="Your name or student number", maxLength=MAX_NAME)
        self.field.setAccessibleName("Your name or student number")
        self.field.setToolTip("It is saved with your answers, and some problems may depend on it")
        self.field.returnPressed.connect(self.enter)
        self.ok = button("OK", self.enter, "Use this name", "primary")
        self.field.textChanged.connect(lambda text: self.ok.setVisible(tidy_name(text) != self._name))
        self.setLayout(row((self.field, 1), self.ok, spacing=6, margins=(0, 2, 0, 2)))
        self.ok.hide()

    def enter(self) -> None:
        if (name := tidy_name(self.field.text())) != self._name:
            self._name = name
            self.named.emit(name)
