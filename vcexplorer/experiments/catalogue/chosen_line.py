"""Hypotheses for coins: a line chosen before the sample is seen, against the best of many chosen after."""

import numpy as np

from vcexplorer.core.charts import Panel, Series
from vcexplorer.core.figures import Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import grouped, percent
from vcexplorer.core.parameters import Number
from vcexplorer.experiments import pictures, plots
from vcexplorer.experiments.catalogue.coins import BAND_DELTA, half_width
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.tally import Tallies

_MOST_LINES = 2000
# Steps of an irrational size spread the directions and the offsets evenly, however many lines are taken.
_ANGLES = 2 * np.pi * (np.arange(_MOST_LINES) * 0.7548776662 % 1)
_OFFSETS = (np.arange(_MOST_LINES) * 0.5698402910 + 0.5) % 1 - 0.5
LINES = np.column_stack(
    [np.cos(_ANGLES), np.sin(_ANGLES), _OFFSETS - (np.cos(_ANGLES) + np.sin(_ANGLES)) / 2]
)


def sample(draws: Draws) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, y, coin = draws.uniform(3)
    return x, y, coin < 0.5


class ChosenLine(Experiment):
    id = "chosen-line"
    title = "A line chosen before or after"
    about = "The labels are coin tosses, so every line is wrong half of the time. Each line is a fair coin."
    place, first_course = (0, 1), True
    learners = (Learner("best", "The best of the lines", (10, 15, 20, 30, 50, 70, 100), 400),)
    settings = (
        Number(
            "lines", "Lines M", default=500, low=1, high=_MOST_LINES, about="How many are tried", log=True
        ),
    )
    n, epsilon, delta = 20, None, BAND_DELTA
    measure, measure_name = "after", "training error of the line chosen after"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        x, y, labels = sample(draws)
        says = LINES[: setup["lines"]] @ np.stack([x, y, np.ones_like(x)], axis=1) >= 0
        errors = np.count_nonzero(says != labels[:, None], axis=2) / draws.n
        before, after = errors[:, 0], errors.min(axis=1)
        one, union = (half_width(draws.n, setup["delta"], count) for count in (1, setup["lines"]))
        return done(
            {
                "after": after,
                "before": before,
                "before_outside_band": abs(before - 0.5) > one,
                "after_outside_band": abs(after - 0.5) > one,
                "after_outside_union_band": abs(after - 0.5) > union,
                "_best": errors.argmin(axis=1),
            }
        )

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        (x,), (y,), (labels,) = sample(setup.shown)
        best = LINES[run["_best"]]
        layers: list[Layer] = [
            pictures.side_of_one(best),
            Lines("chosen before (1 on its right)", pictures.chords(LINES[:1]), "green", "dashed"),
            Lines("chosen after (1 in the shade)", pictures.chords(best), "purple", width=3),
            Examples(x, y, labels),
        ]
        before, after = (round(run[when][0] * setup.n) for when in ("before", "after"))
        caption = (
            f"The line chosen before looking gets {grouped(before)} of {grouped(setup.n)} wrong. The best of "
            f"{grouped(setup['lines'])}, chosen after, gets {grouped(after)} wrong. "
            "On new examples both are wrong half of the time."
        )
        return Trial(Figure(layers), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        def both(suffix: str) -> list[Series]:
            curve = curves.get("best", {})
            return [
                plots.means("chosen before", curve, f"before{suffix}", "green", marker="square"),
                plots.means("chosen after", curve, f"after{suffix}", "purple"),
            ]

        errors = [*both(""), plots.level(setup, "true error", 0.5)]
        honest = "A line picked to suit the sample seems better than it is. One fixed before does not."
        promise = plots.level(setup, f"δ = {percent(setup['delta'])}", setup["delta"])
        outside = [*both("_outside_band"), promise]
        note = "Hoeffding’s promise, a chance of at most δ, holds only for the line chosen before."
        if chosen:
            share = percent(float(chosen["after_outside_union_band"].mean))
            note += " The wider band for all M lines covers both: "
            note += f"at n = {grouped(setup.n)}, {share} of runs left it."
        first, second = "Training error against true error", "How often each falls outside Hoeffding’s band"
        return [
            plots.against_size(setup, first, "mean training error", errors, note=honest),
            plots.against_size(setup, second, "share of runs", outside, note=note),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return n * (setup["lines"] // 3 + 4)


EXPERIMENTS = [ChosenLine()]
