"""All that the bounds may know about a class: its VC dimension, growth, size and shape."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from vcexplorer.core.numbers import grouped
from vcexplorer.theory.counts import sauer
from vcexplorer.theory.inversion import dimension_from_growth
from vcexplorer.theory.logcounts import LN2, Numbers, floats, log_count, log_sauer

Activation: TypeAlias = Literal["threshold", "sigmoid", "piecewise"]
CountFormula: TypeAlias = Callable[[int], int]
# A whole number or math.inf.
Dimension: TypeAlias = int | float
# Up to here an integer formula is quick at any n. At VCdim 10,000 one call would take seconds.
_SMALL_DIMENSION = 20
GROWTH_REASON = "Past the upper end, the bound on the growth function is below the 2ⁿ that shattering takes."


@dataclass(frozen=True)
class Bracket:
    """What is proved about a dimension, with a short sentence for each end."""

    lower: Dimension
    upper: Dimension
    lower_reason: str = ""
    upper_reason: str = ""

    def __post_init__(self) -> None:
        if np.any(self.lower > self.upper):
            raise ValueError(f"no dimension lies between {self.lower} and {self.upper}")

    @classmethod
    def of(cls, value: Dimension, reason: str = "", upper_reason: str = "") -> "Bracket":
        """A dimension that is known exactly. One reason may serve for both ends."""
        return cls(value, value, reason, upper_reason or reason)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def __and__(self, other: "Bracket") -> "Bracket":
        """The tighter end on each side; in a tie, this bracket's."""
        low = other if other.lower > self.lower else self
        high = other if other.upper < self.upper else self
        return Bracket(low.lower, high.upper, low.lower_reason, high.upper_reason)


@dataclass(frozen=True)
class Architecture:
    """A feed-forward net: `layers` − 1 hidden layers of `hidden` units each, then one threshold unit.

    Only adjacent layers are linked. A plot against k or d puts an array in `hidden` or `inputs`.
    """

    inputs: Any
    hidden: Any
    activation: Activation = "threshold"
    layers: int = 2
    pieces: int = 2  # of a piecewise-polynomial unit; two pieces of degree 1 make a ReLU
    degree: int = 1
    input_range: int = 0  # M, if the inputs are whole numbers from −M to M; 0 for real inputs

    @property
    def is_perceptron(self) -> Any:
        """One threshold unit to a layer computes nothing that a single unit cannot."""
        return (self.hidden == 1) & (self.activation == "threshold")

    @property
    def units(self) -> Any:
        """u, the number of computation units."""
        return 1 + (self.layers - 1) * self.hidden * (1 - self.is_perceptron)

    @property
    def weights(self) -> Any:
        """W, the number of weights and thresholds."""
        later = (self.hidden + 1) * ((self.layers - 2) * self.hidden + 1)
        return (self.inputs + 1) * self.hidden + later * (1 - self.is_perceptron)


class Compression(NamedTuple):
    """A learner, such as "the tightest rectangle", whose answer is fixed by `size` of its examples."""

    size: int
    learner: str


class Program(NamedTuple):
    """A class computed from its parameters in so many arithmetic steps and comparisons."""

    parameters: int
    steps: int


class Signs(NamedTuple):
    """A fixed Boolean function of the signs of some polynomials in the parameters."""

    parameters: int
    polynomials: int
    degree: int


