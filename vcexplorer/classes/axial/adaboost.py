"""AdaBoost (Freund and Schapire 1997) with stumps, as in Anthony and Bartlett 1999, 26.7 and 26.8."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.points import MAX_DIGITS, PointSet

# Weighted errors and margins that differ by less than this count as equal.
TIE = 1e-12


class BoostRound(NamedTuple):
    stump: Unit
    wrong: np.ndarray  # flags: where the stump errs
    error: float  # ε, the weight of those points
    say: float  # α, the stump's weight in the vote
    weights: np.ndarray  # D, for the next round


def adaboost(points: PointSet, labels: np.ndarray) -> Iterator[BoostRound]:
    """Rounds without end, unless a stump is perfect or none does better than a coin."""
    size = len(points)
    ranks = np.array([axis_order(points, axis).ranks for axis in (0, 1)])
    orders = ranks.argsort(axis=1, kind="stable")
    # A stump cuts an order before some place. It cannot part equal values; at place 0 it is constant.
    tied = np.diff(np.sort(ranks), prepend=-1) == 0
    weights = np.full(size, 1 / size)
    while True:
        changes = np.where(labels, weights, -weights)[orders]
        rising = weights[~labels].sum() + changes.cumsum(axis=1) - changes
        errors = np.where(tied, np.inf, [rising, 1 - rising])
        first = np.argmax(errors <= errors.min() + TIE)
        falling, axis, place = map(int, np.unravel_index(first, errors.shape))
        wrong = labels ^ bool(falling)
        wrong[orders[axis, place:]] ^= True
        error, stump = float(weights[wrong].sum()), _stump(points, orders[axis], axis, place, falling)
        if error >= 0.5 - TIE:
            return
        if not wrong.any():
            yield BoostRound(stump, wrong, 0.0, 1.0, weights)
            return
        # Multiplying by exp(±α) and dividing by 2√(ε(1 − ε)) gives the wrong points half of all weight.
        weights = weights / np.where(wrong, 2 * error, 2 * weights[~wrong].sum())
        yield BoostRound(stump, wrong, error, math.log((1 - error) / error) / 2, weights)


def _stump(points: PointSet, order: np.ndarray, axis: int, place: int, falling: int) -> Unit:
    sign = -1 if falling else 1
    if not place:
        return Unit(0, 0, sign)
    with localcontext(prec=3 * MAX_DIGITS):
        middle = sum((points.coordinates[i][axis] for i in order[place - 1 : place + 1]), Decimal(0)) / 2
        return Unit(sign * (1 - axis), sign * axis, -sign * middle)


def margin_bounds(errors: Sequence[float], gamma: float) -> np.ndarray:
    """After each round, ∏ 2√(ε^(1−2γ) (1−ε)^(1+2γ)), which bounds the share of margins below γ."""
    epsilon = np.array(errors)
    return np.cumprod(2 * np.sqrt(epsilon ** (1 - 2 * gamma) * (1 - epsilon) ** (1 + 2 * gamma)))


def steady_bound(gamma: float, rounds: int) -> float:
    """(1 − γ²)^(T/2), which exceeds that product after T rounds if every ε is at most ½ − 4γ."""
    return (1 - gamma**2) ** (rounds / 2)


def rounds_needed(gamma: float, share: float) -> float:
    """Enough rounds to bring the steady bound below a share."""
    return 2 / gamma**2 * math.log(1 / share)
