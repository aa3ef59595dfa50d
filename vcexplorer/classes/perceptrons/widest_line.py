"""A separating line or hyperplane with a generous margin and short integer weights."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from vcexplorer.classes.common.smallest_weights import exact_weights
from vcexplorer.classes.perceptrons.witnesses import Unit, heights
from vcexplorer.core.polygons import Line
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.hulls import gap, hull
from vcexplorer.geometry.points import PointSet, members
from vcexplorer.geometry.strips import strips

# The margin is at least this many hundredths of the widest possible.
_GENEROUS = 80


def edges(points: PointSet, ones: list[int], zeros: list[int], *direction: int) -> tuple[int, int]:
    """The highest 0 and the lowest 1 in a direction."""
    below, above = (heights([points.lattice[i] for i in side], direction) for side in (zeros, ones))
    return max(below), min(above)


def roundings(normal: Sequence[int]) -> Iterator[list[int]]:
    """Ever longer whole vectors, which point ever more nearly the same way as a normal."""
    longest, size = max(map(abs, normal)), 1
    while True:
        yield [_nearest(size * part, longest) for part in normal]
        size += 1 + size // (12 if size < 1000 else 2)


def generous(width: int, direction: Sequence[int], widest: int, normal: Sequence[int]) -> bool:
    """Whether a gap along one direction is most of the widest gap, which is along the normal."""
    if width <= 0:
        return False
    length, other = (sum([part * part for part in vector]) for vector in (direction, normal))
    return (100 * width) ** 2 * other >= (_GENEROUS * widest) ** 2 * length


def _normal(points: PointSet, ones: list[int], zeros: list[int]) -> Sequence[int] | None:
    if points.inputs <= 2:
        normal = gap(points.in_plane().lattice, ones, zeros).normal
        return normal and normal[: points.inputs]
    lattice = np.array(points.lattice, dtype=object)
    weights = exact_weights((lattice[ones, None] - lattice[zeros]).reshape(-1, points.inputs))
    return in_integers(weights) if weights else None


@lru_cache(maxsize=1024)
def widest_line(points: PointSet, cut: int) -> Unit:
    """Round the widest-margin line, or hyperplane, as coarsely as keeps most of its margin."""
    ones, zeros = members(cut), members(points.everything ^ cut)
    if not ones or not zeros:
        return Unit(*[0] * points.inputs, 1 if ones else -1)
    if points.inputs == 2 and len(points) > 20:  # only the corners of each side can be nearest to a line
        ones, zeros = list(hull(points.lattice, ones)), list(hull(points.lattice, zeros))
    if (normal := _normal(points, ones, zeros)) is None:
        raise ValueError("no line separates these labels")
    low, high = edges(points, ones, zeros, *normal)
    widest, scale = high - low, points.scale
    for direction in roundings(normal):
        low, high = edges(points, ones, zeros, *direction)
        b = _nearest(-low - high, 2 * scale)
        if generous(2 * min(high + b * scale, -low - b * scale), direction, widest, normal):
            break
    common = math.gcd(*direction, b)
    return Unit(*[weight // common for weight in (*direction, b)])


def sketch_line(points: PointSet, cut: int) -> Line:
    """The line for a thumbnail: the very same where points are few, and else the widest before rounding."""
    strip = strips(points).get(cut) if 8 < len(points) <= 20 and points.inputs == 2 else None
    return strip.middle if strip else widest_line(points, cut).line


def _nearest(above: int, below: int) -> int:
    return (2 * above + below) // (2 * below)
