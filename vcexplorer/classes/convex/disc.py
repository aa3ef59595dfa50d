"""Closed discs. A point is in one when a linear function of it reaches x² + y²."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial

from vcexplorer.classes.axial.intervals import Unions
from vcexplorer.classes.common.linear import LinearSystem
from vcexplorer.classes.common.reasons import by_label, enclosed, enclosures, path, twins
from vcexplorer.classes.common.tightest_fit import Empty
from vcexplorer.classes.convex.balls import ball, why_no_ball
from vcexplorer.classes.convex.disc_fits import fit_disc
from vcexplorer.classes.convex.witnesses import circle
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.frames import frame
from vcexplorer.geometry.points import ANY_INPUTS, PointSet
from vcexplorer.geometry.radon import separable
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import sauer


@lru_cache(maxsize=2)
def _system(points: PointSet) -> LinearSystem:
    return LinearSystem(frame(points, square=True), [(1, 0), (0, 1), (0, 0)], [(2, 0), (0, 2)])


class Discs(ShippedClass):
    family = "disc"
    title = "Disc"
    about = "A circle of any centre and radius, with label 1 inside."
    order = 6
    name = "a disc"
    max_listed_to_fit = MAX_LISTED
    input_counts = ANY_INPUTS

    def name_for(self, inputs: int) -> str:
        return {1: "an interval", 2: self.name}.get(inputs, "a ball")

    def labellings(self, points: PointSet) -> Job[Labellings]:
        if points.inputs != 2:
            return Labellings.flagged((yield from separable(points.lattice, balls=True)))
        return (yield from _system(points).labellings())

    def witness(self, points: PointSet, mask: int) -> Witness:
        if not mask:
            return Empty()
        if points.inputs != 2:
            return ball(points, mask)
        # The circle u² + v² = w₁u + w₂v + w₃ has its centre at (w₁, w₂)/2.
        (weights, _), own = _system(points).solve(mask), _system(points).frame
        return ball(points, mask, [Fraction(own.centre[i]) + weights[i] * own.sizes[0] / 2 for i in (0, 1)])

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        weights = _system(points).guess(mask) if mask and points.inputs == 2 else None
        if weights is None:
            return super().sketch(points, mask, box)
        (x, y), size = map(float, _system(points).frame.centre), float(_system(points).frame.sizes[0])
        a, b, c = weights.tolist()
        ring = circle(x + a * size / 2, y + b * size / 2, size * math.sqrt(c + (a * a + b * b) / 4), box, 48)
        return hypothesis_figure([ring], [ring])

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return enclosures(points, mask) if points.inputs == 2 else twins(points, mask)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        if points.inputs != 2:
            return why_no_ball(points, mask, obstruction)
        if reason := enclosed(points, mask, obstruction, self.name):
            return reason
        ones, zeros = by_label(mask, obstruction)
        first, second = map(point_name, zeros)
        # The circle through both 1s and the first 0, found with that 0 as the origin.
        x, y = points.lattice[zeros[0]]
        (ax, ay), (bx, by) = ((points.lattice[i][0] - x, points.lattice[i][1] - y) for i in ones)
        a, b, below = ax * ax + ay * ay, bx * bx + by * by, 2 * (ax * by - ay * bx) * points.scale
        u, v = (a * by - b * ay) / below, (b * ax - a * bx) / below
        return Reason(
            obstruction,
            f"{first} and {second}, labelled 0, lie on either side of the segment joining "
            f"{point_names(ones)}, labelled 1, and {second} is on or inside the circle through the other "
            f"three. A disc that holds {point_names(ones)} and draws back from {first} bulges over {second}.",
            f"Drag {second} out of the circle, and see which labelling fails then.",
            [path(points, ones), circle(x / points.scale + u, y / points.scale + v, math.hypot(u, v))],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        if inputs == 1:
            return Unions(1).known_capacity(1)
        corners, shape = ("triangle", "disc") if inputs == 2 else ("simplex", "ball")
        flat = "line" if inputs == 2 else "hyperplane"
        vc = Bracket.of(
            inputs + 1,
            f"The {inputs + 1} corners of a {corners} are shattered: a {flat} can split them in every way, "
            f"and the edge of a large enough {shape} is as good as a {flat}.",
            f"Any {inputs + 2} points split into two groups whose hulls meet (Radon 1921). If one {shape} "
            f"held just the first and another just the second, a {flat} would separate the groups, which it "
            "cannot.",
        )
        return Capacity(vc, exact_growth=partial(sauer, h=inputs + 1))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        return (yield from fit_disc(points, mask)), False
