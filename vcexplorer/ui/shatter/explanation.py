"""Why this labelling is impossible, or how it is realised."""

from decimal import Decimal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.witness import Witness
from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import said, weighted_sum
from vcexplorer.core.words import listed, plural, sentence
from vcexplorer.geometry.points import axis_names
from vcexplorer.model.model import Model
from vcexplorer.scene.cube import on_cube
from vcexplorer.scene.shatter import Attempt
from vcexplorer.ui.shatter.attempt import AttemptEditor
from vcexplorer.ui.shatter.bits_table import BitsTable, workings
from vcexplorer.ui.shatter.commands import show_best_fit
from vcexplorer.ui.shatter.hidden_space import HiddenSpace
from vcexplorer.ui.shatter.network_diagram import NetworkDiagram
from vcexplorer.ui.shatter.parameters import ParameterEditor, own_values
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.text import Line, Prose


class ExplanationCard(Card):
    gives_answers = False  # the focus has none while they are hidden, and the user's own weights stay

    def __init__(self, model: Model) -> None:
        super().__init__(model, "explanation", "Explanation")
        self.prose, self.rule = Prose("Explanation"), Line()
        self.diagram, self.space, self.bits = NetworkDiagram(model), HiddenSpace(model), BitsTable(model)
        self.editor: AttemptEditor | None = None
        self._editing = QScrollArea(widgetResizable=True)
        self._editing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        parts = row((self.diagram, 5), (self._editing, 9), (self.space, 3), self.bits)
        self._units = holding(column(self.rule, (parts, 1), spacing=2))
        self.parameters = ParameterEditor(model)
        tip = "Show the hypothesis that gets the fewest points wrong"
        self.best = button("Show the best fit", lambda: show_best_fit(model), tip, "quiet")
        self.add_to_header(self.best)
        self.set_body(column(self.prose, self._units, self.parameters))

    def refresh(self) -> None:
        focus, scene = self.model.focus, self.model.scene
        chosen, about = scene.chosen_class, scene.chosen_class.about
        if (name := chosen.name_for(scene.inputs)) != chosen.name:
            about = f"With {plural(scene.inputs, 'input')}, {name} takes the place of {chosen.name}."
        witness = focus.witness if isinstance(focus.witness, Unit | Network) else None
        self._units.setVisible(witness is not None)
        self.best.setVisible(focus.reason is not None and not self.model.playback.open)
        fitted = self.model.live.learning.page and not self.model.playback.showing
        self._fit_heading = "The fitted hypothesis" if fitted else ""
        sliding = bool(own_values(self.model))
        self.prose.setVisible(witness is None and not sliding)
        self.parameters.setVisible(sliding)
        if sliding:
            self.heading.setText("Your parameters")
            self.parameters.refresh()
        elif witness:
            self._show_units(witness, scene.shatter.attempt if focus.editable else None)
        elif focus.reason:
            self.heading.setText("Why this labelling is impossible")
            advice = focus.reason.advice and f"Try: {focus.reason.advice[0].lower()}{focus.reason.advice[1:]}"
            self.prose.show_paragraphs((focus.reason.text, "ink"), ("" if on_cube(scene) else advice, "blue"))
        elif focus.witness:
            self.heading.setText(
                "How it is realised"
                if focus.tone == "realised"
                else self._fit_heading or "The learner's hypothesis"
            )
            rule = sentence(f"The label is {focus.witness.describe()}")
            self.prose.show_paragraphs((rule, "ink"), (_parameters(focus.witness), "blue"), (about, "muted"))
        else:
            self.heading.setText("Explanation")
            self.prose.show_paragraphs((focus.note, "ink"), (about, "muted"))

    def _show_units(self, witness: Unit | Network, attempt: Attempt | None) -> None:
        net = witness if isinstance(witness, Network) else None
        if attempt:
            self.heading.setText("Your weights")
        elif self.model.focus.tone != "realised":
            self.heading.setText(self._fit_heading or "The learner's weights")
        elif net and len(net.hidden) < self.model.scene.chosen_class.value:
            self.heading.setText(
                f"How it is realised: {plural(len(net.hidden), 'unit', spelled=True)} will do"
            )
        else:
            self.heading.setText("How it is realised")
        inputs = self.model.scene.inputs
        weights = net.output if net else witness.to_json()["weights"]
        total = weighted_sum(weights, net.names if net else axis_names(inputs))
        self.rule.show_text("Label 1 where", f"{total} ≥ 0")
        if attempt:
            if not self.editor or self.editor.shape != (len(attempt.units), len(attempt.output)):
                self.editor = AttemptEditor(self.model, attempt)
                self._editing.setWidget(self.editor)
            self.editor.show_attempt(attempt)
        # The hidden space names every point, so it suits only a few.
        few = inputs <= 2 and len(self.model.scene.points) <= MAX_LISTED
        shown: dict[QWidget, bool] = {
            self._editing: attempt is not None,
            self.diagram: attempt is None,
            self.space: bool(net and len(net.hidden) == 2 and not attempt and few),
        }
        for widget, visible in shown.items():
            widget.setVisible(visible)
        self.diagram.refresh()
        self.space.update()
        # There is no room for many coordinates, which the table of points beside this card gives.
        self.bits.show_table(workings(witness, self.model.scene.point_set, coordinates=inputs <= 3))

    def table(self) -> Table | None:
        witness = self.model.focus.witness
        return workings(witness, self.model.scene.point_set) if isinstance(witness, Unit | Network) else None


def _parameters(witness: Witness) -> str:
    """A rule's values by name, so that the reader can see what went where."""
    named = witness.to_json().get("parameters", {})
    values = [f"{name} = {said(value)}" for name, value in named.items() if isinstance(value, Decimal)]
    return f"This is the rule with {listed(values)}." if values and len(values) == len(named) else ""
