"""Points with exact decimal coordinates, and subsets of them as bit masks (bit i is point i)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import in_full, rounded, subscript
from vcexplorer.core.typed import MAX_DIGITS, exact_number
from vcexplorer.core.words import plural, quoted

# A point has at most this many coordinates, which a hypothesis takes as its inputs.
MAX_INPUTS = 10

ANY_INPUTS = range(1, MAX_INPUTS + 1)

Lattice: TypeAlias = tuple[int, ...]


@cache
def axis_names(inputs: int, *, plain: bool = False) -> Sequence[str]:
    """x, y and z, or beyond three inputs x₁, x₂ and so on. The plain names, for files, are x1, x2, …"""
    numbers = range(1, inputs + 1)
    return [*"xyz"[:inputs]] if inputs <= 3 else [f"x{n if plain else subscript(n)}" for n in numbers]


def boundary_name(inputs: int) -> str:
    """What the places with w·x + b = 0 are called."""
    return {1: "threshold", 2: "line", 3: "plane"}.get(inputs, "hyperplane")


def coordinate(value: object) -> Decimal:
    """The decimal as written. A float means its shortest decimal."""
    if isinstance(value, Decimal):  # by far the commonest case, and the tests below are slow
        return exact_number(value)
    if isinstance(value, np.ndarray) and value is np.ma.masked:  # `np.ma` loads when it is first named
        raise Refusal("a value is masked; leave that point out, or fill it in")
    if isinstance(value, Fraction) or (isinstance(value, int) and abs(value) >= 10**1000):
        value = _finite_decimal(Fraction(value))
    return exact_number(value)


def _finite_decimal(fraction: Fraction) -> Decimal:
    if abs(fraction) >= 10**MAX_DIGITS:
        raise Refusal(f"a number is too large: the limit is 1e{MAX_DIGITS}")
    for places in range(MAX_DIGITS + 1):
        if 10**places % fraction.denominator == 0:
            return Decimal(f"{fraction * 10**places}e-{places}")
    raise Refusal(
        f"a fraction near {rounded(fraction)} has no exact decimal of up to {MAX_DIGITS} places; "
        "round it, or multiply all the coordinates by their common denominator"
    )


def _refuse_labels(frame: Any) -> None:
    """A data frame's column of labels would pass for one more input."""
    names = [str(name) for name in getattr(frame, "column_names", getattr(frame, "columns", ()))]
    plain = [name.strip().lower() for name in names]
    for name, word in zip(names, plain, strict=True):
        if word in ("label", "labels", "class", "target") or (word == "y" and "x1" in plain):
            raise Refusal(f"the column {quoted(name)} holds labels; give only the columns that are inputs")


def _rows(points: Any) -> Iterable[Any]:
    """The rows of an array or a data frame, each value in its own type.

    A frame made into one array would widen a float32 column, and its 0.1 would become 0.10000000149.
    """
    if hasattr(points, "iloc") and points.ndim == 2:  # pandas
        return zip(*(np.asarray(column) for _, column in points.items()), strict=True)
    if hasattr(points, "iter_columns") or hasattr(points, "itercolumns"):  # Polars, Arrow
        columns = points.iter_columns() if hasattr(points, "iter_columns") else points.itercolumns()
        return zip(*map(np.asarray, columns), strict=True)
    return np.asarray(points) if hasattr(points, "__array__") and not np.ma.isMaskedArray(points) else points


def shortest_decimal(value: float, tolerance: float) -> Decimal:
    """The decimal with the fewest digits within `tolerance` of a value."""
    exponent = math.floor(math.log10(max(abs(value), tolerance))) + 1
    while abs((units := round(value / 10.0**exponent)) * 10.0**exponent - value) > tolerance:
        exponent -= 1
    return Decimal(units * 10**exponent if exponent >= 0 else f"{units}e{exponent}") if units else Decimal(0)


