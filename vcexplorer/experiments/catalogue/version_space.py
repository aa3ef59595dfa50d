"""The version space of a finite class of lines, and Haussler's 1988 bound on its being ε-exhausted."""

from dataclasses import replace
from functools import cache

import numpy as np

from vcexplorer.core.charts import Panel, Rule, Series
from vcexplorer.core.figures import Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped
from vcexplorer.core.parameters import Menu
from vcexplorer.experiments import guarantees, pictures, plots
from vcexplorer.experiments.distributions import DISTRIBUTIONS
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.guarantees import bound_name
from vcexplorer.experiments.parameters import EPSILON
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.areas import sides
from vcexplorer.theory.presets import sized_capacity

_GRIDS = {"1000": (40, 25), "120": (24, 5), "5400": (72, 75)}  # directions, and lines in each


@cache
def finite_class(size: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The lines as directions × offsets × 3, the target among them as a batch of one, and their errors."""
    directions, offsets = _GRIDS[size]
    angles = np.arange(directions)[:, None] * 2 * np.pi / directions
    a, b, shift = np.broadcast_arrays(np.cos(angles), np.sin(angles), np.linspace(-0.48, 0.48, offsets))
    lines = np.stack([a, b, shift - (a + b) / 2], axis=2)
    flat, target = lines.reshape(-1, 3), lines[3 * directions // 8, offsets // 2][None]
    errors = DISTRIBUTIONS["uniform"].disagreement(flat, target)
    return lines, target, errors.reshape(directions, offsets)


def _survivors(size: str, draws: Draws) -> np.ndarray:
    """Which lines fit each run. In each direction only the lowest 1 and the highest 0 matter."""
    lines, target, _ = finite_class(size)
    x, y = draws.uniform(2)
    labels = sides(target, x, y)[:, None]
    along = lines[:, :1, 0] * x[:, None] + lines[:, :1, 1] * y[:, None]
    lowest = (along + np.where(labels, 0, np.inf)).min(axis=2, keepdims=True)
    highest = (along - np.where(labels, np.inf, 0)).max(axis=2, keepdims=True)
    return (lowest + lines[..., 2] >= 0) & (highest + lines[..., 2] < 0)


class VersionSpace(Experiment):
    id = "version-space"
    title = "The version space"
    about = "The hypotheses that fit every example so far. It is ε-exhausted once all have error below ε."
    place, first_course = (1, 4), True
    learners = (Learner("worst", "The worst survivor", range(5, 121, 5), 500),)
    settings = (
        Menu("hypotheses", "Class", options={size: f"{grouped(int(size))} lines" for size in _GRIDS}),
    )
    n, epsilon = 10, replace(EPSILON, default=0.1, advanced=False)
    measure_name = "largest true error in the version space"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        alive, errors = _survivors(setup["hypotheses"], draws), finite_class(setup["hypotheses"])[2]
        return done({"error": (alive * errors).max(axis=(1, 2)), "survivors": alive.sum(axis=(1, 2))})

    def trial(self, setup: Setup) -> Job[Trial]:
        lines, target, errors = finite_class(setup["hypotheses"])
        alive, bad = _survivors(setup["hypotheses"], setup.shown)[0], errors.round(14) >= setup["epsilon"]
        x, y = setup.shown.uniform(2)
        layers: list[Layer] = [
            Lines("fits, error ≥ ε", pictures.chords(lines[alive & bad]), "purple", width=0),
            Lines("fits, error < ε", pictures.chords(lines[alive & ~bad]), "teal"),
            Lines("target", pictures.chords(target), "ink", "dashed", role="target"),
            Examples(x[0], y[0], sides(target, x, y)[0]),
        ]
        left = int(np.sum(alive & bad))
        verdict = f"The error is ε or more for {grouped(left)} of them" if left else "None is bad"
        caption = f"Left: {grouped(alive.sum())} of {grouped(alive.size)} lines. "
        caption += f"{verdict}; the largest error is {brief(errors[alive].max())}."
        return done(Trial(Figure(layers), caption))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve, size, epsilon = curves.get("worst", {}), int(setup["hypotheses"]), setup["epsilon"]
        sizes = plots.size_grid(setup)
        chance = np.minimum(size * np.exp(-epsilon * sizes), 1)
        bound = Series(f"{bound_name('finite-consistent')}, |H|·exp(−εn)", sizes, chance, "gold", "dashed")
        measured = plots.failures("runs with a bad line left", curve, "error", epsilon)
        delta = Rule("δ", setup["delta"], level=True)
        enough = guarantees.enough(setup, sized_capacity(size), ["finite-consistent"])
        title = "Chance that any bad line survives"
        note = f"{plots.size_that_sufficed(setup, curves)} {enough}"
        survivors = plots.means("", curve, "survivors")
        return [
            plots.against_size(setup, title, "share of runs", [measured], [bound], [delta], note),
            plots.against_size(setup, "Mean size of the version space", "lines", [survivors], log=True),
            plots.histogram(setup, chosen, label="worst survivor's error"),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return _GRIDS[setup["hypotheses"]][0] * n + int(setup["hypotheses"])


EXPERIMENTS = [VersionSpace()]
