"""Two-layer nets of threshold units."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.common.reasons import twins
from vcexplorer.classes.convex.polygon import Polygons
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.nets import obstructions, space
from vcexplorer.classes.nets.large import attempts, extended_flags, large_labellings
from vcexplorer.classes.nets.marking import MAX_EXACT, net_flags
from vcexplorer.classes.nets.net_fits import fit_net
from vcexplorer.classes.nets.plans import Plan, planner
from vcexplorer.classes.nets.unit_search import unit_search
from vcexplorer.classes.nets.witnesses import Network, net_picture
from vcexplorer.classes.perceptrons.perceptron import loose_unit
from vcexplorer.classes.perceptrons.widest_line import sketch_line, widest_line
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.records import shattered_record
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.points import ANY_INPUTS, PointSet
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.networks import network_capacity

# The last labellings for each number of units. Most drags leave the cuts, and so these, unchanged.
_latest: dict[int, tuple[tuple[int, ...], Labellings]] = {}


class Net(ShippedClass):
    family = "net"
    title = "Two-layer net"
    about = "Each hidden unit draws a line, and an output unit weighs their answers."
    order = 1
    parameter = Number("K", default=2, low=1, high=8, noun="hidden unit")
    learner = "the unit-by-unit search"
    input_counts = ANY_INPUTS
    units = ShippedClass.whole_value

    @property
    def name(self) -> str:
        return f"a net with {plural(self.units, 'hidden unit')}"

    @property
    def by_order_type(self) -> bool:
        return self.units <= MAX_EXACT

    def point_limit(self, inputs: int) -> int:
        return space.MAX_POINTS if inputs > 2 and self.units > 1 else self.max_points

    def labellings(self, points: PointSet) -> Job[Labellings]:
        if points.inputs > 2:
            return (yield from space.labellings(points, self.units))
        points = points.in_plane()
        known = _latest.get(self.units)
        if known is None or known[0] != cuts(points):
            known = _latest[self.units] = cuts(points), (yield from self._decide(points))
        return known[1]

    def _decide(self, points: PointSet) -> Job[Labellings]:
        if self.units > MAX_EXACT:
            return (yield from large_labellings(points, self.units))
        return Labellings.flagged((yield from net_flags(len(points), np.array(cuts(points)), self.units)))

    def quick_count(self, size: int, line_cuts: tuple[int, ...]) -> Job[int]:
        """Exact up to three units. Further units are joined by AND and OR alone, which misses a few."""
        flags = yield from extended_flags(size, line_cuts, min(self.units, MAX_EXACT - 1), self.units)
        return int(np.count_nonzero(flags))

    def _plan(self, points: PointSet, mask: int) -> Plan:
        if points.inputs > 2:
            plan = space.plan(points, mask, self.units)
        elif self.units > MAX_EXACT:
            plan = next(filter(None, attempts(points.in_plane(), mask, self.units)), None)
        else:
            plan = planner(points.in_plane()).plan(mask, points.everything ^ mask, self.units)
        if plan is None:
            raise ValueError(f"{self.name} is not known to realise this labelling")
        return plan

    def witness(self, points: PointSet, mask: int) -> Witness:
        plan = self._plan(points, mask)
        return Network(tuple(widest_line(points, cut) for cut in plan.cuts), plan.output)

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        if points.inputs > 2:
            return hypothesis_figure()
        plan = self._plan(points, mask)
        return net_picture(box, [sketch_line(points, cut) for cut in plan.cuts], plan.output)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        if points.inputs > 2:
            return twins(points, mask)
        return obstructions.suspects(points.in_plane(), mask, self.units)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        return obstructions.explain(points, mask, obstruction, self.units)

    def subclasses(self) -> Iterator[HypothesisClass]:
        if self.units > 1:
            yield self.with_value(self.units - 1)
            # An output unit can take the AND of its inputs.
            yield Polygons(self.units)

    def known_capacity(self, inputs: int) -> Capacity:
        capacity = network_capacity(inputs, self.units)
        # No shattered set on record has more points than can be analysed. A large net shatters more than
        # that, so its lower end comes from a smaller net's record.
        for fewer in range(2, self.units) if inputs > 1 else ():
            record = shattered_record(self.with_value(fewer).id)
            if record and (size := record.size + self.units - fewer) > MAX_LISTED:
                reason = (
                    f"A set of {record.size} points is shattered with {fewer} hidden units, "
                    "and each further unit can cut off one more point."
                )
                capacity = capacity.refined(Bracket(size, math.inf, reason))
        return capacity

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return unit_search(points, mask, self.units) if points.inputs == 2 else iter(())

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        return (yield from fit_net(points, mask, self.units)), False

    def blank(self, box: Box) -> Network:
        angles = (1.2 + math.tau * unit / max(self.units | 1, 3) for unit in range(self.units))
        return Network(tuple(loose_unit(box, angle) for angle in angles), (*[2] * self.units, -1))
