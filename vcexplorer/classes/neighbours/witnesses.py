"""The nearest-neighbour rule."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from vcexplorer.classes.contours import contour_picture
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import grouped, said
from vcexplorer.core.polygons import Box, Path, split
from vcexplorer.core.words import listed, plural
from vcexplorer.geometry.points import PointSet, mask_of, members

_MOST_CELLS = 40  # with more prototypes, the picture comes from a grid


@lru_cache(maxsize=4)
def _voronoi(sites: PointSet, box: Box) -> tuple[list[Path], dict[tuple[int, int], Path]]:
    """Each site's cell, and the edge between each two neighbours."""
    places = sites.floats.tolist()
    cells: list[Path] = [box.corners] * len(places)
    bisectors = {}
    for i, j in combinations(range(len(places)), 2):
        (ax, ay), (bx, by) = places[i], places[j]
        line = bisectors[i, j] = ax - bx, ay - by, ((bx - ax) * (ax + bx) + (by - ay) * (ay + by)) / 2
        cells[i] = cells[i] and split(cells[i], line)[0]
        cells[j] = cells[j] and split(cells[j], line)[1]
    edges: dict[tuple[int, int], Path] = {}
    for (i, j), (w1, w2, b) in bisectors.items():
        slack = 1e-9 * (abs(w1) + abs(w2)) * box.width + 1e-14 * abs(b)
        if len(ends := [(x, y) for x, y in cells[i] if abs(w1 * x + w2 * y + b) <= slack]) > 1:
            edges[i, j] = [min(ends), max(ends)]
    return cells, edges


@dataclass(frozen=True)
class Prototypes(Witness):
    """The label of the nearest of some distinct sites, whose labels are `mask`. A tie gets 1."""

    sites: PointSet
    mask: int

    @cached_property
    def _index(self) -> dict[Any, int]:
        return {place: i for i, place in enumerate(self.sites.coordinates)}

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.sites.floats)

    def _candidates(self, place: np.ndarray) -> Any:
        """Sites that floats cannot rule out as the nearest."""
        if len(self.sites) <= _MOST_CELLS:
            return range(len(self.sites))
        distance = self._tree.query(place)[0]
        return self._tree.query_ball_point(place, distance + 1e-14 * (distance + np.abs(place).max()))

    def _label(self, points: PointSet, i: int) -> int:
        if (same := self._index.get(points.coordinates[i])) is not None:
            return self.mask >> same & 1
        x, y = (value * self.sites.scale for value in points.lattice[i])
        sites = ((j, *self.sites.lattice[j]) for j in self._candidates(points.floats[i]))
        return max(
            (-((a * points.scale - x) ** 2) - (b * points.scale - y) ** 2, self.mask >> j & 1)
            for j, a, b in sites
        )[1]

    def labelling(self, points: PointSet) -> int:
        return mask_of(i for i in range(len(points)) if self._label(points, i))

    def picture(self, box: Box) -> Figure:
        if len(self.sites) > _MOST_CELLS:
            xs, ys = np.linspace(box.left, box.right, 240), np.linspace(box.bottom, box.top, 180)
            nearest = self._tree.query(np.stack(np.meshgrid(xs, ys), axis=2), workers=2)[1]
            return contour_picture(xs, ys, np.isin(nearest, members(self.mask)) - 0.5)
        cells, edges = _voronoi(self.sites, box)
        return hypothesis_figure(
            [cells[i] for i in members(self.mask) if cells[i]],
            [edge for (i, j), edge in edges.items() if (self.mask >> i ^ self.mask >> j) & 1],
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "prototypes": [[*place, self.mask >> i & 1] for i, place in enumerate(self.sites.coordinates)]
        }

    def describe(self) -> str:
        ones = [self.sites.coordinates[i] for i in members(self.mask)]
        if self.mask in (0, self.sites.everything):
            return f"{min(self.mask, 1)} everywhere: every stored point has that label"
        which = (
            ("one of " if len(ones) > 1 else "") + listed(f"({said(x)}, {said(y)})" for x, y in ones)
            if len(ones) <= 4
            else f"one of the {grouped(len(ones))} labelled 1"
        )
        return f"1 where the nearest of {plural(len(self.sites), 'stored point')} is {which}"