def members(mask: int) -> list[int]:
    """The indices of the points in a mask."""
    return [i for i, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def mask_of(indices: Iterable[int]) -> int:
    return sum(1 << i for i in indices)


def mask_within(mask: int, indices: Iterable[int]) -> int:
    """The labelling that a mask gives to the subset with these indices."""
    return mask_of(at for at, index in enumerate(indices) if mask >> index & 1)


def labels_of(mask: int, size: int) -> str:
    """A labelling as a string of 0 and 1, first point first."""
    return f"{mask:0{size}b}"[::-1] if size else ""


class PointSet:
    """An immutable list of points, each with `inputs` coordinates.

    `lattice` holds the coordinates times `scale`, which are integers. If `inputs` is not given, it is
    that of the first point, and a set with no points lies in the plane.
    """

    def __init__(self, coordinates: Iterable[tuple[Decimal, ...]], inputs: int | None = None) -> None:
        self.coordinates = tuple(coordinates)
        if inputs is None:
            inputs = len(self.coordinates[0]) if self.coordinates else 2
        if not 1 <= inputs <= MAX_INPUTS:
            raise Refusal(f"a point has from 1 to {MAX_INPUTS} coordinates, not {inputs}")
        self.inputs = inputs
        ratios = [v.as_integer_ratio() for point in self.coordinates if len(point) == inputs for v in point]
        if len(ratios) != inputs * len(self.coordinates):
            number, size = next((i, len(p)) for i, p in enumerate(self.coordinates, 1) if len(p) != inputs)
            raise Refusal(f"point {number} has {plural(size, 'coordinate')}, but each needs {inputs}")
        self.scale = math.lcm(*{below for _, below in ratios})
        whole = iter([above * (self.scale // below) for above, below in ratios])
        self._take(tuple(zip(*[whole] * inputs, strict=True)))

    def _take(self, lattice: tuple[Lattice, ...]) -> None:
        self.lattice, self.everything = lattice, (1 << len(lattice)) - 1
        self._key = self.inputs, self.scale, lattice
        self._hash = hash(self._key)

    def moved(self, index: int, place: tuple[Decimal, ...]) -> "PointSet":
        """With one point elsewhere. In a drag among thousands, the others are seldom worked out again."""
        one = PointSet([place], self.inputs)
        coordinates = (*self.coordinates[:index], place, *self.coordinates[index + 1 :])
        row = tuple(value * (self.scale // one.scale) for value in one.lattice[0])
        lattice = (*self.lattice[:index], row, *self.lattice[index + 1 :])
        if self.scale % one.scale or math.gcd(self.scale, *chain.from_iterable(lattice)) > 1:
            return PointSet(coordinates, self.inputs)  # the scale changes
        moved = object.__new__(PointSet)
        moved.coordinates, moved.inputs, moved.scale = coordinates, self.inputs, self.scale
        moved._take(lattice)
        moved.floats = np.concatenate([self.floats[:index], one.floats, self.floats[index + 1 :]])
        return moved

    @classmethod
    def of(cls, points: Any, inputs: int | None = 2) -> "PointSet":
        """Read a sequence of points, an array or a data frame.

        Each point needs `inputs` coordinates, so that code for the plane never gets points in space.
        If `inputs` is None, any number will do that is the same for every point.
        """
        if isinstance(points, PointSet):
            return points if inputs in (None, points.inputs) else cls(points.coordinates, inputs)
        if (
            isinstance(points, str | bytes | Mapping)
            or not isinstance(points, Iterable)
            or getattr(points, "ndim", 1) == 0
        ):
            raise Refusal("the points must be a sequence of (x, y) pairs, or of other rows of coordinates")
        _refuse_labels(points)
        coordinates = []
        for number, point in enumerate(_rows(points), 1):
            try:
                values = [] if isinstance(point, str | bytes | Mapping | set) else list(point)
            except TypeError:
                values = []
            if not values or (inputs == 2 and len(values) != 2):
                form = "an (x, y) pair" if inputs == 2 else "an (x, y) pair or other row of coordinates"
                raise Refusal(f"point {number} is not {form}: {quoted(point)}")
            try:
                coordinates.append(tuple(map(coordinate, values)))
            except Refusal as error:
                raise Refusal(f"point {number}: {error}") from None
        return cls(coordinates, inputs)

    @cached_property
    def floats(self) -> np.ndarray:
        """An array with a row for each point, for drawing and ranking. No verdict may rest on it."""
        values = [value / self.scale for point in self.lattice for value in point]
        return np.array(values).reshape(-1, self.inputs)

    def in_plane(self) -> "PointSet":
        """Points with one input, laid along the x axis of the plane. Any others stay as they are."""
        return PointSet([(x, Decimal(0)) for (x,) in self.coordinates]) if self.inputs == 1 else self

    def subset(self, indices: Iterable[int]) -> "PointSet":
        return PointSet((self.coordinates[i] for i in indices), self.inputs)

    def __len__(self) -> int:
        return len(self.lattice)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PointSet) and self._key == other._key

    def __repr__(self) -> str:
        points = (", ".join(map(in_full, point)) for point in self.coordinates)
        return f"PointSet([{', '.join(f'({point})' for point in points)}])"
