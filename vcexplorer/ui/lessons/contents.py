"""The list of lessons, with the learner's progress in each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QPushButton, QStyle, QStyledItemDelegate, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import rounded
from vcexplorer.core.words import plural
from vcexplorer.lessons.course import course
from vcexplorer.lessons.lesson import CORE
from vcexplorer.lessons.reader import read_heading, read_lesson
from vcexplorer.model.folders import settings
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.workbook import Workbook
from vcexplorer.ui.lessons.name_bar import as_remembered
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label, tint
from vcexplorer.ui.widgets.drawing import write_in
from vcexplorer.ui.widgets.layouts import column, row

_REMEMBERED = 6


def recent_lessons() -> list[Path]:
    """The user's own files that were opened lately, newest first."""
    return [Path(name) for name in str(settings().value("lessons", "")).splitlines() if Path(name).is_file()]


def remember_lesson(path: Path) -> None:
    names = dict.fromkeys(map(str, [path, *recent_lessons()]))
    settings().setValue("lessons", "\n".join(list(names)[:_REMEMBERED]))


def progress_in(paths: list[Path], notebooks: Notebooks) -> Job[dict[Path, tuple[str, bool]]]:
    """For each lesson that has been begun, its summary and whether it is finished."""
    found = {}
    for number, path in enumerate(paths):
        yield Progress(number / len(paths))
        with suppress(OSError, Refusal):
            work = Workbook(notebooks, path, as_remembered(read_lesson(path)), lambda _: None)
            for title in (yield from work.still_right()):
                work.steps[title].earlier = None
            if any(done.visited for done in work.steps.values()):
                found[path] = work.summary, work.finished
    return found


@dataclass
class Item:
    """A lesson or, if it has no path, the heading of a part."""

    path: Path | None
    title: str
    detail: str
    part: str = CORE
    minutes: int = 0
    mark: str = "•"
    finished: bool = False


def _lesson_entry(path: Path) -> Item:
    try:
        heading = read_heading(path)
    except (OSError, Refusal):
        return Item(path, path.name, "It has a mistake: open it to see where")
    return Item(path, heading.title, heading.about or path.name, heading.part or CORE, heading.minutes)


class _Drawn(QStyledItemDelegate):
    """A number or a tick, the title with its time, and a line under it."""

    def __init__(self, contents: "Contents") -> None:
        super().__init__(contents)
        self._contents = contents

    def sizeHint(self, option: object, index: object) -> QSize:
        return QSize(look.px(100), look.px(46))

    def paint(self, painter: QPainter, option, index) -> None:  # type: ignore[no-untyped-def]
        entry = self._contents.entries[index.row()]
        mark, time = "✓" if entry.finished else entry.mark, _time(entry.minutes) if entry.minutes else ""
        rect, state = option.rect.adjusted(1, 1, -1, -1), option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = state & QStyle.StateFlag.State_HasFocus
        painter.setPen(look.pen("ink", 1, "dashed" if focused else "none"))
        lit = focused or state & QStyle.StateFlag.State_MouseOver
        painter.setBrush(look.colour("hover" if lit else "card") if entry.path else look.colour("blue", 0.1))
        painter.drawRoundedRect(rect, 6, 6)
        write_in(painter, "green" if mark == "✓" else "blue", bold=True)
        painter.drawText(
            rect.left(), rect.top(), look.px(28), rect.height(), Qt.AlignmentFlag.AlignCenter, mark
        )
        left = rect.left() + look.px(30)
        write_in(painter, "muted", "small")
        before_time = rect.right() - painter.fontMetrics().horizontalAdvance(time) - look.px(6)
        painter.drawText(before_time, rect.top() + look.px(19), time)
        for text, font, colour, line, right in (
            (entry.title, look.font(bold=True), "ink", 19, before_time - look.px(4)),
            (entry.detail, look.font("small"), "muted", 37, rect.right()),
        ):
            painter.setFont(font)
            painter.setPen(look.colour(colour))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, right - left)
            painter.drawText(left, rect.top() + look.px(line), shown)
        painter.restore()


