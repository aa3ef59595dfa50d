"""Bias and variance of least squares on sin πx, after Abu-Mostafa, Magdon-Ismail and Lin 2012.

Fits are sums of Legendre polynomials. These are orthogonal on [−1, 1], so that a mean squared difference
is a sum over the coefficients, and the average fit has the average coefficients.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander

from vcexplorer.core.charts import Axis, Chart, Panel, Series, Values
from vcexplorer.core.figures import Dots, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done, remembered
from vcexplorer.core.numbers import brief, grouped
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box, Path
from vcexplorer.experiments import plots
from vcexplorer.experiments.catalogue.regression import least_squares
from vcexplorer.experiments.draws import Draws, normal
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE
from vcexplorer.experiments.tally import Tallies

_TOP = 7  # the highest degree
_SQUARES = 1 / (2 * np.arange(_TOP + 1) + 1)  # the mean square of each Legendre polynomial
_NODES, _WEIGHTS = leggauss(30)
_TARGET = _WEIGHTS * np.sin(np.pi * _NODES) @ legvander(_NODES, _TOP) / (2 * _SQUARES)
_BEYOND = 0.5 - _TARGET**2 @ _SQUARES  # the part of the target that needs a higher degree
_GRID = np.linspace(-1, 1, 41)
_SIZES, _RUNS, _FAN = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50), 3000, 60
_DEGREE = Number("degree", "Degree", default=3, low=0, high=_TOP, about="The degree of the polynomial")


def sample(draws: Draws, noise: float) -> tuple[np.ndarray, np.ndarray]:
    place, *jitter = draws.uniform(3)
    x = 2 * place - 1
    return x, np.sin(np.pi * x) + (noise * normal(*jitter) if noise else 0)


def distance(coefficients: np.ndarray) -> np.ndarray:
    """The mean squared difference from the target, for coefficients along the last axis."""
    return (coefficients - _TARGET) ** 2 @ _SQUARES + _BEYOND


def _terms(setup: Setup) -> tuple[int, ...]:
    named = {"constant": (0,), "line": (0, 1), "origin-line": (1,)}
    return named.get(setup.learner.id) or tuple(range(setup["degree"] + 1))


def _fit(draws: Draws, noise: float, terms: tuple[int, ...]) -> np.ndarray:
    x, y = sample(draws, noise)
    coefficients = np.zeros((draws.runs, _TOP + 1))
    coefficients[:, terms] = least_squares(legvander(x, terms[-1])[..., terms], y)[..., -1]
    return coefficients


@remembered(8)  # "Draw again" keeps the fan
def _many_fits(draws: Draws, noise: float, terms: tuple[int, ...]) -> Job[np.ndarray]:
    return done(_fit(draws, noise, terms))


def _graphs(coefficients: np.ndarray) -> list[Path]:
    x = _GRID if coefficients[:, 2:].any() else _GRID[[0, -1]]  # a straight line needs only its ends
    return [np.column_stack([x, each]).tolist() for each in coefficients @ legvander(x, _TOP).T]


def _swamped(bias: Values | float, variance: Values | float, runs: int) -> np.ndarray:
    """Averaging only so many fits adds about variance/runs to bias². Where fits are wild, that hides it."""
    return np.divide(variance, runs) > np.maximum(np.divide(bias, 10), 0.005)


def _parts(setup: Setup, x: Values, bias: Values, variance: Values) -> list[Series]:
    noise = setup["noise"]
    total = np.add(bias, variance) + noise**2
    bias = np.where(_swamped(bias, variance, setup.runs), np.nan, bias)
    return [
        Series("error = bias² + variance" + (" + noise²" if noise else ""), x, total, "ink", marker="disc"),
        Series("bias²", x, bias, "orange", "dashed", "square"),
        Series("variance", x, variance, "teal", "dotted", "triangle"),
    ]


def _error_axis(series: Sequence[Series]) -> Axis:
    """A wild fit may leave the chart, so that the others can be read."""
    errors = np.asarray(series[0].y)
    return Axis("squared error", limits=(0, 1.15 * errors[errors < 2.5].max(initial=0.1)))


class BiasVariance(Experiment):
    id = "bias-variance"
    title = "Bias and variance"
    about = "Each sample gives a different fit to the same curve. Choose what is fitted in the list above."
    place, first_course = (0, 7), True
    learners = (
        Learner("line", "Fit a line", _SIZES, _RUNS),
        Learner("constant", "Fit a constant", _SIZES, _RUNS),
        Learner("origin-line", "Fit a line through the origin", _SIZES, _RUNS),
        Learner("polynomial", "Fit a polynomial", _SIZES, _RUNS, (_DEGREE,)),
    )
    settings = (replace(NOISE, default=0.0, high=0.5, about="The standard deviation of the labels’ noise"),)
    n, epsilon, delta = 2, None, None
    measure_name = "true squared error"
    cost = 10, 150

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        fit = _fit(draws, setup["noise"], _terms(setup))
        measures = {"error": distance(fit) + setup["noise"] ** 2, "_fit": fit}
        if draws.n == setup.n:  # only the runs at the chosen n are charted against the degree
            x, y = sample(draws, setup["noise"])
            top = min(draws.n - 1, _TOP)  # n examples do not settle a polynomial of degree n
            fits = np.zeros((draws.runs, top + 1, _TOP + 1))
            fits[..., : top + 1] = least_squares(legvander(x, top), y).swapaxes(1, 2)
            measures |= {"_fits": fits, "_distances": distance(fits)}
        return done(measures)

    def overall(self, setup: Setup, n: int, tallies: Tallies) -> dict[str, float]:
        bias = float(distance(tallies["_fit"].mean))
        return {"bias": bias, "variance": max(float(tallies["error"].mean) - setup["noise"] ** 2 - bias, 0)}

    def trial(self, setup: Setup) -> Job[Trial]:
        many = Draws(setup.seed, 0, min(_RUNS, max(_FAN, 30_000 // setup.n)), setup.n)
        fits = yield from _many_fits(many, setup["noise"], _terms(setup))
        (x,), (y,) = sample(setup.shown, setup["noise"])
        target = np.column_stack([_GRID, np.sin(np.pi * _GRID)]).tolist()
        layers: list[Layer] = [
            Lines("other samples’ fits", _graphs(fits[:_FAN]), "teal", width=0),
            Lines("target", [target], "green", "dashed", 3),
            Lines("average fit", _graphs(fits.mean(axis=0)[None]), "orange", width=4),
            Lines("this fit", _graphs(_fit(setup.shown, setup["noise"], _terms(setup)))),
            Dots("", x, y, "ink"),
        ]
        caption = (
            "Bias is how far the average fit lies from the target. Variance is how widely the fits spread."
        )
        if setup.n < len(_terms(setup)):
            caption += " So few examples allow many perfect fits; the one with the smallest weights is taken."
        return Trial(Figure(layers, Box(-1, -2, 1, 2), planar=False), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve, noise = curves.get(setup.learner.id, {}), setup["noise"]
        rows = [self.overall(setup, n, tallies) for n, tallies in curve.items()]
        by_size = _parts(setup, list(curve), [row["bias"] for row in rows], [row["variance"] for row in rows])
        note = "More examples shrink the variance, but cannot remove the bias."
        title = f"Against the degree, at n = {grouped(setup.n)}"
        degree = Axis("degree of the polynomial", whole=True)
        by_degree = Panel(title, Chart(degree, Axis("squared error"), message=plots.WAITING))
        if chosen:
            here = self.overall(setup, setup.n, chosen)
            figures = f"bias² is about {brief(here['bias'])} and variance {brief(here['variance'])}"
            wild = _swamped(here["bias"], here["variance"], setup.runs)
            found = "these runs are too few or too wild to tell" if wild else figures
            note += f" At n = {grouped(setup.n)}, {found}."
            bias = distance(chosen["_fits"].mean)
            series = _parts(setup, np.arange(len(bias)), bias, (chosen["_distances"].mean - bias).clip(0))
            words = f"Degree 0 is a constant and 1 a line. Here degree {np.argmin(series[0].y)} does best. "
            if noise:
                words += "Where fits are wild, bias² cannot be measured."
            elif len(bias) <= _TOP:
                words += "Raise n to allow higher degrees."
            else:
                words += "Add noise, and high degrees pay for it in variance."
            by_degree = Panel(title, Chart(degree, _error_axis(series), series), words)
        up = "squared error" if setup.log_scale else _error_axis(by_size)
        return [plots.against_size(setup, "The error, split in two", up, by_size, note=note), by_degree]


EXPERIMENTS = [BiasVariance()]
