"""Searches in floating point for a hypothesis with few training errors. The true minimum may be lower."""

import math

import numpy as np

from vcexplorer.core.jobs import Job, Progress

_WORK_A_STEP = 40_000
_LOOKED_AT = 1500  # the most points that one step of a search works on


def best_threshold(heights: np.ndarray, gains: np.ndarray) -> tuple[float, float, int]:
    """Over all rows of heights: the largest sum of gains above a threshold, that threshold, and its row."""
    order = heights.argsort(axis=1)
    size = len(gains)
    below = np.zeros((len(heights), size + 1), dtype=gains.dtype)
    gains.take(order).cumsum(axis=1, out=below[:, 1:])
    # No threshold fits between equal heights. Of equal sums, the widest gap wins. Only the gaps with the
    # best sum are measured, unless all those are shut.
    for most in (below.min(), np.inf):
        rows, gaps = np.divmod(np.flatnonzero(below <= most), size + 1)
        low = heights[rows, order[rows, np.maximum(gaps - 1, 0)]] - (gaps == 0)
        widths = heights[rows, order[rows, np.minimum(gaps, size - 1)]] + (gaps == size) - low
        if (widths > 1e-13).any():
            break
    above = below[0, -1] - below[rows, gaps]
    best = np.where(widths > 1e-13, above + np.minimum(widths, 1) / 2, -np.inf).argmax()
    return float(above[best]), float(low[best] + widths[best] / 2), int(rows[best])


def best_line(
    places: np.ndarray,
    gains: np.ndarray,
    near: np.ndarray | None = None,
    directions: int = 32,
    margin: float = 0.0,
) -> Job[np.ndarray]:
    """A line or hyperplane (w1, …, wd, b) with a large sum of gains above it, for places near the origin.

    Directions all round, or `near` a given line, are scanned and then zoomed in on. With a margin, a point
    counts as lying that much further to its wrong side.
    """
    if places.shape[1] != 2:
        return (yield from _best_hyperplane(places, gains, near, directions))
    angle, spread = (0.0, math.pi) if near is None else (math.atan2(near[1], near[0]), 0.3)
    best, level, step = -math.inf, 0.0, max(1, _WORK_A_STEP // len(places))
    for zoom in range(4):
        angles = angle + np.linspace(-spread, spread, directions + 1)
        for start in range(0, len(angles), step):
            batch = angles[start : start + step]
            heights = np.column_stack([np.cos(batch), np.sin(batch)]) @ places.T
            if margin:
                heights -= margin * np.sign(gains)
            gain, threshold, row = best_threshold(heights, gains)
            if gain > best:
                best, level, angle = gain, threshold, batch[row]
            yield Progress((zoom + start / len(angles)) / 4)
        spread, directions = 2.5 * spread / directions, max(directions // 3, 10)
    return np.array([math.cos(angle), math.sin(angle), -level])


def _best_hyperplane(
    places: np.ndarray, gains: np.ndarray, near: np.ndarray | None, tries: int
) -> Job[np.ndarray]:
    """Directions are too many to scan, so the best one so far is shaken, by less and less."""
    random, inputs = np.random.default_rng(0), places.shape[1]
    if near is None:
        slope = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), gains)[0][:-1]
        normals = np.vstack([np.eye(inputs), -np.eye(inputs), *([slope] if slope.any() else [])])
    else:
        normals = near[None, :-1]
    best, level, normal = -math.inf, 0.0, normals[0]
    batch = max(1, min(12, _WORK_A_STEP // len(places)))
    rounds = 6 + tries // 6 if inputs > 1 else 1
    for round_ in range(rounds):
        normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        gain, threshold, row = best_threshold(normals @ places.T, gains)
        if gain >= best:
            best, level, normal = gain, threshold, normals[row]
        normals = normal + random.normal(size=(batch, inputs)) * 0.5 * 0.6 ** (round_ % 8) / inputs**0.5
        yield Progress(round_ / rounds)
    return np.append(normal, -level)


def few_violations(rows: np.ndarray, least: np.ndarray) -> Job[np.ndarray]:
    """A w that meets rows·w > least in most rows.

    Reweighted least squares follows a logistic loss that narrows and then stops heeding far outliers. Exact
    searches along random lines take over from its best w. Of many rows, each step looks at a few: a random
    few while the loss is wide, and then those nearest the boundary. Errors are counted on all.
    """
    rng, ridge = np.random.default_rng(0), 1e-9 * np.eye(rows.shape[1])
    homogeneous, rows = not least.any(), np.asfortranarray(rows)
    # Few weights need few searches, and on many points the smooth loss has left them little to gain.
    searches = min(400, 8 * rows.shape[1] ** 2, max(60, 600_000 // len(rows)))
    sample = near = np.sort(rng.permutation(len(rows))[:_LOOKED_AT])
    some = rows[near]
    weights = best = np.linalg.lstsq(some, least[near] + (1 if homogeneous else 0.1))[0]
    fewest, curvature = len(rows) + 1, ridge
    for round_ in range(60):
        margins = rows @ weights - least
        if round_ >= 30 and round_ % 6 == 0:
            some = rows[near := nearest_zero(margins)]
        width = max(np.sort(np.abs(margins[sample]))[len(sample) // 2], 1e-9) * 0.94**round_
        wrong = (1 - np.tanh(margins[near] / (2 * width))) / 2
        bell = wrong * (1 - wrong)
        hessian = (some.T * bell) @ some + ridge
        if (errors := int(np.count_nonzero(margins <= 0))) < fewest:
            best, fewest, curvature = weights, errors, hessian
        weights = weights + width * np.linalg.solve(hessian, (wrong if round_ < 5 else bell) @ some)
        weights = weights / (np.abs(weights).max() or 1) if homogeneous else weights
        yield Progress(round_ / (60 + searches))
    # Directions that the points near the boundary resist least are tried most.
    stiffness, axes = np.linalg.eigh(curvature)
    for search in range(searches):
        if search % 20 == 0:
            near = nearest_zero(rows @ best - least)
            some, levels = rows[near], least[near]
        direction = axes @ (rng.normal(size=len(best)) / np.sqrt(np.abs(stiffness) + 1e-9))
        direction /= np.abs(direction).max()
        slopes, margins = some @ direction, some @ best - levels
        moving = np.abs(slopes) > 1e-9
        if moving.any():
            step = -best_threshold((margins[moving] / slopes[moving])[None], np.sign(slopes[moving]))[1]
            moved = best + step * direction
            # On a plateau the weights could grow without end.
            if abs(step) < 1e60 and (errors := int(np.count_nonzero(rows @ moved <= least))) <= fewest:
                best, fewest = moved / (np.abs(moved).max() or 1) if homogeneous else moved, errors
        yield Progress((60 + search) / (60 + searches))
    return best


def nearest_zero(margins: np.ndarray) -> np.ndarray:
    """The indices of as many of the margins as one step works on."""
    return np.argpartition(np.abs(margins), min(_LOOKED_AT, len(margins)) - 1)[:_LOOKED_AT]
