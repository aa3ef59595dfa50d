"""A function of bounded variation that passes most points on the side that they ask for."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from vcexplorer.classes.margins.witnesses import BrokenLine
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.decimals import in_integers, roundest
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet

_COLUMNS, _HEIGHTS = 200, 80


def fit_staircase(points: PointSet, mask: int, variation: Decimal, gamma: Decimal) -> Job[BrokenLine]:
    """Dynamic programming on a grid, with a price on each step up or down.

    Many prices are tried at once, and the best path that keeps within the variation wins. The paths do not
    depend on the variation, and their errors are exact, so a larger variation never fits worse.
    """
    ones, levels = flags_of(mask, len(points)), points.floats[:, 1]
    ranks = np.array(axis_order(points).ranks)
    low, high = Fraction(levels.min()) - Fraction(gamma), Fraction(levels.max()) + Fraction(gamma)
    span = high - low or abs(high) or Fraction(1)
    step = Fraction(roundest(span / _HEIGHTS, 2 * span / _HEIGHTS))
    grid = [step * k for k in range(math.floor(low / step) - 1, math.ceil(high / step) + 2)]
    count = min(_COLUMNS, len(axis_order(points)))
    # For each point, the first height that passes over a 1, or that no longer passes under a 0.
    unit, margin, first, one = in_integers((step, gamma, grid[0], 1))
    above = np.array(points.lattice, dtype=object)[:, 1] * one - first * points.scale
    above = above + np.array([bool(gamma) - margin * points.scale, margin * points.scale], object)[ones * 1]
    turning = (-(-above // (unit * points.scale))).astype(int)
    columns = ranks * count // len(axis_order(points))
    prices = np.append(np.geomspace(1e-3, 300, 23), 1e9)
    moves = prices[:, None, None] * abs(np.arange(len(grid))[:, None] - np.arange(len(grid)))
    costs, errors, sources, groups = np.zeros((len(prices), len(grid))), [], [], []
    for column in range(count):
        yield Progress(column / count)
        groups.append(group := np.flatnonzero(columns == column))
        wrong = (np.arange(len(grid)) >= turning[group, None]) != ones[group, None]
        errors.append(np.count_nonzero(wrong, axis=0))
        totals = costs[:, None] + moves
        sources.append(totals.argmin(axis=2))
        costs = np.take_along_axis(totals, sources[-1][..., None], axis=2)[..., 0] + errors[-1]
    backwards = [costs.argmin(axis=1)]
    for source in sources[:0:-1]:
        backwards.append(source[np.arange(len(prices)), backwards[-1]])
    paths = np.array(backwards[::-1]).T
    allowed = [path for path in paths if int(abs(np.diff(path)).sum()) * step <= Fraction(variation)]
    best = min(allowed, key=lambda path: sum(row[at] for row, at in zip(errors, path, strict=True)))
    knots = {}
    for column in np.flatnonzero(np.diff(best)).tolist():
        for side, end in ((column, np.argmax), (column + 1, np.argmin)):
            knots[points.coordinates[groups[side][end(ranks[groups[side]])]][0]] = grid[best[side]]
    knots = knots or {points.coordinates[0][0]: grid[best[0]]}
    return BrokenLine(tuple((x, roundest(y, y)) for x, y in knots.items()), gamma)
