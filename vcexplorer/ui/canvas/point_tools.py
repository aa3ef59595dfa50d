"""Adding, moving, flipping and removing the scene's points, by mouse or keyboard."""

from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from vcexplorer.core.words import point_name
from vcexplorer.geometry.points import shortest_decimal
from vcexplorer.scene.scene import Point
from vcexplorer.ui.canvas.canvas import ARROWS, Gesture, Key, Tool
from vcexplorer.ui.canvas.scene_canvas import FARTHEST, SceneCanvas
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import marker_radius


class EditPoints(Tool):
    """`typing` is called when the user wants to type the selected point's coordinates."""

    def __init__(self, canvas: SceneCanvas, typing: Callable[[], object]) -> None:
        self.canvas, self.model, self.typing = canvas, canvas.model, typing
        self._undo_step = object()  # one drag, or one held key, is undone as a whole

    def decimals(self, pixel: QPointF) -> tuple[Decimal, Decimal]:
        """The shortest decimals within a pixel, or with snapping the nearest crossing of the grid."""
        frame, right, foot = self.canvas.frame(), self.canvas.width() - 2, self.canvas.height() - 2
        x, y = frame.place(QPointF(min(max(pixel.x(), 2), right), min(max(pixel.y(), 2), foot)))
        if self.model.scene.view.snap:
            across, up = frame.grid_steps
            return round(x / float(across)) * across, round(y / float(up)) * up
        return shortest_decimal(x, 1 / frame.zoom_x), shortest_decimal(y, 1 / frame.zoom_y)

    def put(
        self, index: int, point: Point | None, name: str, step: object = None, follow: bool = False
    ) -> bool:
        """Edit one point. The view stays as it is, unless it is to follow a point that has left it."""
        if self.canvas.viewpoint:
            self.canvas.hold_room(edited := self.model.scene.with_point(index, point))
            return self.model.store.edit(edited, name, step)
        box = self.canvas.frame().box
        self.model.store.set_view(box=tuple(self.canvas.box))
        edited = self.model.scene.with_point(index, point)
        if follow and point and not (box.left < point.x < box.right and box.bottom < point.y < box.top):
            edited = edited.update("view", box=None)
        return self.model.store.edit(edited, name, step)

    def _place(self, pixel: QPointF, index: int | None) -> Sequence[Decimal]:
        """The coordinates for a point that is dragged to a pixel or, with no index, is added there."""
        x, y = self.decimals(pixel)
        if self.canvas.inputs == 1:  # a number line has no use for y
            y = Decimal(0) if index is None else self.model.scene.points[index].y
        return (x, y)[: self.model.scene.inputs]

    def add(self, pixel: QPointF) -> None:
        index = len(self.model.scene.points)
        if self.put(index, Point.at(self._place(pixel, None)), "add point"):
            self.model.select(index)

    def flip(self, index: int) -> None:
        scene = self.model.scene
        self.model.store.edit(scene.with_labels(scene.mask ^ 1 << index), "flip label")

    def point_at(self, pixel: QPointF) -> int | None:
        distances = np.hypot(*(self.canvas.frame().spots(self.canvas.places) - (pixel.x(), pixel.y())).T)
        # Backwards, since of points in one place the last is drawn on top.
        near = np.flatnonzero(distances <= marker_radius(len(distances)) + look.px(5))[::-1]
        return int(near[distances[near].argmin()]) if len(near) else None

    def gesture(self, pixel: QPointF) -> Gesture | None:
        if (index := self.point_at(pixel)) is None:
            return None
        grip, inputs = self.canvas.frame().pixel(*self.canvas.places[index]) - pixel, self.model.scene.inputs

        def drag(to: QPointF) -> None:
            # An undo or a deletion in mid-drag ends the selection, and with it the move.
            if self.model.selected == index and self.model.scene.inputs == inputs:
                moved = Point.at(self._place(to + grip, index), self.model.scene.points[index].label)
                self.put(index, moved, "move point", self._undo_step)

        return Gesture(lambda: self.model.selected == index and self._act(Key.Key_Space), drag, part=index)

    def press(self, part: int | None) -> None:
        self._undo_step = object()
        self.model.select(part)

    def offer(self, menu: QMenu, pixel: QPointF, by_mouse: bool) -> None:
        self.model.select(index := self.point_at(pixel) if by_mouse else self.model.selected)
        if index is None:
            menu.addAction("Add a point here", lambda: self.add(pixel))
            menu.addAction("Show all the points", lambda: self.canvas.show_box(None))
        else:
            menu.addAction("Flip the label", lambda: self._act(Key.Key_Space))
            menu.addAction("Type coordinates", lambda: self._act(Key.Key_Return))
            menu.addAction(f"Remove {point_name(index)}", lambda: self._act(Key.Key_Delete))

    def key(self, event: QKeyEvent) -> bool:
        if not event.isAutoRepeat():
            self._undo_step = object()
        return self._act(Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _act(self, key: Key, fine: bool = False) -> bool:
        index, count = self.model.selected, len(self.model.scene.points)
        if key in (Key.Key_N, Key.Key_Insert):
            middle = QRectF(self.canvas.rect()).center()
            spots = (middle + QPointF(look.px(34) * (n // 2) * (-1) ** n, 0) for n in range(1, 13))
            self.add(next((spot for spot in spots if self.point_at(spot) is None), middle))
        elif key in (Key.Key_Period, Key.Key_Comma) and count:
            way = 1 if key == Key.Key_Period else -1
            self.model.select(min(way, 0) % count if index is None else (index + way) % count)
        elif index is None:
            return False
        elif key in ARROWS:
            self._nudge(index, *ARROWS[key], fine)
        elif key == Key.Key_Space:
            self.flip(index)
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.put(index, None, "remove point")
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.typing()
        elif key == Key.Key_Escape:
            self.model.select(None)
        else:
            return False
        return True

    def _nudge(self, index: int, right: int, up: int, fine: bool) -> None:
        if right or self.canvas.inputs > 1:
            axis = 0 if right else 1
            self._step(index, axis, (right or up) * self.canvas.frame().grid_steps[axis], fine)

    def _step(self, index: int, axis: int, grid_step: Decimal, fine: bool) -> None:
        """Move a point along an axis: by a whole step if it snaps to the grid, and else by part of one."""
        old, parts = self.model.scene.points[index], 1 if self.model.scene.view.snap else 20 if fine else 2
        place = list(old.place)
        place[axis] += grid_step / parts
        if abs(place[axis]) < FARTHEST:
            self.put(index, Point.at(place, old.label), "move point", self._undo_step, follow=True)


class AddPoints(Tool):
    """A click on nothing adds a point. This takes every press, so it is the last of a canvas's tools."""

    def __init__(self, points: EditPoints) -> None:
        self.points = points

    def gesture(self, pixel: QPointF) -> Gesture:
        return Gesture(lambda: self.points.add(pixel), cursor=Qt.CursorShape.CrossCursor)
