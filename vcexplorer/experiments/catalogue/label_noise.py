"""Consistency of empirical risk minimisation: one interval, fitted exactly to noisy labels."""

import numpy as np

from vcexplorer.classes.axial.batched import best_unions
from vcexplorer.core.charts import Panel
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief
from vcexplorer.experiments import guarantees, noisy_intervals, pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE
from vcexplorer.experiments.tally import Tallies

TARGET = np.array([0.3, 0.7])


def largest_gaps(x: np.ndarray, labels: np.ndarray, noise: float) -> np.ndarray:
    """The supremum over all intervals of true error minus training error.

    The gap of [a, b] is the empty set's plus G(b) − G(a). G jumps at each example and bends at the target's
    ends, so its extremes are among those places, approached from either side.
    """
    runs, n = x.shape
    places = np.column_stack([x, np.tile([0, *TARGET, 1], (runs, 1))])
    order = places.argsort(axis=1)
    jumps = np.column_stack([np.where(labels, 1 / n, -1 / n), np.zeros((runs, 4))])
    places, jumps = np.take_along_axis(places, order, 1), np.take_along_axis(jumps, order, 1)
    after = noisy_intervals.excess_below(places, TARGET, noise) + jumps.cumsum(axis=1)
    walk = np.stack([after - jumps, after], axis=2).reshape(runs, -1)
    empty = noisy_intervals.true_error(np.empty(0), TARGET, noise) - labels.mean(axis=1)
    return empty + (walk - np.minimum.accumulate(walk, axis=1)).max(axis=1)


class LabelNoise(Experiment):
    id = "label-noise"
    title = "Consistency under label noise"
    about = (
        "Minimise the training error on noisy labels. Training and true error meet at the best in the class."
    )
    place, first_course = (2, 0), True
    learners = (Learner("erm", "Best interval", (5, 10, 20, 50, 100, 200, 500, 2000), 200),)
    settings = (NOISE,)
    cost = 12, 50

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        x, labels = noisy_intervals.sample(draws, TARGET, setup["noise"])
        ends, mistakes = best_unions(x, labels, 1)
        error = noisy_intervals.true_error(ends[:, 0], TARGET, setup["noise"])
        return done(
            {
                "error": error,
                "training_error": mistakes[:, 0] / draws.n,
                "excess": error - setup["noise"],
                "largest_gap": largest_gaps(x, labels, setup["noise"]),
                "_ends": ends[:, 0],
            }
        )

    def trial(self, setup: Setup) -> Job[Trial]:
        x, labels = noisy_intervals.sample(setup.shown, TARGET, setup["noise"])
        run = yield from self.trials(setup, setup.shown)
        gap = f"Over all intervals, the largest gap, true less training, is {brief(run['largest_gap'][0])}."
        picture = pictures.on_a_line(x[0], labels[0], TARGET, run["_ends"][0])
        return Trial(picture, f"{pictures.errors_caption(run)} {gap}")

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = curves.get("erm", {})
        best = plots.level(setup, "best in the class", setup["noise"])
        note = f"No true error is below the noise, {brief(setup['noise'])}. Both errors close in on it."
        gaps = [plots.means("mean", curve, "largest_gap"), plots.percentiles("95%", curve, "largest_gap")]
        bounds = guarantees.curves(setup, guarantees.unions(1), ["vc", "vapnik"])
        bounds[1] = plots.extra(bounds[1])
        return [
            plots.learning_curve(setup, curves, [best], note),
            plots.against_size(setup, "Largest gap over the class", "gap", gaps, bounds, log=True),
            plots.histogram(setup, chosen, "excess", "excess error"),
        ]


EXPERIMENTS = [LabelNoise()]
