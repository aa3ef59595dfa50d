"""Convex hulls and the gap between two of them, in exact integer arithmetic."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from vcexplorer.geometry.points import Lattice


def turn(p: Lattice, q: Lattice, r: Lattice) -> int:
    """Positive, zero or negative as r lies left of, on or right of the line from p to q."""
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def in_line(lattice: Sequence[Lattice], indices: Iterable[int]) -> list[int] | None:
    """The points in order along their line, or None if they are not on one line."""
    order = sorted(indices, key=lattice.__getitem__)
    return None if any(turn(lattice[order[0]], lattice[order[-1]], lattice[i]) for i in order) else order


def hull(lattice: Sequence[Lattice], indices: Iterable[int], *, edges: bool = False) -> list[int]:
    """The hull's corners, anticlockwise, and with `edges` also the points along its sides.

    Of coincident points one is kept. This is Andrew's monotone chain (1979).
    """
    order = [i for _, i in sorted({lattice[i]: i for i in indices}.items())]
    if in_line(lattice, order) is not None:
        return order if edges or len(order) < 2 else [order[0], order[-1]]
    ring: list[int] = []
    for sweep in (order, order[::-1]):
        chain: list[int] = []
        for i in sweep:
            while len(chain) > 1 and turn(lattice[chain[-2]], lattice[chain[-1]], lattice[i]) < 1 - edges:
                chain.pop()
            chain.append(i)
        ring += chain[:-1]
    return ring


def collinear_runs(lattice: Sequence[Lattice]) -> list[list[int]]:
    """Every line that holds three or more distinct points, as those points in order."""
    distinct = [i for _, i in sorted({point: i for i, point in enumerate(lattice)}.items())]
    lines: dict[tuple[int, int], list[int]] = {}
    for p, q, r in combinations(distinct, 3):
        if not turn(lattice[p], lattice[q], lattice[r]):
            lines.setdefault((p, q), [p, q]).append(r)
    return [line for line in lines.values() if not any(set(line) < set(other) for other in lines.values())]


class Gap(NamedTuple):
    """The normal of the widest strip between two hulls, or None if they meet; and the few points
    (at most six) whose hulls are as close."""

    normal: Lattice | None
    support: frozenset[int]


_Corner = tuple[Lattice, int, int]  # a difference of two points, and their indices


def gap(lattice: Sequence[Lattice], ones: Sequence[int], zeros: Sequence[int]) -> Gap:
    """Compare the hulls of two non-empty sets. The normal points from the zeros to the ones.

    The method of Gilbert, Johnson and Keerthi (1988): walk through the set of differences one − zero
    towards the origin, keeping a corner or an edge of it.
    """

    def corner(one: int, zero: int) -> _Corner:
        return (lattice[one][0] - lattice[zero][0], lattice[one][1] - lattice[zero][1]), one, zero

    kept = [corner(ones[0], zeros[0])]
    u, v = kept[0][0]
    while u or v:
        heights = [u * x + v * y for x, y in lattice]
        new = corner(min(ones, key=heights.__getitem__), max(zeros, key=heights.__getitem__))
        if heights[new[1]] - heights[new[2]] >= heights[kept[0][1]] - heights[kept[0][2]]:
            break
        kept, (u, v) = _nearest(kept, new)
    return Gap((u, v) if u or v else None, frozenset(i for _, *pair in kept for i in pair))


def _nearest(kept: list[_Corner], new: _Corner) -> tuple[list[_Corner], Lattice]:
    """The face of the simplex nearest to the origin, and the direction from the origin to it."""
    x, y = new[0]
    if len(kept) == 2:
        a, b = kept[0][0], kept[1][0]
        sides = (a[0] * b[1] - a[1] * b[0], b[0] * y - b[1] * x, x * a[1] - y * a[0])
        if min(sides) >= 0 or max(sides) <= 0:
            return [*kept, new], (0, 0)
    # The squared distance of the best face so far is kept as a fraction, to stay in integers.
    face, direction, numerator, denominator = [new], (x, y), x * x + y * y, 1
    for old in kept:
        dx, dy = old[0][0] - x, old[0][1] - y
        length, cross = dx * dx + dy * dy, x * dy - y * dx
        if 0 < -(x * dx + y * dy) < length and cross * cross * denominator < numerator * length:
            side = (cross > 0) - (cross < 0)
            face = [old, new]
            direction = (side * dy, -side * dx)
            numerator = cross * cross
            denominator = length
    return face, direction
