"""A table as a hypothesis class like any other. It knows the points by their order, not by their places."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from vcexplorer.classes.convex.witnesses import circle
from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.rules.tables import FiniteTable, read_table, shattering
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.jobs import Job, done, finish
from vcexplorer.core.numbers import grouped
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import listed, plural, point_name
from vcexplorer.geometry.points import ANY_INPUTS, PointSet, labels_of, members
from vcexplorer.theory.capacity import Capacity


def _too_many(table: FiniteTable, points: PointSet) -> Refusal:
    return Refusal(
        f"the table has a digit for {plural(table.size, 'point')}, and there are {grouped(len(points))}; "
        "remove some, widen the table, or choose another class"
    )


@dataclass(frozen=True)
class TableRow(Witness):
    table: FiniteTable
    index: int
    points: PointSet  # only to draw it

    def labelling(self, points: PointSet) -> int:
        if len(points) > self.table.size:
            raise _too_many(self.table, points)
        return self.table.rows[self.index] & points.everything

    def picture(self, box: Box) -> Figure:
        """A row says nothing of other places, so its region is a small patch at each 1."""
        if self.points.inputs != 2:
            return hypothesis_figure()
        places = [tuple(place) for place in self.points.floats.tolist()]
        gaps = [math.dist(*pair) for pair in combinations(set(places), 2)]
        radius = min([min(box.width, box.height) / 8, *(0.45 * gap for gap in gaps)])
        rings = [circle(x, y, radius) for x, y in {places[i] for i in members(self.labelling(self.points))}]
        return hypothesis_figure(rings, rings)

    def to_json(self) -> dict[str, Any]:
        return {"row": self.index + 1, "labels": labels_of(self.table.rows[self.index], self.table.size)}

    def describe(self) -> str:
        return "1 where row {row} of the table, {labels}, has a 1".format(**self.to_json())


class TableClass(HypothesisClass):
    title = "Your table"
    name = "this table"
    input_counts = ANY_INPUTS
    max_listed_to_fit = MAX_LISTED

    def __init__(self, text: str) -> None:
        self.table = read_table(text)
        self.id = self.table.text
        self.about = (
            f"A finite class: each of its {plural(len(self.table.rows), 'row')} gives a label to each of "
            f"{plural(self.table.size, 'point')}, in order."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableClass) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"TableClass({self.id!r})"

    @property
    def max_points(self) -> int:
        return self.table.size

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return done(self.table.labellings(len(points)))

    def witness(self, points: PointSet, mask: int) -> TableRow:
        return TableRow(self.table, [row & points.everything for row in self.table.rows].index(mask), points)

    def explain(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        wanted = listed(f"{mask >> i & 1} for {point_name(i)}" for i in obstruction)
        return Reason(obstruction, f"No row of the table has {wanted}.", "Flip one of the marked labels.")

    def search_dimension(self, inputs: int, *, endless: bool = False) -> Job[FoundDimension]:
        return (yield from shattering(self.table)).dimension

    def capacity(self, inputs: int = 2) -> Capacity:
        return self._capacity

    @cached_property
    def _capacity(self) -> Capacity:
        vc, counts, size = finish(self.search_dimension(2)), self.table.growth(), self.table.size
        if len(counts) == size:
            return Capacity(vc, exact_growth=lambda n: counts[min(n, size)], size=counts[size])
        return Capacity(vc, size=counts[size], exact=tuple(counts.items()))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        """Any sample that the table covers is small enough to be fitted without this."""
        raise _too_many(self.table, points)
