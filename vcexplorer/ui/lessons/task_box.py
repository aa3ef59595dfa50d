"""A step's task: the question, the means of answering, and the response."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QRadioButton, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import later
from vcexplorer.core.numbers import rounded
from vcexplorer.core.words import plural, quoted, sentence
from vcexplorer.lessons.judging import read_number
from vcexplorer.lessons.ordering import as_reply, first_shown, positions
from vcexplorer.lessons.scenes import changed_outside
from vcexplorer.model.study import Study
from vcexplorer.model.tutor import Feedback
from vcexplorer.ui.lessons.order_list import OrderList
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label, tint
from vcexplorer.ui.widgets.drawing import draw_card
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.rich_text import Passage, RichText, passage

_VERDICTS = {
    "right": ("✓ Right", "green"),
    "wrong": ("✗ Not yet", "purple"),
    "earlier": ("Your last try", "muted"),
    "unjudged": ("No mark", "muted"),
    "solution": ("Solution", "blue"),
    "checking": ("Checking…", "muted"),
    "fault": ("This lesson has a mistake", "purple"),
}


class TaskBox(QWidget):
    grew = Signal()  # there is something new to read at its foot

    def __init__(self, study: Study, texts: dict[str, Passage]) -> None:
        super().__init__()
        assert study.step.task
        self.study, self.task, self._hint = study, study.step.task, texts["task.hint"]
        self.ask, self.response, self.hint = (RichText(name, self) for name in ("Task", "Response", "Hint"))
        self.ask.show_passage(texts["task.ask"])
        self._size = texts["task.ask"].size
        self.verdict, self.note = label(role="title"), label(role="small", wrap=True)
        self.number = QLineEdit(placeholderText="Your number", maxLength=100)
        self.number.setToolTip("A number, a percentage, or arithmetic such as 2^5 or 20*ln(100)")
        self.number.setAccessibleName("Your number")
        self.number.setStyleSheet(f"font-size: {self._size}px")
        self.number.textEdited.connect(study.draft)
        self.number.returnPressed.connect(study.check)
        self.check = button("Check", study.check, "Check what you have done (Ctrl+Enter)", "primary")
        self.ask_hint, self.solve = button("Hint", study.hint), button("Solution", study.show_solution)
        self.keep = button("Keep this answer", study.confirm, "It is my answer to the step as it is now")
        self.choices = [QRadioButton(self) for _ in self.task.choices]
        layout = column(self.ask, spacing=7)
        for index, choice in enumerate(self.choices):
            text = RichText("Choice", self)
            text.show_passage(texts[f"task.choices[{index}].text"])
            text.clicked.connect(choice.click)
            choice.setStyleSheet(_radio_style())
            choice.setAccessibleName(text.toPlainText())
            choice.clicked.connect(partial(self._choose, index))
            layout.addLayout(line := row(choice, (text, 1), spacing=4))
            line.setAlignment(choice, Qt.AlignmentFlag.AlignTop)
            if study.presenting:  # a class votes by letter, as it does on slides
                line.insertWidget(1, letter := label(f"{chr(ord('A') + index)}."))
                letter.setStyleSheet(f"font-weight: 600; font-size: {self._size}px")
                line.setAlignment(letter, Qt.AlignmentFlag.AlignTop)
        self.order: OrderList | None = None
        self.writing: QPlainTextEdit | None = None
        if lines := self.task.order or self.task.lines:
            passages = [texts[f"task.order[{index}]"] for index in range(len(lines))]
            self.order = OrderList(passages, first_shown(self.task), self)
            self.order.reordered.connect(lambda order: study.draft(as_reply(lines[i] for i in order)))
            layout.addWidget(self.order)
        elif self.task.written:
            self.writing = self._writing_field()
            layout.addWidget(self.writing)
        filler = (self.number, 9) if self.task.kind == "number" else None
        layout.addLayout(row(self.ask_hint, self.solve, filler, self.check, self.keep, spacing=6))
        layout.addLayout(column(self.note, self.verdict, self.response, self.hint, spacing=4))
        layout.setContentsMargins(*[look.px(9)] * 4)
        self.setLayout(layout)
        self._said: Feedback | None = None
        self._edge = "blue"
        self.verdict.hide()
        self._fill_in(study.done.draft)
        study.changed.connect(self.follow)
        self.follow()

    def _writing_field(self) -> QPlainTextEdit:
        field = QPlainTextEdit(str(self.study.done.draft or ""), self, tabChangesFocus=True)
        field.setPlaceholderText("Write your answer here")
        field.setAccessibleName("Your written answer")
        field.setFixedHeight(look.px(150))
        field.textChanged.connect(lambda: self.study.draft(field.toPlainText().strip()))
        return field

    def _choose(self, index: int, _: bool = False) -> None:
        self.study.draft(index)

    def _fill_in(self, reply: object) -> None:
        if self.order and isinstance(reply, str):
            self.order.show_order(positions(self.task, reply) or self.order.order)
        elif isinstance(reply, str) and self.task.kind == "number":
            self.number.setText(reply)
        elif isinstance(reply, int) and 0 <= reply < len(self.choices):
            self.choices[reply].setChecked(True)

    def follow(self) -> None:
        study, done = self.study, self.study.done
        if study.step.task is not self.task:
            return
        helping = not (study.tutor.answered or study.lesson.homework)
        hinted = bool(self.task.hint) and done.hinted and not study.tutor.answered
        self.check.setVisible(helping and not self.task.written)
        if self.order:
            self.order.locked = study.tutor.answered
        self.ask_hint.setVisible(bool(self.task.hint) and not (hinted or study.tutor.answered))
        self.solve.setVisible(helping and study.has_solution and (hinted or not self.task.hint))
        self.number.setReadOnly(study.tutor.answered)
        for choice in self.choices:
            choice.setEnabled(not study.tutor.answered or choice.isChecked())
        self.keep.setVisible(study.lesson.homework and bool(done.earlier) and self._holds_an_answer())
        note = self._correction_note() or (self._homework_note() if study.lesson.homework else "")
        note = "" if study.tutor.answered and not note else f"{self._how_to_answer()} {note}".strip()
        self.note.setText(note)
        self.note.setVisible(bool(note))
        if hinted == self.hint.isHidden():
            marked = self._hint._replace(html=self._hint.html.replace("<p>", "<p><strong>Hint.</strong> ", 1))
            self.hint.show_passage(marked if hinted else Passage(), "blue")
            self.grew.emit()
        if study.tutor.feedback is not self._said:
            self._said = study.tutor.feedback
            self._respond(study.tutor.feedback)
        if self._said:
            self._show_verdict("earlier" if study.tutor.moved_on(done.draft) else self._said.kind)

    def _show_verdict(self, kind: str) -> None:
        text, colour = _VERDICTS[kind]
        if text != self.verdict.text():
            self.verdict.setText(text)
            tint(self.verdict, colour)
            self._edge = colour if kind in ("right", "wrong") else "blue"
            self.update()

    def _holds_an_answer(self) -> bool:
        if self.task.kind == "scene":
            return not self.study.store.scene.same_work(self.study.step.scene)
        return self.study.done.draft is not None

    def _correction_note(self) -> str:
        if not (earlier := self.study.done.earlier):
            return ""
        answer, choices = earlier.answer, earlier.question.choices
        if isinstance(answer, int) and 0 <= answer < len(choices):
            answer = choices[answer]
        given = f" {quoted(answer)}" if isinstance(answer, str) else ""
        return f"This step has changed since you answered{given}. It does not count until you answer again."

    def _how_to_answer(self) -> str:
        parts, weight = [], self.task.weight
        if set(self.study.lesson.weights.values()) != {1}:
            parts.append(f"This task is worth {rounded(weight)} {'mark' if weight == 1 else 'marks'}.")
        if self.task.figures:
            parts.append(f"Give {plural(self.task.figures, 'significant figure')} or more.")
        if self.order:
            parts.append("Drag a line, press its arrows, or use Shift+Up and Shift+Down.")
        return " ".join(parts)

    def _homework_note(self) -> str:
        if self.task.kind == "scene":
            start = self.study.step.scene
            moved = changed_outside(start, self.study.store.scene, self.task.free)
            if moved and start.view.workspace != "experiments":
                return f"You have changed the {moved}, which this task keeps as given. Press “Reset step”."
            return "Your answer is the scene as you leave it."
        try:
            if text := self.number.text():
                read_number(text)
        except Refusal as error:
            return sentence(str(error))
        return "Your answer is kept as you leave it."

    def _respond(self, feedback: Feedback | None) -> None:
        jobs = self.study.model.jobs
        jobs.drop("response")
        self.response.show_passage(Passage())
        self.verdict.setVisible(feedback is not None)
        if feedback:
            if self.study.tutor.answered:
                self._fill_in(feedback.reply)
                self.follow()
            if feedback.text:
                job = later(partial(passage, feedback.text, self._size, look.colour("ink").name()))
                jobs.start("response", job, self._show_response, on_error=self.study.model.notice.emit)
            self.grew.emit()

    def _show_response(self, text: Passage) -> None:
        self.response.show_passage(text)
        self.grew.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_card(painter, self.rect(), look.pen(self._edge, 1.2), look.colour(self._edge, 0.04))


def _radio_style() -> str:
    """The platform's own ring is too faint to see, and does not grow with the type."""
    ring, blue, ink = (look.colour(name).name() for name in ("control", "blue", "ink"))
    side = 2 * look.px(8)
    return (
        f"QRadioButton {{ spacing: 0; padding: 1px; border: 1px solid transparent; outline: none }} "
        f"QRadioButton:focus {{ border: 1px dashed {ink} }} "
        f"::indicator {{ width: {side - 4}px; height: {side - 4}px; border: 2px solid {ring}; "
        f"border-radius: {side // 2}px }} ::indicator:checked {{ background: {blue}; border-color: {blue} }}"
    )
