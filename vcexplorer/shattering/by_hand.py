"""Setting a hypothesis by hand: the sliders and handles of each class, and the hypothesis that they give.

A class of threshold units has lines to drag instead, which its `blank` provides.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import listed
from vcexplorer.geometry.points import PointSet, shortest_decimal

Values: TypeAlias = Mapping[str, Decimal]
_FAR = Decimal("1e40")


class Handle(NamedTuple):
    """A place to drag. Its moves are added to the parameters in `across` and `up`."""

    x: float
    y: float
    across: tuple[str, ...] = ()
    up: tuple[str, ...] = ()


class Controls(ABC):
    """What the user can set in one class. A hypothesis is a decimal for each parameter, by name."""

    meaning = ""  # what the sliders' names stand for, if that is the same for all values

    @abstractmethod
    def start(self, box: Box, size: int) -> dict[str, Decimal]:
        """A first hypothesis that shows well in a box with so many points."""

    @abstractmethod
    def sliders(self, values: Values, box: Box) -> Sequence[Number]:
        """The parameters that matter now. Each one's `span` is the range of its slider."""

    @abstractmethod
    def witness(self, values: Values, points: PointSet) -> Witness: ...

    def handles(self, values: Values, box: Box) -> Sequence[Handle]:
        return ()

    def objection(self, values: Values) -> str:
        """Why these values give no hypothesis of the class, if they do not."""
        return ""

    def formula(self, values: Values) -> str:
        return self.meaning

    def check(self, values: Values, box: Box) -> None:
        """Refuse values that no slider could have given, as a file's may be."""
        if missing := [name for name in self.start(box, 0) if name not in values]:
            raise Refusal(f"the attempt needs a value for {listed(missing)}")
        for each in self.sliders(values, box):
            each.checked(values[each.id])


def slider(name: str, low: float, high: float, least: Decimal = -_FAR, label: str = "") -> Number:
    """A slider from `low` to `high`, beside a field that takes any number from `least` on."""
    ends = [float(shortest_decimal(end, (high - low) / 20)) for end in (low, high)]
    span = max(ends[0], float(least)), ends[1]
    return Number(name, label or name, default=Decimal(0), low=least, high=_FAR, span=span)


def part_way(box: Box, axis: int, share: float) -> Decimal:
    """A short number about so far across the box or, on axis 1, up it."""
    low, high = box[axis], box[axis + 2]
    return shortest_decimal(low + share * (high - low), (high - low) / 40)


def extent(box: Box) -> float:
    """A range wide enough for a parameter whose meaning is not known."""
    return math.ceil(1.5 * max(2, *map(abs, box)))
