"""A bound as one record, and its evaluation for n, for ε or for δ."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from vcexplorer.theory.inversion import edge, least
from vcexplorer.theory.logcounts import floats
from vcexplorer.theory.problem import Problem

Quantity: TypeAlias = Callable[[Problem], Any]
# An upper bound on n is a sufficient size, and a lower bound a necessary one. A guide has a value but
# proves nothing, and a statement (a rate, or a constant in doubt) has no value at all.
Direction: TypeAlias = Literal["upper", "lower", "guide", "statement"]

MOST_EXAMPLES = 1e140  # its square must still be a float
LEAST_ERROR = 1e-30
LEAST_RISK = 1e-280  # n/δ must still be a float
# 9/0.03 is a hair above 300 in floats, and must not be rounded up to 301.
ROUNDING = 2.0**-50
# Constants such as ln 2 stay doubles even among longer floats.
_CONSTANTS = 2.0**-54
# Up to this size, a formula that comes out whole is taken at its word.
_TRUSTED = 1e6
# A δ must pass by this share of n or ε, so that rounding cannot have let it through.
_SPARE = 1e-14


class Condition(NamedTuple):
    """Part of a bound's range. The text follows the word "Needs"."""

    text: str
    holds: Quantity


class FormulaTerm(NamedTuple):
    """A number that goes into a formula, for showing beside it."""

    symbol: str
    value: Quantity


