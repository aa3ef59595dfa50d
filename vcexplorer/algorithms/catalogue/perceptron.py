"""The perceptron rule as in the textbook, against Novikoff's bound (Anthony and Bartlett 1999, 24.7)."""

import math
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs, state_text
from vcexplorer.algorithms.curves import so_far, thinned
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.algorithms.samples import two_sides
from vcexplorer.classes.perceptrons.best_margin import dot, signed_examples, squared_margin
from vcexplorer.classes.perceptrons.perceptron_rule import Weights, corrections
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.charts import Axis, Band, Chart, Colour, Panel, Rule, Series
from vcexplorer.core.figures import Points
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import large, short
from vcexplorer.core.polygons import Box, Line, above_all
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.hulls import hull
from vcexplorer.geometry.points import members

MOST_UPDATES = 20_000
HOPELESS_UPDATES = 200  # how long a run on inseparable points is followed
_TRAIL = 40
_LINEAR_UP_TO = 200  # updates; a longer plot has logarithmic axes
_WRONG = "✕ marks a point that gets the wrong label."


def correction(culprit: int, place: str, label: bool) -> str:
    """What the rule does with a point that it gets wrong."""
    if label:
        return f"{point_name(culprit)} = {place} is a 1 but got 0, so it is added to w and θ falls by 1."
    return f"{point_name(culprit)} = {place} is a 0 but got 1, so it is subtracted from w and θ rises by 1."


class PerceptronRun(Run):
    """`trace` holds the integer weights at each step, with the point that they get wrong next."""

    def __init__(
        self, task: RunInputs, trace: list[tuple[Weights, int | None]], margin2: Fraction, again: int | None
    ):
        self.task, self.trace, self.again, self.last = task, trace, again, len(trace) - 1
        self._mistakes: dict[int, int] = {}  # after each update that has been charted
        scale = task.points.scale
        self.weights = np.array([each for each, _ in trace], float) / np.power(float(scale), [1, 1, 2])
        radius2 = Fraction(max(dot(x, x) for x in task.points.lattice), scale**2)
        self.margin, self.reach = math.sqrt(margin2), math.sqrt(radius2 + 1)
        self.bound = math.floor((radius2 + 1) / margin2) if margin2 else None
        self.applies, converged = bool(margin2), trace[-1][1] is None
        if self.bound is None:
            self.outcome, self.tone = "No line separates these labels", "impossible"
            self.guarantee = (
                "No guarantee: the bound needs a line that separates the labels, and there is none. "
                "The rule would go on for ever."
            )
        else:
            self.outcome = f"{'Separated' if converged else 'Stopped'} after {plural(self.last, 'update')}"
            self.tone = "realised" if converged else "undecided"
            self.gist = (
                f"A line separates these labels, so the rule is sure to stop within {large(self.bound)} "
                "updates (Novikoff 1962). The narrower the gap between the labels, the longer it may take."
            )
            self.guarantee = (
                f"It is sure to stop within (R² + 1)/γ² = {large(self.bound)} updates (Novikoff 1962). "
                "The points lie within "
                f"R = {short(math.sqrt(radius2))} of the origin, and the best weights (w, θ) of length 1 "
                f"keep w·x − θ at least γ = {short(self.margin)} from 0. "
                "This γ can be far below the distance to the line."
            )
        self.result = {
            "separable": self.applies,
            "converged": converged,
            "updates": self.last,
            "bound": self.bound,
            "margin": self.margin,
            **self.moment(self.last).state,
        }

    def _unit(self, step: int) -> Unit:
        (w1, w2, b), scale = self.trace[step][0], self.task.points.scale
        return Unit(w1 * scale, w2 * scale, b)

    def moment(self, step: int) -> Moment:
        (w1, w2, b), points = self.trace[step][0], self.task.points
        unit = self._unit(step)
        mistakes = unit.labelling(points) ^ self.task.mask
        state = {
            "weights": (Fraction(w1, points.scale), Fraction(w2, points.scale)),
            "threshold": Fraction(-b, points.scale**2),
            "mistakes": mistakes.bit_count(),
        }
        if not step:
            text = (
                "The rule looks for a line that parts the two labels, by correcting one mistake at a time. "
                "Its output is 1 where w·x ≥ θ. It starts with weights w = 0 and threshold θ = 0, so for now "
                "that is everywhere."
            )
            figure = on_points(unit.picture, marks=Points(mistakes), key=_WRONG)
            return Moment(text + self._ending(step), state, figure)
        culprit = self.trace[step - 1][1]
        assert culprit is not None
        place = state_text(tuple(map(Fraction, points.coordinates[culprit])))
        text = correction(culprit, place, self.task.labels[culprit])
        key = "Ring: the point just used. Dashes: the line before. ✕: wrong."
        figure = on_points(
            unit.picture, self._unit(step - 1).picture, Points(mistakes, 1 << culprit), key=key
        )
        return Moment(text + self._ending(step), state, figure)

    def _ending(self, step: int) -> str:
        if step < self.last:
            return ""
        if self.trace[step][1] is None:
            return " A whole pass now finds no mistake."
        if self.again is not None:
            return f" The rule is back where it was at step {self.again}, and will go round for ever."
        return (
            f" The run is cut off here{', though the rule would succeed in the end' if self.applies else ''}."
        )

    def overview(self, step: int) -> Panel:
        updates, (points, mask) = thinned(step + 1), (self.task.points, self.task.mask)
        for each in {*updates.tolist()} - self._mistakes.keys():
            self._mistakes[each] = (self._unit(each).labelling(points) ^ mask).bit_count()
        chart = Chart(
            Axis("updates", limits=(0, max(self.last, 1)), whole=True),
            Axis("mistakes", limits=(0, len(points)), whole=True),
            so_far("", updates, [self._mistakes[each] for each in updates.tolist()], len(updates)),
        )
        note = "An update helps one point and may spoil others, so the count can rise. The rule stops at 0."
        return Panel("Mistakes after each update", chart, note)

    def progress(self, step: int) -> Panel:
        """The proof: after t updates the weights' length is at least tγ and at most √(t(R² + 1))."""
        end = min(max(self.bound or self.last, 2), 10**250)  # within the range of a float
        scale: Literal["linear", "log"] = "log" if end > _LINEAR_UP_TO else "linear"
        updates = np.geomspace(1, float(end), 40) if scale == "log" else np.linspace(0, end**0.5, 40) ** 2
        series = [Series("at most √(t(R² + 1))", updates, self.reach * np.sqrt(updates), "orange", "dashed")]
        if self.bound:
            series.append(Series("at least tγ", updates, self.margin * updates, "green", "dash-dot"))
        series += so_far("length", np.arange(len(self)), np.linalg.norm(self.weights, axis=1), step + 1)
        rules = [Rule(f"bound {large(self.bound)}", float(end))] if self.bound == end else []
        chart = Chart(
            Axis("updates t", scale, whole=True), Axis("length of (w, θ)", scale), series, rules=rules
        )
        note = (
            "The weights stay between two curves, so the run ends before they cross."
            if self.bound
            else "With no margin, nothing makes the weights grow, and nothing ends the run."
        )
        return Panel("Updates against the bound", chart, note)

    @cached_property
    def _corners(self) -> tuple[list[list[float]], list[list[float]]]:
        """Of the hulls of the 1s and of the 0s. Weights that get these right get every point right."""
        points, mask = self.task.points, self.task.mask
        ones, zeros = (hull(points.lattice, members(side)) for side in (mask, points.everything ^ mask))
        return points.floats[ones].tolist(), points.floats[zeros].tolist()

    def detail(self, step: int) -> Panel:
        box = Box.around(
            self.weights[thinned(len(self)), :2].tolist() + self.weights[step, None, :2].tolist()
        )
        (ones, zeros), b = self._corners, float(self.weights[step, 2])
        bands = []
        if self.applies:
            wedge = [(x - u, y - v, 0.0) for x, y in ones for u, v in zeros]
            here = [(x, y, b) for x, y in ones] + [(-x, -y, -b) for x, y in zeros]
            bands = [
                _band("right for some θ", box, wedge, "gold"),
                _band("right for this θ", box, here, "green"),
            ]
        w1, w2, _ = self.weights[max(step - _TRAIL, 0) : step + 1].T
        series = [
            Series("path", w1, w2, "muted"),
            Series("", w1[-2:], w2[-2:], "blue"),
            Series("", w1[-1:], w2[-1:], "blue", "none", "disc"),
        ]
        axes = Axis("w₁", limits=(box.left, box.right)), Axis("w₂", limits=(box.bottom, box.top))
        note = "Each update moves w by one point. " + (
            "The rule stops on reaching the green." if self.applies else "No weights get every label right."
        )
        return Panel("Weight space", Chart(*axes, series, bands), note)


