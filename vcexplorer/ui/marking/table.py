"""The table of students by tasks."""

from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from vcexplorer.core.numbers import percent, rounded
from vcexplorer.core.words import cut_short
from vcexplorer.lessons.mark_sheet import SIGNS, answer_text, student_name
from vcexplorer.model.marking import MarkBook
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.tables import Index, Role

_COLOURS = {"right": "green", "partly right": "teal", "wrong": "purple", "not marked": "gold"}


class MarkTable(QAbstractTableModel):
    """Column 0 is the score, so that column n is task n."""

    def __init__(self, book: MarkBook) -> None:
        super().__init__()
        self.book = book
        self._answers: dict[tuple[int, str], str] = {}
        book.changed.connect(self._follow)

    def _follow(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.book.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return 1 + len(self.book.tasks)

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        book = self.book
        if orientation == Qt.Orientation.Vertical:
            return cut_short(student_name(book.rows[at]), 20) if role == Role.DisplayRole else None
        if not at:
            return (
                f"Score\nof {rounded(sum(book.lesson.weights.values()))}"
                if role == Role.DisplayRole
                else None
            )
        task = book.tasks[at - 1]
        if role == Role.ToolTipRole:
            return f"<p>{escape(task)}</p><p>Below it is the share of its marks that the class earned.</p>"
        share = book.shares[task]
        earned = "to mark" if share is None else percent(round(share, 2))
        if role == Role.DisplayRole:
            return f"Task {at}\n{earned}{', hard' if task in book.hard else ''}"
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        marks = self.book.rows[index.row()]
        if not index.column():
            if role == Role.DisplayRole:
                return (
                    "Error" if marks.error else f"{rounded(marks.score or 0)}{' + ?' if marks.causes else ''}"
                )
            return look.font(bold=True) if role == Role.FontRole else None
        if marks.error:
            return None
        task = self.book.tasks[index.column() - 1]
        result = marks.results[task]
        if role == Role.DisplayRole:
            if (key := (index.row(), task)) not in self._answers:
                attempt = self.book.scripts[index.row()].attempts[task]
                text = answer_text(attempt)
                chosen = attempt.step.task and attempt.step.task.choices  # which may hold a formula
                self._answers[key] = cut_short(text.replace("$", "") if chosen else text, 40)
            return f"{SIGNS[result]}{'*' if task in marks.by_hand else ''} {self._answers[key]}"
        if role == Role.BackgroundRole and result in _COLOURS:
            return look.colour(_COLOURS[result], 0.12)
        return None
