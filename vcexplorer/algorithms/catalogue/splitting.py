"""Splitting: list every labelling by perceptrons of small fan-in, and keep the best."""

from fractions import Fraction

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.curves import so_far
from vcexplorer.algorithms.lines import FAN_IN, MOST_POINTS, every_split, unit_of
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.algorithms.samples import two_sides
from vcexplorer.classes.perceptrons.splitting import Split, systems
from vcexplorer.core.charts import Axis, Bars, Chart, Panel, Rule
from vcexplorer.core.figures import Points
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import listed, plural, point_name
from vcexplorer.geometry.points import mask_of
from vcexplorer.theory.counts import cover


class SplittingRun(Run):
    """A step for each new labelling, and a last one that picks the best."""

    def __init__(self, task: RunInputs, splits: list[Split]) -> None:
        self.task, self.splits, self.last = task, splits, len(splits) + 1
        size, fan_in = len(task.points), task.settings["fan_in"]
        self.errors = np.array([(each.labelling ^ task.mask).bit_count() for each in splits])
        self.systems = systems(size, 2, fan_in)
        # Stumps on the two axes have the two constant labellings in common.
        self.most = cover(size, 2) if fan_in == 2 else 2 * cover(size, 1) - 2
        fewest = int(self.errors.min())
        self.outcome = f"The best {'line' if fan_in == 2 else 'stump'} makes {plural(fewest, 'mistake')}"
        self.guarantee = (
            f"These {grouped(self.systems)} systems give every labelling by a perceptron of fan-in "
            f"r = {fan_in}, so the best of them has the fewest mistakes. The work is polynomial in the "
            "sample, but exponential in r."
        )
        best = self.moment(self.last).state
        self.result = {"labellings": len(splits), "systems": self.systems}
        self.result |= {key: best[key] for key in ("mistakes", "weights", "threshold")}

    def moment(self, step: int) -> Moment:
        if not step:
            text = (
                f"For each choice of up to {self.task.settings['fan_in'] + 1} points and of a sign for "
                "each, solve w·x − θ = ±1 at those points, and label the whole sample with the solution."
            )
            return Moment(text, {"labellings": 0}, on_points())
        points, best = self.task.points, self.splits[int(self.errors[:step].argmin())]
        now = best if step == self.last else self.splits[step - 1]
        mistakes, unit = now.labelling ^ self.task.mask, unit_of(now, points)
        state = {
            "labellings": min(step, len(self.splits)),
            "weights": tuple(Fraction(weight * points.scale, now.scale) for weight in now.weights[:2]),
            "threshold": Fraction(-now.weights[2], now.scale),
            "mistakes": mistakes.bit_count(),
        }
        if step == self.last:
            count, key = grouped(len(self.splits)), "The best found. ✕: wrong."
            text = f"Every system has been tried. None of the {count} labellings beats this one."
            return Moment(text, state, on_points(unit.picture, marks=Points(mistakes), key=key))
        demands = listed(
            f"{'+' if sign > 0 else '−'}1 at {point_name(i)}"
            for i, sign in zip(now.points, now.signs, strict=True)
        )
        text = f"System {grouped(now.tried)} asks for {demands}, and gives a new labelling"
        text += ", the best so far." if now is best else "."
        key = "Rings: the points of the system. Dashes: the best so far. ✕: wrong."
        figure = on_points(
            unit.picture, unit_of(best, points).picture, Points(mistakes, mask_of(now.points)), key=key
        )
        return Moment(text, state, figure)

    def progress(self, step: int) -> Panel:
        tried = [0, *(each.tried for each in self.splits), self.systems]
        chart = Chart(
            Axis("systems tried", limits=(0, self.systems), whole=True),
            Axis("labellings", limits=(0, self.most * 1.12), whole=True),
            so_far("", tried, [*range(self.last), len(self.splits)], step + 1),
            rules=[Rule(f"at most {grouped(self.most)}", self.most, level=True, colour="orange")],
        )
        return Panel("Labellings found", chart, "Many systems repeat a labelling, and make no step here.")

    def detail(self, step: int) -> Panel:
        size = len(self.task.points)
        bars = Bars("", np.arange(size + 2) - 0.5, np.bincount(self.errors[:step], minlength=size + 1))
        axes = (
            Axis("mistakes", whole=True),
            Axis("labellings", limits=(0, np.bincount(self.errors).max()), whole=True),
        )
        note = "The learner keeps one from the leftmost bar."
        return Panel("How good they are", Chart(*axes, bars=[bars]), note)


def run(task: RunInputs) -> Job[Run]:
    return SplittingRun(task, (yield from every_split(task.points, task.settings["fan_in"])))


_EXAMPLE = [(x, y, label ^ (i == 6)) for i, (x, y, label) in enumerate(two_sides(7))]
ALGORITHM = Algorithm("splitting", "Splitting", 4, "points", run, [FAN_IN], MOST_POINTS, _EXAMPLE)
