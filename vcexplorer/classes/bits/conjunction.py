"""Conjunctions, which give the corners of a cube the same labellings as boxes do."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import and_

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.rectangle import box_flags
from vcexplorer.classes.bits.bit_class import BitClass, columns
from vcexplorer.classes.bits.witnesses import Conjunction
from vcexplorer.classes.common.reasons import by_label
from vcexplorer.classes.common.tightest_fit import Empty, tightest_fit
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, done
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.points import MAX_INPUTS, PointSet, members
from vcexplorer.theory.capacity import Capacity
from vcexplorer.theory.presets import finite_capacity


def _tightest(points: PointSet, ones: list[int]) -> Conjunction:
    """It tests every input on which the 1s agree."""
    axes = enumerate(zip(*(points.lattice[i] for i in ones), strict=True))
    return Conjunction(points.inputs, tuple((axis, bits[0]) for axis, bits in axes if len({*bits}) == 1))


class Conjunctions(BitClass):
    family = "conjunction"
    title = "Conjunction"
    about = "On points of 0s and 1s: label 1 where each of some chosen inputs has its chosen value."
    order = 21
    learner = "the tightest fit"
    name = "a conjunction"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return done(Labellings.flagged(box_flags(points)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        """The tightest conjunction, less the tests that it can do without."""
        if not mask:
            return Empty()
        found = _tightest(points, members(mask))
        for spare in reversed(found.literals):
            shorter = Conjunction(points.inputs, tuple(test for test in found.literals if test != spare))
            found = shorter if shorter.labelling(points) == mask else found
        return found

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        ones, (zero,) = by_label(mask, obstruction)
        tightest, inner = _tightest(points, ones), point_name(zero)
        return Reason(
            obstruction,
            f"{point_names(ones)} are labelled 1, so a conjunction can test only the inputs on which they "
            f"agree. The strictest such is “{tightest.describe()}”, and even that gives {inner} label 1.",
            f"Flip the label of {inner}, or of one of the marked 1s.",
            boxed=ones,
        )

    def known_capacity(self, inputs: int) -> Capacity:
        # On the corners of a cube of k bits, its 3ᵏ + 1 conjunctions all give different labellings.
        cubes = {2**k: 3**k + 1 for k in range(1, min(inputs, MAX_INPUTS) + 1)}
        return finite_capacity("conjunctions", 0, inputs, 0).refined(found=cubes)

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        return tightest_fit(points, mask, lambda ones: _tightest(points, ones))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        """Every conjunction is tried."""
        choices, best = [(-1, ones, ~ones) for ones in columns(points)], 0
        for count, tests in enumerate(product(*choices)):
            if not count % 1000:
                yield Progress(count / 3**points.inputs)
            given = reduce(and_, tests, points.everything)
            best = given if (given ^ mask).bit_count() < (best ^ mask).bit_count() else best
        return self.witness(points, best), True
