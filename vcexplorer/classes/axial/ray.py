"""Rays on the line."""

from collections.abc import Iterator

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.witnesses import Ray
from vcexplorer.classes.common.reasons import along, on_axis
from vcexplorer.classes.common.tightest_fit import tightest_fit
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.words import point_name
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.points import PointSet
from vcexplorer.theory.capacity import Bracket, Capacity, Compression


class Rays(ShippedClass):
    family = "ray"
    title = "Ray"
    about = "One threshold on a number line, with label 1 from there to the right."
    order = 2
    inputs = 1
    learner = "the tightest fit"
    name = "a ray"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return done(Labellings.of(len(points), axis_order(points).beyond))

    def witness(self, points: PointSet, mask: int) -> Witness:
        return Ray(axis_order(points).place(axis_order(points).beyond.index(mask)))

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        one, zero = map(point_name, along(points, obstruction))
        return Reason(
            obstruction,
            f"{one} is labelled 1, and {zero}, to its right, is labelled 0. A ray that holds {one} holds "
            f"everything to the right of it, {zero} included.",
            f"Drag {zero} to the left of {one}, and see which labelling fails then.",
            [on_axis(points, obstruction)],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        vc = Bracket.of(
            1,
            "One point is shattered: the ray can start on either side of it.",
            "Of any two points, the left one cannot be 1 while the right one is 0 "
            "(Vapnik and Chervonenkis 1971).",
        )
        return Capacity(vc, exact_growth=lambda n: n + 1, compression=Compression(1, "the tightest ray"))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return tightest_fit(points, mask, lambda ones: Ray(min(points.coordinates[i][0] for i in ones)))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        return done((Ray(axis_order(points).place(int(axis_order(points).gains(mask).argmin()))), True))
