"""The bounds of the theory package, as curves and sentences beside the measurements."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from vcexplorer.core.charts import Colour, Panel, Series
from vcexplorer.core.numbers import rounded
from vcexplorer.experiments import plots
from vcexplorer.experiments.experiment import Curves, Setup
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import sauer
from vcexplorer.theory.logcounts import LN2, log_sauer
from vcexplorer.theory.problem import Problem

_COLOURS: tuple[Colour, ...] = ("gold", "teal")


def bound_name(bound: str) -> str:
    """The name that the Bounds workspace gives it, so that it can be looked up there."""
    return f"{BOUNDS[bound].name} bound"


@cache
def unions(intervals: int) -> Capacity:
    """Unions of j intervals have VCdim 2j, and meet Sauer's bound."""
    vc = 2 * intervals
    return Capacity(
        Bracket.of(vc), exact_growth=partial(sauer, h=vc), log_upper_growth=partial(log_sauer, h=vc)
    )


def share_of_labellings(intervals: int, sizes: np.ndarray) -> np.ndarray:
    """Π(n)/2ⁿ for unions of so many intervals."""
    return np.exp(unions(intervals).log_growth(sizes) - sizes * LN2)


@lru_cache(maxsize=512)
def errors(bound: str, capacity: Capacity, delta: float, sizes: tuple[float, ...]) -> np.ndarray:
    """A bound's ε at each size; NaN outside its range."""
    problem = Problem(capacity, delta=delta, n=np.array(sizes, float), precision=1e-4)
    return np.broadcast_to(BOUNDS[bound].errors(problem), len(sizes))


@lru_cache(maxsize=64)
def _size(bound: str, capacity: Capacity, epsilon: float, delta: float) -> float:
    return float(BOUNDS[bound].sizes(Problem(capacity, epsilon, delta)))


def curves(setup: Setup, capacity: Capacity, bounds: Sequence[str]) -> list[Series]:
    """Upper bounds against n at the chosen δ, where they say anything."""
    sizes, series = plots.size_grid(setup), []
    for bound, colour in zip(bounds, _COLOURS, strict=False):
        values = errors(bound, capacity, setup["delta"], tuple(sizes))
        values = np.where(values < 1, values, np.nan)
        series.append(Series(bound_name(bound), sizes, values, colour, "dashed", id=bound))
    return series


def enough(setup: Setup, capacity: Capacity, bounds: Sequence[str]) -> str:
    """A sentence on the smallest size that the bounds call sufficient."""
    sizes = [_size(bound, capacity, setup["epsilon"], setup["delta"]) for bound in bounds]
    return f"Theory asks for {rounded(np.nanmin(sizes), 'upper')}."


def consistent_curve(
    setup: Setup, measured: Curves, capacity: Capacity, bounds: Sequence[str], lower: str | None = None
) -> Panel:
    """The learning curve of a learner that makes no training error, with bounds that cover it."""
    theory = curves(setup, capacity, bounds)
    note = f"{plots.size_that_sufficed(setup, measured)} {enough(setup, capacity, bounds)}"
    if any(map(plots.unfinished, measured.get(setup.learner.id, {}).values())):
        theory = [replace(series, name=f"{series.name}, if converged") for series in theory]
    if lower:
        sizes = plots.size_grid(setup)
        values = errors(lower, capacity, setup["delta"], tuple(sizes))
        theory.append(Series(f"worst case: {bound_name(lower)}", sizes, values, "ink", "dotted", id=lower))
    return plots.learning_curve(setup, measured, theory, note=note)
