"""A disc or ball with few training errors on a large sample. The true minimum may be lower."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from vcexplorer.classes.common.fewest_errors import few_violations
from vcexplorer.classes.common.smallest_weights import weights_clearing
from vcexplorer.classes.common.tightest_fit import Empty
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.perceptrons.line_fits import standardised
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.decimals import in_integers, root_between, roundest
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet


def fit_disc(points: PointSet, mask: int) -> Job[Disc | Empty]:
    """A point is inside when a linear function of it reaches its squared length."""
    own, signs = standardised(points), np.where(flags_of(mask, len(points)), 1.0, -1.0)
    longest = max(own.sizes)
    squares = own.places**2 @ [float(size / longest) ** 2 for size in own.sizes]
    rows = signs[:, None] * np.column_stack([own.places, np.ones(len(points))])
    yield Progress(0)
    if (weights := weights_clearing(rows, signs * squares)) is None:
        weights = yield from few_violations(rows, signs * squares)
    axes = zip(own.centre, weights, own.sizes, strict=False)
    return (
        yield from disc_near(points, mask, [at + Fraction(w) * longest**2 / size / 2 for at, w, size in axes])
    )


def disc_like(unit: Unit, points: PointSet, mask: int) -> Job[Disc | Empty]:
    """A disc with no more errors than a line. It is so large that its edge is as good as straight."""
    *normal, bias = in_integers(unit.weights)
    lattice = np.array(points.lattice, dtype=object)
    heights = lattice @ normal + bias * points.scale
    ones, zeros = heights[heights >= 0], heights[heights < 0]
    gap = ones.min() - zeros.max() if len(ones) and len(zeros) else 1
    reach = Fraction(((lattice - lattice[0]) ** 2).sum(axis=1).max(), gap)
    return disc_near(
        points, mask, [(at + reach * w) / points.scale for at, w in zip(lattice[0], normal, strict=True)]
    )


def disc_near(points: PointSet, mask: int, centre: Sequence[Fraction]) -> Job[Disc | Empty]:
    """A disc with short numbers, and no more errors than the best one round this centre."""
    lattice, gains = np.array(points.lattice, dtype=object), np.where(flags_of(mask, len(points)), 1, -1)

    def best_radius(middle: Sequence[Fraction]) -> tuple[int, int, int, int]:
        """The errors that it saves, and the gap that it lies in, as `root_between` takes one."""
        *at, below = in_integers((*middle, 1))
        squares = ((lattice * below - np.array(at, dtype=object) * points.scale) ** 2).sum(axis=1).tolist()
        order, scale = sorted(range(len(squares)), key=squares.__getitem__), below * points.scale
        squares = np.array([*(squares[i] for i in order), 2 * max(squares) or scale**2], dtype=object)
        saved = gains[order].cumsum() * (squares[:-1] < squares[1:])
        last = int(saved.argmax())
        return int(saved[last]), squares[last], squares[last + 1], scale

    if (wanted := best_radius(centre)[0]) <= 0:
        return Empty()
    tolerance = max(standardised(points).sizes) / 10
    while True:
        yield Progress(1)
        short = [roundest(at - tolerance, at + tolerance) for at in centre]
        saved, inner, outer, scale = best_radius(list(map(Fraction, short)))
        if saved >= wanted:
            return Disc(*short, root_between(inner, outer, scale))
        tolerance /= 10
