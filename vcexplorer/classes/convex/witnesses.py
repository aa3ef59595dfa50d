"""Convex shapes: discs, intersections of half-planes, and padded hulls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from vcexplorer.classes.axial.witnesses import Intervals
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import grouped, said, weighted_sum
from vcexplorer.core.polygons import Box, Line, Path, Place, above_all, split
from vcexplorer.core.words import listed
from vcexplorer.geometry.decimals import in_integers, less
from vcexplorer.geometry.families import family_of
from vcexplorer.geometry.hulls import turn
from vcexplorer.geometry.points import Lattice, PointSet, axis_names, mask_of


def circle(x: float, y: float, radius: float, box: Box | None = None, pieces: int = 64) -> Path:
    """A closed path. A circle much larger than the box spends its corners on the arc that shows."""
    angles = np.linspace(0, math.tau, pieces + 1)
    if box and radius > (size := math.hypot(box.width, box.height)):
        facing = math.atan2(box.middle[1] - y, box.middle[0] - x)
        near = np.linspace(-1, 1, pieces // 2) * size / radius
        angles = facing + np.concatenate([near, np.linspace(1.1, math.tau - 1.1, pieces // 2), near[:1]])
    return list(
        zip((x + radius * np.cos(angles)).tolist(), (y + radius * np.sin(angles)).tolist(), strict=True)
    )


@dataclass(frozen=True, init=False)
class Disc(Witness):
    """1 within `radius` of the `centre`, in any dimension. Make one as in `Disc(x, y, radius)`."""

    centre: tuple[Decimal, ...]
    radius: Decimal

    def __init__(self, *numbers: Decimal) -> None:
        vars(self).update(centre=numbers[:-1], radius=numbers[-1])

    @property
    def input_counts(self) -> Sequence[int]:
        return (len(self.centre),)

    def labelling(self, points: PointSet) -> int:
        *centre, radius, scale = in_integers((*self.centre, self.radius, 1))
        squares = [0] * len(points)
        for axis, at in enumerate(each * points.scale for each in centre):
            squares = [s + (p[axis] * scale - at) ** 2 for s, p in zip(squares, points.lattice, strict=True)]
        most = (radius * points.scale) ** 2
        return mask_of(i for i, square in enumerate(squares) if square <= most)

    def picture(self, box: Box) -> Figure:
        if len(self.centre) > 2:
            return hypothesis_figure()
        if len(self.centre) == 1:
            return Intervals(((self.centre[0] - self.radius, self.centre[0] + self.radius),)).picture(box)
        ring = circle(float(self.centre[0]), float(self.centre[1]), float(self.radius), box, 256)
        return hypothesis_figure([ring], [ring])

    def to_json(self) -> dict[str, Any]:
        return {"centre": list(self.centre), "radius": self.radius}

    def describe(self) -> str:
        offsets = map(less, axis_names(len(self.centre)), self.centre)
        return f"1 where {' + '.join(f'{offset}²' for offset in offsets)} ≤ {said(self.radius)}²"


def polygon_picture(box: Box, lines: Sequence[Line]) -> Figure:
    """The sides are solid, and the rest of their lines dashed."""
    region = above_all(box.corners, lines)
    chords = [split(box.corners, line)[2] for line in lines]
    kept = (above_all(chord, [*lines[:i], *lines[i + 1 :]]) for i, chord in enumerate(chords))
    sides = [[min(side), max(side)] for side in kept if side]
    return hypothesis_figure([region] if region else [], sides, chords if len(lines) > 1 else ())


@dataclass(frozen=True)
class Polygon(Witness):
    """1 where every side's unit outputs 1."""

    sides: tuple[Unit, ...]

    def labelling(self, points: PointSet) -> int:
        mask = points.everything
        for side in self.sides:
            mask &= side.labelling(points)
        return mask

    def picture(self, box: Box) -> Figure:
        return polygon_picture(box, [side.line for side in self.sides])

    def to_json(self) -> dict[str, Any]:
        return {"sides": [list(side.weights) for side in self.sides]}

    def describe(self) -> str:
        if not any(side.w1 or side.w2 for side in self.sides):
            return f"{int(all(side.b >= 0 for side in self.sides))} everywhere: no side is in sight"
        return "1 where " + listed(f"{weighted_sum(side.weights, 'xy')} ≥ 0" for side in self.sides)