def _time(minutes: int) -> str:
    return f"{minutes} min" if minutes < 90 else f"{rounded(round(minutes / 30) / 2)} hours"


class Contents(QWidget):
    """The user's own lessons, the core path, and the optional parts, which begin folded."""

    chosen = Signal(object)  # a path
    browsing = Signal()
    sheet_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Item] = []
        self._unfolded = {"", CORE}
        self.list = QListWidget()
        self.list.setAccessibleName("Lessons")
        self.list.setItemDelegate(_Drawn(self))
        self.list.setMouseTracking(True)
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.clicked.connect(self._choose)
        self.problem = label(wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problem.hide()
        self.sheet = button("Formula sheet", self.sheet_asked.emit, "The recaps, to read or print", "quiet")
        browse = button("Open a lesson file…", self.browsing.emit, kind="quiet")
        self._activities = row(None, spacing=6)
        foot = row(self.sheet, browse, None, spacing=6)
        self.setLayout(column(self.problem, (self.list, 1), self._activities, foot, spacing=6))
        self.setFocusProxy(self.list)

    def offer(self, title: str, tip: str, action: Callable[[], object]) -> QPushButton:
        """A button under the list, for something to do that is not a lesson."""
        self._activities.insertWidget(self._activities.count() - 1, entry := button(title, action, tip))
        return entry

    def refresh(self, problem: str = "") -> None:
        self.problem.setText(problem)
        tint(self.problem, "purple")
        self.problem.setVisible(bool(problem))
        self.entries = [replace(_lesson_entry(path), part="") for path in recent_lessons()]
        parts: dict[str, list[Item]] = {CORE: []}
        for entry in map(_lesson_entry, course()):
            parts.setdefault(entry.part, []).append(entry)
        for number, entry in enumerate(parts[CORE], 1):
            entry.mark = str(number)
        for part, lessons in parts.items():
            title = "The core path" if part == CORE else part
            self.entries += [Item(None, title, "", part, sum(each.minutes for each in lessons)), *lessons]
        self.list.clear()
        self.list.addItems([""] * len(self.entries))
        self._show_entries()
        self.list.setCurrentRow(self._first_lesson)

    @property
    def _first_lesson(self) -> int:
        return next(number for number, each in enumerate(self.entries) if each.path)

    def show_progress(self, progress: dict[Path, tuple[str, bool]]) -> None:
        for entry in self.entries:
            if entry.path in progress:
                summary, entry.finished = progress[entry.path]
                entry.detail = summary or entry.detail
        self._show_entries()
        left = (n for n, each in enumerate(self.entries) if each.path and not each.finished)
        if self.list.currentRow() == self._first_lesson and not self.list.isRowHidden(first := next(left, 0)):
            self.list.setCurrentRow(first)

    def _show_entries(self) -> None:
        # Only indexes are handled, since PySide can keep the wrapper of an item that Qt has deleted.
        model = self.list.model()
        for number, entry in enumerate(self.entries):
            if not entry.path:
                lessons = [each for each in self.entries if each.path and each.part == entry.part]
                count, done = plural(len(lessons), "lesson"), sum(each.finished for each in lessons)
                lead = "Take these in order" if entry.part == CORE else "Optional"
                entry.detail = f"{lead}: {done} of {count} finished" if done else f"{lead}: {count}"
                entry.mark = "−" if entry.part in self._unfolded else "+"
            model.setData(model.index(number, 0), f"{entry.title}. {entry.detail}")
            self.list.setRowHidden(number, bool(entry.path) and entry.part not in self._unfolded)
        self.list.viewport().update()

    def _choose(self, index: QModelIndex) -> None:
        if (entry := self.entries[index.row()]).path:
            self.chosen.emit(entry.path)
        else:
            self._unfolded ^= {entry.part}
            self._show_entries()
            self.list.doItemsLayout()
            self.list.scrollTo(index, QListWidget.ScrollHint.PositionAtTop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.list.hasFocus():
            self._choose(self.list.currentIndex())
        else:
            event.ignore()
