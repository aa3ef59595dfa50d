"""Unions of J intervals on the line."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.witnesses import Intervals
from vcexplorer.classes.common.reasons import along, on_axis, reading, twins
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, done
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.points import PointSet, mask_of, members
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import sauer


def _from_gaps(points: PointSet, gaps: list[int]) -> Intervals:
    place = axis_order(points).place
    return Intervals(tuple((place(a), place(b)) for a, b in zip(gaps[::2], gaps[1::2], strict=True) if a < b))


def _run_ends(points: PointSet, mask: int) -> list[int]:
    """The gaps at which runs of 1s begin and end."""
    held = [bool(mask & (here ^ later)) for here, later in pairwise(axis_order(points).beyond)]
    return [gap for gap, (a, b) in enumerate(pairwise([False, *held, False])) if a != b]


class Unions(ShippedClass):
    family = "intervals"
    title = "Intervals"
    about = "A few intervals on a number line, with label 1 inside them."
    order = 3
    parameter = Number("J", default=1, low=1, high=4, noun="interval")
    inputs = 1
    learner = "the sweep from left to right"
    most = ShippedClass.whole_value

    @property
    def name(self) -> str:
        return "an interval" if self.most == 1 else f"a union of {self.most} intervals"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        # by_ends[k] holds the labellings so far that have used exactly k ends; an odd k is inside.
        by_ends = [np.zeros(int(ends == 0), dtype=np.int64) for ends in range(2 * self.most + 1)]
        for here, later in pairwise(axis_order(points).beyond):
            for ends in range(2 * self.most, 0, -1):
                by_ends[ends] = np.concatenate(by_ends[ends - 1 : ends + 1]) | (here ^ later) * (ends % 2)
        yield Progress(0.5)
        return Labellings(len(points), np.sort(np.concatenate(by_ends)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        return _from_gaps(points, _run_ends(points, mask))

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        yield from twins(points, mask, 1)
        alternating: list[int] = []
        for i in along(points, range(len(points))):
            if mask >> i & 1 != len(alternating) % 2:
                alternating.append(i)
        yield mask_of(alternating[: 2 * self.most + 1])

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        order = along(points, obstruction)
        return Reason(
            obstruction,
            f"From left to right, {reading(mask, order)}. An interval that holds two of those 1s holds the 0 "
            f"between them, so they need {plural(self.most + 1, 'interval', spelled=True)}.",
            f"Flip {point_name(order[1])} to 1, or add an interval.",
            [on_axis(points, order)],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        most = 2 * self.most
        vc = Bracket.of(
            most,
            f"Any {most} distinct points are shattered: their 1s form at most "
            f"{plural(self.most, 'run', spelled=True)}, and one interval covers each run.",
            f"Label any {most + 1} points {'1, 0, ' * self.most}1 from left to right. Each point labelled 1 "
            "then needs an interval of its own (Blumer et al. 1989).",
        )
        # Σ C(n + 1, 2i) over i ≤ J is Sauer's sum, by Pascal's rule.
        return Capacity(vc, exact_growth=partial(sauer, h=most))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        gaps = _run_ends(points, mask)[: 2 * self.most]
        for used in range(0, len(gaps) + 1, 2):
            witness = _from_gaps(points, gaps[:used])
            mistakes, text = witness.labelling(points) ^ mask, plural(used // 2, "interval")
            if used == len(gaps):
                yield LearnerStep(witness, mistakes, text)
            else:
                first = along(points, members(mistakes & mask))[0]
                yield LearnerStep(witness, mistakes, f"{text}, a run starts at {point_name(first)}", first)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        """saved[k][g] is the most errors that k + 1 ends can save if the last of them is at gap g."""
        gains = axis_order(points).gains(mask)
        saved = [-gains]
        for end in range(1, 2 * self.most):
            saved.append(np.maximum.accumulate(saved[-1]) + (gains if end % 2 else -gains))
        gaps = [len(gains)]
        for row in reversed(saved):
            gaps.append(int(row[: gaps[-1] + 1].argmax()))
        return done((_from_gaps(points, gaps[:0:-1]), True))
