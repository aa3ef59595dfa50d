"""Hypotheses that are meant to clear every point by γ: a line with its band, and graphs of functions."""

import math
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from vcexplorer.classes.perceptrons.witnesses import Unit, line_picture
from vcexplorer.classes.polynomials.witnesses import written_out
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import grouped, said
from vcexplorer.core.polygons import Box, Line, split
from vcexplorer.geometry.decimals import as_decimal, in_integers
from vcexplorer.geometry.points import PointSet, mask_of


class Clearing(Witness):
    gamma: Decimal

    @abstractmethod
    def too_close(self, points: PointSet) -> int:
        """The mask of the points that are cleared by less than γ, exactly."""


def band_picture(box: Box, line: Line, gamma: float) -> Figure:
    w1, w2, b = line
    shift = gamma * math.hypot(w1, w2)
    edges = [split(box.corners, (w1, w2, b + side))[2] for side in (shift, -shift) if shift]
    return line_picture(box, line, [edge for edge in edges if edge])


@dataclass(frozen=True)
class LineWithBand(Clearing):
    unit: Unit
    gamma: Decimal

    def labelling(self, points: PointSet) -> int:
        return self.unit.labelling(points)

    def too_close(self, points: PointSet) -> int:
        w1, w2, b = in_integers(self.unit.weights)
        least = math.ceil((Fraction(self.gamma) * points.scale) ** 2 * (w1 * w1 + w2 * w2))
        sums = (w1 * x + w2 * y + b * points.scale for x, y in points.lattice)
        return mask_of(i for i, total in enumerate(sums) if total * total < least)

    def picture(self, box: Box) -> Figure:
        return band_picture(box, self.unit.line, float(self.gamma))

    def to_json(self) -> dict[str, Any]:
        return {**self.unit.to_json(), "gamma": self.gamma}

    def describe(self) -> str:
        return f"{self.unit.describe()}, with a margin of {said(self.gamma)}"


def graph_picture(box: Box, xs: np.ndarray, ys: np.ndarray, gamma: float) -> Figure:
    """Label 1 lies under the graph."""
    floor = min(box.bottom, float(ys.min()))

    def raised(by: float) -> list[tuple[float, float]]:
        return list(zip(xs.tolist(), (ys + by).tolist(), strict=True))

    curve = raised(0)
    region = [*curve, (curve[-1][0], floor), (curve[0][0], floor)]
    return hypothesis_figure([region], [curve], [raised(gamma), raised(-gamma)] if gamma else ())


class FunctionGraph(Clearing):
    """A function f of x. A point (x, y) gets 1 if f(x) ≥ y."""

    @abstractmethod
    def formula(self) -> str: ...

    @abstractmethod
    def _clearances(self, points: PointSet) -> tuple[Iterable[Fraction | int], Fraction | int]:
        """f(x) − y at each point, and γ, all times one positive number."""

    def labelling(self, points: PointSet) -> int:
        return mask_of(i for i, clearance in enumerate(self._clearances(points)[0]) if clearance >= 0)

    def too_close(self, points: PointSet) -> int:
        clearances, gamma = self._clearances(points) if self.gamma else ((), 0)
        return mask_of(i for i, clearance in enumerate(clearances) if -gamma < clearance < gamma)

    def describe(self) -> str:
        gamma = said(self.gamma)
        rule = f"1 where f(x) ≥ y + {gamma}, 0 where f(x) ≤ y − {gamma}" if self.gamma else "1 where f(x) ≥ y"
        return f"{rule}; {self.formula()}"


def curve_picture(box: Box, centre: float, coefficients: np.ndarray, gamma: float, pieces: int) -> Figure:
    xs = np.linspace(box.left, box.right, pieces + 1)
    # Far out of sight a steep curve is cut off, before it outgrows what can be painted.
    far = 1000 * box.height + 2 * gamma
    with np.errstate(over="ignore"):
        ys = np.polyval(coefficients, xs - centre).clip(box.bottom - far, box.top + far)
    return graph_picture(box, xs, ys, gamma)


