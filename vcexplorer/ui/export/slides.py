"""A lesson as one PDF: slides, a worksheet or its key. Each page is the window, with the step's words."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, finish
from vcexplorer.lessons.expressions import fill
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.judging import Reply, worked_solution
from vcexplorer.lessons.lesson import Lesson, Step, Task
from vcexplorer.lessons.ordering import first_shown
from vcexplorer.lessons.reader import at
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.export.exports import settle
from vcexplorer.ui.export.figure import figure
from vcexplorer.ui.export.pages import Page, pdf
from vcexplorer.ui.presenting.stage import subject_of
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import label
from vcexplorer.ui.widgets.layouts import holding, lay_out, row
from vcexplorer.ui.widgets.rich_text import RichText, passage
from vcexplorer.ui.widgets.text import Line
from vcexplorer.ui.widgets.thumbnail_grid import EVEN_ROWS

if TYPE_CHECKING:
    from vcexplorer.ui.window import MainWindow

Kind = Literal["slides", "worksheet", "key"]
SHAPES = {"16:9": QSize(1280, 720), "4:3": QSize(1280, 960)}
_PAPER, _A4 = QSize(1280, 905), QSize(1123, 794)  # as it is laid out, and as it is printed
_WIDTH, _MARGIN = 372, 14  # of the column of words
_WIDER = {0: 1264, 1: 540, 2: 440}  # beside so many panels
_LONGEST_LINE = 960
_TYPE_SIZES = (28, 25, 22, 20, 18, 16, 14, 12, 10, 8, 6)
_LARGEST_ON_PAPER, _LARGEST_IN_A_COLUMN = 22, 20
_BRIEF = 520  # characters; with no more in all, a step's text stays beside its answer


class _PrintedText(RichText):
    def devicePixelRatioF(self) -> float:
        return 4  # formulas are pictures, and must stay sharp on paper


class _Words(QWidget):
    """A step's text, in the largest type in which all of it fits."""

    def __init__(self, *, projected: bool) -> None:
        super().__init__()
        Restyler(self)
        self.projected = projected
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.text = _PrintedText("Lesson", self)
        self.ruled = False  # the room under the text has lines to write on

    def show_text(self, text: str, *, ruled: bool) -> None:
        self.ruled = ruled
        line = min(self.width() - 2 * _MARGIN, _LONGEST_LINE)
        self.text.setGeometry((self.width() - line) // 2, _MARGIN // 2, line, 1)
        largest = _TYPE_SIZES[0] if self.projected else _LARGEST_ON_PAPER
        largest = largest if self.width() > _WIDTH else _LARGEST_IN_A_COLUMN
        for size in _TYPE_SIZES[_TYPE_SIZES.index(largest) :]:
            made = passage(text, size, look.colour("ink").name())
            # The glossary's terms are links, which lead nowhere on a page.
            self.text.show_passage(made._replace(html=re.sub(r"</?a\b[^>]*>", "", made.html)))
            if (spare := self.height() - _MARGIN - (130 if ruled else 0) - self.text.height()) >= 0:
                if self.projected:  # a few words stand clear of the top, the more so with no picture
                    drop = min(spare // 2, 110 if self.width() > _LONGEST_LINE else _MARGIN)
                    self.text.move(self.text.x(), self.text.y() + drop)
                return
        raise Refusal("the text is too long for a page; share it between two steps")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(look.colour("rim"))
            painter.setBrush(look.colour("card"))
            painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), 8, 8)
            painter.setPen(look.colour("control"))
            for y in range(self.text.geometry().bottom() + 48, self.height() - _MARGIN, 38):
                if self.ruled:
                    painter.drawLine(self.text.x(), y, self.text.geometry().right(), y)


