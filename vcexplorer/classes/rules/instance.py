"""A system at fixed points, where each comparison is a polynomial in the parameters alone."""

import math
import operator
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TypeAlias

import numpy as np

from vcexplorer.classes.rules.formulas import Comparison, System, satisfied
from vcexplorer.classes.rules.solver import (
    Algebraic,
    Root,
    Solver,
    as_fraction,
    numeral,
    polynomial,
    signs,
    statement,
)
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.families import family_of

ExactPoints: TypeAlias = Sequence[Sequence[int | Fraction | Decimal]]

# Floats are trusted only with parameters below this size, so that no product of them overflows.
LARGEST = 1e20
# A sum of up to 40,000 rounded terms is wrong by less than this share of the sum of their sizes.
_ROUNDING = 1e-11


class Instance:
    """`exact[c, i, p]` multiplies the system's pth product of parameters in comparison c at point i.

    The methods that work in floats take many hypotheses at once: a row to each parameter, and a column to
    each hypothesis.
    """

    def __init__(self, system: System, points: ExactPoints) -> None:
        self.system, self.size = system, len(points)
        *flat, scale = in_integers([*chain(*points), 1])
        whole = np.array(flat, dtype=object).reshape(len(points), -1)
        self.extent = float(Fraction(np.abs(whole).max(), scale)) or 1.0
        self._row = {comparison: row for row, comparison in enumerate(system.comparisons)}
        column = {product: index for index, product in enumerate(system.products)}
        self.exact = np.zeros((len(self._row), len(points), len(column)), dtype=object)
        for comparison, row in self._row.items():
            degree = max((len(inputs) for (inputs, _), _ in comparison.terms), default=0)
            for (inputs, product), c in comparison.terms:
                factor = c * scale ** (degree - len(inputs))
                self.exact[row, :, column[product]] += math.prod((whole[:, i] for i in inputs), start=factor)

    def labelling(self, values: Sequence[Algebraic]) -> int | None:
        """The mask of the points that get label 1, exactly. None if the values break the limits."""
        *above, below = in_integers([*map(as_fraction, values), 1])
        totals = self.exact @ self._whole_products(above, below)
        if any(isinstance(value, Root) for value in values):
            # A root's decimals settle most signs. The solver settles those that its error could change.
            slack = [below // 10**Root.PLACES + 1 if isinstance(value, Root) else 0 for value in values]
            sizes = [abs(value) for value in above]
            larger = self._whole_products([*map(operator.add, sizes, slack)], below)
            error = np.abs(self.exact) @ (larger - self._whole_products(sizes, below))
            if (doubtful := (error > 0) & (np.abs(totals) <= error)).any():
                texts = self._polynomials([numeral(value) for value in values], linear=False)
                totals[doubtful] = signs(np.array(texts, dtype=object)[doubtful].tolist())
        labels, allowed = self.labels(totals)
        return family_of(labels) if allowed else None

    def _whole_products(self, above: Sequence[int], below: int) -> np.ndarray:
        """The products of some fractions with one denominator, all times the same power of it."""
        degree, products = self.system.degree, self.system.products
        whole = [math.prod(above[p] for p in each) * below ** (degree - len(each)) for each in products]
        return np.array(whole, dtype=object)

    def labels(self, totals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From the polynomials' values: each point's label, and whether the limits are met."""
        return (
            satisfied(self.system.formula, lambda comparison: totals[self._row[comparison]]),
            satisfied(self.system.limits, lambda comparison: totals[self._row[comparison], 0]),
        )

    @cached_property
    def floats(self) -> np.ndarray:
        """`exact`, with each polynomial scaled so that its largest coefficient is 1."""
        return (self.exact / np.maximum(np.abs(self.exact).max(axis=2, keepdims=True), 1)).astype(float)

    def _products(self, hypotheses: np.ndarray) -> np.ndarray:
        products = np.ones((len(self.system.products), hypotheses.shape[1]))
        for row, product in zip(products, self.system.products, strict=True):
            for parameter in product:
                row *= hypotheses[parameter]
        return products

    def totals(self, hypotheses: np.ndarray) -> np.ndarray:
        """Roughly, the value of each comparison's polynomial, at each point, for each hypothesis."""
        table = self.floats.reshape(-1, self.floats.shape[2])
        return (table @ self._products(hypotheses)).reshape(*self.floats.shape[:2], -1)

    def certain(self, hypotheses: np.ndarray) -> np.ndarray:
        """For each hypothesis, whether rounding cannot have changed the sign of any of its `totals`."""
        error = _ROUNDING * (np.abs(self.floats) @ np.abs(self._products(hypotheses))) + 1e-60
        sure = (np.abs(self.totals(hypotheses)) > error) | self._vanishing[..., None]
        return sure.all(axis=(0, 1)) & (np.abs(hypotheses) < LARGEST).all(axis=0)

    @cached_property
    def _vanishing(self) -> np.ndarray:
        return (self.exact == 0).all(axis=2)

    def crossings(self, starts: np.ndarray, directions: np.ndarray) -> np.ndarray:
        """The t at which each point's polynomials pass through 0 on each line, start + t·direction.

        The axes are the crossing, the point and the line, and NaN fills the gaps. Above degree 2 these are
        only guesses, from the parabola through three values.
        """
        here, ahead = self.totals(starts), self.totals(starts + directions)
        with np.errstate(all="ignore"):
            if self.system.degree <= 1:
                roots = here / (here - ahead)
            else:
                behind = self.totals(starts - directions)
                a, b = (ahead + behind) / 2 - here, (ahead - behind) / 2
                q = -(b + np.copysign(np.sqrt(b * b - 4 * a * here), b)) / 2
                roots = np.concatenate([here / q, q / a])
        return np.where(np.abs(roots) < 1e9, roots, np.nan)

    def _polynomials(self, names: Sequence[str], *, linear: bool) -> list[list[str]]:
        factors = [[names[p] for p in product] for product in self.system.products]
        if linear:
            factors = [["".join(product)] if product else [] for product in factors]
        return [[polynomial(zip(each, factors, strict=True)) for each in row] for row in self.exact.tolist()]

    def solver(self, *, relaxed: bool = False) -> Solver:
        """A solver whose claim i is that point i gets label 1, and whose first unknowns are the parameters.

        A `relaxed` one takes each product of parameters for an unknown of its own. It is quick, and what it
        finds impossible is so.
        """
        linear = relaxed or self.system.degree <= 1
        names = [f"p{index}" for index in range(self.system.size)]
        texts = self._polynomials(names, linear=linear)

        def at(point: int, *, limits: bool = False) -> str:
            def text(comparison: Comparison) -> str:
                return texts[self._row[comparison]][point]

            return statement(self.system.limits if limits else self.system.formula, text)

        given, unknowns = [at(0, limits=True)], list(names)
        for product in self.system.products if linear else ():
            if product[1:]:
                unknowns.append("".join(names[p] for p in product))
                if product[::2] == product[1::2]:  # a square
                    given.append(f"(>= {unknowns[-1]} 0.0)")
        return Solver(unknowns, f"(and {' '.join(given)})", list(map(at, range(self.size))), linear=linear)
