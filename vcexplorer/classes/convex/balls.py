"""Witnesses and reasons for balls, which are the discs of points with any number of inputs."""

import math
from fractions import Fraction

import numpy as np

from vcexplorer.classes.common.dependencies import Dependency
from vcexplorer.classes.common.smallest_weights import exact_weights
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.protocol import Reason
from vcexplorer.geometry.decimals import in_integers, near, root_between
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet


def _ring_width(inner: int, outer: int, scale: int) -> Fraction:
    """Roughly the gap between two radii, from their squares and the scale of their roots."""
    return Fraction(outer - inner << 10, (math.isqrt(inner << 20) + math.isqrt(outer << 20) or 1) * scale)


def _centre(points: PointSet, inside: np.ndarray) -> list[Fraction]:
    """A place nearer to every 1 than to any 0, which is one linear inequality for each such pair."""
    lattice = np.array(points.lattice, dtype=object)
    middle = lattice[inside].sum(axis=0) // int(inside.sum())
    moved, offset = lattice - middle, [Fraction(0)] * points.inputs
    if not inside.all():
        squares = (moved * moved).sum(axis=1)
        rows = 2 * (moved[inside, None] - moved[~inside]).reshape(-1, points.inputs)
        offset = exact_weights(rows, (squares[inside, None] - squares[~inside]).ravel()) or []
    if not offset:
        raise ValueError("no ball realises this labelling")
    return [(at + more) / points.scale for at, more in zip(middle, offset, strict=True)]


def ball(points: PointSet, mask: int, exact: list[Fraction] | None = None) -> Disc:
    """A ball with a short centre and radius, round the 1s of a realised labelling.

    `exact` is a centre that will do, if one is known. It is rounded as far as keeps most of the room.
    """
    inside, lattice = flags_of(mask, len(points)), np.array(points.lattice, dtype=object)

    def radii(centre: list[Fraction]) -> tuple[int, int, int]:
        """The squared distances to the furthest 1 and the nearest 0, and the scale of their roots."""
        *at, below = in_integers((*centre, 1))
        squares = ((lattice * below - np.array(at, dtype=object) * points.scale) ** 2).sum(axis=1)
        inner, scale = squares[inside].max(), below * points.scale
        return inner, (2 * inner or 4 * scale**2) if inside.all() else squares[~inside].min(), scale

    exact = exact or _centre(points, inside)
    width = _ring_width(*radii(exact))
    tolerance = 2 * width
    while True:
        centre = [near(at, tolerance) for at in exact]
        found = radii(list(map(Fraction, centre)))
        if 4 * _ring_width(*found) >= 3 * width:
            return Disc(*centre, root_between(*found))
        tolerance /= 2


def why_no_ball(points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
    found, noun = Dependency.of(points, mask, obstruction), "ball" if points.inputs > 1 else "interval"
    if len(found.side(0)) == 1:
        cause = f"Every {noun} that holds the 1s holds all that lies between them, so it holds that 0 too."
    else:
        ones, zeros = (found.total(label, lambda point: sum(x * x for x in point)) for label in (1, 0))
        cause = (
            f"With the same weights, the squared distances from the origin total {ones} for the 1s and "
            f"{zeros} for the 0s. Measuring from any other centre changes both totals "
            "equally, but a ball needs the 1s to be nearer to its centre than the 0s."
        )
    text = f"{found.equation}. So {found.meeting}. {cause}"
    return found.reason(text, "Move one of the marked points, or flip its label.")
