"""The numbers that a bound is asked about."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np

from vcexplorer.theory.capacity import Architecture, Bracket, Capacity
from vcexplorer.theory.functions import Functions
from vcexplorer.theory.logcounts import LN2, Numbers, log_count, log_exponential, log_sauer

Growth: TypeAlias = Literal["best", "sauer", "exponential", "power"]
GROWTHS: dict[Growth, str] = {
    "best": "the best bound known",
    "sauer": "Sauer's sum",
    "exponential": "(en / VCdim)^VCdim",
    "power": "n^VCdim",
}
UNKNOWN = Bracket(0, math.inf)


@dataclass(frozen=True)
class Problem:
    """A class, an accuracy ε, a risk δ and a sample size n. Any one number may be an array."""

    capacity: Capacity = field(default=Capacity(UNKNOWN))
    epsilon: Numbers = 0.05
    delta: Numbers = 0.01
    n: Numbers = 1000.0
    train_error: float = 0.0
    growth: Growth = "best"
    functions: Functions = field(default=Functions())
    margin: Numbers = 0.1
    known: tuple[Capacity, ...] = ()  # two-layer threshold nets, with what shattering points has shown
    precision: float = 0.0  # the relative slack allowed when a bound is turned round; a plot allows a little
    # Shared with every copy that `replace` makes, for what a search would work out again in each round.
    remembered: dict[Any, Any] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def extended(self) -> "Problem":
        """The same, with ε, δ and êr as the decimals that they stand for, in the longest floats there are.

        A double has too few figures to tell a size near 10¹⁵ from the next.
        """
        numbers = {"epsilon": self.epsilon, "delta": self.delta, "train_error": self.train_error}
        longer: dict[str, Any] = {
            name: np.asarray(value).astype(str).astype(np.longdouble)[()] for name, value in numbers.items()
        }
        return replace(self, **longer)

    @property
    def rounding(self) -> float:
        """The most by which rounding moves a formula, as a share of its value."""
        return 5 * np.finfo(np.result_type(self.epsilon, 1.0)).eps

    @property
    def vc_lower(self) -> Numbers:
        return self.capacity.vc.lower * 1.0

    @property
    def vc_upper(self) -> Numbers:
        return self.capacity.vc.upper * 1.0

    @property
    def log_size(self) -> float:
        """ln |H|."""
        return log_count(self.capacity.size, self.delta) if self.capacity.size else math.inf

    @property
    def net(self) -> Architecture:
        assert self.capacity.architecture, "a bound on nets has a condition that asks for one"
        return self.capacity.architecture

    def log_growth(self, n: Any) -> np.ndarray:
        """ln of the chosen upper bound on Π(n). Where a closed form is no bound, Sauer's sum stands in."""
        h = self.vc_upper
        if self.growth == "best":
            return self.capacity.log_growth(n)
        if self.growth == "power":
            return np.where((n >= 2) & (h >= 2), h * np.log(n), log_sauer(n, np.minimum(h, 1)))
        if self.growth == "exponential":
            return np.where(n >= h, log_exponential(n, np.maximum(h, 1)), n * LN2)
        return log_sauer(n, h)
