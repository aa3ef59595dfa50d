"""Turning the view of space, and working on points in space, on the cube and in a projection."""

from collections.abc import Callable
from decimal import Decimal
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from vcexplorer.core.words import point_name
from vcexplorer.geometry.points import shortest_decimal
from vcexplorer.scene.cube import corners, toggle_corner
from vcexplorer.scene.inputs import with_new_point
from vcexplorer.scene.view import View
from vcexplorer.ui.canvas.canvas import ARROWS, Gesture, Key, Tool
from vcexplorer.ui.canvas.cube import Cube
from vcexplorer.ui.canvas.point_tools import EditPoints
from vcexplorer.ui.canvas.scene_canvas import SceneCanvas
from vcexplorer.ui.canvas.space import Space
from vcexplorer.ui.theme import look

_DEGREES_A_PIXEL, _DEGREES_A_KEY = 0.45, 7.5


class TurnView(Tool):
    """A drag on nothing turns the view, and so do the arrow keys. A click there goes to `click`."""

    def __init__(self, canvas: SceneCanvas, click: Callable[[QPointF], object] | None = None) -> None:
        self.canvas, self.store, self.click = canvas, canvas.model.store, click

    def _turned(self, right: float, down: float) -> tuple[float, float]:
        around, tilt = self.store.scene.view.turn
        return round((around - right) % 360, 2), round(min(max(tilt + down, 0), 90), 2)

    def gesture(self, pixel: QPointF) -> Gesture:
        def drag(to: QPointF) -> None:
            by = (to - pixel) * _DEGREES_A_PIXEL
            self.canvas.turning = self._turned(by.x(), by.y())
            self.canvas.update()

        def end() -> None:
            # Only now do the scene and its thumbnails follow.
            turn, self.canvas.turning = self.canvas.turning, None
            if turn:
                self.store.set_view(turn=turn)

        return Gesture(lambda: self.click and self.click(pixel), drag, Qt.CursorShape.OpenHandCursor, end=end)

    def key(self, event: QKeyEvent) -> bool:
        if way := ARROWS.get(Key(event.key())):
            self.store.set_view(turn=self._turned(way[0] * _DEGREES_A_KEY, -way[1] * _DEGREES_A_KEY))
        elif event.key() == Key.Key_E:
            self.look_edge_on()
        elif event.key() == Key.Key_0:
            self.store.set_view(turn=View().turn, box=None)
        else:
            return False
        return True

    def edge_on_turns(self) -> list[tuple[float, float]]:
        """For each of the hypothesis's planes, the turn that shows it as a line."""
        space = self.canvas.viewpoint
        space = space.space if isinstance(space, Cube) and space.bits == 3 else space
        if not isinstance(space, Space):
            return []
        return [space.edge_on(plane[:3]) for plane in space.planes(self.canvas.subject)[0] if plane[:3].any()]

    def look_edge_on(self) -> None:
        """Each call takes the next of a net's planes."""
        if turns := self.edge_on_turns():
            now = [i for i, turn in enumerate(turns) if np.allclose(turn, self.store.scene.view.turn)]
            self.store.set_view(turn=turns[(now[-1] + 1) % len(turns) if now else 0])

    def offer(self, menu: QMenu, pixel: QPointF, by_mouse: bool) -> None:
        menu.addAction("Turn back to the first view", lambda: self.store.set_view(turn=View().turn, box=None))


class FlipPoints(EditPoints):
    """In a projection a pixel stands for many places, so points are flipped here and typed elsewhere."""

    def add(self, pixel: QPointF) -> None:
        if self.model.store.edit(with_new_point(self.model.scene), "add point"):
            self.model.select(len(self.model.scene.points) - 1)

    def gesture(self, pixel: QPointF) -> Gesture | None:
        found = super().gesture(pixel)
        return found and found._replace(drag=lambda to: None)

    def _nudge(self, index: int, right: int, up: int, fine: bool) -> None:
        self.model.select((index + right - up) % len(self.model.scene.points))


