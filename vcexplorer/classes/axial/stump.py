"""Decision stumps."""

import math
from collections.abc import Iterator
from itertools import combinations, count, product

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.axial.witnesses import Stump
from vcexplorer.classes.common.reasons import along, label_changes, path, reading
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.axis_order import axis_order
from vcexplorer.geometry.points import ANY_INPUTS, PointSet, axis_names
from vcexplorer.theory.capacity import Bracket, Capacity


def _ways(points: PointSet) -> Iterator[tuple[int, bool]]:
    """Each axis, with label 1 on its high side and then on its low side."""
    return product(range(points.inputs), (True, False))


def _best(points: PointSet, mask: int, axis: int, rising: bool) -> tuple[int, Stump]:
    """The fewest errors on one axis and side, and a stump that makes them."""
    gains = axis_order(points, axis).gains(mask)
    errors = mask.bit_count() + (gains - gains[-1] if rising else -gains)
    threshold = axis_order(points, axis).place(int(errors.argmin()))
    return int(errors.min()), Stump(threshold, axis, rising, points.inputs)


def _why_no_threshold(
    points: PointSet, mask: int, obstruction: tuple[int, ...], axis: int
) -> tuple[str, list[int]]:
    """What rules out a threshold on one axis, and the points concerned."""
    order, name = along(points, obstruction, axis), axis_names(points.inputs)[axis]
    for i, j in combinations(order, 2):
        if points.lattice[i][axis] == points.lattice[j][axis] and label_changes(mask, (i, j)):
            return f"{point_names((i, j))} have the same {name} but different labels", [i, j]
    three = next(list(three) for three in combinations(order, 3) if label_changes(mask, three) == 2)
    way = ("left to right", "bottom to top")[axis] if points.inputs <= 2 else "low to high"
    return f"from {way}, {reading(mask, three)}", three


class Stumps(ShippedClass):
    family = "stump"
    title = "Decision stump"
    about = "One upright or level line, with label 1 on either side."
    order = 4
    learner = "the scan of each axis"
    name = "a decision stump"
    input_counts = ANY_INPUTS

    def labellings(self, points: PointSet) -> Job[Labellings]:
        masks = [mask for axis in range(points.inputs) for mask in axis_order(points, axis).beyond]
        return done(Labellings.of(len(points), masks + [points.everything ^ mask for mask in masks]))

    def witness(self, points: PointSet, mask: int) -> Witness:
        stumps = []
        for axis, rising in _ways(points):
            order, wanted = axis_order(points, axis), mask if rising else points.everything ^ mask
            if wanted in order.beyond:
                stump = Stump(order.place(order.beyond.index(wanted)), axis, rising, points.inputs)
                stumps.append((abs(points.floats[:, axis] - float(stump.threshold)).min(), stump))
        return max(stumps, key=lambda pair: pair[0])[1]

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        why = [_why_no_threshold(points, mask, obstruction, axis) for axis in range(points.inputs)]
        first, *rest = (f"on {name}" for name in axis_names(points.inputs))
        text = f"A stump changes label once along one axis. No threshold {first} will do, as {why[0][0]}."
        for axis, (cause, _) in zip(rest, why[1:], strict=True):
            text += f" Nor will one {axis}, as {cause}."
        if points.inputs != 2:
            return Reason(obstruction, text, "Move one of the marked points, or flip its label.")
        (_, across), (_, upwards) = why
        return Reason(
            obstruction,
            text,
            f"Drag {point_name(across[1])} far to the left or right.",
            [path(points, each) for each in ([across] if set(upwards) == set(across) else [across, upwards])],
        )

    def known_capacity(self, inputs: int) -> Capacity:
        most = next(n for n in count(1) if math.comb(n + 1, (n + 1) // 2) > 2 * inputs)
        half = (most + 1) // 2
        vc = Bracket.of(
            most,
            "The points (1, 2), (2, 1) and (3, 3) are shattered: a threshold on x or y parts any one of them "
            "from the other two."
            if inputs == 2
            else f"There are axes enough to give every split of {most} points a threshold.",
            f"Each axis picks out at most two sets of {plural(half, 'point')} among {most + 1}, one "
            f"from each end. That makes {2 * inputs}, and shattering needs all {math.comb(most + 1, half)} "
            "(Leboeuf, LeBlanc and Marchand 2020).",
        )

        def growth(n: int) -> int:
            return min(2 + 2 * inputs * (n - 1), 1 << min(n, 200))

        return Capacity(vc, exact_growth=growth) if inputs <= 2 else Capacity(vc, upper_growth=growth)

    def steps(self, points: PointSet, mask: int) -> Iterator[LearnerStep]:
        tried = []
        for axis, rising in _ways(points):
            errors, stump = _best(points, mask, axis, rising)
            tried.append((errors, stump))
            name = axis_names(points.inputs)[axis]
            text = f"the best {name} {'≥' if rising else '≤'} a has {errors or 'none'} wrong"
            yield LearnerStep(stump, stump.labelling(points) ^ mask, text)
            if not errors:
                return
        errors, stump = min(tried, key=lambda pair: pair[0])
        yield LearnerStep(stump, stump.labelling(points) ^ mask, f"the best of all has {errors} wrong")

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        _, stump = min((_best(points, mask, *way) for way in _ways(points)), key=lambda pair: pair[0])
        return done((stump, True))
