"""The bar in which a rule is typed. Whenever its text is a class, that becomes the scene's."""

import re
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from vcexplorer.classes.analysis import WrongInputs
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import CLASS_FAMILIES, parse_class
from vcexplorer.classes.rules.library import named_rules
from vcexplorer.classes.rules.rule import read_rule
from vcexplorer.classes.rules.rule_class import RuleClass
from vcexplorer.classes.rules.syntax import Mistake, Unfinished
from vcexplorer.classes.rules.table_class import TableClass
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import later
from vcexplorer.core.typesetting import check_effort
from vcexplorer.core.words import cut_short, listed, plural, sentence
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.dimension.commands import show_witness
from vcexplorer.ui.dimension.standing import can_show, may_tell, standing
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import button, label, menu_button, tint
from vcexplorer.ui.widgets.formula import Formula
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.text import Line
from vcexplorer.ui.writing.rule_field import RuleField
from vcexplorer.ui.writing.tables import with_table

_HELP = (
    "A point's coordinates are x, y and z, or x1, x2 and so on. Any other letter is a parameter. "
    "Use + - * / ^, abs, min, max, comparisons, and, or, not."
)
_GO_ON = "Keep typing: the rule is not finished yet. Press Enter to see what it lacks."
_HEIGHT = 36  # of the line under the field, whatever it shows
_AFTER_A_WORD = r"\b(and|or|xor|not|where)\s+\w+$"


class ReadRule(NamedTuple):
    """What a text turned out to be: a class with a line about it, or else a mistake and its place."""

    chosen: HypothesisClass | None
    words: str
    latex: str = ""
    blamed: tuple[int, int] | None = None
    unfinished: bool = False  # the mistake is only that the text ends too early


def _goes_on(text: str) -> bool:
    """Whether a text is a rule but for a comparison at its end, as “a + x” is."""
    try:
        read_rule(f"{text} > x")
    except Refusal:
        return False
    return True


def _names(kind: str, names: tuple[str, ...]) -> str:
    if not names:
        return f"No {kind.lower()}s."
    shown = listed(names) if len(names) <= 8 else f"{', '.join(names[:3])} and {len(names) - 3} more"
    return f"{kind}{'s' if names[1:] else ''}: {shown}."


def read(text: str) -> ReadRule:
    if not text.strip():
        return ReadRule(None, _HELP)
    if re.fullmatch(r"[01]+([,;\s]+[01]+)+[,;\s]*", text.strip()):
        text = f"table:{text}"
    try:
        # Half a rule, such as "a + x", should be told what it lacks, and not that it is no class's id.
        if text.partition(":")[0].strip().lower() not in ("table", *CLASS_FAMILIES):
            read_rule(text)
        chosen = parse_class(parse_class(text).id)
    except Mistake as mistake:
        early = isinstance(mistake, Unfinished) or _goes_on(text)
        return ReadRule(None, sentence(mistake.problem), "", (mistake.start, mistake.end), early)
    except Refusal as refusal:
        return ReadRule(None, sentence(str(refusal)), blamed=(0, len(text)))
    if not isinstance(chosen, RuleClass):
        return ReadRule(chosen, chosen.about)
    rule, latex = chosen.rule, chosen.rule.latex
    try:
        check_effort(latex)
    except Refusal:
        latex = ""  # the field shows it all the same
    return ReadRule(chosen, f"{_names('Input', rule.inputs)} {_names('Parameter', rule.parameters)}", latex)


