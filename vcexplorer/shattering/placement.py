"""Where should this point go? The count of labellings for each place to which one point could move."""

import math
import time
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import combinations, groupby, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from vcexplorer.classes.analysis import analyse, check_movable
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.polygons import Box, Path, split
from vcexplorer.geometry.points import PointSet, shortest_decimal

_MOST_FOR_CELLS = 13
_MOST_PATCHES = 5000
_REFINING_SECONDS = 8
_REPORT_SECONDS = 0.25

_Count: TypeAlias = Callable[[Decimal, Decimal, float], Job[int]]


class Spot(NamedTuple):
    """A place where a count can be written. It holds for a distance of `room` all round."""

    x: float
    y: float
    room: float
    realised: int


class Shading(NamedTuple):
    """Patches of the plane, by the count that they give. If not `exact`, each was tried at one place."""

    patches: dict[int, list[Path]]
    spots: list[Spot]  # roomiest first
    total: int
    exact: bool


def shade_plane(points: PointSet, index: int, chosen: HypothesisClass, box: Box) -> Job[Shading]:
    """A slow class reports the patches done so far as partial results."""
    check_movable(points, chosen)

    def count(x: Decimal, y: Decimal, fraction: float) -> Job[int]:
        y = y if chosen.inputs > 1 else points.coordinates[index][1]
        moved = PointSet((*points.coordinates[:index], (x, y), *points.coordinates[index + 1 :]))
        return (yield from stage(analyse(moved, chosen), fraction, fraction)).realised

    others = points.subset(i for i in range(len(points)) if i != index)
    if chosen.by_order_type and len(points) <= _MOST_FOR_CELLS:
        return (yield from _by_cells(others, count, box))
    return (yield from _by_samples(others, count, box, chosen.inputs))


def _by_cells(others: PointSet, count: _Count, box: Box) -> Job[Shading]:
    """The count changes only where the point crosses a line through two of the others."""
    # Floats keep their precision when they measure from the corner of the box.
    places = {(x - box.left, y - box.bottom) for x, y in others.floats.tolist()}
    frame = Box(0, 0, box.width, box.height)
    cells: list[Path] = [frame.corners]
    for (x, y), (u, v) in combinations(sorted(places), 2):
        halves = (half for cell in cells for half in split(cell, (v - y, x - u, u * y - v * x))[:2])
        cells = [half for half in halves if len(half) > 2]
        yield Progress(0)
    middles = sorted(((*_middle(cell), cell) for cell in cells), key=lambda middle: -middle[2])
    shading = Shading({}, [], 2 << len(others), exact=True)
    reported = time.monotonic()
    for done, (x, y, room, cell) in enumerate(middles):
        if room < 1e-9 * min(frame.right, frame.top):
            break
        place = (
            shortest_decimal(value + shift, room / 2) for value, shift in ((x, box.left), (y, box.bottom))
        )
        realised = yield from count(next(place), next(place), done / len(cells))
        shading.patches.setdefault(realised, []).append([(u + box.left, v + box.bottom) for u, v in cell])
        shading.spots.append(Spot(x + box.left, y + box.bottom, room, realised))
        yield Progress(done / len(cells))
        if time.monotonic() > reported + _REPORT_SECONDS:
            reported = time.monotonic()
            so_far = {value: list(patches) for value, patches in shading.patches.items()}
            yield Progress(done / len(cells), shading._replace(patches=so_far, spots=list(shading.spots)))
    return shading


def _middle(cell: Path) -> tuple[float, float, float]:
    """A place inside a convex polygon, and its distance from the nearest side."""
    x, y = (sum(values) / len(cell) for values in zip(*cell, strict=True))
    sides = [(p, q, math.dist(p, q)) for p, q in pairwise([*cell, cell[0]])]
    # Where several lines meet, rounding leaves sides so short that their directions mean nothing.
    shortest = 1e-7 * max(length for *_, length in sides)
    heights = (
        abs((q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0])) / length
        for p, q, length in sides
        if length > shortest
    )
    return x, y, min(heights, default=0)


def _by_samples(others: PointSet, count: _Count, box: Box, inputs: int) -> Job[Shading]:
    """Try a coarse grid, then halve its cells again and again wherever neighbours differ."""
    counts = np.zeros((4, 4) if inputs > 1 else (1, 16), dtype=int)
    began, levels = time.monotonic(), 6
    for level in range(levels):
        doubtful = _varies(counts) | (level < 3)
        if level:
            counts, doubtful = (grid.repeat(inputs, axis=0).repeat(2, axis=1) for grid in (counts, doubtful))
        edges = [
            np.linspace(box[axis], box[axis + 2], counts.shape[1 - axis] + 1).tolist() for axis in (0, 1)
        ]
        xs, ys = (_samples(edges[axis], {place[axis] for place in others.coordinates}) for axis in (0, 1))
        cells = np.argwhere(doubtful).tolist()
        for done, (row, column) in enumerate(cells):
            fraction = (level + done / len(cells)) / levels
            counts[row, column] = yield from count(xs[column], ys[row], fraction)
            yield Progress(fraction)
        shading = Shading(_runs(counts, *edges), _spots(counts, *edges), 2 << len(others), exact=False)
        # The next level would take about three times as long as all these, and draw three times the patches.
        patches = sum(map(len, shading.patches.values()))
        if 3 * (time.monotonic() - began) > _REFINING_SECONDS or 3 * patches > _MOST_PATCHES:
            break
        yield Progress((level + 1) / levels, shading)
    return shading


def _varies(grid: np.ndarray) -> np.ndarray:
    """Where a cell differs from one of its neighbours."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(grid, 1, mode="edge"), (3, 3))
    return np.ptp(around, axis=(2, 3)) > 0


def _spots(counts: np.ndarray, xs: Sequence[float], ys: Sequence[float]) -> list[Spot]:
    depth, inner = np.full(counts.shape, 0.5), ~_varies(counts)
    for _ in range(counts.shape[1] // 8):
        depth += inner
        inner &= ~_varies(inner.astype(int))
    step = min(xs[1] - xs[0], ys[1] - ys[0])
    spots = (
        Spot((xs[i] + xs[i + 1]) / 2, (ys[j] + ys[j + 1]) / 2, float(depth[j, i] * step), int(counts[j, i]))
        for j in range(0, len(counts), 2)
        for i in range(0, counts.shape[1], 2)
    )
    return sorted(spots, key=lambda spot: -spot.room)


def _samples(edges: Sequence[float], taken: set[Decimal]) -> list[Decimal]:
    """A short decimal near the middle of each interval. A tie with another point would not be typical."""
    exponent = math.floor(math.log10((edges[-1] - edges[0]) / len(edges) / 8))
    steps = (round((low + high) / 2 / 10.0**exponent) for low, high in pairwise(edges))
    return [Decimal(f"{step + (Decimal(f'{step}e{exponent}') in taken)}e{exponent}") for step in steps]


def _runs(counts: np.ndarray, xs: Sequence[float], ys: Sequence[float]) -> dict[int, list[Path]]:
    patches: dict[int, list[Path]] = {}
    for row, (bottom, top) in zip(counts.tolist(), pairwise(ys), strict=True):
        start = 0
        for value, run in groupby(row):
            end = start + len(list(run))
            patches.setdefault(value, []).append(Box(xs[start], bottom, xs[end], top).corners)
            start = end
    return patches
