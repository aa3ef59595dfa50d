"""Intersections of J half-planes."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.intervals import Unions
from vcexplorer.classes.common.reasons import (
    by_label,
    enclosed,
    enclosures,
    from_first,
    label_changes,
    meeting_hulls,
    path,
)
from vcexplorer.classes.convex.polygon_fits import fit_vote
from vcexplorer.classes.convex.witnesses import Polygon, polygon_picture
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.perceptrons.combining import add_unit
from vcexplorer.classes.perceptrons.line_fits import separable_core
from vcexplorer.classes.perceptrons.widest_line import sketch_line, widest_line
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job, Progress, nth_stage
from vcexplorer.core.numbers import grouped
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.hulls import hull
from vcexplorer.geometry.points import PointSet, members
from vcexplorer.geometry.strips import strips
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counting import log_choices
from vcexplorer.theory.counts import cover
from vcexplorer.theory.logcounts import log_cover
from vcexplorer.theory.networks import network_capacity


@lru_cache(maxsize=4)
def _widest_first(points: PointSet) -> np.ndarray:
    known = strips(points)
    return np.array(sorted(cuts(points), key=lambda cut: -known[cut].width if cut in known else 0))


def _cover(zeros: int, choices: list[int], sides: int) -> list[int] | None:
    """At most `sides` of the cuts that between them leave out all the zeros."""
    if not zeros:
        return []
    # Some cut must leave out the first zero, whose bit is `zeros & -zeros`, so only those are tried.
    for cut in choices if sides else ():
        if not cut & zeros & -zeros and (rest := _cover(zeros & cut, choices, sides - 1)) is not None:
            return [cut, *rest]
    return None


def _sides(points: PointSet, mask: int, sides: int) -> list[int]:
    """Cuts whose intersection is the mask, with the narrowest of their strips as wide as it can be."""
    if mask in (0, points.everything):
        return [mask]
    ranked, zeros = _widest_first(points), points.everything ^ mask
    kept: list[int] = []
    left = zeros
    for cut in ranked[ranked & mask == mask].tolist():
        if any(not other & ~cut for other in kept):
            continue
        kept = [other for other in kept if cut & ~other]
        left &= cut
        for more in range(0 if left else sides):
            if (rest := _cover(zeros & cut, kept, more)) is not None:
                return [*rest, cut]
        kept.append(cut)
    raise ValueError(f"no polygon with {plural(sides, 'side')} realises this labelling")


class Polygons(ShippedClass):
    family = "polygon"
    title = "Convex polygon"
    about = "A few lines, with label 1 on the inner side of them all. The shape need not be closed."
    order = 7
    parameter = Number("J", default=3, low=1, high=4, noun="side")
    learner = "the greedy cover"
    by_order_type = True
    max_listed_to_fit = MAX_LISTED
    sides = ShippedClass.whole_value

    @property
    def name(self) -> str:
        return {1: "a half-plane", 2: "a wedge", 3: "a triangle"}.get(self.sides, "a convex quadrilateral")

    def labellings(self, points: PointSet) -> Job[Labellings]:
        flags, lines = np.zeros(1 << len(points), dtype=bool), np.array(cuts(points))
        flags[lines] = True
        for side in range(1, self.sides):
            yield from nth_stage(add_unit(flags, lines), side - 1, self.sides - 1)
        return Labellings.flagged(flags)

    def witness(self, points: PointSet, mask: int) -> Witness:
        return Polygon(tuple(widest_line(points, cut) for cut in _sides(points, mask, self.sides)))

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        return polygon_picture(box, [sketch_line(points, cut) for cut in _sides(points, mask, self.sides)])

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return enclosures(points, mask)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        if self.sides == 1:
            return meeting_hulls(points, mask, obstruction)
        if reason := enclosed(points, mask, obstruction, self.name):
            return reason
        ones, zeros = by_label(mask, obstruction)
        sides = plural(self.sides, "side", spelled=True)
        ring = from_first(hull(points.lattice, obstruction, edges=True))
        if label_changes(mask, ring, closed=True) > 2 * self.sides:
            return Reason(
                obstruction,
                f"{point_names(ring)} lie in order round a convex outline, with 1s between the 0s. A side "
                f"cuts off one stretch of the outline, so each point labelled 0 needs a side of its "
                f"own, and there are only {sides}.",
                f"Flip {point_name(zeros[-1])} to 1, or add a side.",
                [path(points, ring, closed=True)],
            )
        return Reason(
            obstruction,
            f"Every side must keep {point_names(ones)} in, and some side must cut off each of "
            f"{point_names(zeros)}. Every choice of {sides} was tried, and each leaves one of those inside.",
            f"Move {point_name(zeros[-1])} further from the 1s, or add a side.",
            [path(points, hull(points.lattice, ones), closed=True)],
        )

    def subclasses(self) -> Iterable[HypothesisClass]:
        return [self.with_value(self.sides - 1)] if self.sides > 1 else []

    def known_capacity(self, inputs: int) -> Capacity:
        sides = self.sides
        if sides == 1:
            return network_capacity(inputs, 1)
        if inputs == 1:
            return Unions(1).known_capacity(1)
        most = 2 * sides + 1
        vc = Bracket.of(
            most,
            f"A ring of {most} points on a circle is shattered: its 0s form at most {sides} runs, and one "
            "side cuts off each run.",
            f"Of {most + 1} points, either one lies in the hull of the rest and cannot be the only 0, or "
            f"they lie round a convex polygon, where alternate labels need {sides + 1} sides "
            "(Blumer et al. 1989).",
        )
        if inputs > 2:
            one = Bracket(
                inputs + 1, math.inf, f"One half-space shatters {grouped(inputs + 1)} points (Cover 1965)."
            )
            why = "Intersecting J half-spaces gives less than 2(d + 1)J·log₂(3J) (Blumer et al. 1989)."
            upper = math.floor(2 * (inputs + 1) * sides * math.log2(3 * sides))
            vc = one & Bracket(most, upper, vc.lower_reason, why)
        return Capacity(
            vc,
            lower_growth=partial(cover, d=max(2 * sides, inputs)),
            upper_growth=lambda n: math.comb(cover(n, inputs) + sides - 1, sides),
            log_upper_growth=lambda n: log_choices(log_cover(n, inputs), sides),
        )

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        """Add the side that cuts off the most 0s and no 1. That may take more sides than the best choice."""
        ranked = _widest_first(points)
        choices, inside = ranked[ranked & mask == mask], points.everything
        sides = [widest_line(points, inside)]
        for count in range(self.sides + 1):
            best = int(choices[np.bitwise_count(choices & inside).argmin()])
            witness, left = Polygon(tuple(sides[count > 0 :])), inside ^ mask
            if count == self.sides or not inside & ~best:
                yield LearnerStep(witness, left, plural(count, "side"))
                return
            text = f"{plural(count, 'side')}, {left.bit_count()} still to cut off"
            yield LearnerStep(witness, left, text, members(inside & ~best)[0])
            sides.append(widest_line(points, best))
            inside &= best

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        if core := (yield from separable_core(points, mask)):
            return Polygon((widest_line(*core),)), True
        for sides in range(1, self.sides + 1):
            units, _ = yield from nth_stage(fit_vote(points, mask, sides), sides - 1, self.sides)
            yield Progress(sides / self.sides, found := Polygon(units))
        return found, False
