"""Which sliders and handles each class has, and those of the classes that are no rules."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count, pairwise, takewhile

from vcexplorer.classes.bits.witnesses import Conjunction, Parity
from vcexplorer.classes.common.tightest_fit import Empty
from vcexplorer.classes.convex.convex import tight_hull
from vcexplorer.classes.margins.witnesses import BrokenLine, LineWithBand, PolynomialGraph
from vcexplorer.classes.neighbours.witnesses import Prototypes
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.polynomials.witnesses import powers_up_to
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.rules.library import operand_names
from vcexplorer.classes.rules.rule import read_rule
from vcexplorer.classes.rules.rule_class import RuleClass
from vcexplorer.classes.rules.table_class import TableClass, TableRow
from vcexplorer.classes.sines.witnesses import Wave
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import in_full
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, axis_names, mask_of, members
from vcexplorer.shattering.by_hand import Controls, Handle, Values, extent, part_way, slider
from vcexplorer.shattering.rule_controls import DiscControls, PolygonControls, RuleControls


class _Numbers(Controls):
    """A few sliders. Each keeps to its own range if it has one, and otherwise follows the view."""

    def __init__(self, formula: str, make: Callable[..., Witness], **starts: int | Number) -> None:
        self.meaning, self._make, self._starts = formula, make, starts

    def start(self, box: Box, size: int) -> dict[str, Decimal]:
        return {name: Decimal(n.default if isinstance(n, Number) else n) for name, n in self._starts.items()}

    def sliders(self, values: Values, box: Box) -> Sequence[Number]:
        reach = extent(box)
        return [
            n if isinstance(n, Number) else slider(name, -reach, reach) for name, n in self._starts.items()
        ]

    def witness(self, values: Values, points: PointSet) -> Witness:
        return self._make(points, *(values[name] for name in self._starts))


class _Places(Controls):
    """Places to drag, (x1, y1), (x2, y2) and so on. At first there is one for each point, up to eight."""

    def start(self, box: Box, size: int) -> dict[str, Decimal]:
        size = min(max(size, 3), 8)
        shares = (self._first_place(i / size) for i in range(size))
        return {
            f"{name}{i}": part_way(box, axis, place[axis])
            for i, place in enumerate(shares, 1)
            for axis, name in enumerate("xy")
        }

    def _first_place(self, share: float) -> tuple[float, float]:
        return 0.5 + 0.18 * math.sin(math.tau * share), 0.5 + 0.18 * math.cos(math.tau * share)

    def _names(self, values: Values) -> list[tuple[str, str]]:
        return list(takewhile(lambda pair: {*pair} <= {*values}, ((f"x{i}", f"y{i}") for i in count(1))))

    def _places(self, values: Values) -> list[tuple[Decimal, Decimal]]:
        return [(values[x], values[y]) for x, y in self._names(values)]

    def sliders(self, values: Values, box: Box) -> Sequence[Number]:
        pairs = self._names(values)
        return [slider(name, box[i], box[i + 2]) for pair in pairs for i, name in enumerate(pair)]

    def handles(self, values: Values, box: Box) -> Sequence[Handle]:
        return [Handle(float(values[x]), float(values[y]), (x,), (y,)) for x, y in self._names(values)]


class _Corners(_Places):
    meaning = "Label 1 in the smallest convex set that holds the handles"

    def witness(self, values: Values, points: PointSet) -> Witness:
        places = PointSet(self._places(values))
        return tight_hull(places, members(places.everything))


class _Sites(_Places):
    meaning = "The handles are stored points, labelled 1 and 0 in turn"

    def start(self, box: Box, size: int) -> dict[str, Decimal]:
        return super().start(box, 2 * size)

    def witness(self, values: Values, points: PointSet) -> Witness:
        places = self._places(values)
        sites = list(dict.fromkeys(places))
        return Prototypes(PointSet(sites), mask_of({sites.index(place) for place in places[::2]}))


class _Knots(_Places):
    meaning = "Label 1 under the line through the handles"

    def __init__(self, allowed: Decimal, gamma: Decimal) -> None:
        self._allowed, self._gamma = allowed, gamma

    def _first_place(self, share: float) -> tuple[float, float]:
        return 0.2 + 0.8 * share, 0.5

    def witness(self, values: Values, points: PointSet) -> BrokenLine:
        return BrokenLine(self._knots(values), self._gamma)

    def _knots(self, values: Values) -> tuple[tuple[Decimal, Decimal], ...]:
        return tuple(sorted(dict(self._places(values)).items()))

    def objection(self, values: Values) -> str:
        variation = sum(abs(Fraction(a) - Fraction(b)) for (_, a), (_, b) in pairwise(self._knots(values)))
        too_much = variation > Fraction(self._allowed)
        return f"The line may rise and fall by at most {in_full(self._allowed)} in all." if too_much else ""


def _on_bits(family: str, inputs: int) -> Controls:
    """A small whole number for each input."""
    names = axis_names(inputs, plain=True)
    if family == "parity":
        formula = "Label 1 where the inputs that are set to 1 here add up to an odd number"
        switches = {name: Number(name, name, low=0, high=1) for name in names}
        return _Numbers(
            formula, lambda _, *on: Parity(inputs, tuple(i for i in range(inputs) if on[i])), **switches
        )

    def conjunction(_: PointSet, *tests: Decimal) -> Witness:
        literals = tuple((axis, int(test > 0)) for axis, test in enumerate(tests) if test)
        return Empty() if 2 in tests else Conjunction(inputs, literals)

    formula = (
        "For each input: −1 requires a 0, 1 requires a 1, 0 requires nothing, and 2 requires both at once"
    )
    return _Numbers(formula, conjunction, **{name: Number(name, name, low=-1, high=2) for name in names})


def _as_rule(chosen: HypothesisClass) -> str:
    """A class on the line or in the plane, with the names that a book would give its parameters."""
    numbers = range(1, int(chosen.value) + 1)
    match chosen.family:
        case "ray":
            return "x >= t"
        case "stump":
            return "either(x >= t, x <= t, y >= t, y <= t)"
        case "intervals":
            return " or ".join(f"a{i} <= x <= b{i}" for i in numbers) if numbers[1:] else "a <= x <= b"
        case "rectangle":
            return "a <= x <= b and c <= y <= d"
        case "polynomial":
            powers = enumerate(reversed(powers_up_to(len(numbers))))
            return " + ".join("*".join([f"c{k}", *"x" * i, *"y" * j]) for k, (i, j) in powers) + " >= 0"
    return ""


def _in_the_plane(chosen: HypothesisClass) -> Controls | None:
    gamma = chosen.gamma
    match chosen.family:
        case "disc":
            return DiscControls(read_rule("(x - a)^2 + (y - b)^2 <= r^2"))
        case "polygon":
            sides = (f"a{i}*x + b{i}*y + c{i} >= 0" for i in range(1, int(chosen.value) + 1))
            return PolygonControls(read_rule(" and ".join(sides)))
        case "convex":
            return _Corners()
        case "nearest":
            return _Sites()
        case "variation":
            return _Knots(Decimal(chosen.value), gamma)
        case "sine":
            k = Number("k", "k", default=Decimal("0.5"), low=Decimal("1e-20"), high=1e20, span=(0.01, 2))
            return _Numbers("Label 1 where sin(kπx) ≥ 0", lambda _, k: Wave(Fraction(k)), k=k)
        case "margin":
            formula = "Label 1 where ax + by + c ≥ 0, with no point in the band"
            return _Numbers(formula, lambda _, *line: LineWithBand(Unit(*line), gamma), a=1, b=2, c=0)
        case "fat-polynomial":
            powers = range(int(chosen.value), -1, -1)
            terms = " + ".join(f"c{power}{['', '·x', '·x²', '·x³'][power]}" for power in powers)
            starts = {f"c{power}": int(power == 1) for power in powers}
            return _Numbers(
                f"Label 1 under {terms}", lambda _, *c: PolynomialGraph(Decimal(0), c, gamma), **starts
            )
    return RuleControls(read_rule(text)) if (text := _as_rule(chosen)) else None


@lru_cache(maxsize=32)
def controls_of(chosen: HypothesisClass, inputs: int) -> Controls:
    """The controls of a class on points with so many coordinates, or a Refusal if it has none."""
    if isinstance(chosen, RuleClass):
        return RuleControls(chosen.rule_for(inputs))
    if isinstance(chosen, TableClass):
        table = chosen.table
        row = Number("row", "row", default=1, low=1, high=len(table.rows))
        return _Numbers("One row of the table", lambda at, row: TableRow(table, int(row) - 1, at), row=row)
    if chosen.family in ("conjunction", "parity"):
        return _on_bits(chosen.family, inputs)
    if (inputs == 2 or chosen.inputs == 1) and (found := _in_the_plane(chosen)):
        return found
    if chosen.family in operand_names():
        return RuleControls(read_rule(chosen.id, inputs))
    raise Refusal(f"{chosen.name} has no parameters that can be set by hand")
