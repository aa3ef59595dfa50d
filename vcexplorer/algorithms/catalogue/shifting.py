"""The proof of Sauer's lemma by shifting (Anthony and Bartlett 1999, 3.6), on the class's labellings."""

import math

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.curves import so_far
from vcexplorer.algorithms.samples import two_sides
from vcexplorer.classes.analysis import analyse
from vcexplorer.core.charts import Axis, Bars, BitRow, Bits, Chart, Panel, Series
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.points import labels_of
from vcexplorer.theory.counts import sauer


def shifted(family: np.ndarray, point: int) -> np.ndarray:
    """Switch a point's 1 to 0 in each labelling, unless the result is already in the family."""
    lowered = family & ~(1 << point)
    return np.where(np.isin(lowered, family), family, lowered)


def shattered_sets(family: np.ndarray, size: int) -> np.ndarray:
    """The mask of each set of points that the family shatters, the empty one included."""
    flags = np.isin(np.arange(1 << size), family)
    # Along each point's axis: some labelling has 0 there, has 1 there, or has either.
    for point in range(size):
        pairs = flags.reshape(-1, 2, 3**point)
        flags = np.concatenate([pairs, pairs[:, :1] | pairs[:, 1:]], axis=1)
    # A point outside the set may have either label, and one inside it must have both.
    for point in range(size):
        triples = flags.reshape(2**point, 3, -1)
        flags = np.stack([triples[:, 2], triples[:, 0] & triples[:, 1]], axis=1)
    return np.flatnonzero(flags)


class ShiftingRun(Run):
    """A step for each point, and a last one that counts. After one pass nothing can move."""

    def __init__(
        self, task: RunInputs, families: list[np.ndarray], sets: list[np.ndarray], undecided: int
    ) -> None:
        self.size, self.families, self.sets = len(task.points), families, sets
        self.last, self.count, self.name = self.size + 1, len(families[0]), task.hypothesis_class.name
        self.dimension = int(np.bitwise_count(sets[0]).max())
        self.bound = sauer(self.size, self.dimension)
        self.outcome = f"{plural(self.count, 'labelling')}, of at most {grouped(self.bound)}"
        terms = " + ".join(str(math.comb(self.size, i)) for i in range(self.dimension + 1))
        self.guarantee = (
            f"Sauer's lemma: this family shatters no more than {self.dimension} of the "
            f"{plural(self.size, 'point')}, so it has at most {terms} = {grouped(self.bound)} members."
        )
        if undecided:
            self.guarantee += f" It leaves out {plural(undecided, 'undecided labelling')}."
        self.result = {"labellings": self.count, "dimension": self.dimension, "bound": self.bound}

    def moment(self, step: int) -> Moment:
        at = min(step, self.size)
        family, point = self.families[at], step - 1 if 0 < step < self.last else None
        moved = family != self.families[at if point is None else point]
        if not step:
            text = (
                f"These are the labellings that {self.name} can give the points. Each point is shifted in "
                "turn."
            )
        elif point is None:
            text = (
                "Nothing can move now: switch any 1 off, and the result is in the family. So each row's 1s "
                f"form a shattered set, and no row has more than {self.dimension} of them."
            )
        elif not moved.any():
            text = (
                f"Nothing moves at {point_name(point)}: with its 1 made 0, each row is already in the family."
            )
        else:
            text = (
                f"{point_name(point)}'s 1 becomes 0 wherever that gives a labelling not yet in the family, "
                f"which is in {plural(int(moved.sum()), 'row')}. The family keeps its size and gains no "
                "shattered set."
            )
        state = {
            "labellings": self.count,
            "shattered_sets": len(self.sets[at]),
            "largest_shattered": int(np.bitwise_count(self.sets[at]).max()),
            "most_1s_in_a_row": int(np.bitwise_count(family).max()),
        }
        rows = [
            BitRow(labels_of(mask, self.size), lit=lit)
            for mask, lit in zip(family.tolist(), moved.tolist(), strict=True)
        ]
        key = "A row is a labelling." + (" The outlined rows have just changed." if moved.any() else "")
        return Moment(text, state, Bits(list(map(point_name, range(self.size))), rows, column=point, key=key))

    def progress(self, step: int) -> Panel:
        steps, ends = range(self.size + 1), [0, self.size]
        series = [
            Series("Sauer's bound", ends, [self.bound] * 2, "orange", "dashed"),
            Series("labellings", ends, [self.count] * 2, "green", "dotted"),
            *so_far("shattered sets", steps, [len(each) for each in self.sets], min(step, self.size) + 1),
        ]
        chart = Chart(Axis("points shifted", whole=True), Axis("count", whole=True), series)
        return Panel("Shattered sets", chart, "They never grow in number, and end up one for each labelling.")

    def detail(self, step: int) -> Panel:
        counts = np.bincount(np.bitwise_count(self.families[min(step, self.size)]), minlength=self.size + 1)
        room = [math.comb(self.size, i) * (i <= self.dimension) for i in range(self.size + 1)]
        chart = Chart(
            Axis("1s in the row", whole=True),
            Axis("rows", whole=True),
            [Series("Sauer's terms", range(self.size + 1), room, "orange", "none", "diamond")],
            bars=[Bars("now", np.arange(self.size + 2) - 0.5, counts)],
        )
        note = "Shifting moves the rows left, until each bar is under its term."
        return Panel("Rows by their 1s", chart, note)


def run(task: RunInputs) -> Job[Run]:
    analysis, size = (yield from analyse(task.points, task.hypothesis_class)), len(task.points)
    families = [analysis.labellings.masks("realised")]
    if not len(families[0]):
        raise Refusal(
            f"{task.hypothesis_class.name} gives these points no labelling, so there is none to shift"
        )
    sets = [shattered_sets(families[0], size)]
    for point in range(size):
        families.append(shifted(families[-1], point))
        sets.append(shattered_sets(families[-1], size))
        yield Progress(1)
    return ShiftingRun(task, families, sets, analysis.undecided)


ALGORITHM = Algorithm(
    "shifting", "Sauer's lemma by shifting", 7, "labellings", run, max_points=12, example=two_sides(6)
)
