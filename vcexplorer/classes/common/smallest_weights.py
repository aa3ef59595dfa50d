"""Hard-margin fits in floating point. They propose; exact arithmetic has the last word."""

from fractions import Fraction

import numpy as np

from vcexplorer.geometry.simplex import widest_clearance


def nearest_mixture(rows: np.ndarray) -> np.ndarray:
    """A multiple of the shares in the weighted average of the rows that is nearest to the origin.

    It is the u ≥ 0 that minimises |u·rows|² + (Σu − 1)² (Lawson and Hanson 1974). If the search gives up,
    it raises a RuntimeError.
    """
    from scipy.optimize import nnls

    system = np.ones((rows.shape[1] + 1, len(rows)))
    system[:-1] = rows.T
    target = np.zeros(len(system))
    target[-1] = 1
    return nnls(system, target, maxiter=200 + len(rows))[0]


def smallest_weights(rows: np.ndarray) -> np.ndarray | None:
    """The shortest w with rows·w ≥ 1, or None if floats find none. It points to the nearest mixture."""
    # On a large noisy sample, a few of the rows already show that there is none.
    if len(rows) > 2000 and smallest_weights(rows[:: len(rows) // 300]) is None:
        return None
    try:
        pressures = nearest_mixture(rows)
    except RuntimeError:
        return None
    weights = pressures @ rows
    if (least := (rows @ weights).min()) > 1e-11:
        return weights / least
    # With a thin margin, rounding swamps that sum. The rows with a share in it are still those at which
    # rows·w = 1, so w can be solved for from them.
    pressing = rows[pressures > 0]
    weights = np.linalg.lstsq(pressing, np.ones(len(pressing)))[0]
    return weights if (rows @ weights).min() > 0.5 and np.abs(weights).max() < 1e12 else None


def weights_clearing(rows: np.ndarray, least: np.ndarray) -> np.ndarray | None:
    """A short w with rows·w well above `least`, or None if floats find none.

    It looks for w and t > 0 with rows·w − t·least ≥ 1, which `smallest_weights` can do, and divides by t.
    """
    extended = np.zeros((len(rows) + 1, rows.shape[1] + 1))
    extended[:-1, :-1], extended[:-1, -1], extended[-1, -1] = rows, -least, 0.4
    weights = smallest_weights(extended)
    return None if weights is None else weights[:-1] / weights[-1]


def exact_weights(rows: np.ndarray, least: np.ndarray | None = None) -> list[Fraction] | None:
    """A w with rows·w > least exactly, or None if there is none. The arrays hold Python integers.

    Where floats can find it, it is the one with the widest margin.
    """
    size = np.abs(rows).max() or 1
    scaled = (rows / size).astype(float)
    if least is None:
        least, unit, guess = np.zeros(len(rows), dtype=object), 1, smallest_weights(scaled)
    else:
        unit, guess = size, weights_clearing(scaled, (least / size**2).astype(float))
    if guess is not None and np.isfinite(guess).all():
        steps = np.array([round(weight * 2**60) * unit for weight in guess.tolist()], dtype=object)
        if (rows @ steps > least * 2**60).all():
            return [Fraction(step, 2**60) for step in steps]
    weights = widest_clearance(rows, least, size * unit)
    return weights if (rows @ np.array(weights, dtype=object) > least).all() else None