@dataclass(frozen=True)
class PolynomialGraph(FunctionGraph):
    """f(x) = Σ c·(x − centre)ⁱ / denominator, with the highest power first."""

    centre: Decimal
    coefficients: tuple[Decimal, ...]
    gamma: Decimal
    denominator: int = 1  # more only where γ is the very most that can be cleared

    def _clearances(self, points: PointSet) -> tuple[Iterable[int], int]:
        """In whole numbers, which are many times quicker than fractions."""
        *coefficients, centre, gamma, one = in_integers((*self.coefficients, self.centre, self.gamma, 1))
        xs, ys = np.array(points.lattice, dtype=object).reshape(-1, 2).T
        scale, offsets = points.scale * one, xs * one - centre * points.scale
        values = np.zeros(len(points), dtype=object)
        for place, coefficient in enumerate(coefficients):
            values = values * offsets + coefficient * scale**place
        common = self.denominator * scale ** (len(coefficients) - 1)  # the values are f(x)·one·common
        return values * points.scale - ys * (one * common), gamma * common * points.scale

    def picture(self, box: Box) -> Figure:
        floats = np.array([float(Fraction(c) / self.denominator) for c in self.coefficients])
        return curve_picture(box, float(self.centre), floats, float(self.gamma), 400)

    def to_json(self) -> dict[str, Any]:
        return {
            "centre": self.centre,
            "coefficients": list(self.coefficients[::-1]),
            "denominator": self.denominator,
            "gamma": self.gamma,
        }

    def formula(self) -> str:
        powers = [(i, 0) for i in reversed(range(len(self.coefficients)))]
        text = written_out((self.centre, Decimal(0)), powers, self.coefficients)
        return f"f(x) = {text}" if self.denominator == 1 else f"f(x) = ({text})/{self.denominator}"


@dataclass(frozen=True)
class BrokenLine(FunctionGraph):
    """Straight from knot to knot, left to right, and level beyond the first and the last."""

    knots: tuple[tuple[Decimal, Decimal], ...]
    gamma: Decimal

    @cached_property
    def _whole(self) -> tuple[list[int], list[int], int, int]:
        """The knots' inputs, their heights, γ and 1, all times a number that makes them whole."""
        *ends, gamma, one = in_integers((*chain.from_iterable(self.knots), self.gamma, 1))
        return ends[::2], ends[1::2], gamma, one

    def _clearances(self, points: PointSet) -> tuple[Iterable[Fraction | int], int]:
        (xs, ys, gamma, one), scale = self._whole, points.scale

        def height(x: int) -> Fraction | int:
            after = bisect_left(xs, -(-x // scale))
            left, right = max(after - 1, 0), min(after, len(xs) - 1)
            rise = (ys[right] - ys[left]) * (x - xs[left] * scale)
            return ys[left] * scale + (rise and Fraction(rise, xs[right] - xs[left]))

        return (height(x * one) - y * one for x, y in points.lattice), gamma * scale

    def picture(self, box: Box) -> Figure:
        knots = [(float(x), float(y)) for x, y in self.knots]
        (first, start), (last, end) = knots[0], knots[-1]
        xs, ys = np.array([(min(box.left, first), start), *knots, (max(box.right, last), end)]).T
        return graph_picture(box, xs, ys, float(self.gamma))

    def to_json(self) -> dict[str, Any]:
        return {"knots": [list(knot) for knot in self.knots], "gamma": self.gamma}

    def formula(self) -> str:
        if len(self.knots) == 1:
            return f"f(x) = {said(self.knots[0][1])}"
        total = sum(abs(Fraction(a[1]) - Fraction(b[1])) for a, b in pairwise(self.knots))
        knots = ", ".join(f"({said(x)}, {said(y)})" for x, y in self.knots)
        through = knots if len(self.knots) <= 20 else f"{grouped(len(self.knots))} knots"
        return f"f has variation {said(as_decimal(total))} and joins {through}"
