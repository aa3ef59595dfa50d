"""A two-layer net of threshold units."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from vcexplorer.classes.perceptrons.witnesses import Unit, Weight, exact_sum
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import subscript, weighted_sum
from vcexplorer.core.polygons import Box, Line, cells, split
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.families import family_of, flags_of
from vcexplorer.geometry.points import PointSet


def net_picture(box: Box, lines: Sequence[Line], output: Sequence[int]) -> Figure:
    sums = [output[-1]]
    for weight in output[:-1]:
        sums += [total + weight for total in sums]
    return hypothesis_figure(
        regions=[polygon for code, polygon in cells(box, lines) if sums[code] >= 0],
        boundaries=[split(box.corners, line)[2] for line in lines],
    )


@dataclass(frozen=True)
class Network(Witness):
    """Hidden units with outputs 0 and 1, and an output unit with weights (v1, …, vk, b)."""

    hidden: tuple[Unit, ...]
    output: tuple[Weight, ...]

    @property
    def input_counts(self) -> Sequence[int]:
        return self.hidden[0].input_counts

    @property
    def names(self) -> list[str]:
        return [f"h{subscript(number)}" for number in range(1, len(self.hidden) + 1)]

    def bits(self, points: PointSet) -> list[tuple[int, ...]]:
        """For each point, what the hidden units output."""
        masks = [unit.labelling(points) for unit in self.hidden]
        return [tuple(mask >> i & 1 for mask in masks) for i in range(len(points))]

    def sum_at(self, bits: Sequence[int]) -> Decimal:
        return exact_sum(self.output, bits)

    def labelling(self, points: PointSet) -> int:
        *weights, b = in_integers(self.output)
        outputs = np.array([flags_of(unit.labelling(points), len(points)) for unit in self.hidden])
        return family_of(np.array(weights, dtype=object) @ outputs >= -b)

    def picture(self, box: Box) -> Figure:
        if max(self.input_counts) > 2:
            return hypothesis_figure()
        return net_picture(box, [unit.line for unit in self.hidden], in_integers(self.output))

    def to_json(self) -> dict[str, Any]:
        return {"hidden": [list(unit.weights) for unit in self.hidden], "output": list(self.output)}

    def describe(self) -> str:
        units = (f"{name} = {unit.describe()}" for name, unit in zip(self.names, self.hidden, strict=True))
        return f"1 where {weighted_sum(self.output, self.names)} ≥ 0; {'; '.join(units)}"
