"""The study case of Marques de Sá 2001: the perceptron rule against the widest-margin line."""

from functools import partial

import numpy as np

from vcexplorer.classes.perceptrons.batched import perceptron_lines, widest_margin_lines
from vcexplorer.core.charts import Panel
from vcexplorer.core.figures import Examples, Figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Path
from vcexplorer.core.words import plural
from vcexplorer.experiments import guarantees, pictures, plots
from vcexplorer.experiments.distributions import DISTRIBUTION, DISTRIBUTIONS
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import RANDOM, TargetLine
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.areas import sides
from vcexplorer.theory.networks import network_capacity

_UPDATES = Number(
    "updates",
    "Updates",
    default=5000,
    low=10,
    high=100_000,
    about="A run that still errs after this many stops",
    log=True,
    advanced=True,
)


def _target(setup: Setup, draws: Draws) -> np.ndarray:
    """Each run's line through the two handles, or through two random points, with the 1s to its left."""
    fresh = setup["target"] == RANDOM
    x1, y1, x2, y2 = (draws.per_run(4) if fresh else np.tile(setup["target"], (draws.runs, 1))).T
    return np.column_stack([y1 - y2, x2 - x1, x1 * y2 - x2 * y1])


def _sample(setup: Setup, draws: Draws) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, y = DISTRIBUTIONS[setup["distribution"]].sample(draws.uniform(2))
    return x, y, sides(_target(setup, draws), x, y)


class StudyCase(Experiment):
    id = "study-case"
    title = "Learning a line: the study case"
    about = "A target line labels points of the unit square. How fast does a learned line close in on it?"
    place, first_course = (1, 0), True
    learners = (
        Learner("svm", "Widest margin", range(10, 151, 5), 200),
        Learner("perceptron", "Perceptron rule", range(10, 151, 10), 25, (_UPDATES,)),
    )
    settings = (
        DISTRIBUTION,
        TargetLine(
            "target", default=(0.1, 0.1, 0.9, 0.9), about="Drag the target line, or a green ring to turn it"
        ),
    )
    n, has_fan = 10, True

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        x, y, labels = _sample(setup, draws)
        if setup.learner.id == "svm":
            lines, updates = widest_margin_lines(x, y, labels), None
        else:
            lines, updates = yield from perceptron_lines(x, y, labels, setup["updates"])
            # A sample of one label gives the constant classifier, for this learner as for the other.
            lines[labels.all(axis=1)], lines[~labels.any(axis=1)] = (0, 0, 1), (0, 0, -1)
        target = _target(setup, draws)
        error = DISTRIBUTIONS[setup["distribution"]].disagreement(lines, target)
        training = (sides(lines, x, y) != labels).mean(axis=1)
        measures = {"error": error, "training_error": training, "_line": lines}
        if updates is not None:
            capped = training > 0
            measures |= {"updates": updates, "unfinished": capped}
            measures["_unfinished_error"] = np.where(capped, error, np.nan)
        return measures

    def trial(self, setup: Setup) -> Job[Trial]:
        x, y, labels = _sample(setup, setup.shown)
        run = yield from self.trials(setup, setup.shown)
        line, target = run["_line"], _target(setup, setup.shown)
        layers = [
            *DISTRIBUTIONS[setup["distribution"]].shading(),
            *pictures.comparison(np.vstack([line, target]), partial(sides, line), partial(sides, target)),
            Examples(x[0], y[0], labels[0]),
        ]
        caption = pictures.errors_caption(run)
        if labels.all() or not labels.any():
            caption += " The sample has one label, so the learner says it everywhere."
        elif "updates" in run:
            ending = "Not converged" if run["unfinished"][0] else "Converged"
            caption += f" {ending} after {plural(int(run['updates'][0]), 'update')}."
        elif setup["distribution"] != "uniform":
            caption += " Only the part of the region inside the clusters counts."
        elif setup["target"] == RANDOM:
            caption += " Every run has a new target."
        else:
            caption += " Drag a green ring to turn the target."
        return Trial(Figure(layers), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        # Three examples fix the widest-margin line, but not the perceptron rule's.
        bounds = ["hypergeometric", "compression"] if setup.learner.id == "svm" else ["hypergeometric"]
        return [
            guarantees.consistent_curve(setup, curves, network_capacity(2, 1), bounds, "blumer-lower"),
            plots.histogram(setup, chosen),
        ]

    def fan(self, setup: Setup, chosen: Tallies) -> list[Path]:
        return pictures.chords(chosen["_line"].first)

    def work(self, setup: Setup, n: int) -> int:
        return 4 * n + 60 * len(DISTRIBUTIONS[setup["distribution"]].boxes)


EXPERIMENTS = [StudyCase()]
