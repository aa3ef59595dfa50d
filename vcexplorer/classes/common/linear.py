"""Classes that are linear in their parameters: label 1 where a polynomial reaches the point's level.

A labelling asks for one linear inequality at each point, and `geometry.radon` finds the labellings whose
inequalities contradict each other.
"""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np

from vcexplorer.classes.common.fewest_errors import few_violations
from vcexplorer.classes.common.smallest_weights import smallest_weights, weights_clearing
from vcexplorer.classes.labellings import Labellings
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.decimals import in_integers, roundest
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.frames import LocalCoordinates, Powers, monomials
from vcexplorer.geometry.patterns import avoiding
from vcexplorer.geometry.radon import Patterns, forbidden_patterns
from vcexplorer.geometry.simplex import widest_clearance


class LinearSystem:
    """f = Σ w·uⁱvʲ over the `powers`, in a frame's coordinates (u, v). A 1 needs f ≥ level + γ and a 0 needs
    f ≤ level − γ, strictly if γ = 0. The level is the sum of the monomials in `level`."""

    def __init__(
        self, frame: LocalCoordinates, powers: Powers, level: Powers = (), gamma: Fraction = Fraction()
    ) -> None:
        self.frame, self.powers, self.level, self.gamma = frame, powers, level, gamma
        self.features = monomials(frame.places, powers)
        self.levels = monomials(frame.places, level).sum(axis=1) if level else np.zeros(len(frame.places))
        self._forbidden: Patterns | None = None

    @cached_property
    def _exact(self) -> tuple[np.ndarray, np.ndarray, int]:
        """The features and the levels times a number that makes them and γ integers, and that number."""
        powers = [*self.powers, *self.level]
        below = [self.frame.below[0] ** i * self.frame.below[1] ** j for i, j in powers]
        common = math.lcm(*below, self.gamma.denominator)
        table = monomials(self.frame.exact, powers) * np.array([common // b for b in below], dtype=object)
        return table[:, : len(self.powers)], table[:, len(self.powers) :].sum(axis=1), common

    def labellings(self) -> Job[Labellings]:
        patterns = yield from stage(self.forbidden(), 0, 0.9)
        return Labellings.flagged((yield from stage(avoiding(len(self.features), *patterns), 0.9, 1)))

    def forbidden(self) -> Job[Patterns]:
        """Every minimal obstruction."""
        if not self._forbidden:
            _, levels, common = self._exact
            vectors, gamma = monomials(self.frame.exact, self.powers[::-1]), int(self.gamma * common)
            self._forbidden = yield from forbidden_patterns(vectors, levels if self.level else None, gamma)
        return self._forbidden

    def _inequalities(self, mask: int) -> tuple[np.ndarray, np.ndarray]:
        signs = np.where(flags_of(mask, len(self.features)), 1.0, -1.0)
        return signs[:, None] * self.features, signs * self.levels + float(self.gamma)

    def guess(self, mask: int) -> np.ndarray | None:
        """Small weights with a wide margin, if floats can find them."""
        rows, least = self._inequalities(mask)
        return weights_clearing(rows, least) if self.level else smallest_weights(rows)

    def search(self, mask: int) -> Job[list[Fraction]]:
        """Weights that get few points wrong."""
        yield Progress(0)
        weights = self.guess(mask)
        if weights is None:
            weights = yield from few_violations(*self._inequalities(mask))
        return [Fraction(weight) for weight in weights]

    def _exact_inequalities(self, mask: int) -> tuple[np.ndarray, np.ndarray, int]:
        features, levels, common = self._exact
        signs = np.where(flags_of(mask, len(features)), 1, -1).astype(object)
        return signs[:, None] * features, signs * levels + int(self.gamma * common), common

    def slack(self, mask: int, weights: list[Fraction]) -> Fraction:
        """By how much more than γ the weights clear every point."""
        rows, least, common = self._exact_inequalities(mask)
        *above, below = in_integers([*weights, 1])
        return Fraction((rows @ np.array(above, dtype=object) - least * below).min(), common * below)

    def solve(self, mask: int) -> tuple[list[Fraction], Fraction]:
        """Exact weights and their slack, which is 0 only if γ is the very most that can be cleared."""
        if (guess := self.guess(mask)) is not None:
            weights = [Fraction(weight) for weight in guess]
            if (slack := self.slack(mask, weights)) > 0:
                return weights, slack
        weights = widest_clearance(*self._exact_inequalities(mask))
        slack = self.slack(mask, weights)
        if slack < 0 or not (slack or self.gamma):
            raise ValueError("no hypothesis of the class realises this labelling")
        return weights, slack

    def roundings(
        self, weights: list[Fraction], tolerance: Fraction, unit: Fraction = Fraction(1)
    ) -> Iterator[tuple[list[Decimal], list[Fraction]]]:
        """Ever closer short coefficients for unit·f in the plane's own lengths, each with its weights.

        Each weight moves by at most the tolerance, which halves every time.
        """
        width, height = self.frame.sizes
        factors = [unit / (width**i * height**j) for i, j in self.powers]
        while True:
            pairs = list(zip(weights, factors, strict=True))
            short = [roundest((w - tolerance) * factor, (w + tolerance) * factor) for w, factor in pairs]
            yield short, [Fraction(c) / factor for c, factor in zip(short, factors, strict=True)]
            tolerance /= 2

    def shortened(
        self, mask: int, weights: list[Fraction], slack: Fraction, unit: Fraction = Fraction(1)
    ) -> list[Decimal]:
        """Short coefficients that keep over half of a positive slack."""
        tries = self.roundings(weights, 2 * slack, unit)
        return next(short for short, moved in tries if 5 * self.slack(mask, moved) >= 3 * slack)

    def as_good(self, mask: int, weights: list[Fraction], unit: Fraction = Fraction(1)) -> list[Decimal]:
        """Short coefficients with no more errors than some weights, as far as floats can tell."""
        rows, least = self._inequalities(mask)

        def errors(tried: list[Fraction]) -> int:
            return int(np.count_nonzero(rows @ np.array(tried, dtype=float) - least <= 1e-14))

        allowed, tries = errors(weights), self.roundings(weights, max(map(abs, weights)) / 16 or unit, unit)
        return next(short for n, (short, moved) in enumerate(tries) if n == 60 or errors(moved) <= allowed)
