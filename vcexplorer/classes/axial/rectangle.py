"""Rectangles with sides parallel to the axes."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import sub

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.best_rectangle import best_rectangle
from vcexplorer.classes.axial.intervals import Unions
from vcexplorer.classes.axial.witnesses import Rectangle
from vcexplorer.classes.common.reasons import along, by_label, twins
from vcexplorer.classes.common.tightest_fit import Empty, tightest_fit
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.decimals import decimal_between
from vcexplorer.geometry.families import flags_of, lacking
from vcexplorer.geometry.points import ANY_INPUTS, PointSet, mask_of, members
from vcexplorer.theory.capacity import Bracket, Capacity, Compression


def _tightest(points: PointSet, ones: list[int]) -> Rectangle:
    axes = zip(*(points.coordinates[i] for i in ones), strict=True)
    return Rectangle(*(end(values) for values in axes for end in (min, max)))


def box_flags(points: PointSet) -> np.ndarray:
    """2ⁿ flags for boxes. Each side in turn sweeps inwards, and drops from every box the points it passes."""
    family, without = 1 << points.everything, lacking(len(points))
    for axis in range(points.inputs):
        layers = [members(wider ^ rest) for wider, rest in pairwise(axis_order(points, axis).beyond)]
        for sweep in (layers, layers[::-1]):
            swept = family
            for layer in sweep:
                for i in layer:
                    swept = (swept | swept >> (1 << i)) & without[i]
                family |= swept
    return flags_of(family, 1 << len(points))


def _noun(inputs: int) -> str:
    return {1: "interval", 2: "rectangle"}.get(inputs, "box")


def _on_a_cross(n: int, arms: int) -> int:
    """With the points shared among the arms, each side of the rectangle can stop anywhere on its own."""
    each, longer = divmod(n, arms)
    return (each + 2) ** longer * (each + 1) ** (arms - longer)


class Rectangles(ShippedClass):
    family = "rectangle"
    title = "Rectangle"
    about = "A rectangle with sides parallel to the axes, with label 1 inside."
    order = 5
    learner = "the tightest fit"
    name = "a rectangle"
    input_counts = ANY_INPUTS

    def name_for(self, inputs: int) -> str:
        return f"{'an' if inputs == 1 else 'a'} {_noun(inputs)}"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        if points.inputs != 2:
            return done(Labellings.flagged(box_flags(points)))
        beyond = (np.array(axis_order(points, axis).beyond) for axis in (0, 1))
        upright, level = (np.unique(masks[:, None] ^ masks) for masks in beyond)
        flags = np.zeros(1 << len(points), dtype=bool)
        flags[upright[:, None] & level] = True
        return done(Labellings.flagged(flags))

    def witness(self, points: PointSet, mask: int) -> Witness:
        """The tightest rectangle, with each side moved half way to the nearest 0 that it keeps out."""
        if not mask:
            return Empty()
        axes = list(zip(*(points.lattice[i] for i in members(mask)), strict=True))
        lows, highs = list(map(min, axes)), list(map(max, axes))
        spans = [max(values) - min(values) for values in zip(*points.lattice, strict=True)]
        room = [(span or max(spans) or 4 * points.scale) for span in spans] * 2
        for zero in members(points.everything ^ mask):
            beyond = [*map(sub, lows, points.lattice[zero]), *map(sub, points.lattice[zero], highs)]
            side = beyond.index(max(beyond))
            if beyond[side] <= 0:
                raise ValueError("no rectangle realises this labelling")
            room[side] = min(room[side], 4 * beyond[side])
        scale, ends = 4 * points.scale, []
        for low, high, below, above in zip(lows, highs, room, room[points.inputs :], strict=False):
            ends += [
                decimal_between(4 * low - below, 4 * low, scale),
                decimal_between(4 * high, 4 * high + above, scale),
            ]
        return Rectangle(*ends)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        yield from twins(points, mask)
        ones = members(mask)
        extremes = {along(points, ones, axis)[end] for axis in range(points.inputs) for end in (0, -1)}
        caught = _tightest(points, ones).labelling(points) & ~mask
        yield mask_of(extremes) | caught & -caught

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        ones, (zero,) = by_label(mask, obstruction)
        inner, noun, outline = point_name(zero), _noun(points.inputs), []
        if points.inputs == 2:
            places = points.floats[ones]
            ring = Box(*places.min(axis=0).tolist(), *places.max(axis=0).tolist()).corners
            outline = [[*ring, ring[0]]]
        return Reason(
            obstruction,
            f"{inner} lies within the tightest {noun} round {point_names(ones)}, which are labelled 1. "
            f"Every {noun} that holds them holds that one, so {inner} cannot be 0.",
            f"Drag {inner} out of the {noun}.",
            outline,
            boxed=ones,
        )

    def known_capacity(self, inputs: int) -> Capacity:
        most, noun = 2 * inputs, _noun(inputs)
        vc = Bracket.of(
            most,
            f"The {most} tips of a cross along the axes are shattered: each side of the {noun} decides "
            "one tip (Blumer et al. 1989).",
            f"Among {most + 1} points, take a lowest and a highest on each axis. Any {noun} round those "
            f"{most} or fewer holds the rest, which therefore cannot be 0 (Blumer et al. 1989).",
        )
        return Capacity(
            Unions(1).known_capacity(1).vc if inputs == 1 else vc,
            exact_growth=(lambda n: 1 + math.comb(n + 1, 2)) if inputs == 1 else None,
            lower_growth=partial(_on_a_cross, arms=most),
            compression=Compression(most, f"the tightest {noun}"),
            tightest_rectangle=inputs == 2,
        )

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return tightest_fit(points, mask, lambda ones: _tightest(points, ones))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        inside, optimal = yield from best_rectangle(points, mask)
        return self.witness(points, inside), optimal