class Deck:
    """It takes over a window that is never shown."""

    def __init__(self, window: "MainWindow", lesson: Lesson, kind: Kind, shape: str) -> None:
        self.window, self.lesson, self.kind = window, lesson, kind
        self.size = SHAPES[shape] if kind == "slides" else _A4
        self.title, self.corner = Line("heading" if kind == "slides" else "verdict"), label(role="small")
        self.words = _Words(projected=kind == "slides")
        self.corner.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        Restyler(head := holding(row((self.title, 1), self.corner)))
        head.setContentsMargins(8, 8, 8, 2)
        window.rows.insertWidget(0, head)
        head.show()
        window.middle.insertWidget(0, self.words)
        window.menuBar().hide()
        window.top_bar.hide()
        window.setProperty(EVEN_ROWS, True)
        window.model.notice.disconnect()
        # Type is as large as in the hall. It keeps one size if any step has words beside it.
        window.presenting = True
        window.beside = _WIDTH if any(step.text or step.task for step in lesson.steps) else 0
        window.resize(self.size if kind == "slides" else _PAPER)
        window.fit_type()
        self._history = window.model.store.new_history()

    def document(self) -> Job[bytes]:
        if self.kind == "key" and not any(map(_has_answer, self.lesson.steps)):
            raise Refusal("this lesson has no solution and no hidden answer to put in a key")
        return pdf(self._pages())

    def _pages(self) -> Iterator[Page | Progress]:
        for number, step in enumerate(self.lesson.steps, 1):
            with at(step.place):
                text = finish(fill(step.text, Case(step.scene)))
                asked = finish(fill(_asked(step.task), Case(step.scene))) if step.task else ""
                if self.kind != "key":
                    yield self._page(number, step.scene, f"{text}\n\n{asked}", step.off)
                # As in the hall, a homework's slides give nothing away.
                reveals = self.kind == "key" or (self.kind == "slides" and not self.lesson.homework)
                if reveals and _has_answer(step):
                    scene, answer = _answered(step)
                    kept = text if not answer or len(text + asked + answer) <= _BRIEF else ""
                    shown = "\n\n".join(filter(None, (kept, asked, answer)))
                    yield self._page(
                        number, scene.update("view", **step.view(answered=True)), shown, frozenset()
                    )
            yield Progress(number / len(self.lesson.steps))

    def _page(self, number: int, scene: Scene, text: str, off: frozenset[str]) -> Page:
        model, step = self.window.model, self.lesson.steps[number - 1]
        # Where the author chose the panels, the step's title says enough, unless they show a class.
        workspace, panels = scene.view.workspace, scene.view.panels
        of_class = workspace == "shatter" or (workspace == "bounds" and scene.bounds.source == "class")
        named = panels is None or (panels and of_class)
        subject = subject_of(scene) if named else ""
        self.title.show_text("", step.title, "" if subject.lower() in step.title.lower() else f"·  {subject}")
        lead = {"slides": "", "worksheet": "Name: " + "_" * 28 if number == 1 else "", "key": "Key"}
        self.corner.setText(f"{lead[self.kind]}     {number} of {len(self.lesson.steps)}".strip())
        self.words.setVisible(bool(text.strip()))
        model.playback.close()
        model.tools.switch_off(off, step.scene)
        model.store.visit(scene, self._history)
        model.playback.resume()
        count = self.window.panel_count
        self.words.setFixedWidth(_WIDTH if count is None else _WIDER.get(count, _WIDTH))
        self.window.pages.setHidden(count == 0)
        lay_out()
        written = bool(step.task and step.task.kind != "choice")
        self.words.show_text(text, ruled=self.kind == "worksheet" and written)
        settle(self.window)
        return figure(self.window.centralWidget(), self.lesson.title, self.size)


def _has_answer(step: Step) -> bool:
    return step.scene.view.hidden or step.has_solution


def _asked(task: Task) -> str:
    """The question, with its choices or shuffled lines under letters that a class can call out."""
    lines = task.order or task.lines
    options = [lines[index] for index in first_shown(task)] if lines else [c.text for c in task.choices]
    lettered = (f"**{letter}.** {option}" for letter, option in zip(ascii_uppercase, options, strict=False))
    return "\n\n".join([f"**Question.** {task.ask}", *lettered])


def _answered(step: Step) -> tuple[Scene, str]:
    if not (step.task and step.has_solution):
        return step.scene, ""
    reply, verdict = finish(worked_solution(step))
    scene = reply if isinstance(reply, Scene) else step.scene
    return scene, f"**{_in_short(step.task, reply)}** {verdict.text}"


def _in_short(task: Task, reply: Reply) -> str:
    if isinstance(reply, int):
        return f"Answer: {ascii_uppercase[reply]}."
    if task.order:
        shown = first_shown(task)
        return f"Answer: {', '.join(ascii_uppercase[shown.index(line)] for line in range(len(shown)))}."
    return f"Answer: {reply}." if task.kind == "number" else "Solution."
