"""The perceptron: one threshold unit."""

import math
from collections.abc import Iterable, Iterator

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.reasons import by_label, meeting_hulls, twins
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.perceptrons.line_fits import fit_line, separable_core
from vcexplorer.classes.perceptrons.perceptron_rule import perceptron_rule
from vcexplorer.classes.perceptrons.widest_line import sketch_line, widest_line
from vcexplorer.classes.perceptrons.witnesses import Unit, line_picture
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.cuts import find_cuts
from vcexplorer.geometry.hulls import gap
from vcexplorer.geometry.points import ANY_INPUTS, PointSet, mask_of, shortest_decimal
from vcexplorer.theory.capacity import Capacity
from vcexplorer.theory.networks import network_capacity


def loose_unit(box: Box, angle: float) -> Unit:
    """A unit with round weights whose line passes near the middle of a box."""
    w1, w2 = (shortest_decimal(value, 0.1) for value in (math.cos(angle), math.sin(angle)))
    size = min(box.width, box.height)
    middle = (float(w1) * (box.left + box.right) + float(w2) * (box.bottom + box.top)) / 2
    return Unit(w1, w2, shortest_decimal(-middle - size / 8, size / 30))


class Perceptron(ShippedClass):
    family = "perceptron"
    title = "Perceptron"
    about = "A straight line, or in space a plane, with label 1 on one side and 0 on the other."
    order = 0
    input_counts = ANY_INPUTS
    learner = "the perceptron rule"
    by_order_type = True
    max_points = 200
    max_listed_to_fit = max_points

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return Labellings.of(len(points), (yield from find_cuts(points)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        return widest_line(points, mask)

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        if points.inputs > 2:
            return hypothesis_figure()
        return line_picture(box, sketch_line(points, mask))

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        if points.inputs > 2:
            return twins(points, mask)
        return [mask_of(gap(points.in_plane().lattice, *by_label(mask, range(len(points)))).support)]

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        return meeting_hulls(points, mask, obstruction)

    def known_capacity(self, inputs: int) -> Capacity:
        return network_capacity(inputs, 1)

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return perceptron_rule(points, mask)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        core = yield from separable_core(points, mask)
        return (widest_line(*core), True) if core else ((yield from fit_line(points, mask)), False)

    def blank(self, box: Box) -> Unit:
        return loose_unit(box, 0.5)
