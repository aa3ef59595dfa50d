"""The recaps of the course as one sheet, to read or to print."""

from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, finish
from vcexplorer.core.words import sentence
from vcexplorer.lessons.course import course
from vcexplorer.lessons.expressions import fill
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.lesson import CORE
from vcexplorer.lessons.reader import read_heading, read_lesson
from vcexplorer.model.model import Model
from vcexplorer.model.saving import cause
from vcexplorer.ui.export.destination import save_pages
from vcexplorer.ui.export.pages import Page, pdf
from vcexplorer.ui.file_dialog import ask_to_save, with_suffix
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, holding, row, scrolling
from vcexplorer.ui.widgets.rich_text import Passage, RichText, passage, type_size

_TITLE = "Formula sheet"
_A4, _MARGIN, _GAP, _PRINT_SIZE = QSize(794, 1123), 45, 24, 11


def recaps(size: int, colour: str, *, optional: bool) -> Job[list[Passage]]:
    """Each under its lesson's title."""
    paths, found = [path for path in course() if optional or read_heading(path).part == CORE], []
    for number, path in enumerate(paths):
        yield Progress(number / len(paths))
        if recap := (lesson := read_lesson(path)).recap:
            text = passage((yield from fill(recap.text, Case(recap.scene))), size, colour)
            title = f'<p><b style="font-size: {round(size * 1.25)}px">{escape(lesson.title)}</b></p>'
            found.append(text._replace(html=title + text.html))
    return found


def printed(passages: list[Passage]) -> bytes:
    """A PDF with two columns to a page, in which no recap is split."""
    width, owner = (_A4.width() - 2 * _MARGIN - _GAP) // 2, QWidget()
    columns: list[list[tuple[int, RichText]]] = [[]]
    top = _MARGIN
    for each in passages:
        text = RichText(_TITLE, owner, on_paper=True)
        text.resize(width, 1)
        text.show_passage(each)
        if columns[-1] and top + text.height() > _A4.height() - _MARGIN:
            columns.append([])
            top = _MARGIN
        columns[-1].append((top, text))
        top += text.height() + _GAP // 2

    def paint(first: int, painter: QPainter) -> None:
        for side, texts in enumerate(columns[first : first + 2]):
            for top, text in texts:
                painter.save()
                painter.translate(_MARGIN + side * (width + _GAP), top)
                text.document().drawContents(painter)
                painter.restore()

    return finish(pdf(Page(_TITLE, _A4, partial(paint, first)) for first in range(0, len(columns), 2)))


class FormulaSheet(QDialog):
    """A window of its own, so that it can stay open beside a task."""

    def __init__(self, parent: QWidget, model: Model) -> None:
        super().__init__(parent)
        Restyler(self)
        self.model = model
        self.setWindowTitle(_TITLE)
        self.optional = QCheckBox("With the optional lessons")
        self.optional.clicked.connect(self.refresh)
        self.save = button("Save as PDF…", self._ask_where, "Two columns on A4, ready to print", "primary")
        self.said = label(role="small", wrap=True)
        self.area = scrolling(_TITLE)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(
            column((self.area, 1), row(self.optional, (self.said, 1), self.save), margins=(16, 10, 10, 10))
        )
        self.resize(look.px(700), parent.height() - 60)
        look.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self.isVisible():
            job = recaps(type_size(False), look.colour("ink").name(), optional=self.optional.isChecked())
            self.said.setText("Setting the formulas…")
            self.model.jobs.start("formula sheet", job, self._show, on_error=self.said.setText)

    def _show(self, passages: list[Passage]) -> None:
        self.said.clear()
        self.area.setWidget(page := holding(layout := column(spacing=look.px(18))))
        for each in passages:
            layout.addWidget(text := RichText("Recap", page))
            text.show_passage(each)
        layout.addStretch(1)

    def _ask_where(self) -> None:
        ask_to_save(self, "Save the formula sheet", "PDF document", "formula-sheet.pdf", self.write)

    def write(self, path: Path) -> None:
        def save(passages: list[Passage]) -> None:
            try:
                (saved,) = save_pages(with_suffix(path, ".pdf"), [printed(passages)])
                self.said.setText(f"Saved as {saved.name}.")
            except (OSError, Refusal) as error:
                self.said.setText(f"Not saved. {sentence(cause(error))}")

        job = recaps(_PRINT_SIZE, "black", optional=self.optional.isChecked())
        self.model.jobs.start("printed sheet", job, save, on_error=self.said.setText)
