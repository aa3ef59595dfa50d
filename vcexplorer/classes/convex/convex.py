"""Closed convex sets."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.intervals import Unions
from vcexplorer.classes.common.mistakes import find_mistakes
from vcexplorer.classes.common.reasons import enclosed, enclosures
from vcexplorer.classes.common.tightest_fit import Empty, tightest_fit
from vcexplorer.classes.convex.polygon_fits import fit_vote
from vcexplorer.classes.convex.witnesses import PaddedHull, Polygon, squared_distance
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.decimals import root_between
from vcexplorer.geometry.hulls import hull
from vcexplorer.geometry.points import PointSet, members
from vcexplorer.theory.capacity import Bracket, Capacity

_SIDES_FITTED = 7


def tight_hull(points: PointSet, ones: list[int]) -> Witness:
    """The least convex set that holds these points."""
    if not ones:
        return Empty()
    return PaddedHull(tuple(points.coordinates[i] for i in hull(points.lattice, ones)), Decimal(0))


class Convex(ShippedClass):
    family = "convex"
    title = "Convex set"
    about = "Any shape without dents or holes, with label 1 inside."
    order = 8
    learner = "the tightest fit"
    by_order_type = True
    name = "a convex set"
    max_listed_to_fit = MAX_LISTED

    def labellings(self, points: PointSet) -> Job[Labellings]:
        """A subset is realised if it equals the intersection of the cuts that hold it."""
        closure = np.full(1 << len(points), points.everything, dtype=np.int32)
        closure[list(cuts(points))] = cuts(points)
        for i in range(len(points)):
            halves = closure.reshape(-1, 2, 1 << i)
            halves[:, 0] &= halves[:, 1]
            if len(points) > 14:
                yield Progress(i / len(points))
        return Labellings.flagged(closure == np.arange(len(closure), dtype=np.int32))

    def witness(self, points: PointSet, mask: int) -> Witness:
        """The hull of the 1s, padded about half way to the nearest 0."""
        if not mask:
            return Empty()
        lattice = points.lattice
        corners = hull(lattice, members(mask))
        ring = [lattice[i] for i in corners]
        span = max(max(values) - min(values) for values in zip(*lattice, strict=True)) or points.scale
        above, below = span * span, 25
        for zero in members(points.everything ^ mask):
            top, bottom = squared_distance(ring, lattice[zero])
            if top * below < above * bottom:
                above, below = top, bottom
        if not above:
            raise ValueError("no convex set realises this labelling")
        padding = root_between(0, Fraction(above, below), points.scale)
        return PaddedHull(tuple(points.coordinates[i] for i in corners), padding)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return enclosures(points, mask)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        reason = enclosed(points, mask, obstruction, self.name)
        assert reason, "by Carathéodory's theorem, there is no other obstruction"
        return reason

    def known_capacity(self, inputs: int) -> Capacity:
        if inputs == 1:
            return Unions(1).known_capacity(1)
        reason = (
            "Any number of points on a circle are shattered: the hull of the 1s holds no other point "
            "(Blumer et al. 1989)."
        )
        return Capacity(Bracket.of(math.inf, reason))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return tightest_fit(points, mask, lambda ones: tight_hull(points, ones))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        """The hull of all the 1s or, if that is better, of those inside a fitted polygon."""
        if not mask:
            return Empty(), True
        whole = tight_hull(points, members(mask))
        errors = (yield from stage(find_mistakes(self, whole, points, mask), 0, 0.2)).bit_count()
        if not errors:
            return whole, True
        yield Progress(0.2, whole)
        fence = Polygon((yield from stage(fit_vote(points, mask, _SIDES_FITTED), 0.2, 0.8))[0])
        fenced = yield from stage(find_mistakes(self, fence, points, mask), 0.8, 1)
        if errors <= fenced.bit_count():
            return whole, False
        return tight_hull(points, members(mask & ~fenced)), False