class EditInSpace(EditPoints):
    """A dragged point keeps its distance from the viewer. A new one goes halfway through the room."""

    @property
    def space(self) -> Space:
        return cast(Space, self.canvas.viewpoint)

    def press(self, part: int | None) -> None:
        super().press(part)
        if part is not None:
            space = self.space
            self._depth = space.room.inside(self.model.scene.point_set.floats[part]) @ space.axes[2]

    def _place(self, pixel: QPointF, index: int | None) -> list[Decimal]:
        frame, space = self.canvas.frame(), self.space
        depth = self._halfway(pixel) if index is None else self._depth
        room, spot = space.room, (np.array([*frame.place(pixel), depth]) @ space.axes).clip(-1, 1)
        values = (spot * room.halves + room.middle).tolist()
        if self.model.scene.view.snap:
            return [round(value / float(step)) * step for value, step in zip(values, room.steps, strict=True)]
        return [shortest_decimal(v, half / frame.zoom_x) for v, half in zip(values, room.halves, strict=True)]

    def _halfway(self, pixel: QPointF) -> float:
        """The depth midway between those at which the line of sight enters the room and leaves it."""
        axes = self.space.axes
        start = np.array(self.canvas.frame().place(pixel)) @ axes[:2]
        crossings = np.sort(
            [(side - start) / np.where(abs(axes[2]) > 1e-9, axes[2], 1e-9) for side in (-1, 1)], 0
        )
        enters, leaves = crossings[0].max(), crossings[1].min()
        return float(enters + leaves) / 2 if enters <= leaves else 0

    def _act(self, key: Key, fine: bool = False) -> bool:
        if key in (Key.Key_PageUp, Key.Key_PageDown) and (index := self.model.selected) is not None:
            self._step(index, 1, self.space.room.steps[1] * (1 if key == Key.Key_PageUp else -1), fine)
            return True
        return super()._act(key, fine)

    def _nudge(self, index: int, right: int, up: int, fine: bool) -> None:
        axis = 0 if right else 2
        self._step(index, axis, (right or up) * self.space.room.steps[axis], fine)


class EditCube(FlipPoints):
    """A click flips a corner, or brings back one that was left out. While `choosing`, it leaves one out."""

    choosing = False

    def _corner_at(self, pixel: QPointF) -> tuple[int, ...] | None:
        cube = cast(Cube, self.canvas.viewpoint)
        every = corners(cube.bits)
        spots = self.canvas.frame().spots(cube.places(np.array(every, float)))
        distances = np.hypot(*(spots - (pixel.x(), pixel.y())).T)
        return every[distances.argmin()] if distances.min() <= look.px(14) else None

    def _toggle(self, corner: tuple[int, ...] | None) -> None:
        if corner:
            self.model.store.edit(toggle_corner(self.model.scene, corner), "choose corners")

    def add(self, pixel: QPointF) -> None:
        kept = self.model.scene.point_set.coordinates
        self._toggle(next((each for each in corners(self.model.scene.inputs) if each not in kept), None))

    def gesture(self, pixel: QPointF) -> Gesture | None:
        if not self.choosing and (found := super().gesture(pixel)):
            return found
        corner = self._corner_at(pixel)
        return Gesture(lambda: self._toggle(corner), lambda to: None) if corner else None

    def offer(self, menu: QMenu, pixel: QPointF, by_mouse: bool) -> None:
        self.model.select(index := self.point_at(pixel) if by_mouse else self.model.selected)
        if index is not None:
            menu.addAction("Flip the label", lambda: self._act(Key.Key_Space))
            menu.addAction(f"Leave {point_name(index)} out", lambda: self._act(Key.Key_Delete))
        elif len(self.model.scene.points) < 1 << self.model.scene.inputs:
            menu.addAction("Bring back a corner", lambda: self.add(pixel))
