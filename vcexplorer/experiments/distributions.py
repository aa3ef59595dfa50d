"""Distributions in the plane that are uniform on a few boxes, so that every probability is an exact area."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from vcexplorer.core.figures import Area
from vcexplorer.core.parameters import Menu
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.areas import UNIT_SQUARE, sides, trapezoids

# Which of each run's points (x, y) are in a region.
Region: TypeAlias = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Boxes:
    """Choose a box with equal chances, then a point in it uniformly. Boxes may overlap."""

    boxes: tuple[Box, ...]

    def sample(self, uniform: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Points from two arrays of uniform numbers."""
        if self.boxes == (UNIT_SQUARE,):
            return uniform[0], uniform[1]
        across, which = np.modf(uniform[0] * len(self.boxes))
        left, bottom, right, top = np.array(self.boxes).T[:, which.astype(int)]
        return left + across * (right - left), bottom + uniform[1] * (top - bottom)

    def mass(self, lines: np.ndarray, region: Region) -> np.ndarray:
        """The probability of a region whose boundary in each run lies on that run's lines."""
        total = np.zeros(len(lines))
        for box in self.boxes:
            x, y, area = trapezoids(lines, box)
            total += (area * region(x, y)).sum(axis=1) / (box.width * box.height)
        return total / len(self.boxes)

    def disagreement(self, lines: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The probability that each run's line and its target give different labels."""
        both = np.stack(np.broadcast_arrays(lines, targets), axis=1)
        return self.mass(both, lambda x, y: sides(lines, x, y) != sides(targets, x, y))

    def rectangle_mass(self, rectangles: np.ndarray) -> np.ndarray:
        """The probability of each rectangle (left, bottom, right, top). One that is inside out is empty."""
        boxes, rectangles = np.array(self.boxes), rectangles[..., None, :]
        sides = np.minimum(rectangles[..., 2:], boxes[:, 2:]) - np.maximum(rectangles[..., :2], boxes[:, :2])
        return (sides.clip(0) / (boxes[:, 2:] - boxes[:, :2])).prod(axis=-1).mean(axis=-1)

    def shading(self) -> list[Area]:
        if self.boxes == (UNIT_SQUARE,):
            return []
        return [Area("clusters", [box.corners for box in self.boxes], "muted", "faint")]


def square(x: float, y: float, reach: float) -> Box:
    return Box(x - reach, y - reach, x + reach, y + reach)


DISTRIBUTIONS = {
    "uniform": Boxes((UNIT_SQUARE,)),
    "clusters": Boxes(
        (square(0.2, 0.24, 0.12), square(0.52, 0.5, 0.11), square(0.8, 0.74, 0.13), square(0.2, 0.8, 0.1))
    ),
    "apart": Boxes((square(0.32, 0.62, 0.11), square(0.8, 0.14, 0.11))),
}
DISTRIBUTION = Menu(
    "distribution",
    "Data",
    options={"uniform": "Uniform", "clusters": "Four clusters", "apart": "Two clusters, apart"},
    about="Where examples come from. The true error is measured under the same distribution",
)
