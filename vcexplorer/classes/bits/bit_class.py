"""What the classes on points of 0s and 1s share."""

from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import said
from vcexplorer.core.words import point_name
from vcexplorer.geometry.points import ANY_INPUTS, PointSet, mask_of


def columns(points: PointSet) -> list[int]:
    """For each input, the mask of the points at which it is 1. Any value but 0 and 1 is refused."""
    for i, point in enumerate(points.coordinates):
        for value in point:
            if value not in (0, 1):
                raise Refusal(
                    f"conjunctions and parities read only 0s and 1s, and {point_name(i)} has the coordinate "
                    f"{said(value)}; use corners of the Boolean cube, or choose another class"
                )
    return [mask_of(i for i, bit in enumerate(bits) if bit) for bits in zip(*points.lattice, strict=True)]


class BitClass(ShippedClass):
    on_bits = True
    input_counts = ANY_INPUTS
    max_listed_to_fit = 20

    def check_points(self, points: PointSet) -> None:
        columns(points)
