"""The plane, under the verdict on this labelling."""

from decimal import Decimal
from functools import partial
from types import NoneType

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from vcexplorer.core.charts import Table
from vcexplorer.core.figures import Figure
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_name
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Point
from vcexplorer.ui.canvas.along_witness import AlongWitness
from vcexplorer.ui.canvas.canvas import Tool
from vcexplorer.ui.canvas.cube import Cube
from vcexplorer.ui.canvas.focus_figure import focus_figure
from vcexplorer.ui.canvas.line_tool import TurnLines
from vcexplorer.ui.canvas.point_tools import AddPoints, EditPoints
from vcexplorer.ui.canvas.scene_canvas import SceneCanvas
from vcexplorer.ui.canvas.space import Space
from vcexplorer.ui.canvas.space_tools import EditCube, EditInSpace, FlipPoints, TurnView
from vcexplorer.ui.shatter.attempt import change_unit, flip_unit
from vcexplorer.ui.shatter.commands import toggle_attempt
from vcexplorer.ui.shatter.coordinates import points_table
from vcexplorer.ui.shatter.gamma import GammaSlider
from vcexplorer.ui.shatter.key import LabelKey, scale_warning
from vcexplorer.ui.shatter.parameters import MoveHandles
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import button, label, toggle
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.numbers import NumberField
from vcexplorer.ui.widgets.text import Line


