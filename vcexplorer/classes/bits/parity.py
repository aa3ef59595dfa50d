"""Parities: sums of some of the inputs, modulo 2."""

from vcexplorer.classes.bits.bit_class import BitClass, columns
from vcexplorer.classes.bits.witnesses import Parity
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import grouped, said
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.families import subset_xors
from vcexplorer.geometry.points import PointSet, members
from vcexplorer.theory.capacity import Bracket, Capacity


def _every_parity(points: PointSet) -> list[int]:
    """The labelling that each set of inputs gives, in the order of the sets' masks."""
    return subset_xors(columns(points), object).tolist()


def _nearest(points: PointSet, mask: int) -> Parity:
    """Of the parities with the fewest errors, one with the fewest inputs."""
    errors = [(given ^ mask).bit_count() for given in _every_parity(points)]
    best = min(range(len(errors)), key=lambda axes: (errors[axes], axes.bit_count()))
    return Parity(points.inputs, tuple(members(best)))


class Parities(BitClass):
    family = "parity"
    title = "Parity"
    about = "On points of 0s and 1s: label 1 where an odd number of some chosen inputs are 1."
    order = 22
    name = "a parity"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return done(Labellings.of(len(points), _every_parity(points)))

    def witness(self, points: PointSet, mask: int) -> Witness:
        return _nearest(points, mask)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        if len(obstruction) == 1:
            name = point_name(obstruction[0])
            text = f"Every input of {name} is 0, so every sum of them is even and gives label 0."
            return Reason(obstruction, text, f"Flip the label of {name}.")
        totals = ", ".join(map(said, map(sum, zip(*(points.lattice[i] for i in obstruction), strict=True))))
        return Reason(
            obstruction,
            f"{' + '.join(map(point_name, obstruction))} = ({totals}), which is even in every input. So "
            f"every parity gives label 1 to an even number of {point_names(obstruction)}, and these labels "
            f"ask for {sum(mask >> i & 1 for i in obstruction)}.",
            "Flip one of the marked labels.",
        )

    def known_capacity(self, inputs: int) -> Capacity:
        vc = Bracket.of(
            inputs,
            "Take the points that have a single 1. Counting an input or not decides one of them.",
            f"There are only {grouped(1 << inputs)} parities of {plural(inputs, 'input')}, and shattering "
            "n points takes 2ⁿ functions.",
        )
        return Capacity(vc, exact_growth=lambda n: 1 << min(n, inputs), size=1 << inputs)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        return done((_nearest(points, mask), True))
