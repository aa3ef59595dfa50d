"""A mock exam once it is marked: each question, the student's answer, and the working."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from vcexplorer.core.jobs import Job, Progress
from vcexplorer.lessons.judging import as_markdown
from vcexplorer.lessons.practice.kinds import TOPICS
from vcexplorer.model.practice import Marked
from vcexplorer.ui.practice.record_page import padded
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label, tint
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.rich_text import Passage, RichText, passage

_IN_THE_SCENE = "See it with “Open this problem”."


def typeset_marks(marks: list[Marked], size: int, colour: str) -> Job[list[Passage]]:
    passages: list[Passage] = []
    for mark in marks:
        yield Progress(len(passages) / len(marks))
        task = mark.step.task
        assert task
        parts = [mark.step.text, f"*{task.ask}*" if "*" not in task.ask else task.ask]
        if mark.reply is not None:
            parts += [f"**Your answer:** {as_markdown(task, mark.reply) or _IN_THE_SCENE}", mark.response]
        if not (mark.right or task.kind == "scene"):
            parts.append(f"**The right answer:** {as_markdown(task, mark.key)}")
        parts += ["**Working**", mark.working]
        passages.append(passage("\n\n".join(filter(None, parts)), size, colour))
    return passages


class MarksPage(QWidget):
    opened = Signal(object)  # a kind of problem
    left = Signal()

    def __init__(self, marks: list[Marked], passages: list[Passage]) -> None:
        super().__init__()
        self.score = label(f"Mock exam: {sum(mark.right for mark in marks)} of {len(marks)} right", "large")
        weak = [TOPICS[id] for id in TOPICS if any(m.kind.topic == id and not m.right for m in marks)]
        advice = f"You lost marks in these topics: {'; '.join(weak)}." if weak else "You lost no marks."
        self.back = button("Back to practice", self.left.emit, kind="primary")
        self.openers: list[QPushButton] = []
        self.texts: list[RichText] = []
        content = holding(layout := column(label(advice, wrap=True), spacing=4))
        for number, (mark, text) in enumerate(zip(marks, passages, strict=True), 1):
            verdict = "✓ Right" if mark.right else "✗ No answer" if mark.reply is None else "✗ Wrong"
            heading = label(f"{number}. {mark.kind.title}   {verdict}", "title")
            tint(heading, "green" if mark.right else "purple")
            self.openers.append(
                button("Open this problem", partial(self.opened.emit, mark.kind), kind="quiet")
            )
            layout.addSpacing(look.px(14))
            layout.addLayout(row(heading, None, self.openers[-1]))
            self.texts.append(working := RichText(f"Question {number}", content))
            layout.addWidget(working)
            working.show_passage(text)
        self.setLayout(column(top := row(self.score, None, self.back), (padded(content, "Your marks"), 1)))
        top.setContentsMargins(0, 0, 10, 0)
        self.setFocusProxy(self.back)
