"""Hypotheses that compare coordinates with thresholds: rays, intervals, stumps and rectangles."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from vcexplorer.classes.perceptrons.witnesses import line_picture
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import said
from vcexplorer.core.polygons import Box, Path
from vcexplorer.core.words import listed
from vcexplorer.geometry.points import PointSet, axis_names, mask_of


def stripe(box: Box, start: float, end: float) -> Path:
    return box._replace(left=start, right=end).corners


@dataclass(frozen=True)
class Stump(Witness):
    """1 where the coordinate on an axis, 0 for x, is at least the threshold, or if not `rising`, at most."""

    threshold: Decimal
    axis: int = 0
    rising: bool = True
    inputs: int = 2

    @property
    def input_counts(self) -> Sequence[int]:
        return (self.inputs,)

    def labelling(self, points: PointSet) -> int:
        passes = self.threshold.__le__ if self.rising else self.threshold.__ge__
        return mask_of(i for i, point in enumerate(points.coordinates) if passes(point[self.axis]))

    def picture(self, box: Box) -> Figure:
        sign = 1.0 if self.rising else -1.0
        line = sign * (1 - self.axis), sign * self.axis, -sign * float(self.threshold)
        return line_picture(box, line) if self.inputs <= 2 else hypothesis_figure()

    def to_json(self) -> dict[str, Any]:
        axis = axis_names(self.inputs, plain=True)[self.axis]
        return {"axis": axis, "side": ">=" if self.rising else "<=", "threshold": self.threshold}

    def describe(self) -> str:
        name = axis_names(self.inputs)[self.axis]
        return f"1 where {name} {'≥' if self.rising else '≤'} {said(self.threshold)}"


class Ray(Stump):
    input_counts = (1, 2)

    def to_json(self) -> dict[str, Any]:
        return {"threshold": self.threshold}


@dataclass(frozen=True)
class Intervals(Witness):
    """1 where x lies in one of some closed intervals."""

    ends: tuple[tuple[Decimal, Decimal], ...]
    input_counts = (1, 2)

    def labelling(self, points: PointSet) -> int:
        return mask_of(
            i for i, (x, *_) in enumerate(points.coordinates) if any(a <= x <= b for a, b in self.ends)
        )

    def picture(self, box: Box) -> Figure:
        ends = [(float(start), float(end)) for start, end in self.ends]
        return hypothesis_figure(
            [stripe(box, *pair) for pair in ends],
            [[(x, box.bottom), (x, box.top)] for pair in ends for x in pair],
        )

    def to_json(self) -> dict[str, Any]:
        return {"intervals": [list(pair) for pair in self.ends]}

    def describe(self) -> str:
        ranges = " or ".join(f"{said(start)} ≤ x ≤ {said(end)}" for start, end in self.ends)
        return f"1 where {ranges}" if ranges else "0 everywhere: no interval"


@dataclass(frozen=True, init=False)
class Rectangle(Witness):
    """A closed box. Make one from the two ends of each side, as in `Rectangle(left, right, bottom, top)`."""

    sides: tuple[tuple[Decimal, Decimal], ...]

    def __init__(self, *ends: Decimal) -> None:
        object.__setattr__(self, "sides", tuple(zip(ends[::2], ends[1::2], strict=True)))

    @property
    def input_counts(self) -> Sequence[int]:
        return (len(self.sides),)

    def labelling(self, points: PointSet) -> int:
        inside, places = list(range(len(points))), points.coordinates
        for axis, (low, high) in enumerate(self.sides):
            inside = [i for i in inside if low <= places[i][axis] <= high]
        return mask_of(inside)

    def picture(self, box: Box) -> Figure:
        if len(self.sides) != 2:
            return Intervals(self.sides if len(self.sides) == 1 else ()).picture(box)
        (left, right), (bottom, top) = self.sides
        ring = Box(*map(float, (left, bottom, right, top))).corners
        return hypothesis_figure([ring], [[*ring, ring[0]]])

    def to_json(self) -> dict[str, Any]:
        return dict(zip(axis_names(len(self.sides), plain=True), map(list, self.sides), strict=True))

    def describe(self) -> str:
        named = zip(axis_names(len(self.sides)), self.sides, strict=True)
        return f"1 where {listed(f'{said(low)} ≤ {name} ≤ {said(high)}' for name, (low, high) in named)}"
