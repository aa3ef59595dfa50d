"""The step in front: its text and task, and the way to the others."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from vcexplorer.core.jobs import Job, Progress
from vcexplorer.lessons.expressions import SLOT, fill
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.lesson import Step
from vcexplorer.lessons.reader import at, texts
from vcexplorer.lessons.tools import tool_names
from vcexplorer.model.study import Study
from vcexplorer.ui.lessons.name_bar import NameBar
from vcexplorer.ui.lessons.task_box import TaskBox
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, holding, row, scrolling
from vcexplorer.ui.widgets.rich_text import Passage, RichText, passage, type_size

_FEW_CHARACTERS = 400
_ALL_PANELS = "All panels"
_NAME_FIRST = (
    "Each student has a problem of their own here. To see yours, type your name or student number above and "
    "press Enter."
)


class StepMarks(QWidget):
    """A mark to each step: filled once it is done, and ringed for the one in front."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Steps")
        study.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(look.px(100), look.px(20))

    def _pitch(self) -> float:
        return min(look.px(21), self.width() / len(self.study.lesson.steps))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self._pitch()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, step in enumerate(self.study.lesson.steps):
                centre = QPointF((index + 0.5) * pitch, self.height() / 2)
                standing = self.study.work.standing(step)
                colour = {"done": "blue", "shown": "control"}.get(standing)
                painter.setPen(look.pen(colour or "control", 1.3))
                painter.setBrush(look.colour(colour or "card"))
                painter.drawEllipse(centre, pitch * 0.2, pitch * 0.2)
                if index == self.study.index:
                    painter.setPen(look.pen("ink", 1.5))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, pitch * 0.38, pitch * 0.38)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if 0 <= (index := int(event.position().x() // self._pitch())) < len(self.study.lesson.steps):
            self.study.go(index)


class StepPage(QWidget):
    looked_up = Signal(str)
    finished = Signal()  # the learner wants to go on from the last step

    def __init__(self, study: Study, last_word: str) -> None:
        super().__init__()
        self.study, self._last_word = study, last_word
        self.heading, self.count = label(study.lesson.title, "small", wrap=True), label(role="small")
        self.title = label(role="large", wrap=True)
        self.marks = StepMarks(study)
        self._holding_back = False
        self.text: RichText | None = None
        self.box: TaskBox | None = None
        self._off_note: QWidget | None = None
        self.area = scrolling("The step's text")
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.area.verticalScrollBar().rangeChanged.connect(self._resized)
        self.back = button("Back", lambda: study.go(study.index - 1), "The step before (Alt+Left)")
        self.reset = button("Reset step", study.reset, "Put this step back as it began")
        self.next = button("Next", self.advance, "The next step (Alt+Right)")
        self.whole = button(_ALL_PANELS, study.toggle_whole_screen, kind="quiet")
        self.whole.setToolTip("Show the whole screen, or only what this step uses")
        self.footer = holding(row(self.back, self.reset, None, self.next, spacing=6, margins=(0, 2, 10, 0)))
        first = row((self.heading, 1), self.whole)
        top = column(first, row(self.marks, self.count), self.title, spacing=2, margins=(0, 0, 10, 0))
        for each in (self.marks, self.count, self.back) if len(study.lesson.steps) == 1 else ():
            each.hide()
        self.name_bar = NameBar(study.lesson.student) if study.lesson.homework else None
        if self.name_bar:
            top.insertWidget(1, self.name_bar)
        self.setLayout(column(top, (self.area, 1), self.footer, spacing=5))
        self._settling = QTimer(self, singleShot=True, interval=300)
        study.turned.connect(self.set_text)
        study.changed.connect(self._follow)
        study.model.tools.changed.connect(self._follow_tools)
        study.store.changed.connect(self._follow_view)
        study.turned.connect(self._follow_view)
        look.changing.connect(self._clear)
        look.changed.connect(self.set_text)

    def advance(self) -> None:
        if self.study.index + 1 < len(self.study.lesson.steps):
            self.study.go(self.study.index + 1)
        else:
            self.finished.emit()

    def retire(self) -> None:
        self.setEnabled(False)  # a button that is being pressed must not act on the lesson that has gone
        look.changed.disconnect(self.set_text)
        self.study.model.jobs.drop("lesson text")
        self._clear()
        self.deleteLater()

    @contextmanager
    def text_set_once(self) -> Iterator[None]:
        """Round several changes that would each have the text set anew."""
        self._clear()
        self._holding_back = True
        try:
            yield
        finally:
            self._holding_back = False
            self.set_text()

    def set_text(self) -> None:
        if self._holding_back:
            return
        study, jobs = self.study, self.study.model.jobs
        self.title.setText(study.step.title)
        size = type_size(study.presenting, roomy=_is_roomy(study.step))
        self.title.setStyleSheet(f"font-weight: 600; font-size: {round(size * 1.15)}px")
        self.count.setText(f"Step {study.index + 1} of {len(study.lesson.steps)}")
        self._clear()
        if study.store.scene.view.panels == () and not self.isAncestorOf(self.window().focusWidget()):
            self.area.setFocus()  # a page of reading has no workspace to hold the focus
        if study.step.recipe and study.lesson.homework and not study.lesson.student:
            jobs.drop("lesson text")
            self._put(holding(column(label(_NAME_FIRST, wrap=True), None)))
            return
        job = _setting(study.step, size, look.colour("ink").name())
        jobs.start("lesson text", job, self._show, on_error=self._show_fault)

    def _clear(self) -> None:
        self._put(QWidget())

    def _put(self, content: QWidget) -> None:
        self.study.model.jobs.drop("response")
        if self.box:
            self.study.changed.disconnect(self.box.follow)
        if (focused := QApplication.focusWidget()) and self.area.isAncestorOf(focused):
            self.area.setFocus()  # or Qt would hand the focus to Back
        if old := self.area.takeWidget():
            old.deleteLater()
        self.text = self.box = self._off_note = None
        self._settling.stop()
        self.area.setWidget(content)

    def _show(self, passages: dict[str, Passage]) -> None:
        self._put(content := holding(layout := column(spacing=10)))
        layout.addWidget(text := RichText("Lesson", content))
        text.show_passage(passages["text"])
        self.text = text
        if self.study.step.task:
            self.box = TaskBox(self.study, passages)
            self.box.grew.connect(self._follow_foot)
            layout.addWidget(self.box)
        step = self.study.step
        if (off := step.off) and step.scene.view.panels is None and not self.study.presenting:
            layout.addWidget(note := label(f"Switched off here: {tool_names(off)}.", "small", wrap=True))
            self._off_note = note
            self._follow_tools()
        layout.addStretch(1)
        for each in (text, *([self.box.ask, self.box.response, self.box.hint] if self.box else [])):
            each.looked_up.connect(self.looked_up)

    def _follow_view(self) -> None:
        recap = self.study.step is self.study.lesson.recap
        self.reset.setHidden(recap)
        self.whole.setHidden(recap or self.study.step.scene.view.panels is None or self.study.presenting)
        self.whole.setText("Fewer panels" if self.study.store.scene.view.panels is None else _ALL_PANELS)

    def _follow_tools(self) -> None:
        if self._off_note:
            self._off_note.setVisible(bool(self.study.model.tools.off))

    def _show_fault(self, problem: str) -> None:
        message = label(f"This lesson has a mistake.\n\n{self.study.path.name}: {problem}", wrap=True)
        self._put(holding(column(message, None)))

    def _follow_foot(self) -> None:
        """Keep the foot in view while the layout settles."""
        self._settling.start()
        self._resized()

    def _resized(self) -> None:
        bar = self.area.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)
        if self._settling.isActive():
            bar.setValue(bar.maximum())

    def _follow(self) -> None:
        study = self.study
        self.back.setEnabled(study.index > 0)
        self.next.setText("Next" if study.index + 1 < len(study.lesson.steps) else self._last_word)
        kind = "primary" if not study.step.task or study.tutor.answered or study.lesson.homework else ""
        if self.next.property("kind") != kind:
            self.next.setProperty("kind", kind)
            self.next.style().polish(self.next)
        self.footer.setHidden(study.presenting)


def _is_roomy(step: Step) -> bool:
    """Whether a step has chosen its panels, and has few words even once it is answered."""
    words = sum(len(SLOT.sub("00", text)) for key, text in texts(step) if not key.endswith((".say", ".hint")))
    return step.scene.view.panels is not None and words <= _FEW_CHARACTERS


def _setting(step: Step, size: int, colour: str) -> Job[dict[str, Passage]]:
    """What is read before the task is answered."""
    case, passages = Case(step.scene), {}
    for key, text in texts(step):
        if not key.endswith((".say", ".explain")):
            with at(f"{step.place}: {key}"):
                passages[key] = passage((yield from fill(text, case)), size, colour)
            yield Progress(0)
    return passages
