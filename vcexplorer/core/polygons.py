"""Boxes, paths and polygons in floating point, for drawing."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Place: TypeAlias = tuple[float, float]
Path: TypeAlias = Sequence[Place]
Line: TypeAlias = tuple[float, float, float]  # (w1, w2, b), with w·x + b ≥ 0 as its upper side


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(
        cls, places: Sequence[Sequence[float]], padding: float = 0.2, separately: bool = False
    ) -> "Box":
        """The places' bounding box, padded on each side by a share of its longer side.

        For axes that are scaled separately, each is padded by a share of its own length.
        """
        if not len(places):
            return cls(-5, -5, 5, 5)
        xs, ys = zip(*places, strict=True)
        left, bottom, right, top = float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys))
        # Floats cannot show a box much smaller than its distance from the origin.
        least = 1e-11 * max(-left, -bottom, right, top)
        longer = max(right - left, top - bottom) or 10
        sides = (right - left or longer, top - bottom or longer) if separately else (longer, longer)
        across, up = (max(padding * side, least) for side in sides)
        return cls(left - across, bottom - up, right + across, top + up)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> Place:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def moved_into(self, other: "Box") -> "Box":
        """Shifted as little as will put it inside a larger box."""
        across = max(other.left - self.left, 0) + min(other.right - self.right, 0)
        up = max(other.bottom - self.bottom, 0) + min(other.top - self.top, 0)
        return Box(self.left + across, self.bottom + up, self.right + across, self.top + up)

    def grown(self, share: float) -> "Box":
        """With each side moved out by a share of the width or the height."""
        across, up = share * self.width, share * self.height
        return Box(self.left - across, self.bottom - up, self.right + across, self.top + up)

    def holds(self, other: "Box") -> bool:
        return all(self.left <= x <= self.right and self.bottom <= y <= self.top for x, y in other.corners)

    @property
    def corners(self) -> list[Place]:
        left, bottom, right, top = self
        return [(left, bottom), (right, bottom), (right, top), (left, top)]


def split(polygon: Path, line: Line) -> tuple[list[Place], list[Place], list[Place]]:
    """The parts of a convex polygon above and below a line, and the chord between them."""
    w1, w2, b = line
    above: list[Place] = []
    below: list[Place] = []
    chord: list[Place] = []
    last_x, last_y = polygon[-1]
    last = w1 * last_x + w2 * last_y + b
    for place in polygon:
        x, y = place
        height = w1 * x + w2 * y + b
        if (height >= 0) != (last >= 0):
            share = last / (last - height)
            crossing = (last_x + share * (x - last_x), last_y + share * (y - last_y))
            above.append(crossing)
            below.append(crossing)
            chord.append(crossing)
        (above if height >= 0 else below).append(place)
        last_x, last_y, last = x, y, height
    return above, below, chord


def above_all(polygon: Path, lines: Iterable[Line]) -> Path:
    """The part of a convex polygon that is above every line. It may be empty."""
    for line in lines:
        polygon = polygon and split(polygon, line)[0]
    return polygon


def clipped(path: Path, box: Box, *, closed: bool) -> Path:
    """Any path or ring, with its parts outside a box replaced by runs along the edge."""
    for axis, edge, side in ((0, box.left, 1), (0, box.right, -1), (1, box.bottom, 1), (1, box.top, -1)):
        kept: list[Place] = []
        for last, place in pairwise([*(path[-1:] if closed else path[:1]), *path]):
            if (inside := side * place[axis] >= side * edge) != (side * last[axis] >= side * edge):
                # Measuring from the nearer end keeps the precision that a far one would swamp.
                near, far = sorted((last, place), key=lambda end: abs(end[axis] - edge))
                share = (edge - near[axis]) / (far[axis] - near[axis])
                other = near[1 - axis] + share * (far[1 - axis] - near[1 - axis])
                kept.append((other, edge) if axis else (edge, other))
            if inside:
                kept.append(place)
        path = kept
    return path


def cells(box: Box, lines: Sequence[Line]) -> list[tuple[int, Path]]:
    """The cells into which lines cut a box, each with the mask of the lines that it lies above."""
    found: list[tuple[int, Path]] = [(0, box.corners)]
    for index, line in enumerate(lines):
        whole, found = found, []
        for code, polygon in whole:
            above, below, _ = split(polygon, line)
            if above:
                found.append((code | 1 << index, above))
            if below:
                found.append((code, below))
    return found
