"""A class's answers as the marker works through them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import rounded
from vcexplorer.lessons.hand_marks import HandMark, encode_hand_marks, hand_marks_file, read_hand_marks
from vcexplorer.lessons.homework import Script
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.lessons.mark_sheet import class_share
from vcexplorer.model.saving import save_bytes


class MarkBook(QObject):
    changed = Signal()

    def __init__(self, path: Path, lesson: Lesson, scripts: list[Script]) -> None:
        super().__init__()
        self.path, self.lesson, self.scripts, self.tasks = path, lesson, scripts, list(lesson.tasks)
        self._take(read_hand_marks(path))

    def _take(self, by_hand: dict[str, HandMark]) -> None:
        self.rows = [script.with_hand_marks(by_hand) for script in self.scripts]
        self.shares = {task: class_share(self.lesson, self.rows, task) for task in self.tasks}
        self.changed.emit()

    def give(self, row: int, task: str, marks: float | None) -> None:
        """Set a mark by hand, or with None go back to the program's. It is on disk before it is shown."""
        weight, script = self.lesson.weights[task], self.scripts[row]
        if marks is not None and not 0 <= marks <= weight:
            raise Refusal(f"a mark for this task lies between 0 and {rounded(weight)}")
        by_hand = read_hand_marks(self.path)  # another window may have added to them
        if marks is None:
            by_hand.pop(script.attempts[task].key, None)
        else:
            by_hand[script.attempts[task].key] = HandMark(marks / weight, script.marks.file, task)
        save_bytes(hand_marks_file(self.path), encode_hand_marks(by_hand))
        self._take(by_hand)

    def numbered(self, task: str) -> tuple[int, str]:
        """A task's number, and its title without that number."""
        number = self.tasks.index(task) + 1
        return number, task.removeprefix(f"{number}. ")

    @property
    def waiting(self) -> list[tuple[int, int]]:
        """The row and task of each answer that has no mark yet, one task after another."""
        return [
            (row, number)
            for number, task in enumerate(self.tasks)
            for row, marks in enumerate(self.rows)
            if task in marks.causes
        ]

    @property
    def hard(self) -> list[str]:
        """The tasks on which the class earned under half of the marks, hardest first."""
        shares = {task: share for task, share in self.shares.items() if share is not None and share < 0.5}
        return sorted(shares, key=shares.__getitem__)