def squared_distance(ring: Sequence[Lattice], point: Lattice) -> tuple[int, int]:
    """From a point to a convex ring, anticlockwise, and its inside; as a numerator and a denominator."""
    x, y = point
    above, below = (0, 1) if len(ring) > 2 else ((x - ring[0][0]) ** 2 + (y - ring[0][1]) ** 2, 1)
    outside = len(ring) <= 2
    for start, end in pairwise([*ring, ring[0]]):
        side = turn(start, end, point)
        if side < 0 or len(ring) == 2:
            dx, dy = end[0] - start[0], end[1] - start[1]
            reach, length = dx * (x - start[0]) + dy * (y - start[1]), dx * dx + dy * dy
            corner = start if reach <= 0 else end
            top, bottom = (
                (side * side, length)
                if 0 < reach < length
                else ((x - corner[0]) ** 2 + (y - corner[1]) ** 2, 1)
            )
            if not outside or top * below < above * bottom:
                above, below, outside = top, bottom, True
    return above, below


def _holds(lattice: Sequence[Lattice], corners: int) -> np.ndarray:
    """For a ring of three or more corners and then some points, whether it holds each of those."""
    places = np.array(lattice, dtype=object)
    places = places.astype(np.int64) if np.abs(places).max() < 2**30 else places
    ring, others = places[:corners].T[..., None], places[corners:].T
    return np.all(turn(tuple(ring), tuple(np.roll(ring, -1, axis=1)), tuple(others)) >= 0, axis=0)


@dataclass(frozen=True)
class PaddedHull(Witness):
    """1 within `padding` of the convex polygon with these corners, which run anticlockwise."""

    corners: tuple[tuple[Decimal, ...], ...]
    padding: Decimal

    def labelling(self, points: PointSet) -> int:
        both = PointSet(self.corners + points.coordinates)
        ring, others = both.lattice[: len(self.corners)], both.lattice[len(self.corners) :]
        if len(ring) > 2 and not self.padding:
            return family_of(_holds(both.lattice, len(ring)))
        top, bottom = ((Fraction(self.padding) * both.scale) ** 2).as_integer_ratio()
        distances = (squared_distance(ring, point) for point in others)
        return mask_of(i for i, (above, below) in enumerate(distances) if above * bottom <= top * below)

    def picture(self, box: Box) -> Figure:
        corners, radius = [(float(x), float(y)) for x, y in self.corners], float(self.padding)
        normals = [math.atan2(ax - bx, by - ay) for (ax, ay), (bx, by) in pairwise([*corners, corners[0]])]
        # Finer steps round the corners would not show.
        step = min(0.6, 0.02 * math.sqrt(box.width / radius)) if radius else math.tau
        ring: list[Place] = []
        for index, (x, y) in enumerate(corners):
            start = normals[index - 1]
            sweep = (normals[index] - start + 1) % math.tau - 1 if len(corners) > 1 else math.tau
            pieces = int(abs(sweep) / max(step, 0.1)) + 1
            angles = (start + sweep * piece / pieces for piece in range(pieces + 1))
            ring += [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        return hypothesis_figure([ring], [[*ring, ring[0]]])

    def to_json(self) -> dict[str, Any]:
        return {"corners": [list(corner) for corner in self.corners], "padding": self.padding}

    def describe(self) -> str:
        corners = listed(f"({said(x)}, {said(y)})" for x, y in self.corners)
        shape = {1: "", 2: "the segment between "}.get(len(self.corners), "the polygon with corners ")
        if len(self.corners) > 20:
            shape, corners = "a polygon with ", f"{grouped(len(self.corners))} corners"
        return f"1 {f'within {said(self.padding)} of' if self.padding else 'on'} {shape}{corners}"
