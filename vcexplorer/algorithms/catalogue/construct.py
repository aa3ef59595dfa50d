"""Construct: grow a two-layer net a hidden unit at a time (Anthony and Bartlett 1999, 26.1 and 26.6)."""

from fractions import Fraction
from itertools import islice

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.curves import so_far
from vcexplorer.algorithms.lines import FAN_IN, MOST_POINTS, every_split, unit_of
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.algorithms.samples import island
from vcexplorer.classes.nets.construct import construct, excess_bound, least_error
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.charts import Axis, Chart, Panel, Series
from vcexplorer.core.figures import Figure, Shades
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import short
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box, Path, cells
from vcexplorer.core.words import plural
from vcexplorer.geometry.points import members

ROUNDS = Number(
    "rounds", "Rounds k", default=30, low=1, high=500, about="Each round adds one hidden unit", log=True
)
SIZE = Number(
    "size",
    "Size B",
    default=2.0,
    low=0.5,
    high=10.0,
    about="The sizes of the output weights add up to at most B",
)


class ConstructRun(Run):
    def __init__(
        self, task: RunInputs, units: list[Unit], signs: list[int], values: np.ndarray, best: float
    ) -> None:
        self.task, self.units, self.signs, self.values, self.best = task, units, signs, values, best
        self.last, self.size = len(units), task.settings["size"]
        self.errors = ((values - task.labels) ** 2).mean(axis=1)
        excess = float(excess_bound(self.size, self.last))
        self.outcome, self.tone = f"Error {short(self.errors[-1])} after {plural(self.last, 'round')}", "open"
        net = "net" if task.settings["fan_in"] == 2 else "net of stumps"
        self.guarantee = (
            f"After k rounds the mean squared error is within 4B²/k of the least, {short(best)}, of any "
            f"{net} whose output weights add up to B in size, however many hidden units it has. For k = "
            f"{self.last} that is within {short(excess)}."
        )
        self.result = {"error": float(self.errors[-1]), "best": best, "bound": best + excess}

    def shading(self, step: int, box: Box) -> list[tuple[float, Path]]:
        """The net's output on each cell that the units' lines make."""
        says: dict[Unit, float] = {}
        for round_, unit, sign in zip(range(1, step + 1), self.units, self.signs, strict=False):
            # After k rounds, the unit of round i has the share 2i / (k(k + 1)).
            says[unit] = says.get(unit, 0) + self.size * sign * 2 * round_ / (step * (step + 1))
        weights = list(says.values())
        found = cells(box, [unit.line for unit in says])
        return [(sum(weights[i] for i in members(code)), polygon) for code, polygon in found]

    def moment(self, step: int) -> Moment:
        state = {"hidden_units": len(set(self.units[:step])), "squared_error": float(self.errors[step])}
        if not step:
            text = (
                "Start with f = 0. The aim is a mixture f of perceptrons, each times ±B, that is near the "
                "labels."
            )
            return Moment(text, state, on_points())
        share, unit = Fraction(2, step + 1), self.units[step - 1]
        output = f"the output {'+' if self.signs[step - 1] > 0 else '−'}B"
        text = (
            f"The unit that best fits the shortfall gives {output} on one side of the dashed line"
            if unit.w1 or unit.w2
            else f"The unit that best fits the shortfall gives {output if unit.b >= 0 else 0} everywhere"
        )
        text += f". It gets the share {share}" + (f", and the old f keeps {1 - share}." if step > 1 else ".")
        key = "Shading: f, from orange at 0 to blue at 1. Dashes: the new unit."
        figure = on_points(lambda box: Figure([Shades(self.shading(step, box))]), unit.picture, key=key)
        return Moment(text, state, figure)

    def progress(self, step: int) -> Panel:
        rounds, excess = np.arange(1, self.last + 1), self.errors[1:] - self.best
        bound = np.asarray(excess_bound(self.size, rounds))
        series = [Series("4B²/k", rounds, bound, "orange", "dashed")]
        series += so_far("this run", rounds, np.where(excess > 1e-9, excess, np.nan), step)
        low = min(excess[excess > 1e-9].min(initial=1), bound[-1] / 10)
        chart = Chart(Axis("rounds k", "log"), Axis("error above the least", "log", (low, bound[0])), series)
        note = "The error may rise in a round, but stays under the line."
        return Panel("Error against the bound", chart, note)

    def detail(self, step: int) -> Panel:
        labels, values = self.task.labels, self.values[step]
        order = np.argsort(labels, kind="stable")
        places, ones = np.arange(1, len(order) + 1), labels[order]
        series = [
            Series("label", places, ones.astype(float), "muted", "dotted"),
            Series("f at a 0", places[~ones], values[order][~ones], "orange", "none", "square"),
            Series("f at a 1", places[ones], values[order][ones], "blue", "none", "disc"),
        ]
        limits = min(values.min(), -0.25), max(values.max(), 1.25)
        chart = Chart(Axis("points, 0s first", whole=True), Axis("f", limits=limits), series)
        note = "A larger B lets f come nearer to the labels, in more rounds."
        return Panel("The output at each point", chart, note)


def run(task: RunInputs) -> Job[Run]:
    points, targets, size = task.points, task.labels.astype(float), task.settings["size"]
    splits = yield from every_split(points, task.settings["fan_in"])
    outputs = np.array([each.labelling for each in splits])[:, None] >> np.arange(len(points)) & 1
    base = size * np.vstack([outputs, -outputs])
    units, signs, values = [], [], [np.zeros(len(points))]
    for chosen, _, mixture in islice(construct(base, targets), task.settings["rounds"]):
        units.append(unit_of(splits[chosen % len(splits)], points))
        signs.append(1 if chosen < len(splits) else -1)
        values.append(mixture)
        yield Progress(1)
    return ConstructRun(task, units, signs, np.array(values), least_error(base, targets))


ALGORITHM = Algorithm(
    "construct", "Construct", 5, "points", run, [ROUNDS, SIZE, FAN_IN], MOST_POINTS, island(12)
)
