"""Construct (Anthony and Bartlett 1999, 26.1): approach the best mixture of functions, one at a time."""

from collections.abc import Iterator

import numpy as np

from vcexplorer.classes.common.smallest_weights import nearest_mixture


def construct(base: np.ndarray, targets: np.ndarray) -> Iterator[tuple[int, float, np.ndarray]]:
    """Each row of `base` holds one function's values on the sample.

    Round i gives the share α = 2/(i + 1) to the function g that is nearest to (y − (1 − α)f)/α, and yields
    its row, α and the values of the new mixture (1 − α)f + αg.
    """
    values, squares, rounds = np.zeros(len(targets)), (base**2).sum(axis=1), 0
    while True:
        rounds += 1
        share = 2 / (rounds + 1)
        wanted = (targets - (1 - share) * values) / share
        # Rounding makes ties fall the same way on every machine.
        chosen = int(np.argmin((squares - 2 * base @ wanted).round(9)))
        values = (1 - share) * values + share * base[chosen]
        yield chosen, share, values


def excess_bound(size: float, rounds: np.ndarray | int) -> np.ndarray | float:
    """4B²/k: how far k rounds may stay above the least error, if all values lie within ±B."""
    return 4 * size**2 / rounds


def least_error(base: np.ndarray, targets: np.ndarray) -> float:
    """The least mean squared error of any mixture of the rows."""
    misses = base - targets
    shares = nearest_mixture(misses)
    return round(float(np.mean((shares @ misses / shares.sum()) ** 2)), 12)
