"""The Boolean cube of 2 to 4 bits, with its edges and the corners that have been left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from vcexplorer.classes.axial.witnesses import Rectangle, Stump
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.figures import Dots, Layer, Lines, Points
from vcexplorer.core.polygons import Box, Place
from vcexplorer.scene.cube import corners
from vcexplorer.ui.canvas.space import Room, Space
from vcexplorer.ui.canvas.viewpoint import Drawing, Subject, Viewpoint, obstruction_layers

_ROOM = Room((0.5, 0.5, 0.5), (0.56, 0.56, 0.56))
_BETWEEN_CUBES = (3.2, 0.35)  # to the right, and up


@dataclass(frozen=True)
class Cube(Viewpoint):
    """Four bits are drawn as two cubes side by side: the first bit is 0 on the left one."""

    bits: int
    turn: tuple[float, float]

    @cached_property
    def space(self) -> Space:
        return Space(_ROOM, self.turn)

    @property
    def box(self) -> Box:
        if self.bits == 2:
            return Box(-0.45, -0.3, 1.45, 1.3)
        height = self.space.box.top + (0.65 if self.bits == 4 else 0.1)  # with room for the corners' names
        width = 3.3 if self.bits == 4 else 1.75
        return Box(-width, -height, width, height)

    def places(self, spots: np.ndarray) -> np.ndarray:
        if self.bits == 2:
            return spots
        shift = (spots[:, :1] - 0.5) * _BETWEEN_CUBES if self.bits == 4 else 0
        return self.space.flat(_ROOM.inside(spots[:, -3:])) + shift

    def _side(self, spot: Sequence[float], place: Sequence[float]) -> Place:
        """Where a corner's name goes. Two cubes leave room only above and below."""
        if self.bits == 4:
            return 0, 1 if spot[-1] else -1
        return 1 if place[0] > (0.5 if self.bits == 2 else 0) else -1, 0

    def draw(self, subject: Subject, *, small: bool = False) -> Drawing:
        spots, every = subject.points.floats, np.array(corners(self.bits), float)
        places, ends = self.places(spots), self.places(every).tolist()
        edges = [(a, b) for a, b in combinations(range(len(ends)), 2) if (a ^ b).bit_count() == 1]
        box = self.box
        layers: list[Layer] = []
        if self.bits == 2 and isinstance(subject.witness, Unit | Network | Stump | Rectangle | Disc):
            layers += subject.witness.picture(box.grown(3)).layers
        # The edges along which the first of four bits changes join the two cubes.
        if not small:
            layers.append(Lines("", [(ends[a], ends[b]) for a, b in edges if a ^ b == 8], "control", width=0))
        within = [(ends[a], ends[b]) for a, b in edges if a ^ b != 8]
        layers.append(Lines("", within, "control", width=0 if small else 1.5))
        if self.bits == 3:
            layers += self.space.hypothesis(subject, small)
        if self.bits == 2 and subject.reason:
            layers.append(Lines("", subject.reason.outline, "purple", "dashed", 2.5))
        else:
            layers += obstruction_layers(subject, places, small)
        points = Points(places=places)
        if small:
            return Drawing(points, layers, box)
        kept = spots.tolist()
        if missing := [corner for corner in every.tolist() if corner not in kept]:
            x, y = self.places(np.array(missing)).T
            layers.append(Dots("", x, y, "control"))
        points = replace(
            points,
            notes=[
                ("".join(str(int(bit)) for bit in spot), self._side(spot, place))
                for spot, place in zip(kept, places.tolist(), strict=True)
            ],
            depths=None if self.bits == 2 else _ROOM.inside(spots[:, -3:]) @ self.space.axes[2],
        )
        caption = "The first bit is 0 on the left cube and 1 on the right." if self.bits == 4 else ""
        return Drawing(points, layers, box, caption=caption)
