"""A line with few training errors on a large sample. The true minimum may be lower."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.common.fewest_errors import best_line, few_violations
from vcexplorer.classes.common.smallest_weights import smallest_weights
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.jobs import Job, Progress, remembered, stage
from vcexplorer.geometry.decimals import decimal_between, in_integers
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.hulls import gap, hull
from vcexplorer.geometry.points import PointSet, members


class Standardised(NamedTuple):
    """Each input less its median and over its spread, so that a search is the same in any units."""

    centre: list[Fraction]
    sizes: list[Fraction]
    places: np.ndarray


@lru_cache(maxsize=4)
def standardised(points: PointSet, *, centred: bool = True, square: bool = False) -> Standardised:
    """A `square` one divides every input by the same number, which keeps distances in proportion."""
    middles, spreads, tenth = [], [], len(points) // 10
    for values in map(sorted, zip(*points.lattice, strict=True)):
        middles.append(middle := values[len(values) // 2] if centred else 0)
        # A few far points should not squeeze the rest together.
        inner, outer = (max(values[-1 - end] - middle, middle - values[end]) for end in (tenth, 0))
        spreads.append(inner if inner * 10**6 > outer else outer)
    spreads = [(max(spreads) if square else spread) or points.scale for spread in spreads]
    places = (np.array(points.lattice, dtype=object) - middles) / np.array(spreads, dtype=object)
    centre, sizes = ([Fraction(value, points.scale) for value in each] for each in (middles, spreads))
    return Standardised(centre, sizes, places.astype(float))


def separable_core(points: PointSet, mask: int) -> Job[tuple[PointSet, int] | None]:
    """If a line separates the labels, the corners of the two hulls and their labels, which decide where."""
    if points.inputs != 2:
        return None
    ones, zeros = members(mask), members(points.everything ^ mask)
    if ones and zeros and gap(points.lattice, ones, zeros).normal is None:
        return None
    corners = []
    for side in (ones, zeros):
        yield Progress(0)
        corners.append(hull(points.lattice, side) if side else [])
    return points.subset(corners[0] + corners[1]), (1 << len(corners[0])) - 1


def short_unit(own: Standardised, line: np.ndarray, margin: float = 0.0, *, bias: bool = True) -> Unit:
    """A unit with short weights that clears, on the same sides, the points that a standardised line does."""
    heights = own.places @ line[:-1] + line[-1]
    above, below = own.places[heights >= margin], own.places[heights < -margin]
    if not line[:-1].any() or (bias and not margin and not (len(above) and len(below))):
        return Unit(*[0] * len(own.sizes), (1 if len(above) else -1) if bias else 0)
    # Rounding may take up half of the gap between the two sides, and no more.
    room = 1e-12
    if len(above) and len(below) and not margin:
        room = max(room, ((above @ line[:-1]).min() - (below @ line[:-1]).max()) / math.hypot(*line[:-1]) / 2)
    sizes = np.array([float(size / max(own.sizes)) for size in own.sizes])
    slopes = line[:-1] / sizes
    # The first try keeps one digit of the weight that matters most.
    slopes /= abs(slopes[np.abs(line[:-1]).argmax()])
    for digits, first in product(range(14 + round(-math.log10(sizes.min()))), (1, 2, 3, 5, 7)):
        weights = np.rint(slopes * first * 10.0**digits)
        normal = weights * sizes
        length = float(np.linalg.norm(normal))
        far = (4 + 2 * margin) * length * max(1, np.abs(heights).max())
        low = (below @ normal).max(initial=-far) + margin * length
        high = (above @ normal).min(initial=far) - margin * length
        if high - low > room * length and (bias or low < 0 <= high):
            break
    at_centre = sum(int(weight) * at for weight, at in zip(weights, own.centre, strict=True))
    start, end = (at_centre + Fraction(height) * max(own.sizes) for height in sorted((low, high)))
    integers = in_integers((*map(int, weights), decimal_between(-end, -start) if bias else 0))
    return Unit(*(weight // math.gcd(*integers) for weight in integers))


@remembered(8)
def search_line(points: PointSet, mask: int, bias: bool) -> Job[np.ndarray]:
    """A hyperplane that leaves few standardised points on their wrong side: its weights, the bias last.

    Polygons and nets start from it too.
    """
    if not mask & 1:
        # Flipping every label only turns the line round, so `not disc` is fitted no worse than a line is.
        return -(yield from search_line(points, mask ^ points.everything, bias))
    places = standardised(points, centred=bias, square=False).places
    gains = np.where(flags_of(mask, len(points)), 1, -1)
    if bias and places.shape[1] <= 2:
        return (yield from best_line(places, gains, None, min(3600, max(90, 600_000 // len(places)))))
    rows = gains[:, None] * (np.column_stack([places, np.ones(len(places))]) if bias else places)
    yield Progress(0)
    if (line := smallest_weights(rows)) is None:
        line = yield from stage(few_violations(rows, np.zeros(len(rows))), 0, 0.5)
        if bias:
            near = line if line[:-1].any() else None
            line = yield from stage(best_line(places, gains, near, 720), 0.5, 1)
    return line if bias else np.append(line, 0)


def fit_line(points: PointSet, mask: int, gamma: float = 0.0, *, bias: bool = True) -> Job[Unit]:
    """A line or hyperplane that leaves few points on their wrong side or, in the plane, within γ of it."""
    own, ones = standardised(points, centred=bias, square=gamma > 0), flags_of(mask, len(points))
    yield Progress(0)
    if not gamma:
        return short_unit(own, (yield from search_line(points, mask, bias)), bias=bias)
    margin, directions = gamma / float(own.sizes[0]), 360 if len(points) > 1000 else 3600
    line = yield from best_line(own.places, np.where(ones, 1, -1), None, directions, margin)
    return short_unit(own, line, margin)