@dataclass(frozen=True, kw_only=True, eq=False)
class Bound:
    """One result. It has the formula that its source prints: for the `size` n or for the `error` ε, the
    other being found by search, or else for the `value` of a dimension or of ln of a covering number."""

    id: str
    name: str
    settings: tuple[str, ...]
    direction: Direction
    formula: str  # LaTeX; a new line starts a new row
    source: str
    learners: str = ""
    only_for: Callable[[Problem], str] | None = None  # names the one learner that it covers, if just one
    note: str = ""
    reason: str = ""  # a sentence for the end of a bracket, where the source alone would not do
    conditions: tuple[Condition, ...] = ()
    terms: tuple[FormulaTerm, ...] = ()
    size: Quantity | None = None
    error: Quantity | None = None
    value: Quantity | None = None
    risk: Quantity | None = None  # δ, where `size` and `error` are too dear to search through
    implicit: bool = False  # n stands on both sides of the formula for the size
    rounded: bool = False  # the formula for the size does its own rounding
    largest_error: float = 1.0  # where the search for ε ends
    default: bool = False  # plotted unless the user hides it

    @property
    def range(self) -> str:
        return "; ".join(condition.text for condition in self.conditions)

    def unmet(self, problem: Problem) -> Condition | None:
        """The first condition that fails throughout the problem."""
        with np.errstate(all="ignore"):
            return next((each for each in self.conditions if not np.any(each.holds(problem))), None)

    def sizes(self, problem: Problem) -> np.ndarray:
        """n for the problem's ε, rounded up; NaN outside the bound's range.

        Where floats cannot tell which of two sizes is the least, the safe one is given.
        """
        return np.asarray(self._sizes(problem if problem.precision else problem.extended), dtype=float)

    def _sizes(self, problem: Problem) -> np.ndarray:
        problem, doubt = replace(problem, n=MOST_EXAMPLES), problem.rounding + _CONSTANTS
        with np.errstate(all="ignore"):
            if self.size and not self.implicit:
                n = self._within_range(self.size, problem)
                towards = -1 if self.direction != "upper" else (n > _TRUSTED) * (not self.rounded)
                return np.ceil(n * (1 + towards * doubt))
            if self.direction == "statement" or self.unmet(problem):
                return np.array(np.nan)
            # A first guess. With a perfect fit n grows as VCdim/ε, and otherwise as 1/ε².
            dimension = np.where(np.isfinite(problem.vc_upper), np.maximum(problem.vc_upper, 3), 3)
            n = least(
                lambda n: self._shortfall(replace(problem, n=n)) + 2 * doubt * (n > _TRUSTED),
                7 * dimension / problem.epsilon
                if "consistent" in self.settings
                else 1e3 / problem.epsilon**2,
                1.0,
                MOST_EXAMPLES,
                whole=True,
                precision=problem.precision,
            )
            return np.where(n < np.inf, n, np.nan)

    def exceeds(self, problem: Problem, n: Any) -> np.ndarray:
        """Where an upper bound plainly asks for more than n examples.

        It takes one evaluation, where `sizes` may take a search. False means only that it may not.
        """
        if self.direction != "upper" or (self.size and not self.implicit):
            return np.array(False)
        with np.errstate(all="ignore"):
            # The thousandth to spare covers rounding, and the slack that a plot allows a search.
            return self._shortfall(replace(problem, n=np.fmin(n, MOST_EXAMPLES))) > 1e-3

    def errors(self, problem: Problem) -> np.ndarray:
        """ε for the problem's n; NaN outside the bound's range. From 1 up it promises nothing.

        For a lower bound it is an error that no learner can promise with n examples.
        """
        problem = replace(problem, epsilon=self.largest_error)
        with np.errstate(all="ignore"):
            if self.error:
                return self._within_range(self.error, problem)
            if self.direction == "statement" or self.unmet(problem):
                return np.array(np.nan)
            precision = max(problem.precision, 1e-10)
            epsilon = least(
                lambda epsilon: self._shortfall(replace(problem, epsilon=epsilon)),
                1 / np.sqrt(problem.n),
                LEAST_ERROR,
                self.largest_error,
                whole=False,
                precision=precision,
            )
            if self.direction == "lower":
                epsilon = np.minimum(epsilon, self.largest_error) * (1 - 2 * precision)
            else:
                epsilon = np.where(epsilon < np.inf, epsilon, 1.0 if self.largest_error == 1 else np.nan)
            return self._within_range(lambda _: epsilon, problem)

    def risks(self, problem: Problem) -> np.ndarray:
        """δ for the problem's n and ε; NaN outside the bound's range.

        For an upper bound it is the least δ that the formula allows, or 1 if it promises nothing. For a
        lower bound it is the greatest δ that no learner can promise, or 0 if it rules none out.
        """
        if self.direction not in ("upper", "lower"):
            return np.array(np.nan)
        # Of two formulas, that for ε is the tighter.
        bound, upper = replace(self, size=None) if self.error else self, self.direction == "upper"

        def holds(delta: Any) -> np.ndarray:
            shortfall = bound._shortfall(replace(problem, delta=delta))
            return shortfall <= -_SPARE if upper else shortfall >= _SPARE

        with np.errstate(all="ignore"):
            least_risk = replace(problem, delta=LEAST_RISK)
            if self.risk:
                return np.clip(self._within_range(self.risk, least_risk), LEAST_RISK, 1)
            outside = np.isnan(bound._shortfall(least_risk))
            if outside.all():
                return np.full(outside.shape, np.nan)
            start, end = (1.0, LEAST_RISK) if upper else (LEAST_RISK, 1.0)
            delta = edge(holds, start, end, rough=problem.precision > 0)
        return np.where(outside, np.nan, delta if upper else np.where(delta > LEAST_RISK, delta, 0))

    def values(self, problem: Problem) -> np.ndarray:
        """The dimension, or ln of the covering number; NaN outside the bound's range."""
        with np.errstate(all="ignore"):
            return self._within_range(self.value, problem) if self.value else np.array(np.nan)

    def _within_range(self, formula: Quantity, problem: Problem) -> np.ndarray:
        inside: Any = True
        for condition in self.conditions:
            holds = condition.holds(problem)
            if holds is not True:
                inside = inside & holds
                if not np.any(inside):
                    return np.full(np.shape(inside), np.nan)
        values = floats(formula(problem))
        return values if inside is True else np.where(inside, values, np.nan)

    def _shortfall(self, problem: Problem) -> np.ndarray:
        """Positive where the problem's n and ε fall short of the formula."""
        if self.size:
            return np.log(self._within_range(self.size, problem) / problem.n)
        assert self.error
        # Most errors fall as 1/√n, and the search begins by assuming a slope of one.
        return 2 * np.log(self._within_range(self.error, problem) / problem.epsilon)


def tightest(bounds: tuple[Bound, ...], direction: Direction, problem: Problem) -> np.ndarray:
    """The best value of those bounds in one direction that apply: inf or 0 where none does."""
    pick, best = (np.fmin, np.array(np.inf)) if direction == "upper" else (np.fmax, np.array(0.0))
    for bound in bounds:
        if bound.direction == direction:
            best = pick(best, bound.values(problem))
    return best
