"""The nearest-neighbour rule, with any number of stored points."""

import math
from collections.abc import Iterator
from functools import lru_cache

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.neighbours.witnesses import Prototypes
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, done
from vcexplorer.core.words import point_name
from vcexplorer.geometry.families import subset_xors
from vcexplorer.geometry.points import Lattice, PointSet, mask_of, mask_within, members
from vcexplorer.theory.capacity import Bracket, Capacity


@lru_cache(maxsize=2)
def _places(points: PointSet) -> tuple[PointSet, list[list[int]]]:
    """The distinct places, and the points at each."""
    groups: dict[Lattice, list[int]] = {}
    for i, place in enumerate(points.lattice):
        groups.setdefault(place, []).append(i)
    return points.subset(group[0] for group in groups.values()), list(groups.values())


class Nearest(ShippedClass):
    family = "nearest"
    title = "Nearest neighbour"
    about = "Stores labelled points, and gives every place the label of the nearest one."
    order = 11
    learner = "Hart's condensing rule"
    name = "the nearest-neighbour rule"

    def labellings(self, points: PointSet) -> Job[Labellings]:
        # A labelling is a union of groups. With the groups in order, the unions come out in order too.
        return done(Labellings(len(points), subset_xors(sorted(map(mask_of, _places(points)[1])))))

    def witness(self, points: PointSet, mask: int) -> Witness:
        """Store every place, with the label that most of its points have."""
        sites, groups = _places(points)
        ones = set(members(mask))
        votes = (2 * len(ones.intersection(group)) - len(group) for group in groups)
        return Prototypes(sites, mask_of(site for site, vote in enumerate(votes) if vote > 0))

    def known_capacity(self, inputs: int) -> Capacity:
        reason = (
            "Any distinct points are shattered: store them all, and each is its own nearest neighbour "
            "(Burges 1998)."
        )
        return Capacity(Bracket.of(math.inf, reason))

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        """Store a point only when those stored so far get it wrong (Hart 1968)."""
        stored = [0]
        while True:
            labels = mask_within(mask, stored)
            witness = Prototypes(points.subset(stored), labels)
            mistakes, text = witness.labelling(points) ^ mask, f"{len(stored)} stored"
            taken = {points.lattice[i] for i in stored}
            waiting = [i for i in members(mistakes) if points.lattice[i] not in taken]
            if not waiting:
                yield LearnerStep(witness, mistakes, text)
                return
            yield LearnerStep(witness, mistakes, f"{text}, {point_name(waiting[0])} is wrong", waiting[0])
            stored.append(waiting[0])

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        _places(points)
        yield Progress(0.5)
        return self.witness(points, mask), True