@dataclass(frozen=True)
class Capacity:
    """For example `Capacity(Bracket.of(1, "reason"), exact_growth=lambda n: n + 1)`.

    A growth formula takes n ≥ 1. `log_upper_growth` is the logarithm of `exact_growth` or `upper_growth`
    on arrays; without it, `log_growth` falls back on Sauer's lemma above VCdim 20.
    """

    vc: Bracket
    exact_growth: CountFormula | None = None
    lower_growth: CountFormula | None = None
    upper_growth: CountFormula | None = None
    log_upper_growth: Callable[[np.ndarray], np.ndarray] | None = None
    size: int | None = None  # |H|, if the class is finite
    architecture: Architecture | None = None
    compression: Compression | None = None
    tightest_rectangle: bool = False
    conjunction_variables: int | None = None
    program: Program | None = None
    signs: Signs | None = None
    found: tuple[tuple[int, int], ...] = ()  # (n, count): some n points have this many labellings
    exact: tuple[tuple[int, int], ...] = ()  # (n, count): and no n points have more

    def growth(self, n: int) -> tuple[int, int]:
        """The best known lower and upper bounds on Π(n), equal where it is known."""
        if n <= self.vc.lower:
            return 1 << n, 1 << n
        if self.exact_growth:
            count = self.exact_growth(n)
            return count, count
        lower = [1 << int(self.vc.lower)]
        upper = [sauer(n, int(min(self.vc.upper, n)))]
        # One more point never loses a labelling, and at most doubles their number.
        lower += [-(-count >> max(m - n, 0)) for m, count in self.found + self.exact]
        upper += [count << max(n - m, 0) for m, count in self.exact]
        if self.lower_growth:
            lower.append(self.lower_growth(n))
        if self.upper_growth:
            upper.append(self.upper_growth(n))
        if self.size:
            upper.append(self.size)
        return max(lower), min(upper)

    def log_growth(self, n: Numbers) -> np.ndarray:
        """An upper bound on ln Π(n) for each whole n ≥ 1 of an array, however large."""
        n = floats(n)
        formula = self.exact_growth or self.upper_growth
        if self.log_upper_growth:
            own = self.log_upper_growth(n)
        elif formula and self.vc.upper <= _SMALL_DIMENSION:
            own = np.reshape([log_count(formula(int(size)), n) for size in n.flat], n.shape)
        else:
            own = np.full(n.shape, math.inf)
        real_net = self.architecture and not self.architecture.input_range
        if real_net and self.log_upper_growth and np.max(self.vc.upper) > _SMALL_DIMENSION:
            # A large net's own bound has a far smaller degree than Sauer's, which is the dearer to sum.
            own = np.minimum(own, n * LN2)
        elif not self.exact_growth or np.isinf(own).any():
            own = np.minimum(own, log_sauer(n, self.vc.upper))
        return np.minimum(own, log_count(self.size, n)) if self.size else own

    def capped(self) -> "Capacity":
        """This capacity, with its dimension below the first n at which `log_upper_growth` is short of 2ⁿ."""
        if self.vc.exact or not self.log_upper_growth:
            return self
        most = int(dimension_from_growth(self.log_upper_growth, min(self.vc.upper, 1e12)))
        return self.refined(Bracket(0, most, "", GROWTH_REASON))

    def containing(self, smaller: "Capacity") -> "Capacity":
        """This capacity, given that its class can give any points every labelling that a smaller one can.

        It takes the smaller's shattered sets and counts, and its formula too if it has none of its own.
        """
        found = dict(sorted(self.found + smaller.found + smaller.exact))  # the largest count for each n
        return replace(
            self,
            vc=self.vc & Bracket(smaller.vc.lower, math.inf, smaller.vc.lower_reason),
            lower_growth=self.lower_growth or smaller.exact_growth or smaller.lower_growth,
            found=tuple(found.items()),
        )

    def refined(
        self,
        vc: Bracket | None = None,
        found: Mapping[int, int] | None = None,
        exact: Mapping[int, int] | None = None,
    ) -> "Capacity":
        """This capacity with a further bracket, counts `found` on point sets, and `exact` values of Π."""
        found, exact = found or {}, exact or {}
        bracket = self.vc & vc if vc else self.vc
        for n, count in (*found.items(), *exact.items()):
            if count == 1 << n:
                bracket &= Bracket(n, math.inf, f"A set of {n} points is shattered.")
        for n, count in exact.items():
            if count < 1 << n:
                bracket &= Bracket(
                    0, n - 1, "", f"No set of {n} points has more than {grouped(count)} labellings."
                )
        return replace(
            self, vc=bracket, found=self.found + tuple(found.items()), exact=self.exact + tuple(exact.items())
        )
