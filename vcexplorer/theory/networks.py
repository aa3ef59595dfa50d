"""The capacity of a net, from the tightest of the bounds on its VC dimension and growth."""

import math
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from vcexplorer.core.numbers import grouped
from vcexplorer.geometry.points import boundary_name
from vcexplorer.theory.capacity import Architecture, Bracket, Capacity, Compression
from vcexplorer.theory.catalogue import vc_dimension, vc_lower
from vcexplorer.theory.catalogue.vc_dimension import is_exact
from vcexplorer.theory.counting import counting_growth, log_counting_growth
from vcexplorer.theory.counts import cover, sauer
from vcexplorer.theory.logcounts import LN2, Numbers, log_cover, log_exponential
from vcexplorer.theory.problem import UNKNOWN, Problem
from vcexplorer.theory.record import ROUNDING, tightest


def _exact_reasons(inputs: int, hidden: int) -> tuple[str, str]:
    """For each end of the dimension of a perceptron, or of a net with one input."""
    if inputs == 1:
        return (
            "Along a line each unit can change the label once, "
            f"which is enough for {grouped(hidden + 1)} points.",
            f"Alternate labels on {grouped(hidden + 2)} points need one change more.",
        )
    shape, flat = {2: "triangle", 3: "tetrahedron"}.get(inputs, "simplex"), boundary_name(inputs)
    return (
        f"The {grouped(inputs + 1)} corners of a {shape} are shattered (Cover 1965).",
        f"Any {grouped(inputs + 2)} points split into two groups whose hulls meet, and no {flat} parts those "
        "(Radon 1921).",
    )


def log_net_growth(n: Numbers, net: Architecture) -> np.ndarray:
    """ln of a bound on Π(n): Cover's count, the counting bound, or Theorem 6.1, 8.8 or 8.13 of the book."""
    weights, units = (np.asarray(count, np.result_type(n, 1.0)) for count in (net.weights, net.units))
    if net.activation == "threshold" and net.layers == 2:
        several = log_counting_growth(n, net.inputs, net.hidden)
    elif net.activation == "threshold":
        several = log_exponential(np.maximum(n, weights), weights, units)
    elif net.activation == "sigmoid":
        product = weights * units
        fixed = product**2 / 2 * LN2 + 5 * product * np.log(18 * product * units)
        return fixed + log_exponential(np.maximum(n, weights), weights)
    else:
        pieces = np.log(2 * math.e * np.maximum(n, weights) * units * net.pieces)
        return net.layers * (LN2 + weights * (pieces + (net.layers - 1) * math.log(net.degree + 1)))
    exact = is_exact(net)
    if np.any(exact):
        return np.where(exact, log_cover(n, np.maximum(net.inputs, net.hidden)), several)
    return several


def _labellings_of_simple_sets(n: int, inputs: int, hidden: int) -> int:
    """The better count of points in convex position, and of any points picked out by thin slabs."""
    # Round a convex polygon the label may change 2k times, and 2·ΣC(n, 2i) is Cover's count.
    convex = cover(n, 2 * hidden)
    in_slabs = min(1 << n, 2 * sauer(n, inputs * (hidden // 2)))
    return max(convex, in_slabs, cover(n, inputs))


def bracketed(capacity: Capacity, known: tuple[Capacity, ...] = ()) -> Capacity:
    """The capacity, with the tightest ends among all bounds on the VC dimension that apply to it."""
    bracket, problem = UNKNOWN, Problem(capacity, known=known)
    for bound in (*vc_dimension.BOUNDS, *vc_lower.BOUNDS):
        value = float(bound.values(problem)) if bound.direction in ("upper", "lower") else math.nan
        reason = bound.reason or f"{bound.source}."
        if not math.isnan(value) and bound.direction == "upper":
            bracket &= Bracket(0, math.floor(value), "", reason)
        elif not math.isnan(value):
            bracket &= Bracket(math.ceil(value * (1 - ROUNDING)), math.inf, reason)
    return replace(capacity, vc=bracket)


@lru_cache(maxsize=256)
def architecture_capacity(net: Architecture, known: tuple[Capacity, ...] = ()) -> Capacity:
    """Any net. `known` are two-layer threshold nets whose brackets shattering points has tightened."""
    inputs, hidden = net.inputs, net.hidden
    capacity = Capacity(UNKNOWN, log_upper_growth=partial(log_net_growth, net=net), architecture=net)
    if net.activation == "threshold" and is_exact(net):
        changes = max(inputs, hidden)
        vc = Bracket.of(changes + 1, *_exact_reasons(inputs, hidden))
        learner = Compression(inputs + 1, "the widest-margin separator") if hidden == 1 else None
        return replace(linear_capacity(vc), architecture=net, compression=learner)
    if net.activation == "threshold" and net.layers == 2:
        capacity = replace(
            capacity,
            lower_growth=partial(_labellings_of_simple_sets, inputs=inputs, hidden=hidden),
            upper_growth=partial(counting_growth, inputs=inputs, hidden=hidden),
        )
    return bracketed(capacity, known)


def network_capacity(inputs: int, hidden: int) -> Capacity:
    """A two-layer threshold net, from formulas alone. With one hidden unit it is the perceptron."""
    return architecture_capacity(Architecture(inputs, hidden))


def family_capacity(nets: Architecture, known: tuple[Capacity, ...] = ()) -> Capacity:
    """The capacities of a row of nets as one, with arrays for the ends of its bracket, for a plot."""
    capacity = Capacity(UNKNOWN, log_upper_growth=partial(log_net_growth, net=nets), architecture=nets)
    problem = Problem(capacity, known=known)
    lower = np.ceil(tightest(vc_lower.BOUNDS, "lower", problem) * (1 - ROUNDING))
    upper = np.floor(tightest(vc_dimension.BOUNDS, "upper", problem))
    kept = np.where(nets.is_perceptron, nets.inputs + 1, np.nan)
    return replace(capacity, vc=Bracket(lower, upper), compression=Compression(kept, ""))  # type: ignore[arg-type]


def linear_capacity(vc: Bracket) -> Capacity:
    """The signs of a space of functions that holds the constants have Cover's count of labellings."""
    inputs = int(vc.upper) - 1
    return Capacity(vc, exact_growth=partial(cover, d=inputs), log_upper_growth=partial(log_cover, d=inputs))
