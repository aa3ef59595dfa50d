"""What a hyperplane can and cannot cut off from up to 20 integer points, in any dimension and position.

Suppose that Σ λ·x = 0 and Σ λ = 0 for some weights λ on the points. Then Σ λ·(w·x + b) = 0 for every w and b,
so no hyperplane gives label 1 to the points with positive weights and 0 to those with negative ones. Every
impossible labelling holds such a pattern (Radon 1921). Without a bias b, the weights need not add up to 0.

A ball is where w·x + b ≥ |x|², so for balls a pattern is impossible just when Σ λ·|x|² ≥ 0 as well.
"""

import math
from collections.abc import Sequence

import numpy as np

from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.circuits import circuit_signs, circuits
from vcexplorer.geometry.patterns import avoiding

Coordinates = Sequence[Sequence[int]]
Patterns = tuple[np.ndarray, np.ndarray]  # the masks of some subsets, and of the 1s within each


def _vectors(points: Coordinates, bias: bool) -> np.ndarray:
    rows = [[1, *point] if bias else point for point in points]
    return np.array(rows, dtype=object, ndmin=2)[: len(points)]


def forbidden_patterns(
    vectors: np.ndarray, levels: np.ndarray | None = None, gamma: int = 0, *, strict: bool = False
) -> Job[Patterns]:
    """Why no w has w·vector ≥ level + γ at each 1 and w·vector ≤ level − γ at each 0. All are integers.

    If γ is 0, a tie gets label 1, or label 0 if `strict`. A pattern may come more than once.

    Take weights λ with Σ λ·vector = 0. Label the points 1 where λ is positive, and 0 where it is negative.
    Adding up their inequalities with these weights gives 0 ≥ Σ λ·level + γ·Σ |λ|, so the labels are
    impossible if the right side is positive. They are also impossible if it is 0 and one of the inequalities
    allows no tie. By Farkas's lemma, labellings fail in no other way.
    """
    subsets, ones = [np.zeros(0, dtype=np.int64)], [np.zeros(0, dtype=np.int64)]
    for done, batch in (circuit_signs if levels is None and not gamma else circuits)(vectors):
        yield Progress(done)
        if batch is None:
            continue
        plus, minus = batch.sides()
        height = 0 if levels is None else (batch.weights * levels[batch.indices]).sum(axis=1)
        if gamma:
            margin = gamma * np.abs(batch.weights).sum(axis=1)
            fails = height > -margin, height < margin
        else:
            above, below = height > 0, height < 0
            untied = (plus != 0, minus != 0) if strict else (minus != 0, plus != 0)
            fails = np.where(untied[0], below == 0, above), np.where(untied[1], above == 0, below)
        # The weights −λ will do as well as λ, and they give the opposite labels.
        for positive, failing in zip((plus, minus), fails, strict=True):
            subsets.append((plus | minus)[failing])
            ones.append(positive[failing])
    return np.concatenate(subsets), np.concatenate(ones)


def separable(points: Coordinates, *, bias: bool = True, balls: bool = False) -> Job[np.ndarray]:
    """2ⁿ flags, set for each labelling whose 1s are the points with w·x + b ≥ 0, or else those in a ball."""
    squares = np.array([sum(x * x for x in point) for point in points], dtype=object) if balls else None
    patterns = yield from stage(forbidden_patterns(_vectors(points, bias), squares), 0, 0.8)
    return (yield from stage(avoiding(len(points), *patterns), 0.8, 1))


def dependency(points: Coordinates, ones: int, *, bias: bool = True) -> list[int]:
    """The smallest whole weights λ that show why an obstruction is impossible: positive on its 1s and
    negative on its 0s. Give only the obstruction's own points, and the mask of the 1s among those."""
    (weights,) = next(batch for _, batch in circuits(_vectors(points, bias)) if batch is not None).weights
    factor = math.gcd(*weights) * (1 if (weights[0] > 0) == bool(ones & 1) else -1)
    return [weight // factor for weight in weights]
