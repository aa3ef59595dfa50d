"""Pseudo- and fat-shattering by polynomials of one variable. A point is an input x and its level y."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from vcexplorer.classes.common.linear import LinearSystem
from vcexplorer.classes.common.reasons import along
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.margins.levels import (
    LevelClass,
    same_input_levels,
    sides_asked,
    stalks,
)
from vcexplorer.classes.margins.witnesses import PolynomialGraph, curve_picture
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job, done, finish
from vcexplorer.core.numbers import said, told_apart
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural
from vcexplorer.geometry.decimals import as_decimal, is_decimal
from vcexplorer.geometry.frames import frame
from vcexplorer.geometry.points import PointSet, members
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import sauer


@lru_cache(maxsize=MAX_LISTED + 1)  # a set and the starts of it that its growth curve needs
def _system(points: PointSet, degree: int, gamma: Decimal) -> LinearSystem:
    powers = [(i, 0) for i in range(degree, -1, -1)]
    return LinearSystem(frame(points), powers, [(0, 1)], Fraction(gamma) / frame(points).sizes[1])


class FatPolynomials(LevelClass):
    family = "fat-polynomial"
    title = "Polynomial graph"
    about = "A point is an input x and a level y. A polynomial f(x) passes γ above the 1s and γ below the 0s."
    order = 13
    parameter = Number("P", default=2, low=1, high=3, noun="degree", ordinal=True)
    max_listed_to_fit = MAX_LISTED
    degree = ShippedClass.whole_value

    @property
    def name(self) -> str:
        return f"a graph of degree {self.degree}{self._with_margin}"

    def decide(self, points: PointSet) -> Job[Labellings]:
        return _system(points, self.degree, self.gamma).labellings()

    def _curve(self, points: PointSet, coefficients: Iterable[Decimal | Fraction]) -> PolynomialGraph:
        """From coefficients about the frame's centre."""
        exact = [Fraction(c) for c in coefficients]
        exact[-1] += Fraction(frame(points).centre[1])
        below = 1 if all(map(is_decimal, exact)) else math.lcm(*(c.denominator for c in exact))
        decimals = tuple(as_decimal(c * below) for c in exact)
        return PolynomialGraph(frame(points).centre[0], decimals, self.gamma, below)

    def witness(self, points: PointSet, mask: int) -> Witness:
        system = _system(points, self.degree, self.gamma)
        (weights, slack), (width, height) = system.solve(mask), system.frame.sizes
        if slack:
            return self._curve(points, system.shortened(mask, weights, slack, height))
        pairs = zip(weights, system.powers, strict=True)
        return self._curve(points, (weight * height / width**i for weight, (i, _) in pairs))

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        system = _system(points, self.degree, self.gamma)
        if (weights := system.guess(mask)) is None:
            return super().sketch(points, mask, box)
        (x, y), (width, height) = map(float, system.frame.centre), map(float, system.frame.sizes)
        coefficients = weights * height / width ** np.arange(self.degree, -1, -1)
        coefficients[-1] += y
        return curve_picture(box, x, coefficients, float(self.gamma), 32)

    def obstruction(self, points: PointSet, mask: int) -> tuple[int, ...]:
        subsets, ones = finish(_system(points, self.degree, self.gamma).forbidden())
        matching = subsets[subsets & mask == ones]
        return tuple(members(int(matching[np.bitwise_count(matching).argmin()])))

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        if len(obstruction) == 2:
            return same_input_levels(points, mask, obstruction, self.gamma)
        order = along(points, obstruction)
        xs, ys = zip(*(points.lattice[i] for i in order), strict=True)
        # With these weights and alternating signs, the values of any polynomial of this degree add up to 0.
        # So the same weighted average of the clearances is the same for all, and none can do better.
        products = [abs(math.prod(x - other for other in xs if other != x)) for x in xs]
        weights = [math.prod(products) // product for product in products]
        total = sum(w * y * (-1 if mask >> i & 1 else 1) for w, y, i in zip(weights, ys, order, strict=True))
        best = total / (sum(weights) * points.scale)
        outcome, advice = "goes through them all and clears none", "Move the 1s down and the 0s up"
        if total > 0:
            clearance, advice = told_apart(best, float(self.gamma)), "Lower γ"
            outcome = f"clears them by only {clearance}, and γ is {said(self.gamma)}"
        elif total:
            outcome = f"is on the wrong side of each by {told_apart(-best)}"
        return Reason(
            obstruction,
            f"From left to right, the graph must pass {sides_asked(mask, order)}. With only "
            f"{plural(self.degree + 1, 'coefficient')}, it cannot gain at one of these points without losing "
            f"at another, and the best compromise {outcome}.",
            f"{advice}, or raise the degree.",
            stalks(points, mask, order, self.gamma),
        )

    def known_capacity(self, inputs: int) -> Capacity:
        most = self.degree + 1
        vc = Bracket.of(
            most,
            f"A polynomial of degree {self.degree} takes any values at {most} distinct inputs, so it clears "
            "their levels on either side, however large γ is (Anthony and Bartlett 1999, Theorem 11.8).",
            f"At {most + 1} inputs, passing alternately above and below the levels, and then the other way "
            f"round, would give two polynomials whose difference has {most} roots, "
            "too many for its degree.",
        )
        return Capacity(vc, exact_growth=partial(sauer, h=most))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        system = _system(points, self.degree, self.gamma)
        weights = yield from system.search(mask)
        return self._curve(points, system.as_good(mask, weights, system.frame.sizes[1])), False

    def largest_shattered(self, points: PointSet) -> Job[list[int]]:
        return done(sorted({x: i for i, (x, _) in enumerate(points.lattice)}.values())[: self.degree + 1])

    def reach(self, points: PointSet) -> float:
        width, height = np.ptp(points.floats, axis=0).tolist()
        return max(height / 2, width / 8)

    def fat_dimension(self, points: PointSet, gamma: float) -> float:
        return self.degree + 1

    def fat_formula(self, points: PointSet) -> str:
        return "P + 1 at every γ"
