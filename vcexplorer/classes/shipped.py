"""What the classes in the menu add to the protocol: a family, the numbers in an id, and known point sets."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache, reduce
from typing import ClassVar, Self

from vcexplorer.classes.common.reasons import coincident, same_input, twins
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.records import BestSet, records, with_records
from vcexplorer.core.numbers import in_full
from vcexplorer.core.parameters import Number
from vcexplorer.geometry.points import PointSet
from vcexplorer.theory.capacity import Capacity

GAMMA = Number("γ", default=Decimal("0.5"), low=0, high=Decimal("1e49"))


@dataclass(frozen=True)
class ShippedClass(HypothesisClass):
    """One class of a family, such as the nets with 2 hidden units. Its id is all that a file need hold."""

    value: int | Decimal = 0
    gamma: Decimal = GAMMA.default  # read only by a class with a margin

    order: ClassVar[int]  # its place in menus
    parameter: ClassVar[Number | None] = None

    @classmethod
    def parameters(cls) -> dict[str, Number]:
        """The numbers in the id, in order, by the field that holds each."""
        declared = {"value": cls.parameter, "gamma": GAMMA if cls.has_margin else None}
        return {name: parameter for name, parameter in declared.items() if parameter}

    @classmethod
    def default(cls) -> Self:
        return cls(cls.parameter.default if cls.parameter else 0)

    @property
    def whole_value(self) -> int:
        """The number in the id, for a family in which it counts something. Each calls it by its own name."""
        return int(self.value)

    def with_value(self, value: int | Decimal) -> Self:
        return replace(self, value=value)

    @cached_property
    def id(self) -> str:
        numbers = ",".join(in_full(getattr(self, name)) for name in self.parameters())
        return f"{self.family}:{numbers}" if numbers else self.family

    @property
    def best_sets(self) -> Sequence[BestSet]:
        return records(self.id)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return twins(points, mask, 1 if self.inputs == 1 else None)

    def explain(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        """Two points that are one input to the class get the same explanation in every class."""
        read = 1 if self.inputs == 1 else None
        if len(obstruction) == 2 and len({points.lattice[i][:read] for i in obstruction}) == 1:
            return same_input(points, obstruction) if self.inputs == 1 else coincident(obstruction)
        return self.reason(points, mask, obstruction)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        """The explanation of any other obstruction."""
        return super().explain(points, mask, obstruction)

    @abstractmethod
    def known_capacity(self, inputs: int) -> Capacity:
        """What theory says of the growth function and VC dimension. A one-input class ignores `inputs`."""

    def subclasses(self) -> Iterable[HypothesisClass]:
        """The next smaller classes. This one can give any points every labelling that they can."""
        return ()

    def capacity(self, inputs: int = 2) -> Capacity:
        """What theory says, tightened by its growth bound, the best point sets known and smaller classes."""
        return _capacity(self, inputs)


@lru_cache(maxsize=256)
def _capacity(chosen: ShippedClass, inputs: int) -> Capacity:
    capacity = with_records(chosen.known_capacity(inputs), chosen.id, inputs)
    if capacity.exact_growth:
        return capacity
    # Point sets are searched for in the plane alone, and any larger space holds a plane.
    smaller = [chosen.capacity(2)] if inputs > 2 else [each.capacity(inputs) for each in chosen.subclasses()]
    return reduce(Capacity.containing, smaller, capacity).capped()
