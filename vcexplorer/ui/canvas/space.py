"""Points with three inputs, drawn in a room that can be turned.

The view has no perspective, so parallel lines stay parallel and a point follows the pointer exactly.
Inside this module, places are measured in the room, which runs from −1 to 1 along each axis.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.axial.witnesses import Rectangle
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.core.charts import Colour
from vcexplorer.core.figures import Area, Layer, Lines, Points, Tag
from vcexplorer.core.numbers import tick_text
from vcexplorer.core.polygons import Box, cells
from vcexplorer.core.words import cut_short, listed
from vcexplorer.geometry.points import mask_of
from vcexplorer.ui.canvas.viewpoint import Drawing, Subject, Viewpoint, obstruction_layers, planes_of
from vcexplorer.ui.theme import UNIT_COLOURS
from vcexplorer.ui.widgets.ticks import multiples, round_step

CORNERS = np.array([*product((-1.0, 1.0), repeat=3)])
EDGES = np.array([pair for pair in combinations(range(8), 2) if (pair[0] ^ pair[1]).bit_count() == 1])
_FACES = np.array([[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]])
_ANGLES = np.linspace(0, math.tau, 65)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MOST_STEMS = 40
_LONGEST_NAMES = 12, 12, 7  # that fit beside each axis; a longer one is given in full under the picture


def axes_of(turn: tuple[float, float]) -> np.ndarray:
    """The directions to the right, upwards and towards the viewer, as rows."""
    (cos, level), (sin, steep) = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    return np.array([[cos, sin, 0], [-sin * steep, cos * steep, level], [sin * level, -cos * level, steep]])


class Room(NamedTuple):
    """The block of space that is drawn, by its middle and half its length along each axis."""

    middle: tuple[float, ...]
    halves: tuple[float, ...]

    @classmethod
    def around(cls, spots: np.ndarray, stretch: bool = False) -> "Room":
        low, high = (spots.min(0), spots.max(0)) if len(spots) else (np.full(3, -4), np.full(3, 4))
        spans = high - low
        longest = spans.max() or 8
        sides = np.where(spans > 0, spans, longest) if stretch else np.full(3, longest)
        # Floats cannot show a room much smaller than its distance from the origin.
        halves = np.maximum(0.62 * sides, 1e-10 * max(abs(low).max(), abs(high).max()))
        return cls(tuple(((low + high) / 2).tolist()), tuple(halves.tolist()))

    def inside(self, spots: np.ndarray) -> np.ndarray:
        """Coordinates, as places in the room."""
        return np.asarray((spots - self.middle) / self.halves)

    @property
    def steps(self) -> list[Decimal]:
        """The distances between grid lines."""
        return [round_step(half / 3) for half in self.halves]


@dataclass(frozen=True)
class Space(Viewpoint):
    room: Room
    turn: tuple[float, float]  # in degrees: round the upright axis, and up from the floor
    names: Sequence[str] = "xyz"

    @cached_property
    def axes(self) -> np.ndarray:
        return axes_of(self.turn)

    @property
    def box(self) -> Box:
        height = self.axes[1, 2] + 1.4 * self.axes[2, 2]
        return Box(-1.75, -height - 0.36, 1.75, height + 0.05)

    def flat(self, spots: np.ndarray) -> np.ndarray:
        return np.asarray(spots @ self.axes[:2].T)

    def planes(self, subject: Subject) -> tuple[np.ndarray, Sequence[float]]:
        """The hypothesis's thresholds, as weights on places in the room."""
        planes, output = planes_of(subject.witness, 3)
        biases = planes[:, :3] @ self.room.middle + planes[:, 3]
        return np.column_stack([planes[:, :3] * self.room.halves, biases]), output

    def edge_on(self, normal: np.ndarray) -> tuple[float, float]:
        """A nearby turn from which a plane looks like a line."""
        across = math.hypot(*normal[:2])
        if not across:
            return self.turn[0], 0
        tilt = min(math.radians(self.turn[1]), math.atan2(across, abs(normal[2])))
        swing = math.asin(min(max(-normal[2] * math.tan(tilt) / across, -1), 1))
        ways = [math.degrees(math.atan2(normal[1], normal[0]) + each) for each in (swing, math.pi - swing)]
        nearest = min(ways, key=lambda way: abs((way - self.turn[0] + 180) % 360 - 180))
        return nearest % 360, math.degrees(tilt)

    def draw(self, subject: Subject, *, small: bool = False) -> Drawing:
        spots = self.room.inside(subject.points.floats)
        places = self.flat(spots)
        layers = [
            *self.setting(subject, spots, small),
            *self.hypothesis(subject, small),
            *obstruction_layers(subject, places, small),
        ]
        if small:
            return Drawing(Points(places=places), layers, self.box._replace(bottom=-self.box.top))
        points = Points(places=places, depths=spots @ self.axes[2], veiled=self._veiled(subject, spots))
        axes = zip("xyz", self.names, _LONGEST_NAMES, strict=True)
        named = [f"{letter} is {name}" for letter, name, most in axes if len(name) > most]
        return Drawing(points, layers, self.box, caption=f"Here {listed(named)}." if named else "")

    def setting(self, subject: Subject, spots: np.ndarray, small: bool) -> list[Layer]:
        """The floor and the two far walls, shaded by label, and a stem from each point to the floor."""
        far = [-1 if self.axes[2, 0] > 0 else 1, -1 if self.axes[2, 1] > 0 else 1, -1]
        walls = self.flat(CORNERS[_FACES[[2 * axis + (side > 0) for axis, side in enumerate(far)]]])
        rims = Lines("", walls[:, [0, 1, 2, 3, 0]].tolist(), "control", width=0 if small else 1)
        if small:
            return [rims]
        layers: list[Layer] = [Area("", [walls[2].tolist()], "muted", "faint")]
        layers += [*self._shading(subject, far), *self._scales(far), rims]
        if len(spots) <= _MOST_STEMS:
            feet = spots * (1, 1, 0) - (0, 0, 1)
            shadows = self.flat(feet[:, None] + 0.05 * np.pad(_CIRCLE[:-1:8], ((0, 0), (0, 1))))
            stems = self.flat(np.stack([spots, feet], 1)).tolist()
            layers += [Area("", shadows.tolist(), "muted", "solid"), Lines("", stems, "muted", "dotted", 1)]
        return layers

    def _shading(self, subject: Subject, far: Sequence[int]) -> list[Layer]:
        planes, output = self.planes(subject)
        if not len(planes):
            return []
        parts: tuple[list[list[tuple[float, float]]], ...] = [], []
        for axis, side in enumerate(far):
            u, v = (other for other in range(3) if other != axis)
            lines = [(each[u], each[v], each[3] + side * each[axis]) for each in planes.tolist()]
            for code, cell in cells(Box(-1, -1, 1, 1), lines):
                total = output[-1] + sum(weight for i, weight in enumerate(output[:-1]) if code >> i & 1)
                parts[total >= 0].append(self.flat(np.insert(np.array(cell, float), axis, side, 1)).tolist())
        return [Area("", parts[0], "orange", "faint"), Area("", parts[1], "blue", "faint")]

    def _scales(self, far: Sequence[int]) -> list[Layer]:
        """Grid lines on the floor and walls, with numbers and names along the edges that face the viewer."""
        lines, tags = [], []
        sides = [np.array([-far[0], far[1], 0.0]), np.array([far[0], -far[1], 0.0])]
        edges = [np.array([0.0, -far[1], -1]), np.array([-far[0], 0.0, -1])]
        edges.append(min(sides, key=lambda edge: edge @ self.axes[0]))
        outwards = [edges[0] * (1, 1, 0.5), edges[1] * (1, 1, 0.5), -self.axes[0]]
        for axis, (middle, half, step) in enumerate(zip(*self.room, self.room.steps, strict=True)):
            along, (u, v) = np.eye(3)[axis], (other for other in range(3) if other != axis)
            corner = np.multiply(far, 1 - along)
            bent = np.array([corner * (1 - 2 * np.eye(3)[u]), corner, corner * (1 - 2 * np.eye(3)[v])])
            length = math.hypot(*self.flat(along))
            away = self.flat(outwards[axis])
            away /= max(math.hypot(*away), 1e-9)
            every = round_step(half * 0.45 / max(length, 0.1))
            for value in multiples(middle - half, middle + half, step):
                lines.append(self.flat(bent + along * (float(value) - middle) / half).tolist())
            ticks = [*multiples(middle - 0.85 * half, middle + 0.85 * half, every)] if length > 0.3 else []
            for value in ticks:
                at = self.flat(edges[axis] + along * (float(value) - middle) / half)
                tags.append(Tag(tick_text(value), tuple(at), tuple(away * 4), "muted"))
            if length > 0.15:
                widest = max((len(tick_text(value)) for value in ticks), default=0)
                clear = away * max(21, 10 + 8 * widest * abs(away[0]))  # in pixels, beyond the numbers
                # Formulas call the inputs by their letters, so a name keeps its letter beside it.
                letter, name = "xyz"[axis], cut_short(self.names[axis], _LONGEST_NAMES[axis])
                name = name if name == letter else f"{letter}: {name}"
                tags.append(Tag(name, tuple(self.flat(edges[axis])), tuple(clear), bold=True))
        return [Lines("", lines, "control", width=0), *tags]

    def hypothesis(self, subject: Subject, small: bool) -> list[Layer]:
        witness = subject.witness
        if isinstance(witness, Disc):
            return self._ball(np.array(witness.centre, float), float(witness.radius), small)
        if isinstance(witness, Rectangle):
            return self._block(np.array(witness.sides, float).T, "ink")
        if subject.reason and subject.reason.boxed:
            held = subject.points.floats[list(subject.reason.boxed)]
            return self._block(np.array([held.min(0), held.max(0)]), "purple")
        layers: list[Layer] = []
        for index, plane in enumerate(self.planes(subject)[0]):
            if not len(sheet := section(plane)):
                continue
            name = witness.names[index] if isinstance(witness, Network) else ""
            colour, outline = UNIT_COLOURS[index] if name else "ink", self.flat(sheet).tolist()
            layers.append(
                Area("", [outline], colour if name else "green", "tint" if small and not name else "faint")
            )
            layers.append(Lines("", [[*outline, outline[0]]], colour, width=2))
            if not small:
                # An arrow from near the sheet's top corner points to the side of 1.
                start = 0.7 * sheet[(sheet @ self.axes[1]).argsort()[-1 - index % 2]] + 0.3 * sheet.mean(0)
                tail, tip = self.flat(np.array([start, start + 0.35 * plane[:3] / math.hypot(*plane[:3])]))
                back = (tail - tip) / max(math.dist(tail, tip), 1e-9)
                barbs = [tip + 0.09 * back + side * back[::-1] * (1, -1) for side in (0.05, -0.05)]
                arrow = np.array([tail, tip, barbs[0], tip, barbs[1]]).tolist()
                layers += [
                    Lines("", [arrow], colour),
                    Tag(name or "1", tuple(tip), tuple(-3 * back), colour, True),
                ]
        return layers

    def _block(self, ends: np.ndarray, colour: Colour) -> list[Layer]:
        low, high = self.room.inside(ends).clip(-1, 1)
        if (low > high).any():
            return []
        block = np.asarray(np.where(CORNERS > 0, high, low))
        corners = self.flat(block)
        faces = [Area("", [face], "blue", "faint") for face in corners[_FACES].tolist()]
        hidden = ((CORNERS @ self.axes[2]).argmin() == EDGES).any(1)
        shadow = self.flat(block[_FACES[4]] * (1, 1, 0) - (0, 0, 1))
        return [
            Area("", [shadow.tolist()], "muted", "faint"),
            *faces,
            Lines("", corners[EDGES[hidden]].tolist(), colour, "dotted", 1),
            Lines("", corners[EDGES[~hidden]].tolist(), colour),
        ]

    def _ball(self, centre: np.ndarray, radius: float, small: bool) -> list[Layer]:
        middle, reach = self.flat(self.room.inside(centre)), self.axes[:2] * radius / self.room.halves
        turned, lengths, _ = np.linalg.svd(reach)
        outline = (middle + _CIRCLE * lengths @ turned.T).tolist()
        rings = [(middle + _CIRCLE @ reach[:, pair].T).tolist() for pair in ([0, 1], [0, 2], [1, 2])]
        wires = Lines("", rings[:1] if small else rings, "blue", width=0)
        return [Area("", [outline], "blue"), wires, Lines("", [outline])]

    def _veiled(self, subject: Subject, spots: np.ndarray) -> int:
        """The points that are seen through a lone plane."""
        planes = self.planes(subject)[0]
        if len(planes) != 1 or abs(facing := planes[0, :3] @ self.axes[2]) < 1e-9:
            return 0
        gaps = -(spots @ planes[0, :3] + planes[0, 3]) / facing
        crossings = spots + gaps[:, None] * self.axes[2]
        return mask_of(np.flatnonzero((gaps > 0) & (abs(crossings).max(1) <= 1)).tolist())


def section(plane: np.ndarray) -> np.ndarray:
    """The corners, in order, of the polygon in which a plane cuts the room."""
    heights = CORNERS @ plane[:3] + plane[3]
    starts, ends = EDGES[(heights[EDGES[:, 0]] >= 0) != (heights[EDGES[:, 1]] >= 0)].T
    if not len(starts):
        return np.empty((0, 3))
    shares = heights[starts] / (heights[starts] - heights[ends])
    found = CORNERS[starts] + shares[:, None] * (CORNERS[ends] - CORNERS[starts])
    u, v = np.delete(found - found.mean(0), abs(plane[:3]).argmax(), 1).T
    return np.asarray(found[np.arctan2(v, u).argsort()])
