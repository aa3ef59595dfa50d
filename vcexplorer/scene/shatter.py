"""The Shatter workspace's part of the scene."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, field

from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.geometry.order_types import MAX_ARRANGED
from vcexplorer.geometry.points import coordinate
from vcexplorer.scene.section import Section


class Attempt(Section, frozen=True):
    """The user's own hypothesis: the weights of threshold units, or else a class's parameters by name."""

    units: Annotated[tuple[tuple[Decimal, ...], ...], Meta(max_length=8)] = ()  # each is (w1, …, wd, b)
    output: tuple[Decimal, ...] = ()  # for a net, (v1, …, vk, b)
    parameters: dict[str, Decimal] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if bool(self.units) == bool(self.parameters):
            raise Refusal("an attempt needs either units or parameters")
        if len(self.output) != len(self.units) + 1 and (self.output or len(self.units) > 1):
            raise Refusal("the output unit needs a weight for each hidden unit, and a bias")
        for numbers in (*self.units, self.output, self.parameters.values()):
            for number in numbers:
                coordinate(number)

    @classmethod
    def of(cls, witness: Witness) -> "Attempt":
        assert isinstance(witness, Unit | Network)
        units, output = ((witness,), ()) if isinstance(witness, Unit) else (witness.hidden, witness.output)
        return cls(
            units=tuple(tuple(map(Decimal, unit.weights)) for unit in units),
            output=tuple(map(Decimal, output)),
        )

    @property
    def witness(self) -> Unit | Network:
        units = tuple(Unit(*weights) for weights in self.units)
        return Network(units, self.output) if self.output else units[0]


class ShatterSection(Section, frozen=True):
    attempt: Attempt | None = None  # set while the user is trying a labelling by hand
    compare: str = ""  # the id of a second class, to set beside the scene's own
    overlay: bool = False  # the plane shows where the selected point should go
    # Every arrangement of this many points is shown in place of the labellings, unless it is 0.
    arrangements: Annotated[int, Meta(ge=0, le=MAX_ARRANGED)] = 0
    cube: bool = False  # points at the corners of a Boolean cube are drawn as one

    def __post_init__(self) -> None:
        if self.compare:
            parse_class(self.compare)

    @property
    def rival(self) -> HypothesisClass | None:
        return parse_class(self.compare) if self.compare else None
