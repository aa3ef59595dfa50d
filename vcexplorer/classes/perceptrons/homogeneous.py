"""The perceptron with no bias, whose boundary passes through the origin."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.dependencies import Dependency
from vcexplorer.classes.common.smallest_weights import exact_weights
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.perceptrons.line_fits import fit_line
from vcexplorer.classes.perceptrons.perceptron_rule import perceptron_rule
from vcexplorer.classes.perceptrons.widest_line import generous, roundings
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.decimals import in_integers, lowest_terms
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import ANY_INPUTS, PointSet
from vcexplorer.geometry.radon import separable
from vcexplorer.geometry.simplex import maximise
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import cover


def _direction(points: PointSet, mask: int) -> list[int]:
    """Whole weights w with w·x ≥ 0 at the 1s and w·x < 0 at the 0s."""
    is_one, lattice = flags_of(mask, len(points)), np.array(points.lattice, dtype=object)
    signed = np.where(is_one[:, None], lattice, -lattice)
    rows = signed[(lattice != 0).any(axis=1)]
    if len(rows) and (weights := exact_weights(rows)):
        normal = in_integers(weights)
        widest = (rows @ normal).min()
        return next(w for w in roundings(normal) if generous((rows @ w).min(), w, widest, normal))
    # Some 1s must lie on the boundary itself, so only the 0s are kept clear of it.
    columns = [*([*-axis, 0] for axis in signed.T), [*(~is_one).astype(int).tolist(), 1]]
    gains, limits = [0] * points.inputs + [1], [0] * len(points) + [1]
    *direction, clearance = maximise(gains, columns, limits, free=points.inputs).values
    if not clearance:
        raise ValueError("no boundary through the origin separates these labels")
    return direction


def _growth(n: int, inputs: int) -> int:
    """Cover's count (1965), and the labelling of w = 0 once the points can surround the origin."""
    return cover(n, inputs - 1) + (n > inputs)


class Homogeneous(ShippedClass):
    family = "homogeneous"
    title = "Perceptron with no bias"
    about = "One straight line through the origin, with label 1 on one side and on the line itself."
    order = 20
    learner = "the perceptron rule"
    input_counts = ANY_INPUTS
    max_listed_to_fit = 20

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return Labellings.flagged((yield from separable(points.lattice, bias=False)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        return Unit(*lowest_terms(_direction(points, mask)), 0)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        first = point_name(obstruction[0])
        if len(obstruction) == 1:
            text = f"{first} is at the origin, where w·x = 0 whatever the weights, so it always gets label 1."
            return Reason(obstruction, text, f"Move {first} off the origin, or flip its label.")
        found = Dependency.of(points, mask, obstruction, bias=False)
        cause = (
            "So w·x has the same total over both sides, but it would have to be at least 0 at the 1s on the "
            "left and below 0 at the 0s on the right."
            if found.side(1)
            else "So w·x totals 0 over these points, and cannot be below 0 at all of them."
        )
        advice = "Move one of the marked points, or choose the perceptron, which has a bias."
        return found.reason(f"{found.equation}. {cause}", advice)

    def known_capacity(self, inputs: int) -> Capacity:
        vc = Bracket.of(
            inputs,
            f"Put a point on each axis. The sign of each weight decides one of them, which shatters "
            f"{plural(inputs, 'point')}.",
            f"Some weighted sum of any {inputs + 1} points is 0. Give label 0 to those with negative weights "
            "and 1 to the rest: the same weighted sum of w·x would then be above 0.",
        )
        return Capacity(vc, exact_growth=partial(_growth, inputs=inputs))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return perceptron_rule(points, mask, bias=False)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        # With all its weights 0, a unit gives every point label 1. The search never tries that.
        units = (yield from fit_line(points, mask, bias=False)), Unit(*[0] * (points.inputs + 1))
        return min(units, key=lambda unit: (unit.labelling(points) ^ mask).bit_count()), False