class RuleBar(QFrame):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.setObjectName("floating")
        self.model, self.field, self.formula = model, RuleField(), Formula(model.jobs, _HEIGHT)
        self.words, self.dimension = label(wrap=True), Line("large")
        self.textbook, menu = menu_button(
            "Textbook rules", "Classes from the usual courses, to pick and then edit"
        )
        for named in named_rules():
            menu.addAction(named.title, partial(self.enter, named.rule)).setToolTip(named.about)
        menu.setToolTipsVisible(True)
        tip = "Put a largest known shattered set on the plane"
        self.show_set = button("Show a shattered set", partial(show_witness, model), tip, "quiet")
        self.reshape = button("", self._reshape, "Add coordinates that are 0, or drop the last ones")
        self.done = button("Close", self.hide, "Close this bar and keep the class (Esc)")
        top = row(label("Label 1 where", "title"), (self.field, 1), self.textbook, self.done)
        self._below = row(
            (self.formula, 4), (self.words, 4), (self.dimension, 3), self.show_set, self.reshape, spacing=16
        )
        layout = column(top, self._below, spacing=2)
        layout.setContentsMargins(12, 6, 12, 2)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        Restyler(self)
        self._reading = Computed[ReadRule](model.jobs, "rule", self._take)
        self._class = ""  # the scene's class when the text was last in step with it
        self._undo_step = object()  # edits that name the same object make one undo step
        self._typed, self._problem = False, ""
        self._typing = False  # keys have been pressed since the last Enter
        # The scene before the typing began, and as the typing last left it.
        self._before = model.scene
        self._after: Scene | None = None
        self._pause = QTimer(self, singleShot=True, interval=1500)
        self._pause.timeout.connect(lambda: self._edited(self.field.text()))
        self.field.textEdited.connect(self._keyed)
        self.field.returnPressed.connect(self._entered)
        model.changed.connect(self.refresh)
        look.changed.connect(self.refresh)

    def open(self) -> None:
        self.show()
        self.refresh()
        self.field.setFocus()

    def enter(self, text: str) -> None:
        self._end_step()
        self.field.setText(text)
        self._edited(text)
        self._end_step()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() == Qt.Key.Key_Escape)
        if event.isAccepted():
            self.hide()

    def _end_step(self) -> None:
        self._undo_step, self._after, self._typing = object(), None, False

    def _entered(self) -> None:
        if self._pause.isActive():
            self._edited(self.field.text())
        self._end_step()
        self.refresh()

    def _keyed(self, text: str) -> None:
        """On the way to “x > 2 or”, the text “x > 2 o” reads as a product, which nobody means."""
        self._typing = True
        if re.search(r"[\w)|²³]\s+(o|i|an?|xo?|w|wh|whe|wher)$", text) and not re.search(_AFTER_A_WORD, text):
            self._pause.start()
        else:
            self._edited(text)

    def _edited(self, text: str, *, typed: bool = True) -> None:
        self._pause.stop()
        self._typed, self._problem = typed, ""
        self._reading.follow(object(), lambda: later(partial(read, text)))
        self._take()

    def _take(self) -> None:
        """Make what was typed the scene's class, unless the scene cannot have it."""
        reading = self._reading.value
        if reading and (chosen := reading.chosen) and self._typed:
            self._typed = False
            try:
                new = self._with(chosen)
                new.usable()
            except WrongInputs as refusal:  # the `reshape` button is the remedy
                self._problem = sentence(refusal.cause)
            except Refusal as refusal:
                self._problem = sentence(str(refusal))
            else:
                self._class = chosen.id
                self.model.store.edit(new, "write a class", self._undo_step)
        self.refresh()

    def _with(self, chosen: HypothesisClass) -> Scene:
        """A table takes a point to each column, so a half-typed one must not cost the user the rest."""
        scene = self.model.scene
        before = self._before if self._after and scene.same_work(self._after) else scene
        new = (
            with_table(before, chosen.table)
            if isinstance(chosen, TableClass)
            else before.with_class(chosen.id)
        )
        self._before, self._after = before, new
        box = (scene if new.points == scene.points else new).view.box
        return new.replace(view=scene.view).update("view", box=box)

    def _wanted_inputs(self) -> int:
        """The nearest number of coordinates that the typed class takes, or 0 if the points have such."""
        reading, inputs = self._reading.value, self.model.scene.inputs
        counts = reading.chosen.input_counts if reading and reading.chosen else [inputs]
        return 0 if inputs in counts else min(counts, key=lambda count: abs(count - inputs))

    def _reshape(self) -> None:
        if (reading := self._reading.value) and reading.chosen and (count := self._wanted_inputs()):
            scene = self.model.scene.trying(False)
            points = (Point.at((*point.place, *[0] * count)[:count], point.label) for point in scene.points)
            scene = scene.with_points(points).replace(inputs=count).with_class(reading.chosen.id)
            self._class, self._problem = reading.chosen.id, ""
            self.model.store.edit(scene, "write a class")

    def refresh(self) -> None:
        if self.isHidden():
            return
        scene = self.model.scene
        if self._class != scene.hypothesis_class:  # Undo, a file or a lesson has changed it
            self._class = scene.hypothesis_class
            self.field.setText(self._class if isinstance(scene.chosen_class, RuleClass | TableClass) else "")
            self._edited(self.field.text(), typed=False)
        if not (reading := self._reading.last):
            return
        calm = reading.unfinished and self._typing
        wrong = bool(reading.blamed or self._problem) and not calm
        current = bool(reading.chosen) and not wrong
        self.field.blame(None if self._reading.stale or calm else reading.blamed)
        self.formula.show_latex(reading.latex if current else "")
        self._below.setStretch(0, min(max(len(self._class) // 8, 4), 6))  # a long rule would be set tiny
        self.formula.setVisible(current and bool(reading.latex))
        # What was typed before the mistake may be a rule of its own, and must not pass for the whole.
        typed = isinstance(scene.chosen_class, RuleClass)
        shown = f"“{cut_short(self._class, 60)}”" if typed else scene.chosen_class.name_for(scene.inputs)
        kept = f" The panels below still show {shown}."
        count = self._wanted_inputs() if self._problem else 0
        self.reshape.setVisible(count > 0)
        self.reshape.setText(f"Give the points {plural(count, 'coordinate')}")
        words = _GO_ON if calm else reading.words
        self.words.setText(f"✗ {self._problem or words}{kept}" if wrong else words)
        self.words.setMinimumHeight(look.px(_HEIGHT))
        tint(self.words, "purple" if wrong else "muted")
        answers = current and may_tell(self.model)
        self.dimension.setMinimumWidth(look.px(265))
        self.dimension.setVisible(answers)
        self.show_set.setVisible(answers and can_show(self.model))
        if answers:
            self.dimension.show_text("", *standing(self.model))
