"""The canvas that shows the scene's points, in the scene's view, with a figure round them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from vcexplorer.core.figures import Figure, Layer, Points
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import MAX_DIGITS, PointSet
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.canvas.axes import draw_grid
from vcexplorer.ui.canvas.canvas import Canvas
from vcexplorer.ui.canvas.frame import Frame, places
from vcexplorer.ui.canvas.layers import is_ground, paint_layers
from vcexplorer.ui.canvas.marks import focus_points
from vcexplorer.ui.canvas.space import Room, Space
from vcexplorer.ui.canvas.viewpoint import Drawing, Subject, Viewpoint, as_shape
from vcexplorer.ui.canvas.viewpoints import inputs_shown, viewpoint_of
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import draw_rim

FARTHEST = 10.0 ** (MAX_DIGITS - 1)


def _wide_enough(box: Box) -> bool:
    """Whether floats, and the digits that a coordinate may have, can still tell its pixels apart."""
    spans = (box.left, box.right), (box.bottom, box.top)
    return min(high - low for low, high in spans) > max(max(map(abs, box)) * 1e-11, 1e5 / FARTHEST)


class SceneCanvas(Canvas):
    """`describe` gives the figure for a box. `inputs` overrides the number that the scene's class takes."""

    def __init__(self, model: Model, describe: Callable[[Box], Figure], inputs: int | None = None) -> None:
        super().__init__("Plane")
        self.model, self.describe, self._inputs = model, describe, inputs
        # A backdrop that returns True has painted in place of all that lies under the points.
        self.backdrops: list[Callable[[QPainter, Frame], bool]] = []
        self.old = False  # the figure is being worked out again, and is faded
        self.turning: tuple[float, float] | None = None  # the view's turn in the middle of a drag
        self._held: tuple[PointSet, bool, Room] | None = None
        self._drawn: tuple[Viewpoint, Subject, Drawing] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        model.pointed.connect(self.update)

    @property
    def inputs(self) -> int:
        return self._inputs or inputs_shown(self.model.scene.point_set, self.model.scene.chosen_class)

    @property
    def viewpoint(self) -> Viewpoint | None:
        """How points are brought into the plane, if they are not there already."""
        scene, held = self.model.scene, self._held
        if self._inputs or (scene.inputs < 3 and not scene.shatter.cube):
            return None
        room = held[2] if held and held[:2] == (scene.point_set, scene.view.stretch) else None
        return viewpoint_of(scene, room=room, turn=self.turning)

    def hold_room(self, edited: Scene) -> None:
        """Keep the room as it is through an edit, so that a dragged point stays under the pointer."""
        space = self.viewpoint
        if isinstance(space, Space) and (abs(space.room.inside(edited.point_set.floats)) < 1.02).all():
            self._held = edited.point_set, edited.view.stretch, space.room

    @property
    def subject(self) -> Subject:
        scene, focus = self.model.scene, self.model.focus
        witness = as_shape(focus.witness, scene.chosen_class.family) if focus.editable else focus.witness
        return Subject(scene.point_set, focus.mask, witness, focus.reason)

    @property
    def drawing(self) -> Drawing | None:
        """Beyond the plane, the canvas draws the labelling in focus by itself."""
        if not (viewpoint := self.viewpoint):
            return None
        if not self._drawn or self._drawn[:2] != (viewpoint, self.subject):
            self._drawn = viewpoint, self.subject, viewpoint.draw(self.subject)
        return self._drawn[2]

    @property
    def box(self) -> Box:
        if (drawing := self.drawing) and (drawing.axes or not self.model.scene.view.box):
            return drawing.box
        return self.model.scene.box

    def show_box(self, box: Box | None) -> None:
        if box is None:
            self._held = None
            self.update()
        elif (drawing := self.drawing) and drawing.axes:
            return  # a projection's axes change with the labelling, so it always shows every point
        if box is None or (max(map(abs, box)) < FARTHEST / 100 and _wide_enough(box)):
            self.model.store.set_view(box=box and tuple(map(float, box)))

    def frame(self) -> Frame:
        if drawing := self.drawing:
            return Frame(self.box, QRectF(self.rect()), stretch=bool(drawing.axes))
        return Frame.for_inputs(self.inputs, self.box, QRectF(self.rect()), self.model.scene.view.stretch)

    @property
    def places(self) -> np.ndarray:
        if drawing := self.drawing:
            return drawing.points.places
        return places(self.model.scene.point_set, self.inputs)

    def pixels(self) -> list[QPointF]:
        """Where the points are drawn."""
        return self.frame().markers(self.places)

    def shows_all_points(self) -> bool:
        spots = self.frame().spots(self.places)
        return bool(((spots >= 0) & (spots <= (self.width(), self.height()))).all())

    def draw_grid(self, painter: QPainter, frame: Frame) -> None:
        if not (drawing := self.drawing):
            # Formulas call the inputs by their letters, so a name keeps its letter beside it.
            named = zip("xy", self.model.scene.input_names, strict=False)
            draw_grid(
                painter, frame, [name if name in ("", axis) else f"{axis}: {name}" for axis, name in named]
            )
        elif drawing.axes:
            draw_grid(painter, frame, drawing.axes)

    def _layers(self, box: Box) -> Sequence[Layer]:
        if not (drawing := self.drawing):
            return self.describe(box).layers
        own = drawing.points
        marks = replace(focus_points(self.model.focus), depths=own.depths, veiled=own.veiled, notes=own.notes)
        return [*drawing.layers, marks]

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = self.frame()
        layers = self._layers(frame.box)
        at = next((i for i, layer in enumerate(layers) if isinstance(layer, Points)), len(layers))
        points = replace(Figure(layers).points, places=self.places, selected=self.model.selected)
        if points.labels is None:
            points = replace(points, labels=self.model.scene.mask)
        with QPainter(self) as painter:
            painter.setClipRect(self.rect())
            painter.fillRect(self.rect(), look.colour("card"))
            if not any(backdrop(painter, frame) for backdrop in self.backdrops):
                paint_layers(painter, frame, filter(is_ground, layers[:at]))
                self.draw_grid(painter, frame)
                paint_layers(painter, frame, (layer for layer in layers[:at] if not is_ground(layer)))
            if self.old:
                painter.fillRect(self.rect(), look.colour("card", 0.55))
            paint_layers(painter, frame, [points, *layers[at + 1 :]])
            draw_rim(painter, frame.rect, focused=self.by_keyboard and self.hasFocus())
