"""Obstructions with any number of inputs: a weighted sum of the 1s that equals a weighted sum of the 0s."""

from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from vcexplorer.classes.protocol import Reason
from vcexplorer.core.numbers import rounded, said
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.points import PointSet, boundary_name, mask_within
from vcexplorer.geometry.radon import dependency

_SHAPES = {2: "segment", 3: "triangle", 4: "tetrahedron"}
_DIGITS = 5000  # more than any exact sum here has
_TOO_LONG = 100_000  # whole weights that add up to this much are shown as rounded shares


def shape(corners: Sequence[int]) -> str:
    """As in "the triangle ABC"."""
    dash = "–" if max(corners) >= 26 else ""  # past Z, a name is more than one letter
    return f"the {_SHAPES.get(len(corners), 'simplex')} {dash.join(map(point_name, corners))}"


class Dependency(NamedTuple):
    """Whole weights, by point, with Σ weight·point = 0. They are positive on 1s and negative on 0s."""

    points: PointSet
    weights: dict[int, int]

    @classmethod
    def of(
        cls, points: PointSet, mask: int, obstruction: Sequence[int], *, bias: bool = True
    ) -> "Dependency":
        ones = mask_within(mask, obstruction)
        weights = dependency([points.lattice[i] for i in obstruction], ones, bias=bias)
        return cls(points, dict(zip(obstruction, weights, strict=True)))

    def side(self, label: int) -> list[int]:
        return [i for i, weight in self.weights.items() if (weight > 0) == label]

    @property
    def divisor(self) -> int:
        """What the weights are divided by to be shown: 1, unless they are too long to check by hand."""
        total = max(sum(abs(self.weights[i]) for i in self.side(label)) for label in (0, 1))
        return total if total >= _TOO_LONG else 1

    def _shown(self, value: Decimal | int) -> str:
        if self.divisor > 1:
            return rounded(Fraction(value) / self.divisor, figures=4, longest=1e9).replace(",", "")
        with localcontext(prec=_DIGITS):
            return said(Decimal(value).normalize() + 0)

    def _terms(self, label: int) -> str:
        sizes = ((self._shown(abs(self.weights[i])), point_name(i)) for i in self.side(label))
        terms = (name if size == "1" else f"{size}{'·' if '×' in size else ''}{name}" for size, name in sizes)
        return " + ".join(terms) or "0"

    def total(self, label: int, value: Callable[[tuple[Decimal, ...]], Decimal | int]) -> str:
        """One side's weighted sum of a value that each point has."""
        with localcontext(prec=_DIGITS):
            terms = (abs(self.weights[i]) * value(self.points.coordinates[i]) for i in self.side(label))
            return self._shown(sum(terms, Decimal(0)))

    @property
    def equation(self) -> str:
        """As in "A + C = B + D: both sides come to (1, 1, 0)", with the 1s on the left."""
        place = ", ".join(self.total(1, itemgetter(axis)) for axis in range(self.points.inputs))
        place = f"({place})" if self.points.inputs > 1 else place
        note = ", with the numbers rounded here" if self.divisor > 1 else ""
        return f"{self._terms(1)} = {self._terms(0)}{note}: both sides come to {place}"

    @property
    def meeting(self) -> str:
        """Where the two groups' hulls meet, in words."""
        few, many = sorted((self.side(1), self.side(0)), key=len)
        if len(few) > 1:
            return f"{shape(few)} {'passes through' if len(few) < len(many) else 'crosses'} {shape(many)}"
        where = f"between {point_names(many)}" if len(many) == 2 else f"inside {shape(many)}"
        return f"{point_name(few[0])} lies {where}"

    def reason(self, text: str, advice: str) -> Reason:
        hulls = [side for side in (self.side(1), self.side(0)) if side]
        return Reason(tuple(self.weights), text, advice, hulls=hulls, weights=tuple(self.weights.values()))


def balanced(points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
    """Why no hyperplane separates a minimal set of three or more points."""
    found = Dependency.of(points, mask, obstruction)
    count = found.total(1, lambda point: 1)
    return found.reason(
        f"{found.equation}, and the weights on each side add up to {count}. So {found.meeting}. The sum "
        "w·x + b has the same total over both sides, but it would have to be at least 0 at the 1s on the "
        f"left and below 0 at the 0s on the right. No {boundary_name(points.inputs)} can do that.",
        "Move one of the marked points, or flip its label.",
    )
