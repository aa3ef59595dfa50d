"""AdaBoost with stumps: the weights of the points, the vote, and its margins."""

import math
from decimal import Decimal
from functools import partial
from itertools import islice

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.curves import so_far, thinned
from vcexplorer.algorithms.pictures import on_points
from vcexplorer.algorithms.samples import island
from vcexplorer.classes.axial.adaboost import (
    TIE,
    BoostRound,
    adaboost,
    margin_bounds,
    rounds_needed,
    steady_bound,
)
from vcexplorer.classes.axial.witnesses import Stump
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.charts import Axis, Chart, Colour, Panel, Rule, Series, Stroke
from vcexplorer.core.figures import Figure, Points, hypothesis_figure
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import grouped, short
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box, Path
from vcexplorer.core.words import plural
from vcexplorer.geometry.families import family_of

ROUNDS = Number(
    "rounds", "Rounds T", default=30, low=1, high=500, about="Each round adds one stump to the vote", log=True
)
GAMMA = Number(
    "gamma",
    "Margin γ",
    default=0.05,
    low=0.0,
    high=0.25,
    about="Points with a smaller margin count as margin errors",
)


def _rule(stump: Unit) -> str:
    sign = stump.w1 + stump.w2
    if not sign:
        return f"always {int(stump.b > 0)}"
    level = Decimal(stump.b) if sign < 0 else Decimal(stump.b).copy_negate()
    return Stump(level or Decimal(0), axis=int(not stump.w1), rising=sign > 0).describe()


def vote_picture(rounds: list[BoostRound], box: Box) -> Figure:
    """Where the stumps' weighted vote gives 1. Their lines cut the box into a grid."""
    w1, w2, b = np.array([each.stump.line for each in rounds]).T
    says = np.array([each.say for each in rounds])
    xs = np.unique(np.r_[box.left, box.right, (-b * w1)[w1 != 0].clip(box.left, box.right)])
    ys = np.unique(np.r_[box.bottom, box.top, (-b * w2)[w2 != 0].clip(box.bottom, box.top)])
    across = (np.outer(xs[1:] + xs[:-1], w1) / 2 + b >= 0) @ (says * (w2 == 0))
    up = (np.outer(ys[1:] + ys[:-1], w2) / 2 + b >= 0) @ (says * (w2 != 0))
    ones = (across[:, None] + up) / says.sum() >= 0.5 - TIE
    x, y = xs.tolist(), ys.tolist()
    regions: list[Path] = [Box(x[i], y[j], x[i + 1], y[k]).corners for i, j, k in _runs(ones)]
    upright: list[Path] = [[(x[i + 1], y[j]), (x[i + 1], y[k])] for i, j, k in _runs(ones[1:] != ones[:-1])]
    level: list[Path] = [[(x[j], y[i + 1]), (x[k], y[i + 1])] for i, j, k in _runs(ones.T[1:] != ones.T[:-1])]
    return hypothesis_figure(regions, upright + level)


def _runs(flags: np.ndarray) -> list[tuple[int, int, int]]:
    """The row, start and end of each unbroken run of set flags."""
    ends = np.argwhere(np.diff(flags, axis=1, prepend=False, append=False)).tolist()
    return [(row, start, end) for (row, start), (_, end) in zip(ends[::2], ends[1::2], strict=True)]


