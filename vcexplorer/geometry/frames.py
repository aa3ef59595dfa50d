"""Points moved and scaled to lie about the origin, so that floats lose no precision on far or tiny sets.

The centre is a short decimal, because it appears in the formulas of witnesses.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from vcexplorer.geometry.decimals import roundest
from vcexplorer.geometry.points import PointSet

Centre: TypeAlias = tuple[Decimal, Decimal]
Powers: TypeAlias = Sequence[tuple[int, int]]  # (i, j) stands for xⁱyʲ


def offsets(points: PointSet, centre: Centre) -> tuple[np.ndarray, int]:
    """Each point less the centre, as Python integers, and the number by which to divide them."""
    own = PointSet([centre])
    scale = math.lcm(points.scale, own.scale)
    lattice = np.array(points.lattice, dtype=object).reshape(-1, 2)
    middle = np.array(own.lattice, dtype=object) * (scale // own.scale)
    return lattice * (scale // points.scale) - middle, scale


def monomials(places: np.ndarray, powers: Powers) -> np.ndarray:
    """A row for each place and a column for each power."""
    x, y = places.T
    return np.column_stack([x**i * y**j for i, j in powers])


class LocalCoordinates(NamedTuple):
    centre: Centre
    sizes: tuple[Fraction, Fraction]  # the unit of length on each axis
    exact: np.ndarray  # (point − centre) / size is exactly these integers over `below`
    below: tuple[int, int]  # the denominator for each axis
    places: np.ndarray  # the same in floats, between −1 and 1


@lru_cache(maxsize=4)
def frame(points: PointSet, *, square: bool = False) -> LocalCoordinates:
    """A `square` frame has one unit for both axes, so that it keeps angles and circles."""
    x, y = (
        roundest(7 * min(values) + max(values), min(values) + 7 * max(values), 8 * points.scale)
        if not min(values) <= 0 <= max(values)
        else Decimal(0)
        for values in zip(*points.lattice, strict=True)
    )
    exact, scale = offsets(points, (x, y))
    width, height = np.abs(exact).max(axis=0)
    longest = max(width, height) or scale
    below = (longest, longest) if square else (width or longest, height or longest)
    sizes = Fraction(below[0], scale), Fraction(below[1], scale)
    places = (exact / np.array(below, dtype=object)).astype(float)
    return LocalCoordinates((x, y), sizes, exact, below, places)
