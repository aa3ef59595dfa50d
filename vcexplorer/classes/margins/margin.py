"""Lines that clear every point by γ."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.reasons import by_label, meeting_hulls, path
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.margins.margin_class import MarginClass
from vcexplorer.classes.margins.witnesses import LineWithBand, band_picture
from vcexplorer.classes.perceptrons.line_fits import fit_line, separable_core
from vcexplorer.classes.perceptrons.widest_line import edges, widest_line
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job, Progress, done
from vcexplorer.core.numbers import said, told_apart
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.decimals import as_decimal, in_integers, lowest_terms, roundest
from vcexplorer.geometry.frames import frame
from vcexplorer.geometry.hulls import gap, hull, turn
from vcexplorer.geometry.points import PointSet, mask_within, members
from vcexplorer.geometry.strips import strips
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.networks import linear_capacity


def _squared_gap(points: PointSet, ones: list[int], zeros: list[int]) -> Fraction:
    """The squared distance between the hulls of two non-empty sets."""
    lattice = [points.lattice[i] for i in ones + zeros]
    normal = gap(lattice, range(len(ones)), range(len(ones), len(lattice))).normal
    if normal is None:
        return Fraction()
    u, v = normal
    heights = [u * x + v * y for x, y in lattice]
    width = min(heights[: len(ones)]) - max(heights[len(ones) :])
    return Fraction(width**2, (u * u + v * v) * points.scale**2)


@lru_cache(maxsize=1024)
def _squared_gap_of(points: PointSet, mask: int) -> Fraction:
    return _squared_gap(points, *by_label(mask, range(len(points))))


@lru_cache(maxsize=2)
def _best_spread_subsets(points: PointSet) -> list[tuple[Fraction, list[int]]]:
    """The three points, and the two, whose narrowest gap is widest, with the square of that gap.

    A triangle's narrowest gap is its height over its longest side.
    """
    lattice = points.lattice

    def length(i: int, j: int) -> int:
        return (lattice[i][0] - lattice[j][0]) ** 2 + (lattice[i][1] - lattice[j][1]) ** 2

    def height(i: int, j: int, k: int) -> Fraction:
        longest = max(length(i, j), length(j, k), length(i, k))
        return Fraction(turn(lattice[i], lattice[j], lattice[k]) ** 2, longest or 1)

    pairs = [(Fraction(length(*pair)), list(pair)) for pair in combinations(range(len(points)), 2)]
    trios = [(height(*trio), list(trio)) for trio in combinations(range(len(points)), 3)]
    best = (max(sets) for sets in (trios, pairs) if sets)
    return [(squared / points.scale**2, subset) for squared, subset in best]


@lru_cache(maxsize=4)
def _radius(points: PointSet) -> float:
    """Of the smallest circle round the points. By Helly's theorem, some three of them need all of it."""
    own = frame(points, square=True)
    corners = (own.places[hull(points.lattice, range(len(points)))] @ [1, 1j]).tolist()
    radius = max((abs(p - q) / 2 for p, q in combinations(corners, 2)), default=0.0)
    for p, q, r in combinations(corners, 3):
        a, b, c = sorted(map(abs, (p - q, q - r, r - p)))
        if a * a + b * b > c * c * (1 + 1e-9):
            radius = max(radius, a * b * c / abs(2 * ((q - p).conjugate() * (r - p)).imag))
    return radius * float(own.sizes[0])


