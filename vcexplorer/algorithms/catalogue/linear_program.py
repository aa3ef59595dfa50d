"""Finding a separating line by a linear program (Anthony and Bartlett 1999, 24.6), a constraint at a time."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.curves import so_far, thinned
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.algorithms.samples import two_sides
from vcexplorer.classes.perceptrons.best_margin import dot, linear_program, signed_examples
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.charts import Axis, Bars, Chart, Panel, Rule
from vcexplorer.core.figures import Figure, Points, hypothesis_figure
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import short
from vcexplorer.core.polygons import Box, split
from vcexplorer.core.words import point_name
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.points import mask_of


class Solution(NamedTuple):
    """The best weights (w, b) for the points taken in so far, their margin there, and that of every point."""

    added: int
    weights: tuple[Fraction, ...]
    margin: Fraction
    least: Fraction
    margins: list[float]

    def band(self, box: Box) -> Figure:
        w1, w2, b = map(float, self.weights)
        lines = [(w1, w2, b + side * float(self.margin)) for side in (1, -1)]
        return hypothesis_figure(boundaries=[split(box.corners, line)[2] for line in lines])


class ProgramRun(Run):
    def __init__(self, task: RunInputs, solutions: list[Solution]) -> None:
        self.task, self.solutions, self.last = task, solutions, len(solutions)
        margin = solutions[-1].margin
        self.outcome = (
            f"Separable, with γ = {short(margin)}" if margin else "γ = 0: no line separates these labels"
        )
        self.tone = "realised" if margin else "impossible"
        self.guarantee = (
            "A line separates the labels exactly when the best γ is above 0. Unlike the perceptron rule, the "
            "program always ends, and can be solved in polynomial time however small the margin."
        )
        state = self.moment(self.last).state
        self.result = {"separable": margin > 0} | {k: state[k] for k in ("margin", "weights", "threshold")}

    def moment(self, step: int) -> Moment:
        if not step:
            text = (
                "Make γ as large as possible, with w·x − θ ≥ γ at each 1, w·x − θ ≤ −γ at each 0, and "
                "|w₁| + |w₂| + |θ| ≤ 1. The points are taken in one at a time, worst first."
            )
            return Moment(text, {"points_taken_in": 0}, on_points())
        now, name = self.solutions[step - 1], point_name(self.solutions[step - 1].added)
        text = (
            f"Solved for {name} alone:" if step == 1 else f"{name} had the least margin, so it is taken in:"
        )
        if not now.margin:
            text += " the best γ is now 0. No line separates even the ringed points."
        else:
            text += f" the best γ is {short(now.margin)}."
            text += " Every other point clears that too, so this is the optimum." if step == self.last else ""
        state = {
            "points_taken_in": step,
            "weights": now.weights[:2],
            "threshold": -now.weights[2],
            "margin": now.margin,
        }
        ringed = mask_of(each.added for each in self.solutions[:step])
        if not now.margin:
            key = "Rings: points that no line separates."
            return Moment(text, state, on_points(marks=Points(ringed=ringed), key=key))
        unit = Unit(*in_integers(now.weights))
        mistakes = unit.labelling(self.task.points) ^ self.task.mask
        key = "Rings: the points taken in. Dashes: w·x − θ = ±γ. ✕: wrong."
        return Moment(text, state, on_points(unit.picture, now.band, Points(mistakes, ringed), key=key))

    def progress(self, step: int) -> Panel:
        steps = range(1, self.last + 1)
        upper, lower = np.array([(each.margin, each.least) for each in self.solutions], dtype=float).T
        chart = Chart(
            Axis("points taken in", limits=(0, self.last), whole=True),
            Axis("margin", limits=(min(lower.min(), 0), max(upper.max(), 1))),
            so_far("on those points", steps, upper, step) + so_far("on all", steps, lower, step, "orange"),
            rules=[Rule("", 0, level=True, colour="muted")],
        )
        note = "The optimum lies between the two curves, and they meet at it."
        return Panel("Closing in on γ", chart, note)

    def detail(self, step: int) -> Panel:
        title, note = "Each point's margin", "The margin is w·x − θ at a 1 and θ − w·x at a 0."
        size = len(self.task.points)
        axes = Axis("points, least margin first", limits=(0.5, size + 0.5), whole=True), Axis("margin")
        if not step:
            return Panel(title, Chart(*axes, message="There are no weights yet."), note)
        now, kept = self.solutions[step - 1], thinned(size)
        bars = Bars("", np.r_[kept, size] + 0.5, np.sort(now.margins)[kept])
        return Panel(title, Chart(*axes, bars=[bars], rules=[Rule("γ", float(now.margin), level=True)]), note)


def run(task: RunInputs) -> Job[Run]:
    points, solutions, added = task.points, list[Solution](), 0
    examples = signed_examples(points.lattice, task.mask, points.scale)
    while True:
        best = linear_program([examples[i] for i in (*(each.added for each in solutions), added)])
        margins, scale = [dot(best.weights, example) for example in examples], best.scale * points.scale
        weights, least = tuple(Fraction(weight, best.scale) for weight in best.weights), min(margins)
        floats = [margin / scale for margin in margins]
        solutions.append(
            Solution(added, weights, Fraction(best.margin, scale), Fraction(least, scale), floats)
        )
        if least >= best.margin:
            return ProgramRun(task, solutions)
        added = margins.index(least)
        yield Progress(1 - 0.8 ** len(solutions))


ALGORITHM = Algorithm(
    "linear-program", "Linear program", 2, "points", run, max_points=2000, example=two_sides(20)
)
