"""What the classes share in which a point is an input x and a level y for a function to clear."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import permutations

from vcexplorer.classes.common.reasons import by_label
from vcexplorer.classes.margins.margin_class import MarginClass
from vcexplorer.classes.protocol import Reason
from vcexplorer.core.numbers import said
from vcexplorer.core.polygons import Path
from vcexplorer.core.words import listed, point_name, point_names
from vcexplorer.geometry.decimals import as_decimal
from vcexplorer.geometry.points import PointSet


class LevelClass(MarginClass):
    @property
    def _with_margin(self) -> str:
        """The end of the class's name."""
        return f" with margin {said(self.gamma)}" if self.gamma else ""

    @property
    def dimension_name(self) -> str:
        return "fat(γ)" if self.gamma else "Pdim"

    @property
    def dimension_title(self) -> str:
        return "fat-shattering dimension" if self.gamma else "pseudo-dimension"


def height_asked(points: PointSet, mask: int, index: int, gamma: Decimal) -> Decimal:
    """The height that a function must reach at a 1, or get down to at a 0."""
    height = Fraction(points.coordinates[index][1]) + Fraction(gamma) * (1 if mask >> index & 1 else -1)
    return as_decimal(height)


@lru_cache(maxsize=4)
def clashes(points: PointSet, gamma: Decimal) -> list[tuple[int, int]]:
    """Pairs of bits, a 1 and a 0, for points with one input whose demands cannot both be met."""
    needed = max(2 * Fraction(gamma) * points.scale, Fraction(1))
    return [
        (1 << one, 1 << zero)
        for (one, (x, y)), (zero, (other_x, other_y)) in permutations(enumerate(points.lattice), 2)
        if x == other_x and other_y - y < needed
    ]


def sides_asked(mask: int, order: Sequence[int]) -> str:
    """As in "above A, below C and above B"."""
    return listed(f"{'above' if mask >> i & 1 else 'below'} {point_name(i)}" for i in order)


def stalks(points: PointSet, mask: int, order: Sequence[int], gamma: Decimal) -> list[Path]:
    """A zigzag through the heights to be reached, and a stalk to each from its point."""
    places = points.floats[list(order)].tolist()
    tips = [
        (x, y + float(gamma) * (1 if mask >> i & 1 else -1)) for i, (x, y) in zip(order, places, strict=True)
    ]
    return [tips, *([place, tip] for place, tip in zip(places, tips, strict=True) if gamma)]


def same_input_levels(points: PointSet, mask: int, obstruction: tuple[int, ...], gamma: Decimal) -> Reason:
    (one,), (zero,) = by_label(mask, obstruction)
    high, low = (said(height_asked(points, mask, i, gamma)) for i in (one, zero))
    return Reason(
        obstruction,
        f"{point_names(obstruction)} have the same input x. {point_name(one)} asks for f(x) ≥ {high} and "
        f"{point_name(zero)} for f(x) {'≤' if gamma else '<'} {low}, and no value is both.",
        f"Move {point_name(zero)} sideways, or well above {point_name(one)}.",
        stalks(points, mask, obstruction, gamma),
    )
