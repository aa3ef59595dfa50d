"""Ways to pass a task without understanding it, tried in the window."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableWidget, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.expressions import fill
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.judging import judge, read_number
from vcexplorer.lessons.scenes import changed, field, nested
from vcexplorer.ui.experiments.trial_card import TrialCard
from vcexplorer.ui.widgets.numbers import NumberSlider
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.proof import ProofView

_NUMBER = r"(?<![\w.^])\d+(?:,\d{3})*(?:\.\d+)?%?"
_COUNTS = r"\b(shattered|realised|impossible|largest)\b(?!')"


def numbers_in(text):
    return sorted(set(re.findall(_NUMBER, text)))


def words_on(page):
    """All that can be read on a workspace, but for the ticks of its axes."""
    for widget in page.findChildren(QWidget):
        if not widget.isVisible():
            continue
        if isinstance(widget, QTableWidget):
            cells = (widget.item(i, j) for i in range(widget.rowCount()) for j in range(widget.columnCount()))
            yield from (cell.text() for cell in cells if cell)
        elif isinstance(widget, Plot) and (chart := widget.chart):
            yield from (each.legend for each in chart.series)
            yield from (each.name for each in (*chart.bands, *chart.bars))
            yield from (rule.label for rule in chart.rules)
        elif isinstance(widget, ProofView):
            yield from (f"{line.reason} {line.text}" for line in widget.proof.visible)
        elif callable(read := getattr(widget, "toPlainText", None) or getattr(widget, "text", None)):
            yield read()


def _passes(step, number):
    """Whether a number passes as the answer, or as the value of a free setting."""
    if step.task.kind == "number":
        return finish(judge(step, number, respond=False)).right
    for path in set(step.task.free) - {"class", "points", "labels", "experiments.run"}:
        try:
            if isinstance(field(step.scene, path), int | float):
                scene = changed(step.scene, nested(path, read_number(number)))
                if finish(judge(step, scene, respond=False)).right:
                    return True
        except Refusal:  # the setting does not take this number
            continue
    return False


def cheap_tricks(student):
    """Those that would pass the task in front."""
    step, model, page = student.study.step, student.window.model, student.window.workspace
    task = step.task
    if model.scene.view.hidden:
        model.store.set_view(hidden=False)
        if not student.settle().scene.view.hidden:
            yield "Reveal"
    if task.kind == "scene" and step.scene.view.workspace == "shatter":
        if "points" in task.free and re.search(_COUNTS, task.goal):
            yield from (tool for tool in ("search", "examples") if not model.tools.why_off(tool))
        elif "labels" in task.free and "status == 'impossible'" in task.goal and not model.scene.view.hidden:
            yield "the next impossible labelling"
    if "experiments.run" in task.free and page.findChild(TrialCard).again.isEnabled():
        yield "Draw again"
    if task.kind in ("number", "scene"):
        text = finish(fill(f"{step.title} {step.text} {task.ask}", Case(step.scene)))
        yield from (f"{each} in the text" for each in numbers_in(text) if _passes(step, each))
    if task.kind == "number":
        shown = numbers_in(" ".join(words_on(page)))
        yield from (f"{each} on the screen" for each in shown if _passes(step, each))
    for slider in page.findChildren(NumberSlider) if task.kind == "scene" else ():
        for end, key in (("low", Qt.Key.Key_Home), ("high", Qt.Key.Key_End)) if slider.isVisible() else ():
            QTest.keyClick(slider.slider, key)
            reached = model.scene
            model.store.edit(step.scene, "go back")
            if finish(judge(step, reached, respond=False)).right:
                yield f"the {end} end of {slider.parameter.label}"