def _band(name: str, box: Box, sides: list[Line], colour: Colour) -> Band:
    """The part of a box on the upper side of every line."""
    polygon = above_all(box.corners, sides)
    if len(polygon) < 3:
        return Band(name, [], [], [], colour)
    # At each corner's x, a convex polygon reaches from the lowest to the highest side that spans it.
    (x0, y0), (x1, y1) = np.array(polygon).T[:, :, None], np.roll(polygon, 1, axis=0).T[:, :, None]
    xs = np.unique(x0)
    with np.errstate(divide="ignore", invalid="ignore"):
        heights = np.where(xs == x0, y0, y0 + (y1 - y0) * (xs - x0) / (x1 - x0))
    spans = (np.minimum(x0, x1) <= xs) & (xs <= np.maximum(x0, x1))
    low, high = np.where(spans, heights, np.inf).min(axis=0), np.where(spans, heights, -np.inf).max(axis=0)
    return Band(name, xs, low, high, colour)


def run(task: RunInputs) -> Job[Run]:
    points = task.points
    margin2 = squared_margin(signed_examples(points.lattice, task.mask, points.scale)) / points.scale**2
    limit = MOST_UPDATES if margin2 else HOPELESS_UPDATES
    seen: dict[tuple[Weights, int | None], int] = {}
    for step, state in enumerate(corrections(points.lattice, task.mask, points.scale**2)):
        if state in seen or step == limit:
            return PerceptronRun(task, [*seen, state], margin2, seen.get(state))
        seen[state] = step
        if step % 16 == 15:
            yield Progress(step / limit)
    return PerceptronRun(task, list(seen), margin2, None)


ALGORITHM = Algorithm(
    "perceptron",
    "Perceptron rule",
    1,
    "points",
    run,
    max_points=500,
    example=two_sides(10, -2),
    has_overview=True,
)