class BoostRun(Run):
    """The vote f is the α-weighted share of stumps that say 1. A margin is f − ½ at a 1 and ½ − f at a 0."""

    def __init__(self, task: RunInputs, rounds: list[BoostRound]) -> None:
        self.task, self.rounds, self.last, self.gamma = task, rounds, len(rounds), task.settings["gamma"]
        says = np.array([each.say for each in rounds])[:, None]
        against = np.reshape([each.wrong for each in rounds], (self.last, len(task.points))) * says
        self.margins = 0.5 - against.cumsum(axis=0) / says.cumsum(axis=0)
        self.margins[abs(self.margins) < TIE] = 0
        self.wrong = (self.margins < 0) | (self.margins == 0) & ~task.labels
        self.short = (self.margins < self.gamma - TIE).mean(axis=1)
        errors = [each.error for each in rounds]
        self.bounds = margin_bounds(errors, self.gamma)
        self.stuck = self.last < task.settings["rounds"] and all(errors)
        fitted = next((t for t, wrong in enumerate(self.wrong, 1) if not wrong.any()), None)
        mistakes = int(self.wrong[-1].sum()) if rounds else None
        self.result = {
            "rounds": self.last,
            "mistakes": mistakes,
            "fitted_at": fitted,
            "least_margin": float(self.margins[-1].min()) if rounds else None,
            "margin_error": float(self.short[-1]) if rounds else None,
            "bound": float(self.bounds[-1]) if rounds else None,
            "stump_errors": errors,
        }
        self.applies, self.guarantee = not self.stuck, self._guarantee(errors)
        if self.stuck:
            self.outcome, self.tone = "No stump beats a coin", "impossible"
        else:
            self.outcome = f"{plural(mistakes or 0, 'mistake')} after {plural(self.last, 'round')}"
            self.tone = "open" if mistakes else "realised"

    def _guarantee(self, errors: list[float]) -> str:
        if self.stuck:
            return (
                "No guarantee: boosting needs a stump with weighted error below ½ in every round. "
                "Here there is none, so no vote of stumps has a positive margin at every point."
            )
        bound, gamma = float(self.bounds[-1]), self.gamma
        text = "The share of margins below γ is at most ∏ 2√(ε¹⁻²ᵞ(1 − ε)¹⁺²ᵞ) over the rounds' errors ε, "
        if bound >= 1:
            return text + "which here is 1 or more and so says nothing. Try a smaller γ."
        text += f"which here comes to {short(bound)}."
        if gamma > 1e-6 and 0 < max(errors) <= 0.5 - 4 * gamma:
            enough = math.ceil(rounds_needed(gamma, 1 / len(self.task.points)))
            text += (
                f" Knowing only that each ε ≤ ½ − 4γ would give {short(steady_bound(gamma, self.last))}, "
                f"and 0 by round {grouped(enough)}."
            )
        return text

    def moment(self, step: int) -> Moment:
        stuck = self.stuck and step == self.last
        ending = " Under these weights no stump errs on less than half." if stuck else ""
        if not step:
            text = f"Start with the same weight, 1/{len(self.task.points)}, on every point."
            return Moment(text + ending, {"stumps": 0}, on_points())
        now, wrong = self.rounds[step - 1], self.wrong[step - 1]
        text = f"The best stump, “{_rule(now.stump)}”, " + (
            f"errs on {plural(int(now.wrong.sum()), 'point')} of total weight ε = {short(now.error)}. "
            f"It joins the vote with α = {short(now.say)}, and what it got wrong grows to half of all weight."
            if now.error
            else "gets every point right, so there is nothing to boost."
        )
        state = {
            "stump_error": now.error,
            "mistakes": int(wrong.sum()),
            "least_margin": float(self.margins[step - 1].min()),
            "margins_below_γ": float(self.short[step - 1]),
        }
        figure = on_points(
            partial(vote_picture, self.rounds[:step]),
            guide=now.stump.picture,
            marks=Points(family_of(wrong), weights=now.weights),
            key="Area: a point's weight. Dashes: the new stump. ✕: the vote is wrong.",
        )
        return Moment(text + ending, state, figure)

    def progress(self, step: int) -> Panel:
        rounds, kept = np.arange(1, self.last + 1), thinned(self.last)
        series = [
            Series("bound", rounds[kept], np.minimum(self.bounds, 1)[kept], "orange", "dashed"),
            *so_far("margin below γ", rounds, self.short, step, "purple"),
            *so_far("wrong", rounds, self.wrong.mean(axis=1), step),
        ]
        axes = Axis("rounds", limits=(0, max(self.last, 1)), whole=True), Axis("points", "percent", (0, 1))
        return Panel("Errors against the bound", Chart(*axes, series), "The bound is on the margins below γ.")

    def detail(self, step: int) -> Panel:
        def curve(name: str, at: int, colour: Colour, stroke: Stroke) -> Series:
            kept = thinned(size := len(self.task.points))
            margins, shares = np.sort(self.margins[at - 1])[kept], np.r_[0, (kept + 1) / size]
            return Series(name, np.r_[-0.5, margins.repeat(2), 0.5], shares.repeat(2), colour, stroke)

        fitted = self.result["fitted_at"]
        series = [curve(f"round {step}", step, "blue", "solid")] if step else []
        if fitted and fitted < step:
            series.append(curve(f"round {fitted}, the first fit", fitted, "muted", "dashed"))
        shown_margins = self.margins[[step - 1, min(fitted or step, step) - 1]] if step else 0.5
        reach = math.ceil(10 * max(np.abs(shown_margins).max(), self.gamma, 0.1)) / 10
        chart = Chart(
            Axis("margin", limits=(-reach, reach)),
            Axis("points at or below", "percent", (0, 1)),
            series,
            rules=[Rule("γ", self.gamma, colour="purple")],
            message="" if step else "There is no vote yet.",
        )
        return Panel("Margins", chart, "The least margin can go on growing after the last mistake has gone.")


def run(task: RunInputs) -> Job[Run]:
    rounds, wanted = [], task.settings["rounds"]
    for each in islice(adaboost(task.points, task.labels), wanted):
        rounds.append(each)
        yield Progress(len(rounds) / wanted)
    return BoostRun(task, rounds)


ALGORITHM = Algorithm("adaboost", "AdaBoost", 6, "points", run, [ROUNDS, GAMMA], 2000, island(24))
