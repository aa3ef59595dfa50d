"""A threshold unit, which outputs 1 when its weighted sum is at least 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from operator import mul
from typing import Any, TypeAlias

from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import weighted_sum
from vcexplorer.core.polygons import Box, Line, Path, cells, split
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.points import Lattice, PointSet, axis_names, mask_of

Weight: TypeAlias = int | Decimal


def exact_sum(weights: Sequence[Weight], inputs: Sequence[Weight]) -> Decimal:
    with localcontext(prec=1000):  # more digits than any such sum has
        return sum((Decimal(w) * x for w, x in zip(weights, (*inputs, 1), strict=True)), Decimal(0))


def line_picture(box: Box, line: Line, guides: Sequence[Path] = ()) -> Figure:
    ones = [polygon for side, polygon in cells(box, [line]) if side]
    return hypothesis_figure(ones, [split(box.corners, line)[2]], guides)


def heights(lattice: Sequence[Lattice], direction: Sequence[int]) -> list[int]:
    """w·x for each point."""
    if len(direction) == 2:  # three times as quick, where it is asked for most
        w1, w2 = direction
        return [w1 * x + w2 * y for x, y in lattice]
    return [sum(map(mul, direction, point)) for point in lattice]


@dataclass(frozen=True, init=False)
class Unit(Witness):
    """1 where w·x + b ≥ 0. Make one as `Unit(w1, …, wd, b)`."""

    weights: tuple[Weight, ...]

    def __init__(self, *weights: Weight) -> None:
        object.__setattr__(self, "weights", weights)

    @property
    def input_counts(self) -> Sequence[int]:
        return (len(self.weights) - 1,)

    @property
    def w1(self) -> Weight:
        return self.weights[0]

    @property
    def w2(self) -> Weight:
        return self.weights[1] if len(self.weights) > 2 else 0

    @property
    def b(self) -> Weight:
        return self.weights[-1]

    @property
    def line(self) -> Line:
        """Where the boundary meets the plane of the first two inputs."""
        return float(self.w1), float(self.w2), float(self.b)

    def sum_at(self, *place: Decimal) -> Decimal:
        return exact_sum(self.weights, place)

    def labelling(self, points: PointSet) -> int:
        *direction, b = in_integers(self.weights)
        assert len(direction) == points.inputs
        least = -b * points.scale
        return mask_of(i for i, height in enumerate(heights(points.lattice, direction)) if height >= least)

    def picture(self, box: Box) -> Figure:
        return line_picture(box, self.line) if len(self.weights) <= 3 else hypothesis_figure()

    def to_json(self) -> dict[str, Any]:
        return {"weights": list(self.weights)}

    def describe(self) -> str:
        return f"1 where {weighted_sum(self.weights, axis_names(len(self.weights) - 1))} ≥ 0"
