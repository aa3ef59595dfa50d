"""Polynomial regression under squared loss, with the degree chosen by penalty."""

from dataclasses import replace

import numpy as np
from numpy.polynomial.legendre import legvander

from vcexplorer.core.charts import Axis, Panel, Series
from vcexplorer.core.figures import Area, Dots, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done, remembered
from vcexplorer.core.numbers import brief, large
from vcexplorer.core.polygons import Path
from vcexplorer.experiments import selection
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.functions import Functions
from vcexplorer.theory.problem import Problem

DEGREES = np.arange(13)
_GRID = (np.arange(500) + 0.5) / 500
_GRID_BASIS = legvander(2 * _GRID - 1, DEGREES[-1])
_AXIS = Axis("degree", whole=True)


def target(x: np.ndarray) -> np.ndarray:
    return 0.5 + 0.3 * np.sin(7 * x)


def sample(draws: Draws, noise: float) -> tuple[np.ndarray, np.ndarray]:
    x, jitter = draws.uniform(2)
    return x, target(x) + noise * (2 * jitter - 1)


def least_squares(basis: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Coefficients as runs × terms × degrees. One QR factorisation serves every degree."""
    runs, _, terms = basis.shape
    # A faint ridge picks one of the polynomials that pass through a sample smaller than their degree.
    ridge = np.broadcast_to(1e-9 * np.eye(terms, terms + 1), (runs, terms, terms + 1))
    upper = np.asarray(np.linalg.qr(np.concatenate([np.dstack([basis, y]), ridge], axis=1), mode="r"))
    return (np.linalg.inv(upper[:, :terms, :terms]) * upper[:, None, :terms, terms]).cumsum(axis=2)


@remembered(64)  # moving the penalty chooses again without fitting again
def _fit(draws: Draws, noise: float) -> Job[Measures]:
    x, y = sample(draws, noise)
    basis = legvander(2 * x - 1, DEGREES[-1])
    coefficients = least_squares(basis, y)
    training = (((basis @ coefficients).clip(0, 1) - y[..., None]) ** 2).mean(axis=1)
    misses = (_GRID_BASIS @ coefficients).clip(0, 1) - target(_GRID)[:, None]
    true = (misses**2).mean(axis=1) + noise**2 / 3
    return done({"training": training, "true": true, "coefficients": coefficients})


def _penalties(n: int) -> np.ndarray:
    """The rate of the bounds, √(Pdim·ln n / n) with Pdim = degree + 1. Its constant is left to the user."""
    return np.sqrt((DEGREES + 1) * np.log(max(n, 2)) / n)


def _graph(coefficients: np.ndarray) -> Path:
    return np.column_stack([_GRID, (_GRID_BASIS @ coefficients).clip(0, 1)])  # type: ignore[return-value]


class Regression(Experiment):
    id = "regression"
    title = "Polynomial regression"
    about = (
        "Least squares for each degree, held within [0, 1]. A penalty on the degree stops the overfitting."
    )
    place = (5, 1)
    learners = (Learner("least-squares", "Least squares", (10, 15, 20, 30, 50, 100, 200, 400), 100),)
    settings = (
        replace(NOISE, default=0.2, low=0.01, high=0.2, about="Labels are off by up to this, uniformly"),
        replace(selection.PENALTY, default=0.02, high=0.2, about="Multiplies √((degree + 1)·ln n / n)"),
    )
    n, epsilon, delta = 20, None, None
    measure_name = "true squared loss"
    cost = 25, 5000

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        fits = yield from _fit(draws, setup["noise"])
        run = selection.choose(fits, setup["penalty"] * _penalties(draws.n))
        coefficients = fits["coefficients"].swapaxes(1, 2)[run["_chosen"]]
        return run | {"degree": run["_chosen"].argmax(axis=1), "_coefficients": coefficients}

    def trial(self, setup: Setup) -> Job[Trial]:
        fits = yield from _fit(setup.shown, setup["noise"])
        run = yield from self.trials(setup, setup.shown)
        (x,), (y,) = sample(setup.shown, setup["noise"])
        degree, (training,), (true,) = int(run["degree"][0]), fits["training"], fits["true"]
        learned, truth = _graph(run["_coefficients"][0]), list(zip(_GRID, target(_GRID), strict=True))
        layers: list[Layer] = [
            Area("", [[*learned, *truth[::-1]]], "purple", "faint"),
            Lines("target", [truth], "green", "dashed", role="target"),
            Lines(f"degree {degree}", [learned]),
            Dots("example", x, y, "blue"),
        ]
        score = training + setup["penalty"] * _penalties(setup.n)
        series = [
            Series("training loss", DEGREES, training, "green", marker="square", id="training"),
            Series("true loss", DEGREES, true, marker="disc", id="true"),
            Series("training loss + penalty", DEGREES, score, "purple", id="score"),
        ]
        problem = Problem(epsilon=0.01, delta=0.05, functions=Functions("polynomial", 1, degree=degree))
        proved = large(int(BOUNDS["regression-pseudo"].sizes(problem)))
        note = (
            f"Chosen: degree {degree}; the true loss is least at {true.argmin()}. This penalty guarantees "
            f"nothing. For an excess below 0.01 at this degree and δ = 0.05, "
            f"theory asks for {proved} examples."
        )
        y_axis = Axis("squared loss", limits=(0, 1.1 * max(true.max(), score.max())))
        card = selection.choice_panel("degree", _AXIS, y_axis, series, degree, note)
        caption = (
            f"True loss {brief(true[degree])}, training loss {brief(training[degree])}. "
            f"The noise alone costs {brief(setup['noise'] ** 2 / 3)}."
        )
        return Trial(Figure(layers), caption, card)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = selection.chosen_against_best(setup, curves, "mean true loss")
        return [curve, selection.choices(setup, chosen, _AXIS, DEGREES)]


EXPERIMENTS = [Regression()]
