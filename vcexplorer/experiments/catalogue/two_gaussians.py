"""The classical case of consistency: a linear discriminant between two Gaussians of one covariance."""

import math

import numpy as np

from vcexplorer.core.charts import Panel
from vcexplorer.core.figures import Area, Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.experiments import pictures, plots
from vcexplorer.experiments.draws import Draws, normal
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.areas import sides

_VIEW = Box(-4.5, -4.5, 4.5, 4.5)
_tail = np.vectorize(lambda z: math.erfc(z / math.sqrt(2)) / 2, otypes=[float])  # Φ(−z)


def _reach(setup: Setup) -> float:
    """The means are this far either side of the origin along the first axis, with unit covariance."""
    return math.sqrt(setup["distance"]) / 2


def _sample(setup: Setup, draws: Draws) -> tuple[np.ndarray, np.ndarray]:
    uniform = draws.uniform(2 * setup["inputs"] + 1)
    points, labels = np.moveaxis(normal(uniform[1::2], uniform[2::2]), 0, 2), uniform[0] < 0.5
    points[..., 0] += np.where(labels, 1, -1) * _reach(setup)
    return points, labels


def discriminants(points: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fisher's unit weights, and a threshold halfway between the means. One label gives a constant."""
    members = np.stack([~labels, labels], axis=1).astype(float)
    means = members @ points / members.sum(axis=2, keepdims=True).clip(1)
    spread = points - members.swapaxes(1, 2) @ means
    # The faint ridge matters only when there are too few examples to span the inputs.
    scatter = spread.swapaxes(1, 2) @ spread + 1e-9 * np.eye(points.shape[2])
    weights = np.linalg.solve(scatter, (means[:, 1] - means[:, 0])[..., None])[..., 0]
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    halfway = -(weights * means.mean(axis=1)).sum(axis=1)
    return weights, np.select([labels.all(axis=1), ~labels.any(axis=1)], [1e6, -1e6], halfway)


class TwoGaussians(Experiment):
    id = "two-gaussians"
    title = "Two Gaussians"
    about = "A linear discriminant fitted to two overlapping Gaussians. Both errors tend to the Bayes error."
    place = (2, 1)
    learners = (Learner("discriminant", "Linear discriminant", range(10, 201, 10), 250),)
    settings = (
        Number("inputs", "Inputs d", default=7, low=2, high=30, about="The dimension of the two Gaussians"),
        Number(
            "distance",
            "Distance²",
            default=3.0,
            low=0.1,
            high=16.0,
            about="The squared Mahalanobis distance between the means",
        ),
    )

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        points, labels = _sample(setup, draws)
        weights, bias = discriminants(points, labels)
        clearance = weights[:, 0] * _reach(setup)
        error = (_tail(clearance + bias) + _tail(clearance - bias)) / 2
        training = (((points @ weights[..., None])[..., 0] + bias[:, None] >= 0) != labels).mean(axis=1)
        return done({"error": error, "training_error": training, "excess": error - _tail(_reach(setup))})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        points, labels = _sample(setup, setup.shown)
        (weights,), (bias,) = discriminants(points, labels)
        # Both boundaries are lines in the plane that their two normals span.
        rest = np.linalg.norm(weights[1:])
        line, bayes = np.array([[weights[0], rest, bias]]), np.array([[1.0, 0.0, 0.0]])
        wrong = pictures.polygons(np.vstack([line, bayes]), lambda x, y: sides(line, x, y) != (x >= 0), _VIEW)
        layers: list[Layer] = [
            pictures.side_of_one(line, _VIEW),
            Area("where they differ", wrong, "purple", "hatch"),
            Lines("Bayes classifier", pictures.chords(bayes, _VIEW), "green", "dashed"),
            Lines("learned", pictures.chords(line, _VIEW)),
            Examples(points[0, :, 0], points[0, :, 1:] @ weights[1:] / rest, labels[0]),
        ]
        caption = pictures.errors_caption(run)
        if (inputs := setup["inputs"]) > 2:
            caption += f" The {inputs} inputs are seen in the plane that shows both boundaries edge on."
        return Trial(Figure(layers, _VIEW), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        bayes = float(_tail(_reach(setup)))
        note = f"No classifier can beat the Bayes error, {brief(bayes)}. Both errors close in on it."
        return [
            plots.learning_curve(setup, curves, [plots.level(setup, "Bayes error", bayes)], note),
            plots.histogram(setup, chosen, "excess", "excess error"),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return setup["inputs"] * (4 * n + 3 * setup["inputs"])


EXPERIMENTS = [TwoGaussians()]