class PlaneCard(Card):
    gives_answers = False
    typing_elsewhere = Signal()  # the user wants to type more coordinates than there is room for here

    def __init__(self, model: Model) -> None:
        super().__init__(model, "plane", "Plane")
        self.verdict, self.hint = Line("verdict"), Line()
        self.plane = SceneCanvas(model, self._figure)
        self._sharpen = QTimer(self, singleShot=True, interval=250)
        self._sharpen.timeout.connect(self.plane.update)
        self.handles = MoveHandles(self.plane)
        self.points = EditPoints(self.plane, self._start_typing)
        lines = TurnLines(
            self.plane, partial(change_unit, model), partial(flip_unit, model), AddPoints(self.points)
        )
        self.cube, self.turn = EditCube(self.plane, lambda: None), TurnView(self.plane)
        in_space = EditInSpace(self.plane, self._start_typing)
        self._toolboxes: dict[type, list[Tool]] = {
            NoneType: [self.handles, self.points, lines],
            Space: [in_space, TurnView(self.plane, in_space.add)],
            Cube: [self.cube, self.turn],
            AlongWitness: [FlipPoints(self.plane, self.typing_elsewhere.emit)],
        }
        self.plane.tools = self._toolboxes[NoneType]
        self.caption = label(role="small", wrap=True)
        self.gamma, self.labels, self.warning = GammaSlider(model), LabelKey(model), Line()
        tip = "Hide the answer and set a hypothesis by hand"
        self.attempt = toggle("Try it myself", lambda: toggle_attempt(model), tip)
        self.lead_with(self.verdict)
        self.add_to_header(self.attempt)

        self.name, self.fields = label(role="title"), [NumberField(name, 4) for name in "xyz"]
        for axis, field in enumerate(self.fields):
            field.setProperty("kind", "quiet")
            field.entered.connect(partial(self._typed, axis))
            field.returnPressed.connect(self.plane.setFocus)
        self._pairs = [
            holding(row(label(each.accessibleName(), "small"), each, spacing=3)) for each in self.fields
        ]
        self.coordinates = holding(row(self.name, *self._pairs, spacing=6))
        self.coordinates.setProperty("control", True)

        tip = "Put points on the grid, so that three can be exactly in line"
        self.snap = toggle("Snap", lambda: model.store.set_view(snap=not model.scene.view.snap), tip)
        tip = "Show all the points. Scroll to pan; pinch or Ctrl+wheel to zoom"
        self.show_all = button("Show all", lambda: self.plane.show_box(None), tip, "quiet")
        tip = "Turn the view until the separating plane looks like a line (E)"
        self.edge_on = button("Edge on", self.turn.look_edge_on, tip, "quiet")
        self._tools = holding(row(self.edge_on, self.snap, self.show_all, spacing=3))
        self._strip = holding(row(self.coordinates, (self.hint, 1), self._tools, spacing=6))
        self.set_body(
            column(
                self._strip, (self.plane, 1), self.caption, self.labels, self.warning, self.gamma, spacing=3
            )
        )
        model.pointed.connect(self._show_selection)

    def _figure(self, box: Box) -> Figure:
        """It may be rough while a mouse button is down, and is then drawn again."""
        if rough := QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._sharpen.start()
        return self.handles.added_to(focus_figure(self.model, box, rough=rough), box)

    def refresh(self) -> None:
        scene, focus = self.model.scene, self.model.focus
        lead = "Your attempt:" if focus.editable else "This labelling:" if scene.points else ""
        self.verdict.show_text(lead, focus.headline, tone=focus.tone)
        self.attempt.setChecked(scene.shatter.attempt is not None)
        self.snap.setChecked(scene.view.snap)
        self.gamma.refresh()
        self.labels.refresh()
        self.warning.show_text(scale_warning(self.model))
        self.warning.setVisible(bool(self.warning.text()))
        self._suit_viewpoint()
        self.plane.setAccessibleDescription(
            f"{self.verdict.text()}. {self._hint} {self.caption.text()}".strip()
        )
        self.plane.update()
        # The plane must not move under the pointer when a press brings up the coordinates.
        self._strip.setFixedHeight(look.px(23))
        self._show_selection()

    def table(self) -> Table:
        return points_table(self.model.scene)

    def _suit_viewpoint(self) -> None:
        kind, drawing = type(self.plane.viewpoint), self.plane.drawing
        flat_cube = kind is Cube and self.model.scene.inputs == 2
        self.plane.tools = [self.cube] if flat_cube else self._toolboxes[kind]
        self.caption.setText(drawing.caption if drawing else "")
        self.caption.setVisible(bool(self.caption.text()))
        # The picture must not move when a flipped label brings a longer caption.
        self.caption.setMinimumHeight(
            2 * self.caption.fontMetrics().lineSpacing() if kind is AlongWitness else 0
        )
        self.snap.setVisible(kind in (NoneType, Space))
        self.show_all.setVisible(kind is not AlongWitness)
        for axis, pair in enumerate(self._pairs):
            pair.setVisible(kind in (NoneType, Space) and axis < self.model.scene.inputs)

    @property
    def _hint(self) -> str:
        model, kind = self.model, type(self.plane.viewpoint)
        if kind is NoneType or model.playback.showing or model.live.problem or model.reworded:
            return model.focus.hint
        if kind is AlongWitness:
            return "Click a point to flip it. The table below changes its place."
        if kind is Space:
            return "Drag to turn; click to add or flip a point."
        if model.scene.inputs == 2:
            return "Click corners to make a function."
        return "Click corners to make a function; drag to turn."

    def _show_selection(self) -> None:
        index, focus = None if self.model.playback.showing else self.model.selected, self.model.focus
        self.coordinates.setVisible(index is not None)
        # While lines are set by hand their hint needs the room, unless a point is out of sight.
        hinting = focus.editable and index is None and self.plane.shows_all_points()
        self._tools.setVisible(not (self.model.playback.showing or hinting))
        roomy = self.width() > look.px(560 if self.model.scene.inputs == 3 else 480)
        self.hint.show_text(self._hint if index is None else "Delete removes it." if roomy else "")
        self.edge_on.setVisible(bool(self.turn.edge_on_turns()))
        # An instruction has no place in an exported figure, but a learner's progress has.
        self.hint.setProperty("control", not self.model.playback.showing)
        if index is not None:
            self.name.setText(point_name(index))
            for field, value in zip(self.fields, self.model.scene.point_set.coordinates[index], strict=False):
                field.show_value(value)

    def _start_typing(self) -> None:
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def _typed(self, axis: int, value: Decimal) -> None:
        if (index := self.model.selected) is not None:
            old = self.model.scene.points[index]
            new = Point.at((value if at == axis else each for at, each in enumerate(old.place)), old.label)
            self.points.put(index, new, "move point", follow=True)
