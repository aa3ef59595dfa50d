"""Signs of polynomials in x and y."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.linear import LinearSystem
from vcexplorer.classes.common.reasons import by_label, label_changes, meeting_hulls, path, reading, twins
from vcexplorer.classes.contours import contour_picture
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.perceptrons.perceptron_rule import MOST_UPDATES
from vcexplorer.classes.polynomials.witnesses import Polynomial, on_grid, powers_up_to
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.decimals import lowest_terms
from vcexplorer.geometry.frames import frame
from vcexplorer.geometry.hulls import collinear_runs, hull, in_line
from vcexplorer.geometry.points import PointSet, mask_of, members
from vcexplorer.theory.capacity import Bracket, Capacity, Compression
from vcexplorer.theory.networks import linear_capacity


@lru_cache(maxsize=2)
def _system(points: PointSet, degree: int) -> LinearSystem:
    return LinearSystem(frame(points), powers_up_to(degree))


@lru_cache(maxsize=2)
def _grid(points: PointSet, box: Box) -> tuple[np.ndarray, ...]:
    """A coarse grid in the plane and in the frame. It has a node at every point, so none is drawn wrong."""
    own = frame(points)
    xs, ys = (
        np.union1d(np.linspace(low, high, 24), values)
        for low, high, values in zip(box[:2], box[2:], points.floats.T, strict=True)
    )
    scaled = ((at - float(c)) / float(s) for at, c, s in zip((xs, ys), own.centre, own.sizes, strict=True))
    return xs, ys, *scaled


@lru_cache(maxsize=2)
def _lines(points: PointSet) -> list[list[int]]:
    return collinear_runs(points.lattice)


class Polynomials(ShippedClass):
    family = "polynomial"
    title = "Polynomial"
    about = "A curve on which a polynomial in x and y is 0, with label 1 on its positive side."
    order = 9
    parameter = Number("P", default=2, low=1, high=3, noun="degree", ordinal=True)
    learner = "the perceptron rule on monomials"
    max_listed_to_fit = 18
    degree = ShippedClass.whole_value

    @property
    def name(self) -> str:
        return f"a polynomial of degree {self.degree}"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return _system(points, self.degree).labellings()

    def _polynomial(self, points: PointSet, coefficients: Sequence[Decimal | int]) -> Polynomial:
        return Polynomial(frame(points).centre, powers_up_to(self.degree), tuple(lowest_terms(coefficients)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        system = _system(points, self.degree)
        if mask in (0, points.everything):
            return self._polynomial(points, [0] * (len(system.powers) - 1) + [1 if mask else -1])
        return self._polynomial(points, system.shortened(mask, *system.solve(mask)))

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        system = _system(points, self.degree)
        weights = system.guess(mask)
        if weights is None or mask in (0, points.everything):
            return super().sketch(points, mask, box)
        xs, ys, us, vs = _grid(points, box)
        return contour_picture(xs, ys, on_grid(us, vs, system.powers, weights))

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        yield from twins(points, mask)
        yield from (mask_of(line) for line in _lines(points) if label_changes(mask, line) > self.degree)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        if self.degree == 1:
            return meeting_hulls(points, mask, obstruction)
        if order := in_line(points.lattice, obstruction):
            return Reason(
                obstruction,
                f"In order along one line, {reading(mask, order)}. On a line, {self.name} has at most "
                f"{self.degree} roots, so it cannot change sign {len(order) - 1} times.",
                f"Move {point_name(order[1])} off the line.",
                [path(points, order)],
            )
        ones, zeros = by_label(mask, obstruction)
        terms = math.comb(self.degree + 2, 2)
        cause = (
            f"With {terms} coefficients, a polynomial's values at {terms + 1} points are tied"
            if len(obstruction) > terms
            else f"These points are so placed that the values of {self.name} there are tied"
        )
        return Reason(
            obstruction,
            f"{cause}: a weighted average over {point_names(ones)} always equals one over "
            f"{point_names(zeros)}. The labels ask for the first to be at least 0 and the second below 0.",
            "Flip the label of any one of these points.",
            [path(points, hull(points.lattice, side), closed=True) for side in (ones, zeros)],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        terms = math.comb(self.degree + inputs, inputs)
        vc = Bracket.of(
            terms,
            f"The {terms} monomials are independent, so there are {terms} points at which a polynomial can "
            "take any values, and so any signs (Anthony and Bartlett 1999, Theorem 3.5).",
            f"With {terms} coefficients, the values at {terms + 1} points always obey a linear equation, and "
            "the signs of its weights are a labelling that fails (Anthony and Bartlett 1999, Theorem 3.5).",
        )
        return replace(linear_capacity(vc), compression=Compression(terms, "the widest-margin polynomial"))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        system = _system(points, self.degree)
        weights, start = np.zeros(len(system.powers)), 0
        for updates in range(MOST_UPDATES + 1):
            short, _ = next(system.roundings([Fraction(w) for w in weights], Fraction(1, 200)))
            witness = self._polynomial(points, short)
            mistakes, text = witness.labelling(points) ^ mask, plural(updates, "update")
            if not mistakes or updates == MOST_UPDATES:
                yield LearnerStep(witness, mistakes, text)
                return
            culprit = members(mistakes >> start << start or mistakes)[0]
            yield LearnerStep(witness, mistakes, f"{text}, {point_name(culprit)} is wrong", culprit)
            weights += system.features[culprit] * (1 if mask >> culprit & 1 else -1)
            start = culprit + 1

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        system = _system(points, self.degree)
        weights = yield from system.search(mask)
        return self._polynomial(points, system.as_good(mask, weights)), False
