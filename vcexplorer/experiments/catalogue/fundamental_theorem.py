"""The fundamental theorem (Anthony and Bartlett 1999, Theorem 5.5): three properties that go together."""

from dataclasses import replace

import numpy as np

from vcexplorer.core.charts import Panel, Series
from vcexplorer.core.jobs import Job, stage
from vcexplorer.core.numbers import brief
from vcexplorer.experiments import guarantees, noisy_intervals, pictures, plots
from vcexplorer.experiments.catalogue.label_noise import TARGET, LabelNoise
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE
from vcexplorer.experiments.tally import Tallies

_SIZES = (2, 5, 10, 20, 50, 100, 200, 500, 1000)


def _perfect_fits(x: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The ends of an interval round each example of label 1, reaching halfway to its neighbours."""
    order = x.argsort(axis=1)
    x, labels = np.take_along_axis(x, order, 1), np.take_along_axis(labels, order, 1)
    edges = np.column_stack([np.zeros(len(x)), (x[:, 1:] + x[:, :-1]) / 2, np.ones(len(x))])
    starts, ends = edges[:, :-1], np.where(labels, edges[:, 1:], edges[:, :-1])
    return np.stack([starts, ends], axis=2).reshape(len(x), -1)


class FundamentalTheorem(Experiment):
    id = "fundamental-theorem"
    title = "The fundamental theorem"
    about = (
        "Two classes see the same noisy samples: one interval (VCdim 2), and any number of them (VCdim ∞)."
    )
    place, first_course = (0, 5), True
    learners = (
        Learner("infinite", "Any number of intervals", _SIZES, 200),
        Learner("finite", "One interval", _SIZES, 200),
    )
    settings = (replace(NOISE, default=0.2, low=0.05),)
    n, epsilon, delta = 50, None, None
    cost = 12, 50

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        if setup.learner.id == "finite":
            return (yield from stage(LabelNoise().trials(setup, draws), 0, 1))
        noise, ends = setup["noise"], _perfect_fits(*noisy_intervals.sample(draws, TARGET, setup["noise"]))
        error = noisy_intervals.true_error(ends, TARGET, noise)
        return {
            "error": error,
            "training_error": np.zeros(draws.runs),
            "excess": error - noise,
            # Some union is right on each example and opposes the target everywhere else.
            "largest_gap": np.full(draws.runs, 1 - noise),
        }

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        x, labels = noisy_intervals.sample(setup.shown, TARGET, setup["noise"])
        finite = setup.learner.id == "finite"
        ends = run["_ends"] if finite else _perfect_fits(x, labels)
        verdict = "One interval cannot chase the noise." if finite else "This class fits the noise too."
        caption = f"{verdict} {pictures.errors_caption(run)} The best possible is {brief(setup['noise'])}."
        return Trial(pictures.on_a_line(x[0], labels[0], TARGET, ends[0]), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        def both(title: str, label: str, measure: str, note: str) -> Panel:
            finite, infinite = (curves.get(learner, {}) for learner in ("finite", "infinite"))
            series = [
                plots.means("VCdim 2", finite, measure),
                plots.means("VCdim ∞", infinite, measure, "orange", "dashed", "square"),
            ]
            return plots.against_size(setup, title, label, series, note=note)

        sizes = plots.size_grid(setup)
        counts = [
            Series("one interval: VCdim 2", sizes, guarantees.share_of_labellings(1, sizes)),
            Series("any number of intervals: VCdim ∞", sizes, np.ones(len(sizes)), "orange", "dashed"),
        ]
        first = "1. Finite dimension: most labellings are ruled out"
        note = (
            "A class has all three of these properties, for every distribution, or it has none. In each "
            "chart the solid curve falls to 0 and the dashed one does not."
        )
        gap, excess = "True minus training error, at its worst.", "True error beyond the best possible."
        return [
            plots.against_size(setup, first, "share of labellings, Π(n)/2ⁿ", counts, note=note),
            both("2. Uniform convergence", "largest gap", "largest_gap", gap),
            both("3. Least training error learns", "excess", "excess", excess),
        ]


EXPERIMENTS = [FundamentalTheorem()]