class Margins(MarginClass):
    family = "margin"
    title = "Line with a margin"
    about = "One straight line that must pass at least γ away from every point."
    order = 12
    learner = "the search for support vectors"
    max_listed_to_fit = MAX_LISTED

    @property
    def name(self) -> str:
        return f"a line with margin {said(self.gamma)}"

    def _wide(self, squared_gap: Fraction) -> bool:
        above, below = self.gamma.as_integer_ratio()
        top, bottom = squared_gap.as_integer_ratio()
        return top > 0 and top * below**2 >= 4 * above**2 * bottom

    def _allows(self, points: PointSet, cut: int) -> bool:
        return cut in (0, points.everything) or self._wide(_squared_gap_of(points, cut))

    def decide(self, points: PointSet) -> Job[Labellings]:
        kept, half = [], cuts(points)[: len(cuts(points)) // 2]
        for count, cut in enumerate(half, 1):
            if self._allows(points, cut):
                kept += [cut, points.everything ^ cut]
            if count % 64 == 0:
                yield Progress(count / len(half))
        return Labellings.of(len(points), kept)

    def _line_beside(self, points: PointSet, mask: int) -> Unit:
        """An upright line to the left of all the points."""
        xs = [Fraction(x, points.scale) for x, _ in points.lattice]
        edge = min(xs) - Fraction(self.gamma)
        room = max(xs) - edge or Fraction(1)
        w1, b = in_integers((1, roundest(room / 50 - edge, room / 8 - edge)))
        return Unit(w1, 0, b) if mask else Unit(-w1, 0, -b)

    def witness(self, points: PointSet, mask: int) -> Witness:
        """The widest line, rounded as coarsely as still clears γ."""
        if mask in (0, points.everything):
            return LineWithBand(self._line_beside(points, mask), self.gamma)
        band = LineWithBand(widest_line(points, mask), self.gamma)
        if not band.too_close(points):
            return band
        sides = by_label(mask, range(len(points)))
        u, v = gap(points.lattice, *sides).normal or (0, 0)
        longest, size = max(abs(u), abs(v)), 1
        while True:
            w1, w2 = (round(Fraction(min(size, longest) * part, longest)) for part in (u, v))
            middle = Fraction(-sum(edges(points, sides[0], sides[1], w1, w2)), 2 * points.scale)
            for b in (Fraction(round(middle)), middle) if size >= longest else (Fraction(round(middle)),):
                band = LineWithBand(Unit(*lowest_terms((w1, w2, b))), self.gamma)
                if not self.mistakes(band, points, mask):
                    return band
            if size >= longest:
                raise ValueError(f"{self.name} does not realise this labelling")
            size += 1 + size // 4

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        if strip := strips(points).get(mask):
            return band_picture(box, strip.middle, float(self.gamma))
        return super().sketch(points, mask, box)

    def obstruction(self, points: PointSet, mask: int) -> tuple[int, ...]:
        kept = sorted(gap(points.lattice, *by_label(mask, range(len(points)))).support)
        for index in kept[::-1]:
            ones, zeros = by_label(mask, (i for i in kept if i != index))
            if ones and zeros and not self._wide(_squared_gap(points, ones, zeros)):
                kept.remove(index)
        return tuple(kept)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        ones, zeros = by_label(mask, obstruction)
        squared = _squared_gap(points, ones, zeros)
        if not squared:
            return meeting_hulls(points, mask, obstruction)
        (lone,), others = sorted((ones, zeros), key=len)
        needed = 2 * Fraction(self.gamma)
        distance = told_apart(math.sqrt(squared), float(needed))
        name, (start, end) = point_name(lone), points.floats[[others[0], others[-1]]]
        step = end - start
        foot = start + step * np.clip((points.floats[lone] - start) @ step / (step @ step or 1), 0, 1)
        what = (
            f"{point_names(obstruction)} have different labels and are only {distance} apart"
            if len(others) == 1
            else f"{name} is only {distance} from the segment joining {point_names(others)}, which have the "
            "other label"
        )
        return Reason(
            obstruction,
            f"{what}. A line that passes between them with γ to spare on each side needs a gap of "
            f"2γ = {said(as_decimal(needed))}.",
            f"Lower γ, or drag {name} further away.",
            [path(points, others), [*path(points, [lone]), tuple(foot.tolist())]],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        vc = Bracket.of(
            inputs + 1,
            f"Spread far apart, the {inputs + 1} points that a perceptron shatters leave room for any γ."
            + (" Within a radius R, three need γ ≤ 3R/4 and two need γ ≤ R." if inputs == 2 else ""),
            f"These are perceptrons, and any {inputs + 2} points split into two groups whose hulls meet "
            "(Radon 1921).",
        )
        return linear_capacity(vc)

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        """Fit the widest line to a few points, and take in one that it fails, until none is left."""
        taken = [side[0] for side in by_label(mask, range(len(points))) if side]
        if len(taken) == 1:
            yield LearnerStep(self.witness(points, mask), 0, "one label only")
            return
        band = self.witness(points, 0)
        while True:
            some, labels = points.subset(taken), mask_within(mask, taken)
            squared = _squared_gap_of(some, labels)
            possible = self._wide(squared)
            if possible:
                band = self.witness(some, labels)
            elif squared:
                band = LineWithBand(widest_line(some, labels), self.gamma)
            mistakes, text = self.mistakes(band, points, mask), plural(len(taken), "point") + " in use"
            if not mistakes or not possible:
                yield LearnerStep(band, mistakes, text)
                return
            taken.append(members(mistakes)[0])
            yield LearnerStep(band, mistakes, f"{text}, {point_name(taken[-1])} is not cleared", taken[-1])

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        core = yield from separable_core(points, mask)
        if core and self._allows(*core):
            return self.witness(*core), True
        return LineWithBand((yield from fit_line(points, mask, float(self.gamma))), self.gamma), False

    def largest_shattered(self, points: PointSet) -> Job[list[int]]:
        wide = (subset for squared, subset in _best_spread_subsets(points) if self._wide(squared))
        return done(next(wide, [0]))

    def reach(self, points: PointSet) -> float:
        # The exact radius is slow on a large hull. Half the diagonal of the bounding box is never less.
        many = len(points) > self.max_points
        return float(np.hypot(*np.ptp(points.floats, axis=0))) / 2 if many else _radius(points)

    def fat_dimension(self, points: PointSet, gamma: float) -> float:
        return 1 + (gamma <= _radius(points)) + (gamma <= 0.75 * _radius(points))

    def fat_formula(self, points: PointSet) -> str:
        return f"most within radius {told_apart(_radius(points))}"
