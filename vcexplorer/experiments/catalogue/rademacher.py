"""Rademacher complexity of unions of intervals: draw signs, fit them exactly, and average.

What a union can fit depends only on the order of the points. So every sample of n different points has
the same complexity, and the runs at one size all estimate one number.
"""

from dataclasses import replace

import numpy as np

from vcexplorer.classes.axial.batched import best_unions
from vcexplorer.core.charts import Axis, Panel, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped, percent, rounded
from vcexplorer.experiments import guarantees, noisy_intervals, pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import INTERVALS, RISK
from vcexplorer.experiments.tally import Tallies


def _signs(draws: Draws) -> tuple[np.ndarray, np.ndarray]:
    return noisy_intervals.sample(draws, np.empty(0), 0.5)


def massart(intervals: int, n: np.ndarray) -> np.ndarray:
    """R ≤ √(2·ln Π(n)/n) (Massart 2000), and R ≤ 1 always."""
    return np.minimum(np.sqrt(2 * guarantees.unions(intervals).log_growth(n) / n), 1)


def guaranteed_gap(complexity: np.ndarray | float, n: np.ndarray | int, delta: float) -> np.ndarray:
    """True error ≤ training error + this, if R ≤ `complexity` (Mohri, Rostamizadeh and Talwalkar 2018)."""
    return complexity + 3 * np.sqrt(np.log(2 / delta) / (2 * n))


class Rademacher(Experiment):
    id = "rademacher"
    title = "Rademacher complexity"
    about = "Label the points with random signs, and fit them. A class that fits noise well can fool you."
    place, first_course = (0, 6), True
    learners = (Learner("erm", "Best union of intervals", (5, 10, 20, 50, 100, 200, 500, 1000, 2000), 200),)
    settings = (replace(INTERVALS, default=2, about="More intervals make a richer class"),)
    n, epsilon, delta = 100, None, replace(RISK, measured=False)
    measure, measure_name = "score", "score of the best fit to random signs (its mean estimates R)"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        ends, mistakes = best_unions(*_signs(draws), setup["intervals"])
        error = mistakes[:, -1] / draws.n
        return done({"score": 1 - 2 * error, "training_error": error, "_ends": ends[:, -1]})

    def overall(self, setup: Setup, n: int, tallies: Tallies) -> dict[str, float]:
        # One sign moves the mean of K scores by at most 2/(nK), so McDiarmid's inequality bounds how far it
        # falls short of R. Half of δ pays for that, and half for the guarantee itself.
        score, delta = tallies["score"], setup["delta"]
        corrected = min(float(score.mean + np.sqrt(2 * np.log(2 / delta) / (n * score.runs))), 1)
        proved = float(massart(setup["intervals"], np.array([float(n)]))[0])
        return {
            "corrected": corrected,
            "massart": proved,
            "guaranteed_gap": float(guaranteed_gap(corrected, n, delta / 2)),
            "massart_gap": float(guaranteed_gap(proved, n, delta)),
        }

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        (x,), (signs,) = _signs(setup.shown)
        n, wrong = setup.n, round(run["training_error"][0] * setup.n)
        caption = (
            f"Discs are +1 and squares −1, at random. The best fit gets {grouped(n - wrong)} right "
            f"and {grouped(wrong)} wrong, so its score is "
            f"({grouped(n - wrong)} − {grouped(wrong)})/{grouped(n)} = {brief(run['score'][0])}."
        )
        return Trial(pictures.on_a_line(x, signs, None, run["_ends"][0]), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve, sizes, delta = curves.get("erm", {}), plots.size_grid(setup), setup["delta"]
        proved = massart(setup["intervals"], sizes)
        series = [
            plots.means("average score: an estimate of R", curve, "score"),
            Series("Massart’s bound, √(2·ln Π(n)/n)", sizes, proved, "gold", "dashed"),
        ]
        note = (
            "The average score over all choices of signs is the Rademacher complexity R. "
            "It falls as n grows, because noise gets harder to fit."
        )
        estimated = [self.overall(setup, n, tallies)["guaranteed_gap"] for n, tallies in curve.items()]
        gaps = [
            Series("from the estimate plus its sampling error", list(curve), estimated, marker="square"),
            Series("from Massart’s bound", sizes, guaranteed_gap(proved, sizes, delta), "gold", "dashed"),
        ]
        gaps = [replace(one, y=np.where(np.less(one.y, 1), one.y, np.nan)) for one in gaps]
        promise = (
            f"With chance at least {percent(1 - delta)}, no hypothesis of the class has a true error "
            "more than this gap above its training error."
        )
        if chosen:
            gap = self.overall(setup, setup.n, chosen)["guaranteed_gap"]
            worth = f"it is {rounded(gap, 'upper', 3)}" if gap < 1 else "it is 1 or more, which says nothing"
            promise += f" At n = {grouped(setup.n)} {worth}."
        up = Axis("gap", limits=(0, 1.05))
        return [
            plots.against_size(setup, "How well the class fits noise", "score", series, note=note),
            plots.against_size(setup, "The guarantee that follows", up, gaps, note=promise),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return setup["intervals"] * (4 * n + 2 * setup["intervals"])


EXPERIMENTS = [Rademacher()]
