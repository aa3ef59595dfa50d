"""Points in order along one axis."""

from decimal import Decimal
from functools import cached_property, lru_cache

import numpy as np

from vcexplorer.geometry.decimals import decimal_between
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import MAX_INPUTS, PointSet


class AxisOrder:
    """Each point's rank along an axis, counted from 0. Points with the same coordinate share a rank.

    A threshold can only fall in a gap: gap k lies just before rank k, and the last gap is past every point.
    """

    def __init__(self, points: PointSet, axis: int) -> None:
        self._scale = points.scale
        self._values = sorted({point[axis] for point in points.lattice})
        number = {value: rank for rank, value in enumerate(self._values)}
        self.ranks = [number[point[axis]] for point in points.lattice]
        self._places: dict[int, Decimal] = {}

    def __len__(self) -> int:
        return len(self._values)

    @cached_property
    def beyond(self) -> list[int]:
        """For each gap, the mask of the points past it."""
        masks = [0] * (len(self) + 1)
        for i, rank in enumerate(self.ranks):
            masks[rank] |= 1 << i
        for rank in reversed(range(len(self))):
            masks[rank] |= masks[rank + 1]
        return masks

    def place(self, gap: int) -> Decimal:
        """A short decimal well inside a gap."""
        if gap not in self._places:
            first, last = self._values[0], self._values[-1]
            span = last - first or 4 * self._scale
            low = 4 * self._values[gap - 1] if gap else 4 * first - span
            high = 4 * self._values[gap] if gap < len(self) else 4 * last + span
            self._places[gap] = decimal_between(low, high, 4 * self._scale)
        return self._places[gap]

    def gains(self, mask: int) -> np.ndarray:
        """For each gap, how many more 1s than 0s lie before it."""
        signs = np.where(flags_of(mask, len(self.ranks)), 1, -1)
        return np.concatenate([[0], np.bincount(self.ranks, signs).cumsum()]).astype(int)


@lru_cache(maxsize=2 * MAX_INPUTS)
def axis_order(points: PointSet, axis: int = 0) -> AxisOrder:
    return AxisOrder(points, axis)
