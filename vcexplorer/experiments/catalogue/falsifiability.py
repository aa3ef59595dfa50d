"""Falsifiability: a class of finite VC dimension rules some data out, and soon nearly all."""

import numpy as np

from vcexplorer.classes.axial.batched import best_unions
from vcexplorer.core.charts import Panel, Rule, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.words import plural
from vcexplorer.experiments import guarantees, noisy_intervals, pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import INTERVALS
from vcexplorer.experiments.tally import Tallies

_NOTHING = np.empty(0)


class Falsifiability(Experiment):
    id = "falsifiability"
    title = "Falsifiability"
    about = "The labels are coin tosses. A class that can fit even those predicts nothing by fitting."
    place = (2, 3)
    learners = (Learner("erm", "Best union of intervals", range(2, 41, 2), 1000),)
    settings = (INTERVALS,)
    n, epsilon, delta = 12, None, None
    measure, measure_name = "training_error", "training error"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        ends, mistakes = best_unions(*noisy_intervals.sample(draws, _NOTHING, 0.5), setup["intervals"])
        error = mistakes[:, -1] / draws.n
        return done({"training_error": error, "fitted": error == 0, "_ends": ends[:, -1]})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        x, labels = noisy_intervals.sample(setup.shown, _NOTHING, 0.5)
        mistakes = plural(round(run["training_error"][0] * setup.n), "mistake")
        verdict = (
            "These labels are fitted" if run["fitted"][0] else f"Ruled out: the best union makes {mistakes}"
        )
        picture = pictures.on_a_line(x[0], labels[0], None, run["_ends"][0])
        return Trial(picture, f"{verdict}. On coin tosses every hypothesis has true error ½.")

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve, sizes, dimension = curves.get("erm", {}), plots.size_grid(setup), 2 * setup["intervals"]
        share = guarantees.share_of_labellings(setup["intervals"], sizes)
        theory = [
            Series("exact: Π(n)/2ⁿ", sizes, share, "gold", "dashed"),
            Series("a class that shatters every sample", sizes, np.ones_like(sizes), "muted", "dotted"),
        ]
        fitted = plots.means("runs fitted with no mistake", curve, "fitted", stroke="none")
        training = plots.means("", curve, "training_error", "green")
        limit, truth = Rule("VCdim", dimension), Rule("true error", 0.5, level=True)
        title = "Chance of fitting coin tosses"
        note = f"Any {dimension} examples can be fitted. Past that, a good fit starts to be evidence."
        return [
            plots.against_size(setup, title, "share of runs", [fitted], theory, [limit], note),
            plots.against_size(setup, "Training error", "error", [training], rules=[truth]),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return setup["intervals"] * (4 * n + 2 * setup["intervals"])


EXPERIMENTS = [Falsifiability()]
