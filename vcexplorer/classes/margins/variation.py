"""Pseudo- and fat-shattering by functions of total variation at most V."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.reasons import along
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.margins.graph_fit import fit_staircase
from vcexplorer.classes.margins.least_variation import (
    largest_shattered_mask,
    least_varying_heights,
    levels_to_clear,
    minimal_obstruction,
    realised_flags,
)
from vcexplorer.classes.margins.levels import (
    LevelClass,
    clashes,
    height_asked,
    same_input_levels,
    sides_asked,
    stalks,
)
from vcexplorer.classes.margins.witnesses import BrokenLine
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import GAMMA
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.numbers import grouped, said
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import point_name
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.decimals import as_decimal
from vcexplorer.geometry.patterns import avoiding
from vcexplorer.geometry.points import PointSet, labels_of, members
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import cover


class Variation(LevelClass):
    family = "variation"
    title = "Bounded variation"
    about = (
        "A point is an input x and a level y. Any f(x) that rises and falls by at most V in all "
        "passes γ above the 1s and γ below the 0s."
    )
    order = 14
    parameter = Number("V", default=Decimal(10), low=0, high=GAMMA.high)
    learner = "the laziest function"

    @property
    def name(self) -> str:
        return f"a function of variation {said(self.value)}{self._with_margin}"

    def decide(self, points: PointSet) -> Job[Labellings]:
        flags = yield from realised_flags(levels_to_clear(points, self.value, self.gamma))
        # That walk lets the function move between two points with the same x, which no function can do.
        # So the labellings in which two such points ask for opposite things are struck out here.
        if pairs := clashes(points, self.gamma):
            ones, zeros = np.array(pairs).T
            flags &= yield from stage(avoiding(len(points), ones | zeros, ones), 1, 1)
        return Labellings.flagged(flags)

    def _line(self, points: PointSet, heights: list[int]) -> BrokenLine:
        task = levels_to_clear(points, self.value, self.gamma)
        padded = [heights[0], *heights, heights[-1]]
        bends = [at for at, height in enumerate(heights) if not padded[at] == height == padded[at + 2]] or [0]
        knots = (
            (points.coordinates[task.columns[at][0]][0], as_decimal(heights[at], task.scale)) for at in bends
        )
        return BrokenLine(tuple(knots), self.gamma)

    def _heights(self, points: PointSet, mask: int) -> list[int]:
        """The cheapest function's heights, with as round and large a margin beyond γ as the labels allow."""
        task, labels = levels_to_clear(points, self.value, self.gamma), labels_of(mask, len(points))
        most = min((max(task.levels) - min(task.levels) or task.scale) // 8, task.far // 4)
        extras = [
            k * 10**digits for digits in range(len(str(most))) for k in (1, 2, 5) if k * 10**digits <= most
        ]
        margins = [task.gamma, *((task.gamma if self.gamma else 0) + extra for extra in extras)]
        served = bisect_left(
            margins, True, key=lambda m: len(least_varying_heights(task, labels, m)) < len(task.columns)
        )
        return least_varying_heights(task, labels, margins[max(served - 1, 0)])

    def witness(self, points: PointSet, mask: int) -> Witness:
        heights = self._heights(points, mask)
        if len(heights) < len(axis_order(points)):
            raise ValueError(f"{self.name} does not realise this labelling")
        return self._line(points, heights)

    def obstruction(self, points: PointSet, mask: int) -> tuple[int, ...]:
        for one, zero in clashes(points, self.gamma):
            if mask & (one | zero) == one:
                return tuple(members(one | zero))
        return minimal_obstruction(levels_to_clear(points, self.value, self.gamma), mask)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        order = along(points, obstruction)
        if points.lattice[order[0]][0] == points.lattice[order[-1]][0]:
            return same_input_levels(points, mask, obstruction, self.gamma)
        heights = [height_asked(points, mask, i, self.gamma) for i in order]
        total = sum(abs(Fraction(a) - Fraction(b)) for a, b in pairwise(heights))
        return Reason(
            obstruction,
            f"From left to right, the graph must pass {sides_asked(mask, order)}, by way of the heights "
            f"{', '.join(map(said, heights))}. That is a rise and fall of "
            f"{'at least' if self.gamma else 'more than'} {said(as_decimal(total))} in all, "
            f"and V is {said(self.value)}.",
            f"Raise V{', lower γ' if self.gamma else ''} or bring the points nearer to one level.",
            stalks(points, mask, order, self.gamma),
        )

    def known_capacity(self, inputs: int) -> Capacity:
        source = "(Anthony and Bartlett 1999, Theorem 11.12)"
        if not self.gamma and self.value:
            reason = f"Any number of points at one level are shattered by small enough wiggles {source}."
            return Capacity(Bracket.of(math.inf, reason))
        most = 1 + Fraction(self.value) // (2 * Fraction(self.gamma)) if self.value else 1
        vc = Bracket.of(
            most,
            f"At one level each change of label costs 2γ, so the number of points that can be shattered "
            f"there is 1 + ⌊V/(2γ)⌋ = {grouped(most)} {source}.",
            f"On {grouped(most + 1)} points, the two alternating labellings cost 4γ between them for each "
            f"pair of neighbours, whatever the levels, so one of them costs more than V {source}.",
        )
        if not self.value:
            why_not_two = "A constant cannot pass above the higher of two points and below the lower."
            vc = Bracket.of(1, "A constant can pass above one point or below it.", why_not_two)
        return Capacity(vc, lower_growth=partial(cover, d=most - 1))

    def capacity_for_bounds(self, inputs: int = 2) -> Capacity:
        """The signs of these functions have infinite VC dimension, so fat(γ) gives necessary sizes only."""
        vc = self.capacity(inputs).vc
        if vc.upper == math.inf or not self.value:
            return self.capacity(inputs)
        reason = "Without the margin the dimension is infinite, so only the margin bounds promise anything."
        return Capacity(Bracket(vc.lower, math.inf, vc.lower_reason, reason))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        task = levels_to_clear(points, self.value, self.gamma)
        heights = self._heights(points, mask) or [task.levels[task.columns[0][0]]]
        for count in range(1, len(heights) + 1):
            if 1 < count < len(heights) and heights[count - 1] == heights[count - 2]:
                continue
            line = self._line(points, heights[:count])
            spent = sum(abs(a - b) for a, b in pairwise(heights[:count]))
            mistakes = self.mistakes(line, points, mask)
            text = f"{said(as_decimal(spent, task.scale))} of {said(self.value)} spent"
            if not mistakes or count == len(heights):
                yield LearnerStep(line, mistakes, text)
                return
            culprit = next(i for column in task.columns for i in column if mistakes >> i & 1)
            yield LearnerStep(line, mistakes, f"{text}, {point_name(culprit)} is not cleared", culprit)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        task = levels_to_clear(points, self.value, self.gamma)
        yield Progress(0)
        heights = least_varying_heights(task, labels_of(mask, len(points)), task.gamma)
        yield Progress(0)
        if len(heights) == len(task.columns):
            return self._line(points, heights), True
        return (yield from fit_staircase(points, mask, Decimal(self.value), self.gamma)), False

    def largest_shattered(self, points: PointSet) -> Job[list[int]]:
        return members((yield from largest_shattered_mask(levels_to_clear(points, self.value, self.gamma))))

    def reach(self, points: PointSet) -> float:
        return float(self.value) / 2 or float(np.ptp(points.floats[:, 1])) / 2

    def fat_dimension(self, points: PointSet, gamma: float) -> float:
        if not self.value:
            return 1
        return 1 + math.floor(float(self.value) / (2 * gamma) + 1e-9) if gamma else math.inf

    def fat_formula(self, points: PointSet) -> str:
        return "1 + ⌊V/(2γ)⌋"
