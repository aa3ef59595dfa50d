"""Counting the perceptron's labellings as cells of weight space, a point at a time.

This is the recursion of Cover (1965), as in Anthony and Bartlett (1999, section 3.2).
"""

from itertools import combinations

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.charts import Globe, Panel
from vcexplorer.core.figures import Points
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.cuts import cuts, turns
from vcexplorer.geometry.points import PointSet, labels_of
from vcexplorer.theory.counts import cover


def _normals(points: PointSet) -> np.ndarray:
    """Each point as (x, y, 1), in units that spread the circles over the ball and change no cell.

    The units are chosen coarsely, so that the other circles mostly stay put when a point moves or is added.
    """
    places = points.floats
    low, high = places.min(0), places.max(0)
    if abs(low + high).max() > (high - low).max():
        places = places - (low + high) / 2
    unit = 2.0 ** np.floor(np.log2(abs(places).max() or 1) - 0.4)
    return np.column_stack([places / unit, np.ones(len(places))])


class WeightSpaceRun(Run):
    """Step k has the circles of the first k points. `cells[k]` holds their labellings."""

    def __init__(self, task: RunInputs, cells: list[tuple[int, ...]]) -> None:
        self.task, self.cells, self.last = task, cells, len(task.points)
        counts = [len(each) for each in cells]
        self.outcome = f"{counts[-1]} cells: {counts[-1]} of {grouped(2**self.last)} labellings"
        self.tone = "open"
        self.guarantee = (
            "After the first, point n adds at most 2(n − 1) labellings, so n points have at most n² − n + 2 "
            "(Cover 1965). The count can double only for as many points as there are weights."
        )
        self.result = {"cells": counts[-1], "most": cover(self.last, 2), "counts": counts}

    def _crossings(self, step: int, arcs: int) -> str:
        """Why the newest circle has so many arcs."""
        new, lattice = step - 1, self.task.points.lattice
        name = point_name(new)
        if arcs == 2 * new:
            earlier = "A's" if new == 1 else f"each of the {new} earlier circles"
            return f"{name}'s circle crosses {earlier} twice, which cuts it into {arcs} arcs."
        sides = turns(self.task.points)[new]
        pair = next((i, j) for i, j in combinations(range(new), 2) if not sides[i, j])
        cause = (
            f"{point_names(pair)} share a circle"
            if lattice[pair[0]] == lattice[pair[1]]
            else f"{point_names([*pair, new])} are in line, so their circles meet in the same two places"
        )
        return f"{cause}. {name}'s circle is cut into only {arcs} arcs, not {2 * new}."

    def _text(self, step: int) -> str:
        if not step:
            return (
                "A perceptron is three weights, and says 1 where w₁x + w₂y + b ≥ 0. Scaling all three up "
                "changes nothing, so only their direction matters: each perceptron is a place on a ball."
            )
        if step == 1:
            return (
                "The weights whose line passes through A form a circle round the ball. On one side of it A "
                "gets 1, and on the other 0. These two pieces are called cells."
            )
        lattice, before, now = self.task.points.lattice, len(self.cells[step - 1]), len(self.cells[step])
        if now == before:
            pair = point_names([lattice.index(lattice[step - 1]), step - 1])
            return f"{pair} are in the same place, so they share a circle. No cell is split: {now} remain."
        missed = 2 * before - now
        return (
            f"{self._crossings(step, now - before)} Each arc splits a cell in two: "
            f"{before} + {now - before} = {now}. "
            + (f"It misses {missed} cells, so the count fails to double." if missed else "The count doubles.")
        )

    def moment(self, step: int) -> Moment:
        points, placed, now = self.task.points, (1 << step) - 1, len(self.cells[step])
        mask, line = self.task.mask & placed, None
        key = "Small, pale points have no circle yet."
        if step and mask in self.cells[step]:
            line = parse_class("perceptron").witness(points.subset(range(step)), mask).picture
            key = f"This line gives the labels {labels_of(mask, step)}, as do all lines in the hatched cell."
        elif step:
            key = f"No cell has the labelling {labels_of(mask, step)}, so no line gives it."
        state = {"points": step, "split": now - len(self.cells[max(step - 1, 0)]), "cells": now}
        marks = Points(ringed=(1 << step) >> 1, held_out=points.everything ^ placed)
        return Moment(self._text(step), state, on_points(line, marks=marks, key=key))

    def progress(self, step: int) -> Panel:
        globe = Globe(_normals(self.task.points)[:step], self.cells[step], self.task.mask % 2**step)
        note = (
            "Each cell is a labelling, with A's label first. Click one, or drag to turn. "
            "Tinted cells were just split."
            if step
            else "Press Step to add the first point's circle."
        )
        return Panel("The ball of weights", globe, note)


def run(task: RunInputs) -> Job[Run]:
    cells: list[tuple[int, ...]] = [(0,)]
    for count in range(1, len(task.points) + 1):
        cells.append(cuts(task.points.subset(range(count))))
        yield Progress(count / len(task.points))
    return WeightSpaceRun(task, cells)


_EXAMPLE = [(-2, 2, 1), (3, 2, 1), (1, -3, 0), (-3, -1, 0), (0, 0, 1)]
ALGORITHM = Algorithm(
    "weight-space", "Counting in weight space", 12, "points", run, (), 12, _EXAMPLE, detailed=False
)
