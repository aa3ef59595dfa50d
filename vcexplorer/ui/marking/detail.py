"""One student's answer to one task, and the marker's own mark for it."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped, rounded
from vcexplorer.core.words import sentence
from vcexplorer.lessons.expressions import fill
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.homework import HandedIn
from vcexplorer.lessons.judging import as_markdown, read_number, solution
from vcexplorer.lessons.lesson import Step
from vcexplorer.lessons.mark_sheet import SIGNS, answer_text, construction, student_name
from vcexplorer.model.marking import MarkBook
from vcexplorer.model.model import Model
from vcexplorer.model.saving import cause
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.canvas.focus_figure import focus_figure
from vcexplorer.ui.canvas.scene_canvas import SceneCanvas
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, holding, row, scrolling
from vcexplorer.ui.widgets.rich_text import Passage, RichText, passage


class Detail(QWidget):
    wanted = Signal(object)  # a scene, to be looked at in the main window
    marked = Signal()  # the marker has typed a mark

    def __init__(self) -> None:
        super().__init__()
        self.model = Model(Scene(), self)  # its own, so that the marker's scene is left alone
        self._at: tuple[MarkBook, int, str] | None = None
        self.who, self.task = label(role="title", wrap=True), label(role="small", wrap=True)
        self.status, self.caption = label(wrap=True), label(role="small", wrap=True)
        self.question, self.key = RichText("Question", self), RichText("Key", self)
        self.answer = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.answer.setAccessibleName("The student's answer")
        self.plane = SceneCanvas(self.model, partial(focus_figure, self.model))
        self.plane.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.plane.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plane.setMinimumHeight(look.px(190))
        tip = "Look at this scene with every tool of the program"
        self.open = button(
            "Open in the main window", lambda: self.wanted.emit(self.model.scene), tip, "quiet"
        )
        self.picture = holding(column((self.plane, 1), self.caption, self.open, spacing=4))
        self.mark, self.out_of = QLineEdit(maxLength=12), label()
        self.mark.setAccessibleName("Mark")
        self.mark.setToolTip("Type a mark and press Enter")
        self.mark.setFixedWidth(look.px(56))
        self.mark.returnPressed.connect(self._entered)
        self.mark.editingFinished.connect(self.keep_typed)
        self.undo = button(
            "Remove my mark", lambda: self._give(None), "Go back to the program's own", "quiet"
        )
        self.marking = holding(row(label("Mark"), self.mark, self.out_of, None, self.undo))
        self.area = scrolling(
            "The answer", column(self.question, self.answer, (self.picture, 9), self.key, None)
        )
        self.setLayout(column(self.who, self.task, (self.area, 1), self.status, self.marking, spacing=5))
        self.model.changed.connect(self._describe)

    def show_cell(self, book: MarkBook, at: int, task: str) -> None:
        """With no task, it speaks of the file as a whole."""
        self.keep_typed()
        marks, attempt = book.rows[at], book.scripts[at].attempts.get(task)
        self._at = (book, at, task) if attempt else None
        self.who.setText(student_name(marks))
        self.area.widget().setVisible(bool(attempt))
        self.marking.setVisible(bool(attempt))
        if attempt:
            self.task.setText("Task {}: {}".format(*book.numbered(task)))
            self._show_answer(attempt)
            self._show_mark()
        else:
            problem = sentence(f"this file cannot be marked: {marks.error}") if marks.error else ""
            self.task.setText(
                "\n\n".join(filter(None, [marks.file, problem, marks.note and sentence(marks.note)]))
            )
            self.status.clear()

    def _show_answer(self, attempt: HandedIn) -> None:
        step, own = attempt.step, construction(attempt)
        kind, text = step.task.kind if step.task else "", answer_text(attempt)
        if kind == "order" and text and attempt.given:
            lines = str(attempt.given.answer).split("\n")
            text = "\n".join(f"{place}. {line.replace('$', '')}" for place, line in enumerate(lines, 1))
        # One of the lecturer's own choices is typeset. Whatever else a file holds stays plain text.
        chosen = text if step.task and any(text == each.text for each in step.task.choices) else ""
        scene = own or step.scene
        drawn = scene.view.workspace in ("shatter", "algorithms") and bool(scene.points)
        long = kind in ("order", "written")
        self.answer.setPlainText(text)
        self.answer.setFixedHeight(look.px(190 if long else 36))
        self.answer.setVisible(bool(text) and not chosen and not (own and drawn))
        self.picture.setVisible(bool(own) or (drawn and not long))
        self.plane.setVisible(drawn)
        self.caption.setVisible(drawn)
        self.model.store.reset(scene.update("view", hidden=False, box=None, filled=""))
        self._show_texts((Passage(), Passage()))
        job = _texts(step, chosen, look.px(14), look.colour("ink").name())
        self.model.jobs.start("texts", job, self._show_texts, on_error=self.status.setText)

    def _show_texts(self, texts: tuple[Passage, Passage]) -> None:
        self.question.show_passage(texts[0])
        self.key.show_passage(texts[1], "muted")

    def _describe(self) -> None:
        analysis, scene = self.model.live.analysis, self.model.scene
        count = ""
        if analysis and not analysis.undecided and len(scene.points) < 30:
            count = f" {grouped(analysis.realised)} of {grouped(analysis.total)} are realised."
        self.caption.setText(f"This labelling: {self.model.focus.headline.lower()}.{count}")
        self.plane.update()

    def _show_mark(self) -> None:
        assert self._at
        book, at, task = self._at
        marks = book.rows[at]
        result = marks.results[task]
        why = ", by your own mark" if task in marks.by_hand else ""
        why += f". {sentence(marks.causes[task])}" if task in marks.causes else ""
        self.status.setText(f"{SIGNS[result]} {result.capitalize()}{why}")
        self.mark.setText(f"{rounded(marks.earned[task])}" if task in marks.earned else "")
        self.out_of.setText(f"of {rounded(book.lesson.weights[task])}")
        self.undo.setVisible(task in marks.by_hand)

    def keep_typed(self) -> bool:
        """Keep a mark that has been typed, though Enter was not pressed. False if it is refused."""
        if not (self._at and self.mark.isModified()):
            return True
        self.mark.setModified(False)
        return self._give(self.mark.text().strip() or None)

    def _entered(self) -> None:
        if self.keep_typed():
            self.marked.emit()

    def _give(self, typed: str | None) -> bool:
        assert self._at
        book, at, task = self._at
        try:
            book.give(at, task, None if typed is None else read_number(typed))
        except (OSError, Refusal) as error:
            self._show_mark()
            self.status.setText(sentence(f"your mark was not kept: {cause(error)}"))
            return False
        self._show_mark()
        return True


def _texts(step: Step, chosen: str, size: int, colour: str) -> Job[tuple[Passage, Passage]]:
    """The question as this student had it, with the choice that was made, and its key."""
    assert step.task
    task, case, key = step.task, Case(step.solved or step.scene), ""
    answer = f"\n\n**Chosen:** {chosen}" if chosen else ""
    question = yield from fill(f"{step.text}\n\n{task.ask}{answer}", Case(step.scene))
    with suppress(Refusal):  # the status says why a task has no key
        right = yield from solution(step)
        key = yield from fill(as_markdown(task, right), case)
        why = f"{task.choices[right].say} {task.explain}".strip() if isinstance(right, int) else task.explain
        key += ("\n\n" if key else "") + (yield from fill(why, case))
    return passage(question, size, colour), passage(f"**Key:** {key}" if key.strip() else "", size, colour)
